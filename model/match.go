package model

import (
	"slices"
	"strings"
)

// matchResources pairs resources of other with those of s: by address, or by type and name where
// one of the two came from Pulumi text with no URN and nothing else has that type and name.
func (s *Session) matchResources(other *Session) map[*Resource]*Resource {
	addressed := make(map[string]*Resource, len(s.Resources))
	for _, resource := range s.Resources {
		addressed[resource.Address] = resource
	}
	matches := make(map[*Resource]*Resource, len(other.Resources))
	for _, theirs := range other.Resources {
		if ours, found := addressed[theirs.Address]; found {
			matches[theirs] = ours
		}
	}
	if s.Tool != Pulumi || len(matches) == len(other.Resources) {
		return matches
	}
	named := byShortName(s.Resources)
	for name, theirs := range byShortName(other.Resources) {
		if ours := named[name]; len(ours) == 1 && len(theirs) == 1 && (!ours[0].HasURN() || !theirs[0].HasURN()) {
			matches[theirs[0]] = ours[0]
		}
	}
	return matches
}

// byShortName groups resources by name and by type as Pulumi's table spells it.
func byShortName(resources []*Resource) map[[2]string][]*Resource {
	groups := map[[2]string][]*Resource{}
	for _, resource := range resources {
		name := [2]string{TableType(resource.Type), resource.Name}
		groups[name] = append(groups[name], resource)
	}
	return groups
}

// Carry restates for f a decision on earlier, which has the same title. It reports false if the
// decision no longer means the same.
func (f *Finding) Carry(d Decision, earlier *Finding) (Decision, bool) {
	translated, ok := f.translate(d, earlier)
	return translated, ok && f.stillMeans(d, earlier)
}

// stillMeans reports whether a decision on earlier, which has the same title, means the same for f.
// An edit that was chosen without seeing a value holds when the value shows. Letting it touch the cloud does not.
func (f *Finding) stillMeans(d Decision, earlier *Finding) bool {
	blind := d.Method != Accept && d.Method != Record || f.Effect == EffectNone
	same := func(now, then Value) bool {
		// One form of a diff has null where another leaves the property out.
		return now.alike(then) || now.Unset() && then.Unset() || blind && then.kind == Cut && then.text == ""
	}
	return f.Class == earlier.Class && f.Effect == earlier.Effect && f.Issue.same(earlier.Issue) &&
		slices.EqualFunc(f.Properties, earlier.Properties, func(a, b Property) bool {
			return same(a.Live, b.Live) && same(a.Planned, b.Planned)
		})
}

// same reports whether mending either issue makes one edit. Both may be nil.
func (i *Issue) same(other *Issue) bool {
	return i == other || i != nil && other != nil && i.Kind == other.Kind && i.ID == other.ID && i.From == other.From
}

// alike reports whether two values look the same to a reviewer. Unlike in Equal, two secrets or
// two unknown values do.
func (v Value) alike(w Value) bool {
	if v.kind == Number {
		return v.Equal(w)
	}
	return v.kind == w.kind && v.Text() == w.Text() && slices.EqualFunc(v.Fields(), w.Fields(), func(a, b Field) bool {
		return a.Name == b.Name && a.Value.alike(b.Value)
	})
}

// translate restates a decision on earlier for f, whose sides may be in another order. It reports
// false if f lacks the side that was kept.
func (f *Finding) translate(d Decision, earlier *Finding) (Decision, bool) {
	if d.Method == KeepSide {
		kept := earlier.Sides()[d.Side].identity()
		d.Side = slices.IndexFunc(f.Sides(), func(side Side) bool { return side.identity() == kept })
	}
	return d, d.Side >= 0
}

func (s Side) identity() string {
	var edits []string
	for _, path := range s.Remove {
		edits = append(edits, "-"+path.String())
	}
	for _, member := range s.Set {
		edits = append(edits, "+"+member.Path.String()+"="+member.Live.String())
	}
	slices.Sort(edits)
	return strings.Join(edits, "\n")
}
