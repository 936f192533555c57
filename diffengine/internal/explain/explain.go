// Package explain words what is known of a resource type, and where the knowledge comes from.
package explain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/team"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// subject is a type, as the user named it, with all that is known of it.
type subject struct {
	typ   string
	tool  model.Tool
	facts *catalog.Facts // nil if only the team knows it
	rules team.Rules
	out   strings.Builder
}

// Text describes a Terraform type or Pulumi token or, if property is not empty, one of its properties.
func Text(known *catalog.Catalog, rules team.Rules, typ, property string) (string, error) {
	s := &subject{typ: typ, tool: model.Terraform}
	if model.IsToken(typ) {
		s.tool = model.Pulumi
	}
	if s.facts = known.Lookup(s.tool, typ); s.facts != nil {
		s.rules = rules.ForType(typ, s.facts.Type)
	} else {
		s.rules = rules.ForType(typ)
	}
	for _, problem := range known.Problems() {
		s.printf("Warning: %s\n", problem)
	}
	if s.facts == nil && len(s.rules) == 0 {
		return "", fmt.Errorf("%snothing is known of %s. Check the spelling, or teach settle the provider "+
			"with `settle learn SOURCE_DIR`, `settle probe PROVIDER_BINARY` or --schema FILE", s.out.String(), typ)
	}
	s.writeSources()
	if property == "" {
		s.writeType()
	} else if err := s.writeProperty(property); err != nil {
		return "", err
	}
	return s.out.String(), nil
}

func (s *subject) printf(format string, args ...any) { fmt.Fprintf(&s.out, format, args...) }

// section writes a titled list, unless it is empty.
func (s *subject) section(title string, lines []string) {
	if len(lines) > 0 {
		s.printf("\n%s\n  %s\n", title, strings.Join(lines, "\n  "))
	}
}

func (s *subject) writeSources() {
	f := s.facts
	switch {
	case f == nil:
		s.printf("%s\nKnown only from the team's rules. `settle learn`, `settle probe` or --schema can tell more.\n", s.typ)
		return
	case model.IsToken(f.Type) || f.Type == s.typ:
		s.printf("%s\n", s.typ)
	default:
		s.printf("%s (%s in Terraform)\n", s.typ, f.Type)
	}
	s.printf("Known from %s.", f.Source)
	if f.ReadBackSource != "" && f.ReadBackSource != strings.TrimSuffix(f.Source, catalog.Learned) {
		s.printf(" What is read back and sent is known from %s.", f.ReadBackSource)
	}
	s.printf(" What is not listed is unknown.\n")
	s.section("Could not be learned", f.Gaps)
}

const fixesTitle = "Fixed, as the changelog says"

func (s *subject) writeType() {
	if s.facts != nil {
		s.section("Properties", s.propertyTable(""))
		all := func(string) bool { return true }
		s.section("Relations", s.relations(all))
		s.section("Update", s.updating())
		s.section("Import", s.importing())
		s.section(fixesTitle, s.fixes(all))
	}
	names := []string{s.typ}
	if s.facts != nil {
		names = append(names, s.facts.Type)
	}
	s.section("Also known", quirks.Notes(names...))
	s.section("Team rules", ruleLines(s.rules))
}

// propertyTable lists the attributes directly below a key.
func (s *subject) propertyTable(parent string) []string {
	keys, width := s.children(parent), 0
	for _, key := range keys {
		width = max(width, len(s.spell(key)))
	}
	lines := make([]string, len(keys))
	for i, key := range keys {
		a := s.facts.Attributes[key]
		line := fmt.Sprintf("%-*s  %-7s  %s", width, s.spell(key), s.shape(a), strings.Join(marks(a), ", "))
		lines[i] = strings.TrimRight(line, " ")
	}
	return lines
}

func (s *subject) children(parent string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.facts.Attributes)), func(key string) bool {
		return key[:max(0, strings.LastIndex(key, "."))] != parent
	})
}

// spell returns a key as the user's tool writes it.
func (s *subject) spell(key string) string {
	if s.tool == model.Pulumi {
		return catalog.PulumiPath(s.facts, key).String()
	}
	return key
}

func (s *subject) spellAll(keys []string) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = s.spell(key)
	}
	return strings.Join(names, ", ")
}

func (s *subject) writeProperty(property string) error {
	path, err := parseProperty(property)
	if err != nil {
		return err
	}
	key, ok := s.facts.Resolve(s.tool, path)
	if !ok { // people move between the two spellings
		key, ok = s.facts.Resolve(model.Pulumi, path)
	}
	paths := []model.Path{path}
	if ok {
		for _, spelled := range []string{key, s.spell(key)} {
			other, _ := model.ParsePath(spelled) // a name that is no path matches no rule
			paths = append(paths, other)
		}
	}
	rules := s.rules.ForPath(paths...)
	if !ok && len(rules) == 0 {
		return fmt.Errorf("nothing is known of %s in %s; leave the property out to list those that are known", property, s.typ)
	}
	if ok {
		s.section(s.spell(key), s.sentences(key))
		s.section("Inside it", s.propertyTable(key))
		inside := func(member string) bool { return member == key || strings.HasPrefix(member, key+".") }
		s.section("Relations", s.relations(inside))
		s.section(fixesTitle, s.fixes(inside))
	}
	s.section("Team rules", ruleLines(rules))
	return nil
}

// parseProperty reads a path as findings spell it, or with indexes as providers' messages do: disk.0.size.
func parseProperty(property string) (model.Path, error) {
	path, err := model.ParsePath(property)
	return slices.DeleteFunc(path, func(step model.Step) bool {
		return step.Kind == model.NameStep && strings.Trim(step.Name, "0123456789") == ""
	}), err
}

// relations words the relations that have a wanted member.
func (s *subject) relations(wanted func(key string) bool) []string {
	var lines []string
	add := func(format string, keys ...string) {
		if slices.ContainsFunc(keys, wanted) {
			lines = append(lines, fmt.Sprintf(format, s.spell(keys[0]), s.spellAll(keys[1:])))
		}
	}
	for _, pair := range s.facts.Conflicts {
		add("%s conflicts with %s", pair[:]...)
	}
	for _, group := range s.facts.ExactlyOneOf {
		add("exactly one of %s, %s", group...)
	}
	for _, group := range s.facts.AtLeastOneOf {
		add("at least one of %s, %s", group...)
	}
	for _, key := range slices.Sorted(maps.Keys(s.facts.RequiredWith)) {
		add("%s needs %s", append([]string{key}, s.facts.RequiredWith[key]...)...)
	}
	return lines
}
