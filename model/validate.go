package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// validate checks the promises that the rest of the program relies on without looking.
func (s *Session) validate() error {
	// The engine's name ends up in commands that people are told to run.
	err := cmp.Or(oneOf("tool", s.Tool, Terraform, Pulumi), oneOf("engine", s.Engine, "", "pulumi", "terraform", "tofu"))
	if err != nil {
		return err
	}
	for i, warning := range s.Warnings {
		if err := given("effect", warning.Effect); err != nil {
			return fmt.Errorf("warning %d: %w", i+1, err)
		}
	}
	for _, retired := range s.Retired {
		if err := validateDropped(retired.Dropped); err != nil {
			return fmt.Errorf("retired finding %.200q: %w", retired.Title, err)
		}
	}
	addresses, titles := make(map[string]bool, len(s.Resources)), map[string]*Resource{}
	for _, resource := range s.Resources {
		if addresses[resource.Address] {
			return fmt.Errorf("resource %.200q is listed twice", resource.Address)
		}
		addresses[resource.Address] = true
		if err := resource.validate(titles); err != nil {
			return fmt.Errorf("resource %.200q: %w", resource.Address, err)
		}
	}
	return nil
}

func oneOf[T ~string](what string, value T, allowed ...T) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%.40q is not a known %s", string(value), what)
}

func given[T term](what string, word T) error {
	if word == 0 {
		return errors.New("it has no " + what)
	}
	return nil
}

// validate notes in titles the last resource that used each title.
func (r *Resource) validate(titles map[string]*Resource) error {
	if r.Address == "" {
		return errors.New("it has no address")
	}
	for i, finding := range r.Findings {
		if err := finding.validate(); err != nil {
			return fmt.Errorf("finding %d: %w", i+1, err)
		}
		title := finding.Title()
		if titles[title] == r {
			return fmt.Errorf("finding %.200q is listed twice", title)
		}
		titles[title] = r
	}
	return oneOf("action", r.Action, ActionNone, ActionCreate, ActionUpdate, ActionReplace, ActionDelete, ActionRead)
}

func (f *Finding) validate() error {
	switch {
	case len(f.Properties) == 0:
		return errors.New("it has no property")
	case f.Decision != nil && len(f.Disputed()) > 0:
		return errors.New("it is both decided and disputed")
	}
	err := cmp.Or(
		given("class", f.Class),
		given("effect", f.Effect),
		f.Issue.validate(),
		validateProperties(f.Properties),
		f.validateDecision(f.Decision),
		f.validateDecision(f.Stale),
		validateDropped(f.Dropped()),
	)
	for _, side := range f.Sides() {
		err = cmp.Or(err, validateProperties(side.Set))
		for _, path := range side.Remove {
			err = cmp.Or(err, path.validate())
		}
	}
	for _, relation := range f.Relations() {
		err = cmp.Or(err, relation.validate())
	}
	for i := range f.Disputed() {
		err = cmp.Or(err, f.validateDecision(&f.Disputed()[i]))
	}
	return err
}

func validateDropped(dropped []Dropped) (err error) {
	for _, d := range dropped {
		err = cmp.Or(err, d.Method.validate())
	}
	return err
}

func (m Method) validate() error {
	return oneOf("method", m, Accept, Suppress, KeepLive, SetValue, Remove, KeepSide, Mend, Record)
}

func (i *Issue) validate() error {
	if i == nil {
		return nil
	}
	return oneOf("kind of issue", i.Kind, IssueExists, IssueMoved, IssueWrongID, IssueGoesAlong, IssueRefusedID)
}

func (r Relation) validate() error {
	if len(r.Members) == 0 {
		return errors.New("a relation has no member")
	}
	err := oneOf("kind of relation", r.Kind, AtMostOne, ExactlyOne, AtLeastOne, Requires)
	for _, path := range slices.Concat(r.Members, r.Given) {
		err = cmp.Or(err, path.validate())
	}
	return err
}

func validateProperties(properties []Property) (err error) {
	for _, p := range properties {
		err = cmp.Or(err, p.Path.validate())
	}
	return err
}

func (p Path) validate() error {
	switch {
	case len(p) == 0 || p[0].Kind == IndexStep:
		return errors.New("a path does not start with a property")
	case len(p) > maxDepth:
		return errors.New("a path is too long")
	default:
		return nil
	}
}

func (f *Finding) validateDecision(d *Decision) error {
	switch {
	case d == nil:
		return nil
	case d.Method == KeepSide && (d.Side < 0 || d.Side >= len(f.Sides())), d.Method != KeepSide && d.Side != 0:
		return fmt.Errorf("a decision names side %d, which it cannot keep", d.Side)
	case d.Method == SetValue && d.Value.kind == Absent:
		return errors.New("a decision to set a value has no value")
	case d.Method != SetValue && d.Value.kind != Absent:
		return errors.New("a decision has a value that it does not set")
	default:
		return d.Method.validate()
	}
}
