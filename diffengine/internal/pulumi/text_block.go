package pulumi

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// block is one step as `pulumi preview --diff` prints it.
type block struct {
	op                    op
	typ, urn, id          string
	provider, oldProvider string
	start, end            int // of its properties in the text
	unread                int // lines that could not be read
	mismatchesBefore      int // how many warnings of that kind preceded it
	// inOutputs is set once the line --outputs:-- has passed. Only a refresh tells its news there.
	inOutputs bool
	retained  bool
}

// parseHeader reads a line such as "+-aws:ec2/instance:Instance: (replace) 🔒", without indentation.
func parseHeader(text string) (header block, ok bool) {
	at := strings.LastIndex(text, ": (")
	if at < 0 {
		return block{}, false
	}
	name, _, closed := strings.Cut(text[at+len(": ("):], ")")
	name, header.retained = strings.CutSuffix(name, "[retain]")
	header.op = op(name)
	header.typ = strings.TrimLeft(text[:at], "+-~=<>!* \t")
	if u, isURN := model.ParseURN(header.typ); isURN {
		header.urn, header.typ = header.typ, u.Type
	}
	return header, closed && header.op.family() != "" && isType(header.typ)
}

func isHeader(text string) bool {
	_, ok := parseHeader(text)
	return ok
}

// isType reports whether text is shaped like package:module:Type.
func isType(text string) bool {
	first, last := strings.IndexByte(text, ':'), strings.LastIndexByte(text, ':')
	return first > 0 && last < len(text)-1 && isPropertyName(text) && !strings.ContainsAny(text, "\"'`=,(") && !strings.Contains(text, "//")
}

// describe takes a line such as [id=...] and reports whether it was one.
func (b *block) describe(text string) bool {
	inner, ok := strings.CutPrefix(text, "[")
	if !ok || !strings.HasSuffix(inner, "]") {
		return false
	}
	inner = inner[:len(inner)-1]
	if references, moves := strings.CutPrefix(inner, "provider: "); moves {
		b.oldProvider, b.provider, _ = strings.Cut(references, " => ")
		return true
	}
	switch key, value, _ := strings.Cut(inner, "="); key {
	case "id":
		b.id = value
	case "urn":
		b.urn = value
	case "provider":
		b.provider = value
	default:
		return false
	}
	return true
}

// endBlock files the open block, if any, under its resource.
func (t *textReader) endBlock() {
	b := t.block
	if b == nil {
		return
	}
	t.block = nil
	e := t.blockEntry(b)
	b.unread += t.body.maskedChanges()
	if complete := t.body.finish(); b.unread > 0 {
		t.gap(e.Address, fmt.Sprintf("%d of its lines could not be read, so it may change in more ways than are listed.", b.unread))
	} else if !complete {
		t.gap(e.Address, "Its text stops inside a value, so it may change in more ways than are listed.")
	}
	e.ID = cmp.Or(e.ID, b.id)
	e.ProviderVersion = cmp.Or(defaultVersion(b.provider), e.ProviderVersion)
	e.Plugin = cmp.Or(providerOf(b.provider), e.Plugin)
	if b.oldProvider != "" {
		e.StateProviderVersion = defaultVersion(b.oldProvider)
	} else if b.id != "" {
		e.StateProviderVersion = cmp.Or(e.StateProviderVersion, e.ProviderVersion)
	}
	if slices.ContainsFunc(t.body.members, func(m member) bool { return m.key == "__defaults" }) {
		e.Bridge = diff.BridgeSDKv2
	}
	e.component = len(e.ops) == 0 && b.id == "" && b.provider == "" && len(t.body.members) == 0 && (b.op == opSame || b.op == opCreate)
	e.take(b.op)
	if e.Kept = e.Kept || b.retained; b.op == "import-replacement" {
		e.ReplaceReason = reasonOtherID
	}
	if !t.mayBeComponent(e, b) {
		t.addChanges(e, b)
	}
}

// mayBeComponent reports whether a block may be the change of a component. Its old values are then
// the arguments that it was last given, and not live ones.
func (t *textReader) mayBeComponent(e *entry, b *block) bool {
	if family := b.op.family(); family != opUpdate && family != opReplace || b.urn == "" || e.ID != "" || e.Importing || b.provider != "" {
		return false
	}
	// A paste may have lost all its ids. What has no child then counts as a resource if it is replaced, or has a provider's type.
	return t.showsIDs || t.parents[e.Type] || b.op == opUpdate && !strings.Contains(e.Type, "/") && !quirks.For(e.Type).Native
}

func (t *textReader) blockEntry(b *block) *entry {
	u, ok := model.ParseURN(b.urn)
	if !ok {
		e := t.named(b.typ, cmp.Or(redactedName(b), b.id, fmt.Sprintf("unnamed-%d", len(t.entries)+1)))
		e.printout.detailed = true
		return e
	}
	e := t.byURN[b.urn]
	if e == nil {
		key := nameKey{model.ShortType(u.Type), u.Name}
		if e = t.byName[key]; e == nil || model.IsURN(e.Address) {
			e = t.newEntry()
			e.printout = &printout{}
		} else {
			delete(t.byURN, e.Address)
		}
		t.identify(e, b.urn)
		t.byName[key] = e
	}
	e.printout.detailed = true
	return e
}

// redactedName returns the name in a URN whose start was blanked out by hand, or "".
func redactedName(b *block) string {
	_, name, _ := strings.Cut(b.urn, model.ShortAddress(b.typ, ""))
	return name
}

func (t *textReader) addChanges(e *entry, b *block) {
	if len(t.body.members) > 0 {
		e.printout.bodies = append(e.printout.bodies, printedBody{b.op, t.text[b.start:b.end]})
	}
	switch family := b.op.family(); {
	case t.refreshing && b.op == opDelete:
		t.gone(e)
	case t.refreshing || b.op == opRefresh:
		for _, change := range t.body.changes() {
			if !change.Live.Unset() || !change.Planned.Unset() {
				e.Drift = append(e.Drift, diff.Change{Name: change.Name, Live: change.Planned, Planned: change.Live})
			}
		}
		e.Drift = mergeChanges(nil, e.Drift)
	case family == opUpdate || family == opReplace:
		changes := t.body.changes()
		e.Changes = mergeChanges(e.Changes, changes)
		// The printer compares inputs, but keeps to the properties that the provider says differ.
		if names := t.body.unchangedNames(); b.op == opUpdate && len(changes) > 0 && len(names) > 0 {
			t.gap(e.Address, "The update prints "+strings.Join(names, ", ")+" with no mark. The program has not changed there, but the cloud may differ from it.")
		}
	case family == opImport:
		// Only an engine that refuses a mismatch shows changes in the import itself.
		if changes := t.body.changes(); len(changes) > 0 {
			e.Changes, e.ImportFails = mergeChanges(e.Changes, changes), true
		}
		t.claimMismatch(e, b)
	}
}

// mergeChanges returns the changes of both lists by name. Of two to one property the later counts.
func mergeChanges(earlier, later []diff.Change) []diff.Change {
	byName := func(a, b diff.Change) int { return strings.Compare(a.Name, b.Name) }
	all := later
	if len(earlier) > 0 {
		all = slices.Concat(later, earlier)
	}
	if !slices.IsSortedFunc(all, byName) {
		slices.SortStableFunc(all, byName)
	}
	return slices.CompactFunc(all, func(a, b diff.Change) bool { return a.Name == b.Name })
}

// printedBody is the text of a block's properties, kept for diff.Resource.Context.
type printedBody struct {
	op   op
	text string
}

// printedContext parses the bodies of one resource again, now with their unchanged members. What
// an import shows is live; it is also planned unless a later step shows the plan.
func printedContext(bodies []printedBody) (live, planned model.Value) {
	var liveFields, plannedFields []model.Field
	var b body
	for _, printed := range bodies {
		b.reset()
		for line := range strings.Lines(printed.text) {
			if line = trimEnd(line); !b.read(line) {
				b.skip(line)
			}
		}
		b.finish()
		before, after := b.views()
		switch printed.op.family() {
		case opRefresh:
			liveFields = append(liveFields, after.fields()...)
		case opCreate:
			plannedFields = after.fields()
		case opDelete:
			liveFields = append(before.fields(), liveFields...)
		default:
			liveFields, plannedFields = append(liveFields, before.fields()...), after.fields()
		}
	}
	return model.ObjectValue(liveFields...).With(model.Partial), model.ObjectValue(plannedFields...).With(model.Partial)
}
