package probe

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/message"
	"example.com/settle/diffengine/internal/probe/tfplugin"
)

// The SDK walks a type's whole schema for each validation, so the number allowed is maxWork divided
// by the schema's size. Counting, rather than timing, makes a probe repeatable.
const (
	maxWork        = 4_000_000
	minValidations = 30
)

var errTooLarge = errors.New("the schema is too large to try every nested block")

// relationSearch finds relations by validating configurations that break them. It uses known values,
// as providers skip these checks for unknown ones.
type relationSearch struct {
	*study
	allowed int
}

func (s *study) learnRelations(ctx context.Context) error {
	search := &relationSearch{s, max(minValidations, maxWork/s.root.size())}
	err := search.run(ctx)
	s.facts.SortRelations()
	return err
}

func (p *part) size() int {
	size := 1
	for _, child := range p.children {
		size += child.size()
	}
	return size
}

func (s *relationSearch) run(ctx context.Context) error {
	if err := s.exploreBlock(ctx, s.root); err != nil {
		return err
	}
	// Everything at once shows relations between blocks, though a block that is refused hides its inside.
	if err := s.peel(ctx, s.kept); err != nil {
		return err
	}
	for queue := slices.Clone(s.root.children); len(queue) > 0; queue = queue[1:] {
		block := queue[0]
		if !block.nested() || !block.settable() || !slices.ContainsFunc(block.children, s.kept) {
			continue
		}
		if s.allowed <= 0 {
			return errTooLarge
		}
		if err := s.exploreBlock(ctx, block); err != nil {
			return err
		}
		if err := s.learnSingle(ctx, block); err != nil {
			return err
		}
		queue = append(queue, block.children...)
	}
	return nil
}

// exploreBlock tries a block with none of its optional children, with each alone, and with all.
func (s *relationSearch) exploreBlock(ctx context.Context, block *part) error {
	for _, target := range append([]*part{block}, block.children...) {
		if target != block && !target.optional {
			continue
		}
		if _, err := s.validate(ctx, func(p *part) bool { return p.leadsTo(target.key) }); err != nil {
			return err
		}
	}
	return s.peel(ctx, func(p *part) bool { return p.leadsTo(block.key) || slices.Contains(block.children, p) })
}

// learnSingle tries a list block twice. The framework limits a block by a validator, not in the schema.
func (s *relationSearch) learnSingle(ctx context.Context, block *part) error {
	if a := s.facts.Attributes[block.key]; !a.Block || a.Single || a.Shape != catalog.ShapeList {
		return nil
	}
	s.allowed--
	once := s.root.object(func(p *part) bool { return p.leadsTo(block.key) }, samples)
	diagnostics, err := s.client.Validate(ctx, s.facts.Type, s.root.doubled(once, block))
	for _, d := range diagnostics {
		if !d.Warning && d.Path == block.key && strings.Contains(d.Detail, "at most 1 element") {
			s.note(block.key, func(a *catalog.Attribute) { a.Single = true })
		}
	}
	return err
}

// peel validates a selection, and then finds all partners of each attribute that was refused. The SDK
// names only an attribute's first, so the ones named are taken away until none is left.
func (s *relationSearch) peel(ctx context.Context, selected selection) error {
	found, err := s.validate(ctx, selected)
	if err != nil {
		return err
	}
	done := map[string]bool{"": true}
	for _, r := range found {
		if !done[r.Subject] && s.allowed > 0 {
			done[r.Subject] = true
			if err := s.peelSubject(ctx, selected, r.Subject, found); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *relationSearch) peelSubject(ctx context.Context, selected selection, subject string, found []message.Relation) (err error) {
	removed := map[string]bool{}
	for {
		before := len(removed)
		for _, r := range found {
			if r.Subject != subject || r.Kind != message.Conflict && r.Kind != message.ExactlyOne {
				continue
			}
			for _, partner := range r.Members {
				if partner != subject {
					removed[partner] = true
				}
			}
		}
		if len(removed) == before {
			return nil
		}
		if found, err = s.validate(ctx, func(p *part) bool { return selected(p) && !removed[p.key] }); err != nil {
			return err
		}
	}
}

// validate records what the provider says of a selection, and returns the relations that it named.
func (s *relationSearch) validate(ctx context.Context, selected selection) ([]message.Relation, error) {
	s.allowed--
	diagnostics, err := s.client.Validate(ctx, s.facts.Type, s.root.object(selected, samples))
	var found []message.Relation
	for _, d := range diagnostics {
		if d.Warning {
			s.noteDeprecation(d)
		} else if r, ok := parseRelation(d); ok {
			s.record(r)
			found = append(found, r)
		}
	}
	return found, err
}

// noteDeprecation takes the message for an attribute whose schema has only the flag.
func (s *study) noteDeprecation(d tfplugin.Diagnostic) {
	if d.Detail == "" || !strings.Contains(strings.ToLower(d.Summary), "deprecated") {
		return
	}
	s.note(d.Path, func(a *catalog.Attribute) {
		if a.Deprecated == catalog.NoMessage {
			a.Deprecated = d.Detail
		}
	})
}

// membersOf returns a relation's members. A block that checks its own attributes, which it may name
// without its own path, is not among them.
func (s *study) membersOf(r message.Relation) []string {
	var inside []string
	evident := false
	for _, key := range r.Members {
		switch own := r.Subject + "." + strings.TrimPrefix(key, r.Subject+"."); {
		case key == r.Subject:
		case s.has(own):
			inside, evident = append(inside, own), evident || key == own || !s.has(key)
		default:
			return slices.Clone(r.Members)
		}
	}
	if !evident {
		return slices.Clone(r.Members)
	}
	return inside
}

// record adds a relation to the facts, where SortRelations later drops the repeats. Providers do
// name attributes that they lack, and those can never be set.
func (s *study) record(r message.Relation) {
	members := slices.DeleteFunc(s.membersOf(r), func(key string) bool { return !s.has(key) })
	if len(members) < 2 {
		return
	}
	f := s.facts
	switch r.Kind {
	case message.ExactlyOne:
		f.ExactlyOneOf = append(f.ExactlyOneOf, members)
	case message.AtLeastOne:
		f.AtLeastOneOf = append(f.AtLeastOneOf, members)
	default:
		for _, a := range members {
			for _, b := range members {
				switch {
				case r.Kind == message.Conflict && a < b:
					f.Conflicts = append(f.Conflicts, [2]string{a, b})
				case a != b && (r.Kind == message.Together || r.Kind == message.Requires && a == r.Subject):
					f.Require(a, b)
				}
			}
		}
	}
}
