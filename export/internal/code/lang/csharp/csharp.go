// Package csharp lowers Pulumi programs in C# to the common form, and spells new code for them.
package csharp

import (
	"errors"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/internal/base/naming"
)

// Language returns the front end.
func Language() *form.Language {
	return &form.Language{
		Chroma:   "csharp",
		Suffixes: []string{".cs"},
		Hosts:    []string{".fs", ".vb"},
		Skipped:  []string{"*Tests.cs"},
		Comment:  "//",
		Comments: syntax.Comments,
		Indent:   "    ",
		Parse:    parse,
		Entry:    entry,
		Resolve:  func(form.Project, string, string) ([]string, bool) { return nil, false },
		Sample:   sample,
		Function: function,
		Methods: lex.Builtins(map[form.Builtin]string{
			form.Then: "Apply", form.Text: "ToString", form.Length: "Count() Length()", form.Keys: "Keys()", form.Values: "Values()",
			form.Lower: "ToLower ToLowerInvariant", form.Upper: "ToUpper ToUpperInvariant", form.Trim: "Trim", form.Split: "Split",
			form.Replace: "Replace", form.HasPrefix: "StartsWith", form.HasSuffix: "EndsWith", form.Contains: "Contains ContainsKey",
			form.ToList: "ToList ToArray ToImmutableArray", form.Map: "Select ForEach", form.Filter: "Where", form.Extend: "AddRange",
			form.Get: "GetValueOrDefault", form.Add: "Add", form.Equal: "Equals",
		}),
		Semantics: form.Semantics{
			ImplicitThis: true, VisitsPairs: true, WholeNumbers: true, FoldsFields: true, RenamesNamesake: true, True: "True", False: "False",
		},
	}
}

func entry(project form.Project) ([]string, error) {
	dir := path.Clean(project.Main())
	if strings.HasSuffix(dir, ".csproj") {
		dir = path.Dir(dir)
	}
	names, err := project.Walk(dir, ".cs")
	if names = slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "Tests.cs") }); err == nil && len(names) == 0 {
		err = errors.New("the program has no C# file")
	}
	return names, err
}

func sample(t form.Type) string {
	names := slices.Concat([]string{t.Package}, t.Modules, []string{t.Class})
	for i, name := range names {
		names[i] = naming.Title(name)
	}
	return `using Pulumi; class App { App() { new ` + strings.Join(names, ".") + `(""); } }`
}

var functions = sync.OnceValue(func() map[string]form.Builtin {
	return lex.Builtins(map[form.Builtin]string{
		form.Run:          "Deployment.RunAsync",
		form.Component:    "ComponentResource",
		form.Config:       "Config",
		form.Options:      "CustomResourceOptions ComponentResourceOptions",
		form.MergeOptions: "CustomResourceOptions.Merge ComponentResourceOptions.Merge",
		form.Same:         "Output.Create Output.Format Task.FromResult",
		form.Secret:       "Output.CreateSecret",
		form.All:          "Output.All Output.Tuple",
		form.LogError:     "Log.Error",
		form.Nothing:      "Console.WriteLine RegisterOutputs Stack ResourceArgs",
		form.Format:       "string.Format String.Format",
		form.Join:         "string.Join String.Join",
		form.Concat:       "string.Concat String.Concat",
		form.Number:       "int.Parse double.Parse",
		form.Min:          "Math.Min",
		form.Max:          "Math.Max",
		form.ReadFile:     "File.ReadAllText",
		form.ToJSON:       "JsonSerializer.Serialize Output.JsonSerialize",
	})
})

func function(name string) form.Builtin {
	short := strings.TrimPrefix(name, "Pulumi.")
	if builtin, ok := functions()[short]; ok {
		return builtin
	}
	top, _, _ := strings.Cut(short, ".")
	switch qualifier, last := lex.CutLast(short); {
	case lex.Listed(top, "Console Convert DateTime Encoding Enumerable Environment File Guid Log Math Path String System TimeSpan string"),
		lex.Listed(last, "Invoke InvokeAsync Get"), strings.HasSuffix(last, "Exception"):
		return form.Pure
	case strings.HasSuffix(last, "Args"):
		return form.Keywords
	case qualifier != "" && strings.Contains(name, "Pulumi") && naming.Title(top) == top:
		return form.Resource
	default:
		return ""
	}
}
