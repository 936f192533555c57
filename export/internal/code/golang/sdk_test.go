//go:build e2e

package golang

import (
	"cmp"
	"go/ast"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// survey compares the types that the front end would write with those that an SDK declares.
type survey struct {
	unit                  *unit
	structs               map[string]*ast.StructType // of one package
	right, refused, wrong int
	mistakes              []string
}

// TestTypesOfTheAWSSDK goes through every number and nested object that a resource of the real SDK
// takes, down to three levels. It needs what e2e/languages/install installs.
func TestTypesOfTheAWSSDK(t *testing.T) {
	home, _ := os.UserHomeDir() // without one, the next command says what is missing
	list := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", "github.com/pulumi/pulumi-aws/sdk/v6")
	list.Dir = filepath.Join(cmp.Or(os.Getenv("SETTLE_LAB"), filepath.Join(home, ".cache", "settle-e2e")), "languages", "go")
	root, err := list.Output()
	if err != nil {
		t.Fatalf("%v; run e2e/languages/install first", err)
	}
	parsed, err := parse(source.NewFile("", []byte(`package p; import sdk "github.com/pulumi/pulumi-aws/sdk/v6/go/aws/any"`)))
	if err != nil {
		t.Fatal(err)
	}
	s := survey{unit: parsed.(*unit)}
	packages, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(root)), "go", "aws", "*", "init.go"))
	for _, init := range packages {
		for _, class := range s.load(t, filepath.Dir(init)) {
			context := &program.Context{Type: program.Type{Package: "aws", Class: class, Bridged: true}, Call: &program.Call{Class: "sdk." + class}}
			s.visit(program.Slot{Context: context, In: program.Shape{Form: program.Fields}}, class+"Args", 1)
		}
	}
	t.Logf("%d right, %d refused, %d wrong: %s", s.right, s.refused, s.wrong, s.mistakes)
	if total := s.right + s.refused + s.wrong; total < 5000 || s.wrong*200 > total || s.refused*10 > total {
		t.Error("more than 0.5% are wrong, or more than 10% refused")
	}
}

// load reads a package's structs, and returns its resources' classes.
func (s *survey) load(t *testing.T, dir string) (classes []string) {
	s.structs = map[string]*ast.StructType{}
	names, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, name := range names {
		code, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range strings.Split(string(code), "\ntype ")[1:] {
			head, _, _ := strings.Cut(declaration, "\n")
			body, _, _ := strings.Cut(declaration, "\n}")
			if class, ok := strings.CutSuffix(head, " struct {"); ok && strings.Contains(body, "\n\tpulumi.CustomResourceState") {
				classes = append(classes, class)
			} else if ok && strings.HasSuffix(class, "Args") {
				tree, err := parseFile([]byte("package p; type " + body + "\n}"))
				if err != nil {
					t.Fatal(err)
				}
				s.structs[class] = tree.Decls[0].(*ast.GenDecl).Specs[0].(*ast.TypeSpec).Type.(*ast.StructType)
			}
		}
	}
	return classes
}

func (s *survey) visit(parent program.Slot, name string, depth int) {
	if s.structs[name] == nil || depth > 3 {
		return
	}
	for _, field := range s.structs[name].Fields.List {
		at, property := parent, strings.ToLower(field.Names[0].Name[:1])+field.Names[0].Name[1:]
		if field.Tag != nil {
			property = reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("pulumi")
		}
		at.Path = parent.Path.Name(property)
		want := strings.TrimSuffix(strings.TrimSuffix(types.ExprString(field.Type), "Input"), "Ptr")
		element, isList := strings.CutSuffix(want, "Array")
		switch {
		case want == "pulumi.Int" || want == "pulumi.Float64":
			got, err := wrapperOf(at, model.NumberValue("1"))
			s.count("pulumi."+got, want, at, err)
		case s.structs[element+"Args"] == nil:
		case isList:
			got, err := s.unit.inSDK(at, program.Items)
			s.count(got, "sdk."+element, at, err)
			at.Path = at.Path.Index(0)
			s.visit(at, element+"Args", depth+1)
		default:
			got, err := s.unit.inSDK(at, program.Fields)
			s.count(got, "sdk."+element, at, err)
			s.visit(at, element+"Args", depth+1)
		}
	}
}

func (s *survey) count(got, want string, at program.Slot, err error) {
	switch {
	case err != nil:
		s.refused++
	case got == want:
		s.right++
	default:
		s.wrong++
		s.mistakes = append(s.mistakes, "\n"+at.Type.Class+"."+at.Path.String()+" is "+want)
	}
}
