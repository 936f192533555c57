package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/team"
	"example.com/settle/model"
)

// value reads JSON in which "?" is unknown. The empty text is absent.
func value(text string) model.Value {
	var mark func(model.Value) model.Value
	mark = func(v model.Value) model.Value {
		if v.Kind() == model.String && v.Text() == "?" {
			return model.UnknownValue()
		}
		return v.Transform(func(f model.Field) model.Field { return model.Field{Name: f.Name, Value: mark(f.Value)} })
	}
	if text == "" {
		return model.Value{}
	}
	v, err := model.ParseValue(text)
	if err != nil {
		panic(err)
	}
	return mark(v)
}

func change(name, live, planned string) diff.Change {
	return diff.Change{Name: name, Live: value(live), Planned: value(planned)}
}

func written(c diff.Change) diff.Change { c.Origin = model.OriginProgram; return c }
func omitted(c diff.Change) diff.Change { c.Origin = model.OriginProvider; return c }
func forcing(c diff.Change) diff.Change {
	c.Force(model.Path{}.Name(c.Name))
	return c
}

// updated returns a resource with the changes, which is replaced if one of them forces that.
func updated(typ string, changes ...diff.Change) *diff.Resource {
	r := &diff.Resource{Address: typ + ".x", Type: typ, Name: "x", Action: model.ActionUpdate, Changes: changes}
	if slices.ContainsFunc(changes, diff.Change.Forces) {
		r.Action = model.ActionReplace
	}
	return r
}

func withLive(r *diff.Resource, live string) *diff.Resource {
	r.Context = func() (model.Value, model.Value) { return value(live), model.Value{} }
	return r
}

func knowledge(t *testing.T, rules string) Knowledge {
	t.Helper()
	facts, err := catalog.Open(catalog.Options{})
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "rules.yaml")
	if err := os.WriteFile(file, []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	taught, err := team.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	return Knowledge{Catalog: facts, Team: taught}
}

func classify(k Knowledge, r *diff.Resource) *model.Session {
	d := &diff.Diff{Tool: model.Terraform, Form: diff.JSON, Resources: []*diff.Resource{r}}
	if strings.Contains(r.Type, ":") {
		d.Tool = model.Pulumi
	}
	return Classify(d, k)
}

// summary renders findings as "path class effect", then knock-on properties and warnings.
func summary(session *model.Session) string {
	var parts []string
	for _, f := range session.Findings() {
		parts = append(parts, fmt.Sprint(f.Title(), " ", strings.Split(f.Class.String(), "-")[0], " ", f.Effect))
	}
	for _, name := range session.Resources[0].KnockOn {
		parts = append(parts, "+"+name)
	}
	for _, warning := range session.Warnings {
		if warning.Message != model.UnknownUpdate { // TestAnUnknownUpdateFailsTheGate has those
			parts = append(parts, "!"+warning.Effect.String())
		}
	}
	return strings.Join(parts, "; ")
}

type example struct {
	name     string
	resource *diff.Resource
	want     string
}

func check(t *testing.T, k Knowledge, examples []example) {
	t.Helper()
	for _, e := range examples {
		if got := summary(classify(k, e.resource)); got != e.want {
			t.Errorf("%s:\n got %s\nwant %s", e.name, got, e.want)
		}
	}
}

func TestNeverRead(t *testing.T) {
	check(t, knowledge(t, ""), []example{
		{"used at delete", updated("aws_kms_key", change("deletion_window_in_days", "null", "7")), "deletion_window_in_days ephemeral none"},
		{"pre-filled", updated("aws_s3_bucket", change("force_destroy", "false", "true")), "force_destroy ephemeral none"},
		{"sent on update", updated("aws_s3_bucket", change("acl", "null", `"private"`)), "acl ephemeral update"},
		{"a password", updated("aws_db_instance", change("password", "null", `"hunter22"`)), "password ephemeral update"},
		{"a write-only value's version", updated("aws_db_instance", change("password_wo_version", "null", "1")), "password_wo_version ephemeral update"},
		{"a trigger", updated("aws_ecs_service", change("force_new_deployment", "null", "true")), "force_new_deployment ephemeral update"},
		{"state-only protection", updated("google_container_cluster", change("deletion_protection", "true", "false")), "deletion_protection ephemeral none"},
		{"stored protection", updated("aws_rds_cluster", change("deletion_protection", "true", "false")), "deletion_protection real update"},
		{"protection of an unknown type", updated("acme_db", change("deletion_protection", "true", "false")), "deletion_protection real update"},
		{"a stored timeout", updated("aws_lb", change("idle_timeout", "120", "60")), "idle_timeout real update"},
		{"a flag of an unknown type", updated("acme_db", change("force_destroy", "null", "true")), "force_destroy ephemeral none"},
		{"a stored wait", updated("acme_env", change("wait_timer", "0", "30")), "wait_timer real update"},
		{"a flag's name on a native type", updated("azure-native:compute:Extension", change("forceDelete", "", "true")), "forceDelete real update"},
		{"a flag's name as a tag", updated("acme_db", change("tags", `{"a":"b"}`, `{"a":"b","force_destroy":"true"}`)), `tags["force_destroy"] real update`},
		{"any update redeploys", updated("helm_release", change("wait_for_jobs", "null", "true")), "wait_for_jobs ephemeral update"},
		{"a switch with nothing to do", withLive(updated("aws_launch_template", change("update_default_version", "null", "true")),
			`{"default_version":3,"latest_version":3}`), "update_default_version ephemeral none"},
		{"a switch that moves the default", withLive(updated("aws_launch_template", change("update_default_version", "null", "true")),
			`{"default_version":2,"latest_version":3}`), "update_default_version ephemeral update"},
		{"create-only", updated("acme_db", forcing(change("seed", "null", `"a"`))), "seed ephemeral replace"},
		{"null beside zero values", withLive(updated("acme_db", change("dump", "null", `"a"`)), `{"note":""}`), "dump ephemeral update"},
		{"null with no such sign", updated("acme_db", change("dump", "null", `"a"`)), "dump real update"},
	})
}

func TestWhatAnImportSkips(t *testing.T) {
	withID := func(id string, r *diff.Resource) *diff.Resource { r.ID = id; return r }
	keys := change("keys", "[]", `["k"]`)
	check(t, knowledge(t, ""), []example{
		{"a part of the id", withID("eu/orders", updated("acme_db", forcing(change("name", "null", `"orders"`)))), "name ephemeral replace"},
		{"another name", withID("eu/orders", updated("acme_db", forcing(change("name", "null", `"order"`)))), "name real replace"},
		{"a label that repeats the id", withID("orders", updated("acme_db", change("display_name", "null", `"orders"`))), "display_name real update"},
		{"a required property", updated("aws_vpn_connection", forcing(change("customer_gateway_id", "null", `"cgw-1"`))), "customer_gateway_id ephemeral replace"},
		{"the id's prefix", withID("ci-2031", updated("aws_iam_role", forcing(change("name_prefix", "null", `"ci-"`)))), "name_prefix ephemeral replace"},
		{"another prefix", withID("ci-2031", updated("aws_iam_role", forcing(change("name_prefix", "null", `"cd-"`)))), "name_prefix real replace"},
		{"a null number that forces", updated("aws_elasticache_cluster", forcing(change("port", "null", "6379"))), "port ephemeral replace"},
		{"a flag that is sent", updated("aws_ebs_volume", change("final_snapshot", "null", "true")), "final_snapshot ephemeral update"},
		{"a masked value", updated("acme_hook", change("value", `"********"`, `"a"`)), "value ephemeral update"},
		{"a wildcard", updated("acme_hook", change("value", `"*"`, `"a"`)), "value real update"},
		{"a create-only switch read as off", updated("aws_eks_cluster", forcing(change("bootstrap_self_managed_addons", "false", "true"))), "bootstrap_self_managed_addons ephemeral replace"},
		{"one read as on", updated("acme_db", forcing(change("bootstrap_users", "true", "false"))), "bootstrap_users real replace"},
		{"a null switch", updated("acme_db", change("enabled", "null", "true")), "enabled ephemeral update"},
		{"a switch that is off", updated("acme_db", change("enabled", "false", "true")), "enabled real update"},
		{"a switch that Pulumi's inputs omit", updated("acme:index:Db", change("enabled", "", "true")), "enabled real update"},
		{"a null choice", updated("acme_db", change("source_type", "null", `"MANAGED"`)), "source_type ephemeral update"},
		{"a patchy import", updated("acme_vm", change("cpus", "null", "2"), change("description", "null", `"a"`), keys, change("memory", "null", "8")),
			"cpus ephemeral update; description real update; keys ephemeral update; memory ephemeral update"},
		{"one gap is no pattern", updated("acme_vm", change("cpus", "null", "2"), keys), "cpus ephemeral update; keys real update"},
		{"an unread property at its default", updated("google_project", change("auto_create_network", "true", "false")), "auto_create_network ephemeral none"},
		{"a repository's seed", updated("acme_repo", change("auto_init", "null", "true")), "auto_init ephemeral none"},
		{"a seed that forces", updated("acme_repo", forcing(change("auto_init", "false", "true"))), "auto_init ephemeral replace"},
		{"taking over a DNS record", updated("acme_record", change("allow_overwrite", "null", "true")), "allow_overwrite ephemeral none"},
		{"the same name elsewhere", updated("acme_registry", change("allow_overwrite", "false", "true")), "allow_overwrite real update"},
	})
}

func TestFilledByTheServer(t *testing.T) {
	const service = "kubernetes:core/v1:Service"
	check(t, knowledge(t, ""), []example{
		{"metadata", updated(service, change("metadata", `{"name":"a","uid":"1"}`, `{"name":"a"}`)), "metadata.uid provider none"},
		{"a default", updated(service, change("spec", `{"sessionAffinity":"None","a":1}`, `{"a":1}`)), "spec.sessionAffinity provider none"},
		{"another value", updated(service, change("spec", `{"sessionAffinity":"ClientIP","a":1}`, `{"a":1}`)), "spec.sessionAffinity real update"},
		{"in a list", updated(service, change("ports", `[{"port":1,"protocol":"TCP"},{"port":2}]`, `[{"port":1},{"port":2}]`)), "ports provider none"},
		{"a custom resource", updated("kubernetes:acme.io/v1:Route", change("spec", `{"protocol":"TCP","a":1}`, `{"a":1}`)), "spec.protocol real update"},
		{"a label", updated(service, change("labels", `{"protocol":"TCP","a":"1"}`, `{"a":"1"}`)), `labels["protocol"] real update`},
		{"Azure's", updated("azure-native:network:Subnet", change("provisioningState", `"Succeeded"`, "")), "provisioningState provider none"},
	})
}

func TestMovedValues(t *testing.T) {
	move := func(from, live, to, planned string) *diff.Resource {
		return updated("acme_vm", change(from, live, "null"), change(to, "null", planned))
	}
	check(t, knowledge(t, ""), []example{
		{"a renamed switch", move("enable_tls", "true", "tls_enabled", "true"), "tls_enabled | enable_tls conflicting update"},
		{"another switch", move("enable_tls", "true", "logs_enabled", "true"), "enable_tls real update; logs_enabled ephemeral update"},
		{"one into a list", move("subnet_id", `"s-1"`, "subnet_ids", `["s-1"]`), "subnet_ids | subnet_id conflicting update"},
		{"a name into an id", move("vault_name", `"v"`, "vault_id", `"/vaults/v"`), "vault_id | vault_name conflicting update"},
		{"another value", move("vault_name", `"v"`, "vault_id", `"/vaults/w"`), "vault_name real update; vault_id real update"},
		{"the opposite property", move("actions", `["a"]`, "not_actions", `["a"]`), "actions real update; not_actions real update"},
		{"a map's key", updated("google_compute_instance", change("metadata", `{"startup-script":"ls","b":"c"}`, `{"b":"d"}`), forcing(change("metadata_startup_script", "null", `"ls"`))),
			`metadata_startup_script | metadata["startup-script"] conflicting replace; metadata["b"] real update`},
		{"a successor in the table", updated("aws:cloudwatch/eventRule:EventRule",
			diff.Change{Name: "isEnabled", Live: model.CutValue("")}, diff.Change{Name: "state", Planned: model.CutValue("")}), "state | isEnabled conflicting update"},
	})
}

func TestEmptyAndDefault(t *testing.T) {
	check(t, knowledge(t, ""), []example{
		{"null and empty", updated("acme_db", change("tags", "{}", "null"), change("zones", "null", "[]")), "tags provider none; zones provider none"},
		{"an empty tag", updated("acme_db", change("tags", `{"a":"","b":"c"}`, `{"b":"c"}`)), `tags["a"] real update`},
		{"marker blocks", updated("acme:index:Acl", change("action", `{"allow":{}}`, `{"block":{}}`)), "action.allow real update; action.block real update"},
		{"a marker block in HCL", updated("acme_acl", change("allow", "[{}]", "[]")), "allow real update"},
		{"a block that says off", updated("acme_db", change("backup", `[{"enabled":false,"days":0}]`, "[]")), "backup provider update"},
		{"a block that says more", updated("acme_db", change("backup", `[{"enabled":false,"days":7}]`, "[]")), "backup real update"},
		{"false and null", updated("aws_instance", change("hibernation", "false", "null")), "hibernation provider none"},
		{"false against a default of true", updated("aws_instance", change("source_dest_check", "false", "null")), "source_dest_check real update"},
		{"false that the program sends", updated("acme_db", written(change("backups", "null", "false"))), "backups provider update"},
		{"false on a native type", updated("kubernetes:core/v1:ServiceAccount", change("automount", "", "false")), "automount real update"},
		{"false against an unseen default", updated("acme:index:Db", omitted(change("backups", "false", ""))), "backups real update"},
		{"a filled-in default", updated("acme_db", omitted(change("retries", "null", "3"))), "retries provider none"},
		{"a default description", updated("acme_db", omitted(change("description", "null", `"Managed"`))), "description real update"},
		{"a reset to the default", updated("aws_sqs_queue", omitted(change("delay_seconds", "15", "0"))), "delay_seconds real update"},
		{"noise beside a change", updated("aws_lambda_function", change("vpc_config", `[{"ipv6_allowed_for_dual_stack":false,"subnet_ids":["a"]}]`, `[{"subnet_ids":["b"]}]`)),
			"vpc_config[0].ipv6_allowed_for_dual_stack provider none; vpc_config[0].subnet_ids real update"},
	})
}

func TestPulumiTextMayHideTheLiveValue(t *testing.T) {
	for form, want := range map[diff.Form]string{diff.JSON: "none", diff.Text: "update"} {
		d := &diff.Diff{Tool: model.Pulumi, Form: form, Resources: []*diff.Resource{updated("aws:ec2/vpc:Vpc", change("enableDnsHostnames", "", "false"))}}
		if got := summary(Classify(d, knowledge(t, ""))); got != "enableDnsHostnames provider "+want {
			t.Errorf("form %d: got %s, want effect %s", form, got, want)
		}
	}
}

func TestAHeredocFromPlanTextIsNotWritten(t *testing.T) {
	for form, known := range map[diff.Form]bool{diff.JSON: true, diff.Text: false} {
		r := updated("aws_instance", change("user_data", `"a\nb\n"`, `"a\nc\n"`))
		session := Classify(&diff.Diff{Tool: model.Terraform, Form: form, Resources: []*diff.Resource{r}}, knowledge(t, ""))
		if live := session.Resources[0].Findings[0].Properties[0].Live; live.Known() != known {
			t.Errorf("form %d: the live value is %s", form, live)
		}
	}
}

func TestLists(t *testing.T) {
	const ssh, web = `{"from_port":22,"description":""}`, `{"from_port":80,"description":""}`
	const sshNull, webNull = `{"from_port":22,"description":null}`, `{"from_port":80,"description":null}`
	check(t, knowledge(t, ""), []example{
		{"a set's order and nulls", updated("aws_security_group", change("ingress", "["+ssh+","+web+"]", "["+webNull+","+sshNull+"]")), "ingress provider none"},
		{"a set loses one", updated("aws_security_group", change("ingress", "["+ssh+","+web+"]", "["+webNull+"]")), "ingress real update"},
		{"a set swaps one", updated("aws_security_group", change("ingress", "["+ssh+","+web+"]", "["+webNull+","+webNull+"]")), "ingress real update"},
		{"a list's order", updated("azurerm_virtual_network", change("dns_servers", `["a","b"]`, `["b","a"]`)), "dns_servers real update"},
		{"an unknown list's order", updated("acme_job", change("args", `["a","b"]`, `["b","a"]`)), "args real update"},
		{"the order of what is named like a set", updated("acme_job", change("tags", `["a","b"]`, `["b","a"]`)), "tags provider update"},
		{"another member in it", updated("acme_job", change("tags", `["a","b"]`, `["c","a"]`)), "tags real update"},
		{"a policy with its unchanged parts hidden", updated("aws_iam_policy", diff.Change{Name: "policy",
			Live: model.CutValue(`{"Statement":[{"Action":["a","b"]}]}`), Planned: model.CutValue(`{"Statement":[{"Action":["b","a"]}]}`)}), "policy provider update"},
		{"text that is cut alike", updated("aws_iam_policy", diff.Change{Name: "description", Live: model.CutValue("a\n"), Planned: model.CutValue("a")}), "description real update"},
		{"elements respelled", updated("acme_zone", change("servers", `["a.example.com.","b.example.com."]`, `["a.example.com","b.example.com"]`)), "servers provider update"},
	})
}

func TestKnockOn(t *testing.T) {
	tags := change("tags", `{"a":"1"}`, `{"a":"2"}`)
	check(t, knowledge(t, ""), []example{
		{"computed anew", updated("aws_subnet", change("arn", `"a"`, `"?"`), forcing(change("cidr_block", `"a"`, `"b"`))), "cidr_block real replace; +arn"},
		{"set from an unknown", updated("aws_lambda_function", change("role", `"a"`, `"?"`)), "role real update"},
		{"set from an unknown, in an unknown type", updated("acme_db", change("force_destroy", "null", "true"), change("key_id", `"a"`, `"?"`)),
			"force_destroy ephemeral none; key_id real update"},
		{"an unknown flag", updated("aws:autoscaling/group:Group", change("forceDelete", "", `"?"`)), "forceDelete ephemeral none"},
		{"an unknown password", updated("aws_db_instance", written(change("password", "null", `"?"`))), "password ephemeral update"},
		{"only unknowns", updated("acme_db", change("etag", `"a"`, `"?"`)), "+etag; !update"},
		{"tags_all follows", updated("aws_vpc", tags, change("tags_all", `{"a":"1"}`, `{"a":"2"}`)), `tags["a"] real update; +tags_all`},
		{"default tags", updated("aws_vpc", tags, change("tags_all", `{"a":"1"}`, `{"a":"2","b":"3"}`)), `tags["a"] real update; tags_all["b"] real update`},
		{"labels that are there", withLive(updated("google_storage_bucket", change("labels", "{}", `{"a":"1"}`)), `{"effective_labels":{"a":"1"}}`), `labels["a"] provider none`},
		{"labels that are not", withLive(updated("google_storage_bucket", change("labels", "{}", `{"a":"2"}`)), `{"effective_labels":{"a":"1"}}`), `labels["a"] real update`},
	})
}

func TestLabelsWhoseEffectiveOnesAreHidden(t *testing.T) {
	labelled := func(traits model.Trait, names ...string) *diff.Resource {
		r := updated("google_storage_bucket")
		for _, name := range names {
			r.Changes = append(r.Changes, change(name, "{}", `{"a":"1"}`))
		}
		shown := model.ObjectValue().With(traits)
		r.Context = func() (model.Value, model.Value) { return shown, shown }
		return r
	}
	check(t, knowledge(t, ""), []example{
		{"hidden as unchanged", labelled(model.Partial, "labels", "terraform_labels"), `labels["a"] provider none; +terraform_labels`},
		{"perhaps cut out by hand", labelled(0, "labels", "terraform_labels"), `labels["a"] provider update; +terraform_labels`},
		{"changing too", labelled(model.Partial, "effective_labels", "labels", "terraform_labels"), `labels["a"] real update; +effective_labels; +terraform_labels`},
		{"a provider that has none", labelled(model.Partial, "labels"), `labels["a"] real update`},
	})
}

func TestAComputedSecretFollowsAReplacement(t *testing.T) {
	key := diff.Change{Name: "primary_access_key", Live: model.SecretValue(""), Planned: model.SecretValue("")}
	check(t, knowledge(t, ""), []example{
		{"replaced", updated("azurerm_storage_account", forcing(change("name", `"a"`, `"b"`)), key), "name real replace; +primary_access_key"},
		{"updated", updated("azurerm_storage_account", key), "primary_access_key real update"},
	})
}

func TestAReferenceToAReplacedResourceNamesIt(t *testing.T) {
	for live, want := range map[string]bool{`"net-1"`: true, `"net-2"`: false} {
		d := &diff.Diff{Tool: model.Terraform, Form: diff.JSON, Resources: []*diff.Resource{
			updated("acme_vm", forcing(change("net_id", live, `"?"`))),
			updated("acme_net", change("id", `"net-1"`, `"?"`), forcing(change("zone", `"a"`, `"b"`))),
		}}
		f := Classify(d, knowledge(t, "")).Resources[0].Findings[0]
		if (f.Cause == model.CauseFollows) != want || f.Effect != model.EffectReplace || strings.Contains(f.Reason, "acme_net.x") != want {
			t.Errorf("%s: got %s, %s: %s", live, f.Cause, f.Effect, f.Reason)
		}
	}
}

func TestNothingUnexplainedReadsAsClean(t *testing.T) {
	act := func(action model.Action, r *diff.Resource) *diff.Resource { r.Action = action; return r }
	check(t, knowledge(t, ""), []example{
		{"an update with no property", updated("acme_db"), "!update"},
		{"a deletion", act(model.ActionDelete, updated("acme_db")), "!replace"},
		{"a replacement with no marker", act(model.ActionReplace, updated("acme_db", change("size", "1", "2"))), "size real update; !replace"},
		{"Pulumi's text marks none", act(model.ActionReplace, updated("acme:index:Db", change("forceDelete", "", "true"))), "forceDelete ephemeral replace"},
		{"values that do not show it", updated("acme:index:Db", change("spec", `{"a":1}`, `{"a":1}`)), "spec real update"},
		{"the value that the catalog takes for the default", updated("aws:sqs/queue:Queue", omitted(change("maxMessageSize", "262144", ""))), "maxMessageSize real update"},
	})
}

func TestSuccessors(t *testing.T) {
	rule := func(state string) *diff.Resource {
		return updated("aws_cloudwatch_event_rule", change("is_enabled", "true", "null"), change("state", "null", state))
	}
	check(t, knowledge(t, ""), []example{
		{"the same", rule(`"ENABLED"`), "state | is_enabled conflicting none"},
		{"the opposite", rule(`"DISABLED"`), "is_enabled real update; state real update"},
		{"another group", withLive(updated("aws_instance", forcing(change("security_groups", "[]", `["sg-2"]`))), `{"vpc_security_group_ids":["sg-1"]}`),
			"security_groups real replace"},
	})
}

func TestAValueThatIsReadAsAnAlternative(t *testing.T) {
	parameter := func(live string) *diff.Resource {
		r := updated("aws_ssm_parameter", written(change("insecure_value", "null", `"info"`)), omitted(change("value", live, `"?"`)))
		r.Importing = true
		return withLive(r, `{"description": "", "key_id": "", "allowed_pattern": "", "has_value_wo": false, "value": `+live+`}`)
	}
	check(t, knowledge(t, ""), []example{
		{"the other has it", parameter(`"warn"`), "insecure_value real update; +value"},
		{"neither has it", parameter("null"), "insecure_value ephemeral update; +value"},
	})
	masked := parameter(`"warn"`)
	masked.Changes[1].Live, masked.Changes[0].Live = model.SecretValue(""), model.Value{}
	if live := classify(knowledge(t, ""), withLive(masked, `{"name": "a"}`)).Resources[0].Findings[0].Properties[0].Live; live.Kind() != model.Secret {
		t.Errorf("the live value is %s, where plan text masks it", live)
	}
	if live := classify(knowledge(t, ""), parameter(`"warn"`)).Resources[0].Findings[0].Properties[0].Live; live.Kind() != model.Secret {
		t.Errorf("the live value is %s, where the provider gives it as a secret", live)
	}
}

func TestTeamRules(t *testing.T) {
	k := knowledge(t, `
rules:
  - {type: "acme_*", path: drain, class: ephemeral-setting, effect: none}
  - {type: acme_db, path: zones, unordered: true}
  - {type: aws_s3_bucket, path: force_destroy, class: real-change}
  - {type: acme_db, path: 'tags["cost*"]', decision: suppress}
  - {type: acme_db, path: size, decision: accept}
`)
	check(t, k, []example{
		{"a class", updated("acme_db", change("drain", "1", "2")), "drain ephemeral none"},
		{"the input outranks it", updated("acme_db", forcing(change("drain", "1", "2"))), "drain ephemeral replace"},
		{"a set", updated("acme_db", change("zones", `["a","b"]`, `["b","a"]`)), "zones provider none"},
		{"by the Terraform name", updated("aws:s3/bucket:Bucket", change("forceDestroy", "false", "true")), "forceDestroy real update"},
	})
	findings := classify(k, updated("acme_db", change("size", "1", "2"), change("tags", `{"cost-centre":"1","x":"1"}`, "{}"))).Resources[0].Findings
	if findings[0].Decision != nil || findings[1].Decision == nil || findings[1].Decision.Method != model.Suppress || findings[2].Decision != nil {
		t.Errorf("only the cost tag should be decided, as a standing accept stops at effect none: %v", findings)
	}
}

func TestSecretsAreWithheldWithTheirCopies(t *testing.T) {
	r := updated("acme_db",
		change("admin_password", "null", `"hunter-two"`),
		change("boot", `"a"`, `"login hunter-two"`),
		change("env", "[]", `[{"name":"API_TOKEN","value":"t0ps3cret"}]`))
	r.Problems = []diff.Problem{{Error: true, Summary: "could not use hunter-two"}}
	session := classify(knowledge(t, ""), r)
	var saved strings.Builder
	if err := model.WriteSession(&saved, session); err != nil {
		t.Fatal(err)
	}
	if text := saved.String(); strings.Contains(text, "hunter") || strings.Contains(text, "t0ps3cret") || !strings.Contains(text, "API_TOKEN") {
		t.Errorf("the secrets, and only they, should be gone:\n%s", text)
	}
}

func TestReasonNamesAnotherMajorVersion(t *testing.T) {
	for version, other := range map[string]bool{"6.54.0": true, "7.1.0": false} {
		r := updated("aws:autoscaling/group:Group", change("forceDelete", "", "false"))
		r.ProviderVersion = version
		reason := classify(knowledge(t, ""), r).Resources[0].Findings[0].Reason
		if !strings.Contains(reason, "aws 6.") || strings.Contains(reason, "another major version") != other {
			t.Errorf("with %s: %s", version, reason)
		}
	}
}

func TestReasonWarnsOfIgnoringWhatTheProviderDemands(t *testing.T) {
	for name, demanded := range map[string]bool{"s3Bucket": true, "s3Key": true, "skipDestroy": false} {
		r := updated("aws:lambda/function:Function", change(name, "", `"a"`))
		f := classify(knowledge(t, ""), r).Resources[0].Findings[0]
		if strings.Contains(f.Reason, "demands it") != demanded || f.Properties[0].Required != demanded {
			t.Errorf("%s: %+v", name, f)
		}
	}
}
