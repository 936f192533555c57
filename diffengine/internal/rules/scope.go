package rules

import (
	"slices"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// leftOut reports what the program has and a plan lacks, unless the input says which resources the run covered.
func leftOut(d *diff.Diff, knowledge Knowledge, run model.Run) []model.Warning {
	if d.Targeted || d.Untargeted && d.Compared {
		return nil
	}
	lacked := d.Unplanned
	if lacked == "" {
		lacked = lackedInstance(d, knowledge, run)
	}
	if lacked == "" {
		return nil
	}
	return []model.Warning{{Effect: model.EffectUpdate, Command: richest(d),
		Message: "The program has " + lacked + " and the plan does not, as if it was made with -target, -exclude or -refresh-only. " +
			"If that is only disabled or empty, give the text that plan printed too, not that of show."}}
}

// lackedInstance goes by the program where it tells a block's instances, and otherwise by the plan's own doubts.
// It names no key, which may be made from a secret.
func lackedInstance(d *diff.Diff, knowledge Knowledge, run model.Run) string {
	var covered map[string]bool
	if knowledge.Covered != nil && len(d.Blocks) > 0 {
		covered = knowledge.Covered(run, d.Blocks)
	}
	for _, block := range d.Blocks {
		if all, told := covered[block]; told && !all {
			return "an instance of " + block
		}
	}
	if i := slices.IndexFunc(d.Doubted, func(block string) bool { return !covered[block] }); i >= 0 {
		return d.Doubted[i]
	}
	return ""
}
