package hcl

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

// rival returns another root module of which a plan's text may just as well be, or "". A text
// hides the variables and most values that stay, and so may hide all that tells two roots apart.
func (p *program) rival(w *world, addresses []string) string {
	if w.listsAll || w.run.Workspace != "" || w.run.Folder == "" || w.run.Values == nil {
		return ""
	}
	r := p.repository()
	if inside, ok := paths.Inside(p.folder.Abs("."), w.run.Folder); ok && r.owner(inside+"/plan") == "." {
		return ""
	}
	for _, dir := range slices.Sorted(maps.Keys(r.uses)) {
		if dir == "." || dir == w.root.module.dir || r.called[dir] {
			continue
		}
		if other, err := p.evaluate(p.environment(dir)); err == nil && p.fits(w, other, addresses) {
			return dir
		}
	}
	return ""
}

// fits reports whether another root module has the plan's resources, and nothing that is shown speaks for this one.
func (p *program) fits(w, other *world, addresses []string) (fits bool) {
	for _, address := range addresses {
		m, _, err := p.locate(w, address)
		if err != nil {
			continue
		}
		twin, _, err := p.locate(other, address)
		if err != nil {
			return false
		}
		live, planned := w.run.Values(address)
		id := live.Field("id").Text() + " " + w.run.IDs[address]
		for _, goal := range reconcile.Diff(twin.inputs().At(nil), m.inputs().At(nil), false) {
			own, shown := goal.Value, planned.At(goal.Path)
			isName := slices.ContainsFunc(identities, goal.Path.Equal) && own.Kind() == model.String
			if own.Known() && !own.Unset() && reconcile.Same(own, shown) || isName && strings.Contains(id, own.Text()) ||
				goal.Old.Known() && !goal.Old.Unset() && shown.Known() && !shown.Unset() && !reconcile.Same(goal.Old, shown) {
				return false
			}
		}
		fits = true
	}
	return fits
}
