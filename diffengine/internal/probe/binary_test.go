package probe

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func TestStampOf(t *testing.T) {
	for path, want := range map[string]string{
		"terraform-provider-aws_v6.46.0_x5":                   "aws 6.46.0",
		"terraform-provider-google-beta_v7.0.0-rc1.exe":       "google-beta 7.0.0-rc1",
		"aws/6.46.0/linux_amd64/terraform-provider-aws":       "aws 6.46.0",
		"aws/6.46.0/linux_amd64/terraform-provider-aws_6.1.0": "aws 6.1.0",
		"work/2/bin/terraform-provider-acme":                  "acme",
	} {
		if got := stampOf(filepath.FromSlash(path)).String(); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}

func TestInstalled(t *testing.T) {
	program := filepath.Join(t.TempDir(), "[prod]")
	install := func(path string) string {
		path = filepath.Join(program, ".terraform", filepath.FromSlash(path))
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o700); err != nil {
			t.Fatal(err)
		}
		return path
	}
	install("providers/example.com/a/acme/1.9.0/windows_amd64/terraform-provider-acme_v1.9.0.exe")
	want := map[string]Binary{
		"acme":   {install("providers/example.com/a/acme/1.10.0/windows_amd64/terraform-provider-acme_v1.10.0.exe"), "1.10.0"},
		"google": {install("plugins/windows_amd64/terraform-provider-google-beta_v3.0.0_x5.exe"), "3.0.0"},
	}
	if got := Installed(program); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
