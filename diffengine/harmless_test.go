package diffengine_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/model"
)

const thing = "urn:pulumi:dev::shop::acme:index:Thing::demo"

// stepOf returns a preview of one step. before and after are more members of its two states.
func stepOf(op, before, after, more string) string {
	state := `{"custom":true,"id":"t-1","inputs":{"size":1},"outputs":{"size":1}%s}`
	return fmt.Sprintf(`{"steps":[{"op":%q,"urn":%q,"oldState":`+state+`,"newState":`+state+`%s}],"changeSummary":{}}`, op, thing, before, after, more)
}

// sameOf returns the events of a preview that calls a resource the same.
func sameOf(before, after string) string {
	return fmt.Sprintf(`{"resourcePreEvent":{"metadata":{"op":"same","urn":%q,"old":{"custom":true,%s},"new":{"custom":true,%s}}}}`+
		"\n"+`{"summaryEvent":{}}`, thing, before, after)
}

func planOf(change, more string) string {
	return `{"format_version":"1.2","resource_changes":[{"address":"acme_box.a","change":{` + change + `}}]` + more + `}`
}

const (
	unchanged = `"actions":["no-op"],"before":{"id":"a"},"after":{"id":"a"}`
	announced = "Terraform will perform the following actions:\n\n"
	boxUpdate = "  # acme_box.a will be updated in-place\n  ~ resource \"acme_box\" \"a\" {\n      ~ size = 1 -> 2\n    }\n\n"
)

// configured returns a plan that lacks a repeated block of its configuration.
func configured(repetition string) string {
	return planOf(unchanged, `,"variables":{"rows":{"value":{"a":1}},"none":{"value":{}},"on":{"value":false}},`+
		`"configuration":{"root_module":{"resources":[{"address":"acme_box.b","mode":"managed",`+repetition+`}]}}`)
}

// Each input holds something that is no changed property, which the review must tell truly.
func TestWhatIsNoPropertyIsTold(t *testing.T) {
	for name, test := range map[string]struct {
		input string
		want  model.Effect
		says  string
	}{
		"an incomplete plan": {planOf(unchanged, `,"complete":false`), model.EffectUpdate, "-target"},
		"a state entry left out": {planOf(unchanged, `,"prior_state":{"values":{"root_module":{"resources":[{"address":"acme_box.b"}]}}}`),
			model.EffectUpdate, "-target"},
		"a block left out": {planOf(unchanged, `,"configuration":{"root_module":{"resources":[{"address":"acme_box.b","mode":"managed"}]}}`),
			model.EffectUpdate, "acme_box.b"},
		"a block with no instance": {planOf(unchanged,
			`,"configuration":{"root_module":{"resources":[{"address":"acme_box.b","mode":"managed","count_expression":{}}]}}`), model.EffectNone, ""},
		"a block whose for_each is not shown": {strings.Replace(planOf(unchanged,
			`,"configuration":{"root_module":{"resources":[{"address":"acme_box.a","mode":"managed"}]}}`), "box.a", "box.a[0]", 1), model.EffectNone, ""},
		"a constant count left out":  {configured(`"count_expression":{"constant_value":2}`), model.EffectUpdate, "acme_box.b"},
		"a constant map left out":    {configured(`"for_each_expression":{"constant_value":{"a":1}}`), model.EffectUpdate, "acme_box.b"},
		"an empty map":               {configured(`"for_each_expression":{"constant_value":{}}`), model.EffectNone, ""},
		"a variable's rows left out": {configured(`"for_each_expression":{"references":["var.rows"]}`), model.EffectUpdate, "acme_box.b"},
		"a variable with no rows":    {configured(`"for_each_expression":{"references":["var.none"]}`), model.EffectNone, ""},
		"rows behind a switch":       {configured(`"for_each_expression":{"references":["var.on","var.rows"]}`), model.EffectNone, ""},
		"a count that reads rows":    {configured(`"count_expression":{"references":["var.rows"]}`), model.EffectNone, ""},
		"an output left out":         {planOf(unchanged, `,"configuration":{"root_module":{"outputs":{"o":{}}}}`), model.EffectUpdate, "an output"},
		"an output that is planned":  {planOf(unchanged, `,"output_changes":{"o":{}},"configuration":{"root_module":{"outputs":{"o":{}}}}`), model.EffectNone, ""},
		"a targeted text": {"No changes. Your infrastructure matches the configuration.\n\nWarning: Resource targeting is in effect\n",
			model.EffectUpdate, "-target"},
		"a targeted text with compact warnings": {"No changes. Your infrastructure matches the configuration.\n\nWarnings:\n\n" +
			"- Argument is deprecated\n  on main.tf line 3\n- Resource targeting is in effect\n", model.EffectUpdate, "-target"},
		"a cut text":                   {announced + boxUpdate, model.EffectReplace, "ends before"},
		"a cut text with a mild key":   {"  ~ update in-place\n\n" + announced + boxUpdate, model.EffectUpdate, "ends before"},
		"terraform import":             {"acme_box.a: Refreshing state... [id=a]\n\nImport successful!\n", model.EffectUpdate, "compares nothing"},
		"an action in text":            {boxUpdate + "    # Actions to be invoked after this change in order:\n", model.EffectUpdate, "invokes"},
		"a deferred action":            {planOf(unchanged, `,"deferred_action_invocations":[{"action_invocation":{"address":"action.a.b"}}]`), model.EffectUpdate, "action.a.b"},
		"unknown words":                {boxUpdate + "# acme_box.b will be recycled\n", model.EffectReplace, "does not know"},
		"a change outside a resource":  {boxUpdate + "~ size: 1 => 2\n", model.EffectUpdate, "outside any resource"},
		"a replacement that forgets":   {planOf(`"actions":["create","forget"],"before":{},"after":{}`, ""), model.EffectReplace, "stays in the cloud"},
		"only a sensitivity":           {planOf(`"actions":["update"],"before":{"a":"x"},"after":{"a":"x"},"after_sensitive":{"a":true}`, ""), model.EffectNone, "sensitivity"},
		"masks spelled in another way": {planOf(`"actions":["update"],"before":{"a":[]},"after":{"a":[]},"after_sensitive":{"a":[]}`, ""), model.EffectUpdate, "does not show"},
		"a garbled value":              {planOf(`"actions":["update"],"before":{"a":"donn├⌐es"},"after":{"a":"x"}`, ""), model.EffectUpdate, "PowerShell"},

		"a retained deletion":  {stepOf("delete", `,"retainOnDelete":true`, "", ""), model.EffectNone, "left as it is"},
		"a trigger":            {stepOf("replace", `,"replacementTrigger":1`, `,"replacementTrigger":2`, ""), model.EffectReplace, "replacementTrigger changes"},
		"replaceWith":          {stepOf("replace", "", "", `,"replaceReasons":["replaceWith"]`), model.EffectReplace, "in its replaceWith"},
		"--replace":            {stepOf("replace", "", "", `,"replaceReasons":["id"]`), model.EffectReplace, "requested"},
		"a hook":               {stepOf("update", "", `,"resourceHooks":{"AfterUpdate":["drain"]}`, ""), model.EffectUpdate, "drain"},
		"an unfinished create": {stepOf("update", `,"initErrors":["timeout"]`, "", ""), model.EffectUpdate, "did not finish"},
		"a resource that is not targeted": {sameOf(`"id":"t-1","inputs":{"size":1},"outputs":{"size":1}`, `"inputs":{"size":1},"outputs":{"size":1}`),
			model.EffectUpdate, "--target"},
		"a new one that is not targeted":       {sameOf(`"id":"","inputs":{}`, `"id":"","inputs":{}`), model.EffectUpdate, "--target"},
		"a resource that is the same":          {sameOf(`"id":"t-1","inputs":{"size":1},"outputs":{"size":1}`, `"inputs":{"size":1},"outputs":{}`), model.EffectNone, ""},
		"unchanged ones that are only counted": {`{"steps":[],"changeSummary":{"same":3}}`, model.EffectNone, "--target"},
		"an error of the program":              {`{"diagnostics":[{"severity":"error","message":"config value \"a\" not found"}],"steps":[]}`, model.EffectBlocks, "The engine says"},
		"a deleted view": {`{"steps":[{"op":"delete","urn":"` + thing + `","oldState":{"custom":false,"viewOf":"x"}}]}`,
			model.EffectReplace, "destroyed"},
		"a component's inputs": {`{"steps":[{"op":"update","urn":"` + thing + `","oldState":{"custom":false,"inputs":{"a":1}},` +
			`"newState":{"custom":false,"inputs":{"a":2}}}]}`, model.EffectNone, ""},
		"a protected replacement": {`{"diagnostics":[{"urn":"` + thing + `","severity":"error","message":"unable to replace resource\nas it is ` +
			`currently marked for protection. To unprotect"}],"steps":[]}`, model.EffectBlocks, "Keep that protection"},
		"a call after a preview": {"  ~ acme:index:Thing: (update)\n    [urn=" + thing + "]\n  ~ size: 1 => 2\n\nThe log has\n" +
			`{"method":"/pulumirpc.ResourceProvider/Diff","request":{"urn":"` + thing + `2"},"response":{"replaces":["zone"]}}`, model.EffectReplace, ""},
		"a hook that only the state has": {`{"version":3,"deployment":{"resources":[{"urn":"` + thing + `","type":"acme:index:Thing","resourceHooks":{"AfterUpdate":["drain"]}}]}}` +
			"\n  ~ acme:index:Thing: (update)\n    [urn=" + thing + "]\n  ~ size: 1 => 2\n", model.EffectUpdate, "drain"},
		"a plan after a state": {`{"version":4,"lineage":"l","resources":[]}` + "\n" + boxUpdate, model.EffectUpdate, ""},
	} {
		session := reviewOf(t, test.input)
		if got, said := session.Verdict().Effect(), fmt.Sprint(session.Warnings); got != test.want || !strings.Contains(said, test.says) {
			t.Errorf("%s: the effect is %s, with %s", name, got, said)
		}
	}
}

func TestAWriteOnlyValueRidesAlongIfItIsSet(t *testing.T) {
	const change = `"actions":["update"],"before":{"id":"a","oidc_client_secret_wo":null},` +
		`"after":{"id":"a","disable_remount":false,"oidc_client_secret_wo":null}`
	for expressions, want := range map[string]model.Effect{
		``: model.EffectNone,
		`"oidc_client_secret_wo":{"constant_value":null}`:  model.EffectNone,
		`"oidc_client_secret_wo":{"references":["var.s"]}`: model.EffectUpdate,
	} {
		plan := planOf(change, `,"configuration":{"root_module":{"resources":[{"address":"acme_box.a","expressions":{`+expressions+`}}]}}`)
		if got := reviewOf(t, strings.ReplaceAll(plan, "acme_box", "vault_jwt_auth_backend")).Verdict().Effect(); got != want {
			t.Errorf("with {%s} the effect is %s, want %s", expressions, got, want)
		}
	}
}

func TestPlansOfTwoFoldersStayApart(t *testing.T) {
	input := func(name, id string) diffengine.Input {
		change := `"actions":["update"],"before":{"id":"` + id + `","size":1},"after":{"id":"` + id + `","size":2}`
		return diffengine.Input{Name: name, Reader: strings.NewReader(planOf(change, ""))}
	}
	for other, want := range map[string]int{"a": 1, "b": 2} {
		session, err := diffengine.Review(t.Context(), []diffengine.Input{input("one", "a"), input("two", other)}, diffengine.Options{})
		if err != nil || len(session.Resources) != want {
			t.Errorf("with the id %s: %v, %v", other, session, err)
		}
	}
}

func TestAMovedResourceGetsTheEntryOfItsOldAddress(t *testing.T) {
	plan := `{"format_version":"1.2","resource_changes":[{"address":"acme_box.new","previous_address":"acme_box.old","change":{` + unchanged + `}}]}`
	state := `{"version":4,"lineage":"l","resources":[{"type":"acme_box","name":"old","instances":[{"attributes":{"id":"a"}}]}]}`
	session, err := diffengine.Review(t.Context(), []diffengine.Input{
		{Name: "plan", Reader: strings.NewReader(plan)}, {Name: "state", Reader: strings.NewReader(state)},
	}, diffengine.Options{})
	if err != nil || len(session.Resources) != 1 || session.Resources[0].State == nil {
		t.Errorf("%v, %v", session, err)
	}
}

func TestDamagedPastesKeepTheirChanges(t *testing.T) {
	const opening = "  ~ resource \"acme_box\" \"a\" {\n"
	for input, want := range map[string]string{
		"It says\n  + deep = true\n  ~ size = 1 -> 2 # forces replacement\nWhy?\n": "deep null true; size 1 2",
		"    size: \"a\" => \"b\" (forces new resource)\n":                         `size "a" "b"`,
		"I get\n  ~ size: 1 => 2\n  + deep: true\n":                                "deep (not set) true; size 1 2",
		opening + "* name = \"a\"\n• size = 1 -> null\n+deep = true\n}\n":          `deep null true; name null "a"; size 1 null`,
		"~ resource &quot;acme_box&quot; &quot;a&quot; {\n~ size = 1 -&gt; 2\n}\n": "size 1 2",
		"~ resource “acme_box” “a” {\n~ name = “a” → “b”\n}\n":                     `name "a" "b"`,
		"```" + opening + "  ~ size = 1 -> 2\n}```\n":                              "size 1 2",
	} {
		var got []string
		for _, f := range reviewOf(t, input).Findings() {
			got = append(got, fmt.Sprint(f.Title(), " ", f.Properties[0].Live, " ", f.Properties[0].Planned))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q gives %q, want %s", input, got, want)
		}
	}
}

func TestTextThatMayHideAChangeFailsTheGate(t *testing.T) {
	update := func(typ, body string) string {
		return "  # " + typ + ".a will be updated in-place\n  ~ resource \"" + typ + "\" \"a\" {\n" + body + "}\n"
	}
	const network = "~ network_configuration {\n+ assign_public_ip = false\n"
	const balancer = "- load_balancer {\n- elb_name = \"\" -> null\n- target_group_arn = %[1]q -> null\n}\n+ load_balancer {\n+ target_group_arn = %[1]q\n}\n"
	const service = "~ kubernetes:core/v1:Service: (update)\n[urn=urn:pulumi:dev::shop::kubernetes:core/v1:Service::a]\n~ spec: {\n- sessionAffinity: \"None\"\n"
	secret := update("aws_secretsmanager_secret", "+ recovery_window_in_days = 30\n")
	for input, want := range map[string]model.Effect{
		service + "}\n": model.EffectNone,
		service + "~ loadBalancerIP: \"***\" => \"***\"\n}\n":                                      model.EffectUpdate,
		update("aws_ecs_service", fmt.Sprintf(balancer, "web")):                                    model.EffectNone,
		update("aws_ecs_service", fmt.Sprintf(balancer, "***")):                                    model.EffectUpdate,
		update("aws_ecs_service", network+"}\n"):                                                   model.EffectNone,
		update("aws_ecs_service", network+"~ subnets = [\n- \"***\",\n+ \"***\",\n]\n}\n"):         model.EffectUpdate,
		update("okta_app_user", "+ retain_assignment = true\n"):                                    model.EffectNone,
		update("okta_app_user", "+ retain_assignment = true\n# (5 unchanged attributes hidden)\n"): model.EffectUpdate,
		"aws_secretsmanager_secret.a will be updated in-place\n\nIn full:\n" + secret:              model.EffectNone,
		secret + "\naws_db_instance.b will be destroyed\n":                                         model.EffectReplace,
	} {
		session := reviewOf(t, input)
		got := session.Verdict().Effect()
		for _, warning := range session.Warnings {
			got = max(got, warning.Effect)
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", input, got, want)
		}
	}
}
