package pulumi

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/ascii"
	"example.com/settle/model"
)

// row is a line of the progress table, drawn as a tree on a terminal and as a log elsewhere:
//
//	=   └─ aws:s3:Bucket     media     import     [diff: ~tags]; 1 warning
//	+- aws:ec2:Instance web replacing (0s) [diff: +networkInterfaces]
type row struct {
	op        op
	typ, name string
	status    bool // the plan or status column is there
	failed    bool
	info      string
}

func opOfMark(mark string) op {
	switch mark {
	case "+":
		return opCreate
	case "-":
		return opDelete
	case "~", "!":
		return opUpdate
	case "=":
		return opImport
	case "+-", "++":
		return opReplace
	case "--":
		return "delete-replaced"
	case "=>":
		return "import-replacement"
	case ">", ">>", ">~", ">-":
		return opRead
	default:
		return ""
	}
}

// opOfWord reads a step's name in any tense.
func opOfWord(word string) op {
	switch word {
	case "create", "creating", "created":
		return opCreate
	case "update", "updating", "updated":
		return opUpdate
	case "replace", "replacing", "replaced":
		return opReplace
	case "delete", "deleting", "deleted":
		return opDelete
	case "import", "importing", "imported":
		return opImport
	case "read", "reading":
		return opRead
	case "refresh", "refreshing":
		return opRefresh
	case "discard", "discarding", "discarded", "running":
		return opSame
	default:
		return ""
	}
}

// parseRow reads a line without indentation.
func parseRow(text string) (r row, ok bool) {
	// The tree's lines are skipped whatever they have become on the way.
	start := strings.IndexFunc(text, func(c rune) bool { return c < unicode.MaxASCII && unicode.IsLetter(c) })
	if start < 0 {
		return row{}, false
	}
	mark, _, _ := strings.Cut(text[:start], " ")
	var rest string
	if r.typ, rest, _ = strings.Cut(text[start:], " "); !isType(r.typ) || strings.ContainsAny(text[:start], `"[(#0123456789`) {
		return row{}, false
	}
	r.name, rest = cutName(trimIndent(rest))
	r.op = opOfMark(mark)
	r.readStatus(rest)
	tree := strings.Contains(text[:start], "─")
	return r, r.status || tree || r.op != "" && model.IsWholeToken(r.typ) || r.typ == model.StackType || startsInfo(r.info)
}

// cutName ends a name, which may have spaces, at the gap before the status column. The log has no
// gaps, so there it ends before the first status that no other part of a name follows.
func cutName(text string) (name, rest string) {
	name, rest, _ = strings.Cut(text, "  ")
	rest = trimIndent(rest)
	if word, _ := cutWord(rest); opOfWord(statusWord(word)) != "" && !strings.Contains(name, ": ") {
		return name, rest
	}
	for at := 0; ; {
		space := strings.IndexByte(text[at:], ' ')
		if space < 0 {
			return text, ""
		}
		at += space + 1
		word, after := cutWord(text[at:])
		next, _ := cutWord(after)
		endsStatus := after == "" || after[0] == ' ' || startsInfo(after) || isStatusDetail(next)
		if word == "" || startsInfo(text[at:]) || opOfWord(statusWord(word)) != "" && endsStatus {
			return text[:at-1], trimIndent(text[at:])
		}
	}
}

func cutWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(text, " ")
	return word, rest
}

func statusWord(word string) string {
	return strings.Trim(strings.TrimSuffix(word, "[retain]"), "*.")
}

func isStatusDetail(word string) bool {
	switch statusWord(word) {
	case "replacement", "original", "for", "failed":
		return true
	default:
		return strings.HasPrefix(word, "(")
	}
}

func startsInfo(text string) bool {
	_, isMessage := cutSeverity(text)
	count, noun := cutWord(text)
	return isMessage || strings.HasPrefix(text, "[diff") ||
		ascii.Digits(count) && (strings.HasPrefix(noun, "error") || strings.HasPrefix(noun, "warning") || strings.HasPrefix(noun, "message"))
}

// readStatus takes the columns after the name.
func (r *row) readStatus(text string) {
	word, rest := cutWord(text)
	named := opOfWord(statusWord(word))
	if r.status = named != ""; r.status {
		text = rest
		for word, rest = cutWord(text); isStatusDetail(word); word, rest = cutWord(text) {
			switch text = rest; statusWord(word) {
			case "failed":
				r.failed = true
			case "replacement":
				named = cmp.Or(r.op, opReplace)
			}
		}
	}
	if r.op == "" || named == opRefresh {
		r.op = named
	}
	r.info = trimIndent(text)
}

func (t *textReader) readRow(text string) bool {
	r, ok := parseRow(text)
	if !ok || t.block != nil && !r.status || t.section == inOutputs && !r.status {
		return false
	}
	t.enter(inSteps, 0)
	t.sawRow = true
	if r.name == "" {
		t.gap("", fmt.Sprintf("A row of the table is cut off after the type %s.", r.typ))
		return true
	}
	e := t.named(r.typ, r.name)
	t.diff.Failed, e.Kept = t.diff.Failed || r.failed, e.Kept || strings.Contains(text, "[retain]")
	switch {
	case t.refreshing && r.op == opDelete && !e.has(opDelete):
		t.gone(e)
		fallthrough
	case r.op != "" && (!t.refreshing || r.op == opRefresh || !t.planning):
		e.take(r.op)
	}
	t.readInfo(e, r)
	return true
}

// readInfo takes the last column: "[diff: +a-b~c]; 2 warnings", or the latest message.
func (t *textReader) readInfo(e *entry, r row) {
	info := r.info
	if list, found := strings.CutPrefix(info, "[diff:"); found {
		var closed bool
		if list, info, closed = strings.Cut(list, "]"); !closed {
			list = list[:max(strings.LastIndexAny(list, ",+-~"), 0)]
		}
		e.printout.clipped = !closed
		t.addRowChanges(e, r.op, rowChanges(strings.TrimSpace(list)))
	} else if info != "" && strings.HasPrefix("[diff:", info) {
		e.printout.clipped = true
	}
	info = strings.TrimPrefix(info, "; ")
	if problem, ok := cutSeverity(info); ok {
		e.printout.rowProblems = append(e.printout.rowProblems, problem)
		return
	}
	for part := range strings.SplitSeq(info, "; ") {
		digits, noun := cutWord(part)
		if n, err := strconv.Atoi(digits); err == nil && (strings.HasPrefix(noun, "error") || strings.HasPrefix(noun, "warning")) {
			e.printout.promised = max(e.printout.promised, n)
			t.diff.Failed = t.diff.Failed || strings.HasPrefix(noun, "error")
		}
	}
}

func (t *textReader) addRowChanges(e *entry, o op, changes []diff.Change) {
	// The engine lists these among the properties, but they are about its own record.
	changes = slices.DeleteFunc(changes, func(c diff.Change) bool {
		isUpdate := c.Live.Kind() == c.Planned.Kind()
		if isUpdate && c.Name == "taint" {
			e.ReplaceReason = reasonTainted
		}
		return isBookkeeping(c.Name) || isUpdate && (c.Name == "provider" || c.Name == "protect" || c.Name == "taint")
	})
	switch {
	case t.refreshing || o == opRefresh:
		for i, c := range changes {
			changes[i] = diff.Change{Name: c.Name, Live: c.Planned, Planned: c.Live}
		}
		e.Drift = mergeChanges(changes, e.Drift)
	case o == opImport || o.family() == opUpdate || o.family() == opReplace:
		e.printout.rowChanges = mergeChanges(e.printout.rowChanges, changes)
		e.ImportFails = e.ImportFails || o == opImport && len(changes) > 0
	}
}

// rowChanges reads "+a,b-c~d". Names have no signs of their own.
func rowChanges(list string) (changes []diff.Change) {
	mark := byte(updated)
	for list != "" {
		switch list[0] {
		case added, removed, updated:
			mark, list = list[0], list[1:]
		case ',':
			list = list[1:]
		}
		end := strings.IndexAny(list, ",+-~")
		if end < 0 {
			end = len(list)
		}
		change := diff.Change{Name: strings.TrimSpace(list[:end]), Live: model.CutValue(""), Planned: model.CutValue("")}
		switch list = list[end:]; mark {
		case added:
			change.Live = model.Value{}
		case removed:
			change.Planned, change.Origin = model.Value{}, model.OriginProvider
		}
		if change.Name != "" {
			changes = append(changes, change)
		}
	}
	return changes
}

// useRows adds to e what only its rows tell, and reports what they promise in vain.
func (t *textReader) useRows(e *entry) {
	p := e.printout
	e.Changes = mergeChanges(p.rowChanges, e.Changes)
	if len(e.Problems) == 0 {
		for _, problem := range p.rowProblems {
			t.report(e, problem)
		}
	}
	if p.clipped && !p.detailed {
		t.gap(e.Address, "Its row in the table is cut off, so more properties may differ than are listed.")
	}
	if p.promised > 0 && len(e.Problems) == 0 {
		t.gap(e.Address, "Its row in the table counts errors or warnings that the text does not show.")
	}
	// The table cannot tell a component from a resource that is left alone, and shows few of those.
	e.component = e.component || !p.detailed && len(e.ops) == 0
}
