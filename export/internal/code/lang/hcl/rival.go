package hcl

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

// checkRivals refuses a plan's text or a saved review that may be of another environment. Both
// lack most values that stay, and so may lack all that tells two apart.
func (p *program) checkRivals(w *world, addresses []string) error {
	if w.run.Values != nil && (w.listsAll || w.run.Workspace != "") || w.run.Folder == "" {
		return nil
	}
	r := p.repository()
	inside, ok := paths.Inside(p.folder.Abs("."), w.run.Folder)
	savedHere := ok && r.owner(inside+"/plan") == "."
	rivals := slices.Clone(p.others["."])
	for _, dir := range slices.Sorted(maps.Keys(r.uses)) {
		if dir != "." && dir != w.root.module.dir && !r.called[dir] {
			root := p.environment(dir)
			root.name = dir
			rivals = append(rivals, p.evaluateAll([]*environment{root})...)
		}
	}
	for _, other := range rivals {
		if other.root == nil {
			continue
		}
		if fits, named := p.fits(w, other, addresses); fits && named {
			return edit.Refuse("The live ids have the names of %s, so the diff seems to be of that one. %s", other.name, checkTarget)
		} else if fits && !savedHere && other.dir != "." {
			return edit.Refuse("The diff fits %s at least as well as this folder. If it is of this one, save it here, or give the plan as JSON.", other.name)
		}
	}
	return nil
}

// fits reports whether another environment has the diff's resources while nothing that is shown
// speaks for this one, and whether a live id has a name that only the other gives.
func (p *program) fits(w, other *world, addresses []string) (fits, named bool) {
	for _, d := range other.root.module.each("variable") {
		if given, _ := other.root.given(d, other.inputs); given.doubt == 0 && !w.agrees(d, given) && w.outside[d[0].id.first].why == nil {
			return false, false
		}
	}
	for _, address := range addresses {
		m, _, err := p.locate(w, address)
		if err != nil {
			continue
		}
		twin, _, err := p.locate(other, address)
		if err != nil {
			return false, false
		}
		ids, planned := w.shown(address)
		for _, goal := range reconcile.Diff(twin.inputs().At(nil), m.inputs().At(nil), false) {
			own, theirs, shown := goal.Value, goal.Old, planned(goal.Path)
			if !theirs.Known() && !theirs.Unset() && other.dir == w.dir {
				continue // the diff lends other resources' attributes to this environment alone, whichever it is of
			}
			if slices.ContainsFunc(identities, goal.Path.Equal) {
				if len(goal.Path) == 1 && isNamed(ids, theirs) && !isNamed(ids, own) {
					named = true
				} else if own.Kind() == model.String && strings.Contains(strings.Join(ids, " "), own.Text()) {
					return false, false
				}
			}
			if isGiven(own) && reconcile.Same(own, shown) || isGiven(theirs) && isGiven(shown) && !reconcile.Same(theirs, shown) {
				return false, false
			}
		}
		fits = true
	}
	return fits, named
}

func isGiven(v model.Value) bool { return v.Known() && !v.Unset() }

// isNamed reports whether a name is one of the ids, or its last part.
func isNamed(ids []string, name model.Value) bool {
	return name.Kind() == model.String && name.Text() != "" && slices.ContainsFunc(ids, func(id string) bool {
		return id[strings.LastIndexAny(id, "/:")+1:] == name.Text() || strings.HasSuffix("/"+id, "/"+name.Text())
	})
}

// shown returns what the diff shows of a resource: its live id and ARN, and its planned values.
func (e *environment) shown(address string) (ids []string, planned func(model.Path) model.Value) {
	if e.run.Values != nil {
		live, all := e.run.Values(address)
		return []string{live.Field("id").Text(), live.Field("arn").Text()}, all.At
	}
	var properties []model.Property
	if i := slices.IndexFunc(e.run.Resources, func(r *model.Resource) bool { return r.Address == address }); i >= 0 {
		for _, finding := range e.run.Resources[i].Findings {
			properties = append(properties, finding.Properties...)
		}
	}
	return []string{e.run.IDs[address], e.run.ARNs[address]}, func(at model.Path) (value model.Value) {
		if i := slices.IndexFunc(properties, func(p model.Property) bool { return p.Path.Equal(at) }); i >= 0 {
			value = properties[i].Planned
		}
		return value
	}
}
