package read

import (
	"strings"
	"testing"

	"example.com/settle/internal/base/codepage"
	"example.com/settle/model"
)

func TestGarbledTextKeepsItsErrorsAndCutsItsValues(t *testing.T) {
	const plan = `  # acme_box.a will be updated in-place
  ~ resource "acme_box" "a" {
      ~ owner = "Zoë" -> "Ann"
    }

Plan: 0 to add, 1 to change, 0 to destroy.
╷
│ Error: Invalid size
│
│   with acme_box.a,
╵
`
	for _, garbled := range codepage.Spellings(plan) {
		d, err := Diff(t.Context(), "plan.txt", strings.NewReader(garbled))
		if err != nil {
			t.Fatal(err)
		}
		r := d.Resources[0]
		if r.Changes[0].Live.Kind() != model.Cut || len(r.Problems) != 1 || len(d.Gaps) != 1 || !strings.Contains(d.Gaps[0].Message, "PowerShell") {
			t.Errorf("%s\nreads as %+v with gaps %v", garbled, r, d.Gaps)
		}
	}
}
