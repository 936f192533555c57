package hcl

import (
	"encoding/json"
	"net/url"
	"path"
	"strings"

	"example.com/settle/export/internal/code/source"
)

// installedModule is an entry in the list that init keeps.
type installedModule struct{ Key, Source, Version, Dir string }

// serves reports whether the entry can be what a call asks for. Init spells the source out in full,
// and any version may satisfy a range.
func (m installedModule) serves(address, version string) bool {
	_, ref, _ := strings.Cut(address, "?")
	_, installedRef, _ := strings.Cut(m.Source, "?")
	name := strings.TrimSuffix(path.Base(strings.TrimSuffix(address, "?"+ref)), ".git")
	version = strings.TrimLeft(version, "= v")
	return address == "" || (ref == "") == (installedRef == "") && strings.Contains(m.Source, name) && refOf(ref) == refOf(installedRef) &&
		(version == "" || strings.ContainsAny(version, "<>~,!") || strings.HasPrefix(m.Version+".", version+"."))
}

func refOf(query string) string {
	values, _ := url.ParseQuery(query) // what does not parse has no ref
	return values.Get("ref")
}

func (e *environment) installed(folder *source.Folder) map[string]installedModule {
	if e.modules == nil {
		e.modules = map[string]installedModule{}
		var manifest struct{ Modules []installedModule }
		if file, err := folder.Read(path.Join(e.dataDir, e.dotTerraform, "modules/modules.json")); err == nil && json.Unmarshal(file.Bytes[file.Start():], &manifest) == nil {
			for _, m := range manifest.Modules {
				e.modules[m.Key] = m
			}
		}
	}
	return e.modules
}
