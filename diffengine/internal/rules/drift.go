package rules

import (
	"strings"

	"example.com/settle/model"
)

// readDrift reports what changed in the cloud since the state was written. A plan shows separately
// what it would put back, so there drift is a remark; a refresh alone shows nothing else.
func (s *subject) readDrift() {
	var drifted []difference
	for _, change := range s.in.Drift {
		drifted = s.split(drifted, change)
	}
	var names []string
	for i := range drifted {
		d := &drifted[i]
		if d.isBlank() || d.planned.Unset() && d.computed() || d.attr.ReadOnly || d.mirrors() != "" || d.opaque || s.reported(d.path) {
			continue
		}
		names = append(names, d.path.String())
		if s.input.RefreshOnly && !d.live.Unset() && !d.planned.Unset() {
			d.origin = model.OriginUnknown
			s.report(d, verdict{model.RealChange, model.EffectUpdate, model.CauseDiffers, model.EvidenceGuess,
				"The cloud changed since the state was written. If the program still has the state's value, the next update puts it back."})
		}
	}
	if len(names) > 0 {
		s.remark("Changed in the cloud since the state was written: ", strings.Join(names, ", "), ".")
	}
}
