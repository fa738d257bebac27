package ide

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

func isSubagent(asset *index.Asset) bool {
	return asset.Prompt != nil && asset.Prompt.Kind == vocab.SubagentRef
}

func isCommand(asset *index.Asset) bool {
	return asset.Prompt != nil && asset.Prompt.Kind == vocab.CommandRef
}

// subagentStem is the file's name without .md or Copilot CLI's .agent.md.
func subagentStem(key string) string {
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(key), ".md"), ".agent")
}

// subagentName is the name without that of its plugin or its folders.
func subagentName(asset *index.Asset) string {
	return cmp.Or(asset.Prompt.Written.Get("name").String(), subagentStem(asset.Key))
}

// renameSubagent renames a subagent, and its file if that bears the name.
func (r *renaming) renameSubagent(s symbol, name string, atDeclaration bool) error {
	asset, old := s.owner, subagentName(s.owner)
	r.renameDeclarations(s, old, name)
	bearsName := subagentStem(asset.Key) == old
	if atDeclaration && !bearsName && hasRival(r.snapshot, asset, old) {
		return nil // it is a copy, and what calls that name means the original
	}
	r.renameSubagentUses(s, old, name)
	if !bearsName {
		return nil
	}
	return r.moveFile(asset, name+strings.TrimPrefix(path.Base(asset.Key), old))
}

// renameCommand moves a command, which is called after its file. No field names one, so each use is noted as left.
func (r *renaming) renameCommand(asset *index.Asset, name string) error {
	for _, edit := range r.wordsInCheckout(asset, asset.Stem(), name) {
		before := edit.File.Text[:edit.Span.Start]
		if strings.HasSuffix(before, "/") || strings.HasSuffix(before, ":") {
			r.Left = append(r.Left, edit.Place)
		}
	}
	return r.moveFile(asset, name+path.Ext(asset.Key))
}

// moveFile gives a subagent's or a command's file another name in its folder.
func (r *renaming) moveFile(asset *index.Asset, fileName string) error {
	move := text.Move{From: asset.Key, To: path.Join(path.Dir(asset.Key), fileName)}
	if r.snapshot.Asset(move.To) != nil {
		return fmt.Errorf("%s already exists", path.Base(move.To))
	}
	r.Moves = append(r.Moves, move)
	return r.followMoves(r.Moves)
}

// followSubagentName renames a subagent whose file the user is renaming, if it was called after that.
func (r *renaming) followSubagentName(asset *index.Asset, name string) error {
	s, old := ownSymbol(asset, vocab.SubagentRef), subagentName(asset)
	if old != subagentStem(asset.Key) || old == name {
		return nil
	}
	if err := checkName(r.snapshot, s, name); err != nil {
		return fmt.Errorf("references to the subagent still say %s, because %w", old, err)
	}
	r.renameDeclarations(s, old, name)
	r.renameSubagentUses(s, old, name)
	return nil
}

// subagentLead matches the end of the text before a name that can only be a subagent's, and takes the plugin's name.
var subagentLead = regexp.MustCompile(`(?:subagent_type["']?\s*[:=]\s*["'` + "`" + `]?|\b(?:Task|Agent)\()([\w.-]+:)?$`)

// renameSubagentUses follows a subagent into the fields that name it, and into text that can mean nothing else.
// Each other use of the word is noted as left.
func (r *renaming) renameSubagentUses(s symbol, old, name string) {
	r.renameReferences(s, old, name)
	for _, edit := range r.wordsInCheckout(s.owner, old, name) {
		if r.callsSubagent(edit.Place, s.owner) {
			r.add(edit)
		} else {
			r.Left = append(r.Left, edit.Place)
		}
	}
}

// wordsInCheckout gives an edit for each use of a word in the text files around an asset.
func (r *renaming) wordsInCheckout(asset *index.Asset, old, name string) []text.Edit {
	var edits []text.Edit
	for _, key := range r.files.Under(r.files.Top(asset.Folder)) {
		if !mayCallSkills(key) {
			continue
		}
		if file := r.files.Read(key); file != nil {
			edits = append(edits, replaceWord(file, old, name)...)
		}
	}
	return edits
}

// callsSubagent reports whether a word in the text of a prompt is a call that its host resolves to a subagent.
func (r *renaming) callsSubagent(word text.Place, subagent *index.Asset) bool {
	line := word.File.LineAt(word.Span.Start)
	lead := subagentLead.FindStringSubmatch(word.File.Text[line.Start:word.Span.Start])
	if lead == nil {
		return false
	}
	for _, caller := range r.snapshot.Around(word.File.Path) {
		entry, found := r.snapshot.Catalog.Resolve(vocab.SubagentRef, lead[1]+word.Text(), caller)
		if caller.Prompt != nil && found && entry.Key == subagent.Key {
			return true
		}
	}
	return false
}
