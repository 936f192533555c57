package terraform

import (
	"cmp"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

func isMessageKey(key string, _ byte) bool { return key == "@level" || key == "@message" }

// readMessage reads one message of `plan -json`. Each run starts with one that gives the version.
func (d *documents) readMessage(s *jsonscan.Scanner) error {
	raw, err := s.Raw()
	kind := raw.Get("type").Text()
	if kind == "" {
		return err
	}
	if d.stream != nil && kind == "version" {
		d.stream.finish()
		d.stream = nil
	}
	if d.stream == nil {
		d.stream = &streamReader{plan: newPlan(diff.Diagnostics), ids: map[string]string{}}
		d.plans = append(d.plans, d.stream.plan)
	}
	d.stream.message(kind, raw)
	return nil
}

// streamReader reads the messages of one run, which name actions but no properties.
type streamReader struct {
	*plan
	ids      map[string]string
	summary  jsonscan.Raw
	onlyInit bool
}

func (r *streamReader) message(kind string, raw jsonscan.Raw) {
	switch kind {
	case "version":
		r.Engine = terraform
		if raw.Get(tofu) != "" {
			r.Engine = tofu
		}
	case "diagnostic":
		r.diagnostics = append(r.diagnostics, diagnosticOf(raw.Get("diagnostic")))
	case "refresh_start", "refresh_complete":
		hook := raw.Get("hook")
		r.ids[hook.Get("resource", "addr").Text()] = hook.Get("id_value").Text()
	case "init_output":
		r.onlyInit = true
	case "planned_change":
		r.plannedChange(raw.Get("change"))
	case "planned_action_invocation":
		invocation := raw.Get("invocation")
		r.invokes(invocation.Get("action_addr", "addr").Text(), invocation.Get("lifecycle_trigger", "triggering_resource", "addr").Text())
	case "deferred_change":
		r.deferred(raw.Get("deferred_change", "change", "resource", "addr").Text(), false)
	case "change_summary":
		r.summary = cmp.Or(r.summary, raw.Get("changes")) // an apply adds one of its own
	}
}

func (r *streamReader) plannedChange(change jsonscan.Raw) {
	address := change.Get("resource", "addr").Text()
	if address == "" {
		r.gap("", "A planned change names no resource.")
		return
	}
	action := change.Get("action").Text()
	if earlier := r.byAddress[address]; earlier != nil && action == "delete" {
		address += " (" + model.DeposedLabel + ")" // the messages do not give its key
	} else if earlier != nil && earlier.Action == model.ActionDelete {
		r.resource(address + " (" + model.DeposedLabel + ")").Action = model.ActionDelete
	}
	resource := r.resource(address)
	r.setAction(resource, action)
	resource.Importing = action == "import" || change.Get("importing").IsObject()
	resource.ImportID = change.Get("importing", "id").Text()
	resource.ID = cmp.Or(r.ids[address], resource.ImportID)
	resource.MovedFrom = change.Get("previous_resource", "addr").Text()
	resource.ReplaceReason = replaceReason(change.Get("reason").Text())
}

func (r *streamReader) finish() {
	r.Compared = len(r.Resources) > 0 // the messages of a refresh are those of a plan without changes
	if r.summary != "" {
		r.Untargeted = true // unless a warning says otherwise
		count := func(key string) int { return r.summary.Get(key).Int() }
		r.checkSummary(tally{count("import"), count("add"), count("change"), count("remove")}, tallyOf(r.Resources))
	} else if !r.hasError() && !r.onlyInit {
		r.risk("", "The messages end before the plan's summary, so changes may be missing.")
	}
}
