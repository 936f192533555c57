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
	start := startOf(own)
	if start == "" || !exists(filepath.Join(own, "tsconfig.json")) {
		return nil
	}
	for dir := own; dir != c.into(); dir = filepath.Dir(dir) {
		tsc := filepath.Join(dir, nodeModules, "typescript", "bin", "tsc")
		if !exists(tsc) {
			continue
		}
		node := &runner{engine: "node", dir: own, env: c.env}
		settings, _ := node.output(ctx, tsc, "--showConfig") // with what they extend; faulty ones make nothing
		if !startsInOutput(start, gjson.GetBytes(settings, "compilerOptions.outDir").Str) {
			return ctx.Err()
		}
		c.say("Running tsc in the copy")
		output, err := node.output(ctx, tsc)
		if _, failed := errors.AsType[*exitFailure](err); failed && len(output) > 0 {
			return &exitFailure{"tsc", accountOf(string(output))}
		}
		return err
	}
	return nil
}

// startOf returns the file or folder that a project or package says it starts in, or "".
func startOf(dir string) string {
	data, _ := os.ReadFile(filepath.Join(dir, "package.json")) // if there is none, it says nothing
	manifest := gjson.ParseBytes(charset.Decode(data))
	exported := regexp.MustCompile(`\./[^"]+\.[cm]?js\b`).FindString(manifest.Get("exports").Raw)
	return cmp.Or(paths.ProjectIn(dir).Main, manifest.Get("main").Str, exported)
}

// startsInOutput reports whether start lies in tsc's outDir. That must lie in the project, since the folders around the copy may be the user's.
func startsInOutput(start, out string) bool {
	_, starts := paths.Inside(out, start)
	return filepath.IsLocal(out) && starts
}
