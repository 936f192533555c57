package pulumi_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/code/lang/golang"
)

// route is code by which the constant S reaches the resource b, and the expression that b reads.
type route struct{ code, read string }

// keepsConstant checks that an edit of a, which reads S too, is made at a and leaves S as it is.
func keepsConstant(t *testing.T, language codetest.Language, program string, routes map[string]route) {
	for name, r := range routes {
		t.Run(name, func(t *testing.T) {
			editor := language.Editor(t, map[string]string{language.MainFile: fmt.Sprintf(program, "S", r.code, r.read)})
			after, outcomes := apply(t, editor, language.Edit(t, "set a size = 2 was 6"))
			if got := after[language.MainFile]; got != fmt.Sprintf(program, "2", r.code, r.read) {
				t.Errorf("got %q\n%s", outcomes[0].Refusal, strings.TrimSpace(got))
			}
		})
	}
}

func TestOrderAndSharingInPython(t *testing.T) {
	keepsConstant(t, inPython, "import pulumi_aws as aws\nS = 6\naws.Thing(\"a\", size=%s)\n%s\naws.Thing(\"b\", size=%s)\n", map[string]route{
		"pop without an index":                    {"L = [S, 1]\nL.pop()", "L[-1]"},
		"assignment to a slice":                   {"L = [1, 1]\nL[0:1] = [S]", "L[0]"},
		"default taken at the definition":         {"v = S\ndef f(x=v):\n    return x\nv = 1", "f()"},
		"default that is changed":                 {"def f(x, acc={}):\n    acc.setdefault(\"n\", x)\n    return acc[\"n\"]\nf(S)", "f(1)"},
		"walrus in a comprehension":               {"n = 1\n[n := x for x in [S]]", "n"},
		"cached property":                         {"from functools import cached_property\nclass C:\n    @cached_property\n    def d(self):\n        return {\"n\": 1}\nc = C()\nc.d[\"n\"] = S", "c.d[\"n\"]"},
		"singleton":                               {"class C:\n    _i = None\n    n = 1\n    def __new__(cls):\n        if cls._i is None:\n            cls._i = super().__new__(cls)\n        return cls._i\nC().n = S", "C().n"},
		"shallow copy":                            {"import copy\nD = {\"t\": {\"n\": 1}}\nE = copy.copy(D)\nE[\"t\"][\"n\"] = S", "D[\"t\"][\"n\"]"},
		"+= on a shared list":                     {"class C:\n    def __init__(self):\n        self.l = []\nc = C()\nl = c.l\nc.l += [S]", "l[0] if l else 1"},
		"|= on a parameter":                       {"def add(t):\n    t |= {\"n\": S}\nD = {\"n\": 1}\nadd(D)", "D[\"n\"]"},
		"view of a dict":                          {"D = {\"n\": 1}\nV = D.values()\nD[\"n\"] = S", "list(V)[0]"},
		"generator expression":                    {"k = 1\ng = (k for _ in [0])\nk = S", "list(g)[0]"},
		"suppressed error":                        {"from contextlib import suppress\nn = S\nwith suppress(KeyError):\n    {}[\"x\"]\n    n = 1", "n"},
		"assignment that an error skips":          {"n = S\ntry:\n    int(\"x\")\n    n = 1\nexcept ValueError:\n    pass", "n"},
		"return that an error skips":              {"def f():\n    try:\n        open(\"local.json\")\n        return 1\n    except OSError:\n        pass\n    return S", "f()"},
		"default of an unknown entry":             {"D = {\"n\": 1}\nD.clear()", "D.get(\"n\", S)"},
		"generator":                               {"def g():\n    for v in [S]:\n        yield v", "sum(g())"},
		"static value of a variable that changes": {"v = S\nclass A:\n    n = v\nv = 1", "A.n"},
		"subclass of dict":                        {"class A(dict):\n    pass\na = A(n=S)", "a.get(\"n\", 1)"},
		"truth of an instance":                    {"class A:\n    def __init__(self, n):\n        self.n = n\n    def __bool__(self):\n        return self.n > 4", "7 if A(S) else 1"},
		"loop over an instance":                   {"class A:\n    def __init__(self, n):\n        self.l = [n]\n    def __iter__(self):\n        return iter(self.l)\nn = 1\nfor n in A(S):\n    pass", "n"},
		"raised value":                            {"try:\n    raise ValueError(S)\nexcept ValueError as e:\n    n = e.args[0]", "n"},
		"target after a star":                     {"a, *b, c = [1, 1, 1, S]", "c"},
		"bool against number":                     {"", "S if True == 1 else 1"},
		"quotient as text":                        {"", "S if f\"{4 / 2}\" == \"2.0\" else 1"},
		"float as text":                           {"", "S if str(float(2)) + str(1.10) == \"2.01.1\" else 1"},
		"float as a whole number":                 {"", "S if \"%d\" % 2.5 == \"2\" else 1"},
		"set without repeats":                     {"", "S if len({1, 1}) + len({x for x in [1, 1]}) == 2 else 1"},
		"slot without a position":                 {"from dataclasses import dataclass, field\n@dataclass\nclass A:\n    x: int = field(default=1, init=False)\n    n: int = 1", "A(S).n"},
		"slot that a subclass repeats":            {"from dataclasses import dataclass\n@dataclass\nclass A:\n    x: int = 1\n    n: int = 1\n@dataclass\nclass B(A):\n    x: int = 3\n    m: int = 1", "B(1, 1, S).m"},
		"replaced record":                         {"from dataclasses import dataclass\n@dataclass\nclass A:\n    n: int\n    def __post_init__(self):\n        self.d = self.n + 1\nimport dataclasses\nb = dataclasses.replace(A(1), n=S)", "b.d"},
		"key that is a number":                    {"n = 1\nfor port in {80: 0}:\n    if port == 80:\n        n = S", "n"},
		"number for a text key":                   {"import json\nD = json.loads('{\"80\": 1}')", "D.get(80, S)"},
		"text for a number key":                   {"D = {**{80: 1}}", "1 if \"80\" in D else S"},
		"removal of a namesake":                   {"D = {80: S}\nD.pop(\"80\", 0)", "D.get(80, 1)"},
		"assignment of a namesake":                {"D = {80: S}\nD[\"80\"] = 1", "list(D.values())[0]"},
		"generator that is used up":               {"g = (x for x in [1])\nlist(g)", "1 if list(g) else S"},
		"zip that is used up":                     {"def f(z):\n    list(z)\n    return list(z)", "1 if f(zip([1], [2])) else S"},
		"keys of two kinds":                       {"D = {1: S, \"1\": 1}", "D[1]"},
		"update that an error skips":              {"D = {\"n\": S}\ntry:\n    import local_cfg\n    D.update(n=1)\nexcept ImportError:\n    pass", "D[\"n\"]"},
		"append that an error skips":              {"L = [S]\ntry:\n    import local_cfg\n    L.append(1)\nexcept ImportError:\n    pass", "L[-1]"},
		"removal that an error skips":             {"D = {\"n\": S}\ntry:\n    import local_cfg\n    del D[\"n\"]\nexcept ImportError:\n    pass", "D.get(\"n\", 1)"},
		"handler that tries the next":             {"def f():\n    for p in [\"a.json\", \"b.json\"]:\n        try:\n            open(p)\n            return 1\n        except OSError:\n            continue\n    return S", "f()"},
		"assignment of what fails":                {"n = S\ntry:\n    n = config.require_int(\"nope\")\nexcept BaseException:\n    pass", "n"},
		"handler that skips a round":              {"n = S\nfor r in [1]:\n    try:\n        int(\"x\")\n    except ValueError:\n        continue\n    n = 1", "n"},
		"handler that returns":                    {"n = S\ndef f():\n    global n\n    try:\n        import local_cfg\n    except ImportError:\n        return\n    n = 1\nf()", "n"},
		"partial call":                            {"from functools import partial\nf = partial(lambda a, b: a, S)", "f(1)"},
		"keyword of a partial call":               {"from functools import partial\nf = partial(lambda a=1, b=1: a, a=S, b=1)", "f(b=2)"},
		"keyword over a partial call's":           {"from functools import partial\nf = partial(lambda a=1: a, a=1)", "f(a=S)"},
		"partial call by a library":               {"from functools import partial\nimport installed\ninstalled.run(partial(aws.Thing, size=S))", "1"},
		"cached function":                         {"import functools\n@functools.lru_cache\ndef f():\n    return {}\nf()[\"n\"] = S", "f().get(\"n\", 1)"},
		"override from the environment":           {"import os\nn = S\ntry:\n    n = int(os.environ[\"N\"])\nexcept KeyError:\n    pass", "n"},
		"entry that may be set":                   {"import os\nD = {}\nif os.getenv(\"N\"):\n    D[\"n\"] = 1", "D.get(\"n\", S)"},
	})
}

func TestOrderAndSharingInTypeScript(t *testing.T) {
	const head = "import * as pulumi from \"@pulumi/pulumi\";\nimport * as aws from \"@pulumi/aws\";\nconst S: number = 6;\n"
	keepsConstant(t, inTypeScript, head+"new aws.Thing(\"a\", { size: %s });\n%s\nnew aws.Thing(\"b\", { size: %s });\n", map[string]route{
		"generator":                               {"function* g() { yield S; }", "[...g()][0]"},
		"var in a loop":                           {"const fs: any[] = []; for (var v of [1, S]) fs.push(() => v);", "fs[0]()"},
		"let in a loop":                           {"const fs: any[] = []; const a = [S, 1]; for (let i = 0; i < 2; i++) fs.push(() => a[i] ?? 1);", "fs[0]()"},
		"assignment that an error skips":          {"let n = S; try { JSON.parse(\"x\"); n = 1; } catch {}", "n"},
		"return that an error skips":              {"function f() { try { require(\"./local\"); return 1; } catch {} return S; }", "f()"},
		"call that is not awaited":                {"let n = S; (async () => { await 0; n = 1; })();", "n"},
		"assignment in a callback":                {"let n = S; Promise.resolve().then(() => { n = 1; });", "n"},
		"assignment after a callback":             {"let n = 1; const o = pulumi.output(0).apply(() => n); n = S;", "o"},
		"arguments":                               {"function f(..._: number[]) { return arguments[0]; }", "f(S)"},
		"numeric keys":                            {"const o = { 20: 1, 10: S };", "Object.values(o)[0]"},
		"var in a block":                          {"function f() { if (true) { var n = S; } return n ?? 1; }", "f()"},
		"search that stops early":                 {"let n = 1; [S, 1].some(v => { n = v; return true; });", "n"},
		"sort in place":                           {"const l = [S, 1]; l.sort();", "l[1]"},
		"sort by text":                            {"const l = [10, S].sort();", "l[1]"},
		"list as third argument":                  {"const l = [1, S];\nlet n = 1; l.forEach((v, i, all) => { n = all[1]; });", "n"},
		"thrown value":                            {"try { throw S; } catch (e) { var n: any = e; }", "n"},
		"loose equality":                          {"", "(\"1\" as any) == 1 ? S : 1"},
		"null against undefined":                  {"const x: any = null;", "x === undefined ? 1 : S"},
		"set of a library":                        {"const o = { n: 1 }; Reflect.set(o, \"n\", S);", "o.n"},
		"field that a subclass repeats":           {"class A { n = 1; }\nclass B extends A { n = S; constructor() { super(); } }", "new B().n"},
		"singleton":                               {"class A { static i?: A; n = 1; constructor() { if (A.i) return A.i; A.i = this; } }\nnew A().n = S;", "new A().n"},
		"static value of a variable that changes": {"let v = S; class A { static n = v; }\nv = 1;", "A.n"},
		"substring backwards":                     {"", "\"abc\".substring(2, 0) === \"ab\" ? S : 1"},
		"handler of a promise":                    {"", "Promise.reject(1).then(() => 1, () => S)"},
		"set without repeats":                     {"const s = new Set<number>(); s.add(1); s.add(1); s.add(S);", "[...s][1]"},
		"getter":                                  {"const o = { get n() { return v; } }; let v = 1; v = S;", "o.n"},
		"name declared after a callback":          {"const o = pulumi.output(1).apply(() => later);\nconst later = S;", "o"},
		"length after a push":                     {"const n = [0].push(1);", "n === 2 ? S : 1"},
		"text for a number key":                   {"const m = new Map<any, number>(); m.set(1, 1);", "m.has(\"1\") ? 1 : S"},
		"keys of two kinds":                       {"const m = new Map<any, number>([[1, S], [\"1\", 1]]);", "m.get(1)"},
		"index of for-in":                         {"let n = 1; for (const i in [0]) if (i + 1 === \"01\") n = S;", "n"},
		"index of Object.entries":                 {"", "Object.entries([0])[0][0] + 1 === \"01\" ? S : 1"},
		"index of a list's own keys":              {"", "[...[0].keys()][0] + 1 === 1 ? S : 1"},
		"float as text":                           {"", "`${1.10}` === \"1.1\" ? S : 1"},
		"caught rejection":                        {"", "Promise.resolve(1).then(() => { throw 1; }).catch(() => S)"},
		"undefined in JSON":                       {"const o = JSON.parse(JSON.stringify({ a: undefined }));", "\"a\" in o ? 1 : S"},
		"default of an unknown member":            {"const { n = S } = JSON.parse(process.env.N ?? \"{}\");", "n"},
		"default of an unknown argument":          {"function f(n: any = S) { return n; }", "f(process.env.N)"},
	})
}

func TestInputsAreReadLater(t *testing.T) {
	const head = "import * as aws from \"@pulumi/aws\";\nconst S: number = 6;\nnew aws.Thing(\"a\", { size: %s });\n"
	keepsConstant(t, inTypeScript, head+"const v: any = { n: 1, list: [], inner: {} };\nnew aws.Thing(\"b\", { settings: v });\n%s%s\n", map[string]route{
		"member that is replaced": {code: "v.n = S;"},
		"member that is added":    {code: "v.m = S;"},
		"member that is removed":  {code: "if (S > 4) delete v.n;"},
		"member of a member":      {code: "v.inner.n = S;"},
		"element that is added":   {code: "v.list.push(S);"},
		"merge in place":          {code: "Object.assign(v, { n: S });"},
	})
	keepsConstant(t, inPython, "import pulumi_aws as aws\nS = 6\naws.Thing(\"a\", size=%s)\nv = {}\naws.Thing(\"b\", tags=v)\n%s%s\n", map[string]route{
		"key of a dict": {code: "v[\"n\"] = S"},
	})
}

func TestChangeAfterDeclaration(t *testing.T) {
	const program = `import * as aws from "@pulumi/aws";
const tags: any = { team: "web" };
const args = { size: %d, tags };
new aws.Thing("a", args);
args.size = 7;
tags.late = "yes";
new aws.Thing("b", args);
`
	original := fmt.Sprintf(program, 6)
	for line, want := range map[string]string{
		"set a size = 2 was 6":             fmt.Sprintf(program, 2),
		`set a tags.late = "no" was "yes"`: "",
	} {
		editor := inTypeScript.Editor(t, map[string]string{inTypeScript.MainFile: original})
		after, outcomes := apply(t, editor, inTypeScript.Edit(t, line))
		if got, why := after[inTypeScript.MainFile], fmt.Sprint(outcomes[0].Refusal); got != want || want == "" && !strings.Contains(why, "after the resource is declared") {
			t.Errorf("%s: got %q\n%s", line, why, got)
		}
	}
}

func TestDeepMergeGetsNoKey(t *testing.T) {
	const merge = `import * as aws from "@pulumi/aws";
function merge(a: any, b: any): any {
  for (const k in b) a[k] = typeof b[k] === "object" ? merge(a[k] ?? {}, b[k]) : b[k];
  return a;
}
`
	editor := inTypeScript.Editor(t, map[string]string{inTypeScript.MainFile: merge + `const defaults = { web: { size: 6 } };
const merged = merge(structuredClone(defaults), { web: { tier: 1 } });
new aws.Thing("a", { size: merged.web.size });
new aws.Thing("b", { size: defaults.web.size });
`})
	after, outcomes := apply(t, editor, inTypeScript.Edit(t, "set a size = 2 was 6"))
	if got := after[inTypeScript.MainFile]; !strings.HasPrefix(got, merge) || !strings.Contains(got, "size: 2") {
		t.Errorf("got %q\n%s", outcomes[0].Refusal, got)
	}
}

func TestConfigKeysArriveSorted(t *testing.T) {
	const settings = "config:\n  pools:\n    all:\n      web: %d\n      api: %d\n"
	editor := inPython.Editor(t, map[string]string{
		"Pulumi.dev.yaml": fmt.Sprintf(settings, 6, 6),
		inPython.MainFile: "import pulumi\nimport pulumi_aws as aws\npools = pulumi.Config().require_object(\"pools\")\n" +
			"for name, size in zip([\"a\", \"b\"], pools[\"all\"].values()):\n    aws.Thing(name, size=size)\n",
	})
	after, outcomes := apply(t, editor, inPython.Edit(t, "set a size = 2 was 6"))
	if got := after["Pulumi.dev.yaml"]; got != fmt.Sprintf(settings, 6, 2) {
		t.Errorf("got %q\n%s", outcomes[0].Refusal, got)
	}
}

func TestOrderAndSharingInGo(t *testing.T) {
	keepsConstant(t, teller(golang.Language(), "main.go"), `package main

import (
	"github.com/pulumi/pulumi-aws/sdk/v6/go/aws"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

const S = 6

func main() {
	pulumi.Run(func(ctx *pulumi.Context) error {
		aws.NewThing(ctx, "a", &aws.ThingArgs{Size: pulumi.Int(%s)})
		%s
		aws.NewThing(ctx, "b", &aws.ThingArgs{Size: pulumi.Int(%s)})
		return nil
	})
}
`, map[string]route{
		"append to a part":        {"l := []int{1, 1}\n\t\t_ = append(l[:1], S)", "l[1]"},
		"assignment to a part":    {"l := []int{1, 1}\n\t\tpart := l[1:]\n\t\tpart[0] = S", "l[1]"},
		"assignment to the whole": {"l := []int{1, 1}\n\t\tpart := l[1:][:1]\n\t\tl[1] = S", "part[0]"},
	})
}
