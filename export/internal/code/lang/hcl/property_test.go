package hcl

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"pgregory.net/rapid"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

const (
	head = "# é\nresource \"t\" \"z\" {}\n\nresource \"t\" \"a\" {\n  before   =  1 # odd\n"
	tail = "  after=2\n}\n/* end */"
)

// editBetween edits the lines between head and tail, which must stay, and returns the resource.
func editBetween(t *rapid.T, dir, lines string, e edit.Edit) (*hclsyntax.Body, edit.Outcome) {
	newline := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "newline")
	ends := func(text string) string { return strings.ReplaceAll(text, "\n", newline) }
	text := ends(head + lines + tail)
	e.Resource = tested.Resource("t.a")
	files, outcomes, err := tested.EditorIn(t, dir, map[string]string{"main.tf": text}).Apply([]edit.Edit{e})
	codetest.Must(t, err)
	if len(files) > 0 {
		text = string(files[0].After)
	}
	t.Logf("before:\n%s\nafter:\n%s", lines, text)
	if !strings.HasPrefix(text, ends(head)) || !strings.HasSuffix(text, ends(tail)) {
		t.Fatal("bytes outside the property changed")
	}
	if again, _, _ := tested.EditorIn(t, dir, map[string]string{"main.tf": text}).Apply([]edit.Edit{e}); len(again) > 0 {
		t.Fatalf("a second export gives\n%s", again[0].After)
	}
	parsed, err := parseFile(source.NewFile("main.tf", []byte(text)))
	codetest.Must(t, err)
	return parsed.blocks[1].block.Body, outcomes[0]
}

// evaluate asks HCL itself, where var.nN is N.
func evaluate(t *rapid.T, expr hclsyntax.Expression) model.Value {
	variables := map[string]cty.Value{}
	for i := range 5 {
		variables[fmt.Sprint("n", i)] = cty.NumberIntVal(int64(i))
	}
	value, diagnostics := expr.Value(&hcl.EvalContext{
		Variables: map[string]cty.Value{"var": cty.ObjectVal(variables)},
		Functions: map[string]function.Function{"jsonencode": stdlib.JSONEncodeFunc},
	})
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics)
	}
	text, err := ctyjson.SimpleJSONValue{Value: value}.MarshalJSON()
	codetest.Must(t, err)
	return decoded(t, string(text))
}

func decoded(t *rapid.T, text string) model.Value {
	value, err := model.ParseValue(text)
	codetest.Must(t, err)
	return value
}

// layOut writes a value in one of the ways that people do.
func layOut(t *rapid.T, v model.Value) string {
	if len(v.Fields()) == 0 {
		return inline(v)
	}
	layouts := [][3]string{{"", ", ", ""}, {" ", ",", ", "}, {"\n", ",\n", "\n"}, {" # c\n", ", # c\n", ",\n"}, {"", ",\n ", ""}}
	if v.Kind() == model.Object {
		layouts = append(layouts, [3]string{"\n", "\n", "\n"})
	}
	layout := rapid.SampledFrom(layouts).Draw(t, "layout")
	var members []string
	for _, field := range v.Fields() {
		if members = append(members, layOut(t, field.Value)); v.Kind() == model.Object {
			members[len(members)-1] = spellKey(field.Name) + " = " + members[len(members)-1]
		}
	}
	text := layout[0] + strings.Join(members, layout[1]) + layout[2]
	if v.Kind() == model.Object {
		return "{" + text + "}"
	}
	return "[" + text + "]"
}

func TestAnyStringRoundTrips(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		was := rapid.SampledFrom([]string{`"x"`, "<<EOT\nx\nEOT", "<<-EOT\n    x\n  EOT"}).Draw(t, "was")
		value := model.StringValue(codetest.Text().Draw(t, "text") + rapid.SampledFrom([]string{"", "\n"}).Draw(t, "end"))
		body, outcome := editBetween(t, dir, "  v = "+was+"\n", edit.Edit{Path: model.Path{}.Name("v"), Value: value})
		if got := evaluate(t, body.Attributes["v"].Expr); !got.Equal(value) {
			t.Fatalf("got %v, want %v; %v", got, value, outcome)
		}
	})
}

func TestAnyValueBecomesAnyOther(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		old := codetest.Data(codetest.Text(), 3).Draw(t, "old")
		value := codetest.Variant(t, old, codetest.Data(codetest.Text(), 1))
		body, outcome := editBetween(t, dir, "  v = "+layOut(t, old)+"\n", edit.Edit{Path: model.Path{}.Name("v"), Old: old, Value: value})
		if got := evaluate(t, body.Attributes["v"].Expr); !got.Equal(value) {
			t.Fatalf("got %v, want %v; %v", got, value, outcome)
		}
	})
}

func TestAnyDocumentBecomesAnyOther(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		old := model.ListValue(codetest.Data(codetest.Text(), 3).Draw(t, "old"))
		value := codetest.Variant(t, old, codetest.Data(codetest.Text(), 1))
		was, _ := old.JSON()
		wanted, _ := value.JSON()
		if both := model.StringValue(was + wanted); !normalized(both).Equal(both) {
			return // HCL joins the letter of an escape such as \t with an accent after it, which spoils the JSON
		}
		written := "jsonencode(" + layOut(t, old) + ")"
		if rapid.Bool().Draw(t, "heredoc") {
			indented, err := json.MarshalIndent(json.RawMessage(was), "", "  ")
			codetest.Must(t, err)
			written = "<<-EOT\n" + escapeTemplate(string(indented)) + "\nEOT"
		}
		e := edit.Edit{Path: model.Path{}.Name("policy"), Old: model.StringValue(was), Value: model.StringValue(wanted)}
		body, outcome := editBetween(t, dir, "  policy = "+written+"\n", e)
		if got := decoded(t, evaluate(t, body.Attributes["policy"].Expr).Text()); !got.Equal(normalized(value)) {
			t.Fatalf("got %v, want %v; %v", got, value, outcome)
		}
	})
}

// The code's blocks are in any order and hold variables, so an edit may be refused. One that is made
// must give the wanted set.
func TestBlocksBecomeTheWantedSetOrAreRefused(t *testing.T) {
	dir := t.TempDir()
	rules := rapid.SliceOfNDistinct(rapid.IntRange(0, 24), 0, 5, rapid.ID)
	asValue := func(rules []int) model.Value {
		var items []model.Value
		for _, rule := range slices.Sorted(slices.Values(rules)) {
			item, _ := model.ParseValue(fmt.Sprintf(`{"a": %d, "b": %d, "note": ""}`, rule/5, rule%5))
			items = append(items, item)
		}
		return model.ListValue(items...).With(model.Block)
	}
	rapid.Check(t, func(t *rapid.T) {
		old := rules.Draw(t, "old")
		wanted := append(slices.Clone(old[:rapid.IntRange(0, len(old)).Draw(t, "kept")]), rules.Draw(t, "added")...)
		slices.Sort(wanted)
		wanted = slices.Compact(wanted)
		lines, spelling := "  rule {\n    a = 9\n    b = 0\n  }\n", rapid.SampledFrom([]string{"", "", "var.n"})
		for _, rule := range old {
			lines = fmt.Sprintf("  rule {\n    a = %s%d\n    b = %s%d\n  }\n", spelling.Draw(t, "a"), rule/5, spelling.Draw(t, "b"), rule%5) + lines
		}
		old, wanted = append(old, 45), append(wanted, 45)
		body, outcome := editBetween(t, dir, lines, edit.Edit{Path: model.Path{}.Name("rule"), Old: asValue(old), Value: asValue(wanted)})
		if outcome.Refusal != "" && strings.Contains(lines, "var.") {
			wanted = old
		}
		var got []int
		for _, block := range body.Blocks {
			number := func(name string) int {
				attribute, ok := block.Body.Attributes[name]
				if !ok {
					t.Fatalf("a block lacks %s", name)
				}
				return int(evaluate(t, attribute.Expr).Text()[0] - '0')
			}
			got = append(got, number("a")*5+number("b"))
		}
		if !asValue(got).Equal(asValue(wanted)) {
			t.Fatalf("got %v, want %v; %v", got, wanted, outcome)
		}
	})
}

// normalized returns v as the engine reads it from code, where strings are in Unicode's form NFC.
func normalized(v model.Value) model.Value {
	if v.Kind() == model.String {
		return model.StringValue(cty.NormalizeString(v.Text()))
	}
	return v.Transform(func(f model.Field) model.Field {
		return model.Field{Name: cty.NormalizeString(f.Name), Value: normalized(f.Value)}
	})
}
