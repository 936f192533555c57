package state

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

const cases = "../../../testdata/cases/"

// fataler is what both testing.T and rapid.T can do.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fixture(name string) string { return string(must(os.ReadFile(cases + name))) }

func parse(t fataler, tool model.Tool, text string) *State {
	t.Helper()
	s, err := Parse(tool, []byte(text))
	if err != nil {
		t.Fatalf("Parse: %v", err)
	}
	return s
}

// recording makes a Record edit from JSON; old may be "" for an absent value.
func recording(address, path, old, value string) edit.Edit {
	e := edit.Edit{Resource: &model.Resource{Address: address}, Op: edit.Record, Path: must(model.ParsePath(path)), Value: must(model.ParseValue(value))}
	if old != "" {
		e.Old = must(model.ParseValue(old))
	}
	return e
}

func edited(t fataler, s *State, edits ...edit.Edit) string {
	t.Helper()
	for i, outcome := range s.Try(edits) {
		if outcome.Refusal != "" {
			t.Fatalf("edit %d was refused: %s", i, outcome.Refusal)
		}
	}
	data, _, err := s.Edit(edits)
	if err != nil {
		t.Fatalf("Edit: %v", err)
	}
	return string(data)
}

func wantRefusal(t *testing.T, s *State, e edit.Edit, want string) {
	t.Helper()
	if got := s.Try([]edit.Edit{e})[0].Refusal; !strings.Contains(got, want) {
		t.Errorf("%s of %s: the refusal is %q, want %q in it", e.Path, e.Resource.Address, got, want)
	}
	if _, changed, _ := s.Edit([]edit.Edit{e}); changed {
		t.Errorf("%s of %s: a refused edit changed the state", e.Path, e.Resource.Address)
	}
}

func TestCapturedStatesComeBackByteForByte(t *testing.T) {
	files := must(filepath.Glob(cases + "*-runs/*/state.json"))
	if len(files) == 0 {
		t.Fatal("there are no captured states")
	}
	for _, file := range files {
		tool, text := model.Terraform, string(must(os.ReadFile(file)))
		if strings.Contains(file, "pulumi-runs") {
			tool = model.Pulumi
		}
		if data, changed, err := parse(t, tool, text).Edit(nil); string(data) != text || changed || err != nil {
			t.Errorf("%s: changed %v, error %v", file, changed, err)
		}
	}
}

func anyJSON(depth int) *rapid.Generator[any] {
	return rapid.Custom(func(t *rapid.T) any {
		switch kind := rapid.IntRange(0, 3+2*min(depth, 1)).Draw(t, "kind"); kind {
		case 0:
			return nil
		case 1:
			return rapid.Bool().Draw(t, "bool")
		case 2:
			return json.Number(rapid.StringMatching(`-?[1-9][0-9]{0,30}(\.[0-9]{1,20})?(e[0-9])?`).Draw(t, "number"))
		case 3:
			return rapid.StringOf(rapid.RuneFrom([]rune("a\"\\{}[],: \n<é😀"))).Draw(t, "string")
		case 4:
			return append([]any{}, rapid.SliceOfN(anyJSON(depth-1), 0, 3).Draw(t, "list")...)
		default:
			return anyObject(depth-1).Draw(t, "object")
		}
	})
}

func anyObject(depth int) *rapid.Generator[map[string]any] {
	return rapid.MapOfN(rapid.StringMatching(`[a-z."\\*#@ é]{1,4}`), anyJSON(depth), 0, 4)
}

func decode(text string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		panic(err)
	}
	return value
}

func TestAnEditChangesOnlyItsValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tool := rapid.SampledFrom([]model.Tool{model.Terraform, model.Pulumi}).Draw(t, "tool")
		values, extra := anyObject(2).Draw(t, "values"), anyJSON(2).Draw(t, "unknown field")
		values["flag"] = nil
		address := "a_b.c"
		document := map[string]any{"version": 4, "serial": 9, "lineage": "l", "future": extra, "resources": []any{
			map[string]any{"type": "a_b", "name": "c", "instances": []any{map[string]any{"attributes": values, "future": extra}}},
		}}
		if tool == model.Pulumi {
			address = "urn:pulumi:dev::p::a:b:C::c"
			document = map[string]any{"version": 3, "future": extra, "deployment": map[string]any{"resources": []any{
				map[string]any{"urn": address, "type": "a:b:C", "outputs": values, "future": extra},
			}}}
		}
		indent, lead := rapid.SampledFrom([]string{"", "  ", "\t"}).Draw(t, "indent"), rapid.SampledFrom([]string{"", "\n "}).Draw(t, "lead")
		render := func() string {
			if indent == "" {
				return lead + string(must(json.Marshal(document)))
			}
			return lead + string(must(json.MarshalIndent(document, "", indent)))
		}
		s := parse(t, tool, render())
		if got := edited(t, s); got != render() {
			t.Fatalf("with no edits the state became\n%s", got)
		}

		values["flag"] = []any{anyJSON(2).Draw(t, "value")}
		got := edited(t, s, recording(address, "flag", "", string(must(json.Marshal(values["flag"])))))
		if tool == model.Terraform {
			document["serial"] = 10
		}
		unescape := strings.NewReplacer(`\u003c`, "<").Replace // the two spellings are one string
		if want := render(); unescape(got) != unescape(want) || !reflect.DeepEqual(decode(got), decode(want)) {
			t.Fatalf("got\n%s\nwant\n%s", got, want)
		}
	})
}

func TestWhatIsNoStateIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "not a whole JSON document",
		`{"version": 4, "lineage"`: "not a whole JSON document",
		`[1]`:                      "not a state",
		`{"name": "package"}`:      "not a state",
		`{"deployment": {}}`:       "a pulumi state, but the diff is from terraform",
	} {
		if _, err := Parse(model.Terraform, []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want %q", text, err, want)
		}
	}
}

func TestAStateSavedByPowerShellComesBackAsUTF8(t *testing.T) {
	text := fixture("terraform-runs/secrets-db-terraform/state.json")
	saved := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	if edited(t, parse(t, model.Terraform, saved)) != text || edited(t, parse(t, model.Terraform, "\ufeff"+text)) != text {
		t.Error("the text differs")
	}
}

func FuzzEdit(f *testing.F) {
	f.Add([]byte(smallTerraform))
	f.Add([]byte(`{"version":3,"deployment":{"resources":[{"urn":"a_b.c","type":"t","outputs":{"flag":null},"provider":""}],"pending_operations":[{}]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, tool := range []model.Tool{model.Terraform, model.Pulumi} {
			s, err := Parse(tool, data)
			if err != nil {
				continue
			}
			edits := []edit.Edit{recording("a_b.c", "flag", "", "true"), recording("a_b.c", "x.y", "", "[1]"), moving("a_b.c", "1.0.0", "1.1.0")}
			if out, _, err := s.Edit(edits); err != nil && strings.Contains(err.Error(), "valid JSON") {
				t.Errorf("%v: %s", err, out)
			}
		}
	})
}

func BenchmarkTryOneEditAmong10000(b *testing.B) {
	var resources bytes.Buffer
	for i := range 10000 {
		fmt.Fprintf(&resources, `{"type":"a_b","name":"r%d","instances":[{"attributes":{"id":"x","flag":null}}]},`, i)
	}
	s := parse(b, model.Terraform, `{"version":4,"serial":1,"lineage":"l","resources":[`+resources.String()+`{}]}`)
	edits := []edit.Edit{recording("a_b.r9000", "flag", "null", "true")}
	for b.Loop() {
		s.Try(edits)
	}
}
