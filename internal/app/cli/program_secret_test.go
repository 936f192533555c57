package cli_test

import (
	"os"
	"strings"
	"testing"
)

func TestWhatTheProgramMakesASecretIsWithheldFromTextThatShowsIt(t *testing.T) {
	const (
		program = `name: shop
runtime: yaml
config:
  word: {type: string, secret: true}
resources:
  pool:
    type: acme:Group
    properties:
      zones: [north-hall, "${word}"]
      tags: {banner: "${word}", copy: "x-${word}-y", team: accounting}
`
		preview = `Previewing update (dev):
  pulumi:pulumi:Stack: (same)
    [urn=urn:pulumi:dev::shop::pulumi:pulumi:Stack::shop-dev]
    ~ acme:index/group:Group: (update)
        [id=pool]
        [urn=urn:pulumi:dev::shop::acme:index/group:Group::pool]
      ~ tags : {
          ~ banner: "tealokapi" => "mauvegiraffe"
          + copy  : "x-mauvegiraffe-y"
          + team  : "accounting"
        }
      + zones: [
      +     [0]: "north-hall"
      +     [1]: "mauvegiraffe"
        ]
Resources:
    ~ 1 to update
    1 unchanged
`
	)
	p := newParty(t, "")
	p.check(os.WriteFile(p.path("Pulumi.yaml"), []byte(program), 0o600))
	p.check(os.WriteFile(p.path("Pulumi.dev.yaml"), []byte("config:\n  shop:word:\n    secure: v1:AAAA:BBBB\n"), 0o600))
	p.check(os.WriteFile(p.path("preview.txt"), []byte(preview), 0o600))
	got := p.run("report", p.path("preview.txt"), "--program", p.dir)
	for text, shown := range map[string]bool{"mauvegiraffe": false, "tealokapi": false, "accounting": true, "north-hall": true} {
		if strings.Contains(got, text) != shown {
			t.Errorf("%s is shown: %v\n%s", text, !shown, got)
		}
	}
}

func TestEncryptedConfigThatIsReadAsPlainIsWithheldFromJSON(t *testing.T) {
	const (
		program = `import * as acme from "@pulumi/acme";
import * as pulumi from "@pulumi/pulumi";
const config = new pulumi.Config();
new acme.Group("pool", {
    title: config.require("word"),
    tags: { banner: "x-" + config.get("word"), team: "accounting" },
    zones: ["north-hall", config.requireSecret("word")],
});
`
		preview = `{"config": {"shop:word": "[secret]"}, "changeSummary": {"update": 1}, "steps": [{
"op": "update", "urn": "urn:pulumi:dev::shop::acme:index/group:Group::pool", "diffReasons": ["title", "tags", "zones"],
"oldState": {"id": "pool", "custom": true, "type": "acme:index/group:Group",
  "inputs": {"title": "tealokapi", "tags": {"banner": "x-tealokapi", "team": "shipping"}, "zones": ["south-hall", "[secret]"]}},
"newState": {"custom": true, "type": "acme:index/group:Group",
  "inputs": {"title": "mauvegiraffe", "tags": {"banner": "x-mauvegiraffe", "team": "accounting"}, "zones": ["north-hall", "[secret]"]}}}]}`
	)
	p := newParty(t, "")
	p.check(os.WriteFile(p.path("Pulumi.yaml"), []byte("name: shop\nruntime: nodejs\n"), 0o600))
	p.check(os.WriteFile(p.path("index.ts"), []byte(program), 0o600))
	p.check(os.WriteFile(p.path("Pulumi.dev.yaml"), []byte("config:\n  shop:word:\n    secure: v1:AAAA:BBBB\n"), 0o600))
	p.check(os.WriteFile(p.path("preview.json"), []byte(preview), 0o600))
	got := p.run("report", p.path("preview.json"), "--program", p.dir)
	for text, shown := range map[string]bool{"mauvegiraffe": false, "tealokapi": false, "accounting": true, "shipping": true, "south-hall": true} {
		if strings.Contains(got, text) != shown {
			t.Errorf("%s is shown: %v\n%s", text, !shown, got)
		}
	}
}
