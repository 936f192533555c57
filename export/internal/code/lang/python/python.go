// Package python lowers Pulumi programs in Python to the common form, and spells new code for them.
package python

import (
	"strings"
	"sync"
	"unicode"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
)

// Language returns the front end.
func Language() *form.Language {
	return &form.Language{
		Chroma:   "python",
		Suffixes: []string{".py"},
		Skipped:  []string{"test_*.py", "*_test.py", "conftest.py"},
		Comment:  "#",
		Comments: syntax.Comments,
		Indent:   "    ",
		Parse:    parse,
		Entry:    entry,
		Resolve:  resolve,
		Sample:   sample,
		Function: function,
		Methods: lex.Builtins(map[form.Builtin]string{
			form.Then: "apply", form.Same: "read resolve absolute expanduser as_posix encode decode value()", form.Nothing: "close",
			form.Format: "format", form.Join: "join", form.Split: "split", form.Replace: "replace", form.Trim: "strip",
			form.Lower: "lower", form.Upper: "upper", form.HasPrefix: "startswith", form.HasSuffix: "endswith",
			form.Get: "get", form.PutNew: "setdefault", form.Delete: "pop", form.Update: "update", form.CopyTop: "copy",
			form.Keys: "keys", form.Values: "values", form.Pairs: "items", form.Push: "append add", form.Extend: "extend",
			form.Dir: "parent()", form.JoinPath: "joinpath", form.ReadFile: "read_text open", form.MergeOptions: "merge",
			form.AsMap: "model_dump dict _asdict",
		}),
		Semantics: form.Semantics{
			EmptyIsFalse: true, FlatScopes: true, Submodules: true, TakesKeywords: true, RespellsIgnored: true,
			TypedKeys: true, FromTheEnd: true, FailsEarly: true, EarlyDefaults: true, ExportsByCall: true,
			KeepsPoint: true, MissingIsNull: true, True: "True", False: "False", Null: "None", Spread: "**",
		},
	}
}

func sample(t form.Type) string {
	module := strings.Join(append([]string{"sdk"}, t.Modules...), "._")
	return "import pulumi\nimport pulumi_" + t.Package + " as sdk\n" + module + "." + t.Class + `("")`
}

// transformResults are the classes in which a transformation returns (props, opts).
const transformResults = "pulumi.ResourceTransformationResult pulumi.ResourceTransformResult"

var functions = sync.OnceValue(func() map[string]form.Builtin {
	return lex.Builtins(map[form.Builtin]string{
		form.Component:    "pulumi.ComponentResource",
		form.Typed:        "pulumi.CustomResource",
		form.Distinct:     "set frozenset",
		form.Options:      "pulumi.ResourceOptions",
		form.MergeOptions: "pulumi.ResourceOptions.merge",
		form.RawConfig:    "pulumi.get_config pulumi.get_config_env",
		form.Config:       "pulumi.Config",
		form.StackName:    "pulumi.get_stack",
		form.ProjectName:  "pulumi.get_project",
		form.All:          "pulumi.Output.all",
		form.Secret:       "pulumi.Output.secret",
		form.Concat:       "pulumi.Output.concat",
		form.Format:       "pulumi.Output.format",
		form.Transform:    "pulumi.register_stack_transformation pulumi.register_stack_transform pulumi.register_resource_transform",
		form.Keywords:     "types.SimpleNamespace pulumi.Alias " + transformResults,
		form.Same: `pulumi.Output.from_input pulumi.Output.unsecret types.MappingProxyType os.path.abspath os.path.realpath
			os.path.normpath os.fspath asyncio.run`,
		form.Export:     "pulumi.export",
		form.Nothing:    "print pulumi.info pulumi.warn pulumi.debug",
		form.LogError:   "pulumi.error",
		form.Pure:       "isinstance issubclass hasattr callable type repr hash id round abs sum divmod chr ord hex bytes reversed",
		form.Globals:    "globals",
		form.Load:       "importlib.import_module",
		form.Text:       "str",
		form.Number:     "float",
		form.Whole:      "int",
		form.Ceil:       "math.ceil",
		form.Floor:      "math.floor",
		form.Truth:      "bool",
		form.Min:        "min",
		form.Max:        "max",
		form.ReadFile:   "open io.open",
		form.JoinPath:   "os.path.join pathlib.Path pathlib.PurePath",
		form.Dir:        "os.path.dirname",
		form.ParseData:  "json.load json.loads yaml.safe_load yaml.load yaml.full_load pulumi.Output.json_loads",
		form.ToJSON:     "json.dumps pulumi.Output.json_dumps",
		form.Substitute: "re.sub",
		form.Length:     "len",
		form.Get:        "getattr",
		form.Put:        "setattr",
		form.ToMap:      "dict collections.OrderedDict",
		form.AsMap:      "dataclasses.asdict vars",
		form.ToList:     "list tuple",
		form.Range:      "range",
		form.Zip:        "zip",
		form.Sorted:     "sorted",
		form.Some:       "any",
		form.Every:      "all",
		form.CopyValue:  "copy.deepcopy",
		form.CopyTop:    "copy.copy",
		form.Partial:    "functools.partial",
	})
})

// isStandard reports whether a module is one of Python's own, which make no resource.
func isStandard(module string) bool {
	return lex.Listed(module, `__future__ abc asyncio base64 collections copy dataclasses datetime enum functools glob hashlib io
		ipaddress itertools json logging math mimetypes os pathlib random re shutil string subprocess sys tempfile textwrap time
		types typing urllib uuid warnings`)
}

// short drops the inner modules of Pulumi's own package from a name: pulumi.resource.ResourceOptions.
func short(name string) string {
	for _, inner := range []string{"resource", "config", "output", "metadata", "runtime", "log"} {
		if rest, ok := strings.CutPrefix(name, "pulumi."+inner+"."); ok {
			return "pulumi." + rest
		}
	}
	return name
}

func function(name string) form.Builtin {
	if builtin, ok := functions()[short(name)]; ok {
		return builtin
	}
	top, _, _ := strings.Cut(name, ".")
	switch qualifier, last := lex.CutLast(name); {
	case last == "":
		return ""
	case strings.HasSuffix(last, "Args") || strings.HasSuffix(last, "ArgsDict") || strings.HasSuffix(last, "Arrgs"):
		return form.Keywords
	case top == "pulumi" || isStandard(top) || strings.HasSuffix(last, "Error") || last == "Exception":
		return form.Pure
	case unicode.IsUpper(rune(last[0])) && qualifier != "":
		return form.Resource
	case strings.HasPrefix(top, "pulumi") && strings.HasPrefix(last, "get"):
		return form.Pure
	default:
		return ""
	}
}

// idiom lowers the calls that no builtin does as they stand.
func (p *parser) idiom(call *form.Node) *form.Node {
	callee, name, count := call.Kids[0], short(p.expand(call.Type)), len(call.Members)
	top, _, _ := strings.Cut(name, ".")
	p.begun = p.begun || name != call.Type && !isStandard(top) || function(name) == form.Resource
	p.classes = p.classes || strings.HasPrefix(top, "pulumi_") && strings.HasSuffix(name, "Args")
	switch {
	case name == "super":
		p.Forgive(call)
		return &form.Node{Op: form.Super, Span: call.Span}
	case callee.Op == form.Field && callee.Name == "__init__":
		p.Forgive(callee)
		if call.Kids[0] = form.Make(form.Super, ""); callee.Kids[0].Op != form.Super && count > 0 {
			call.Members = call.Members[1:]
		}
	case lex.Listed(name, transformResults):
		for i, key := range []string{"props", "opts"} {
			if i < count && call.Members[i].Kind == form.Plain && call.Members[i].Key == "" {
				call.Members[i].Key = key
			}
		}
	case name == "dict":
		call.Kind = form.Either
	case name == "isinstance" && count == 2 && call.Members[0].Kind == form.Plain && call.Members[1].Value.Op == form.Name && call.Members[1].Value.Name == "dict":
		p.Forgive(call.Members[1].Value)
		return form.Apply(call.Span, form.IsMap, call.Members[0].Value)
	case name == "typing.cast" && count == 2:
		p.Forgive(call.Members[0].Value)
		return form.Apply(call.Span, form.Same, call.Members[1].Value)
	case name == "sys.exit" || name == "exit":
		p.Forgive(call)
		return &form.Node{Op: form.Throw, Span: call.Span}
	case name == "os.getcwd" || name == "pathlib.Path.cwd":
		return form.Apply(call.Span, form.JoinPath, lex.Text("."))
	case name == "dataclasses.replace" && count > 0:
		call.Kids[0] = form.Make(form.Native, string(form.Rebuild))
	case name == "enumerate" && count > 0 && call.Members[0].Kind == form.Plain:
		call = enumerate(call)
		call.Style = form.Iterator
	case name == "zip":
		call.Style = form.Iterator
	}
	return call
}

func enumerate(call *form.Node) *form.Node {
	pairs := form.Apply(call.Span, form.Pairs, form.Apply(form.Span{}, form.ToList, call.Members[0].Value))
	if len(call.Members) == 1 {
		return pairs
	}
	index, element := form.Make(form.Name, "<index>"), form.Make(form.Name, "<element>")
	pair := func(first *form.Node) *form.Node {
		return &form.Node{Op: form.List, Members: []form.Member{{Value: first}, {Value: element}}}
	}
	pairs.Span = form.Span{}
	yield := form.Make(form.Yield, "", pair(form.Make(form.Operator, "+", index, call.Members[1].Value)))
	return &form.Node{Op: form.Collect, Span: call.Span, Kids: []*form.Node{form.Make(form.For, "", pair(index), pairs, yield)}}
}
