package terraform

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// IsPlanLine reports whether a line starts a resource in plan text.
func IsPlanLine(line string) bool {
	m, text := cutMarker(line)
	if h, ok := parseHeader(text); ok {
		return h.action != ""
	}
	if h, ok := parseHeading(text); ok && h.exact && (h.action == "update" || h.action == "replace") {
		return true
	}
	_, _, opens := parseOpening(text)
	_, flat := parseFlatHeader(m, text)
	return opens && m != unmarked || flat && (m == updated || m == replaced)
}

// IsEngineLine reports whether a line is other text of an engine: progress, a summary or an error.
func IsEngineLine(line string) bool {
	text := trim(line)
	_, summary := parseSummary(text)
	_, _, progress := parseProgress(text)
	return summary || progress || startsFragment(line) || strings.HasPrefix(text, "Import successful!") || engineOfLine(text) != "" || isConclusion(text) || isDiagnosticLine(text)
}

// UnitHeading returns a line that starts the plan for a folder, in the words that Atlantis uses.
func UnitHeading(folder string) string { return "dir: `" + folder + "`" }

var errTooDeep = fmt.Errorf("a value is nested more than %d levels deep, which is past the limit; "+
	"plan the other resources with -target", jsonscan.MaxDepth)

// ReadText reads the text of any number of plans and diagnostics, with any other text around them.
func ReadText(text string) (*diff.Diff, error) {
	in := linesOf(text)
	d, err := readText(in)
	if err != nil || slices.ContainsFunc(d.Resources, func(r *diff.Resource) bool { return r.Action != model.ActionNone || r.Importing }) {
		return d, err
	}
	if whole, ok := withOwner(in); ok {
		return readText(whole)
	}
	return d, nil
}

func readText(in lines) (*diff.Diff, error) {
	r := textReader{lines: in}
	r.start("")
	for r.more() && !r.tooDeep {
		r.line(r.next())
	}
	if r.tooDeep {
		return nil, errTooDeep
	}
	if r.continues {
		r.risk("", "The text goes on in another comment, so resources may be missing. Give all the comments together.")
	}
	r.finish()
	r.checkLooseSummaries()
	r.checkLooseHeadings()
	return combine(r.plans), nil
}

type textReader struct {
	lines
	*plan
	section
	plans   []*plan
	tooDeep bool
	spare   []entry
	// loose are summaries with no resources above them. Comments on pull requests repeat a plan's
	// summary before or after it.
	loose []looseSummary
	// headings have lost their "#" and have no properties below them. Such comments repeat these too.
	headings []header
	// continues is set from the end of a comment that Atlantis split until the start of the next.
	continues bool
}

// section is what has been seen of the current plan.
type section struct {
	planned    map[string]bool // addresses whose action has been read
	progress   map[string]progress
	announced  bool // "will perform the following actions"
	matches    bool // "Your infrastructure matches the configuration", which a refresh does not say
	concluded  bool // by a summary, or by "No changes"
	modern     bool // not in the flat style of 0.11
	inOutputs  bool
	strayLines int
	// legend is set once the plan has listed its symbols, and mayDestroy if one of them destroys.
	legend, mayDestroy bool
	imported           bool // by `terraform import`, which plans nothing
}

// progress is what the lines printed during a refresh say of a resource.
type progress struct {
	id, importID    string
	importing, read bool
}

type looseSummary struct {
	tally
	plan *plan
	// unit is the one whose resources it counts, or "" for all.
	unit string
}

func (r *textReader) start(unit string) {
	if r.plan != nil {
		r.finish()
	}
	r.plan = newPlan(diff.Diagnostics)
	r.unit, r.plans = unit, append(r.plans, r.plan)
	r.section = section{planned: map[string]bool{}, progress: map[string]progress{}}
}

// open makes sure that the current plan is one that has not ended.
func (r *textReader) open() {
	if r.concluded {
		r.start(r.unit)
	}
}

func (r *textReader) line(line string) {
	m, text := cutMarker(line)
	if text == "" {
		return
	}
	if h, ok := parseHeader(text); ok {
		r.headed(h)
	} else if h, ok := parseHeading(text); ok && (h.exact && !r.planned[h.address] && showsChangeNext(r.lines) || opensNext(h, r.lines)) {
		r.headed(h)
	} else if ok && h.exact {
		r.headings = append(r.headings, h)
	} else if block, rest, ok := parseOpening(text); ok && m != unmarked {
		r.body(header{address: block.String()}, m, rest)
	} else if h, ok := parseFlatHeader(m, text); ok && !r.modern && (r.announced && !r.concluded || atFlatLine(r.lines)) {
		r.flatBody(h)
	} else if d, ok := readDiagnostic(line, &r.lines); ok {
		r.diagnostics = append(r.diagnostics, d)
	} else if m != unmarked && isLegend(text) {
		r.legend, r.mayDestroy = true, r.mayDestroy || m == removed || m == replaced
	} else if m != unmarked && looksLikeChange(m, text) {
		if !r.inOutputs {
			r.strayLines++
		}
	} else {
		r.remark(text)
	}
}

// remark takes in a line that is neither a resource nor a diagnostic.
func (r *textReader) remark(text string) {
	if address, seen, ok := parseProgress(text); ok {
		r.open()
		earlier := r.progress[address]
		r.progress[address] = progress{seen.id, cmp.Or(seen.importID, earlier.importID), seen.importing || earlier.importing, seen.read || earlier.read}
		return
	}
	if summary, ok := parseSummary(text); ok {
		r.summary(summary, text)
		return
	}
	if unit, ok := parseUnit(text); ok {
		r.start(unit)
		return
	}
	// Behind the prefix of an unknown log, a whole plan would pass for prose.
	if at := strings.Index(text, "Plan: "); at > 0 && !quotesCommit().MatchString(text[:at]) {
		if summary, ok := parseSummary(text[at:]); ok {
			r.loose = append(r.loose, looseSummary{summary, r.plan, ""})
		}
	}
	switch {
	case strings.HasSuffix(text, "will perform the following actions:"),
		strings.Contains(text, "planned the following actions"),
		strings.Contains(text, "used the selected providers to generate"),
		strings.Contains(text, "execution plan has been generated"):
		if len(r.planned) > 0 {
			r.start(r.unit)
		}
		r.open()
		r.announced, r.Form = true, diff.Text
		r.Failed = r.Failed || strings.Contains(text, "encountered a problem")
	case isFailure(text):
		r.open()
		r.Failed, r.concluded = true, true
	case strings.HasSuffix(text, "Continued in next comment."):
		r.continues = true
	case strings.HasPrefix(text, "Continued ") && strings.HasSuffix(text, " from previous comment."):
		r.continues = false
	case strings.HasPrefix(text, "Changes to Outputs:"):
		r.inOutputs = true
	case warnsOfTargets(text): // -compact-warnings lists bare summaries
		r.Targeted = true
	case strings.HasPrefix(text, "Import successful!"):
		r.imported = true
	case affix.Starts(text, "No current changes. This plan requires", "Note: This is a partial plan"):
		r.gap("", "The plan is partial: the rest can be planned only once this is applied.")
	case affix.Starts(text, "# Actions to be invoked", `action "`), strings.HasSuffix(text, "will invoke the following action(s):"),
		strings.HasPrefix(text, "# ") && strings.Contains(text, "action.") && strings.Contains(text, " will be invoked"):
		r.invokes("", "")
	case isConclusion(text):
		r.concluded, r.Form = true, diff.Text
		r.matches = r.matches || strings.Contains(text, "infrastructure matches")
		r.RefreshOnly = r.RefreshOnly || strings.Contains(text, "refresh-only") || strings.Contains(text, "still matches")
	}
	r.Engine = cmp.Or(r.Engine, engineOfLine(text))
}

func (r *textReader) summary(summary tally, text string) {
	if r.concluded || len(r.planned) == 0 && !r.announced {
		r.loose = append(r.loose, looseSummary{summary, r.plan, r.unit})
	} else {
		r.checkSummary(summary, tallyOf(r.Resources))
	}
	if strings.Contains(text, " to invoke") && !strings.Contains(text, " 0 to invoke") {
		r.invokes("", "")
	}
	r.concluded, r.Form = true, diff.Text
}

func (r *textReader) checkLooseSummaries() {
	byUnit := map[string][]*diff.Resource{}
	for _, p := range r.plans {
		if byUnit[""] = append(byUnit[""], p.Resources...); p.unit != "" {
			byUnit[p.unit] = append(byUnit[p.unit], p.Resources...)
		}
	}
	shown := map[string]tally{}
	for unit, resources := range byUnit {
		shown[unit] = tallyOf(resources)
	}
	for _, summary := range slices.Compact(r.loose) {
		if len(summary.plan.Gaps) == 0 {
			summary.plan.checkSummary(summary.tally, shown[summary.unit])
		}
	}
}

// checkLooseHeadings warns of each change that only a heading announces.
func (r *textReader) checkLooseHeadings() {
	const message = "A line announces a change of it that the text does not show."
	if len(r.headings) == 0 {
		return
	}
	shown := map[string]*diff.Resource{}
	for _, p := range r.plans {
		maps.Copy(shown, p.byAddress)
	}
	for _, h := range r.headings {
		if shown[h.address] != nil {
			continue
		}
		switch h.action {
		case "delete", "replace":
			r.risk(h.address, message)
		case "create", "update":
			r.gap(h.address, message)
		}
	}
}

// finish ends the current plan.
func (r *textReader) finish() {
	if r.strayLines > 0 {
		r.gap("", fmt.Sprintf("The text has changes outside any resource (lines: %d); a resource's first lines may be missing.", r.strayLines))
	}
	const cutOff = "The text ends before the plan's summary, so resources may be missing."
	// Only plan warns of -target, and only its progress lines tell its text from that of show.
	r.Compared, r.Untargeted = r.announced || r.matches, r.concluded && len(r.progress) > 0
	switch {
	case r.concluded || r.Failed || r.hasError():
	case r.imported:
		r.gap("", "The output of `import` compares nothing. Plan the program to see what differs.")
	case r.inOutputs, !r.announced && !r.legend && (len(r.progress) == 0 || len(r.planned) > 0):
	case r.legend && !r.mayDestroy:
		r.gap("", cutOff)
	default:
		r.risk("", cutOff)
	}
	r.placeImportErrors()
	r.attachDiagnostics()
	for _, resource := range r.Resources {
		seen := r.progress[resource.Address]
		resource.ID, resource.ImportID = cmp.Or(resource.ID, seen.id), cmp.Or(resource.ImportID, seen.importID)
		resource.Importing = resource.Importing || seen.importing
	}
}

// placeImportErrors finds the resource of an error that names none: an import that was begun and
// never read, if it is the only one or the only one whose id the error quotes.
func (r *textReader) placeImportErrors() {
	var unread []string
	for address, seen := range r.progress {
		if seen.importing && !seen.read && !r.planned[address] {
			unread = append(unread, address)
		}
	}
	const most = 1000 // the search is quadratic
	for i := range r.diagnostics {
		d := &r.diagnostics[i]
		if !d.Error || d.address != "" || d.Source.File != "" && d.context != "import" && d.context != "" || len(unread) > most {
			continue
		}
		fitting := slices.DeleteFunc(slices.Clone(unread), func(address string) bool {
			return len(unread) > 1 && !strings.Contains(d.Summary+d.Detail, r.progress[address].importID)
		})
		if len(fitting) == 1 {
			d.address = fitting[0]
		}
	}
}
