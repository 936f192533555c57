package ui

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/export"
	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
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

// inEditor hands the terminal to the editor, and calls then when it is back. No key reaches the screen meanwhile.
func inEditor(s *screen, file string, line int, then func(error) tea.Cmd) tea.Cmd {
	s.tasks.current, s.tasks.typed = &task{label: "Waiting for the editor", deaf: true}, nil
	return s.terminal.run(editorCommand(s.terminal.getenv, file, line), func(err error) tea.Msg {
		if err != nil {
			err = fmt.Errorf("the editor failed (set $EDITOR): %w", err)
		}
		return s.tasks.releaseWhenQuiet(with(then, err))
	})
}

// placeOf returns where the decided or suggested edit goes, or else any other.
func placeOf(sh *sheet) model.Position {
	options := sh.options
	if lead := sh.lead(); lead >= 0 {
		options = append([]option{options[lead]}, options...)
	}
	return cmp.Or(mapped(options, func(o option) model.Position { return o.preview.Place })...)
}

func (m *findings) openCode(sh *sheet) tea.Cmd {
	s, program, place := m.screen, m.review.workspace.ProgramDir(), placeOf(sh)
	switch {
	case program == "":
		return s.refuse("Opening the code needs the program: pass --program DIR.")
	case place.File == "":
		return s.refuse("settle cannot tell where the program declares this resource.")
	}
	file, err := programFile(program, s.options.Root, place.File)
	if err != nil {
		return s.refuse(sentence(err))
	}
	return inEditor(s, file, max(place.Line, 1), func(err error) tea.Cmd {
		if err != nil {
			return s.refuse(sentence(err))
		}
		reopen := reopener(s)
		return s.tasks.busy("Reading the program", func(context.Context) done {
			workspace, err := reopen()
			return func() tea.Cmd {
				if err != nil {
					return s.fail("Cannot read the program again", err, "The edits shown are for the files as they were.")
				}
				s.review.use(workspace)
				return s.say("Read the program again.")
			}
		})
	})
}

// reopener returns a function that reads the program as it is now, for use in a command.
func reopener(s *screen) func() (*export.Workspace, error) {
	if s.options.Reopen != nil {
		return s.options.Reopen
	}
	workspace := s.review.workspace
	return func() (*export.Workspace, error) { return workspace, nil }
}

// programFile returns the absolute path of a regular file, named from the program's folder. With
// links followed, it must lie in that folder, in root if there is one, or in the program's repository.
func programFile(program, root, name string) (string, error) {
	file := filepath.Join(program, filepath.FromSlash(name))
	holds := func(dir string) bool {
		absolute, err := filepath.Abs(dir)
		if dir == "" || err != nil {
			return false
		}
		confined, err := os.OpenRoot(absolute)
		if err != nil {
			return false
		}
		defer confined.Close()
		relative, _ := filepath.Rel(absolute, file) // empty if there is no way, which is no regular file
		info, err := confined.Stat(relative)
		return err == nil && info.Mode().IsRegular()
	}
	if !slices.ContainsFunc([]string{program, root, paths.Repository(program)}, holds) {
		return "", fmt.Errorf("there is no file %s inside the program or its repository", name)
	}
	return file, nil
}
