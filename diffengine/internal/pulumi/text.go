package pulumi

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// OwnsLine reports whether a line can only be from Pulumi's text output.
func OwnsLine(line string) bool {
	text := strings.TrimSpace(line)
	if _, _, ok := parseTitle(text); ok {
		return true
	}
	if r, ok := parseRow(text); ok && r.op != "" && r.status {
		return true
	}
	if typ, _, ok := parseSubject(text); ok && model.IsWholeToken(typ) {
		return true
	}
	problem, _ := cutSeverity(text)
	_, _, named := namedIn(problem.Summary)
	return named || isHeader(text) || strings.HasPrefix(text, "[urn="+resource.URNPrefix) || strings.Contains(problem.Summary, importMismatch)
}

// HintsLine reports whether a line may be from Pulumi, but may be from a log too.
func HintsLine(line string) bool {
	problem, _ := cutSeverity(strings.TrimSpace(line))
	mark, rest, _ := cutMark(line)
	// A patch of a YAML file has its + at the margin.
	changes := mark == updated && strings.Contains(rest, " => ") || mark == added && line[0] == ' ' && strings.Contains(rest, ": ") && !strings.Contains(rest, "=")
	return changes && looksLikeChange(line) || problem.Summary == "preview failed" ||
		strings.HasPrefix(problem.Summary, "Preview failed: ") || strings.HasPrefix(problem.Summary, importReplaced)
}

// section is the part of the output that a line is in.
type section uint8

const (
	inSteps section = iota
	inDiagnostics
	inSummary
	inOutputs // of the stack, or its configuration
	inCode    // that `pulumi import` generated
)

// textReader reads all that Pulumi prints for people. One paste may have the table, the
// diagnostics and the details of the same resources.
type textReader struct {
	*run
	text    string
	section section
	byName  map[nameKey]*entry

	showsIDs bool
	parents  map[string]bool // the types that have a child

	stack                       string
	refreshing, planning        bool // the current run is a refresh; some run is not
	importing, comparing        bool // some run is `pulumi import`; some run is an update
	awaitsSummary               bool
	afterBlank, afterProse      bool
	sawBlock, sawRow, sawCounts bool

	strayLines, firstStray int // changes outside any resource, and where they start
	block                  *block
	body                   body
	notes
	codeStart int
	code      []string
}

// nameKey is all that the table and the diagnostics say to identify a resource.
type nameKey struct{ shortType, name string }

// printout is what the text shows of a resource besides its changes.
type printout struct {
	detailed bool
	bodies   []printedBody
	// The table's news counts only where the details and the diagnostics have none.
	rowChanges  []diff.Change
	rowProblems []diff.Problem
	promised    int  // how many errors and warnings its row counts
	clipped     bool // its row stops inside the list of properties
}

var errNoText = errors.New("it looks like the output of Pulumi, but shows no resource, error or summary; give all of the output of `pulumi preview --diff`")

// ReadText reads the output of preview, up, refresh and import, as the table or with --diff.
func ReadText(text string) (*diff.Diff, error) {
	t := &textReader{run: newRun(diff.Diagnostics), text: text, byName: map[nameKey]*entry{}}
	t.showsIDs, t.parents = strings.Contains(text, "[id="), parentsIn(text)
	offset := 0
	for line := range strings.Lines(text) {
		start := offset
		offset += len(line)
		line = trimEnd(line)
		t.read(line, start, offset)
		if t.body.tooDeep {
			return nil, fmt.Errorf("a value is nested more than %d levels deep, which is past the limit", jsonscan.MaxDepth)
		}
		t.afterBlank = line == ""
	}
	t.enter(inSteps, offset)
	t.placeNotes()
	if len(t.entries) == 0 && t.strayLines > 0 { // properties that were copied without their resource
		d, err := ReadText(text[:t.firstStray] + "~ " + unknownType + ": (update)\n" + text[t.firstStray:])
		if err == nil {
			d.Gaps = append(d.Gaps, model.Warning{Effect: model.EffectReplace, Command: richCommand,
				Message: "The text does not say whose properties these are, nor whether the resource is replaced."})
		}
		return d, err
	}
	if len(t.entries) == 0 && len(t.diff.Problems) == 0 && !t.sawCounts {
		return nil, errNoText
	}
	t.conclude()
	return t.finish(), nil
}

// parentsIn returns the types that the URNs in a text have as parents.
func parentsIn(text string) map[string]bool {
	types := map[string]bool{}
	for line := range strings.Lines(text) {
		if _, rest, ok := strings.Cut(line, "[urn="); ok && strings.Contains(rest, "$") {
			urn, _ := model.ParseURN(rest)
			for _, token := range urn.Parents {
				types[token] = true
			}
		}
	}
	return types
}

func trimEnd(line string) string {
	for line != "" && line[len(line)-1] <= ' ' {
		line = line[:len(line)-1]
	}
	return line
}

// read takes the line that lies between start and end in the text.
func (t *textReader) read(line string, start, end int) {
	if t.block != nil && t.readProperty(line, end) {
		return
	}
	text := trimIndent(line)
	if text == "" {
		return
	}
	indent := len(line) - len(text)
	if t.readHeading(text, indent, start, end) || t.section == inCode || t.readNote(text, indent) {
		return
	}
	t.printed(text)
	if t.readCount(text) || t.readRow(text) || t.block != nil && t.block.inOutputs && t.block.op != opRefresh || isChatter(text) {
		return
	}
	if t.block == nil {
		if t.section != inOutputs && t.section != inDiagnostics && looksLikeChange(line) {
			if t.strayLines++; t.strayLines == 1 {
				t.firstStray = start
			}
		}
		return
	}
	// Prose after a resource starts a paragraph at the margin.
	if mark, _, column := cutMark(line); t.afterBlank && mark == unchanged && column == 0 && len(t.body.open) == 0 {
		t.afterProse = true
	} else if !t.afterProse || mark != unchanged || column > 0 {
		t.block.unread++
		t.body.skip(line)
		t.block.end = end
	}
}

// looksLikeChange reports whether a line is a changed property or a step, rather than an item of a list in prose.
func looksLikeChange(line string) bool {
	mark, rest, _ := cutMark(line)
	var trial body
	trial.reset()
	word, _ := cutWord(strings.TrimLeft(rest, "+-│├└─ "))
	return mark == updated && strings.Contains(rest, ":") || mark != unchanged && line[0] != removed && trial.property(mark, rest, 0) ||
		(mark != unchanged || strings.HasPrefix(rest, "+-")) && isType(strings.TrimSuffix(word, ":")) && strings.Count(word, ":") >= 2
}

func (t *textReader) readProperty(line string, end int) bool {
	b := t.block
	if len(t.body.members) == 0 && b.describe(strings.TrimLeft(line, "+-~! \t")) {
		b.start, b.end = end, end
		return true
	}
	if b.inOutputs && b.op != opRefresh {
		return false
	}
	if !t.body.read(line) {
		if trimIndent(line) != "--outputs:--" {
			return false
		}
		b.inOutputs = true
		if len(t.body.members) == 0 {
			b.start = end
		}
	}
	if line != "" {
		t.endNote()
		b.end, t.afterProse = end, false
	}
	return true
}

// readHeading takes a line that starts a run, a section or a step.
func (t *textReader) readHeading(text string, indent, start, end int) bool {
	if header, ok := parseHeader(text); ok {
		t.enter(inSteps, start)
		header.start, header.end, header.mismatchesBefore = end, end, len(t.mismatches)
		t.block, t.sawBlock = &header, true
		t.body.reset()
		return true
	}
	if stack, refresh, ok := parseTitle(text); ok {
		t.enter(inSteps, start)
		t.startRun(stack, refresh)
		importing := strings.Contains(strings.ToLower(text), "import (") || strings.HasPrefix(text, "Importing")
		t.importing, t.comparing = t.importing || importing, t.comparing || !importing && !refresh
		return true
	}
	// A message may have such a word on a line of its own, and generated code does.
	next, ok := sectionOf(text)
	if !ok || t.section == inCode || t.note != nil && indent > 0 && indent >= t.note.indent && t.section == inDiagnostics {
		return false
	}
	t.enter(next, start)
	t.codeStart = end
	return true
}

// enter ends what is open, at an offset in the text, and goes on in another section.
func (t *textReader) enter(next section, offset int) {
	t.endBlock()
	t.endNote()
	if t.section == inCode {
		t.code = append(t.code, t.text[t.codeStart:offset])
	}
	t.section, t.subject, t.afterProse = next, nil, false
}

func sectionOf(text string) (section, bool) {
	switch text {
	case "Diagnostics:":
		return inDiagnostics, true
	case "Resources:":
		return inSummary, true
	case "Outputs:", "Configuration:", "Policies:", "Policy Violations:":
		return inOutputs, true
	default:
		return inCode, strings.HasPrefix(text, "Please copy the following code")
	}
}

func startsSection(text string) bool {
	_, ok := sectionOf(text)
	return ok || isHeader(text)
}

// parseTitle reads the first line of a run, such as "Previewing update (prod):".
func parseTitle(text string) (stack string, refresh, ok bool) {
	verb, rest, _ := strings.Cut(text, " (")
	stack, closed := strings.CutSuffix(strings.TrimSuffix(rest, ":"), ")")
	stack = model.StackName(stack)
	switch verb {
	case "Previewing refresh", "Refreshing":
		refresh = true
	case "Previewing update", "Previewing import", "Previewing destroy", "Updating", "Importing", "Destroying":
	default:
		return "", false, false
	}
	return stack, refresh, closed && stack != "" && !strings.ContainsAny(stack, " :=")
}

func (t *textReader) startRun(stack string, refresh bool) {
	if t.stack != "" && stack != t.stack {
		t.byName = map[nameKey]*entry{}
	}
	t.stack, t.refreshing, t.awaitsSummary = stack, refresh, true
	t.planning = t.planning || !refresh
	t.diff.Stack = cmp.Or(t.diff.Stack, stack)
}

// readCount takes a line of the summary, such as "~ 2 to update" or "3 changes. 2 unchanged".
func (t *textReader) readCount(text string) bool {
	digits, words, _ := strings.Cut(strings.TrimLeft(text, "+-~=!* "), " ")
	n, err := strconv.Atoi(digits)
	if err != nil || t.section != inSummary && !strings.HasPrefix(words, "to ") {
		return false
	}
	verb := strings.TrimPrefix(words, "to ")
	switch o := opOfWord(verb); {
	case verb == "errored":
		t.diff.Failed = true
	case o != "" && (!t.refreshing || !t.planning):
		t.count(t.stack, o, n)
	case t.section != inSummary:
		return false
	case strings.HasSuffix(verb, "unchanged") && !t.refreshing:
		if _, last, both := strings.Cut(verb, ". "); both {
			n, _ = strconv.Atoi(strings.TrimSuffix(last, " unchanged")) // without a number, nothing is counted
		}
		t.count(t.stack, opSame, n)
	}
	t.awaitsSummary, t.sawCounts = false, true
	return true
}

// isChatter reports whether a line is one of the engine's that says nothing of resources.
func isChatter(text string) bool {
	return slices.ContainsFunc([]string{
		"@ ", "View Live:", "View in Browser", "Permalink:", "Duration:", "Update plan written", "Run `pulumi",
		"Do you want to", "Loading policy packs", "Downloading ", "Installing ", "info: ", "debug: ", "</details>",
	}, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// named returns the resource that has a type, in full or short, and a name, adding it if it is new.
func (t *textReader) named(typ, name string) *entry {
	key := nameKey{model.ShortType(typ), name}
	e := t.byName[key]
	if e == nil {
		address := model.ShortAddress(key.shortType, name)
		if e = t.byURN[address]; e == nil {
			e = t.newEntry()
			e.Address, e.Type, e.Name, e.printout = address, typ, name, &printout{}
			t.byURN[address] = e
		}
		t.byName[key] = e
	}
	if len(typ) > len(e.Type) {
		e.Type = typ
	}
	return e
}

// conclude settles what could not be known before the end of the text.
func (t *textReader) conclude() {
	switch {
	case t.sawBlock:
		t.diff.Form = diff.Text
	case t.sawRow || t.sawCounts:
		t.diff.Form = diff.Table
	}
	t.diff.RefreshOnly = t.refreshing && !t.planning
	generated := newGeneratedCode(t.code)
	for _, e := range t.entries {
		t.useRows(e)
		if bodies, name := e.printout.bodies, e.Name; len(bodies) > 0 {
			e.Context = func() (live, planned model.Value) { return printedContext(bodies) }
		} else if len(t.code) > 0 && e.Importing {
			e.Context = func() (live, planned model.Value) { return generated.inputs(name), generated.inputs(name) }
		}
	}
	if t.strayLines > 0 {
		t.gap("", fmt.Sprintf("The text has changes outside any resource (lines: %d); a resource's first lines may be missing.", t.strayLines))
	}
	if (t.importing || len(t.code) > 0) && !t.comparing && !t.diff.Failed {
		t.gap("", comparesNothing)
	}
	if t.awaitsSummary && !t.diff.Failed {
		t.cutOff("The text stops before the summary, so resources may be missing.")
	}
}
