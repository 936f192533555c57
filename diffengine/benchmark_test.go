package diffengine_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"example.com/settle/diffengine"
)

// BenchmarkClassify classifies 10,000 copies of a real plan's resources, already read.
func BenchmarkClassify(b *testing.B) {
	content, err := os.ReadFile(cases + "/terraform-runs/secrets-db-terraform/input.json")
	if err != nil {
		b.Fatal(err)
	}
	var plan struct {
		Version string                       `json:"format_version"`
		Changes []map[string]json.RawMessage `json:"resource_changes"`
	}
	if err := json.Unmarshal(content, &plan); err != nil {
		b.Fatal(err)
	}
	large := fmt.Appendf(nil, `{"format_version":%q,"resource_changes":[`, plan.Version)
	for i := range 10_000 {
		change := plan.Changes[i%len(plan.Changes)]
		change["address"] = fmt.Appendf(nil, `"%s.r%d"`, bytes.Trim(change["type"], `"`), i)
		encoded, err := json.Marshal(change)
		if err != nil {
			b.Fatal(err)
		}
		large = append(append(large, encoded...), ',')
	}
	large = append(large[:len(large)-1], "]}"...)
	diff, err := diffengine.Read(b.Context(), []diffengine.Input{{Name: "plan.json", Reader: bytes.NewReader(large)}})
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := diff.Classify(diffengine.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
