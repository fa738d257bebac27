package vocab

// CraftSkeleton is the text of a new craft section. Open Design puts the whole file into the prompt.
func CraftSkeleton(title string) string {
	return "# " + title + " craft rules\n\n" +
		Todo + " say what these rules cover. They hold for every brand, on top of its `" + ProseFile + "`.\n\n" +
		"## Rules\n\n" +
		"- " + Todo + " give one rule that an agent can check, with its limit and its reason.\n\n" +
		"## Common mistakes\n\n" +
		"- " + Todo + " name one mistake, and say what to do instead.\n"
}
