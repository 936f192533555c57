package pulumi

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/spread"
	"example.com/settle/model"
)

// addStep files a step under its resource.
func (r *run) addStep(st *step) {
	if st.urn == "" {
		r.gap("", "A step names no resource, so it was left out.")
		return
	}
	r.secrets.gather(st.old.inputs, st.old.outputs, st.new.inputs, st.new.outputs)
	r.notePlugin(st.urn, st.new.inputs)
	e := r.entry(st.urn)
	r.diff.Targeted = r.diff.Targeted || r.diff.Form >= diff.JSON && len(e.steps) == 0 && st.passedOver()
	e.steps = append(e.steps, st)
	if st.op == opUpdate && st.bridge() != diff.BridgeUnknown { // nothing later can alter these, and the input is still being read
		st.compared = st.changes(true)
	}
}

// passedOver reports whether a resource's first step is the "same" of one that --target or --exclude left out.
// The engine then copies the state's entry, outputs and all, where the program's would have none yet. For one
// that is not in the state, it makes an empty entry.
func (st *step) passedOver() bool {
	if st.op != opSame || !st.new.custom || st.new.view || st.new.id != "" || strings.Contains(st.urn, model.ProviderType("")) {
		return false
	}
	if st.old.id == "" {
		return st.old.present && !hasMembers(st.new.inputs)
	}
	return hasMembers(st.new.outputs)
}

// foldSteps makes each entry's steps into its resource. Entries are independent and there may be
// very many, so all processors take a share.
func (r *run) foldSteps() {
	parents := r.parentTypes()
	blind := spread.Shares(r.entries, func(share []*entry) bool {
		for _, e := range share {
			e.fold(r.diff.RefreshOnly, parents[e.Type])
		}
		return slices.ContainsFunc(share, (*entry).importsBlindly)
	})
	if slices.Contains(blind, true) {
		r.gap("", comparesNothing)
	}
	for _, e := range r.entries {
		if slices.ContainsFunc(e.steps, func(st *step) bool { return st.refreshed && st.op == opDelete }) {
			r.gone(e)
		}
		if e.component && e.Type != model.StackType {
			r.diff.Components[e.Address] = true
		}
		r.diff.Gaps = append(r.diff.Gaps, e.gaps...)
	}
}

// parentTypes returns the types that have a provider's resource below them, as no view has.
func (r *run) parentTypes() map[string]bool {
	types := map[string]bool{}
	for _, e := range r.entries {
		if strings.Contains(e.Address, "$") && slices.ContainsFunc(e.steps, func(st *step) bool { return st.old.custom || st.new.custom }) {
			urn, _ := model.ParseURN(e.Address)
			for _, token := range urn.Parents {
				types[token] = true
			}
		}
	}
	return types
}

const comparesNothing = "`pulumi import` compares nothing. Finish the import and add its code to the program, then preview that."

// importsBlindly reports whether e is only imported, by a step that holds no value at all.
func (e *entry) importsBlindly() bool {
	if len(e.steps) != 1 || e.steps[0].op != opImport {
		return false
	}
	st := e.steps[0]
	return !st.old.present && !hasMembers(st.new.inputs) && !hasMembers(st.new.outputs)
}

func (e *entry) fold(refreshOnly, isParent bool) {
	var main, refresh *step
	for _, st := range e.steps {
		e.describe(st)
		if st.refreshed || st.op == opRefresh {
			refresh = st
		}
		if !st.refreshed || refreshOnly {
			e.take(st.op)
		}
		if main == nil || st.weight() >= main.weight() {
			main = st
		}
	}
	if main == nil {
		return
	}
	e.component = e.ID == "" && !e.Importing && main.ofComponent(isParent)
	e.Context, e.ShowsLive = main.context(), main.showsLive()
	if refresh != nil {
		e.Drift = drift(refresh, main)
	}
	if main.weight() == 0 {
		return
	}
	// Engines that refuse a mismatch show it in the import step itself.
	e.ImportFails = main.op == opImport && (main.listsChanges() || e.mismatched())
	if e.ImportFails || e.has(opUpdate) || e.has(opReplace) {
		if e.Changes = main.compared; e.Changes == nil {
			e.Changes = main.changes(e.Bridge != diff.BridgeUnknown)
		}
	}
	e.explain(main)
}

// describe takes from a step what it says of the resource itself.
func (e *entry) describe(st *step) {
	if id := cmp.Or(st.old.id, st.new.id); e.ID == "" && !isUnknownSentinel(id) {
		e.ID = id
	}
	if st.op.imports() {
		e.ImportID = cmp.Or(st.new.importID, e.ImportID, e.ID)
	}
	e.MovedFrom, e.Kept = cmp.Or(e.MovedFrom, st.old.urn), e.Kept || st.old.retained || st.old.external
	e.Bridge = cmp.Or(st.bridge(), e.Bridge)
	e.Source = cmp.Or(st.new.source, e.Source, st.old.source)
	if st.new.present {
		e.ProviderVersion = cmp.Or(defaultVersion(cmp.Or(st.new.provider, st.provider)), e.ProviderVersion)
		e.Plugin = cmp.Or(providerOf(cmp.Or(st.new.provider, st.provider)), e.Plugin)
	}
	if st.old.provider == st.new.provider && st.old.provider != "" {
		e.StateProviderVersion = cmp.Or(e.StateProviderVersion, e.ProviderVersion)
	} else if e.StateProviderVersion == "" {
		e.StateProviderVersion = defaultVersion(st.old.provider)
	}
}

// drift compares the state with the cloud. The digest does not show the result of every refresh,
// but the resource's next step starts from it.
func drift(refresh, next *step) (changes []diff.Change) {
	cloud := refresh.new.outputs
	if !refresh.refreshed && next.weight() > 0 {
		cloud = next.old.outputs
	}
	if !hasMembers(cloud) {
		return nil
	}
	for _, field := range differences(refresh.old.outputs, cloud) {
		changes = append(changes, diff.Change{Name: field.name, Live: field.after, Planned: field.before})
	}
	return changes
}
