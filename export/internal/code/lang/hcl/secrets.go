package hcl

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// Secrets returns what the files give to sensitive variables and to arguments named like a secret, and what they wrap in sensitive().
func (p *program) Secrets() []string { return p.secrets() }

func (p *program) findSecrets() (secrets []string) {
	p.eachInstance(func(in *instance) {
		secrets = append(append(secrets, in.secretTexts(declaration.isSecret)...), in.secretArguments()...)
		secrets = append(secrets, in.secretEntries()...)
	})
	return secrets
}

// secretArguments returns what a module's resources get in arguments such as password. A plan's text or a saved
// review lacks these values, and the variable that holds one may have any name.
func (in *instance) secretArguments() (secrets []string) {
	for _, d := range in.module.each("resource") {
		for _, name := range d.names() {
			at := d.attribute(name)
			if at.code == nil || !secret.Name(name) {
				continue
			}
			if _, isSpelledOut := constant(at.expr); isSpelledOut { // its own line shows what it is
				continue
			}
			for _, m := range in.membersOf(d[0].id) {
				if value := m.scope.eval(at).Value; isString(value) && secret.Under(name, value.AsString()) {
					secrets = append(secrets, value.AsString())
				}
			}
		}
	}
	return secrets
}

// secretEntries is secretArguments for the variables and locals that a map gives to keys such as DB_PASSWORD.
func (in *instance) secretEntries() (secrets []string) {
	for _, entry := range in.module.secretEntries() {
		if value := in.scope.eval(entry.site).Value; isString(value) && secret.Under(entry.key, value.AsString()) {
			secrets = append(secrets, value.AsString())
		}
	}
	return secrets
}

type secretEntry struct {
	site
	key string
}

func (m *module) secretEntries() (entries []secretEntry) {
	for _, file := range m.files {
		for _, c := range file.blocks {
			_ = hclsyntax.VisitAll(c.block, func(node hclsyntax.Node) hcl.Diagnostics { // it finds no faults
				if object, ok := node.(*hclsyntax.ObjectConsExpr); ok {
					for _, item := range object.Items {
						if key := keyOfReference(item); secret.Key(key) {
							entries = append(entries, secretEntry{site{c, item.ValueExpr}, key})
						}
					}
				}
				return nil
			})
		}
	}
	return entries
}

// keyOfReference returns the constant key of an item whose value is a variable or a local, or else "".
func keyOfReference(item hclsyntax.ObjectConsItem) string {
	value, ok := item.ValueExpr.(*hclsyntax.ScopeTraversalExpr)
	if !ok || value.Traversal.RootName() != "var" && value.Traversal.RootName() != "local" {
		return ""
	}
	if key, faults := item.KeyExpr.Value(nil); !faults.HasErrors() && isString(key) {
		return key.AsString()
	}
	return ""
}

// secretTexts returns what the files give to those of a module's variables that count as secret, and what it wraps in sensitive().
func (in *instance) secretTexts(isSecret func(declaration) bool) (secrets []string) {
	collect := func(r result) { secrets = append(secrets, toModel(r.Value).Texts(model.String, model.Number)...) }
	for _, d := range in.module.each("variable") {
		if !isSecret(d) {
			continue
		}
		for count := range len(in.layers()) + 1 {
			given, _ := in.given(d, in.layers()[:count])
			collect(given)
		}
	}
	for _, marked := range in.module.markedSensitive() {
		collect(in.scope.eval(marked))
	}
	return secrets
}

func (p *program) EachResource(wanted func(string) bool, visit func(string, model.Value)) {
	p.eachInstance(func(in *instance) {
		for _, d := range in.module.each("resource") {
			if id := d[0].id; wanted(id.first) {
				for _, m := range in.membersOf(id) {
					visit(id.first, m.inputs().At(nil))
				}
			}
		}
	})
}

// eachInstance visits the module instances of this folder's environments, as far as they have been looked at.
func (p *program) eachInstance(visit func(*instance)) {
	current, err := p.current()
	if err != nil {
		return
	}
	current.root.descend(visit)
	for _, other := range p.others["."] {
		if other.root != nil {
			other.root.descend(visit)
		}
	}
}

func (in *instance) descend(visit func(*instance)) {
	visit(in)
	for _, child := range in.children() {
		child.descend(visit)
	}
}
