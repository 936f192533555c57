package pulumi_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// BenchmarkRead reads captured runs that have been grown to about 10,000 resources by renamed copies.
func BenchmarkRead(b *testing.B) {
	const folder, copies = "pulumi-runs/queue-bucket-role-secret-import-option/", 10_000 / 7
	grow := func(part, separator string) string {
		parts := make([]string, copies)
		for i := range parts {
			parts[i] = strings.ReplaceAll(part, "::mixed::", fmt.Sprintf("::mixed%d::", i))
		}
		return strings.Join(parts, separator)
	}
	for _, form := range []struct {
		name  string
		input func() string
	}{
		{"preview", func() string { return `{"steps":[` + grow(items(b, fixture(b, folder+"input.json")), ",") + "]}" }},
		{"events", func() string { return grow(fixture(b, folder+"input.jsonl"), "") }},
		{"text", func() string { return grow(fixture(b, folder+"input.txt"), "") }},
	} {
		b.Run(form.name, func(b *testing.B) {
			input := form.input()
			b.SetBytes(int64(len(input)))
			b.ReportAllocs()
			for b.Loop() {
				if d := load(b, input); len(d.Resources) != 7*copies {
					b.Fatalf("read %d resources", len(d.Resources))
				}
			}
		})
	}
}

// items returns the steps of a digest, compact and without their brackets.
func items(b *testing.B, digest string) string {
	var parsed struct{ Steps json.RawMessage }
	var compact bytes.Buffer
	if err := json.Unmarshal([]byte(digest), &parsed); err != nil {
		b.Fatal(err)
	}
	if err := json.Compact(&compact, parsed.Steps); err != nil {
		b.Fatal(err)
	}
	return strings.Trim(compact.String(), "[]")
}
