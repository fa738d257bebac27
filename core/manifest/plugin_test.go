package manifest_test

import (
	"strings"
	"testing"

	"od-lsp/core/host"
	"od-lsp/core/manifest"
	"od-lsp/core/text"
)

// files is a disk, by paths below /repo.
type files map[string]string

func (f files) Read(key string) *text.File {
	if content, found := f[strings.TrimPrefix(key, "/repo/")]; found {
		return &text.File{Path: key, Text: content}
	}
	return nil
}

func (f files) Exists(key string) bool {
	for name := range f {
		if strings.HasPrefix("/repo/"+name+"/", key+"/") {
			return true
		}
	}
	return false
}

const (
	claudeManifest = ".claude-plugin/plugin.json"
	marketplace    = ".claude-plugin/marketplace.json"
	codexManifest  = ".codex-plugin/plugin.json"
)

func shop(entries string) string {
	return `{"name": "shop", "owner": {"name": "Ana"}, "plugins": [` + entries + `]}`
}

func TestWhatAPluginLoads(t *testing.T) {
	claude := func(keys string) files { return files{claudeManifest: `{"name": "p", ` + keys + "}"} }
	codex := func(keys string) files { return files{codexManifest: `{"name": "p", ` + keys + "}"} }
	plain := files{claudeManifest: `{"name": "p"}`}
	lone := files{claudeManifest: `{"name": "p"}`, "SKILL.md": ""}
	extension := files{"gemini-extension.json": `{"name": "p"}`}
	entry := files{marketplace: shop(`{"name": "e", "source": "./p"}`)}
	shares := files{marketplace: shop(`{"name": "sea", "source": "./", "skills": ["./skills/tide"]},
		{"name": "air", "source": "./", "skills": ["./skills/wind"]}`)}
	for _, c := range []struct {
		about, host string
		disk        files
		part        host.Part
		path, name  string
		loads       bool
	}{
		{"a list adds", "claude-code", claude(`"skills": "./x"`), host.Skills, "skills/a", "p", true},
		{"a list replaces", "codex", codex(`"skills": "./x"`), host.Skills, "skills/a", "p", false},
		{"a bare path is ignored", "codex", codex(`"skills": "x"`), host.Skills, "skills/a", "p", true},
		{"too deep", "claude-code", plain, host.Skills, "skills/a/b", "p", false},
		{"a borrowed manifest", "copilot-cli", plain, host.Skills, "skills/a/b", "p", true},
		{"a lone skill", "claude-code", lone, host.Skills, "", "p", true},
		{"an empty list", "claude-code", claude(`"agents": []`), host.Agents, "agents/a.md", "p", false},
		{"a nested command", "claude-code", plain, host.Commands, "commands/a/b.md", "p", true},
		{"a nested agent", "gemini-cli", extension, host.Agents, "agents/a/b.md", "p", false},
		{"the entry that lists it", "claude-code", shares, host.Skills, "skills/wind", "air", true},
		{"no entry lists it", "claude-code", shares, host.Skills, "skills/rain", "sea", false},
		{"only an entry", "claude-code", entry, host.Agents, "p/agents/a.md", "e", true},
	} {
		key := strings.TrimSuffix("/repo/"+c.path, "/")
		plugin := manifest.Owner(c.disk, host.ByID(c.host), key)
		if plugin == nil {
			t.Errorf("%s: there is no plugin", c.about)
		} else if loads := plugin.Loads(c.part, key); plugin.Name != c.name || loads != c.loads {
			t.Errorf("%s: the plugin is %q, and loads it: %v", c.about, plugin.Name, loads)
		}
	}
}

func TestAMarketplaceOwnsOnlyWhatItsEntriesReach(t *testing.T) {
	disk := files{marketplace: shop(`{"name": "e", "source": "./p"}`)}
	if owners := manifest.Owners(disk, "/repo/other/agents/a.md"); len(owners) != 0 {
		t.Errorf("a folder outside the entry belongs to %q", owners[0].Name)
	}
	if owners := manifest.Owners(disk, "/repo/p/agents/a.md"); len(owners) != 1 {
		t.Errorf("a folder inside the entry has %d owners", len(owners))
	}
}

func TestOnlyItsOwnEntryLosesAPlugin(t *testing.T) {
	disk := files{marketplace: shop(`{"name": "a", "source": "./a"}, {"name": "b", "source": "./b", "author": "Ana"}`)}
	for folder, want := range map[string]bool{"/repo/a": false, "/repo/b": true} {
		if fault, lost := manifest.Owners(disk, folder)[0].Lost(); lost != want {
			t.Errorf("%s is lost: %v (%s)", folder, lost, fault.Message)
		}
	}
}
