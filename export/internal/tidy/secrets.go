package tidy

import (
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
			p.findSecretsIn(m.path, namesOf(p.inputs.At(m.path[:len(m.path)-1]), m.path[len(m.path)-1].Name), m.value, m.attr.Secret && !isPlain)
		}
	}
	for _, d := range p.documents {
		p.findSecretsIn(model.Path{}.Name(d.Name), nil, d.Value, false)
	}
	for _, name := range p.marked {
		p.leaveSecret(model.Path{}.Name(name))
	}
}

func (p *pruner) findSecretsIn(path model.Path, names []string, value model.Value, isDeclared bool) {
	text := value.Text()
	isNamed := slices.ContainsFunc(names, func(name string) bool { return secret.Under(name, text) })
	if value.Kind() == model.String && text != "" && (isDeclared || p.isRuledSecret(path) || isNamed || secret.In(text)) {
		p.literals = append(p.literals, text)
		p.leaveSecret(path)
	}
	for i, f := range value.Fields() {
		if value.Kind() == model.List {
			p.findSecretsIn(slices.Clip(path).Index(i), names, f.Value, isDeclared)
		} else {
			p.findSecretsIn(slices.Clip(path).Key(f.Name), namesOf(value, f.Name), f.Value, isDeclared)
		}
	}
}

// namesOf returns what a member goes by: its key and, for the value of an entry, the entry's names.
func namesOf(object model.Value, member string) []string {
	if model.HoldsEntryValue(member) {
		return append(object.EntryNames(member), member)
	}
	return []string{member}
}

func (p *pruner) leaveSecret(path model.Path) {
	home := "a sensitive variable"
	if p.isPulumi() {
		home = "the config, with pulumi config set --secret,"
	}
	p.left = append(p.left, "the code spells out the secret "+path.String()+"; move it to "+home+" before you commit")
}
