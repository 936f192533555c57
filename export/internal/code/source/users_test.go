package source

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnyTextThatNamesAFileUsesIt(t *testing.T) {
	const data, module, code, python, vars = "config/app.json", "../modules/net/main.tf", "consts.ts", "consts.py", "prod.tfvars"
	for _, c := range []struct {
		edited, file, text string
		uses               bool
	}{
		{data, "tools/report.lua", `io.open("infra/config/app.json")`, true},
		{data, "BUILD.bazel", `srcs = glob(["infra/**/*.json"])`, true},
		{data, "run", "cd infra\naws s3 sync config s3://b", true},
		{data, "run.ps1", `Get-Content .\infra\config\app.json`, true},
		{data, "run.sh", `terraform apply -var "a=$(jq .a infra/config/app.json)"`, true},
		{data, "run.sh", "F=infra/config/$ENV.json\nterraform plan", true},
		{data, "app/Dockerfile", "FROM node\nCOPY infra/config /config", true},
		{data, "app/package.json", `{"scripts": {"lint": "eslint .", "seed": "node seed ../infra/config/app.json"}}`, true},
		{data, "envs/test/seed.sh", "cat ../../infra/config/app.json", true},
		{data, "app/main.rb", `get "/config"; config = 1`, false},
		{data, "app/main.py", "def f():\n    \"\"\"As in\n    infra/config/app.json\"\"\"\n    g()  # infra/config/app.json", false},
		{data, "app/main_test.go", `os.ReadFile("../infra/config/app.json")`, false},
		{data, "big.sh", strings.Repeat("true\n", maxSearched/5) + "cat infra/config/app.json", false},
		{data, "image.png", "\x00 infra/config/app.json", false},
		{data, "tools/new.ts", `console.log("Add a row to infra/config/app.json");`, false},
		{data, "tools/show.ts", `console.log("It is " + read("infra/config/app.json"));`, true},
		{data, "ci.sh", "git diff --name-only | grep '^infra/config/'", false},
		{data, "Taskfile.yml", "up:\n  sources:\n    - infra/config/*.json", false},
		{data, "ci.yml", "- uses: tj-actions/changed-files@v45\n  with:\n    files: infra/config/**", false},
		{data, "ci.yml", "- uses: acme/upload@v1\n  with:\n    files: infra/config/**", true},
		{data, "lint-and-deploy.yml", "- run: aws s3 cp infra/config/app.json s3://b", true},
		{data, "app/notice.py", `open("../infra/config/app.json")`, true},
		{data, "app/splinter.ts", `read("../infra/config/app.json")`, true},
		{data, "eslint.config.js", `ignores: ["infra/config/app.json"]`, false},
		{data, "run.sh", "helm upgrade a b -f infra/config/app.json --set ref=v1.2", true},
		{data, "jobs.json", `{"a":"x?ref=v1.2",` + strings.Repeat(`"b":".",`, maxCommand) + `"c":"infra/config/app.json"}`, true},
		{module, ".spacelift/config.yml", "project_root: modules/net\nbefore_init:\n  - terraform fmt -check", true},
		{module, "app/Pulumi.yaml", "description: Built with tsc\nparameters:\n  - ../modules/net", true},
		{"main.tf", ".spacelift/config.yml", "project_root: infra\nbefore_init:\n  - terraform fmt -check", false},
		{data, "db/terragrunt.hcl", `required_var_files = ["../infra/config/app.json"]`, true},
		{data, "docs/parts.puml", "note: infra/config/app.json", false},
		{code, "infra/package.json", `{"scripts": {"a": "cross-env CI=1 eslint consts.ts", "b": "pnpm --filter infra exec madge consts.ts"}}`, false},
		{code, "package.json", `{"scripts": {"a": "cspell '**/*.ts'", "b": "cp .env.example .env"}}`, false},
		{code, "infra/package.json", `{"scripts": {"a": "cross-env CI=1 node consts.ts"}}`, true},
		{code, "infra/.nycrc", `{"include": ["consts.ts"]}`, false},
		{code, "infra/coverage/lcov.info", "SF:consts.ts", false},
		{data, "Dockerfile", "FROM hashicorp/terraform AS a\nFROM node\nCOPY infra/config/app.json /", true},
		{data, "run.sh", "./gradlew deploy -Pconf=infra/config/app.json", true},
		{data, "run.sh", "packer build -var-file=infra/config/app.json", true},
		{data, "run.sh", "deploy --var-file a.tfvars infra/config/app.json", true},
		{data, "run.sh", "terraform plan -var-file=infra/config/app.json", false},
		{data, "run.sh", "echo start & seed infra/config/app.json", true},
		{data, "run.sh", "seed ${CONF:-infra/config/app.json}", true},
		{data, "ci.yml", "steps:\n  - {name: seed, run: seed infra/config/app.json}", true},
		{data, "pyproject.toml", "[tool.poe.tasks]\nseed = \"seed infra/config/app.json\"", true},
		{python, "pyproject.toml", "[tool.ruff]\nexclude = [\"infra/consts.py\"]", false},
		{module, "other/run.sh", "ln -s ../modules/net", true},
		{module, "run.sh", "cp -rt other modules/net", true},
		{module, "test/deploy.sh", "cp -r ../modules/net other", true},
		{module, "Earthfile", "COPY modules/net /src", true},
		{module, "flux.yaml", "kind: Terraform\nspec:\n  path: ./modules/net", true},
		{module, "Makefile", "up:\n\tterraform fmt\n\tterraform -chdir=modules/net apply", true},
		{module, "run.sh", "cp LICENSE modules/net", false},
		{module, "bench.sh", "cd \"$(dirname \"$0\")/..\"\ncat a >\"$tmp/net/main.tf\"\ngrep a main.tf", false},
		{module, "infra/saved", `{"format_version": "1.2", "source": "../modules/net"}`, false},
		{module, "stderr", "Error: Invalid value\n  on modules/net/main.tf line 2, in resource", false},
		{module, "review", "at modules/net/main.tf:2", false},
		{module, "found.json", `{"version": 1, "with_decisions": {}, "file": "modules/net/main.tf"}`, false},
		{module, "plan.out", "Initializing modules...\n- net in modules/net", false},
		{module, "Makefile", "todo:\n\tgrep TODO modules/net/*.tf", false},
		{module, "run.sh", "for f in modules/net/*.tf; do\ncp $f other\ndone", true},
		{module, "Makefile", "copy:\n\tcp modules/net/*.tf other", true},
		{module, "Makefile", "join:\n\tcat modules/net/*.tf | tee other/all.tf", true},
		{data, "Makefile", "load:\n\tjq . infra/config/*.json", true},
		{code, "vite.config.ts", `export default { include: ["**/*.ts"] }`, false},
		{code, "errors", "infra/consts.ts(3,4): error TS2304", false},
		{code, "infra/package.json", `{"scripts":{"check":"eslint consts.ts"}}`, false},
		{code, "Makefile", "sync:\n\tcp infra/consts.ts other/consts.ts", true},
		{code, "Makefile", "sync:\n\tcp -r infra other", true},
		{code, "Makefile", `node -e 'require("./infra/consts")'`, true},
		{code, "Makefile", "up:\n\tcd infra/ && npx tsc consts.ts && pulumi up", false},
		{code, "Makefile", "up:\n\tcp -r infra/* /tmp/run", false},
		{code, "infra/app/Dockerfile", "COPY . /app", false},
		{code, "app/run.sh", "node consts.ts", false},
		{python, "Makefile", `python -c "from infra.consts import DAYS; purge(DAYS)"`, true},
		{python, "Makefile", `python -c "from infra import consts"`, true},
		{python, "Makefile", `PYTHONPATH=infra python -c "import os, consts"`, true},
		{python, "Procfile", "web: python -m infra.consts", true},
		{python, "web/a.js", `import consts from "lib"`, false},
		{"__main__.py", "web/a.ts", `import * as fs from "fs"`, false},
		{"main.tf", "run.sh", "grep -q ^provider infra/main.tf || git checkout -- infra/main.tf", false},
		{"main.tf", "run.sh", "grep -v backend infra/main.tf > dr/main.tf", true},
		{module, "run.sh", "if grep -rn TODO modules/net; then exit 1; fi", false},
		{module, "run.sh", "grep -rl aws modules/net | xargs cp -t other", true},
		{vars, "run.sh", "rg -n changeme infra/prod.tfvars", false},
		{vars, "Makefile", "compare:\n\t@diff infra/dev.tfvars infra/prod.tfvars", false},
		{vars, "run.sh", "grep -q 'cdn = true' infra/prod.tfvars && purge", true},
		{vars, "run.sh", "cp infra/prod.tfvars ../edge/terraform.tfvars", true},
		{vars, "bin/run.sh", "cp ../infra/prod.tfvars ../infra/terraform.tfvars", false},
		{vars, "run.sh", "grep region infra/prod.tfvars\nterraform plan", true},
		{vars, "run.sh", "VARS=infra/$1.tfvars\n[ -f infra/$1.tfvars ] && terraform plan -var-file=$VARS", false},
	} {
		top := t.TempDir()
		write(t, top, ".git/HEAD", "infra/main.tf", filepath.Join("infra", c.edited), c.file)
		if err := os.WriteFile(filepath.Join(top, c.file), []byte(c.text+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		if user := open(t, filepath.Join(top, "infra")).User(c.edited, func(string, string) bool { return false }); (user != "") != c.uses {
			t.Errorf("with %.80q in %s, the user of %s is %q", c.text, c.file, c.edited, user)
		}
	}
}

func TestAProjectCalledTestIsAUser(t *testing.T) {
	for beside, want := range map[string]string{"test/Pulumi.yaml": "../test/index.ts", "test/package.json": ""} {
		top := t.TempDir()
		write(t, top, ".git/HEAD", "infra/app.json", beside)
		if err := os.WriteFile(filepath.Join(top, "test/index.ts"), []byte(`read("../infra/app.json")`), 0o644); err != nil {
			t.Fatal(err)
		}
		if user := open(t, filepath.Join(top, "infra")).User("app.json", func(string, string) bool { return false }); user != want {
			t.Errorf("beside %s, the user is %q, want %q", beside, user, want)
		}
	}
}

func TestAPatternMeansItsOwnProjectsFolder(t *testing.T) {
	const loader = "app/src/load.ts"
	for _, c := range []struct {
		pattern, beside string
		uses            bool
	}{
		{"config/${name}.json", "app/config/prod.json", false},
		{"config/${name}.json", "app/public/prod.json", true},
		{"./**/*.json", "app/public/prod.json", false},
		{"../../**/*.json", "app/public/prod.json", true},
		{"../infra/config/*.json", "app/config/prod.json", true},
	} {
		top := t.TempDir()
		write(t, top, ".git/HEAD", "infra/config/prod.json", "app/package.json", loader, c.beside)
		if err := os.WriteFile(filepath.Join(top, loader), []byte("read(`"+c.pattern+"`)\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		if user := open(t, filepath.Join(top, "infra")).User("config/prod.json", func(string, string) bool { return false }); (user != "") != c.uses {
			t.Errorf("with %s beside %s, the user is %q", c.pattern, c.beside, user)
		}
	}
}
