package catalog

import (
	"slices"
	"strings"
)

// KnowsDefaults reports whether an attribute without a Default can be taken to have none. A schema
// alone tells no defaults, and a probe says where it could not learn them.
func (f *Facts) KnowsDefaults() bool {
	return !f.Native && !strings.Contains(f.Source, ", from ") &&
		!slices.ContainsFunc(f.Gaps, func(gap string) bool { return strings.HasPrefix(gap, "defaults") })
}
