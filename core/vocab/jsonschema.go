package vocab

// SchemaTypes are the values of `type` in JSON Schema.
var SchemaTypes = []string{"string", "number", "integer", "boolean", "object", "array", "null"}

// MistakenSchemaTypes maps the types of forms and of programming languages to those of JSON Schema.
var MistakenSchemaTypes = map[string]string{
	"text": "string", "textarea": "string", "str": "string", "select": "string", "enum": "string", "date": "string",
	"int": "integer", "float": "number", "double": "number", "bool": "boolean", "checkbox": "boolean",
	"list": "array", "dict": "object", "map": "object",
}
