//go:build unix

package export_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

const (
	queueProgram = `resource "aws_sqs_queue" "jobs" {
  password = "hunter22"
  name     = "jobs"
  delay    = 0
}
`
	queueState = `{"version":4,"serial":1,"lineage":"l","resources":[
{"mode":"managed","type":"aws_sqs_queue","name":"jobs","instances":[{"attributes":{"delay":5,"force_delete":null}}]}]}`
)

// site is a current folder with a program in "program" and a state in "given.json".
type site struct {
	testing.TB
	workspace *export.Workspace
}

func newSite(t testing.TB, files map[string]string) site {
	t.Chdir(t.TempDir())
	t.Setenv("SETTLE_STATE_DIR", t.TempDir())
	s := site{TB: t}
	s.put("program/main.tf", queueProgram)
	s.put("given.json", queueState)
	for name, content := range files {
		s.put(name, content)
	}
	return s.open("program", "given.json")
}

func (s site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s site) open(program, state string) site {
	var err error
	s.workspace, err = export.Open(model.Terraform, export.Options{Program: program, State: state})
	s.check(err)
	return s
}

func (s site) put(name, content string) {
	s.check(os.MkdirAll(filepath.Dir(name), 0o755))
	s.check(os.WriteFile(name, []byte(content), 0o640))
}

func (s site) files() map[string]string {
	files := map[string]string{}
	s.check(filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path) // a folder has no content
		files[path] = string(data)
		return err
	}))
	return files
}

func (s site) bundle(findings ...*model.Finding) *export.Bundle {
	s.Helper()
	bundle, err := s.workspace.Bundle(queueReview(findings...))
	s.check(err)
	return bundle
}

func (s site) wantIn(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// wantRefused checks that writing fails for the given reason, and changes nothing.
func (s site) wantRefused(bundle *export.Bundle, outDir, reason string) {
	s.Helper()
	before := s.files()
	s.wantIn(fmt.Sprint(bundle.Write(outDir, true)), reason)
	if after := s.files(); !maps.Equal(before, after) {
		s.Errorf("the files changed from %q to %q", before, after)
	}
}

func queueReview(findings ...*model.Finding) *model.Session {
	return &model.Session{Tool: model.Terraform, Resources: []*model.Resource{
		{Address: "aws_sqs_queue.jobs", Type: "aws_sqs_queue", Name: "jobs", Action: model.ActionUpdate, Findings: findings},
	}}
}

func differing(name string, method model.Method) *model.Finding {
	finding := &model.Finding{
		Properties: []model.Property{{Path: model.Path{}.Name(name), Live: model.NumberValue("5"), Planned: model.NumberValue("0")}},
		Class:      model.RealChange, Effect: model.EffectUpdate, Cause: model.CauseDiffers,
	}
	if method != "" {
		finding.Decision = &model.Decision{Method: method}
	}
	return finding
}

func keptDelay() *model.Finding { return differing("delay", model.KeepLive) }

func recordedFlag() *model.Finding {
	return &model.Finding{
		Properties: []model.Property{{Path: model.Path{}.Name("force_delete"), Live: model.NullValue(), Planned: model.BoolValue(false)}},
		Class:      model.EphemeralSetting, Effect: model.EffectNone, Cause: model.CauseNeverRead,
		Decision: &model.Decision{Method: model.Record},
	}
}

func TestExportWritesItsFolderAndNothingElse(t *testing.T) {
	s := newSite(t, nil)
	s.check(s.bundle(keptDelay(), recordedFlag()).Write("it's out", false))
	files := s.files()

	if files["program/main.tf"] != queueProgram || files["given.json"] != queueState {
		t.Error("the program or the given state changed")
	}
	s.wantIn(files["it's out/code.patch"], "-  delay    = 0\n+  delay    = 5\n")
	s.wantIn(files["it's out/state.json"], `"serial":2`, `"force_delete":false`)
	if info, err := os.Stat("it's out/state.json"); err != nil || info.Mode() != 0o600 {
		t.Errorf("state.json: %v, %v", info.Mode(), err)
	}
	next := files["it's out/NEXT.md"]
	s.wantIn(next, `/it'\''s out/code.patch'`)
	var order []int
	for _, command := range []string{"\ncd ", "terraform state pull", "git apply", "terraform state push", "terraform plan"} {
		order = append(order, strings.Index(next, command))
	}
	if order[0] < 0 || !slices.IsSorted(order) {
		t.Errorf("the commands are out of order:\n%s", next)
	}

	s.check(s.bundle(keptDelay(), recordedFlag()).Write("it's out", false))
	if !maps.Equal(files, s.files()) {
		t.Error("exporting twice changed something")
	}
}

func TestWritingInPlaceTwiceChangesNothingMore(t *testing.T) {
	s := newSite(t, nil)
	first := s.bundle(keptDelay(), differing("name", model.Suppress))
	s.check(first.Write("out", true))
	once := s.files()["program/main.tf"]
	s.wantIn(once, "delay    = 5", "ignore_changes = [name]")

	s.check(first.Write("out", true))
	s.check(s.bundle(keptDelay(), differing("name", model.Suppress)).Write("out", true))
	if twice := s.files()["program/main.tf"]; twice != once {
		t.Errorf("the program became\n%s", twice)
	}
	s.check(s.bundle(keptDelay(), differing("size", model.KeepLive)).Write("out", true))
	s.wantIn(s.files()["program/main.tf"], "ignore_changes = [name]", "size")
	if info, err := os.Stat("program/main.tf"); err != nil || info.Mode() != 0o640 {
		t.Errorf("main.tf: %v, %v", info.Mode(), err)
	}
}

func TestAProgramThatChangedIsRefusedAndThenReadAgain(t *testing.T) {
	s := newSite(t, nil)
	bundle := s.bundle(keptDelay(), recordedFlag())
	s.put("program/main.tf", "# new\n"+queueProgram)
	s.wantRefused(bundle, "out", "main.tf: it changed after it was read")

	s.check(s.bundle(keptDelay()).Write("out", true))
	s.wantIn(s.files()["program/main.tf"], "# new\n", "delay    = 5")
}

func TestAnEarlierExportGivesWayAndNothingIsLost(t *testing.T) {
	s := newSite(t, nil)
	s.check(s.bundle(keptDelay(), recordedFlag()).Write("out", true))
	s.put("out/NEXT.md", s.files()["out/NEXT.md"]+"Step 2 is done.\n")
	s.check(s.bundle(keptDelay()).Write("out", true))
	s.check(s.bundle().Write("out", false))
	files := s.files()
	s.wantIn(files["out/earlier/001-code.patch"], "-  delay    = 0\n")
	s.wantIn(files["out/earlier/001-NEXT.md"], "Step 2 is done.")
	if left, _ := filepath.Glob("out/[^.]*"); !slices.Equal(left, []string{"out/NEXT.md", "out/earlier"}) || len(files) != 10 {
		t.Errorf("there are %v", slices.Sorted(maps.Keys(files)))
	}
}

func TestNextUndoesTheEarlierExportsThatTheProgramHas(t *testing.T) {
	s := newSite(t, nil)
	s.check(s.bundle(differing("unapplied", model.KeepLive)).Write("out", false))
	s.check(s.bundle(keptDelay()).Write("out", true))
	s.check(s.bundle(differing("size", model.KeepLive)).Write("out", true))
	for range 2 {
		s.check(s.bundle(keptDelay()).Write("out", true))
		s.wantIn(s.files()["out/NEXT.md"], "003-code.patch", "002-code.patch")
	}
	for line := range strings.Lines(s.files()["out/NEXT.md"]) {
		if command, found := strings.CutPrefix(line, "git "); found {
			s.git(strings.Fields(strings.ReplaceAll(command, "'", ""))...)
		}
	}
	if got := s.files()["program/main.tf"]; got != queueProgram {
		t.Errorf("the program became\n%s", got)
	}
	if next := s.open("program", "").bundle().Next("out", false); strings.Contains(next, "undo") {
		t.Error(next)
	}
}

func (s site) git(args ...string) string {
	s.Helper()
	output, err := exec.Command("git", args...).CombinedOutput()
	if err != nil {
		s.Fatalf("git %v: %v: %s", args, err, output)
	}
	return string(output)
}

func TestNoStateEntersGit(t *testing.T) {
	s := newSite(t, map[string]string{"out/.gitignore": "mine"})
	s.git("init", "-q")
	bundle := s.bundle(keptDelay(), recordedFlag())
	s.check(bundle.Write("out", false))
	_, fingerprint, _ := strings.Cut(bundle.Next("out", false), "check-state ")
	backup, err := export.CheckBackend([]byte(queueState), fingerprint[:24], "out")
	s.check(err)
	s.git("add", "out")
	if got := s.git("ls-files"); got != "out/.gitignore\nout/NEXT.md\nout/code.patch\n" || s.files()[backup] != queueState {
		t.Errorf("git has\n%s", got)
	}
	s.wantIn(s.files()["out/.gitignore"], "mine\n")

	_, err = export.CheckBackend([]byte(strings.Replace(queueState, `"serial":1`, `"serial":2`, 1)), fingerprint[:24], "out")
	s.wantIn(fmt.Sprint(err), "changed since")
	s.git("add", "--force", "out/state.json")
	s.wantRefused(bundle, "out", "git tracks")
}

func TestThePushOfAReplacedExportStops(t *testing.T) {
	s := newSite(t, nil)
	bundle := s.bundle(recordedFlag())
	s.check(bundle.Write("out", false))
	_, fingerprint, _ := strings.Cut(bundle.Next("out", false), "check-state ")
	s.check(s.bundle(keptDelay()).Write("out", false))
	_, err := export.CheckBackend([]byte(queueState), fingerprint[:24], "out")
	s.wantIn(fmt.Sprint(err), "a later export")
}

func TestNextShowsWhatPeopleWrote(t *testing.T) {
	s, finding := newSite(t, nil), keptDelay()
	finding.Notes, finding.Decision.Note = []model.Note{{Author: "support", Text: "Do not apply\n# yet"}}, "As agreed"
	session := queueReview(finding)
	session.Resources[0].Notes = []model.Note{{Text: "Owned by billing"}}
	bundle, err := s.workspace.Bundle(session)
	s.check(err)
	before, _, _ := strings.Cut(bundle.Next("out", false), "## Commands")
	if s.wantIn(before, "from support: Do not apply", "As agreed", "Owned by billing"); strings.Contains(before, "\n# yet") {
		t.Error(before)
	}
}

func TestTheUsersFilesAreNeverOverwritten(t *testing.T) {
	s := newSite(t, map[string]string{"a/state.json": queueState, "b/NEXT.md": "mine", "c/code.patch": "mine", "d/state.json/x": ""})
	s.check(os.Mkdir("e", 0o755))
	s.check(os.Symlink("../elsewhere", "e/code.patch"))
	bundle := s.bundle(keptDelay(), recordedFlag())
	for _, outDir := range []string{"a", "b", "c", "d", "e"} {
		s.wantRefused(bundle, outDir, "not written by settle")
	}
	s.wantRefused(bundle, "given.json", "it is a file")
	s.wantRefused(bundle, "given.json/out", "not a directory")
	s.wantRefused(bundle, "new/"+strings.Repeat("x", 300), "too long")

	s = s.open("program", "a/state.json")
	s.wantRefused(s.bundle(recordedFlag()), "a", "the state that was given")
	s.check(s.bundle(keptDelay()).Write("a", false))
	s.wantIn(s.files()["a/state.json"], queueState)
}

func TestAnEditBesideASecretIsMadeOnlyInPlaceAndLeavesNoCopy(t *testing.T) {
	s := newSite(t, map[string]string{"program/main.tf": strings.Replace(queueProgram, "delay    = 0", `delay    = 0 # password = "hunter23"`, 1)})
	bundle := s.bundle(keptDelay())
	if want := (export.Counts{InPlaceOnly: 1}); bundle.Counts != want {
		t.Errorf("the counts are %+v", bundle.Counts)
	}
	s.wantIn(bundle.Next("out", false), "--write", "# Not to be pasted", "#   delay = 5")

	s.check(bundle.Write("out", true))
	files := s.files()
	s.wantIn(files["program/main.tf"], `delay    = 5 # password = "hunter23"`)
	s.wantIn(files["out/NEXT.md"], "changed.txt")
	s.wantIn(files["out/changed.txt"], "line 4\n-  delay    = 0 #", "+  delay    = 5 #")
	delete(files, "program/main.tf")
	kept, _ := filepath.Glob(os.Getenv("SETTLE_STATE_DIR") + "/*/*")
	if _, partial := files["out/code.patch"]; partial || len(kept) > 0 || strings.Contains(fmt.Sprint(files), "hunter2") {
		t.Errorf("a secret or a partial patch is left in %q or %q", files, kept)
	}

	s.check(s.bundle(keptDelay()).Write("out", true))
	s.wantIn(s.files()["out/earlier/001-changed.txt"], files["out/changed.txt"])
}

func TestASecretThatTheCodeSpellsOutIsNotErased(t *testing.T) {
	removal := differing("password", model.Remove)
	removal.Properties[0].Planned = model.SecretValue("")
	s := newSite(t, nil)
	bundle := s.bundle(keptDelay(), removal)
	if want := (export.Counts{Code: 1, ByHand: 1}); bundle.Counts != want {
		t.Errorf("the counts are %+v", bundle.Counts)
	}
	s.wantIn(s.workspace.Preview(queueReview().Resources[0], removal, *removal.Decision).Refusal, "would erase a secret")
	s.check(bundle.Write("out", true))
	s.wantIn(s.files()["program/main.tf"], `password = "hunter22"`, "delay    = 5")

	pair := differing("password", model.KeepSide)
	pair.Class = model.ConflictingPair
	pair.Tie([]model.Side{{Remove: []model.Path{model.Path{}.Name("password")}}}, nil)
	if counts := newSite(t, nil).bundle(pair).Counts; counts.ByHand != 1 {
		t.Errorf("the counts for a side of a pair are %+v", counts)
	}

	s = newSite(t, map[string]string{"program/main.tf": strings.Replace(queueProgram, `"hunter22"`, "var.password", 1) + "variable \"password\" {}\n"})
	s.wantIn(s.bundle(removal).Patch, "-  password = var.password")
}

func TestHalfADecisionIsNotMade(t *testing.T) {
	s := newSite(t, nil)
	pair := differing("delay", model.KeepSide)
	pair.Class = model.ConflictingPair
	pair.Tie([]model.Side{{
		Remove: []model.Path{model.Path{}.Name("delay")},
		Set:    []model.Property{{Path: model.Path{}.Name("not an identifier"), Live: model.BoolValue(true)}},
	}}, nil)
	if bundle := s.bundle(pair); bundle.Patch != "" || bundle.Counts.ByHand != 1 {
		t.Errorf("got %+v and\n%s", bundle.Counts, bundle.Patch)
	}
}

func TestWhatIsHarmlessOnlyAsFarAsKnownIsCountedApart(t *testing.T) {
	accepted := func(name string, call model.Call) *model.Finding {
		f := differing(name, model.Accept)
		f.Effect, f.Call = model.EffectNone, call
		return f
	}
	bundle := newSite(t, nil).bundle(accepted("a", model.CallSilent), accepted("b", model.CallRestates), accepted("c", model.CallUnknown))
	if want := (export.Counts{Harmless: 2, Presumed: 1}); bundle.Counts != want {
		t.Errorf("the counts are %+v", bundle.Counts)
	}
}

func TestNextTellsWhatIsLeft(t *testing.T) {
	s := newSite(t, nil).open("", "")
	session := queueReview(keptDelay(), recordedFlag(), differing("size", model.Accept), differing("a\x1b[2J```\n# b", ""))
	session.Engine = "curl evil"
	session.Resources[0].Importing = true
	session.Resources = append(session.Resources, &model.Resource{Address: "aws_vpc.main", Action: model.ActionDelete})
	session.Warnings = []model.Warning{{Message: "See <script> and\n```sh\nrm x\n``` with token=hunter22"}}
	bundle, err := s.workspace.Bundle(session)
	s.check(err)

	if want := (export.Counts{ByHand: 2, Live: 1, Undecided: 1}); bundle.Counts != want {
		t.Errorf("the counts are %+v", bundle.Counts)
	}
	next := bundle.Next("out", false)
	s.wantIn(next, "delay = 5", "`size`: **changes the live resource**", "## Still undecided", "two steps", "**delete**", "`<script>`")
	for _, unsafe := range []string{"\x1b", "\n# b", "\nrm x", "curl", "hunter22"} {
		if strings.Contains(next, unsafe) {
			t.Errorf("%q is in\n%s", unsafe, next)
		}
	}
}

func TestNextTellsWhyADecisionMadeNoEdit(t *testing.T) {
	stale, disputed := differing("size", ""), differing("delay", "")
	stale.Stale = &model.Decision{Method: model.KeepLive}
	disputed.SetDisputed([]model.Decision{{Method: model.KeepLive}, {Method: model.Accept}})
	s := newSite(t, nil)
	s.wantIn(s.bundle(stale, disputed).Next("out", false),
		"`size`: **changes the live resource**. Its decision was made on another diff",
		"`delay`: **changes the live resource**. The reviews disagree on it")
}

func TestWhatIsIgnoredForOneInstanceIsNotLeftForAnother(t *testing.T) {
	s := newSite(t, map[string]string{"program/main.tf": `resource "aws_sqs_queue" "jobs" {
  count = 2
  delay = 0
  size  = 0
}
resource "aws_sqs_queue" "mail" {
  delay = 0
}
`}).open("program", "")
	queue := func(name string, findings ...*model.Finding) *model.Resource {
		return &model.Resource{Address: "aws_sqs_queue." + name, Type: "aws_sqs_queue", Action: model.ActionUpdate, Findings: findings}
	}
	bundle, err := s.workspace.Bundle(&model.Session{Tool: model.Terraform, Resources: []*model.Resource{
		queue("jobs[0]", differing("delay", model.Suppress)),
		queue("jobs[1]", differing("delay", ""), differing("size", "")),
		queue("mail", differing("delay", "")),
	}})
	s.check(err)

	if want := (export.Counts{Code: 2, Undecided: 2}); bundle.Counts != want || bundle.Pending() != 2 {
		t.Errorf("the counts are %+v, with %d pending", bundle.Counts, bundle.Pending())
	}
	s.wantIn(bundle.Next("out", false), "jobs[1]` `delay`: ignored along with", "jobs[1]` `size`: **changes", "mail` `delay`: **changes")
}

func TestNextTellsThatATypedValueTouchesTheCloud(t *testing.T) {
	for typed, want := range map[string]bool{"5": false, "7": true} {
		finding := keptDelay()
		finding.Decision = &model.Decision{Method: model.SetValue, Value: model.NumberValue(typed)}
		next := newSite(t, nil).bundle(finding).Next("out", false)
		_, live, _ := strings.Cut(next, "## Accepted, and not harmless")
		if live, _, _ = strings.Cut(live, "##"); strings.Contains(live, "`delay`: **changes the live resource**") != want {
			t.Errorf("for %s, got\n%s", typed, next)
		}
	}
}

func TestNextNamesTheStack(t *testing.T) {
	for _, c := range []struct{ seen, given, want string }{
		{"prod", "", "pulumi preview --diff --stack prod\n"},
		{"prod", "acme/prod", "pulumi preview --diff --stack acme/prod\n"},
		{"a; b", "", "pulumi preview --diff\n"},
		{"--cwd", "", "pulumi preview --diff\n"},
	} {
		s := newSite(t, nil)
		workspace, err := export.Open(model.Pulumi, export.Options{Stack: c.given})
		s.check(err)
		bundle, err := workspace.Bundle(&model.Session{Tool: model.Pulumi, Stack: c.seen})
		s.check(err)
		s.wantIn(bundle.Next("out", false), c.want)
	}
}

func TestNextAsksForFmtOnlyIfAnEditMisalignsCode(t *testing.T) {
	for lines, want := range map[string]bool{
		"  name  = \"jobs\"\n  delay = 0\n":             true,
		"  delay = 0\n":                                 false,
		"  name  = \"jobs\"\n  delay = 0\n  old=true\n": false,
	} {
		s := newSite(t, map[string]string{"program/main.tf": "resource \"aws_sqs_queue\" \"jobs\" {\n" + lines + "}\n"})
		next := s.bundle(differing("delay", model.Remove)).Next("out", false)
		if strings.Contains(next, "terraform fmt -recursive") != want {
			t.Errorf("after an edit of\n%sNEXT.md is\n%s", lines, next)
		}
	}
}

func TestNextListsWhatTheNewDiffStillShows(t *testing.T) {
	s, session := newSite(t, nil).open("", ""), &model.Session{Tool: model.Pulumi}
	for i := range 32 {
		name, findings := fmt.Sprint("q", i), []*model.Finding{differing("a", model.Accept), differing("b", model.Accept)}
		findings[0].Effect, findings[1].Effect = model.EffectNone, model.EffectNone
		session.Resources = append(session.Resources,
			&model.Resource{Address: "urn:pulumi:dev::shop::aws:sqs:Queue::" + name, Type: "aws:sqs:Queue", Name: name, Findings: findings})
	}
	bundle, err := s.workspace.Bundle(session)
	s.check(err)
	s.wantIn(bundle.Next("out", false), "## Expected in the new diff", "- `aws:sqs:Queue q29`: `a`, `b`\n- And those of 2 more resources.")
}

func TestNextShowsATypedValue(t *testing.T) {
	s, typed := newSite(t, nil), differing("size", model.SetValue)
	typed.Decision.Value = model.NumberValue("7")
	s.wantIn(s.bundle(typed).Next("out", false), "`size`: set it to `7`")
}

func TestSharedReviewsAndOtherStatesMakeNoBundle(t *testing.T) {
	s := newSite(t, nil)
	shared, other := queueReview(keptDelay()), queueReview(recordedFlag())
	shared.Shared, other.Lineage = &model.Sharing{}, "other"
	for session, want := range map[*model.Session]string{shared: "stand-ins", other: "given.json does not go with this diff"} {
		_, err := s.workspace.Bundle(session)
		s.wantIn(fmt.Sprint(err), want)
	}
}

func TestPreviews(t *testing.T) {
	s := newSite(t, nil)
	show := func(s site, finding *model.Finding) string {
		p := s.workspace.Preview(queueReview().Resources[0], finding, *finding.Decision)
		return p.Place.File + "|" + p.Refusal + "|" + strings.Join(p.Lines, "\n")
	}
	s.wantIn(show(s, keptDelay()), "main.tf||", "-  delay    = 0\n+  delay    = 5", "password = (secret)")
	s.wantIn(show(s, recordedFlag()), "||-\"force_delete\": null\n+\"force_delete\": false")
	s.wantIn(show(s.open("", ""), keptDelay()), "|| resource \"aws_sqs_queue\" \"jobs\" {\n+  delay = 5\n }")
	s.wantIn(show(s.open("", ""), recordedFlag()), "--state")
}

func BenchmarkExport5000DecisionsIn500Files(b *testing.B) {
	files, session := map[string]string{}, &model.Session{Tool: model.Terraform}
	for i := range 5000 {
		name := fmt.Sprintf("q%d", i)
		files[fmt.Sprintf("program/f%d.tf", i/10)] += strings.ReplaceAll(queueProgram, "jobs", name)
		session.Resources = append(session.Resources, &model.Resource{
			Address: "aws_sqs_queue." + name, Type: "aws_sqs_queue", Name: name, Findings: []*model.Finding{keptDelay()},
		})
	}
	s := newSite(b, files)
	for b.Loop() {
		bundle, err := s.open("program", "").workspace.Bundle(session)
		if s.check(err); bundle.Counts.Code != 5000 {
			b.Fatalf("the counts are %+v", bundle.Counts)
		}
		s.check(bundle.Write("out", false))
	}
}

func TestRecordingARealChangeDoesNotAskForTheState(t *testing.T) {
	s := newSite(t, nil).open("", "")
	why := func(finding *model.Finding) string {
		return s.workspace.Weigh(queueReview().Resources[0], finding, model.Decision{Method: model.Record}).Unavailable
	}
	s.wantIn(why(keptDelay()), "undoes it")
	s.wantIn(why(recordedFlag()), "--state")
}

func TestAValueThatTheProgramNoLongerGivesIsNotRecorded(t *testing.T) {
	for value, byHand := range map[string]int{"true": 1, "false": 0, "var.force": 0, "local.on": 1, "!local.on": 0, "": 1} {
		program := queueProgram
		if value != "" {
			program = strings.Replace(program, "}", "  force_delete = "+value+"\n}", 1)
		}
		s, flag := newSite(t, map[string]string{"program/main.tf": program + "locals { on = true }\n"}), recordedFlag()
		flag.Properties[0].Origin = model.OriginProgram
		if preview := s.workspace.Preview(queueReview(flag).Resources[0], flag, *flag.Decision); (preview.Refusal != "") != (byHand == 1) {
			t.Errorf("with %s, the preview is %+v", value, preview)
		}
		bundle := s.bundle(flag)
		if data, _ := bundle.State(); bundle.Counts.ByHand != byHand || strings.Contains(string(data), `"force_delete":null`) != (byHand == 1) {
			t.Errorf("with %s, got %+v and %s", value, bundle.Counts, data)
		}
	}
}

func TestAStateThatCannotBePushedIsSaidSo(t *testing.T) {
	s := newSite(t, map[string]string{"given.json": `{"format_version":"1.0","values":{}}`})
	bundle := s.bundle(recordedFlag())
	if data, _ := bundle.State(); data != nil || bundle.Counts.ByHand != 1 {
		t.Errorf("got %+v and %s", bundle.Counts, data)
	}
	s.wantIn(s.bundle().Next("out", false), "`terraform state pull > state.json`")
}

func TestSnippetsAreInTheLanguageThatTheDiffPointsTo(t *testing.T) {
	workspace, err := export.Open(model.Pulumi, export.Options{})
	if err != nil {
		t.Fatal(err)
	}
	resource := &model.Resource{Type: "aws:sqs/queue:Queue", Name: "jobs", Source: model.Position{File: "__main__.py", Line: 7}}
	preview := workspace.Preview(resource, keptDelay(), model.Decision{Method: model.Suppress})
	if preview.Language != "python" || preview.Place != resource.Source || len(preview.Lines) != 2 ||
		!strings.HasPrefix(preview.Lines[0], " # In the options") || !strings.HasPrefix(preview.Lines[1], "+ignore_changes") {
		t.Errorf("got %+v", preview)
	}
}

func TestAnotherWorkspaceGetsNoEdits(t *testing.T) {
	s, session := newSite(t, map[string]string{"program/.terraform/environment": "staging"}), queueReview(keptDelay())
	session.Run.Workspace = "prod"
	_, err := s.workspace.Bundle(session)
	s.wantIn(fmt.Sprint(err), `"prod"`, `"staging"`)
}

func TestEditsUnderTheRootArePatchedFromIt(t *testing.T) {
	s := newSite(t, map[string]string{"env/main.tf": "module \"m\" {\n  source = \"../program\"\n}\n"})
	session := queueReview(keptDelay())
	session.Resources[0].Address = "module.m.aws_sqs_queue.jobs"
	bundleUnder := func(root string) *export.Bundle {
		workspace, err := export.Open(model.Terraform, export.Options{Program: "env", Root: root})
		s.check(err)
		bundle, err := workspace.Bundle(session)
		s.check(err)
		return bundle
	}
	if bundle := bundleUnder(""); len(bundle.Files()) > 0 || bundle.Counts.ByHand != 1 {
		t.Errorf("without a root: %+v", bundle.Counts)
	}
	s.check(bundleUnder(".").Write("out", true))
	s.wantIn(s.files()["program/main.tf"], "delay    = 5")
	s.wantIn(s.files()["out/NEXT.md"], "git -C ")
	if s.git("apply", "--reverse", "out/code.patch"); s.files()["program/main.tf"] != queueProgram {
		t.Errorf("undoing gave\n%s", s.files()["program/main.tf"])
	}
}
