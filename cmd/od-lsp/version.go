package main

import "runtime/debug"

// release is set by the linker when make builds the program.
var release string

var version = findVersion()

// findVersion falls back on what Go records in a plain build of a clone: its tag, or its commit and the date.
func findVersion() string {
	if release != "" {
		return release
	}
	info, found := debug.ReadBuildInfo()
	if !found || info.Main.Version == "" || info.Main.Version == "(devel)" {
		return "dev"
	}
	return info.Main.Version
}
