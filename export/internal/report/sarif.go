package report

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"net/url"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"example.com/settle/internal/base/english"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// mostResults is as many as GitHub's code scanning shows of a run.
const mostResults = 5000

var sarifLevels = map[model.Effect]string{
	model.EffectReplace: sarif.LevelError, model.EffectBlocks: sarif.LevelError, model.EffectUpdate: sarif.LevelWarning, model.EffectNone: sarif.LevelNote,
}

var sarifRules = map[string]string{
	model.RealChange.String():       "The program and the cloud disagree",
	model.ConflictingPair.String():  "The provider refuses these properties together, or they spell one fact twice",
	model.EphemeralSetting.String(): "The provider takes this setting and never reads it back",
	model.ProviderDefault.String():  "The provider causes this difference",
	string(model.IssueExists):       "A resource that is planned as new probably exists",
	string(model.IssueMoved):        "A resource is deleted at one address and created at another",
	string(model.IssueWrongID):      "A resource is imported by another's id",
	string(model.IssueGoesAlong):    "Imported resources go with the one that is destroyed",
	string(model.IssueRefusedID):    "The provider refuses the form of an import id",
	"warning":                       "Something that is no property to decide",
}

// SARIF writes a result for each finding and warning, gravest first. Results are encoded one at a time,
// as the library would hold several copies of the whole report.
func SARIF(out io.Writer, review Review) error {
	w := sarifWriter{outline: review.outline(), rules: map[string]int{}, declared: make(map[string]model.Position, len(review.Resources))}
	for _, resource := range w.Resources {
		w.declared[resource.Address] = resource.Source
	}
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(sarif.NewToolComponent().WithName("settle")))
	topics := review.topics()
	for _, t := range topics {
		rule := t.rule()
		if _, known := w.rules[rule]; !known {
			w.rules[rule] = len(w.rules)
			run.AddRule(rule).WithShortDescription(sarif.NewMultiformatMessageString().WithText(cmp.Or(sarifRules[rule], rule)))
		}
	}
	var frame strings.Builder
	if err := sarif.NewReport().AddRun(run).Write(&frame); err != nil {
		return err
	}
	const opening = `"results":[`
	head, tail, _ := strings.Cut(frame.String(), opening)
	lines := newLineWriter(out)
	lines.line(head, opening)
	each(lines, topics, func(own lineWriter) func(*topic) {
		w, encoder := sarifWriter{w.forked(), w.rules, w.declared}, json.NewEncoder(own)
		return func(t *topic) {
			if t != topics[0] {
				own.put(",")
			}
			_ = encoder.Encode(w.result(t)) // strings and numbers always encode
		}
	})
	lines.line(tail)
	return lines.Flush()
}

// topic is what a result is about: a resource's finding, or else a warning.
type topic struct {
	resource *model.Resource
	finding  *model.Finding
	warning  *model.Warning
	identity string // of a warning, from one run to the next
}

func (t topic) rule() string {
	switch {
	case t.finding == nil:
		return "warning"
	case t.finding.Issue != nil:
		return string(t.finding.Issue.Kind)
	}
	return t.finding.Class.String()
}

// topics returns as many as fit, and a warning that counts the rest. Suppressed findings come
// last, so that they crowd out none that raises an alert.
func (r Review) topics() (topics []*topic) {
	left, mildest := 0, model.EffectNone
	add := func(t topic, effect model.Effect) {
		if len(topics) == mostResults-1 {
			left++
			return
		}
		topics, mildest = append(topics, new(t)), effect
	}
	findings := func(effect model.Effect, waived bool) {
		for resource, finding := range r.Findings() {
			if finding.Effect == effect && isWaived(finding) == waived {
				add(topic{resource: resource, finding: finding}, effect)
			}
		}
	}
	warnings := r.allWarnings()
	for _, effect := range gravestEffects {
		for i, warning := range warnings {
			if warning.Effect == effect {
				add(topic{warning: &warnings[i], identity: warning.Address + "\n" + warning.Message}, effect)
			}
		}
		findings(effect, false)
	}
	for _, effect := range gravestEffects {
		findings(effect, true)
	}
	if left > 0 {
		message := english.Count(left, "more result") + " did not fit. `settle report` lists all."
		topics = append(topics, &topic{warning: &model.Warning{Effect: mildest, Message: message}})
	}
	return topics
}

type sarifWriter struct {
	*outline
	rules    map[string]int            // the index of each rule that is in use
	declared map[string]model.Position // by address
}

func (w sarifWriter) result(t *topic) *sarif.Result {
	if warning := t.warning; warning != nil {
		message := strings.TrimPrefix(w.names.of(warning.Address)+": ", ": ") + w.reason(warning.Message)
		return w.placed(t.rule(), warning.Effect, message, w.fromTop(w.declared[warning.Address]), t.identity)
	}
	resource, finding := t.resource, t.finding
	it := w.item(resource, finding)
	lines := []string{w.names.of(resource.Address) + " " + it.title + " (" + it.label + "): " + it.reason}
	for _, v := range it.values {
		lines = append(lines, naming.Title(v.label)+": "+v.withPath())
	}
	for _, r := range it.remarks {
		lines = append(lines, naming.Title(r.kind)+": "+r.signed())
	}
	result := w.placed(t.rule(), finding.Effect, strings.Join(lines, "\n"), w.place(resource, finding), resource.Address+"\n"+it.title)
	result.Locations[0].AddLogicalLocation(sarif.NewLogicalLocation().WithFullyQualifiedName(resource.Address).WithKind("resource"))
	if isWaived(finding) {
		result.AddSuppression(sarif.NewSuppression().WithKind("external").WithStatus("accepted"))
	}
	return result
}

// isWaived reports whether a finding is accepted in a way that holds for the next diff too.
func isWaived(f *model.Finding) bool {
	d := f.Decision
	return d != nil && d.Method == model.Accept && f.Effect != model.EffectBlocks && (!f.Hidden() || d.Standing())
}

// sarifEscapes keep text from being read as a link.
var sarifEscapes = strings.NewReplacer("](", `\](`)

// placed gives a result with no place in the program the input as its file, since code scanning needs one.
func (w sarifWriter) placed(rule string, effect model.Effect, message string, at model.Position, identity string) *sarif.Result {
	if at.File == "" {
		at.File = cmp.Or(append(w.Inputs[:len(w.Inputs):len(w.Inputs)], "input")...)
	}
	file := url.URL{Path: at.File}
	place := sarif.NewPhysicalLocation().WithArtifactLocation(sarif.NewSimpleArtifactLocation(file.String())).
		WithRegion(sarif.NewRegion().WithStartLine(max(at.Line, 1)))
	sum := sha256.Sum256([]byte(identity))
	result := sarif.NewRuleResult(rule).WithRuleIndex(w.rules[rule]).WithLevel(sarifLevels[effect]).
		WithMessage(sarif.NewTextMessage(sarifEscapes.Replace(message))).AddLocation(sarif.NewLocationWithPhysicalLocation(place))
	result.PartialFingerprints = map[string]string{"settleFinding/v1": hex.EncodeToString(sum[:16])}
	return result
}
