package tidy

import (
	"cmp"
	"slices"

	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// findSpelledSecrets names each secret that the code spells out. It stays, as it may be written nowhere else.
func (p *pruner) findSpelledSecrets() {
	// A parameter's value is declared secret whatever its type.
	isPlain := slices.Contains([]string{"String", "StringList"}, p.inputs.Field("type").Text())
	for _, m := range p.all {
		if m.members == nil && m.isSet() {
			p.findSecretsIn(m.path, nameIn(p.inputs.At(m.path[:len(m.path)-1]), m.path[len(m.path)-1].Name), m.value, m.attr.Secret && !isPlain)
		}
	}
	for _, d := range p.documents {
		p.findSecretsIn(model.Path{}.Name(d.Name), "", d.Value, false)
	}
	for _, name := range p.marked {
		p.leaveSecret(model.Path{}.Name(name))
	}
}

func (p *pruner) findSecretsIn(path model.Path, name string, value model.Value, isDeclared bool) {
	if text := value.Text(); value.Kind() == model.String && text != "" && (isDeclared || p.isRuledSecret(path) || secret.Under(name, text) || secret.In(text)) {
		p.literals = append(p.literals, text)
		p.leaveSecret(path)
	}
	for i, f := range value.Fields() {
		if value.Kind() == model.List {
			p.findSecretsIn(slices.Clip(path).Index(i), name, f.Value, isDeclared)
		} else {
			p.findSecretsIn(slices.Clip(path).Key(f.Name), nameIn(value, f.Name), f.Value, isDeclared)
		}
	}
}

// nameIn returns what a member goes by, which for the value of {name = "DB_PASSWORD", value = "..."} is that name.
func nameIn(object model.Value, member string) string {
	if member != "value" {
		return member
	}
	return cmp.Or(object.Field("name").Text(), object.Field("key").Text(), member)
}

func (p *pruner) leaveSecret(path model.Path) {
	home := "a sensitive variable"
	if p.isPulumi() {
		home = "the config, with pulumi config set --secret,"
	}
	p.left = append(p.left, "the code spells out the secret "+path.String()+"; move it to "+home+" before you commit")
}
