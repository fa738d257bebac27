package index

import (
	"path"
	"strings"

	"od-lsp/core/frontmatter"
	"od-lsp/core/host"
	"od-lsp/core/skill"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
)

// Listing is the entry in the model's list of a skill that has a status and a reading, if it has one.
func (s Status) Listing(reading host.Reading) (host.Listing, bool) {
	isUsable := s.State == Loads || s.State == NotInstalled
	isOffered := isUsable && reading.ModelInvocable && s.Switch.Effect != host.UserOnly || s.State == SwitchedOn
	listing := host.Listing{Name: s.Name, Text: reading.Listed, Path: s.Place.File.Path}
	if s.Switch.Effect == host.NameOnly {
		listing.Text = ""
	}
	return listing, isOffered
}

// NamedSideFiles lists the places where the asset's skill names a file that lies in its folder.
func (a *Asset) NamedSideFiles() []Ref {
	var named []Ref
	if a.Skill == nil {
		return nil
	}
	for ref := range a.AllRefs() {
		isInBody := ref.File == a.Skill.File && ref.Span.Start >= a.Skill.Lines.Body
		if ref.Kind != vocab.FileRef || !isInBody {
			continue
		}
		item, spelt, presence := a.Listing.Find(ref.Name)
		if presence == Present && item.Kind == Regular && spelt != vocab.SkillFile {
			named = append(named, ref)
		}
	}
	return named
}

// ListingBeside gives the entry in the model's list of the skill in another folder, which a host meets as it meets the
// asset's own. It reads that skill only as far as the list needs.
func (c *Catalog) ListingBeside(a *Asset, verdict Verdict, folder string) (host.Listing, bool) {
	file, err := a.Disk.Read(path.Join(folder, vocab.SkillFile))
	if err != nil {
		return host.Listing{}, false
	}
	neighbour := newAsset(a.Source)
	neighbour.Key, neighbour.Folder = folder, folder
	neighbour.Skill = skill.Parse(withoutMostOfBody(file))
	for _, name := range verdict.Host.SideFiles {
		if side, err := a.Disk.Read(path.Join(folder, name)); err == nil {
			neighbour.Files[name] = side
		}
	}
	verdict.Place.Key, verdict.Miss = folder, host.Found
	verdict.Reading = neighbour.read(verdict.Host, verdict.Root, verdict.Place)
	status := Status{Name: verdict.Name, Place: file.FirstLine(), State: Loads}
	if setting, isSwitched := c.Switch(neighbour, verdict); isSwitched {
		status.State, status.Switch = stateAfter(setting.Effect), setting
	}
	listing, isListed := status.Listing(verdict.Reading)
	return listing, isListed && verdict.Loads()
}

// withoutMostOfBody keeps the start of the body, which a host may take for the description.
func withoutMostOfBody(file *text.File) *text.File {
	const kept = 512
	end := frontmatter.Find(file, frontmatter.Strict).Body + kept
	if end >= len(file.Text) {
		return file
	}
	return &text.File{Path: file.Path, Text: strings.ToValidUTF8(file.Text[:end], "")}
}
