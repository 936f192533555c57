package pulumi_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// dialect spells the parts of a random program, in the order of their arguments.
type dialect struct {
	language, main, settingsFile string
	// frame takes the statements, and settings the constants.
	frame, settings, constant, reference string
	config, fallback, byStack            string
	// direct, component and row take a name and a size, factory only a name, and table the rows.
	direct, component, defaulted, row, table string
}

var dialects = []dialect{{
	language: "typescript", main: "index.ts", settingsFile: "settings.ts",
	frame: `import * as aws from "@pulumi/aws";
import * as pulumi from "@pulumi/pulumi";
import * as settings from "./settings";
const config = new pulumi.Config();
class Tier extends pulumi.ComponentResource {
    constructor(name: string, args: { size?: number }) {
        super("p:index:Tier", name);
        new aws.Thing(name, { maxSize: args.size ?? 5 }, { parent: this });
    }
}
%s`,
	settings: "%s", constant: "export const K%d = %d;\n", reference: "settings.K%d",
	config: `config.requireNumber("k%d")`, fallback: `config.getNumber("f%d") ?? %d`, byStack: `{ dev: %d, prod: %d }[pulumi.getStack()]`,
	direct: "new aws.Thing(%q, { maxSize: %s });\n", component: "new Tier(%q, { size: %s });\n", defaulted: "new Tier(%q, {});\n",
	row: "    { name: %q, size: %s },\n", table: "for (const row of [\n%s]) new aws.Thing(row.name, { maxSize: row.size });\n",
}, {
	language: "python", main: "__main__.py", settingsFile: "settings.py",
	frame: `import pulumi
import pulumi_aws as aws
import settings
config = pulumi.Config()
class Tier(pulumi.ComponentResource):
    def __init__(self, name, size=5):
        super().__init__("p:index:Tier", name)
        aws.Thing(name, max_size=size, opts=pulumi.ResourceOptions(parent=self))
%s`,
	settings: "%s", constant: "K%d = %d\n", reference: "settings.K%d",
	config: `config.require_int("k%d")`, fallback: `config.get_int("f%d") or %d`, byStack: `{"dev": %d, "prod": %d}[pulumi.get_stack()]`,
	direct: "aws.Thing(%q, max_size=%s)\n", component: "Tier(%q, size=%s)\n", defaulted: "Tier(%q)\n",
	row: "    {\"name\": %q, \"size\": %s},\n", table: "[aws.Thing(row[\"name\"], max_size=row[\"size\"]) for row in [\n%s]]\n",
}, {
	language: "go", main: "main.go", settingsFile: "settings.go",
	frame: `package main

import (
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi/config"
)

type Tier struct{ pulumi.ResourceState }

type row struct {
	name string
	size int
}

func or(value, fallback int) int {
	if value == 0 {
		return fallback
	}
	return value
}

func NewTier(ctx *pulumi.Context, args row) {
	tier := &Tier{}
	ctx.RegisterComponentResource("p:index:Tier", args.name, tier)
	aws.NewThing(ctx, args.name, &aws.ThingArgs{MaxSize: pulumi.Int(or(args.size, 5))}, pulumi.Parent(tier))
}

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		cfg := config.New(ctx, "")
		_ = cfg
%s		return nil
	})
}
`,
	settings: "package main\n%s", constant: "const K%d = %d\n", reference: "K%d",
	config: `cfg.RequireInt("k%d")`, fallback: `or(cfg.GetInt("f%d"), %d)`, byStack: `map[string]int{"dev": %d, "prod": %d}[ctx.Stack()]`,
	direct: "aws.NewThing(ctx, %q, &aws.ThingArgs{MaxSize: pulumi.Int(%s)})\n", component: "NewTier(ctx, row{name: %q, size: %s})\n",
	defaulted: "NewTier(ctx, row{name: %q})\n", row: "{name: %q, size: %s},\n",
	table: "for _, r := range []row{\n%s} {\naws.NewThing(ctx, r.name, &aws.ThingArgs{MaxSize: pulumi.Int(r.size)})\n}\n",
}}

// estate is a random program, and the size that it gives each resource in each stack.
type estate struct {
	files  map[string]string
	sizes  map[string][]int
	stacks []string
	named  bool // the code names prod, which so counts without a file
}

func drawEstate(t *rapid.T, d dialect) estate {
	e := estate{files: map[string]string{}, sizes: map[string][]int{}, stacks: []string{"dev", "prod"}[:rapid.IntRange(1, 2).Draw(t, "stacks")]}
	small, pool := rapid.IntRange(1, 3), rapid.IntRange(0, 1) // so that values and places coincide
	constants, keys := rapid.SliceOfN(small, 2, 2).Draw(t, "constants"), rapid.SliceOfN(small, 4, 4).Draw(t, "keys")
	e.files[d.settingsFile] = fmt.Sprintf(d.settings, fmt.Sprintf(d.constant+d.constant, 0, constants[0], 1, constants[1]))
	for i, stack := range e.stacks {
		e.files["Pulumi."+stack+".yaml"] = fmt.Sprintf("config:\n  p:k0: %d\n  p:k1: \"%d\"\n", keys[i], keys[2+i])
	}
	var statements, rows string
	for i := range rapid.IntRange(1, 6).Draw(t, "resources") {
		name, which, n, m := fmt.Sprint("r", i), pool.Draw(t, "which"), small.Draw(t, "n"), small.Draw(t, "m")
		source := rapid.IntRange(0, 5).Draw(t, "source")
		e.named = e.named || source == 4
		size := []string{
			strconv.Itoa(n), fmt.Sprintf(d.reference, which), fmt.Sprintf(d.config, which),
			fmt.Sprintf(d.fallback, which, n), fmt.Sprintf(d.byStack, n, m), fmt.Sprintf(d.reference+" * 2", which),
		}[source]
		sizes := [][]int{{n, n}, {constants[which], constants[which]}, keys[2*which:], {n, n}, {n, m}, {2 * constants[which], 2 * constants[which]}}[source]
		switch rapid.IntRange(0, 3).Draw(t, "shape") {
		case 0:
			statements += fmt.Sprintf(d.direct, name, size)
		case 1:
			rows += fmt.Sprintf(d.row, name, size)
		case 2:
			statements, name = statements+fmt.Sprintf(d.component, name, size), "Tier/"+name
		default:
			statements, name, sizes = statements+fmt.Sprintf(d.defaulted, name), "Tier/"+name, []int{5, 5}
		}
		e.sizes[name] = slices.Clone(sizes)
	}
	e.files[d.main] = fmt.Sprintf(d.frame, statements+fmt.Sprintf(d.table, rows))
	return e
}

// check holds what the program gives against the sizes.
func (e estate) check(t *rapid.T, language codetest.Language, dir string) {
	for i, stack := range e.stacks {
		editor := language.EditorIn(t, dir, e.files)
		for name, sizes := range e.sizes {
			resource := thing(name)
			resource.Address = strings.Replace(resource.Address, ":dev:", ":"+stack+":", 1)
			if inputs, _ := editor.Configured(resource); inputs.Field("maxSize").Text() != strconv.Itoa(sizes[i]) {
				t.Fatalf("%s in %s has %v, want %d, in %v", name, stack, inputs, sizes[i], e.files)
			}
		}
	}
}

// An edit gives its resource the live value, and leaves every other resource and stack as it was.
func TestRandomPrograms(t *testing.T) {
	for _, d := range dialects {
		t.Run(d.language, func(t *testing.T) {
			language, dir := teller(languages[d.language], d.main), t.TempDir()
			rapid.Check(t, func(t *rapid.T) {
				codetest.Must(t, os.RemoveAll(dir))
				e := drawEstate(t, d)
				e.check(t, language, dir)
				var edits []edit.Edit
				names := rapid.SliceOfNDistinct(rapid.SampledFrom(slices.Sorted(maps.Keys(e.sizes))), 1, 3, rapid.ID).Draw(t, "drifted")
				for _, name := range names {
					live := model.NumberValue(strconv.Itoa(rapid.IntRange(7, 8).Draw(t, "live")))
					edits = append(edits, edit.Edit{Resource: thing(name), Path: model.Path{}.Name("maxSize"), Value: live, Old: model.NumberValue(strconv.Itoa(e.sizes[name][0]))})
				}
				after, outcomes := apply(t, language.EditorIn(t, dir, e.files), edits...)
				for i, outcome := range outcomes {
					// Go has no conditional expression, and a shared default has no place for one.
					excused := (len(e.stacks) > 1 || e.named) && (d.language == "go" || e.sizes[names[i]][0] == 5)
					if outcome.Refusal == "" {
						e.sizes[names[i]][0], _ = strconv.Atoi(edits[i].Value.Text())
					} else if !excused {
						t.Fatalf("%s is declined: %s\n%v", names[i], outcome.Refusal, e.files)
					}
				}
				maps.Copy(e.files, after)
				e.check(t, language, dir)
			})
		})
	}
}
