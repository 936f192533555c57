package export_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

func TestOnlyTheEditsBesideASecretAreLeftOutOfThePatch(t *testing.T) {
	session, program := largeReview(120), ""
	for i, resource := range session.Resources {
		resource.Address, resource.Findings = fmt.Sprintf("aws_db_instance.db%d", i), resource.Findings[3:]
		resource.Findings[0].Decision = &model.Decision{Method: model.KeepLive}
		program += fmt.Sprintf("resource \"aws_db_instance\" \"db%d\" {\n  setting_3 = false\n  %s = \"fixture-a\"\n}\n", i, []string{"password", "name"}[i%2])
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	workspace, err := export.Open(model.Terraform, export.Options{Program: dir})
	if err != nil {
		t.Fatal(err)
	}
	workspace.Use(session)
	bundle, err := workspace.Bundle(session)
	if err != nil {
		t.Fatal(err)
	}
	if bundle.Counts.Code != 60 || bundle.Counts.InPlaceOnly != 60 || strings.Contains(bundle.Patch, "password") {
		t.Errorf("%+v\n%.500s", bundle.Counts, bundle.Patch)
	}
}
