package diffengine_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/model"
)

func TestFactsOfAnotherReleaseAreTrustedLess(t *testing.T) {
	const plan = `{"format_version":"1.2","resource_changes":[{"address":"aws_s3_bucket.a","mode":"managed","type":"aws_s3_bucket","name":"a",
		"change":{"actions":["update"],"before":{"force_destroy":null},"after":{"force_destroy":true}}}]}`
	for version, says := range map[string]string{"5.100.0": "you use 5.100.0, which is or wraps another major", "6.999.0": "you use the later 6.999.0"} {
		dir := t.TempDir()
		lock := "provider \"example.test/hashicorp/aws\" {\n  version = \"" + version + "\"\n}\n"
		if err := os.WriteFile(filepath.Join(dir, ".terraform.lock.hcl"), []byte(lock), 0o600); err != nil {
			t.Fatal(err)
		}
		session, err := diffengine.Review(t.Context(), []diffengine.Input{{Name: "plan", Reader: strings.NewReader(plan)}}, diffengine.Options{Program: dir})
		if err != nil {
			t.Fatal(err)
		}
		if f := session.Resources[0].Findings[0]; f.Call != model.CallUnknown || !strings.Contains(f.Reason, says) {
			t.Errorf("%s: %s: %s", version, f.Call, f.Reason)
		}
	}
}
