package hcl

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// A draw writes a random program of numbers, in which each @N@ is a literal that a test may change.
type draw struct {
	*rand.Rand
	files    map[string]string
	literals []int
	count    int
}

func (d *draw) literal() string {
	d.literals = append(d.literals, 1+d.IntN(90))
	return fmt.Sprintf("@%d@", len(d.literals)-1)
}

// value writes an expression in the module in dir. What it declares for that joins shared.
func (d *draw) value(dir string, depth int, shared *[]string, pass func(name string)) string {
	inner := func() string { return d.value(dir, depth-1, shared, pass) }
	d.count++
	name := "n" + strconv.Itoa(d.count)
	declare := func(reference, block string) string {
		d.files[dir+"main.tf"] += block
		*shared = append(*shared, reference)
		return reference
	}
	switch kind := d.IntN(12); {
	case depth == 0 || kind == 0:
		return d.literal()
	case kind < 3 && len(*shared) > 0:
		return (*shared)[d.IntN(len(*shared))]
	case kind < 4:
		return declare("local."+name, fmt.Sprintf("locals {\n  %s = %s\n}\n", name, inner()))
	case kind < 6:
		pass(name)
		return declare("var."+name, fmt.Sprintf("variable %q {\n  default = %s\n}\n", name, d.literal()))
	case kind == 6:
		return fmt.Sprintf("lookup(merge({ k = %s }, { j = %s }), %q, %s)", inner(), inner(), []string{"k", "j", "x"}[d.IntN(3)], inner())
	case kind == 7:
		return fmt.Sprintf("(%t ? %s : %s)", d.IntN(2) == 0, inner(), inner())
	case kind == 8:
		return fmt.Sprintf("try({ a = %s }.%c, %s)", inner(), "ab"[d.IntN(2)], inner())
	case kind == 9:
		return fmt.Sprintf("element(concat([%s], [%s]), %d)", inner(), inner(), d.IntN(2))
	case kind == 10:
		return fmt.Sprintf("[for x in [%s, %s] : x + 100][%d]", inner(), inner(), d.IntN(2))
	default:
		return fmt.Sprintf("(%s * 60)", inner())
	}
}

func (d *draw) program() {
	var inRoot, inModule, arguments []string
	root := func() string {
		return d.value("", 3, &inRoot, func(name string) {
			if d.IntN(2) == 0 {
				d.files["terraform.tfvars"] += name + " = " + d.literal() + "\n"
			}
		})
	}
	called := func() string {
		return d.value("m/", 2, &inModule, func(name string) { arguments = append(arguments, name) })
	}
	add := func(file, format string, values ...any) { d.files[file] += fmt.Sprintf(format, values...) }
	add("m/main.tf", "resource \"t\" \"r\" {\n  a = %s\n  b = %s\n}\n", called(), called())
	add("main.tf", "resource \"t\" \"one\" {\n  a = %s\n  b = \"x-${%s}\"\n}\n", root(), root())
	add("main.tf", "resource \"t\" \"rows\" {\n  for_each = { p = { a = %s }, q = { a = %s } }\n  a = each.value.a\n  b = %s\n}\n", root(), root(), root())
	for _, call := range []string{"first", "second"} {
		passed := ""
		for _, name := range arguments {
			if d.IntN(3) > 0 {
				passed += "  " + name + " = " + root() + "\n"
			}
		}
		add("main.tf", "module %q {\n  source = \"./m\"\n%s}\n", call, passed)
	}
}

func (d *draw) text() map[string]string {
	files := map[string]string{}
	for name, text := range d.files {
		files[name] = regexp.MustCompile(`@\d+@`).ReplaceAllStringFunc(text, func(mark string) string {
			i, _ := strconv.Atoi(strings.Trim(mark, "@"))
			return strconv.Itoa(d.literals[i])
		})
	}
	return files
}

// run evaluates such a program with HCL alone, and returns each property by address and name.
func run(t *testing.T, files map[string]string, dir, prefix string, given map[string]cty.Value) map[[2]string]model.Value {
	parse := func(name string) *hclsyntax.Body {
		file, diagnostics := hclsyntax.ParseConfig([]byte(files[name]), name, hcl.InitialPos)
		if diagnostics.HasErrors() {
			t.Fatal(diagnostics)
		}
		return file.Body.(*hclsyntax.Body)
	}
	variables, locals, results := map[string]cty.Value{}, map[string]cty.Value{}, map[[2]string]model.Value{}
	evaluate := func(body *hclsyntax.Body, each cty.Value, except string) map[string]cty.Value {
		values := map[string]cty.Value{}
		for name, attribute := range body.Attributes {
			value, diagnostics := attribute.Expr.Value(&hcl.EvalContext{
				Variables: map[string]cty.Value{"var": cty.ObjectVal(variables), "local": cty.ObjectVal(locals), "each": each},
				Functions: map[string]function.Function{"lookup": stdlib.LookupFunc, "merge": stdlib.MergeFunc, "try": tryfunc.TryFunc, "element": stdlib.ElementFunc, "concat": stdlib.ConcatFunc},
			})
			if diagnostics.HasErrors() {
				t.Fatal(diagnostics)
			} else if name != except {
				values[name] = value
			}
		}
		return values
	}
	if dir == "" {
		given = evaluate(parse("terraform.tfvars"), cty.DynamicVal, "")
	}
	for _, block := range parse(dir + "main.tf").Blocks {
		switch values := evaluate(block.Body, cty.DynamicVal, "source"); block.Type {
		case "variable":
			if variables[block.Labels[0]] = values["default"]; given[block.Labels[0]].Type() != cty.NilType {
				variables[block.Labels[0]] = given[block.Labels[0]]
			}
		case "locals":
			maps.Copy(locals, values)
		case "module":
			maps.Copy(results, run(t, files, "m/", "module."+block.Labels[0]+".", values))
		default:
			rows := map[string]cty.Value{"": cty.DynamicVal}
			if table, ok := values["for_each"]; ok {
				rows = table.AsValueMap()
			}
			for key, row := range rows {
				address := strings.TrimSuffix(fmt.Sprintf("%st.%s[%q]", prefix, block.Labels[1], key), `[""]`)
				for name, value := range evaluate(block.Body, cty.ObjectVal(map[string]cty.Value{"key": cty.StringVal(key), "value": row}), "for_each") {
					results[[2]string{address, name}] = toModel(value)
				}
			}
		}
	}
	return results
}

// With all findings kept, the program must give what it gave before. With one kept and the others
// accepted, that one is restored or declined, and nothing else moves.
func TestRandomProgramsAreRestoredAndNothingElseMoves(t *testing.T) {
	restored := map[bool]int{}
	for seed := range uint64(400) {
		d := &draw{Rand: rand.New(rand.NewPCG(seed/2, 1)), files: map[string]string{"terraform.tfvars": ""}}
		d.program()
		live, all := run(t, d.text(), "", "", nil), seed%2 == 0
		var files map[string]string
		var planned map[[2]string]model.Value
		for planned == nil || maps.EqualFunc(live, planned, model.Value.Equal) {
			i := d.IntN(len(d.literals))
			d.literals[i] += 7
			files = d.text()
			planned = run(t, files, "", "", nil)
			d.literals[i] -= 7
		}
		session, want := &model.Session{}, maps.Clone(planned)
		var edits []edit.Edit
		for _, key := range slices.SortedFunc(maps.Keys(live), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
			if live[key].Equal(planned[key]) {
				continue
			}
			path := model.Path{}.Name(key[1])
			finding := &model.Finding{Class: model.RealChange, Effect: model.EffectUpdate, Properties: []model.Property{{Path: path, Live: live[key], Planned: planned[key]}}}
			resource := &model.Resource{Address: key[0], Findings: []*model.Finding{finding}}
			if session.Resources = append(session.Resources, resource); all || len(edits) == 0 {
				edits = append(edits, edit.Edit{Resource: resource, Path: path, Value: live[key], Old: planned[key]})
			} else {
				finding.Decision = &model.Decision{Method: model.Accept}
			}
		}
		editor := tested.Editor(t, files)
		editor.Use(session)
		changed, outcomes, err := editor.Apply(edits)
		codetest.Must(t, err)
		for i, e := range edits {
			if outcomes[i].Refusal == "" {
				want[[2]string{e.Resource.Address, e.Path.Root()}] = e.Value
				restored[all]++
			} else if all {
				t.Errorf("seed %d: %s %s: %s", seed, e.Resource.Address, e.Path, outcomes[i].Refusal)
			}
		}
		for _, file := range changed {
			files[file.Path] = string(file.After)
		}
		if got := run(t, files, "", "", nil); t.Failed() || !maps.EqualFunc(got, want, model.Value.Equal) {
			t.Fatalf("seed %d gives\n%v\nwant\n%v\nfrom %s", seed, got, want, files)
		}
	}
	if restored[true] < 200 || restored[false] < 120 {
		t.Errorf("too few were restored: %v", restored)
	}
}
