package program

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// site is a Site in its file.
type site struct {
	Site
	file *source.File
	unit Unit
	// parent reports whether the options name a parent, and whether they can all be seen.
	parent func() (given, complete bool)
}

func (s *site) position() model.Position { return s.file.Position(s.Start) }

func (s *site) String() string { return s.file.Path + ":" + strconv.Itoa(s.position().Line) }

// index holds the sites of one type.
type index struct {
	named map[string][]*site // those with a literal name
	// The others are filed under their name's start or its end, whichever shows more.
	byStart, byEnd map[string][]*site
	broken         []brokenFile // they mention the class, and do not parse
}

type brokenFile struct {
	file *source.File
	err  error
}

// readFiles reads the program's files, leaving out those of other projects below its folder.
func (e *editor) readFiles() ([]*source.File, error) {
	names, err := e.folder.Walk(".", append([]string{"/Pulumi.yaml", "/Pulumi.yml"}, e.language.Suffixes...)...)
	if err != nil {
		return nil, err
	}
	foreign := map[string]bool{}
	for _, name := range names {
		if dir := path.Dir(name); isProjectFile(name) && !strings.HasPrefix(e.main+"/", dir+"/") {
			foreign[dir] = true
		}
	}
	var files []*source.File
	seen := map[*source.File]bool{}
	for _, name := range names {
		if isProjectFile(name) || e.skips(name) || isBelow(name, foreign) {
			continue
		}
		// A file that cannot be read, such as a link out of the folder, cannot be edited either.
		if file, err := e.folder.Read(name); err == nil && !seen[file] {
			files, seen[file] = append(files, file), true
		}
	}
	return files, nil
}

func isProjectFile(name string) bool { return strings.HasPrefix(path.Base(name), "Pulumi.y") }

func (e *editor) skips(name string) bool {
	return slices.ContainsFunc(e.language.Skipped, func(pattern string) bool {
		matched, _ := path.Match(pattern, path.Base(name)) // the patterns are constants
		return matched
	})
}

func isBelow(name string, dirs map[string]bool) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if dirs[dir] {
			return true
		}
	}
	return false
}

func (e *editor) sitesIn(file *source.File) ([]*site, error) {
	return e.sites.Get(file, func() (sites []*site, err error) {
		unit, err := e.language.Parse(file)
		if err != nil {
			return nil, err
		}
		for _, found := range unit.Sites() {
			s := &site{Site: found, file: file, unit: unit}
			s.parent = sync.OnceValues(func() (bool, bool) { return e.parentOption(s) })
			sites = append(sites, s)
		}
		return sites, nil
	})
}

// indexOf parses the files that mention a type's class, and no others.
func (e *editor) indexOf(token string) (*index, error) {
	return e.indexes.Get(token, func() (*index, error) {
		files, err := e.files()
		t, x := parseType(token), &index{named: map[string][]*site{}, byStart: map[string][]*site{}, byEnd: map[string][]*site{}}
		for _, file := range files {
			if !bytes.Contains(file.Bytes, []byte(t.Class)) {
				continue
			}
			sites, err := e.sitesIn(file)
			if err != nil {
				x.broken = append(x.broken, brokenFile{file, err})
			}
			for _, s := range sites {
				if s.Class == t.Class && slices.ContainsFunc(s.Packages, t.In) {
					x.add(s)
				}
			}
		}
		return x, err
	})
}

func (x *index) add(s *site) {
	switch start, end := s.Name[0], s.Name[len(s.Name)-1]; {
	case s.Name.literal():
		x.named[start] = append(x.named[start], s)
	case len(start) > len(end):
		x.byStart[start] = append(x.byStart[start], s)
	default:
		x.byEnd[end] = append(x.byEnd[end], s)
	}
}

// candidates returns the sites that can give the name, those that show most of it first.
func (x *index) candidates(name string) []*site {
	sites := slices.Clone(x.named[name])
	for i := range len(name) + 1 {
		sites = append(append(sites, x.byStart[name[:len(name)-i]]...), x.byEnd[name[i:]]...)
	}
	return slices.DeleteFunc(sites, func(s *site) bool { return !s.Name.matches(name) })
}
