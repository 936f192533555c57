package model

import (
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"slices"
)

// Session is one review: a classified diff or state, and the decisions made on it. It holds no secret.
type Session struct {
	Tool Tool
	// Engine is the command that made the diff ("pulumi", "terraform" or "tofu"), if the input says.
	Engine string
	// Inputs are the base names of the files that the diff was read from.
	Inputs []string
	// Project and Stack identify a Pulumi stack, and Lineage a Terraform state, where known.
	Project, Stack, Lineage string
	// StateOnly is set when a state was read with no diff.
	StateOnly bool
	// Shared is set when names and values have been replaced by stand-ins. Such a review makes no edits.
	Shared *Sharing

	// Run serves to evaluate the program.
	Run Run

	Resources []*Resource
	Warnings  []Warning
	// Retired keeps what was decided, dropped and noted on findings that this diff no longer has.
	Retired []Retired
	// Mentions are those that were found in an earlier diff, or in values that a review file lacks. Mentioned gives all.
	Mentions []Mention
}

// Sharing describes a review that was made safe to hand over.
type Sharing struct {
	// DiffSeal and StateSeal are short checks on what the stand-ins stand for, in the diff's
	// findings and in the rest. They tell whether a session is the one that was shared.
	DiffSeal, StateSeal string
	// ObjectSeal is such a check on the ids and ARNs of the diff's resources, of which Objects were known.
	ObjectSeal string
	Objects    int
	// IDSeal is the same without the ARNs, which a plan's text hides. It is empty if there were none.
	IDSeal string
	// Scheme says how the stand-ins were made. It is 1 for a review that was shared in format 1.
	Scheme int
	// Kept lists the names that the owner agreed to show.
	Kept []string
}

// Warning is something that the reader of a review must know and that is no property to decide:
// an update whose cause is not shown, a deletion, an error, a part that could not be read.
type Warning struct {
	Address string // the resource, if it is about one
	// Effect is the gravest thing that it may stand for. What may hide a change is EffectUpdate at least.
	Effect  Effect
	Message string
	Command string // makes a better input, if one would help; shown, never run
}

// Findings yields every finding with its resource.
func (s *Session) Findings() iter.Seq2[*Resource, *Finding] {
	return func(yield func(*Resource, *Finding) bool) {
		for _, resource := range s.Resources {
			for _, finding := range resource.Findings {
				if !yield(resource, finding) {
					return
				}
			}
		}
	}
}

// Clone returns a copy whose resources, findings, decisions and notes can be changed while s is
// being read. What the diff says is never modified, so the two share it.
func (s *Session) Clone() *Session {
	clone := *s
	clone.Retired = slices.Clone(s.Retired)
	clone.Resources = slices.Clone(s.Resources)
	for i, original := range s.Resources {
		resource := *original
		resource.Findings, resource.Notes = slices.Clone(original.Findings), slices.Clone(original.Notes)
		findings := make([]Finding, len(original.Findings))
		for j, finding := range original.Findings {
			findings[j] = *finding
			findings[j].SetDisputed(slices.Clone(finding.Disputed()))
			findings[j].Notes = slices.Clone(finding.Notes)
			resource.Findings[j] = &findings[j]
		}
		clone.Resources[i] = &resource
	}
	return &clone
}

// Digest identifies the findings under review. Decisions, notes, wording, the order of the
// resources and the names of the input files do not change it.
func (s *Session) Digest() string {
	hash := sha256.New()
	line := appendString(nil, string(s.Tool))
	if s.Shared != nil {
		line = appendString(line, s.Shared.DiffSeal+s.Shared.StateSeal+s.Shared.ObjectSeal)
	}
	hash.Write(line)
	for _, resource := range byAddress(s.Resources) {
		for _, finding := range resource.Findings {
			line = appendString(line[:0], resource.Address)
			line = append(append(line, finding.Class.String()...), finding.Effect.String()...)
			for _, property := range finding.Properties {
				line = appendPath(line, property.Path)
				line = property.Planned.AppendTagged(property.Live.AppendTagged(line))
			}
			for _, side := range finding.Sides() {
				line = append(line, side.identity()...)
			}
			hash.Write(line)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}
