package engine

import (
	"slices"
	"strings"

	"example.com/settle/model"
)

// Discount takes out of the run's diff the updates that are only of the copy's making: values that hold the
// program's path, as path.cwd does, and are the live ones in the user's folder. A replacement stays, as it may have other causes.
func (r *Run) Discount(session *model.Session) {
	if r.copyIn == "" {
		return
	}
	var atHome func(model.Value) model.Value
	atHome = func(v model.Value) model.Value {
		if v.Kind() == model.String && strings.Contains(v.Text(), r.copyIn) {
			return model.StringValue(strings.ReplaceAll(v.Text(), r.copyIn, ""))
		}
		return v.TransformValues(atHome)
	}
	differsAtHome := func(p model.Property) bool {
		return !p.Planned.Known() || p.Planned.Equal(p.Live) || !atHome(p.Planned).Equal(p.Live)
	}
	for _, resource := range session.Resources {
		if resource.Action != model.ActionUpdate || len(resource.Findings) == 0 {
			continue
		}
		resource.Findings = slices.DeleteFunc(resource.Findings, func(f *model.Finding) bool {
			return f.Cause == model.CauseDiffers && !slices.ContainsFunc(f.Properties, differsAtHome)
		})
		if len(resource.Findings) == 0 {
			resource.Action = model.ActionNone
		}
	}
}
