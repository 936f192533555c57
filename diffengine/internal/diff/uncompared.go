package diff

import (
	"slices"

	"example.com/settle/model"
)

// Uncompared warns of a resource that, of several Terraform runs, only a refresh has: that is then of another folder.
// It takes a plan in JSON to tell, as no other form lists what is unchanged.
func Uncompared(runs []*Diff) []model.Warning {
	isRefresh := func(d *Diff) bool { return d.Tool != model.Pulumi && d.RefreshOnly }
	if !slices.ContainsFunc(runs, isRefresh) || !slices.ContainsFunc(runs, func(d *Diff) bool { return d.Form == JSON && !d.RefreshOnly }) {
		return nil
	}
	compared := map[string]bool{}
	var refreshed []*Resource
	for _, d := range runs {
		if d.RefreshOnly {
			refreshed = slices.Concat(refreshed, d.Resources, d.Others)
		} else if d.Form > State {
			for _, r := range d.Resources {
				compared[r.Address], compared[r.MovedFrom] = true, true
			}
		}
	}
	for _, r := range refreshed {
		if a, _ := model.ParseAddress(r.Address); a.Mode == "" && !compared[r.Address] {
			return []model.Warning{{Effect: model.EffectUpdate, Message: "Only a refresh shows " + r.Address + ", so nothing compares it with its program."}}
		}
	}
	return nil
}
