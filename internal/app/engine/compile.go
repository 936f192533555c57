package engine

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// compile runs the project's own tsc in the copy if Pulumi runs what that makes. The edits would
// otherwise not reach the preview.
func (c *Copy) compile(ctx context.Context) error {
	if c.engine != pulumi || !runsCompiledOutput(c.dir) {
		return nil
	}
	for dir := c.dir; dir != c.into(); dir = filepath.Dir(dir) {
		tsc := filepath.Join(dir, "node_modules", "typescript", "bin", "tsc")
		if !exists(tsc) {
			continue
		}
		c.say("Running tsc in the copy")
		output, err := (&runner{engine: "node", dir: c.dir, env: c.env}).output(ctx, tsc)
		if _, failed := errors.AsType[*exitFailure](err); failed && len(output) > 0 {
			return &exitFailure{"tsc", accountOf(string(output))}
		}
		return err
	}
	return nil
}

// runsCompiledOutput reports whether the program starts in tsconfig.json's outDir. That must lie in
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
		main = filepath.Clean(gjson.GetBytes(manifest, "main").Str)
	}
	separator := string(filepath.Separator)
	return filepath.IsLocal(out) && strings.HasPrefix(main+separator, out+separator)
}
