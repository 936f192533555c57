package pulumi

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/paths"
)

// Settings is what Pulumi.yaml says about where the code and the stacks' files are.
type Settings struct {
	Name           string
	Runtime        runtimeName
	Main           string
	StackConfigDir string `yaml:"stackConfigDir"`
	// Languages has the language of each runtime, for the other projects of the repository.
	Languages map[string]func() *form.Language `yaml:"-"`
	// Stacks names those that the backend has, if it was asked.
	Stacks []string `yaml:"-"`

	file string
}

// ReadSettings reads the project's file.
func ReadSettings(folder *source.Folder) (Settings, error) {
	for _, name := range paths.PulumiFiles {
		file, err := folder.Read(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return Settings{}, err
		}
		s := Settings{file: file.Path}
		if err := yaml.Unmarshal(file.Bytes, &s); err != nil {
			return s, fmt.Errorf("%s: %w", file.Path, err)
		}
		if s.Main = path.Clean(cmp.Or(strings.ReplaceAll(s.Main, `\`, "/"), ".")); s.Runtime == "" {
			return s, fmt.Errorf("%s names no runtime", file.Path)
		}
		return s, nil
	}
	return Settings{}, errors.New("it has no Pulumi.yaml; give --program the folder in which you run pulumi")
}

// runtimeName reads both `runtime: go` and `runtime: {name: go, options: ...}`.
type runtimeName string

func (r *runtimeName) UnmarshalYAML(node *yaml.Node) error {
	long := struct{ Name string }{node.Value}
	var err error
	if node.Kind != yaml.ScalarNode {
		err = node.Decode(&long)
	}
	*r = runtimeName(long.Name)
	return err
}
