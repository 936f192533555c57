package rules

import (
	"slices"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// regionShape fits us-east-1, us-east-1a, us-central1-a and westeurope.
var regionShape = lazy.Regexp(`^[a-z]{2,20}(?:-[a-z]{2,12}){0,3}(?:-?\d{1,2}(?:-?[a-z])?)?$`)

// regionProperties say where in a cloud a resource lies.
var regionProperties = [...]string{"region", "location", "zone", "availability_zone", "availabilityZone"}

// withoutRegions returns the secrets whose copies are to be withheld. A provider may mark whatever a
// parameter holds, be it the name of the region, which then turns up in every ARN and zone. Such a
// text stays withheld where it is marked, and everywhere if the author made it a sensitive variable.
func withoutRegions(secrets []string, d *diff.Diff, knowledge Knowledge) []string {
	if !slices.ContainsFunc(secrets, regionShape().MatchString) {
		return secrets
	}
	open := openRegions(d, knowledge)
	declared := map[string]bool{}
	for _, variable := range d.Variables.Fields() {
		declared[variable.Value.Fingerprint()] = true
	}
	return slices.DeleteFunc(secrets, func(text string) bool {
		return open[text] && regionShape().MatchString(text) && !declared[model.SecretValue(text).Fingerprint()]
	})
}

// openRegions returns the regions and zones that the cloud gives for the first resources of each
// type. A type without facts may mean something else by those names.
func openRegions(d *diff.Diff, knowledge Knowledge) map[string]bool {
	const enough = 8
	w := &worker{input: d, Knowledge: knowledge, types: map[string]*place{}}
	open, seen := map[string]bool{}, map[string]int{}
	for _, r := range d.Outlines() {
		if seen[r.Type]++; seen[r.Type] > enough || r.Context == nil || knowledge.Catalog.Lookup(d.Tool, r.Type) == nil {
			continue
		}
		s := w.subject(&diff.Resource{Type: r.Type})
		live, planned := r.Context()
		for _, name := range regionProperties {
			if region := s.prepare(s.root.child(name, false), markedLike(live.Field(name), planned.Field(name))); region.Kind() == model.String {
				open[region.Text()] = true
			}
		}
	}
	return open
}
