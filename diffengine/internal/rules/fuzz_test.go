package rules

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/read"
	"example.com/settle/model"
)

// FuzzClassify checks that whatever can be read makes a review that opens again, and that a
// replacement never reads as less.
func FuzzClassify(f *testing.F) {
	pasted, _ := filepath.Glob("../../../testdata/cases/*-pasted/*/input.txt")
	if len(pasted) == 0 {
		f.Fatal("no pasted cases found")
	}
	for _, file := range pasted {
		text, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	facts, err := catalog.Open(catalog.Options{})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := read.Diff(t.Context(), "input", strings.NewReader(text))
		if err != nil {
			return
		}
		session := Classify(d, Knowledge{Catalog: facts})
		var saved bytes.Buffer
		if err := model.WriteSession(&saved, session); err != nil {
			t.Fatal(err)
		}
		if _, err := model.ReadSession(&saved); err != nil {
			t.Fatal(err)
		}
		graves := map[string]bool{}
		for _, warning := range session.Warnings {
			graves[warning.Address] = graves[warning.Address] || warning.Effect == model.EffectReplace
		}
		for _, r := range session.Resources {
			for _, finding := range r.Findings {
				graves[r.Address] = graves[r.Address] || finding.Effect == model.EffectReplace
			}
			if r.Action == model.ActionReplace && !graves[r.Address] {
				t.Fatalf("nothing says that %s is replaced", r.Address)
			}
		}
	})
}
