package pulumi

import (
	"bytes"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/paths"
)

// neighbours returns the repository's other projects, which may share its files.
func (p *program) neighbours() []*program {
	if p.others != nil {
		return p.others
	}
	p.others = []*program{}
	names, _ := p.Search(p.Top(), paths.PulumiFiles...) // what cannot be listed is not run
	for _, name := range names {
		dir := path.Dir(name)
		if !slices.Contains(paths.PulumiFiles, path.Base(name)) || p.Abs(dir) == p.Abs(".") {
			continue
		}
		folder, err := source.Open(p.Abs(dir), p.Abs(p.Top()))
		if err != nil {
			continue
		}
		settings, err := ReadSettings(folder)
		if language := p.settings.Languages[string(settings.Runtime)]; err == nil && language != nil {
			other := newProgram(newProject(folder, settings, language()), "")
			other.stacks, other.allScripts = other.stackFiles(), p.allScripts
			p.others = append(p.others, other)
		}
	}
	return p.others
}

// texts returns the project's code and settings. It reads through the folder, since what a project reads counts as evaluated.
func (p *program) texts() (texts [][]byte) {
	names, _ := p.Walk(".", append([]string{".yaml", ".yml"}, p.language.Suffixes...)...)
	for _, name := range names {
		if file, err := p.Folder.Read(name); err == nil { // or else the engine cannot run it either
			texts = append(texts, file.Bytes)
		}
	}
	return texts
}

// packageUser returns another project that runs a file as part of a component package, which it may do in any language, or nil.
func (p *program) packageUser(name string) *program {
	for dir := path.Dir(name); ; dir = path.Dir(dir) {
		if _, err := p.Folder.Read(path.Join(dir, "PulumiPlugin.yaml")); err == nil {
			named := regexp.MustCompile(`/` + regexp.QuoteMeta(filepath.Base(p.Abs(dir))) + `/?(?:[\s"',}@]|$)`)
			for _, other := range p.neighbours() {
				if file, err := other.Folder.Read(other.settings.file); err == nil && named.Match(file.Bytes) {
					return other
				}
			}
		}
		if dir == "." || path.Base(dir) == ".." || dir == path.Dir(dir) {
			return nil
		}
	}
}

// movesNextDoor returns what the edited files change in other projects.
func (p *program) movesNextDoor(files []draft.File) (moves []origin.Move) {
	files = slices.DeleteFunc(slices.Clone(files), func(file draft.File) bool {
		name := file.Before.Path
		return (name == p.stacks[p.stack] || name == p.settings.file || p.isEntry(name)) && !p.isTakenNextDoor(name)
	})
	if len(files) == 0 {
		return nil
	}
	for _, file := range files {
		if other := p.packageUser(file.Before.Path); other != nil {
			moves = append(moves, origin.Move{Environment: "the project " + other.projectName, Address: "what the component package makes", Unsure: true})
		}
	}
	data := slices.ContainsFunc(files, func(file draft.File) bool { return form.IsDocument(file.Before.Path) })
	for _, other := range p.neighbours() {
		if !data && other.language.Chroma != p.language.Chroma { // another language can share only data
			continue
		}
		for _, stack := range other.stacksOrNone() {
			environment := "the project " + other.projectName
			if stack != "" {
				environment = "the stack " + other.shown(stack) + " of " + environment
			}
			other.baseline(stack)
			if theirs := other.among(p, files); len(theirs) > 0 {
				if after, err := other.with(theirs); err == nil {
					moves = append(moves, other.compare(stack, environment, after, theirs)...)
				}
			}
		}
	}
	return moves
}

// isTakenNextDoor reports whether another project starts from one of the engine's own files of this one, as by
// main, stackConfigDir or a link, or spells the path of its config. That is rare, so it is told without running them all.
func (p *program) isTakenNextDoor(name string) bool {
	if taken, ok := p.takenNextDoor[name]; ok {
		return taken
	}
	spelled := []byte(filepath.Base(p.Abs(path.Dir(name))) + "/Pulumi.")
	p.takenNextDoor[name] = slices.ContainsFunc(p.neighbours(), func(other *program) bool {
		entry, _ := other.language.Entry(other.project) // without one it runs nothing
		return slices.ContainsFunc(slices.AppendSeq(slices.Clone(entry), maps.Values(other.stacks)), func(start string) bool {
			target, err := other.Folder.Resolve(start)
			return err == nil && other.Abs(target) == p.Abs(name)
		}) || form.IsDocument(name) && slices.ContainsFunc(other.texts(), func(text []byte) bool { return bytes.Contains(text, spelled) })
	})
	return p.takenNextDoor[name]
}

// isEntry reports whether the engine starts a file in the project's own folder, which is no library as a rule.
func (p *program) isEntry(name string) bool {
	entry, _ := p.language.Entry(p.project)
	return path.Dir(name) == "." && slices.Contains(entry, name)
}

// stacksOrNone returns the stacks of a project next door, or one without a name.
func (p *program) stacksOrNone() []string {
	if stacks := p.otherStacks(); len(stacks) > 0 {
		return stacks
	}
	return []string{""}
}

// hasRead returns the file at an absolute path if the project has read it, and otherwise nil.
func (p *program) hasRead(absolute string) *source.File {
	return p.seen[p.Name(absolute)]
}

// among returns those of another project's edited files that this one has read, under its names for them.
func (p *program) among(owner *program, files []draft.File) (read []draft.File) {
	for _, file := range files {
		if before := p.hasRead(owner.Abs(file.Before.Path)); before != nil {
			file.Before = before
			read = append(read, file)
		}
	}
	return read
}
