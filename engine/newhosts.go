package engine

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/kinds/kind"
	"od-lsp/workspace"
)

// audience is the hosts that a new asset is for. It is written for the first.
type audience struct {
	hosts host.List
	// folder is where the project keeps its skills. If it is empty, the skill goes into the first host's root.
	folder string
	// why says what chose the hosts, unless the user or the default did.
	why string
}

func (o NewOptions) audience(starter kind.Starter) (audience, error) {
	named, err := hostsByID(o.Hosts)
	if err != nil {
		return audience{}, err
	}
	chosen := audience{hosts: named}
	if len(named) == 0 && o.Kind == Skill {
		if chosen, err = o.audienceOfProject(); err != nil {
			return audience{}, err
		}
	}
	if len(chosen.hosts) == 0 {
		return audience{hosts: starter.Hosts[:1]}, nil
	}
	// Only Open Design needs keys of its own, and it has a root for each kind of skill and for copies.
	if i := slices.Index(chosen.hosts, host.OpenDesign); i >= 0 {
		chosen.hosts = slices.Insert(slices.Delete(chosen.hosts, i, i+1), 0, host.OpenDesign)
		if o.From != "" || scans(host.OpenDesign, chosen.folder) {
			chosen.folder = ""
		}
	}
	return chosen, nil
}

// audienceOfProject takes the config's hosts, or else those that most of the project's skills are certainly for.
func (o NewOptions) audienceOfProject() (audience, error) {
	folder := workspace.ProjectFor(o.Dir, host.OpenDesign)
	if folder == o.Environment.Home {
		folder = o.Dir
	}
	if folder == o.Environment.Home || workspace.CheckoutOf(o.Dir) != "" {
		return audience{}, nil // a home folder is too large to search, and Open Design's checkout is its own
	}
	project, err := Open(Options{Environment: o.Environment, Dir: o.Dir, Paths: []string{folder}})
	if err == nil {
		err = project.requireSoundConfigs()
	}
	if err != nil {
		return audience{}, err
	}
	skills := project.workspace.Snapshot().Where(func(summary *index.Summary) bool {
		return summary.Reported || summary.Root.Project != ""
	})
	skills = slices.DeleteFunc(skills, func(asset *index.Asset) bool { return asset.Skill == nil || asset.IsFile() })
	chosen := audience{folder: o.usualFolder(skills)}
	if settings := project.nearestConfig(); settings != nil {
		chosen.hosts = settings.HostOverrides(settings.File.Path).Configured
		chosen.why = vocab.ConfigFile + " says"
	}
	if len(chosen.hosts) == 0 {
		chosen.hosts, chosen.why = evidentHosts(skills), "most of the skills here are"
	}
	if len(chosen.hosts) == 0 && isAgentsRoot(chosen.folder) {
		chosen.hosts = host.List{host.Format} // a root that several hosts share, and none owns
	}
	return chosen, nil
}

func evidentHosts(skills []*index.Asset) host.List {
	counts := map[*host.Host]int{}
	for _, skill := range skills {
		for _, verdict := range skill.Verdicts.Certain() {
			counts[verdict.Host]++
		}
	}
	return host.Choices.Where(func(h *host.Host) bool { return 2*counts[h] > len(skills) })
}

// usualFolder is the folder of skills that the user is in, or else the one that holds most of them. It may be empty.
func (o NewOptions) usualFolder(skills []*index.Asset) string {
	counts := map[string]int{}
	for _, skill := range skills {
		if !skill.StandsAlone && skill.Plugin == nil {
			counts[path.Dir(skill.Key)]++
		}
	}
	for _, near := range []string{o.Dir, path.Dir(o.Dir)} {
		if counts[near] > 0 {
			return near
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(counts)) {
		if 2*counts[folder] > len(skills) {
			return folder
		}
	}
	return ""
}

// isAgentsRoot reports whether some host reads a folder with no further sign.
func isAgentsRoot(folder string) bool {
	return slices.ContainsFunc(host.RootsAt(folder), func(root host.Root) bool { return !root.NeedsSign })
}

func scans(h *host.Host, folder string) bool {
	isIts := func(root host.Root) bool { return root.Host == h && root.Holds == vocab.SkillRef }
	return slices.ContainsFunc(host.RootsAt(folder), isIts)
}

// linksTo plans a link in the root of each host that would not find a new skill otherwise.
func (o NewOptions) linksTo(skill string, a audience) ([]text.Link, error) {
	if len(a.hosts) == 1 && a.folder == "" {
		return nil, nil
	}
	var links []text.Link
	reached := []string{path.Dir(skill)}
	for _, each := range a.hosts {
		root := path.Join(o.projectAround(skill, each), each.SkillRoot())
		isReached := slices.ContainsFunc(reached, func(folder string) bool {
			return scans(each, folder) || workspace.RealPath(folder) == workspace.RealPath(root)
		})
		// Skills that are kept outside the agents' roots are there to be published, so no root is made for them.
		mayMakeRoot := a.folder == "" || isAgentsRoot(a.folder) && isAgentsRoot(root)
		if isReached || !mayMakeRoot && !workspace.Exists(root) || each == host.Format {
			continue
		}
		link := text.Link{Path: path.Join(root, o.Name)}
		if workspace.Exists(link.Path) {
			return nil, fmt.Errorf("%s already exists", pathkey.Relative(o.Dir, link.Path))
		}
		link.Target = pathkey.Relative(workspace.RealPath(root), workspace.RealPath(skill))
		links, reached = append(links, link), append(reached, root)
	}
	return links, nil
}

// projectAround is the folder whose roots get the links to a skill.
func (o NewOptions) projectAround(skill string, h *host.Host) string {
	if repository := workspace.Repository(skill); repository != "" && h.Reach == host.TopOnly {
		return repository
	}
	if roots := host.RootsAt(path.Dir(skill)); len(roots) > 0 {
		return roots[0].Project
	}
	return cmp.Or(workspace.Repository(skill), o.Dir)
}

// notes explain a choice that the user did not make, or a link that they may miss.
func (a audience) notes(skill string) []string {
	if a.why != "" && !slices.Equal(a.hosts, host.List{host.OpenDesign}) {
		return []string{fmt.Sprintf("It is for %s, as %s. Use --host to choose.", a.hosts, a.why)}
	}
	readers := a.hosts[1:].Where(func(h *host.Host) bool { return scans(h, path.Dir(skill)) })
	if len(readers) == 0 {
		return nil
	}
	return []string{english.Sentence(readers.Do("read")) + " that folder too, with no link."}
}

// link makes each link that it can. The skill is of use without them, and Windows lets few users make one.
func (o NewOptions) link(links []text.Link, created *Created) {
	for _, link := range links {
		shown := Link{Path: pathkey.Relative(o.Dir, link.Path), Target: link.Target}
		allowed := []string{o.Dir}
		if !o.Confined {
			allowed = append(allowed, path.Dir(path.Dir(path.Dir(link.Path)))) // the project of its root
		}
		if _, err := workspace.Write(text.Change{Links: []text.Link{link}}, allowed); err != nil {
			note := fmt.Sprintf("The link %s could not be made: %v.", english.Quote(shown.Path), err)
			created.Notes = append(created.Notes, note)
		} else {
			created.Links = append(created.Links, shown)
		}
	}
}
