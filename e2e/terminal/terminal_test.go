//go:build unix

package terminal

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const enter, ctrlC = "\r", "\x03"

func secretsCase(name string) string {
	return filepath.Join(cases, "terraform-runs", "secrets-db-terraform", name)
}

func TestTheDemoFromOpeningToExport(t *testing.T) {
	dir := t.TempDir()
	s := start(t, dir, nil, "demo", "--out", "mine")
	s.sees("Conflicting pair").sees("Real change").sees("(suggested)")
	s.press("E").sees("take the suggestion?").press(enter).sees("All are decided")
	s.press("x").sees("in a copy of the state").press(enter).sees("Exported to mine")
	s.press("qq").sees("Save before quitting?").press("d").exits(0).sees(filepath.Join("mine", "NEXT.md"))
	if patch := read(t, dir, "mine", "code.patch"); !strings.Contains(patch, "+ci_session = 14400") {
		t.Errorf("code.patch:\n%s", patch)
	}
	start(t, dir, nil, "demo").sees("decided").press("q").exits(0)
	if kept, _ := filepath.Glob(filepath.Join(dir, "settle-demo-*")); len(kept) != 1 {
		t.Errorf("only the program that was exported for should be kept: %v", kept)
	}
}

func TestAPipedDiffIsDecidedSavedAndResumed(t *testing.T) {
	dir := t.TempDir()
	s := start(t, dir, strings.NewReader(read(t, secretsCase("input.json"))))
	s.sees("0/12 decided").press(enter).sees("1/12 decided").press("wq").exits(0).sees("settle settle.review.json")
	start(t, dir, nil, "settle.review.json").sees("1/12 decided").press("q").exits(0)
}

// Lip Gloss follows its question about the background with one about the cursor, and waits for both.
func TestNothingWaitsForTheTerminalToAnswer(t *testing.T) {
	const cursorQuestion, backgroundQuestion = "\x1b[6n", "\x1b]11;?"
	if out := start(t, t.TempDir(), nil, "--version").exits(0).sees("settle version").all.String(); strings.Contains(out, "\x1b") {
		t.Errorf("--version wrote %q", out)
	}
	out := start(t, t.TempDir(), nil, secretsCase("input.json")).sees("decided").press("q").exits(0).all.String()
	if strings.Contains(out, cursorQuestion) || strings.Count(out, backgroundQuestion) != 1 {
		t.Errorf("the screen wrote %q", out[:min(len(out), 200)])
	}
}

func TestALateAnswerPressesNoKey(t *testing.T) {
	s := start(t, t.TempDir(), nil, secretsCase("input.json")).sees("0/12 decided")
	s.press("\x1b]11;rgb:aaaa/aaaa/aaaa\x1b\\").sees("0/12 decided").press("q").exits(0)
}

func TestWorkSurvivesHoweverTheProgramEnds(t *testing.T) {
	for name, end := range map[string]func(*session){
		"ctrl-c":          func(s *session) { s.press(ctrlC).exits(0).sees("unsaved work is kept") },
		"terminated":      func(s *session) { s.signal(syscall.SIGTERM).exits(1).sees("unsaved work is kept") },
		"terminal closed": func(s *session) { s.hangUp().wait() },
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			end(start(t, dir, nil, secretsCase("input.json")).sees("0/12 decided").press(enter + enter).sees("2/12 decided"))
			s := start(t, dir, nil, secretsCase("input.json")).sees("Restore unsaved work?")
			s.press(enter).sees("2/12 decided").press("qd").exits(0)
			start(t, dir, nil, secretsCase("input.json")).sees("enter suggested").press("q").exits(0)
		})
	}
}

func TestLoadingShowsProgressAndCanBeCancelled(t *testing.T) {
	pipe, upstream, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	defer upstream.Close()
	s := start(t, t.TempDir(), pipe)
	if _, err := upstream.WriteString(read(t, secretsCase("input.json"))[:10_000]); err != nil {
		t.Fatal(err)
	}
	s.sees("Ctrl-C cancels").press(ctrlC).exits(1).sees("interrupted")
}

func TestTheEditorGetsTheTerminalAndGivesItBack(t *testing.T) {
	dir := t.TempDir()
	script := "#!/bin/sh\necho editing\nread -r line\necho \"$line\" > \"$1\"\n"
	if err := os.WriteFile(filepath.Join(dir, "editor"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	s := start(t, dir, strings.NewReader(read(t, secretsCase("input.json")))).sees("decided")
	s.press("/description" + enter + "e").sees("editing").press("Signs webhooks" + enter).sees(`write "Signs webhooks"`)
	s.press(enter).sees("1/12 decided").press("qd").exits(0)
}

func TestWithoutATerminalItPrintsAReport(t *testing.T) {
	out, err := exec.Command(binary, secretsCase("input.json")).Output()
	if err != nil || !strings.Contains(string(out), "deletion_protection") || strings.Contains(string(out), "\x1b") {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestABadThemeIsAUsageError(t *testing.T) {
	start(t, t.TempDir(), nil, "demo", "--theme", "drak").exits(2).sees("the themes are dark, light")
}

// BenchmarkFirstScreen is the time from starting the binary to a small diff's findings on screen.
func BenchmarkFirstScreen(b *testing.B) {
	dir := b.TempDir()
	for b.Loop() {
		s := start(b, dir, nil, secretsCase("input.json"), "--program", secretsCase("program")).sees("(suggested)")
		b.StopTimer()
		s.press("q").exits(0)
		b.StartTimer()
	}
}
