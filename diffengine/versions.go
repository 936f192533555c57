package diffengine

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
)

// lockEntry matches the opening of a provider's entry as the engines write it.
var lockEntry = regexp.MustCompile(`(?m)^provider "[^"]*/([\w-]+)" \{\s*version\s*=\s*"([\w.+-]{1,64})"`)

// lockedVersions returns the releases in a Terraform program's lock file, by the provider's short
// name. The engine refuses a lock file that is damaged, so here that only leaves versions unknown.
func lockedVersions(program string) map[string]string {
	const largest = 1 << 20
	name := filepath.Join(program, ".terraform.lock.hcl")
	if info, err := os.Stat(name); program == "" || err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	content, _ := io.ReadAll(io.LimitReader(file, largest))
	versions := map[string]string{}
	for _, entry := range lockEntry.FindAllStringSubmatch(string(content), -1) {
		versions[entry[1]] = entry[2]
	}
	return versions
}
