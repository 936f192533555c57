package tidy

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"

	language "example.com/settle/export/internal/code/lang/hcl"
	"example.com/settle/export/internal/code/source"
)

// outline has the blocks that can take a name, import a resource or be part of a cycle.
var outline = &hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
	{Type: "import"},
	{Type: "locals"},
	{Type: "variable", LabelNames: []string{"name"}},
	{Type: "module", LabelNames: []string{"name"}},
	{Type: "provider", LabelNames: []string{"name"}},
	{Type: "resource", LabelNames: []string{"type", "name"}},
	{Type: "data", LabelNames: []string{"type", "name"}},
	{Type: "ephemeral", LabelNames: []string{"type", "name"}},
}}

func parse(file *source.File) (hcl.Body, error) {
	var parsed *hcl.File
	var problems hcl.Diagnostics
	if strings.HasSuffix(file.Path, ".json") {
		parsed, problems = json.Parse(file.Bytes[file.Start():], file.Path)
	} else {
		parsed, problems = hclsyntax.ParseConfig(file.Bytes, file.Path, hcl.InitialPos)
	}
	if problems.HasErrors() {
		return nil, unreadable(file, problems)
	}
	return parsed.Body, nil
}

func unreadable(file *source.File, problems hcl.Diagnostics) error {
	return fmt.Errorf("%s:%d: %s; mend that and run tidy again", file.Path, problems[0].Subject.Start.Line, problems[0].Summary)
}

// read notes what a file in either syntax declares, imports, overrides and refers to.
func (m *module) read(folder *source.Folder, name string) error {
	file, err := folder.Read(name)
	if err != nil {
		return err
	}
	body, err := parse(file)
	if err != nil {
		return err
	}
	content, _, problems := body.PartialContent(outline)
	if problems.HasErrors() {
		return unreadable(file, problems)
	}
	if native, ok := body.(*hclsyntax.Body); ok {
		m.files[name], m.bodies[name] = file, native
	}
	for _, block := range content.Blocks {
		address, arguments := strings.Join(block.Labels, "."), argumentsOf(block.Body)
		switch block.Type {
		case "variable":
			m.taken[address] = true
		case "import":
			m.noteImport(arguments)
		case "locals":
			for local, expressions := range arguments {
				m.noteNeeds("local."+local, local, expressions)
			}
		default:
			if block.Type != "resource" {
				address = block.Type + "." + address
			}
			for argument, expressions := range arguments {
				if m.noteNeeds(address, argument, expressions); language.IsOverride(name) {
					m.overridden[address] = append(m.overridden[address], argument)
				}
			}
		}
	}
	return nil
}

// argumentsOf returns the expressions in a body, by the name of the argument or block that holds them.
func argumentsOf(body hcl.Body) map[string][]hcl.Expression {
	arguments := map[string][]hcl.Expression{}
	attributes, _ := body.JustAttributes() // it objects to blocks, which follow
	for name, attribute := range attributes {
		arguments[name] = []hcl.Expression{attribute.Expr}
	}
	if native, ok := body.(*hclsyntax.Body); ok {
		for _, block := range native.Blocks {
			name := block.Type
			if name == "dynamic" && len(block.Labels) == 1 {
				name = block.Labels[0]
			}
			held := arguments[name]
			for _, expressions := range argumentsOf(block.Body) {
				held = append(held, expressions...)
			}
			arguments[name] = held
		}
	}
	return arguments
}

func (m *module) noteImport(arguments map[string][]hcl.Expression) {
	for _, to := range arguments["to"] {
		target, _ := hcl.AbsTraversalForExpr(to) // one with a computed key names no plain resource
		if len(target) != 2 {
			continue
		}
		for _, address := range prefixesOf(target) {
			m.imported[address] = ""
			for _, id := range arguments["id"] {
				if v, problems := id.Value(&hcl.EvalContext{}); !problems.HasErrors() {
					m.imported[address] = language.Scalar(v).Text()
				}
			}
		}
	}
}

// noteNeeds records what an argument refers to already.
func (m *module) noteNeeds(from, argument string, expressions []hcl.Expression) {
	for _, expression := range expressions {
		references := expression.Variables()
		if argument == "depends_on" { // in JSON, these are plain strings
			items, _ := hcl.ExprList(expression)
			for _, item := range items {
				if reference, problems := hcl.AbsTraversalForExpr(item); !problems.HasErrors() {
					references = append(references, reference)
				}
			}
		}
		for _, reference := range references {
			m.needs[from] = append(m.needs[from], prefixesOf(reference)...)
		}
	}
}

// prefixesOf returns the addresses that a reference may mean: its first two names, and its first three.
func prefixesOf(reference hcl.Traversal) (addresses []string) {
	name := reference.RootName()
	for _, step := range reference[1:min(len(reference), 3)] {
		if attribute, ok := step.(hcl.TraverseAttr); ok {
			name += "." + attribute.Name
			addresses = append(addresses, name)
		}
	}
	return addresses
}
