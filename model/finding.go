package model

import (
	"slices"
	"strings"
)

// Property is one differing property.
type Property struct {
	Path Path
	// Live is what the engine last read. Read-only members are left out, so that it can go into code.
	Live    Value
	Planned Value
	Origin  Origin
	// Ordered is set if Path has indexes, and each is known to go into a list and not into a set.
	Ordered bool
	// Required is set if the provider's validation is known to fail without the property.
	Required bool
	// HasDefault is set if leaving the property out is known to give a value that is not empty or zero.
	HasDefault bool
	// ReadOnly is set if only the provider can give it a value.
	ReadOnly bool
	// Steers is set if it may be a switch that steers the provider's own calls, up to the destroy.
	// Ignoring it, or writing the state's value over it, would disarm it.
	Steers bool
	// Erased is set if the state lacks it, and an update of another property would write that lack to the cloud.
	Erased bool
}

// Side is one way to end a conflicting pair.
type Side struct {
	Remove []Path     // members to take out of the program
	Set    []Property // members to write, each with its Live value
}

// Finding is one thing to decide.
type Finding struct {
	// Properties holds one property, or each member of a conflicting pair. It is never empty.
	Properties []Property
	Class      Class
	Effect     Effect
	Call       Call
	Cause      Cause
	Evidence   Evidence
	Reason     string
	Ties       *Ties // nil for most findings, which keeps a large review small
	// Issue is set if the finding is about the resource as a whole. Its one property is then named
	// after the kind of issue.
	Issue *Issue

	Decision *Decision // nil until one is made
	// Stale is a decision carried over from a diff in which this finding was different. It makes no edit.
	Stale  *Decision
	rivals *rivals // nil for most findings
	Notes  []Note
}

// rivals are a finding's decisions that do not stand.
type rivals struct {
	disputed []Decision
	dropped  []Dropped
}

// Disputed returns the decisions of merged reviews that disagree. Decision is nil until one is chosen.
func (f *Finding) Disputed() []Decision {
	if f.rivals == nil {
		return nil
	}
	return f.rivals.disputed
}

// Dropped returns the decisions that were taken back or overruled, or for which an equal one stands.
func (f *Finding) Dropped() []Dropped {
	if f.rivals == nil {
		return nil
	}
	return f.rivals.dropped
}

// SetDisputed replaces what Disputed returns. A copy of f keeps its own.
func (f *Finding) SetDisputed(disputed []Decision) { f.setRivals(disputed, f.Dropped()) }

// SetDropped replaces what Dropped returns. A copy of f keeps its own.
func (f *Finding) SetDropped(dropped []Dropped) { f.setRivals(f.Disputed(), dropped) }

func (f *Finding) setRivals(disputed []Decision, dropped []Dropped) {
	if f.rivals = nil; len(disputed)+len(dropped) > 0 {
		f.rivals = &rivals{disputed, dropped}
	}
}

// Undecide leaves f as if it had never had a decision.
func (f *Finding) Undecide() { f.Decision, f.Stale, f.rivals = nil, nil, nil }

// Ties bind a finding's properties to each other and to others. Findings may share them, so they never change.
type Ties struct {
	Sides     []Side
	Relations []Relation
}

// Tie replaces f's sides and relations. A copy of f keeps its own.
func (f *Finding) Tie(sides []Side, relations []Relation) {
	if f.Ties = nil; len(sides)+len(relations) > 0 {
		f.Ties = &Ties{sides, relations}
	}
}

// Sides returns the ways to end a conflicting pair, the suggested one first. Another finding has one
// if keeping its live value means to write another property in its place or beside it.
func (f *Finding) Sides() []Side {
	if f.Ties == nil {
		return nil
	}
	return f.Ties.Sides
}

// Relations returns those of the provider that f's properties take part in.
func (f *Finding) Relations() []Relation {
	if f.Ties == nil {
		return nil
	}
	return f.Ties.Relations
}

// Open reports whether f has no decision, not even a stale or disputed one, and so may take its suggestion.
func (f *Finding) Open() bool { return f.Decision == nil && f.Stale == nil && len(f.Disputed()) == 0 }

// NeverRead reports whether f differs because the provider does not read the property back.
func (f *Finding) NeverRead() bool { return f.Cause == CauseNeverRead || f.Cause == CauseUnreadDefault }

// Hidden reports whether f touches the cloud with a value that a review does not hold. Another diff may then
// show the same finding for another value.
func (f *Finding) Hidden() bool {
	hidden := func(v Value) bool { return v.Contains(Secret) || v.Contains(Cut) }
	return f.Effect != EffectNone && slices.ContainsFunc(f.Properties, func(p Property) bool {
		return hidden(p.Planned) || hidden(p.Live) && p.Planned.Contains(Unknown)
	})
}

// Title names the finding by its paths. It is unique within a resource and the same in every run.
func (f *Finding) Title() string {
	if len(f.Properties) == 1 {
		return f.Properties[0].Path.String()
	}
	paths := make([]string, len(f.Properties))
	for i, property := range f.Properties {
		paths[i] = property.Path.String()
	}
	return strings.Join(paths, " | ")
}
