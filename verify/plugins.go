package verify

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

const earlierVersion = "the daemon runs an earlier version, and would refuse this one: "

func (v *verifier) comparePlugins() {
	installed := map[string]daemon.Plugin{}
	for _, plugin := range v.state.Plugins {
		installed[plugin.ID] = plugin
	}
	matched := map[string]bool{}
	for _, asset := range v.assets {
		if !v.isAuthorsPlugin(asset) {
			continue
		}
		status := plugins.Status(asset)
		theirs, found := installed[status.Name]
		if found && v.isSourceOf(asset, theirs) {
			matched[theirs.ID] = true
			v.Compared.Plugins++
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
	return Remark{code, subject("plugin", plugins.Status(a).Name), v.relative(a.Key), message}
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
		v.Compared.Plugins++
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
		v.differ(v.aboutPlugin(a, staleInstall, earlierVersion+refusal))
		return
	}
	var changed []string
	for _, field := range differingFields(a.Plugin.Manifest, theirs.Manifest) {
		if field.path != "od.bakedPreview" { // the daemon's own addition
			changed = append(changed, field.path)
		}
	}
	if v.isCopyDeleted(theirs) {
		v.differ(v.aboutPlugin(a, staleInstall, fmt.Sprintf("the daemon still lists this plugin, but its installed "+
			"copy, %s, has been deleted, so a run gets none of its files. Install the plugin again", theirs.Folder)))
		return
	}
	if !theirs.IsBundled() {
		changed = append(changed, v.changedFiles(a, theirs)...)
	}
	if len(changed) > 0 {
		message := fmt.Sprintf("the installed copy differs in %s; %s", english.Some(changed, fewNames), remedy)
		v.differ(v.aboutPlugin(a, staleInstall, message))
	}
}

func (v *verifier) isCopyDeleted(theirs daemon.Plugin) bool {
	return v.isLocal() && theirs.Folder != "" && v.here(theirs.Folder) == ""
}

// bookkeeping is what changes in a plugin's folder with no edit by its author.
var bookkeeping = []string{".git", ".DS_Store", "Thumbs.db"}

func (v *verifier) changedFiles(a *index.Asset, theirs daemon.Plugin) []string {
	const onlyManifest = "only its manifest was compared, as the installed copy "
	installedCopy := v.here(theirs.Folder)
	if installedCopy == "" {
		v.note(v.aboutPlugin(a, notCompared, onlyManifest+"is not on this machine"))
		return nil
	}
	// An install from a folder copies everything, dist/ included. Any other install may come from a packed archive.
	skipped := vocab.Unpacked
	if theirs.IsFromFolder() {
		skipped = bookkeeping
	}
	files, err := differingFiles(a.Key, installedCopy, skipped)
	if err != nil {
		v.note(v.aboutPlugin(a, notCompared, onlyManifest+"could not be compared with it: "+err.Error()))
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
		if remark, isLeftOver := v.leftOver(theirs); isLeftOver {
			v.Compared.Plugins++
			v.differ(remark)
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

// leftOver recognises an install that a rename left behind: its source here has another name now, or is gone.
func (v *verifier) leftOver(theirs daemon.Plugin) (Remark, bool) {
	if !theirs.IsFromFolder() {
		return Remark{}, false
	}
	remark := Remark{Code: staleInstall, Subject: subject("plugin", theirs.ID)}
	source := v.here(theirs.Source)
	for _, asset := range v.assets {
		if !v.isAuthorsPlugin(asset) || !isSameFolder(source, asset.Key) {
			continue
		}
		remark.Path = v.relative(asset.Key)
		if refusal := asset.Plugin.Refusal(); refusal != "" {
			remark.Message = earlierVersion + refusal
			return remark, true
		}
		newName := english.Quote(plugins.Status(asset).Name)
		remark.Message = fmt.Sprintf("the plugin in this folder is now called %s, and the daemon still runs the "+
			"copy that was installed under the old name. Uninstall that copy", newName)
		return remark, true
	}
	_, wasHere := pathkey.Within(v.dir, slashed(theirs.Source))
	remark.Message = fmt.Sprintf("this plugin was installed from %s, which no longer exists, and the daemon still "+
		"runs its copy. If the plugin was renamed or removed, uninstall that copy", theirs.Source)
	return remark, wasHere && source == "" && v.isLocal()
}

// isPassedOver reports whether a folder has a manifest that was not read, as it is ignored or excluded.
func (v *verifier) isPassedOver(folder string) bool {
	hasManifest := folder != "" && workspace.Exists(path.Join(folder, vocab.PluginFile))
	return hasManifest && v.snapshot.Asset(folder) == nil
}
