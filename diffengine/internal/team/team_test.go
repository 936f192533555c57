package team

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/model"
)

func TestErrorsNameTheLine(t *testing.T) {
	for content, want := range map[string]string{
		"rule: []\n": `r.yaml:1: unknown key "rule"`,
		"rules:\n  - type: a\n    path: b\n    efect: none\n":    `r.yaml:4: unknown key "efect"`,
		"rules:\n  - type: a\n    path: b\n    effect: safe\n":   `r.yaml:4: "safe" is not allowed`,
		"rules:\n  - type: a\n    path: b\n    secret: [1]\n":    `r.yaml:4: expected true or false`,
		"rules:\n  - type: a\n    type: b\n":                     `r.yaml:3: "type" is given twice`,
		"rules:\n  - type: a\n    effect: none\n":                `r.yaml:2: a rule needs "type" and "path"`,
		"rules:\n  - {type: a, path: b}\n":                       `r.yaml:2: this rule says nothing`,
		"rules:\n  - {type: a, path: b, decision: set-value}":    `r.yaml:2: "value" and`,
		"rules:\n  - {type: a, path: 'tags[\"b]', secret: true}": `r.yaml:2: the path`,
		"rules:\n  - {type: a, path: b, default: &x [*x]}":       `r.yaml`,
		"rules: yes\n":          `r.yaml:1: "rules" must be a list`,
		"rules: [\n":            `r.yaml: yaml: line 1`,
		"rules:\n---\nrules:\n": `more than one YAML document`,
	} {
		if _, err := parse("r.yaml", []byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestPatterns(t *testing.T) {
	rules, err := parse("r.yaml", []byte(`rules: [{type: "aws_*", path: 'settings[0].labels["a.b/*"]', secret: true}, {type: aws_vpc, path: tags, secret: true}]`))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		typ, path string
		matches   int
	}{
		{"aws_vpc", `settings[2].labels["a.b/c"]`, 1},
		{"aws_vpc", `tags["team"]`, 1},
		{"aws_vpc", `tags_all`, 0},
		{"aws_vpc_endpoint", `tags`, 0},
		{"awscc_vpc", `settings.labels["a.b/c"]`, 0},
	} {
		path, _ := model.ParsePath(c.path)
		if got := len(rules.ForType(c.typ).ForPath(path)); got != c.matches {
			t.Errorf("%s %s matches %d rules, want %d", c.typ, c.path, got, c.matches)
		}
	}
}

func TestAppendKeepsWhatIsThere(t *testing.T) {
	finding := &model.Finding{
		Properties: []model.Property{{Path: model.Path{}.Name("tags").Key("a: b*")}},
		Decision:   &model.Decision{Method: model.SetValue, Value: model.StringValue("x\n#y"), Note: "agreed"},
	}
	for _, before := range []string{"", "# ours", "rules:\r\n- type: a # why\r\n  path: b\r\n  secret: true\r\n", "\xFF\xFE#\x00"} {
		file := filepath.Join(t.TempDir(), "r.yaml")
		if err := os.WriteFile(file, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := Append(file, "aws_vpc", finding); err != nil {
			t.Fatal(err)
		}
		after, _ := os.ReadFile(file)
		rules, err := Load(file)
		saved := rules.ForType("aws_vpc").ForPath(finding.Properties[0].Path)
		if err != nil || !strings.HasPrefix(string(after), before) || len(saved) != 1 || rules.ForPath(model.Path{}.Name("tags").Key("a: bc")) != nil || !saved[0].Value.Equal(finding.Decision.Value) {
			t.Errorf("%v:\n%s", err, after)
		}
	}
}

func TestAKeyMatchesNoOther(t *testing.T) {
	for _, pattern := range []string{`tags["app"]`, `tags['app']`, `tags[app]`, `tags[ "app" ]`, `tags.app`, `tags[2024]`} {
		rules, err := parse("r.yaml", []byte("rules:\n- type: a\n  secret: true\n  path: "+pattern))
		if err != nil {
			t.Fatal(err)
		}
		for _, key := range []string{"app", "2024", "app.example.test/backup", "apps", "other"} {
			if got := rules.ForPath(model.Path{}.Name("tags").Key(key)) != nil; got != strings.Contains(pattern, key) {
				t.Errorf("%s matches %s: %t", pattern, key, got)
			}
		}
	}
}

func TestAnIndexMayStandBetweenDots(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{"environment.*.variables.PIN", `environment[0].variables["PIN"]`, true},
		{"environment.0.variables.PIN", `environment[0].variables["PIN"]`, true},
		{"origin.*.header.1.value", `origin[2].header[0].value`, true},
		{"users.*.pin", `users["ann"].pin`, true},
		{"users.7.pin", `users["7"].pin`, true},
		{"users.7.pin", `users["8"].pin`, false},
		{"users.*.pin", `users["pin"]`, false},
	} {
		rules, err := parse("r.yaml", []byte("rules:\n- type: a\n  secret: true\n  path: "+c.pattern))
		if err != nil {
			t.Fatal(err)
		}
		if path, _ := model.ParsePath(c.path); (rules.ForPath(path) != nil) != c.want {
			t.Errorf("%s matches %s: want %t", c.pattern, c.path, c.want)
		}
	}
}

func TestAValueArrivesAsItWasTyped(t *testing.T) {
	text, number := model.StringValue("a"), model.NumberValue("1")
	for _, c := range []struct {
		typed string
		like  model.Value
		want  string
	}{
		{"1.10", text, `"1.10"`},
		{"007", text, `"007"`},
		{"2026-01-01", text, `"2026-01-01"`},
		{"12345678901234567890123", number, `12345678901234567890123`},
		{"[1.0, 0x1F]", model.ListValue(text), `["1.0", "0x1F"]`},
		{"0755", number, "refused"},
	} {
		rules, err := parse("r.yaml", []byte("rules:\n- {type: a, path: b, decision: set-value, value: "+c.typed+"}"))
		if err != nil {
			t.Fatal(err)
		}
		got := "refused"
		if value, ok := ValueLike(rules[0].Value, c.like); ok {
			got = value.String()
		}
		if got != c.want {
			t.Errorf("%s arrives as %s, want %s", c.typed, got, c.want)
		}
	}
}

func TestALargeFileIsRefused(t *testing.T) {
	file := filepath.Join(t.TempDir(), "r.yaml")
	if err := os.WriteFile(file, []byte(strings.Repeat("#\n", largestFile)), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(file); err == nil || !strings.Contains(err.Error(), "1 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestOnlySecretHoldsAtTheEndOfAPath(t *testing.T) {
	rules, err := parse("r.yaml", []byte("rules: [{type: '*', path: code, secret: true, decision: suppress, effect: none}, {type: '*', path: code, unordered: true}]"))
	if err != nil {
		t.Fatal(err)
	}
	if found := rules.ForPath(model.Path{}.Name("spec").Name("code")); len(found) != 1 || !found[0].Secret || found[0].Decision != "" || found[0].Vouches() {
		t.Errorf("got %+v, want only that it is secret", found)
	}
	if found := rules.ForPath(model.Path{}.Name("spec").Name("zip_code")); len(found) > 0 {
		t.Errorf("the end of a name matched %+v", found)
	}
}
