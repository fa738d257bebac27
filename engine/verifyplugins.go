package engine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/daemon"
	"od-lsp/kinds/plugins"
	"od-lsp/workspace"
)

// fewNames is the most names that one message lists.
const fewNames = 5

func (v *verifier) comparePlugins() {
	installed := map[string]daemon.Plugin{}
	for _, plugin := range v.state.Plugins {
		installed[plugin.ID] = plugin
	}
	matched := map[string]bool{}
	for _, asset := range v.assets() {
		if !v.isAuthorsPlugin(asset) {
			continue
		}
		v.Compared.Plugins++
		status := plugins.Status(asset)
		theirs, found := installed[status.Name]
		if found && v.isSourceOf(asset, theirs) {
			matched[theirs.ID] = true
			v.compareInstalled(asset, theirs)
		} else {
			v.reportAbsent(asset, theirs)
		}
	}
	v.reportUnmatched(matched)
}

// isAuthorsPlugin leaves out the copies that the daemon keeps in its data folder.
func (v *verifier) isAuthorsPlugin(a *index.Asset) bool {
	isCopy := v.data != "" && path.Dir(a.Key) == path.Join(v.data, "plugins")
	return a.Plugin != nil && !isCopy && (a.Reported || v.isBundled(a))
}

// isBundled reports whether the daemon registers a plugin as it starts.
func (v *verifier) isBundled(a *index.Asset) bool {
	relative, inside := pathkey.Within(path.Join(v.checkout, bundledFolder), a.Key)
	return v.checkout != "" && inside && relative != "." && strings.Count(relative, "/") < 2
}

// isSourceOf reports whether an installed plugin came from a folder. Where its source is out of reach, the id decides.
func (v *verifier) isSourceOf(a *index.Asset, theirs daemon.Plugin) bool {
	if theirs.IsBundled() {
		return v.isBundled(a) && isSameFolder(v.here(theirs.Folder), a.Key)
	}
	source := v.here(theirs.Source)
	return source == "" && !v.isBundled(a) || isSameFolder(source, a.Key)
}

func isSameFolder(one, other string) bool {
	return one != "" && workspace.RealPath(one) == workspace.RealPath(other)
}

func (v *verifier) aboutPlugin(a *index.Asset, code, message string) Remark {
	return Remark{code, subject("plugin", plugins.Status(a).Name), v.project.relative(a.Key), message}
}

// reportAbsent is about a folder from which nothing is installed. The namesake is empty if none has its id.
func (v *verifier) reportAbsent(a *index.Asset, namesake daemon.Plugin) {
	switch refusal := a.Plugin.Refusal(); {
	case refusal != "":
		v.note(v.aboutPlugin(a, notInstalled, "it is not installed, and would be refused: "+refusal))
	case namesake.ID != "":
		message := "it is not installed; the daemon has another of that id, from " + namesake.Source
		v.note(v.aboutPlugin(a, notInstalled, message))
	case v.isBundled(a):
		const message = "od-lsp says that it loads, and the daemon lacks it; bundled plugins are read when it starts"
		v.differ(v.aboutPlugin(a, missingInDaemon, message))
	default:
		v.note(v.aboutPlugin(a, notInstalled, "it is not installed"))
	}
}

func (v *verifier) compareInstalled(a *index.Asset, theirs daemon.Plugin) {
	remedy := "edits change nothing until it is installed again"
	if theirs.IsBundled() {
		remedy = "the daemon reads a bundled manifest only when it starts"
	}
	if refusal := a.Plugin.Refusal(); refusal != "" {
		message := "the daemon runs an earlier version, and would refuse this one: " + refusal
		v.differ(v.aboutPlugin(a, staleInstall, message))
		return
	}
	var changed []string
	for _, field := range differingFields(a.Plugin.Manifest, theirs.Manifest) {
		if field.path != "od.bakedPreview" { // the daemon's own addition
			changed = append(changed, field.path)
		}
	}
	if !theirs.IsBundled() {
		changed = append(changed, v.changedFiles(a, theirs)...)
	}
	if len(changed) > 0 {
		message := fmt.Sprintf("the installed copy differs in %s; %s", english.Some(changed, fewNames), remedy)
		v.differ(v.aboutPlugin(a, staleInstall, message))
	}
}

func (v *verifier) changedFiles(a *index.Asset, theirs daemon.Plugin) []string {
	const onlyManifest = "only its manifest was compared, as the installed copy "
	installedCopy := v.here(theirs.Folder)
	if installedCopy == "" {
		v.note(v.aboutPlugin(a, notCompared, onlyManifest+"is not on this machine"))
		return nil
	}
	files, err := workspace.DifferingFiles(a.Key, installedCopy)
	if err != nil {
		v.note(v.aboutPlugin(a, notCompared, onlyManifest+"could not be set against it: "+err.Error()))
	}
	// The daemon never reads the manifest's file again, and its meaning has been compared.
	return slices.DeleteFunc(files, func(name string) bool { return name == vocab.PluginFile })
}

// reportUnmatched is about the installed plugins that no folder here accounts for.
func (v *verifier) reportUnmatched(matched map[string]bool) {
	others := 0
	for _, theirs := range v.state.Plugins {
		if matched[theirs.ID] {
			continue
		}
		if !theirs.IsBundled() || v.checkout == "" || v.isPassedOver(v.here(theirs.Folder)) {
			others++
			continue
		}
		v.Compared.Plugins++
		v.differ(Remark{Code: onlyInDaemon, Subject: subject("plugin", theirs.ID),
			Message: "the daemon has it as bundled, and od-lsp finds no plugin of that id at " + theirs.Folder})
	}
	if others > 0 {
		v.note(Remark{Code: notCompared, Message: fmt.Sprintf(
			"not compared, as their sources are not here: %s", english.Count(others, "installed plugin"))})
	}
}

// isPassedOver reports whether a folder has a manifest that was not read, as it is ignored or excluded.
func (v *verifier) isPassedOver(folder string) bool {
	hasManifest := folder != "" && workspace.Exists(path.Join(folder, vocab.PluginFile))
	return hasManifest && v.project.workspace.Snapshot().Asset(folder) == nil
}
