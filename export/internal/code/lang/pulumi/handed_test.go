package pulumi_test

import (
	"fmt"
	"testing"
)

const (
	pythonWithU = "import pulumi\nimport pulumi_aws as aws\nfrom installed import U, u\nS = 6\naws.Thing(\"a\", size=%s)\nn = 1\n%s\naws.Thing(\"b\", size=%s)\n"
	scriptWithU = "import * as pulumi from \"@pulumi/pulumi\";\nimport * as aws from \"@pulumi/aws\";\nimport { U, u } from \"installed\";\nconst S = 6;\n" +
		"new aws.Thing(\"a\", { size: %s });\nlet n: any = 1;\n%s\nnew aws.Thing(\"b\", { size: %s });\n"
)

func TestWhatMayFailInATryIsAReader(t *testing.T) {
	keepsConstant(t, inPython, pythonWithU, routesOf(nil, []string{
		"try:\n    u[S]\nexcept KeyError:\n    n = 3", "try:\n    x = int(u + S)\nexcept ValueError:\n    n = 3", "try:\n    1 / (u - S)\nexcept Exception:\n    n = 3",
		"try:\n    x = aws.get_thing(size=S)\nexcept Exception:\n    aws.Thing(\"c\")", "try:\n    u[S]\n    aws.Thing(\"c\")\nexcept KeyError:\n    pass",
		"def has(k):\n    try:\n        u[k]\n        return True\n    except KeyError:\n        return False\nn = 3 if has(S) else 1",
		"try:\n    x = 1 / u\nexcept Exception:\n    n = S", "try:\n    [1, 1, 1][S]\nexcept IndexError:\n    n = 3",
		"from contextlib import suppress\nwith suppress(KeyError):\n    u[S]\n    n = 3",
		"try:\n    try:\n        u[S]\n    except KeyError:\n        raise\nexcept KeyError:\n    n = 3",
	}))
	keepsConstant(t, inTypeScript, scriptWithU, routesOf(nil, []string{
		"try { JSON.parse(u + S); } catch { n = 3; }", "try { const x = u[S].a; } catch { new aws.Thing(\"c\", {}); }",
		"try { new pulumi.Config().require(u + S); n = 3; } catch {}",
	}))
}

func TestASetMayHoldAnUnknownMemberAlready(t *testing.T) {
	keepsConstant(t, inPython, pythonWithU, routesOf([]string{"len({u, S})", "len(set([S, u]))", "len({x for x in [u, S]})", "len({(u, 1), (S, 1)})"},
		[]string{"s = {u}\ns.add(S)\nn = len(s)", "s = {S}\ns.add(u)\nn = len(s)", "for x in {u, S}:\n    n += 1"}))
	keepsConstant(t, inTypeScript, scriptWithU, routesOf([]string{"[...new Set([u, S])].length", "[...new Set([u, S, 1, 3])][2]"},
		[]string{"const s = new Set([u]); s.add(S); n = [...s].length;"}))
}

func TestAnUnknownNameMayBeAnyAttribute(t *testing.T) {
	const class = "class A:\n    n = 0\nx = A()\n"
	keepsConstant(t, inPython, pythonWithU, routesOf(nil, []string{
		class + "setattr(x, u, S)\nn = x.n", class + "setattr(A, u, S)\nn = A.n", class + "setattr(A, u, S)\nn = x.n", class + "setattr(A, u, S)\nn = x.m",
		class + "setattr(x, u, 1)\nn = S if x.n else 1", class + "setattr(A, u, 1)\nn = S if x.n else 1",
		class + "class B(A):\n    pass\nsetattr(B, u, 1)\nn = S if B.n else 1",
		"class A:\n    def __init__(self):\n        self.m = 1\n    @property\n    def p(self):\n        return self.m\n    @p.setter\n    def p(self, v):\n        self.m = S\nx = A()\nsetattr(x, u, 1)\nn = x.m",
	}))
	keepsConstant(t, inTypeScript, scriptWithU, routesOf(nil, []string{"class A { static n = 1; } (A as any)[u] = S; n = A.n;"}))
	for _, use := range []string{"setattr(other, u, S)\nn = other.n", "setattr(other, u, 1)\nn = S if other.n else 1"} {
		keepsConstantBeside(t, "other.py", "n = 0\n", "import other\n"+use)
	}
}

func TestANestedFormatIsAReader(t *testing.T) {
	keepsConstant(t, inPython, pythonWithU, routesOf([]string{
		`f"{1:{S}}"`, `f"{1:0{S}d}"`, `f"{1.5:{3}.{S}f}"`, `f"{'a'!r:>{S + 1}}"`, `f"{1:{S:d}}"`, `"{:{}}".format(1, S)`, `"{0:{w}}".format(1, w=S)`, `"%*d" % (S, 1)`,
	}, []string{"def pad(w):\n    return f\"{1:{w}}\"\nn = pad(S)"}))
}

func TestALibraryMayReadAllOfAnInstance(t *testing.T) {
	const class = "class A:\n    size = S\n"
	keepsConstant(t, inPython, pythonWithU, routesOf(nil, []string{
		"class A(U):\n    size = S\nA(\"c\")", "class A(U):\n    size: int = S\nA(\"c\")", "class A(u.base()):\n    size = S\nA(\"c\")",
		"class A(U):\n    size = 1\nclass B(A):\n    size = S\nB(\"c\")", "class A(U):\n    pass\nA.size = S\nA(\"c\")",
		"class A(U):\n    def __init__(self, k):\n        self.size = k\n        super().__init__(\"c\")\n        self.size = 1\nA(S)",
		"class A(U):\n    pass\nx = A(\"c\")\nx.size = S\nx.build()",
		"class M:\n    pass\nclass A(M, U):\n    size = S\nA(\"c\")",
		"from acme_pulumi import Base\nclass A(Base):\n    size = S\nA(\"c\")",
		class + "U(\"c\", spec=A())", class + "U(\"c\", specs=[{\"a\": A()}])", class + "U(\"c\", u.SpecArgs(a=A()))", class + "u({\"a\": [A()]})",
		class + "U(\"c\", spec=A() if u else None)", class + "U(\"c\", 1, 2, A())",
	}))
	const getter = "class A { get size() { return S; } }\n"
	keepsConstant(t, inTypeScript, scriptWithU, routesOf(nil, []string{
		"class A extends U { static size = S; } new A(\"c\");", "class A extends U { size = S; } new A(\"c\");",
		getter + "new U(\"c\", { spec: new A() });", getter + "new U(\"c\", { specs: [{ a: new A() }] });", getter + "u({ a: new A() });",
		"class A extends pulumi.ComponentResource { size = S; constructor() { super(\"my:index:A\", \"x\"); } }\nnew U(\"c\", { network: new A() });",
	}))
}

func TestAKeyInYAMLMayBeNoText(t *testing.T) {
	const load = "import yaml\nD = yaml.safe_load(open(\"data.yaml\"))\n"
	for _, c := range [][2]string{
		{"80: 1\n", `n = D.get("80", S)`}, {"80: 1\n", `n = S if isinstance(list(D)[0], int) else 1`}, {"80: 1\n", `n = S if list(D)[0] + 1 == 81 else 1`},
		{"a: &a {80: 1}\nb: {<<: *a}\n", `n = 1 if "80" in D["b"] else S`}, {"\"80\": 1\n", `n = D.get(80, S)`},
		{"1.29: 1\n", `n = D.get("1.29", S)`}, {"0x10: 1\n", `n = S if 16 in D else 1`}, {"on: 1\n", `n = D.get("on", S)`},
	} {
		keepsConstantBeside(t, "data.yaml", c[0], load+c[1])
	}
}

// keepsConstantBeside is keepsConstant for a Python program with a second file.
func keepsConstantBeside(t *testing.T, name, text, code string) {
	t.Run(text+code, func(t *testing.T) {
		editor := inPython.Editor(t, map[string]string{inPython.MainFile: fmt.Sprintf(pythonWithU, "S", code, "n"), name: text})
		after, outcomes := apply(t, editor, inPython.Edit(t, "set a size = 2 was 6"))
		if got := after[inPython.MainFile]; got != fmt.Sprintf(pythonWithU, "2", code, "n") {
			t.Errorf("got %q\n%s", outcomes[0].Refusal, got)
		}
	})
}

func TestWhatNoLibraryGetsIsEditedInPlace(t *testing.T) {
	const component = "class A(pulumi.ComponentResource):\n    size = %s\n    def __init__(self):\n        super().__init__(\"my:index:A\", \"x\")\n"
	for _, code := range []string{
		"S = %s\ntry:\n    aws.Thing(\"a\", size=S, arn=aws.Thing(\"c\").arn, name=f\"{u}-a\")\nexcept Exception as e:\n    print(e)",
		"S = %s\ntry:\n    zone = aws.get_zone(name=\"z\")\nexcept Exception:\n    zone = None\naws.Thing(\"a\", size=S, zone=zone)",
		"x = {u, 1}\nS = %s\naws.Thing(\"a\", size=S, ids=list(x))",
		component + "x = A()\naws.Thing(\"a\", size=x.size)\nU(\"c\", opts=pulumi.ResourceOptions(parent=x, depends_on=[x]))\nu(1, {\"parent\": x}, parent=x)\nx.register_outputs({})",
		"class A(aws.Thing):\n    SIZE = %s\n    def __init__(self, n):\n        super().__init__(n, size=self.SIZE)\nA(\"a\")",
		"import yaml\nS = %s\nD = yaml.safe_load(open(\"data.yaml\"))\naws.Thing(\"a\", size=S)\naws.Thing(\"b\", size=D.get(80, S) + D[\"a\"].get(\"443\", S))",
	} {
		t.Run(code, func(t *testing.T) {
			program := "import pulumi\nimport pulumi_aws as aws\nfrom installed import U, u\n" + code + "\n"
			editor := inPython.Editor(t, map[string]string{inPython.MainFile: fmt.Sprintf(program, "6"), "data.yaml": "80: 1\na: {'443': 1}\n"})
			after, outcomes := apply(t, editor, inPython.Edit(t, "set a size = 2 was 6"))
			if got := after[inPython.MainFile]; got != fmt.Sprintf(program, "2") {
				t.Errorf("got %q\n%s", outcomes[0].Refusal, got)
			}
		})
	}
}

func TestALibraryMayReadALiteralInAClass(t *testing.T) {
	const python = "import pulumi_aws as aws\nfrom installed import U, u\nclass A:\n    size = %s\naws.Thing(\"a\", size=A().size)\n%s\n"
	keepsLiteral(t, inPython, python, `U("c", spec=A())`, `U("c", specs=[{"a": A()}])`, `U("c", u.SpecArgs(a=A()))`, `u({"a": [A()]})`,
		`U("c", spec=A() if u else None)`, `U("c", 1, 2, A())`, `u.spec = A()`, "class B(A, U):\n    pass\nB(\"c\")", "class B(A):\n    pass\nU(\"c\", spec=B())")
	const script = "import * as aws from \"@pulumi/aws\";\nimport { U, u } from \"installed\";\nclass A { get size() { return %s; } }\nnew aws.Thing(\"a\", { size: new A().size });\n%s\n"
	keepsLiteral(t, inTypeScript, script, `new U("c", { spec: new A() });`, `new U("c", { specs: [{ a: new A() }] });`, `u({ a: new A() });`)
}

func TestALibraryMayReadAComponent(t *testing.T) {
	const python = "import pulumi\nimport pulumi_aws as aws\nfrom installed import U, u\nclass A(pulumi.ComponentResource):\n    def __init__(self, k):\n" +
		"        super().__init__(\"my:index:A\", \"x\")\n        self.size = k\n        aws.Thing(\"a\", size=k)\n        self.register_outputs({})\nx = A(%s)\n%s\n"
	keepsLiteral(t, inPython, python, `u(x)`, `u("c", service=x)`, `u.watch(x)`, `u(x, {"parent": x})`, `U("c", x)`)
	const script = "import * as pulumi from \"@pulumi/pulumi\";\nimport * as aws from \"@pulumi/aws\";\nimport { U, u } from \"installed\";\nclass A extends pulumi.ComponentResource {\n"
	uses := []string{`u(x);`, `u("c", x);`, `u.watch(x);`, `new U("c", x);`, `[x].forEach(u);`}
	keepsLiteral(t, inTypeScript, script+"constructor(public size: number) { super(\"my:index:A\", \"x\"); new aws.Thing(\"a\", { size }); } }\nconst x = new A(%s);\n%s\n", uses...)
	keepsLiteral(t, inTypeScript, script+"get size() { return %s; }\nconstructor() { super(\"my:index:A\", \"x\"); new aws.Thing(\"a\", { size: this.size }); } }\nconst x = new A();\n%s\n", uses...)
}

func TestWhatMayRejectAPromiseIsAReader(t *testing.T) {
	const f, make = "async function f() { const x = JSON.parse(u + S); return 1; }\n", `() => { new aws.Thing("c", {}); }`
	keepsConstant(t, inTypeScript, scriptWithU, routesOf(nil, []string{
		f + "f().catch(" + make + ");", f + "n = f().catch(() => 3);", f + "f().then(() => 1, " + make + ");", f + "f().catch(() => { n = 3; });",
		f + "const p = f();\nconst q = p.then(() => 1).finally(() => {});\nq.catch(" + make + ");", f + "const ps = [f()];\nPromise.all(ps).catch(" + make + ");",
		f + "f().catch(() => 3).then(k => new aws.Thing(\"c\", { size: k }));",
		"Promise.resolve().then(() => { const x = u[S].a; }).catch(" + make + ");",
		"async function g() { throw { size: S }; }\ng().catch(e => new aws.Thing(\"c\", { size: e.size }));",
		"async function g() { await u; n = 1; }\nn = S;\ng().catch(console.error);",
		"async function g() {}\ng().finally(() => new aws.Thing(\"c\", { size: S }));",
	}))
}

func TestAHandlerThatOnlyFailsHoldsNothing(t *testing.T) {
	for _, handler := range []string{"console.error", "e => { console.error(e); process.exit(1); }", "e => pulumi.log.error(`${e}`)", "e => { throw e; }"} {
		program := "import * as pulumi from \"@pulumi/pulumi\";\nimport * as aws from \"@pulumi/aws\";\nconst S = %s;\n" +
			"async function main() { await 0; console.log(S.toFixed(1)); new aws.Thing(\"a\", { size: S }); }\nmain().catch(" + handler + ");\n"
		editor := inTypeScript.Editor(t, map[string]string{inTypeScript.MainFile: fmt.Sprintf(program, "6")})
		after, outcomes := apply(t, editor, inTypeScript.Edit(t, "set a size = 2 was 6"))
		if got := after[inTypeScript.MainFile]; got != fmt.Sprintf(program, "2") {
			t.Errorf("got %q\n%s", outcomes[0].Refusal, got)
		}
	}
}

func TestNoEditLeadsToALoggedError(t *testing.T) {
	keepsConstant(t, inTypeScript, scriptWithU, routesOf(nil, []string{
		`if (S < 3) pulumi.log.error("low");`, `if (S < u) pulumi.log.error("low");`, `try { if (S < 3) pulumi.log.error("low"); } catch {}`,
		"import { log } from \"@pulumi/pulumi\";\nS < 3 && log.error(\"low\");",
	}))
	keepsConstant(t, inPython, pythonWithU, routesOf(nil, []string{
		"if S < 3:\n    pulumi.log.error(\"low\")", "if S < u:\n    pulumi.error(\"low\")", "from pulumi import log\nif S < 3:\n    log.error(\"low\")",
	}))
}
