//go:build e2e

package engines

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/settle/model"
)

const casesDir = "../../testdata/cases"

// Cases that several tests use.
const (
	databaseCase = "terraform-runs/secrets-db-terraform"
	acmeCase     = "pulumi-runs/sdkv2-bridge-after-import"
)

// A recordedCase is a folder of casesDir that has a program.
type recordedCase struct {
	dir    string
	Tool   string
	Labels []label `json:"findings"`
	// Account overrules the tool's usual account.
	Account string
	// Restated lists the calls with which the provider sends live values again on any update.
	Restated []string
}

// A label says what applying the unedited program does to a top-level property.
type label struct {
	Name     string `json:"resource"`
	Address  string // Terraform only
	Property string `json:"path"`
	Class    model.Class
	Effect   model.Effect
	// Unsettled says why the suggestions are known to leave this property short of the ideal.
	Unsettled string
}

func loadCase(t *testing.T, name string) recordedCase {
	t.Helper()
	c := recordedCase{dir: filepath.Join(casesDir, name)}
	check(t, json.Unmarshal(must(os.ReadFile(filepath.Join(c.dir, "expected.json")))(t), &c))
	return c
}

func (c recordedCase) has(name string) bool {
	_, err := os.Stat(filepath.Join(c.dir, name))
	return err == nil
}

func (c recordedCase) account() string {
	switch {
	case c.Account != "":
		return c.Account
	case c.Tool == "terraform":
		return terraformAccount
	case c.has("program/sdks/aws"):
		return pulumiAccount
	default:
		return noAccount
	}
}

// command names the engine with which the case was recorded.
func (c recordedCase) command() string {
	if c.Tool == "terraform" && !strings.HasSuffix(c.dir, "-terraform") {
		return "tofu"
	}
	return c.Tool
}

// labelled returns the labels that satisfy wanted. There must be one, so that no test passes idly.
func (c recordedCase) labelled(t *testing.T, wanted func(label) bool) []label {
	t.Helper()
	labels := slices.DeleteFunc(slices.Clone(c.Labels), func(l label) bool { return !wanted(l) })
	if len(labels) == 0 {
		t.Fatalf("%s has no label of the kind that this test is about", c.dir)
	}
	return labels
}

// resource returns the key of the label's resource in a plan.
func (l label) resource() string { return cmp.Or(l.Address, l.Name) }

func (l label) String() string { return l.resource() + " " + l.Property }

func (l label) touchesCloud() bool {
	return l.Effect == model.EffectUpdate || l.Effect == model.EffectReplace
}

func (l label) isHarmlessFlag() bool {
	return l.Class == model.EphemeralSetting && l.Effect == model.EffectNone
}
