package ui

import (
	"encoding/base64"
	"io"
	"os/exec"
	"runtime"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"example.com/settle/themes"
	"example.com/settle/ui/internal/text"
)

// terminal is what the screen says to the terminal, and hears from it, beside frames and keys.
type terminal struct {
	out     io.Writer // takes each write whole, so a sequence never lands inside a frame
	getenv  func(string) string
	run     func(*exec.Cmd, tea.ExecCallback) tea.Cmd // hands the terminal to another program
	profile termenv.Profile
	painter *text.Painter
	asking  bool             // the background's colour is to be asked for, or has been
	reply   *strings.Builder // the answer, while it comes in
}

// newTerminal starts with the given theme. Without one it goes by COLORFGBG, and failing that it
// starts dark and asks.
func newTerminal(out io.Writer, getenv func(string) string, profile termenv.Profile, theme *themes.Theme) *terminal {
	t := &terminal{out: out, getenv: getenv, run: handOver, profile: profile}
	colors := strings.Split(getenv("COLORFGBG"), ";")
	background, err := strconv.Atoi(colors[len(colors)-1])
	switch {
	case theme != nil:
		t.painter = text.NewPainter(*theme, profile)
	case err == nil:
		t.setLight(background == 7 || background > 8)
	default:
		t.setLight(false)
		t.asking = profile != termenv.Ascii && runtime.GOOS != "windows" && getenv("TERM") != "linux"
	}
	return t
}

func (t *terminal) setLight(light bool) {
	theme := themes.Dark()
	if light {
		theme = themes.Light()
	}
	t.painter = text.NewPainter(theme, t.profile)
}

// askBackground asks for the background's colour and does not wait. An answer arrives among the keys.
func (t *terminal) askBackground() tea.Cmd {
	if !t.asking {
		return nil
	}
	return t.write("\x1b]11;?\x1b\\")
}

// intercept reports whether a key is part of the terminal's answer, ESC ] 11;rgb:RRRR/GGGG/BBBB
// ended by ESC \ or BEL. Taken for keys, its letters would make decisions.
func (t *terminal) intercept(key tea.KeyMsg) bool {
	const longest = len("11;rgba:RRRR/GGGG/BBBB/AAAA")
	name := key.String()
	switch {
	case !t.asking:
		return false
	case t.reply == nil:
		if name != "alt+]" && !strings.HasPrefix(name, "]11;") { // the latter if the ESC came by itself
			return false
		}
		t.reply = &strings.Builder{}
		t.reply.WriteString(name[strings.IndexByte(name, ']')+1:])
	case key.Type == tea.KeyRunes && !key.Alt:
		t.reply.WriteString(name)
	default:
		if light, ok := isLight(t.reply.String()); ok {
			t.setLight(light)
			t.asking = false
		}
		t.reply = nil
		return name == `alt+\` || name == "ctrl+g" || name == "esc" && !t.asking
	}
	if got := t.reply.String(); len(got) > longest || !strings.HasPrefix(got, "11;"[:min(len(got), 3)]) {
		t.reply = nil
		return false
	}
	return true
}

func isLight(reply string) (light, ok bool) {
	_, channels, _ := strings.Cut(reply, ":")
	parts := strings.Split(channels, "/")
	if len(parts) < 3 {
		return false, false
	}
	brightness := 0.0
	for i, weight := range []float64{0.299, 0.587, 0.114} {
		value, err := strconv.ParseUint(parts[i], 16, 16)
		if err != nil {
			return false, false
		}
		brightness += weight * float64(value) / float64(uint64(1)<<(4*min(len(parts[i]), 4))-1)
	}
	return brightness > 0.5, true
}

// copy asks the terminal to put content on the clipboard (OSC 52), which works over SSH too.
func (t *terminal) copy(content string) tea.Cmd {
	sequence := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(content)) + "\a"
	if t.getenv("TMUX") != "" { // tmux takes the first with set-clipboard on, the second with allow-passthrough on
		sequence += "\x1bPtmux;\x1b" + sequence + "\x1b\\"
	}
	return t.write(sequence)
}

func (t *terminal) write(sequence string) tea.Cmd {
	return func() tea.Msg {
		_, _ = io.WriteString(t.out, sequence) // a terminal that is gone ends the program by itself
		return nil
	}
}
