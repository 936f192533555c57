//go:build measure

package probe

import (
	"cmp"
	"context"
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/model"
)

// This file makes up the states and values on which calls are measured. A provider may pass over a value
// that it would not have let in, so its own validation chooses them.

const (
	measuredRegion = "us-east-1"
	measuredARN    = "arn:aws:iam::123456789012:role/" + placeholder
	// mostChoices bounds how many of the words that an attribute allows get a state of their own.
	mostChoices = 8
)

var (
	numberPairs = [][2]string{{"7", "8"}, {"1", "2"}, {"60", "120"}, {"900", "1800"}, {"3600", "7200"}}
	stringPairs = [][2]string{
		{placeholder, placeholder + "2"}, {"7m", "8m"}, {"true", "false"}, {"7", "8"}, {`{"Id":"7"}`, `{"Id":"8"}`}, {"Nw==", "OA=="},
		{measuredARN, measuredARN + "2"}, {"2030-01-07T00:00:00Z", "2030-01-08T00:00:00Z"}, {"123456789012", "210987654321"},
	}

	aboutOthers  = regexp.MustCompile(`(?i)conflict|combination|missing required`)
	quotedChoice = regexp.MustCompile(`one of:? \["(.*?)"\]`)
	listedChoice = regexp.MustCompile(`(?s)Valid Values: \[(.*?)\]`)
)

func madeUpFiles() (names [2]string, err error) {
	for i := range names {
		file, err := os.CreateTemp("", placeholder)
		if err != nil {
			return names, err
		}
		names[i] = file.Name()
		_, err = file.WriteString(stringPairs[4][i])
		if err := errors.Join(err, file.Close()); err != nil {
			return names, err
		}
	}
	return names, nil
}

// refusal returns what validation says against one value of a top-level attribute, or "".
func (t *trial) refusal(ctx context.Context, key string, value model.Value) (text string) {
	t.client.NewTopic()
	diagnostics, err := t.client.Validate(ctx, t.facts.Type, withMember(t.root.object(nothing, unknowns), key, value))
	if err != nil {
		return err.Error()
	}
	for _, d := range diagnostics {
		if !d.Warning && d.Path == key && !aboutOthers.MatchString(d.Summary) {
			text += d.Summary + ": " + d.Detail + "\n"
		}
	}
	return text
}

// choices returns the words that an attribute allows, if its validation lists them.
func (t *trial) choices(ctx context.Context, key string) (values []model.Value) {
	if t.facts.Attributes[key].Shape != catalog.ShapeString {
		return nil
	}
	var words []string
	text := t.refusal(ctx, key, model.StringValue(placeholder))
	if m := quotedChoice.FindStringSubmatch(text); m != nil {
		words = strings.Split(m[1], `" "`)
	} else if m := listedChoice.FindStringSubmatch(text); m != nil {
		words = strings.Fields(m[1])
	}
	for _, word := range words[:min(len(words), mostChoices)] {
		if value := model.StringValue(word); word != "" && t.refusal(ctx, key, value) == "" {
			values = append(values, value)
		}
	}
	return values
}

// pairs returns pairs of values that validation takes for a top-level attribute.
func (t *trial) pairs(ctx context.Context, key string) [][2]model.Value {
	pairs, known := t.valid[key]
	if known {
		return pairs
	}
	texts, value := append(slices.Clone(stringPairs), t.files), model.StringValue
	switch choices, shape := t.choices(ctx, key), t.facts.Attributes[key].Shape; {
	case len(choices) > 0:
		pairs, texts = append(pairs, [2]model.Value(append(choices, model.NullValue()))), nil
	case shape == catalog.ShapeBool:
		pairs, texts = append(pairs, [2]model.Value{model.BoolValue(true), model.BoolValue(false)}), nil
	case shape == catalog.ShapeNumber:
		texts, value = numberPairs, model.NumberValue
	}
	for _, text := range texts {
		if pair := [2]model.Value{value(text[0]), value(text[1])}; t.refusal(ctx, key, pair[0]) == "" && t.refusal(ctx, key, pair[1]) == "" {
			pairs = append(pairs, pair)
		}
	}
	t.valid[key] = pairs
	return pairs
}

// usablePair prefers a pair that Update takes too: it may want a file, or base64.
func (t *trial) usablePair(ctx context.Context, key string, state model.Value) ([2]model.Value, bool) {
	pairs := t.pairs(ctx, key)
	if len(pairs) == 0 {
		return [2]model.Value{}, false
	}
	return pairs[max(0, slices.IndexFunc(pairs, func(pair [2]model.Value) bool {
		return len(pairs) == 1 || !t.update(ctx, state, key, pair[0], pair[1]).failsAtOnce()
	}))], true
}

// states returns a state with the least that a resource has, one with all that it may have, and one more
// for each word that an attribute allows, since what Update sends often depends on the resource's kind.
func (t *trial) states(ctx context.Context) []model.Value {
	least := t.identified(ctx, t.state(ctx, nothing))
	full := withMember(t.state(ctx, func(p *part) bool {
		return !p.writeOnly && !strings.HasPrefix(p.key, "tags") && strings.Count(p.key, ".") < 2 && (p.key == p.name || !p.nested())
	}), "id", least.Field("id"))
	states := []model.Value{least, full}
	for _, p := range t.root.children {
		if p.settable() {
			for _, choice := range t.choices(ctx, p.key) {
				states = append(states, withMember(full, p.key, choice))
			}
		}
	}
	return states
}

// state has the required and the selected attributes, the defaults, and what the cloud assigns.
func (t *trial) state(ctx context.Context, selected selection) model.Value {
	fill := func(p *part) model.Value {
		switch a := t.facts.Attributes[p.key]; {
		case p.typ == cty.String && strings.HasSuffix(p.name, "arn"):
			return model.StringValue(measuredARN)
		case p.typ == cty.String && (strings.HasSuffix(p.name, "policy") || strings.HasSuffix(p.name, "json") || strings.HasSuffix(p.name, "document")) &&
			len(t.choices(ctx, p.key)) == 0:
			return model.StringValue("{}")
		case !a.Default.Unset() && p.typ != cty.Bool:
			return a.Default
		case p.key == p.name && p.settable() && isScalar(a) && len(t.pairs(ctx, p.key)) > 0:
			return t.pairs(ctx, p.key)[0][0]
		default:
			return sample(p.typ)
		}
	}
	state := t.root.object(selected, fill)
	for _, p := range t.root.children {
		switch a := t.facts.Attributes[p.key]; {
		case p.name == "region":
			state = withMember(state, p.name, model.StringValue(measuredRegion))
		case p.nested() || !state.Field(p.name).Unset():
		case !a.Default.Unset():
			state = withMember(state, p.name, a.Default)
		case p.computed && p.typ == cty.String && (p.name == "arn" || p.name == "name" || p.name == "identifier" || p.name == "bucket" || strings.HasSuffix(p.name, "_id")):
			state = withMember(state, p.name, fill(p))
		}
	}
	return state
}

// identified gives a state the first id with which Read gets as far as asking the service.
func (t *trial) identified(ctx context.Context, state model.Value) model.Value {
	formed, _, _ := t.facts.Import.ID(func(key string) (string, bool) { return cmp.Or(state.Field(key).Text(), placeholder), true })
	first := cmp.Or(t.facts.Import.Example, formed, placeholder)
	for _, id := range []string{first, formed, "a:b", "a,b", "a/b", "a|b", "a,b,c", "a:b:c", "a/b/c", measuredARN} {
		if with := withMember(state, "id", model.StringValue(id)); id != "" && !t.read(ctx, with).failsAtOnce() {
			return with
		}
	}
	return withMember(state, "id", model.StringValue(first))
}
