package learn

import (
	"context"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"example.com/settle/diffengine/internal/catalog"
)

// releaseOf returns the release that the source in dir is, or "" if nothing tells. One that the source has moved on
// from is marked, as a later change may have mended just what that release does to the cloud.
func releaseOf(ctx context.Context, dir string, said *prose) string {
	if here := releaseTags(ctx, dir, "--points-at", "HEAD"); len(here) > 0 {
		return slices.MaxFunc(here, catalog.CompareVersions)
	}
	if said.version != "" && (said.unreleased || slices.Contains(releaseTags(ctx, dir), said.version)) {
		return said.version + catalog.Unreleased
	}
	return said.version
}

// releaseTags lists the tags that are versions, without their v, if dir is the top of a git checkout.
func releaseTags(ctx context.Context, dir string, filter ...string) (versions []string) {
	out, _ := exec.CommandContext(ctx, "git", append([]string{"-C", dir, "--git-dir=.git", "tag", "--list"}, filter...)...).Output() // else the changelog decides
	for tag := range strings.FieldsSeq(string(out)) {
		if version := strings.TrimPrefix(tag, "v"); semver.Canonical("v"+version) == "v"+version {
			versions = append(versions, version)
		}
	}
	return versions
}
