package issue

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// parents finds resources by the texts with which their parts name them.
type parents map[handle][]*subject

type handle struct{ plan, text string }

func (p parents) add(s *subject) {
	live, _ := s.values()
	texts := []string{s.in.ID, s.in.ImportID}
	for _, attribute := range [...]string{"id", "name", "arn", "self_link", "url", s.kind.noun(), s.kind.noun() + "_name", s.kind.noun() + "_id"} {
		if v := s.kind.get(live, attribute); v.Kind() == model.String {
			texts = append(texts, v.Text())
		}
	}
	slices.Sort(texts)
	for _, text := range slices.Compact(texts) {
		if text != "" {
			p[handle{s.in.Plan, text}] = append(p[handle{s.in.Plan, text}], s)
		}
	}
}

// of returns the resource of which child, with the given values, is a part. sure is set if the catalog says so.
func (p parents) of(child *subject, values model.Value) (parent *subject, sure bool) {
	for _, field := range values.Fields() {
		if field.Value.Kind() != model.String {
			continue
		}
		for _, candidate := range p[handle{child.in.Plan, field.Value.Text()}] {
			switch attribute := naming.Snake(field.Name); {
			case candidate == child || !child.kind.mayBePartOf(candidate.kind):
			case attribute == child.kind.Parent:
				return candidate, true
			case child.kind.Parent == "" && strings.Contains(attribute, candidate.kind.noun()), attribute == child.kind.placedBy(candidate.kind):
				parent = candidate
			}
		}
	}
	return parent, false
}

// mayBePartOf goes by the catalog or, where that is silent, by names: aws_s3_bucket_policy of aws_s3_bucket.
func (k *kind) mayBePartOf(parent *kind) bool {
	switch {
	case k == parent:
		return false
	case k.placedBy(parent) != "":
		return true
	case k.ParentType != "":
		return k.ParentType == parent.name
	case k.Parent != "":
		return strings.Contains(k.Parent, parent.noun())
	default:
		return strings.HasPrefix(k.name, parent.name+"_")
	}
}

// placedBy returns the attribute of k's id that names a resource of another type, as route_table_id
// does in the id of a route, or "". Projects and resource groups hold new things as well as old.
func (k *kind) placedBy(parent *kind) string {
	for _, attribute := range k.idParts {
		noun := strings.TrimSuffix(strings.TrimSuffix(attribute, "_id"), "_name")
		if noun != attribute && strings.HasSuffix(parent.name, "_"+noun) && catalog.TypePrefix(parent.name) == catalog.TypePrefix(k.name) &&
			!quirks.Scope.In(noun) {
			return attribute
		}
	}
	return ""
}

// kindsWhere returns the types of the resources that pass a test.
func (f *finder) kindsWhere(test func(*subject) bool) (kinds []*kind) {
	seen := map[*kind]bool{}
	for i := range f.all {
		if s := &f.all[i]; !seen[s.kind] && test(s) {
			seen[s.kind], kinds = true, append(kinds, s.kind)
		}
	}
	return kinds
}

// missingImports finds the parts of imported resources that are planned as creates.
func (f *finder) missingImports() {
	isNew := func(s *subject) bool { return s.Action == model.ActionCreate && !s.has(model.IssueMoved) }
	created := f.kindsWhere(isNew)
	if len(created) == 0 {
		return
	}
	existing := parents{}
	for i := range f.all {
		s := &f.all[i]
		if s.Action != model.ActionCreate && s.Action != model.ActionDelete && !isData(s) &&
			slices.ContainsFunc(created, func(k *kind) bool { return k.mayBePartOf(s.kind) }) {
			existing.add(s)
		}
	}
	for i := range f.all {
		s := &f.all[i]
		if !isNew(s) || len(existing) == 0 {
			continue
		}
		_, planned := s.values()
		if parent, sure := existing.of(s, planned); parent != nil && (wasImported(parent) || s.kind.Overwrites) {
			f.reportMissing(s, parent, sure)
		}
	}
}

func isData(s *subject) bool {
	a, _ := model.ParseAddress(s.Address)
	return a.Mode != "" || s.Action == model.ActionRead
}

// wasImported also knows an earlier import by the settings that it left unread.
func wasImported(s *subject) bool {
	return s.Importing || slices.ContainsFunc(s.Findings, func(f *model.Finding) bool {
		return f.NeverRead() && f.Properties[0].Live.Unset()
	})
}

func (f *finder) reportMissing(s, parent *subject, sure bool) {
	issue := model.Issue{Kind: model.IssueExists, Related: []string{parent.Address}}
	if !parent.has(model.IssueWrongID) && !s.kind.Unsupported {
		issue.ID = f.idFromPlan(s, parent.in.ID)
	}
	reason := "It will be created, but it is a part of a resource that exists already, so it probably exists too. "
	if s.kind.Overwrites {
		reason += "Creating it overwrites the live setting, unseen by the plan."
	} else {
		reason += "Creating it then fails, or overwrites what is live."
	}
	if issue.ID == "" {
		reason += s.kind.wantedForm()
	}
	evidence := model.EvidenceGuess
	if sure {
		evidence = model.EvidenceProvider
	}
	f.supersede(s, "It will be created")
	s.report(issue, model.EffectUpdate, evidence, reason)
}

// lostChildren names the parts that go with a resource that is destroyed, although the plan keeps them.
func (f *finder) lostChildren() {
	moved := f.session.MovedAway()
	isDoomed := func(s *subject) bool {
		return (s.Action == model.ActionReplace || s.Action == model.ActionDelete) && !s.in.Kept && !moved[s.Address] && !s.has(model.IssueWrongID)
	}
	stays := func(s *subject) bool {
		return s.Action == model.ActionNone || s.Action == model.ActionUpdate || s.Importing && s.Action == model.ActionReplace
	}
	doomedKinds := f.kindsWhere(isDoomed)
	if len(doomedKinds) == 0 {
		return
	}
	childKinds := slices.DeleteFunc(f.kindsWhere(stays), func(k *kind) bool { return !slices.ContainsFunc(doomedKinds, k.mayBePartOf) })
	doomed, containers := parents{}, map[handle]*subject{}
	for i := range f.all {
		s := &f.all[i]
		if !isDoomed(s) {
			continue
		}
		if slices.ContainsFunc(childKinds, func(k *kind) bool { return k.mayBePartOf(s.kind) }) {
			doomed.add(s)
		}
		if isContainer(s) {
			containers[handle{s.in.Plan, s.in.ID}] = s
		}
	}
	children := map[*subject][]string{}
	for i := range f.all {
		s := &f.all[i]
		if !stays(s) {
			continue
		}
		parent := containerOf(s, containers)
		if parent == nil && slices.Contains(childKinds, s.kind) {
			live, _ := s.values()
			parent, _ = doomed.of(s, live)
		}
		if parent != nil && !isData(s) {
			children[parent] = append(children[parent], s.Address)
		}
	}
	for parent, lost := range children {
		reason := f.supersede(parent, "It will be destroyed") + f.supersede(parent, "It will be replaced") +
			"What is inside it goes with it, whatever the plan says of that: " + someOf(lost) + "."
		parent.report(model.Issue{Kind: model.IssueGoesAlong, Related: lost}, model.EffectReplace, model.EvidenceGuess, reason)
	}
}

// isContainer reports whether an id that goes on from that of s is the id of something inside it.
// A bare name starts other ids by chance, unless it is that of a mount.
func isContainer(s *subject) bool {
	return strings.Count(s.in.ID, "/") >= 3 && !quirks.For(s.kind.name).FlatIDs || s.in.ID != "" && quirks.Mount.In(s.kind.noun())
}

func containerOf(s *subject, containers map[handle]*subject) *subject {
	for id := s.in.ID; len(containers) > 0 && strings.Contains(id, "/"); {
		id = id[:strings.LastIndexByte(id, '/')]
		parent := containers[handle{s.in.Plan, id}]
		if parent != nil && catalog.TypePrefix(parent.kind.name) == catalog.TypePrefix(s.kind.name) {
			return parent
		}
	}
	return nil
}

func someOf(addresses []string) string {
	const most = 5
	if len(addresses) > most {
		return strings.Join(addresses[:most], ", ") + " and more"
	}
	return strings.Join(addresses, ", ")
}
