package ide

import (
	"path"
	"slices"
	"strings"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/markup"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// calledSkillAt finds the skill that a skill's text calls at the cursor.
func calledSkillAt(v index.View, offset int) (index.Entry, index.Ref, bool) {
	if v.Asset.Skill == nil || path.Ext(v.File.Path) != ".md" {
		return index.Entry{}, index.Ref{}, false
	}
	for _, call := range skill.CallsIn(v.File) {
		if !call.Span.Touches(offset) && offset != call.Span.Start-1 {
			continue
		}
		name := v.File.Slice(call.Span)
		for _, entry := range v.Snapshot.SkillsBeside(v.Asset) {
			if entry.Name == name {
				ref := index.Ref{Kind: vocab.SkillRef, Name: name, Place: v.File.Place(call.Span), Mention: true}
				return entry, ref, true
			}
		}
	}
	return index.Entry{}, index.Ref{}, false
}

// mayCall reports whether a skill may lie where it sees another. It loads nothing.
func mayCall(caller *index.Summary, called *index.Asset) bool {
	if caller.Root.Holds != vocab.SkillRef {
		return false
	}
	return slices.ContainsFunc(called.Places, func(place host.Place) bool {
		return slices.ContainsFunc(place.Roots, func(root host.Root) bool {
			return root.Project == "" || root.Project == caller.Root.Project
		})
	})
}

// callsOf lists where some skills call another.
func callsOf(snapshot *index.Snapshot, called *index.Asset, callers []*index.Asset) []text.Place {
	var places []text.Place
	for _, caller := range callers {
		if caller.Skill == nil {
			continue
		}
		file := caller.Skill.File
		for _, call := range skill.CallsIn(file) {
			if name := file.Slice(call.Span); name != called.Stem() && name != ownName(called) {
				continue
			}
			view := index.View{Snapshot: snapshot, Asset: caller, File: file}
			if entry, _, found := calledSkillAt(view, call.Span.Start); found && entry.Key == called.Key {
				places = append(places, file.Place(call.Span))
			}
		}
	}
	return places
}

// callersOf lists the keys of the skills in the workspace that may call one.
func (r *renaming) callersOf(asset *index.Asset) []string {
	var keys []string
	for _, other := range r.snapshot.Summaries() {
		if other.Reported && mayCall(other, asset) {
			keys = append(keys, other.Key)
		}
	}
	return keys
}

// filesThatMayMention lists the text files of a skill's checkout, and those of the skills that may call it.
func (r *renaming) filesThatMayMention(asset *index.Asset) []string {
	keys := slices.Clone(r.files.Under(r.files.Top(asset.Folder)))
	for _, key := range r.callersOf(asset) {
		keys = append(append(keys, key), r.files.Under(key)...)
	}
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return !mayCallSkills(key) })
}

// renameMentions follows a skill into the text of other files, where that can mean nothing else.
// Each other use of the word is noted as left.
func (r *renaming) renameMentions(asset *index.Asset, old, name string) {
	// With two skills of one name, such as copies for two hosts, nothing says which one a text means.
	isShared := r.hasNamesake(asset, old)
	namesProgram := isUsedInCode(asset.Skill.File, old)
	inPrograms := r.usesInPrograms(asset, old)
	for _, use := range inPrograms {
		// A program is full of words, so only a path through the skill's parent folder is worth a look.
		if strings.HasSuffix(use.File.Text[:use.Span.Start], path.Base(path.Dir(asset.Key))+"/") {
			r.Left = append(r.Left, use)
		}
	}
	takesSigns := r.signsOfCalls(inPrograms)
	for _, key := range r.filesThatMayMention(asset) {
		file := r.files.Read(key)
		if file == nil || !file.Contains(old) {
			continue
		}
		if !isShared && path.Ext(key) == ".md" && file.IsUTF8() {
			r.add(host.RenamePermissions(file, old, name)...)
			signs := takesSigns
			if isOneWord(old) && !r.isPrompt(key) {
				signs = "" // in a README or other docs, /login is as likely a route
			}
			if r.isInOtherSkill(key, asset) && !namesProgram && !isUsedInCode(file, old) {
				signs += "`"
			}
			r.add(renameCallsIn(file, old, name, signs)...)
		}
		for _, edit := range replaceWord(file, old, name) {
			r.Left = append(r.Left, edit.Place)
		}
	}
}

// usesInPrograms lists where a name stands in the checkout's other text files, such as source code and Makefiles.
func (r *renaming) usesInPrograms(asset *index.Asset, name string) []text.Place {
	var uses []text.Place
	for _, key := range r.files.Under(r.files.Top(asset.Folder)) {
		if mayCallSkills(key) || isHistory(key) {
			continue
		}
		if file := r.files.Read(key); file != nil {
			for _, edit := range replaceWord(file, name, name) {
				uses = append(uses, edit.Place)
			}
		}
	}
	return uses
}

// signsOfCalls gives those of / and $ that, before a name, can only call the skill. A name such as login or sign-in
// may also be a route, a folder or a variable of the checkout's own program, and then a skill may mean that.
func (r *renaming) signsOfCalls(inPrograms []text.Place) string {
	signs := "/$"
	isSkill := func(asset *index.Asset) bool { return asset.Skill != nil }
	for _, use := range inPrograms {
		before := use.File.Text[use.File.LineAt(use.Span.Start).Start:use.Span.Start]
		lead, isPath := strings.CutSuffix(before, "/")
		isSigned := strings.HasSuffix(before, "$") || isPath && skill.StartsWord(lead)
		isProse := strings.Contains(path.Base(use.File.Path), ".md") // such as a.mdc or CLAUDE.md.en
		if isSigned && !isProse && !slices.ContainsFunc(r.snapshot.Around(use.File.Path), isSkill) {
			signs = strings.ReplaceAll(signs, before[len(before)-1:], "")
		}
	}
	return signs
}

func isOneWord(name string) bool { return !strings.Contains(name, "-") }

// isPrompt reports whether a file is the main file of a skill, a command or a subagent.
func (r *renaming) isPrompt(key string) bool {
	isItsFile := func(asset *index.Asset) bool { return asset.IsFile() && (asset.Skill != nil || asset.Prompt != nil) }
	return path.Base(key) == vocab.SkillFile || slices.ContainsFunc(r.snapshot.Around(key), isItsFile)
}

// renameCallsIn edits the calls that start with one of some signs.
func renameCallsIn(file *text.File, old, name, signs string) []text.Edit {
	if file.Contains(old+"=") || file.Contains("$"+old+" =") {
		signs = strings.ReplaceAll(signs, "$", "") // it is a variable
	}
	var edits []text.Edit
	for _, call := range skill.CallsIn(file) {
		if strings.IndexByte(signs, call.Sign) >= 0 && file.Slice(call.Span) == old {
			edits = append(edits, file.Replace(call.Span, name))
		}
	}
	return edits
}

func (r *renaming) hasNamesake(asset *index.Asset, name string) bool {
	return slices.ContainsFunc(r.snapshot.Catalog.SkillsCalled(name), func(entry index.Entry) bool {
		isItself := slices.ContainsFunc(asset.Places, func(place host.Place) bool { return place.Key == entry.Key })
		return !isItself && mayCall(r.snapshot.Summary(entry.Key), asset)
	})
}

func (r *renaming) isInOtherSkill(key string, asset *index.Asset) bool {
	return slices.ContainsFunc(r.snapshot.Around(key), func(other *index.Asset) bool {
		return other.Skill != nil && other.Key != asset.Key
	})
}

// isUsedInCode reports whether a block of code has a word on its own, which makes it the name of a program or a
// library too. A skill called docx is often about the package docx.
func isUsedInCode(file *text.File, word string) bool {
	inBlock := markup.CodeFences(file.Text)
	for _, use := range replaceWord(file, word, word) {
		before, after := file.Text[:use.Span.Start], file.Text[use.Span.End:]
		isInPath := strings.HasSuffix(before, "/") || strings.HasPrefix(after, "/")
		if inBlock(use.Span.Start) && !isInPath {
			return true
		}
	}
	return false
}
