package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"example.com/settle/internal/base/charset"
	"example.com/settle/internal/base/paths"
)

// compile runs tsc in the copy for each package with an edited file, and then for the project, where
// Pulumi runs what that makes. The edits would otherwise not reach the preview.
func (c *Copy) compile(ctx context.Context) error {
	if c.engine != pulumi {
		return nil
	}
	packages := map[string]bool{}
	for name := range c.unedited {
		dir := filepath.Dir(filepath.Join(c.dir, filepath.FromSlash(name)))
		for dir != c.dir && dir != below(c.into(), c.root) && !exists(filepath.Join(dir, "package.json")) {
			dir = filepath.Dir(dir)
		}
		packages[dir] = true
	}
	delete(packages, c.dir)
	for _, dir := range append(slices.Sorted(maps.Keys(packages)), c.dir) {
		if err := c.compilePackage(ctx, dir); err != nil {
			return err
		}
	}
	return nil
}

func (c *Copy) compilePackage(ctx context.Context, own string) error {
	if !runsCompiledOutput(own) {
		return nil
	}
	for dir := own; dir != c.into(); dir = filepath.Dir(dir) {
		tsc := filepath.Join(dir, nodeModules, "typescript", "bin", "tsc")
		if !exists(tsc) {
			continue
		}
		c.say("Running tsc in the copy")
		output, err := (&runner{engine: "node", dir: own, env: c.env}).output(ctx, tsc)
		if _, failed := errors.AsType[*exitFailure](err); failed && len(output) > 0 {
			return &exitFailure{"tsc", accountOf(string(output))}
		}
		return err
	}
	return nil
}

// runsCompiledOutput reports whether a project or package starts in tsconfig.json's outDir. That must lie in
// the project, since the folders around the copy may be the user's.
func runsCompiledOutput(dir string) bool {
	out := readJSON(dir, "tsconfig.json").Get("compilerOptions.outDir").Str
	manifest := readJSON(dir, "package.json")
	exported := regexp.MustCompile(`\./[^"]+\.[cm]?js\b`).FindString(manifest.Get("exports").Raw)
	_, starts := paths.Inside(out, cmp.Or(paths.ProjectIn(dir).Main, manifest.Get("main").Str, exported))
	return filepath.IsLocal(out) && starts
}

// readJSON reads a file that may have comments. One that is missing or does not parse has no members.
func readJSON(dir, name string) gjson.Result {
	data, _ := os.ReadFile(filepath.Join(dir, name))
	if data, err := hujson.Standardize(append(charset.Decode(data), '\n')); err == nil { // a last comment needs its line's end
		return gjson.ParseBytes(data)
	}
	return gjson.Result{}
}
