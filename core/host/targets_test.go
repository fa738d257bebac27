package host

import (
	"path"
	"strings"
	"testing"
)

// in is the place of a skill directly in a folder of the project /p.
func in(folder string) Place {
	return Place{Key: path.Join("/p", folder, "tide"), Roots: RootsAt(path.Join("/p", folder)), Depth: 1}
}

func TestDecide(t *testing.T) {
	const anyAgent = "dsh? claude-code? codex? gemini-cli? opencode? copilot-cli?"
	bare, claude, shared := in("skills"), in(".claude/skills"), in(".agents/skills")
	signed := []Clue{{Host: codex}, {Host: geminiCLI}}
	for name, test := range map[string]struct {
		places             []Place
		clues              []Clue
		forced, configured List
		hasKey             bool
		want               string
	}{
		"nothing":              {places: []Place{bare}, want: anyAgent},
		"no root":              {places: []Place{{}}, want: anyAgent},
		"signs":                {places: []Place{bare}, clues: signed, want: "codex gemini-cli"},
		"od key":               {places: []Place{bare}, hasKey: true, want: "open-design"},
		"od key in a root":     {places: []Place{claude}, hasKey: true, want: "open-design claude-code"},
		"own root":             {places: []Place{claude}, clues: signed, want: "claude-code"},
		"design templates":     {places: []Place{in("design-templates")}, want: "open-design"},
		"data folder":          {places: []Place{in(".od/skills")}, want: "open-design"},
		"another tool's root":  {places: []Place{in(".cursor/skills")}, want: "agent-skills?"},
		"shared root":          {places: []Place{shared}, want: "dsh? codex? gemini-cli? opencode? copilot-cli?"},
		"config beats signs":   {places: []Place{bare}, clues: signed, configured: List{openCode}, want: "opencode"},
		"forced beats all":     {places: []Place{claude}, forced: List{codex}, hasKey: true, want: "codex"},
		"a link claims a bare": {places: []Place{bare, claude}, want: "claude-code"},
		"own root and config": {
			places: []Place{claude}, configured: List{codex, copilotCLI}, want: "claude-code copilot-cli",
		},
		"shared root and config": {
			places: []Place{shared}, configured: List{claudeCode, codex}, want: "codex",
		},
		"config of hosts that do not read the shared root": {
			places: []Place{shared}, configured: List{claudeCode}, want: "claude-code",
		},
		"links add up": {
			places: []Place{bare, shared, in(".codex/skills")}, want: "codex dsh? gemini-cli? opencode? copilot-cli?",
		},
	} {
		overrides := Overrides{Forced: test.forced, Configured: test.configured}
		evidence := Evidence{overrides, test.places, test.clues, test.hasKey}
		var got []string
		for _, target := range Decide(evidence) {
			id := target.Host.ID
			if !target.Certain {
				id += "?"
			}
			got = append(got, id)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %v, want %s", name, got, test.want)
		}
	}
}
