package state

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

const (
	acmeState = "pulumi-runs/sdkv2-bridge-after-import/state.json"
	group     = "urn:pulumi:dev::acme::acme:index/group:Group::platform"
	server    = "urn:pulumi:dev::acme::acme:index/server:Server::web"
	subnet    = "urn:pulumi:dev::acme::acme:index/subnet:Subnet::private"
)

func moving(address, from, to string) edit.Edit {
	return edit.Edit{Resource: &model.Resource{Address: address}, Op: edit.MoveProvider, Old: model.StringValue(from), Value: model.StringValue(to)}
}

func entryOf(text, urn string) gjson.Result {
	return gjson.Get(text, `deployment.resources.#(urn=="`+urn+`")`)
}

func TestRecordingGivesTheStateThatTheEngineAccepted(t *testing.T) {
	const (
		run     = "pulumi-runs/asg-defaults-after-import/"
		workers = "urn:pulumi:dev::asg::aws:index/autoscalingGroup:AutoscalingGroup::workers"
	)
	want := entryOf(fixture(run+"more/remedies/state-edited.json"), workers).Raw
	for _, form := range []string{"state.json", "more/checkpoint.json"} {
		got := edited(t, parse(t, model.Pulumi, fixture(run+form)),
			recording(workers, "forceDelete", "", "false"),
			recording(workers, "forceDeleteWarmPool", "", "false"),
			recording(workers, "ignoreFailedScalingActivities", "null", "false"),
			recording(workers, "waitForCapacityTimeout", "", `"10m"`))
		if entry := entryOf(got, workers).Raw; !reflect.DeepEqual(decode(entry), decode(want)) {
			t.Errorf("%s: got\n%s\nwant\n%s", form, entry, want)
		}
		if gjson.Get(got, "version").Raw != "3" || !gjson.Get(got, "deployment.secrets_providers").Exists() {
			t.Errorf("%s did not become an export with its secrets provider", form)
		}
	}
}

func TestInputsFollowOnlyWhereTheySpellOutTheOldValue(t *testing.T) {
	text := fixture(acmeState)
	got := edited(t, parse(t, model.Pulumi, text), recording(group, "maxSize", "2", "3"), recording(group, "forceDelete", "", "true"))
	if values := entryOf(got, group).Get("[inputs.maxSize,outputs.maxSize,inputs.forceDelete,outputs.forceDelete]").Raw; values != "[3,3,null,true]" {
		t.Errorf("the values are %s", values)
	}
	if entryOf(got, server).Raw != entryOf(text, server).Raw {
		t.Error("another resource changed")
	}
}

func TestPulumiRefusals(t *testing.T) {
	text := fixture(acmeState)
	s, flag := parse(t, model.Pulumi, text), recording(group, "forceDelete", "", "true")
	wantRefusal(t, s, recording(group+"2", "forceDelete", "", "true"), "no entry")
	wantRefusal(t, s, recording(group, "maxSize", "5", "3"), "no longer holds")
	wantRefusal(t, s, recording(group, "maxSize", "2", `"3"`), "not of the type")
	wantRefusal(t, s, recording(group, "note", "", `{"a": ["[secret]"]}`), "stands for a secret")
	wantRefusal(t, s, recording(group, "__meta", "", `"x"`), "engine's own")
	wantRefusal(t, s, recording(server, "adminPassword", "", `"x"`), "is a secret")
	wantRefusal(t, s, recording(server, "adminPassword.plaintext", "", `"x"`), "is a secret")

	for want, change := range map[string][2]string{
		"would destroy them": {`"rotate keys"`, `"[secret]"`},
		"state repair":       {`"magic": "6`, `"magic": "7`},
		"version 3 or 4":     {`"version": 3`, `"version": 9`},
	} {
		wantRefusal(t, parse(t, model.Pulumi, strings.Replace(text, change[0], change[1], 1)), flag, want)
	}
}

// layout lists each entry's name, and that of its provider.
func layout(text string) (names []string) {
	for _, entry := range gjson.Get(text, "deployment.resources").Array() {
		if urn := entry.Get("urn").Str; strings.Contains(urn, "acme::acme:") {
			names = append(names, strings.Split(urn, "::")[3]+" on "+strings.Split(entry.Get("provider").Str, "::")[3])
		} else if strings.Contains(urn, "providers:acme") {
			names = append(names, strings.Split(urn, "::")[3]+" = "+entry.Get("inputs.version").Str+" "+entry.Get("outputs.version").Str)
		}
	}
	return names
}

func TestMovingToANewerProvider(t *testing.T) {
	wantLayout := func(text string, want ...string) {
		t.Helper()
		if got := layout(text); !slices.Equal(got, want) {
			t.Errorf("the state has %q, want %q", got, want)
		}
	}
	const older, newer = "default_1_0_0 = 1.0.0 1.0.0", "default_1_1_0 = 1.1.0 1.1.0"
	all := []edit.Edit{moving(group, "1.0.0", "1.1.0"), moving(server, "1.0.0", "1.1.0"), moving(subnet, "1.0.0", "1.1.0")}
	moved := []string{newer, "platform on default_1_1_0", "web on default_1_1_0", "private on default_1_1_0"}
	s := parse(t, model.Pulumi, fixture(acmeState))

	wantLayout(edited(t, s, all...), moved...)
	one := edited(t, s, all[1])
	wantLayout(one, newer, older, "platform on default_1_0_0", "web on default_1_1_0", "private on default_1_0_0")
	wantLayout(edited(t, parse(t, model.Pulumi, one), all...), moved...)

	// An update has added the newer provider at the end, where the resources could not name it.
	provider := entryOf(one, "urn:pulumi:dev::acme::pulumi:providers:acme::default_1_1_0").Raw
	last := entryOf(fixture(acmeState), subnet).Raw
	late := strings.Replace(fixture(acmeState), last, last+","+strings.Replace(provider, `"id": "`, `"id": "own-`, 1), 1)
	got := edited(t, parse(t, model.Pulumi, late), all...)
	wantLayout(got, moved...)
	if reference := entryOf(got, group).Get("provider").Str; !strings.Contains(reference, "::own-") {
		t.Errorf("the existing provider was not reused: %s", reference)
	}

	elsewhere := strings.NewReplacer(`"version": "1.0.0"`, `"region": "a", "version": "1.0.0"`, `"version": "1.1.0"`, `"region": "b", "version": "1.1.0"`)
	wantRefusal(t, parse(t, model.Pulumi, elsewhere.Replace(late)), all[0], `another "region"`)
	wantRefusal(t, parse(t, model.Pulumi, strings.ReplaceAll(fixture(acmeState), "default_1_0_0", "east")), all[0], "declared in the program")
	wantRefusal(t, s, moving(group, "0.9.0", "1.1.0"), "no longer holds")
	wantRefusal(t, s, moving(group, "1.0.0", `1.1"`), "not known")
	wantRefusal(t, parse(t, model.Pulumi, fixture("pulumi-runs/asg-defaults-after-import/state.json")),
		moving("urn:pulumi:dev::asg::aws:index/autoscalingGroup:AutoscalingGroup::workers", "6.46.0", "6.47.0"), "parameterized")
}

func TestClearingOnePendingOperation(t *testing.T) {
	operation := func(urn string) string { return `{"resource":{"urn":"` + urn + `"},"type":"creating"}` }
	with := func(operations ...string) string {
		return strings.Replace(fixture(acmeState), `"metadata"`, `"pending_operations":[`+strings.Join(operations, ",")+`],"metadata"`, 1)
	}
	clearing := edit.Edit{Resource: &model.Resource{Address: "urn:new"}, Op: edit.ClearPending}
	if got := edited(t, parse(t, model.Pulumi, with(operation("urn:new"), operation(group))), clearing); got != with(operation(group)) {
		t.Errorf("the operations are %s", gjson.Get(got, "deployment.pending_operations"))
	}
}
