package cli_test

import (
	"os"
	"path/filepath"
	"testing"
)

// Whoever decided may have seen no code, as in a shared review, so the export has to say it.
func TestExportNamesTheWorkspacesThatAnEditReaches(t *testing.T) {
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	t.Setenv("TF_WORKSPACE", "default")
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"main.tf": "resource \"aws_cloudwatch_log_group\" \"audit\" {\n  retention_in_days = 30\n}\n",
		"terraform.tfstate.d/staging/terraform.tfstate": "{}",
		".settle.yaml": "rules:\n  - type: aws_cloudwatch_log_group\n    path: retention_in_days\n    decision: suppress\n    reason: Audit sets it.\n",
		"plan.json": `{"format_version":"1.2","terraform_version":"1.11.5","planned_values":{},"resource_changes":[
			{"address":"aws_cloudwatch_log_group.audit","mode":"managed","type":"aws_cloudwatch_log_group","name":"audit",
			"change":{"actions":["update"],"before":{"retention_in_days":365},"after":{"retention_in_days":30}}}]}`,
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	wantExit(t, 0, "export plan.json --program .", "Check these edits", "It is ignored for the workspace staging.")
	wantExit(t, 0, "report plan.json --program .", "It also holds in the workspace staging.")
}
