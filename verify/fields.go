package verify

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/jsondoc"
)

// fieldDifference is a dotted path at which two values differ, and what each has there, in short.
type fieldDifference struct{ path, ours, theirs string }

// differingFields compares two values as JSON. It looks into objects, and takes a list as a whole.
func differingFields(ours, theirs any) []fieldDifference {
	return appendDifferences(nil, "", asPlainJSON(ours), asPlainJSON(theirs))
}

// asPlainJSON makes two spellings of one value alike: keys lose their order, and numbers their form.
func asPlainJSON(value any) any {
	var plain any
	if json.Unmarshal([]byte(jsondoc.Encode(value, "")), &plain) != nil {
		return nil // a number beyond any float, which the host takes for null too
	}
	return plain
}

func appendDifferences(found []fieldDifference, path string, ours, theirs any) []fieldDifference {
	ourFields, oursIsObject := ours.(map[string]any)
	theirFields, theirsIsObject := theirs.(map[string]any)
	if oursIsObject && theirsIsObject {
		both := maps.Clone(ourFields)
		maps.Copy(both, theirFields)
		for _, key := range slices.Sorted(maps.Keys(both)) {
			found = appendDifferences(found, strings.TrimPrefix(path+"."+key, "."), ourFields[key], theirFields[key])
		}
		return found
	}
	ourText := strings.TrimSpace(jsondoc.Encode(ours, ""))
	theirText := strings.TrimSpace(jsondoc.Encode(theirs, ""))
	if ourText == theirText {
		return found
	}
	ourText, theirText = fromFirstDifference(ourText, theirText)
	return append(found, fieldDifference{path, ourText, theirText})
}

// fromFirstDifference shortens two texts so that the place where they part is still shown.
func fromFirstDifference(one, other string) (string, string) {
	const lead, width = 20, 60
	shared := 0
	for shared < min(len(one), len(other)) && one[shared] == other[shared] {
		shared++
	}
	if shared > 2*lead {
		one = "…" + strings.ToValidUTF8(one[shared-lead:], "")
		other = "…" + strings.ToValidUTF8(other[shared-lead:], "")
	}
	return english.Shorten(one, width), english.Shorten(other, width)
}
