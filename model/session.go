package model

import "iter"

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

	Resources []*Resource
	Warnings  []Warning
}

// Sharing describes a review that was made safe to hand over.
type Sharing struct {
	// Salt makes the stand-ins of this file differ from those of any other.
	Salt string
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
