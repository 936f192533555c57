// Package java lowers Pulumi programs in Java to the common form, and spells new code for them.
package java

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
)

// Language returns the front end.
func Language() *form.Language {
	return &form.Language{
		Chroma:   "java",
		Suffixes: []string{".java"},
		Hosts:    []string{".kt", ".groovy", ".scala"},
		Skipped:  []string{"*Test.java", "*Tests.java"},
		Comment:  "//",
		Comments: syntax.Comments,
		Indent:   "    ",
		Parse:    parse,
		Entry:    entry,
		Resolve:  resolve,
		Sample:   sample,
		Function: function,
		Methods: lex.Builtins(map[form.Builtin]string{
			form.Then: "apply applyValue", form.Text: "toString", form.Length: "size length", form.Keys: "keySet", form.Values: "values",
			form.Lower: "toLowerCase", form.Upper: "toUpperCase", form.Trim: "trim strip", form.Replace: "replace", form.Printf: "formatted",
			form.HasPrefix: "startsWith", form.HasSuffix: "endsWith", form.Contains: "contains containsKey", form.Equal: "equals",
			form.Get: "get getOrDefault", form.Put: "put", form.Update: "putAll", form.Push: "add", form.Extend: "addAll", form.ToList: "toList",
		}),
		Semantics: form.Semantics{ImplicitThis: true, WholeNumbers: true, KeepsPoint: true},
	}
}

// entry returns the package that calls Pulumi.run.
func entry(project form.Project) ([]string, error) {
	names, err := project.Walk(project.Main(), ".java")
	for _, name := range names {
		if file, err := project.Read(name); err == nil && bytes.Contains(file.Bytes, []byte("Pulumi.run")) && !strings.Contains(name, "src/test/") {
			return project.List(path.Dir(name), ".java")
		}
	}
	if err == nil {
		err = errors.New("no Java file calls Pulumi.run")
	}
	return nil, err
}

// resolve looks for a package below each folder around the file, one of which is the root of the sources.
func resolve(project form.Project, from, name string) ([]string, bool) {
	for dir := path.Dir(from); name != ""; dir = path.Dir(dir) {
		if names, _ := project.List(path.Join(dir, strings.ReplaceAll(name, ".", "/")), ".java"); len(names) > 0 {
			return names, true
		} else if dir == "." {
			break
		}
	}
	return nil, false
}

func sample(t form.Type) string {
	class := strings.Join(slices.Concat([]string{"com.pulumi", t.Package}, t.Modules, []string{t.Class}), ".")
	return "import " + class + "; class App { public static void main(String[] args) { new " + t.Class + `(""); } }`
}

var functions = sync.OnceValue(func() map[string]form.Builtin {
	return lex.Builtins(map[form.Builtin]string{
		form.Run:          "com.pulumi.Pulumi.run",
		form.Component:    "com.pulumi.resources.ComponentResource",
		form.MergeOptions: "com.pulumi.resources.CustomResourceOptions.merge com.pulumi.resources.ComponentResourceOptions.merge",
		form.Options:      "com.pulumi.resources.CustomResourceOptions com.pulumi.resources.ComponentResourceOptions",
		form.Config:       "context.config",
		form.StackName:    "context.stackName",
		form.ProjectName:  "context.projectName",
		form.Export:       "context.export",
		form.Nothing:      "registerOutputs",
		form.Same:         "com.pulumi.core.Output.of com.pulumi.core.Output.ofNullable java.util.Optional.of java.util.Optional.ofNullable",
		form.Secret:       "com.pulumi.core.Output.ofSecret",
		form.All:          "com.pulumi.core.Output.all",
		form.Printf:       "com.pulumi.core.Output.format String.format",
		form.Text:         "String.valueOf Integer.toString",
		form.Whole:        "Integer.parseInt Integer.valueOf",
		form.Number:       "Double.parseDouble",
		form.Join:         "String.join",
		form.Min:          "Math.min",
		form.Max:          "Math.max",
		form.ToMap:        "java.util.HashMap java.util.LinkedHashMap java.util.Map.copyOf",
		form.ToList:       "java.util.ArrayList java.util.List.copyOf",
	})
})

func function(name string) form.Builtin {
	if builtin, ok := functions()[name]; ok {
		return builtin
	}
	top, _, _ := strings.Cut(name, ".")
	switch qualifier, last := lex.CutLast(name); {
	case lex.Listed(top, "java System String Math Integer Boolean context"), strings.HasSuffix(qualifier, "Functions"), strings.HasSuffix(last, "Exception"):
		return form.Pure
	case qualifier != "" && last != "" && unicode.IsUpper(rune(last[0])):
		return form.Resource
	default:
		return ""
	}
}
