package export

import (
	"context"
	"slices"

	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// SolveAuthor signs the notes that say why `settle solve` gave up an edit.
const SolveAuthor = "settle solve"

// Entry is a decision that calls for an edit, and what a bundle made of it.
type Entry struct {
	Resource *model.Resource
	Finding  *model.Finding
	// Label says what was decided, and whether that rests on a guess.
	Label string
	Place model.Position
	// Change is the same for the entries of one diff that one change of the text settles, and otherwise 0.
	Change int
	// ByHand says why the edit was not made.
	ByHand string
	// Caveat says what else an edit that was made affects, such as another workspace.
	Caveat string
}

// NeedsCheck reports whether the edit rests on a guess or has a caveat. Whoever decided on a shared review saw no code, and so no caveat.
func (e Entry) NeedsCheck() bool { return e.Finding.Evidence == model.EvidenceGuess || e.Caveat != "" }

// TakeSuggestions decides each undecided finding that has a suggestion. One with a stale or disputed
// decision is left for a person.
func (w *Workspace) TakeSuggestions(ctx context.Context, session *model.Session) error {
	w.Use(session)
	for resource, finding := range session.Findings() {
		if !finding.Open() {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if decision, ok := w.Suggest(resource, finding); ok {
			finding.Decision = &decision
		}
	}
	return nil
}

// Made lists the edits that the bundle makes, and Added those that the earlier bundle did not.
func (b *Bundle) Made() []Entry { return b.entries(slices.Concat(b.earlier, b.tasks), (*task).isMade) }

// Added is Made without the edits of the earlier bundle.
func (b *Bundle) Added() []Entry { return b.entries(b.tasks, (*task).isMade) }

// ByHand lists the edits that are left to the user.
func (b *Bundle) ByHand() []Entry { return b.entries(b.tasks, (*task).isRefused) }

// AddsEdits reports whether any file or the state differs from the earlier bundle's.
func (b *Bundle) AddsEdits() bool { return b.adds }

func (t *task) isMade() bool { return len(t.edits) > 0 && !t.isRefused() }

func (b *Bundle) entries(tasks []*task, wanted func(*task) bool) (entries []Entry) {
	for _, t := range tasks {
		if wanted(t) {
			label, _ := b.workspace.subject(t.resource, t.finding).Describe(t.decision)
			if t.finding.Evidence == model.EvidenceGuess {
				label += " (rests on a guess)"
			}
			entry := Entry{Resource: t.resource, Finding: t.finding, Label: label, Place: t.place, Change: t.change, ByHand: secret.Scrub(t.refusal)}
			if t.isMade() {
				entry.Caveat = secret.Scrub(t.caveat)
			}
			entries = append(entries, entry)
		}
	}
	return entries
}
