package share

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/settle/model"
)

// ErrOtherDiff means that a review was not shared from the session that it is restored against.
var ErrOtherDiff = errors.New("its stand-ins do not fit this diff")

// ErrOtherObjects means that the stand-ins fit, but the ids do not.
var ErrOtherObjects = errors.New("it seems to be of other live objects, such as another workspace's")

// errFewerObjects means that the input lacks some of what the seal covers, so that it proves nothing.
var errFewerObjects = errors.New("this input shows fewer ids and ARNs than the one that was shared, " +
	"as a plan's text does beside its JSON, so settle cannot rule out other live objects")

// Restore returns a shared review in the terms of original, ready to be merged into it. A typed
// value with a stand-in that cannot be mapped back becomes a note, and is counted as refused.
func Restore(shared, original *model.Session) (restored *model.Session, refused int, err error) {
	r, secrets, err := newRestorer(shared, original)
	if err != nil {
		return nil, 0, err
	}
	if err := r.checkObjects(shared, original); err != nil {
		return nil, 0, err
	}
	own, noted := map[[2]string]*model.Finding{}, map[string][]model.Note{}
	for _, resource := range original.Resources {
		noted[resource.Address] = resource.Notes
		for _, finding := range resource.Findings {
			own[[2]string{resource.Address, finding.Title()}] = finding
		}
	}
	// An earlier release may have given a stand-in to what is now withheld. That maps back to no text.
	safe := maps.Clone(r)
	for text := range secrets {
		maps.DeleteFunc(safe, func(_, original string) bool { return strings.Contains(text, original) })
	}
	wordy := maps.Clone(safe) // good enough for notes, and not for a value that goes into the program
	wordy.learnEchoes(shared, original)
	restored = shared.Clone()
	restored.Shared, restored.Lineage, restored.Retired = nil, "", nil // what was retired before sharing has no part in the answer
	for _, resource := range restored.Resources {
		resource.Address, resource.Type, resource.Name = r.text(resource.Address), r.text(resource.Type), r.text(resource.Name)
		resource.Notes = wordy.notes(withoutEchoes(resource.Notes, noted[resource.Address]))
		for _, finding := range resource.Findings {
			rewriteFinding(finding, func(p model.Property) model.Property {
				p = r.property(p)
				p.Live, p.Planned = secrets.withhold(p.Live), secrets.withhold(p.Planned)
				return p
			})
			if issue := finding.Issue; issue != nil {
				finding.Issue = &model.Issue{Kind: issue.Kind, ID: r.text(issue.ID), From: r.text(issue.From), Related: each(issue.Related, r.text)}
			}
			finding.SetDropped(nil) // an answer takes back none of the owner's decisions
			if own := own[[2]string{resource.Address, finding.Title()}]; own != nil {
				dropEchoes(finding, own)
				keepLatest(finding, own)
				rejudge(finding, own)
			}
			refused += safe.commentary(finding, wordy)
		}
	}
	return restored, refused, nil
}

// restorer maps stand-ins, and texts that hold them, to the originals.
type restorer map[string]string

// checkObjects fails unless a seal vouches for original's live objects, or one side knows of none.
// Other resources may differ now than did then, and a state adds the ARNs that a plan's text hides.
func (r restorer) checkObjects(shared, original *model.Session) error {
	differed := set{}
	for _, resource := range shared.Resources {
		differed[r.text(resource.Address)] = differs(resource)
	}
	most := 0
	for _, chosen := range []func(*model.Resource) bool{differs, func(own *model.Resource) bool { return differed[own.Address] }} {
		for _, withARNs := range []bool{true, false} {
			seal, count := sealObjects(original, chosen, withARNs)
			if count == shared.Shared.Objects && seal == shared.Shared.ObjectSeal || withARNs && count > 0 && seal == shared.Shared.IDSeal {
				return nil
			}
			most = max(most, count)
		}
	}
	switch {
	case most == 0 || shared.Shared.Objects == 0:
		return nil
	case most < shared.Shared.Objects:
		return errFewerObjects
	default:
		return ErrOtherObjects
	}
}

// newRestorer takes as much of the table as the seals vouch for. The program or the state may have
// added values and URNs since the diff was shared, so it also tries the original without them. It
// returns the secrets that the table holds too.
func newRestorer(shared, original *model.Session) (restorer, set, error) {
	var partial restorer
	published := shownIn(shared)
	fit := func(candidate *model.Session) restorer {
		m := newMasker(original.Tool, published, *shared.Shared)
		_, diff, state := m.facts(candidate)
		switch {
		case m.seal(diff) != shared.Shared.DiffSeal:
		case m.seal(state) == shared.Shared.StateSeal:
			return restorerOf(m.entries[:state])
		case partial == nil && (diff > 0 || shared.Verdict().Findings == 0):
			partial = restorerOf(m.entries[:diff])
		}
		return nil
	}
	if r := fit(original); r != nil {
		return r, nil, nil
	}
	earlier, secrets := asShared(shared, original)
	if earlier != nil {
		if r := fit(earlier); r != nil {
			return r, secrets, nil
		}
	}
	for _, poorer := range [][]func(*model.Resource){{hideValues}, {hideURN}, {hideValues, hideURN}} {
		if partial != nil {
			break
		}
		candidate := original.Clone()
		for _, hide := range poorer {
			for _, resource := range candidate.Resources {
				hide(resource)
			}
		}
		if r := fit(candidate); r != nil {
			return r, nil, nil
		}
	}
	if partial == nil {
		return nil, nil, ErrOtherDiff
	}
	return partial, secrets, nil
}

func hideValues(resource *model.Resource) {
	for _, finding := range resource.Findings {
		rewriteFinding(finding, func(p model.Property) model.Property { return model.Property{Path: p.Path} })
	}
}

func hideURN(resource *model.Resource) {
	if resource.HasURN() {
		resource.Address = model.ShortAddress(resource.Type, resource.Name)
	}
}

func restorerOf(entries []entry) restorer {
	r := make(restorer, len(entries))
	for _, e := range entries {
		r[e.shared] = e.original
	}
	return r
}

// text maps back what it can, and leaves the other stand-ins.
func (r restorer) text(s string) string {
	if original, found := r[s]; found {
		return original
	}
	return standInPattern().ReplaceAllStringFunc(s, func(standIn string) string {
		if original, found := r[standIn]; found {
			return original
		}
		return standIn
	})
}

// content is like text for a value, in which a JSON document needs the originals escaped.
func (r restorer) content(s string) string {
	if _, whole := r[s]; whole || !isDocument(s) {
		return r.text(s)
	}
	return jsonToken().ReplaceAllStringFunc(s, func(token string) string {
		if token[0] == '"' {
			return rewriteLiteral(token, r.content)
		}
		return r.text(token)
	})
}

func (r restorer) value(v model.Value) model.Value {
	switch v.Kind() {
	case model.Cut:
		return model.CutValue(r.content(v.Text()))
	case model.String:
		return model.StringValue(r.content(v.Text()))
	case model.Number:
		return model.NumberValue(r.text(v.Text()))
	default:
		return v.Transform(func(field model.Field) model.Field {
			return model.Field{Name: r.text(field.Name), Value: r.value(field.Value)}
		})
	}
}

func (r restorer) property(p model.Property) model.Property {
	p.Path = each(p.Path, func(step model.Step) model.Step {
		step.Name = r.text(step.Name)
		return step
	})
	p.Live, p.Planned = r.value(p.Live), r.value(p.Planned)
	return p
}

func (r restorer) notes(notes []model.Note) []model.Note {
	return each(notes, func(note model.Note) model.Note {
		note.Author, note.Text = r.text(note.Author), r.text(note.Text)
		return note
	})
}

func (r restorer) commentary(f *model.Finding, wordy restorer) (refused int) {
	f.Notes = wordy.notes(f.Notes)
	rewriteDecisions(f, func(d model.Decision) (model.Decision, bool) {
		d.Value, d.Note = r.value(d.Value), wordy.text(d.Note)
		if !holdsStandIn(d.Value) {
			return d, true
		}
		note := d.AsNote()
		note.Text += " (refused: the value holds a stand-in that does not map back)"
		f.Notes = append(f.Notes, note)
		refused++
		return d, false
	})
	return refused
}

// holdsStandIn reports whether anything in v looks like a stand-in.
func holdsStandIn(v model.Value) bool {
	if document := v.Document(); !document.Unset() { // its escapes could hide one
		return holdsStandIn(document)
	}
	return leftoverPattern().MatchString(v.Text()) || slices.ContainsFunc(v.Fields(), func(field model.Field) bool {
		return leftoverPattern().MatchString(field.Name) || holdsStandIn(field.Value)
	})
}

// DropOwnDecisions takes out of an answer the decisions that were shared from own, and counts them. Those that own
// never had stay, such as the decisions of an earlier answer that was named beside it when it was shared.
// The notes of the others are retired: Restore takes nothing from there, but learns what their stand-ins mean.
func DropOwnDecisions(answer, own *model.Session) (dropped int) {
	had := timesIn(own)
	for resource, f := range answer.Findings() {
		dropped += dropMasked(f, func(d model.Decision) bool {
			if !had[d.Time.Unix()] {
				return false
			}
			if d.Note != "" {
				answer.Retired = append(answer.Retired, model.Retired{Address: resource.Address, Title: f.Title(), Notes: []model.Note{d.AsNote()}})
			}
			return true
		})
	}
	return dropped
}

// timesIn returns the seconds in which the notes and decisions of s were made, also the decisions that it has dropped.
func timesIn(s *model.Session) map[int64]bool {
	times := map[int64]bool{}
	add := func(dropped []model.Dropped) {
		for _, d := range dropped {
			times[d.Time.Unix()] = true
		}
	}
	eachWriting(s, func(note model.Note, _ *model.Decision) { times[note.Time.Unix()] = true })
	for _, f := range s.Findings() {
		add(f.Dropped())
	}
	for _, retired := range s.Retired {
		add(retired.Dropped)
	}
	return times
}

// Unanswered names the findings that own has decided and the answer to it has not. An answer does not
// tell a decision that was dropped from one that it never held. It returns nil if the answer is to another review.
func Unanswered(answer, own *model.Session) (names []string) {
	decided := map[[2]string]bool{}
	for resource, f := range own.Findings() {
		if f.Decision != nil {
			decided[[2]string{resource.Address, f.Title()}] = true
		}
	}
	if len(decided) == 0 || answer.Tool != own.Tool {
		return nil
	}
	restored, _, err := Restore(answer, own)
	if err != nil {
		return nil
	}
	for i, resource := range restored.Resources {
		for j, f := range resource.Findings {
			given := answer.Resources[i].Findings[j] // the restored one has lost the copies of own's decisions
			if given.Decision == nil && given.Stale == nil && len(given.Disputed()) == 0 && decided[[2]string{resource.Address, f.Title()}] {
				names = append(names, resource.Address+" "+f.Title())
			}
		}
	}
	return names
}

// SharedUpTo returns the time of the latest decision or note that was in an answer when it was shared.
func SharedUpTo(answer *model.Session) (latest time.Time) {
	eachWriting(answer, func(note model.Note, _ *model.Decision) {
		if isMasked(note.Author) && note.Time.After(latest) {
			latest = note.Time
		}
	})
	return latest
}

func dropMasked(f *model.Finding, chosen func(model.Decision) bool) (dropped int) {
	rewriteDecisions(f, func(d model.Decision) (model.Decision, bool) {
		drop := isMasked(d.Author) && chosen(d)
		if drop {
			dropped++
		}
		return d, !drop
	})
	return dropped
}

// dropEchoes removes the masked copies of decisions and notes that own still has, which their times tell.
// Own may have its decision from an earlier answer, and the customer have shared another since.
func dropEchoes(f, own *model.Finding) {
	f.Notes = withoutEchoes(f.Notes, own.Notes)
	dropMasked(f, func(d model.Decision) bool {
		same := func(ours *model.Decision) bool { return ours != nil && ours.Time.Unix() == d.Time.Unix() }
		return same(own.Decision) || same(own.Stale) || slices.ContainsFunc(own.Disputed(), func(ours model.Decision) bool { return same(&ours) })
	})
}

// keepLatest lets the later of two decisions of the answer's author stand, and keeps the other as a note.
func keepLatest(f, own *model.Finding) {
	d, others := f.Decision, own.Disputed()
	if d == nil || d.Author == "" || isMasked(d.Author) || usualLogins()[strings.ToLower(d.Author)] {
		return
	}
	if own.Decision != nil {
		others = []model.Decision{*own.Decision}
	}
	for _, other := range others {
		switch {
		case other.Author != d.Author || other.Same(*d):
		case other.Time.Unix() < d.Time.Unix():
			record := []model.Note{other.AsNote()}
			f.SetDropped(append(f.Dropped(), model.Dropped{Method: other.Method, Time: other.Time}))
			f.Notes = append(withoutEchoes(f.Notes, record), record...)
		case other.Time.Unix() > d.Time.Unix():
			f.Decision, f.Notes = nil, append(f.Notes, d.AsNote())
		}
	}
}

// rejudge gives f today's class and effect, so that its decision holds although another release
// judged the same values otherwise. Letting through what is now known to be graver stays stale.
func rejudge(f, own *model.Finding) {
	d := f.Decision
	if d != nil && (own.Effect.Gravity() <= f.Effect.Gravity() || d.Method != model.Accept && d.Method != model.Record) {
		f.Class, f.Effect = own.Class, own.Effect
	}
}

func withoutEchoes(notes, own []model.Note) []model.Note {
	made := map[int64]bool{}
	for _, note := range own {
		made[note.Time.Unix()] = true
	}
	return slices.DeleteFunc(notes, func(n model.Note) bool { return isMasked(n.Author) && made[n.Time.Unix()] })
}

func isMasked(author string) bool { return strings.HasPrefix(author, standInPrefix+kindPerson) }
