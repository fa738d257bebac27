package engine

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"od-lsp/core/design"
	"od-lsp/core/english"
	"od-lsp/core/host"
	"od-lsp/core/pathkey"
	"od-lsp/core/theme"
	"od-lsp/kinds/kind"
	"od-lsp/scaffold"
	"od-lsp/workspace"
)

// DesignTemplate is a kind only for New. To the hosts it is a skill, in a root of its own.
const DesignTemplate Kind = "design-template"

// NewOptions says what to start.
type NewOptions struct {
	// Environment says where Open Design's data folder is.
	Environment workspace.Environment
	// Dir is the key of the folder that the user works in.
	Dir  string
	Kind Kind
	Name string
	// Hosts are the ids of those that it is for. A skill takes several, and with none it follows its project.
	Hosts []string
	// From is the path of a skill to copy or to wrap in a plugin, or of a theme that gives a design system its values.
	// A skill may be a folder, a Markdown file or a ZIP file.
	From string
	// Complete gives a design system all the files of a bundled package.
	Complete bool
	// Confined keeps reading and writing inside Dir.
	Confined bool
	// DryRun stops short of writing, to learn whether anything stands in the way.
	DryRun bool
}

// Created is a new asset.
type Created struct {
	Kind   Kind   `json:"kind"`
	Name   string `json:"name"`
	Folder string `json:"folder"`
	// Files starts with the one to open first.
	Files []string `json:"files"`
	// Texts holds the content of each of Files.
	Texts []string `json:"-"`
	// Links lead to a skill from the roots of its other hosts.
	Links []Link `json:"links,omitempty"`
	// Bindings say where each token's value came from, if a theme was given.
	Bindings []design.Binding `json:"bindings,omitempty"`
	// Dark lists the tokens that differ in the theme's dark scheme.
	Dark []design.Binding `json:"dark,omitempty"`
	// Light does so for the light scheme of a theme that starts dark.
	Light []design.Binding `json:"light,omitempty"`
	// Unread lists the theme's values that could not be used.
	Unread []theme.Unread `json:"unread,omitempty"`
	// Theme lists the theme's files that were read.
	Theme []string `json:"theme,omitempty"`
	// Notes say what could not be carried over or where a copy wins.
	Notes []string `json:"notes,omitempty"`
}

// Validate refuses options that do not go together.
func (o NewOptions) Validate() error {
	starter, isKnown := starterOf(o.Kind)
	switch {
	case !isKnown:
		return fmt.Errorf("the kind must be %s", english.List(StarterIDs(), "or"))
	case len(o.Hosts) > 0 && len(starter.Hosts) == 1:
		return fmt.Errorf("--host does not apply to a %s, which only %s reads", o.Kind.Noun(), starter.Hosts)
	case slices.ContainsFunc(o.Hosts, func(id string) bool { return !starter.Hosts.Has(host.ByID(id)) }):
		return fmt.Errorf("--host must be %s", english.List(starter.Hosts.IDs(), "or"))
	case len(o.Hosts) > 1 && o.Kind != Skill:
		return fmt.Errorf("a %s takes one --host, since each host has a format of its own", o.Kind.Noun())
	case o.Complete && o.Kind != DesignSystem:
		return errors.New("--complete applies only to a design system")
	case o.From != "" && !slices.Contains([]Kind{Skill, DesignTemplate, Plugin, DesignSystem}, o.Kind):
		return fmt.Errorf("--from does not apply to a %s", o.Kind.Noun())
	case o.From != "" && o.Confined && leadsOut(o.Dir, Resolve(o.Dir, o.From)):
		return outOfBounds(o.Dir, o.From)
	}
	return nil
}

// New writes a new asset. It never overwrites. After an error, nothing of the asset is left on disk.
func New(options NewOptions) (Created, error) {
	if err := cmp.Or(options.Validate(), scaffold.CheckName(options.Name)); err != nil {
		return Created{}, err
	}
	starter, _ := starterOf(options.Kind)
	audience, err := options.audience(starter)
	if err != nil {
		return Created{}, err
	}
	target := audience.hosts[0]
	created := Created{Kind: options.Kind, Name: options.Name}
	draft, err := options.drafter(starter, target, &created)
	if err != nil {
		return Created{}, err
	}
	asset, project, err := options.place(draft, target)
	if err != nil {
		return Created{}, err
	}
	if audience.folder != "" {
		asset.MoveTo(path.Join(audience.folder, options.Name))
		project = audience.folder
	}
	if options.Confined && leadsOut(options.Dir, asset.Folder) {
		return Created{}, fmt.Errorf("its host looks for it at %s, outside the folder that od-lsp was started in; "+
			"run od-lsp new from a terminal", pathkey.Relative(options.Dir, asset.Folder))
	}
	links, err := options.linksTo(asset.Folder, audience)
	if err != nil {
		return Created{}, err
	}
	created.Notes = slices.Concat(created.Notes, asset.Notes, audience.notes(asset.Folder))
	created.Folder = pathkey.Relative(options.Dir, asset.Folder)
	created.Files, err = options.write(asset, project)
	if err != nil {
		return Created{}, err
	}
	if !options.DryRun {
		for _, file := range asset.Files {
			created.Texts = append(created.Texts, file.Text)
		}
		options.link(links, &created)
	}
	return created, nil
}

// drafter picks the text to write. What a theme gives is noted in created.
func (o NewOptions) drafter(starter kind.Starter, target *host.Host, created *Created) (drafter, error) {
	if o.From == "" && !o.Complete {
		return func(project scaffold.Project) (*scaffold.Asset, error) {
			return starter.Draft(project, o.Name, target), nil
		}, nil
	}
	if o.Kind != DesignSystem {
		return func(project scaffold.Project) (*scaffold.Asset, error) { return o.draftCopy(project, target) }, nil
	}
	from, err := o.theme()
	if err != nil {
		return nil, err
	}
	if o.From != "" {
		created.describeTheme(from, o.Dir)
	}
	return func(project scaffold.Project) (*scaffold.Asset, error) {
		return o.designSystem(project.Folder, from), nil
	}, nil
}

func (o NewOptions) write(asset *scaffold.Asset, project string) (written []string, err error) {
	for _, taken := range []string{asset.Folder, asset.Folder + ".md"} {
		if workspace.Exists(taken) {
			return nil, fmt.Errorf("%s already exists", pathkey.Relative(o.Dir, taken))
		}
	}
	if o.DryRun {
		return nil, nil
	}
	// No link is followed out of the project or its data folder.
	allowed := []string{project, o.Environment.DataFolder(project)}
	if asset.IsFile() {
		err = workspace.Create(asset.Files[0], allowed)
	} else {
		err = workspace.CreateFolder(asset.Folder, asset.Files, asset.Modes, allowed)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot create %s: %w", pathkey.Relative(o.Dir, asset.Folder), err)
	}
	for _, file := range asset.Files {
		written = append(written, pathkey.Relative(o.Dir, file.Path))
	}
	return written, nil
}
