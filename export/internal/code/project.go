package code

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/source"
)

// project is what Pulumi.yaml says about where the code is and in which language.
type project struct {
	runtime string
	main    string
}

func readProject(folder *source.Folder) (project, error) {
	for _, name := range []string{"Pulumi.yaml", "Pulumi.yml", "Pulumi.json"} {
		file, err := folder.Read(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return project{}, err
		}
		return parseProject(file)
	}
	return project{}, errors.New("it has no Pulumi.yaml; give --program the folder in which you run pulumi")
}

func parseProject(file *source.File) (project, error) {
	var settings struct {
		Runtime runtimeName
		Main    string
	}
	if err := yaml.Unmarshal(file.Bytes, &settings); err != nil {
		return project{}, fmt.Errorf("%s: %w", file.Path, err)
	}
	if settings.Runtime == "" {
		return project{}, fmt.Errorf("%s names no runtime", file.Path)
	}
	main := path.Clean(cmp.Or(strings.ReplaceAll(settings.Main, `\`, "/"), "."))
	return project{runtime: string(settings.Runtime), main: main}, nil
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
