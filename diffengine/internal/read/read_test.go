package read

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"example.com/settle/diffengine/internal/jsonscan"
)

func eachLine(prefix string) func(string) string {
	return func(text string) string {
		return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
	}
}

func around(before, after string) func(string) string {
	return func(text string) string { return before + text + after }
}

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func powerShell(text string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + crlf(text))) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

var savings = map[string]func(string) string{
	"CRLF":       crlf,
	"BOM":        around("\ufeff", ""),
	"UTF-16":     powerShell,
	"fenced":     around("Is this safe? We set {\"a\": 1} and {\"b\": ...\n\n```\n", "\n```\n"),
	"log lines":  around("[INFO] starting\n{\"level\":\"info\",\"msg\":\"hello\"}\nAcquiring state lock.\n", ""),
	"JSON log":   around("{\"level\":\"info\"}\n", ""),
	"timestamps": eachLine("2026-01-19T16:03:11.1204417Z "),
	"Terragrunt": eachLine("14:07:31.118 STDOUT [data/sql] tofu: "),
	"quoted":     eachLine("> "),
}

func TestInputsSavedInOddWaysReadLikeCleanOnes(t *testing.T) {
	inputs := map[string]string{}
	for _, name := range []string{
		"secrets-db-terraform/input.json", "secrets-db-terraform/state.json", "secrets-db-terraform/input.jsonl",
		"iam-s3-sg-import-block/input.txt", "subnet-generate-config/input.txt", "subnet-generate-config/input.validate.json",
	} {
		inputs[name] = caseText(t, "terraform-runs/"+name)
	}
	var pretty bytes.Buffer
	if err := json.Indent(&pretty, []byte(inputs["secrets-db-terraform/input.json"]), "", "  "); err != nil {
		t.Fatal(err)
	}
	inputs["indented plan"] = pretty.String()
	for name, clean := range inputs {
		want := outline(diffOf(t, clean))
		for way, save := range savings {
			t.Run(name+"/"+way, func(t *testing.T) {
				if got := outline(diffOf(t, save(clean))); got != want {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
			})
		}
	}
}

func TestPlanTextSurvivesItsLayout(t *testing.T) {
	clean := caseText(t, "terraform-runs/iam-s3-sg-import-block/input.txt")
	atlantis := regexp.MustCompile(`(?m)^( +)([-+~] )`).ReplaceAllString(clean, "$2$1")
	for way, text := range map[string]string{
		"no indentation": regexp.MustCompile(`(?m)^ +`).ReplaceAllString(clean, ""),
		"single spaces":  regexp.MustCompile(` +`).ReplaceAllString(clean, " "),
		"no blank lines": strings.ReplaceAll(clean, "\n\n", "\n"),
		"double spacing": strings.ReplaceAll(clean, "\n", "\n\n"),
		"Atlantis":       strings.ReplaceAll(atlantis, "\n~", "\n!"),
		"printed twice":  clean + clean,
	} {
		if got, want := outline(diffOf(t, text)), outline(diffOf(t, clean)); got != want {
			t.Errorf("%s: got\n%s\nwant\n%s", way, got, want)
		}
	}
}

func TestKeyOrderDoesNotMatter(t *testing.T) {
	for _, name := range []string{"secrets-db-terraform/input.json", "secrets-db-terraform/state.json", "subnet-generate-config/input.validate.json"} {
		text := caseText(t, "terraform-runs/"+name)
		raw, _ := jsonscan.Parse(text)
		var members []string
		for key, value := range raw.Members() {
			members = append(members, `"`+key+`":`+string(value))
		}
		for i := range members {
			rotated := "{" + strings.Join(append(members[i:len(members):len(members)], members[:i]...), ",") + "}"
			if got, want := outline(diffOf(t, rotated)), outline(diffOf(t, text)); got != want {
				t.Errorf("%s from %.20s: got\n%s\nwant\n%s", name, members[i], got, want)
			}
		}
	}
}

func TestBadInputIsRefusedWithItsCause(t *testing.T) {
	plan := caseText(t, "terraform-runs/secrets-db-terraform/input.json")
	for name, test := range map[string]struct{ text, want string }{
		"empty":         {"", "it is empty"},
		"blank":         {" \n\r\n", "it is empty"},
		"binary":        {"\x7fELF\x02\x01\x01" + strings.Repeat("\x00\x03", 500), "binary file"},
		"binary plan":   {"PK\x03\x04\x14\x00", "show -json"},
		"gzip":          {"\x1f\x8b\x08", "unpack"},
		"prose":         {"Dear support,\nError: nothing works\n- example.com\n", "no plan, preview or state"},
		"program":       {"resource \"aws_vpc\" \"main\" {\n  cidr_block = \"10.0.0.0/8\"\n}\n", "no plan, preview or state"},
		"foreign JSON":  {`{"name": "app", "version": "1.0.0"}`, "it is JSON, but not"},
		"empty object":  {`{}`, "no plan, preview or state"},
		"lookalike":     {`{"configuration": {"debug": true}}`, "it is JSON, but not"},
		"schemas":       {`{"format_version":"1.0","provider_schemas":{}}`, "it is JSON, but not"},
		"cut off":       {plan[:len(plan)/2], "cut off at byte"},
		"cut off early": {plan[:30], "cut off"},
		"malformed":     {"log\n```\n{\n\"resource_changes\": [\n{\"address\": oops}]}\n```\n", "malformed at line 5"},
		"too deep":      {`{"resource_changes":[{"change":{"before":` + strings.Repeat("[", 100000), "nested more than 500"},
		"too deep text": {"~ resource \"a\" \"b\" {\n" + strings.Repeat("~ x {\n", 1000), "nested more than 500"},
		"later format":  {`{"format_version":"2.0","resource_changes":[]}`, "format version is 2.0"},
		"old state":     {`{"version":3,"serial":1,"modules":[]}`, "version 3 state"},
		"later state":   {`{"version":5,"serial":1,"resources":[]}`, "version 5 state"},
		"encrypted":     {`{"serial":1,"lineage":"l","encrypted_data":"AAAA"}`, "encrypted"},
		"backend":       {`{"version":3,"backend":{"type":"s3"}}`, "state pull"},
	} {
		_, err := Diff(t.Context(), "plan.json", strings.NewReader(test.text))
		if err == nil || !strings.HasPrefix(err.Error(), "plan.json: ") || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), "; ") {
			t.Errorf("%s: got %v, want the file, %q and a next step", name, err, test.want)
		}
	}
}

func TestAFailedReadIsReportedAsSuch(t *testing.T) {
	failure := errors.New("input/output error")
	for _, name := range []string{"input.json", "input.txt"} {
		start := caseText(t, "terraform-runs/iam-s3-sg-import-block/"+name)[:8000]
		if _, err := Diff(t.Context(), name, io.MultiReader(strings.NewReader(start), iotest.ErrReader(failure))); !errors.Is(err, failure) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestCancellingEndsABlockedRead(t *testing.T) {
	reader, writer := io.Pipe()
	defer writer.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = writer.Write([]byte(`{"resource_changes":[`))
		cancel()
	}()
	if _, err := Diff(ctx, "-", reader); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheSizeLimitIsExact(t *testing.T) {
	for size, want := range map[int]error{10: nil, 11: ErrTooLarge} {
		_, err := io.ReadAll(&guard{ctx: t.Context(), source: bytes.NewReader(make([]byte, size)), left: 10})
		if !errors.Is(err, want) {
			t.Errorf("%d bytes: got %v, want %v", size, err, want)
		}
	}
}

type endless string

func (e endless) Read(p []byte) (n int, err error) {
	for n < len(p) {
		n += copy(p[n:], e)
	}
	return n, nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for want, input := range map[string]endless{
		"no plan, preview or state": endless(strings.Repeat("y", 4000) + "\n"),
		"line 1 is longer":          endless(strings.Repeat("y", 4000)),
	} {
		if _, err := Diff(t.Context(), "-", input); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzDiff(f *testing.F) {
	f.Add("log\n```\n{\"resource_changes\":[]}\n```\n")
	f.Add("[a] ~ resource \"a\" \"b\" {\n[b] {\"valid\":true,\"diagnostics\":[]}\n")
	f.Add(caseText(f, "terraform-pasted/databricks-job-run-as-generated/input.txt"))
	f.Fuzz(func(t *testing.T, text string) {
		if d, err := Diff(t.Context(), "input", strings.NewReader(text)); (d == nil) == (err == nil) {
			t.Fatalf("got %v and %v", d, err)
		}
	})
}
