package pulumi_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/export/internal/code/lang/csharp"
	"example.com/settle/export/internal/code/lang/java"
)

var (
	inCSharp = teller(csharp.Language(), "Program.cs")
	inJava   = teller(java.Language(), "App.java")
)

const (
	sharpProgram = "using Pulumi;\nusing Pulumi.Aws;\nclass App {\nconst int S = 6;\nstatic void Make(string n, int k) { new Thing(n, new ThingArgs { Size = k }); }\n" +
		"static void Main() { Make(\"a\", %s); Rest(); }\n%s\nstatic void Rest() { %s }\n}\n"
	javaProgram = "import com.pulumi.Pulumi;\nimport com.pulumi.aws.Thing;\nimport com.pulumi.aws.ThingArgs;\nclass App {\nstatic final int S = 6;\n" +
		"static void make(String n, int k) { new Thing(n, ThingArgs.builder().size(k).build()); }\n" +
		"public static void main(String[] args) { Pulumi.run(ctx -> { make(\"a\", %s); rest(); }); }\n%s\nstatic void rest() { %s }\n}\n"
)

func TestNoClassHidesAReaderInCSharp(t *testing.T) {
	keepsConstant(t, inCSharp, sharpProgram, map[string]route{
		"nested class":           {`class X { public static int N() => S; }`, `Make("b", X.N());`},
		"out parameter":          {`static void F(int k, out int n) { n = k; }`, `F(S, out var n); Make("b", n);`},
		"ref parameter":          {`static void F(ref int n) { n = S; }`, `int n = 1; F(ref n); Make("b", n);`},
		"ref argument":           {`static void F(ref int n) { }`, `int n = S; F(ref n); Make("b", n);`},
		"deconstructed record":   {`record R(string A, int B);`, `var (a, b) = new R("b", S); Make("b", b);`},
		"deconstruction, typed":  {`record R(string A, int B);`, `(string a, int b) = new R("b", S); Make("b", b);`},
		"deconstruction in loop": {`record R(string A, int B);`, `foreach (var (a, b) in new[] { new R("b", S) }) Make("b", b);`},
		"field behind a setter":  {`class X { int n; public int N { get => n; set => n = value; } public int Twice => 2 * n; }`, `Make("b", new X { N = S }.Twice);`},
		"code in an interface":   {`interface IX { void Go() { Make("b", S); } } class X : IX { }`, `IX x = new X(); x.Go();`},
	})
}

func TestNoClassHidesAReaderInJava(t *testing.T) {
	keepsConstant(t, inJava, javaProgram, map[string]route{
		"nested class":        {`static class X { static int n() { return S; } }`, `make("b", X.n());`},
		"anonymous class":     {``, `Runnable r = new Runnable() { public void run() { make("b", S); } }; r.run();`},
		"default method":      {`interface I { default void go() { make("b", S); } } static class X implements I { }`, `new X().go();`},
		"compact constructor": {`record R(int a, int b) { R { b = a; } }`, `make("b", new R(S, 1).b());`},
	})
}

func TestAnotherLanguageMayReadAClass(t *testing.T) {
	editor := inJava.Editor(t, map[string]string{"App.java": fmt.Sprintf(javaProgram, "S", "", ""), "Extra.kt": "fun extra() = App.make(\"b\", App.S)\n"})
	after, outcomes := apply(t, editor, inJava.Edit(t, "set a size = 2 was 6"))
	if got := after["App.java"]; got != fmt.Sprintf(javaProgram, "2", "", "") {
		t.Errorf("got %q\n%s", outcomes[0].Refusal, got)
	}
}

func TestAConstantWithOneReaderIsEditedInPlace(t *testing.T) {
	before := fmt.Sprintf(sharpProgram, "new X { N = S }.N", "class X { int n; public int N { get => n; set => n = value; } }", "")
	after, outcomes := apply(t, inCSharp.Editor(t, map[string]string{"Program.cs": before}), inCSharp.Edit(t, "set a size = 2 was 6"))
	if got := after["Program.cs"]; got != strings.Replace(before, "S = 6", "S = 2", 1) {
		t.Errorf("got %q\n%s", outcomes[0].Refusal, got)
	}
}
