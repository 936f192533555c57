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
		"rules:\n  - type: a\n    path: b\n    efect: none\n":  `r.yaml:4: unknown key "efect"`,
		"rules:\n  - type: a\n    path: b\n    effect: safe\n": `r.yaml:4: "safe" is not allowed`,
		"rules:\n  - type: a\n    path: b\n    secret: [1]\n":  `r.yaml:4: expected true or false`,
		"rules:\n  - type: a\n    type: b\n":                   `r.yaml:3: "type" is given twice`,
		"rules:\n  - type: a\n    effect: none\n":              `r.yaml:2: a rule needs "type" and "path"`,
		"rules:\n  - {type: a, path: b}\n":                     `r.yaml:2: this rule says nothing`,
		"rules:\n  - {type: a, path: b, decision: set-value}":  `r.yaml:2: "value" and`,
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
		if got := len(rules.ForType(c.typ).ForPath(c.path)); got != c.matches {
			t.Errorf("%s %s matches %d rules, want %d", c.typ, c.path, got, c.matches)
		}
	}
}

func TestAppendKeepsWhatIsThere(t *testing.T) {
	finding := &model.Finding{
		Properties: []model.Property{{Path: model.Path{}.Name("tags").Key("a: b")}},
		Decision:   &model.Decision{Method: model.SetValue, Value: model.StringValue("x\n#y"), Note: "agreed"},
	}
	for _, before := range []string{"", "# ours", "rules:\r\n- type: a # why\r\n  path: b\r\n  secret: true\r\n"} {
		file := filepath.Join(t.TempDir(), "r.yaml")
		if err := os.WriteFile(file, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := Append(file, "aws_vpc", finding); err != nil {
			t.Fatal(err)
		}
		after, _ := os.ReadFile(file)
		rules, err := Load(file)
		saved := rules.ForType("aws_vpc").ForPath(finding.Title())
		if err != nil || !strings.HasPrefix(string(after), before) || len(saved) != 1 || !saved[0].Value.Equal(finding.Decision.Value) {
			t.Errorf("%v:\n%s", err, after)
		}
	}
}
