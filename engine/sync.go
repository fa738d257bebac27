package engine

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/index"
	"od-lsp/core/text"
	"od-lsp/core/vocab"
	"od-lsp/diagnostics"
	"od-lsp/scaffold"
	"od-lsp/workspace"
)

// SyncOptions says how far a sync goes.
type SyncOptions struct {
	// Complete also writes the files of a bundled package that are missing.
	Complete bool
	// Prose also changes the old values that DESIGN.md and USAGE.md give.
	Prose bool
}

// SyncPlan is what bringing design systems into step with their tokens.css would do.
type SyncPlan struct {
	Changes []FileChange
	// Offers are the old values in prose that the plan leaves as they are.
	Offers []ProseOffer
	// Left lists what stays out of step, and why.
	Left []Failure

	plans []diagnostics.Plan
}

// ProseOffer is a place in prose that still gives a token's old value.
type ProseOffer struct {
	Path  string `json:"path"`
	Line  int    `json:"line"`
	Token string `json:"token"`
	Old   string `json:"old"`
	New   string `json:"new"`
}

// Synced is the outcome of a sync.
type Synced struct {
	Updated []string     `json:"updated"`
	Created []string     `json:"created"`
	Offers  []ProseOffer `json:"offers"`
	Failed  []Failure    `json:"failed"`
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
		return fmt.Errorf("%s lacks %s, such as %s; od-lsp check offers to restore them",
			vocab.TokensFile, english.Count(len(missing), "token"), missing[0].Name)
	}
	if options.Complete && asset.Design.Manifest == nil && !vocab.KebabName.Fits(asset.Design.ID) {
		return errors.New("a manifest's id is its folder's name, which must be " + vocab.KebabName.Describe)
	}
	return nil
}

func (p *Project) planSyncOf(asset *index.Asset, options SyncOptions, plan *SyncPlan) {
	draft := scaffold.NewDraft(asset.Design.ID, asset.Folder, asset.Files)
	if options.Complete {
		draft.Complete(lookIn(asset), workspace.Timestamp())
	}
	sync := draft.Package().Sync()
	if options.Prose {
		draft.Apply(sync.WithProse())
	} else {
		draft.Apply(sync.Edits)
		plan.Offers = append(plan.Offers, p.offersOf(sync.Prose)...)
	}
	for _, stale := range sync.Left {
		reason := stale.Reason
		if stale.Origin != design.Generated {
			reason = "it holds text that was not generated"
		}
		plan.Left = append(plan.Left, Failure{p.relative(stale.File.Path), reason})
	}

	writes := diagnostics.Plan{Creates: draft.Created()}
	for _, rewrite := range draft.Rewrites() {
		name := p.relative(rewrite.File.Path)
		if !rewrite.File.IsUTF8() {
			plan.Left = append(plan.Left, Failure{name, "it is not UTF-8"})
			continue
		}
		writes.Rewrites = append(writes.Rewrites, rewrite)
		change := FileChange{From: name, To: name, Before: rewrite.File.Text, After: rewrite.New}
		plan.Changes = append(plan.Changes, change)
	}
	for _, file := range writes.Creates {
		plan.Changes = append(plan.Changes, FileChange{To: p.relative(file.Path), After: file.Text})
	}
	plan.plans = append(plan.plans, writes)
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

func (p *Project) offersOf(prose []design.Outdated) []ProseOffer {
	var offers []ProseOffer
	for _, outdated := range prose {
		offers = append(offers, ProseOffer{
			Path:  p.relative(outdated.File.Path),
			Line:  outdated.File.LineNumber(outdated.Span.Start) + 1,
			Token: outdated.Token,
			Old:   outdated.Text(),
			New:   outdated.New,
		})
	}
	return offers
}

// Sync writes a plan.
func (p *Project) Sync(plan SyncPlan) Synced {
	w := p.newWriter()
	w.rewritten = realFiles{}
	for _, writes := range plan.plans {
		w.apply(writes)
	}
	synced := Synced{
		Updated: []string{},
		Created: []string{},
		Offers:  orEmpty(plan.Offers),
		Failed:  orEmpty(slices.Concat(plan.Left, w.Failed)),
	}
	for _, change := range plan.Changes {
		switch {
		case !slices.Contains(w.Changed, change.To):
		case change.From == "":
			synced.Created = append(synced.Created, change.To)
		default:
			synced.Updated = append(synced.Updated, change.To)
		}
	}
	return synced
}
