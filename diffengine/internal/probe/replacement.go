package probe

import (
	"context"
	"errors"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/probe/tfplugin"
	"example.com/settle/model"
)

// learnReplacement plans a change of each top-level attribute, and of all inside it, to an unknown value.
func (s *study) learnReplacement(ctx context.Context) error {
	stored := func(p *part) bool { return s.kept(p) && !p.writeOnly }
	var refused []*part
	for _, changed := range s.root.children {
		if !changed.settable() || changed.writeOnly {
			continue
		}
		selected := func(p *part) bool { return stored(p) && p.within(changed.key) }
		if err := s.planChange(ctx, selected, changed); declined(err) {
			refused = append(refused, changed)
		} else if err != nil {
			return err
		}
	}
	if len(refused) == 0 {
		return nil
	}
	// A check across attributes may pass when it knows none of them.
	err := s.planChange(ctx, stored, s.root)
	if !declined(err) {
		return err
	}
	names := make([]string, len(refused))
	for i, p := range refused {
		names[i] = p.name
	}
	return failedFor(names, err)
}

// planChange starts from samples, or from nulls if the provider wants an ARN or the like for one.
// To the SDK, a computed set that turns unknown has changed only if it was empty, so a set gets both.
func (s *study) planChange(ctx context.Context, selected selection, changed *part) error {
	err := s.planFrom(ctx, samples, selected, changed)
	if declined(err) {
		return s.planFrom(ctx, nulls, selected, changed)
	}
	if err == nil && changed.mayBeComputedSet() && !s.facts.Attributes[changed.key].ForceNew {
		// A crash on the nulls costs only this second look.
		if err := s.planFrom(ctx, nulls, selected, changed); !declined(err) && !errors.Is(err, tfplugin.ErrCrashed) {
			return err
		}
	}
	return err
}

// mayBeComputedSet goes by the nesting alone for a block, of which a schema does not say that.
func (p *part) mayBeComputedSet() bool {
	return p.nesting == tfjson.SchemaNestingModeSet || p.computed && !p.nested() && p.typ.IsSetType()
}

// planFrom plans one change of a part to unknown, and notes what in it forces a replacement.
func (s *study) planFrom(ctx context.Context, before filler, selected selection, changed *part) error {
	config := s.root.object(selected, func(p *part) model.Value {
		if p.within(changed.key) {
			return model.UnknownValue()
		}
		return before(p)
	})
	change := tfplugin.Change{Prior: s.withID(s.root.object(selected, before)), Proposed: s.withID(config), Config: config}
	plan, err := s.client.Plan(ctx, s.facts.Type, change)
	for _, key := range plan.Replace {
		// Filling in defaults may force a replacement too; each attribute answers for itself.
		if within(key, changed.key) && (key != "id" || changed.key == "id") {
			s.note(key, func(a *catalog.Attribute) { a.ForceNew = true })
		}
	}
	return err
}

// withID gives a state the id without which the SDK takes a resource to be gone.
func (s *study) withID(state model.Value) model.Value {
	i := slices.IndexFunc(s.root.children, func(p *part) bool { return p.name == "id" && !p.nested() })
	if i < 0 || !state.Field("id").Unset() {
		return state
	}
	return withMember(state, "id", samples(s.root.children[i]))
}
