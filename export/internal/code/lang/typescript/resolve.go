package typescript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"example.com/settle/export/internal/code/lang/form"
)

// settings is what package.json and tsconfig.json say about where code is, and about what compiles.
type settings struct {
	Name, Main, Extends string
	CompilerOptions     struct {
		OutDir, RootDir, BaseURL string
		Paths                    map[string][]string

		NoUnusedLocals, NoUnusedParameters *bool
	}
}

func readSettings(project form.Project, name string) (s settings, found bool) {
	file, err := project.Read(name)
	if err != nil {
		return s, false
	}
	if plain, err := hujson.Standardize(bytes.Clone(file.Bytes[file.Start():])); err == nil {
		_ = json.Unmarshal(plain, &s) // a member of another type is left out
	}
	return s, true
}

// compilerOptions returns the tsconfig.json that holds for a folder, with what it extends. Its
// folders are relative to the program's.
func compilerOptions(project form.Project, dir string) (merged settings) {
	name := ""
	for _, outer := range form.Around(project, dir) {
		if _, err := project.Read(path.Join(outer, "tsconfig.json")); err == nil {
			name = path.Join(outer, "tsconfig.json")
			break
		}
	}
	all, pathsDir, sourceDir := &merged.CompilerOptions, "", path.Dir(name)
	for range 8 {
		s, _ := readSettings(project, name)
		own, here := s.CompilerOptions, path.Dir(name)
		for field, folder := range map[*string]string{&all.OutDir: own.OutDir, &all.RootDir: own.RootDir, &all.BaseURL: own.BaseURL} {
			if *field == "" && folder != "" {
				*field = path.Join(here, folder)
			}
		}
		all.NoUnusedLocals = cmp.Or(all.NoUnusedLocals, own.NoUnusedLocals)
		all.NoUnusedParameters = cmp.Or(all.NoUnusedParameters, own.NoUnusedParameters)
		if all.Paths == nil {
			all.Paths, pathsDir = own.Paths, here
		}
		if name = path.Join(here, strings.TrimSuffix(s.Extends, ".json")+".json"); !strings.HasPrefix(s.Extends, ".") {
			break
		}
	}
	all.BaseURL, all.RootDir = cmp.Or(all.BaseURL, pathsDir), cmp.Or(all.RootDir, sourceDir)
	return merged
}

func entry(project form.Project) ([]string, error) {
	if name, ok := locate(project, project.Main()); ok {
		return []string{name}, nil
	}
	return nil, fmt.Errorf("%s has no index.ts, and no package.json that names another file", project.Main())
}

func resolve(project form.Project, from, name string) ([]string, bool) {
	dir := path.Dir(from)
	places := []string{path.Join(dir, name)}
	if !strings.HasPrefix(name, ".") {
		places = packagePlaces(project, dir, name)
	}
	for _, place := range places {
		if file, ok := locate(project, place); ok {
			return []string{file}, !strings.Contains("/"+file, "/node_modules/")
		}
	}
	if strings.HasPrefix(name, ".") { // reading it says that it is missing
		return places, true
	}
	return nil, false
}

// packagePlaces returns where a package may be that is part of the repository.
func packagePlaces(project form.Project, dir, name string) (places []string) {
	if strings.HasPrefix(name, "@pulumi/") || strings.HasPrefix(name, "node:") || isStandard[name] {
		return nil
	}
	options := compilerOptions(project, dir).CompilerOptions
	for _, pattern := range slices.Backward(slices.Sorted(maps.Keys(options.Paths))) {
		prefix, _, wild := strings.Cut(pattern, "*")
		if rest, ok := strings.CutPrefix(name, prefix); ok && (wild || rest == "") {
			for _, target := range options.Paths[pattern] {
				places = append(places, path.Join(options.BaseURL, strings.Replace(target, "*", rest, 1)))
			}
		}
	}
	parts := strings.SplitN(name, "/", 2+strings.Count(name[:min(1, len(name))], "@"))
	pkg, inside := name, ""
	if last := len(parts) - 1; last > 0 && (name[0] != '@' || last > 1) {
		pkg, inside = path.Join(parts[:last]...), parts[last]
	}
	for _, outer := range form.Around(project, dir) {
		places = append(places, path.Join(outer, "node_modules", name)) // a link, for one of a workspace
		if _, err := project.Read(path.Join(outer, "node_modules", pkg, "package.json")); err == nil {
			return places
		}
	}
	manifests, _ := project.Walk(project.Top(), "package.json")
	for _, manifest := range manifests {
		if s, _ := readSettings(project, manifest); s.Name == pkg {
			places = append(places, path.Join(path.Dir(manifest), inside), path.Join(path.Dir(manifest), "src", inside))
		}
	}
	return append(places, path.Join(options.BaseURL, name))
}

// locate returns the source of the module at a path, which may name build output that is not there yet.
func locate(project form.Project, place string) (string, bool) {
	places := []string{place}
	if s, ok := readSettings(project, path.Join(place, "package.json")); ok && s.Main != "" {
		places = append(places, path.Join(place, s.Main), path.Join(place, s.Main, "index"))
	}
	for _, place := range append(places, path.Join(place, "index")) {
		for _, name := range []string{place + ".ts", place, place + ".js", place + ".json", place + ".mjs", place + ".cjs"} {
			if found, ok := sourceOf(project, name); ok {
				return found, true
			}
		}
	}
	return "", false
}

// sourceOf returns the file from which the named one is built or, if there is none, that one.
func sourceOf(project form.Project, name string) (string, bool) {
	file, err := project.Read(name)
	if err == nil {
		name = file.Path
	}
	var sources []string
	if stem, ok := strings.CutSuffix(name, "js"); ok && !strings.Contains("/"+name, "/node_modules/") {
		sources = append(sources, stem+"ts")
		if err == nil {
			sources = append(sources, mapped(project, file, file.Line(len(file.Bytes))).File)
		}
		options := compilerOptions(project, path.Dir(name)).CompilerOptions
		if rest, ok := strings.CutPrefix(stem, options.OutDir+"/"); ok {
			sources = append(sources, path.Join(options.RootDir, rest+"ts"), path.Join(options.RootDir, "src", rest+"ts"))
		}
	}
	for _, candidate := range sources {
		if found, err := project.Read(candidate); err == nil {
			return found.Path, true
		}
	}
	return name, err == nil
}
