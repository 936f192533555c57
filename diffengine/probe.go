package diffengine

import (
	"context"
	"maps"
	"slices"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/probe"
	"example.com/settle/model"
)

// ProbeOptions says what Probe asks, and where it keeps the answers.
type ProbeOptions = probe.Options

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
	learned, err := probe.Run(ctx, binary, options)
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
