package report

import (
	"cmp"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

const jsonVersion = 1

// JSON streams the report with one finding on each line. Every field is a promise to scripts: add
// to them, and never rename or remove one.
func JSON(out io.Writer, review Review) error {
	w := &jsonWriter{lineWriter: newLineWriter(out), Review: review}
	w.number(`{"version": `, jsonVersion)
	w.text(`, "tool": `, string(review.Tool))
	w.verdict("verdict", review.Verdict())
	w.verdict("with_decisions", review.outlook())
	w.raw(",\n \"resources\": [")
	w.pass()
	each(w.lineWriter, review.Resources, func(own lineWriter) func(*model.Resource) {
		w := &jsonWriter{lineWriter: own, Review: review, reasons: map[string]string{}}
		return func(resource *model.Resource) {
			if resource != review.Resources[0] {
				w.raw(",")
			}
			w.raw("\n  ")
			w.resource(resource)
			w.pass()
		}
	})
	w.raw("],\n \"warnings\": [")
	for i, warning := range warningLines(review.allWarnings()) {
		w.separate(i, "\n  ")
		w.text("", warning)
	}
	w.raw("]}\n")
	w.pass()
	return w.Flush()
}

func warningLines(warnings []model.Warning) []string {
	var lines []string
	for _, warning := range warnings {
		line := warning.Message
		if warning.Address != "" {
			line = warning.Address + ": " + line
		}
		if warning.Command != "" {
			line += " For a better input: " + warning.Command
		}
		lines = append(lines, line)
	}
	return lines
}

// jsonWriter appends to a buffer. Each lead is the JSON before a value: the comma and the key.
type jsonWriter struct {
	lineWriter
	Review
	buffer []byte
	// reasons holds each reason as JSON, as many findings share one.
	reasons map[string]string
}

// pass writes the buffer and empties it.
func (w *jsonWriter) pass() {
	_, _ = w.Write(w.buffer)
	w.buffer = w.buffer[:0]
}

func (w *jsonWriter) verdict(name string, v model.Verdict) {
	w.text(",\n \""+name+`": {"effect": `, v.Effect().String())
	w.number(`, "replace": `, v.Replace)
	w.number(`, "blocks": `, v.Blocks)
	w.number(`, "update": `, v.Update)
	w.number(`, "none": `, v.None)
	w.number(`, "warnings": `, v.Warnings)
	w.number(`, "by_hand": `, v.ByHand)
	w.number(`, "findings": `, v.Findings)
	w.number(`, "decided": `, v.Decided)
	w.raw("}")
}

func (w *jsonWriter) resource(resource *model.Resource) {
	w.text(`{"address": `, resource.Address)
	w.text(`, "type": `, resource.Type)
	w.text(`, "name": `, resource.Name)
	w.text(`, "action": `, string(resource.Action))
	w.raw(`, "importing": ` + strconv.FormatBool(resource.Importing))
	w.raw(`, "update_runs": `)
	w.raw(strconv.FormatBool(resource.UpdateRuns()))
	w.texts(`, "knock_on": `, resource.KnockOn)
	w.texts(`, "remarks": `, resource.Remarks)
	w.optional(`, "import_id": `, resource.ImportID)
	w.raw(`, "findings": [`)
	entries := 0
	var issues []*model.Finding
	for _, finding := range resource.Findings {
		if finding.Issue != nil {
			issues = append(issues, finding)
			continue
		}
		suggestion, _ := w.Suggest(resource, finding)
		for _, property := range finding.Properties {
			w.separate(entries, "\n   ")
			entries++
			w.member(finding, property)
			w.outcome(resource, finding, suggestion)
		}
	}
	w.raw(`], "issues": [`)
	for i, finding := range issues {
		suggestion, _ := w.Suggest(resource, finding)
		w.separate(i, "\n   ")
		w.issue(finding)
		w.outcome(resource, finding, suggestion)
	}
	w.raw("]")
	w.notes(resource.Notes)
	w.raw("}")
}

// issue opens the entry of a fault of the whole resource.
func (w *jsonWriter) issue(finding *model.Finding) {
	w.text(`{"kind": `, string(finding.Issue.Kind))
	w.text(`, "effect": `, finding.Effect.String())
	w.text(`, "evidence": `, finding.Evidence.String())
	w.reason(finding.Reason)
	w.optional(`, "id": `, finding.Issue.ID)
	w.optional(`, "from": `, finding.Issue.From)
	w.texts(`, "related": `, finding.Issue.Related)
}

// member opens the entry of one of a finding's properties.
func (w *jsonWriter) member(finding *model.Finding, property model.Property) {
	w.text(`{"property": `, property.Path.Root())
	w.text(`, "path": `, property.Path.String())
	if len(finding.Properties) > 1 {
		w.text(`, "pair": `, finding.Title())
	}
	w.text(`, "class": `, finding.Class.String())
	w.text(`, "effect": `, finding.Effect.String())
	if finding.Effect == model.EffectNone {
		w.text(`, "call": `, cmp.Or(finding.Call, model.CallUnknown).String())
	}
	w.text(`, "cause": `, finding.Cause.String())
	w.text(`, "evidence": `, finding.Evidence.String())
	w.reason(finding.Reason)
	w.value(`, "live": `, property.Live)
	w.value(`, "planned": `, property.Planned)
}

// outcome closes an entry with what is suggested, decided and noted.
func (w *jsonWriter) outcome(resource *model.Resource, finding *model.Finding, suggestion model.Decision) {
	if suggestion.Method != "" {
		w.text(`, "suggestion": `, suggestion.Method.Verb())
		w.text(`, "suggestion_method": `, string(suggestion.Method))
	}
	if decision := finding.Decision; decision != nil {
		w.text(`, "decision": `, decision.Method.Verb())
		w.text(`, "decision_method": `, string(decision.Method))
		w.value(`, "decision_value": `, decision.Value)
		w.optional(`, "decision_author": `, decision.Author)
		w.optional(`, "decision_time": `, timestamp(decision.Time))
		w.optional(`, "decision_note": `, secret.Scrub(decision.Note))
	}
	w.optional(`, "caveat": `, w.Caveat(resource, finding, *cmp.Or(finding.Decision, &suggestion)))
	if len(finding.Disputed()) > 0 {
		w.raw(`, "disputed": true`)
	}
	if finding.Stale != nil && finding.Decision == nil {
		w.raw(`, "stale": true`)
	}
	if w.Places != nil {
		w.placement(w.Places[finding])
	}
	w.notes(finding.Notes)
	w.raw("}")
}

func (w *jsonWriter) placement(p Placement) {
	if p.Place.File != "" {
		w.text(`, "place": {"file": `, p.Place.File)
		w.number(`, "line": `, p.Place.Line)
		w.raw("}")
	}
	w.raw(`, "trail": [`)
	for i, hop := range p.Trail {
		w.separate(i, "")
		w.text(`{"text": `, hop.Text)
		w.text(`, "file": `, hop.File)
		w.number(`, "line": `, hop.Line)
		w.optional(`, "note": `, hop.Note)
		w.raw("}")
	}
	w.raw(`], "by_hand": ` + strconv.FormatBool(p.ByHand != ""))
	w.optional(`, "by_hand_reason": `, p.ByHand)
}

func (w *jsonWriter) notes(notes []model.Note) {
	if len(notes) == 0 {
		return
	}
	w.raw(`, "notes": [`)
	for i, note := range notes {
		w.separate(i, "")
		w.text(`{"text": `, secret.Scrub(note.Text))
		w.optional(`, "author": `, note.Author)
		w.optional(`, "time": `, timestamp(note.Time))
		w.raw("}")
	}
	w.raw("]")
}

func timestamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

func (w *jsonWriter) raw(json string) { w.buffer = append(w.buffer, json...) }

func (w *jsonWriter) separate(index int, space string) {
	if index > 0 {
		w.raw(",")
	}
	w.raw(space)
}

func (w *jsonWriter) number(lead string, n int) {
	w.buffer = strconv.AppendInt(append(w.buffer, lead...), int64(n), 10)
}

func (w *jsonWriter) value(lead string, v model.Value) {
	if v.Kind() != model.Absent {
		w.buffer = v.AppendTagged(append(w.buffer, lead...))
	}
}

func (w *jsonWriter) text(lead, s string) {
	if !utf8.ValidString(s) {
		s = strings.ToValidUTF8(s, string(utf8.RuneError))
	}
	w.value(lead, model.StringValue(s))
}

func (w *jsonWriter) reason(text string) {
	if member, known := w.reasons[text]; known {
		w.raw(member)
		return
	}
	start := len(w.buffer)
	w.text(`, "reason": `, text)
	w.reasons[text] = string(w.buffer[start:])
}

func (w *jsonWriter) optional(lead, s string) {
	if s != "" {
		w.text(lead, s)
	}
}

func (w *jsonWriter) texts(lead string, list []string) {
	w.raw(lead)
	w.raw("[")
	for i, s := range list {
		w.separate(i, "")
		w.text("", s)
	}
	w.raw("]")
}
