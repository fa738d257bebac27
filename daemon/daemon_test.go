package daemon

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const (
	token = "s3cret-of-the-daemon"
	// everyReply has the keys of every route.
	everyReply = `{"version": "1", "dataDir": "/d", "skills": [{"id": "tide", "platform": null}], "designTemplates": [],
		"designSystems": [], "plugins": [], "atoms": [], "craft": []}`
)

func environment(variables map[string]string) func(string) string {
	return func(name string) string { return variables[name] }
}

// stub starts a server, and gives a client for it that has the token.
func stub(t *testing.T, handle http.HandlerFunc) *Client {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	client, err := NewClient(server.URL, environment(map[string]string{tokenVariable: token}))
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func replying(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func wantFailure(t *testing.T, client *Client, want string) {
	t.Helper()
	state, err := client.Ask(t.Context())
	if state != nil || err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), token) {
		t.Errorf("want an error with %q and no token, got %v and %v", want, state, err)
	}
}

// No client made here is ever used.
func TestTheAddress(t *testing.T) {
	for _, test := range []struct{ flag, variable, want string }{
		{"http://flag.invalid:1/", "http://variable.invalid", "http://flag.invalid:1"},
		{"", " https://variable.invalid/od ", "https://variable.invalid/od"},
		{"", "", DefaultURL},
		{"localhost:7456", "", "must look like"},
		{"file:///tmp/x", "", "must look like"},
		{"http://me:" + token + "@flag.invalid", "", "takes no user"},
		{"http://flag.invalid?token=" + token, "", "takes no user"},
	} {
		client, err := NewClient(test.flag, environment(map[string]string{urlVariable: test.variable}))
		if err == nil && client.URL != test.want {
			t.Errorf("%+v gives %s", test, client.URL)
		}
		if err != nil && (!strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), token)) {
			t.Errorf("%+v gives %v", test, err)
		}
	}
}

func TestItSendsOnlyGetWithTheToken(t *testing.T) {
	client := stub(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet || r.Header.Get("Authorization") != "Bearer "+token {
			t.Errorf("%s %s with %v", r.Method, r.URL, r.Header)
		}
		replying(http.StatusOK, everyReply)(w, r)
	})
	state, err := client.Ask(t.Context())
	if err != nil || state.Version != "1" || state.Skills[0].ID != "tide" {
		t.Errorf("got %+v and %v", state, err)
	}
}

func TestAnAnswerThatCannotBeUsedIsAnError(t *testing.T) {
	wantFailure(t, stub(t, replying(http.StatusUnauthorized, token)), "set OD_API_TOKEN")
	wantFailure(t, stub(t, replying(http.StatusInternalServerError, token)), "status 500")
	wantFailure(t, stub(t, replying(http.StatusOK, "<html>")), "not a JSON object")
	wantFailure(t, stub(t, replying(http.StatusOK, `{"version": "1", "dataDir": "/d"}`)), `has no "skills"`)
	wantFailure(t, stub(t, replying(http.StatusOK, `{"version": 1}`)), "not as od-lsp expects")
}

func TestAReplyThatRepeatsTheTokenLosesIt(t *testing.T) {
	state, err := stub(t, replying(http.StatusOK, strings.Replace(everyReply, "tide", token, 1))).Ask(t.Context())
	if err != nil || state.Skills[0].ID != "[token]" {
		t.Errorf("got %+v and %v", state, err)
	}
}

func TestItFollowsNoRedirect(t *testing.T) {
	var reached atomic.Bool
	elsewhere := stub(t, func(http.ResponseWriter, *http.Request) { reached.Store(true) })
	wantFailure(t, stub(t, http.RedirectHandler(elsewhere.URL, http.StatusFound).ServeHTTP), "does not follow")
	if reached.Load() {
		t.Error("the redirect was followed")
	}
}

func TestSizeAndTimeAreBounded(t *testing.T) {
	large := stub(t, replying(http.StatusOK, everyReply))
	large.MaxReply = int64(len(everyReply)) - 1
	wantFailure(t, large, "longer than")

	endless := stub(t, func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	endless.Timeout = 50 * time.Millisecond
	wantFailure(t, endless, "no full answer within 50ms")
}

func TestRowsAreBounded(t *testing.T) {
	withAtoms := func(rows string) *Client {
		return stub(t, replying(http.StatusOK, strings.Replace(everyReply, `"atoms": []`, `"atoms": `+rows, 1)))
	}
	state, err := withAtoms("[" + strings.Repeat("{},", maxRows-1) + "{}]").Ask(t.Context())
	if err != nil || len(state.Atoms) != maxRows {
		t.Errorf("the longest list that is allowed gives %v", err)
	}
	wantFailure(t, withAtoms("["+strings.Repeat("{},", maxRows)+"{}]"), "more than 20000 rows")
	wantFailure(t, withAtoms(`[{"id": "`+strings.Repeat("a", maxRowSize)+`"}]`), "one of its rows is longer")
	wantFailure(t, withAtoms("{}"), "not a list")
}
