package source

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileThatAScriptWritesWithoutNamingItIsGenerated(t *testing.T) {
	const table = "infra/data/table.json"
	for _, c := range []struct {
		edited, beside, makefile string
		want                     bool
	}{
		{table, "infra/data/table.yml", "%.json: %.yml\n\tyq -o=json $< > $@", true},
		{table, "infra/data/table.jsonnet", "%.json: lib.libsonnet %.jsonnet | tools\n\tjsonnet -o $@ $<", true},
		{table, "infra/data/table.cue", "$(ALL): %.json: %.cue\n\tcue export $< -o $@", true},
		{table, "src/table.yml", "infra/data/%.json: src/%.yml\n\tconvert $< $@", true},
		{table, "src/table.yml", "$(OUT)/%.json: $(SRC)/%.yml\n\tconvert $< $@", true},
		{table, "src/table.yml", "build/%.json: src/%.yml\n\tconvert $< $@", false},
		{table, "src/table.yml", "%.json: %.yml\n\tconvert $< $@", false},
		{table, "infra/data/other.yml", "%.json: %.yml\n\tconvert $< $@", false},
		{table, "infra/data/table.yml", "%.yml: %.json\n\tconvert $< $@", false},
		{table, "infra/data/table.yml", "ALL := $(YML:%.json=%.yml)\n# %.json: %.yml", false},
		{table, "tables/prod/table.json", "DIR := infra/data\nup:\n\tcp tables/$(STACK)/table.json $(DIR)/", true},
		{table, "tables/prod/table.json", "up:\n\t@cp -f tables/$(STACK)/*.json infra/data", true},
		{table, "tables/prod/table.json", "up:\n\trsync -a tables/prod/ infra/data/", true},
		{"infra/table.json", "tables/prod/table.json", "up:\n\tcd infra && cp -r ../tables/$(STACK)/. .", true},
		{"infra/common.tf", "shared/common.tf", "up:\n\tcp shared/*.tf infra/", true},
		{"infra/main.tf", "shared/common.tf", "up:\n\tcp shared/*.tf infra/", false},
		{table, "tables/prod/table.json", "up:\n\tcp tables/prod/table.json build/", false},
		{table, "tables/prod/table.json", "up:\n\tcp -r tables/prod infra/data/", false},
		{table, "tables/prod/other.json", "up:\n\tcp tables/prod/* infra/data/", false},
		{"infra/terraform.tfvars", "envs/prod/terraform.tfvars", "up:\n\tcp envs/prod/terraform.tfvars infra/", false},
	} {
		top := t.TempDir()
		write(t, top, ".git/HEAD", c.edited, c.beside)
		if err := os.WriteFile(filepath.Join(top, "Makefile"), []byte(c.makefile+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		if err := open(t, filepath.Join(top, "infra")).Writable(c.edited[len("infra/"):]); errors.As(err, &Generated{}) != c.want {
			t.Errorf("with %q and %s, writing %s gives %v", c.makefile, c.beside, c.edited, err)
		}
	}
}
