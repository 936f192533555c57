package merge

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

var byGravity = []model.Action{
	model.ActionNone, model.ActionRead, model.ActionCreate, model.ActionUpdate, model.ActionDelete, model.ActionReplace,
}

// addResource fills in rich from a poorer view of the same resource. complete says that rich
// lists all the properties that its action rests on.
func addResource(rich, poor *diff.Resource, complete bool) {
	// Poorer forms cannot tell that an update changes only a sensitivity.
	unsent := complete && rich.Action == model.ActionNone && poor.Action == model.ActionUpdate && len(poor.Changes) == 0 && !poor.ImportFails && !model.IsURN(rich.Address)
	if slices.Index(byGravity, poor.Action) > slices.Index(byGravity, rich.Action) && !unsent {
		rich.Action, complete = poor.Action, false
	}
	if model.IsURN(poor.Address) && rich.MovedFrom == "" {
		rich.Address, rich.Type = poor.Address, poor.Type
	}
	rich.ID, rich.ImportID = cmp.Or(rich.ID, poor.ID), cmp.Or(rich.ImportID, poor.ImportID)
	rich.Importing, rich.ImportFails = rich.Importing || poor.Importing, rich.ImportFails || poor.ImportFails
	rich.ReplaceReason = cmp.Or(rich.ReplaceReason, poor.ReplaceReason)
	rich.MovedFrom, rich.Kept = cmp.Or(rich.MovedFrom, poor.MovedFrom), rich.Kept || poor.Kept
	rich.Bridge, rich.Source = cmp.Or(rich.Bridge, poor.Bridge), cmp.Or(rich.Source, poor.Source)
	if poor.State == nil {
		rich.ProviderVersion = cmp.Or(rich.ProviderVersion, poor.ProviderVersion)
	}
	if poor.State == nil || rich.ProviderVersion == "" {
		rich.Plugin = cmp.Or(rich.Plugin, poor.Plugin)
	}
	rich.StateProviderVersion = cmp.Or(rich.StateProviderVersion, poor.StateProviderVersion)
	rich.Problems = union(rich.Problems, poor.Problems)
	if rich.Drift == nil {
		rich.Drift = poor.Drift
	}
	if rich.Context == nil {
		rich.Context = poor.Context
	}
	if poor.State != nil || poor.Pending != "" {
		rich.State, rich.Pending, rich.Broken, rich.NewerProvider = poor.State, poor.Pending, poor.Broken, poor.NewerProvider
	}

	for _, change := range poor.Changes {
		i := slices.IndexFunc(rich.Changes, func(c diff.Change) bool { return c.Name == change.Name })
		switch {
		case i >= 0:
			addChange(&rich.Changes[i], change)
		case !complete || change.Live.Known() && change.Planned.Known() && !change.Live.Equal(change.Planned) && rich.Action != model.ActionReplace:
			rich.Changes = append(rich.Changes, change)
		}
	}
	slices.SortStableFunc(rich.Changes, func(a, b diff.Change) int { return strings.Compare(a.Name, b.Name) })
}

func addChange(rich *diff.Change, poor diff.Change) {
	rich.Live, rich.Planned = fuller(rich.Live, poor.Live), fuller(rich.Planned, poor.Planned)
	if rich.Planned.Kind() == model.Absent && rich.Origin == model.OriginProvider {
		rich.Planned = poor.Planned // a default that only the poorer form shows
	}
	rich.Origin = cmp.Or(rich.Origin, poor.Origin)
	if !rich.Forces() {
		rich.Force(poor.Marks().Replace...)
	}
}

// fuller returns rich, unless poor shows what was cut from it or marks it as a secret.
func fuller(rich, poor model.Value) model.Value {
	cut := rich.Contains(model.Cut) || rich.Has(model.Partial)
	if cut && poor.Known() || poor.Kind() == model.Secret && rich.Kind() == model.String {
		return poor
	}
	return rich
}
