package tfplugin

import "strings"

// Diagnostic is a provider's error or warning.
type Diagnostic struct {
	Warning         bool
	Summary, Detail string
	Path            string // dotted, without indexes; empty if it names no attribute
}

// Error returns the diagnostic on one short line.
func (d Diagnostic) Error() string {
	const maxRunes = 160
	text := []rune(strings.Join(strings.Fields(strings.TrimSuffix(d.Summary+": "+d.Detail, ": ")), " "))
	if len(text) > maxRunes {
		return string(text[:maxRunes]) + "..."
	}
	return string(text)
}

func decodeDiagnostics(messages []message) []Diagnostic {
	const warning = 2
	var diagnostics []Diagnostic
	for _, m := range messages {
		diagnostics = append(diagnostics, Diagnostic{m.number(1) == warning, m.text(2), m.text(3), decodePath(m.child(4))})
	}
	return diagnostics
}

// firstRefusal returns the first diagnostic that is an error, or nil.
func firstRefusal(messages []message) error {
	for _, d := range decodeDiagnostics(messages) {
		if !d.Warning {
			return d
		}
	}
	return nil
}

func decodePath(m message) string {
	var names []string
	for _, step := range m.children(1) {
		if name := step.text(1); name != "" {
			names = append(names, name)
		}
	}
	return strings.Join(names, ".")
}
