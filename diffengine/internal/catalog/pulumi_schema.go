package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// pulumiPackage is an index of a Pulumi package schema, by token.
type pulumiPackage struct {
	name, version    string
	bridged          bool // it wraps a Terraform provider
	resources, types map[string][]byte

	byToken map[token]string // made when a token is first not found as it is written
}

func mentionsBridge(raw []byte) bool {
	return slices.ContainsFunc([]string{`"tfbridge20"`, `"terraform-provider"`, "Terraform Provider"}, func(mark string) bool {
		return bytes.Contains(raw, []byte(mark))
	})
}

// pulumiObject is a resource or a named type. Only a resource has inputs; its properties are its outputs.
type pulumiObject struct {
	Type            string
	Properties      map[string]pulumiProperty
	Required        []string
	InputProperties map[string]pulumiProperty
	RequiredInputs  []string
}

type pulumiProperty struct {
	Type                 string
	Ref                  string `json:"$ref"`
	Items                *pulumiProperty
	AdditionalProperties *pulumiProperty
	Default, Const       json.RawMessage
	DeprecationMessage   string
	Secret               bool
	ReplaceOnChanges     bool
	WillReplaceOnChanges bool
}

// find returns the schema's own spelling of a token.
func (p *pulumiPackage) find(text string, t token) (string, bool) {
	if _, ok := p.resources[text]; ok || t.Package != p.name {
		return text, ok
	}
	if p.byToken == nil {
		p.byToken = map[token]string{}
		for full := range p.resources {
			if parsed, ok := parseToken(full); ok {
				p.byToken[parsed] = full
			}
		}
	}
	full, ok := p.byToken[t]
	return full, ok
}

// facts returns what the schema says of a resource, in Pulumi's spelling. With an error, it
// returns all that could be read.
func (p *pulumiPackage) facts(typ string) (*Facts, error) {
	var resource pulumiObject
	r := &pulumiReader{pkg: p, objects: map[string]*pulumiObject{}}
	if err := json.Unmarshal(p.resources[typ], &resource); err != nil {
		r.err = fmt.Errorf("schema of %s: %w", typ, err)
	}
	level := r.nodes(resource.InputProperties, resource.RequiredInputs)
	for i := range level {
		input := &level[i]
		output, isOutput := resource.Properties[input.Name]
		input.Sensitive = input.Sensitive || output.Secret
		input.ForceNew = input.ForceNew || output.ReplaceOnChanges
		input.InputOnly = !isOutput
	}
	outputs := maps.Clone(resource.Properties)
	maps.DeleteFunc(outputs, func(name string, _ pulumiProperty) bool {
		_, isInput := resource.InputProperties[name]
		return isInput
	})
	for _, output := range r.nodes(outputs, nil) {
		output.ReadOnly = true
		level = append(level, output)
	}
	attributes := Flatten(level)
	return &Facts{Type: typ, Version: p.version, Native: true, Attributes: attributes}, r.err
}

// pulumiReader follows references between a package's types, and keeps the first error.
type pulumiReader struct {
	pkg     *pulumiPackage
	objects map[string]*pulumiObject
	err     error
}

func (r *pulumiReader) nodes(properties map[string]pulumiProperty, required []string) []Node {
	var nodes []Node
	for name, p := range properties {
		n := Node{Name: name, Attribute: Attribute{
			Shape: pulumiShape(p.Type), Default: valueOf(p.Default), Required: slices.Contains(required, name),
			ForceNew: p.ReplaceOnChanges || p.WillReplaceOnChanges, Sensitive: p.Secret, Deprecated: p.DeprecationMessage,
		}}
		if n.Default.Unset() {
			n.Default = valueOf(p.Const) // the SDKs fill it in
		}
		if object := r.object(cmp.Or(p.Items, p.AdditionalProperties, &p).Ref); object != nil {
			n.Children = func() []Node { return r.nodes(object.Properties, object.Required) }
			if p.Ref != "" {
				n.Single = object.Type == "object"
				n.Shape = pulumiShape(object.Type)
			}
		}
		if n.Single {
			n.Shape = ShapeObject
		}
		nodes = append(nodes, n)
	}
	return nodes
}

// object returns the package's own type to which a reference leads, or nil.
func (r *pulumiReader) object(reference string) *pulumiObject {
	name, local := strings.CutPrefix(reference, "#/types/")
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	data, ok := r.pkg.types[name]
	if !local || !ok {
		return nil
	}
	if r.objects[name] == nil {
		r.objects[name] = &pulumiObject{}
		if err := json.Unmarshal(data, r.objects[name]); err != nil && r.err == nil {
			r.err = fmt.Errorf("schema of %s: %w", name, err)
		}
	}
	return r.objects[name]
}

func pulumiShape(typ string) Shape {
	switch typ {
	case "boolean":
		return ShapeBool
	case "integer", "number":
		return ShapeNumber
	case "string":
		return ShapeString
	case "array":
		return ShapeList
	case "object":
		return ShapeMap
	default:
		return ShapeUnknown
	}
}

// overBridged lays the facts of a bridged package's schema over those of the Terraform type behind
// it, which may be nil. The result is in Terraform's spelling.
func overBridged(schema, older *Facts) *Facts {
	if older == nil {
		respelled := make(map[string]Attribute, len(schema.Attributes))
		for key, a := range schema.Attributes {
			respelled[naming.Snake(key)] = a
		}
		schema.Attributes, schema.Native = respelled, false
		return schema
	}
	for pulumiKey, extra := range schema.Attributes {
		key, ok := older.respell(pulumiKey)
		if !ok {
			continue
		}
		a := older.Attributes[key]
		a.Sensitive, a.ForceNew = a.Sensitive || extra.Sensitive, a.ForceNew || extra.ForceNew
		a.Single = a.Single || extra.Single
		a.Deprecated = cmp.Or(a.Deprecated, extra.Deprecated)
		if !extra.Default.Unset() { // Pulumi's own, such as "Managed by Pulumi"
			a.Default = extra.Default
		}
		older.Attributes[key] = a
	}
	older.Source += ", with " + schema.Source
	return older
}

// respell returns the key of the attribute that has the given key in Pulumi's spelling.
func (f *Facts) respell(pulumiKey string) (string, bool) {
	key := ""
	for name := range strings.SplitSeq(pulumiKey, ".") {
		var ok bool
		if key, ok = f.child(model.Pulumi, key, name); !ok {
			return "", false
		}
	}
	return key, true
}
