package yaml

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/tree"
	"example.com/settle/model"
)

// program is the file that declares the resources, parsed.
type program struct {
	file    *source.File
	style   style
	aliased map[string]bool
	byName  map[string][]*declaration // by the name in the URN
}

// declaration is an entry under resources.
type declaration struct {
	key, value *yaml.Node
	// lines are the entry's, up to the next one. They are the whole file if the entries are between
	// brackets.
	lines tree.Span
}

// findFile looks where Pulumi does.
func findFile(folder *source.Folder, main string) (*source.File, error) {
	names := []string{main}
	if !slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(main)) {
		names = nil
		for _, name := range []string{"Main.json", "Main.yaml", "Pulumi.yaml", "Pulumi.yml", "Pulumi.json"} {
			names = append(names, path.Join(main, name))
		}
	}
	for _, name := range names {
		if file, err := folder.Read(name); !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return nil, fmt.Errorf("the project's main, %s, has no YAML program", main)
}

func load(file *source.File) (*program, error) {
	root, err := parse(file)
	if err != nil {
		return nil, tree.Refuse("settle cannot read %s: %v.", file.Path, err)
	}
	p := &program{file: file, style: findStyle(root), aliased: aliasesIn(root), byName: map[string][]*declaration{}}
	resources, end := child(root, "resources"), len(file.Bytes)
	if resources == nil || resources.Kind != yaml.MappingNode {
		return p, nil
	}
	if next := slices.Index(root.Content, resources) + 1; next < len(root.Content) {
		end, _ = file.Offset(root.Content[next].Line)
	}
	for i := len(resources.Content) - 2; i >= 0; i -= 2 {
		d := &declaration{key: resources.Content[i], value: resources.Content[i+1], lines: tree.Span{End: len(file.Bytes)}}
		if resources.Style&yaml.FlowStyle == 0 {
			start, _ := file.Offset(d.key.Line)
			d.lines, end = tree.Span{Start: start, End: end}, start
		}
		name := d.key.Value
		if override := child(d.value, "name"); override != nil {
			name = override.Value
		}
		p.byName[name] = append(p.byName[name], d)
	}
	return p, nil
}

// child returns the value of a mapping's key, or nil. The mapping may be nil.
func child(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	return nil
}

func aliasesIn(root *yaml.Node) map[string]bool {
	names := map[string]bool{}
	walk(root, func(node *yaml.Node) {
		if node.Kind == yaml.AliasNode {
			names[node.Value] = true
		}
	})
	return names
}

// find returns a resource's declaration. With an error it may return the likeliest one.
func (p *program) find(resource *model.Resource) (*declaration, error) {
	name, inComponent := resource.Name, false
	if parts := strings.SplitN(resource.Address, "::", 4); len(parts) == 4 && strings.HasPrefix(parts[0], "urn:pulumi:") {
		name, inComponent = parts[3], strings.Contains(strings.TrimPrefix(parts[2], "pulumi:pulumi:Stack$"), "$")
	}
	matches := slices.DeleteFunc(slices.Clone(p.byName[name]), func(d *declaration) bool {
		token, options := child(d.value, "type"), child(d.value, "options")
		mayHaveParent := child(options, "parent") != nil || child(options, "<<") != nil || options != nil && options.Kind == yaml.AliasNode
		return token == nil || !strings.EqualFold(shortToken(token.Value), shortToken(resource.Type)) || inComponent && !mayHaveParent
	})
	switch {
	case len(matches) == 0 && inComponent:
		return nil, tree.Refuse("The resource is made inside a component, not declared in %s.", p.file.Path)
	case len(matches) == 0:
		return nil, tree.Refuse("%s declares no resource named %q of type %q.", p.file.Path, name, resource.Type)
	case len(matches) > 1:
		return matches[len(matches)-1], tree.Refuse("%s declares several resources named %q of this type.", p.file.Path, name)
	case child(matches[0].value, "get") != nil:
		return matches[0], tree.Refuse("The program only reads the resource, with get.")
	case path.Ext(p.file.Path) == ".json":
		return matches[0], tree.Refuse("settle does not edit programs in JSON.")
	default:
		return matches[0], nil
	}
}

// shortToken gives all spellings of a type one form: aws:ec2/subnet:Subnet and aws:ec2:Subnet become
// the latter, and aws:index/subnet:Subnet becomes aws:Subnet.
func shortToken(token string) string {
	parts := strings.Split(token, ":")
	if len(parts) != 3 {
		return token
	}
	if module, file := path.Split(parts[1]); strings.EqualFold(file, parts[2]) && module != "" {
		parts[1] = strings.TrimSuffix(module, "/")
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "index" }), ":")
}

// read turns a declaration into a tree.
func (p *program) read(file *source.File, value *yaml.Node) *code {
	r := &reader{file: file, style: p.style, aliased: p.aliased}
	root := r.node(value, setting{})
	return &code{reader: r, root: root}
}

// excerpt returns a declaration's lines with a preamble that stands in for the rest of the file.
func (p *program) excerpt(d *declaration) tree.Excerpt {
	excerpt := tree.Excerpt{File: p.file, Span: d.lines}
	if d.lines.Start > 0 {
		for _, anchor := range slices.Sorted(maps.Keys(aliasesIn(d.value))) {
			excerpt.Preamble += "anchor " + anchor + ": &" + anchor + " elsewhere\n"
		}
		excerpt.Preamble += "resources:\n"
	}
	return excerpt
}
