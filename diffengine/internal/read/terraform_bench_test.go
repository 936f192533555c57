package read

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/jsonscan"
)

const (
	benchmarkRun       = "terraform-runs/secrets-db-terraform/"
	benchmarkResources = 10_000
)

func BenchmarkTerraformPlanJSON(b *testing.B) {
	plan, _ := jsonscan.Parse(caseText(b, benchmarkRun+"input.json"))
	text := string(plan)
	for _, keys := range [][]string{
		{"resource_changes"},
		{"planned_values", "root_module", "resources"},
		{"prior_state", "values", "root_module", "resources"},
		{"configuration", "root_module", "resources"},
	} {
		list := plan.Get(keys...)
		var items, copies []string
		for _, item := range list.Items() {
			items = append(items, string(item))
		}
		for i := range benchmarkResources {
			copies = append(copies, strings.Replace(items[i%len(items)], `","mode"`, fmt.Sprintf(`_%d","mode"`, i), 1))
		}
		text = strings.Replace(text, string(list), "["+strings.Join(copies, ",")+"]", 1)
	}
	benchmarkReading(b, text)
}

func BenchmarkTerraformPlanText(b *testing.B) {
	plan := caseText(b, benchmarkRun+"input.txt")
	start, end := strings.Index(plan, "  # "), strings.Index(plan, "Plan: ")
	resources := strings.SplitAfter(strings.TrimSpace(plan[start:end]), "\n    }\n")
	var text strings.Builder
	for i := range benchmarkResources {
		text.WriteString(strings.Replace(resources[i%len(resources)], " will be", fmt.Sprintf("[%d] will be", i), 1) + "\n")
	}
	benchmarkReading(b, plan[:start]+text.String()+plan[end:])
}

func benchmarkReading(b *testing.B, text string) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if d := diffOf(b, text); len(d.Resources) < benchmarkResources || len(d.Gaps) > 0 {
			b.Fatalf("read %d resources, with gaps %v", len(d.Resources), d.Gaps)
		}
	}
}
