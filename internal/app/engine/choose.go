package engine

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"sync"

	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// choose returns the command for a program. A review's word for it counts only as a choice between
// tofu and terraform, and less than the lock file's, which says who installed the providers.
func choose(tool model.Tool, dir, reviewed string) (string, error) {
	if tool == model.Pulumi {
		if !isInstalled(pulumi) {
			return "", errors.New("pulumi is not on the PATH")
		}
		return pulumi, nil
	}
	if isUnit(dir) {
		if !isInstalled(terragrunt) {
			return "", fmt.Errorf("%s is a Terragrunt unit, but terragrunt is not on the PATH", dir)
		}
		return terragrunt, nil
	}
	if asked := os.Getenv(choiceVariable); asked != "" {
		if asked != tofu && asked != terraform || !isInstalled(asked) {
			return "", fmt.Errorf("%s is %q, but must name tofu or terraform, and one that is on the PATH", choiceVariable, asked)
		}
		return asked, nil
	}
	preferred := terraform
	lock, _ := os.ReadFile(filepath.Join(dir, lockFile)) // without one, the other signs decide
	switch {
	case bytes.Contains(lock, []byte(`"terraform init"`)):
	case bytes.Contains(lock, []byte(`"tofu init"`)), reviewed == tofu,
		slices.ContainsFunc(namesIn(dir), func(name string) bool { return isOnlyForTofu(filepath.Join(dir, name)) }):
		preferred = tofu
	}
	for _, engine := range []string{preferred, otherThan(preferred)} {
		if isInstalled(engine) {
			return engine, nil
		}
	}
	return "", errors.New("neither tofu nor terraform is on the PATH")
}

// encrypts matches an encryption block among the indented lines of a terraform block.
var encrypts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^terraform[ \t]*\{.*\n(?:(?:[ \t\r#/].*)?\n)*[ \t]*encryption[ \t]*\{`)
})

// isOnlyForTofu reports whether a file is code that Terraform passes over or rejects.
func isOnlyForTofu(file string) bool {
	if !affix.Ends(file, ".tf") {
		return affix.Ends(file, ".tofu")
	}
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	code, _ := os.ReadFile(file) // the engine says what it cannot read
	return bytes.Contains(code, []byte("encryption")) && encrypts().Match(code)
}

func otherThan(engine string) string {
	if engine == tofu {
		return terraform
	}
	return tofu
}

func isInstalled(command string) bool {
	_, err := exec.LookPath(command)
	return err == nil
}
