package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/settle/internal/base/affix"
)

// The limits of a copy, without what is linked or left out.
const (
	mostFiles = 500_000
	mostBytes = 8 << 30
)

// codeSuffixes end the names of the files that a plan may depend on. A log that is being written
// beside the program has none of them.
var codeSuffixes = []string{
	".tf", ".tofu", ".tfvars", ".hcl", ".tftpl", ".json", ".yaml", ".yml", ".csv",
	".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".py", ".go", ".cs", ".java",
}

type stamp struct {
	size int64
	time time.Time
}

// survey stamps the code that a copy of root would hold, and refuses a root that is past the limits.
func survey(ctx context.Context, root, scratch string) (map[string]stamp, error) {
	stamps, files, size := map[string]stamp{}, 0, int64(0)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		if path != root && (isLeftOut(path, scratch) || entry.IsDir() && isInstalledPackages(path)) {
			return skip(entry)
		}
		info, err := entry.Info()
		if err != nil || !info.Mode().IsRegular() {
			return nil // it has just gone, or has no content
		}
		if files, size = files+1, size+info.Size(); files > mostFiles || size > mostBytes {
			return fmt.Errorf("%s holds more than %d files or %d GiB; name a narrower --root or --program", root, mostFiles, mostBytes>>30)
		}
		// Tools write in hidden folders, and a review may be saved meanwhile.
		hidden := strings.Contains(strings.TrimPrefix(path, root), string(filepath.Separator)+".")
		if !hidden && affix.Ends(path, codeSuffixes...) && !affix.Ends(path, ".review.json") {
			stamps[path] = stamp{info.Size(), info.ModTime()}
		}
		return nil
	})
	return stamps, err
}

// CheckUnchanged returns an error if the user's code is no longer what was copied, as then no
// preview of the copy speaks for it.
func (c *Copy) CheckUnchanged(ctx context.Context) error {
	now, err := survey(ctx, c.root, c.scratch)
	if err != nil {
		return err
	}
	both := maps.Clone(now)
	maps.Copy(both, c.stamps)
	for _, path := range slices.Sorted(maps.Keys(both)) {
		_, known := c.stamps[path]
		if was, is := c.stamps[path], now[path]; (was.size != is.size || !was.time.Equal(is.time)) && (known || !affix.Ends(path, ".json")) {
			return fmt.Errorf("%s changed while the engine ran, so run it again", path)
		}
	}
	return nil
}
