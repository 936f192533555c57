package pulumi_test

import (
	"fmt"
	"maps"
	"testing"
)

func TestAnOrdinaryRepositoryGetsAllItsEdits(t *testing.T) {
	ordinary := map[string]string{
		"README.md":     "See src/consts.ts, config/app.json and Pulumi.dev.yaml.\n",
		"package.json":  `{"main": "index.ts", "scripts": {"build": "tsc index.ts", "lint": "npx eslint 'src/**/*.ts' && prettier --check config/*.json"}}`,
		"tsconfig.json": `{"files": ["index.ts"], "include": ["src/", "config/*.json"]}`,
		"Dockerfile":    "FROM pulumi/pulumi-nodejs\nCOPY index.ts Pulumi.*.yaml ./\nCOPY src config ./\n",
		"renovate.json": `{"ignorePaths": ["src/**"]}`, ".pre-commit-config.yaml": "files: src/consts.ts\n",
		"Makefile":                 "up: index.ts Pulumi.dev.yaml\n\ttest -f Pulumi.dev.yaml\n\tpulumi up -s dev --config-file Pulumi.dev.yaml\n",
		".github/workflows/up.yml": "on:\n  push:\n    paths:\n      - src/**\n      - config/app.json\njobs:\n  up:\n    steps:\n      - run: pulumi login s3://$BUCKET && pulumi up -s dev\n",
		"src/consts.test.ts":       `import { delay } from "./consts";`,
		"src/consts.ts":            "export const delay = 6;\n", "config/app.json": `{"delay": 6}`, "Pulumi.dev.yaml": "config:\n  shop:delay: 6\n",
	}
	for file, value := range map[string]string{
		"index.ts": "6", "src/consts.ts": `require("./src/consts").delay`, "config/app.json": `require("./config/app.json").delay`,
		"Pulumi.dev.yaml": `new pulumi.Config().requireNumber("delay")`,
	} {
		files := maps.Clone(ordinary)
		files["index.ts"] = fmt.Sprintf(queueWith, "", value)
		if after := editBeside(t, files); len(after) != 1 || after[file] == "" {
			t.Errorf("for %s, got %q", file, after)
		}
	}
}

func TestCodeThatAScriptCopiesOrImportsKeepsItsValue(t *testing.T) {
	for _, command := range []string{"cp sizes.py ../mail/", `python -c "from sizes import S; purge(S)"`} {
		editor := inPython.Editor(t, map[string]string{
			inPython.MainFile: "import pulumi_aws as aws\nfrom sizes import S\naws.Thing(\"a\", size=S)\n", "sizes.py": "S = 6\n", "Makefile": "all:\n\t" + command + "\n",
		})
		if after, _ := apply(t, editor, inPython.Edit(t, "set a size = 2 was 6")); after["sizes.py"] != "" || after[inPython.MainFile] == "" {
			t.Errorf("with %s, got %q", command, after)
		}
	}
}

func TestAStackNameInSeveralBackendsIsNotEdited(t *testing.T) {
	for script, several := range map[string]bool{
		"for a in eu us; do pulumi login s3://state-$a; pulumi up -s dev; done":           true,
		"pulumi login s3://state-${{ matrix.account }}\npulumi up -s dev":                 true,
		"pulumi login s3://eu\npulumi up -s dev\npulumi login s3://us\npulumi up -s dev":  true,
		"pulumi login s3://eu\npulumi up -s dev\npulumi login s3://us\npulumi up -s prod": false,
		"for e in dev prod; do pulumi login s3://state-$e; pulumi up -s $e; done":         false,
		"pulumi login $BACKEND\npulumi up -s dev":                                         false,
	} {
		after := editBeside(t, map[string]string{
			"index.ts": fmt.Sprintf(queueWith, "", `new pulumi.Config().requireNumber("delay")`), "Pulumi.dev.yaml": "config:\n  shop:delay: 6\n", "up.sh": script + "\n",
		})
		if (len(after) == 0) != several {
			t.Errorf("with %q, got %q", script, after)
		}
	}
}
