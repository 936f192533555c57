package engine

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// neighbour is another Pulumi stack that may run edited code.
type neighbour struct {
	project string // its folder, from the program's
	stack   string
}

func (n neighbour) String() string {
	if n.project == "." {
		return n.stack
	}
	return n.stack + " of " + filepath.ToSlash(n.project)
}

// stackOf returns the stack whose settings a file holds, or "".
func stackOf(file string) string {
	name, extension := path.Base(file), path.Ext(file)
	if stack, ok := strings.CutPrefix(strings.TrimSuffix(name, extension), "Pulumi."); ok && affix.Ends(extension, ".yaml", ".yml", ".json") {
		return stack
	}
	return ""
}

// neighbours returns the other stacks that the edits may reach: those of this project unless only
// own's settings change, and those of the other projects under the root if a file outside it does.
func (c *Copy) neighbours(own string, files map[string][]byte) (found []neighbour) {
	names := slices.Collect(maps.Keys(files))
	if c.engine != pulumi || !slices.ContainsFunc(names, func(name string) bool { return stackOf(name) != own }) {
		return nil
	}
	top := c.original
	if editsOutside(files) {
		top = c.root
	}
	_ = filepath.WalkDir(top, func(file string, entry fs.DirEntry, err error) error { // the copy has read all of it
		if err == nil && entry.IsDir() && file != top && (strings.HasPrefix(entry.Name(), ".") || isInstalledPackages(file)) {
			return fs.SkipDir
		}
		if stack := stackOf(filepath.ToSlash(file)); stack != "" {
			project := projectAround(file, top)
			if from, err := filepath.Rel(c.original, project); project != "" && err == nil && (from != "." || stack != own) {
				found = append(found, neighbour{from, stack})
			}
		}
		return nil
	})
	for _, stack := range c.program.Stacks.Names {
		if stack != own && !slices.Contains(found, neighbour{".", stack}) {
			found = append(found, neighbour{".", stack})
		}
	}
	return found
}

// projectAround also finds the project of a file in its stackConfigDir.
func projectAround(file, top string) string {
	for dir := filepath.Dir(file); len(dir) >= len(top) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if tool, _ := Project(dir); tool == model.Pulumi {
			return dir
		}
	}
	return ""
}

func editsOutside(files map[string][]byte) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(files)), func(name string) bool { return strings.HasPrefix(name, "../") })
}

// unseen says, a sentence each, what the backend did not tell and what that leaves open.
func (c *Copy) unseen() []string {
	return slices.DeleteFunc([]string{c.doubt, c.program.Stacks.Failure}, func(note string) bool { return note == "" })
}

// Unplanned says, a sentence a line, what no preview has covered, such as who else may run the edited files.
func (c *Copy) Unplanned(own *model.Session, files map[string][]byte) string {
	var names []string
	for _, n := range c.neighbours(model.StackName(own.Stack), files) {
		names = append(names, n.String())
	}
	notes := c.unseen()
	switch {
	case len(names) > 0:
		notes = append(notes, "These stacks run the edited code too, and were not previewed: "+strings.Join(names, ", ")+".")
	case c.engine != pulumi && editsOutside(files):
		notes = append(notes, "Files outside the program's folder are edited, and no other program that uses them was planned.")
	}
	return strings.Join(notes, "\n")
}

// verifyOthers previews the other stacks that run edited code, against the backend, and adds to v
// what the edits change in them.
func (c *Copy) verifyOthers(ctx context.Context, trial Trial, v *Verification) error {
	own, ok := c.tool.(*pulumiTrial)
	if !ok {
		if note := c.Unplanned(trial.Session, trial.Files); note != "" {
			v.Others = append(v.Others, note)
		}
		return nil
	}
	v.Others = append(v.Others, c.unseen()...)
	for _, n := range c.neighbours(model.StackName(own.stack), trial.Files) {
		changes, failure, err := c.changesIn(ctx, trial, n, own.stack[:strings.Index(own.stack, "/")+1])
		switch {
		case err != nil:
			return err
		case failure != "":
			v.Others = append(v.Others, "The stack "+n.String()+" runs the edited code too, and could not be previewed: "+failure)
		case len(changes) > 0:
			for i := range changes {
				changes[i].Elsewhere = true
			}
			v.Results, v.Others = append(v.Results, changes...), append(v.Others, "The edits change the stack "+n.String()+" too.")
		default:
			v.Others = append(v.Others, "The edits leave the stack "+n.String()+" as it is.")
		}
	}
	return nil
}

// changesIn previews a stack with the edits and without them. An empty preview proves nothing alone,
// since the edits may have cancelled a change that the stack was to get.
func (c *Copy) changesIn(ctx context.Context, trial Trial, n neighbour, organization string) (changes []Result, failure string, err error) {
	preview := func(files map[string][]byte) (*Run, *model.Session, error) {
		r := &runner{engine: pulumi, dir: filepath.Join(c.dir, n.project), env: c.envOf(n.project), scratch: c.scratch}
		var run *Run
		err := c.edit(ctx, files)
		if err == nil {
			run, err = r.pulumiPreview(ctx, organization+n.stack)
		}
		if err == nil {
			err = c.checkRanEdits(run, r.dir)
		}
		if failure, failed := errors.AsType[*exitFailure](err); failed {
			return &Run{Failure: failure.Error()}, nil, nil
		} else if err != nil {
			return nil, nil, err
		}
		run.Neighbour = true
		session, err := trial.Classify(ctx, run, Edits{})
		return run, session, err
	}
	c.say("Previewing the stack " + n.String())
	edited, after, err := preview(trial.Files)
	if err != nil {
		return nil, "", err
	}
	c.say("Previewing the stack " + n.String() + " without the edits")
	unedited, before, err := preview(nil)
	switch {
	case err != nil:
		return nil, "", err
	case unedited.Failure != "":
		return nil, unedited.Failure, nil
	case edited.Failure != "":
		return []Result{{Address: "stack " + n.String(), Title: edited.Failure, Status: New, Effect: model.EffectBlocks, Worse: true}}, "", nil
	}
	for _, finding := range before.Findings() {
		finding.Decision = &model.Decision{Method: model.Accept} // so that another planned value shows
	}
	for _, result := range Compare(before, after, edited).Results {
		cancelled := result.Status == Gone && result.Effect != model.EffectNone
		if cancelled {
			result.Title += " (its pending change is cancelled)"
		}
		if result.Status == New || result.Worse || cancelled {
			result.Status, result.Finding, result.Worse = New, nil, result.Effect != model.EffectNone
			changes = append(changes, result)
		}
	}
	outputs := changedOutputs(unedited, edited)
	if len(outputs) > 0 { // one that holds the time, say, differs between any two previews
		again, _, err := preview(nil)
		if err != nil {
			return nil, "", err
		}
		if again.Failure == "" {
			unsteady := changedOutputs(unedited, again)
			outputs = slices.DeleteFunc(outputs, func(name string) bool { return slices.Contains(unsteady, name) })
		}
	}
	for _, name := range outputs {
		changes = append(changes, Result{Address: "stack " + n.String(), Title: "the output " + name, Status: New, Effect: model.EffectNone, Worse: true})
	}
	return changes, "", nil
}
