package yaml

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

var language = codetest.Language{
	Open:     func(folder *source.Folder) (edit.Editor, error) { return Open(folder, ".") },
	MainFile: "Pulumi.yaml",
	Resource: func(name string) *model.Resource {
		const token = "aws:index/thing:Thing"
		return &model.Resource{Address: "urn:pulumi:dev::p::" + token + "::" + name, Type: token, Name: name}
	},
}

func TestStories(t *testing.T) { language.RunStories(t, "testdata/stories.txt") }

func TestConfigured(t *testing.T) {
	editor := language.Editor(t, map[string]string{"Pulumi.yaml": `resources:
  a:
    type: aws:Thing
    properties: {n: 0x10, s: "$${x}", e: "${x}", z: null, l: [true, {fn::secret: s}], d: 2024-01-02}`})
	got, ok := editor.Configured(language.Resource("a"))
	if want := `{"d": "2024-01-02", "e": (unknown), "l": [true, (unknown)], "n": 16, "s": "${x}", "z": null}`; !ok || got.String() != want {
		t.Errorf("got %v, %v; want %s", got, ok, want)
	}
	inComponent := language.Resource("a")
	inComponent.Address = strings.Replace(inComponent.Address, "::aws:", "::my:index:Component$aws:", 1)
	if _, ok := editor.Configured(inComponent); ok {
		t.Error("a component's child is taken for the program's resource of the same name")
	}
}

func TestAFileWithoutAFinalLineEndKeepsItsBlockScalars(t *testing.T) {
	const start = "resources:\n  a:\n    type: aws:Thing\n    properties:\n      script: |\n        echo"
	for _, test := range []struct{ before, edit, after string }{
		{start, "set a size = 1", start},
		{start + "\n      size: 1", "remove a size", start + "\n"},
		{start + "\n      size: 1", "set a size = 2", start + "\n      size: 2"},
		{start + "\n      size: 1", `set a more = "x\n"`, start + "\n      size: 1\n      more: |\n        x\n"},
	} {
		files, outcomes, err := language.Editor(t, map[string]string{"Pulumi.yaml": test.before}).Apply([]edit.Edit{language.Edit(t, test.edit)})
		codetest.Must(t, err)
		got := test.before
		if outcomes[0].Refusal == "" {
			got = string(files[0].After)
		}
		if got != test.after {
			t.Errorf("%s gives %q, want %q", test.edit, got, test.after)
		}
	}
}

func FuzzEditedProgramsParse(f *testing.F) {
	language.Fuzz(f, "testdata/stories.txt", func(after []byte) error { return yaml.Unmarshal(after, new(yaml.Node)) })
}

func TestSnippet(t *testing.T) {
	var edits []edit.Edit
	for _, line := range []string{`set a tags["k"] = "${v}"`, `set a name = ""`, `remove a zoneId`, `ignore a tags["a.b"]`} {
		edits = append(edits, language.Edit(t, line))
	}
	want := `a:
  # Remove zoneId.
  # Keep the rest of tags.
  # Take what you remove out of ignoreChanges too.
  properties:
    name: ""
    tags:
      k: "$${v}"
  options:
    ignoreChanges:
      - tags["a.b"]
`
	if got := Snippet(edits); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// layOut has the YAML library write a value, in styles drawn at random.
func layOut(t *rapid.T, v model.Value) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: v.Text()}
	switch v.Kind() {
	case model.String:
		node.Tag, node.Value = "!!str", strings.ReplaceAll(v.Text(), "$", "$$")
		node.Style = rapid.SampledFrom([]yaml.Style{0, yaml.SingleQuotedStyle, yaml.DoubleQuotedStyle, yaml.LiteralStyle}).Draw(t, "style")
		if !isPrintable(v.Text(), "\n") || v.Text() == "<<" || strings.TrimLeft(v.Text(), " \n") != v.Text() {
			node.Style = yaml.DoubleQuotedStyle
		}
	case model.List, model.Object:
		node.Kind, node.Style = yaml.SequenceNode, rapid.SampledFrom([]yaml.Style{0, 0, yaml.FlowStyle}).Draw(t, "style")
		for _, field := range v.Fields() {
			if v.Kind() == model.Object {
				key := &yaml.Node{Kind: yaml.ScalarNode, Value: strings.ReplaceAll(field.Name, "$", "$$"), Style: yaml.DoubleQuotedStyle}
				node.Content = append(node.Content, key)
			}
			node.Content = append(node.Content, layOut(t, field.Value))
		}
		if v.Kind() == model.Object {
			node.Kind = yaml.MappingNode
		}
	}
	return node
}

// readBack reads the property v as Pulumi would.
func readBack(t *rapid.T, text string) model.Value {
	var program struct {
		Resources map[string]struct{ Properties map[string]any }
	}
	codetest.Must(t, yaml.Unmarshal([]byte(text), &program))
	encoded, err := json.Marshal(program.Resources["a"].Properties["v"])
	codetest.Must(t, err)
	if strings.Contains(strings.ReplaceAll(string(encoded), "$$", ""), "${") {
		t.Fatal("an interpolation was written")
	}
	value, err := model.ParseValue(strings.ReplaceAll(string(encoded), "$$", "$"))
	codetest.Must(t, err)
	return value
}

func TestAnyValueBecomesAnyOther(t *testing.T) {
	dir := t.TempDir()
	text := codetest.Text()
	rapid.Check(t, func(t *rapid.T) {
		old := codetest.Data(text.Filter(func(s string) bool { return !strings.ContainsAny(s, "\r\u2028\u2029\u0085") }), 3).Draw(t, "old")
		value := codetest.Variant(t, old, codetest.Data(text, 1))
		written, err := yaml.Marshal(map[string]*yaml.Node{"v": layOut(t, old)})
		codetest.Must(t, err)
		if strings.Contains(string(written), "? ") {
			t.Skip("drawn again: mappings with explicit keys are refused")
		}
		head := "# é\nresources:\n  a:\n    type: aws:Thing\n    properties:\n      before:   1 # odd\n"
		tail := "      after: 'x'\n  b: {type: 'aws:Thing'}"
		program := head
		for line := range strings.Lines(string(written)) {
			program += "      " + line
		}
		program += tail
		if rapid.Bool().Draw(t, "crlf") {
			for _, part := range []*string{&head, &tail, &program} {
				*part = strings.ReplaceAll(*part, "\n", "\r\n")
			}
		}
		edits := []edit.Edit{{Resource: language.Resource("a"), Path: model.Path{}.Name("v"), Old: old, Value: value}}
		files, outcomes, err := language.EditorIn(t, dir, map[string]string{"Pulumi.yaml": program}).Apply(edits)
		codetest.Must(t, err)
		if len(files) > 0 {
			program = string(files[0].After)
		}
		t.Logf("before:\n%s\nafter:\n%s", written, program)
		if !strings.HasPrefix(program, head) || !strings.HasSuffix(program, tail) {
			t.Fatal("bytes outside the property changed")
		}
		if got := readBack(t, program); !got.Equal(value) {
			t.Fatalf("got %v, want %v; %v", got, value, outcomes)
		}
		if again, _, _ := language.EditorIn(t, dir, map[string]string{"Pulumi.yaml": program}).Apply(edits); len(again) > 0 {
			t.Fatalf("a second export gives\n%s", again[0].After)
		}
	})
}

func BenchmarkExport5000Edits(b *testing.B) {
	var program strings.Builder
	var edits []edit.Edit
	program.WriteString("resources:\n")
	for i := range 2500 {
		fmt.Fprintf(&program, "  r%d:\n    type: aws:Thing\n    properties:\n      size: 1\n      tags:\n        team: a\n", i)
		edits = append(edits, language.Edit(b, fmt.Sprintf("set r%d size = 2 was 1", i)), language.Edit(b, fmt.Sprintf("ignore r%d zone", i)))
	}
	editor := language.Editor(b, map[string]string{"Pulumi.yaml": program.String()})
	b.ReportAllocs()
	for b.Loop() {
		if files, _, err := editor.Apply(edits); err != nil || len(files) != 1 {
			b.Fatal(err)
		}
	}
}
