package pulumi

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// property is all that a step holds of one top-level property.
type property struct {
	name                                     string
	oldInput, oldOutput, newInput, newOutput jsonscan.Raw
	defaulted                                bool // the provider put it into the new inputs
	details                                  []detail
	replacing                                []string
}

// properties is sorted by name.
type properties []property

func (ps properties) find(name string) *property {
	at, found := slices.BinarySearchFunc(ps, name, func(p property, name string) int { return strings.Compare(p.name, name) })
	if !found {
		return nil
	}
	return &ps[at]
}

// changes decodes the properties that differ, and no others. A bridged provider compares with the
// old outputs alone, so there a value that only the old inputs hold is not live.
func (st *step) changes(bridged bool) []diff.Change {
	ps := st.properties()
	changes := make([]diff.Change, 0, len(ps))
	hasPlan := hasMembers(st.new.outputs) && st.op != opImport
	for i := range ps {
		p := &ps[i]
		if engineKeys[p.name] != "" && p.oldOutput == "" && p.oldInput == "" && p.newInput == "" {
			continue // the engine's way to give a reason of its own
		}
		change := diff.Change{Name: p.name, Live: p.live(bridged && hasMembers(st.old.outputs))}
		p.plan(&change, hasPlan)
		p.locate(&change)
		if !st.old.present { // named, but with no state to say what it was
			change.Live = model.CutValue("")
		}
		changes = append(changes, change)
	}
	return changes
}

func (st *step) properties() properties {
	names := st.differingNames()
	slices.Sort(names)
	names = slices.Compact(names)
	ps := make(properties, 0, len(names))
	for _, name := range names {
		if name != "" && !isBookkeeping(name) {
			ps = append(ps, property{name: name})
		}
	}
	each := func(raw jsonscan.Raw, keep func(*property, jsonscan.Raw)) {
		for name, value := range raw.Members() {
			if p := ps.find(name); p != nil {
				keep(p, value)
			}
		}
	}
	each(st.old.inputs, func(p *property, raw jsonscan.Raw) { p.oldInput = raw })
	each(st.old.outputs, func(p *property, raw jsonscan.Raw) { p.oldOutput = raw })
	each(st.new.inputs, func(p *property, raw jsonscan.Raw) { p.newInput = raw })
	each(st.new.outputs, func(p *property, raw jsonscan.Raw) { p.newOutput = raw })
	for _, name := range defaultsOf(st.new.inputs) {
		if p := ps.find(name); p != nil {
			p.defaulted = true
		}
	}
	for _, d := range st.details {
		if p := ps.find(rootOf(d.path)); p != nil {
			p.details = append(p.details, d)
		}
	}
	for _, path := range st.replacing {
		if p := ps.find(rootOf(path)); p != nil {
			p.replacing = append(p.replacing, path)
		}
	}
	return ps
}

func (st *step) differingNames() []string {
	names := make([]string, 0, len(st.differing)+len(st.replacing)+len(st.details))
	for _, path := range st.differing {
		names = append(names, rootOf(path))
	}
	for _, path := range st.replacing {
		names = append(names, rootOf(path))
	}
	for _, d := range st.details {
		names = append(names, rootOf(d.path))
	}
	if !st.listsChanges() && st.old.present && st.new.present {
		for _, field := range differences(st.old.inputs, st.new.inputs) {
			names = append(names, field.name)
		}
	}
	if st.op.family() == opReplace {
		for name, value := range st.new.outputs.Members() {
			if isUnknownSentinel(value.Text()) {
				names = append(names, name)
			}
		}
	}
	// Every replacement gets a new id, which is no property unless the program sets one.
	return slices.DeleteFunc(names, func(name string) bool { return name == "id" && st.new.inputs.Get("id") == "" })
}

func (p *property) live(outputsOnly bool) model.Value {
	raw := p.oldOutput
	if raw == "" && !outputsOnly {
		raw = p.oldInput
	}
	live := decode(raw)
	// A secret's mask hides that there is no value behind it, but an addition shows it.
	if live.Kind() == model.Secret && len(p.details) == 1 && p.details[0].path == p.name && p.details[0].adds && !p.details[0].inInput {
		return model.Value{}
	}
	return live
}

// plan sets the planned value of a change and says where it comes from.
func (p *property) plan(change *diff.Change, hasPlan bool) {
	var output model.Value
	if hasPlan {
		output = decode(p.newOutput)
	}
	change.Origin = model.OriginProvider
	if p.newInput.Unset() {
		switch {
		case !hasPlan || output.Equal(change.Live) || output.Unset() && change.Live.Unset():
			// A plan that repeats the old value, although the two differ, has not told the new one.
		case output.Unset():
			change.Planned = model.NullValue()
		default:
			change.Planned = output
		}
		return
	}
	change.Planned = decode(p.newInput)
	if p.defaulted {
		return
	}
	change.Origin = model.OriginProgram
	if change.Planned.Kind().Nested() {
		root := model.Path{{Name: p.name}}
		marks := change.Marks()
		change.Planned, marks.Defaulted = fillIn(change.Planned, output, root, nestedDefaults(p.newInput, root, nil))
		change.Mark(marks)
	}
}

// locate lists the paths of a change that differ and that force replacement.
func (p *property) locate(change *diff.Change) {
	marks := change.Marks()
	for _, d := range p.details {
		path := parsePath(d.path)
		if throughBookkeeping(path) {
			continue
		}
		path = fitPath(path, change.Live, change.Planned)
		marks.Paths = appendPath(marks.Paths, path)
		if d.replaces {
			marks.Replace = appendPath(marks.Replace, path)
		}
	}
	if len(marks.Replace) == 0 {
		for _, path := range p.replacing {
			marks.Replace = appendPath(marks.Replace, fitPath(parsePath(path), change.Live, change.Planned))
		}
	}
	change.Mark(marks)
}

// appendPath leaves out a repeat of the last path, which is what shortened paths make.
func appendPath(paths []model.Path, path model.Path) []model.Path {
	if len(paths) > 0 && slices.Equal(paths[len(paths)-1], path) {
		return paths
	}
	return append(paths, path)
}

// mentionsDefaults leaves out the opening quote, as a search is faster for a rare first byte.
func mentionsDefaults(raw jsonscan.Raw) bool { return strings.Contains(string(raw), `__defaults"`) }

func defaultsOf(object jsonscan.Raw) []string {
	if !mentionsDefaults(object) {
		return nil
	}
	return object.Get("__defaults").Texts()
}

// nestedDefaults appends the paths that __defaults lists anywhere inside an input.
func nestedDefaults(input jsonscan.Raw, at model.Path, paths []model.Path) []model.Path {
	if !mentionsDefaults(input) {
		return paths
	}
	for i, item := range input.Items() {
		paths = nestedDefaults(item, at.Index(i), paths)
	}
	for name, value := range input.Members() {
		if name == "__defaults" {
			for _, member := range value.Texts() {
				paths = append(paths, at.Name(member))
			}
		} else if value.IsObject() || value.IsArray() {
			paths = nestedDefaults(value, at.Name(name), paths)
		}
	}
	return paths
}

// fillIn adds to an input the members that only its planned output has, and appends their paths.
// Outputs may order a set otherwise, so a list's item is filled in only from one that agrees with it.
func fillIn(input, output model.Value, at model.Path, paths []model.Path) (model.Value, []model.Path) {
	if input.Kind() != output.Kind() || !input.Kind().Nested() {
		return input, paths
	}
	if input.Kind() == model.List {
		items := make([]model.Value, len(input.Fields()))
		for i, field := range input.Fields() {
			items[i] = field.Value
			if len(output.Fields()) == len(items) && agrees(field.Value, output.Fields()[i].Value) {
				items[i], paths = fillIn(field.Value, output.Fields()[i].Value, at.Index(i), paths)
			}
		}
		return model.ListValue(items...), paths
	}
	fields := slices.Clone(input.Fields())
	for _, field := range output.Fields() {
		own := input.Field(field.Name)
		switch {
		case own.Kind().Nested():
			field.Value, paths = fillIn(own, field.Value, at.Name(field.Name), paths)
		case own.Kind() != model.Absent:
			continue
		default:
			paths = append(paths, at.Name(field.Name))
		}
		fields = append(fields, field)
	}
	return model.ObjectValue(fields...), paths
}

// agrees reports whether output has each plain member that an input object sets.
func agrees(input, output model.Value) bool {
	return input.Kind() == model.Object && !slices.ContainsFunc(input.Fields(), func(field model.Field) bool {
		return !field.Value.Kind().Nested() && field.Value.Known() && !field.Value.Unset() && !field.Value.Equal(output.Field(field.Name))
	})
}

// difference is a member that two objects do not share.
type difference struct {
	name          string
	before, after model.Value
}

// differences compares two objects, by name. Members that are written alike count as the same,
// masked secrets too, and so do absent and null.
func differences(before, after jsonscan.Raw) (found []difference) {
	if before == after {
		return nil
	}
	left := map[string]jsonscan.Raw{}
	for name, value := range before.Members() {
		left[name] = value
	}
	compare := func(name string, a, b jsonscan.Raw) {
		if a == b || a.Unset() && b.Unset() || isBookkeeping(name) {
			return
		}
		if d := (difference{name, decode(a), decode(b)}); !d.before.Equal(d.after) && !a.Value().Equal(b.Value()) {
			found = append(found, d)
		}
	}
	for name, value := range after.Members() {
		compare(name, left[name], value)
		delete(left, name)
	}
	for name, value := range left {
		compare(name, value, "")
	}
	slices.SortFunc(found, func(a, b difference) int { return strings.Compare(a.name, b.name) })
	return found
}
