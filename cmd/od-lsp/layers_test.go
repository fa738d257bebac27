package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"od-lsp/tools/fixture"
)

// floors lists the packages from the bottom up. A package may import those of lower floors, and no sibling.
var floors = []string{
	"core/js",
	"core/english",
	"core/text core/pathkey core/layout",
	"core/tree core/markup core/ignore",
	"core/jsondoc core/frontmatter core/css core/vocab core/body",
	"core/schema core/until core/artifact core/npm",
	"core/skill core/design",
	"core/host core/plugin core/theme",
	"core/config core/manifest core/cordis",
	"core/index",
	"core/explain core/prompt",
	"vfs",
	"workspace daemon",
	"diagnostics",
	"diagnostics/documents diagnostics/submission",
	"completion ide preview scaffold",
	"kinds/kind kinds/bodies",
	"kinds/prompts",
	"kinds/",
	"kinds",
	"engine glossary",
	"verify",
	"report",
	"lsp mcp",
	"cmd/od-lsp tools/",
}

// pure is what every package may import: nothing in it reaches the system.
var pure = strings.Fields(`bytes cmp crypto/sha256 embed encoding/base64 encoding/hex encoding/json errors fmt html
	html/template io iter maps math math/big net/url path regexp regexp/syntax slices sort strconv strings sync
	sync/atomic unicode unicode/utf16 unicode/utf8 golang.org/x/text/`)

// allowed is what one package may import besides. An entry that ends in a slash stands for all below it.
var allowed = map[string]string{
	"core/frontmatter": "go.yaml.in/yaml/v4",
	"core/css": `github.com/tdewolff/parse/ github.com/lucasb-eyer/go-colorful
		github.com/mazznoer/csscolorparser`,
	"core/markup": "golang.org/x/net/html",
	"core/vocab":  "time",
	"core/index":  "weak",
	"core/design": "hash/maphash",
	"core/host":   "github.com/BurntSushi/toml",
	"core/skill":  "github.com/yuin/goldmark/",
	"core/ignore": "github.com/git-pkgs/gitignore",
	"vfs":         "hash/maphash io/fs os path/filepath runtime syscall time weak github.com/fsnotify/fsnotify",
	"workspace": `archive/zip io/fs os os/exec os/signal path/filepath reflect runtime syscall time
		github.com/sourcegraph/conc/iter`,
	"daemon":     "context net/http time",
	"mcp":        "context github.com/modelcontextprotocol/go-sdk/mcp github.com/google/jsonschema-go/jsonschema",
	"engine":     "context runtime time io/fs os path/filepath github.com/sourcegraph/conc/iter",
	"verify":     "context io/fs os path/filepath",
	"report":     "github.com/aymanbagabas/go-udiff",
	"lsp":        "context log os runtime runtime/debug syscall time go.lsp.dev/",
	"cmd/od-lsp": "bufio context os runtime/debug time github.com/alecthomas/kong golang.org/x/term",
}

// covers reports whether one of some entries is a package's name, or a folder above it.
func covers(entries []string, name string) bool {
	return slices.ContainsFunc(entries, func(entry string) bool {
		return name == entry || strings.HasSuffix(entry, "/") && strings.HasPrefix(name, entry)
	})
}

func floorOf(name string) int {
	return slices.IndexFunc(floors, func(floor string) bool { return covers(strings.Fields(floor), name) })
}

// reachesOut reports whether a package below the engine imports the system's side, or the rules from outside them.
func reachesOut(name, imported string) bool {
	isRules := func(each string) bool {
		return covers([]string{"diagnostics", "diagnostics/", "kinds", "kinds/"}, each)
	}
	return imported == "vfs" || imported == "workspace" || imported == "daemon" || isRules(imported) && !isRules(name)
}

func mayImport(name, imported string) bool {
	if own, isOwn := strings.CutPrefix(imported, "od-lsp/"); isOwn {
		mustBePure := floorOf(name) < floorOf("engine") && name != "workspace"
		if mustBePure && reachesOut(name, own) {
			return false
		}
		return floorOf(own) < floorOf(name)
	}
	isShipped := !strings.HasPrefix(name, "tools/")
	return !isShipped || covers(slices.Concat(pure, strings.Fields(allowed[name])), imported)
}

func TestLayers(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "od-lsp/...").Output()
	fixture.Must(t, err)
	for line := range strings.Lines(string(listing)) {
		words := strings.Fields(line)
		name := strings.TrimPrefix(words[0], "od-lsp/")
		if floorOf(name) < 0 {
			t.Errorf("%s has no floor", name)
		}
		for _, imported := range words[1:] {
			if !mayImport(name, imported) {
				t.Errorf("%s may not import %s", name, imported)
			}
		}
	}
}

func TestLayersRefuseWhatIsNotListed(t *testing.T) {
	const refused = "syscall os net/http go.lsp.dev/protocol od-lsp/engine od-lsp/workspace od-lsp/kinds/plugins"
	for imported := range strings.FieldsSeq(refused) {
		if mayImport("kinds/skills", imported) {
			t.Errorf("a rule may import %s", imported)
		}
	}
}
