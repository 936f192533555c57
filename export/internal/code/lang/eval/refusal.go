package eval

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
)

// refused notes a step at which a language that fails early does, so that no edit may bring it about.
func (e *evaluator) refused(at site, operands ...*Value) {
	if e.language.FailsEarly && len(e.attempts) == 0 {
		e.affect(at, "an error", operands...)
	}
}

// isDict reports whether a value is a map that is written as one or read as data, whose keys are no attributes.
func isDict(v *Value) bool {
	if v.Kind != Object || v.class != nil || v.declared != nil {
		return false
	}
	made := v.Source().Node
	return v.isData || made != nil && made.Op == form.Object && len(made.Kids) == 0
}

// mustBeAmong notes a look-up that fails unless the value is one of those allowed.
func (e *evaluator) mustBeAmong(at site, v *Value, allowed []*Value) {
	if v.Kind == Scalar && !slices.ContainsFunc(allowed, func(one *Value) bool { return e.print(one) == e.print(v) }) {
		e.refused(at, v)
	}
}

// mustBeJSON notes the error of parsing a text that is not JSON.
func (e *evaluator) mustBeJSON(at site, source *Value) {
	if text, ok := source.Text(); ok && source.File == nil && len(e.attempts) == 0 && !json.Valid([]byte(text)) {
		e.affect(at, "an error", source)
	}
}

// enumValues returns the values of an enum's members. One that auto() gives is taken to be a StrEnum's.
func (e *evaluator) enumValues(enum *Value) (values []*Value) {
	for _, name := range enum.class.names() {
		if code := enum.class.members[name].Value; code == nil || code.Op == form.Func {
			continue
		}
		v := e.classMember(nowhere, enum, enum.class, name)
		if !v.Known() {
			v = nowhere.text(strings.ToLower(name))
		}
		values = append(values, v)
	}
	return values
}
