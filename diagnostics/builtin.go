package diagnostics

import (
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/tree"
	"od-lsp/core/vocab"
)

// Builtin lists the rules that the checker applies by itself, for the config and the reference pages.
func Builtin() []*Rule {
	var rules []*Rule
	for _, rule := range []*Rule{limitExceeded, unreadableFile, unusedIgnore, internalError} {
		described := *rule
		described.Check = nil
		rules = append(rules, &described)
	}
	return rules
}

var limitExceeded = &Rule{
	Name:     "limit-exceeded",
	Severity: vocab.Warning,
	Summary:  "A file exceeds one of od-lsp's own limits.",
	Why: "The limits keep the server quick on any input. " +
		"The asset is not checked, or not all of its findings are shown.",
	Bad:   Plugin(`"x": ` + strings.Repeat("[", tree.MaxDepth) + strings.Repeat("]", tree.MaxDepth)),
	Good:  Plugin(`"x": []`),
	Check: checkLimits,
}

func checkLimits(p *Pass) {
	const consequence = "so od-lsp does not check the asset"
	if p.Prompt != nil && p.Prompt.PastLimit() {
		p.Report(p.Prompt.File.FirstLine(),
			"this frontmatter is longer than %d KiB or nests more than %d levels deep, %s",
			frontmatter.MaxSize>>10, tree.MaxDepth, consequence)
	}
	for _, file := range p.TooDeep {
		p.Report(file.FirstLine(), "this file nests more than %d levels deep, %s", tree.MaxDepth, consequence)
	}
	for _, name := range slices.Sorted(maps.Keys(p.Unread)) {
		if errors.Is(p.Unread[name], index.ErrTooLarge) {
			p.Report(unreadPlace(p, name),
				"od-lsp does not check this asset: %s is larger than %d MiB", name, index.MaxFileSize>>20)
		}
	}
}

func unreadPlace(p *Pass, name string) text.Place {
	return (&text.File{Path: path.Join(p.Folder, name)}).FirstLine()
}

var unreadableFile = &Rule{
	Name:     "unreadable-file",
	Severity: vocab.Error,
	Also:     []vocab.Severity{vocab.Warning},
	Summary:  "A file cannot be read as UTF-8 text.",
	Why: "Hosts read these files as UTF-8. They get nothing from a file that is UTF-16, is not a regular file, or " +
		"that they have no permission to read.",
	Bad:  Example{"skills/tide/SKILL.md": "-> ."},
	Good: Skill(),
	Check: func(p *Pass) {
		if isNote(p) {
			return
		}
		for _, name := range slices.Sorted(maps.Keys(p.Unread)) {
			if !errors.Is(p.Unread[name], index.ErrTooLarge) {
				p.Report(unreadPlace(p, name), "%s cannot be read: %v", name, p.Unread[name])
			}
		}
		if len(p.Hosts()) == 0 && p.OwnConfig == nil {
			return
		}
		for _, name := range slices.Sorted(maps.Keys(p.Files)) {
			if isUTF16(p.Files[name].Text) {
				reportUTF16(p, p.Files[name])
			}
		}
	},
}

// isNote reports whether the asset is a loose file that no host needs.
func isNote(p *Pass) bool {
	takesLooseFiles := func(v index.Verdict) bool { return v.Scanned() && v.Root.Scanner().LooseFiles }
	isLoose := p.IsFile() && p.Prompt == nil && path.Base(p.Key) != vocab.ConfigFile
	return p.Root.Holds == vocab.CraftRef || isLoose && !slices.ContainsFunc(p.Verdicts, takesLooseFiles)
}

func isUTF16(content string) bool {
	isStart := func(start string) bool { return strings.HasPrefix(content, start) }
	return slices.ContainsFunc([]string{"\xFF\xFE", "\xFE\xFF", "-\x00-\x00"}, isStart)
}

func reportUTF16(p *Pass, file *text.File) {
	const message = "this file is saved as UTF-16, but %s it as UTF-8. Save it as UTF-8"
	at := file.Place(text.At(0))
	failing := p.Verdicts.Where(func(v index.Verdict) bool { return len(v.Faults) > 0 }).Hosts()
	switch {
	case p.OwnConfig != nil:
		p.Report(at, message, "od-lsp reads")
	case p.Skill == nil || file != p.Skill.File:
		p.Report(at, message, p.Hosts().Do("read"))
	case len(failing) == 0:
		p.Report(at, message, "most hosts, and od-lsp, read").As(vocab.Warning)
	default:
		p.Report(at, message, failing.Do("read")).As(p.SeverityOfLosing(failing))
	}
}

var unusedIgnore = &Rule{
	Name:     "unused-ignore",
	Severity: vocab.Hint,
	Summary:  "A comment or key that mutes a rule no longer hides any finding.",
	Why:      "It would hide the next real finding in that place.",
	Bad:      Skill("od:", "  # od-lsp: ignore unknown-value", "  mode: deck"),
	Good:     Skill("od:", "  mode: deck"),
}

var internalError = &Rule{
	Name:     "internal-error",
	Severity: vocab.Warning,
	Summary:  "One of od-lsp's rules failed.",
	Why:      "This is a bug in od-lsp, not a mistake in the asset. The other rules still ran.",
}
