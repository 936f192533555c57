package patch

import (
	"slices"
	"strings"

	"example.com/settle/model"
)

// Secrets is what a review knows of secrets beyond their names and shapes: which properties hold
// one, and their fingerprints. The zero Secrets knows none.
type Secrets struct {
	names  map[string]bool
	values []model.Value
}

// Learn notes the secrets among a resource's findings and in its state entry.
func (s *Secrets) Learn(resource *model.Resource) {
	for _, finding := range resource.Findings {
		for _, property := range finding.Properties {
			name := ""
			for _, step := range property.Path {
				if step.Kind != model.IndexStep {
					name = step.Name
				}
			}
			s.learn(name, property.Live)
			s.learn(name, property.Planned)
		}
	}
	if resource.State != nil {
		s.learn("", resource.State.Inputs)
		s.learn("", resource.State.Outputs)
	}
}

// Add notes a text that is secret under whatever name, such as the value of a sensitive variable.
func (s *Secrets) Add(text string) {
	if text != "" {
		s.values = append(s.values, model.SecretValue(text))
	}
}

func (s *Secrets) learn(name string, value model.Value) {
	if value.Kind() == model.Secret {
		if s.names == nil {
			s.names = map[string]bool{}
		}
		s.names[plainName(name)] = true
		// A secret equals itself only if its content was seen. Instances repeat theirs in a row.
		if value.Equal(value) && !slices.ContainsFunc(s.values[max(len(s.values)-8, 0):], value.Equal) {
			s.values = append(s.values, value)
		}
	}
	for _, field := range value.Fields() {
		if value.Kind() == model.Object {
			name = field.Name
		}
		s.learn(name, field.Value)
	}
}

// plainName is the same for each language's spelling of a property.
func plainName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (s *Secrets) hasName(name string) bool { return len(s.names) > 0 && s.names[plainName(name)] }

func (s *Secrets) hasValue(text string) bool {
	return len(s.values) > 0 && text != "" && (slices.ContainsFunc(s.values, model.SecretValue(text).Equal) ||
		slices.ContainsFunc(s.values, model.SecretValue(`"`+text+`"`).Equal))
}

// Withhold returns a snippet without its secrets. The language is chroma's name for it.
func (s *Secrets) Withhold(snippet, language string) string {
	text := newSource("snippet."+language, snippet, s)
	lines := make([]string, len(text.lines))
	for i := range lines {
		lines[i] = text.shown(i)
	}
	return strings.Join(lines, "\n")
}
