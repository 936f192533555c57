package export

import (
	"errors"
	"fmt"
	"strings"

	"example.com/settle/export/internal/share"
	"example.com/settle/internal/base/english"
	"example.com/settle/model"
)

// Disclosure says what a shared review gives away.
type Disclosure = share.Disclosure

// Share returns a copy of a review in which stand-ins replace names, ids, addresses and free text.
// Classes, effects and the names in keep stay. Adopt maps the decisions made on it back onto the session.
func Share(session *model.Session, published share.Published, keep ...string) (*model.Session, Disclosure, error) {
	if session.Shared != nil {
		return nil, Disclosure{}, errors.New("this review is shared already: send it as it is")
	}
	shared, disclosure := share.Make(session, published, keep)
	return shared, disclosure, nil
}

// Adopt takes the decisions and notes of saved into target, which is a fresh diff or another
// review. It carries over and merges as model.Session.Merge does, and first maps a shared review
// back if target is its original. The notice says what was taken. Neither it nor an error names
// the file. After an error, target is as it was.
func Adopt(target, saved *model.Session) (notice string, err error) {
	switch {
	case saved.Tool != target.Tool:
		return "", fmt.Errorf("it reviews a %s diff, and the other input is from %s", saved.Tool, target.Tool)
	case target.Shared == nil && saved.Shared != nil:
		return adoptShared(target, saved)
	case target.Shared != nil && saved.Shared == nil:
		return "", errors.New("an original review cannot be merged into a shared one: name the original first")
	case target.Shared != nil && saved.Digest() != target.Digest():
		return "", errors.New("the two reviews were shared from different inputs, so their stand-ins differ: open each beside its original")
	default:
		return target.Merge(saved).String(), nil
	}
}

// DropOwnDecisions takes out of an answer the decisions that were shared from own, and counts them.
// Beside own they would bring back what has been dropped there since.
func DropOwnDecisions(answer, own *model.Session) int { return share.DropOwnDecisions(answer, own) }

// Unanswered names the findings that own has decided and the answer to it has not, as when the answer dropped a decision.
func Unanswered(answer, own *model.Session) []string { return share.Unanswered(answer, own) }

// CompareRounds orders answers so that one comes before those that were shared with its decisions and notes in them.
func CompareRounds(a, b *model.Session) int { return share.SharedUpTo(a).Compare(share.SharedUpTo(b)) }

func adoptShared(target, saved *model.Session) (notice string, err error) {
	restored, refused, err := share.Restore(saved, target)
	if err != nil {
		return "", fmt.Errorf("%w: open it with the inputs, --state and --program that it was shared from, "+
			"and save that review to carry it over to a newer diff", err)
	}
	notice = target.Merge(restored).String()
	if refused > 0 {
		notice += fmt.Sprintf("; %d refused and kept as notes, as a typed value holds a stand-in that does not map back", refused)
	}
	worded, unknown := share.Unmapped(restored)
	if worded > 0 {
		notice += "; stand-ins stay in " + english.Count(worded, "note") + ", as only the review that was shared has their words"
	}
	if len(unknown) > 0 {
		const most = 5
		notice += "; nothing in these inputs goes by what the notes call " + strings.Join(english.AtMost(most, unknown), ", ") +
			" (mistyped, or shared from other inputs or flags)"
	}
	return notice, nil
}
