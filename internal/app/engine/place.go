package engine

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/paths"
	"example.com/settle/internal/base/printable"
	"example.com/settle/model"
)

// readsPlace matches code that asks where the program lies.
var readsPlace = lazy.Regexp(`\b(?:path\.cwd|pulumi\.(?:cwd|rootDirectory)|(?:abspath|get_terragrunt_dir|get_repo_root|process\.cwd|getcwd|Getwd|GetCurrentDirectory)\()`)

// PlaceRemark says that what is left in the copy's diff may be of the copy's making, if the program reads its own path. Otherwise it returns "".
func (c *Copy) PlaceRemark(session *model.Session) string {
	if v := session.Verdict(); v.Replace+v.Update == 0 {
		return ""
	}
	files := slices.Sorted(maps.Keys(c.stamps))
	_ = filepath.WalkDir(filepath.Join(paths.DataDir(c.original), "modules"), func(name string, _ fs.DirEntry, _ error) error { // none need be installed
		if affix.Ends(name, ".tf", ".tofu") {
			files = append(files, name)
		}
		return nil
	})
	for _, name := range files {
		if affix.Ends(name, ".json") {
			continue
		}
		text, _ := os.ReadFile(name) // what cannot be read was not run
		if found := readsPlace().Find(text); found != nil {
			shown, _ := filepath.Rel(c.original, name) // both are absolute
			return printable.Line(filepath.ToSlash(shown)) + " uses " + strings.TrimSuffix(string(found), "(") + ", and the engine ran in a copy with another path. " +
				"What rests on that path, such as a hash or a name, may differ only there: run the engine in your own folder before you edit or ignore it."
		}
	}
	return ""
}

// Discount takes out of the run's diff the updates that are only of the copy's making: values that hold the
// program's path, as path.cwd does, and are the live ones in the user's folder. A replacement stays, as it may have other causes.
func (r *Run) Discount(session *model.Session) {
	if r.copyIn == "" {
		return
	}
	var atHome func(model.Value) model.Value
	atHome = func(v model.Value) model.Value {
		if v.Kind() == model.String && strings.Contains(v.Text(), r.copyIn) {
			return model.StringValue(strings.ReplaceAll(v.Text(), r.copyIn, ""))
		}
		return v.TransformValues(atHome)
	}
	differsAtHome := func(p model.Property) bool {
		return !p.Planned.Known() || p.Planned.Equal(p.Live) || !atHome(p.Planned).Equal(p.Live)
	}
	for _, resource := range session.Resources {
		if resource.Action != model.ActionUpdate || len(resource.Findings) == 0 {
			continue
		}
		resource.Findings = slices.DeleteFunc(resource.Findings, func(f *model.Finding) bool {
			return f.Cause == model.CauseDiffers && !slices.ContainsFunc(f.Properties, differsAtHome)
		})
		if len(resource.Findings) == 0 {
			resource.Action = model.ActionNone
		}
	}
}
