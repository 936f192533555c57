// Package team reads the file in which a team teaches settle facts and standing decisions.
package team

import (
	"regexp"
	"slices"
	"strings"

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
}

// Rules are the entries of a file, in order.
type Rules []Rule

// ForType returns the rules that match a resource type under any of its names.
func (rules Rules) ForType(names ...string) Rules {
	return slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool {
		return !slices.ContainsFunc(names, r.typePattern.MatchString)
	})
}

// ForPath returns the rules that match a property, or one that holds it, under any of its paths.
func (rules Rules) ForPath(paths ...string) Rules {
	if len(rules) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool {
		return !slices.ContainsFunc(paths, func(path string) bool { return r.pathPattern.MatchString(dotted(path)) })
	})
}

// First returns the first rule that wanted reports true for.
func (rules Rules) First(wanted func(Rule) bool) (Rule, bool) {
	if i := slices.IndexFunc(rules, wanted); i >= 0 {
		return rules[i], true
	}
	return Rule{}, false
}

// dotted drops a path's indexes and spells its keys like names, so that tags["team"] and
// tags.team are one pattern.
func dotted(path string) string {
	var out strings.Builder
	for {
		before, inside, found := strings.Cut(path, "[")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		if key, isKey := strings.CutPrefix(inside, `"`); isKey {
			key, path, _ = strings.Cut(key, `"]`)
			out.WriteString("." + key)
		} else {
			_, path, _ = strings.Cut(inside, "]")
		}
	}
}

// glob returns the expression for a pattern in which * stands for any text.
func glob(pattern string) string {
	return "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")
}
