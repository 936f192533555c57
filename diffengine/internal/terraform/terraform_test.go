package terraform

import (
	"errors"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

type example struct{ name, input, want string }

func examples(t testing.TB, file string) (all []example) {
	archive, err := txtar.ParseFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		input, want := archive.Files[i], archive.Files[i+1]
		all = append(all, example{input.Name, string(input.Data), strings.TrimSpace(string(want.Data))})
	}
	return all
}

// readJSON reads text by the form that owns the first key in it.
func readJSON(text string) (*diff.Diff, error) {
	_, rest, _ := strings.Cut(text, `"`)
	key, _, _ := strings.Cut(rest, `"`)
	for _, form := range JSONForms() {
		if form.Owns(key, '{') {
			return form.Read(jsonscan.New(strings.NewReader(text)))
		}
	}
	return JSONForms()[0].Read(jsonscan.New(strings.NewReader(text)))
}

func TestExamples(t *testing.T) {
	for file, read := range map[string]func(string) (*diff.Diff, error){"text.txtar": ReadText, "json.txtar": readJSON} {
		for _, e := range examples(t, file) {
			t.Run(e.name, func(t *testing.T) {
				d, err := read(e.input)
				if err != nil {
					t.Fatal(err)
				}
				checkSound(t, d)
				if got := outline(d); got != e.want {
					t.Errorf("got\n%s\nwant\n%s", got, e.want)
				}
			})
		}
	}
}

func TestTextGivesTraitsAndContext(t *testing.T) {
	d, err := ReadText(`~ resource "aws_lb" "a" {
		id = "lb-1"
		key = (sensitive value)
		other_key = (sensitive value)
		tags = {
			"a" = "b"
		}
		object = {
			a = "b"
		}
		rules = [
			{
				a = 1
			},
		]
		block {
			a = 1
		}
		# (3 unchanged attributes hidden)
	}`)
	if err != nil {
		t.Fatal(err)
	}
	live, planned := d.Resources[0].Context()
	for name, want := range map[string]model.Trait{
		"tags": model.Map | model.Attribute, "object": model.Attribute, "rules": model.Attribute, "block": model.Block,
	} {
		for _, trait := range []model.Trait{model.Partial, model.Map, model.Block, model.Attribute} {
			if live.Field(name).Has(trait) != (want&trait != 0) {
				t.Errorf("%s is wrong about trait %d", name, trait)
			}
		}
	}
	if !live.Has(model.Partial) || !live.Equal(planned) || live.Field("key").Equal(live.Field("other_key")) || d.Resources[0].ID != "lb-1" {
		t.Errorf("live %v, planned %v", live, planned)
	}
}

func TestDocumentsNestedWithoutEndAreAGap(t *testing.T) {
	d, err := ReadText("~ resource \"a\" \"b\" {\n" + strings.Repeat("+ x = jsonencode(\n{\n", 100) + strings.Repeat("}\n)\n", 100) + "}\n")
	if err != nil || len(d.Gaps) != 1 || d.Resources[0].Changes[0].Planned.Kind() != model.Cut {
		t.Errorf("got %v, %v", d, err)
	}
}

func FuzzText(f *testing.F) {
	for _, e := range examples(f, "text.txtar") {
		f.Add(e.input)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := ReadText(text)
		if err == nil {
			checkSound(t, d)
		} else if !errors.Is(err, errTooDeep) {
			t.Fatal(err)
		}
	})
}

// FuzzJSON gives each input to the reader of every form.
func FuzzJSON(f *testing.F) {
	for _, e := range examples(f, "json.txtar") {
		f.Add(e.input)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, form := range JSONForms() {
			if d, err := form.Read(jsonscan.New(strings.NewReader(text))); err == nil {
				checkSound(t, d)
			}
		}
	})
}

func TestTheOrderOfAPlansPartsDoesNotMakeItTargeted(t *testing.T) {
	const changes = `"resource_changes": [{"address": "t.a", "change": {"actions": ["no-op"]}}]`
	for inState, targeted := range map[string]bool{"t.a": false, "t.b": true} {
		prior := `"prior_state": {"values": {"root_module": {"resources": [{"address": "` + inState + `"}]}}}`
		for _, parts := range []string{changes + ", " + prior, prior + ", " + changes} {
			d, err := JSONForms()[0].Read(jsonscan.New(strings.NewReader(`{"format_version": "1.2", ` + parts + `}`)))
			if err != nil || d.Targeted != targeted {
				t.Errorf("%s: %+v, %v", parts, d, err)
			}
		}
	}
}

func TestWhatNoInputShowsAsksForNoBetterOne(t *testing.T) {
	d, err := readJSON(`{"format_version": "1.2", "resource_changes": [], "action_invocations": [{"address": "action.t.a"}],
		"deferred_changes": [{"resource_change": {"address": "t.a", "change": {"actions": ["update"]}}}]}`)
	if err != nil || len(d.Gaps) != 2 || d.Gaps[0].Command != "" || d.Gaps[1].Command != "" {
		t.Errorf("got %+v, %v", d, err)
	}
}
