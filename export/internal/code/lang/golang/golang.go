// Package golang lowers Pulumi programs in Go to the common form, and spells new code for them.
package golang

import (
	"strings"
	"sync"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
)

// Language returns the front end.
func Language() *form.Language {
	return &form.Language{
		Chroma:   "go",
		Suffixes: []string{".go"},
		Skipped:  []string{"*_test.go", "_*"},
		Comment:  "//",
		Comments: comments,
		Indent:   "\t",
		Parse:    parse,
		Entry:    entry,
		Resolve:  resolve,
		Sample:   sample,
		Function: function,
		Methods:  lex.Builtins(map[form.Builtin]string{form.Then: "ApplyT", form.Same: "Elem"}),
		Semantics: form.Semantics{
			ZeroValues: true, WholeNumbers: true, FoldsFields: true, TakesContext: true, VariadicOptions: true, Null: "<nil>",
		},
	}
}

func sample(t form.Type) string {
	name := t.Package
	if len(t.Modules) > 0 {
		name = strings.ToLower(t.Modules[len(t.Modules)-1])
	}
	from := strings.Join(append([]string{"sdk", t.Package}, t.Modules...), "/")
	return "package main\nimport " + name + ` "` + from + `"` + "\nfunc main() { " + name + ".New" + t.Class + `(ctx, "", nil) }`
}

var functions = sync.OnceValue(func() map[string]form.Builtin {
	return lex.Builtins(map[form.Builtin]string{
		form.Run:          "pulumi.Run pulumi.RunErr",
		form.Register:     "context.RegisterComponentResource context.RegisterComponentResourceV2",
		form.StackName:    "context.Stack",
		form.ProjectName:  "context.Project",
		form.Transform:    "context.RegisterStackTransformation context.RegisterResourceTransform context.RegisterStackTransform",
		form.Export:       "context.Export",
		form.LogError:     "context.Log.Error",
		form.Nothing:      "context.RegisterResourceOutputs fmt.Print fmt.Printf fmt.Println print println",
		form.Config:       "pulumi/config.New",
		form.RawConfig:    "context.GetConfig",
		form.MergeOptions: "pulumi.Composite",
		form.Option: `pulumi.AdditionalSecretOutputs pulumi.Aliases pulumi.DeleteBeforeReplace pulumi.DeletedWith pulumi.DependsOn
			pulumi.DependsOnInputs pulumi.HideDiffs pulumi.IgnoreChanges pulumi.Import pulumi.Parent pulumi.PluginDownloadURL
			pulumi.Protect pulumi.Provider pulumi.ProviderMap pulumi.Providers pulumi.ReplaceOnChanges pulumi.ReplaceWith
			pulumi.ResourceHooks pulumi.RetainOnDelete pulumi.Timeouts pulumi.Transformations pulumi.Transforms pulumi.Version`,
		form.All:       "pulumi.All",
		form.Secret:    "pulumi.ToSecret",
		form.Same:      "pulumi.ToOutput pulumi.Unsecret path/filepath.Abs path/filepath.Clean",
		form.Printf:    "fmt.Sprintf pulumi.Sprintf",
		form.Text:      "strconv.Itoa strconv.FormatBool",
		form.Number:    "strconv.Atoi strconv.ParseFloat",
		form.Min:       "min",
		form.Max:       "max",
		form.ReadFile:  "os.ReadFile io/ioutil.ReadFile",
		form.JoinPath:  "path.Join path/filepath.Join",
		form.Dir:       "path.Dir path/filepath.Dir",
		form.ToJSON:    "encoding/json.Marshal pulumi.JSONMarshal",
		form.Join:      "strings.Join",
		form.Split:     "strings.Split",
		form.Replace:   "strings.ReplaceAll",
		form.Lower:     "strings.ToLower",
		form.Upper:     "strings.ToUpper",
		form.Trim:      "strings.TrimSpace",
		form.HasPrefix: "strings.HasPrefix",
		form.HasSuffix: "strings.HasSuffix",
		form.Contains:  "strings.Contains slices.Contains",
		form.Length:    "len",
		form.Delete:    "delete",
		form.Keys:      "maps.Keys",
		form.Values:    "maps.Values",
		form.ToMap:     "maps.Clone",
		form.ToList:    "slices.Clone slices.Collect",
		form.Update:    "maps.Copy",
		form.Concat:    "slices.Concat",
		form.Sorted:    "slices.Sorted",
		form.Pure:      "cap",
	})
})

func function(name string) form.Builtin {
	if builtin, ok := functions()[name]; ok {
		return builtin
	}
	from, last := lex.CutLast(name)
	top, _, _ := strings.Cut(from, "/")
	switch {
	case from == "pulumi/config":
		return form.ConfigCall
	case from == "" || lex.Listed(from, "sort slices"): // these may change their arguments
		return ""
	case !strings.Contains(top, ".") && top != "sdk", strings.HasPrefix(from, "context."):
		return form.Pure
	case strings.HasPrefix(last, "New"):
		return form.Resource
	case strings.Contains(from, "pulumi") && (strings.HasPrefix(last, "Get") || strings.HasPrefix(last, "Lookup")):
		return form.Pure
	default:
		return ""
	}
}
