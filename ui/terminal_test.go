package ui

import (
	"encoding/base64"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"example.com/settle/model"
	"example.com/settle/themes"
)

func TestTheTerminalsAnswerPicksTheThemeAndPressesNoKey(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the terminal is not asked on Windows")
	}
	light := themes.Light()
	want := open(t, shop(), func(o *Options) { o.Theme = &light }).screen.View()
	for _, answer := range [][]string{
		{"alt+]", "11;rgb:fafa/fafa/eeee", `alt+\`},
		{"alt+]", "1", "1;rg", "b:fa/fa/ee", "ctrl+g"},
		{"esc", "]11;rgb:fafa/fafa/eeee", `alt+\`},
	} {
		st := open(t, shop())
		if !strings.Contains(st.terminal.String(), "\x1b]11;?") || st.screen.View() == want {
			t.Fatal("it should start dark, and ask")
		}
		if st.press(answer...); st.screen.View() != want {
			t.Errorf("after %q:\n%s", answer, st.view())
		}
	}
	open(t, shop()).press("alt+]", "s").sees("1/5 decided")
}

func TestColorFgBgSavesTheQuestion(t *testing.T) {
	light := themes.Light()
	got := newTerminal(io.Discard, func(string) string { return "0;default;15" }, termenv.ANSI256, nil)
	if want := newTerminal(io.Discard, os.Getenv, termenv.ANSI256, &light); got.asking || *got.painter != *want.painter {
		t.Error("it did not go by COLORFGBG")
	}
}

func TestWithoutColourNothingIsLost(t *testing.T) {
	st := open(t, shop()).press("enter")
	coloured := st.view()
	st.screen.terminal = newTerminal(io.Discard, os.Getenv, termenv.Ascii, nil)
	if colours := regexp.MustCompile(`[\[;](3|4|9|10)\d[;m]`).FindString(st.screen.View()); colours != "" || st.view() != coloured {
		t.Errorf("found %q in:\n%s", colours, st.view())
	}
}

func TestCopyingGoesThroughTheTerminal(t *testing.T) {
	session := shop()
	session.Warnings = []model.Warning{{Message: "Cut off.", Command: "tofu show\x1b[201~ -json"}}
	st := open(t, session)
	for _, step := range [][2]string{{"!y", `tofu show\x1b[201~ -json`}, {"gY", "aws_db_instance.ledger"}} {
		st.terminal.Reset()
		st.press(step[0]).sees("clipboard")
		if want := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(step[1])) + "\a"; st.terminal.String() != want {
			t.Errorf("%s wrote %q, want %q", step[0], st.terminal.String(), want)
		}
	}
}

// withEditor stands in for the user at the editor: edit gets its arguments, the last of which is the file.
func (st *story) withEditor(edit func(args []string)) *story {
	st.env["EDITOR"] = "nano"
	st.screen.terminal.run = func(cmd *exec.Cmd, then tea.ExecCallback) tea.Cmd {
		edit(cmd.Args)
		return func() tea.Msg { return then(nil) }
	}
	return st
}

func TestEditingAValueInTheEditor(t *testing.T) {
	finding := realChange("ports", model.EffectUpdate, value(t, `[80, 443]`), value(t, `[80]`))
	session := &model.Session{Tool: model.Terraform, Resources: []*model.Resource{resource("acme_lb", "web", finding)}}
	var file string
	edits := [][2]string{{"[\n  80,\n  443\n]", `[80, "https"]`}, {`[80, "https"]`, "[80, 8443]\n"}}
	st := open(t, session).withEditor(func(args []string) {
		if file = args[1]; readFile(t, file) != edits[0][0] {
			t.Errorf("the editor got %q, want %q", readFile(t, file), edits[0][0])
		}
		if err := os.WriteFile(file, []byte(edits[0][1]), 0o600); err != nil {
			t.Fatal(err)
		}
		edits = edits[1:]
	})
	st.press("e").sees("Each element takes a number.")
	st.press("e").sees("> write [80, 8443]").press("enter").sees("1/1 decided")
	if _, err := os.Stat(filepath.Dir(file)); err == nil {
		t.Error("the temporary folder was left")
	}
}

func TestAnEditorsEncodingIsNoPartOfTheValue(t *testing.T) {
	for _, saved := range []string{"\ufeffa\r\nb\r\n", "\xff\xfea\x00\n\x00b\x00"} {
		finding := realChange("text", model.EffectUpdate, value(t, `"x"`), value(t, `"y"`))
		session := &model.Session{Tool: model.Terraform, Resources: []*model.Resource{resource("acme_lb", "web", finding)}}
		open(t, session).withEditor(func(args []string) {
			if err := os.WriteFile(args[1], []byte(saved), 0o600); err != nil {
				t.Fatal(err)
			}
		}).press("e").sees(`> write "a\nb"`)
	}
}

func TestWhatAFailedEditorSavedIsKept(t *testing.T) {
	var opened string
	st := open(t, shop()).press("j")
	st.screen.terminal.run = func(cmd *exec.Cmd, ended tea.ExecCallback) tea.Cmd {
		opened = readFile(t, cmd.Args[1])
		if err := os.WriteFile(cmd.Args[1], []byte("75"), 0o600); err != nil {
			t.Fatal(err)
		}
		return func() tea.Msg { return ended(os.ErrProcessDone) }
	}
	if st.press("e").sees("The editor failed", "0/5 decided").press("e"); opened != "75" {
		t.Errorf("the editor got %q the second time", opened)
	}
}

func TestClosingWhileAValueIsInTheEditorLeavesNoFile(t *testing.T) {
	var file string
	st := open(t, shop()).press("j")
	st.screen.terminal.run = func(cmd *exec.Cmd, _ tea.ExecCallback) tea.Cmd {
		file = cmd.Args[1]
		return nil // the editor never comes back
	}
	st.press("e")
	readFile(t, file)
	st.close()
	if _, err := os.Stat(filepath.Dir(file)); err == nil {
		t.Error("the temporary folder was left")
	}
}

func TestKeysHeldBackWhileTheEditorRanAreNoCommands(t *testing.T) {
	_, program := withProgram(t, shopProgram)
	st := open(t, shop(), program).withEditor(func([]string) {})
	back := inEditor(st.screen, "main.tf", 0, func(error) tea.Cmd { return nil })
	for range 3 {
		back = back().(done)()
		st.press("a")
	}
	st.deliver(back())
	if len(st.screen.modes) > 1 {
		t.Errorf("a key was taken:\n%s", st.view())
	}
	st.press("a").sees("choose anyway")
}

func TestOpeningTheCodeRereadsIt(t *testing.T) {
	dir, program := withProgram(t, shopProgram)
	session := shop()
	session.Resources[2].Source = model.Position{File: "../elsewhere.tf", Line: 9}
	open(t, session, program).withEditor(func(args []string) {
		if want := []string{"nano", "+2", filepath.Join(dir, "main.tf")}; !slices.Equal(args, want) {
			t.Errorf("ran %q, want %q", args, want)
		}
		if err := os.WriteFile(args[2], []byte("# one more line\n"+shopProgram), 0o600); err != nil {
			t.Fatal(err)
		}
	}).sees("main.tf:2").press("o").sees("main.tf:3")

	open(t, shop()).press("o").sees("pass --program DIR")
	inner := filepath.Join(dir, "envs")
	if _, err := programFile(inner, "", "../main.tf"); err == nil {
		t.Error("a path that leaves the program was taken")
	}
	if _, err := programFile(inner, dir, "../main.tf"); err != nil {
		t.Errorf("a file under --root was refused: %v", err)
	}
}

func TestKeysTypedWhileTheEditorIsOpenGoNowhere(t *testing.T) {
	session := shop()
	var st *story
	st = open(t, session).press("j").withEditor(func(args []string) {
		st.press("j", "/zzz", "enter", "s")
		if err := os.WriteFile(args[1], []byte("77\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	})
	st.press("ekk").sees("> write 77", "0/5 decided").press("enter")
	if d := findingIn(t, session, "allocated_storage").Decision; d == nil || d.Value.Text() != "77" {
		t.Errorf("decision = %+v", d)
	}
}

func TestEditorArguments(t *testing.T) {
	for editor, want := range map[string]string{
		"vim -u NONE":           "vim|-u|NONE|+7|/p/a b.tf",
		"code --wait":           "code|--wait|--goto|/p/a b.tf:7",
		`"/my apps/subl" -w`:    "/my apps/subl|-w|/p/a b.tf:7",
		`emacsclient -a '' -nw`: "emacsclient|-a||-nw|+7|/p/a b.tf",
	} {
		if got := strings.Join(editorCommand(func(string) string { return editor }, "/p/a b.tf", 7).Args, "|"); got != want {
			t.Errorf("%s: got %s, want %s", editor, got, want)
		}
	}
}
