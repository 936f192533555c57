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

func TestQuestionMarksFromPowerShellsPipeAreNoValue(t *testing.T) {
	const plan = `{"format_version":"1.2","terraform_version":"1.11.4","resource_changes":[{"address":"acme_box.a","mode":"managed","type":"acme_box","name":"a",` +
		`"change":{"actions":["update"],"before":{"owner":"Zo??"},"after":{"owner":"Ann"}}}]}`
	for text, want := range map[string]model.Kind{
		plan + "\r\n": model.Cut,
		plan + "\n":   model.String,
		strings.Replace(plan, "??", "?", 1) + "\r\n":                      model.Cut,
		strings.Replace(plan, "Zo??", "https://a.test/b?c=d", 1) + "\r\n": model.String,
		strings.Replace(plan, "Zo??", "cron(0 0 1 1 ? 2030)", 1) + "\r\n": model.String,
		strings.Replace(plan, "Zo??", "0 0 12 * * ?", 1) + "\r\n":         model.String,
		strings.Replace(plan, "Ann", "Åsa", 1) + "\r\n":                   model.String,
	} {
		d, err := Diff(t.Context(), "plan.json", strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := d.Resources[0].Changes[0].Live; got.Kind() != want {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
