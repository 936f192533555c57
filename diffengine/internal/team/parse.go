package team

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/settle/model"
)

// Load reads a rules file, and of the outer files only what they call secret. An empty name gives no rules.
func Load(file string, outer ...string) (Rules, error) {
	if file == "" {
		return nil, nil
	}
	content, err := readFile(file)
	if err != nil {
		return nil, err
	}
	rules, err := parse(file, content)
	if err != nil || len(outer) == 0 {
		return rules, err
	}
	above, err := Load(outer[0], outer[1:]...)
	for _, r := range above.Secret() {
		rules = append(rules, r.onlySecret())
	}
	return rules, err
}

// The limits of a rules file: its bytes, and the members of all its values.
const (
	largestFile = 1 << 20
	mostMembers = 100_000
)

func readFile(file string) ([]byte, error) {
	var content []byte
	f, err := os.Open(file)
	if err == nil {
		defer f.Close()
		content, err = io.ReadAll(io.LimitReader(f, largestFile+1))
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read the rules: %w; check the path given to --rules", err)
	case len(content) > largestFile:
		return nil, fmt.Errorf("%s: a rules file may hold 1 MiB at most; check the path given to --rules, or join rules with *", file)
	}
	return content, nil
}

func parse(file string, content []byte) (Rules, error) {
	var document, another yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(content))
	switch err := decoder.Decode(&document); {
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		return nil, fmt.Errorf("%s: %w; correct the YAML there", file, err)
	case !errors.Is(decoder.Decode(&another), io.EOF):
		return nil, fmt.Errorf("%s: it holds more than one YAML document; put all rules in one list", file)
	}
	p := parser{file, new(mostMembers)}
	var rules Rules
	err := p.mapping(document.Content[0], map[string]func(*yaml.Node) error{"rules": func(list *yaml.Node) error {
		if list.Kind != yaml.SequenceNode && list.Tag != "!!null" {
			return p.errorf(list, `"rules" must be a list; start each rule with "- type:"`)
		}
		for _, entry := range list.Content {
			rule, err := p.rule(entry)
			if err != nil {
				return err
			}
			rules = append(rules, rule)
		}
		return nil
	}})
	return rules, err
}

type parser struct {
	file   string
	budget *int // see valueOf
}

func (p parser) errorf(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", p.file, node.Line, fmt.Sprintf(format, args...))
}

// mapping hands each value to the reader of its key, and refuses other keys and repeated ones.
func (p parser) mapping(node *yaml.Node, readers map[string]func(*yaml.Node) error) error {
	known := slices.Sorted(maps.Keys(readers))
	if node.Kind != yaml.MappingNode {
		return p.errorf(node, "expected keys and values here; the keys are %s", strings.Join(known, ", "))
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0].Value
		read, ok := readers[key]
		switch {
		case !ok:
			return p.errorf(pair[0], "unknown key %q; use one of %s", key, strings.Join(known, ", "))
		case seen[key]:
			return p.errorf(pair[0], "%q is given twice; remove one", key)
		}
		seen[key] = true
		if err := read(pair[1]); err != nil {
			return err
		}
	}
	return nil
}

func (p parser) rule(node *yaml.Node) (Rule, error) {
	r := Rule{Where: fmt.Sprintf("%s:%d", p.file, node.Line)}
	effects := []model.Effect{model.EffectNone, model.EffectUpdate, model.EffectBlocks, model.EffectReplace}
	err := p.mapping(node, map[string]func(*yaml.Node) error{
		"type":      into(p, &r.Type, "text"),
		"path":      into(p, &r.Path, "text"),
		"reason":    into(p, &r.Reason, "text"),
		"unordered": into(p, &r.Unordered, "true or false"),
		"secret":    into(p, &r.Secret, "true or false"),
		"class":     oneOf(p, &r.Class, model.RealChange, model.EphemeralSetting, model.ProviderDefault),
		"effect":    oneOf(p, &r.Effect, model.EffectNone, model.EffectUpdate, model.EffectReplace),
		"up-to":     oneOf(p, &r.UpTo, effects...),
		"decision":  oneOf(p, &r.Decision, model.Accept, model.Suppress, model.KeepLive, model.SetValue, model.Remove, model.Record),
		"default":   p.value(&r.Default),
		"value":     p.value(&r.Value),
	})
	switch {
	case err != nil:
		return r, err
	case r.Type == "" || r.Path == "":
		return r, p.errorf(node, `a rule needs "type" and "path"; use "*" to match all`)
	case (r.Decision == model.SetValue) == r.Value.Unset():
		return r, p.errorf(node, `"value" and "decision: set-value" go together; give both or neither`)
	case r.Class == 0 && r.Effect == 0 && r.Decision == "" && r.Default.Unset() && !r.Unordered && !r.Secret:
		return r, p.errorf(node, "this rule says nothing; add class, effect, default, unordered, secret or decision")
	case r.UpTo == 0 && r.Decision == model.Accept:
		r.UpTo = model.EffectNone
	case r.UpTo == 0:
		r.UpTo = model.EffectReplace
	}
	expression, err := pathExpression(r.Path)
	if err != nil {
		return r, p.errorf(node, "the path %q cannot be used: %v", r.Path, err)
	}
	if r.typePattern, err = compile(glob(r.Type)); err == nil {
		r.pathPattern, err = compile(expression)
	}
	if err == nil && r.Secret {
		r.secretPattern, err = compile(looseExpression(expression))
	}
	if err != nil {
		return r, p.errorf(node, "the pattern cannot be used: %v; shorten it", err)
	}
	return r, nil
}

func into[T any](p parser, target *T, want string) func(*yaml.Node) error {
	return func(node *yaml.Node) error {
		if node.Decode(target) != nil {
			return p.errorf(node, "expected %s here", want)
		}
		return nil
	}
}

func oneOf[T model.Class | model.Effect | model.Method](p parser, target *T, allowed ...T) func(*yaml.Node) error {
	return func(node *yaml.Node) error {
		i := slices.IndexFunc(allowed, func(word T) bool { return fmt.Sprint(word) == node.Value })
		if i < 0 {
			return p.errorf(node, "%q is not allowed here; use one of %v", node.Value, allowed)
		}
		*target = allowed[i]
		return nil
	}
}

func (p parser) value(target *model.Value) func(*yaml.Node) error {
	return func(node *yaml.Node) (err error) {
		if *target, err = valueOf(node, p.budget, 0); err != nil {
			return p.errorf(node, "this is not a value that a property can have: %v", err)
		}
		return nil
	}
}
