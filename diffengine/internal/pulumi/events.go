package pulumi

import (
	"errors"
	"slices"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
)

// IsEventKey reports whether a top-level key, whose value starts with first, marks an event log.
func IsEventKey(key string, first byte) bool {
	switch key {
	case "preludeEvent", "resourcePreEvent", "resOutputsEvent", "resOpFailedEvent", "diagnosticEvent",
		"summaryEvent", "stdoutEvent", "policyLoadEvent", "progressEvent", "cancelEvent":
		return first == '{'
	default:
		return key == "events" && first == '['
	}
}

var errNoEvents = errors.New("it holds no events of a Pulumi preview; give the file that `pulumi preview --event-log FILE` writes")

type eventLog struct {
	*run
	scanner             *jsonscan.Scanner
	started, summarised bool
	// planned is set by a step that is not part of a refresh, and refreshing by one that is.
	planned, refreshing bool
}

// ReadEvents reads the engine's events: one after another, in a list, or under "events".
func ReadEvents(s *jsonscan.Scanner) (*diff.Diff, error) {
	log := &eventLog{run: newRun(diff.Events), scanner: s}
	if err := eachObject(s, log.stray, log.event); err != nil {
		return nil, err
	}
	if !log.started && !log.summarised && len(log.entries) == 0 && len(log.diff.Problems) == 0 {
		return nil, errNoEvents
	}
	if !log.summarised && !log.diff.Failed {
		log.cutOff("The events stop before the summary, so resources may be missing.")
	}
	log.diff.RefreshOnly = log.refreshing && !log.planned
	log.foldSteps()
	return log.finish(), nil
}

func (l *eventLog) event() error {
	s := l.scanner
	return s.Object(func(key string) error {
		switch key {
		case "events":
			return s.Array(l.event)
		case "preludeEvent":
			l.started = true
		case "resourcePreEvent":
			return l.metadata(l.begin)
		case "resOutputsEvent":
			return l.metadata(l.end)
		case "resOpFailedEvent":
			l.diff.Failed = true
		case "diagnosticEvent":
			return l.whole(l.addDiagnostic)
		case "policyEvent":
			return l.whole(l.violation)
		case "summaryEvent":
			return l.whole(l.summary)
		}
		return nil
	})
}

func (l *eventLog) whole(use func(jsonscan.Raw)) error {
	raw, err := l.scanner.Raw()
	use(raw)
	return err
}

func (l *eventLog) metadata(use func(*step)) error {
	return l.scanner.Object(func(key string) error {
		if key != "metadata" {
			return nil
		}
		st, err := readStep(l.scanner)
		use(st)
		return err
	})
}

func (l *eventLog) begin(st *step) {
	l.refreshing = l.refreshing || st.op == opRefresh
	l.planned = l.planned || st.op != opRefresh
	l.addStep(st)
}

// end puts a finished step in the place of its beginning, which knew no outputs. A refresh ends
// under the name of its result.
func (l *eventLog) end(st *step) {
	if e := l.byURN[st.urn]; e != nil && len(e.steps) > 0 {
		last := e.steps[len(e.steps)-1]
		st.refreshed = last.op == opRefresh && !last.refreshed
		if st.refreshed || last.op == st.op && (st.listsChanges() || !last.listsChanges()) {
			e.steps = slices.Delete(e.steps, len(e.steps)-1, len(e.steps))
		}
	}
	l.addStep(st)
}

func (l *eventLog) violation(raw jsonscan.Raw) {
	severity := "warning"
	if raw.Get("enforcementLevel").Text() == "mandatory" {
		severity = "error"
	}
	text := "policy " + raw.Get("policyName").Text() + " is violated. " + raw.Get("message").Text()
	l.reportAt(raw.Get("resourceUrn").Text(), severity, text)
}

func (l *eventLog) summary(raw jsonscan.Raw) {
	l.summarised = true
	l.addCounts(raw.Get("resourceChanges"))
	result := raw.Get("result").Text()
	l.diff.Failed = l.diff.Failed || result != "" && result != "succeeded"
}
