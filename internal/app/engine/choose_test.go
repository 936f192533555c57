package engine

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/settle/model"
)

func TestAnEncryptionBlockChoosesOpenTofu(t *testing.T) {
	bin := t.TempDir()
	for _, name := range []string{tofu, terraform, tofu + ".exe", terraform + ".exe"} {
		if err := os.WriteFile(filepath.Join(bin, name), nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	t.Setenv(choiceVariable, "")
	for code, want := range map[string]string{
		"terraform {\n  encryption {\n  }\n}\n":                                             tofu,
		"terraform {\r\n  backend \"local\" {\r\n  }\r\n\r\n# keys\r\n  encryption {}\r\n}": tofu,
		"terraform {\n  # encryption {}\n}\n":                                               terraform,
		"terraform {\n}\nresource \"t\" \"a\" {\n  encryption {\n  }\n}\n":                  terraform,
		"terraform {}\nresource \"t\" \"a\" {\n  encryption {\n  }\n}\n":                    terraform,
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(code), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := choose(model.Terraform, dir, ""); got != want || err != nil {
			t.Errorf("%q gives %s, %v", code, got, err)
		}
	}
}
