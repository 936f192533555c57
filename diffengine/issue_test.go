package diffengine_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/model"
)

// change returns an entry of resource_changes. An id makes it an import.
func change(address, actions, id, before, after string, replacing ...string) string {
	more := ""
	if id != "" {
		more = `,"importing":{"id":"` + id + `"}`
	}
	for _, name := range replacing {
		more += `,"replace_paths":[["` + name + `"]]`
	}
	return fmt.Sprintf(`{"address":%q,"change":{"actions":["%s"],"before":%s,"after":%s%s}}`,
		address, strings.ReplaceAll(actions, ",", `","`), before, after, more)
}

func changes(entries ...string) string {
	return `{"format_version":"1.2","resource_changes":[` + strings.Join(entries, ",") + `]}`
}

func net(key, id, live, planned string) string {
	return change(`acme_net.n["`+key+`"]`, "delete,create", id, `{"id":"`+id+`","range":"`+live+`"}`, `{"range":"`+planned+`"}`, "range")
}

func issuesOf(session *model.Session) string {
	var lines []string
	for resource, finding := range session.Findings() {
		if issue := finding.Issue; issue != nil {
			lines = append(lines, strings.Join(strings.Fields(fmt.Sprint(resource.Address, " ", issue.Kind, " ", issue.ID, " ", issue.Related)), " "))
		}
	}
	return strings.Join(lines, "; ")
}

func TestIssues(t *testing.T) {
	const box = `{"id":"b-1","name":"logs"}`
	importedBox := change("acme_box.a", "no-op", "b-1", box, box)
	renamed := func(id, live, name string) string {
		return change("acme_box.b", "delete,create", id, live, `{"name":"`+name+`"}`, "name")
	}
	const subnet = "urn:pulumi:dev::p::aws:index/subnet:Subnet::a"
	replacedSubnet := func(state string) string {
		return `{"steps":[{"op":"replace","urn":"` + subnet + `","oldState":{"custom":true,"id":"subnet-1"` + state +
			`},"newState":{"inputs":{"cidrBlock":"10.0.0.0/24"}},"replaceReasons":["cidrBlock"]}],"changeSummary":{"replace":1}}`
	}
	leaving := func(address string) string {
		return change(address, "delete", "", `{"id":"b-1","name":"logs","size":1}`, "null")
	}
	for name, test := range map[string]struct{ input, want string }{
		"a part of an imported parent": {changes(importedBox, change("acme_box_lid.a", "create", "", "null", `{"box":"b-1"}`)),
			"acme_box_lid.a probably-exists [acme_box.a]"},
		"a part of a new parent": {changes(change("acme_box.a", "create", "", "null", box), change("acme_box_lid.a", "create", "", "null", `{"box":"logs"}`)), ""},
		"a neighbour":            {changes(importedBox, change("acme_alarm.a", "create", "", "null", `{"box":"b-1"}`)), ""},

		"one id twice": {changes(importedBox, renamed("b-1", box, "mail")), "acme_box.b wrong-id [acme_box.a]"},
		"one id in two regions": {changes(change("acme_box.a", "no-op", "b-1", `{"id":"b-1","name":"logs","region":"eu"}`, box),
			renamed("b-1", `{"id":"b-1","name":"logs","region":"us"}`, "mail")), ""},
		"another environment's id":     {changes(renamed("b-2", `{"id":"b-2","name":"shop-prod-api"}`, "shop-dev-api")), "acme_box.b wrong-id []"},
		"a live object in a test":      {changes(renamed("b-2", `{"id":"b-2","name":"web-live"}`, "web-qa")), "acme_box.b wrong-id []"},
		"another's, in camel case":     {changes(renamed("b-2", `{"id":"b-2","name":"ShopProdApi"}`, "ShopDevApi")), "acme_box.b wrong-id []"},
		"another's, with a number":     {changes(renamed("b-2", `{"id":"b-2","name":"db-prod01"}`, "db-dev01")), "acme_box.b wrong-id []"},
		"one environment, spelled out": {changes(renamed("b-2", `{"id":"b-2","name":"production-api"}`, "prod-api")), ""},
		"an older name":                {changes(renamed("b-2", `{"id":"b-2","name":"legacy-api"}`, "dev-api")), ""},

		"a renamed block": {changes(leaving("acme_box.a"), change("acme_box.b", "create", "", "null", `{"name":"logs","size":1,"deep":false}`)),
			"acme_box.b wrong-address [acme_box.a]"},
		"another size": {changes(leaving("acme_box.a"), change("acme_box.b", "create", "", "null", `{"name":"logs","size":2}`)), ""},
		"two alike":    {changes(leaving("acme_box.a"), leaving("acme_box.c"), change("acme_box.b", "create", "", "null", `{"name":"logs"}`)), ""},
		"alike in a setting only": {changes(change("acme_key.db", "delete", "", `{"id":"k-1","usage":"sign"}`, "null"),
			change("acme_key.logs", "create", "", "null", `{"usage":"sign"}`)), ""},
		"alike in a setting, and moved into a module": {changes(change("acme_key.db", "delete", "", `{"id":"k-1","usage":"sign"}`, "null"),
			change("module.m.acme_key.db", "create", "", "null", `{"usage":"sign"}`)), "module.m.acme_key.db wrong-address [acme_key.db]"},
		"tied to the same objects": {changes(change("acme_link.a", "delete", "", `{"id":"l-1","net_id":"n-1"}`, "null"),
			change("acme_link.b", "create", "", "null", `{"net_id":"n-1"}`)), "acme_link.b wrong-address [acme_link.a]"},
		"imported while it is destroyed": {changes(leaving("acme_box.old"), importedBox), "acme_box.a wrong-address [acme_box.old]"},

		"swapped ids": {changes(net("a", "n-2", "10.2", "10.1"), net("b", "n-1", "10.1", "10.2")),
			`acme_net.n["a"] wrong-id n-1 [acme_net.n["b"]]; acme_net.n["b"] wrong-id n-2 [acme_net.n["a"]]`},
		"shifted ids": {changes(net("a", "n-2", "10.2", "10.1"), net("b", "n-3", "10.3", "10.2")),
			`acme_net.n["a"] wrong-id [acme_net.n["b"]]; acme_net.n["b"] wrong-id n-2 [acme_net.n["a"]]`},
		"swapped values under the right names": {changes(
			change("acme_net.a", "delete,create", "n-1", `{"name":"a","range":"10.1"}`, `{"name":"a","range":"10.2"}`, "range"),
			change("acme_net.b", "delete,create", "n-2", `{"name":"b","range":"10.2"}`, `{"name":"b","range":"10.1"}`, "range")), ""},

		"a secret in a replaced mount": {changes(
			change("acme_mount.m", "delete,create", "apps", `{"id":"apps","kind":"a"}`, `{"kind":"b"}`, "kind"),
			change("acme_entry.e", "no-op", "apps/db", `{"id":"apps/db"}`, `{"id":"apps/db"}`)), "acme_mount.m goes-with-parent [acme_entry.e]"},
		"an import that read nothing": {replacedSubnet(""), subnet + " wrong-id []"},
		"an import that read little":  {replacedSubnet(`,"outputs":{"cidrBlock":"10.1.0.0/24"}`), ""},
		"a refused id": {"acme_box_lid.a: Preparing import... [id=logs]\n\nError: unexpected format of ID (\"logs\"), expected BOX/LID\n",
			"acme_box_lid.a refused-id []"},
	} {
		if got := issuesOf(reviewOf(t, test.input)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestMendedIssuesLeaveNothing(t *testing.T) {
	session := reviewOf(t, changes(net("a", "n-2", "10.2", "10.1"), net("b", "n-1", "10.1", "10.2"),
		change("acme_box.a", "delete", "", `{"name":"logs"}`, "null"), change("acme_box.b", "create", "", "null", `{"name":"logs"}`)))
	if got := session.Verdict().Effect(); got != model.EffectReplace {
		t.Errorf("as it is, the effect is %s", got)
	}
	for _, finding := range session.Findings() {
		if finding.Issue != nil {
			finding.Decision = &model.Decision{Method: model.Mend}
		}
	}
	if got := session.Outlook(nil, nil); got.Effect() != model.EffectNone {
		t.Errorf("mended, the outlook is %+v", got)
	}
}

func TestAnErrorAtAListFindsTheRefusedMember(t *testing.T) {
	const errors = `Error: "" is not a valid CIDR block

  with acme_table.a,
  on main.tf line 2, in resource "acme_table" "a":
   2:   route = [{
`
	program, _ := model.ParseValue(`{"cidr_block":"","route":[{"cidr_block":"0.0.0.0/0","ipv6_cidr_block":""}]}`)
	session, err := diffengine.Review(t.Context(), []diffengine.Input{{Name: "errors", Reader: strings.NewReader(errors)}},
		diffengine.Options{Configured: func(*model.Resource) (model.Value, bool) { return program, true }})
	if err != nil {
		t.Fatal(err)
	}
	if findings := session.Resources[0].Findings; len(findings) != 1 || findings[0].Title() != "route[0].ipv6_cidr_block" {
		t.Errorf("got %+v", findings)
	}
}
