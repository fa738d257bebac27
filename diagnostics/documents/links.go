package documents

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/markup"
	"od-lsp/core/pathkey"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
)

// skillTexts lists the skill's own file and its further instructions.
func skillTexts(p *diagnostics.Pass) []*skill.Text {
	if p.Skill == nil {
		return nil
	}
	return append([]*skill.Text{&p.Skill.Text}, p.SideTexts...)
}

// judgedAlone is how many links to one file get a finding each. The last one's fix covers the rest, or else fixing
// would check the whole text again for every few hundred links.
const judgedAlone = diagnostics.MaxPerFile

func checkLinks(p *diagnostics.Pass) {
	e := newEvidence(p.Asset)
	for _, each := range skillTexts(p) {
		places := map[string][]text.Place{}
		for _, link := range each.Links {
			name := path.Clean(link.Path)
			places[name] = append(places[name], each.File.Place(link.Span))
		}
		seen := map[string]int{}
		for _, link := range each.Links {
			name := path.Clean(link.Path)
			seen[name]++
			if seen[name] < judgedAlone {
				checkLink(p, e, each.File.Place(link.Span), name, nil)
			} else if seen[name] == judgedAlone {
				checkLink(p, e, each.File.Place(link.Span), name, places[name][judgedAlone:])
			}
		}
	}
}

func checkLink(p *diagnostics.Pass, e *evidence, at text.Place, name string, others []text.Place) {
	base := path.Dir(at.File.Path)
	key := path.Join(base, name)
	if !e.isInReach(key) || isPresent(p.Asset, key) {
		return
	}
	near := nearMiss(p.Disk, base, name)
	if !strings.EqualFold(near, name) {
		// The agent takes a side file's paths from the skill's folder as readily as from the file's own.
		isInSkill := isPresent(p.Asset, path.Join(p.Folder, name))
		isFound := isInSkill || !strings.HasPrefix(name, "../") && e.isElsewhere(name)
		first, _, _ := strings.Cut(name, "/")
		isApplications := !p.Listing.Has(first) && e.mayBeApplications(name)
		if isFound || isApplications || isIncidental(at) || e.isMadeLater(key) {
			return
		}
	}
	finding := reportAbsent(p, absence{at: at, others: others, base: base, path: name, near: near, isLink: true})
	finding.MayChange(others...)
	if isLegalNotice(name) && near == "" {
		finding.As(vocab.Info) // no agent needs it for its work
	}
}

func isLegalNotice(name string) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(path.Base(name)), ".")
	return slices.Contains([]string{"LICENSE", "LICENCE", "NOTICE", "COPYING"}, stem)
}

// absence is a file that a skill's text names, and that is not there.
type absence struct {
	at     text.Place
	others []text.Place
	// path starts at base, and so does near, which is the file that it is a slip for, if any.
	base, path, near string
	isLink           bool
}

// corrections write the near miss in each place. There are none if that would need escapes.
func (a absence) corrections() []text.Edit {
	var edits []text.Edit
	for _, at := range append([]text.Place{a.at}, a.others...) {
		lead, isSpeltPlainly := strings.CutSuffix(at.Text(), a.path)
		if !isSpeltPlainly || !strings.EqualFold(a.near, a.path) && strings.ContainsAny(a.near, " ()#?%") {
			return nil
		}
		edits = append(edits, at.Replace(lead+a.near))
	}
	return edits
}

// reportAbsent gives one finding for each cause: a slip, a file, or a whole folder that was left out.
func reportAbsent(p *diagnostics.Pass, a absence) *diagnostics.Finding {
	key := path.Join(a.base, a.path)
	title := "Change to " + english.Quote(a.near)
	if strings.EqualFold(a.near, a.path) {
		finding := p.Report(a.at, "the name on disk is %s, so on a file system where letter case matters the agent "+
			"cannot open the file",
			english.Quote(a.near)).OnceFor(key)
		return finding.Offer(a.isLink, title, a.corrections()...)
	}
	where := ""
	if a.base != path.Dir(a.at.File.Path) {
		where = " in the plugin's folder"
	}
	finding := p.Report(a.at, "%s does not exist%s, so the agent cannot open it", english.Quote(a.at.Text()), where)
	if a.near != "" {
		finding.Message += "; did you mean " + english.Quote(a.near) + "?"
		finding.OnceFor(key).Suggest(title, a.corrections()...)
	} else {
		finding.OnceFor(firstAbsent(p, a.base, key))
	}
	// Only prose can be started for the author: an empty page or picture would hide the problem.
	if relative, isOwn := pathkey.Within(p.Folder, key); isOwn && isProse(relative) {
		offerPage(finding, "Create "+relative, key)
	}
	return finding
}

func isProse(name string) bool { return path.Ext(name) == ".md" && !strings.Contains(name, `\`) }

// firstAbsent is the outermost folder on the way to an absent file that does not exist either, or else the file.
func firstAbsent(p *diagnostics.Pass, base, key string) string {
	for folder := range pathkey.Ancestors(path.Dir(key)) {
		if folder == base || isPresent(p.Asset, folder) {
			break
		}
		key = folder
	}
	return key
}

var missingHeading = &diagnostics.Rule{
	Name:     "missing-heading",
	Severity: vocab.Warning,
	Summary:  "A link in a skill's text leads to a heading that its file does not have.",
	Why: "The agent looks for a section that was renamed or removed. Only letters and digits are compared, " +
		"since renderers differ on the rest.",
	Bad:   skillSaying("See [the ports](#harbours).\n\n## Ports\n"),
	Good:  skillSaying("See [the ports](#ports).\n\n## Ports\n"),
	Check: checkHeadings,
}

// lineAnchor is GitHub's way to point at a line.
var lineAnchor = regexp.MustCompile(`^L\d+(-L?\d+)?$`)

func checkHeadings(p *diagnostics.Pass) {
	e, anchors := newEvidence(p.Asset), map[string]markup.Anchors{}
	for _, each := range skillTexts(p) {
		for _, fragment := range each.Fragments {
			key, owner := each.File.Path, "this file"
			if fragment.Path != "" {
				key, owner = path.Join(path.Dir(key), fragment.Path), english.Quote(fragment.Path)
			}
			if _, isRead := anchors[key]; !isRead && e.isInReach(key) {
				anchors[key] = anchorsAt(p, key)
			}
			at := each.File.Place(fragment.Span)
			if anchors[key] == nil || anchors[key].Has(fragment.Name) || lineAnchor.MatchString(fragment.Name) {
				continue
			}
			if !skill.IsExample(at) {
				p.Report(at, "%s has no heading for %s, so the agent cannot find that section. Correct the link, or "+
					"add the heading", owner,
					english.Quote("#"+fragment.Name)).OnceFor(key)
			}
		}
	}
}

// anchorsAt is nil for what is not a readable Markdown file.
func anchorsAt(p *diagnostics.Pass, key string) markup.Anchors {
	if path.Ext(key) != ".md" {
		return nil
	}
	file, err := p.Disk.Read(key)
	if err != nil || strings.TrimSpace(file.Text) == "" {
		return nil
	}
	return markup.AnchorsIn(file.Text)
}
