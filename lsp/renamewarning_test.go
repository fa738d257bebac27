package lsp

import "testing"

func TestARenameSaysThatTheGuardWillRejectTheNewName(t *testing.T) {
	const tokens = "design-systems/kami/tokens.css"
	c := spawn(t, map[string]string{
		tokens:                          ":root {\n  --text-md: 15px;\n}\n",
		"design-systems/kami/DESIGN.md": "# Kami\n",
	})
	c.initialize(currentClient, ".")
	params := c.at(tokens, 1, 5)
	params["newName"] = "--text-mid"
	c.expect(c.result("textDocument/rename", params), "extra-tokens")
	c.awaitMethod("window/showMessage", 0)
}
