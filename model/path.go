package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// StepKind says how a Step goes into a value.
type StepKind uint8

// The kinds of step.
const (
	NameStep  StepKind = iota // a property, which each language spells its own way
	KeyStep                   // a map key, which is data and is never respelled
	IndexStep                 // a list element
)

// Step is one part of a Path.
type Step struct {
	Kind  StepKind
	Name  string
	Index int
}

// Path leads from a resource to a property, in the tool's own spelling.
type Path []Step

// Name returns p extended by a property. Like Key and Index, it leaves p untouched.
func (p Path) Name(name string) Path { return append(slices.Clip(p), Step{Kind: NameStep, Name: name}) }

// Key returns p extended by a map key.
func (p Path) Key(key string) Path { return append(slices.Clip(p), Step{Kind: KeyStep, Name: key}) }

// Index returns p extended by a list index.
func (p Path) Index(i int) Path { return append(slices.Clip(p), Step{Kind: IndexStep, Index: i}) }

// Root returns the top-level property's name.
func (p Path) Root() string {
	if len(p) == 0 {
		return ""
	}
	return p[0].Name
}

// HasPrefix reports whether p is prefix or lies inside it. Names and keys match alike, since not
// every input tells them apart.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.EqualFunc(p[:len(prefix)], prefix, func(a, b Step) bool {
		return (a.Kind == IndexStep) == (b.Kind == IndexStep) && a.Name == b.Name && a.Index == b.Index
	})
}

// Overlaps reports whether one of two paths leads to or into the other.
func (p Path) Overlaps(other Path) bool { return p.HasPrefix(other) || other.HasPrefix(p) }

// Equal reports whether p and other lead to the same property.
func (p Path) Equal(other Path) bool { return len(p) == len(other) && p.HasPrefix(other) }

// String spells p as in settings[0].labels["a.b/c"]. ParsePath reads it back.
func (p Path) String() string {
	if len(p) == 1 && p[0].Kind == NameStep && isPlainName(p[0].Name) {
		return p[0].Name
	}
	var out strings.Builder
	for i, step := range p {
		switch {
		case step.Kind == IndexStep:
			out.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case step.Kind == KeyStep || !isPlainName(step.Name):
			out.WriteString("[" + strconv.Quote(step.Name) + "]")
		case i > 0:
			out.WriteString("." + step.Name)
		default:
			out.WriteString(step.Name)
		}
	}
	return out.String()
}

func isPlainName(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r != '_' && r != '-' && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
}

// ParsePath reads a path as Path.String spells it.
func ParsePath(text string) (Path, error) {
	var path Path
	for rest := text; rest != ""; {
		step, after, ok := cutStep(rest, len(path) == 0)
		if !ok {
			return nil, fmt.Errorf(`%q is not a property path such as settings[0].labels["team"]`, text)
		}
		path, rest = append(path, step), after
	}
	return path, nil
}

func cutStep(text string, first bool) (step Step, rest string, ok bool) {
	if inner, found := strings.CutPrefix(text, "["); found {
		if quoted, err := strconv.QuotedPrefix(inner); err == nil {
			key, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
			rest, ok = strings.CutPrefix(inner[len(quoted):], "]")
			return Step{Kind: KeyStep, Name: key}, rest, ok
		}
		digits, rest, closed := strings.Cut(inner, "]")
		index, err := strconv.Atoi(digits)
		return Step{Kind: IndexStep, Index: index}, rest, closed && err == nil && index >= 0
	}
	text, dotted := strings.CutPrefix(text, ".")
	end := strings.IndexAny(text, ".[")
	if end < 0 {
		end = len(text)
	}
	return Step{Kind: NameStep, Name: text[:end]}, text[end:], dotted != first && isPlainName(text[:end])
}
