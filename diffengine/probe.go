package diffengine

import (
	"context"
	"maps"
	"slices"
	"time"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/probe"
	"example.com/settle/model"
)

// ProbeOptions says what Probe asks, and where it keeps the answers.
type ProbeOptions struct {
	// Types are Terraform types or Pulumi tokens. None means all of the provider's.
	Types []string
	// CacheDir is where later reviews with the same Options.CacheDir find the result.
	CacheDir string
	// Fresh asks again about the types that the cache holds.
	Fresh bool
	// Timeout is how long the provider may take over one topic of a type. Zero means 30 seconds.
	Timeout time.Duration
	// Progress, if set, is told of each type before it is probed.
	Progress func(typ string, done, total int)
}

// ProbeResult says what a probe learned.
type ProbeResult struct {
	Provider string   // its name and version
	Types    []string // in order
	Reused   int      // how many of Types were in the cache already
	// Gaps says, for the types that were learned only in part, what is missing and why.
	Gaps map[string][]string
}

// Probe runs a Terraform provider binary, without credentials, to learn its defaults, conflicts and
// replacement. With an error, the result holds the types that were learned before it.
func Probe(ctx context.Context, binary string, options ProbeOptions) (ProbeResult, error) {
	learned, err := probe.Run(ctx, binary, probe.Options(options))
	result := ProbeResult{
		Provider: learned.String(), Types: slices.Sorted(maps.Keys(learned.Types)),
		Reused: learned.Reused, Gaps: map[string][]string{},
	}
	for typ, facts := range learned.Types {
		if len(facts.Gaps) > 0 {
			result.Gaps[typ] = facts.Gaps
		}
	}
	return result, err
}

// Unprobed returns the session's types that are unknown, or known only from another major version, by
// the provider binary under the program's .terraform folder that could tell. It runs nothing.
func Unprobed(session *model.Session, programDir, cacheDir string) map[string][]string {
	binaries := probe.Installed(programDir)
	if len(binaries) == 0 {
		return nil
	}
	known := catalog.New(catalog.Cache{Dir: cacheDir})
	types := map[string]bool{}
	for _, resource := range session.Resources {
		if resource.Action != model.ActionRead {
			types[resource.Type] = true
		}
	}
	unknown := map[string][]string{}
	for _, typ := range slices.Sorted(maps.Keys(types)) {
		if binary, ok := binaries[catalog.TypePrefix(typ)]; ok && binary.Outdates(known.Lookup(session.Tool, typ)) {
			unknown[binary.Path] = append(unknown[binary.Path], typ)
		}
	}
	return unknown
}
