package pulumi

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

// project is a program's files as they were read. It remembers what was found among them.
type project struct {
	*source.Folder
	settings Settings
	language *form.Language

	units    source.Memo[string, *form.Unit]
	resolved source.Memo[[2]string, []string]
	listed   source.Memo[string, []string]
	read     source.Memo[string, *source.File]
	quotes   source.Memo[*form.Unit, byte]
	seen     map[string]*source.File
	// The trail of each row passes its table, which is looked through only once.
	views source.Memo[*eval.Content, model.Value]   // see term.At
	loops source.Memo[*eval.Content, []*eval.Value] // see term.LoopedSetting
}

func newProject(folder *source.Folder, settings Settings, language *form.Language) *project {
	return &project{Folder: folder, settings: settings, language: language, seen: map[string]*source.File{}}
}

func (p *project) Main() string { return p.settings.Main }

func (p *project) Read(name string) (*source.File, error) {
	return p.read.Get(name, func() (*source.File, error) {
		file, err := p.Folder.Read(name)
		if err == nil {
			p.seen[file.Path] = file
		}
		return file, err
	})
}

func (p *project) Walk(dir string, suffixes ...string) ([]string, error) {
	return p.listed.Get(fmt.Sprint(dir, suffixes), func() ([]string, error) { return p.Folder.Walk(dir, suffixes...) })
}

// Resolve remembers by file, since a language may tell a module's name from the file's.
func (p *project) Resolve(from, name string) ([]string, bool) {
	files, err := p.resolved.Get([2]string{from, name}, func() ([]string, error) {
		if files, found := p.language.Resolve(p, from, name); found {
			return files, nil
		}
		return nil, fs.ErrNotExist
	})
	return files, err == nil
}

func (p *project) Unit(name string) (*form.Unit, error) { return p.unit(p, &p.units, name) }

// unit lowers a file as the given reader has it.
func (p *project) unit(files form.Project, done *source.Memo[string, *form.Unit], name string) (*form.Unit, error) {
	plain, isProgram := strings.CutSuffix(name, asProgram)
	file, err := files.Read(plain)
	if err != nil {
		return nil, err
	}
	return done.Get(file.Path+name[len(plain):], func() (*form.Unit, error) {
		if form.IsDocument(file.Path) && !isProgram {
			return lowerDocument(file)
		}
		return p.language.Parse(p, file)
	})
}

// stackFiles returns the files of the project's stacks, by the stack's name.
func (p *project) stackFiles() map[string]string {
	stacks := map[string]string{}
	names, _ := p.List(cmp.Or(p.settings.StackConfigDir, "."), ".yaml", ".yml", ".json")
	for _, name := range names {
		stem := stemOf(path.Base(name))
		if stack, ok := strings.CutPrefix(stem, "Pulumi."); ok && !strings.HasSuffix(stack, ".deploy") {
			if stacks[stack] == "" || path.Ext(name) == path.Ext(p.settings.file) {
				stacks[stack] = name
			}
		}
	}
	return stacks
}

// looseFiles returns the program's own files that mention Pulumi or one of the classes.
func (p *project) looseFiles(classes []string) (loose []string) {
	names, _ := p.Walk(".", slices.Concat(paths.PulumiFiles, p.language.Suffixes)...)
	classes = append(classes, "ulumi")
	var others []string // the folders of other projects
	for _, name := range names {
		if slices.Contains(paths.PulumiFiles, path.Base(name)) && path.Dir(name) != "." && path.Dir(name) != p.Main() {
			others = append(others, path.Dir(name)+"/")
		}
	}
	for _, name := range names {
		if p.isTest(name) || form.IsDocument(name) || slices.ContainsFunc(others, func(dir string) bool { return strings.HasPrefix(name, dir) }) {
			continue
		}
		file, err := p.Read(name)
		if err == nil && slices.ContainsFunc(classes, func(class string) bool { return bytes.Contains(file.Bytes, []byte(class)) }) {
			if unit, err := p.Unit(name); err != nil || !unit.Generated {
				loose = append(loose, file.Path)
			}
		}
	}
	return loose
}

// edited is the project with some files changed.
type edited struct {
	*project
	changed map[string]*source.File
	lowered source.Memo[string, *form.Unit]
}

func (e *edited) Read(name string) (*source.File, error) {
	file, err := e.project.Read(name)
	if err == nil && e.changed[file.Path] != nil {
		return e.changed[file.Path], nil
	}
	return file, err
}

func (e *edited) Unit(name string) (*form.Unit, error) {
	if file, err := e.project.Read(strings.TrimSuffix(name, asProgram)); err == nil && e.changed[file.Path] != nil {
		return e.unit(e, &e.lowered, name)
	}
	return e.project.Unit(name)
}

func stemOf(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// isTest reports whether a file is no part of any program. A test makes nothing in the cloud, and one
// that compares a resource with a constant would fail if the two parted.
func (p *project) isTest(name string) bool {
	return slices.ContainsFunc(p.language.Skipped, func(pattern string) bool { ok, _ := path.Match(pattern, path.Base(name)); return ok }) ||
		slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(dir string) bool { return dir == "tests" || dir == "__tests__" }) ||
		strings.Contains("/"+name, "/src/test/")
}
