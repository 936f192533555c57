package pulumi_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// preview is a digest of one step, given the members of its two states and its lists.
func preview(op, before, after, lists string) string {
	return `{"steps":[{"op":"` + op + `","urn":"` + thingURN + `","oldState":{"custom":true,"id":"1",` + before + `},"newState":{"custom":true,` + after + `},` + lists + `}]}`
}

var previewExamples = []example{
	{"the engine's list decides", preview("update", `"inputs":{"a":1,"b":1},"outputs":{"a":5,"b":1}`, `"inputs":{"a":1}`, `"diffReasons":["a","c"]`),
		"one update\na: 5 => 1\nc: (not set) => (not set)"},
	{"inputs are compared without a list", preview("update", `"inputs":{"a":1,"b":"[secret]","c":null,"d":1}`, `"inputs":{"a":2,"b":"[secret]","__defaults":[]}`, `"detailedDiff":null`),
		"one update\na: 1 => 2\nd: 1 => (not set)\ngap: The provider does not say which properties differ, and b is masked, so it may differ too."},
	{"a bridge's old inputs are not live", preview("update", `"inputs":{"a":true},"outputs":{"id":"1"}`, `"inputs":{"a":true,"__defaults":[]}`, `"diffReasons":["a"]`),
		"one update\na: (not set) => true"},
	{"a plan that repeats the old value", preview("update", `"outputs":{"a":1}`, `"inputs":{},"outputs":{"a":1}`, `"diffReasons":["a"]`),
		"one update\na: 1 => (not set)"},
	{"a replacement on bookkeeping", preview("replace", `"outputs":{"a":1}`, `"inputs":{"a":2}`, `"replaceReasons":["__meta"],"detailedDiff":{"__meta":{"kind":"update-replace"},"a":{"kind":"update"}}`),
		"one replace\na: 1 => 2 at [a]"},
	{"a replacement by the provider", preview("replace", `"inputs":{"a":1}`, `"inputs":{"a":1}`, `"replaceReasons":["provider"]`),
		"one replace: its provider changes"},
	{"a replacement's unknowns", preview("replace", `"outputs":{"a":1,"arn":"x","id":"1"}`, `"inputs":{"a":2},"outputs":{"a":2,"arn":`+unknownID+`,"id":`+unknownID+`}`, `"diffReasons":["a"],"replaceReasons":["a"]`),
		"one replace\na: 1 => 2 replace [a]\narn: \"x\" => (unknown)"},
	{"an addition behind a mask", preview("update", `"outputs":{"a":"[secret]","b":false}`, `"inputs":{"a":"[secret]","b":true}`, `"detailedDiff":{"a":{"kind":"add"},"b":{"kind":"add"}}`),
		"one update\na: (not set) => (secret) at [a]\nb: false => true at [b]"},
	{"keys with unquoted dots", preview("update", `"outputs":{"tags":{"k8s.io/role":"a"}}`, `"inputs":{"tags":{"k8s.io/role":"b"}}`, `"detailedDiff":{"tags.k8s.io/role":{"kind":"update"},"tags.__defaults":{"kind":"delete"}}`),
		`one update
		tags: {"k8s.io/role": "a"} => {"k8s.io/role": "b"} at [tags["k8s.io/role"]]`},
	{"a reordered set is not filled in", preview("update", `"outputs":{"a":[]}`, `"inputs":{"a":[{"n":1},{"n":2},{"n":3}]},"outputs":{"a":[{"n":2,"x":2},{"n":1,"x":1},{"n":3,"x":3}]}`, `"diffReasons":["a"]`),
		`one update
		a: [] => [{"n": 1}, {"n": 2}, {"n": 3, "x": 3}] defaulted [a[2].x]`},
	{"an asset is no literal", preview("update", `"outputs":{}`, `"inputs":{"code":{"4dabf18193072939515e22adb298388d":"0def7320c3a5731c473e5ecbe6d01bc7","path":"a.zip"}}`, `"diffReasons":["code"]`),
		`one update
		code: (not set) => "a.zip" (cut off)`},
	{"an import that fails", preview("import", `"outputs":{"a":1}`, `"inputs":{"a":2}`, `"diffReasons":["a"]`), "one update importing fails\na: 1 => 2"},
	{"a step of a later engine", preview("transmute", `"outputs":{"a":1}`, `"inputs":{"a":2}`, `"diffReasons":["a"]`), "one update\na: 1 => 2"},
	{"nothing but an error", `{"diagnostics":[{"message":"<{%fg 1%}>error: <{%reset%}>no program\n","severity":"error"}]}`, "general problem \"no program\"\nfailed"},
	{"an error on the other stream", `{"steps":[],"changeSummary":{"delete":1}}` + "\nerror: preview failed",
		"general problem \"preview failed\"\ngap: The summary counts 1 to delete, but the input shows 0.\nfailed"},
	{"a YAML program that is rejected", printing(5, `\u001b[31mError\u001b[0m: no size\n\n`, `  on Pulumi.yaml line 25:\n\n`, `  25: password: x\n`),
		"general problem \"no size, on Pulumi.yaml line 25\"\nfailed"},
	{"a printed error before any resource", printing(1, `Error: no size\n`), "general problem \"no size\"\nfailed"},
	{"a printed error that the program goes on from", printing(5, `Error: no cache\n`), ""},
	{"a YAML program's warning", printing(1, `Warning: odd field\n`, `  on Pulumi.yaml line 25:\n`), ""},
}

// printing is a digest of a program that wrote messages to standard error.
func printing(unchanged int, messages ...string) string {
	for i, message := range messages {
		messages[i] = `{"message":"` + message + `","severity":"info#err"}`
	}
	return fmt.Sprintf(`{"steps":[],"diagnostics":[%s],"changeSummary":{"same":%d}}`, strings.Join(messages, ","), unchanged)
}

func TestTheTextOfARejectedYAMLProgramFails(t *testing.T) {
	const rejection = "    \x1b[31mError\x1b[0m: no size\n      on Pulumi.yaml line 25:\n      25:       maxSize: ${size}\n"
	for _, start := range []string{
		"  pulumi:pulumi:Stack: (same)\n    [urn=urn:pulumi:dev::shop::pulumi:pulumi:Stack::shop-dev]\n" + strings.ReplaceAll(rejection, "    ", ""),
		"\n    pulumi:pulumi:Stack shop-dev  3 messages\nDiagnostics:\n  pulumi:pulumi:Stack (shop-dev):\n" + rejection,
	} {
		if d := load(t, "Previewing update (dev):\n"+start+"\nResources:\n    1 unchanged\n"); !d.Failed || len(d.Problems) != 1 {
			t.Errorf("%s gives\n%s", start, describe(d))
		}
	}
}

func TestPreview(t *testing.T) { check(t, previewExamples) }

func TestOriginsAndBridges(t *testing.T) {
	d := load(t, fixture(t, "pulumi-runs/sdkv2-bridge-after-import/input.json"))
	group := resource(t, d, "platform")
	for _, change := range group.Changes {
		if set := change.Name == "launchTemplate" || change.Name == "tags"; set != (change.Origin == model.OriginProgram) || change.Origin == 0 {
			t.Errorf("%s comes from %q", change.Name, change.Origin)
		}
	}
	if !strings.Contains(describe(d), "at [launchTemplate.version] defaulted [launchTemplate.version]") {
		t.Errorf("the nested default is missing from\n%s", describe(d))
	}
	if ticket := resource(t, d, "rotation"); group.Bridge != diff.BridgeSDKv2 || ticket.Bridge != diff.BridgeFramework || group.Source.File != "" {
		t.Errorf("bridges %v and %v, source %v", group.Bridge, ticket.Bridge, group.Source)
	}
}

func TestSourceIsTheUsersFrame(t *testing.T) {
	d := load(t, preview("update", `"inputs":{}`, `"sourcePosition":"project:///node_modules/a/b.js#1","stackTrace":[
		{"sourcePosition":"project:///node_modules/a/b.js#1"},{"sourcePosition":"project:///my%20app/index.ts#12,3"},{"sourcePosition":"project:///main.ts#2"}]`, `"diffReasons":[]`))
	if got := d.Resources[0].Source; got != (model.Position{File: "my app/index.ts", Line: 12}) {
		t.Errorf("got %v", got)
	}
}

func TestRefreshGivesDrift(t *testing.T) {
	const folder = "pulumi-runs/sdkv2-bridge-after-import/more/remedies/"
	for name, refreshOnly := range map[string]bool{"refresh-with-drift.json": true, "refresh-with-drift.txt": true, "preview-refresh-with-drift.json": false} {
		d := load(t, fixture(t, folder+name))
		r := resource(t, d, "platform")
		if d.RefreshOnly != refreshOnly || (len(r.Changes) == 0) != refreshOnly || len(r.Drift) != 1 || !strings.Contains(describe(d), "drift maxSize: 9 => 2") {
			t.Errorf("%s: got\n%s", name, describe(d))
		}
	}
}

func TestEventsInAnyWrapping(t *testing.T) {
	log := strings.TrimSpace(fixture(t, "pulumi-runs/asg-defaults-after-import/input.jsonl"))
	want := describe(load(t, log))
	if !strings.Contains(want, `waitForCapacityTimeout: (not set) => "10m"`) {
		t.Errorf("the planned default is missing from\n%s", want)
	}
	list := "[" + strings.ReplaceAll(log, "\n", ",\n") + "]"
	check(t, []example{
		{"list", list, want},
		{"wrapped", `{"events":` + list + `}`, want},
		{"spread over lines", strings.ReplaceAll(log, `,"new":`, ",\n  \"new\":\n"), want},
		{"among log lines", "Logging in\n" + log + "\ndone", want},
		{"without the end", log[:strings.LastIndex(log[:strings.Index(log, "summaryEvent")], "\n")], want + "\ngap: The events stop before the summary, so resources may be missing."},
	})
}

func call(method, request, rest string) string {
	return `{"method":"/pulumirpc.ResourceProvider/` + method + `","request":{"id":"1","urn":"` + thingURN + `",` + request + `},` + rest + "}\n"
}

var callExamples = []example{
	{"a replacement on bookkeeping", call("Diff", `"olds":{"a":1},"news":{"a":2}`, `"response":{"changes":"DIFF_SOME","detailedDiff":{"__meta":{"kind":"UPDATE_REPLACE"},"a":{"kind":"UPDATE"}}}`),
		"one replace\na: 1 => 2 at [a]"},
	{"no difference", call("Diff", `"olds":{"a":1},"news":{"a":2}`, `"response":{"changes":"DIFF_NONE"}`), "one none"},
	{"a provider that cannot tell", call("Diff", `"olds":{"a":1},"news":{"a":2}`, `"response":{}`), "one update\na: 1 => 2"},
	{"no answer", call("Diff", `"olds":{"a":1},"news":{"a":2}`, `"progress":"request_started"`), "one none\ngap: The log has no answer to its Diff call."},
	{"no Diff", call("Check", `"news":{"a":2}`, `"response":{}`), "one none\ngap: The log has no Diff call for it, so it may change."},
	{"an error", call("Read", `"properties":{}`, `"errors":["not found"]`), "one none\nproblem \"not found\"\nfailed"},
	{"a refresh", call("Read", `"properties":{"a":1}`, `"response":{"id":"1","properties":{"a":2}}`) +
		call("Diff", `"olds":{"a":2},"news":{"a":1}`, `"response":{"changes":"DIFF_SOME"}`), "one none\ndrift a: 1 => 2\nrefresh"},
	{"a secret without its envelope", call("Check", `"news":{}`, `"response":{"inputs":{"a":`+secretOf+`"value":"fake-new"}}}`) +
		call("Diff", `"olds":{"a":"fake-old"},"news":{"a":"fake-new"}`, `"response":{"changes":"DIFF_SOME","diffs":["a"]}`), "one update\na: (secret) => (secret)"},
}

func TestCalls(t *testing.T) { check(t, callExamples) }

func TestSecretsAreGatheredAndNeverShown(t *testing.T) {
	d := load(t, fixture(t, "pulumi-runs/queue-bucket-role-secret-import-option/more/preview.grpc.jsonl"))
	if !slices.Contains(d.Secrets, "fake-live-password") || !slices.Contains(d.Secrets, "fake-program-password") {
		t.Errorf("secrets are %q", d.Secrets)
	}
	for _, name := range inputs(t) {
		d := load(t, fixture(t, name))
		shown := describe(d)
		for _, r := range d.Resources {
			if r.Context != nil {
				live, planned := r.Context()
				shown += live.String() + planned.String()
			}
		}
		if strings.Contains(shown, "fake-") {
			t.Errorf("%s shows a secret", name)
		}
	}
}

func TestSavedPlan(t *testing.T) {
	got := describe(load(t, fixture(t, "pulumi-runs/queue-bucket-role-secret-import-option/more/saved-plan.json")))
	for _, want := range []string{"forceDestroy: (not set) => true", "maxSessionDuration: (not shown) => 3600", "apiValue none importing"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from\n%s", want, got)
		}
	}
}

func TestForeignJSONIsRefused(t *testing.T) {
	for _, input := range []string{`{"method":"GET"}`, `{"events":[{"kind":"click"}]}`, `{"deployment":{"replicas":2}}`, `{"steps":[{"run":"make"}]}`} {
		if d, err := tryLoad(input); err == nil {
			t.Errorf("%s gave\n%s", input, describe(d))
		}
	}
}

func TestAnotherImportIDIsBlamedOnNoProperty(t *testing.T) {
	digest := func(id string) string {
		side := func(id, name string) string {
			return `{"custom":true,"id":"` + id + `","importID":"` + id + `","inputs":{"name":"` + name + `"},"outputs":{"name":"` + name + `"}}`
		}
		return `{"steps":[{"op":"replace","urn":"` + thingURN + `","oldState":` + side("old", "old") + `,"newState":` + side(id, "new") + `}],"changeSummary":{"replace":1}}`
	}
	text := func(id string) string {
		return "Previewing update (dev):\n    +-acme:index/thing:Thing: (replace)\n        [id=old]\n        [urn=" + thingURN + "]\n" +
			"      ~ id  : \"old\" => " + id + "\n      ~ name: \"old\" => \"new\"\nResources:\n    +-1 to replace\n"
	}
	for input, another := range map[string]bool{digest("new"): true, digest("old"): false, text(`"new"`): true, text("output<string>"): false} {
		r := resource(t, load(t, input), "one")
		if strings.Contains(r.ReplaceReason, "another id") != another || (len(r.Changes) == 0) != another {
			t.Errorf("%s\nhas the reason %q and the changes %v", input, r.ReplaceReason, r.Changes)
		}
	}
}
