package share

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

var (
	properName = lazy.Regexp(`(?:[\w,:;&)] +|[(@])([A-Z][a-z]+\b(?: +[A-Z][a-z]+\b)*)`)
	// fullName matches a value such as "Northern Trust", and no sentence.
	fullName = lazy.Regexp(`^[A-Z][a-z]+(?: [A-Z][A-Za-z]*)+$`)
)

// eachWriting visits each note in a review, and each decision with its note.
func eachWriting(s *model.Session, see func(model.Note, *model.Decision)) {
	notes := func(notes []model.Note) {
		for _, note := range notes {
			see(note, nil)
		}
	}
	for _, resource := range s.Resources {
		notes(resource.Notes)
		for _, f := range resource.Findings {
			notes(f.Notes)
			decisions := []*model.Decision{f.Decision, f.Stale}
			for i := range f.Disputed() {
				decisions = append(decisions, &f.Disputed()[i])
			}
			for _, d := range decisions {
				if d != nil {
					see(model.Note{Author: d.Author, Time: d.Time, Text: d.Note}, d)
				}
			}
		}
	}
	for _, retired := range s.Retired {
		notes(retired.Notes)
	}
}

// learnPeople reads all notes before any is masked, as one may show that a word of another is a name.
func (m *masker) learnPeople(s *model.Session) {
	eachWriting(s, func(note model.Note, _ *model.Decision) {
		m.learnName(note.Author)
		m.learnCapitalised(note.Text)
	})
}

// learnName takes in the words of a person's or a company's name, as a note may spell them.
func (m *masker) learnName(name string) {
	for _, word := range naming.Words(name) {
		lower := strings.ToLower(word)
		if m.parts[word] = true; !isListed(lower, commonWords()) {
			m.parts[lower], m.parts[strings.ToUpper(lower[:1])+lower[1:]] = true, true
		}
	}
}

// learnCapitalised takes a capital inside a sentence to mark a name, even one that is a word too, as Mark and Grant are.
func (m *masker) learnCapitalised(text string) {
	for _, match := range properName().FindAllStringSubmatch(text, -1) {
		for name := range strings.FieldsSeq(match[1]) {
			if lower := strings.ToLower(name); !providers()[lower] && name != "Terraform" && name != "Pulumi" && !calendar().MatchString(lower) {
				m.parts[name] = true
			}
		}
	}
}

// nameParts returns the words of which the private names so far are made, unless the providers use them too.
func (m *masker) nameParts() set {
	m.learnEntries()
	return m.parts
}

// respelled returns the stand-in of the private text that word is, but for its capitals.
func (m *masker) respelled(word string) (shared string, private bool) {
	m.learnEntries()
	shared, private = m.folded[strings.ToLower(word)]
	return shared, private
}

// learnEntries takes in the entries that the table has gained.
func (m *masker) learnEntries() {
	for ; m.parted < len(m.entries); m.parted++ {
		switch e := m.entries[m.parted]; {
		case !strings.ContainsAny(e.original, " \n"):
			// A word's stand-in may come of its capital alone, which tells Mark from mark.
			if lower := strings.ToLower(e.original); m.folded[lower] == "" && !strings.HasPrefix(e.shared, standInPrefix+"word") {
				m.folded[lower] = e.shared
			}
			m.learnParts(e.original)
		case fullName().MatchString(e.original):
			m.learnName(e.original)
		}
	}
}

func (m *masker) learnParts(name string) {
	for _, word := range naming.Words(name) {
		if !isKnown(word, 0) {
			m.parts[strings.ToLower(word)] = true
		}
	}
}

// learnMentions makes private what the notes repeat of values and names, as the shared review may not have those.
func (m *masker) learnMentions(mentions []model.Mention) {
	for _, mention := range mentions {
		var at place
		for _, step := range mention.Path {
			at = at.step(step)
		}
		switch text := mention.Text; {
		case len(mention.Path) == 0:
			m.learnParts(text)
		case !isUniversal(text, at) && !m.isHarmless(text, at):
			m.learnPhrase(text, m.text(text, at))
		}
	}
}

// learnPhrase notes a value of several words, each of which alone may pass for English.
func (m *masker) learnPhrase(text, shared string) {
	tokens := proseToken().FindAllStringIndex(text, -1)
	if len(tokens) < 2 || shared == text {
		return
	}
	first := strings.ToLower(text[tokens[0][0]:tokens[0][1]])
	end := tokens[len(tokens)-1][1]
	m.phrases[first] = append(m.phrases[first], entry{text[tokens[0][0]:end], strings.TrimSuffix(shared, text[end:])})
}

// phraseAt returns the longest phrase that text starts with, in any case. first is its first token.
func (m *masker) phraseAt(text, first string) (longest entry, found bool) {
	for _, phrase := range m.phrases[strings.ToLower(first)] {
		end := len(phrase.original)
		if end <= len(longest.original) || end > len(text) || !strings.EqualFold(text[:end], phrase.original) {
			continue
		}
		// It must end where a token does.
		if slices.ContainsFunc(proseToken().FindAllStringIndex(text, end), func(at []int) bool { return at[1] == end }) {
			longest, found = phrase, true
		}
	}
	return longest, found
}
