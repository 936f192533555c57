package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn/flow"
	"example.com/settle/internal/base/quirks"
)

// study finds the facts of one resource.
type study struct {
	m *flow.Machine
	r *resource
	// settable has the top-level attributes that a program may set, in order.
	settable []string
	planned  *run
	// members is the run of Read that tells the members of blocks apart. It is made on first use.
	members *run
	// updated is the run of Update with any change. It is made on first use.
	updated *run
}

func (s *study) run(p phase) run { return run{m: s.m, r: s.r, phase: p, changed: anything} }

func (s *study) edit(key string, change func(*catalog.Attribute)) {
	a := s.r.facts.Attributes[key]
	change(&a)
	s.r.facts.Attributes[key] = a
}

func (s *study) gap(topic, why string) {
	s.r.facts.Gaps = append(s.r.facts.Gaps, topic+": "+why)
}

// learn gives r its facts, and returns what its code tells of its id.
func (s *study) learn() idClues {
	r := s.r
	r.readSchema()
	for _, key := range slices.Sorted(maps.Keys(r.facts.Attributes)) {
		a := r.facts.Attributes[key]
		if a.WriteOnly {
			s.edit(key, func(a *catalog.Attribute) { a.NeverRead = catalog.WriteOnly })
		}
		if !strings.Contains(key, ".") && !a.ReadOnly && key != "id" && key != "timeouts" {
			s.settable = append(s.settable, key)
		}
	}
	if r.style == described {
		return s.described()
	}
	r.fromID, r.readers, r.readCalls = map[string]bool{}, map[flow.Code]bool{}, map[string]bool{}
	imported := s.run(importing).follow(r.importer)
	for key, from := range imported.sets {
		r.fromID[key] = from&(fromID|fromService) != 0
	}
	read := s.run(reading).follow(r.read)
	s.planned = s.run(planning).follow(r.planners...)
	s.readBack(imported, read)
	s.calls(s.unseen(read))
	created := s.run(creating).follow(r.create)
	s.uses(read, created)

	r.facts.Import.Unsupported = r.importer == nil && !r.passthrough && !r.unsure
	clues := created.ids
	clues.patterns, clues.into = imported.ids.patterns, imported.ids.into
	clues.passthrough = r.passthrough || imported.ids.passthrough || imported.lost == "" && r.importer != nil && imported.ids.id == nil && len(imported.sets) == 0
	return clues
}

// maxSecondLooks bounds how often Read is followed again, each time with one attribute unset.
const maxSecondLooks = 64

// readBack decides for each attribute whether an import shows its live value. "Never read" can make a
// change pass for harmless, so any doubt leaves it unknown.
func (s *study) readBack(imported, read *run) {
	why := cmp.Or(read.lost, imported.lost)
	switch {
	case s.r.read == nil || s.r.unsure && s.r.importer == nil:
		why = "an operation is in another module"
	case read.refuses:
		why = "Read seems always to fail"
	case why == "" && (read.sets[anything]|imported.sets[anything])&^(echoed|blank) != 0:
		why = "Read sets attributes whose names it computes"
	}
	if why != "" {
		s.gap(catalog.GapReading, why)
	}
	secondLooks := 0
	for _, key := range s.settable {
		from := read.sets[key]
		if s.r.facts.Attributes[key].WriteOnly {
			continue
		}
		// What is planned from it, such as the effective labels, may hold the live value in its place.
		consulted := read.used[key] && !s.planned.carried[key] && imported.sets[key]&^blank == 0
		if from&fromService != 0 && consulted && why == "" && secondLooks < maxSecondLooks {
			secondLooks++
			again := s.run(reading)
			again.unset = key
			// A Read that stops early for want of the attribute says nothing of it.
			if x := again.follow(s.r.read); x.lost == "" && !x.refuses && x.sets[anything] == 0 && readsAsMuch(x, read, key) {
				from = x.sets[key]
			}
		}
		s.edit(key, func(a *catalog.Attribute) { judge(a, from, imported.sets[key], why == "") })
	}
}

// readsAsMuch reports whether a run read at least half of the other attributes that another did.
func readsAsMuch(x, other *run, but string) bool {
	balance := 0
	for key, from := range other.sets {
		switch {
		case key == but || from&fromService == 0:
		case x.sets[key]&fromService != 0:
			balance++
		default:
			balance--
		}
	}
	return balance >= 0 && x.calls > 0
}

func judge(a *catalog.Attribute, read, imported source, sure bool) {
	switch from := read | imported; {
	case from&(fromService|fromID) != 0:
		a.ReadBack = true
	case !sure || from&unclear != 0 || from&settings != 0 && from&constant == 0:
	case from&constant != 0 || from == blank || imported&blank != 0 || from&blank != 0 && a.Shape == catalog.ShapeBool:
		a.NeverRead, a.Prefilled = catalog.Filled, true
	case from&echoed != 0:
		a.NeverRead = catalog.Echoed
	default:
		a.NeverRead = catalog.NeverSet
	}
}

// calls finds what Update sends for each attribute that is not read back. A write that carries one of unseen repeats nothing.
func (s *study) calls(unseen []string) {
	f := s.r.facts
	if s.r.update == nil {
		if s.r.style != framework {
			f.Update = catalog.UpdateFails
		}
		return
	}
	with := func(changed string) *run {
		x := s.run(updating)
		x.changed = changed
		done := s.withRead(s.update(x))
		done.acts = cmp.Or(done.acts, done.blindWrite(unseen))
		if done.asksRaw && done.acts == "" { // the state has the live value there, and the program need not
			x.leavesOut = true
			done.acts = s.update(x).acts
		}
		return done
	}
	base := with(nothing)
	switch {
	case base.lost != "":
		s.gap(catalog.GapUpdating, base.lost)
	case base.refuses && base.calls == 0 && len(base.used)+len(base.compared) == 0:
		f.Update = catalog.UpdateFails
		return
	case base.write != "" && base.acts != "", alters(base.hidden):
		f.Update = catalog.UpdateActs
	case base.write != "":
		f.Update = catalog.UpdateWrites
	case base.doubt == "" && base.hidden == "" && !base.refuses:
		f.Update = catalog.UpdateGuarded
	}
	resent, restating := maps.Clone(base.carried), nothing
	for _, key := range s.settable {
		if a := f.Attributes[key]; a.ReadBack || a.ForceNew {
			continue
		}
		x := base
		if base.lost == "" && (base.compared[key] || base.compared[anything]) {
			x = with(key)
		}
		call := x.callFor(key)
		if call == catalog.CallSilent && x.used[key] && x.calls > max(base.calls, x.callsBefore[key]) { // whatever its name, the change sets it off
			call = catalog.CallUnknown
		}
		if call == catalog.CallSilent && x.singlesOut && x.refusals > base.refusals {
			call, x.lost = catalog.CallUnknown, "it may refuse the change"
		}
		if s.planned.carried[key] && call != catalog.CallSends { // it may be sent as part of another
			call = catalog.CallUnknown
		}
		if call == catalog.CallRestates || x.write != "" && !x.used[key] && base.lost == "" {
			restating = cmp.Or(restating, x.changed)
			if f.Update != catalog.UpdateActs {
				f.Update = catalog.UpdateWrites
			}
			maps.Copy(resent, x.carried)
		}
		if read := s.refresh(); (call == catalog.CallSilent || call == catalog.CallRestates) && read.hidden != "" && read.carried[key] {
			call = catalog.CallUnknown // it may steer a write of the next Read
		}
		acts := ""
		switch call {
		case catalog.CallRestates:
			acts = x.acts
		case catalog.CallSends:
			acts = s.setsOff(key, x)
		}
		s.edit(key, func(a *catalog.Attribute) {
			if a.Call = call; acts != "" {
				a.Call, a.CallDetail = catalog.CallActs, "it may call "+acts
			} else if call == catalog.CallUnknown {
				a.CallDetail = x.whyUnknown()
			}
		})
	}
	for _, key := range s.settable {
		// Update looks into a block that it compares, and that is no sign that it sends it.
		if f.Update == catalog.UpdateWrites && (resent[key] || resent[anything]) && (f.Attributes[key].NeverRead != "" || !base.compared[key] && (s.readInPart(key) || s.keptInPart(key))) {
			f.Resends = append(f.Resends, key)
		}
	}
	for _, key := range f.Resends {
		if f.Attributes[key].ReadBack && s.closeRead().filtered[key] {
			f.Filtered = append(f.Filtered, key)
		}
		if s.clears(key, nothing) || restating != nothing && s.clears(key, restating) {
			f.Clears = append(f.Clears, key)
		}
	}
}

// setsOff names the write of x that is made only because of a switch. Such a name otherwise lets
// the attribute pass for one that says how a write is made, and not whether.
func (s *study) setsOff(key string, x *run) string {
	if role := quirks.RoleOf(key); role != quirks.Flag && role != quirks.Wait {
		return ""
	}
	off := s.run(updating)
	if off.changed, off.unset = x.changed, key; x.singlesOut {
		off.changed = nothing
	}
	without := s.update(off)
	if x.acts != "" && without.acts == "" {
		return x.acts
	}
	for _, write := range x.writes {
		if !slices.Contains(without.writes, write) {
			return write
		}
	}
	return ""
}

// withRead adds to a run of Update what the Read that it calls may write. Read is followed apart, and once,
// as its looks at the attributes are not Update's.
func (s *study) withRead(x *run) *run {
	if !x.rereads {
		return x
	}
	x.hidden = cmp.Or(x.hidden, s.refresh().hidden)
	if s.refresh().lost != "" {
		x.doubt = cmp.Or(x.doubt, "what its Read hides")
	}
	return x
}

// refresh returns the run of Read that looks for writes.
func (s *study) refresh() *run {
	if s.r.refreshed == nil {
		read := s.run(updating)
		read.reads = 1
		s.r.refreshed = read.follow(s.r.read)
	}
	return s.r.refreshed
}

// clears reports whether Update may wipe the live value of a string or number that the program leaves out: by its
// zero, unless a condition or the field's tag shows otherwise, by a value of its own, or by deleting.
func (s *study) clears(key, changed string) bool {
	a := s.r.facts.Attributes[key]
	if a.Required || a.Shape != catalog.ShapeString && a.Shape != catalog.ShapeNumber || !a.Default.Unset() {
		return false
	}
	unset, optional := s.run(updating), s.run(updating)
	unset.changed, unset.unset = changed, key
	optional.changed, optional.optional = changed, key
	x := s.update(unset)
	return x.clears || x.acts != "" || optional.follow(s.r.update).clears
}

// whyUnknown says what keeps a run of Update from being called silent.
func (x *run) whyUnknown() string {
	if call := cmp.Or(x.hidden, x.doubt, x.write); x.lost == "" && call != "" {
		return "it may call " + call
	}
	return cmp.Or(x.lost, "the change may steer another call")
}

// callFor says what a run of Update sent for the attribute that changed. A write counts as carrying all
// that was looked at before it.
func (x *run) callFor(key string) catalog.Call {
	switch {
	case x.lost != "" || x.refuses:
		return catalog.CallUnknown
	case x.write != "" && x.carried[key]:
		return catalog.CallSends
	case x.carried[key] || x.carried[anything] || x.hidden != "":
		return catalog.CallUnknown
	case x.write != "":
		return catalog.CallRestates
	case x.doubt != "":
		return catalog.CallUnknown
	default:
		return catalog.CallSilent
	}
}

// uses finds which operations look at the attributes that are never read.
func (s *study) uses(read, created *run) {
	unread := slices.DeleteFunc(slices.Clone(s.settable), func(key string) bool { return s.r.facts.Attributes[key].NeverRead == "" })
	if len(unread) == 0 {
		return
	}
	runs := map[catalog.Operations]*run{
		catalog.AtCreate: created, catalog.AtRead: read,
		catalog.AtUpdate: s.anyUpdate(), catalog.AtDelete: s.run(deleting).follow(s.r.delete),
	}
	for _, key := range unread {
		uses := catalog.UsesKnown
		for operation, x := range runs {
			if x.lost != "" || x.used[anything] && operation != catalog.AtRead {
				uses &^= catalog.UsesKnown
			}
			if x.used[key] && !x.onlyKeeps(key) {
				uses |= operation
			}
		}
		if s.planned.used[key] {
			uses |= catalog.AtRead
		}
		s.edit(key, func(a *catalog.Attribute) { a.Uses = uses })
	}
}

// onlyKeeps reports whether a run looks at an attribute just to store it again, or its default.
func (x *run) onlyKeeps(key string) bool {
	from := x.sets[key]
	if x.phase != reading {
		return from != 0 && x.write == "" && x.doubt == ""
	}
	return from&fromService == 0 && (from&(constant|blank) != 0 || from != 0 && x.r.style == sdk)
}

// described reads the options of a resource of awscc. Cloud Control returns all but the write-only properties.
func (s *study) described() idClues {
	f := s.r.facts
	for _, key := range s.settable {
		s.edit(key, func(a *catalog.Attribute) { a.ReadBack = true })
	}
	bySpelling := map[string]string{}
	for key := range f.Attributes {
		bySpelling[strings.ReplaceAll(key, "_", "")] = key
	}
	for _, path := range s.r.writeOnly {
		spelled := strings.NewReplacer("/properties/", "", "/*", "", "/", ".").Replace(strings.ToLower(path))
		if key, ok := bySpelling[spelled]; ok {
			s.edit(key, func(a *catalog.Attribute) {
				a.ReadBack, a.NeverRead, a.Call = false, catalog.NeverSet, catalog.CallSends
			})
		}
	}
	if len(s.r.identity) == 0 {
		return idClues{}
	}
	return idClues{passthrough: true, id: flow.Str("{" + strings.Join(s.r.identity, "}|{") + "}")}
}
