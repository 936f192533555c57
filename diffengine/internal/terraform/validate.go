package terraform

import (
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
)

func isValidationKey(key string, _ byte) bool { return key == "valid" || key == "error_count" }

// readValidation reads the output of `validate -json`.
func (d *documents) readValidation(s *jsonscan.Scanner) error {
	raw, err := s.Raw()
	if err != nil || raw.Get("valid") == "" || !raw.Get("diagnostics").IsArray() {
		return err
	}
	p := newPlan(diff.Diagnostics)
	p.Failed = !raw.Get("valid").True()
	for _, item := range raw.Get("diagnostics").Items() {
		p.diagnostics = append(p.diagnostics, diagnosticOf(item))
	}
	d.plans = append(d.plans, p)
	return nil
}
