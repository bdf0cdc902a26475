package main

import "runtime/debug"

// release is set by the linker in packaged builds.
var release string

// version names this build: its release, or else the tag or commit that Go recorded.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
