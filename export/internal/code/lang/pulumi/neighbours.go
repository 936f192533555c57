package pulumi

import (
	"path"
	"path/filepath"
	"slices"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/source"
)

// neighbours returns the repository's other projects, which may share its files.
func (p *program) neighbours() []*program {
	if p.others != nil {
		return p.others
	}
	p.others = []*program{}
	names, _ := p.Walk(p.Top(), projectFiles...)
	for _, name := range names {
		dir := path.Dir(name)
		if !slices.Contains(projectFiles, path.Base(name)) || p.Abs(dir) == p.Abs(".") {
			continue
		}
		folder, err := source.Open(p.Abs(dir), p.Abs(p.Top()))
		if err != nil {
			continue
		}
		settings, err := ReadSettings(folder)
		if language := p.settings.Languages[string(settings.Runtime)]; err == nil && language != nil {
			other := newProgram(newProject(folder, settings, language()), "")
			other.stacks = other.stackFiles()
			p.others = append(p.others, other)
		}
	}
	return p.others
}

// movesNextDoor returns what the edited files change in other projects.
func (p *program) movesNextDoor(files []draft.File) (moves []origin.Move) {
	entry, _ := p.language.Entry(p.project)
	files = slices.DeleteFunc(slices.Clone(files), func(file draft.File) bool {
		name := file.Before.Path // what the engine starts in the project's own folder is no library
		return name == p.stacks[p.stack] || name == p.settings.file || path.Dir(name) == "." && slices.Contains(entry, name)
	})
	if len(files) == 0 {
		return nil
	}
	data := slices.ContainsFunc(files, func(file draft.File) bool { return isDocument(file.Before.Path) })
	for _, other := range p.neighbours() {
		if !data && other.language.Chroma != p.language.Chroma { // another language can share only data
			continue
		}
		stacks := other.otherStacks()
		if len(stacks) == 0 {
			stacks = []string{""}
		}
		for _, stack := range stacks {
			environment := "the project " + other.projectName
			if stack != "" {
				environment = "the stack " + stack + " of " + environment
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

// among returns those of another project's edited files that this one has read, under its names for them.
func (p *program) among(owner *program, files []draft.File) (read []draft.File) {
	for _, file := range files {
		name, err := filepath.Rel(p.Abs("."), owner.Abs(file.Before.Path))
		if before := p.seen[filepath.ToSlash(name)]; before != nil && err == nil {
			file.Before = before
			read = append(read, file)
		}
	}
	return read
}
