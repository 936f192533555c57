package pulumi

import (
	"errors"
	"slices"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/internal/base/spread"
)

// IsPreviewKey reports whether a top-level key, whose value starts with first, marks the output of
// `pulumi preview --json`. A preview that fails early has diagnostics and nothing else.
func IsPreviewKey(key string, first byte) bool {
	return first == '[' && (key == "steps" || key == "diagnostics") || first == '{' && key == "changeSummary"
}

var errNoPreview = errors.New("it is JSON with no steps, diagnostics or summary of a Pulumi preview in it; give the output of `pulumi preview --json`")

// ReadPreview reads the digest that preview, import and refresh print with --json.
func ReadPreview(s *jsonscan.Scanner) (*diff.Diff, error) {
	r := newRun(diff.JSON)
	summarised := false
	err := eachObject(s, r.stray, func() error {
		return s.Object(func(key string) error {
			switch key {
			case "steps":
				return spread.Behind(r.addStep, func(add func(*step)) error {
					return s.Array(func() error {
						st, err := readStep(s)
						add(st)
						return err
					})
				})
			case "diagnostics":
				return s.Each(r.addDiagnostic)
			case "changeSummary":
				summarised = true
				raw, err := s.Raw()
				r.addCounts(raw)
				return err
			}
			return nil
		})
	})
	switch {
	case err != nil:
		return nil, err
	case !summarised && len(r.entries) == 0 && len(r.diff.Problems) == 0:
		return nil, errNoPreview
	}
	r.markRefreshResults()
	r.foldSteps()
	return r.finish(), nil
}

// eachObject calls object for each top-level object of the input, or of a top-level list.
func eachObject(s *jsonscan.Scanner, text func(line string), object func() error) error {
	return s.Documents(func() error {
		if s.Peek() == '[' {
			return s.Array(object)
		}
		return object()
	}, text)
}

func (r *run) addDiagnostic(raw jsonscan.Raw) {
	r.reportAt(raw.Get("urn").Text(), raw.Get("severity").Text(), raw.Get("message").Text())
}

func (r *run) addCounts(summary jsonscan.Raw) {
	for name, n := range summary.Members() {
		r.count("", op(name), n.Int())
	}
}

// markRefreshResults tells apart the updates and deletions that the digest puts in the place of a
// refresh step. Unlike a planned update, such a one knows the resource's id and outputs.
func (r *run) markRefreshResults() {
	var steps []*step
	for _, e := range r.entries {
		steps = append(steps, e.steps...)
	}
	if !slices.ContainsFunc(steps, func(st *step) bool { return st.op == opRefresh }) {
		return
	}
	for _, st := range steps {
		st.refreshed = st.op == opUpdate && st.new.id != "" && hasMembers(st.new.outputs)
	}
	r.diff.RefreshOnly = !slices.ContainsFunc(steps, func(st *step) bool {
		return !st.refreshed && st.op != opRefresh && st.op != opDelete
	})
	for _, st := range steps {
		st.refreshed = st.refreshed || r.diff.RefreshOnly && st.op == opDelete
	}
}
