package diffengine_test

import (
	"bytes"
	"strings"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/model"
)

func savedText(t *testing.T, session *model.Session) string {
	t.Helper()
	var out bytes.Buffer
	if err := model.WriteSession(&out, session); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestSecretsAreWithheldByWhereTheyLie(t *testing.T) {
	for _, before := range []string{
		`{"environment":{"variables":{"JWT_SIGNING_KEY":"hunter","STRIPE_KEY":"hunter-9a8b7c6d5e","REGION":"plain"}}}`,
		`{"args":["--user","plain","--password","hunter"]}`,
		`{"manifest":{"kind":"Secret","type":"plain","data":{"tls":"hunter"}}}`,
		`{"setting":[{"Name":"DB_PASSWORD","Value":"hunter"},{"Name":"A","Value":"plain"}]}`,
		`{"header":[{"header_name":"X-Api-Key","header_value":"hunter"},{"header_name":"A","header_value":"plain"}]}`,
		`{"basic_auth":"admin:hunter","image":"app:plain1","login":"plain:8080"}`,
		`{"routing_key":"hunter0123456789abcdef0123456789","queue":[{"routing_key":"plain.orders.created.v2.eu-west-1.all"}]}`,
		`{"url":"postgres://app:hunter-22@db","note":"it is hunter-22","name":"plain"}`,
	} {
		got := savedText(t, reviewOf(t, `{"format_version":"1.2","resource_changes":[{"address":"acme_box.a",
			"change":{"actions":["update"],"before":`+before+`,"after":{}}}]}`))
		if strings.Contains(got, "hunter") || !strings.Contains(got, "plain") {
			t.Errorf("%s was saved as %s", before, got)
		}
	}
}

func TestAPasswordInsideAMarkedValueIsWithheldElsewhere(t *testing.T) {
	for _, marked := range []string{`postgres://app:hunter-22@db/plain`, `Server=plain;Pwd=hunter-22;`, `{\"user\":\"plain\",\"password\":\"hunter-22\"}`} {
		review := reviewOf(t, `{"format_version":"1.2","resource_changes":[{"address":"acme_box.a","change":{"actions":["update"],
			"before":{"text":"`+marked+`","note":"try hunter-22","name":"plain"},"before_sensitive":{"text":true},"after":{}}}]}`)
		if got := savedText(t, review); strings.Contains(got, "hunter") || !strings.Contains(got, "plain") {
			t.Errorf("%s was saved as %s", marked, got)
		}
		if !review.Run.Secrets.Holds("try hunter-22") {
			t.Errorf("%s: the text that holds the copy is not among the secrets", marked)
		}
	}
}

func TestARegionThatAParameterHoldsIsShownElsewhere(t *testing.T) {
	const sensitive = `"variables":{"a":{"value":"us-east-1"}},"configuration":{"root_module":{"variables":{"a":{"sensitive":true}}}},`
	for _, c := range []struct {
		name, text, variables, holder, mask string
		shown                               bool
	}{
		{"a region", "us-east-1", "", "aws_vpc", `{}`, true},
		{"a sensitive variable", "us-east-1", sensitive, "aws_vpc", `{}`, false},
		{"a marked region", "us-east-1", "", "aws_vpc", `{"region":true}`, false},
		{"a type without facts", "us-east-1", "", "acme_box", `{}`, false},
		{"no region's shape", "Hunter-22x9", "", "aws_vpc", `{}`, false},
	} {
		review := reviewOf(t, strings.ReplaceAll(`{"format_version":"1.2",`+c.variables+`"resource_changes":[
			{"address":"aws_ssm_parameter.a","type":"aws_ssm_parameter","change":{"actions":["update"],"before":{"value":"TEXT"},
				"after":{"value":"hunter-22"},"before_sensitive":{"value":true},"after_sensitive":{"value":true}}},
			{"address":"`+c.holder+`.a","type":"`+c.holder+`","change":{"actions":["no-op"],"before":{"region":"TEXT"},
				"after":{"region":"TEXT"},"after_sensitive":`+c.mask+`}},
			{"address":"acme_box.b","change":{"actions":["update"],"before":{"site":"TEXTa","note":"try hunter-22"},"after":{}}}]}`, "TEXT", c.text))
		got := savedText(t, review)
		if strings.Contains(got, c.text+"a") != c.shown || strings.Contains(got, `"`+c.text+`"`) || strings.Contains(got, "hunter") {
			t.Errorf("%s was saved as %s", c.name, got)
		}
	}
}

func TestAVariableThatIsAShortSecretIsWithheld(t *testing.T) {
	got := savedText(t, reviewOf(t, `{"format_version":"1.2","variables":{"a":{"value":"Zq7wx"},"b":{"value":"prod"}},
		"resource_changes":[{"address":"acme_box.a","change":{"actions":["update"],"before":{},
		"after":{"a":"Zq7wx","b":"prod"},"after_sensitive":{"a":true,"b":true}}}]}`))
	if strings.Contains(got, "Zq7wx") || !strings.Contains(got, "prod") {
		t.Errorf("saved as %s", got)
	}
}

func TestASavedReviewIsHeldToTodaysRules(t *testing.T) {
	finding := func(path model.Path, live string) *model.Finding {
		return &model.Finding{
			Properties: []model.Property{{Path: path, Live: model.StringValue(live)}}, Class: model.RealChange, Effect: model.EffectUpdate,
			Cause: model.CauseDiffers, Evidence: model.EvidenceInput, Notes: []model.Note{{Text: "Is hunter-22 right?"}},
		}
	}
	session := &model.Session{Tool: model.Terraform, Resources: []*model.Resource{{
		Address: "acme_box.a", Type: "acme_box", Name: "a", Action: model.ActionUpdate, Findings: []*model.Finding{
			finding(model.Path{}.Name("variables").Key("SECRET_KEY_BASE"), "hunter-22"),
			finding(model.Path{}.Name("user_data"), "mysql -phunter"), finding(model.Path{}.Name("name"), "plain"),
		},
	}}, Warnings: []model.Warning{{Effect: model.EffectBlocks, Message: `invalid value for auth_token: "hunter"`}}}
	if err := diffengine.Withhold(session, diffengine.Options{}); err != nil {
		t.Fatal(err)
	}
	if got := savedText(t, session); strings.Contains(got, "hunter") || !strings.Contains(got, "plain") {
		t.Error(got)
	}
}

func TestASavedReviewKnowsWhatThePlanMasked(t *testing.T) {
	saved := savedText(t, reviewOf(t, `{"format_version":"1.2","resource_changes":[{"address":"acme_box.a","change":{"actions":["update"],
		"before":{"size":1,"door":[{"knock":"hunter"}]},"after":{"size":2,"door":[{"knock":"hunter"}]},"after_sensitive":{"door":[{"knock":true}]}}}]}`))
	session, err := model.ReadSession(strings.NewReader(saved))
	if err == nil {
		err = diffengine.Withhold(session, diffengine.Options{})
	}
	if err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(session.Run.Secrets.Declarers("knock"), ","); got != "acme_box" || session.Run.Secrets.Declarers("size") != nil {
		t.Errorf("knock is secret in %q, by\n%s", got, saved)
	}
}
