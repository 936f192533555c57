package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"slices"
)

// paceCollector suits the garbage collector to a report, until restore is called. Nearly all that a report reads
// stays in use, and by default as much again would be garbage.
func paceCollector(src sources) (restore func()) {
	// How far the heap may grow between collections, in percent. The first one comes at that share of 4 MiB.
	const often, seldom, first = 10, 33, 1750
	if isSmall(src) {
		before := debug.SetGCPercent(often)
		return func() { debug.SetGCPercent(before) }
	}
	before := debug.SetGCPercent(first)
	afterFirst := runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, seldom)
	return func() {
		afterFirst.Stop()
		debug.SetGCPercent(before)
	}
}

// isSmall reports whether the heap will stay so small that collecting it often costs little.
func isSmall(src sources) bool {
	const small = 16 << 20
	return src.program == "" && len(src.inputs) > 0 && !slices.ContainsFunc(src.inputs, func(name string) bool {
		info, err := os.Stat(name)
		return err != nil || !info.Mode().IsRegular() || info.Size() > small
	})
}
