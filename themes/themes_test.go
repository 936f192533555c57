package themes

import (
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func loadText(t *testing.T, content string) (Theme, error) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "mine.yaml")
	if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(file)
}

func TestFileChangesItsBase(t *testing.T) {
	got, err := loadText(t, "accent: \"#112233\"\nbase: light\ndanger: 196\nmuted: default\n")
	want := Light()
	want.Accent, want.Danger, want.Muted = "#112233", "196", ""
	if err != nil || got != want {
		t.Fatalf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestBadFilesNameTheFault(t *testing.T) {
	for content, want := range map[string]string{
		"base: dark\nacent: 4\n":   `line 2: unknown key "acent"`,
		"accent: #112233\n":        `line 1: accent must be "#rrggbb" in quotes`,
		"accent: 256\n":            "line 1: accent must be",
		"accent: [1]\n":            "line 1: accent must be",
		"base: solar\n":            "line 1: base must be one of dark, light",
		"":                         "expected lines such as",
		"accent: \"\n":             "yaml:",
		strings.Repeat("#", 1<<17): "too large",
	} {
		if _, err := loadText(t, content); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "mine.yaml") {
			t.Errorf("%.30q: got %v, want the file and %q", content, err, want)
		}
	}
}

func TestUnknownNameListsTheThemes(t *testing.T) {
	if _, err := Load("drak"); err == nil || !strings.Contains(err.Error(), "dark, light, high-contrast") {
		t.Fatalf("got %v", err)
	}
}

// The ratios are WCAG's: 4.5 for text, and 7 for enhanced contrast.
func TestBuiltInTextIsLegible(t *testing.T) {
	for _, name := range Names() {
		theme, _ := named(name)
		background, least := Color("#1c1c1c"), 4.5
		if strings.HasSuffix(name, "light") {
			background = "#ffffff"
		}
		if strings.HasPrefix(name, "high-contrast") {
			least = 7
		}
		for key, color := range theme.byKey() {
			if *color == "" || key == "border" || key == "selection" {
				continue
			}
			if ratio := contrast(*color, background); ratio < least {
				t.Errorf("%s: %s has a contrast of %.1f", name, key, ratio)
			}
		}
	}
}

func contrast(a, b Color) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x, y) / min(x, y)
}

func luminance(c Color) (sum float64) {
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		channel, _ := strconv.ParseUint(string(c[1+2*i:3+2*i]), 16, 8)
		linear := float64(channel) / 255 / 12.92
		if channel > 10 {
			linear = math.Pow((float64(channel)/255+0.055)/1.055, 2.4)
		}
		sum += weight * linear
	}
	return sum
}
