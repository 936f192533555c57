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
	"strings"

	"github.com/tidwall/gjson"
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
	find := func(name, pattern string) string {
		data, _ := os.ReadFile(filepath.Join(dir, name)) // a project need not have it
		if match := regexp.MustCompile(pattern).FindSubmatch(data); match != nil {
			return filepath.Clean(string(match[1]))
		}
		return ""
	}
	out := find("tsconfig.json", `(?m)^[^/\n]*"outDir"\s*:\s*"([^"]+)"`)
	main := find("Pulumi.yaml", `(?m)^main:\s*["']?([^\s"']+)`)
	if main == "" {
		manifest, _ := os.ReadFile(filepath.Join(dir, "package.json")) // then there is no main
		exported := regexp.MustCompile(`\./[^"]+\.[cm]?js\b`).FindString(gjson.GetBytes(manifest, "exports").Raw)
		main = filepath.Clean(cmp.Or(gjson.GetBytes(manifest, "main").Str, exported))
	}
	separator := string(filepath.Separator)
	return filepath.IsLocal(out) && strings.HasPrefix(main+separator, out+separator)
}
