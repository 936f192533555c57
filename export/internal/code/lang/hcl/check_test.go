package hcl

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/edit"
)

func TestManyEditsThatFailACheckAreNotEachTraced(t *testing.T) {
	const count = 100
	var code strings.Builder
	var edits []edit.Edit
	var reads []string
	for i := range count {
		fmt.Fprintf(&code, "resource \"t\" \"a%d\" {\n  days = 30\n}\n", i)
		edits, reads = append(edits, tested.Edit(t, fmt.Sprintf("set t.a%d days = 90 was 30", i))), append(reads, fmt.Sprintf("t.a%d.days", i))
	}
	fmt.Fprintf(&code, "check \"short\" {\n  assert {\n    condition = max(%s) < 60\n  }\n}\n", strings.Join(reads, ", "))
	_, outcomes, err := tested.Editor(t, map[string]string{"main.tf": code.String()}).Apply(edits)
	codetest.Must(t, err)
	for i, outcome := range outcomes {
		if !strings.Contains(outcome.Caveat, "plans will warn") {
			t.Errorf("edit %d has the caveat %q", i, outcome.Caveat)
		}
	}
	if first, last := outcomes[0].Caveat, outcomes[count-1].Caveat; !strings.Contains(first, "check.short") || !strings.Contains(last, "or with others") {
		t.Errorf("got %q and %q", first, last)
	}
}
