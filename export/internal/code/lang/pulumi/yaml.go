package pulumi

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/lang/yaml"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

// asProgram follows the name of a file that is read as a program, and not as data.
const asProgram = "\x00program"

// YAML returns the front end for Pulumi YAML.
func YAML() *form.Language {
	return &form.Language{
		Chroma:   "yaml",
		Parse:    lowerProgram,
		Entry:    findProgram,
		Function: func(string) form.Builtin { return form.Pure },
	}
}

// findProgram looks where Pulumi does.
func findProgram(project form.Project) ([]string, error) {
	names := []string{project.Main()}
	if !form.IsDocument(project.Main()) {
		names = nil
		for _, name := range append([]string{"Main.json", "Main.yaml"}, paths.PulumiFiles...) {
			names = append(names, path.Join(project.Main(), name))
		}
	}
	for _, name := range names {
		if file, err := project.Read(name); err == nil {
			return []string{file.Path + asProgram}, nil
		}
	}
	return nil, fmt.Errorf("the project's main, %s, has no YAML program", project.Main())
}

// yamlProgram lowers a program. Its variables and resources may refer to each other in any order.
type yamlProgram struct {
	lowering
	root *syntax.Node
}

func lowerProgram(_ form.Project, file *source.File) (*form.Unit, error) {
	root, err := yaml.ParseProgram(file)
	if err != nil {
		return nil, err
	}
	y := &yamlProgram{root: root}
	y.code = y.expression
	body := form.Make(form.Sequence, "")
	for _, section := range []string{"variables", "resources"} {
		for _, m := range membersOf(root.Child(section)) {
			value := y.node(m.Node)
			if section == "resources" {
				value = resource(m, value)
			}
			name := form.Make(form.Name, m.Name)
			body.Kids = append(body.Kids, &form.Node{Op: form.Declare, Hoisted: true, Kids: []*form.Node{name, value}}, name)
		}
	}
	for _, m := range membersOf(root.Child("outputs")) {
		body.Kids = append(body.Kids, form.Apply(form.Span{}, form.Export, lex.Text(m.Name), y.node(m.Node)))
	}
	return &form.Unit{File: file, Body: body, Generated: path.Ext(file.Path) == ".json"}, nil
}

func membersOf(n *syntax.Node) []syntax.Member {
	if n == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(n.Members), func(m syntax.Member) bool { return m.Unnamed })
}

func orElse(value, fallback *form.Node) *form.Node {
	return form.Make(form.Operator, "??", value, fallback)
}

// ownResource is the variable that holds a resource's declaration.
const ownResource = "<resource>"

func resource(m syntax.Member, declaration *form.Node) *form.Node {
	if m.Node.Child("get") != nil {
		return form.Apply(form.Span{}, form.Pure, declaration)
	}
	own := form.Make(form.Name, ownResource)
	part := func(name string) *form.Node { return form.Make(form.Field, name, own) }
	call := form.Apply(form.Span{Start: m.Start, End: m.End}, form.Typed, part("type"), orElse(part("name"), lex.Text(m.Name)), part("properties"), part("options"))
	call.Fixed = true
	return form.Make(form.Block, "", form.Make(form.Declare, "", own, declaration), call)
}

var (
	interpolations = regexp.MustCompile(`\$\$|\$\{(?:"(?:[^"\\]|\\.)*"|[^}"])*\}`)
	accessors      = regexp.MustCompile(`\["(?:[^"\\]|\\.)*"\]|\[\d+\]|[^.\[]+`)
)

// expression lowers a string with interpolations, or a call of a function.
func (y *yamlProgram) expression(n *syntax.Node) *form.Node {
	if n.Kind == syntax.Object && len(n.Members) == 1 && strings.HasPrefix(strings.ToLower(n.Members[0].Name), "fn::") {
		return y.function(n.Members[0].Name[len("fn::"):], y.node(n.Members[0].Node))
	}
	if n.Kind != syntax.Expression || n.Value.Kind() != model.String {
		return nil
	}
	written, done, template := n.Value.Text(), 0, form.Make(form.Template, "")
	piece := ""
	for _, match := range interpolations.FindAllStringIndex(written, -1) {
		piece, done = piece+written[done:match[0]], match[1]
		if written[match[0]+1] == '$' {
			piece += "$"
			continue
		}
		reference := y.reference(written[match[0]+2 : done-1])
		if done-match[0] == len(written) {
			return form.Make(form.Wrap, written, reference)
		}
		template.Kids, piece = append(template.Kids, lex.Text(piece), reference), ""
	}
	template.Kids = append(template.Kids, lex.Text(piece+written[done:]))
	return template
}

func (y *yamlProgram) reference(written string) *form.Node {
	switch written {
	case "pulumi.stack":
		return form.Apply(form.Span{}, form.StackName)
	case "pulumi.project":
		return form.Apply(form.Span{}, form.ProjectName)
	}
	n := form.Make(form.Opaque, written)
	for i, accessor := range accessors.FindAllString(written, -1) {
		key := lex.Text(accessor)
		if inside, ok := strings.CutPrefix(accessor, "["); ok {
			parsed, _ := model.ParseValue(strings.TrimSuffix(inside, "]"))
			key = form.Constant(parsed)
		}
		if i > 0 {
			n = form.Make(form.Index, "", n, key)
		} else {
			n = y.named(key.Value.Text())
		}
	}
	return n
}

// named returns a variable, a resource or else a key of the config.
func (y *yamlProgram) named(name string) *form.Node {
	if name == "pulumi" || y.root.Child("variables").Child(name) != nil || y.root.Child("resources").Child(name) != nil {
		return form.Make(form.Name, name)
	}
	declared, method := y.root.Child("configuration").Child(name), "getAny"
	if declared == nil {
		declared = y.root.Child("config").Child(name)
	}
	if flag := declared.Child("secret"); flag != nil && flag.Value.Text() == "true" {
		method = "getSecretAny"
	}
	call := form.Apply(form.Span{}, "", lex.Text(name))
	call.Kids[0] = form.Make(form.Field, method, form.Apply(form.Span{}, form.Config))
	if fallback := declared.Child("default"); fallback != nil {
		return orElse(call, y.node(fallback))
	}
	return orElse(call, form.Make(form.Name, "${"+name+"}"))
}

func (y *yamlProgram) function(name string, argument *form.Node) *form.Node {
	part := func(i string) *form.Node {
		return form.Make(form.Index, "", argument, form.Constant(model.NumberValue(i)))
	}
	switch name {
	case "toJSON":
		return form.Apply(form.Span{}, form.ToJSON, argument)
	case "secret":
		return form.Apply(form.Span{}, form.Secret, argument)
	case "readFile":
		return form.Apply(form.Span{}, form.ReadFile, argument)
	case "join":
		return form.Apply(form.Span{}, form.Join, part("1"), part("0"))
	case "split":
		return form.Apply(form.Span{}, form.Split, part("1"), part("0"))
	case "select":
		return form.Make(form.Index, "", part("1"), part("0"))
	default:
		call := form.Apply(form.Span{}, "", argument)
		call.Kids[0] = form.Make(form.Name, "fn::"+name)
		return call
	}
}

// Definition is a variable or a resource of a YAML program.
type Definition struct {
	Name  string
	Start int      // as in Declared, for a resource
	Uses  []string // the names that it refers to
}

// Definitions returns those of a YAML program, or none if it does not parse.
func Definitions(file *source.File) (all []Definition) {
	unit, err := lowerProgram(nil, file)
	if err != nil {
		return nil
	}
	for _, declare := range unit.Body.Kids {
		if declare.Op != form.Declare {
			continue
		}
		d := Definition{Name: declare.Kids[0].Name, Start: -1}
		if value := declare.Kids[1]; value.Op == form.Block {
			d.Start = value.Kids[1].Start
		}
		declare.Kids[1].Walk(func(n *form.Node) bool {
			if n.Op == form.Name && n.Name != ownResource {
				d.Uses = append(d.Uses, n.Name)
			}
			return true
		})
		all = append(all, d)
	}
	return all
}
