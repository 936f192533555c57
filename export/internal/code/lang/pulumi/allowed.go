package pulumi

import (
	"regexp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// This file follows a declared type down to one member, to see whether it allows a value there.

// isOutsideType reports whether the goal writes a value that the type declared at this step does not list,
// or removes a member that it requires.
func (t term) isOutsideType(goal reconcile.Goal) bool {
	declared, v := t.declaredType(), t.value
	if v.Way == eval.Fallback && v.From[0].Way == eval.Read && v.From[0].From[0].IsArguments { // a default has its parameter's type
		declared, v = v.From[0].Declared, v.From[1]
	}
	value := goal.Value
	if goal.Op == reconcile.Remove {
		value = model.Value{}
	}
	return declared != "" && !slices.Contains(goal.Path, reconcile.Inside) && t.excludes(typeName{declared, v.Unit}, goal.Path, value, nil)
}

// typeName is a type as a file spells it. The file is nil if it is not known.
type typeName struct {
	text string
	in   *form.Unit
}

var (
	wrappedType = lazy.Regexp(`(?s)^(?:\(([^()]*)\)|(?:\w+\.)?Input<([^<>]*)>|\w+\.(\w+))$`)
	literalType = lazy.Regexp(`^(?:"([^"\\]*)"|'([^'\\]*)'|(-?\d+))$`)
	typeHole    = lazy.Regexp(`\$\{.*?\}`)
	elementsOf  = lazy.Regexp(`^\(?typeof (\w+)\)?\[number\]$`)
)

// excludes reports whether a type is known not to allow a value at a path. Within holds the types that are being looked into.
func (p *program) excludes(name typeName, path model.Path, value model.Value, within []string) bool {
	if value.Unset() && len(path) == 0 || slices.Contains(within, name.text) {
		return false
	}
	if kind, ok := kindOfType(name.text); ok && len(path) == 0 && isOtherKind(value, kind) {
		return true
	}
	if len(path) == 0 && value.Kind().Nested() {
		return slices.ContainsFunc(value.Fields(), func(f model.Field) bool { return p.excludes(name, path.Key(f.Name), f.Value, nil) })
	}
	if name.text == "undefined" || name.text == "null" {
		return true
	}
	if homes := p.homesOf(name.text, name.in); len(homes) > 0 {
		if value.Unset() && len(path) == 1 {
			return slices.Contains(p.requiredKeys(name, false, nil), path[0].Name)
		}
		return !slices.ContainsFunc(homes, func(home *form.Unit) bool {
			return !p.definitionExcludes(home.Keys[name.text], home, path, value, append(within, name.text))
		})
	}
	if parts := wrappedType().FindStringSubmatch(name.text); parts != nil {
		return p.excludes(typeName{strings.TrimSpace(strings.Join(parts[1:], "")), name.in}, path, value, within)
	}
	if len(path) > 0 {
		return p.excludes(typeName{elementType(name.text), name.in}, path[1:], value, nil)
	}
	if parts := elementsOf().FindStringSubmatch(name.text); parts != nil {
		return p.anyUnit(func(u *form.Unit) bool {
			lists := u.Constants[parts[1]]
			return len(lists) > 0 && !isAmong(value, slices.Concat(lists...))
		})
	}
	if template, ok := strings.CutPrefix(name.text, "`"); ok && !strings.Contains(template, `\`) {
		return !fitsTemplate(strings.TrimSuffix(template, "`"), value.Text())
	}
	parts := literalType().FindStringSubmatch(name.text)
	return parts != nil && strings.Join(parts[1:], "") != value.Text()
}

var (
	scalarTypes = map[string]model.Kind{"string": model.String, "number": model.Number, "boolean": model.Bool}
	listType    = lazy.Regexp(`(?s)^(?:(?:readonly )?(?:[\w.]+|\([^()]*\))(?:\[\])+|(?:Readonly)?Array<[^<>]*>)$`)
)

// kindOfType returns the one kind of value that a type stands for, if its text alone shows that.
func kindOfType(text string) (model.Kind, bool) {
	if listType().MatchString(text) {
		return model.List, true
	}
	kind, ok := scalarTypes[text]
	return kind, ok
}

// isOtherKind reports whether a value is known to be of another kind than the given one, which is known too.
func isOtherKind(v model.Value, kind model.Kind) bool {
	shows := func(k model.Kind) bool { return k.Scalar() || k.Nested() }
	return shows(kind) && shows(v.Kind()) && v.Kind() != kind
}

// fitsTemplate reports whether a text has the fixed parts of a template literal type.
func fitsTemplate(template, text string) bool {
	pieces := typeHole().Split(template, -1)
	for i, piece := range pieces {
		pieces[i] = regexp.QuoteMeta(piece)
	}
	fits, err := regexp.MatchString("(?s)^"+strings.Join(pieces, ".*")+"$", text)
	return fits || err != nil
}

func (p *program) definitionExcludes(keys form.KeySet, home *form.Unit, path model.Path, value model.Value, within []string) bool {
	if len(path) > 0 {
		if !keys.Inherits(path[0].Name) {
			return false
		}
		for _, key := range []string{path[0].Name, ""} { // its own, or else that of an index signature
			if member, ok := keys.Types[key]; ok {
				return p.excludes(typeName{member, home}, path[1:], value, nil)
			}
		}
	}
	excludes := func(base string) bool { return p.excludes(typeName{base, home}, path, value, within) }
	if keys.Either {
		return !slices.ContainsFunc(keys.Bases, func(base string) bool { return !excludes(base) })
	}
	return slices.ContainsFunc(keys.Bases, excludes)
}
