package diffengine

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/rules"
	"example.com/settle/model"
)

// lockEntry matches the opening of a provider's entry as the engines write it.
var lockEntry = regexp.MustCompile(`(?m)^provider "([^"]*/([\w-]+))" \{\s*version\s*=\s*"([\w.+-]{1,64})"`)

// lockedProviders returns the entries of a Terraform program's lock file, by the provider's short
// name. The engine refuses a lock file that is damaged, so here that only leaves versions unknown.
func lockedProviders(program string) map[string]rules.Locked {
	if program == "" {
		return nil
	}
	locked := map[string]rules.Locked{}
	for _, entry := range lockEntry.FindAllStringSubmatch(manifest(filepath.Join(program, ".terraform.lock.hcl")), -1) {
		locked[entry[2]] = rules.Locked{Address: entry[1], Version: entry[3]}
	}
	return locked
}

// LockedAddress returns the address of a type's provider in a Terraform program's lock file, or "".
func LockedAddress(program, typ string) string {
	return lockedProviders(program)[model.PackageOf(typ)].Address
}

// ProviderVersion returns the version that a program asks for of a type's provider, or "". Unless it is
// locked or pinned, it is the major version alone.
func ProviderVersion(tool model.Tool, program, typ string) string {
	name := model.PackageOf(typ)
	if tool != model.Pulumi {
		locked := lockedProviders(program)
		return cmp.Or(locked[name].Version, locked[name+"-beta"].Version, required(program, name))
	}
	// As in "@pulumi/aws": "^6, pulumi-aws>=6, pulumi-aws/sdk/v6, "Pulumi.Aws" Version="6 and com.pulumi:aws:6.
	dependency := regexp.MustCompile(`(?i)pulumi(?:[-_./:]|</groupId>\s*<artifactId>)` + regexp.QuoteMeta(name) +
		`(?:/sdk/v|</artifactId>\s*<version>|" Version="|["\s(:=~>^]+)(\d+)`)
	// Projects often share the manifest of a folder above them.
	for dir, _ := filepath.Abs(program); ; dir = filepath.Dir(dir) { // on failure, it is the current folder
		for _, text := range manifests(dir, "package.json", "requirements.txt", "pyproject.toml", "go.mod", "*.csproj", "pom.xml", "build.gradle*") {
			if found := dependency.FindStringSubmatch(text); found != nil {
				return found[1]
			}
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// required returns what required_providers allows of a provider, as diff.Required does.
func required(program, name string) string {
	entry := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `(?:-beta)?\s*=\s*(?:\{[^{}]*?\bversion\s*=\s*)?"([^"]*)"`)
	var constraints []string
	for _, text := range manifests(program, "*.tf", "*.tofu") {
		_, text, _ = strings.Cut(text, "required_providers")
		if found := entry.FindStringSubmatch(text); found != nil {
			constraints = append(constraints, found[1])
		}
	}
	return diff.Required(strings.Join(constraints, ","))
}

// manifests returns the texts of a program's files that match the patterns.
func manifests(program string, patterns ...string) (texts []string) {
	for _, pattern := range patterns {
		files, _ := fs.Glob(os.DirFS(program), pattern) // the patterns are well formed
		for _, file := range files {
			texts = append(texts, manifest(filepath.Join(program, file)))
		}
	}
	return texts
}

// manifest returns the text of a file that lists dependencies, or "".
func manifest(name string) string {
	const largest = 1 << 20
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	content, _ := io.ReadAll(io.LimitReader(file, largest))
	return string(content)
}
