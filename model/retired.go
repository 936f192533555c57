package model

import "slices"

// Retired is a finding, or with the title "(resource)" a resource, of an earlier diff. Its decision,
// if it had one, is among its notes.
type Retired struct {
	Address, Title string
	Notes          []Note
	Dropped        []Dropped
}

const wholeResource = "(resource)"

// Gone returns what is retired and has notes. The other entries only keep a merge from bringing a decision back.
func (s *Session) Gone() []Retired {
	return slices.DeleteFunc(slices.Clone(s.Retired), func(entry Retired) bool { return len(entry.Notes) == 0 })
}

// retire returns what is kept of f. The record of a decision that equals one of f's goes, as nobody has taken that choice back.
func (f *Finding) retire(address string) Retired {
	dropped := slices.DeleteFunc(slices.Clone(f.Dropped()), func(d Dropped) bool {
		return slices.ContainsFunc(f.choices(), d.equals)
	})
	return Retired{address, f.Title(), f.record(), dropped}
}

// recall gives what was retired back to the findings and resources that s has again, and returns the rest.
func (m *Merged) recall(s *Session, retired []Retired) []Retired {
	if len(retired) == 0 {
		return nil
	}
	resources, findings := map[string]*Resource{}, map[[2]string]*Finding{}
	for _, resource := range s.Resources {
		resources[resource.Address] = resource
		for _, finding := range resource.Findings {
			findings[[2]string{resource.Address, finding.Title()}] = finding
		}
	}
	return slices.DeleteFunc(retired, func(entry Retired) bool {
		if finding := findings[[2]string{entry.Address, entry.Title}]; finding != nil {
			finding.Notes = uniteNotes(finding.Notes, entry.Notes)
			m.takeDropped(finding, entry.Dropped)
			return true
		}
		if resource := resources[entry.Address]; resource != nil && entry.Title == wholeResource {
			resource.Notes = uniteNotes(resource.Notes, entry.Notes)
			return true
		}
		return false
	})
}

// foldRetired leaves one entry for each finding.
func foldRetired(entries []Retired) (folded []Retired) {
	index := map[[2]string]int{}
	for _, entry := range entries {
		key := [2]string{entry.Address, entry.Title}
		if _, seen := index[key]; !seen {
			index[key] = len(folded)
			folded = append(folded, Retired{Address: entry.Address, Title: entry.Title})
		}
		into := &folded[index[key]]
		into.Notes, into.Dropped = append(into.Notes, entry.Notes...), withDropped(into.Dropped, entry.Dropped...)
	}
	for i := range folded {
		folded[i].Notes = uniteNotes(nil, folded[i].Notes)
	}
	return folded
}
