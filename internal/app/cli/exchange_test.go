package cli_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/settle/diffengine"
	"example.com/settle/export"
	"example.com/settle/internal/app/cli"
	"example.com/settle/internal/app/store"
	"example.com/settle/model"
)

const exchangeCases = "../../../testdata/cases"

// party is someone who runs settle, with a folder of their own.
type party struct {
	*testing.T
	binary string // empty to run settle in this process
	dir    string
}

func newParty(t *testing.T, binary string) party { return party{t, binary, t.TempDir()} }

func (p party) path(name string) string { return filepath.Join(p.dir, name) }

func (p party) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

// try returns the exit code, with standard output and then standard error.
func (p party) try(args ...string) (int, string) {
	p.Helper()
	var stdout, stderr bytes.Buffer
	if p.binary == "" {
		code := cli.Main(args, strings.NewReader(""), &stdout, &stderr)
		return code, stdout.String() + stderr.String()
	}
	command := exec.CommandContext(p.Context(), p.binary, args...)
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		p.Fatal(err)
	}
	return command.ProcessState.ExitCode(), stdout.String() + stderr.String()
}

func (p party) run(args ...string) string {
	p.Helper()
	code, output := p.try(args...)
	if code != 0 {
		p.Fatalf("settle %s: exit %d\n%s", strings.Join(args, " "), code, output)
	}
	return output
}

// read returns a file of the party's folder, or "" if there is none.
func (p party) read(name string) string {
	p.Helper()
	data, err := os.ReadFile(p.path(name))
	if !errors.Is(err, fs.ErrNotExist) {
		p.check(err)
	}
	return string(data)
}

func (p party) open(name string) *model.Session {
	p.Helper()
	data, err := os.ReadFile(p.path(name))
	p.check(err)
	session, err := model.ReadSession(bytes.NewReader(data))
	p.check(err)
	return session
}

// decide takes every suggestion, as someone with no program or state sees them. In place of keeping
// a live string, it types that string with a suffix.
func (p party) decide(session *model.Session, name string) {
	p.Helper()
	workspace, err := export.Open(session.Tool, export.Options{})
	p.check(err)
	for resource, finding := range session.Findings() {
		decision, ok := workspace.Suggest(resource, finding)
		if live := finding.Properties[0].Live; decision.Method == model.KeepLive && live.Kind() == model.String {
			decision = model.Decision{Method: model.SetValue, Value: model.StringValue(live.Text() + "-v2")}
		}
		if decision.Author, decision.Time = "support", time.Now(); ok {
			finding.Decision = &decision
		}
		finding.Notes = append(finding.Notes, model.Note{Author: "support", Text: "Looked at " + resource.Name + "."})
	}
	p.check(os.RemoveAll(p.path(name)))
	p.check(store.Replace(p.path(name), session))
}

func (p party) review(inputs ...string) *model.Session {
	p.Helper()
	var opened []diffengine.Input
	for _, name := range inputs {
		data, err := os.ReadFile(name)
		p.check(err)
		opened = append(opened, diffengine.Input{Name: name, Reader: bytes.NewReader(data)})
	}
	session, err := diffengine.Review(p.Context(), opened, diffengine.Options{})
	p.check(err)
	return session
}

func TestAnAnswerInAMessage(t *testing.T) {
	enterDatabaseImport(t)
	p := party{T: t, dir: "."}
	p.run("share", "input.json", "--out", "ticket.json")
	p.decide(p.open("ticket.json"), "answer.json")
	answer := p.read("answer.json")
	for text, want := range map[string]string{
		"Hi {all},\n```json\n" + answer + "```\nSam":            "decisions taken",
		answer + "\n-- \nSam":                                   "decisions taken",
		"> " + strings.ReplaceAll(answer, "\n", "\r\n> "):       "decisions taken",
		"Hi,\n" + answer[:len(answer)/2]:                        "as an attachment",
		strings.ReplaceAll(answer, `"`, "&quot;"):               "as an attachment",
		strings.ReplaceAll(answer, "  ", "\u00a0 "):             "decisions taken",
		"Here it is: " + strings.ReplaceAll(answer, "\n", ""):   "decisions taken",
		strings.Repeat("Received: by a server\n", 300) + answer: "a file of its own",
		answer + "You wrote:\n" + p.read("ticket.json"):         "a file of its own",
		answer + p.read("input.json"):                           "a file of its own",
	} {
		p.check(os.WriteFile("mail.txt", []byte(text), 0o600))
		if code, output := p.try("report", "input.json", "mail.txt"); !strings.Contains(output, want) || (code == 0) != (want == "decisions taken") {
			t.Errorf("%.40q: exit %d, want %q in %.300s", text, code, want, output)
		}
	}
}

func TestAnswersOfTwoRoundsMergeAlikeInEitherOrder(t *testing.T) {
	enterDatabaseImport(t)
	p := party{T: t, dir: "."}
	p.run("share", "input.json", "--out", "ticket.json")
	p.decide(p.open("ticket.json"), "first.json")
	p.run("share", "input.json", "first.json", "--out", "second.json")
	want := p.run("report", "input.json", "first.json", "second.json")
	if got := p.run("report", "input.json", "second.json", "first.json"); got != want || strings.Contains(got, "anon-") {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestADecisionThatTheAnswerDroppedIsNamed(t *testing.T) {
	enterDatabaseImport(t)
	p := party{T: t, dir: "."}
	p.decide(p.review("input.json"), "mine.json")
	p.run("share", "input.json", "mine.json", "--out", "ticket.json")
	if got := p.run("report", "input.json", "mine.json", "ticket.json"); strings.Contains(got, "dropped") {
		t.Errorf("nothing was dropped, but got\n%s", got)
	}
	answer := p.open("ticket.json")
	for _, finding := range answer.Findings() {
		if finding.Title() == "deletion_protection" {
			finding.Decision = nil
		}
	}
	p.check(store.Replace("answer.json", answer))
	const want = "on 1 finding, where that of mine.json stands: aws_db_instance.ledger deletion_protection\n"
	if got := p.run("report", "input.json", "mine.json", "answer.json"); !strings.Contains(got, want) {
		t.Errorf("got\n%s\nwant %q", got, want)
	}
}

func TestVerifyingAnAnswerAloneAsksForTheOriginal(t *testing.T) {
	enterDatabaseImport(t)
	p := newParty(t, "")
	p.run("share", "input.json", "--out", p.path("answer.json"))
	for _, dir := range []string{".", p.dir} {
		t.Chdir(dir)
		if code, output := p.try("verify", p.path("answer.json")); code != 1 || !strings.Contains(output, "settle verify ORIGINAL SHARED") {
			t.Errorf("exit %d: %s", code, output)
		}
	}
}

func TestVerifyRefusesItsOutputBeforeThePreview(t *testing.T) {
	enterDatabaseImport(t)
	t.Setenv("PATH", t.TempDir())
	p := party{T: t, dir: "."}
	p.run("share", "input.json", "--out", "ticket.json")
	for out, want := range map[string]string{
		"ticket.json": "never replace each other", "input.json": "is not a review", "missing/after.json": "cannot write missing/after.json",
	} {
		if code, output := p.try("verify", "input.json", "--program", "program", "--out", out); code != 1 || !strings.Contains(output, want) {
			t.Errorf("--out %s: exit %d: %s", out, code, output)
		}
	}
}

func TestExchangeThroughTheBinary(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "settle.exe")
	if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "../../..").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, name := range []string{
		"terraform-runs/secrets-db-terraform", "terraform-runs/module-count-foreach", "terraform-runs/iam-s3-sg-import-block",
		"pulumi-runs/queue-bucket-role-secret-import-option", "pulumi-runs/subnet-zone-conflict",
	} {
		t.Run(name, func(t *testing.T) {
			diff, program := filepath.Join(exchangeCases, name, "input.json"), filepath.Join(exchangeCases, name, "program")
			customer, support := newParty(t, binary), newParty(t, binary)
			customer.run("share", diff, "--out", support.path("ticket.json"))

			support.decide(support.open("ticket.json"), "answer.json")
			answer := support.path("answer.json")
			if report := support.run("report", answer); !strings.Contains(report, "Looked at anon-") {
				t.Errorf("the report lacks the notes:\n%s", report)
			}
			if code, output := support.try("export", answer, "--out", support.path("out")); code != 1 || support.read("out/NEXT.md") != "" {
				t.Errorf("the answer alone was exported:\n%s", output)
			}

			customer.run("export", diff, answer, "--program", program, "--out", customer.path("answered"))
			customer.decide(customer.review(diff), "own.json")
			customer.run("export", diff, customer.path("own.json"), "--program", program, "--out", customer.path("own"))
			if got, want := customer.read("answered/code.patch"), customer.read("own/code.patch"); got != want || want == "" {
				t.Errorf("the answer gives\n%s\nand deciding on the original gives\n%s", got, want)
			}
			if all := customer.read("answered/NEXT.md") + customer.run("report", answer, diff); strings.Contains(all, "anon-") {
				t.Errorf("a stand-in came back:\n%s", all)
			}
		})
	}
	t.Run("a closed pipe does not hide the gate", func(t *testing.T) {
		p := newParty(t, binary)
		reader, writer, err := os.Pipe()
		p.check(err)
		p.check(reader.Close())
		defer writer.Close()
		command := exec.CommandContext(t.Context(), binary, "report", "--fail-on", "update", exchangeCases+"/core/instance-replaced-after-import/input.txt")
		command.Stdout = writer
		if err := command.Run(); command.ProcessState.ExitCode() != 3 {
			t.Errorf("got %v, want exit 3", err)
		}
	})
}

var (
	fixtureSecret = regexp.MustCompile(`(fixture|fake)-\w+`)
	// fixtureIdentity matches what is shaped like an account id, a resource id, an IP or e-mail address, or a UUID.
	fixtureIdentity = regexp.MustCompile(`\b\d{12}\b|\b[a-z]+-[0-9a-f]{8,17}\b|\b[1-9]\d*(\.\d+){3}\b|\w@\w|[0-9a-f]{8}-[0-9a-f]{4}-`)
	fixtureName     = regexp.MustCompile(`(?i)acme|heron|larkspur|fernlight|courseware|storefront|handbook|warehouse|payments`)
)

func TestExchangeGivesNothingAway(t *testing.T) {
	var inputs []string
	for _, pattern := range []string{"input*", "state.json"} {
		found, err := filepath.Glob(filepath.Join(exchangeCases, "*", "*", pattern))
		if err != nil || len(found) == 0 {
			t.Fatalf("no case has %s: %v", pattern, err)
		}
		inputs = append(inputs, found...)
	}
	for _, input := range inputs {
		t.Run(strings.TrimPrefix(filepath.ToSlash(input), exchangeCases+"/"), func(t *testing.T) {
			t.Parallel()
			p := newParty(t, "")
			original := p.review(input)
			p.check(store.Replace(p.path("review.json"), original))
			shared := p.run("share", p.path("review.json"), "--out", p.path("shared.json"))
			shared = strings.ReplaceAll(shared, p.dir, "") + p.read("shared.json")
			all := p.read("review.json") + shared
			for _, format := range []string{"text", "json", "markdown", "html"} {
				all += p.run("report", p.path("review.json"), "--format", format)
			}
			if leaks := slices.Concat(
				fixtureSecret.FindAllString(all, 3), fixtureIdentity.FindAllString(shared, 3), fixtureName.FindAllString(shared, 3),
			); leaks != nil {
				t.Errorf("it gives away %q", leaks)
			}

			answer := p.open("shared.json")
			if got, want := judgements(answer), judgements(original); !slices.Equal(got, want) || answer.Verdict() != original.Verdict() {
				t.Errorf("shared, it has %q in place of %q", got, want)
			}
			for _, finding := range answer.Findings() {
				finding.Decision = &model.Decision{Method: model.Accept}
			}
			notice, err := export.Adopt(original, answer)
			if verdict := original.Verdict(); err != nil || verdict.Decided != verdict.Findings {
				t.Errorf("not every decision came back: %s %v", notice, err)
			}
		})
	}
}

func judgements(session *model.Session) (list []string) {
	for resource, finding := range session.Findings() {
		list = append(list, fmt.Sprint(resource.Action, " ", finding.Properties[0].Path.Root(), " ", finding.Class, " ", finding.Effect))
	}
	slices.Sort(list)
	return list
}

func TestAnAnswerSharedWithoutTheProgramOpensBesideIt(t *testing.T) {
	p, run := newParty(t, ""), filepath.Join(exchangeCases, "terraform-runs/compute-generate-config")
	diff := filepath.Join(run, "input.validate.json") // the program adds findings to it, and so stand-ins
	p.run("share", diff, "--out", p.path("ticket.json"))
	p.decide(p.open("ticket.json"), "answer.json")
	p.run("export", diff, p.path("answer.json"), "--program", filepath.Join(run, "program"), "--out", p.path("out"))
	if patch := p.read("out/code.patch"); !strings.Contains(patch, "\n-  name_prefix") || strings.Contains(patch, "anon-") {
		t.Errorf("code.patch:\n%s", patch)
	}
}

func TestWhatAForkAddsIsHiddenAndMapsBack(t *testing.T) {
	p := newParty(t, "")
	change := func(typ, property string) string {
		return fmt.Sprintf(`{"address": "%s.a", "mode": "managed", "type": %[1]q, "name": "a", "change": {"actions": ["update"],
			"importing": {"id": "x1"}, "before": {%q: "one"}, "after": {%[2]q: "two"}}}`, typ, property)
	}
	plan := `{"format_version": "1.2", "resource_changes": [` + strings.Join([]string{
		change("aws_vpc", "zorbl_mode"), change("aws_quux_gateway", "name"), change("gitlab_project", "frob_level"),
		change("digitalocean_droplet", "droplet_agent"),
	}, ",") + `]}`
	if err := os.WriteFile(p.path("plan.json"), []byte(plan), 0o600); err != nil {
		t.Fatal(err)
	}
	shared := p.run("share", p.path("plan.json"), "--out", p.path("ticket.json")) + p.read("ticket.json")
	p.decide(p.open("ticket.json"), "answer.json")
	back := p.run("report", p.path("plan.json"), p.path("answer.json"))
	for name, stays := range map[string]bool{"zorbl": false, "quux": false, "frob": false, "gitlab_project": true, "digitalocean_droplet": true, "droplet_agent": true} {
		if strings.Contains(shared, name) != stays {
			t.Errorf("%s stays: %v", name, !stays)
		}
	}
	if strings.Count(back, "Looked at") != 4 || strings.Contains(back, "anon-") {
		t.Errorf("the answer does not map back:\n%s", back)
	}
}

func TestExchangeRefusesTheAnswerToAnotherDiff(t *testing.T) {
	p := newParty(t, "")
	diff := filepath.Join(exchangeCases, "terraform-runs/secrets-db-terraform/input.json")
	p.run("share", diff, "--out", p.path("answer.json"))
	data, err := os.ReadFile(diff)
	p.check(err)
	p.check(os.WriteFile(p.path("other.json"), bytes.ReplaceAll(data, []byte("larkspur"), []byte("foxglove")), 0o600))
	if code, output := p.try("report", p.path("other.json"), p.path("answer.json")); code != 1 || !strings.Contains(output, "do not fit") {
		t.Errorf("exit %d\n%s", code, output)
	}
	if code, output := p.try("share", diff, "--out", p.path("other.json")); code != 1 || !strings.Contains(p.read("other.json"), "foxglove") {
		t.Errorf("share overwrote a plan: exit %d\n%s", code, output)
	}
}

func TestExchangeTreatsAReviewAsData(t *testing.T) {
	const markup = "\x1b]0;title\a\u009b2J\u202e<script>x</script>\n# heading ${file(\"a\")}"
	p := newParty(t, "")
	source := filepath.Join(exchangeCases, "terraform-runs/secrets-db-terraform")
	p.check(os.CopyFS(p.path("program"), os.DirFS(filepath.Join(source, "program"))))
	outside := p.read("program/main.tf")
	p.check(os.WriteFile(p.path("outside.tf"), []byte(outside), 0o600))

	session := p.review(filepath.Join(source, "input.json"))
	notes := []model.Note{{Author: markup, Text: markup}}
	session.Inputs, session.Retired = []string{markup}, []model.Retired{{Address: markup, Title: markup, Notes: notes}}
	session.Warnings = []model.Warning{{Address: markup, Effect: model.EffectUpdate, Message: markup, Command: markup}}
	for resource, finding := range session.Findings() {
		resource.Source = model.Position{File: "../outside.tf", Line: 1}
		resource.Remarks, resource.KnockOn, finding.Reason, finding.Notes = []string{markup}, []string{markup}, markup, notes
		finding.Decision = &model.Decision{Method: model.SetValue, Value: model.StringValue(markup), Author: markup, Note: markup}
	}
	odd := *session.Clone().Resources[0]
	odd.Address, odd.Type, odd.Name = markup, markup, markup
	odd.Findings[0].Properties = []model.Property{{Path: model.Path{}.Name(markup).Key(markup), Live: model.StringValue(markup)}}
	session.Resources = append(session.Resources, &odd)
	p.check(store.Replace(p.path("review.json"), session))

	review := p.path("review.json")
	page := p.run("report", review, "--format", "html")
	all := page + p.run("report", review) + p.run("report", review, "--format", "json") + p.run("report", review, "--format", "markdown") +
		p.run("share", review, "--out", p.path("shared.json")) + p.read("shared.json") + p.read("review.json") +
		p.run("export", review, "--program", p.path("program"), "--out", p.path("out"), "--write") + p.read("out/NEXT.md")
	if strings.ContainsAny(all, "\x1b\a\u009b\u202e") || strings.Contains(page, "<script") {
		t.Error("a control character or a tag got through")
	}
	if markdown := p.run("report", review, "--format", "markdown"); strings.Contains(markdown, "\n# heading") {
		t.Error("a note made a heading")
	}
	if program := p.read("program/main.tf"); !strings.Contains(program, "$${file") || strings.Contains(program, " ${file") || p.read("outside.tf") != outside {
		t.Errorf("an expression was injected, or a file outside the program was written:\n%s", program)
	}
}

func TestReportGate(t *testing.T) {
	p := newParty(t, "")
	for _, c := range []struct {
		input                 string
		none, update, replace int
	}{
		{"pulumi-runs/asg-defaults-after-import/input.json", 0, 0, 0},
		{"terraform-runs/secrets-db-terraform/input.json", 0, 3, 0},
		{"terraform-runs/subnet-conflict-handwritten/input.txt", 0, 3, 3},
		{"core/instance-replaced-after-import/input.txt", 0, 3, 3},
	} {
		p.decide(p.review(filepath.Join(exchangeCases, c.input)), "decided.json")
		for level, want := range map[string]int{"none": c.none, "update": c.update, "replace": c.replace, "blocks": 2} {
			if code, output := p.try("report", p.path("decided.json"), "--fail-on", level); code != want {
				t.Errorf("%s with --fail-on %s: exit %d, want %d\n%s", c.input, level, code, want, output)
			}
		}
	}
}

func TestAReportGivesNoPlacesInAnotherStackOrProject(t *testing.T) {
	cases := filepath.Join("..", "..", "..", "testdata", "cases", "pulumi-runs")
	preview := filepath.Join(cases, "sdkv2-bridge-after-import", "input.json")
	p := generating(t, "Pulumi.yaml", "name: other\nruntime: yaml\n")
	for want, flags := range map[string][]string{
		`--stack names "staging"`: {"--program", filepath.Join(cases, "sdkv2-bridge-after-import", "program"), "--stack", "staging"},
		`holds "other"`:           {"--program", p.path("")},
	} {
		if code, output := p.try(append([]string{"report", preview}, flags...)...); code != 1 || !strings.Contains(output, want) {
			t.Errorf("%v: exit %d: %s", flags, code, output)
		}
	}
}

const importOnly = `{"format_version":"1.2","planned_values":{},"resource_changes":[{"address":"aws_db_instance.main","mode":"managed","type":"aws_db_instance","name":"main",
	"change":{"actions":["update"],"importing":{"id":"db"},"before":{"id":"db","backup_retention_period":7,"password":"sunshine"},
	"after":{"id":"db","backup_retention_period":1,"password":"sunshine"},"before_sensitive":{"password":true},"after_sensitive":{"password":true}}}]}`

func (p party) savedReview(change func(*model.Finding)) string {
	p.Helper()
	p.check(os.WriteFile(p.path("plan.json"), []byte(importOnly), 0o600))
	session, err := diffengine.Review(p.Context(), []diffengine.Input{{Name: "plan.json", Reader: strings.NewReader(importOnly)}}, diffengine.Options{})
	p.check(err)
	workspace, err := export.Open(model.Terraform, export.Options{Program: p.dir})
	p.check(err)
	workspace.Bind(session)
	change(session.Resources[0].Findings[0])
	_, err = store.New(p.path("review.json")).Save(session)
	p.check(err)
	return p.path("review.json")
}

func TestAReviewKeepsTheWorkspaceInWhichItWasMade(t *testing.T) {
	t.Setenv("TF_WORKSPACE", "")
	p := generating(t, "main.tf", `resource "aws_db_instance" "main" { backup_retention_period = 1 }`)
	p.check(os.Mkdir(p.path(".terraform"), 0o700))
	review := p.savedReview(func(*model.Finding) {})
	p.run("report", review, "--program", p.dir)
	p.check(os.WriteFile(p.path(".terraform/environment"), []byte("empty"), 0o600))
	for _, args := range [][]string{{"verify", review}, {"verify", p.path("plan.json"), review}, {"export", review, "--out", p.path("out")}} {
		if code, output := p.try(append(args, "--program", p.dir)...); code != 1 || !strings.Contains(output, `reviewed in the workspace "default"`) {
			t.Errorf("%v: exit %d: %s", args, code, output)
		}
	}
	t.Setenv("TF_WORKSPACE", "empty")
	p.run("report", p.path("plan.json"), review, "--program", p.dir)
}

func TestASavedNoteLosesTheSecretsOfTheDiffBesideIt(t *testing.T) {
	p := generating(t, "main.tf", "")
	review := p.savedReview(func(f *model.Finding) { f.Notes = []model.Note{{Author: "a", Text: "try sunshine first"}} })
	if output := p.run("report", p.path("plan.json"), review); strings.Contains(output, "sunshine") || !strings.Contains(output, " first") {
		t.Error(output)
	}
}

func TestAnEngineersLaterDecisionReplacesTheirEarlierOne(t *testing.T) {
	enterDatabaseImport(t)
	p := party{T: t, dir: "."}
	protection := func(s *model.Session) *model.Finding {
		for _, finding := range s.Findings() {
			if finding.Title() == "deletion_protection" {
				return finding
			}
		}
		t.Fatal("there is no such finding")
		return nil
	}
	answer := func(ticket, author string, method model.Method, second int64) *model.Session {
		s := p.open(ticket)
		protection(s).Decision = &model.Decision{Method: method, Author: author, Time: time.Unix(second, 0), Note: "as " + string(method)}
		return s
	}
	p.run("share", "input.json", "--out", "ticket.json")
	for authors, disputed := range map[[2]string]bool{{"sam", "sam"}: false, {"sam", "kim"}: true, {"root", "root"}: true} {
		first, second := answer("ticket.json", authors[0], model.Suppress, 100), answer("ticket.json", authors[1], model.KeepLive, 200)
		for _, answers := range [][]*model.Session{{first, second}, {second, first}, {first, second, first}} {
			own := p.review("input.json")
			for _, a := range answers {
				_, err := export.Adopt(own, a)
				p.check(err)
			}
			f := protection(own)
			replaced := f.Decision != nil && f.Decision.Method == model.KeepLive && len(f.Notes) == 1 && strings.Contains(f.Notes[0].Text, "as suppress")
			if replaced == disputed || disputed && len(f.Disputed()) != 2 {
				t.Errorf("%v: decided %+v, disputed %+v, noted %+v", authors, f.Decision, f.Disputed(), f.Notes)
			}
		}
	}
}
