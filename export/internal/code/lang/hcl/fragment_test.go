package hcl

import (
	"os"
	"path/filepath"
	"testing"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/edit"
)

func TestALinkedFolderIsARootOnlyIfItCanBeRun(t *testing.T) {
	const linked = "resource \"t\" \"a\" {\n  name = local.env\n  days = jsondecode(file(\"../prod/days.json\")).days\n}\n"
	for beside, edited := range map[string]bool{"": true, "locals { env = \"dev\" }\n": false} {
		top := t.TempDir()
		codetest.Must(t, os.Mkdir(filepath.Join(top, "prod"), 0o755))
		codetest.Must(t, os.Symlink("../common/main.tf", filepath.Join(top, "prod/main.tf")))
		files, outcomes, err := tested.EditorIn(t, filepath.Join(top, "prod"), map[string]string{
			"env.tf": "locals { env = \"prod\" }\n", "days.json": `{"days": 7}`, "../common/main.tf": linked, "../common/env.tf": beside, "../.git/HEAD": "",
		}).Apply([]edit.Edit{tested.Edit(t, "set t.a days = 9 was 7")})
		codetest.Must(t, err)
		if (len(files) == 1) != edited {
			t.Errorf("beside %q, %d files change, with the refusal %q", beside, len(files), outcomes[0].Refusal)
		}
	}
}
