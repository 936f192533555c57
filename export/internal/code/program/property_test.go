package program_test

import (
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// frame is a file around the members of one declaration's arguments.
type frame struct {
	file, before, after string
	member              string // the format of a member with a name and a text
	comma, comment      string
	name                func(string) string
}

func same(name string) string { return name }

var frames = map[string]frame{
	"typescript": {
		file: "index.ts", member: `%s: "%s"`, comma: ",", comment: "//", name: same,
		before: "import * as aws from '@pulumi/aws';\nconst r = /[}]/, t = `${'{'}`;\nnew aws.sqs.Queue(\"q\", {",
		after:  "}, { protect: true });\nnew aws.sqs.Queue(\"other\", { alpha: 1 });\n",
	},
	"python": {
		file: "__main__.py", member: `%s="%s"`, comma: ",", comment: "#", name: same,
		before: "import pulumi_aws as aws\nt = f'{\")\"}'\naws.sqs.Queue(\"q\", aws.sqs.QueueArgs(",
		after:  "))\naws.sqs.Queue(\"other\", alpha=1)\n",
	},
	"go": {
		file: "main.go", member: `%s: pulumi.String("%s")`, comma: ",", comment: "//", name: title,
		before: "package main\nimport (\"github.com/pulumi/pulumi/sdk/v3/go/pulumi\"; \"go/aws/sqs\")\nfunc f(ctx *pulumi.Context) {\nsqs.NewQueue(ctx, \"q\", &sqs.QueueArgs{",
		after:  "})\nsqs.NewQueue(ctx, \"other\", nil)\n}\n",
	},
	"csharp": {
		file: "Program.cs", member: `%s = "%s"`, comma: ",", comment: "//", name: title,
		before: "using Aws = Pulumi.Aws;\nvar t = $\"{\"}\"}\";\nnew Aws.Sqs.Queue(\"q\", new() {",
		after:  "});\nnew Aws.Sqs.Queue(\"other\");\n",
	},
	"java": {
		file: "App.java", member: `.%s("%s")`, comment: "//", name: same,
		before: "import com.pulumi.aws.sqs.*;\nimport com.pulumi.aws.sqs.inputs.*;\nimport java.util.*;\nclass App { static void f() {\nnew Queue(\"q\", QueueArgs.builder()",
		after:  ".build());\nnew Queue(\"other\");\n} }\n",
	},
}

func title(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

var names = []string{"alpha", "beta", "gamma", "delta", "omega"}

// drawProgram lays some members out at random. It returns the file, and the text of each member.
func drawProgram(t *rapid.T, f frame) (string, map[string]string) {
	gaps := rapid.SampledFrom([]string{" ", "", "\n    ", "\n\t", " \n  ", "\n\n    ", "\n    " + f.comment + " own line (\n    ", " " + f.comment + " '}\n    "})
	present := rapid.SliceOfDistinct(rapid.SampledFrom(names), same).Draw(t, "present")
	text, members, end := f.before, map[string]string{}, gaps.Draw(t, "end")
	for i, name := range present {
		members[name] = fmt.Sprintf(f.member, f.name(name), "was "+name)
		text += gaps.Draw(t, "gap") + members[name]
		if i < len(present)-1 || rapid.Bool().Draw(t, "trailing") || f.file == "main.go" && strings.Contains(end, "\n") {
			text += f.comma
		}
	}
	return text + end + f.after, members
}

var texts = rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("\"'`\\${}()\n\r\t/*#u0 \u2028\x00\U0001F600\U000E0001"))))

// drawValue draws a value that every language can type, under a name that says what it is.
func drawValue(t *rapid.T, depth int) model.Value {
	text := rapid.Map(texts, func(s string) model.Value { return model.StringValue("v" + s) })
	object := rapid.Custom(func(t *rapid.T) model.Value {
		return model.ObjectValue(
			model.Field{Name: "enabled", Value: model.BoolValue(rapid.Bool().Draw(t, "enabled"))},
			model.Field{Name: rapid.SampledFrom(names).Draw(t, "member"), Value: drawValue(t, depth+1)})
	})
	switch rapid.IntRange(0, 4-2*min(depth, 1)).Draw(t, "kind") {
	case 0:
		return text.Draw(t, "text")
	case 1:
		return model.ListValue(rapid.SliceOfN(text, 2, 4).Draw(t, "list")...)
	case 2:
		return model.NumberValue(fmt.Sprint(rapid.Int32().Draw(t, "number")))
	case 3:
		return object.Draw(t, "object")
	default:
		return model.ListValue(rapid.SliceOfN(object, 2, 3).Draw(t, "objects")...)
	}
}

func TestEditsChangeOnlyWhatIsMeant(t *testing.T) {
	for language, f := range frames {
		t.Run(language, func(t *testing.T) {
			dir, resource := t.TempDir(), resourceOf("Queue/q")
			rapid.Check(t, func(t *rapid.T) {
				before, untouched := drawProgram(t, f)
				want := map[string]model.Value{}
				for name := range untouched {
					want[name] = model.StringValue("was " + name)
				}
				var edits []edit.Edit
				for _, name := range rapid.SliceOfNDistinct(rapid.SampledFrom(names), 1, 4, same).Draw(t, "edited") {
					e := edit.Edit{Resource: resource, Op: edit.Remove, Path: model.Path{}.Name(name)}
					if rapid.Bool().Draw(t, "set") {
						if e.Op, e.Value = edit.Set, model.StringValue(texts.Draw(t, "text")); untouched[name] == "" {
							e.Value = drawValue(t, 0)
						}
					}
					edits, want[name] = append(edits, e), e.Value
					delete(untouched, name)
				}

				after := mustEdit(t, language, dir, before, edits)
				kept := append(slices.Collect(maps.Values(untouched)), f.comment+" own line (")
				for _, text := range kept {
					if strings.Count(after, text) != strings.Count(before, text) {
						t.Fatalf("%q is lost:\n%s", text, after)
					}
				}
				if !strings.HasPrefix(withoutImports(after), withoutImports(f.before)) || !strings.HasSuffix(after, f.after) {
					t.Fatalf("the code around the arguments changed:\n%s", after)
				}
				checkReadsBack(t, language, dir, after, want)
				if again := mustEdit(t, language, dir, after, edits); again != after {
					t.Fatalf("a second export changes\n%s\nto\n%s", after, again)
				}
			})
		})
	}
}

// Whatever the old and the new list, an expression that gives an element of both stays.
func TestListsKeepTheirExpressions(t *testing.T) {
	dir, f := t.TempDir(), frames["typescript"]
	letters := rapid.SliceOfN(rapid.SampledFrom(strings.Split("abcde", "")), 0, 5)
	rapid.Check(t, func(t *rapid.T) {
		oldHead, oldTail := letters.Draw(t, "old head"), letters.Draw(t, "old tail")
		newHead, newTail := letters.Draw(t, "new head"), letters.Draw(t, "new tail")
		gap := rapid.SampledFrom([]string{", ", ",\n  "}).Draw(t, "gap")
		spell := func(head, tail []string) string {
			return strings.ReplaceAll(`"`+strings.Join(slices.Concat(head, []string{"ID"}, tail), `"`+gap+`"`)+`"`, `"ID"`, "vpc.id")
		}
		list := func(head, tail []string) model.Value {
			var items []model.Value
			for _, text := range slices.Concat(head, []string{"vpc-1"}, tail) {
				items = append(items, model.StringValue(text))
			}
			return model.ListValue(items...)
		}
		e := edit.Edit{Resource: resourceOf("Queue/q"), Path: model.Path{}.Name("ids"), Old: list(oldHead, oldTail), Value: list(newHead, newTail)}
		after := mustEdit(t, "typescript", dir, f.before+"ids: ["+spell(oldHead, oldTail)+"]"+f.after, []edit.Edit{e})
		squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
		if !strings.Contains(squeeze(after), squeeze("["+spell(newHead, newTail)+"]")) {
			t.Fatalf("the list is not %s:\n%s", e.Value, after)
		}
	})
}

func withoutImports(code string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(code, "\n"), func(line string) bool { return strings.HasPrefix(line, "import ") }), "\n")
}

func mustEdit(t *rapid.T, language, dir, code string, edits []edit.Edit) string {
	file := frames[language].file
	files, outcomes := apply(t, open(t, languages[language], dir, map[string]string{file: code}), edits...)
	for i, outcome := range outcomes {
		if outcome.Refusal != "" {
			t.Fatalf("%s = %s is refused: %s\n%s", edits[i].Path, edits[i].Value, outcome.Refusal, code)
		}
	}
	if after, changed := files[file]; changed {
		return after
	}
	return code
}

func checkReadsBack(t *rapid.T, language, dir, code string, want map[string]model.Value) {
	if _, err := format.Source([]byte(code)); language == "go" && err != nil {
		t.Fatalf("%v:\n%s", err, code)
	}
	var fields []model.Field
	for name, value := range want {
		fields = append(fields, model.Field{Name: name, Value: value})
	}
	got, _ := open(t, languages[language], dir, map[string]string{frames[language].file: code}).Configured(resourceOf("Queue/q"))
	if !got.Equal(model.ObjectValue(fields...)) {
		t.Fatalf("the code gives %s, want %s:\n%s", got, model.ObjectValue(fields...), code)
	}
}
