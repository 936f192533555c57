package model

import (
	"fmt"
	"slices"
)

// term is one of a few words that describe a finding. It takes one byte, as a review may hold
// many findings. Zero is none of them, and is spelled "".
type term interface {
	~int8
	String() string
	words() []string
}

func readTerm[T term](at *T, what, text string) error {
	i := slices.Index((*at).words(), text)
	if i < 0 {
		return fmt.Errorf("%.40q is not a known %s", text, what)
	}
	*at = T(i)
	return nil
}

// Class says why a property differs. No class is safe by itself; see Effect.
type Class int8

// The classes.
const (
	RealChange       Class = iota + 1 // program and cloud disagree, or nothing explains it
	ConflictingPair                   // refused together, or one fact spelled twice
	EphemeralSetting                  // the provider takes it but never reads it back
	ProviderDefault                   // the provider's doing; both sides mean the same
)

var classWords = []string{
	RealChange: "real-change", ConflictingPair: "conflicting-pair", EphemeralSetting: "ephemeral-setting", ProviderDefault: "provider-default",
}

func (Class) words() []string  { return classWords }
func (c Class) String() string { return classWords[c] }

// Effect says what applying the diff as it is would do.
type Effect int8

// The effects.
const (
	EffectNone    Effect = iota + 1 // only the state changes
	EffectUpdate                    // the live resource is modified
	EffectReplace                   // it is destroyed and made again
	EffectBlocks                    // validation or the import fails
)

var effectWords = []string{
	EffectNone: "none", EffectUpdate: "update", EffectReplace: "replace", EffectBlocks: "blocks",
}

func (Effect) words() []string  { return effectWords }
func (e Effect) String() string { return effectWords[e] }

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
type Call int8

// The calls. A finding of another effect has none.
const (
	CallSilent   Call = iota + 1 // the provider sends no write
	CallRestates                 // it sends a write that repeats the live values
	CallUnknown
)

var callWords = []string{
	CallSilent: "silent", CallRestates: "restates", CallUnknown: "unknown",
}

func (Call) words() []string  { return callWords }
func (c Call) String() string { return callWords[c] }

// Cause narrows a class to what decides which remedies work.
type Cause int8

// The causes.
const (
	CauseDiffers          Cause = iota + 1 // the planned value is not the live one
	CauseDerived                           // the provider computes it from settings outside the resource
	CauseFollows                           // it names a resource that is replaced, and ends with that replacement
	CauseNeverRead                         // the state lacks it because the provider does not read it
	CauseUnreadDefault                     // a default that only planning adds; Pulumi cannot ignore it
	CauseEqual                             // the same value, spelled another way
	CauseInvalid                           // a value that the provider's validation refuses
	CauseRefusedTogether                   // the provider refuses the combination
	CauseSameFact                          // two properties say one thing
	CauseOldProvider                       // the state names an older default provider; the values are versions
	CausePendingOperation                  // an interrupted update left it in the state
	CauseBrokenState                       // the state fails its integrity check
)

var causeWords = []string{
	CauseDiffers: "differs", CauseDerived: "derived", CauseFollows: "follows", CauseNeverRead: "never-read",
	CauseUnreadDefault: "unread-default", CauseEqual: "equal", CauseInvalid: "invalid", CauseRefusedTogether: "refused-together",
	CauseSameFact: "same-fact", CauseOldProvider: "old-provider", CausePendingOperation: "pending-operation", CauseBrokenState: "broken-state",
}

func (Cause) words() []string  { return causeWords }
func (c Cause) String() string { return causeWords[c] }

// Evidence says where a classification came from.
type Evidence int8

// The sources of evidence, strongest first.
const (
	EvidenceInput Evidence = iota + 1
	EvidenceRules
	EvidenceProvider // the catalog, a probe or a schema
	EvidenceGuess
)

var evidenceWords = []string{
	EvidenceInput: "input", EvidenceRules: "rules", EvidenceProvider: "provider", EvidenceGuess: "guess",
}

func (Evidence) words() []string  { return evidenceWords }
func (e Evidence) String() string { return evidenceWords[e] }

// Origin says where a planned value comes from.
type Origin int8

// The origins.
const (
	OriginUnknown  Origin = iota
	OriginProgram         // the program sets it
	OriginProvider        // the program leaves it out
)

var originWords = []string{
	OriginProgram: "program", OriginProvider: "provider",
}

func (Origin) words() []string  { return originWords }
func (o Origin) String() string { return originWords[o] }

// UnmarshalText reads a class as String spells it.
func (c *Class) UnmarshalText(text []byte) error { return readTerm(c, "class", string(text)) }

// UnmarshalText reads an effect as String spells it.
func (e *Effect) UnmarshalText(text []byte) error { return readTerm(e, "effect", string(text)) }
