package engine

import (
	"cmp"
	"slices"

	"example.com/settle/model"
)

// Verification is how a diff looks with a review's edits made.
type Verification struct {
	// Session is the new diff, with the decisions carried over. It is nil if the engine made none.
	Session *model.Session
	// Results has each reviewed finding in order, then what is new in each resource.
	Results []Result
	// Failure is the engine's account if the preview failed.
	Failure string
	// Caveat says why the given state was not tried, if it was not.
	Caveat string
	// Unconfirmed is the run's.
	Unconfirmed bool
	// Others has a sentence on each other stack that runs edited code.
	Others []string
}

// Status is what became of a finding.
type Status string

// The statuses.
const (
	Gone       Status = "gone"
	StillThere Status = "still there"
	New        Status = "new"
	// Untried is for what the new diff cannot speak for: the preview failed, or ran without the state's edits.
	Untried Status = "not tried"
)

// Result is what became of one finding, or something new.
type Result struct {
	Address string
	Title   string // the finding's, or what is planned for the resource as a whole
	// Finding is the reviewed one. It is nil for what is new.
	Finding *model.Finding
	Status  Status
	// Effect is that in the new diff; for what is gone, that which it had.
	Effect model.Effect
	// Worse is set if it fails the verification: it is more destructive than the review saw, or a change Elsewhere.
	Worse bool
	// Elsewhere is set for what the edits do to another stack.
	Elsewhere bool
	// Revealed is set if the reviewed diff could not have shown it: that run failed, was to create or
	// replace the resource, imported another object, or took it for part of another finding.
	Revealed bool
	// Unmoved is set if the new diff has the very same finding, and Altered if it plans another value
	// than the one that was accepted.
	Unmoved, Altered bool
	// Typed is set if the new diff plans the value that was typed for it.
	Typed bool
}

// Worse counts the results that fail the verification.
func (v *Verification) Worse() (count int) {
	for _, result := range v.Results {
		if result.Worse {
			count++
		}
	}
	return count
}

// Remarks returns the sentences that go with the results.
func (v *Verification) Remarks() []string {
	if v.Caveat == "" {
		return v.Others
	}
	return append([]string{v.Caveat}, v.Others...)
}

// Passed reports whether the preview succeeded and no result is worse.
func (v *Verification) Passed() bool { return v.Failure == "" && v.Worse() == 0 }

// Compare says what became of the findings of before in after, the diff of run. after is nil if
// the run has none.
func Compare(before, after *model.Session, run *Run) *Verification {
	v := &Verification{Session: after, Failure: run.Failure, Caveat: run.Caveat, Unconfirmed: run.Unconfirmed}
	if after == nil {
		after = &model.Session{}
	}
	earlier := matchResources(before, after)
	later := make(map[*model.Resource]*model.Resource, len(earlier))
	for now, was := range earlier {
		later[was] = now
	}
	absent := absentFrom(before, after, run)
	isAbsent := make(map[*model.Resource]bool, len(absent))
	for _, was := range absent {
		isAbsent[was] = true
	}
	for _, was := range before.Resources {
		now := indexFindings(later[was])
		for _, finding := range was.Findings {
			result := v.follow(was, finding, now)
			if isAbsent[was] {
				result.Status = Untried
			}
			v.Results = append(v.Results, result)
		}
	}
	for _, was := range absent {
		v.Results = append(v.Results, Result{Address: was.Address, Title: "(no longer in the plan)", Status: New, Effect: model.EffectUpdate, Worse: true})
	}
	// A run that failed hid its updates, so only what is graver than failing counts as worse.
	floor := model.EffectNone
	if Failed(before) {
		floor = model.EffectBlocks
	}
	mended := mendedAddresses(before)
	for _, now := range after.Resources {
		v.addNew(cmp.Or(earlier[now], &model.Resource{}), now, floor, mended[now.Address])
	}
	v.addWarnings(before, after, floor)
	return v
}

// Failed reports whether a diff is that of a run that fails, and so may hide changes.
func Failed(session *model.Session) bool {
	return session.Verdict().Blocks > 0 ||
		slices.ContainsFunc(session.Warnings, func(w model.Warning) bool { return w.Effect == model.EffectBlocks })
}

// mayHaveHidden reports whether a reviewed resource could have had a finding without showing it: as
// a knock-on of another, or in a list whose elements are now paired otherwise.
func mayHaveHidden(was *model.Resource, finding *model.Finding) bool {
	path := finding.Properties[0].Path
	inList := slices.ContainsFunc(path, func(step model.Step) bool { return step.Kind == model.IndexStep })
	return slices.ContainsFunc(was.Findings, func(earlier *model.Finding) bool {
		return earlier.Effect.Gravity() >= finding.Effect.Gravity() &&
			(slices.Contains(was.KnockOn, path.Root()) || inList && earlier.Properties[0].Path.Root() == path.Root())
	})
}

func (v *Verification) follow(resource *model.Resource, finding *model.Finding, now findings) Result {
	result := Result{Address: resource.Address, Title: finding.Title(), Finding: finding, Status: Gone, Effect: finding.Effect}
	effect, remains := now.effectAt(finding)
	if same := now.titled[result.Title]; same != nil {
		result.Unmoved = same.Effect == finding.Effect && samePlan(finding, same, func(a, b model.Value) bool { return a.String() == b.String() })
		result.Altered = finding.Decision != nil && finding.Decision.Method == model.Accept && same.Effect != model.EffectNone &&
			!samePlan(finding, same, func(a, b model.Value) bool { return !differ(a, b) })
		result.Typed = finding.Decision != nil && finding.Decision.Method == model.SetValue && same.Properties[0].Planned.Equal(finding.Decision.Value)
	}
	switch recorded := isRecorded(finding); {
	case remains && effect.Gravity() > finding.Effect.Gravity(), result.Altered:
		result.Status, result.Effect, result.Worse = StillThere, effect, true
		result.Revealed = finding.Effect == model.EffectBlocks
	case recorded && v.Caveat != "", !remains && v.Failure != "":
		result.Status, result.Unmoved = Untried, false
	case remains:
		result.Status, result.Effect = StillThere, effect
	}
	return result
}

func samePlan(a, b *model.Finding, same func(a, b model.Value) bool) bool {
	return slices.EqualFunc(a.Properties, b.Properties, func(p, q model.Property) bool { return same(p.Planned, q.Planned) })
}

func (v *Verification) addNew(was, now *model.Resource, floor model.Effect, mended bool) {
	failed := floor == model.EffectBlocks
	unseen := mended || was.Action == model.ActionReplace || was.Action == model.ActionCreate
	add := func(title string, effect model.Effect, worse, revealed bool) {
		v.Results = append(v.Results, Result{Address: now.Address, Title: title, Status: New, Effect: effect, Worse: worse, Revealed: revealed})
	}
	known := indexFindings(was)
	replacedByFinding := false
	for _, finding := range now.Findings {
		replacedByFinding = replacedByFinding || finding.Effect == model.EffectReplace
		if _, seen := known.effectAt(finding); !seen {
			blocks := finding.Effect == model.EffectBlocks
			add(finding.Title(), finding.Effect, blocks || finding.Effect.Gravity() > floor.Gravity(), failed || !blocks && (unseen || mayHaveHidden(was, finding)))
		}
	}
	switch {
	case now.Action == was.Action:
	case now.Action == model.ActionDelete, now.Action == model.ActionReplace && !replacedByFinding:
		add("("+string(now.Action)+")", model.EffectReplace, true, failed && (was.Address == "" || now.Action != model.ActionDelete))
	case now.Action == model.ActionCreate:
		add("(create)", model.EffectUpdate, !failed || was.Importing, failed && !was.Importing)
	case now.Action == model.ActionUpdate && len(now.Findings) == 0:
		add("(update)", model.EffectUpdate, !failed && was.Action != model.ActionReplace, unseen)
	}
}

// addWarnings lists the warnings that may stand for a change and are graver than any that their
// resource had. An update that is left when its findings are gone shows up so.
func (v *Verification) addWarnings(before, after *model.Session, floor model.Effect) {
	warned, found := map[string]model.Effect{}, map[string]model.Effect{}
	for _, warning := range before.Warnings {
		warned[warning.Address] = graver(warned[warning.Address], warning.Effect)
	}
	for resource, finding := range before.Findings() {
		found[resource.Address] = graver(found[resource.Address], finding.Effect)
	}
	for resource, effect := range before.Unexplained() {
		found[resource.Address] = graver(found[resource.Address], effect)
	}
	for _, warning := range after.Warnings {
		gravity := warning.Effect.Gravity()
		restatesFailure := v.Failure != "" && warning.Address == ""
		if !restatesFailure && gravity > graver(model.EffectNone, warned[warning.Address]).Gravity() {
			v.Results = append(v.Results, Result{
				Address: warning.Address, Title: warning.Message, Status: New, Effect: warning.Effect,
				Worse: gravity > graver(floor, found[warning.Address]).Gravity(), Revealed: floor == model.EffectBlocks,
			})
		}
	}
}

// matchResources returns the reviewed resource for each of the new diff. Pasted Pulumi text may
// have no URNs, and is then matched by name and by the last part of the type.
func matchResources(before, after *model.Session) map[*model.Resource]*model.Resource {
	shortName := func(r *model.Resource) string { return model.ClassOf(r.Type) + " " + r.Name }
	reviewed := make(map[string]*model.Resource, len(before.Resources))
	for _, resource := range before.Resources {
		reviewed[resource.Address] = resource
		if before.Tool == model.Pulumi && !model.IsURN(resource.Address) {
			reviewed[shortName(resource)] = resource
		}
	}
	matches := map[*model.Resource]*model.Resource{}
	for _, resource := range after.Resources {
		if was := cmp.Or(reviewed[resource.Address], reviewed[shortName(resource)]); was != nil {
			matches[resource] = was
		}
	}
	return matches
}

// findings holds the gravest effect in one resource at each path, and at or below each path. Forms
// of input differ in depth: one has `tags` where another has `tags["team"]`.
type findings struct {
	at, within map[string]model.Effect
	titled     map[string]*model.Finding
}

func indexFindings(resource *model.Resource) findings {
	index := findings{map[string]model.Effect{}, map[string]model.Effect{}, map[string]*model.Finding{}}
	if resource == nil {
		return index
	}
	for _, finding := range resource.Findings {
		index.titled[finding.Title()] = finding
		for _, property := range finding.Properties {
			keys := prefixes(property.Path)
			for i, key := range keys {
				index.within[key] = graver(index.within[key], finding.Effect)
				if i+1 == len(keys) {
					index.at[key] = graver(index.at[key], finding.Effect)
				}
			}
		}
	}
	return index
}

// effectAt returns the gravest effect of the findings that overlap with one.
func (f findings) effectAt(finding *model.Finding) (effect model.Effect, found bool) {
	for _, property := range finding.Properties {
		keys := prefixes(property.Path)
		for i, key := range keys {
			if effect = graver(effect, f.at[key]); i+1 == len(keys) {
				effect = graver(effect, f.within[key])
			}
		}
	}
	return effect, effect != 0
}

// prefixes spells each start of a path, with names and keys alike.
func prefixes(path model.Path) []string {
	path = slices.Clone(path)
	keys := make([]string, len(path))
	for i := range path {
		if path[i].Kind == model.KeyStep {
			path[i].Kind = model.NameStep
		}
		keys[i] = path[:i+1].String()
	}
	return keys
}

// graver takes "" for no effect at all.
func graver(a, b model.Effect) model.Effect {
	if a == 0 || b != 0 && b.Gravity() > a.Gravity() {
		return b
	}
	return a
}
