package terraform

import (
	"errors"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// ErrForeign is the error for JSON that has a key of one of the engines' forms, but not the form.
var ErrForeign = errors.New("not written by Terraform or OpenTofu")

// JSONForm is a kind of JSON document that the engines write.
type JSONForm struct {
	// Owns reports whether a top-level key, whose value starts with first, shows this form.
	Owns func(key string, first byte) bool
	read func(*documents, *jsonscan.Scanner) error
}

// JSONForms returns the forms.
func JSONForms() []JSONForm {
	return []JSONForm{
		{isPlanKey, (*documents).readPlan},
		{isMessageKey, (*documents).readMessage},
		{isValidationKey, (*documents).readValidation},
		{isStateKey, (*documents).readState},
		{isChangeKey, (*documents).readLoneChange},
	}
}

// documents is what has been read of an input in JSON.
type documents struct {
	plans   []*plan
	stream  *streamReader // the run whose messages are being read
	changes *planReader   // entries of resource_changes that stand alone
}

// Read reads a document of this form and all that follows it, as a script may print the output of
// several commands. Lists of documents, as `jq --slurp` makes, are read alike.
func (f JSONForm) Read(s *jsonscan.Scanner) (*diff.Diff, error) {
	var all documents
	first := true
	object := func() error {
		if first {
			first = false
			return f.read(&all, s)
		}
		raw, err := s.Raw()
		if err != nil {
			return err
		}
		return all.readAny(raw)
	}
	err := s.Documents(func() error {
		if s.Peek() == '[' {
			return s.Array(object)
		}
		return object()
	}, nil)
	if err != nil {
		return nil, err
	}
	return all.finish(s.Prose())
}

func (d *documents) readAny(raw jsonscan.Raw) error {
	forms := JSONForms()
	for key, value := range raw.Members() {
		for _, form := range forms {
			if form.Owns(key, value[0]) {
				return form.read(d, jsonscan.New(strings.NewReader(string(raw))))
			}
		}
	}
	return nil
}

func (d *documents) finish(prose string) (*diff.Diff, error) {
	if d.stream != nil {
		d.stream.finish()
	}
	if d.changes != nil {
		d.changes.finish()
	}
	if d.plans == nil {
		return nil, ErrForeign
	}
	last := d.plans[len(d.plans)-1]
	for in := linesOf(prose); in.more(); { // standard error, redirected with the rest
		if found, ok := readDiagnostic(in.next(), &in); ok {
			last.diagnostics = append(last.diagnostics, found)
		}
	}
	return combine(foldRun(d.plans)), nil
}

// foldRun takes a plan that comes with no more than one poorer list of resources for a single run,
// to which the others add only their diagnostics. One that shows more than the plan is of another run.
func foldRun(plans []*plan) []*plan {
	full := slices.IndexFunc(plans, func(p *plan) bool { return p.Form == diff.JSON })
	if full < 0 {
		return plans
	}
	var diagnostics []diagnostic
	lists := 0
	for i, p := range plans {
		if i != full && len(p.Resources) > 0 {
			lists++
		}
		if lists > 1 || i != full && (p.Form == diff.JSON || !plans[full].covers(p)) {
			return plans
		}
		diagnostics = append(diagnostics, p.diagnostics...)
	}
	plans[full].diagnostics = diagnostics
	plans[full].Compared = slices.ContainsFunc(plans, func(p *plan) bool { return p.Compared })
	plans[full].Untargeted = slices.ContainsFunc(plans, func(p *plan) bool { return p.Untargeted })
	return plans[full : full+1]
}

// covers reports whether a plan does all that another shows to be done.
func (p *plan) covers(other *plan) bool {
	return !slices.ContainsFunc(other.Resources, func(r *diff.Resource) bool {
		own := p.byAddress[r.Address]
		isDeposed := strings.Contains(r.Address, model.DeposedLabel) // only the plan gives its key
		return r.Action != model.ActionNone && !isDeposed && (own == nil || own.Action != r.Action)
	})
}
