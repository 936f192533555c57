//go:build e2e

package golang

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

var surveyed = flag.String("sdk", "github.com/pulumi/pulumi-aws/sdk/v6@v6.83.4", "the `module` to survey, which must be in the module cache")

// noFiles is a project of which nothing can be read.
type noFiles struct{ form.Project }

func (noFiles) List(string, ...string) ([]string, error) { return nil, nil }

// survey compares the types that are written without an SDK's source with those that it declares.
type survey struct {
	informed, guessing *speller
	right, refused     int
	numbers, classes   []string // that are wrong
}

// TestConventions goes through every number and nested object that a resource of the real AWS SDK
// takes, down to four levels. It needs what e2e/languages/install installs.
func TestConventions(t *testing.T) {
	name, version, _ := strings.Cut(*surveyed, "@")
	s := survey{
		informed: &speller{project: noFiles{}, module: func() *module { return &module{versions: map[string]string{name: version}} }},
		guessing: &speller{module: func() *module { return &module{} }},
	}
	root := filepath.Join(moduleCache(), *surveyed)
	packages, _ := filepath.Glob(filepath.Join(root, "go", "*", "*", "init.go"))
	for _, init := range packages {
		code, err := os.ReadFile(init)
		if err != nil {
			t.Fatal(err)
		}
		from := name + filepath.ToSlash(strings.TrimPrefix(filepath.Dir(init), root))
		for _, made := range strings.Split(string(code), "\t\tr = &")[1:] {
			class, _, _ := strings.Cut(made, "{")
			context := &form.Context{Type: form.Type{Package: "aws", Class: class, Bridged: true}, External: from + ".New" + class}
			s.visit(form.Slot{Context: context}, from+"."+class+"Args", 1)
		}
	}
	total := s.right + s.refused + len(s.numbers) + len(s.classes)
	t.Logf("of %d types, %d are right and %d refused; these classes are wrong: %s", total, s.right, s.refused, s.classes)
	if len(s.numbers) > 0 {
		t.Errorf("these numbers get the wrong type: %s", slices.Compact(slices.Sorted(slices.Values(s.numbers))))
	}
	if total < 5000 || len(s.classes)*200 > total || s.refused*10 > total {
		t.Error("too few were found, more than 0.5% are wrong, or more than 10% refused")
	}
}

func (s *survey) visit(parent form.Slot, structure string, depth int) {
	for field, input := range s.informed.fieldsOf(structure) {
		at, want := parent, concrete(input)
		at.Path, at.In = parent.Path.Name(naming.FromCode(field)), form.Shape{Kind: form.Fields}
		element, isList := strings.CutSuffix(want, "Array")
		if want == "pulumi.Int" || want == "pulumi.Float64" {
			got, err := guessScalar(at, model.NumberValue("1"))
			s.count(&s.numbers, got == want, at.Type.Class+"."+at.Property(), err)
		}
		if depth > 4 || strings.HasPrefix(want, "pulumi.") || s.informed.fieldsOf(element+"Args") == nil {
			continue
		}
		kind := form.Fields
		if isList {
			kind = form.Items
		}
		got, err := s.guessing.nestedType(at, kind)
		if s.count(&s.classes, got == element, at.Type.Class+"."+at.Path.String(), err); isList {
			at.Path = at.Path.Index(0)
		}
		s.visit(at, element+"Args", depth+1)
	}
}

func (s *survey) count(wrong *[]string, right bool, what string, err error) {
	switch {
	case err != nil:
		s.refused++
	case right:
		s.right++
	default:
		*wrong = append(*wrong, what)
	}
}
