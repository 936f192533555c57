package pulumi

import (
	"strings"

	"example.com/settle/diffengine/internal/diff"
)

// notes is the state of reading errors and warnings. Under Diagnostics they follow the name of
// their resource. With --diff they go to the standard error stream, so they may be anywhere, and
// only their words or their place tell whose they are.
type notes struct {
	subject *entry // the resource named last under Diagnostics
	note    *note

	mismatches   []mismatch
	unclaimed    int // the first mismatch that no import has followed yet
	replacements []diff.Problem
}

// note is a message whose further lines are being read.
type note struct {
	isError bool
	lines   []string
	indent  int
}

// mismatch is a warning that inputs do not match, and the import that was printed next.
type mismatch struct {
	problem diff.Problem
	next    *entry
}

// parseSubject reads a line such as "aws:ec2:Subnet (private):".
func parseSubject(text string) (typ, name string, ok bool) {
	inner, closed := strings.CutSuffix(text, "):")
	typ, name, _ = strings.Cut(inner, " (")
	return typ, name, closed && name != "" && isType(typ)
}

// namedIn reads the start of "aws:ec2/subnet:Subnet resource 'private' has a problem: ...".
func namedIn(summary string) (typ, name string, ok bool) {
	typ, rest, _ := strings.Cut(summary, " resource '")
	name, rest, closed := strings.Cut(rest, "'")
	return typ, name, closed && isType(typ) && strings.Contains(rest, "has a problem")
}

// readNote takes a line that names a resource with messages, starts a message or goes on with one.
func (t *textReader) readNote(text string, indent int) bool {
	if typ, name, ok := parseSubject(text); ok {
		t.enter(inDiagnostics, 0)
		t.subject = t.named(typ, name)
		return true
	}
	if problem, ok := cutSeverity(text); ok && (t.note == nil || indent <= t.note.indent) {
		t.endNote()
		t.note = &note{isError: problem.Error, lines: []string{problem.Summary}, indent: indent}
		return true
	}
	if t.note != nil && t.continuesNote(text, indent) {
		t.note.lines = append(t.note.lines, text)
		return true
	}
	t.endNote()
	return false
}

func (t *textReader) continuesNote(text string, indent int) bool {
	if _, replacing := replacingName(text); replacing && strings.HasPrefix(t.note.lines[0], importReplaced) || strings.HasPrefix(text, "* ") && t.block == nil {
		return true
	}
	if r, isRow := parseRow(text); isRow && r.status || isChatter(text) {
		return false
	}
	// A terminal's wrapping brings the rest of a long line to the margin.
	const narrowest = 70
	if last := t.note.lines[len(t.note.lines)-1]; indent == 0 && !t.afterBlank && len(last) >= narrowest && t.section == inDiagnostics {
		return true
	}
	if t.section == inDiagnostics {
		return indent >= t.note.indent && (indent > 0 || !t.afterBlank)
	}
	mark, _, _ := cutMark(text)
	return indent > t.note.indent && mark == unchanged
}

func (t *textReader) endNote() {
	if t.note == nil {
		return
	}
	problem := diff.Problem{Error: t.note.isError, Summary: strings.Join(t.note.lines, "\n")}
	t.note = nil
	typ, name, named := namedIn(problem.Summary)
	switch {
	case named && (t.subject == nil || t.subject.Name == name):
		t.report(t.named(typ, name), problem)
	case t.subject != nil:
		t.report(t.subject, problem)
	case strings.Contains(problem.Summary, importMismatch):
		t.mismatches = append(t.mismatches, mismatch{problem: problem})
	case strings.HasPrefix(problem.Summary, importReplaced):
		t.replacements = append(t.replacements, problem)
	default:
		t.report(nil, problem)
	}
}

// claimMismatch gives an import the warning that was printed before it.
func (t *textReader) claimMismatch(e *entry, b *block) {
	if t.unclaimed < b.mismatchesBefore {
		t.mismatches[t.unclaimed].next = e
		t.unclaimed++
	}
}

// placeNotes finds the resources of the messages that name none.
func (t *textReader) placeNotes() {
	// The two streams may be out of step, so an import that shows no change gets a warning only if
	// those that do show one leave it over.
	spare := len(t.mismatches)
	for _, e := range t.entries {
		if e.ImportFails && len(t.mismatches) > 0 {
			spare--
			if !e.mismatched() && len(mismatchedNames(t.mismatches[0].problem.Summary)) == 0 {
				t.report(e, t.mismatches[0].problem)
			}
		}
	}
	for _, m := range t.mismatches {
		t.diff.Failed = t.diff.Failed || m.problem.Error
		if spare > 0 && (m.next == nil || !m.next.ImportFails) {
			spare--
			if m.next == nil && len(mismatchedNames(m.problem.Summary)) > 0 && len(t.entries) == 0 {
				m.next = t.named(unknownType, "unnamed") // the message alone, which lists the properties
			}
			t.report(m.next, m.problem)
		}
	}
	t.placeReplacements()
}

// placeReplacements gives each warning of a replaced import to the first such resource that changes
// the property which the warning names first, and has no warning yet.
func (t *textReader) placeReplacements() {
	if len(t.replacements) == 0 {
		return
	}
	waiting := map[string][]*entry{}
	for _, e := range t.entries {
		if e.has(opReplace) {
			waiting[""] = append(waiting[""], e)
			for _, change := range e.Changes {
				if e.Importing {
					waiting[change.Name] = append(waiting[change.Name], e)
				}
			}
		}
	}
	placed := map[*entry]bool{}
	for _, problem := range t.replacements {
		var e *entry
		if names := replacingNames(problem.Summary); len(waiting[""]) == 1 {
			e = waiting[""][0]
		} else if len(names) > 0 {
			queue := waiting[names[0]]
			for ; len(queue) > 0 && e == nil; queue = queue[1:] {
				if !placed[queue[0]] {
					e = queue[0]
				}
			}
			waiting[names[0]] = queue
		}
		placed[e] = true
		t.report(e, problem)
	}
}
