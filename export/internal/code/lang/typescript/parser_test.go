package typescript

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
)

var accepted = []string{
	"#!/usr/bin/env node\n'use strict'\nlet a = 1\n++a\nreturn_\n(a)",
	"import d, * as all from 'm'; import type { T } from 'm'; import { type U, a as b, default as c } from 'm' with { type: 'json' }",
	"import x = require('m'); export = x; export * as n from 'm'; export { x as default, type T }; export type { U } from 'm'",
	"export default async function () {}; export default class extends A<B> {}; export abstract class C { abstract m(): void }",
	"const f = <T,>(a: T, { b, c: [d = 1, , ...e] }: X = {}, ...r: T[]): a is U => a, g = async x => await x",
	"const v = a ? (b) : c => d, w = a ? (b): c => d : e, x = a < b > c, y = f<A<B<C>>>(1) >> 2 >= 3 >>> 4",
	"type A<in T extends K = never> = T extends (infer U)[] ? { readonly [P in keyof U as `x${P}`]-?: U[P] } : typeof import('m').x",
	"type B = | 'a' | -1 | [a: A, b?: B, ...C[]] | (new () => void) | ((this: T, a?: 1) => asserts a is B) | unique symbol",
	"interface I extends A, B<C> { (a): b; new (a): b; get x(): 1; readonly [k: string]: 2, m?<T>(): void\n new: 1 }",
	"@a.b(1) class C { static { x } static #p = 1; declare q; r!: T; get; get s() { return 1 } async *[k]() {} constructor(private readonly a, @d b?) {} }",
	"declare module 'm' { const a: 1 } declare global { var b: 2 } namespace A.B { export const c = 3 } const enum E { A = 1, B, 'c-d' }",
	"function f(a: 1): void\nfunction f(a) { l: for (;;) { continue l } do x(); while (y) z }",
	"for (const k in o) ; for await (x of y) ; for (let i = 0, n = ('a' in b); i < n; i++) ; switch (a) { case 1: default: b; case 2: break }",
	"try { throw new Error } catch { } finally { } try {} catch ({ message }: any) {}",
	"x = a / b / c; y = /[/]\\/(/gu.test(`${`${{ a: '`' }.a}`}`); if (a) /=/.exec(b); z = a?.b?.[c]?.(d)! ?? (a ? .5 : 1e-3)",
	"x = a! / b + (c) / d + e++ / f + g.return / h + i[0] / j; y = !/'/.test(z); {} /'/.test(z); z = a?.5:1..toFixed()",
	"({ a, b = 1, [c]: d, 0x1F: 1_000n, get e() {}, async f() {}, *g() { yield* h }, async: 1, ...i } = <any>j satisfies K as L)",
	"const type = 1, as = 2, of = 3, async = 4, namespace = 5; type\nas; new new A()().b; new A<B>; import('m').then(import.meta.url)",
}

func TestAccepts(t *testing.T) {
	for _, text := range accepted {
		if _, err := parse(nil, source.NewFile("a.ts", []byte(text))); err != nil {
			t.Errorf("%s\n%v", text, err)
		}
	}
}

func TestRefusesAndSaysWhere(t *testing.T) {
	for text, want := range map[string]string{
		"f(a\n b)":             `on line 2, "b" stands where "," belongs`,
		"x = { a: 1\n b: 2 }":  "on line 2",
		"x = [1 2]":            `a number stands where "," belongs`,
		"x = { a: 1,, }":       `"," is not expected`,
		"a b":                  `where ";" belongs`,
		"1 = 2":                "cannot be assigned to",
		"x = 'a\nb'":           "a string is never closed",
		"x = `${a`":            "never closed",
		"/* a":                 "a comment is never closed",
		"x = 1x":               "a number is misspelled",
		"let a: { b: 1 c: 2 }": `where ";" belongs`,
		"f(":                   "a ( is never closed",
		"x = \\":               "is not expected",

		strings.Repeat("[", 5000) + strings.Repeat("]", 5000):         "nests more than",
		strings.Repeat("(a = ", 150) + "!" + strings.Repeat(")", 150): "on line 1",
		"x = 1" + strings.Repeat(" + 1", 5000):                        "chains more than",
	} {
		if _, err := parse(nil, source.NewFile("a.ts", []byte(text))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", text, err, want)
		}
	}
}

func TestLiterals(t *testing.T) {
	for text, want := range map[string]string{
		`'a\x41\u0042\u{1F600}\ud83d\ude00\q\'\` + "\n'": `"aAB😀😀q'"`,
		"`a\r\nb\\${`": `"a\nb${"`,
		"0b11":         "3",
		"1_000":        "1000",
		"-.50":         "-0.5",
		"1e3":          "1000",
	} {
		unit, err := parse(nil, source.NewFile("a.ts", []byte(text)))
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if n := unit.Body.Kids[0]; n.Value.String() != want || n.End-n.Start != len(text) {
			t.Errorf("%s is %s from %d to %d, want %s", text, n.Value, n.Start, n.End, want)
		}
	}
}

// No text makes the parser panic, and every range lies in the file.
func FuzzParse(f *testing.F) {
	for _, text := range accepted {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		unit, err := parse(nil, source.NewFile("a.ts", []byte(text)))
		if err != nil {
			return
		}
		seen := map[*form.Node]bool{}
		unit.Body.Walk(func(n *form.Node) bool {
			if n.Start < 0 || n.End < n.Start || n.End > len(text) {
				t.Fatalf("a node reaches from %d to %d", n.Start, n.End)
			}
			defer func() { seen[n] = true }()
			return !seen[n]
		})
	})
}
