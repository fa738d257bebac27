package host

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The compiler keeps the host values private. This keeps their ids from being compared in their place.
func TestNoOtherPackageHoldsAHostsID(t *testing.T) {
	// The recorder runs each host's own program, so it must tell them apart.
	exempt := []string{"core/host/", "tools/record/"}
	ids := All.Where(func(h *Host) bool { return h != OpenDesign }).IDs()
	err := filepath.WalkDir("../..", func(name string, entry fs.DirEntry, err error) error {
		name = filepath.ToSlash(name)
		if err != nil || entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".tools") {
			return cmp.Or(err, fs.SkipDir)
		}
		isIn := func(folder string) bool { return strings.HasPrefix(name, "../../"+folder) }
		isExempt := slices.ContainsFunc(exempt, isIn)
		if isExempt || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if literal, isLiteral := node.(*ast.BasicLit); isLiteral {
				if value, _ := strconv.Unquote(literal.Value); slices.Contains(ids, value) {
					t.Errorf("%s names the host %s; ask the host value instead", name, value)
				}
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheManualNamesEachVersion(t *testing.T) {
	page, err := os.ReadFile("../../docs/hosts.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, each := range Choices {
		if row := "| `" + each.ID + "` | " + each.Version + " |"; !strings.Contains(string(page), row) {
			t.Errorf("docs/hosts.md lacks %s", row)
		}
	}
}
