package rules

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

func TestANameClearsNoLiveValue(t *testing.T) {
	check(t, knowledge(t, ""), []example{
		{"a switch", updated("acme_vm", change("keep_disks_on_delete", "true", "false")), "keep_disks_on_delete ephemeral update"},
		{"from false", updated("acme_vm", change("skip_initial_sync", "false", "true")), "skip_initial_sync ephemeral update"},
		{"a number", updated("acme_vm", change("final_snapshot_retention_days", "30", "1")), "final_snapshot_retention_days ephemeral update"},
		{"the cloud's own timeouts", updated("acme_vm", change("timeouts", `{"idle":60}`, `{"idle":5}`)), "timeouts ephemeral update"},
		{"the engine's", updated("acme_vm", change("timeouts", `{"create":"1m"}`, `{"create":"5m"}`)), "timeouts ephemeral none"},
		{"with the provider's facts", updated("aws_cloudwatch_log_group", change("skip_destroy", "false", "true")), "skip_destroy ephemeral none"},
	})
}

func TestAZeroCountsInADocument(t *testing.T) {
	manifest := func(live, planned string) *diff.Resource {
		return updated("kubernetes_manifest", change("manifest", `{"kind":"A","spec":`+live+`}`, `{"kind":"A","spec":`+planned+`}`))
	}
	check(t, knowledge(t, ""), []example{
		{"false", manifest(`{"a":1,"mount":false}`, `{"a":1}`), "manifest.spec.mount real update"},
		{"0", manifest(`{"a":1,"replicas":0}`, `{"a":1}`), "manifest.spec.replicas real update"},
		{"an empty string", manifest(`{"a":1,"class":""}`, `{"a":1}`), "manifest.spec.class provider update"},
		{"in a list", manifest(`{"c":[{"n":1,"class":""},{"n":2}]}`, `{"c":[{"n":1},{"n":2}]}`), "manifest.spec.c real update"},
		{"in Pulumi", updated("kubernetes:core/v1:PersistentVolumeClaim", change("spec", `{"a":1,"className":""}`, `{"a":1}`)), "spec.className real update"},
	})
}

func TestAZeroIsUnsetOnlyToTheOlderSDK(t *testing.T) {
	check(t, knowledge(t, ""), []example{
		{"an ICMP type", updated("aws_vpc_security_group_ingress_rule", omitted(change("from_port", "0", "null"))), "from_port real update"},
		{"with the older SDK", updated("aws_network_acl_rule", omitted(change("icmp_type", "0", "null"))), "icmp_type provider none"},
	})
}

func TestAnUnknownThatTheProgramMaySetIsNotFolded(t *testing.T) {
	flag := change("user_data_replace_on_change", "null", "false")
	check(t, knowledge(t, ""), []example{
		{"a live value", updated("aws_instance", change("instance_type", `"a"`, `"?"`)), "instance_type real update"},
		{"none", updated("aws_instance", change("tenancy", `""`, `"?"`), flag), "user_data_replace_on_change ephemeral none; +tenancy; !update"},
		{"shown to be the provider's", updated("aws_instance", omitted(change("instance_type", `"a"`, `"?"`)), flag),
			"user_data_replace_on_change ephemeral none; +instance_type"},
		{"a dynamic block", updated("aws_lambda_function", omitted(change("environment", `[]`, `"?"`))), "environment real update"},
	})
}

func TestAnUnknownUpdateFailsTheGate(t *testing.T) {
	k := knowledge(t, "rules: [{type: acme_db, path: drain, effect: none}, {type: '*', path: tags, secret: true}]")
	for name, c := range map[string]struct {
		resource *diff.Resource
		fails    bool
	}{
		"no facts":       {updated("acme_db", change("force_destroy", "null", "true")), true},
		"only spelling":  {updated("acme_db", change("tags", "{}", "null")), true},
		"a team's rule":  {updated("acme_db", change("drain", "true", "false"), change("tags", "{}", "null")), false},
		"not followed":   {updated("postgresql_grant", change("columns", "[]", "null")), true},
		"provider facts": {updated("aws_s3_bucket", change("force_destroy", "null", "true")), false},
	} {
		session := classify(k, c.resource)
		if v := session.Verdict(); v.Reaches(model.EffectUpdate) != c.fails || v.Update != 0 || c.resource.Type == "acme_db" && session.Resources[0].Call() != model.CallUnknown {
			t.Errorf("%s: got %+v", name, v)
		}
	}
}

func TestSwitchesAreMarked(t *testing.T) {
	for name, c := range map[string]struct {
		resource *diff.Resource
		steers   bool
	}{
		"filled in by the import": {updated("acme_role", written(change("skip_drop_role", "false", "true"))), true},
		"unread, and unknown":     {updated("acme_entity", written(change("attached_elsewhere", "null", "true"))), true},
		"used at delete":          {updated("aws_kms_key", written(change("deletion_window_in_days", "null", "7"))), true},
		"a mode of later writes":  {updated("aws_api_gateway_rest_api", written(change("put_rest_api_mode", `"overwrite"`, `"merge"`))), true},
		"read back":               {updated("aws_s3_bucket_public_access_block", written(change("ignore_public_acls", "false", "true"))), false},
		"a trigger":               {updated("aws_db_instance", written(change("apply_immediately", "null", "true"))), false},
		"a plain setting":         {updated("acme_db", written(change("backups", "false", "true"))), false},
	} {
		if got := classify(knowledge(t, ""), c.resource).Resources[0].Findings[0].Properties[0].Steers; got != c.steers {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestWhatAnUpdateWouldEraseIsMarked(t *testing.T) {
	for _, c := range []struct {
		typ, property, live string
		erased              bool
	}{
		{"aws_s3_object", "content", "null", true},
		{"aws_s3_object", "source", "null", true},
		{"artifactory_proxy", "password", "null", true},
		{"aws_s3_object", "content", `"old"`, false},
		{"aws_s3_object", "cache_control", "null", false},
		{"aws_db_instance", "password", "null", false},
		{"acme_object", "content", "null", false},
	} {
		resource := updated(c.typ, written(change(c.property, c.live, `"new"`)))
		if got := classify(knowledge(t, ""), resource).Resources[0].Findings[0].Properties[0].Erased; got != c.erased {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}

func TestAFindingCarriesItsRelations(t *testing.T) {
	alarm := updated("aws_cloudwatch_metric_alarm", written(change("extended_statistic", `""`, `"p99"`)), omitted(change("statistic", `"Average"`, "null")))
	found := false
	for _, r := range classify(knowledge(t, ""), alarm).Resources[0].Findings[1].Relations() {
		found = found || r.Kind == model.AtMostOne && len(r.Given) == 1 && r.Given[0].Root() == "extended_statistic"
	}
	role := updated("aws_iam_role", omitted(change("name", `"builder"`, `"?"`)), forcing(written(change("name_prefix", `""`, `"ci-"`))))
	if sides := classify(knowledge(t, ""), role).Resources[0].Findings[0].Sides(); !found || len(sides) != 1 || sides[0].Set[0].Live.Text() != "builder" {
		t.Errorf("the conflict is found: %t; the role's sides are %v", found, sides)
	}
}

func TestASwitchBringsTheLiveValuesThatGoWithIt(t *testing.T) {
	for view, want := range map[string]int{"NEW_IMAGE": 1, "": 0} {
		table := updated("aws_dynamodb_table", omitted(change("stream_enabled", "true", "null")))
		table.Context = func() (live, planned model.Value) {
			live = model.ObjectValue(model.Field{Name: "stream_view_type", Value: model.StringValue(view)})
			return live, live
		}
		sides := classify(knowledge(t, ""), table).Resources[0].Findings[0].Sides()
		if len(sides) != want || want == 1 && (len(sides[0].Set) != 2 || sides[0].Set[1].Live.Text() != view) {
			t.Errorf("%q: the sides are %v", view, sides)
		}
	}
}

func TestALiveBlockHoldsNoRefusedPair(t *testing.T) {
	group := updated("aws_autoscaling_group", change("launch_template", `[{"id":"lt-1","name":"node","version":"1"}]`, "[]"))
	live := classify(knowledge(t, ""), group).Resources[0].Findings[0].Properties[0].Live
	if got := live.String(); !strings.Contains(got, "lt-1") || strings.Contains(got, "node") {
		t.Errorf("got %s", got)
	}
}

func TestEveryRuleHasItsLineInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	rest := string(manual)
	for _, r := range order {
		row := "| " + r.name + " | " + r.line + " |"
		var found bool
		if _, rest, found = strings.Cut(rest, row); !found {
			t.Fatalf("the manual lacks, or has out of order: %s", row)
		}
	}
}

func TestAHashIsNotTheLiveValue(t *testing.T) {
	const hash = `"da39a3ee5e6b4b0d3255bfef95601890afd80709"`
	for name, writable := range map[string]bool{"user_data": false, "commit": true} {
		f := classify(knowledge(t, ""), updated("acme_vm", change(name, hash, "null"))).Resources[0].Findings[0]
		if f.Properties[0].Live.Known() != writable || f.Effect != model.EffectUpdate {
			t.Errorf("%s: %+v", name, f)
		}
	}
}

func TestWhatUpdateDoesDecidesTheClaim(t *testing.T) {
	beside := func(r *diff.Resource, planned string) *diff.Resource {
		r.Context = func() (model.Value, model.Value) { return value(planned), value(planned) }
		return r
	}
	flag := func(typ, name string) *diff.Resource { return updated(typ, written(change(name, "null", "true"))) }
	off := func(typ, name string) *diff.Resource { return updated(typ, written(change(name, "null", "false"))) }
	for _, c := range []struct {
		resource *diff.Resource
		want     string
	}{
		{flag("aws_athena_database", "force_destroy"), "none silent"},
		{flag("aws_rds_cluster_instance", "force_destroy"), "none restates"},
		{beside(flag("aws_rds_cluster_instance", "force_destroy"), `{"apply_immediately":true}`), "update "},
		{flag("aws_db_instance", "apply_immediately"), "update "},
		{flag("google_dataflow_job", "skip_wait_on_job_termination"), "update "},
		{flag("azurerm_role_assignment", "skip_service_principal_aad_check"), "blocks "},
		{beside(flag("vault_kv_secret_v2", "delete_all_versions"), `{"data_json":"{}"}`), "update "},
		{flag("postgresql_function", "drop_cascade"), "update "},
		{beside(flag("postgresql_role", "skip_drop_role"), `{"roles":["team"]}`), "update "},
		{beside(flag("postgresql_role", "skip_drop_role"), `{"roles":[]}`), "none restates"},
		{flag("github_repository_file", "overwrite_on_create"), "update "},
		{flag("github_actions_secret", "destroy_on_drift"), "update "},
		{flag("keycloak_realm", "terraform_deletion_protection"), "update "},
		{flag("google_compute_instance", "allow_stopping_for_update"), "none restates"},
		{beside(flag("okta_app_user", "retain_assignment"), `{"password":null}`), "none restates"},
		{off("awscc_guardduty_ip_set", "activate"), "update "},
		{off("awscc_ecr_repository", "empty_on_delete"), "none restates"},
		{off("opsgenie_api_integration", "ignore_responders_from_payload"), "update "},
		{off("newrelic_synthetics_monitor", "bypass_head_request"), "update "},
		{off("aws_autoscaling_group", "ignore_failed_scaling_activities"), "none restates"},
		{flag("heroku_review_app_config", "wait_for_ci"), "update "},
		{updated("launchdarkly_project", written(change("tags", "null", `["a"]`))), "update "},
	} {
		if f := classify(knowledge(t, ""), c.resource).Resources[0].Findings[0]; f.Effect.String()+" "+f.Call.String() != c.want {
			t.Errorf("%s: got %s %s, want %s: %s", c.resource.Type, f.Effect, f.Call, c.want, f.Reason)
		}
	}
}

func TestAnUpdateThatActsSparesItsSilentAttributes(t *testing.T) {
	silent := catalog.Attribute{Shape: catalog.ShapeBool, NeverRead: catalog.NeverSet, Call: catalog.CallSilent}
	dir, k := t.TempDir(), knowledge(t, "")
	err := catalog.Cache{Dir: dir}.Save(&catalog.Provider{Stamp: catalog.Stamp{Name: "acme", Version: "1.0.0", Learned: true}, Types: map[string]*catalog.Facts{
		"acme_db": {Type: "acme_db", Update: catalog.UpdateActs, Attributes: map[string]catalog.Attribute{
			"force_destroy": silent, "tags": {Shape: catalog.ShapeMap, ReadBack: true},
		}},
	}})
	if err == nil {
		k.Catalog, err = catalog.Open(catalog.Options{CacheDir: dir})
	}
	if err != nil {
		t.Fatal(err)
	}
	flag := change("force_destroy", "null", "true")
	if got := classify(k, updated("acme_db", flag)); got.Verdict().Reaches(model.EffectUpdate) {
		t.Errorf("alone: got %s", summary(got))
	}
	if got := classify(k, updated("acme_db", flag, change("tags", "{}", "null"))); got.Verdict().Update == 0 {
		t.Errorf("beside a spelling: got %s", summary(got))
	}
}

func TestAReasonNamesTheReleaseThatFixedIt(t *testing.T) {
	archive := builtIn(t, "google")
	for _, typ := range slices.Sorted(maps.Keys(archive.Types)) {
		for _, fix := range archive.Types[typ].Fixes {
			if attr, ok := archive.Types[typ].Attributes[fix.Attribute]; !ok || attr.Shape != catalog.ShapeString || len(archive.Types[typ].Fixes) > 1 {
				continue
			}
			for version, named := range map[string]bool{"": true, "0.0.1": true, fix.Version: false} {
				r := updated(typ, written(change(fix.Attribute, "null", `"a"`)))
				r.ProviderVersion = version
				if reason := classify(knowledge(t, ""), r).Resources[0].Findings[0].Reason; strings.Contains(reason, "Release "+fix.Version) != named {
					t.Errorf("%s with %q: %s", typ, version, reason)
				}
			}
			return
		}
	}
	t.Fatal("google has no fix")
}

func TestASwitchThatTextHidesRidesAlong(t *testing.T) {
	for _, c := range []struct {
		name, shown, program string
		importing            bool
		want                 model.Effect
	}{
		{"the program sets it", `{}`, `{"force_new_deployment": true}`, false, model.EffectUpdate},
		{"the program computes it", `{}`, `{"force_new_deployment": {"$unknown": true}}`, false, model.EffectUpdate},
		{"there is no program", `{}`, "", false, model.EffectUpdate},
		{"the program switches it off", `{}`, `{"force_new_deployment": false}`, false, model.EffectNone},
		{"the program leaves it out", `{}`, `{"name": "web"}`, false, model.EffectNone},
		{"the text shows it to be off", `{"force_new_deployment": false}`, "", false, model.EffectNone},
		{"an import would show it", `{}`, "", true, model.EffectNone},
	} {
		r := updated("aws_ecs_service", change("wait_for_steady_state", "false", "true"))
		shown := value(c.shown).With(model.Partial)
		r.Importing, r.Context = c.importing, func() (model.Value, model.Value) { return shown, shown }
		k := knowledge(t, "")
		if c.program != "" {
			k.Configured = func(*model.Resource) (model.Value, bool) { return value(c.program), true }
		}
		if f := classify(k, r).Resources[0].Findings[0]; f.Effect != c.want {
			t.Errorf("%s: got %s, want %s: %s", c.name, f.Effect, c.want, f.Reason)
		}
	}
}
