// Package codetest is what the tests of the languages share.
package codetest

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Language is an editor under test.
type Language struct {
	Open     func(*source.Folder) (edit.Editor, error)
	MainFile string
	Resource func(name string) *model.Resource
}

// Editor writes the files into a new folder and opens it.
func (l Language) Editor(t testing.TB, files map[string]string) edit.Editor {
	t.Helper()
	return l.EditorIn(t, t.TempDir(), files)
}

// EditorIn writes the files into dir and opens it.
func (l Language) EditorIn(t interface{ Fatal(...any) }, dir string, files map[string]string) edit.Editor {
	return l.open(t, dir, files, ".", "")
}

// open opens the program in a folder below dir.
func (l Language) open(t interface{ Fatal(...any) }, dir string, files map[string]string, program, root string) edit.Editor {
	for name, content := range files {
		name = filepath.Join(dir, name)
		Must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		Must(t, os.WriteFile(name, []byte(content), 0o644))
	}
	folder, err := source.Open(filepath.Join(dir, program), root)
	Must(t, err)
	editor, err := l.Open(folder)
	Must(t, err)
	return editor
}

// Must ends the test on an error.
func Must(t interface{ Fatal(...any) }, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

// story is a program, edits to it, and what must come of them.
type story struct {
	title         string
	edits         []edit.Edit
	expected      []map[string]string // for each edit, by "refused", "caveat" and "at"
	before, after map[string]string
	onlyLF, once  bool
	// program is the program's folder. With rooted, the story's folder is the root.
	program     string
	rooted      bool
	session     *model.Session
	known, live map[string]model.Value
}

// RunStories runs each story in a file, with both kinds of line end, and again on its result:
//
//	=== title
//	set RESOURCE PATH = JSON [was JSON]     also remove and ignore; "block" or "map" may precede JSON
//	import RESOURCE id = JSON [was JSON]    also move RESOURCE from was JSON
//	refused TEXT                            about the edit above; also caveat TEXT, at FILE:LINE and trail TEXT
//	differs RESOURCE PATH = JSON was JSON   a finding that is undecided; also accepted, and misbound if its id is wrong
//	importing                               the resource of the edit above; new RESOURCE is one that the plan creates
//	imported RESOURCE                       one that the plan imports, with the finding above if it has one
//	known RESOURCE = JSON                   all that the plan shows of a resource; also live, if that differs
//	variables JSON                          the plan's; also engine NAME and stack NAME
//	in DIR                                  the program's folder in a repository; with-root DIR gives --root too
//	--- [FILE]
//	 a line that stays
//	-a line that goes
//	+a line that comes
func (l Language) RunStories(t *testing.T, file string) {
	for _, s := range l.stories(t, file) {
		t.Run(s.title, func(t *testing.T) {
			s.check(t, s.editor(t, l, s.before), s.before, true)
			if !s.once && s.session.Run.Variables.Unset() {
				s.check(t, s.editor(t, l, s.after), s.after, false)
			}
			if !s.onlyLF {
				for name := range s.before {
					s.before[name] = source.BOM + strings.ReplaceAll(s.before[name], "\n", "\r\n")
					s.after[name] = source.BOM + strings.ReplaceAll(s.after[name], "\n", "\r\n")
				}
				s.check(t, s.editor(t, l, s.before), s.before, true)
			}
		})
	}
}

func (s story) editor(t *testing.T, l Language, files map[string]string) edit.Editor {
	dir, root := t.TempDir(), ""
	if s.rooted {
		root = dir
	}
	Must(t, os.Mkdir(filepath.Join(dir, ".git"), 0o755))
	editor := l.open(t, dir, files, s.program, root)
	editor.Use(s.session)
	return editor
}

func (s story) check(t *testing.T, editor edit.Editor, files map[string]string, first bool) {
	t.Helper()
	if t.Failed() {
		return
	}
	changed, outcomes, err := editor.Apply(s.edits)
	Must(t, err)
	got := map[string]string{}
	for _, file := range changed {
		got[path.Join(s.program, file.Path)] = string(file.After)
	}
	for name, want := range s.after {
		if text := cmp.Or(got[name], files[name]); text != want {
			t.Errorf("%s (first time: %v), -want +got:\n%s", name, first, gocmp.Diff(strings.Split(want, "\n"), strings.Split(text, "\n")))
		}
	}
	for i, outcome := range outcomes {
		said := map[string]string{"refused": outcome.Refusal}
		if first {
			said["caveat"] = outcome.Caveat
			if place := outcome.Place.File + ":" + strconv.Itoa(outcome.Place.Line); s.expected[i]["at"] != "" {
				said["at"] = place
			}
			for _, hop := range outcome.Trail {
				if s.expected[i]["trail"] != "" {
					said["trail"] += " < " + hop.Text
				}
			}
		}
		for what, text := range said {
			if want := s.expected[i][what]; !strings.Contains(text, want) || want == "" && text != "" {
				t.Errorf("edit %d (first time: %v): %s %q, want %q", i, first, what, text, want)
			}
		}
	}
}

// Fuzz makes each story's edits on mutations of its program. Whatever they change must parse.
func (l Language) Fuzz(f *testing.F, file string, parse func([]byte) error) {
	stories, dir := l.stories(f, file), f.TempDir()
	for i, s := range stories {
		f.Add(uint8(i), s.before[l.MainFile])
	}
	f.Fuzz(func(t *testing.T, story uint8, program string) {
		edits := stories[int(story)%len(stories)].edits
		editor := l.EditorIn(t, dir, map[string]string{l.MainFile: program})
		editor.Configured(edits[0].Resource)
		files, outcomes, err := editor.Apply(edits)
		Must(t, err)
		for _, outcome := range outcomes {
			if strings.Contains(outcome.Refusal, "which is a bug") {
				t.Fatal(outcome.Refusal)
			}
		}
		for _, file := range files {
			Must(t, parse(file.After))
		}
	})
}

func (l Language) stories(t testing.TB, file string) []story {
	content, err := os.ReadFile(file)
	Must(t, err)
	var stories []story
	for _, text := range strings.Split("\n"+strings.ReplaceAll(string(content), "\r\n", "\n"), "\n=== ")[1:] {
		stories = append(stories, l.parseStory(t, strings.TrimRight(text, "\n")+"\n"))
	}
	if len(stories) == 0 {
		t.Fatal(file, "has no story")
	}
	return stories
}

func (l Language) parseStory(t testing.TB, text string) story {
	title, text, _ := strings.Cut(text, "\n")
	s := story{title: title, before: map[string]string{}, after: map[string]string{}, program: ".", session: &model.Session{}, known: map[string]model.Value{}, live: map[string]model.Value{}}
	file := ""
	for line := range strings.Lines(text) {
		word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case strings.HasPrefix(line, "---"):
			file = cmp.Or(rest, l.MainFile)
		case file != "":
			content := cmp.Or(line[1:], "\n")
			if line[0] != '+' {
				s.before[file] += content
			}
			if line[0] != '-' {
				s.after[file] += content
			}
		case word == "in" || word == "with-root":
			s.program, s.rooted = rest, word == "with-root"
		case word == "engine":
			s.session.Engine = rest
		case word == "stack":
			s.session.Stack = rest
		case word == "variables":
			s.session.Run.Variables = parseValue(t, rest)
		case word == "known":
			name, value, _ := strings.Cut(rest, " = ")
			run, address := &s.session.Run, l.Resource(name).Address
			s.known[address], run.Addresses = parseValue(t, value), append(run.Addresses, address)
			run.Values = func(address string) (live, planned model.Value) {
				if planned = s.known[address]; s.live[address].Unset() {
					return planned, planned
				}
				return s.live[address], planned
			}
		case word == "live":
			name, value, _ := strings.Cut(rest, " = ")
			s.live[l.Resource(name).Address] = parseValue(t, value)
		case word == "differs" || word == "accepted" || word == "misbound":
			e := l.Edit(t, "set "+rest)
			finding := &model.Finding{Class: model.RealChange, Effect: model.EffectUpdate, Properties: []model.Property{{Path: e.Path, Live: e.Value, Planned: e.Old}}}
			if word == "accepted" {
				finding.Decision = &model.Decision{Method: model.Accept}
			}
			e.Resource.Findings, s.session.Resources = []*model.Finding{finding}, append(s.session.Resources, e.Resource)
			if word == "misbound" {
				e.Resource.Findings = []*model.Finding{{Issue: &model.Issue{Kind: model.IssueWrongID}}, finding}
			}
		case word == "importing":
			s.edits[len(s.edits)-1].Resource.Importing = true
		case word == "new":
			resource := l.Resource(rest)
			resource.Action, s.session.Resources = model.ActionCreate, append(s.session.Resources, resource)
		case word == "imported":
			i := slices.IndexFunc(s.session.Resources, func(r *model.Resource) bool { return r.Address == l.Resource(rest).Address })
			if i < 0 {
				i, s.session.Resources = len(s.session.Resources), append(s.session.Resources, l.Resource(rest))
			}
			s.session.Resources[i].Importing = true
		case word == "once":
			s.once = true
		case word == "lf-only":
			s.onlyLF = true
		case word == "refused" || word == "caveat" || word == "at" || word == "trail":
			s.expected[len(s.edits)-1][word] = rest
		default:
			s.edits, s.expected = append(s.edits, l.Edit(t, line)), append(s.expected, map[string]string{})
		}
	}
	return s
}

// Edit reads an edit as a story spells it.
func (l Language) Edit(t testing.TB, line string) edit.Edit {
	t.Helper()
	head, values, _ := strings.Cut(strings.TrimSpace(line), " = ")
	if plain, old, found := strings.Cut(head, " was "); found {
		head, values = plain, " was "+old
	}
	words := strings.SplitN(head, " ", 3)
	op, known := map[string]edit.Op{"set": edit.Set, "remove": edit.Remove, "ignore": edit.Ignore, "import": edit.Import, "move": edit.Move}[words[0]]
	if !known || len(words) < 3 {
		t.Fatalf("%q is no edit", line)
	}
	path, err := model.ParsePath(words[2])
	Must(t, err)
	value, old, _ := strings.Cut(values, " was ")
	return edit.Edit{Resource: l.Resource(words[1]), Op: op, Path: path, Value: parseValue(t, value), Old: parseValue(t, old)}
}

func parseValue(t testing.TB, text string) model.Value {
	if text == "" {
		return model.Value{}
	}
	for word, trait := range map[string]model.Trait{"block ": model.Block, "map ": model.Map, "attribute ": model.Attribute} {
		if rest, ok := strings.CutPrefix(text, word); ok {
			return parseValue(t, rest).With(trait)
		}
	}
	value, err := model.ParseValue(text)
	Must(t, err)
	return value
}
