// Package learn tells from a Terraform provider's source what the provider does. It builds and runs
// nothing, and what it cannot follow stays unknown.
package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn/flow"
)

const (
	// maxSource is several times the Go source of the largest provider.
	maxSource = 512 << 20
	// keptSource is how much parsed source is kept from one package to the next.
	keptSource = 24 << 20
)

// Result is what was learned of a provider.
type Result struct {
	catalog.Provider
	// Unreadable says which files could not be read or parsed, and why.
	Unreadable []string
}

var (
	providerName  = regexp.MustCompile(`terraform-provider-([a-z0-9-]*[a-z0-9])`)
	moduleOwner   = regexp.MustCompile(`^(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)/([^/]+)/`)
	folderVersion = regexp.MustCompile(`[-@_]v?(\d+\.\d+\.\d+(-[a-z]+[.\d]*)?)$`)
)

// Source reads the provider whose go.mod is in dir. If version is empty, it is taken from the folder's
// name, git's tag or the changelog.
func Source(ctx context.Context, dir, version string) (*Result, error) {
	files := os.DirFS(dir)
	module, err := moduleOf(files, dir)
	if err != nil {
		return nil, err
	}
	folders, said, err := survey(ctx, files)
	if err != nil {
		return nil, fmt.Errorf("cannot learn from %s: %w", dir, err)
	}
	absolute, _ := filepath.Abs(dir) // without it, the folder's name tells nothing
	if match := folderVersion.FindStringSubmatch(absolute); match != nil {
		version = cmp.Or(version, match[1])
	}
	if version == "" {
		version = releaseOf(ctx, dir, said)
	}
	name := path.Base(module)
	if match := providerName.FindStringSubmatch(module + " " + folderVersion.ReplaceAllString(filepath.Base(absolute), "")); match != nil {
		name = match[1]
	}

	program := flow.NewProgram(files, module)
	s := &scan{discovery: discovery{m: &flow.Machine{}, done: map[string]bool{}}, said: said, types: map[string]*catalog.Facts{}, careful: map[string]bool{}}
	for _, prefix := range slices.Compact([]string{catalog.PackagePrefix(name), said.commonPrefix()}) {
		s.prefix = strings.ReplaceAll(prefix, "-", "")
		for _, folder := range folders {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			s.each(program.Package(folder), s.add)
			program.Trim(keptSource)
		}
		if len(s.types) > 0 {
			break
		}
	}
	result := &Result{}
	for _, file := range slices.Sorted(maps.Keys(program.Unreadable)) {
		result.Unreadable = append(result.Unreadable, program.Unreadable[file].Error())
	}
	if len(s.types) == 0 && len(result.Unreadable) > 0 {
		return nil, fmt.Errorf("found no resource type in %s, where not all could be read: %s", dir, result.Unreadable[0])
	} else if len(s.types) == 0 {
		return nil, fmt.Errorf("found no resource type in %s; name the top folder of a Terraform provider's source, "+
			"made with the plugin SDK or framework, or use `settle probe` on its binary", dir)
	}
	said.addFixes(s.prefix, s.types)
	Relate(s.types, s.careful)
	result.Stamp = catalog.Stamp{Name: name, Version: strings.TrimPrefix(version, "v"), Learned: true}
	if match := moduleOwner.FindStringSubmatch(strings.ToLower(module)); match != nil {
		result.Namespace = match[1]
	}
	result.Types = s.types
	for _, f := range s.types {
		if !f.HasGap(catalog.GapSchema) && !f.HasGap(catalog.GapReading) {
			f.ReadBackSource = result.String()
		}
	}
	return result, nil
}

func moduleOf(files fs.FS, dir string) (string, error) {
	const advice = "name the top folder of a Terraform provider's source"
	if info, err := os.Stat(dir); err != nil {
		return "", fmt.Errorf("cannot read %s: %w; %s", dir, errors.Unwrap(err), advice)
	} else if !info.IsDir() {
		return "", fmt.Errorf("%s is a file; %s, or use `settle probe` for a binary", dir, advice)
	}
	text, err := flow.ReadFile(files, "go.mod")
	if errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%s has no go.mod; %s", dir, advice)
	} else if err != nil {
		return "", fmt.Errorf("in %s: %w", dir, err)
	}
	module := modfile.ModulePath(text)
	if module == "" {
		return "", fmt.Errorf("%s names no module; %s", filepath.Join(dir, "go.mod"), advice)
	}
	return module, nil
}

var forTests = matcher(`^(testdata|tests?|acctest|acceptance|integrationtest|testacc|sweep(ers?)?)$`)

// survey lists the module's packages, and reads its docs.
func survey(ctx context.Context, files fs.FS) (folders []string, said *prose, err error) {
	said = &prose{examples: map[string]string{}}
	var size int64
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		base := path.Base(name)
		switch extension := path.Ext(base); {
		case err != nil || ctx.Err() != nil:
			return cmp.Or(err, ctx.Err())
		case entry.IsDir() && name != "." && (base[0] == '.' || base[0] == '_' || base == "vendor" || forTests(base) || base == "node_modules"):
			return fs.SkipDir
		case !entry.Type().IsRegular():
		case flow.IsSource(base):
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
			if size > maxSource {
				return fmt.Errorf("it has more than %d MiB of Go source", maxSource>>20)
			}
			folders = append(folders, path.Dir(name))
		case extension == ".md" || extension == ".markdown" || base == "import.sh":
			text, _ := flow.ReadFile(files, name) // docs only add to the facts
			if strings.HasPrefix(strings.ToUpper(name), "CHANGELOG") {
				said.readChangelog(text)
			} else {
				said.readDoc(text)
			}
		}
		return nil
	})
	slices.Sort(folders)
	return slices.Compact(folders), said, err
}

// scan gathers the facts of the resources that are discovered.
type scan struct {
	discovery
	said    *prose
	types   map[string]*catalog.Facts
	careful map[string]bool
}

func (s *scan) add(r *resource) {
	clues := (&study{m: s.m, r: r}).learn()
	f := r.facts
	if len(f.Attributes) == 0 {
		f.Gaps = []string{catalog.GapSchema + ": it is made by reflection, or in another module"}
	}
	if !f.Import.Unsupported {
		f.Import.Example = s.said.examples[r.name]
		f.Import.Forms = clues.forms(f, f.Import.Example)
	}
	s.types[r.name], s.careful[r.name] = f, clues.refusesExisting
}

// commonPrefix returns how most of the types in the docs begin, for a provider whose module is named otherwise.
func (p *prose) commonPrefix() (common string) {
	counts := map[string]int{}
	for _, typ := range slices.Sorted(maps.Keys(p.examples)) {
		prefix := catalog.TypePrefix(typ)
		if counts[prefix]++; counts[prefix] > counts[common] {
			common = prefix
		}
	}
	return common
}
