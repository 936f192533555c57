package rules

import (
	"cmp"
	"slices"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/message"
	"example.com/settle/model"
)

// richest returns the command that makes the best input for the diff's tool.
func richest(d *diff.Diff) string {
	if d.Tool == model.Pulumi {
		if d.Form >= diff.JSON && !d.RefreshOnly {
			return "PULUMI_DEBUG_COMMANDS=1 pulumi preview --debug --event-log events.jsonl"
		}
		return "pulumi preview --json > preview.json"
	}
	return d.PlanCommand()
}

// inputWarnings reports what the input as a whole cannot tell.
func inputWarnings(d *diff.Diff) []model.Warning {
	var warnings []model.Warning
	add := func(effect model.Effect, message, command string) {
		warnings = append(warnings, model.Warning{Effect: effect, Message: message, Command: command})
	}
	for _, problem := range d.Problems {
		if text := messageOf(problem); problem.Error && !message.IsSummary(text) {
			add(model.EffectBlocks, blockingMessage(text), "")
		}
	}
	hasErrors := len(warnings) > 0 || slices.ContainsFunc(d.Resources, func(r *diff.Resource) bool {
		return r.ImportFails || slices.ContainsFunc(r.Problems, func(p diff.Problem) bool { return p.Error })
	})
	changes := slices.ContainsFunc(d.Resources, func(r *diff.Resource) bool { return len(r.Changes) > 0 })
	switch {
	case d.Failed && !hasErrors && d.Tool == model.Terraform:
		add(model.EffectBlocks, "The plan failed and this input does not say why. Resources that read as unchanged may not have been planned.",
			cmp.Or(d.Engine, "terraform")+" validate -json > errors.json")
	case d.Failed && !hasErrors:
		add(model.EffectBlocks, "The preview failed and this input does not say why. Pulumi prints its errors to standard error.", richest(d))
	case d.Failed || d.Form == diff.Diagnostics && hasErrors:
		add(model.EffectUpdate, "The run stopped at its errors, so other differences may show once they are gone.", richest(d))
	case d.RefreshOnly:
		add(model.EffectUpdate, "A refresh compares the state with the cloud. It does not show what the program would change.", richest(d))
	case d.Form == diff.Diagnostics && !d.Compared:
		add(model.EffectUpdate, "This input holds diagnostics only. It does not show what would change.", richest(d))
	case d.Form == diff.Table && changes:
		add(model.EffectUpdate, "The progress table names properties but shows no values, and may not name them all.", richest(d))
	case d.Form == diff.GRPCLog && d.WholeLog:
		add(model.EffectReplace, "A gRPC log shows the provider's answers, not the engine's plan, so it shows no planned deletion and may lack other changes.", richest(d))
	case d.Form == diff.GRPCLog:
		add(model.EffectUpdate, "A gRPC log shows the provider's answers, not the engine's plan, so it may not show every change.", richest(d))
	case d.OnlyStack && !hasErrors:
		add(model.EffectUpdate, "The preview reached no resource. If this text came from a redirect, it may have failed: Pulumi prints its errors to standard error.", richest(d))
	case d.Tool == model.Pulumi && (d.Form == diff.Text || d.Form == diff.Table) && len(d.Resources) == 0:
		add(model.EffectNone, "Pulumi prints its errors to standard error. If this text came from a redirect, a failure would not show in it.", richest(d))
	case d.Form == diff.SavedPlan:
		add(model.EffectUpdate, "A saved plan has no old values and no import steps, so it may not show every difference.", richest(d))
	}
	switch {
	case d.Targeted && d.Tool == model.Pulumi:
		add(model.EffectUpdate, "The preview is incomplete, as one made with --target or --exclude is. What it calls unchanged may differ in any way.", richest(d))
	case d.Targeted:
		add(model.EffectUpdate, "The plan is incomplete, as one made with -target or -exclude is. What it leaves out may differ in any way.", richest(d))
	}
	return append(warnings, d.Gaps...)
}

func (s *subject) warnOf(effect model.Effect, message, command string) {
	warning := model.Warning{Address: s.in.Address, Effect: effect, Message: message, Command: command}
	if n := len(s.warnings); n == 0 || s.warnings[n-1] != warning {
		s.warnings = append(s.warnings, warning)
	}
}

// warn reports what is planned for the resource beyond what its findings account for.
func (s *subject) warn() {
	gravest, explains := model.EffectNone, false
	for _, f := range s.out.Findings {
		explains = explains || f.Cause != model.CauseOldProvider && f.Cause != model.CausePendingOperation
		if f.Effect.Gravity() > gravest.Gravity() {
			gravest = f.Effect
		}
	}
	because := ""
	if s.in.ReplaceReason != "" {
		because = " because " + s.in.ReplaceReason
	}
	switch action := s.in.Action; {
	case action == model.ActionDelete:
		s.warnOf(model.EffectReplace, "It will be destroyed"+because+".", "")
	case action == model.ActionCreate:
		s.warnOf(model.EffectUpdate, "It will be created. If it exists already, import it instead.", "")
	case action == model.ActionReplace && s.in.Kept:
		s.warnOf(model.EffectReplace, "It will be replaced"+because+". The old object stays in the cloud, no longer managed.", "")
	case action == model.ActionReplace && because != "":
		s.warnOf(model.EffectReplace, "It will be replaced"+because+".", "")
	case action == model.ActionReplace && gravest != model.EffectReplace:
		s.warnOf(model.EffectReplace, "It will be replaced, and this input does not show why.", richest(s.input))
	case s.hidesWhatForces() && slices.ContainsFunc(s.out.Findings, func(f *model.Finding) bool { return f.Effect == model.EffectUpdate }):
		s.warnOf(model.EffectReplace, "This input does not mark what forces its replacement. A change shown as an update may force it too, "+
			"as some do only for certain values.", richest(s.input))
	case s.in.ImportFails && !explains && s.input.Form == diff.JSON:
		s.warnOf(model.EffectBlocks, "Its import will fail on a mismatch. Before Pulumi 3.174, preview --json does not show which properties differ; --diff does.",
			"pulumi preview --diff > preview.txt 2>&1")
	case s.in.ImportFails && !explains:
		s.warnOf(model.EffectBlocks, "Its import will fail on a mismatch that this input does not show.", richest(s.input))
	case action == model.ActionUpdate && !explains:
		s.warnOf(model.EffectUpdate, "It will be updated, and this input does not show a property that causes it.", richest(s.input))
	case action == model.ActionUpdate && gravest == model.EffectNone && s.mayHideChanges():
		s.warnOf(model.EffectUpdate, "Its update may hold more: this text shows a changed secret as unchanged, and no default "+
			"that a bridged provider resets.", richest(s.input))
	}
}

// mayHideChanges reports whether Pulumi's text may leave out a change beside those it shows.
func (s *subject) mayHideChanges() bool {
	if !s.pulumi() || s.input.Form != diff.Text {
		return false
	}
	_, planned := s.context()
	return s.in.Bridge == diff.BridgeFramework || s.root.quirks.HidesChanges ||
		slices.ContainsFunc(planned.Fields(), func(f model.Field) bool {
			_, changes := s.change(f.Name)
			return !changes && f.Value.Contains(model.Secret)
		})
}
