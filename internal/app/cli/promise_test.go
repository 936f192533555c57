package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"example.com/settle/model"
)

// This file holds what scripts may rely on. Add to it freely. To take anything out of it is to break
// a promise, and needs an upgrade step in the changelog.

const (
	promisedCases   = "../../../testdata/cases/"
	promisedReviews = "../../../testdata/reviews/"
	sourceFlags     = "program root stack var-file state session rules schema "
)

func TestPromisedCommandsAndFlags(t *testing.T) {
	root := (&app{}).rootCommand()
	for name, flags := range map[string]string{
		"":            sourceFlags + "out theme",
		"demo":        "out theme",
		"report":      sourceFlags + "format fail-on",
		"share":       sourceFlags + "out keep",
		"tidy":        "program write",
		"export":      sourceFlags + "suggested out write",
		"verify":      sourceFlags + "suggested out",
		"solve":       sourceFlags + "out write",
		"check-state": "backup",
		"learn":       "release",
		"probe":       "fresh timeout types",
		"explain":     "rules schema",
		"completion":  "",
	} {
		command, rest, err := root.Find(strings.Fields(name))
		if err != nil || len(rest) > 0 {
			t.Errorf("there is no command %q", name)
			continue
		}
		for flag := range strings.FieldsSeq(flags) {
			wantFlag(t, command, flag)
		}
	}
}

func wantFlag(t *testing.T, command *cobra.Command, name string) {
	t.Helper()
	kind := "string"
	switch name {
	case "write", "suggested", "fresh":
		kind = "bool"
	case "schema", "var-file":
		kind = "stringArray"
	case "timeout", "types", "keep":
		kind = ""
	}
	if flag := command.Flags().Lookup(name); flag == nil || kind != "" && flag.Value.Type() != kind {
		t.Errorf("%s has no --%s of type %s", command.CommandPath(), name, kind)
	}
}

func promisedRun(t *testing.T, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	t.Setenv("SETTLE_STATE_DIR", t.TempDir())
	var out, said bytes.Buffer
	code = Main(args, nil, &out, &said)
	return code, out.String(), said.String()
}

func TestPromisedExitCodes(t *testing.T) {
	places := strings.NewReplacer("PLAN", promisedCases+"terraform-runs/secrets-db-terraform/input.json", "OUT", t.TempDir())
	for line, want := range map[string]int{
		"--version":                         0,
		"PLAN":                              0,
		"report PLAN --format markdown":     0,
		"report PLAN --format html":         0,
		"report PLAN --fail-on replace":     0,
		"export PLAN --suggested --out OUT": 0,
		"share PLAN --out OUT/ticket.json":  0,
		"report missing.json":               1,
		"report PLAN --session missing":     1,
		"export PLAN --program missing":     1,
		"report":                            2,
		"report PLAN --format yaml":         2,
		"report PLAN --stack dev":           2,
		"report PLAN --root OUT":            2,
		"share PLAN":                        2,
		"solve":                             2,
		"solve PLAN":                        2,
		"--unheard-of":                      2,
		"report PLAN --format sarif":        0,
		"report PLAN --fail-on undecided":   3,
		"report PLAN --fail-on update":      3,
	} {
		args := strings.Fields(line)
		for i := range args {
			args[i] = places.Replace(args[i])
		}
		if code, _, said := promisedRun(t, args...); code != want {
			t.Errorf("settle %s: exit %d, want %d\n%s", line, code, want, said)
		}
	}
}

// fieldsIn lists each field of a JSON document with the kind of its value, as in "resources.name:string".
func fieldsIn(path string, value any, into map[string]bool) {
	kind := "null"
	switch value := value.(type) {
	case map[string]any:
		kind = "object"
		for name, member := range value {
			fieldsIn(strings.TrimPrefix(path+"."+name, "."), member, into)
		}
	case []any:
		kind = "list"
		for _, item := range value {
			fieldsIn(path, item, into)
		}
	case string:
		kind = "string"
	case float64:
		kind = "number"
	case bool:
		kind = "bool"
	}
	into[path+":"+kind] = true
}

func TestPromisedReportFields(t *testing.T) {
	found, modules := map[string]bool{}, promisedCases+"terraform-runs/module-count-foreach/"
	for _, inputs := range [][]string{
		{promisedReviews + "v1.json"}, {promisedReviews + "v2.json"}, {modules + "input.json", "--program", modules + "program"},
	} {
		var report any
		_, text, said := promisedRun(t, append([]string{"report", "--format", "json"}, inputs...)...)
		if err := json.Unmarshal([]byte(text), &report); err != nil {
			t.Fatal(err, said)
		}
		fieldsIn("", report, found)
	}
	for holder, fields := range map[string]string{
		"":           "version:number tool:string verdict:object resources:list warnings:list warnings:string",
		"verdict.":   "effect:string replace:number blocks:number update:number none:number findings:number decided:number",
		"resources.": "address:string type:string name:string action:string importing:bool knock_on:list remarks:list findings:list issues:list",
		"resources.findings.": "property:string path:string class:string effect:string reason:string cause:string evidence:string " +
			"live:bool planned:string pair:string suggestion:string suggestion_method:string decision:string decision_method:string " +
			"decision_value:string decision_author:string decision_time:string decision_note:string stale:bool disputed:bool notes:list " +
			"notes.text:string notes.author:string notes.time:string call:string by_hand:bool place.file:string place.line:number " +
			"trail:list trail.text:string trail.file:string trail.line:number",
	} {
		for field := range strings.FieldsSeq(fields) {
			if !found[holder+field] {
				t.Errorf("no report has %s%s", holder, field)
			}
		}
	}
}

// The answers were written on tickets that release 1 shared. Each finding has a decision and a note,
// and where the live value is a string, the decision types that value's stand-in.
func TestAnswersToTheTicketsOfReleaseOneOpenWhole(t *testing.T) {
	for answer, diff := range map[string]string{
		"v1-answer-terraform.json": "terraform-runs/iam-s3-sg-import-block/input.json",
		"v1-answer-pulumi.json":    "pulumi-runs/queue-bucket-role-secret-import-option/input.json",
	} {
		ticket, err := (&app{}).load(t.Context(), sources{inputs: []string{promisedReviews + answer}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		l, err := (&app{}).load(t.Context(), sources{inputs: []string{promisedCases + diff, promisedReviews + answer}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		answered := 0
		for resource, f := range l.session.Findings() {
			decision := f.Decision
			if decision == nil {
				decision = f.Stale // today's rules class it otherwise
			}
			if decision == nil || !slices.ContainsFunc(f.Notes, func(n model.Note) bool { return n.Text == "Looked at "+resource.Name+"." }) {
				continue
			}
			if answered++; decision.Method == model.SetValue && !decision.Value.Equal(f.Properties[0].Live) {
				t.Errorf("%s: the typed value of %s came back as %s", answer, f.Title(), decision.Value)
			}
		}
		if want := ticket.session.Verdict().Findings; answered != want || want == 0 {
			t.Errorf("%s: %d of %d answers arrived; %q", answer, answered, want, l.notices)
		}
	}
}

func TestAReviewOfEachFormatIsKeptAndOpens(t *testing.T) {
	var current struct{ Version int }
	var file bytes.Buffer
	if err := model.WriteSession(&file, &model.Session{Tool: model.Terraform}); err != nil || json.Unmarshal(file.Bytes(), &current) != nil {
		t.Fatal(err)
	}
	kept, _ := filepath.Glob(promisedReviews + "v?.json")
	if len(kept) != current.Version {
		t.Errorf("the format is %d, and there are %v", current.Version, kept)
	}
	for _, name := range kept {
		if code, text, said := promisedRun(t, "report", name); code != exitDone || !strings.Contains(text, "Agreed by phone.") {
			t.Errorf("%s: exit %d\n%s%s", name, code, text, said)
		}
	}
}

func TestRulesBesideAnInputHoldInsideTheRepositoryAlone(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"repo/.git/HEAD", "repo/infra/plan.json", "repo/infra/" + rulesName, "repo/app/plan.json", "repo/app/.settle.yml", "mail/plan.json", "mail/" + rulesName} {
		if name = filepath.Join(top, name); os.MkdirAll(filepath.Dir(name), 0o755) != nil || os.WriteFile(name, nil, 0o644) != nil {
			t.Fatal("cannot make", name)
		}
	}
	t.Chdir(filepath.Join(top, "repo"))
	for input, want := range map[string]string{
		"infra/plan.json": filepath.Join(top, "repo/infra", rulesName), "app/plan.json": filepath.Join(top, "repo/app/.settle.yml"), "../mail/plan.json": rulesName,
	} {
		if got := (sources{inputs: []string{input}}).rulesFile(); got != want {
			t.Errorf("for %s: got %s, want %s", input, got, want)
		}
	}
}
