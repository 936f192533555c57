package source

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAnyTextThatNamesAFileUsesIt(t *testing.T) {
	const data, module, code, python, vars = "config/app.json", "../modules/net/main.tf", "consts.ts", "consts.py", "prod.tfvars"
	large := strings.Repeat(`"a b",`, maxJudged/5)
	for _, c := range []struct {
		edited, file, text string
		uses               bool
	}{
		{data, "tools/report.lua", `io.open("infra/config/app.json")`, true},
		{data, "play.yml", `c: "{{ lookup('file', 'infra/config/app.json') }}"`, true},
		{data, "ci.yml", `key: ${{ hashFiles('infra/config/app.json') }}`, false},
		{data, "CMakeLists.txt", "install(FILES infra/config/app.json DESTINATION etc)", true},
		{data, "shipped.txt", "# for rsync\nbin/app\ninfra/config/app.json\n", true},
		{data, "notes.txt", "The sizes are in\ninfra/config/app.json\n", false},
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
		{code, "big.sh", strings.Repeat("true\n", maxJudged/4) + "cp -r infra other", true},
		{data, "big.json", large + `"infra/config/app.json"`, true},
		{data, "big.json", large[:judgedStart-9] + `"infra/config/app.json"` + large, true},
		{data, "big.json", strings.Repeat("a", 3*maxJudged) + ` infra\config\app.json`, true},
		{data, "big.json", large + `"web/config/other.json"`, false},
		{code, "infra/preview.json", large + `"project:///consts.ts#2,1", "./"`, false},
		{data, "plan.json", `{"format_version": "1.2", ` + large + `"infra/config/app.json"`, false},
		{data, "run.sh", "echo " + strings.Repeat("a ", maxCommand) + "infra/config/app.json", true},
		{code, "run.sh", "env " + strings.Repeat("A=1 ", maxCommand) + "cp -r infra other", true},
		{code, "words", strings.Repeat("infra ./infra ", maxCommand), false},
		{module, "stacks.yml", "module: modules/net\nhooks: [tflint]", true},
		{module, "stacks.yml", "modules:\n  - modules/net\nhooks: [tflint]", true},
		{module, "stacks.yml", "module: modules/net\nhook: tflint {{ module }}", true},
		{module, "run.sh", "tflint\nfor m in modules/*; do cd $m; terraform apply; done", true},
		{module, "stacks.yml", "- name: modules/net", true},
		{module, "ci.yml", "matrix:\n  module: [modules/net]\nsteps:\n  - run: tflint --chdir ${{ matrix.module }}\n  - run: terraform apply", false},
		{module, "ci.yml", "matrix:\n  module:\n    - modules/db\n    - modules/net\nsteps:\n  - run: tflint\n    working-directory: ${{ matrix.module }}", false},
		{module, "ci.yml", "matrix:\n  module: [modules/net]\nsteps:\n  - run: tflint && terraform apply\n    working-directory: ${{ matrix.module }}", true},
		{module, "ci.yml", "matrix:\n  module: [modules/net]\nsteps:\n  - run: tflint\n  - run: ship ${{ matrix.module }}", true},
		{module, "ci.yml", "env:\n  MODULE: modules/net\nsteps:\n  - run: tflint $MODULE && ./ship", true},
		{module, "run.sh", "cd modules/net\ntflint\nterraform apply", true},
		{module, "Makefile", "ALL := $(wildcard modules/*)\ndocs:\n\tfor m in $(ALL); do terraform-docs $$m; done\nup:\n\tterraform apply", false},
		{module, "Makefile", "ALL := $(wildcard modules/*)\nup:\n\tfor m in $(ALL); do tflint; terraform -chdir=$$m apply; done", true},
		{module, "run.sh", "D=modules; M=net; cp -r $D/$M other", true},
		{module, "run.sh", "D=apps; M=db; cp -r $D/$M other", false},
		{module, "run.sh", "D=modules; M=net; tflint --chdir $D/$M", false},
		{module, "run.sh", "ROOT=$(git rev-parse --show-toplevel)\nkind=modules\nfor name in db net; do\nship \"$ROOT/$kind/$name\"\ndone", true},
		{module, "run.sh", "D=${D:-modules}\nM='net'\nship \"${D}\"/\"$M\"", true},
		{module, "run.sh", "P=modules\nP=$P/net\nship $P", true},
		{module, "run.sh", "D=modules\nM=net\ncd $D\ncp -r $M /srv", true},
		{module, "run.sh", "A=$B$B\nB=$A/$A\nship $A", false},
		{module, "run.bat", "set D=modules\nset M=net\nxcopy %D%/%M% other", true},
		{module, "run.ps1", "$d = 'modules'\n$m = 'net'\nCopy-Item $d\\$m other", true},
		{module, "run.py", "D = 'modules'\nM = 'net'\nship(f'{D}/{M}')", true},
		{module, "run.sh", "case $1 in\n* ) cp -r modules/net other ;;\nesac", true},
		{module, "run.sh", "case $1 in\n/*)cp -r modules/net other ;;\nesac", true},
		{module, "run.sh", "case $1 in\nvalidate ) ship modules/net ;;\nesac", true},
		{module, "run.sh", "case $1 in\ncheck) tflint modules/net ;;\nesac", false},
		{data, "crontab", "* * * * * seed infra/config/app.json", true},
		{data, "infra/embed.go", "//go:embed config/app.json", true},
		{data, "a.py", `seed(n // 2, "infra/config/app.json")`, true},
		{data, "a.ts", `/* rows */ read("infra/config/app.json")`, true},
		{data, "a.ts", "/**\n * As in infra/config/app.json\n */\nf() // infra/config/app.json", false},
		{module, "a.yml", "a: git::https://h/r//modules/net?ref=${BRANCH}", true},
		{module, "a.yml", "a: [git::https://h/r//modules/db?ref=v1.2.0, git::https://h/r//modules/net?ref=main]", true},
		{module, "a.yml", "a: git::https://h/r//modules/net?ref=v1.2.0", false},
		{data, "bin/lint-and-ship", "seed infra/config/app.json", true},
		{data, "trivy-and-ship.sh", "seed infra/config/app.json", true},
		{data, ".github/workflows/sonar.yml", "- run: seed infra/config/app.json", true},
		{data, "notice.rb", `read("infra/config/app.json")`, true},
		{module, "clusters/test/flux.yaml", "path: ./modules/net", true},
		{module, "test/up.sh", "cp -r ../modules/net other", true},
		{module, "pyproject.toml", `up = "terraform -chdir=modules/net apply"`, true},
		{python, "pyproject.toml", "[tool.ruff]\n[tool.poe.tasks]\nseed = \"python infra/consts.py\"", true},
		{data, "Dockerfile", "FROM node\nRUN apk add terraform\nCOPY infra/config/app.json /", true},
		{data, "Dockerfile", "FROM hashicorp/terraform\nfrom node\nCOPY infra/config/app.json /", true},
		{data, "run.sh", "terraform -chdir=dr apply -var conf=../infra/config/app.json", true},
		{data, "run.sh", "CONF=infra/config/app.json pulumi up -C dr", true},
		{module, "run.sh", "cp -r --target-directory=other modules/net", true},
		{module, "run.sh", "echo modules/net | xargs ship", true},
		{module, "run.sh", "printf '%s\\n' modules/net | while read -r m; do ship \"$m\"; done", true},
		{module, "run.sh", "echo modules/net | xargs tflint --chdir", false},
		{module, "run.sh", "echo \"$(ship modules/net)\"", true},
		{module, "run.sh", "cp -r modules/net{,2}", true},
		{module, "run.ps1", `Copy-Item .\modules\net other`, true},
		{module, "run.ps1", "Copy-Item -Destination other -Path modules/net", true},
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
	for beside, want := range map[string]string{"test/Pulumi.yaml": "../test/src/index.ts", "test/package.json": ""} {
		top := t.TempDir()
		write(t, top, ".git/HEAD", "infra/app.json", "test/src/index.ts", beside)
		if err := os.WriteFile(filepath.Join(top, "test/src/index.ts"), []byte(`read("../infra/app.json")`), 0o644); err != nil {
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

func TestOnlyAWholeVersionOrACommitPinsASource(t *testing.T) {
	for ref, want := range map[string]bool{
		"v1.2.0": true, "1.2.0-rc.1": true, "3f2a9c1": true, "v1.2.0&depth=1": true,
		"main": false, "${BRANCH}": false, "*": false, "v1.2": false, "1.2.x": false, "v1.2.${PATCH}": false,
		"release/1.2.0": false, "tf-1.5-upgrade": false, "1.2.0-fixes": false, "20240101-next": false,
	} {
		if got := IsPinned(`"git::https://example.com/r.git//net?ref=` + ref + `"`); got != want {
			t.Errorf("at %s, pinned is %t", ref, got)
		}
	}
}

func BenchmarkUserBesideALargeFile(b *testing.B) {
	for kind, c := range map[string]struct{ name, part string }{
		"one line": {"words", "config/app.json {{ $a "},
		"rows":     {"rows.json", `{"name": "a b", "price": 12.5, "url": "https://example.com/a/b"},` + "\n"},
		"script":   {"run.sh", "D=web; cp -r $D/a other\n"},
	} {
		for _, size := range []int{1 << 18, 1 << 20, 1 << 24} {
			b.Run(fmt.Sprintf("%s/%dKiB", kind, size>>10), func(b *testing.B) {
				top := b.TempDir()
				if err := os.CopyFS(top, fstest.MapFS{"config/app.json": {}, c.name: {Data: []byte(strings.Repeat(c.part, size/len(c.part)))}}); err != nil {
					b.Fatal(err)
				}
				b.SetBytes(int64(size))
				for b.Loop() {
					folder, err := Open(top, "")
					if err != nil {
						b.Fatal(err)
					}
					folder.User("config/app.json", func(string, string) bool { return false })
				}
			})
		}
	}
}
