package pulumi

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

const (
	reasonTainted = "it is tainted"
	reasonOtherID = "its import option names another id than the state has"
)

// ofComponent reports whether a step is of something that only groups resources. A view has no id
// or provider either, yet stands for a resource in the cloud. Events do not mark views, but show their inputs.
func (st *step) ofComponent(isParent bool) bool {
	if st.old.custom || st.new.custom || st.old.view || st.new.view || st.provider != "" {
		return false
	}
	return isParent || st.old.local || st.new.local || !hasMembers(st.old.inputs) && !hasMembers(st.new.inputs)
}

// explain records what the engine does to e for reasons of its own, which are no property.
func (e *entry) explain(main *step) {
	switch {
	case e.component && e.Type != model.StackType:
		e.ops, e.Changes = slices.DeleteFunc(e.ops, func(o op) bool { return o == opUpdate }), nil
	case e.has(opReplace):
		e.ReplaceReason = main.replaceReason(e)
	case e.has(opUpdate):
		e.explainUpdate(main)
	case slices.ContainsFunc(e.steps, func(st *step) bool { return st.old.doomed }):
		e.ReplaceReason = "an earlier replacement left it behind"
	}
}

func (st *step) replaceReason(e *entry) string {
	has := func(o op) bool { return slices.ContainsFunc(e.steps, func(other *step) bool { return other.op == o }) }
	switch {
	case st.old.interrupted:
		return "an interrupted replacement has already deleted it"
	case has("import-replacement"), st.importsAnother():
		return reasonOtherID
	case st.triggered():
		return "its replacementTrigger changes"
	case slices.ContainsFunc(e.Changes, diff.Change.Forces):
		return ""
	case st.old.tainted:
		return reasonTainted
	case has("read-replacement"):
		return "the program now reads another resource in its place"
	case st.old.external:
		return "the program only read it until now"
	}
	for _, key := range st.replacing {
		if reason := engineKeys[key]; reason != "" {
			return reason
		}
	}
	if st.old.present && st.new.present && len(st.replacing) == 0 && !st.listsChanges() && len(e.Changes) == 0 {
		return "of something other than its properties, such as a replacementTrigger"
	}
	return ""
}

// importsAnother tells an import-replacement in the digest, which shows only its replace step.
func (st *step) importsAnother() bool {
	return st.old.id != "" && st.new.id != "" && st.new.importID != "" && !isUnknownSentinel(st.new.id) &&
		st.new.id != st.old.id && st.new.importID != cmp.Or(st.old.importID, st.old.id)
}

// heedOtherID drops the changes of a resource that is imported anew. They compare two objects, and
// no edit of a property keeps the old one. Text shows such a step as a change of the id.
func (r *run) heedOtherID(e *entry) {
	if i, found := e.change("id"); found && e.has(opReplace) && e.ID != "" &&
		e.Changes[i].Live.Text() == e.ID && e.Changes[i].Planned.Kind() == model.String {
		e.ReplaceReason = reasonOtherID
	}
	if e.ReplaceReason != reasonOtherID {
		return
	}
	if e.Changes = nil; !e.Kept {
		r.diff.Gaps = append(r.diff.Gaps, model.Warning{Address: e.Address, Effect: model.EffectNone,
			Message: "Pulumi deletes the object that it has now. To keep that, first remove the resource with `pulumi state delete`."})
	}
}

// engineKeys are what the engine lists among the properties that force a replacement.
var engineKeys = map[string]string{
	"id":          "its replacement was requested, as with --replace",
	"provider":    "its provider changes",
	"replaceWith": "a resource in its replaceWith is replaced",
	"deletedWith": "the resource that it is deleted with is replaced",
	"#initerror":  "its last operation failed, and its replaceOnChanges has \"*\"",
}

// triggered follows the engine: a trigger that is only added or removed replaces nothing.
func (st *step) triggered() bool {
	before, after := decode(st.old.trigger), decode(st.new.trigger)
	return after.Contains(model.Unknown) || !before.Unset() && !after.Unset() && !st.old.trigger.Value().Equal(st.new.trigger.Value())
}

func updateHooks(hooks jsonscan.Raw) []string {
	return slices.Concat(hooks.Get("BeforeUpdate").Texts(), hooks.Get("AfterUpdate").Texts())
}

func (e *entry) explainUpdate(st *step) {
	if hooks := updateHooks(st.new.hooks); len(hooks) > 0 {
		e.gaps = append(e.gaps, diff.RunsHooks(e.Address, hooks))
	}
	if st.old.uninitialised {
		e.gap("Its last operation did not finish, so the engine updates it again whatever differs.", "")
	}
	if st.listsChanges() {
		return
	}
	for name, value := range st.new.inputs.Members() {
		if _, differs := e.change(name); !differs && strings.Contains(string(value), masked) {
			e.gap("The provider does not say which properties differ, and "+name+" is masked, so it may differ too.",
				"pulumi preview --json --show-secrets")
			return
		}
	}
}

func (e *entry) gap(message, command string) {
	e.gaps = append(e.gaps, model.Warning{Address: e.Address, Effect: model.EffectUpdate, Message: message, Command: command})
}

// heedRetention settles what the steps do to the old object, once e has its action.
func (r *run) heedRetention(e *entry) {
	warn := func(effect model.Effect, message string) {
		r.diff.Gaps = append(r.diff.Gaps, model.Warning{Address: e.Address, Effect: effect, Message: message})
	}
	switch {
	case e.component || !e.has(opDelete) || e.has(opReplace) || r.diff.RefreshOnly:
	case e.Action == model.ActionDelete && e.Kept:
		e.Action = model.ActionNone
		warn(model.EffectNone, "It is removed from the state and left as it is in the cloud.")
	case e.Action != model.ActionDelete && !e.Kept:
		warn(model.EffectReplace, "An older copy of it, which an earlier replacement left behind, will be destroyed.")
	}
}
