package pulumi

import (
	"maps"
	"path"
	"slices"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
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

var (
	// importsCode matches a line of an import, in Go too.
	importsCode = lazy.Regexp(`\b(?:from|import|require)\b|^(?:[\w.]+ )?"[^"]+"$`)
	// startsFrom matches the settings by which a project finds its code and its stacks.
	startsFrom = lazy.Regexp(`^(?:main|stackConfigDir):`)
)

// follows reports whether the comparison of an edit to one file covers what a command of another makes of it.
func (p *program) follows(file, command, edited string) bool {
	if p.evaluates(p.Abs(file)) || file == p.settings.file || slices.Contains(slices.Collect(maps.Values(p.stacks)), file) {
		return true
	}
	if !form.IsDocument(edited) && affix.Ends(file, slices.Concat(p.language.Suffixes, p.language.Hosts)...) && importsCode().MatchString(command) {
		return true // see outsiders
	}
	return slices.ContainsFunc(p.neighbours(), func(other *program) bool {
		if other.Abs(other.settings.file) == p.Abs(file) && startsFrom().MatchString(command) {
			return true
		}
		return !p.isOwnAlone(edited) && (form.IsDocument(edited) || other.language.Chroma == p.language.Chroma) &&
			other.evaluates(p.Abs(file)) && other.hasRead(p.Abs(edited)) != nil
	})
}

// evaluates reports whether any stack runs or reads the file at an absolute path.
func (p *program) evaluates(absolute string) bool {
	if p.evaluated == nil {
		p.evaluated = map[string]bool{}
		stacks := p.stacksOrNone()
		if p.stack != "" {
			stacks = append(slices.Clone(p.otherStacks()), p.stack)
		}
		for _, stack := range stacks {
			r := p.baseline(stack)
			maps.Copy(p.evaluated, r.Data)
			for _, unit := range r.Units {
				p.evaluated[unit.File.Path] = true
			}
		}
	}
	return p.evaluated[p.Name(absolute)]
}

// isOwnAlone reports whether a file is one of the engine's own, from which no other project starts.
func (p *program) isOwnAlone(name string) bool {
	return (name == p.stacks[p.stack] || name == p.settings.file || p.isEntry(name)) && !p.isTakenNextDoor(name)
}

// movesNextDoor returns what the edited files change in other projects.
func (p *program) movesNextDoor(files []draft.File) (moves []origin.Move) {
	files = slices.DeleteFunc(slices.Clone(files), func(file draft.File) bool { return p.isOwnAlone(file.Before.Path) })
	if len(files) == 0 {
		return nil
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
// main, stackConfigDir or a link. That is rare, so it is told without running them all.
func (p *program) isTakenNextDoor(name string) bool {
	if taken, ok := p.takenNextDoor[name]; ok {
		return taken
	}
	p.takenNextDoor[name] = slices.ContainsFunc(p.neighbours(), func(other *program) bool {
		entry, _ := other.language.Entry(other.project) // without one it runs nothing
		return slices.ContainsFunc(slices.AppendSeq(slices.Clone(entry), maps.Values(other.stacks)), func(start string) bool {
			target, err := other.Folder.Resolve(start)
			return err == nil && other.Abs(target) == p.Abs(name)
		})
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
