package model

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"
)

const (
	versionOneFile = "../testdata/reviews/v1.json"
	currentFile    = "../testdata/reviews/v2.json"
	schemaFile     = "../docs/review-file.schema.json"
)

var morning = time.Date(2026, 3, 2, 9, 30, 0, 0, time.UTC)

// versionOne returns a session that uses every field of format 1, kind of value, trait and kind of step.
func versionOne() *Session {
	zone, zoneID := Path{}.Name("availability_zone"), Path{}.Name("availability_zone_id")
	everyKind := ListValue(Value{}, NullValue(), UnknownValue(), SecretValue(""), CutValue("the sta"), BoolValue(true),
		NumberValue("12345678901234567890.10"), StringValue("é \"quoted\"\n\x1b[2J\u009b\u202e"),
		ObjectValue(Field{"$secret", BoolValue(true)}, Field{"$$", NullValue()}, Field{"", NullValue()}).With(Map|Partial),
		ListValue(ObjectValue(Field{"port", NumberValue("80")}).With(Attribute)).With(Block))
	return &Session{
		Tool: Terraform, Engine: "tofu", Inputs: []string{"plan.json"}, Project: "shop", Stack: "prod", Lineage: "lineage-1",
		StateOnly: true, Shared: &Sharing{DiffSeal: "0a1b", StateSeal: "2c3d", Scheme: 1},
		Warnings: []Warning{{"aws_subnet.a", EffectBlocks, "The plan failed.", "tofu validate -json"}},
		Retired:  []Retired{{"aws_subnet.old", "cidr_block", []Note{{"support", morning, "Gone since."}}, nil}},
		Resources: []*Resource{{
			Address: "aws_subnet.a", Type: "aws_subnet", Name: "a", Action: ActionUpdate, Importing: true,
			ProviderVersion: "6.46.0", Source: Position{"main.tf", 17}, KnockOn: []string{"arn"}, Remarks: []string{"It has routes."},
			State: &StateEntry{
				ID: "subnet-1", Parent: "module.net", Provider: "aws", ProviderVersion: "6.45.0", Protected: true,
				Inputs: everyKind, Outputs: NullValue(), Dependencies: []string{"aws_vpc.main"},
			},
			Findings: []*Finding{{
				Properties: []Property{{
					Path: Path{}.Name("rule").Index(2).Name("a.b").Key("plain"), Live: everyKind, Planned: StringValue("b"),
					Origin: OriginProgram, Ordered: true, Required: true,
				}},
				Class: RealChange, Effect: EffectUpdate, Cause: CauseDiffers, Evidence: EvidenceInput, Reason: "They differ.",
				Decision: &Decision{SetValue, StringValue("c"), 0, false, "support", morning, "Agreed by phone."},
				Notes:    []Note{{"customer", morning, "Why?"}},
			}, {
				Properties: []Property{{Path: zone, Planned: StringValue("us-east-1a")}, {Path: zoneID, Origin: OriginProvider}},
				Class:      ConflictingPair, Effect: EffectBlocks, Cause: CauseRefusedTogether, Evidence: EvidenceProvider,
				Ties:   &Ties{Sides: []Side{{Remove: []Path{zoneID}}, {Remove: []Path{zone}, Set: []Property{{Path: zoneID, Live: StringValue("use1-az1")}}}}},
				Stale:  &Decision{Method: Accept},
				rivals: &rivals{disputed: []Decision{{Method: KeepSide}, {Method: KeepSide, Side: 1}}},
			}},
		}},
	}
}

// everything returns a session that uses every field but Shared, beside which no Run is saved.
func everything() *Session {
	s := versionOne()
	s.at(0).SetDropped([]Dropped{{Suppress, morning}})
	s.Retired[0].Dropped = []Dropped{{Accept, morning}}
	s.Shared = nil
	s.Run = Run{
		Workspace: "prod", Selected: "prod", VarFiles: []string{"prod.tfvars"}, IDs: map[string]string{"aws_subnet.a": "subnet-1"},
		ARNs:      map[string]string{"aws_subnet.a": "arn:aws:ec2:us-east-1:1:subnet/subnet-1"},
		Variables: ObjectValue(Field{"size", NumberValue("2")}), Addresses: []string{"aws_subnet.a", "aws_vpc.main"},
		Masked: []string{"acme_box.knock"},
	}
	s.Mentions = []Mention{{"Gone", Path{}.Name("tags").Key("team")}, {Text: "since"}}
	r := s.Resources[0]
	r.ImportID, r.Notes = "subnet-1", []Note{{"support", morning, "Made by hand in 2019."}}
	p := &s.at(0).Properties[0]
	p.HasDefault, p.ReadOnly, p.Steers, p.Erased = true, true, true, true
	s.at(0).Tie(nil, []Relation{{Kind: Requires, Members: []Path{p.Path, Path{}.Name("zone")}, Given: []Path{p.Path}}})
	e := r.State
	e.CLIVersion, e.ImportID, e.Pending, e.Tainted, e.Deposed, e.RetainOnDelete = "1.11.5", "subnet-1", "creating", true, true, true
	e.IgnoreChanges, e.InitErrors, e.Aliases = []string{"tags"}, []string{"It timed out."}, []string{"aws_subnet.b"}
	r.Findings = append(r.Findings, &Finding{
		Properties: []Property{{Path: Path{}.Name("(wrong-address)")}}, Class: RealChange, Effect: EffectNone, Call: CallSilent,
		Issue: &Issue{Kind: IssueMoved, ID: "subnet-1", From: "aws_subnet.b", Related: []string{"aws_vpc.main"}}, Decision: &Decision{Method: Mend},
		Stale: &Decision{Method: Suppress, Everywhere: true},
	})
	return s
}

func everythingShared() *Session {
	s := everything()
	s.Mentions = nil
	s.Shared, s.Run = &Sharing{DiffSeal: "0a1b", StateSeal: "2c3d", ObjectSeal: "4e5f", Objects: 2, IDSeal: "6a7b", Scheme: 2, Kept: []string{"shop"}}, Run{}
	return s
}

func written(t testing.TB, s *Session) string {
	t.Helper()
	var out strings.Builder
	if err := WriteSession(&out, s); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func opened(t testing.TB, file string) *Session {
	t.Helper()
	s, err := ReadSession(strings.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestVersionOneOpensWhole(t *testing.T) {
	file, err := os.ReadFile(versionOneFile)
	if err != nil {
		t.Fatal(err)
	}
	if got := opened(t, string(file)); !reflect.DeepEqual(got, versionOne()) {
		t.Errorf("it opens as\n%s", written(t, got))
	}
	harmless := strings.ReplaceAll(string(file), `"effect": "update"`, `"effect": "none"`)
	if got := opened(t, harmless).at(0).Call; got != CallUnknown {
		t.Errorf("a state-only change has the call %q, of which format 1 knew nothing", got)
	}
}

func TestTheCurrentVersionOpensWholeAndIsWrittenAsItWas(t *testing.T) {
	if os.Getenv("SETTLE_UPDATE") != "" { // only until the version is released
		if err := os.WriteFile(currentFile, []byte(written(t, everything())), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if file, err := os.ReadFile(currentFile); err != nil || written(t, everything()) != string(file) {
		t.Errorf("%v: it is written as\n%s", err, written(t, everything()))
	}
	for _, s := range []*Session{everything(), everythingShared()} {
		if got := opened(t, written(t, s)); !reflect.DeepEqual(got, s) {
			t.Errorf("it opens as\n%s", written(t, got))
		}
	}
}

func TestASharedReviewHoldsNothingOfTheRun(t *testing.T) {
	s := everythingShared()
	if s.Run = everything().Run; written(t, s) != written(t, everythingShared()) {
		t.Error(written(t, s))
	}
}

// A field that is added to the model and not to the file fails here, or else in the test above.
func TestEverythingSetsEveryField(t *testing.T) {
	set := map[string]bool{}
	var walk func(v reflect.Value)
	walk = func(v reflect.Value) {
		switch {
		case v.Kind() == reflect.Pointer && !v.IsNil():
			walk(v.Elem())
		case v.Kind() == reflect.Slice:
			for i := range v.Len() {
				walk(v.Index(i))
			}
		case v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[time.Time]():
			for i := range v.NumField() {
				name := v.Type().Name() + "." + v.Type().Field(i).Name
				set[name] = set[name] || !v.Field(i).IsZero()
				walk(v.Field(i))
			}
		}
	}
	walk(reflect.ValueOf([]*Session{everything(), everythingShared()}))
	delete(set, "Value._")
	delete(set, "Run.Secrets")
	delete(set, "Run.Folder")     // a path of the machine that read the diff
	delete(set, "Run.Version")    // the engine may be another when the review is opened
	delete(set, "Run.OwnImports") // it holds between the rounds of one solve
	delete(set, "Run.Values")     // it reads the diff, which a review does without
	delete(set, "Run.Ruled")      // it comes from the rules of whoever opens the review
	for name, isSet := range set {
		if !isSet {
			t.Errorf("%s is never set", name)
		}
	}
}

func TestWrittenFilesFollowTheSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	whole := written(t, everything())
	for file, valid := range map[string]bool{
		written(t, everythingShared()):     true,
		whole:                              true,
		written(t, &Session{Tool: Pulumi}): true,
		strings.Replace(whole, "$unknown", "$other", 1): false,
	} {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(document); (err == nil) != valid {
			t.Errorf("valid should be %v, but got %v for\n%s", valid, err, file)
		}
	}
}

func TestEveryWordCanBeSavedAndIsInTheSchema(t *testing.T) {
	schema, err := os.ReadFile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, word := range slices.Concat(classWords, effectWords, callWords, causeWords, evidenceWords, originWords) {
		if word != "" && !bytes.Contains(schema, fmt.Appendf(nil, "%q", word)) {
			t.Errorf("%s is missing from the schema", word)
		}
	}
	uses := map[string]func(s *Session, word string){
		"Action":       func(s *Session, word string) { s.Resources[0].Action = Action(word) },
		"RelationKind": func(s *Session, word string) { s.at(0).Relations()[0].Kind = RelationKind(word) },
		"IssueKind":    func(s *Session, word string) { s.at(2).Issue.Kind = IssueKind(word) },
		"Method": func(s *Session, word string) {
			if Method(word) != SetValue {
				s.at(1).Stale.Method = Method(word)
			}
		},
	}
	var source []byte
	files, _ := filepath.Glob("*.go")
	for _, file := range files {
		data, _ := os.ReadFile(file)
		source = append(source, data...)
	}
	for kind, use := range uses {
		words := regexp.MustCompile(` `+kind+` = "(.+?)"`).FindAllSubmatch(source, -1)
		if len(words) == 0 {
			t.Errorf("no %s was found", kind)
		}
		for _, word := range words {
			s := everything()
			use(s, string(word[1]))
			if err := s.validate(); err != nil || !bytes.Contains(schema, fmt.Appendf(nil, "%q", word[1])) {
				t.Errorf("%s is missing from the schema or from validate: %v", word[1], err)
			}
		}
	}
}

func TestAFileSurvivesOtherTools(t *testing.T) {
	decoder := json.NewDecoder(strings.NewReader(written(t, everything())))
	decoder.UseNumber()
	var document map[string]any
	if err := decoder.Decode(&document); err != nil {
		t.Fatal(err)
	}
	sortedKeys, err := json.MarshalIndent(document, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	file := "\ufeff" + strings.ReplaceAll(string(sortedKeys), "\n", "\r\n")
	if !IsSession([]byte(file[:64])) || !reflect.DeepEqual(opened(t, file), everything()) {
		t.Error("sorted keys, CRLF and a BOM changed the review")
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(written(t, everything()))
	if !IsSession([]byte(wide[:129])) || !reflect.DeepEqual(opened(t, wide), everything()) {
		t.Error("UTF-16 changed the review")
	}
	if IsSession([]byte(`{"variables": {"$format": "settle-review"}}`)) {
		t.Error("a plan passes for a review")
	}
}

func TestAFileHoldsNoFingerprintOrControlCharacter(t *testing.T) {
	s := everything()
	s.Resources[0].State.Outputs = SecretValue("fixture-password")
	file := written(t, s)
	if !strings.Contains(file, `"outputs": {"$secret": true}`) || strings.ContainsAny(file, "\x1b\u009b\u202e") {
		t.Error(file)
	}
}

func TestStrayBytesDoNotPassForAKnownValue(t *testing.T) {
	s := everything()
	s.Resources[0].State.Outputs = StringValue("caf\xe9")
	if got := opened(t, written(t, s)).Resources[0].State.Outputs; got.Known() {
		t.Errorf("got %s", got)
	}
}

func TestPulumiResourcesAreWrittenInOneOrder(t *testing.T) {
	a, b := &Resource{Address: "urn:a", Action: ActionNone}, &Resource{Address: "urn:b", Action: ActionNone}
	if written(t, &Session{Tool: Pulumi, Resources: []*Resource{a, b}}) != written(t, &Session{Tool: Pulumi, Resources: []*Resource{b, a}}) {
		t.Error("the order of the steps shows in the file")
	}
}

func TestBadFilesAreRefused(t *testing.T) {
	file := written(t, everything())
	for _, c := range []struct{ old, new, want string }{
		{`"version": 2`, `"version": 3`, "upgrade settle"},
		{`"version": 2`, `"invented": {}, "version": 3`, "upgrade settle"},
		{`"version": 2,`, ``, "no format version"},
		{`"settle-review"`, `"other"`, "not a review"},
		{`"tofu"`, `"sh -c reboot"`, "not a known engine"},
		{`"terraform"`, `"chef"`, "not a known tool"},
		{`"real-change"`, `"fine"`, "not a known class"},
		{`"effect": "update"`, `"effect": ""`, "it has no effect"},
		{`"action": "update"`, `"action": 3`, "at .resources[0].action: found a JSON number"},
		{`"accept"`, `"run"`, "not a known method"},
		{`"side": 1`, `"side": 2`, "side 2"},
		{`"side": 1`, `"side": -1`, "whole number"},
		{`"value": "c",`, ``, "has no value"},
		{`"stale"`, `"decision"`, "both decided and disputed"},
		{`"reason": "They differ."`, `"properties": []`, "no property"},
		{`["availability_zone"]`, `[]`, "does not start with a property"},
		{`["availability_zone"]`, `[0]`, "does not start with a property"},
		{`"resources": [`, `"resources": [{"address": "aws_subnet.a", "action": "none"},`, "listed twice"},
		{`"resources": [`, `"resources": [null,`, "found a JSON null"},
		{`"importing"`, `"exec"`, "no such field"},
		{`"planned": "b"`, `"planned": 1e`, "not valid JSON"},
		{`"planned": "b"`, `"planned": {"$number": "1; rm"}`, "no such tag"},
		{`"planned": "b"`, `"planned": {"$secret": true, "a": 1}`, "only key"},
		{`"planned": "b"`, `"planned": {"$map": 1}`, "list or an object"},
		{`"planned": "b"`, `"planned": ` + strings.Repeat("[", 1e5), "nested too deeply"},
		{`"2026-03-02T09:30:00Z"`, `"noon"`, "not a time"},
		{file, file[:len(file)/2], "cut off"},
		{file, file + "{}", "text follows"},
		{file, file + "{", "text follows"},
	} {
		_, err := ReadSession(strings.NewReader(strings.Replace(file, c.old, c.new, 1)))
		if err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 400 {
			t.Errorf("with %.60s: got %v, want %q", c.new, err, c.want)
		}
	}
}

func TestWhatCouldNotBeReadIsNotWritten(t *testing.T) {
	s := everything()
	s.Resources[0].Findings = append(s.Resources[0].Findings, s.Resources[0].Findings[0])
	var out bytes.Buffer
	if err := WriteSession(&out, s); err == nil || out.Len() > 0 {
		t.Errorf("wrote %d bytes with error %v", out.Len(), err)
	}
}

func FuzzReadSession(f *testing.F) {
	f.Add(written(f, everything()))
	f.Add(`{"$format":"settle-review","version":1,"tool":"pulumi","resources":[{"address":"a","action":"none","state":{"inputs":[1]}}]}`)
	f.Fuzz(func(t *testing.T, file string) {
		s, err := ReadSession(strings.NewReader(file))
		if err != nil {
			return
		}
		s.Verdict()
		merged := everything()
		merged.Merge(s)
		merged.MergeSince(s, everything())
		opened(t, written(t, merged))
		if once := written(t, opened(t, written(t, s))); written(t, opened(t, once)) != once {
			t.Errorf("it changes with every save:\n%s", once)
		}
	})
}

// large returns a review of 100,000 decided findings.
func large() *Session {
	s := &Session{Tool: Terraform}
	for i := range 25_000 {
		resource := &Resource{Address: fmt.Sprintf("aws_db_instance.db[%d]", i), Type: "aws_db_instance", Action: ActionUpdate}
		for _, name := range []string{"apply_immediately", "skip_final_snapshot", "deletion_protection", "multi_az"} {
			resource.Findings = append(resource.Findings, &Finding{
				Properties: []Property{{Path: Path{}.Name(name), Live: NullValue(), Planned: BoolValue(false)}},
				Class:      EphemeralSetting, Effect: EffectNone, Reason: strings.Repeat("The provider never reads it back. ", 4),
				Decision: &Decision{Method: Accept, Author: "support", Time: morning},
			})
		}
		s.Resources = append(s.Resources, resource)
	}
	return s
}

func BenchmarkWriteSession(b *testing.B) {
	s := large()
	for b.Loop() {
		if err := WriteSession(io.Discard, s); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkReadSession(b *testing.B) {
	file := written(b, large())
	for b.Loop() {
		opened(b, file)
	}
}
