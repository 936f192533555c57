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

// SARIF writes a result for each finding and warning, gravest first. Suppressed results come
// last, so that they crowd out none that raises an alert.
func SARIF(out io.Writer, review Review) error {
	w := sarifWriter{outline: review.outline(), run: sarif.NewRun(), rules: map[string]int{}}
	w.run.Tool = sarif.NewTool().WithDriver(sarif.NewToolComponent().WithName("settle"))
	declared := make(map[string]model.Position, len(w.Resources))
	for _, resource := range w.Resources {
		declared[resource.Address] = resource.Source
	}
	warnings := w.allWarnings()
	for _, effect := range gravestEffects {
		for _, warning := range warnings {
			if warning.Effect == effect && w.hasRoom() {
				message := strings.TrimPrefix(w.names.of(warning.Address)+": ", ": ") + w.reason(warning.Message)
				w.add("warning", effect, message, w.fromTop(declared[warning.Address]), warning.Address+"\n"+warning.Message)
			}
		}
		for resource, finding := range w.Findings() {
			if finding.Effect == effect && !isWaived(finding) && w.hasRoom() {
				w.finding(resource, finding)
			}
		}
	}
	for _, effect := range gravestEffects {
		for resource, finding := range w.Findings() {
			if finding.Effect == effect && isWaived(finding) && w.hasRoom() {
				w.finding(resource, finding)
			}
		}
	}
	if w.left > 0 {
		w.add("warning", w.last, english.Count(w.left, "more result")+" did not fit. `settle report` lists all.", model.Position{}, "")
	}
	return writeRun(out, w.run)
}

// writeRun encodes one result at a time, as the library would hold several copies of the whole report.
func writeRun(out io.Writer, run *sarif.Run) error {
	results := run.Results
	run.Results = []*sarif.Result{}
	var frame strings.Builder
	if err := sarif.NewReport().AddRun(run).Write(&frame); err != nil {
		return err
	}
	const opening = `"results":[`
	head, tail, _ := strings.Cut(frame.String(), opening)
	w, comma := newLineWriter(out), ""
	w.put(head, opening)
	for _, result := range results {
		encoded, err := json.Marshal(result)
		if err != nil {
			return err
		}
		w.put(comma, string(encoded))
		comma = ","
	}
	w.line(tail)
	return w.Flush()
}

type sarifWriter struct {
	*outline
	run   *sarif.Run
	rules map[string]int // the index of each rule that is in use
	left  int            // how many results did not fit
	last  model.Effect   // of the last that did, which is no milder than any that is not suppressed
}

func (w *sarifWriter) hasRoom() bool {
	if len(w.run.Results) < mostResults-1 {
		return true
	}
	w.left++
	return false
}

func (w *sarifWriter) finding(resource *model.Resource, finding *model.Finding) {
	it, rule := w.item(resource, finding), finding.Class.String()
	if finding.Issue != nil {
		rule = string(finding.Issue.Kind)
	}
	lines := []string{w.names.of(resource.Address) + " " + it.title + " (" + it.label + "): " + it.reason}
	for _, v := range it.values {
		lines = append(lines, naming.Title(v.label)+": "+v.withPath())
	}
	for _, r := range it.remarks {
		lines = append(lines, naming.Title(r.kind)+": "+r.signed())
	}
	result := w.add(rule, finding.Effect, strings.Join(lines, "\n"), w.place(resource, finding), resource.Address+"\n"+it.title)
	result.Locations[0].AddLogicalLocation(sarif.NewLogicalLocation().WithFullyQualifiedName(resource.Address).WithKind("resource"))
	if isWaived(finding) {
		result.AddSuppression(sarif.NewSuppression().WithKind("external").WithStatus("accepted"))
	}
}

// isWaived reports whether a finding is accepted in a way that holds for the next diff too.
func isWaived(f *model.Finding) bool {
	d := f.Decision
	return d != nil && d.Method == model.Accept && f.Effect != model.EffectBlocks && (!f.Hidden() || d.Standing())
}

// sarifEscapes keep text from being read as a link.
var sarifEscapes = strings.NewReplacer("](", `\](`)

// add gives a result with no place in the program the input as its file, since code scanning needs one.
func (w *sarifWriter) add(rule string, effect model.Effect, message string, at model.Position, identity string) *sarif.Result {
	if _, known := w.rules[rule]; !known {
		w.rules[rule] = len(w.rules)
		w.run.AddRule(rule).WithShortDescription(sarif.NewMultiformatMessageString().WithText(cmp.Or(sarifRules[rule], rule)))
	}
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
	w.run.Results, w.last = append(w.run.Results, result), effect
	return result
}
