// Package themes holds the colours of the screen: the built-in sets, and a user's own file.
package themes

// Color is "#rrggbb", a terminal colour from "0" to "255", or empty for the terminal's own.
type Color string

// Theme names a colour for each thing on the screen. Ordinary text and the background stay the
// terminal's own.
type Theme struct {
	Muted  Color // what matters less
	Border Color
	Accent Color // keys and headings
	// Selection and SelectionText are the background and the ordinary text of the selected row.
	Selection, SelectionText Color

	Danger  Color // replacements, failures and warnings
	Caution Color // updates and guesses
	Good    Color // decisions made

	Added, Removed Color

	// The colours of highlighted code. They stand in for chroma's bundled styles, which are all
	// parsed at start-up by any program that imports them.
	Keyword, String, Number, Comment, Property Color
}

// Dark is the theme for a dark background.
func Dark() Theme {
	return Theme{
		Muted: "#969eab", Border: "#555d6b", Accent: "#6cb6ff", Selection: "#303846", SelectionText: "#f2f4f8",
		Danger: "#ff7b72", Caution: "#e3b341", Good: "#6fd087", Added: "#6fd087", Removed: "#ff8f87",
		Keyword: "#d2a8ff", String: "#a5d6ff", Number: "#ffb77a", Comment: "#969eab", Property: "#7fd6d0",
	}
}

// Light is the theme for a light background.
func Light() Theme {
	return Theme{
		Muted: "#5a626d", Border: "#a8b0ba", Accent: "#0757ba", Selection: "#dde6f3", SelectionText: "#14181d",
		Danger: "#b81f2b", Caution: "#835500", Good: "#146c2e", Added: "#146c2e", Removed: "#b81f2b",
		Keyword: "#7336c9", String: "#0a3f82", Number: "#953800", Comment: "#5a626d", Property: "#05676b",
	}
}

// highContrast dims nothing. With no selection colour, the selected row is reversed.
func highContrast() Theme {
	return Theme{
		Accent: "#00ffff", Danger: "#ff8787", Caution: "#ffff00", Good: "#00ff00", Added: "#00ff00", Removed: "#ff8787",
	}
}

func highContrastLight() Theme {
	return Theme{
		Accent: "#0000af", Danger: "#870000", Caution: "#5f3700", Good: "#005000", Added: "#005000", Removed: "#870000",
	}
}

// colorblind sets blue against orange where the others set green against red.
func colorblind() Theme {
	t := Dark()
	t.Danger, t.Removed, t.Caution = "#ff9a4d", "#ff9a4d", "#f0e442"
	t.Good, t.Added, t.Accent = "#63bdf2", "#63bdf2", "#d9a8e8"
	return t
}

func colorblindLight() Theme {
	t := Light()
	t.Danger, t.Removed, t.Caution = "#a33f00", "#a33f00", "#665c00"
	t.Good, t.Added, t.Accent = "#005c99", "#005c99", "#7336c9"
	return t
}

var builtIn = []struct {
	name  string
	theme func() Theme
}{
	{"dark", Dark},
	{"light", Light},
	{"high-contrast", highContrast},
	{"high-contrast-light", highContrastLight},
	{"colorblind", colorblind},
	{"colorblind-light", colorblindLight},
}

// Names lists the built-in themes.
func Names() []string {
	names := make([]string, len(builtIn))
	for i, entry := range builtIn {
		names[i] = entry.name
	}
	return names
}

func named(name string) (Theme, bool) {
	for _, entry := range builtIn {
		if entry.name == name {
			return entry.theme(), true
		}
	}
	return Theme{}, false
}
