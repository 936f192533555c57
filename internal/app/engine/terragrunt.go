package engine

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"example.com/settle/internal/base/affix"
)

const terragruntCache = ".terragrunt-cache"

// isUnit reports whether dir is a Terragrunt unit.
func isUnit(dir string) bool {
	return exists(filepath.Join(dir, "terragrunt.hcl")) || exists(filepath.Join(dir, "terragrunt.hcl.json"))
}

// terragruntEnv has Terragrunt pass the engine's output on as it is, and never make or update a
// backend's bucket, which it would agree to by itself when it cannot ask.
func terragruntEnv() []string {
	env := []string{
		"TG_NON_INTERACTIVE=true", "TG_TF_FORWARD_STDOUT=true", "TG_NO_COLOR=true", "TG_LOG_LEVEL=error",
		"TG_BACKEND_BOOTSTRAP=false", "TG_DISABLE_BUCKET_UPDATE=true", "TG_BACKEND_REQUIRE_BOOTSTRAP=true",
	}
	if asked := os.Getenv(choiceVariable); asked == tofu || asked == terraform {
		env = append(env, "TG_TF_PATH="+asked)
	}
	return env
}

// unitIsRemote reports whether a unit's backend may run the plans: by what init noted, or by the
// files in and above it, which may generate the backend.
func unitIsRemote(unit string) bool {
	if data := lastDataDir(unit); data != "" && isRemote(data) {
		return true
	}
	return mentionedAround(unit, `\bbackend\s*=?\s*"(remote|cloud)"|\bcloud\s*\{`)
}

// mentionedAround reports whether a file in the unit or above it, which it may include, has the pattern.
func mentionedAround(unit, pattern string) bool {
	wanted := regexp.MustCompile(pattern)
	for dir := unit; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		for _, name := range namesIn(dir) {
			if !affix.Ends(name, ".hcl", ".tf") {
				continue
			}
			if text, err := os.ReadFile(filepath.Join(dir, name)); err == nil && wanted.Match(text) {
				return true
			}
		}
	}
	return false
}

// terragruntTrial is a copy of a Terragrunt unit.
type terragruntTrial struct {
	*runner
	original string
}

// prepare lets the init that Terragrunt runs take the providers that the unit has installed.
func (t terragruntTrial) prepare(context.Context) error {
	// The init of a dependency would get the same arguments, and may need other providers.
	if data := lastDataDir(t.original); data != "" && !mentionedAround(t.original, `\bdependency\s+"`) {
		plugins := strconv.Quote("-plugin-dir=" + filepath.ToSlash(filepath.Join(data, "providers")))
		t.env = append(t.env, "TF_CLI_ARGS_init="+strings.TrimSpace(os.Getenv("TF_CLI_ARGS_init")+" "+plugins))
	}
	t.env = append(t.env, "TF_DATA_DIR="+defaultDataDir, "TG_DOWNLOAD_DIR="+filepath.Join(t.dir, terragruntCache))
	return nil
}

// lastDataDir returns the folder into which init last installed providers for a unit, or "".
func lastDataDir(unit string) (newest string) {
	var made int64
	_ = filepath.WalkDir(unit, func(path string, entry fs.DirEntry, err error) error { // without it, init installs them
		if err != nil || entry.Name() != defaultDataDir {
			return nil
		}
		providers := filepath.Join(path, "providers")
		if info, err := os.Stat(providers); err == nil && info.ModTime().UnixNano() > made {
			newest, made = path, info.ModTime().UnixNano()
		}
		return skip(entry)
	})
	return newest
}

func (terragruntTrial) whyNotLocal([]byte) string { return "Terragrunt sets up the unit's backend" }

func (terragruntTrial) pullState(context.Context, *runner, []byte) ([]byte, error) {
	return nil, errors.ErrUnsupported
}

func (terragruntTrial) useState(context.Context, []byte) error { return errors.ErrUnsupported }

func (t terragruntTrial) preview(ctx context.Context) (*Run, error) { return t.plan(ctx) }
