// Package noquery stops Bubble Tea from asking the terminal for its background colour while the
// program starts. A terminal that does not answer would hold up every command for five seconds.
//
// Bubble Tea asks in its package init, through Lip Gloss, unless Lip Gloss already has an answer.
// Go initialises the packages whose imports are ready in the order of their import paths, so this
// one comes first as long as it imports nothing but Lip Gloss and its path sorts before Bubble
// Tea's. A test of the binary in a silent terminal holds it to that.
package noquery

import "github.com/charmbracelet/lipgloss"

func init() { lipgloss.SetHasDarkBackground(true) }
