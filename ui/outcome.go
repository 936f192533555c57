package ui

import (
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// verified is an outcome, which holds for as long as the decision that was tried.
type verified struct {
	outcome  Outcome
	decision *model.Decision
}

// outcomeOf returns the worst outcome among findings. They are gone only if each is known to be.
func (r *review) outcomeOf(items []*board.Item) Outcome {
	worst, unchecked := Outcome(0), false
	for i := 0; i < len(items) && r.verified != nil; i++ {
		v, now := r.verified[items[i].Finding], items[i].Finding.Decision
		if v.outcome != New && v.decision != now && (v.decision == nil || now == nil || !v.decision.Same(*now)) {
			v.outcome = 0
		}
		worst, unchecked = max(worst, v.outcome), unchecked || v.outcome == 0
	}
	if worst == Gone && unchecked {
		return 0
	}
	return worst
}

func (o Outcome) tag() text.Line {
	switch o {
	case Gone:
		return text.Good.Of("gone")
	case StillThere:
		return text.Caution.Of("still")
	case New:
		return text.Danger.Of("new")
	default:
		return nil
	}
}

func (o Outcome) phrase() text.Line {
	switch o {
	case Gone:
		return text.Good.Of("Verified: gone once the edits are made.")
	case StillThere:
		return text.Caution.Of("Verified: still there once the edits are made.")
	default:
		return text.Danger.Of("New: it appears once the edits are made.")
	}
}
