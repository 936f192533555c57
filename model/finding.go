package model

import "strings"

// Class says why a property differs. No class is safe by itself; see Effect.
type Class string

// The classes.
const (
	RealChange       Class = "real-change"       // program and cloud disagree, or nothing explains it
	ConflictingPair  Class = "conflicting-pair"  // refused together, or one fact spelled twice
	EphemeralSetting Class = "ephemeral-setting" // the provider takes it but never reads it back
	ProviderDefault  Class = "provider-default"  // the provider's doing; both sides mean the same
)

// Effect says what applying the diff as it is would do.
type Effect string

// The effects.
const (
	EffectNone    Effect = "none"    // only the state changes
	EffectUpdate  Effect = "update"  // the live resource is modified
	EffectReplace Effect = "replace" // it is destroyed and made again
	EffectBlocks  Effect = "blocks"  // validation or the import fails
)

// Gravity orders effects: none is 0, then update, blocks and replace.
func (e Effect) Gravity() int {
	switch e {
	case EffectNone:
		return 0
	case EffectBlocks:
		return 2
	case EffectReplace:
		return 3
	default:
		return 1
	}
}

// Call says whether the provider sends a write for a finding whose effect is none.
type Call string

// The calls. A finding of another effect has none.
const (
	CallSilent   Call = "silent"   // the provider sends no write
	CallRestates Call = "restates" // it sends a write that repeats the live values
	CallUnknown  Call = "unknown"
)

// Cause narrows a class to what decides which remedies work.
type Cause string

// The causes.
const (
	CauseDiffers          Cause = "differs"           // the planned value is not the live one
	CauseDerived          Cause = "derived"           // the provider computes it from settings outside the resource
	CauseFollows          Cause = "follows"           // it names a resource that is replaced, and ends with that replacement
	CauseNeverRead        Cause = "never-read"        // the state lacks it because the provider does not read it
	CauseUnreadDefault    Cause = "unread-default"    // a default that only planning adds; Pulumi cannot ignore it
	CauseEqual            Cause = "equal"             // the same value, spelled another way
	CauseInvalid          Cause = "invalid"           // a value that the provider's validation refuses
	CauseRefusedTogether  Cause = "refused-together"  // the provider refuses the combination
	CauseSameFact         Cause = "same-fact"         // two properties say one thing
	CauseOldProvider      Cause = "old-provider"      // the state names an older default provider; the values are versions
	CausePendingOperation Cause = "pending-operation" // an interrupted update left it in the state
	CauseBrokenState      Cause = "broken-state"      // the state fails its integrity check
)

// Evidence says where a classification came from.
type Evidence string

// The sources of evidence, strongest first.
const (
	EvidenceInput    Evidence = "input"
	EvidenceRules    Evidence = "rules"
	EvidenceProvider Evidence = "provider" // the catalog, a probe or a schema
	EvidenceGuess    Evidence = "guess"
)

// Origin says where a planned value comes from.
type Origin string

// The origins.
const (
	OriginUnknown  Origin = ""
	OriginProgram  Origin = "program"  // the program sets it
	OriginProvider Origin = "provider" // the program leaves it out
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
	// Sides are the ways to end a conflicting pair, the suggested one first. Another finding has one
	// if keeping its live value means to write another property in its place.
	Sides []Side
	// Relations are those of the provider that its properties take part in.
	Relations []Relation
	// Issue is set if the finding is about the resource as a whole. Its one property is then named
	// after the kind of issue.
	Issue *Issue

	Decision *Decision // nil until one is made
	// Stale is a decision carried over from a diff in which this finding was different. It makes no edit.
	Stale *Decision
	// Disputed holds decisions of merged reviews that disagree. Decision is nil until one is chosen.
	Disputed []Decision
	Notes    []Note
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
