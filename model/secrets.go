package model

import "iter"

// Secrets is what was withheld on the way in, so that it can be kept out of text that comes later,
// such as the program's. It is never saved.
type Secrets interface {
	// Scrub returns text without the secrets.
	Scrub(text string) string
	// Holds reports whether all of text is a secret, or a line or a string of one.
	Holds(text string) bool
	// Declarers returns the review's resource types in which a property of this name is secret.
	Declarers(name string) []string
	// Texts yields the secrets. They serve to check a seal, and are never shown.
	Texts() iter.Seq[string]
}

// ScrubWritings takes secrets, which may be nil, out of the notes. Whoever wrote those in a saved review
// had only that, which no longer knows them.
func (s *Session) ScrubWritings(secrets Secrets) {
	if secrets == nil {
		return
	}
	scrub := func(notes []Note) {
		for i := range notes {
			notes[i].Text = secrets.Scrub(notes[i].Text)
		}
	}
	scrubbed := func(d *Decision) *Decision {
		if d == nil || d.Note == "" {
			return d
		}
		clean := *d
		clean.Note = secrets.Scrub(d.Note)
		return &clean
	}
	for _, retired := range s.Retired {
		scrub(retired.Notes)
	}
	for _, resource := range s.Resources {
		scrub(resource.Notes)
		for _, f := range resource.Findings {
			scrub(f.Notes)
			f.Decision, f.Stale = scrubbed(f.Decision), scrubbed(f.Stale)
			for i := range f.Disputed() {
				f.Disputed()[i] = *scrubbed(&f.Disputed()[i])
			}
		}
	}
}

// Fingerprint is the same for secrets with the same content, within one process. It is empty for
// any other value, and for a secret whose content was not seen.
func (v Value) Fingerprint() string {
	if v.kind != Secret {
		return ""
	}
	return v.text
}
