package workspace

import (
	"path"
	"slices"

	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/vocab"
)

func (s *scan) wantsSubmission(folder string) bool {
	return s.options.Submit || s.configFor(folder).Submits()
}

// markSubmitted notes that an asset is to be checked as a contribution to Open Design, if the user wants that. A skill
// that lies elsewhere than Open Design keeps its own counts only if the user named it.
func (s *scan) markSubmitted(source *index.Source) {
	if !source.Reported || !s.wantsSubmission(source.Folder) {
		return
	}
	seen := *source
	seen.Listing = s.disk.List(source.Folder)
	mainFile := path.Join(source.Key, vocab.SkillFile)
	isNamed := slices.Contains(s.targets, source.Key) || slices.Contains(s.targets, mainFile)
	isAskedFor := s.options.Submit && isNamed && seen.Home() != index.NoHome
	overrides := &source.HostOverrides
	isAnotherHosts := len(overrides.Forced) > 0 && !overrides.Forced.Has(host.OpenDesign)
	if isAnotherHosts || !seen.IsInItsHome() && !isAskedFor {
		return
	}
	overrides.Submit = true
	if len(overrides.Forced) == 0 {
		others := overrides.Configured.Where(func(h *host.Host) bool { return h != host.OpenDesign })
		overrides.Forced = append(host.List{host.OpenDesign}, others...)
	}
}

// visitBareEntry takes a folder with no main file in one of Open Design's own roots for an asset, since CI fails on it.
func (r *rootSearch) visitBareEntry(folder string) {
	roots := r.roots(path.Dir(folder))
	isBuiltInRoot := len(roots) > 0 && roots[0].Source == host.BuiltIn
	isReported := r.reported || slices.Contains(r.targets, folder)
	// Git keeps no empty folder.
	if !isReported || !isBuiltInRoot || len(r.disk.List(folder)) == 0 || path.Base(folder)[0] == '.' {
		return
	}
	if r.wantsSubmission(folder) && !r.locator.MayBeAsset(folder) {
		r.add(folder, false, true)
	}
}
