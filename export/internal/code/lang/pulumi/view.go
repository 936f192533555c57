package pulumi

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// guide is what the diff shows of a resource's properties: their names, and which are lists and
// maps. The elements of a list share its guide.
type guide struct {
	members       map[string]*guide
	folded        map[string]string
	isList, isMap bool
	planned       bool // the engine got a value for it
}

func (p *program) guideOf(resource *model.Resource) *guide {
	if resource == nil {
		return &guide{}
	}
	if p.guides[resource.Address] == nil {
		g := &guide{}
		for _, finding := range resource.Findings {
			for _, property := range finding.Properties {
				g.learn(property.Path, property.Live, property.Planned)
			}
		}
		p.guides[resource.Address] = g
	}
	return p.guides[resource.Address]
}

func (g *guide) learn(path model.Path, wanted, planned model.Value) {
	g.learnSide(path, wanted, false)
	g.learnSide(path, planned, !planned.Unset())
}

func (g *guide) learnSide(path model.Path, v model.Value, planned bool) {
	for _, step := range path {
		if g.isList = g.isList || step.Kind == model.IndexStep; step.Kind != model.IndexStep {
			g.isMap = g.isMap || step.Kind == model.KeyStep
			g = g.add(step.Name, planned)
		}
	}
	g.isList, g.isMap = g.isList || v.Kind() == model.List, g.isMap || v.Has(model.Map)
	for _, field := range v.Fields() {
		if v.Kind() == model.List {
			g.learnSide(nil, field.Value, planned)
		} else {
			g.add(field.Name, planned).learnSide(nil, field.Value, planned)
		}
	}
}

func (g *guide) add(name string, planned bool) *guide {
	if g.members == nil {
		g.members, g.folded = map[string]*guide{}, map[string]string{}
	}
	if g.members[name] == nil {
		g.members[name], g.folded[naming.Fold(name)] = &guide{}, name
	}
	g.members[name].planned = g.members[name].planned || planned
	return g.members[name]
}

var noGuide = &guide{}

func (g *guide) below(name string) *guide {
	if inner := g.members[name]; inner != nil {
		return inner
	}
	return noGuide
}

// viewer shows the program's values as the engine gets them. The zero viewer leaves keys as they are.
type viewer struct {
	marksSecrets bool // a secret is given as one, without its text, and not as an unknown
	speller      form.Speller
	guide        *guide
	at           form.Slot
	// encodes shows encoded JSON as its text and not as its members, for a value that is to be written out.
	encodes       bool
	missingIsNull bool // as in form.Semantics
}

func (w viewer) enter(name string, kind form.Kind) viewer {
	if w.guide != nil {
		w.guide, w.at = w.guide.below(name), w.at.Enter(form.Shape{Kind: kind}, model.Step{Kind: model.NameStep, Name: name})
	}
	return w
}

func (w viewer) element() viewer {
	if w.guide != nil {
		inner := *w.guide
		inner.isList = false
		w.guide, w.at = &inner, w.at.Enter(form.Shape{Kind: form.Items}, model.Step{Kind: model.IndexStep})
	}
	return w
}

// single reports whether a list of variable arguments stands for its one element.
func (w viewer) single(v *eval.Value) bool {
	return w.guide != nil && v.Loose && len(v.Entries) == 1 && !w.guide.isList
}

// kindOf tells an object of properties from a map, as far as that can be done.
func (w viewer) kindOf(v *eval.Value) form.Kind {
	switch {
	case w.guide == nil:
		return form.Entries
	case len(w.at.Path) == 0 || v.Shape == form.Fields, w.at.InMap && w.isRenamed(v):
		return form.Fields
	case v.Shape == form.Entries || w.guide.isMap:
		return form.Entries
	}
	const enough = 64
	var sample []model.Field
	for _, entry := range v.Entries[:min(len(v.Entries), enough)] {
		shown := model.StringValue("")
		if kind := entry.Value.Kind; kind == eval.List || kind == eval.Object {
			shown = model.BoolValue(true)
		} else if kind == eval.Scalar {
			shown = entry.Value.Scalar
		}
		sample = append(sample, model.Field{Name: entry.Key, Value: shown})
	}
	return w.at.KindOf(model.ObjectValue(sample...))
}

// isRenamed reports whether the engine got one of an object's keys under Pulumi's name for it.
// The SDK does that to properties, and never to the keys of a map.
func (w viewer) isRenamed(v *eval.Value) bool {
	return slices.ContainsFunc(v.Entries, func(entry *eval.Entry) bool {
		name := w.nameOf(entry.Key, form.Either)
		return name != entry.Key && w.guide.below(name).planned && v.Find(name) == nil
	})
}

// nameOf returns Pulumi's name for a key in an object of the kind.
func (w viewer) nameOf(key string, kind form.Kind) string {
	if kind == form.Entries || w.speller == nil || w.guide.members[key] != nil {
		return key
	}
	names := []string{w.guide.folded[naming.Fold(key)]}
	if kind == form.Fields {
		names = append(names, naming.FromCode(key))
	}
	for _, name := range names {
		if spelled, err := w.speller.Name(form.InArguments, name); err == nil && spelled == key {
			return name
		}
	}
	return key
}

func (w viewer) value(v *eval.Value, depth int) model.Value {
	switch {
	case v.Secret && w.marksSecrets:
		return model.SecretValue("")
	case v.Secret || depth > form.MaxNesting:
		return model.UnknownValue()
	case v.Document != nil && v.Document.Known() && v.Document.Kind != eval.Scalar:
		return w.document(v.Document, depth+1)
	case v.Pieces != nil:
		return partOfDocument(v.Pieces)
	case !v.Known() || v.Kind == eval.List && v.Print != 0:
		return model.UnknownValue()
	case v.Kind == eval.Scalar:
		return v.Scalar
	case w.single(v):
		return w.value(v.Entries[0].Value, depth+1)
	case v.Kind == eval.List:
		items, inner := make([]model.Value, len(v.Entries)), w.element()
		for i, entry := range v.Entries {
			if items[i] = inner.value(entry.Value, depth+1); items[i].Unset() {
				items[i] = model.NullValue()
			}
		}
		return model.ListValue(items...)
	}
	kind, fields := w.kindOf(v), make([]model.Field, len(v.Entries))
	for i, entry := range v.Entries {
		name := w.nameOf(entry.Key, kind)
		fields[i] = model.Field{Name: name, Value: w.enter(name, kind).value(entry.Value, depth+1)}
		if w.missingIsNull && kind == form.Entries && entry.Value.Unset() {
			fields[i].Value = model.NullValue()
		}
	}
	traits := map[form.Kind]model.Trait{form.Fields: model.Block, form.Entries: model.Map}[kind]
	if v.Print != 0 {
		traits |= model.Partial
	}
	return model.ObjectValue(fields...).With(traits)
}

func (w viewer) document(content *eval.Value, depth int) model.Value {
	members := viewer{encodes: w.encodes}.value(content, depth)
	if !w.encodes {
		return members
	}
	if text, ok := members.JSON(); ok {
		return model.StringValue(text)
	}
	return model.UnknownValue()
}

// hole stands for the unknown parts of a string while it is read as JSON.
const hole = "\uFFFC"

// partOfDocument returns the list or object that a string with unknown parts spells, or an unknown.
func partOfDocument(pieces []string) model.Value {
	if first := strings.TrimSpace(pieces[0]); !strings.HasPrefix(first, "{") && !strings.HasPrefix(first, "[") {
		return model.UnknownValue()
	}
	var text strings.Builder
	quotes := 0
	for i, piece := range pieces {
		if i > 0 { // a hole outside any string is a value of its own
			text.WriteString([]string{`"` + hole + `"`, hole}[quotes%2])
		}
		text.WriteString(piece)
		quotes += strings.Count(piece, `"`) - strings.Count(strings.ReplaceAll(piece, `\\`, ""), `\"`)
	}
	document, err := model.ParseValue(text.String())
	if err != nil {
		return model.UnknownValue()
	}
	var withUnknowns func(v model.Value) model.Value
	withUnknowns = func(v model.Value) model.Value {
		if strings.Contains(v.Text(), hole) || slices.ContainsFunc(v.Fields(), func(f model.Field) bool { return strings.Contains(f.Name, hole) }) {
			return model.UnknownValue()
		}
		return v.TransformValues(withUnknowns)
	}
	return withUnknowns(document)
}

// link is a step of a goal's path as the program has it.
type link struct {
	entry *eval.Entry // nil if the member is missing
	// read is set if code on the trail reads the member, and unset if it goes to the engine.
	read       bool
	isKey      bool // of a map
	isProperty bool // for certain
	// declared is the type that the program gives the member.
	declared string
	// unchecked is set if it is missing, and read past its holder's type, as by a cast.
	unchecked bool
}

// respell returns a goal's path below v in the program's spelling, as far as the program has it.
func (w viewer) respell(v *eval.Value, goal reconcile.Goal) (spelled model.Path, links []link) {
	path := goal.Path
	for len(path) > 0 {
		step, found := path[0], link{}
		switch {
		case v == nil:
			found.isProperty = len(links) == 0
		case w.single(v):
			spelled, links, v = spelled.Index(0), append(links, link{entry: v.Entries[0]}), v.Entries[0].Value
			continue
		case step == reconcile.Inside:
			w, v = viewer{}, v.Document
		case step.Kind == model.IndexStep:
			if w = w.element(); v.Kind == eval.List && step.Index < len(v.Entries) {
				found.entry = v.Entries[step.Index]
			}
		default:
			kind := w.kindOf(v)
			if found.entry = v.Find(step.Name); found.entry == nil && kind != form.Entries {
				if entry := v.FindFolded(step.Name); entry != nil && w.nameOf(entry.Key, kind) == step.Name {
					found.entry = entry
				}
			}
			found.isProperty = kind == form.Fields
			found.isKey = kind == form.Entries && v.Kind == eval.Object || step.Kind == model.KeyStep && kind != form.Fields
			if w = w.enter(step.Name, kind); found.entry != nil {
				step = model.Step{Kind: model.KeyStep, Name: found.entry.Key}
			} else if found.isKey {
				step.Kind = model.KeyStep
			}
		}
		if found.entry != nil {
			v = found.entry.Value
		} else if step != reconcile.Inside {
			v = nil
		}
		spelled, links, path = append(spelled, step), append(links, found), path[1:]
	}
	if v != nil && w.single(v) && goal.Op == reconcile.Set {
		return spelled.Index(0), append(links, link{entry: v.Entries[0]})
	}
	return spelled, links
}
