package paths

import (
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"
)

// PulumiFiles are the names that a Pulumi project's file may have.
var PulumiFiles = []string{"Pulumi.yaml", "Pulumi.yml", "Pulumi.json"}

// PulumiProject is a project's name, and where its code and its packages are.
type PulumiProject struct {
	Name, Main string
	Runtime    struct{ Options struct{ Virtualenv string } }
}

// ProjectIn returns what can be read of the Pulumi project in dir.
func ProjectIn(dir string) (project PulumiProject) {
	for _, name := range PulumiFiles {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			_ = yaml.Unmarshal(data, &project) // it goes on past a runtime that is only a name
			break
		}
	}
	return project
}
