package rules

import (
	"slices"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// filledInDefault explains a default that the provider plans where the import left nothing.
func filledInDefault(s *subject, d *difference) (verdict, bool) {
	if !d.live.Unset() || !d.isDefault() || d.data || d.opaque || d.role == quirks.Stored && !d.planned.Zero() && !d.planned.Unset() {
		return verdict{}, false
	}
	v := verdict{model.ProviderDefault, model.EffectNone, s.unreadCause(d), model.EvidenceGuess, ""}
	if v.cause == model.CauseUnreadDefault {
		v.reason = "The provider adds a default while planning that its Read never returns, so it reports a change that neither " +
			"side shows. Writing the default into the program does not help, and neither does ignoreChanges. " +
			"One update ends it, or recording the default in the state. Before Pulumi 3.174.0 it fails the import option: " +
			"upgrade, or use pulumi import."
	} else {
		v.reason = "The import left this unset, and the provider fills in its default. Writing that into the program would not end the diff."
	}
	switch {
	case d.planned.Zero() && s.mayHideLive(d):
		v.effect, v.reason = model.EffectUpdate, liveHidden
	case d.planned.Zero() && d.key != "":
		v.evidence = model.EvidenceProvider
	case d.planned.Zero():
	case d.top().attr.ReadBack || d.quirks.Native || len(d.planned.Fields()) > 0 || d.role == quirks.Stored:
		v.effect = model.EffectUpdate
		v.reason += " The cloud may hold this property, so the default counts as sent."
	}
	return v, true
}

// defaultsLate reports whether a Pulumi provider adds the default after the inputs are checked,
// which is too late for ignoreChanges.
func (s *subject) defaultsLate(d *difference) bool {
	return d.unseen || s.in.Bridge == diff.BridgeFramework
}

// keptWhenOmitted explains a live value that shows as removed only because a replacement is planned from scratch.
func keptWhenOmitted(s *subject, d *difference) (verdict, bool) {
	if !s.replaced() || !d.planned.Empty() || d.forces {
		return verdict{}, false
	}
	v := verdict{model.ProviderDefault, model.EffectNone, model.CauseEqual, model.EvidenceProvider, ""}
	switch {
	case d.live.Equal(d.attr.Default):
		v.reason = "The program leaves this out, and the live value is the provider's default."
	case d.attr.OptionalComputed && d.origin != model.OriginProgram:
		v.reason = "The provider keeps the live value when the program leaves this out. It shows only because of the " +
			"replacement and goes away with it, but a new resource would get the cloud's default."
	default:
		return verdict{}, false
	}
	return v, true
}

// filledByServer explains a live value that the program omits and the server supplies. A native
// provider imports all that the server returns, including what no program would write.
func filledByServer(_ *subject, d *difference) (verdict, bool) {
	return verdict{model.ProviderDefault, model.EffectNone, model.CauseEqual, model.EvidenceProvider,
		"The server fills this in by itself, and the import copied it. Left out of the program, it stays as it is.",
	}, d.planned.Unset() && d.serverFills(d.live)
}

// serverFills reports whether the server would give p its live value again if the program left it out.
func (p *place) serverFills(live model.Value) bool {
	return !p.data && !live.Unset() && slices.ContainsFunc(p.quirks.Fills, func(fill quirks.Fill) bool {
		return fill.Name == p.name && (fill.Parent == "" || fill.Parent == p.parent.name) && (fill.Value == "" || live.Known() && live.Text() == fill.Value)
	})
}
