package pulumi_test

import (
	"fmt"
	"testing"

	"example.com/settle/export/internal/code/codetest"
)

// routesOf names each route by its code. For some value of U, which settle cannot know, each depends on S.
func routesOf(expressions, statements []string) map[string]route {
	routes := map[string]route{}
	for _, expression := range expressions {
		routes[expression] = route{"", expression}
	}
	for _, statement := range statements {
		routes[statement] = route{statement, "n"}
	}
	return routes
}

func TestNoUnknownValueHidesAReaderInTypeScript(t *testing.T) {
	const head = "import * as pulumi from \"@pulumi/pulumi\";\nimport * as aws from \"@pulumi/aws\";\nimport { U } from \"installed\";\nconst S = 6;\n"
	keepsConstant(t, inTypeScript, head+"new aws.Thing(\"a\", { size: %s });\nlet n: any = 1; const o: any = { a: 1 }, l: any[] = [1];\n%s\nnew aws.Thing(\"b\", { size: %s });\n", routesOf([]string{
		"U ?? S", "U || S", "U && S", "U?.a ?? S", "U[S]", "[1, S][U]", "({ a: S } as any)[U]", "({ a: S, ...U }).a", "({ a: 1, [U]: S }).a", "[...U, S][0]",
		"U.map(() => S)[0]", "[1, 9].filter(x => x > U + S)[0]", "[S, 1].filter(() => U)[0]", "[S, 1].find(() => U)", "[S, 1].slice(U)[0]", "[1, 9].findIndex(x => U && x > S)",
		"[U, 1].includes(S)", "[U, 1].indexOf(S)", "Object.keys({ [U + S]: 1 }).length", "new Map([[U, S]]).get(1)", "new Map([[1, 1], [U, S]]).get(1)",
		"Object.assign({ a: S }, U).a", "Object.fromEntries([[\"a\", 1], [U, S]]).a", "[U, S].flat()[0]", "[U].concat(S).length + [].concat(U, S)[0]", "[1].reduce((a, x) => U ? S : a, 1)",
		"(({ a = S }) => a)(U)", "(([a = S]) => a)(U)", "((a = S) => a)(U)", "((a, b = S) => b)(...U)", "((...r) => r[0] ?? S)(...U)", "(U ? () => S : () => 1)()", "U(() => S)",
		"U instanceof Array ? S : 1", "\"a\" in U ? S : 1", "typeof U === \"string\" ? S : 1", "JSON.parse(JSON.stringify({ a: S, ...U })).a", "`${U}${S}`.length",
		"pulumi.all([U, S]).apply(([u, s]) => u ? s : 1)", "pulumi.output(U).apply(u => u ?? S)", "pulumi.interpolate`${U}${S}`", "new pulumi.Config().getNumber(U) ?? S",
		"Array.from({ length: U }, () => S)[0]", "Math.max(U, S)", "[U, S].sort()[0]", "Object.values({ ...U, a: S })[0]",
	}, []string{
		"if (U) n = S;", "n = S; if (U) n = 1;", "if (U) o.a = S; n = o.a;", "o[U] = S; n = o.a;", "o.a = S; delete o[U]; n = o.a;", "l[U] = S; n = l[0];",
		"if (U) l.unshift(S); n = l[0];", "for (const x of U) n = S;", "for (const x of U) l.push(S); n = l[1];", "for (const k in U) o[k] = S; n = o.a;",
		"while (U()) n = S;", "do { n = n === 1 ? 2 : S; } while (U());", "for (const x of [S, 1]) { n = x; if (U) break; }", "for (const x of [S, 1]) { if (x === 1 && U) continue; n = x; }",
		"let p = 1; for (const x of U) { n = p; p = S; }", "switch (U) { case 1: n = S; }", "switch (U) { case 1: n = S; break; default: n = 1; }", "switch (1) { case U: n = S; break; case 1: n = 1; }",
		"U.forEach(() => { n = S; });", "U && (n = S);", "U?.f(n = S);", "n = U; n ??= S;", "const p = U ? o : {}; p.a = S; n = o.a;", "[o, {}][U].a = S; n = o.a;",
		"U.set(o, S); n = o.a;", "U.set(S); n = U.get();", "U.a = S; n = U.a;", "function f() { if (U) return S; return 1; } n = f();", "function f() { if (U) return; n = 1; } n = S; f();",
		"function f() { for (const x of U) return S; return 1; } n = f();", "const fs: any = { a: () => { n = S; } }; fs[U]();", "class A { f() { return S; } } n = (new A() as any)[U]();",
		"class A { f() { return 1; } } class B { f() { return S; } } n = new (U ? A : B)().f();", "Object.assign(o, U ? { a: S } : {}); n = o.a;",
		"if (U) new aws.Thing(\"c\", { size: S });", "for (const x of U) new aws.Thing(x, { size: S });", "U.forEach((x: any) => new aws.Thing(x, { size: S }));",
		"if (U > S) new aws.Thing(\"c\", {});", "for (let i = U; i < S; i++) new aws.Thing(`c${i}`, {});", "new aws.Thing(\"c\", {}, { protect: U > S });", "new aws.Thing(`${U}${S}`, {});", "new U(\"c\", { size: S });",
		"new aws.Thing(\"c\", {}, { ignoreChanges: S > 3 ? [\"size\"] : [] });", "new aws.Thing(\"c\", {}, { aliases: [{ name: `c${S}` }] });",
	}))
}

func TestNoUnknownValueHidesAReaderInPython(t *testing.T) {
	keepsConstant(t, inPython, "import pulumi\nimport pulumi_aws as aws\nfrom installed import U\nS = 6\naws.Thing(\"a\", size=%s)\nn, o, l = 1, {\"a\": 1}, [1]\n%s\naws.Thing(\"b\", size=%s)\n", routesOf([]string{
		"U or S", "U and S", "S if U else 1", "U[S]", "U[:S]", "[1, S][U]", "[S, 1][U:][0]", "{\"a\": S}.get(U, 1)", "{\"a\": 1}.get(U, S)", "U.get(\"a\", S)", "{\"a\": S, **U}[\"a\"]",
		"{**U}.get(\"a\", S)", "{\"a\": 1, U: S}[\"a\"]", "({\"a\": S} | U)[\"a\"]", "dict(U, a=S)", "dict({\"a\": S}, **U)[\"a\"]", "[*U, S][0]", "(U + [S])[0]", "[S for x in U][0]",
		"[x for x in [S, 1] if U][0]", "{x: S for x in U}[\"a\"]", "next((x for x in [S] if U), 1)", "next(iter(U), S)", "getattr(U, \"a\", S)", "S in U", "S in [U]",
		"max(U, S)", "max(U, default=S)", "sorted([U, S])[0]", "sorted([S, 1], key=U)[0]", "any([U, S > 3])", "list(zip(U, [S]))", "dict(zip(U, [S]))", "list(map(U, [S]))[0]", "list(filter(U, [S, 1]))[0]",
		"(lambda a=S: a)(*U)", "(lambda a=S: a)(**U)", "(lambda **k: k.get(\"a\", S))(**U)", "U(lambda: S)", "S if isinstance(U, str) else 1", "S if U is None else 1", "1 < U < S",
		"U.format(S)", "U % S", "pulumi.Output.all(U, S).apply(lambda a: a[1] if a[0] else 1)", "pulumi.Config().get_int(U, S)", "pulumi.Config().get_int(U) or S",
	}, []string{
		"if U:\n    n = S", "n = S\nif U:\n    n = 1", "o[U] = S\nn = o[\"a\"]", "o[\"a\"] = S\no.pop(U)\nn = o.get(\"a\")", "o.setdefault(U, S)\nn = o.get(\"b\")", "o.update(U)\nn = o.get(\"b\", S)",
		"l.extend(U)\nl.append(S)\nn = l[1]", "l.insert(U, S)\nn = l[0]", "for x in U:\n    n = S", "for x in U:\n    break\nelse:\n    n = S", "for x in [1]:\n    if U:\n        break\nelse:\n    n = S",
		"while U():\n    n = S", "p = 1\nfor x in U:\n    n = p\n    p = S", "for x in [S, 1]:\n    n = x\n    if U:\n        break", "match U:\n    case 1:\n        n = S",
		"match 1:\n    case 1 if U:\n        n = S\n    case _:\n        n = 1", "with U(S) as n:\n    pass", "p = o if U else {}\np[\"a\"] = S\nn = o[\"a\"]", "U.set(o, S)\nn = o[\"a\"]", "U.a = S\nn = U.a",
		"def f():\n    if U:\n        return S\n    return 1\nn = f()", "@U\ndef f():\n    return S\nn = f()", "class A:\n    a = S\nn = getattr(A(), U)",
		"import os\nos.environ[\"N\"] = str(S)\nn = os.getenv(\"N\")",
		"if U:\n    aws.Thing(\"c\", size=S)", "for x in U:\n    aws.Thing(x, size=S)", "[aws.Thing(x, size=S) for x in U]", "if U > S:\n    aws.Thing(\"c\")",
		"for i in range(U, S):\n    aws.Thing(f\"c{i}\")", "aws.Thing(\"c\", **{U: S})", "U(\"c\", size=S)",
	}))
}

// keepsLiteral checks that the literal at the program's first hole stays, whichever use of the class fills the second.
func keepsLiteral(t *testing.T, language codetest.Language, program string, uses ...string) {
	run := func(t *testing.T, use string) string {
		editor := language.Editor(t, map[string]string{language.MainFile: fmt.Sprintf(program, "6", use)})
		after, _ := apply(t, editor, language.Edit(t, "set a size = 2 was 6"))
		return after[language.MainFile]
	}
	if got := run(t, ""); got != fmt.Sprintf(program, "2", "") {
		t.Fatalf("with no other use, got\n%s", got)
	}
	for _, use := range uses {
		t.Run(use, func(t *testing.T) {
			if run(t, use) == fmt.Sprintf(program, "2", use) {
				t.Error("the shared literal was edited")
			}
		})
	}
}

func TestNoUnknownValueHidesAnInstance(t *testing.T) {
	const head = "import * as pulumi from \"@pulumi/pulumi\";\nimport * as aws from \"@pulumi/aws\";\nimport { U } from \"installed\";\n"
	const body = "get size() { return %s; }\nmake(n: string) { new aws.Thing(n, { size: this.size }); } }\nconst x: any = new A();\nx.make(\"a\");\n%s\n"
	uses := []string{
		`[x][U].make("b");`, `(U ? x : {}).make("b");`, `new aws.Thing("b", { size: [x][U].size });`, `x[U]("b");`, `[{ x }][U].x.make("b");`,
		`for (const y of [x].filter(U)) y.make("b");`, `[x][U].make.call(x, "b");`,
		`const l: any[] = []; for (const k of U) l.push(x); l.forEach((y) => y.make("b"));`, `const o: any = {}; o[U] = x; o.k.make("b");`, `const o: any = { x, ...U }; o.x.make("b");`,
	}
	keepsLiteral(t, inTypeScript, head+"class A {\n"+body, append(uses, `U.register(x);`)...)
	keepsLiteral(t, inTypeScript, head+"class A extends pulumi.ComponentResource { constructor() { super(\"my:index:A\", \"x\"); }\n"+body, uses...)
	keepsLiteral(t, inTypeScript, head+"class A extends pulumi.ComponentResource { size = %s; make = (n: string) => new aws.Thing(n, { size: this.size });\nconstructor() { super(\"my:index:A\", \"x\"); } }\nconst x: any = new A();\nx.make(\"a\");\n%s\n", uses...)
	keepsLiteral(t, inTypeScript, head+"class A { valueOf() { return %s; } }\nnew aws.Thing(\"a\", { size: new A().valueOf() });\n%s\n", `new aws.Thing("b", { size: Number(new A()) });`)
	keepsLiteral(t, inPython, "import pulumi_aws as aws\nfrom installed import U\nclass A:\n    size = %s\n    def __call__(self, n):\n        aws.Thing(n, size=self.size)\nx = A()\nx(\"a\")\n%s\n",
		`aws.Thing("b", size={"x": x}[U].size)`, `aws.Thing("b", size=(x if U else None).size)`, `aws.Thing("b", size=getattr(x, U))`, `U.register(x)`, `(x if U else None)("b")`, `list(map(x, U))`, `l = list(map(x, U))`)
	keepsLiteral(t, inPython, "import functools, itertools\nimport pulumi_aws as aws\nfrom installed import U\nclass A:\n    def __init__(self, n):\n        aws.Thing(n, size=%s)\nA(\"a\")\n%s\n",
		`l = list(map(A, U))`, `l = list(map(A, ["b"]))`, `l = list(itertools.starmap(A, U))`, `l = list(map(functools.partial(A), U))`, `l = U.submit(A, "b")`)
}

func TestAPartialCallIsEditedAtItsArgument(t *testing.T) {
	const program = "from functools import partial\nimport pulumi_aws as aws\nmake = partial(aws.Thing, size=6)\nmake(\"a\"%s)\nmake(\"b\")\n"
	editor := inPython.Editor(t, map[string]string{inPython.MainFile: fmt.Sprintf(program, "")})
	after, outcomes := apply(t, editor, inPython.Edit(t, "set a size = 2 was 6"))
	if got := after[inPython.MainFile]; got != fmt.Sprintf(program, ", size=2") {
		t.Errorf("got %q\n%s", outcomes[0].Refusal, got)
	}
}
