package source

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheTopOfARepositoryWithoutGit(t *testing.T) {
	for _, c := range []struct{ file, text, top string }{
		{".github/workflows/deploy.yml", "", "../.."},
		{".hg/requires", "", "../.."},
		{"Makefile", "plan:\n\tterraform -chdir=./ops/infra/ plan\n", "../.."},
		{"ops/deploy.sh", "cd infra && terraform apply\n", ".."},
		{"ops/deploy.sh", "cd infra-old && terraform apply\n", "."},
		{"ops/web/Pulumi.yaml", "main: ../infra/web\n", ".."},
		{"ops/web/Pulumi.yaml", "main: ../infra-old\n", "."},
		{"ops/web/index.ts", `import "../infra/sizes"`, "."},
		{"ops/prod.tfbackend", "", ".."},
		{"ops/backends/prod.hcl", "", ".."},
		{"ops/envs/prod/backend.conf", "", ".."},
		{"ops/other/backend.hcl", "", "."},
		{"ops/backend/main.go", "", "."},
		{"ops/notes.txt", "cd infra\n", "."},
	} {
		top := t.TempDir()
		program, file := filepath.Join(top, "ops", "infra"), filepath.Join(top, c.file)
		for _, err := range []error{os.MkdirAll(program, 0o700), os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(c.text), 0o600)} {
			if err != nil {
				t.Fatal(err)
			}
		}
		if folder, err := Open(program, ""); err != nil {
			t.Fatal(err)
		} else if folder.Top() != c.top {
			t.Errorf("%+v: the top is %s", c, folder.Top())
		}
	}
}
