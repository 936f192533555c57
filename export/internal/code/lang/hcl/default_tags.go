package hcl

import (
	"bytes"
	"slices"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

var (
	tagging         = quirks.DefaultTags.Rows
	defaultTagsPath = model.Path{}.Name(tagging.Block).Index(0).Name(tagging.Argument)
)

// tagger returns the configuration of the provider that may give a resource default tags, or nil.
func (m *member) tagger() *bodyTerm {
	provider := m.provider()
	if provider == nil || m.id.kind != "resource" || !sets(provider.parts.setting(tagging.Block).block.Body, tagging.Block) {
		return nil
	}
	if planned := m.in.planned(m.name()); planned.Kind() == model.Object && !planned.Has(model.Partial) && planned.Field(tagging.All).Kind() == model.Absent {
		return nil
	}
	return provider
}

// inheritedTags returns the provider's default tags, but for those that the resource sets itself.
func (m *member) inheritedTags() shown {
	provider := m.tagger()
	if provider == nil {
		return shown{}
	}
	all := provider.property(tagging.Block)
	all.value = withoutKeysOf(m.inputs().property(tagging.Own).value, all.value.At(defaultTagsPath[1:]))
	return all
}

func withoutKeysOf(own, tags model.Value) model.Value {
	return tags.Transform(func(f model.Field) model.Field {
		if own.Kind() != model.Object || own.Field(f.Name).Unset() {
			return f
		}
		return model.Field{}
	}).With(model.Map)
}

func (m *member) inheritedTagsBack(goal reconcile.Goal) (leads, error) {
	stop := edit.Refuse("The tag comes from the provider's %s.", tagging.Block)
	if provider := m.provider(); provider != nil {
		return leads{{Term: provider, Goal: goal.Under(defaultTagsPath...)}}, stop
	}
	return nil, stop
}

// commonTagBack leads a goal within a resource's own tags to the default tags, if it is for a tag that the
// resource does not set and that most live resources have. Whether all of them do is left to the check.
func (m *member) commonTagBack(goal reconcile.Goal) (leads, error) {
	if fields := goal.Value.Fields(); len(goal.Path) == 0 && len(fields) == 1 {
		goal = reconcile.Goal{Op: goal.Op, Path: model.Path{}.Key(fields[0].Name), Value: fields[0].Value}
	}
	provider := m.tagger()
	if provider == nil || goal.Op != reconcile.Set || len(goal.Path) != 1 {
		return nil, nil
	}
	key := goal.Path[0].Name
	if !m.inputs().property(tagging.Own).value.Field(key).Unset() || !m.in.isCommonTag(tag{key, goal.Value.Text()}) ||
		reconcile.Same(m.in.planned(m.name()).Field(tagging.All).Field(key), goal.Value) {
		return nil, nil
	}
	if goal.Old = provider.At(defaultTagsPath).Field(key); reconcile.Same(goal.Old, goal.Value) {
		return nil, origin.Outdated{Why: edit.RefuseAlready("The provider's %s give this tag already, and the plan lacks it. Plan again.", tagging.Block)}
	}
	return leads{{Term: provider, Goal: goal.Under(defaultTagsPath...), Broad: true}}, nil
}

type tag struct{ key, value string }

// isCommonTag reports whether most of the diff's tagged resources have a tag in the cloud. They must be of
// two types at least, as what one type has says nothing of the resources to come.
func (e *environment) isCommonTag(t tag) bool {
	if e.commonTags == nil && e.run.Values != nil {
		e.commonTags = map[tag]bool{}
		total, counts, firstType, mixed := 0, map[tag]int{}, map[tag]string{}, map[tag]bool{}
		for _, text := range e.run.Addresses {
			live, _ := e.run.Values(text)
			address, _ := model.ParseAddress(text) // one that does not parse has no type
			if !live.Field(tagging.All).Unset() {
				total++
			}
			for _, f := range live.Field(tagging.All).Fields() {
				found := tag{f.Name, f.Value.Text()}
				if counts[found]++; counts[found] == 1 {
					firstType[found] = address.Type
				}
				mixed[found] = mixed[found] || firstType[found] != address.Type
			}
		}
		for found, count := range counts {
			e.commonTags[found] = mixed[found] && count > total/2
		}
	}
	return e.commonTags[t]
}

// defaultTagsDiffer compares a provider's configuration, which may be nil, before and after an edit.
func defaultTagsDiffer(before, after *bodyTerm) bool {
	if before == nil || after == nil {
		return false
	}
	was, is := before.property(tagging.Block), after.property(tagging.Block)
	return was.doubt != is.doubt || !reconcile.Same(was.value, is.value)
}

// tagsMove is a resource's own tags after an edit, and the inherited ones before and after.
type tagsMove struct{ own, was, is shown }

// retagging shows an edit of the default tags as the findings do. A live tag that the program lacked is a
// difference in the resource's own tags, so a default tag that ends it counts as one of those.
func retagging(m, twin *member) tagsMove {
	t := tagsMove{twin.inputs().property(tagging.Own), m.inheritedTags(), twin.inheritedTags()}
	t.was.value = withoutKeysOf(t.own.value, t.was.value)
	if m.in.run.Values == nil || t.own.value.Kind() != model.Object && !t.own.value.Unset() {
		return t
	}
	live, _ := m.in.run.Values(m.name())
	var ended []model.Field
	for _, f := range t.is.value.Fields() {
		switch {
		case !f.Value.Known() || reconcile.Same(t.was.value.Field(f.Name), f.Value) || !reconcile.Same(live.Field(tagging.All).Field(f.Name), f.Value):
		case !hasThroughout(live, f):
			t.is.failed = true // the part moves, and no property of the program shows that
		case reconcile.Same(live.Field(tagging.Own).Field(f.Name), f.Value):
			ended = append(ended, f)
			t.own.value = reconcile.Apply(t.own.value, reconcile.Goal{Path: model.Path{}.Key(f.Name), Value: f.Value})
		}
	}
	t.was.value, t.is.value = withoutKeysOf(model.ObjectValue(ended...), t.was.value), withoutKeysOf(model.ObjectValue(ended...), t.is.value)
	return t
}

// repeatedTags returns the default tags, before and after an edit, that have come to repeat one of a resource's own.
// An import leaves such a tag out of the resource's own, so the plan is to add it.
func repeatedTags(m, twin *member) (was, is model.Value) {
	before, after := m.provider(), twin.tagger()
	if after == nil {
		return was, is
	}
	own, old := twin.inputs().property(tagging.Own).value, before.At(defaultTagsPath)
	var olds, news []model.Field
	for _, f := range after.At(defaultTagsPath).Fields() {
		if set := own.Field(f.Name); !set.Unset() && (!set.Known() || reconcile.Same(set, f.Value)) && !reconcile.Same(old.Field(f.Name), f.Value) && f.Value.Known() {
			if news = append(news, f); !old.Field(f.Name).Unset() {
				olds = append(olds, model.Field{Name: f.Name, Value: old.Field(f.Name)})
			}
		}
	}
	return model.ObjectValue(olds...).With(model.Map), model.ObjectValue(news...).With(model.Map)
}

// hasThroughout reports whether each part of a live resource that takes default tags, such as an instance's disk, has one.
func hasThroughout(live model.Value, wanted model.Field) bool {
	return !slices.ContainsFunc(live.Fields(), func(f model.Field) bool {
		if f.Name == tagging.All {
			return !reconcile.Same(f.Value.Field(wanted.Name), wanted.Value)
		}
		return !hasThroughout(f.Value, wanted)
	})
}

// readsDefaultTags reports whether a module may pass default tags on in a way that is not evaluated.
func (m *module) readsDefaultTags() bool {
	return m.fault != nil || slices.ContainsFunc(m.files, func(f *parsedFile) bool {
		return bytes.Contains(f.file.Bytes, []byte(tagging.Reader)) || bytes.Contains(f.file.Bytes, []byte("."+tagging.All))
	})
}
