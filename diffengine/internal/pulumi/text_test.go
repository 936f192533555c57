package pulumi_test

import (
	"strings"
	"testing"
)

// update prints one updated resource with the given properties.
func update(properties string) string {
	return "    ~ acme:index/thing:Thing: (update)\n        [id=1]\n        [urn=" + thingURN + "]" + properties + "\n"
}

const unreadLine = "gap: 1 of its lines could not be read, so it may change in more ways than are listed."

var textExamples = []example{
	{"scalars", update(`
      ~ a: "x => y" => "z: \"1\""
      ~ b: 1e+21 => output<string>
      + c: <null>
      ~ d: [secret] => [secret]
      ~ e: {
          ~ aws:tag: one: true => false
        }
      ~ f: "\"{ }\"" => "\"{}\""`), `one update
		a: "x => y" => "z: \"1\""
		b: 1e+21 => (unknown)
		c: (not set) => null
		d: (secret) => (secret)
		e: {"aws:tag: one": true, ...} => {"aws:tag: one": false, ...}
		f: "{ }" => "{}"`},
	{"shortened strings", update(`
      + lines: "1\n2\n3\n..."
      + long : "` + strings.Repeat("x", 150) + `..."
      + short: "wait..."`), `one update
		lines: (not set) => "1\n2\n3\n" (cut off)
		long: (not set) => "` + strings.Repeat("x", 150) + `" (cut off)
		short: (not set) => "wait..."`},
	{"removed and then unknown", update(`
      - a: {
          - b: 1
        }
      + a: [unknown]`), `one update
		a: {"b": 1} => (unknown)`},
	{"an unchanged member shows that none is hidden", update(`
      ~ a: [
            [0]: 1
          ~ [1]: {
                  ~ b: 2 => 3
                }
        ]`), `one update
		a: [1, {"b": 2}] => [1, {"b": 3}]`},
	{"documents", update(`
      ~ partial: (json) {
          ~ a: 1 => 2
        }
      ~ pending: (json) {
          - a: 1
        }
 => [unknown]
      ~ whole  : (json => yaml) {
            a: 1
          + b: []
        }`), `one update
		partial: "{\"a\":1}" (cut off) => "{\"a\":2}" (cut off)
		pending: "{\"a\":1}" => (unknown)
		whole: "{\"a\":1}" => "{\"a\":1,\"b\":[]}" (cut off)`},
	{"a line diff", update(`
      ~ script: 
            Resources:
          - size: 1
          + size: 2
            }
      + z: 1`), `one update
		script: "Resources:\nsize: 1\n}" (cut off) => "Resources:\nsize: 2\n}" (cut off)
		z: (not set) => 1`},
	{"a line diff without indentation", update("\n~ script:\n- echo a\n+ echo b\n+ z: 1"), `one update
		script: "echo a" (cut off) => "echo b" (cut off)
		z: (not set) => 1`},
	{"assets", update(`
      ~ code: archive(assets:1a->2b) {
          ~ "index.js": asset(text:3c->4d) {
              - a: 1
            }
        }
      + file: asset(file:5e) { a.zip }`), `one update
		code: "archive(assets:1a->2b)" (cut off) => "archive(assets:1a->2b)" (cut off)
		file: (not set) => "asset(file:5e)" (cut off)`},
	{"hidden differences", update("\n      ~ map.key (hidden)"), "one update\nmap: (not shown) => (not shown)"},
	{"marks at the margin", update("\n!       a: 1 => 2\n-       b: 1"), "one update\na: 1 => 2\nb: 1 => (not set)"},
	{"marks copied to the margin", update("\n!     ~ a: {\n-         - b: 1\n        }\n+     + c: -1"), "one update\na: {\"b\": 1, ...} => {...}\nc: (not set) => -1"},
	{"a marked URN", "~ acme:index/thing:Thing: (update)\n!    [urn=" + thingURN + "]\n  ~ a: 1 => 2", "one update\na: 1 => 2"},
	{"a redacted URN", "~ acme:index/thing:Thing: (update)\n  [id=1]\n  [urn=XXXX::acme:index/thing:Thing::one]\n  ~ a: 1 => 2", "one update\na: 1 => 2"},
	{"a clipped line", update("\n      ~ a: \"one\" => \"tw"), "one update\na: (not shown) => (not shown)\n" + unreadLine},
	{"a line clipped before its arrow", update("\n      ~ a: \"one\""), "one update\na: (not shown) => (not shown)\n" + unreadLine},
	{"marks turned into bullets", update("\n      * a: 1"), "one update\n" + unreadLine},
	{"an elision", update("\n      - a: {\n          ...\n        }"), "one update\na: {...} => (not set)\n" + unreadLine},
	{"a paste that stops in a value", update("\n      - a: {\n          - b: 1"), `one update
		a: {"b": 1, ...} => (not set)
		gap: Its text stops inside a value, so it may change in more ways than are listed.`},
	{"an unmarked property beside a change", update("\n      + a: true\n        size: 2\n        key: [secret]"), `one update
		a: (not set) => true
		gap: The update prints size with no mark. The program has not changed there, but the cloud may differ from it.`},
	{"outputs are no changes", update("\n      + a: 1\n        --outputs:--\n      - b: 1"), "one update\na: (not set) => 1"},
	{"a summary that counts more", update("\n      + a: 1\nResources:\n    ~ 3 to update\n    +-1 to replace"), `one update
		a: (not set) => 1
		gap: The summary counts 1 to replace, but the input shows 0.
		gap: The summary counts 3 to update, but the input shows 1.`},
	{"no summary", "Previewing update (org/dev)\n" + update("\n      + a: 1"), `one update
		a: (not set) => 1
		gap: The text stops before the summary, so resources may be missing.`},
	{"a URN for a header", "+-" + thingURN + ": (replace[retain]) 🔒\n  ~ a: 1 => 2", "one replace\na: 1 => 2"},
	{"a mismatch that shows no property", `
warning: inputs to import do not match the existing resource; importing this resource will fail
    = acme:index/thing:Thing: (import)
        [urn=` + thingURN + `]
        a: 1`, `one update importing fails
		problem "inputs to import do not match the existi"`},
	{"a mismatch printed out of step", `
warning: inputs to import do not match the existing resource; importing this resource will fail
    = acme:index/thing:Thing: (import)
        [urn=` + thingURN + `]
    = acme:index/thing:Thing: (import)
        [urn=` + thingURN + `-more]
      + a: 1`, `one none importing
		one-more update importing fails
		a: (not set) => 1
		problem "inputs to import do not match the existi"`},
	{"a mismatch that names properties", `
Diagnostics:
  acme:index:Thing (one):
    error: inputs to import do not match the existing resource: [tags size]`, `one update importing fails
		size: (not shown) => (not shown)
		tags: (not shown) => (not shown)
		problem "inputs to import do not match the existi"
		failed`},
	{"a message of several lines", `
Diagnostics:
  acme:index:Thing (one):
    error: 1 error occurred:

    	* bad size

Thanks`, "one none\nproblem \"1 error occurred:\\n* bad size\"\nfailed"},
	{"the table", `
     Type                    Name             Plan        Info
     pulumi:pulumi:Stack     shop-dev
     ├─ my:app:Service       parent
 ~   │  └─ acme:index:Thing  nightly update   update      [diff: +a-b,c~d,protect,provider]
 +-  ├─ acme:index:Thing     two              replace     [diff: ~size,ta
 -   ├─ acme:index:Thing     three            delete      2 warnings
 ~   └─ acme:index:Thing`, `nightly update update
		a: (not set) => (not shown)
		b: (not shown) => (not set)
		c: (not shown) => (not set)
		d: (not shown) => (not shown)
		two replace
		size: (not shown) => (not shown)
		three delete
		gap: A row of the table is cut off after the type acme:index:Thing.
		gap: Its row in the table is cut off, so more properties may differ than are listed.
		gap: Its row in the table counts errors or warnings that the text does not show.`},
	{"the log with a message in a row only", " =  acme:index:Thing my update job **importing failed (1s)** error: not found",
		"my update job none importing\nproblem \"not found\"\nfailed"},
	{"a refresh in the table", `Previewing refresh (dev):
 ~  acme:index:Thing one update [diff: ~size]
 -  acme:index:Thing two delete
Resources:
    ~ 1 to update
    - 1 to delete`, `one none
		drift size: (not shown) => (not shown)
		two none
		gap: The refresh did not find it in the cloud and removes it from the state.
		refresh`},
	{"a refresh before a preview", `Previewing update (dev):
~ acme:index/thing:Thing: (refresh)
    [urn=` + thingURN + `]
    --outputs:--
  ~ size: 1 => 2
` + update("\n      ~ size: 2 => 3\nResources:\n    ~ 1 to update"), "one update\nsize: 2 => 3\ndrift size: 1 => 2"},
}

func TestText(t *testing.T) { check(t, textExamples) }

func TestTableDiagnosticsAndDetailsFold(t *testing.T) {
	d := load(t, fixture(t, "pulumi-pasted/bucket-policy-and-tag/input.txt"))
	if r := d.Resources[0]; len(d.Resources) != 1 || len(r.Problems) != 1 || !r.Changes[0].Live.Known() || !strings.HasPrefix(r.Address, "urn:") {
		t.Errorf("got\n%s", describe(d))
	}
}

func TestWarningMarksWhatForcesReplacement(t *testing.T) {
	for _, change := range resource(t, load(t, fixture(t, "pulumi-runs/instance-eni-import-option/input.txt")), "web").Changes {
		if forces := change.Forces(); forces != (change.Name == "networkInterfaces") {
			t.Errorf("%s forces replacement: %v", change.Name, forces)
		}
	}
}

func TestTextGivesProviderVersions(t *testing.T) {
	r := resource(t, load(t, fixture(t, "core/autoscaling-group-defaults/input.txt")), "workers")
	if r.StateProviderVersion != "6.51.0" || r.ProviderVersion != "6.54.0" {
		t.Errorf("got %s => %s", r.StateProviderVersion, r.ProviderVersion)
	}
}

func TestUnchangedSecretStaysInContext(t *testing.T) {
	r := resource(t, load(t, fixture(t, "pulumi-runs/queue-bucket-role-secret-import-option/input.txt")), "dbParam")
	live, planned := r.Context()
	if len(r.Changes) > 0 || planned.String() != `{"value": (secret), ...}` || live.Field("tier").Text() != "Standard" {
		t.Errorf("changes %v, live %s, planned %s", r.Changes, live, planned)
	}
}

func TestGeneratedCodeIsContext(t *testing.T) {
	for _, code := range []string{
		"resources:\n  myOne:\n    type: acme:Thing\n    name: one\n    properties:\n      maxSize: 2\n      tags:\n        a: b\n      zone: east\n    options:\n      protect: true",
		"const one = new acme.Thing(\"one\", {\n    maxSize: 2,\n    tags: {\n        a: \"b\",\n    },\n    zone: \"east\",\n}, {\n    protect: true,\n});",
		"one = acme.Thing(\"one\",\n    max_size=2,\n    tags={\n        \"a\": \"b\",\n    },\n    zone=\"east\",\n    opts = pulumi.ResourceOptions(protect=True))",
		"\t_, err := acme.NewThing(ctx, \"one\", &acme.ThingArgs{\n\t\tMaxSize: pulumi.Int(2),\n\t\tTags: pulumi.StringMap{\n\t\t},\n\t\tZone:    pulumi.String(\"east\"),\n\t}, pulumi.Protect(true))",
		"    var one = new Acme.Thing(\"one\", new()\n    {\n        MaxSize = 2,\n        Tags = \n        {\n        },\n        Zone = \"east\",\n    }, new CustomResourceOptions",
		"    var one = new Thing(\"one\", ThingArgs.builder()\n        .maxSize(2)\n        .tags(Map.of(\"a\", \"b\"))\n        .zone(\"east\")\n        .build());",
	} {
		d := load(t, " =  acme:index:Thing one imported (1s)\nPlease copy the following code into your Pulumi application.\n\n"+code)
		if _, planned := resource(t, d, "one").Context(); planned.String() != `{"maxSize": 2, "tags": (not shown), "zone": "east", ...}` {
			t.Errorf("got %s from\n%s", planned, code)
		}
	}
}

func TestDeepNestingIsRefused(t *testing.T) {
	if _, err := tryLoad(update(strings.Repeat("\n+ a: {", 1000))); err == nil || !strings.Contains(err.Error(), "nested") {
		t.Errorf("got %v", err)
	}
}
