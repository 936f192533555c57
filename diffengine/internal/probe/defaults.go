package probe

import (
	"context"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/probe/tfplugin"
	"example.com/settle/internal/base/english"
	"example.com/settle/model"
)

// learnDefaults plans creations. What the provider plans for an attribute left out is its default.
func (s *study) learnDefaults(ctx context.Context) error {
	refusal := s.defaultsOf(ctx, s.root, nothing)
	if declined(refusal) {
		refusal = s.defaultsOneByOne(ctx)
	}
	if refusal != nil && !declined(refusal) {
		return refusal
	}
	if err := s.nestedDefaults(ctx); err != nil {
		return err
	}
	return refusal
}

// defaultsOf plans a selection and takes the defaults of the selected blocks inside scope, and of
// scope itself. It tries unknown values first, as nothing can be derived from them.
func (s *study) defaultsOf(ctx context.Context, scope *part, selected selection) error {
	var err error
	for _, fill := range []filler{unknowns, samples} {
		config := s.root.object(selected, fill)
		var plan tfplugin.Plan
		plan, err = s.client.Plan(ctx, s.facts.Type, tfplugin.Change{Prior: model.NullValue(), Proposed: config, Config: config})
		if err == nil {
			s.collectDefaults(s.root, config, plan.State, scope)
		}
		if !declined(err) {
			break
		}
	}
	return err
}

// defaultsOneByOne is for a type that refuses its smallest configuration, as one does that needs one
// of several optional attributes. It sets all attributes but the one in question.
func (s *study) defaultsOneByOne(ctx context.Context) error {
	// The framework's schemas cannot say that a block is required.
	withBlocks := func(p *part) bool { return p.nested() && !strings.Contains(p.key, ".") }
	refusal := s.defaultsOf(ctx, s.root, withBlocks)
	if !declined(refusal) {
		return refusal
	}
	var failed []string
	for _, left := range s.root.children {
		if left.nested() || !left.optional {
			continue
		}
		err := s.defaultsOf(ctx, left, func(p *part) bool { return p != left && !p.nested() && !p.writeOnly })
		if declined(err) {
			failed = append(failed, left.name)
		} else if err != nil {
			return err
		}
	}
	return failedFor(failed, refusal)
}

// nestedDefaults opens each top-level block in turn, since one may forbid another.
func (s *study) nestedDefaults(ctx context.Context) error {
	var failed []string
	var refusal error
	for _, block := range s.root.children {
		if !block.nested() || !block.settable() {
			continue
		}
		inside := func(p *part) bool { return p.nested() && p.within(block.key) && s.kept(p) }
		err := s.defaultsOf(ctx, block, inside)
		if declined(err) {
			err = s.defaultsOf(ctx, block, func(p *part) bool { return inside(p) || !p.within(block.key) && s.kept(p) && !p.writeOnly })
		}
		if declined(err) {
			failed, refusal = append(failed, block.name), err
		} else if err != nil {
			return err
		}
	}
	return failedFor(failed, refusal)
}

// failedFor names the attributes about which the provider refused to answer, if there are any.
func failedFor(names []string, refusal error) error {
	if len(names) == 0 {
		return nil
	}
	return tfplugin.Diagnostic{Summary: "refused for " + strings.Join(english.AtMost(5, names), ", "), Detail: refusal.Error()}
}

// collectDefaults compares an element of block as it was configured and as it was planned.
func (s *study) collectDefaults(block *part, config, planned model.Value, scope *part) {
	for _, p := range block.children {
		given, value := config.Field(p.name), planned.Field(p.name)
		switch {
		case !p.settable() || !p.within(scope.key) && !p.leadsTo(scope.key):
		case p.nested():
			if sent, got := p.elements(given), p.elements(value); len(sent) == 1 && len(got) == 1 {
				s.collectDefaults(p, sent[0].Value, got[0].Value, scope)
			}
		case given.Kind() == model.Null && isDefault(p, value, block != s.root):
			if p.typ == cty.Number {
				value = model.NumberValue(value.Text())
			}
			s.note(p.key, func(a *catalog.Attribute) {
				if a.Default.Unset() {
					a.Default = value
				}
			})
		}
	}
}

// isDefault tells a default from the zero values that the SDK plans for what a block leaves out, and
// from values derived from the probe's own.
func isDefault(p *part, value model.Value, inBlock bool) bool {
	switch text := value.Text(); {
	case !value.Known() || strings.Contains(strings.ToLower(value.String()), placeholder):
		return false
	case value.Empty():
		return value.Kind() == model.String && !inBlock
	default:
		return !inBlock || !p.computed || text != "0" && text != "false"
	}
}
