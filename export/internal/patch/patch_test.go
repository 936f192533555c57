package patch

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

func compare(path, before, after string) Diff {
	return Compare(edit.File{Path: path, Before: []byte(before), After: []byte(after)}, &Secrets{})
}

func git(t *testing.T, dir, stdin string, args ...string) {
	t.Helper()
	command := exec.Command("git", args...)
	command.Dir, command.Stdin = dir, strings.NewReader(stdin)
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s\n%s", args, err, output, stdin)
	}
}

// wantApplies patches the files in dir with git, forwards and back.
func wantApplies(t *testing.T, dir string, files ...edit.File) {
	t.Helper()
	var patch strings.Builder
	for _, file := range files {
		path := filepath.Join(dir, file.Path)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, file.Before, 0o644) != nil {
			t.Fatalf("cannot write %s", path)
		}
		text, ok := Compare(file, &Secrets{}).Unified()
		if !ok {
			t.Fatalf("there is no patch for %s", file.Path)
		}
		patch.WriteString(text)
	}
	if strings.Contains(patch.String(), "hunter") {
		t.Fatalf("the patch shows a secret:\n%s", &patch)
	}
	git(t, dir, patch.String(), "apply")
	for _, file := range files {
		if got, _ := os.ReadFile(filepath.Join(dir, file.Path)); string(got) != string(file.After) {
			t.Fatalf("%s is %q, want %q", file.Path, got, file.After)
		}
	}
	git(t, dir, patch.String(), "apply", "--reverse")
}

func TestPatchesApplyWhereverTheProgramLies(t *testing.T) {
	names := []string{"main.tf", "my modules/a b.tf", "größe.tf", "-dash.tf"}
	if runtime.GOOS != "windows" {
		names = append(names, "q\"uo\\te\t.tf", "line\nbreak.tf")
	}
	var files []edit.File
	for i, text := range [][2]string{
		{"a\nb\nc\n", "a\nB\nc\n"},
		{"a\r\nb\r\nc\r\n", "a\r\nb\r\nnew\r\nc\r\n"},
		{"a\nb", "a\nb\nc"},
		{"a\r\nb", "A\r\nb"},
		{"-- a\n++ b\n", "++ b\n"},
		{"", "a\n"},
	}[:len(names)] {
		files = append(files, edit.File{Path: names[i], Before: []byte(text[0]), After: []byte(text[1])})
	}
	wantApplies(t, t.TempDir(), files...)
	repository := t.TempDir()
	git(t, repository, "", "init")
	wantApplies(t, repository, files...)
	wantApplies(t, filepath.Join(repository, "envs", "prod"), files...)
}

func TestEveryPatchAppliesAndShowsNoSecret(t *testing.T) {
	line := rapid.SampledFrom([]string{"a\n", "b\n", "c\n", "d\r\n", "}\n", "\n", "password = \"hunter22\"\n"})
	var files []edit.File
	rapid.Check(t, func(t *rapid.T) {
		before := rapid.SliceOfN(line, 1, 30).Draw(t, "lines")
		after := slices.Clone(before)
		for i := range rapid.IntRange(1, 3).Draw(t, "edits") {
			at := rapid.IntRange(0, len(after)).Draw(t, "at")
			after = slices.Replace(after, at, min(len(after), at+rapid.IntRange(0, 1).Draw(t, "removed")), strings.Repeat("new", i+1)+"\n")
		}
		file := edit.File{Path: strings.Repeat("f/", len(files)/100) + strings.Repeat("x", len(files)%100+1) + ".tf",
			Before: []byte(strings.Join(before, "")), After: []byte(strings.Join(after, ""))}
		if _, ok := Compare(file, &Secrets{}).Unified(); ok {
			files = append(files, file)
		} else if !strings.Contains(string(file.Before), "hunter") {
			t.Fatal("a file without a secret has no patch")
		}
	})
	wantApplies(t, t.TempDir(), files...)
}

func TestNoPatchWhereGitWouldNeedTheSecret(t *testing.T) {
	const before = "a = 1\npassword = \"hunter22\"\nb = 2\n"
	for _, after := range []string{"a = 1\nb = 2\n", "a = 3\npassword = \"hunter22\"\nb = 2\n"} {
		diff := compare("main.tf", before, after)
		if text, ok := diff.Unified(); ok || text != "" {
			t.Errorf("there is a patch:\n%s", text)
		}
		if lines := strings.Join(diff.Lines(), "\n"); !strings.Contains(lines, "password = (secret)") {
			t.Errorf("the lines are\n%s", lines)
		}
	}
}

func knownSecrets() *Secrets {
	var secrets Secrets
	secrets.Learn(&model.Resource{Findings: []*model.Finding{{Properties: []model.Property{
		{Path: model.Path{}.Name("user_data"), Planned: model.SecretValue("")},
		{Path: model.Path{}.Name("settings"), Live: model.ObjectValue(model.Field{Name: "pin", Value: model.SecretValue("hunter-pin")})},
	}}}})
	secrets.Use(&model.Session{Run: model.Run{Secrets: secret.NewKnown(
		[]string{"hunter-pin", "say \"hunter\"", "first\nhunter line", `{"user":"hunter-user"}`},
		map[string][]string{"data": {"kubernetes_secret"}, "value": {"aws:ssm/parameter:Parameter"}})}})
	secrets.Add("hunter-added")
	return &secrets
}

func TestSecretsAreWithheld(t *testing.T) {
	for _, c := range [][2]string{
		{"tf", `  master_password = "hunter22" # rotate`},
		{"tf", `  password = var.given != "" ? var.given : "hunter22"`},
		{"tf", "variable \"db_password\" {\n  type = string\n  default = \"hunter22\"\n}"},
		{"tf", "variable \"x\" {\n  default = \"hunter22\"\n  sensitive = true\n}"},
		{"tf", "  secret_string = jsonencode({\n    user = \"hunter22\"\n  })"},
		{"tf", "  user_data = <<-EOT\nhunter22\n  EOT"},
		{"tf", "  script = <<EOT\nexport DB_PASSWORD=hunter22\n-----BEGIN EC PRIVATE KEY-----\nhunter22\nEOT"},
		{"tf", "  env {\n    value = \"hunter22\"\n    name = \"API_TOKEN\"\n  }"},
		{"tf", `  url = "postgres://app:hunter22@db"`},
		{"tf", `  harmless_name = "hunter-pin"`},
		{"tf", `  a = "x:hunter-added@y"`},
		{"tf", `  a = "say \"hunter\""`},
		{"tf", "  a = <<-EOT\n    hunter line\n  EOT"},
		{"tf", `  a = jsonencode({ user = "hunter-user" })`},
		{"tf", `  a = sensitive("hunter22")`},
		{"tf", `  args = ["--password", "hunter22"]`},
		{"tf", "  args = [\n    \"--password\",\n    \"hunter22\",\n  ]"},
		{"tf", `  STRIPE_KEY = "hunter22hunter22"`},
		{"tf", `  a = "` + strings.Repeat("x ", 4000) + `PASSWORD=hunter22"`},
		{"tf", "resource \"kubernetes_secret\" \"s\" {\n  data = {\n    dsn = \"hunter22\"\n  }\n}"},
		{"ts", "new aws.ssm.Parameter(\"p\", {\n  value: \"hunter22\",\n});"},
		{"yaml", "p:\n  type: aws:ssm:Parameter\n  properties:\n    value: hunter22"},
		{"yaml", "a: hunter-pin"},
		{"yaml", "adminPassword:\n  fn::secret: hunter22"},
		{"yaml", "note:\n  fn::secret:\n    a: hunter22"},
		{"yaml", "password: my hunter22, with spaces # note"},
		{"yaml", "privateKey: |\n  hunter22\n  a: hunter22"},
		{"yaml", "config:\n  dbPassword:\n    default: hunter22"},
		{"yaml", "env:\n- name: DB_PASSWORD\n  value: hunter22"},
		{"ts", `new aws.rds.Instance("db", { password: "hunter22", port: 1 });`},
		{"ts", `const x = pulumi.secret("hunter22");`},
		{"ts", "  userData: `\nhunter22\n`,"},
		{"py", `    password='hunter22',`},
		{"py", `    env=[{"name": "DB_PASSWORD", "value": "hunter22"}],`},
		{"py", `    url="Server=a;password=hunter22", password=given,`},
		{"py", `    password=given,  # it's password=hunter22`},
		{"tf", `  headers = { Authorization = "Basic hunter22" }`},
		{"go", `	Password: pulumi.String("hunter22"),`},
		{"go", `	Note: pulumi.ToSecret(pulumi.String("hunter22")),`},
		{"cs", `    ["ApiKey"] = "hunter22",`},
		{"java", `    .password("hunter22")`},
		{"tf", `variable "db_password" { default = "hunter22" }`},
		{"tf", "variable \"pepper\" {\n  default = \"hunter\"\n}"},
		{"yaml", "dbPassword: {type: string, default: hunter22}"},
		{"tf", `  AUTH_SALT = "hunter"`},
		{"tf", `  size = 1 # the password is purple hunter`},
		{"tf", `  env = { ADMIN_PIN = 99231, A = 1 }`},
		{"ts", `  password: 99231,`},
		{"java", "    .password(\n        \"hunter22\")"},
	} {
		if got := knownSecrets().Withhold(c[1], c[0]); strings.Contains(got, "hunter") || strings.Contains(got, "99231") {
			t.Errorf("%s shows a secret:\n%s", c[0], got)
		}
	}
}

func TestOrdinaryCodeStays(t *testing.T) {
	for _, c := range [][2]string{
		{"tf", "resource \"aws_secretsmanager_secret\" \"secret\" {\n  name = \"signing\"\n  tags = { team = \"a\" }\n}"},
		{"tf", "resource \"kubernetes_config_map\" \"s\" {\n  data = { a = \"b\" }\n}"},
		{"py", "password = db_password"},
		{"tf", "  salt_length = 1024 # the password is managed by the platform team"},
		{"tf", "  password = var.db_password\n  port = \"5432\""},
		{"tf", `  password = random_password.db["ledger"].result`},
		{"tf", "  lifecycle {\n    ignore_changes = [password, tags[\"a\"]]\n  }"},
		{"yaml", "resources:\n  secret:\n    type: aws:secretsmanager/secret:Secret\n    properties:\n      name: signing\n    options:\n      ignoreChanges:\n      - password"},
		{"yaml", "password: ${dbPassword}\nimport: arn:aws:secretsmanager:us-east-1:1:secret:signing"},
		{"yaml", "env:\n- name: DB_PASSWORD\n  valueFrom: ${arn}\n- name: PORT\n  value: 80"},
		{"ts", "const secret = new aws.secretsmanager.Secret(\"signing\", {\n  name: \"signing\",\n});"},
		{"ts", `  password: config.requireSecret("dbPassword"),`},
		{"py", "secret = aws.secretsmanager.Secret(\n    \"signing\",\n    password=db_password)"},
		{"py", `    password=config.require_secret("db"),`},
		{"py", `db = Instance("db", password=given)  # from the config`},
		{"py", `    name="db", password=config.require_secret("db"),`},
		{"tf", `  password = jsondecode(local.stored)["password"]`},
		{"tf", `  authorization = "AWS_IAM"`},
		{"yaml", "authorization: NONE"},
		{"go", `	Authorization: pulumi.String("NONE"),`},
		{"java", `    .authorization("NONE")`},
		{"go", "secret, err := secretsmanager.NewSecret(ctx, \"signing\", &secretsmanager.SecretArgs{\n\tName: pulumi.String(\"a\"),\n})"},
	} {
		if got := knownSecrets().Withhold(c[1], c[0]); got != c[1] {
			t.Errorf("%s became\n%s", c[1], got)
		}
	}
}

func TestATrailEndsInNoSecret(t *testing.T) {
	finding := &model.Finding{Properties: []model.Property{{Planned: model.StringValue("a")}}}
	for _, c := range []struct{ trail, want string }{
		{`var.size 3600`, `var.size 3600`},
		{`var.db_password local.given "hunter22"`, `var.db_password local.given (secret)`},
		{`var.note "hunter-pin"`, `var.note "(secret)"`},
		{`dbPassword hunter22`, `dbPassword (secret)`},
	} {
		var trail []model.Hop
		for text := range strings.FieldsSeq(c.trail) {
			trail = append(trail, model.Hop{Text: text})
		}
		var got []string
		for _, hop := range knownSecrets().Trail(finding, trail) {
			got = append(got, hop.Text)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s became %s", c.trail, got)
		}
	}
}

func TestAPropertyIsSecretOnlyInTheResourceWhereItIs(t *testing.T) {
	own := &model.Resource{Findings: []*model.Finding{{Properties: []model.Property{{Path: model.Path{}.Name("input"), Live: model.SecretValue("")}}}}}
	secrets := knownSecrets()
	secrets.Learn(own)
	const snippet = "input = \"plain\"\nother = \"hunter-added\""
	if got := secrets.Of(&model.Resource{}).Withhold(snippet, "tf"); !strings.Contains(got, "plain") || strings.Contains(got, "hunter") {
		t.Errorf("another resource shows\n%s", got)
	}
	if got := secrets.Of(own).Withhold(snippet, "tf"); strings.Contains(got, "plain") {
		t.Errorf("the resource itself shows\n%s", got)
	}
}
