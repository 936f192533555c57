package model

import (
	"strings"
	"time"
)

// Method is what a decision does.
type Method string

// The methods. All but the first two are rewrites.
const (
	Accept   Method = "accept"    // let the engine do what it plans
	Suppress Method = "suppress"  // ignoreChanges or ignore_changes
	KeepLive Method = "keep-live" // write the live value into the code
	SetValue Method = "set-value" // write Decision.Value into the code
	Remove   Method = "remove"    // take the property out of the code
	KeepSide Method = "keep-side" // end a pair by Finding.Sides()[Decision.Side]
	Mend     Method = "mend"      // end Finding.Issue: write the import, the move or the right id
	// Record edits the state: it writes the planned value, moves the resource to the newer
	// provider, or clears the pending operation, as the finding's cause asks.
	Record Method = "record"
)

// Verb returns "accept", "suppress" or "rewrite".
func (m Method) Verb() string {
	if m == Accept || m == Suppress {
		return string(m)
	}
	return "rewrite"
}

// Decision is what someone chose for a finding. Replace it rather than modify it, as undo shares it.
type Decision struct {
	Method Method
	Value  Value // for SetValue
	Side   int   // for KeepSide
	// Everywhere is set on a Suppress that was chosen in sight of the other environments in which it holds.
	Everywhere bool
	Author     string
	Time       time.Time
	Note       string
}

// Same reports whether two decisions make the same edit, whoever made them and when.
func (d Decision) Same(other Decision) bool {
	return d.Method == other.Method && d.Side == other.Side && d.Value.alike(other.Value)
}

// Standing reports whether a team's rule made the decision, and so for any value. Its author is then a file and line.
func (d Decision) Standing() bool {
	_, line, _ := strings.Cut(d.Author, ":")
	return d.Time.IsZero() && line != "" && strings.Trim(line, "0123456789") == ""
}

// Note is a comment on a finding.
type Note struct {
	Author string
	Time   time.Time
	Text   string
}

// Same reports whether two notes are one, to the precision of a review file.
func (n Note) Same(other Note) bool { return n.identity() == other.identity() }

type noteIdentity struct {
	author, text string
	second       int64
}

func (n Note) identity() noteIdentity { return noteIdentity{n.Author, n.Text, n.Time.Unix()} }

const earlierDecision = "An earlier decision: "

// RecordsDecision reports whether AsNote made the note.
func (n Note) RecordsDecision() bool { return strings.HasPrefix(n.Text, earlierDecision) }

// AsNote keeps the record of a decision that can no longer stand.
func (d Decision) AsNote() Note {
	text := earlierDecision + string(d.Method)
	if d.Method == SetValue {
		text += " " + d.Value.String()
	}
	if d.Note != "" {
		text += ". " + d.Note
	}
	return Note{Author: d.Author, Time: d.Time, Text: text}
}
