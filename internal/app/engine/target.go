package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"

	"example.com/settle/model"
)

// This file is the Target guard of a preview: what the engine previews is what was reviewed. A
// finding that another workspace, stack or set of variables lacks would otherwise pass for gone.

// checkSelection compares what can be told before the engine runs.
func (c *Copy) checkSelection() error {
	if was, now := c.reviewed.Run.Workspace, c.workspace; was != "" && now != "" && was != now {
		return fmt.Errorf("the review is of the workspace %q, but %q is selected in %s; select that one, or set TF_WORKSPACE", was, now, c.program.Dir)
	}
	return nil
}

// checkState refuses a state that the backend has moved on from. A preview against it would take
// old values for the live ones, and its edits would undo what has been applied since.
func (c *Copy) checkState(ctx context.Context, state []byte) error {
	if c.compared || c.program.IsGivenState == nil {
		return nil
	}
	c.compared = true
	same := false
	backend, err := c.tool.pullState(ctx, &runner{engine: c.engine, dir: c.original, env: c.baseEnv}, state)
	if err == nil {
		same, err = c.program.IsGivenState(backend)
	}
	if err != nil {
		c.doubt = "This holds only if the given state is current, which the backend could not confirm: " + err.Error()
	} else if !same {
		return errors.New("the file given as --state is not the backend's state, which has changed since or is of another stack or workspace; " +
			"make the file again, or leave out --state")
	}
	return ctx.Err()
}

// CheckTarget returns an error if after, the diff of the copy's last preview, is of something else
// than the review before.
func (c *Copy) CheckTarget(before, after *model.Session, run *Run) error {
	difference := c.otherRun(before, after)
	if difference == "" {
		difference = otherObjects(before, after, run)
	}
	if difference == "" {
		return nil
	}
	return fmt.Errorf("this is not what was reviewed: %s. Check the folder, the workspace or stack, the variables and the credentials; "+
		"if things have moved on, make the diff again and open the review beside it", difference)
}

func (c *Copy) otherRun(before, after *model.Session) string {
	for _, pair := range []struct{ what, was, now string }{
		{"project", before.Project, after.Project},
		{"stack", model.StackName(before.Stack), model.StackName(after.Stack)},
		{"lineage", before.Lineage, after.Lineage},
	} {
		if pair.was != "" && pair.now != "" && pair.was != pair.now {
			return fmt.Sprintf("the preview is of the %s %q, and the review of %q", pair.what, pair.now, pair.was)
		}
	}
	for _, was := range before.Run.Variables.Fields() {
		if differ(was.Value, after.Run.Variables.Field(was.Name)) && !c.mayHaveEdited(was.Name) {
			return fmt.Sprintf("the variable %q has another value (is a --var-file missing, or was it edited after the plan?)", was.Name)
		}
	}
	return ""
}

// differ reports whether two values are known to differ. A variable is a string where it was given
// on the command line, and typed where a file gave it.
func differ(a, b model.Value) bool {
	if !a.Known() || !b.Known() || a.Equal(b) {
		return false
	}
	if a.Kind() == model.String || b.Kind() == model.String {
		return len(a.Fields())+len(b.Fields()) == 0 && a.Text() != b.Text()
	}
	return true
}

func (c *Copy) mayHaveEdited(variable string) bool {
	for name, data := range c.edits.Files {
		mention := variable
		if extension := path.Ext(name); extension == ".tf" || extension == ".tofu" {
			mention = `"` + variable + `"`
		} else if c.engine == terragrunt {
			return true // inputs come from anywhere
		}
		if bytes.Contains(data, []byte(mention)) {
			return true
		}
	}
	return false
}

// otherObjects compares the live objects: by id where both diffs show one, and else by the values
// that the review saw.
func otherObjects(before, after *model.Session, run *Run) string {
	absent := absentFrom(before, after, run)
	expected := 0
	for _, was := range before.Resources {
		if staysInPlan(was) {
			expected++
		}
	}
	if expected > 0 && len(absent) == expected {
		return "the preview has none of the review's resources"
	}
	mended := mendedAddresses(before)
	for _, was := range before.Resources {
		if mended[was.Address] || after.Run.Values == nil {
			continue
		}
		if then, now := before.LiveObject(was), after.LiveObject(was); then.ID != "" && now.ID != "" {
			if then.IsOther(now) {
				return was.Address + " is another live object"
			}
			continue
		}
		live, _ := after.Run.Values(was.Address)
		for _, finding := range was.Findings {
			if p := finding.Properties[0]; finding.Cause == model.CauseDiffers && isPlain(p) && !isRecorded(finding) &&
				live.At(p.Path).Kind() == p.Live.Kind() && differ(p.Live, live.At(p.Path)) {
				return fmt.Sprintf("%s of %s has another live value", p.Path, was.Address)
			}
		}
	}
	return ""
}

// isPlain reports whether every form of input shows a property's live value alike.
func isPlain(p model.Property) bool {
	return len(p.Path) == 1 && (p.Live.Kind() == model.Bool || p.Live.Kind() == model.Number ||
		p.Live.Kind() == model.String && !bytes.ContainsAny([]byte(p.Live.Text()), "{[(\n"))
}

func isRecorded(f *model.Finding) bool { return f.Decision != nil && f.Decision.Method == model.Record }

// mendedAddresses returns the resources that a decision gives another id or address.
func mendedAddresses(session *model.Session) map[string]bool {
	mended := map[string]bool{}
	for resource, finding := range session.Findings() {
		if finding.Issue != nil && finding.Decision != nil && finding.Decision.Method == model.Mend {
			mended[resource.Address], mended[finding.Issue.From] = true, true
			if finding.Issue.Kind == model.IssueWrongID {
				for _, address := range finding.Issue.Related {
					mended[address] = true
				}
			}
		}
	}
	return mended
}

// staysInPlan reports whether every later plan of the program lists the resource under its address.
func staysInPlan(r *model.Resource) bool {
	if r.Action != model.ActionUpdate && r.Action != model.ActionReplace && !r.Importing {
		return false
	}
	address, ok := model.ParseAddress(r.Address)
	return ok && address.Label == "" && address.String() == r.Address || model.IsURN(r.Address)
}

// absentFrom returns the reviewed resources that the new diff does not even list as unchanged.
func absentFrom(before, after *model.Session, run *Run) (absent []*model.Resource) {
	if !run.listsAll {
		return nil
	}
	listed := make(map[string]bool, len(after.Run.Addresses))
	for _, address := range after.Run.Addresses {
		listed[address] = true
	}
	for _, resource := range after.Resources {
		listed[resource.Address] = true
	}
	for _, was := range before.Resources {
		if staysInPlan(was) && !listed[was.Address] {
			absent = append(absent, was)
		}
	}
	return absent
}
