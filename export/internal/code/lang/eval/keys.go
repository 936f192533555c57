package eval

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// An object keeps its keys as text. This file is for what that leaves out: their kinds and their order.

// keyKinds says as what an object's keys that spell a number were given.
type keyKinds uint8

const (
	textKeys keyKinds = 1 << iota
	numberKeys
)

// kindOfKey returns 0 for a key that cannot be mistaken for one of the other kind.
func kindOfKey(key *Value) keyKinds {
	text := key.Scalar.Text()
	switch digits := strings.TrimPrefix(text, "-"); {
	case digits == "" || strings.Trim(digits, "0123456789.") != "":
		return 0
	case key.Scalar.Kind() == model.Number:
		return numberKeys
	default:
		return textKeys
	}
}

var (
	yamlNumber = lazy.Regexp(`^[-+]?(\d[\d_]*(:[0-5]?\d)*(\.[\d_]*)?([eE][-+]?\d+)?|\.\d+|0[xob][\da-fA-F_]+)$`)
	yamlWord   = lazy.Regexp(`(?i)^(true|false|yes|no|on|off|null|~|\d{4}-\d\d-\d\d)$`)
)

// bareKey returns a key without quotes in a YAML file that the program loads, or nil if that is a text.
// The engine sends the keys of the config as text.
func (e *evaluator) bareKey(at site, m form.Member) *Value {
	unit := at.scope.unit
	if !unit.IsData || m.Key == "" || unit == e.stack.File || unit == e.stack.ProjectFile || unit.File.Bytes[m.Start] != m.Key[0] {
		return nil
	}
	number := model.NumberValue(m.Key)
	switch f, ok := Float(number); {
	case ok && NumberOf(f).Text() == m.Key:
		return nowhere.scalar(number)
	case yamlNumber().MatchString(m.Key) || e.language.TypedKeys && yamlWord().MatchString(m.Key):
		return e.unknown(nowhere, "the key "+m.Key+", which YAML does not read as that text", nowhere.text(m.Key))
	default:
		return nil
	}
}

// tellsKindsApart reports whether 1 and "1" are two keys, as in a dict or a Map.
func (e *evaluator) tellsKindsApart(of *Value) bool { return e.language.TypedKeys || of.keepsOrder }

// mayBeNamesake reports whether the entry that a key finds may have a key of the other kind.
func (e *evaluator) mayBeNamesake(of, key *Value) bool {
	kind := kindOfKey(key)
	return kind != 0 && of.keyKinds&^kind != 0 && e.tellsKindsApart(of) && of.Find(key.Scalar.Text()) != nil
}

// noteKey is called before a key is set. If that would replace a namesake, that keeps its value, and the rest is unknown.
func (e *evaluator) noteKey(into, key *Value) {
	if e.mayBeNamesake(into, key) {
		namesake := into.Find(key.Scalar.Text()).Value
		e.affect(nowhere, "a key that is given twice", namesake)
		e.open(into, namesake)
	}
	into.keyKinds |= kindOfKey(key)
}

// keyIn returns an object's key as the program sees it.
func (e *evaluator) keyIn(of *Value, key string) *Value {
	if of.keyKinds&numberKeys == 0 || !e.tellsKindsApart(of) {
		return nowhere.text(key)
	}
	switch {
	case model.NumberValue(key).Kind() != model.Number:
		return nowhere.text(key)
	case of.keyKinds == numberKeys:
		return nowhere.scalar(model.NumberValue(key))
	default:
		return e.unknown(nowhere, "a key that may be a number or a text", nowhere.text(key))
	}
}

// asSent returns a copy of a structured setting as the engine sends it: in JSON, with the keys sorted.
func (e *evaluator) asSent(setting *Value) *Value {
	var order func(v *Value)
	order = func(v *Value) {
		if v.Kind == Object {
			slices.SortFunc(v.Entries, func(a, b *Entry) int { return strings.Compare(a.Key, b.Key) })
		}
		for i, entry := range v.Entries {
			if order(entry.Value); v.Kind == Object {
				v.byKey[entry.Key] = i
			}
		}
	}
	copied := e.copyOf(setting, true, 0)
	order(copied)
	return copied
}
