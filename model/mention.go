package model

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"example.com/settle/internal/base/ascii"
	"example.com/settle/internal/base/naming"
)

// Mention is a text of a diff that a note repeats. It shows that an ordinary word is a name, even
// once the value is gone from the diff.
type Mention struct {
	Text string
	// Path is where Text is a whole value. It is empty for one word of a name or a key.
	Path Path
}

// Mentioned returns what the notes repeat of all that the session knows, changed or not, in a fixed order.
// So it tells nothing that the notes do not. A shared review has none.
func (s *Session) Mentioned() []Mention {
	if s.Shared != nil {
		return nil
	}
	m := mentioner{notes: strings.ToLower(s.writings()), words: map[string]bool{}, seen: map[[2]string]bool{}}
	for _, word := range slices.Concat(wordsOf(m.notes), wordsOf(s.writings())) {
		m.words[strings.ToLower(word)] = true
	}
	if len(m.words) == 0 {
		return nil
	}
	for _, earlier := range s.Mentions {
		m.add(earlier.Text, earlier.Path)
	}
	for _, name := range []string{s.Project, s.Stack, s.Run.Workspace, s.Run.Selected} {
		m.name(name)
	}
	m.value(s.Run.Variables, nil)
	for _, address := range s.Run.Addresses {
		if m.address(address); s.Run.Values != nil {
			live, planned := s.Run.Values(address)
			m.value(live, nil)
			m.value(planned, nil)
		}
	}
	for _, retired := range s.Retired {
		m.address(retired.Address)
		m.parts(retired.Title)
	}
	for _, resource := range s.Resources {
		m.resource(resource)
	}
	return uniteMentions(nil, m.found)
}

// writings joins all that people have written, without the words that AsNote adds.
func (s *Session) writings() string {
	var texts []string
	add := func(notes []Note) {
		for _, note := range notes {
			if note.RecordsDecision() {
				_, note.Text, _ = strings.Cut(strings.TrimPrefix(note.Text, earlierDecision), " ")
			}
			if note.Text != "" {
				texts = append(texts, note.Text)
			}
		}
	}
	for _, resource := range s.Resources {
		add(resource.Notes)
		for _, f := range resource.Findings {
			add(f.record())
		}
	}
	for _, retired := range s.Retired {
		add(retired.Notes)
	}
	return strings.Join(texts, "\n")
}

type mentioner struct {
	notes string // in lower case, as are words
	words map[string]bool
	seen  map[[2]string]bool // by text and path
	found []Mention
}

func (m *mentioner) resource(r *Resource) {
	m.address(r.Address)
	m.parts(r.ImportID)
	for _, f := range r.Findings {
		for _, p := range f.Properties {
			for _, step := range p.Path {
				m.parts(step.Name)
			}
			m.value(p.Live, p.Path)
			m.value(p.Planned, p.Path)
		}
	}
	if r.State != nil {
		m.value(r.State.Inputs, nil)
		m.value(r.State.Outputs, nil)
	}
}

// address takes the names in an address or URN. It takes those of a type as parts, as they are mostly the provider's.
func (m *mentioner) address(address string) {
	m.parts(address)
	for _, name := range namesIn(address) {
		m.name(name)
	}
}

// namesIn returns what people chose in an address: the name of the resource and of each module, and their keys.
func namesIn(address string) (names []string) {
	if u, ok := ParseURN(address); ok {
		return []string{u.Stack, u.Project, u.Name}
	}
	a, ok := ParseAddress(address)
	if module, isModule := ParseModule(address); isModule {
		a, ok = module, true
	}
	if !ok {
		if _, name, isShort := ParseShortAddress(address); isShort {
			return []string{name}
		}
		return []string{address}
	}
	for _, instance := range slices.Concat(a.Modules, []Instance{a.Instance}) {
		names = append(names, instance.Name, instance.Key.Text())
	}
	return names
}

func (m *mentioner) name(name string) { m.value(StringValue(name), Path{}.Name("name")) }

func (m *mentioner) value(v Value, path Path) {
	if document := v.Document(); document.Kind() == Object || document.Kind() == List {
		v = document
	}
	switch v.Kind() {
	case String, Cut:
		m.add(v.Text(), path)
		// A sentence is no name, unless it is one such as "Northern Trust".
		if words := strings.Fields(v.Text()); len(words) == 1 || !slices.ContainsFunc(words, func(w string) bool { return w == strings.ToLower(w) }) {
			m.parts(v.Text())
		}
	case List:
		for _, item := range v.Items() {
			m.value(item, path)
		}
	default:
		for _, field := range v.Fields() {
			if m.parts(field.Name); v.Has(Map) {
				m.value(field.Value, path.Key(field.Name))
			} else {
				m.value(field.Value, path.Name(field.Name))
			}
		}
	}
}

func (m *mentioner) parts(name string) {
	for _, word := range wordsOf(name) {
		if word = strings.ToLower(word); m.words[word] {
			m.add(word, nil)
		}
	}
}

// add keeps text if the notes have it. A bare number names nothing that its digits do not show.
func (m *mentioner) add(text string, path Path) {
	core := strings.TrimFunc(text, isBetweenWords)
	if core == "" || ascii.Digits(core) || len(core) > len(m.notes) ||
		slices.ContainsFunc(wordsOf(strings.ToLower(core)), func(word string) bool { return !m.words[word] }) {
		return
	}
	if key := [2]string{text, path.String()}; !m.seen[key] {
		if m.seen[key] = true; strings.Contains(m.notes, strings.ToLower(core)) {
			m.found = append(m.found, Mention{text, path})
		}
	}
}

func wordsOf(text string) (words []string) {
	for run := range strings.FieldsFuncSeq(text, isBetweenWords) {
		words = append(words, naming.Words(run)...)
	}
	return words
}

func isBetweenWords(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func uniteMentions(ours, theirs []Mention) []Mention {
	order := func(a, b Mention) int {
		return cmp.Or(cmp.Compare(a.Text, b.Text), cmp.Compare(a.Path.String(), b.Path.String()))
	}
	united := slices.Concat(ours, theirs)
	slices.SortFunc(united, order)
	return slices.CompactFunc(united, func(a, b Mention) bool { return order(a, b) == 0 })
}
