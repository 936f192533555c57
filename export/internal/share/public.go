package share

import (
	"slices"

	"example.com/settle/internal/base/ascii"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// Published tells what public providers define from what a private fork may have added.
type Published interface {
	// Lacks reports whether a type's provider is known, and has no such type.
	Lacks(tool model.Tool, typ string) bool
	// Defines reports whether a type is known to have a top-level property.
	Defines(tool model.Tool, typ, property string) bool
}

// isForeign reports whether a Terraform type that its provider lacks has a word that may name its owner.
func (m *masker) isForeign(typ string) bool {
	return m.tool == model.Terraform && slices.ContainsFunc(naming.Words(typ)[1:], func(word string) bool {
		return !ascii.Digit(word[0]) && !isKnown(word, 0) && !englishWords()[word]
	}) && m.published.Lacks(m.tool, typ)
}

// shown has the types and their properties that a shared review leaves readable. An answer maps back
// by these, as the release that shared it may have known other ones.
type shown map[string]set

func (s shown) Lacks(_ model.Tool, typ string) bool { return s[typ] == nil }

func (s shown) Defines(_ model.Tool, typ, property string) bool { return s[typ][property] }

func shownIn(shared *model.Session) shown {
	s := shown{}
	add := func(typ string) set {
		if s[typ] == nil {
			s[typ] = set{}
		}
		return s[typ]
	}
	for _, r := range shared.Clone().Resources {
		properties, addresses := add(r.Type), []string{}
		if r.State != nil {
			addresses = append(addresses, r.State.Dependencies...)
		}
		for _, f := range r.Findings {
			rewriteFinding(f, func(p model.Property) model.Property {
				properties[p.Path.Root()] = true
				return p
			})
			if f.Issue != nil {
				addresses = append(append(addresses, f.Issue.From), f.Issue.Related...)
			}
		}
		for _, address := range addresses {
			if a, ok := model.ParseAddress(address); ok {
				add(a.Type)
			}
		}
	}
	return s
}
