// Package typescript parses TypeScript and JavaScript, lowers them to the common form, and spells
// values in them.
package typescript

import (
	"strings"
	"unicode"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
)

// Language returns the front end.
func Language() *form.Language {
	return &form.Language{
		Chroma:    "typescript",
		Suffixes:  []string{".ts", ".mts", ".cts", ".js", ".mjs", ".cjs", ".tsx", ".jsx"},
		Hosts:     []string{".vue", ".svelte", ".astro"},
		Skipped:   []string{"*.d.ts", "*.test.*", "*.spec.*", "*.min.js"},
		Comment:   "//",
		Comments:  syntax.Comments,
		Indent:    "    ",
		Parse:     parse,
		Entry:     entry,
		Resolve:   resolve,
		Original:  original,
		Sample:    func(t form.Type) string { return `new sdk.` + t.Class + `("")` },
		Function:  function,
		Methods:   methods,
		Semantics: form.Semantics{Promises: true, VisitsPairs: true, NumbersFirst: true, LateSlots: true, Spread: "..."},
	}
}

const sdk = "@pulumi/pulumi"

// inSDK holds the functions of Pulumi's own package.
var inSDK = map[string]form.Builtin{
	"Config": form.Config, "getStack": form.StackName, "getProject": form.ProjectName,
	"runtime.getStack": form.StackName, "runtime.getProject": form.ProjectName, "getOrganization": form.Pure,
	"ComponentResource": form.Component, "CustomResource": form.Typed, "mergeOptions": form.MergeOptions,
	"StackReference": form.Resource, "dynamic.Resource": "",
	"output": form.Same, "unsecret": form.Same, "secret": form.Secret, "all": form.All, "concat": form.Concat,
	"jsonStringify": form.ToJSON, "jsonParse": form.ParseData,
	"runtime.registerStackTransformation": form.Transform, "runtime.registerResourceTransform": form.Transform,
	"log.error": form.LogError, "runtime.isDryRun": form.Pure, "runtime.allConfig": form.RawConfig, "runtime.getConfig": form.RawConfig,
}

var functions = map[string]form.Builtin{
	"JSON.stringify": form.ToJSON, "JSON.parse": form.ParseData,
	"yaml.parse": form.ParseData, "js-yaml.load": form.ParseData, "js-yaml.safeLoad": form.ParseData,
	"fs.readFileSync": form.ReadFile, "fs.promises.readFile": form.ReadFile, "fs/promises.readFile": form.ReadFile,
	"path.join": form.JoinPath, "path.resolve": form.JoinPath, "path.dirname": form.Dir,
	"Object.entries": form.Pairs, "Object.keys": form.Keys, "Object.values": form.Values, "Object.assign": form.Update,
	"Object.fromEntries": form.ToMap, "Object.freeze": form.Same, "structuredClone": form.CopyValue,
	"Map": form.ToMap, "Set": form.Distinct, "Array.from": form.ToList, "Array.isArray": form.IsList,
	"Promise.all": form.All, "Promise.resolve": form.Same,
	"String": form.Text, "Number": form.Number, "parseFloat": form.Number, "Number.parseFloat": form.Number,
	"parseInt": form.Whole, "Number.parseInt": form.Whole, "Math.trunc": form.Whole, "Boolean": form.Truth,
	"Math.min": form.Min, "Math.max": form.Max, "Math.ceil": form.Ceil, "Math.floor": form.Floor,
}

var methods = map[string]form.Builtin{
	"apply": form.Then, "then": form.Then, "length()": form.Length, "size()": form.Length, "toString": form.Text,
	"concat": form.Concat, "join": form.Join, "split": form.Split, "replace": form.ReplaceOne, "replaceAll": form.Replace,
	"toLowerCase": form.Lower, "toUpperCase": form.Upper, "trim": form.Trim, "startsWith": form.HasPrefix, "endsWith": form.HasSuffix,
	"includes": form.Contains, "has": form.Contains, "hasOwnProperty": form.Contains,
	"get": form.Get, "set": form.Put, "delete": form.Delete, "keys": form.Keys, "values": form.Values, "entries": form.Pairs,
	"push": form.Push, "add": form.Push, "slice": form.Slice, "substring": form.Slice, "sort": form.Sort,
	"map": form.Map, "forEach": form.Map, "flatMap": form.FlatMap, "flat": form.FlatMap, "filter": form.Filter, "find": form.Find,
	"some": form.Some, "every": form.Every, "reduce": form.Reduce,
	"indexOf": form.Pure, "findIndex": form.Pure, "at": form.Pure, "registerOutputs": form.Nothing,
}

func function(name string) form.Builtin {
	name = strings.TrimPrefix(name, "node:")
	if builtin, ok := functions[name]; ok {
		return builtin
	}
	module, rest, _ := strings.Cut(name, ".")
	last := rest[strings.LastIndexByte(rest, '.')+1:]
	switch builtin, ok := inSDK[rest]; {
	case module == sdk && ok:
		return builtin
	case module == "console" || module == sdk && strings.HasPrefix(rest, "log."):
		return form.Nothing
	case module == sdk || isStandard[module]:
		return form.Pure
	case last != "" && unicode.IsUpper(rune(last[0])):
		return form.Resource
	default:
		return ""
	}
}

// isStandard holds the globals and Node's modules, which make no resources.
var isStandard = lex.Set(`Array BigInt Buffer Date Error JSON Math Number Object RegExp String Symbol TypeError URL
	atob btoa decodeURIComponent encodeURI encodeURIComponent isNaN process assert crypto fs os path url util`)
