package diffengine

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn"
)

// LearnResult says what was learned from a provider's source.
type LearnResult struct {
	Provider, Version string
	Types             []string // in order
	learn.Tally
	// Gaps says, for the types that were learned only in part, what is missing and why.
	Gaps map[string][]string
	// Unreadable says which files could not be read or parsed, and why.
	Unreadable []string
}

// Learn reads a Terraform provider's source, and keeps its facts where reviews with the same
// Options.CacheDir find them. It builds and runs nothing. version and namespace, which is that of the
// provider's source address, may be empty.
func Learn(ctx context.Context, dir, version, namespace, cacheDir string) (LearnResult, error) {
	cache := catalog.Cache{Dir: cacheDir}
	if err := cache.Prepare(); err != nil {
		return LearnResult{}, err
	}
	learned, err := learn.Source(ctx, dir, version)
	if err != nil {
		return LearnResult{}, err
	}
	learned.Namespace = cmp.Or(strings.ToLower(namespace), learned.Namespace)
	result := LearnResult{
		Provider: learned.Name, Version: learned.Version, Types: slices.Sorted(maps.Keys(learned.Types)),
		Tally: learned.Tally(), Gaps: map[string][]string{}, Unreadable: learned.Unreadable,
	}
	for typ, facts := range learned.Types {
		if len(facts.Gaps) > 0 {
			result.Gaps[typ] = facts.Gaps
		}
	}
	return result, cache.Save(&learned.Provider)
}
