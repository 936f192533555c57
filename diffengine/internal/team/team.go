// Package team reads the file in which a team teaches settle facts and standing decisions.
package team

import (
	"regexp"
	"slices"

	"example.com/settle/model"
)

// Rule is one entry of the file.
type Rule struct {
	Where      string // file and line
	Type, Path string // patterns, as written
	Reason     string

	Class     model.Class
	Effect    model.Effect
	Default   model.Value
	Unordered bool
	Secret    bool

	Decision model.Method
	Value    model.Value // for model.SetValue
	// UpTo is the gravest effect that Decision applies to.
	UpTo model.Effect

	typePattern, pathPattern *regexp.Regexp
	secretPattern            *regexp.Regexp // see looseExpression; nil unless Secret is set
}

// onlySecret returns a secret rule without what else it says.
func (r Rule) onlySecret() Rule {
	return Rule{Where: r.Where, Type: r.Type, Path: r.Path, Secret: true, typePattern: r.typePattern, pathPattern: r.pathPattern, secretPattern: r.secretPattern}
}

// Vouches reports whether the rule speaks of what a difference means or what to do with it.
func (r Rule) Vouches() bool {
	return r.Class != 0 || r.Effect != 0 || !r.Default.Unset() || r.Unordered || r.Decision == model.Accept
}

// Rules are the entries of a file, in order.
type Rules []Rule

// ForType returns the rules that match a resource type under any of its names.
func (rules Rules) ForType(names ...string) Rules {
	return slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool {
		return !slices.ContainsFunc(names, r.typePattern.MatchString)
	})
}

// ForPath returns the rules that match a property, or one that holds it, under any of its paths. Of a rule
// that matches only loosely, it returns that the property is secret.
func (rules Rules) ForPath(paths ...model.Path) (found Rules) {
	if len(rules) == 0 {
		return nil
	}
	texts := make([]string, len(paths))
	for i, path := range paths {
		texts[i] = marked(path)
	}
	for _, r := range rules {
		if slices.ContainsFunc(texts, r.pathPattern.MatchString) {
			found = append(found, r)
		} else if r.Secret && slices.ContainsFunc(texts, func(text string) bool { return r.secretPattern.MatchString(joined(text)) }) {
			found = append(found, r.onlySecret())
		}
	}
	return found
}

// Secret returns the rules that withhold a value.
func (rules Rules) Secret() Rules {
	return slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool { return !r.Secret })
}

// First returns the first rule that wanted reports true for.
func (rules Rules) First(wanted func(Rule) bool) (Rule, bool) {
	if i := slices.IndexFunc(rules, wanted); i >= 0 {
		return rules[i], true
	}
	return Rule{}, false
}
