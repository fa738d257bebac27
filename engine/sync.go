package engine

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/jsondoc"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/scaffold"
	"od-lsp/workspace"
)

// SyncOptions says how far a sync goes.
type SyncOptions struct {
	// Complete also writes the files of a bundled package that are missing.
	Complete bool
	// Prose also changes the old values in DESIGN.md, its translations and USAGE.md, where their place is certain.
	Prose bool
}

// SyncPlan is what bringing design systems into step with their tokens.css would do.
type SyncPlan struct {
	Changes []FileChange
	OldValues
	// Left lists what stays out of step, and why.
	Left []Failure

	// plans holds one for each package. Its edits are in an order that lets a second run finish a failed one.
	plans []plan
}

// OldValues is what a sync leaves for the author.
type OldValues struct {
	// Offers are the places that Prose would change.
	Offers []OldValue `json:"offers"`
	// Remaining are the other places that hold an old value, or something that looks like one.
	Remaining []OldValue `json:"remaining"`
	// Unsearched lists the files that could not be searched for old values.
	Unsearched []string `json:"unsearched"`
	// Searched says that some value had changed. If none had, there was no old value to search for.
	Searched bool `json:"searched"`
}

// Synced is the outcome of a sync.
type Synced struct {
	Updated []string `json:"updated"`
	Created []string `json:"created"`
	OldValues
	Failed []Failure `json:"failed"`
}

// designSystems lists those that the project's paths name, lie in or hold.
func (p *Project) designSystems() ([]*index.Asset, error) {
	if err := p.requireSoundConfigs(); err != nil {
		return nil, err
	}
	assets := p.reported()
	for _, name := range p.options.Paths {
		key := Resolve(p.options.Dir, name)
		if err := firstUnread(p.workspace.Snapshot(), key); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", name, err)
		}
		if around := designAround(p.workspace.Snapshot(), key); around != nil && !slices.Contains(assets, around) {
			assets = append(assets, around)
		}
	}
	assets = slices.DeleteFunc(assets, func(asset *index.Asset) bool { return asset.Design == nil })
	if len(assets) == 0 {
		return nil, errors.New("there is no design system at " + english.List(p.options.Paths, "or"))
	}
	return assets, nil
}

func designAround(snapshot *index.Snapshot, key string) *index.Asset {
	for _, asset := range snapshot.Around(key) {
		if asset.Design != nil {
			return asset
		}
	}
	return nil
}

// PlanSync works out a sync, and writes nothing.
func (p *Project) PlanSync(options SyncOptions) (SyncPlan, error) {
	assets, err := p.designSystems()
	if err != nil {
		return SyncPlan{}, err
	}
	var plan SyncPlan
	for _, asset := range assets {
		if err := canSync(asset, options); err != nil {
			plan.Left = append(plan.Left, Failure{p.relative(asset.Folder), err.Error()})
			continue
		}
		p.planSyncOf(asset, options, &plan)
	}
	return plan, nil
}

func canSync(asset *index.Asset, options SyncOptions) error {
	if err := asset.Design.CanSync(); err != nil {
		return err
	}
	// The derived files are where a lost token's value may still be found.
	if missing := asset.Design.Tokens.Missing(); len(missing) > 0 {
		var names []string
		for _, token := range missing {
			names = append(names, token.Name)
		}
		return fmt.Errorf(`%s lacks %s (%s); run "od-lsp check" to see what can be restored`,
			vocab.TokensFile, english.Count(len(missing), "token"), english.Some(names, 3))
	}
	if options.Complete && asset.Design.Manifest == nil && !vocab.KebabName.Fits(asset.Design.ID) {
		return errors.New("its folder's name becomes the id in manifest.json, and must be " + vocab.KebabName.Describe)
	}
	return nil
}

func (p *Project) planSyncOf(asset *index.Asset, options SyncOptions, plan *SyncPlan) {
	files, changes := asset.Files, asset.Design.Changes()
	if changes.Any() {
		var unread []string
		files, unread = p.textFilesOf(asset)
		plan.Searched = true
		plan.Unsearched = append(plan.Unsearched, unread...)
	}
	draft := scaffold.NewDraft(asset.Design.ID, asset.Folder, files)
	offered := p.planProse(asset.Design, changes.Prose(), options, draft, plan)
	if options.Complete {
		draft.Complete(lookIn(asset), workspace.Timestamp())
	}
	sync := draft.Package().Sync()
	draft.Apply(sync.Edits)
	synced := draft.Package()
	for _, file := range draft.Files() {
		if synced.IsDerived(file) {
			continue // it has been rebuilt, or is listed below
		}
		for _, place := range changes.Remaining(file) {
			if !offered[place.Place] {
				plan.Remaining = append(plan.Remaining, p.oldValueAt(place))
			}
		}
	}
	for _, stale := range sync.Left {
		reason := stale.Reason
		if stale.Origin != design.Generated {
			reason = "it has text that was added by hand, which generating it again would delete"
		}
		plan.Left = append(plan.Left, Failure{p.relative(stale.File.Path), reason})
	}

	change := text.Change{Creates: draft.Created()}
	for _, rewrite := range rememberingLast(synced, draft.Rewrites()) {
		if rewrite.File.IsUTF8() {
			change.Edits = append(change.Edits, rewrite)
		} else {
			plan.Left = append(plan.Left, Failure{p.relative(rewrite.File.Path), "it is not saved as UTF-8"})
		}
	}
	p.addToSync(plan, change)
}

// addToSync takes the change of one package if it would be accepted, so that a diff shows only what will be written.
func (p *Project) addToSync(sync *SyncPlan, change text.Change) {
	if change.IsEmpty() {
		return
	}
	wanted := plan{Change: change}
	proven, err := p.session(toDiff).applyOne(wanted)
	if err != nil {
		left := p.failure(wanted, err)
		left.Reason += ". No file of this design system was changed"
		sync.Left = append(sync.Left, left)
		return
	}
	sync.Changes = append(sync.Changes, fileChanges(p.relative, proven)...)
	sync.plans = append(sync.plans, wanted)
}

// planProse changes the guides, or else offers to. It gives the places that were offered.
func (p *Project) planProse(
	brand *design.Package, prose design.ProseSync, options SyncOptions, draft *scaffold.Draft, plan *SyncPlan,
) map[text.Place]bool {
	swatches := p.wrongSwatches(brand, prose.Swatches)
	if prose.SwatchesStayWrong {
		plan.Remaining = append(plan.Remaining, swatches...)
		swatches = nil
	}
	if options.Prose {
		draft.Apply(prose.Edits)
		return nil
	}
	offered := map[text.Place]bool{}
	for _, place := range prose.Certain {
		offered[place.Place] = true
		plan.Offers = append(plan.Offers, p.oldValueAt(place))
	}
	plan.Offers = append(plan.Offers, swatches...)
	return offered
}

// rememberingLast moves the rewrites of the files that remember the old values to the end.
func rememberingLast(brand *design.Package, rewrites []text.Edit) []text.Edit {
	var first, last []text.Edit
	for _, rewrite := range rewrites {
		if brand.RemembersValues(rewrite.File.Path) {
			last = append(last, rewrite)
		} else {
			first = append(first, rewrite)
		}
	}
	return append(first, last...)
}

// lookIn reads only a regular file of the asset's own folder.
func lookIn(asset *index.Asset) scaffold.Look {
	return func(relative string) (*text.File, bool) {
		item, _, presence := asset.Listing.Find(relative)
		if presence != index.Present || item.Kind != index.Regular {
			return nil, presence != index.Absent
		}
		file, err := workspace.Read(path.Join(asset.Folder, relative))
		if err != nil {
			return nil, true
		}
		return file, true
	}
}

// Sync writes a plan. After a failure it writes no more of that package, so that the old values stay on record.
func (p *Project) Sync(plan SyncPlan) Synced {
	var written []string
	var failed []Failure
	for i, result := range p.session(toDisk).apply(plan.plans...) {
		for _, key := range result.written {
			written = append(written, p.relative(key))
		}
		// A package that links give two paths has been synced under the first.
		if result.err != nil && !errors.Is(result.err, errSuperseded) {
			failure := p.failure(plan.plans[i], result.err)
			failure.Reason += ". The sync of this design system stopped there; run it again to finish"
			failed = append(failed, failure)
		}
	}
	synced := Synced{
		Updated: []string{},
		Created: []string{},
		OldValues: OldValues{
			Offers:     jsondoc.OrEmpty(plan.Offers),
			Remaining:  jsondoc.OrEmpty(plan.Remaining),
			Unsearched: jsondoc.OrEmpty(plan.Unsearched),
			Searched:   plan.Searched,
		},
		Failed: jsondoc.OrEmpty(slices.Concat(plan.Left, failed)),
	}
	for _, change := range plan.Changes {
		switch {
		case !slices.Contains(written, change.To):
		case change.From == "":
			synced.Created = append(synced.Created, change.To)
		default:
			synced.Updated = append(synced.Updated, change.To)
		}
	}
	return synced
}
