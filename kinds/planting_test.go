package kinds_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// This file plants slips in sound assets, for TestSafeFixesKeepWhatWasWritten. It uses nothing of the product.

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// sentence is text as authors write it, with the marks that trouble YAML and JSON.
func sentence(r *rand.Rand) string {
	words := []string{oneOf(r, "Lists", "Charts", "潮汐表", "localhost:3000", "pdf：读取", "-10%", "**Bold**", "Marée")}
	for range 2 + r.IntN(6) {
		words = append(words, oneOf(r, "the", "tides", "for", "Dover,", "v1.10", "007", "it's", `"spring"`, "🌊",
			"when:", "Note:", "https://example.com/a", "npm:build", "C#", "[draft]", "{name}", "50%", "港口，码头"))
	}
	return strings.Join(words, " ") + oneOf(r, ".", "", " now.")
}

func inQuotes(s string) string {
	encoded, _ := json.Marshal(s)
	return string(encoded)
}

// soundValue spells text after a key in one of the ways that YAML allows.
func soundValue(r *rand.Rand, s, indent string) string {
	canBePlain := !strings.Contains(s+" ", ": ") && !strings.HasPrefix(s, "*")
	wrapped := strings.Replace(s, " ", "\n"+indent, 1)
	switch layout := r.IntN(7); {
	case layout == 0 && canBePlain:
		return " " + s
	case layout == 1 && canBePlain:
		return " " + wrapped
	case layout == 2 && canBePlain:
		return "\n" + indent + wrapped
	case layout == 3:
		return " >-\n" + indent + wrapped
	case layout == 4:
		return " '" + strings.ReplaceAll(s, "'", "''") + "'"
	}
	return " " + inQuotes(s)
}

func soundSkill(r *rand.Rand, name string) string {
	optional := []string{
		"# checked by Mira\n",
		"homepage: https://example.com/tides\n",
		"license: MIT" + oneOf(r, "", " # see COPYING") + "\n",
		oneOf(r, "triggers: [tide, \"high water\", 潮位]\n", "triggers:\n  - tide\n  - \"at 10:30\"\n  - low water\n"),
		oneOf(r, "metadata: { version: 1.10, id: 007 }\n", "metadata:\n  version: 1.10\n  owner: Mira\n"),
		oneOf(r, "od: { mode: deck, version: 2.50, word: \"no\" }\n",
			"od:\n  mode: deck"+oneOf(r, "", " # slides")+"\n  preview:\n    type: html\n  example_prompt:"+
				soundValue(r, sentence(r), "    ")+"\n"),
	}
	header := "name: " + name + "\ndescription:" + soundValue(r, sentence(r), "  ") + "\n"
	for _, lines := range optional {
		if r.IntN(2) == 0 {
			header += lines
		}
	}
	body := oneOf(r, "\n# Steps\n\nRead the almanac.\n", "\n```yaml\nport: 80\n---\nport: 81\n```\n",
		"\nFirst part.\n\n---\n\nnote: second part.\n")
	return "---\n" + header + "---\n" + body
}

func soundManifest(r *rand.Rand, name string) string {
	return fmt.Sprintf(`{
  "name": %q,
  "version": "1.10.0",
  "description": %s,
  "tags": ["tide", %s],
  "od": {
    "kind": "skill",
    "inputs": [{ "name": "depth", "type": "number", "default": 1.50, "required": true }]
  }
}
`, name, inQuotes(sentence(r)), inQuotes(sentence(r)))
}

// slip replaces one match of a pattern.
type slip struct {
	name, pattern, replacement string
	// mendable says that safe fixes must undo it, where it is a file's only slip.
	mendable bool
}

func (s slip) plant(r *rand.Rand, source string) string {
	pattern := regexp.MustCompile("(?m)" + s.pattern)
	matches := pattern.FindAllStringSubmatchIndex(source, -1)
	if matches == nil {
		return source
	}
	match := oneOf(r, matches...)
	return source[:match[0]] + string(pattern.ExpandString(nil, s.replacement, source, match)) + source[match[1]:]
}

var skillSlips = []slip{
	{"unquoted colon", `^description: "(\pL[^"\\\n]*: [^"\\\n]*)"$`, "description: $1", true},
	{"no opening fence", `\A---\n`, "", true},
	{"blank first line", `\A`, "\n", true},
	{"no space after a colon", `^(name|license): `, "$1:", true},
	{"full-width colon", `^(name|license|homepage): `, "$1：", true},
	{"unclosed list", `^(triggers: .*)\]$`, "$1", true},
	{"tab", `^  (version|owner|mode):`, "\t$1:", false},
	{"no quotes", `: "([^\\\n]*)"$`, ": $1", false},
	{"unclosed quote", `(: ".*)"$`, "$1", false},
	{"unclosed map", ` \}$`, "", false},
	{"missing comma", `, (id|word|"high)`, " $1", false},
	{"full-width comma", `", 潮位`, `"，潮位`, false},
	{"no closing fence", `^---\n\n`, "\n", false},
	{"long fence", `^---\n\n`, "----\n\n", false},
	{"one space more", `^( *(homepage|license|owner|type|example_prompt):)`, " $1", false},
	{"two spaces more", `^((homepage|license):)`, "  $1", false},
	{"one space less", `^ ( +(owner|type|example_prompt):)`, "$1", false},
	{"no space after a dash", `^  - `, "  -", false},
	{"repeated line", `^(homepage.*\n)`, "${1}homepage: https://example.org\n", false},
	{"word like a tag", `^description: (\pL)`, "description: !important $1", false},
}

var manifestSlips = []slip{
	{"trailing comma", `\]\n  \}`, "],\n  }", true},
	{"missing comma", `,$`, "", true},
	{"bare key", `^  "(\w+)":`, "  $1:", true},
	{"single quotes", `"(skill|depth|tide)"`, "'$1'", true},
	{"full-width comma", `,$`, "，", true},
	{"comment", `,$`, ", // ask Mira", false},
	{"bare quotes", `\\"spring\\"`, `"spring"`, false},
	{"doubled quotes", `\\"spring\\"`, `""spring""`, false},
	{"inches", `tides`, `12" // 30 cm`, false},
	{"unclosed string", `",$`, ",", false},
	{"unclosed list", `"\],$`, `",`, false},
}

var tokenSlips = []slip{
	{"deleted line", `^ *--[\w-]+:.*\n`, "", false},
	{"missing colon", `^( *--[\w-]+):`, "$1", false},
	{"missing semicolon", `^( *--[^;\n]*);`, "$1", false},
	{"one dash", `^( *)--`, "$1-", false},
}
