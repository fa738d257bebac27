package mcp

import (
	"github.com/google/jsonschema-go/jsonschema"

	"od-lsp/engine"
)

// schemaOf derives a struct's schema, and limits some of its properties to given words.
func schemaOf[T any](words map[string][]string) *jsonschema.Schema {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		panic(err) // only this package's plain structs come here
	}
	dropNull(schema)
	for property, allowed := range words {
		for _, word := range allowed {
			schema.Properties[property].Enum = append(schema.Properties[property].Enum, word)
		}
	}
	// A list of hosts cannot be limited in that way.
	if hosts := schema.Properties["host"]; hosts != nil && hosts.Enum == nil && hosts.Description != "" {
		hosts.Description += " A host is " + engine.HostIDs() + "."
	}
	return schema
}

// dropNull leaves each property one type, which is all that DeepSeek Harness accepts. The library allows null for
// every list and pointer, so a result must leave such a field out, or make it empty, and never send nil.
func dropNull(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	for _, name := range schema.Types {
		if name != "null" {
			schema.Type = name
		}
	}
	schema.Types = nil
	dropNull(schema.Items)
	for _, property := range schema.Properties {
		dropNull(property)
	}
}
