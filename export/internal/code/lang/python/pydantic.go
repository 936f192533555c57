package python

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

var (
	// limit matches a bound in a call of Field or conint, be that a slot's default or a part of its type.
	limit = lazy.Regexp(`\b(le|lt|ge|gt|max_length|min_length)\s*=\s*(-?\d+(?:\.\d+)?)\s*[,)]`)
	// breaks has the comparison under which a value is past such a bound.
	breaks = map[string]string{"le": ">", "lt": ">=", "ge": "<", "gt": "<=", "max_length": ">", "min_length": "<"}
)

// checks lowers what pydantic does to a new instance of the class with this body: it runs the
// validators of fields, holds the fields to their limits, and runs the validators of the model.
func (p *parser) checks(body []*form.Node) []*form.Node {
	var first, limits, fields, last []*form.Node
	this := form.Make(form.Name, "this")
	for _, statement := range body {
		if statement.Type != "" {
			limits = append(limits, p.limits(statement)...)
		}
		call := statement.Kid(1)
		if statement.Op != form.Declare || call == nil || call.Op != form.Call || !strings.Contains(statement.Style, "validator") {
			continue
		}
		decorator, function := call.Kids[0], call.Members[0].Value
		function.Walk(func(n *form.Node) bool { // a rule is not rewritten to let a value through
			n.Fixed = true
			return true
		})
		written := p.Text[decorator.Start:decorator.End]
		early := strings.Contains(written, "before") || strings.Contains(written, "pre=True")
		switch {
		case lex.Listed("model_validator", statement.Style) && strings.Contains(written, "after"):
			last = append(last, callOf(function, this))
		case lex.Listed("field_validator", statement.Style) || lex.Listed("validator", statement.Style):
			for _, argument := range decorator.Members {
				if argument.Key != "" {
					continue
				}
				name := argument.Value.Value.Text()
				field := form.Make(form.Field, name, this)
				run := form.Make(form.Assign, "", field, callOf(function, this, field, form.Make(form.Opaque, "")))
				switch {
				case !form.IsIdentifier(name):
					last = append(last, unfollowed(this))
				case early:
					first = append(first, run)
				default:
					fields = append(fields, run)
				}
			}
		default:
			last = append(last, unfollowed(this))
		}
	}
	return slices.Concat(first, limits, fields, last)
}

// limits returns the statements that fail where a slot's value is past a bound of its declaration.
func (p *parser) limits(slot *form.Node) (tests []*form.Node) {
	name := slot.Name
	if slot.Op == form.Declare {
		name = slot.Kids[0].Name
	}
	text := slot.Type
	if value := slot.Kid(1); value != nil && value.Op == form.Call {
		text += p.Text[value.Start:value.End]
	}
	for _, bound := range limit().FindAllStringSubmatch(text, -1) {
		field := lex.Reference("this." + name)
		measure := field
		if strings.HasSuffix(bound[1], "_length") {
			measure = form.Apply(form.Span{}, form.Length, field)
		}
		given := form.Make(form.Operator, "!=", field, form.Constant(model.NullValue()))
		past := form.Make(form.Operator, breaks[bound[1]], measure, form.Constant(model.NumberValue(bound[2])))
		tests = append(tests, form.Make(form.If, "", form.Make(form.Operator, "&&", given, past), form.Make(form.Throw, "")))
	}
	return tests
}

// unfollowed hands an instance to code that settle does not see, so that no edit changes it.
func unfollowed(instance *form.Node) *form.Node {
	return callOf(form.Make(form.Import, "pydantic.validator"), instance)
}

func callOf(function *form.Node, arguments ...*form.Node) *form.Node {
	call := form.Make(form.Call, "", function)
	for _, argument := range arguments {
		call.Members = append(call.Members, form.Member{Value: argument})
	}
	return call
}
