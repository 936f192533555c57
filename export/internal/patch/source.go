package patch

import (
	"path"
	"slices"
	"strings"

	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// source is a file's lines with their nesting, enough to tell which of them hold a secret in any
// of the languages. It goes by indentation, as no parser is shared by all, and errs toward hiding.
type source struct {
	lines   []string
	secrets *Secrets
	isYAML  bool
	places  []place
	opens   map[int]opening // what lines open, as far as asked
}

type place struct {
	parent int  // the line that this one is nested in, or -1
	inText bool // inside a string of several lines
	inKey  bool // inside a PEM private key
}

// opening is what a line means for those nested in it.
type opening uint8

const (
	opensNothing opening = iota
	opensOwner           // it names a secret, which a "value" or "default" below then holds
	opensSecret          // a secret's value goes on below
)

var (
	heredoc     = lazy.Regexp(`^<<-?([A-Za-z_][\w-]*)\s*$`)
	keyed       = lazy.Regexp(`^[\s-]*["']?([\w./:-]+?)["']?\s*(?::(?:\s|$)|=)`)
	blockHeader = lazy.Regexp(`([\w-]+)"?\s*[{:]\s*$`)
	// A line such as `sensitive = true` or `name: DB_PASSWORD` tells what its neighbour holds.
	secretFlag = lazy.Regexp(`(?i)^[\s-]*(?:sensitive|secret)\s*[:=]\s*true\b`)
	entryName  = lazy.Regexp(`(?i)\b(?:name|key)["']?\s*[:=(]\s*(?:[\w.]+\()?["']?([\w./-]+)`)
)

func isYAML(extension string) bool { return extension == ".yaml" || extension == ".yml" }

func newSource(name, text string, secrets *Secrets) *source {
	s := &source{lines: slices.Collect(strings.Lines(text)), secrets: secrets, isYAML: isYAML(path.Ext(name)), opens: map[int]opening{}}
	s.places = make([]place, len(s.lines))
	type level struct{ line, indent int }
	levels := []level{{-1, -1}}
	terminator, inKey := "", false
	for i, line := range s.lines {
		inKey = inKey || strings.Contains(line, "-----BEGIN") && strings.Contains(line, "PRIVATE KEY")
		s.places[i] = place{levels[len(levels)-1].line, terminator != "", inKey}
		inKey = inKey && !strings.Contains(line, "-----END")
		switch content := strings.TrimSpace(line); {
		case terminator != "":
			if endsText(content, terminator) {
				terminator = ""
			}
		case content != "":
			indent := len(line) - len(strings.TrimLeft(line, " \t-"))
			for levels[len(levels)-1].indent >= indent {
				levels = levels[:len(levels)-1]
			}
			s.places[i].parent = levels[len(levels)-1].line
			levels = append(levels, level{i, indent})
			if !s.isYAML {
				terminator = textOpenedBy(content)
			}
		}
	}
	return s
}

var longQuotes = []string{`"""`, `'''`, "`"}

// textOpenedBy returns what ends the string of several lines that starts on a line, or "".
func textOpenedBy(line string) string {
	if strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") {
		return ""
	}
	for _, quote := range longQuotes {
		if strings.Count(line, quote)%2 == 1 {
			return quote
		}
	}
	if at := strings.LastIndex(line, "<<"); at >= 0 {
		if match := heredoc().FindStringSubmatch(line[at:]); match != nil {
			return match[1]
		}
	}
	return ""
}

func endsText(line, terminator string) bool {
	return line == terminator || strings.ContainsAny(terminator, quotes) && strings.Count(line, terminator)%2 == 1
}

func (s *source) content(line int) string { return strings.TrimRight(s.lines[line], "\r\n") }

// head returns the start of a line, which is enough to tell its part in the file's structure.
func (s *source) head(line int) string {
	const longest = 4 << 10
	content := s.content(line)
	return content[:min(len(content), longest)]
}

func (s *source) isSecret(line int) bool { return s.shown(line) != s.content(line) }

// shown returns a line without its end, and with its secrets withheld.
func (s *source) shown(line int) string {
	content, at := s.content(line), s.places[line]
	body := strings.TrimLeft(content, " \t")
	if strings.Trim(body, "{}[](),; \t") == "" {
		return content
	}
	scanner, head := s.scanner(line), s.head(line)
	switch {
	case at.inKey, s.isInsideSecret(line), s.followsSecretFlag(line):
	case len(head) == len(content):
		return scanner.withhold(content)
	case scanner.withhold(head) == head:
		return scanner.withholdContent(content)
	}
	return content[:len(content)-len(body)] + secret.Placeholder
}

// followsSecretFlag reports whether a line is the argument of an option such as --password in the line before.
func (s *source) followsSecretFlag(line int) bool {
	if line == 0 || !strings.Contains(s.lines[line-1], "--") {
		return false
	}
	option := strings.Trim(s.head(line-1), quotes+" \t,")
	return secret.Name(option) && !strings.ContainsAny(strings.TrimLeft(option, "- \"'"), " =") && s.scanner(line).isSpelledOut(s.head(line))
}

func (s *source) scanner(line int) lineScanner {
	return lineScanner{s.secrets, s.isYAML || s.places[line].inText, s.holdsOwnersValue(line), func(resourceType string) bool {
		return s.isWithin(line, resourceType)
	}}
}

// isWithin goes by the type's last word, which each language has in the line that opens the
// resource, or in the next.
func (s *source) isWithin(line int, resourceType string) bool {
	word := resourceType
	if !strings.Contains(word, "_") {
		word = strings.ToLower(model.ClassOf(word))
	}
	for at := line; at >= 0; at = s.places[at].parent {
		if strings.Contains(strings.ToLower(s.head(at)), word) || at < line && strings.Contains(strings.ToLower(s.head(at+1)), word) {
			return true
		}
	}
	return false
}

func (s *source) isInsideSecret(line int) bool {
	for parent := s.places[line].parent; parent >= 0; parent = s.places[parent].parent {
		if s.opening(parent) == opensSecret {
			return true
		}
	}
	return false
}

func (s *source) opening(line int) opening {
	opens, known := s.opens[line]
	if !known {
		opens = s.findOpening(line)
		s.opens[line] = opens
	}
	return opens
}

func (s *source) findOpening(line int) opening {
	content := s.head(line)
	name, open := s.scanner(line).openSecret(content)
	// In YAML a resource, too, may be called "password". What follows tells the two apart.
	isMapping := s.isYAML && strings.HasSuffix(content, ":") && line+1 < len(s.lines) && keyed().MatchString(s.head(line+1))
	isKnown := s.secrets.hasName(name) || len(s.secrets.declarers(name)) > 0 || strings.HasSuffix(content, "fn::secret:")
	if open && (!isMapping || isKnown && !s.isDeclaration(line)) {
		return opensSecret
	}
	if match := blockHeader().FindStringSubmatch(content); match != nil && secret.Key(match[1]) {
		return opensOwner
	}
	return opensNothing
}

func (s *source) isDeclaration(line int) bool {
	parent := s.places[line].parent
	return parent >= 0 && s.content(parent) == "resources:"
}

// holdsOwnersValue reports whether a "value" or "default" on this line would be a secret's.
func (s *source) holdsOwnersValue(line int) bool {
	const reach = 12 // lines between the members of one small block
	lower, parent := strings.ToLower(s.head(line)), s.places[line].parent
	if !strings.Contains(lower, "value") && !strings.Contains(lower, "default") {
		return false
	}
	if parent >= 0 && s.opening(parent) == opensOwner {
		return true
	}
	if header, _, found := strings.Cut(s.head(line), "{"); found { // a block of one line
		if match := blockHeader().FindStringSubmatch(strings.TrimRight(header, ": ") + "{"); match != nil && secret.Key(match[1]) {
			return true
		}
	}
	startsItem := func(i int) bool { return strings.HasPrefix(strings.TrimSpace(s.lines[i]), "- ") }
	first, last := line, line
	for first > max(parent+1, line-reach) && !startsItem(first) {
		first--
	}
	for last+1 < min(len(s.lines), line+reach) && s.places[last+1].parent >= parent && !startsItem(last+1) {
		last++
	}
	for i := first; i <= last; i++ {
		if s.places[i].parent == parent && tellsOfSecret(s.head(i)) {
			return true
		}
	}
	return false
}

func tellsOfSecret(line string) bool {
	match := entryName().FindStringSubmatch(line)
	return match != nil && secret.Key(match[1]) || strings.Contains(line, "SecureString") || secretFlag().MatchString(line)
}
