// Package share replaces all that identifies a customer in a review with stand-ins, and maps the
// answer back.
//
// Stand-ins are numbered in a fixed order and carry nothing of the text they replace. So there is
// no key to keep: sharing the original again gives the same table. Short seals in the shared
// review tell whether a session gives that table, and is of the same live objects.
package share

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/settle/model"
)

// Disclosure says what a shared review gives away.
type Disclosure struct {
	// Replaced counts the stand-ins of each kind, such as "name" or "host".
	Replaced map[string]int
	// Types, Keys and Values are the resource types, the names of properties and the strings that stay, sorted.
	Types, Keys, Values []string
	// Texts are the warnings, notes and engine messages as they read in the shared review.
	Texts []string
	// Kept and Unused sort the names that were to be kept by whether the review has them.
	Kept, Unused []string
}

// scheme numbers the ways in which stand-ins have been made. An answer maps back by its own.
const scheme = 3

// Make returns the review with stand-ins for all names but those in keep. It leaves original as it is.
func Make(original *model.Session, published Published, keep []string) (*model.Session, Disclosure) {
	m := newMasker(original.Tool, published, model.Sharing{Scheme: scheme, Kept: slices.DeleteFunc(slices.Clone(keep), leftoverPattern().MatchString)})
	shared, diff, state := m.facts(original)
	shared.Run, shared.Shared = model.Run{}, &model.Sharing{Scheme: scheme, DiffSeal: m.seal(diff), StateSeal: m.seal(state)}
	shared.Shared.ObjectSeal, shared.Shared.Objects = sealObjects(original, differs, true)
	if seal, count := sealObjects(original, differs, false); count < shared.Shared.Objects {
		shared.Shared.IDSeal = seal
	}
	m.words(shared, original.Mentioned())
	maps.Copy(m.whole, m.kept)
	d := Disclosure{Replaced: m.counts, Types: sorted(m.types), Keys: sorted(m.keys), Values: sorted(m.whole), Texts: sorted(m.texts)}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(keep))) {
		if m.allowed[name] {
			d.Kept = append(d.Kept, name)
		} else {
			d.Unused = append(d.Unused, name)
		}
	}
	shared.Shared.Kept = d.Kept
	return shared, d
}

// sealObjects returns a check on the ids and ARNs of the chosen resources, and how many there are.
// Two workspaces may give the very same table, as what does not differ is not shared.
func sealObjects(s *model.Session, chosen func(*model.Resource) bool, withARNs bool) (seal string, count int) {
	var entries []entry
	for _, r := range s.Resources {
		if !chosen(r) {
			continue
		}
		object := s.LiveObject(r)
		if !withARNs {
			object.ARN = ""
		}
		for _, text := range []string{object.ID, object.ARN} {
			if text != "" {
				entries = append(entries, entry{text, r.Name})
			}
		}
	}
	if len(entries) == 0 {
		return "", 0
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.original, b.original), cmp.Compare(a.shared, b.shared))
	})
	return sealOf(entries), len(entries)
}

// masker makes the stand-ins of one review.
type masker struct {
	*table
	tool      model.Tool
	published Published
	// lenient is set for scheme 1, which let more through and knew fewer fields.
	lenient bool
	// hidesOwnersKeys is set from scheme 3; see top.
	hidesOwnersKeys bool
	// What has been let through so far. A string is treated alike wherever it appears.
	kept, types, properties set
	// What else has been let through, for the disclosure.
	keys, whole, texts set
	// reasons holds masked prose of settle's own, most of which recurs.
	reasons map[string]string
	// parts has the words of the first so many entries, and folded their stand-ins by lower case; see learnEntries.
	parts  set
	folded map[string]string
	parted int
	// phrases are the private values of several words that the notes repeat, by their first word in lower case.
	phrases map[string][]entry
}

func newMasker(tool model.Tool, published Published, how model.Sharing) *masker {
	return &masker{
		table: newTable(how.Kept), tool: tool, published: published, lenient: how.Scheme == 1, hidesOwnersKeys: how.Scheme >= 3,
		kept: set{}, types: set{}, properties: set{},
		keys: set{}, whole: set{}, texts: set{}, reasons: map[string]string{}, parts: set{}, folded: map[string]string{},
		phrases: map[string][]entry{},
	}
}

// facts returns a copy of original with addresses, paths and values masked, and the size of the
// table after the diff's findings and after the rest. The diff goes first so that its stand-ins are
// the same whether or not a state was given.
func (m *masker) facts(original *model.Session) (shared *model.Session, diff, state int) {
	shared = original.Clone()
	var inDiff, others []*model.Resource
	byAddress := func(a, b *model.Resource) int { return strings.Compare(a.Address, b.Address) }
	for _, resource := range slices.SortedFunc(slices.Values(shared.Resources), byAddress) {
		if differs(resource) {
			inDiff = append(inDiff, resource)
		} else {
			others = append(others, resource)
		}
	}
	m.identify(inDiff)
	m.findings(inDiff, true)
	diff = len(m.entries)
	m.identify(others)
	all := slices.Concat(inDiff, others)
	m.findings(all, false)
	for _, resource := range all {
		resource.State = m.state(resource.State, m.top(resource))
	}
	return shared, diff, len(m.entries)
}

func (m *masker) id(id string) string { return m.text(id, place{name: "id"}) }

func differs(r *model.Resource) bool { return slices.ContainsFunc(r.Findings, fromDiff) }

func fromDiff(f *model.Finding) bool {
	return f.Cause != model.CauseOldProvider && f.Cause != model.CausePendingOperation && f.Cause != model.CauseBrokenState
}

func (m *masker) identify(resources []*model.Resource) {
	for _, r := range resources {
		r.Address, r.Type, r.Name = m.address(r.Address), m.resourceType(r.Type), m.resourceName(r.Name)
		m.types[r.Type] = true
	}
}

func (m *masker) findings(resources []*model.Resource, ofDiff bool) {
	for _, resource := range resources {
		for _, f := range resource.Findings {
			if fromDiff(f) != ofDiff {
				continue
			}
			if f.Issue != nil {
				m.properties[f.Title()] = true // settle's own word for the kind
			}
			rewriteFinding(f, func(p model.Property) model.Property { return m.property(resource, p) })
			if issue := f.Issue; issue != nil {
				f.Issue = &model.Issue{Kind: issue.Kind, ID: m.id(issue.ID), From: m.address(issue.From), Related: each(issue.Related, m.address)}
			}
		}
	}
}

// rewriteFinding passes each path of a finding through change, with its values if it has any.
func rewriteFinding(f *model.Finding, change func(model.Property) model.Property) {
	f.Properties = each(f.Properties, change)
	sides := each(f.Sides(), func(side model.Side) model.Side {
		return model.Side{
			Remove: each(side.Remove, func(path model.Path) model.Path { return change(model.Property{Path: path}).Path }),
			Set:    each(side.Set, change),
		}
	})
	f.Tie(sides, nil) // relations serve only to check edits, which a shared review does not make
}

func (m *masker) state(entry *model.StateEntry, at place) *model.StateEntry {
	if entry == nil {
		return nil
	}
	masked := *entry // words takes the rest
	masked.ID, masked.Parent, masked.Provider = m.id(entry.ID), m.address(entry.Parent), m.provider(entry.Provider)
	masked.ProviderVersion = m.version(entry.ProviderVersion)
	masked.Inputs, masked.Outputs = m.value(entry.Inputs, at), m.value(entry.Outputs, at)
	masked.Dependencies = each(entry.Dependencies, m.address)
	return &masked
}

func (m *masker) history(r *model.Resource, entry *model.StateEntry) {
	entry.ImportID, entry.CLIVersion, entry.Pending = m.id(entry.ImportID), m.version(entry.CLIVersion), m.prose(entry.Pending, ofEngine)
	entry.Aliases, entry.InitErrors = each(entry.Aliases, m.address), each(entry.InitErrors, m.foreign)
	entry.IgnoreChanges = each(entry.IgnoreChanges, func(text string) string { return m.title(r, text) })
}

// title masks a property's path.
func (m *masker) title(r *model.Resource, text string) string {
	if path, err := model.ParsePath(text); err == nil {
		return m.property(r, model.Property{Path: path}).Path.String()
	}
	return m.foreign(text)
}

// words masks what facts has left. These stand-ins depend on wording and on people's notes, so no
// seal covers them, and they map back only in notes.
func (m *masker) words(s *model.Session, mentions []model.Mention) {
	m.learnPeople(s)
	s.Inputs, s.Mentions = each(s.Inputs, m.file), nil
	s.Project, s.Stack, s.Lineage = m.standIn("name", s.Project), m.standIn("name", s.Stack), m.standIn("id", s.Lineage)
	for _, r := range s.Resources {
		r.ProviderVersion, r.Source.File = m.version(r.ProviderVersion), m.file(r.Source.File)
		if r.ImportID = m.id(r.ImportID); r.State != nil {
			m.history(r, r.State)
		}
		r.KnockOn = each(r.KnockOn, func(name string) string { return m.root(r, name) })
	}
	m.learnMentions(mentions)
	s.Warnings = each(s.Warnings, func(w model.Warning) model.Warning {
		if w.Address, w.Command = m.address(w.Address), m.own(w.Command); w.Message != model.UnknownUpdate {
			w.Message = m.foreign(w.Message)
		}
		return w
	})
	for _, r := range s.Resources {
		r.Remarks, r.Notes = each(r.Remarks, m.own), each(r.Notes, m.note)
		for _, f := range r.Findings {
			m.commentary(f, m.top(r))
		}
	}
	s.Retired = each(s.Gone(), func(r model.Retired) model.Retired {
		return model.Retired{Address: m.address(r.Address), Title: m.foreign(r.Title), Notes: each(r.Notes, m.note)}
	})
}

func (m *masker) commentary(f *model.Finding, at place) {
	if f.Evidence == model.EvidenceRules || f.Issue != nil {
		f.Reason = m.personal(f.Reason) // it may quote the team's own words, or an id
	} else {
		f.Reason = m.own(f.Reason)
	}
	for _, step := range f.Properties[0].Path {
		at = at.step(step)
	}
	rewriteDecisions(f, func(d model.Decision) (model.Decision, bool) {
		d.Value, d.Note, d.Author = m.value(d.Value, at), m.personal(d.Note), m.author(d.Author)
		return d, true
	})
	f.Notes = each(f.Notes, m.note)
}

// rewriteDecisions passes each decision of a finding through change, and drops those it refuses.
func rewriteDecisions(f *model.Finding, change func(model.Decision) (model.Decision, bool)) {
	one := func(d *model.Decision) *model.Decision {
		if d != nil {
			if changed, ok := change(*d); ok {
				return &changed
			}
		}
		return nil
	}
	disputed := f.Disputed()
	f.Decision, f.Stale = one(f.Decision), one(f.Stale)
	f.SetDisputed(nil)
	for i := range disputed {
		if d := one(&disputed[i]); d != nil {
			f.SetDisputed(append(f.Disputed(), *d))
		}
	}
}

func (m *masker) note(n model.Note) model.Note {
	return model.Note{Author: m.author(n.Author), Time: n.Time, Text: m.personal(n.Text)}
}

// author gives even an unknown author a stand-in, as that marks the entry as the customer's own.
func (m *masker) author(name string) string { return m.standIn(kindPerson, "by "+name) }

// each returns a new list of the changed items.
func each[T any](items []T, change func(T) T) []T {
	changed := slices.Clone(items)
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
