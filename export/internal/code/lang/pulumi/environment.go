package pulumi

import (
	"slices"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/origin"
)

// hasEnvironment reports whether a stack's file takes config from an ESC environment.
func (p *program) hasEnvironment(stack string) bool {
	if p.stacks[stack] == "" {
		return false
	}
	file, err := p.Unit(p.stacks[stack])
	return err == nil && file.Body.Syntax.Child("environment") != nil
}

// behindEnvironment finds the resources of the stack under review that move only if its environment gives
// keys that its file lacks. The diff does not show those resources.
func (c *comparison) behindEnvironment(files eval.Files) {
	before, after := c.evaluateAs(c.project, c.stack, false), c.evaluateAs(files, c.stack, false)
	if before.Err != nil || after.Err != nil {
		c.add(origin.Move{Address: "the resources", Unsure: true})
		return
	}
	judged := movedBetween(c.before.Result, c.after)
	for _, d := range movedBetween(before, after) {
		if !slices.ContainsFunc(judged, func(other *eval.Declaration) bool {
			return slices.EqualFunc(d.Calls, other.Calls, func(a, b eval.Site) bool { return a.Node == b.Node })
		}) {
			c.add(origin.Move{Address: "the resource at " + where(d), Unsure: true})
		}
	}
}

// movedBetween returns the declarations of one run that another does not have as they are.
func movedBetween(before, after *eval.Result) []*eval.Declaration {
	stays := map[[2]uint64]bool{}
	for _, d := range after.Declarations {
		stays[[2]uint64{d.Identity, d.Print}] = true
	}
	return slices.DeleteFunc(slices.Clone(before.Declarations), func(d *eval.Declaration) bool { return stays[[2]uint64{d.Identity, d.Print}] })
}
