package hcl

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/edit"
)

// For some value of U, which settle cannot know, each of these depends on L. So an edit of L is never safe.
var (
	expressionsInDoubt = []string{
		`U ? L : 0`, `U ? 0 : L`, `(U ? {a = L} : {a = 0}).a`, `U == L`, `U + L`, `U && L > 1`, `U || L > 1`, `"${U}-${L}"`,
		`"%{if U}${L}%{endif}"`, `"%{for x in U}${L}%{endfor}"`, `U[L]`, `[0, L][U]`, `{a = L}[U]`, `{(U) = L}`, `{(L) = U}`, `{a = 0, (U) = L}.a`,
		`[for x in U : L]`, `[for x in U : x if x > L]`, `{for k, x in U : k => L}`, `{for x in U : "${x}${L}" => x}`, `{for x in U : x => L...}`,
		`[for x in [L] : x if U]`, `[for x in [U] : x if x > L]`, `{for x in [U] : x => L}`, `[for x in U : [for y in x : L]]`, `[for x in U : local.via][0]`,
		`length([for x in U : x if x > L])`, `[for x in [1] : L if U][0]`, `keys({for x in U : L => x})`, `U[*][L]`, `[U, {a = L}][*].a`, `[[U, U, U]][*][L]`,
		`try(U.a, L)`, `try(U.a, U.b, L)`, `try([U.a], [L])`, `try({a = U.a}.a, L)`,
		`can(U.a) ? 0 : L`, `can([U.a]) ? 0 : L`, `can([for x in [U] : x.a]) ? 0 : L`, `try(U[L], 0)`, `can(U[L])`, `try(U ? local.none.a : 0, L)`, `try("${U}", L)`,
		`lookup(U, "a", L)`, `lookup({a = L}, U, 0)`, `lookup({a = 0}, U, L)`, `lookup(U, L, 0)`, `lookup(merge({}, U), "a", L)`, `lookup({(U) = 0}, "a", L)`,
		`coalesce(U, L)`, `coalescelist(U, [L])`, `coalesce(null, U, L)`, `one(concat(U, [L]))`, `element([0, L], U)`, `element(U, L)`, `compact([U, L])[0]`,
		`merge(U, {a = L})`, `merge({a = L}, U).a`, `merge({a = L}, U...).a`, `merge({a = L}, {(U) = 0}).a`, `merge([for x in U : {a = L}]...)`,
		`flatten([U, L])[0]`, `length(distinct([U, L]))`, `length(toset([U, L]))`, `contains([U], L)`, `contains([L], U)`, `index([U, 1, 2], L)`, `sort([U, L])[0]`,
		`max(U, L)`, `slice(U, 0, L)`, `zipmap(U, [L])`, `zipmap([U], [L])`, `setproduct(U, [L])`, `length(setunion([U], [L]))`, `range(L, U)`,
		`format(U, L)`, `join(U, [L, L])`, `replace(U, "a", L)`, `cidrsubnet(U, 8, L)`, `jsonencode({a = U, b = L})`, `jsondecode(jsonencode([U, L]))[1]`,
		`sha1("${U}${L}")`, `startswith("${L}${U}", "1")`, `tomap({a = U, b = L})`, `tolist([U, L])[1]`, `sensitive([U, L])`, `alltrue([U, L > 1])`, `anytrue([U, L > 1])`,
		`provider::p::f(L)`, `templatefile(U, {a = L})`, `templatestring(U, {a = L})`, `file("${U}${L}")`, `fileexists("${U}${L}")`, `fileset(U, L)`,
		`[U, L] == [1, 1]`, `{a = U, b = L} != {a = 1, b = 1}`, `(U ? [L] : [])[*]`, `length(U ? range(L) : [])`, `data.t.many[L].a`, `data.t.d.a[L]`,
	}
	blocksInDoubt = []string{
		"resource \"t\" \"s\" {\n count = U ? 1 : 0\n a = L\n}",
		"resource \"t\" \"s\" {\n count = U ? L : 0\n}",
		"resource \"t\" \"s\" {\n for_each = U\n a = each.value ? L : 0\n}",
		"resource \"t\" \"s\" {\n for_each = {for k, x in U : k => L}\n a = each.value\n}",
		"resource \"t\" \"s\" {\n for_each = merge(U, {a = L})\n a = each.value\n}",
		"resource \"t\" \"s\" {\n for_each = toset([U, L])\n}",
		"resource \"t\" \"s\" {\n dynamic \"b\" {\n  for_each = U\n  content { a = L }\n }\n}",
		"resource \"t\" \"s\" {\n dynamic \"b\" {\n  for_each = U ? [L] : []\n  content { a = b.value }\n }\n}",
		"resource \"t\" \"s\" {\n dynamic \"b\" {\n  for_each = U\n  content {\n   dynamic \"c\" {\n    for_each = range(L)\n    content {}\n   }\n  }\n }\n}",
		"data \"t\" \"s\" {\n for_each = U\n a = L\n}\nresource \"t\" \"s\" { a = data.t.s }",
		"module \"s\" {\n source = \"./n\"\n for_each = U\n a = L\n}",
		"module \"s\" {\n source = \"./n\"\n count = U ? L : 0\n a = 0\n}",
		"module \"s\" {\n source = \"./n\"\n for_each = {for k, x in U : k => L}\n a = each.value\n}",
		"module \"s\" {\n source = \"./n\"\n a = U ? L : null\n}",
		"module \"s\" {\n source = \"./o\"\n for_each = U\n a = L\n}\nresource \"t\" \"s\" { a = module.s[\"k\"].b }",
		"module \"s\" {\n source = \"./o\"\n count = U ? 1 : 0\n a = L\n}\nresource \"t\" \"s\" { a = one(module.s[*].b) }",
		"module \"s\" {\n source = \"not/installed/x\"\n a = U ? L : 0\n}",
		"provider \"t\" { a = U ? L : 0 }",
		"resource \"t\" \"s\" {}\nimport {\n for_each = U\n to = t.s\n id = L\n}",
	}
)

func TestNoUnknownValueHidesAReader(t *testing.T) {
	readers := append([]string{}, blocksInDoubt...)
	for _, expression := range expressionsInDoubt {
		readers = append(readers, `resource "t" "s" { a = `+expression+" }")
	}
	const start = "locals {\n  l = 1\n  via = local.l\n  none = {}\n}\nresource \"t\" \"r\" { size = local.l }\n" +
		"data \"t\" \"d\" {}\ndata \"t\" \"many\" { count = data.t.d.n }\n"
	for _, reader := range readers {
		files, outcomes, err := tested.Editor(t, map[string]string{
			"main.tf":   start + strings.NewReplacer("U", "data.t.d.u", "L", "local.l").Replace(reader) + "\n",
			"n/main.tf": "variable \"a\" {}\nresource \"t\" \"n\" { a = var.a }\n",
			"o/main.tf": "variable \"a\" {}\noutput \"b\" { value = var.a }\n",
		}).Apply([]edit.Edit{tested.Edit(t, "set t.r size = 2 was 1")})
		codetest.Must(t, err)
		if len(files) != 1 || !strings.Contains(string(files[0].After), "size = 2") {
			t.Errorf("the edit does not step nearer beside %s %s", reader, outcomes[0].Refusal)
		}
	}
}
