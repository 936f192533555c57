package ui

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
)

// editorCommand opens file in the user's editor, at a line if it is not 0. No shell is involved.
func editorCommand(getenv func(string) string, file string, line int) *exec.Cmd {
	words := splitCommand(cmp.Or(strings.TrimSpace(getenv("VISUAL")), strings.TrimSpace(getenv("EDITOR"))))
	switch {
	case len(words) > 0:
	case runtime.GOOS == "windows":
		words = []string{"notepad"}
	default:
		words = []string{"vi"}
	}
	at := strconv.Itoa(line)
	switch name := strings.TrimSuffix(filepath.Base(words[0]), filepath.Ext(words[0])); {
	case line == 0, name == "notepad":
		words = append(words, file)
	case strings.HasPrefix(name, "code"), name == "cursor":
		words = append(words, "--goto", file+":"+at)
	case name == "subl", name == "zed", name == "hx", name == "helix":
		words = append(words, file+":"+at)
	case name == "idea", name == "goland":
		words = append(words, "--line", at, file)
	default:
		words = append(words, "+"+at, file)
	}
	return exec.Command(words[0], words[1:]...)
}

// splitCommand splits at spaces outside quotes. The path of a program may hold spaces unquoted.
func splitCommand(command string) []string {
	if _, err := exec.LookPath(command); err == nil {
		return []string{command}
	}
	var quote rune
	words := strings.FieldsFunc(command, func(r rune) bool {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		}
		return r == ' ' && quote == 0
	})
	for i, word := range words {
		words[i] = strings.Trim(word, `"'`)
	}
	return words
}

// inEditor hands the terminal to the editor, and calls then when it is back.
func (s *screen) inEditor(file string, line int, then func(error) tea.Cmd) tea.Cmd {
	return s.terminal.run(editorCommand(s.terminal.getenv, file, line), func(err error) tea.Msg {
		if err != nil {
			err = fmt.Errorf("the editor failed (set $EDITOR): %w", err)
		}
		return done(func() tea.Cmd { return then(err) })
	})
}

func (s *screen) editValue() tea.Cmd {
	if why := needsTypable(s); why != "" {
		return s.refuse(why)
	}
	content, extension := s.draft.text, s.draft.extension
	if s.draft.item != s.board.Current() {
		content, extension = editableText(s.valueToEdit())
	}
	return s.editText(content, extension)
}

func (s *screen) editTyped() tea.Cmd {
	s.mode = s.prompt.over
	return s.editText(s.prompt.input.Value(), ".txt")
}

// editableText spells a value over several lines, so that export.ParseValue reads it back.
func editableText(v model.Value) (content, extension string) {
	if v.Kind() == model.String && !strings.HasPrefix(strings.TrimSpace(v.Text()), `"`) {
		return v.Text(), ".txt"
	}
	compact, _ := v.JSON() // empty for an absent value
	var indented bytes.Buffer
	if json.Indent(&indented, []byte(compact), "", "  ") != nil {
		return compact, ".txt"
	}
	return indented.String(), ".json"
}

func (s *screen) editText(content, extension string) tea.Cmd {
	var file string
	return s.attempt("Opening the editor", func() error {
		dir, err := os.MkdirTemp("", "settle-value-")
		if err != nil {
			return err
		}
		file = filepath.Join(dir, "value"+extension)
		return os.WriteFile(file, []byte(content), 0o600)
	}, func() tea.Cmd {
		return s.inEditor(file, 0, func(editorErr error) tea.Cmd {
			edited, readErr := os.ReadFile(file)
			if err := errors.Join(editorErr, readErr, os.RemoveAll(filepath.Dir(file))); err != nil {
				return s.refuse(sentence(err))
			}
			return s.takeEdited(content, string(edited), extension)
		})
	})
}

// draft is an edited value that was refused, kept so that the work is not lost.
type draft struct {
	item            *board.Item
	text, extension string
}

func (s *screen) takeEdited(before, edited, extension string) tea.Cmd {
	if !strings.HasSuffix(before, "\n") { // editors end the last line
		edited = strings.TrimSuffix(strings.TrimSuffix(edited, "\n"), "\r")
	}
	s.draft = draft{}
	if err := s.offerValue(edited); err != nil {
		s.draft = draft{s.board.Current(), edited, extension}
		return s.refuse(sentence(err) + " Press e to correct it.")
	}
	return nil
}

func (s *screen) openCode() tea.Cmd {
	sh := s.sheet()
	i := sh.lead()
	if placed := func(o option) bool { return o.preview.Place.File != "" }; i < 0 || !placed(sh.options[i]) {
		i = sh.find(placed)
	}
	if i < 0 || s.workspace.ProgramDir() == "" {
		return s.refuse(cmp.Or(
			unless(s.workspace.ProgramDir() != "", "Opening the code needs the program: pass --program DIR."),
			"settle cannot tell where the program declares this resource.",
		))
	}
	place := sh.options[i].preview.Place
	file, err := inside(s.workspace.ProgramDir(), place.File)
	if err != nil {
		return s.refuse(sentence(err))
	}
	return s.inEditor(file, max(place.Line, 1), func(err error) tea.Cmd {
		if err != nil {
			return s.refuse(sentence(err))
		}
		return s.reread()
	})
}

// inside returns the absolute path of a regular file that lies within dir, links followed.
func inside(dir, name string) (string, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	if info, err := root.Stat(filepath.FromSlash(name)); err != nil || !info.Mode().IsRegular() {
		return "", fmt.Errorf("there is no file %s inside the program", name)
	}
	return filepath.Join(dir, filepath.FromSlash(name)), nil
}

func (s *screen) reread() tea.Cmd {
	reopen := s.reopener()
	return s.busy("Reading the program", func(context.Context) done {
		workspace, err := reopen()
		return func() tea.Cmd {
			if err != nil {
				return s.fail("Cannot read the program again", err, "The edits shown are for the files as they were.")
			}
			s.workspace = workspace
			return nil
		}
	})
}
