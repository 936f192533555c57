package patch

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// Secrets is what a review knows of secrets beyond their names and shapes: which properties hold
// one, and their texts where an input gave them away. The zero Secrets knows none.
type Secrets struct {
	names map[string]bool
	given model.Secrets // nil without a review
	added []string
	ruled *secret.Ruled // nil unless the program gave some
	// known holds the added texts. It is made when it is first needed.
	known *secret.Known
}

// Use takes in what was withheld from a review on the way in. The session may be nil.
func (s *Secrets) Use(session *model.Session) {
	if session != nil {
		s.given = session.Run.Secrets
	}
}

// Add notes a text that is secret under whatever name, such as the value of a sensitive variable.
func (s *Secrets) Add(text string) { s.added, s.known = append(s.added, text), nil }

// AddRuled notes what the team's rules call secret in the program, which may be nil.
func (s *Secrets) AddRuled(ruled *secret.Ruled) {
	if ruled != nil && ruled != s.ruled {
		s.ruled, s.added, s.known = ruled, append(s.added, ruled.Texts()...), nil
	}
}

// Learn notes which properties are secret among a resource's findings and in its state entry.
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

// Of returns the secrets that bear on one resource's values: all texts, but only its own properties.
func (s *Secrets) Of(resource *model.Resource) *Secrets {
	s.all() // the copy shares what this makes
	own := *s
	own.names = nil
	own.Learn(resource)
	return &own
}

func (s *Secrets) learn(name string, value model.Value) {
	if value.Kind() == model.Secret {
		if s.names == nil {
			s.names = map[string]bool{}
		}
		s.names[naming.Fold(name)] = true
	}
	for _, field := range value.Fields() {
		if value.Kind() == model.Object {
			name = field.Name
		}
		s.learn(name, field.Value)
	}
}

func (s *Secrets) hasName(name string) bool {
	return len(s.names) > 0 && s.names[naming.Fold(name)]
}

func (s *Secrets) declarers(name string) []string {
	if s.given == nil {
		return nil
	}
	return s.given.Declarers(name)
}

func (s *Secrets) all() (sets []model.Secrets) {
	if s.known == nil && len(s.added) > 0 {
		s.known = secret.NewKnown(s.added, nil)
	}
	if s.known != nil {
		sets = append(sets, s.known)
	}
	if s.given != nil {
		sets = append(sets, s.given)
	}
	return sets
}

// holds reports whether a string's content, as code spells it, is a known secret or has one in it.
func (s *Secrets) holds(content string) bool {
	if strings.Contains(content, `\`) {
		if plain, err := strconv.Unquote(`"` + content + `"`); err == nil {
			content = plain
		}
	}
	content = strings.ReplaceAll(content, "$${", "${")
	return s.ruled != nil && s.ruled.HasPart(content) ||
		slices.ContainsFunc(s.all(), func(set model.Secrets) bool { return set.Holds(content) || set.Scrub(content) != content })
}

// Scrub returns prose, such as the reason for a refusal, without secrets.
func (s *Secrets) Scrub(text string) string {
	for _, set := range s.all() {
		text = set.Scrub(text)
	}
	return secret.Scrub(text)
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

// Trail returns a finding's trail without secrets. On the way to a secret, and past a variable
// that is named like one, only references are shown.
func (s *Secrets) Trail(finding *model.Finding, trail []model.Hop) []model.Hop {
	isSecret := slices.ContainsFunc(finding.Properties, func(p model.Property) bool {
		return p.Planned.Contains(model.Secret) || p.Live.Contains(model.Secret)
	})
	shown := slices.Clone(trail)
	for i, hop := range trail {
		isReference := dottedName().MatchString(hop.Text) && (i < len(trail)-1 || strings.Contains(hop.Text, ".") && hop.Note != "")
		isBare := isYAML(path.Ext(hop.File)) || !strings.ContainsAny(hop.Text, quotes)
		if isSecret && !isReference {
			shown[i].Text = secret.Placeholder
		} else {
			shown[i].Text = lineScanner{secrets: s, bare: isBare}.withhold(hop.Text)
		}
		shown[i].Note = s.Scrub(hop.Note)
		isSecret = isSecret || isReference && secret.Key(hop.Text[strings.LastIndexByte(hop.Text, '.')+1:])
	}
	return shown
}

var dottedName = lazy.Regexp(`^[A-Za-z_][\w.-]*(?:\[[^\]]*\][\w.-]*)*$`)
