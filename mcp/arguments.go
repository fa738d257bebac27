package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"od-lsp/core/english"
	"od-lsp/core/jsondoc"
)

// refuseBadArguments answers a call that does not fit its tool's schema. The SDK's error is a validator's trace.
func (s *server) refuseBadArguments(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		call, isCall := request.(*sdk.CallToolRequest)
		if !isCall || s.schemas[call.Params.Name] == nil {
			return next(ctx, method, request)
		}
		arguments, err := fitArguments(call.Params.Name, s.schemas[call.Params.Name], call.Params.Arguments)
		if err != nil {
			var refusal sdk.CallToolResult
			refusal.SetError(err)
			return &refusal, nil
		}
		call.Params.Arguments = arguments
		return next(ctx, method, request)
	}
}

// fitArguments gives the arguments as the schema wants them, or says which one is wrong.
func fitArguments(tool string, schema *jsonschema.Schema, written json.RawMessage) (json.RawMessage, error) {
	known := "Its arguments are " + english.List(schema.PropertyOrder, "and")
	var given map[string]any
	if len(written) > 0 && json.Unmarshal(written, &given) != nil {
		return nil, fmt.Errorf("%s takes its arguments as an object. %s", tool, known)
	}
	arguments := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		property, value := schema.Properties[name], given[name]
		if property == nil {
			return nil, fmt.Errorf("%s has no argument %s. %s", tool, english.Quote(name), known)
		}
		// A property can have only one type, so several hosts are one string. A model may well send a list.
		if hosts, isList := value.([]any); isList && name == "host" {
			value = strings.Join(wordsOf(hosts), ",")
		}
		resolved, err := property.Resolve(nil)
		if err != nil {
			return nil, err
		}
		if resolved.Validate(value) != nil {
			shown := english.Shorten(strings.TrimSpace(jsondoc.Encode(value, "")), 60)
			return nil, fmt.Errorf("the argument %q of %s must be %s, and is %s", name, tool, expected(property), shown)
		}
		arguments[name] = value
	}
	for _, name := range schema.Required {
		if _, isGiven := arguments[name]; !isGiven {
			wanted := expected(schema.Properties[name])
			return nil, fmt.Errorf("%s needs the argument %q, which must be %s", tool, name, wanted)
		}
	}
	return json.Marshal(arguments)
}

var typeNames = map[string]string{
	"string": "a string", "boolean": "true or false", "integer": "a whole number", "array": "a list of strings",
}

func expected(property *jsonschema.Schema) string {
	if len(property.Enum) > 0 {
		return english.List(wordsOf(property.Enum), "or")
	}
	return typeNames[property.Type]
}

func wordsOf(values []any) []string {
	var words []string
	for _, value := range values {
		words = append(words, fmt.Sprint(value))
	}
	return words
}

// splitHosts reads the argument that names hosts.
func splitHosts(written string) []string {
	return strings.Fields(strings.ReplaceAll(written, ",", " "))
}

var flag = regexp.MustCompile(`\B--[a-z-]+`)

// withoutFlags puts a tool's argument where a message of the engine names the command line's flag for it.
func withoutFlags(message string, schema *jsonschema.Schema) string {
	return flag.ReplaceAllStringFunc(message, func(written string) string {
		for _, name := range schema.PropertyOrder {
			if strings.EqualFold(name, strings.ReplaceAll(written, "-", "")) {
				return english.Quote(name)
			}
		}
		return written
	})
}
