// Package daemon asks a running Open Design daemon what it has loaded. It is the only code that uses the network:
// it sends GET alone, to one address, with no proxy and no redirect, and bounds time and size. It judges nothing.
package daemon

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// DefaultURL is where a daemon listens unless it is told otherwise.
const DefaultURL = "http://127.0.0.1:7456"

// The environment variables that Open Design's own command line reads.
const (
	urlVariable   = "OD_DAEMON_URL"
	tokenVariable = "OD_API_TOKEN"
)

// Client asks one daemon.
type Client struct {
	// URL holds no secret, so it may be shown.
	URL string
	// Timeout bounds all of Ask, and MaxReply the bytes of each reply.
	Timeout  time.Duration
	MaxReply int64

	token string
}

// NewClient takes the address that the user gave, else that in the environment, else the default. It sends nothing.
func NewClient(address string, getenv func(string) string) (*Client, error) {
	address = cmp.Or(strings.TrimSpace(address), strings.TrimSpace(getenv(urlVariable)), DefaultURL)
	parsed, err := url.Parse(address)
	// The errors do not repeat the address, which may hold a password.
	if err != nil || !isWebAddress(parsed) {
		return nil, fmt.Errorf("the daemon's address must look like %s", DefaultURL)
	}
	if parsed.User != nil || strings.ContainsAny(address, "?#") {
		return nil, fmt.Errorf("the daemon's address takes no user or query; a token goes in %s", tokenVariable)
	}
	return &Client{
		URL:      strings.TrimRight(address, "/"),
		Timeout:  20 * time.Second,
		MaxReply: 64 << 20,
		token:    strings.TrimSpace(getenv(tokenVariable)),
	}, nil
}

func isWebAddress(address *url.URL) bool {
	return address.Host != "" && (address.Scheme == "http" || address.Scheme == "https")
}

// Ask reads everything that a comparison needs. It fails unless it gets all of it.
func (c *Client) Ask(ctx context.Context) (*State, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	transport := &http.Transport{} // the default one would go through a proxy
	defer transport.CloseIdleConnections()

	var state State
	for _, route := range state.routes() {
		err := c.read(ctx, transport, route)
		if errors.Is(err, context.DeadlineExceeded) {
			err = fmt.Errorf("no full answer within %s", c.Timeout)
		}
		if err != nil {
			return nil, errors.New(c.hideToken(fmt.Sprintf("cannot ask %s/api/%s: %v", c.URL, route.name, err)))
		}
	}
	return &state, nil
}

func (c *Client) read(ctx context.Context, transport *http.Transport, route route) error {
	body, err := c.get(ctx, transport, route.name)
	if err != nil {
		return err
	}
	fields, isObject := route.pick(body)
	if !isObject {
		return errors.New("the reply is not a JSON object; is that an Open Design daemon?")
	}
	for _, wanted := range route.fields {
		value := fields[wanted.key]
		if value == nil || string(value) == "null" {
			return fmt.Errorf("the reply has no %q; is that an Open Design daemon?", wanted.key)
		}
		if err := json.Unmarshal(value, wanted.into); err != nil {
			return fmt.Errorf("the reply's %q is not as od-lsp expects: %w", wanted.key, err)
		}
	}
	return nil
}

// get uses the transport itself, since following redirects is the work of an http.Client.
func (c *Client) get(ctx context.Context, transport *http.Transport, route string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.URL+"/api/"+route, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("%w; start Open Design, or give its address with --url or %s", err, urlVariable)
	}
	defer func() { _ = response.Body.Close() }() // nothing was written
	if err := refusal(response.StatusCode); err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, c.MaxReply+1))
	if err != nil {
		return nil, err
	}
	if int64(len(body)) > c.MaxReply {
		return nil, fmt.Errorf("the reply is longer than %d bytes", c.MaxReply)
	}
	if len(c.token) >= shortestSecret {
		return []byte(c.hideToken(string(body))), nil // parts of a reply are shown
	}
	return body, nil
}

// shortestSecret is the length below which a token would also match ordinary words of a reply.
const shortestSecret = 8

func refusal(status int) error {
	switch {
	case status == http.StatusOK:
		return nil
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return fmt.Errorf("it refuses with status %d; set %s to its token", status, tokenVariable)
	case status >= http.StatusMultipleChoices && status < http.StatusBadRequest:
		return fmt.Errorf("it redirects with status %d, which od-lsp does not follow; give its own address", status)
	}
	return fmt.Errorf("it answers with status %d", status)
}

func (c *Client) hideToken(s string) string {
	if c.token == "" {
		return s
	}
	return strings.ReplaceAll(s, c.token, "[token]")
}
