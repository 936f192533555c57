package store

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"example.com/settle/model"
)

const saverVariable = "SETTLE_TEST_SAVE_FOR_EVER"

func TestMain(m *testing.M) {
	if path := os.Getenv(saverVariable); path != "" {
		saveForEver(path)
	}
	os.Exit(m.Run())
}

func review(findings int) *model.Session {
	resource := &model.Resource{Address: "aws_sqs_queue.jobs", Action: model.ActionUpdate}
	for i := range findings {
		resource.Findings = append(resource.Findings, &model.Finding{
			Properties: []model.Property{{Path: model.Path{}.Name("rule").Index(i), Live: model.StringValue("live-value")}},
			Class:      model.RealChange, Effect: model.EffectUpdate,
		})
	}
	return &model.Session{Tool: model.Terraform, Resources: []*model.Resource{resource}}
}

// decide takes one method for each finding, with "-" for none.
func decide(session *model.Session, methods string) *model.Session {
	for i, method := range strings.Fields(methods) {
		finding := session.Resources[0].Findings[i]
		if finding.Decision = nil; method != "-" {
			finding.Decision = &model.Decision{Method: model.Method(method)}
		}
	}
	return session
}

func methods(session *model.Session) string {
	var list []string
	for _, finding := range session.Findings() {
		if list = append(list, "-"); finding.Decision != nil {
			list[len(list)-1] = string(finding.Decision.Method)
		}
	}
	return strings.Join(list, " ")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path string) (*File, *model.Session) {
	t.Helper()
	base := []byte(content(t, path))
	file := Resume(path, base)
	session, err := file.decode(base)
	check(t, err)
	return file, session
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func TestSavingOverAChangedFileMergesAndKeepsAnUndo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "review.json")
	check(t, Replace(path, decide(review(3), "accept - -")))
	ourFile, ours := open(t, path)
	theirFile, theirs := open(t, path)
	_, err := theirFile.Save(decide(theirs, "accept suppress -"))
	check(t, err)

	finding := ours.Resources[0].Findings[1]
	merged, err := ourFile.Save(decide(ours, "- - remove"))
	check(t, err)
	if _, saved := open(t, path); methods(saved) != "- suppress remove" || finding.Decision == nil || merged != (model.Merged{Kept: 1}) {
		t.Errorf("saved %s, in memory %s, merged %v", methods(saved), methods(ours), merged)
	}
}

func TestANewFileMergesWithAReviewOfTheSameDiff(t *testing.T) {
	path := filepath.Join(t.TempDir(), "review.json")
	check(t, Replace(path, decide(review(2), "accept -")))
	_, err := New(path).Save(decide(review(2), "- suppress"))
	check(t, err)
	if _, saved := open(t, path); methods(saved) != "accept suppress" {
		t.Errorf("saved %s", methods(saved))
	}
}

func TestSaveLeavesOtherFilesAlone(t *testing.T) {
	encoded := func(session *model.Session) string {
		data, err := encode(session)
		check(t, err)
		return string(data)
	}
	shared := review(1)
	shared.Shared = &model.Sharing{DiffSeal: "0000"}
	for want, existing := range map[string]string{
		"is not a review": `{"format_version": "1.2"}`,
		"another diff":    encoded(review(2)),
		"shared review":   encoded(shared),
		"newer release":   strings.Replace(encoded(review(1)), `"version": 2`, `"version": 3`, 1),
		"damaged":         encoded(review(1))[:100],
	} {
		path := filepath.Join(t.TempDir(), "file.json")
		check(t, os.WriteFile(path, []byte(existing), 0o600))
		_, err := New(path).Save(review(1))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) || content(t, path) != existing {
			t.Errorf("got %v, want %q and the file as it was", err, want)
		}
	}
}

func TestTypedSecretsAreNotSaved(t *testing.T) {
	const leak = "postgres://app:fixture-hunter2@db/app"
	path, session := filepath.Join(t.TempDir(), "review.json"), review(1)
	finding := session.Resources[0].Findings[0]
	finding.Decision = &model.Decision{Method: model.SetValue, Value: model.ListValue(model.StringValue(leak)), Note: leak}
	finding.Notes = []model.Note{{Text: leak}}
	session.Retired = []model.Retired{{Notes: finding.Notes}}
	check(t, Replace(path, session))
	if _, saved := open(t, path); strings.Contains(content(t, path), "hunter2") || saved.Resources[0].Findings[0].Decision.Value.Known() {
		t.Error(content(t, path))
	}
	if finding.Notes[0].Text != leak || !finding.Decision.Value.Known() {
		t.Error("saving changed the session")
	}
}

func TestReplacingNeverLosesWork(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ticket.json")
	check(t, Replace(path, review(3)))
	check(t, Replace(path, decide(review(2), "accept -")))
	check(t, Replace(path, decide(review(2), "accept suppress")))
	answered := content(t, path)
	for _, session := range []*model.Session{review(2), review(1), decide(review(2), "accept accept")} {
		if err := Replace(path, session); err == nil || content(t, path) != answered {
			t.Errorf("%s replaced the answer: %v", methods(session), err)
		}
	}
}

func TestReplacingLetsGoOfWhatWasOverruled(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ticket.json")
	first, second := decide(review(1), "accept"), decide(review(1), "suppress")
	made := time.Date(2026, 1, 1, 9, 0, 0, 0, time.UTC)
	first.Resources[0].Findings[0].Decision.Time = made
	second.Resources[0].Findings[0].SetDropped([]model.Dropped{{Method: model.Accept, Time: made}})
	check(t, Replace(path, first))
	check(t, Replace(path, second))
	if _, saved := open(t, path); methods(saved) != "suppress" {
		t.Errorf("got %s", methods(saved))
	}
	if Replace(path, first) == nil {
		t.Error("the earlier ticket replaced the later")
	}
}

func TestAuthor(t *testing.T) {
	t.Setenv("SETTLE_AUTHOR", " support ")
	if got := Author(); got != "support" {
		t.Errorf("got %q", got)
	}
}

const killedFindings = 2000

// saveForEver saves a review that is all accepted and one that is all suppressed, in turn.
func saveForEver(path string) {
	base, err := read(path)
	file := Resume(path, base)
	sessions := []*model.Session{
		decide(review(killedFindings), strings.Repeat("accept ", killedFindings)),
		decide(review(killedFindings), strings.Repeat("suppress ", killedFindings)),
	}
	for i := 0; err == nil; i++ {
		_, err = file.Save(sessions[i%2])
		fmt.Println("saved")
	}
	os.Exit(1)
}

func TestAKillWhileSavingLeavesAWholeFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "review.json")
	whole := func() {
		_, session := open(t, path)
		if got := methods(session); strings.Count(got, "accept") != killedFindings && strings.Count(got, "suppress") != killedFindings {
			t.Fatal("the file mixes two saves")
		}
	}
	for round := range 12 {
		saver := exec.CommandContext(t.Context(), os.Args[0])
		saver.Env = append(os.Environ(), saverVariable+"="+path)
		progress, err := saver.StdoutPipe()
		check(t, err)
		check(t, saver.Start())
		_, err = bufio.NewReader(progress).ReadString('\n')
		check(t, err)
		whole() // a reader sees what a kill at that moment would leave
		time.Sleep(time.Duration(round) * time.Millisecond)
		check(t, saver.Process.Kill())
		if saver.Wait() == nil || runtime.GOOS != "windows" && saver.ProcessState.Exited() {
			t.Fatal("the process ended before it was killed")
		}
		whole()
	}
}
