package vocab

import "od-lsp/core/tree"

// ManifestVersion is the schemaVersion of a design system's manifest.
const ManifestVersion = "od-design-system-project/v1"

func closed(f *Field) *Field {
	f.Closed = true
	return f
}

func prose(key, doc string) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.String, Form: nonBlank}
}

func inPackage(key string, ref Ref, doc string) *Field {
	return &Field{Key: key, Doc: doc, Type: tree.String, Form: packagePath, Ref: ref}
}

func fixedPath(key, path string, ref Ref, doc string) *Field {
	return naming(ref, oneOf(key, doc, Value{path, "The only value allowed."}))
}

func craftSlugs(key, doc string) *Field {
	return required(list(key, doc, &Field{Type: tree.String, Form: KebabName, Ref: CraftRef}))
}

func runtimeFile(key, doc string) *Field { return naming(FileRef, need(key, runtimePath, doc)) }

var importedAt = &Field{Key: "importedAt", Type: tree.String, Form: Date, Sample: "2026-01-31", Doc: "When it was imported."}

// Manifest describes a design system's manifest.json.
var Manifest = document(OpenDesign, closed(object("", "",
	required(oneOf("schemaVersion", "The format of this file.", Value{ManifestVersion, "The only version."})),
	declaring(DesignRef, need("id", KebabName, "The package's id. It must equal the folder name.")),
	need("name", nonBlank, "The title in the catalogue."),
	need("category", nonBlank, "The group in the catalogue."),
	prose("description", "The summary in the catalogue."),
	&Field{Key: "source", Type: tree.Map, Required: true, Closed: true, Doc: "Where the package came from.", VariantKey: "type",
		Fields: []*Field{required(oneOf("type", "The kind of origin. It decides the other keys.", Value{"bundled", "Written by hand or shipped."},
			Value{"local", "Imported from a folder."}, Value{"github", "Imported from GitHub."}, Value{"shadcn", "Imported from a shadcn registry."}))},
		Variants: map[string][]*Field{
			"bundled": {prose("origin", "Who wrote it.")},
			"local":   {required(prose("path", "The folder imported.")), importedAt},
			"github":  {required(prose("url", "The repository.")), prose("branch", "The branch."), prose("commit", "The commit."), importedAt},
			"shadcn": {required(prose("reference", "The registry item as it was given.")), prose("registryUrl", "The registry."),
				prose("item", "The item's name."), prose("homepage", "A link to it."), importedAt},
		}},
	required(closed(object("files", "The package's main files. Their names are fixed.",
		required(fixedPath("design", ProseFile, FileRef, "The description of the design system that the agent reads.")),
		required(fixedPath("tokens", TokensFile, FileRef, "The tokens.")),
		fixedPath("designTokens", TokenJSONFile, FileRef, "The tokens as JSON, generated from the file under "+
			"`sourceFiles.report`."),
		fixedPath("tailwind", TailwindFile, FileRef, "The Tailwind theme, generated from the tokens."),
		fixedPath("components", FixtureFile, FileRef, "The page of sample components. Without this key the agent "+
			"never sees that page.")))),
	fixedPath("assetsDir", "assets", FolderRef, "The folder of static files."),
	fixedPath("previewDir", "preview", FolderRef, "The folder of preview pages."),
	inPackage("usage", FileRef, "The guide for agents. If it is declared, Open Design also runs its package quality "+
		"check on this design system."),
	inPackage("componentsManifest", FileRef, "A summary of `components.html`, which the prompt gets instead of the "+
		"whole page."),
	oneOf("importMode", "How much of the source was kept.", Value{"normalized", "Only the shared tokens."},
		Value{"hybrid", "The tokens, with evidence from the source."}, Value{"verbatim", "The source's own tokens and snippets too."}),
	closed(object("craft", "Craft sections (general design rules in `craft/`) that go with this design system.",
		craftSlugs("applies", "Always added to the prompt."),
		craftSlugs("suggested", "Recommended."), craftSlugs("exemptions", "Never added."))),
	list("fonts", "Font files in the package.", closed(object("", "", need("family", nonBlank, "The font's family name."),
		required(inPackage("file", FileRef, "Its file.")), &Field{Key: "weight", Type: tree.Number | tree.String, Doc: "Its weight."}, prose("style", "Its style.")))),
	closed(object("preview", "Pages that show the design system.", required(inPackage("dir", FolderRef, "Their folder.")),
		required(list("pages", "The pages.", closed(object("", "", required(inPackage("path", FileRef, "The page's file.")),
			&Field{Key: "role", Type: tree.String, Form: nonBlank, Open: true, Values: PreviewRoles, Doc: "What the page shows."}, prose("title", "Its caption."))))))),
	closed(object("sourceFiles", "Evidence kept from an import.", inPackage("scanned", FileRef, "The files that were read."),
		inPackage("evidence", FileRef, "Notes on the source."), inPackage("tokens", FileRef, "The source's own tokens."),
		inPackage("report", FileRef, "A report of where each token's "+
			"value came from."), inPackage("snippets", FileRef, "An index of source snippets."))),
	closed(object("runtime", "Structured component rules: four different files.", runtimeFile("components", "The components."),
		runtimeFile("intents", "Which component serves which intent."), runtimeFile("lint", "Rules for the result."), runtimeFile("fallback", "What "+
			"the agent does when no component matches."))),
)))

// PreviewRoles are the preview pages that the package-quality guard wants.
var PreviewRoles = []Value{{"colors", "The palette."}, {"typography", "The type scale."}, {"spacing", "The spacing scale."}}
