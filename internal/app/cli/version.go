package cli

import "runtime/debug"

// version is set for a release with -ldflags "-X example.com/settle/internal/app/cli.version=v1.2.3".
var version string

// versionText returns the release, or else what the Go toolchain recorded of the module.
func versionText() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
