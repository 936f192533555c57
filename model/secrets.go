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

// Fingerprint is the same for secrets with the same content, within one process. It is empty for
// any other value, and for a secret whose content was not seen.
func (v Value) Fingerprint() string {
	if v.kind != Secret {
		return ""
	}
	return v.text
}
