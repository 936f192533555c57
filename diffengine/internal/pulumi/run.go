package pulumi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// richCommand makes the input that lacks the least.
const richCommand = "pulumi preview --json > preview.json"

// op is the name of one of the engine's steps.
type op string

const (
	opSame    op = "same"
	opCreate  op = "create"
	opUpdate  op = "update"
	opReplace op = "replace"
	opDelete  op = "delete"
	opRead    op = "read"
	opImport  op = "import"
	opRefresh op = "refresh"
)

// family returns the plain step that o is or is a part of, or "" if o is no step.
func (o op) family() op {
	switch o {
	case opSame, opCreate, opUpdate, opReplace, opDelete, opRead, opImport, opRefresh:
		return o
	case "create-replacement", "import-replacement":
		return opReplace
	case "delete-replaced":
		return opDelete // alone, it clears up after an earlier replacement
	case "read-replacement":
		return opRead
	case "discard", "discard-replaced", "remove-pending-replace", "diff", "extend-parameterize":
		return opSame // the state forgets something; the cloud is not touched
	default:
		return ""
	}
}

func (o op) imports() bool { return o == opImport || o == "import-replacement" }

// run gathers what an input says about one run of the engine, whatever its form.
type run struct {
	diff    *diff.Diff
	entries []*entry
	byURN   map[string]*entry
	said    map[message]bool
	// counts has, for each stack's name, how many resources its summary gives for each step.
	counts  map[string]map[op]int
	secrets secrets
	// printedError is the last error on the program's standard error that is not reported yet.
	printedError string
}

// entry is a resource while its steps are being gathered.
type entry struct {
	diff.Resource
	ops       []op // families, each once
	component bool
	steps     []*step   // from the JSON forms
	printout  *printout // from text
	gaps      []model.Warning
}

func newRun(form diff.Form) *run {
	return &run{
		diff:   &diff.Diff{Tool: model.Pulumi, Form: form, Engine: "pulumi", Components: map[string]bool{}, Plugins: map[string]diff.Plugin{}},
		byURN:  map[string]*entry{},
		said:   map[message]bool{},
		counts: map[string]map[op]int{},
	}
}

// entry returns the entry with a URN, adding it if it is new.
func (r *run) entry(address string) *entry {
	e := r.byURN[address]
	if e == nil {
		e = r.newEntry()
		r.identify(e, address)
	}
	return e
}

func (r *run) newEntry() *entry {
	e := &entry{}
	r.entries = append(r.entries, e)
	return e
}

func (r *run) identify(e *entry, address string) {
	u, _ := model.ParseURN(address)
	e.Address, e.Type, e.Name = address, u.Type, u.Name
	r.byURN[address] = e
	r.diff.Stack, r.diff.Project = cmp.Or(r.diff.Stack, u.Stack), cmp.Or(r.diff.Project, u.Project)
}

// take records a step of e. One of a kind that a later engine has added counts as an update.
func (e *entry) take(o op) {
	if family := cmp.Or(o.family(), opUpdate); !e.has(family) {
		e.ops = append(e.ops, family)
	}
	e.Importing = e.Importing || o.imports()
}

func (e *entry) has(o op) bool { return slices.Contains(e.ops, o) }

func (e *entry) action() model.Action {
	switch {
	case e.has(opReplace):
		return model.ActionReplace
	case e.has(opUpdate) || e.ImportFails:
		return model.ActionUpdate
	case e.has(opDelete):
		return model.ActionDelete
	case e.has(opCreate):
		return model.ActionCreate
	case e.has(opRead):
		return model.ActionRead
	default:
		return model.ActionNone
	}
}

// listed reports whether e belongs in a diff. What stands for nothing in the cloud does not, unless
// it changes. Default providers never do, as the engine's own displays leave them out.
func (e *entry) listed() bool {
	if isDefaultProvider(e.Type, e.Name) {
		return false
	}
	if e.Type != model.StackType && !model.IsProvider(e.Type) && !e.component {
		return true
	}
	return e.Action == model.ActionUpdate || e.Action == model.ActionReplace || e.component && e.Type != model.StackType && len(e.Problems) > 0
}

// change returns the index of e's change to a property, or where it belongs.
func (e *entry) change(name string) (int, bool) {
	return slices.BinarySearchFunc(e.Changes, name, func(c diff.Change, name string) int { return strings.Compare(c.Name, name) })
}

func (r *run) gap(address, message string) {
	r.diff.Gaps = append(r.diff.Gaps, model.Warning{Address: address, Effect: model.EffectUpdate, Message: message, Command: richCommand})
}

// cutOff records that the input ends early, which may hide a change of any kind.
func (r *run) cutOff(message string) {
	r.diff.Gaps = append(r.diff.Gaps, model.Warning{Effect: model.EffectReplace, Message: message, Command: richCommand})
}

func (r *run) gone(e *entry) {
	r.diff.Gaps = append(r.diff.Gaps, model.Warning{
		Address: e.Address, Effect: model.EffectUpdate,
		Message: "The refresh did not find it in the cloud and removes it from the state.",
	})
}

// count records a line of a stack's summary.
func (r *run) count(stack string, o op, n int) {
	if r.counts[stack] == nil {
		r.counts[stack] = map[op]int{}
	}
	r.counts[stack][o] = max(r.counts[stack][o], n)
}

func (r *run) counted(o op) (total int) {
	for _, counts := range r.counts {
		total += counts[o]
	}
	return total
}

// finish returns the diff, once the entries have their steps and changes.
func (r *run) finish() *diff.Diff {
	r.heedPrintedError()
	r.inferImports()
	r.checkCounts()
	r.countHeld()
	r.countReached()
	r.notePluginsByName()
	d := r.diff
	d.Resources = make([]*diff.Resource, 0, len(r.entries))
	for _, e := range r.entries {
		e.heedProblems()
		if e.Action = e.action(); d.RefreshOnly {
			e.Action = model.ActionNone
		}
		r.heedRetention(e)
		r.heedOtherID(e)
		if e.Importing {
			e.ImportID = cmp.Or(e.ImportID, e.ID)
		}
		if e.listed() {
			d.Resources = append(d.Resources, &e.Resource)
		} else {
			d.Problems, d.Others = append(d.Problems, e.Problems...), append(d.Others, &e.Resource)
		}
		e.steps, e.printout = nil, nil // the resource keeps the whole entry alive
	}
	d.Secrets = r.secrets.texts
	return d
}

// inferImports finds the imports in forms that show only a resource's last step. A stack that is
// being created has nothing else to update, and a summary may count just that many more imports.
func (r *run) inferImports() {
	var candidates []*entry
	newStack, imports := false, 0
	for _, e := range r.entries {
		switch {
		case e.Type == model.StackType:
			newStack = e.has(opCreate)
		case e.Importing:
			imports++
		case e.has(opUpdate) || e.has(opReplace):
			candidates = append(candidates, e)
		}
	}
	if len(r.counts) <= 1 && (newStack || r.diff.Form == diff.Table && r.counted(opImport) == imports+len(candidates)) {
		for _, e := range candidates {
			e.Importing = true
		}
	}
}

// countHeld finds how many resources the state must hold. The summary calls one that --target leaves out
// unchanged even if it is yet to be created or imported, so a count that is too high gives such a preview away.
func (r *run) countHeld() {
	d := r.diff
	if len(r.counts) != 1 || d.RefreshOnly {
		return
	}
	newStack, shown, changed, listed := false, 0, 0, 0
	for _, e := range r.entries {
		if e.has(opSame) && d.Form >= diff.JSON {
			listed++
		}
		switch {
		case e.Type == model.StackType:
			newStack = e.has(opCreate)
		case e.Importing || isDefaultProvider(e.Type, e.Name):
		case e.has(opUpdate) || e.has(opReplace):
			changed++
		case e.has(opSame) && e.ID != "":
			shown++
		}
	}
	if d.Form == diff.Table { // it shows an import that goes on to an update as the update alone
		changed = max(0, changed-r.counted(opImport))
	}
	d.OnlyCounted = r.counted(opSame) > max(listed, 1) // the stack counts too
	d.Held, d.Targeted = r.counted(opSame)+changed, d.Targeted || newStack && r.counted(opSame) > shown
}

// countReached finds how far a preview's text got. One that fails prints a summary of what it had reached, and
// its errors go to standard error, so a count that is too low may be the only sign.
func (r *run) countReached() {
	d := r.diff
	if len(r.counts) != 1 || d.RefreshOnly || d.Failed || d.Form != diff.Text && d.Form != diff.Table {
		return
	}
	d.Managed = r.counted(opSame) + r.counted(opUpdate) + r.counted(opReplace) + r.counted(opDelete)
	d.OnlyStack = d.Managed+r.counted(opCreate)+r.counted(opImport) == 1 && len(r.entries) > 0 &&
		!slices.ContainsFunc(r.entries, func(e *entry) bool { return e.Type != model.StackType })
}

// checkCounts reports what the summary counts and the input does not show.
func (r *run) checkCounts() {
	for _, o := range [...]op{opReplace, opDelete, opUpdate, opImport, opCreate} {
		counted, shown := r.counted(o), 0
		if counted == 0 {
			continue
		}
		for _, e := range r.entries {
			// The table shows an import that goes on to an update as the update alone.
			mayImport := e.Importing || r.diff.Form == diff.Table && (e.has(opUpdate) || e.has(opReplace))
			regroups := e.component && slices.ContainsFunc(e.steps, func(st *step) bool { return st.op == o })
			if (e.has(o) || regroups || o == opImport && mayImport) && !isDefaultProvider(e.Type, e.Name) {
				shown++
			}
		}
		if counted <= shown {
			continue
		}
		r.gap("", fmt.Sprintf("The summary counts %d to %s, but the input shows %d.", counted, o, shown))
		gap := &r.diff.Gaps[len(r.diff.Gaps)-1]
		switch {
		case r.diff.RefreshOnly:
			gap.Command = "pulumi refresh --preview-only --diff"
		case o == opReplace || o == opDelete:
			gap.Effect = model.EffectReplace
		}
	}
}
