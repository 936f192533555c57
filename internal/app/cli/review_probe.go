package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"example.com/settle/diffengine"
	"example.com/settle/model"
	"example.com/settle/ui"
)

// findProbe returns the screen's offer to probe the review's unknown types, or nil.
func (a *app) findProbe(l *loaded, keeper *keeper) *ui.Probe {
	offer := a.probeOffer(l.session, l.sources.program)
	if offer == "" {
		return nil
	}
	probe := &ui.Probe{Offer: offer}
	inputs := l.sources.inputs
	hasDiff := slices.ContainsFunc(inputs, func(name string) bool { return name != l.reviewPath })
	if !hasDiff || slices.ContainsFunc(inputs, func(name string) bool { return !isRegularFile(name) }) {
		return probe
	}
	probe.Run = func(ctx context.Context, session *model.Session, progress func(string)) (*model.Session, error) {
		if err := probeUnknown(ctx, session, l.sources.program, progress); err != nil {
			return nil, err
		}
		again, err := a.load(ctx, l.sources, nil)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		return keeper.carryOver(session, again.session), nil
	}
	return probe
}

func probeUnknown(ctx context.Context, session *model.Session, program string, progress func(string)) error {
	unknown := diffengine.Unprobed(session, cmp.Or(program, "."), cacheDir())
	for _, binary := range slices.Sorted(maps.Keys(unknown)) {
		progress("Starting " + binary)
		_, err := diffengine.Probe(ctx, binary, diffengine.ProbeOptions{
			Types: unknown[binary], CacheDir: cacheDir(),
			Progress: func(typ string, done, total int) { progress(fmt.Sprintf("[%d/%d] %s", done+1, total, typ)) },
		})
		if err != nil {
			return err
		}
	}
	return nil
}
