package share

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

var morning = time.Date(2026, 3, 2, 9, 30, 0, 0, time.UTC)

var public = shown{"digitalocean_droplet": {}, "aws_vpc": {"zorbl_mode": true}, "aws_sqs_queue": {"folded": true}}

func reviewOf(property string, live model.Value) *model.Session {
	return &model.Session{Tool: model.Terraform, Resources: []*model.Resource{{
		Address: `module.billing.aws_sqs_queue.invoices["tenant-a"]`, Type: "aws_sqs_queue", Name: `invoices["tenant-a"]`, Action: model.ActionUpdate,
		Findings: []*model.Finding{{
			Properties: []model.Property{{Path: model.Path{}.Name(property), Live: live, Planned: model.NullValue()}},
			Class:      model.RealChange, Effect: model.EffectUpdate,
		}},
	}}}
}

func only(s *model.Session) *model.Finding { return s.Resources[0].Findings[0] }

func parsed(t *testing.T, text string) model.Value {
	t.Helper()
	v, err := model.ParseValue(text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestValues(t *testing.T) {
	const stays = ""
	for _, c := range []struct{ property, value, want string }{
		{"volume_type", `"gp3"`, stays},
		{"storage_class", `"STANDARD_IA"`, stays},
		{"instance_class", `"db.t3.micro"`, stays},
		{"location", `["us-east-1a", "West Europe", "europe-west4"]`, stays},
		{"timeout", `["10m", "PT1H30M", 31536000, 443]`, stays},
		{"policy_arn", `"arn:aws:iam::aws:policy/ReadOnlyAccess"`, stays},
		{"cidr_blocks", `["0.0.0.0/0", "10.1.2.0/24", "10.1.2.0", "2001:db8::1"]`, `["0.0.0.0/0", "anon-ip-1/24", "anon-ip-1", "anon-ip-2"]`},
		{"bucket", `"app-logs"`, `"anon-text-1"`},
		{"name", `["standard", "BACKUP", "10m", "1.2"]`, `["anon-name-3", "anon-name-4", "anon-name-5", "anon-name-6"]`},
		{"type", `["wombat", "db.internal.example"]`, `["anon-text-1", "anon-host-1"]`},
		{"password", `"enabled"`, `"anon-text-1"`},
		{"owner", `["210987654321", 210987654321, "ops@wombat.example"]`, `["anon-account-1", 9900000000001, "anon-email-1"]`},
		{"database", `"CUSTOMER_BILLING"`, `"anon-text-1"`},
		{"reviewers", `[{"teams": [774411, 42]}, {"ref": 88231}]`, `[{"teams": [9900000000001, 9900000000002]}, {"ref": 9900000000003}]`},
		{"input", `"{\"payment_service\":1}"`, `"{\"anon-key-2\":1}"`},
		{"target", `"arn:aws:codepipeline:us-east-1:210987654321:customer-billing/Source"`, `"arn:aws:codepipeline:us-east-1:anon-account-1:anon-name-3"`},
		{"app_id", `15368`, `9900000000001`},
		{"tags", `{"Name": "invoices", "billing-code": "enabled"}`, `{"Name": "anon-name-2", "anon-key-2": "anon-text-1"}`},
		{"rule", `[{"from_port": 22, "wombatPort": 1}]`, `[{"anon-key-2": 1, "from_port": 22}]`},
		{"target", `["db.wombat.example.", "db.wombat.example"]`, `["anon-host-1.", "anon-host-1"]`},
		{"url", `"https://hooks.wombat.example/in?team=7"`, `"https://anon-host-1/anon-text-1"`},
		{"role", `"arn:aws:iam::210987654321:role/ci/deploy"`, `"arn:aws:iam::anon-account-1:role/anon-name-3"`},
		{"resource", `"arn:aws:s3:::backup/db/*"`, `"arn:aws:s3:::anon-name-3/*"`},
		{"subnet", `"subnet-0a1b2c3d"`, `"subnet-anon-id-1"`},
		{"network", `"projects/data/global/networks/main"`, `"projects/anon-name-3/global/networks/anon-name-4"`},
		{
			"scope", `"/subscriptions/1f/resourceGroups/network/providers/Microsoft.Network/virtualNetworks/hub"`,
			`"/subscriptions/anon-name-3/resourceGroups/anon-name-4/providers/Microsoft.Network/virtualNetworks/anon-name-5"`,
		},
		{
			"policy", `"{\"Sid\": \"Read\",  \"Action\":[\"s3:GetObject\"], \"Condition\":{\"aws:SourceAccount\":210987654321}}"`,
			`"{\"Sid\": \"anon-text-1\",  \"Action\":[\"s3:GetObject\"], \"Condition\":{\"aws:SourceAccount\":9900000000001}}"`,
		},
	} {
		if c.want == stays {
			c.want = c.value
		}
		m := newMasker(model.Terraform, public, model.Sharing{})
		shared, _, _ := m.facts(reviewOf(c.property, parsed(t, c.value)))
		if got := only(shared).Properties[0].Live.String(); got != c.want {
			t.Errorf("%s = %s\n got %s\nwant %s", c.property, c.value, got, c.want)
		}
	}
}

func TestAddresses(t *testing.T) {
	for _, c := range []struct {
		tool          model.Tool
		address, want string
	}{
		{model.Terraform, `module.data["a.b]"].data.aws_ami.module[0]`, `module.anon-name-1["anon-key-1"].data.aws_ami.anon-name-2[0]`},
		{model.Terraform, `aws_vpc.a["x (y)"] (envs/eu.1)`, `aws_vpc.anon-name-1["anon-key-1"] (anon-name-2)`},
		{model.Terraform, `aws_vpc.a (deposed object 1a2b)`, `aws_vpc.anon-name-1 (deposed object anon-id-1)`},
		{model.Terraform, `wombat_server.web`, `anon-name-1_server.anon-name-2`},
		{model.Terraform, `aws_zorbl_gateway.web`, `aws_anon-key-1.anon-name-1`},
		{model.Terraform, `digitalocean_droplet.web`, `digitalocean_droplet.anon-name-1`},
		{
			model.Pulumi, `urn:pulumi:prod::shop::wombat:index:Koala$aws:s3/bucket:Bucket::a::b`,
			`urn:pulumi:anon-name-1::anon-name-2::anon-name-3:index:anon-key-1$aws:s3/bucket:Bucket::anon-name-4`,
		},
		{model.Pulumi, `aws:ec2:Subnet::web`, `aws:ec2:Subnet::anon-name-1`},
		{model.Pulumi, `kubernetes:wombat.example/v1:Queue::web`, `kubernetes:anon-key-1/v1:Queue::anon-name-1`},
	} {
		if got := newMasker(c.tool, public, model.Sharing{}).address(c.address); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.address, got, c.want)
		}
	}
}

func TestProse(t *testing.T) {
	for text, want := range map[string]string{
		`"policy": conflicts with name_prefix.`:                                  `"policy": conflicts with name_prefix.`,
		`It doesn't match 'invoices' at module.billing.aws_sqs_queue.invoices`:   `It doesn't match 'anon-name-2' at module.anon-name-1.aws_sqs_queue.anon-name-2`,
		`Ask Wombat (ops@wombat.example) about app-logs on 10.1.2.3.`:            `Ask anon-word-1 (anon-email-1) about anon-word-2 on anon-ip-1.`,
		`User arn:aws:iam::210987654321:user/x is not in 210987654321`:           `User arn:aws:iam::anon-account-1:user/anon-name-3 is not in anon-account-1`,
		`It was "two words", see db.internal.example:5432 or 東京`:                 `It was "anon-text-1", see anon-host-1 or anon-text-2`,
		`on wombat/queues.tf:12 and main.tf`:                                     `on anon-file-1.tf:12 and main.tf`,
		`expected one of ["ip-name" "wombat"]`:                                   `expected one of ["ip-name" "anon-text-2"]`,
		`the server db01 refused admin7 and "sql_02" in s3, ec2 or ipv6_address`: `the server anon-text-2 refused anon-text-3 and "anon-text-4" in s3, ec2 or ipv6_address`,
		`use password=fixture-hunter2 here`:                                      `use password=(secret) here`,
	} {
		original := reviewOf("policy", model.StringValue("two words"))
		only(original).Reason = "The provider says: " + text
		only(original).Notes = []model.Note{{Author: "customer", Text: text}}
		original.Warnings = []model.Warning{{Message: text}}
		shared, disclosure := Make(original, public, nil)
		for _, got := range []string{strings.TrimPrefix(only(shared).Reason, "The provider says: "), only(shared).Notes[0].Text, shared.Warnings[0].Message, disclosure.Texts[0]} {
			if got != want {
				t.Errorf("%s\n got %s\nwant %s", text, got, want)
				break
			}
		}
	}
}

func TestTypedValuesMapBackOrAreRefused(t *testing.T) {
	const refused = ""
	live := `["say \"hi\"", "arn:aws:iam::210987654321:root", 210987654321]`
	for typed, want := range map[string]string{
		`"anon-text-1"`:    `"say \"hi\""`,
		`"anon-name-2-v2"`: `"invoices-v2"`,
		`"arn:aws:iam::anon-account-1:role/other"`: `"arn:aws:iam::210987654321:role/other"`,
		`{"anon-key-1": [9900000000001]}`:          `{"tenant-a": [210987654321]}`,
		`"{\"a\": \"anon-text-1\"}"`:               `"{\"a\": \"say \\\"hi\\\"\"}"`,
		`"canonical-22 anonymous 1"`:               `"canonical-22 anonymous 1"`,
		`"anon-text-12"`:                           refused,
		`"ANON_TEXT_1"`:                            refused,
		`"anon-txt-1"`:                             refused,
		`"annon-text-1"`:                           refused,
		`"anon-text"`:                              refused,
		`"anon-word-1"`:                            refused,
		`{"anon-key-9": 1}`:                        refused,
		`9900000000002`:                            refused,
		`"[\"\\u0061non-text-7\"]"`:                refused,
	} {
		original := reviewOf("policy", parsed(t, live))
		only(original).Notes = []model.Note{{Text: "wombat"}}
		shared, _ := Make(original, public, nil)
		only(shared).Decision = &model.Decision{Method: model.SetValue, Value: parsed(t, typed), Author: "support"}
		restored, count, err := Restore(shared, original)
		if err != nil {
			t.Fatal(err)
		}
		original.Merge(restored)
		switch decision := only(original).Decision; {
		case want == refused && (decision != nil || only(original).Stale != nil || count != 1 || len(only(original).Notes) != 2):
			t.Errorf("%s was not refused: %+v", typed, only(original))
		case want != refused && (decision == nil || decision.Value.String() != want):
			t.Errorf("%s came back as %+v", typed, decision)
		}
	}
}

func TestAnotherDiffOfTheSameShapeIsRefused(t *testing.T) {
	shared, _ := Make(reviewOf("owner", model.StringValue("210987654321")), public, nil)
	if _, _, err := Restore(shared, reviewOf("owner", model.StringValue("210987654322"))); !errors.Is(err, ErrOtherDiff) {
		t.Errorf("got %v", err)
	}
}

func TestAStateMayBeGivenOnOneSideOnly(t *testing.T) {
	plain, withState := reviewOf("name", model.StringValue("wombat")), reviewOf("name", model.StringValue("wombat"))
	withState.Resources[0].State = &model.StateEntry{ID: "koala"}
	withState.Resources = append(withState.Resources, &model.Resource{Address: "aws_vpc.a", Type: "aws_vpc", Name: "a"})
	shared, _ := Make(withState, public, nil)
	only(shared).Decision = &model.Decision{Method: model.KeepLive}
	only(shared).Stale = &model.Decision{Method: model.SetValue, Value: model.StringValue(shared.Resources[0].State.ID)}
	restored, refused, err := Restore(shared, plain)
	if err != nil || refused != 1 || plain.Merge(restored).Kept != 1 {
		t.Errorf("refused %d with error %v", refused, err)
	}
}

func TestAnAnswerToTextFitsWhenTheStateAddsURNsAndValues(t *testing.T) {
	text, richer := reviewOf("name", model.CutValue("")), reviewOf("name", model.StringValue("wombat"))
	text.Tool, richer.Tool = model.Pulumi, model.Pulumi
	text.Resources[0].Address, text.Resources[0].Type, text.Resources[0].Name = "aws:sqs:Queue::jobs", "aws:sqs:Queue", "jobs"
	r := richer.Resources[0]
	r.Address, r.Type, r.Name = "urn:pulumi:prod::shop::aws:sqs/queue:Queue::jobs", "aws:sqs/queue:Queue", "jobs"
	shared, _ := Make(text, public, nil)
	only(shared).Decision = &model.Decision{Method: model.Suppress}
	if restored, _, err := Restore(shared, richer); err != nil || richer.Merge(restored).Kept != 1 {
		t.Errorf("got %+v with error %v", only(richer), err)
	}
}

func TestTheCustomersOwnWorkDoesNotComeBackTwice(t *testing.T) {
	original := reviewOf("name", model.StringValue("wombat"))
	only(original).Decision = &model.Decision{Method: model.SetValue, Value: model.StringValue("koala"), Author: "customer", Time: morning}
	only(original).Notes = []model.Note{{Author: "customer", Time: morning, Text: "Is koala right?"}}
	before := original.Clone()
	shared, _ := Make(original, public, nil)
	if !reflect.DeepEqual(original, before) {
		t.Fatal("sharing changed the original")
	}
	only(shared).Notes = append(only(shared).Notes, model.Note{Author: "support", Time: morning, Text: "No, keep anon-name-3."})
	restored, refused, err := Restore(shared, original)
	if err != nil || refused != 0 || original.Merge(restored) != (model.Merged{Notes: 1}) || only(original).Notes[1].Text != "No, keep wombat." {
		t.Errorf("refused %d with error %v: %+v", refused, err, only(original))
	}
}

func TestAnEarlierAnswerDoesNotHideWhatTheCustomerSharedSince(t *testing.T) {
	decided := func(method model.Method, author string, at time.Time) *model.Session {
		s := reviewOf("name", model.StringValue("wombat"))
		only(s).Decision = &model.Decision{Method: method, Author: author, Time: at}
		return s
	}
	answered := decided(model.Accept, "support", morning)
	second, _ := Make(decided(model.Suppress, "customer", morning.Add(time.Hour)), public, nil)
	for _, want := range []model.Merged{{Disputed: 1}, {}} {
		restored, _, err := Restore(second, answered)
		if err != nil {
			t.Fatal(err)
		}
		if got := answered.Merge(restored); got != want || len(only(answered).Disputed()) != 2 {
			t.Errorf("%v, want %v: %+v", got, want, only(answered))
		}
	}
}

func TestEveryValueComesBackAsItWas(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"arn:aws:iam::210987654321:", "arn:aws:s3:::", "role", "root", "/", ":", "*", ".", "\n", " ", "a", "é", `"`, `\`, "1", "anon-text-1", "https://",
		"projects/", "global", "10.0.0.0/8", `{"a":"\u003c"}`, `{"a":"<"}`, `["x",9900000000001]`, "urn:pulumi:", "::", "sg-0a1b2c3d", "us-east-1", "[", "]",
	})
	text := rapid.Map(rapid.SliceOfN(piece, 0, 5), func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		var fields []model.Field
		for _, s := range rapid.SliceOf(text).Draw(t, "texts") {
			fields = append(fields, model.Field{Name: s, Value: model.StringValue(s)})
		}
		m := newMasker(rapid.SampledFrom([]model.Tool{model.Terraform, model.Pulumi}).Draw(t, "tool"), public, model.Sharing{})
		var items []model.Value
		for _, field := range fields {
			items = append(items, field.Value)
		}
		value := model.ListValue(append(items, model.ObjectValue(fields...))...)
		shared := m.value(value, place{name: "setting"})
		for _, field := range fields {
			m.foreign(field.Name)
		}
		if got := restorerOf(m.entries).value(shared); !got.Equal(value) {
			t.Fatalf("%s\nshared as %s\ncame back as %s", value, shared, got)
		}
	})
}

func TestANoteKeepsItsOrdinaryWords(t *testing.T) {
	original := reviewOf("name", model.StringValue("heron-exports"))
	const ordinary = "We've rotated these by hand since the outage on Tuesday, 2026-03-02; a follow-up is planned, so please tread gently."
	only(original).Notes = []model.Note{{Text: ordinary}, {Text: "Heron owns invoices, says Holly of zyxcorp."}}
	shared, _ := Make(original, public, nil)
	if notes := only(shared).Notes; notes[0].Text != ordinary || notes[1].Text != "anon-word-1 owns anon-name-2, says anon-word-2 of anon-word-3." {
		t.Error(notes)
	}
}

func TestANoteHidesNamesThatAreWordsToo(t *testing.T) {
	original := reviewOf("name", model.StringValue("heron-exports"))
	only(original).Notes = []model.Note{{Text: "Call Maria or Grant Hill (Bill knows) on Monday; owner: Mark, @Will. We will mark it in Terraform."}}
	shared, _ := Make(original, public, nil)
	const want = "Call anon-word-1 or anon-word-2 anon-word-3 (anon-word-4 knows) on Monday; owner: anon-word-5, @anon-word-6. We will mark it in Terraform."
	if got := only(shared).Notes[0].Text; got != want {
		t.Error(got)
	}
}

func TestANoteHidesWhatTheReviewShowsToBeAName(t *testing.T) {
	for _, c := range []struct{ value, author, other, note, want string }{
		{value: "Apple", note: "apple pays", want: "anon-text-1 pays"},
		{value: "stripe", note: "Stripe bills us. STRIPE knows.", want: "anon-text-1 bills us. anon-text-1 knows."},
		{value: "Northern Trust", note: "Northern wants it", want: "anon-word-1 wants it"},
		{value: "Gentle words for a note", note: "Gentle words stay", want: "Gentle words stay"},
		{author: "Bob Hill", note: "Bob knows; ask bob", want: "anon-word-1 knows; ask anon-word-2"},
		{author: "grace.hill", note: "Grace knows", want: "anon-word-1 knows"},
		{author: "Will", note: "Will knows, and will say", want: "anon-word-1 knows, and will say"},
		{other: "Please ask Holly.", note: "Holly knows", want: "anon-word-1 knows"},
	} {
		original := reviewOf("description", model.StringValue(c.value))
		only(original).Notes = []model.Note{{Text: c.note}, {Author: c.author, Text: c.other}}
		if shared, _ := Make(original, public, nil); only(shared).Notes[0].Text != c.want {
			t.Errorf("%+v: %s", c, only(shared).Notes[0].Text)
		}
	}
}

func TestANoteHidesALongNumberInGroups(t *testing.T) {
	original := reviewOf("name", model.StringValue("heron-exports"))
	only(original).Notes = []model.Note{{Text: "Call +47 912 34 567 about account 4477 8899 0011 before 2026-03-02 10:30; ports 80 443 stay."}}
	shared, _ := Make(original, public, nil)
	const want = "Call +anon-id-1 about account anon-id-2 before 2026-03-02 10:30; ports 80 443 stay."
	if got := only(shared).Notes[0].Text; got != want {
		t.Error(got)
	}
}

func TestKeptNamesStayAndTheAnswerStillFits(t *testing.T) {
	original := reviewOf("name", model.StringValue("wombat"))
	shared, disclosure := Make(original, public, []string{"invoices", "tenant-a", "koala"})
	if got := shared.Resources[0].Address; got != `module.anon-name-1.aws_sqs_queue.invoices["tenant-a"]` ||
		!reflect.DeepEqual(disclosure.Unused, []string{"koala"}) || len(shared.Shared.Kept) != 2 {
		t.Errorf("%s, %+v", got, disclosure)
	}
	only(shared).Decision = &model.Decision{Method: model.KeepLive}
	if restored, _, err := Restore(shared, original); err != nil || original.Merge(restored).Kept != 1 {
		t.Error(err)
	}
}

// Every string that a review can save is set to one private word, so that a new field cannot be forgotten.
func TestNoFieldKeepsAName(t *testing.T) {
	var fill func(v reflect.Value)
	fill = func(v reflect.Value) {
		switch {
		case v.Type() == reflect.TypeFor[model.Value]():
			v.Set(reflect.ValueOf(model.StringValue("zyx-corp9")))
		case !v.CanSet() || v.Type() == reflect.TypeFor[*model.Sharing]():
		case v.Type() == reflect.TypeFor[string]():
			v.SetString("zyx-corp9")
		case v.Kind() == reflect.Pointer:
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem())
		case v.Kind() == reflect.Slice:
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			fill(v.Index(0))
		case v.Kind() == reflect.Struct:
			for _, field := range v.Fields() {
				fill(field)
			}
		}
	}
	var original model.Session
	fill(reflect.ValueOf(&original).Elem())
	original.Tool, original.Engine, only(&original).Properties[0].Path[0].Name = model.Pulumi, "pulumi", "wrong-id"
	shared, _ := Make(&original, public, nil)
	var check func(where string, v reflect.Value)
	check = func(where string, v reflect.Value) {
		switch v.Kind() {
		case reflect.String:
			if strings.Contains(v.String(), "zyx") {
				t.Errorf("%s is %s", where, v)
			}
		case reflect.Pointer:
			check(where, v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				check(where, v.Index(i))
			}
		case reflect.Struct:
			for field, value := range v.Fields() {
				check(where+"."+field.Name, value)
			}
		}
	}
	check("Session", reflect.ValueOf(shared))
}

func TestAnAnswerFitsADiffThatIsNowReadOtherwise(t *testing.T) {
	const script = "mysql -phunter22 -h db.wombat.example"
	then := reviewOf("user_data", model.StringValue(script))
	add := func(s *model.Session, path model.Path, live string) {
		finding := *only(s)
		finding.Properties = []model.Property{{Path: path, Live: model.StringValue(live), Planned: model.NullValue()}}
		s.Resources[0].Findings = append(s.Resources[0].Findings, &finding)
	}
	add(then, model.Path{}.Name("tags").Key("koala"), "emu")
	add(then, model.Path{}.Name("folded"), "dingo")
	now := reviewOf("user_data", model.SecretValue(script))
	add(now, model.Path{}.Name("added"), "quokka")
	add(now, model.Path{}.Name("tags").Key("koala"), "emu")
	now.Run.Secrets = secret.NewKnown([]string{script}, nil)
	now.Run.Values = func(string) (live, planned model.Value) { return parsed(t, `{"folded": "dingo"}`), planned }

	shared, _ := Make(then, public, nil)
	for _, finding := range shared.Findings() {
		finding.Decision = &model.Decision{Method: model.Suppress, Note: "It is " + finding.Properties[0].Live.Text()}
	}
	restored, _, err := Restore(shared, now)
	if err != nil {
		t.Fatal(err)
	}
	if got := now.Merge(restored); got != (model.Merged{Kept: 2, Retired: 1}) || only(now).Decision.Note != "It is anon-text-1" {
		t.Errorf("%v, with the note %q", got, only(now).Decision.Note)
	}
	now.Resources[0].Findings[2].Properties[0].Live = model.StringValue("kiwi")
	if _, _, err := Restore(shared, now); !errors.Is(err, ErrOtherDiff) {
		t.Errorf("another value gives %v", err)
	}
}

func TestKeysInsideTerraformDataAreTheOwners(t *testing.T) {
	original := reviewOf("input", parsed(t, `{"oracle": 1}`))
	r := original.Resources[0]
	r.Address, r.Type, r.Name = "terraform_data.tenants", "terraform_data", "tenants"
	r.State = &model.StateEntry{Outputs: parsed(t, `{"output": {"slack": 1}}`)}
	only(original).Properties[0].Path = model.Path{}.Name("input").Name("apple")
	shared, _ := Make(original, public, nil)
	p := only(shared).Properties[0]
	if p.Path[1].Name != "anon-key-1" || !reflect.DeepEqual(p.Live, parsed(t, `{"anon-key-2": 1}`)) ||
		!reflect.DeepEqual(shared.Resources[0].State.Outputs, parsed(t, `{"output": {"anon-key-3": 1}}`)) {
		t.Errorf("%v, %v", p, shared.Resources[0].State.Outputs)
	}

	before := model.Sharing{Scheme: 2}
	m := newMasker(original.Tool, public, before)
	earlier, diff, state := m.facts(original)
	before.DiffSeal, before.StateSeal = m.seal(diff), m.seal(state)
	earlier.Shared = &before
	for _, answer := range []*model.Session{shared, earlier} {
		only(answer).Decision = &model.Decision{Method: model.KeepLive}
		if restored, _, err := Restore(answer, original); err != nil || original.Clone().Merge(restored).Kept != 1 {
			t.Errorf("scheme %d: %v", answer.Shared.Scheme, err)
		}
	}
}

func TestAnAnswerHoldsUnlessItAcceptsWhatIsNowGraver(t *testing.T) {
	for _, c := range []struct {
		method model.Method
		now    model.Effect
		kept   int
	}{{model.Accept, model.EffectNone, 1}, {model.Suppress, model.EffectReplace, 1}, {model.Accept, model.EffectReplace, 0}} {
		original := reviewOf("name", model.StringValue("wombat"))
		shared, _ := Make(original, public, nil)
		only(shared).Decision, only(original).Effect = &model.Decision{Method: c.method}, c.now
		if restored, _, err := Restore(shared, original); err != nil || original.Merge(restored).Kept != c.kept {
			t.Errorf("%v: %v", c, err)
		}
	}
}

func TestAnOddPropertyStaysOnlyIfItsPublicTypeDefinesIt(t *testing.T) {
	for typ, stays := range map[string]bool{"aws_vpc": true, "aws_subnet": false, "aws_zorbl_gateway": false} {
		m, resource := newMasker(model.Terraform, public, model.Sharing{}), &model.Resource{Address: typ + ".a", Type: typ, Name: "a"}
		m.identify([]*model.Resource{resource})
		if got := m.root(resource, "zorbl_mode"); (got == "zorbl_mode") != stays {
			t.Errorf("%s: the property is shared as %s", typ, got)
		}
	}
}

func TestStandInsOfNotesAloneMapBackInNotes(t *testing.T) {
	original := reviewOf("name", model.StringValue("wombat"))
	only(original).Decision = &model.Decision{Method: model.Accept, Author: "customer", Time: morning, Note: "Agreed with Holly Hill (of zyxcorp) for wombat"}
	shared, _ := Make(original, public, nil)
	f := only(shared)
	f.Notes = []model.Note{f.Decision.AsNote(), {Author: "support", Time: morning.Add(time.Hour), Text: "Ask anon-word-1 at anon-word-3, not anon-word-9."}}
	f.Decision = &model.Decision{Method: model.SetValue, Value: model.StringValue("anon-word-3"), Author: "support", Time: morning.Add(time.Hour)}
	only(original).Notes = []model.Note{{Author: "customer", Time: morning.Add(time.Minute), Text: "Since then, Maria took over."}}
	restored, refused, err := Restore(shared, original)
	if err != nil {
		t.Fatal(err)
	}
	notes := only(restored).Notes
	if !notes[0].Same(only(original).Decision.AsNote()) || notes[1].Text != "Ask Holly at zyxcorp, not anon-word-9." || refused != 1 {
		t.Errorf("refused %d: %+v", refused, notes)
	}
}

func TestAMistypedStandInIsToldFromTheWordOfASharedNote(t *testing.T) {
	original := reviewOf("name", model.StringValue("wombat"))
	only(original).Notes = []model.Note{{Author: "customer", Time: morning, Text: "Agreed with zyxcorp"}}
	shared, _ := Make(original, public, nil)
	for _, text := range []string{"Ask anon-word-1.", "Look at anon-name-22, not anon-name-1."} {
		only(shared).Notes = append(only(shared).Notes, model.Note{Author: "support", Time: morning.Add(time.Hour), Text: text})
	}
	for want, own := range map[int]*model.Session{0: original, 2: reviewOf("name", model.StringValue("wombat"))} {
		restored, _, err := Restore(shared, own)
		if err != nil {
			t.Fatal(err)
		}
		if worded, unknown := Unmapped(restored); worded != want || !slices.Equal(unknown, []string{"anon-name-22"}) {
			t.Errorf("got %d and %q, want %d", worded, unknown, want)
		}
	}
}

func TestADroppedCopyOfADecisionStillExplainsItsStandIns(t *testing.T) {
	original := reviewOf("name", model.StringValue("wombat"))
	only(original).Decision = &model.Decision{Method: model.Accept, Author: "customer", Time: morning, Note: "Agreed with Holly"}
	shared, _ := Make(original, public, nil)
	only(shared).Notes = []model.Note{{Author: "support", Time: morning.Add(time.Hour), Text: "Is anon-word-1 sure?"}}
	DropOwnDecisions(shared, original)
	if restored, _, err := Restore(shared, original); err != nil || only(restored).Notes[0].Text != "Is Holly sure?" || restored.Retired != nil {
		t.Errorf("got %+v, %v", restored, err)
	}
}
