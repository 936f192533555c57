package pulumi_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestAConditionNamesEachValueOnceAndAHundredResourcesAtMost(t *testing.T) {
	export := func(rows int) (code, outcome string) {
		program, edits := table(rows, "index.ts", importsSDK+"[", `"t%d", `, "].forEach(name => new aws.Thing(name, { size: 1 }));\n", nil)
		after, outcomes := apply(t, inTypeScript.EditorIn(t, t.TempDir(), program), edits...)
		return after["index.ts"], fmt.Sprint(outcomes[0])
	}
	if code, outcome := export(100); strings.Count(code, "? 2") != 1 || strings.Count(code, "? 3") != 1 {
		t.Errorf("100 resources with two values: %s\n%s", outcome, code)
	}
	if code, outcome := export(101); code != "" || !strings.Contains(outcome, "pass the value for this resource alone") {
		t.Errorf("101 resources: %s\n%s", outcome, code)
	}
}
