// Package verify compares what od-lsp says that Open Design loads with what a running daemon has loaded. It leaves the
// network to package daemon, and knows no flag or output format.
package verify

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/index"
	"od-lsp/core/pathkey"
	"od-lsp/core/vocab"
	"od-lsp/daemon"
	"od-lsp/engine"
	"od-lsp/workspace"
)

// Options says which daemon to ask.
type Options struct {
	Environment workspace.Environment
	// Dir is the key of the folder that the user works in.
	Dir string
	// URL is the daemon's address. Empty means that in the environment, or the default.
	URL string
	// Checkout is where this machine has the daemon's checkout, if the daemon knows it by another path.
	Checkout string
}

// Result is the outcome of comparing the model with a running daemon.
type Result struct {
	URL     string `json:"url"`
	Version string `json:"version"`
	// Compared counts what both sides were asked about.
	Compared Compared `json:"compared"`
	// Differences fail the comparison. Notes do not, and say among other things what could not be compared.
	Differences []Remark `json:"differences"`
	Notes       []Remark `json:"notes"`
}

// IsPartial reports whether something was left out of the comparison.
func (r Result) IsPartial() bool {
	return slices.ContainsFunc(r.Notes, func(note Remark) bool {
		return note.Code == notCompared || note.Code == notInstalled
	})
}

// Compared counts assets by kind.
type Compared struct {
	Skills        int `json:"skills"`
	Templates     int `json:"designTemplates"`
	DesignSystems int `json:"designSystems"`
	Craft         int `json:"craft"`
	Plugins       int `json:"plugins"`
}

// Remark is one thing that the comparison found.
type Remark struct {
	Code string `json:"code"`
	// Subject names an asset, as in `skill "tide"`, and Path its file or folder. Either may be empty.
	Subject string `json:"subject,omitempty"`
	Path    string `json:"path,omitempty"`
	Message string `json:"message"`
}

// The codes of remarks.
const (
	missingInDaemon = "missing"
	onlyInDaemon    = "unexpected"
	fieldDiffers    = "field-differs"
	staleInstall    = "stale-install"
	notInstalled    = "not-installed"
	otherVersion    = "other-version"
	otherAtoms      = "other-atoms"
	notCompared     = "not-compared"
	standIn         = "stand-in"
)

// bundledFolder is where a checkout keeps the plugins that the daemon registers as it starts.
const bundledFolder = "plugins/_official"

// verifier is the state of one comparison.
type verifier struct {
	Result
	// dir is the folder that the user works in.
	dir      string
	snapshot *index.Snapshot
	assets   []*index.Asset
	state    *daemon.State
	// theirCheckout is the daemon's own path for its checkout, or empty if it cannot be told.
	theirCheckout string
	// checkout and data are the daemon's two folders on this machine. Each is empty if it is not here.
	checkout, data string
}

// Run asks a running Open Design daemon what it has loaded, and compares that with what the model says.
// It fails if it could not ask, or had nothing to compare.
func Run(ctx context.Context, options Options) (Result, error) {
	client, err := daemon.NewClient(options.URL, options.Environment.Getenv)
	if err != nil {
		return Result{}, err
	}
	state, err := client.Ask(ctx)
	if err != nil {
		return Result{}, err
	}
	v := &verifier{dir: options.Dir, state: state, theirCheckout: checkoutOf(state)}
	v.Result = Result{URL: client.URL, Version: state.Version, Differences: []Remark{}, Notes: []Remark{}}
	if err := v.findFolders(options); err != nil {
		return Result{}, err
	}
	if err := v.open(options); err != nil {
		return Result{}, err
	}
	v.compareVersion()
	v.compareRegistries()
	v.comparePlugins()
	if v.Compared == (Compared{}) && len(v.Differences) == 0 {
		return Result{}, fmt.Errorf("nothing could be compared, because the daemon's folders (%s) hold nothing on "+
			"this machine and no plugin here is installed. Name a copy of the daemon's checkout with --checkout",
			cmp.Or(v.theirCheckout, state.DataDir))
	}
	return v.Result, nil
}

// checkoutOf tells the checkout from a bundled plugin's path, or from a data folder in its default place.
func checkoutOf(state *daemon.State) string {
	for _, plugin := range state.Plugins {
		checkout, _, found := strings.Cut(slashed(plugin.Folder), "/"+bundledFolder+"/")
		if found && plugin.IsBundled() {
			return checkout
		}
	}
	if checkout, isDefault := strings.CutSuffix(slashed(state.DataDir), "/.od"); isDefault {
		return checkout
	}
	return ""
}

// slashed takes a path of any system, as the daemon may run on another.
func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// here is the key of a folder that the daemon named, or empty if this machine has no such folder.
func (v *verifier) here(theirs string) string {
	theirs = slashed(theirs)
	relative, inCheckout := pathkey.Within(v.theirCheckout, theirs)
	key := ""
	if inCheckout && v.theirCheckout != "" && v.checkout != "" {
		key = path.Join(v.checkout, relative)
	} else if filepath.IsAbs(theirs) && !strings.HasPrefix(theirs, "//") { // a share would be another connection
		key = workspace.Key(theirs)
	}
	if key == "" || !workspace.IsFolder(key) {
		return ""
	}
	return key
}

func (v *verifier) findFolders(options Options) error {
	if options.Checkout != "" {
		v.checkout = engine.Resolve(options.Dir, options.Checkout)
		if !workspace.IsFolder(v.checkout) {
			return fmt.Errorf("--checkout %s is not a folder", options.Checkout)
		}
	} else {
		v.checkout = v.here(v.theirCheckout)
	}
	if v.checkout == "" {
		v.checkout = v.copyOfCheckout(options.Dir)
	}
	v.data = v.here(v.state.DataDir)
	return nil
}

// copyOfCheckout finds the folder, at or above a given one, that has most of the daemon's bundled plugins in the
// same places. A daemon in a container knows its checkout by another path than its user does.
func (v *verifier) copyOfCheckout(dir string) string {
	var bundled []string
	for _, plugin := range v.state.Plugins {
		relative, inside := pathkey.Within(v.theirCheckout, slashed(plugin.Folder))
		if inside && plugin.IsBundled() {
			bundled = append(bundled, relative)
		}
	}
	for folder := range pathkey.Ancestors(dir) {
		present := 0
		for _, relative := range bundled {
			if workspace.IsFolder(path.Join(folder, relative)) {
				present++
			}
		}
		if 2*present > len(bundled) {
			v.note(Remark{Code: standIn, Message: fmt.Sprintf(
				"the daemon's checkout, %s, is not on this machine; %s has its bundled plugins, and stands in for it",
				v.theirCheckout, folder)})
			return folder
		}
	}
	return ""
}

// open reads the working folder and the daemon's roots, with the model told of those as the daemon was.
func (v *verifier) open(options Options) error {
	env := options.Environment
	env.Getenv = func(name string) string {
		switch name {
		case "OD_RESOURCE_ROOT":
			return v.checkout
		case "OD_DATA_DIR":
			return v.data
		}
		return options.Environment.Getenv(name)
	}
	paths := []string{"."}
	if bundled := path.Join(v.checkout, bundledFolder); v.checkout != "" && workspace.IsFolder(bundled) {
		paths = append(paths, bundled)
	}
	project, err := engine.Open(engine.Options{Environment: env, Dir: options.Dir, Paths: paths})
	if err != nil {
		return err
	}
	for _, notice := range project.Notices {
		v.note(Remark{Code: notCompared, Message: notice})
	}
	v.snapshot, err = project.Snapshot()
	if err != nil {
		return err
	}
	v.assets = v.snapshot.Assets()
	return nil
}

// reported leaves out the assets that were read only to resolve names.
func (v *verifier) reported() []*index.Asset {
	return slices.DeleteFunc(slices.Clone(v.assets), func(a *index.Asset) bool { return !a.Reported })
}

func (v *verifier) relative(key string) string { return pathkey.Relative(v.dir, key) }

// isLocal reports whether the daemon runs on this machine, so that a folder which is not here is not there either.
func (v *verifier) isLocal() bool { return v.data != "" && v.data == workspace.Key(v.state.DataDir) }

func (v *verifier) note(remark Remark) { v.Notes = append(v.Notes, remark) }

func (v *verifier) differ(remark Remark) { v.Differences = append(v.Differences, remark) }

func subject(kind, id string) string { return kind + " " + english.Quote(id) }

func (v *verifier) compareVersion() {
	modelledVersion, _, _ := strings.Cut(host.OpenDesign.Version, " ") // the commit follows
	if v.state.Version != modelledVersion {
		v.note(Remark{Code: otherVersion, Message: fmt.Sprintf(
			"the daemon is version %s, and od-lsp models %s", english.Shorten(v.state.Version, 40), modelledVersion)})
	}
	var configured, theirs, unknown, gone []string
	for _, asset := range v.reported() {
		configured = append(configured, asset.OwnConfig.ExtraAtoms()...)
	}
	for _, atom := range v.state.Atoms {
		theirs = append(theirs, atom.ID)
		if _, known := vocab.FindAtom(atom.ID); !known && !slices.Contains(configured, atom.ID) {
			unknown = append(unknown, atom.ID)
		}
	}
	for _, atom := range vocab.Atoms {
		if !slices.Contains(theirs, atom.Name) {
			gone = append(gone, atom.Name)
		}
	}
	if len(unknown) > 0 {
		v.differ(Remark{Code: otherAtoms, Message: fmt.Sprintf(
			"the daemon has atoms that od-lsp would report as unknown; add them to %s as extra-atoms: [%s]",
			vocab.ConfigFile, strings.Join(unknown, ", "))})
	}
	if len(gone) > 0 {
		message := "the daemon lacks atoms that od-lsp accepts: " + english.List(gone, "and")
		v.differ(Remark{Code: otherAtoms, Message: message})
	}
}
