package diffengine_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/model"
)

func TestPoorerFormsOfARunChangeNothing(t *testing.T) {
	for _, files := range [][]string{
		{"terraform-runs/secrets-db-terraform", "input.json", "input.tofu.txt", "input.jsonl"},
		{"pulumi-runs/sdkv2-bridge-after-import", "input.json", "more/preview-table.txt", "input.txt"},
	} {
		dir := cases + "/" + files[0] + "/"
		alone := review(t, diffengine.Options{}, dir+files[1])
		merged := review(t, diffengine.Options{}, dir+files[2], dir+files[1], dir+files[3])
		if !maps.Equal(gravest(alone), gravest(merged)) || alone.Verdict() != merged.Verdict() {
			t.Errorf("%s: alone %v, merged %v with %v", files[0], alone.Verdict(), merged.Verdict(), merged.Warnings)
		}
	}
}

func reviewTogether(t *testing.T, texts []string) *model.Session {
	t.Helper()
	var inputs []diffengine.Input
	for _, text := range texts {
		inputs = append(inputs, diffengine.Input{Name: "input", Reader: strings.NewReader(text)})
	}
	session, err := diffengine.Review(t.Context(), inputs, diffengine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func TestTheCountOfUnchangedGivesATargetedPreviewAway(t *testing.T) {
	const (
		stack = "urn:pulumi:dev::shop::pulumi:pulumi:Stack::shop-dev"
		state = `{"version":3,"deployment":{"resources":[{"urn":"` + stack + `","type":"pulumi:pulumi:Stack"},` +
			`{"urn":"` + thing + `","type":"acme:index:Thing","custom":true,"id":"t-1"}]}}`
		text = "Previewing update (dev):\n  pulumi:pulumi:Stack: (same)\n    [urn=" + stack + "]\nResources:\n    "
	)
	digest := func(op, same string) string {
		return `{"steps":[{"op":"` + op + `","urn":"` + stack + `"}],"changeSummary":{"same":` + same + `}}`
	}
	for _, c := range []struct {
		inputs  []string
		partial bool
	}{
		{[]string{digest("same", "2"), state}, false},
		{[]string{digest("same", "3"), state}, true},
		{[]string{text + "2 unchanged\n", state}, false},
		{[]string{text + "3 unchanged\n", state}, true},
		{[]string{text + "0 changes. 3 unchanged\n", state}, true},
		{[]string{digest("create", "0")}, false},
		{[]string{digest("create", "1")}, true},
	} {
		session := reviewTogether(t, c.inputs)
		failsGate := func(w model.Warning) bool {
			return w.Effect == model.EffectUpdate && strings.Contains(w.Message, "--target")
		}
		if got := slices.ContainsFunc(session.Warnings, failsGate); got != c.partial {
			t.Errorf("%s: got %v", c.inputs[0], session.Warnings)
		}
	}
}

func TestAPreviewThatFailedOnStandardErrorIsNotClean(t *testing.T) {
	const (
		stack = "urn:pulumi:dev::shop::pulumi:pulumi:Stack::shop-dev"
		text  = "Previewing update (dev):\n  pulumi:pulumi:Stack: (same)\n    [urn=" + stack + "]\nResources:\n    "
	)
	state := func(more string) string {
		return `{"version":3,"deployment":{"resources":[{"urn":"` + stack + `","type":"pulumi:pulumi:Stack"},` +
			`{"urn":"` + thing + `","type":"acme:index:Thing","custom":true,"id":"t-1"},` +
			`{"urn":"` + thing + `2","type":"acme:index:Thing","custom":true,"id":"t-2"` + more + `}]}}`
	}
	for _, c := range []struct {
		inputs []string
		fails  bool
	}{
		{[]string{text + "1 unchanged\n"}, true},
		{[]string{text + "2 unchanged\n"}, false},
		{[]string{text + "2 unchanged\n", state("")}, true},
		{[]string{text + "2 unchanged\n", state(`,"external":true`)}, false},
		{[]string{text + "3 unchanged\n", state("")}, false},
	} {
		session := reviewTogether(t, c.inputs)
		if session.Verdict().Reaches(model.EffectUpdate) != c.fails {
			t.Errorf("%q: got %v", c.inputs, session.Warnings)
		}
	}
}

func TestPulumisLesserFormsClaimNoMoreThanTheyShow(t *testing.T) {
	const dir = cases + "/pulumi-runs/queue-bucket-role-secret-import-option/more/"
	if session := review(t, diffengine.Options{}, dir+"preview.grpc.jsonl"); !session.Verdict().Reaches(model.EffectReplace) {
		t.Errorf("a gRPC log, which shows no deletion, passes the gate: %v", session.Warnings)
	}
	got := ""
	for _, finding := range review(t, diffengine.Options{}, dir+"saved-plan.json").Findings() {
		if finding.Title() == "arn" {
			got = finding.Reason
		}
	}
	if !strings.Contains(got, "may stay as it is") {
		t.Errorf("an ARN that only leaves the inputs: %q", got)
	}
}

func TestAFailedPlanGainsItsErrors(t *testing.T) {
	dir := cases + "/terraform-runs/subnet-generate-config/"
	found := gravest(review(t, diffengine.Options{}, dir+"input.json", dir+"input.txt"))
	if got := found["private.availability_zone"]; got != (judgement{model.ConflictingPair, model.EffectBlocks}) {
		t.Errorf("got %v", got)
	}
}

func TestInputsOfDifferentRunsAreRefused(t *testing.T) {
	input := func(name string, replacements ...string) diffengine.Input {
		content, err := os.ReadFile(cases + "/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return diffengine.Input{Name: name, Reader: strings.NewReader(strings.NewReplacer(replacements...).Replace(string(content)))}
	}
	const terraform, pulumi = "terraform-runs/secrets-db-terraform/", "pulumi-runs/sdkv2-bridge-after-import/"
	for want, inputs := range map[string][]diffengine.Input{
		"one run":       {input(terraform + "input.json"), input(pulumi + "input.json")},
		"another stack": {input(pulumi + "input.json"), input(pulumi+"state.json", "urn:pulumi:dev:", "urn:pulumi:prod:")},
		"different id":  {input(terraform + "input.json"), input(terraform+"state.json", `"id": "`, `"id": "x`)},
		"holds none":    {input(terraform + "input.json"), input("terraform-runs/instance-eni-cli-import/state.json")},
		"more than one": {input(terraform + "input.json"), input(terraform+"input.txt", `= "db-`, `= "db-X`, "id=db-", "id=db-X")},
		"one lacks":     {input(terraform + "input.json"), input(terraform+"input.txt", "ledger", "books")},
		"change urn:":   {input(pulumi + "more/preview.grpc.jsonl"), input(pulumi + "more/remedies/remedy-after-up.json")},
		"differently":   {input(pulumi+"more/preview.grpc.jsonl", "Group::", "Group::other-"), input(pulumi + "input.jsonl")},
		"both states":   {input(terraform + "state.json"), input(terraform + "state.json")},
	} {
		if _, err := diffengine.Read(t.Context(), inputs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

func TestAnOlderPlanDoesNotOverruleANewerText(t *testing.T) {
	const plan = `{"format_version":"1.2","planned_values":{},"resource_changes":[{"address":"aws_iam_role.ci","mode":"managed","type":"aws_iam_role","name":"ci",
		"change":{"actions":["update"],"before":{"description":null,"max_session_duration":7200,"tags":{"a":"1"}},
		"after":{"description":"","max_session_duration":3600,"tags":{"a":"2"}}}}]}`
	for lines, refused := range map[string]bool{
		`~ max_session_duration = 7200 -> 3600`:     false,
		`~ max_session_duration = 14400 -> 3600`:    true,
		`~ max_session_duration = 7200 -> 900`:      true,
		`+ max_session_duration = 3600`:             true,
		`~ description = "CI" -> ""`:                true,
		`+ description = "CI"`:                      true,
		"~ tags = {\n  ~ \"a\" = \"1\" -> \"2\"\n}": false,
		"~ tags = {\n  - \"b\" = \"1\" -> null\n}":  true,
	} {
		text := "  # aws_iam_role.ci will be updated in-place\n  ~ resource \"aws_iam_role\" \"ci\" {\n      " + lines + "\n    }\n"
		_, err := diffengine.Read(t.Context(), []diffengine.Input{{Name: "old", Reader: strings.NewReader(plan)}, {Name: "new", Reader: strings.NewReader(text)}})
		if (err != nil) != refused || refused && !strings.Contains(err.Error(), "different runs") {
			t.Errorf("%s: got %v", lines, err)
		}
	}
}

func TestTheFormsOfOneRunAgree(t *testing.T) {
	dirs, _ := filepath.Glob(cases + "/*-runs/*")
	if len(dirs) == 0 {
		t.Fatal("no cases")
	}
	for _, dir := range dirs {
		files, _ := filepath.Glob(dir + "/input*")
		calls, _ := filepath.Glob(dir + "/more/preview.grpc.jsonl")
		files = append(files, calls...)
		if filepath.Base(dir) == "shop-import-option" { // its event log is of a later run
			files = slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, ".jsonl") })
		}
		review(t, diffengine.Options{}, files...)
	}
}

// Events mask a secret setting inside any string, where the preview's JSON spells it out.
func TestAStringWithAMaskInItIsASecret(t *testing.T) {
	const (
		urn     = `"urn":"urn:pulumi:dev::shop::aws:sns/topic:Topic::alerts","type":"aws:sns/topic:Topic"`
		live    = `{` + urn + `,"custom":true,"id":"a","inputs":{"displayName":"for fixture-heron"},"outputs":{"displayName":"for fixture-heron"}}`
		planned = `{` + urn + `,"custom":true,"inputs":{"displayName":"for all"}}`
		preview = `{"steps":[{"op":"update",` + urn + `,"oldState":` + live + `,"newState":` + planned + `,"diffReasons":["displayName"]}],"changeSummary":{"update":1}}`
		logged  = `{"sequence":0,"timestamp":1,"resourcePreEvent":{"metadata":{"op":"update",` + urn + `,"old":` + live + `,"new":` + planned + `,"diffs":["displayName"]}}}` + "\n"
	)
	events := strings.ReplaceAll(logged, "fixture-heron", "[secret]")
	for _, texts := range [][]string{{events}, {preview, events}} {
		session := reviewTogether(t, texts)
		if got := session.Resources[0].Findings[0].Properties[0].Live; got.Kind() != model.Secret {
			t.Errorf("%d inputs give the live value %v", len(texts), got)
		}
	}
}

func TestOnlyEvidenceClearsAPlanThatMayBePartial(t *testing.T) {
	const (
		start    = `{"format_version":"1.2","planned_values":{},`
		repeated = start + `"complete":true,"configuration":{"root_module":{"resources":[{"address":"acme_box.b","mode":"managed","count_expression":{}}]}}}` + "\n"
		box      = `{"address":"acme_box.a","mode":"managed","type":"acme_box","name":"a","change":`
		drifted  = start + `"resource_drift":[` + box + `{"actions":["update"],"before":{"id":"a"},"after":{"id":"a","size":1}}}]}` + "\n"
		lacking  = start + `"resource_changes":[` + box + `{"actions":["no-op"],"before":{"id":"a"},"after":{"id":"a"}}}],` +
			`"configuration":{"root_module":{"resources":[{"address":"acme_box.b","mode":"managed"}]}}}` + "\n"
		whole    = start + `"complete":true,"resource_changes":[` + box + `{"actions":["no-op"],"before":{"id":"a","size":1},"after":{"id":"a","size":1}}}]}` + "\n"
		state    = `{"version":4,"terraform_version":"1.11.4","serial":1,"lineage":"l","resources":[{"mode":"managed","type":"acme_box","name":"a","instances":[{"attributes":{"id":"a"}}]}]}`
		messages = `{"@level":"info","type":"change_summary","changes":{"add":0,"change":0,"remove":0}}` + "\n"
		deletion = `{"@level":"info","type":"planned_change","change":{"resource":{"addr":"acme_box.a"},"action":"delete"}}` + "\n" +
			`{"@level":"info","type":"change_summary","changes":{"remove":1}}` + "\n"
		valid    = `{"format_version":"1.0","valid":true,"error_count":0,"warning_count":0,"diagnostics":[]}`
		progress = "acme_box.a: Refreshing state... [id=a]\n\n"
		matches  = "No changes. Your infrastructure matches the configuration."
	)
	for name, c := range map[string]struct {
		inputs []string
		want   model.Effect
	}{
		"no instances, by the text":       {[]string{repeated, matches}, model.EffectNone},
		"a refresh, by the text":          {[]string{repeated, "No changes. Your infrastructure still matches the configuration."}, model.EffectUpdate},
		"messages tell neither":           {[]string{repeated, messages}, model.EffectUpdate},
		"nor in the same file":            {[]string{repeated + messages}, model.EffectUpdate},
		"the messages of another run":     {[]string{start + `"complete":true}` + "\n" + deletion}, model.EffectReplace},
		"a refresh with its messages":     {[]string{drifted, messages}, model.EffectUpdate},
		"a refresh with a validation":     {[]string{drifted, valid}, model.EffectUpdate},
		"a refresh of another folder":     {[]string{drifted, strings.ReplaceAll(whole, "box.a", "box.b")}, model.EffectUpdate},
		"both in one file":                {[]string{drifted + strings.ReplaceAll(whole, "box.a", "box.b")}, model.EffectUpdate},
		"a refresh with its plan":         {[]string{drifted, whole}, model.EffectNone},
		"a state with messages":           {[]string{state, messages}, model.EffectUpdate},
		"a state with a validation":       {[]string{state, valid}, model.EffectUpdate},
		"disabled, by the text of plan":   {[]string{lacking, progress + matches}, model.EffectNone},
		"disabled, by the messages":       {[]string{lacking, messages}, model.EffectNone},
		"the text of show hides a target": {[]string{lacking, matches}, model.EffectUpdate},
	} {
		var inputs []diffengine.Input
		for _, input := range c.inputs {
			inputs = append(inputs, diffengine.Input{Name: "input", Reader: strings.NewReader(input)})
		}
		session, err := diffengine.Review(t.Context(), inputs, diffengine.Options{})
		if err != nil {
			t.Fatal(name, err)
		}
		if got := session.Verdict().Effect(); got != c.want {
			t.Errorf("%s: the effect is %s, with %v", name, got, session.Warnings)
		}
	}
}
