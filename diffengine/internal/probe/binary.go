package probe

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"example.com/settle/diffengine/internal/catalog"
)

const binaryPrefix = "terraform-provider-"

// identify returns the stamp of a provider binary, without running it.
func identify(ctx context.Context, binary string) (catalog.Stamp, error) {
	info, err := os.Stat(binary)
	if err != nil {
		return catalog.Stamp{}, err
	}
	if !info.Mode().IsRegular() {
		return catalog.Stamp{}, errors.New("it is not a file; name the " + binaryPrefix + "NAME binary itself")
	}
	file, err := os.Open(binary)
	if err != nil {
		return catalog.Stamp{}, err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })() // ends the copy below
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return catalog.Stamp{}, err
	}
	stamp := stampOf(binary)
	stamp.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return stamp, nil
}

// stampOf reads a path such as aws/6.46.0/linux_amd64/terraform-provider-aws_v6.46.0_x5. The protocol
// has no call that tells a provider's name or version.
func stampOf(binary string) catalog.Stamp {
	base := strings.TrimPrefix(strings.TrimSuffix(filepath.Base(binary), ".exe"), binaryPrefix)
	name, rest, _ := strings.Cut(base, "_")
	inName, _, _ := strings.Cut(strings.TrimPrefix(rest, "v"), "_")
	for _, version := range []string{inName, filepath.Base(filepath.Dir(filepath.Dir(binary)))} {
		if strings.Count(version, ".") >= 2 && semver.IsValid("v"+version) {
			return catalog.Stamp{Name: name, Version: version}
		}
	}
	return catalog.Stamp{Name: name}
}

// Binary is an installed provider.
type Binary struct{ Path, Version string }

// Outdates reports whether facts, which may be nil, cannot speak for the binary: they are missing, or
// are of another major version.
func (b Binary) Outdates(facts *catalog.Facts) bool {
	return facts == nil || b.Version != "" && facts.Version != "" && semver.Major("v"+b.Version) != semver.Major("v"+facts.Version)
}

// Installed returns the provider binaries that `init` has put in a program's folder, by the prefix
// of their types. Of several versions, the newest counts.
func Installed(programDir string) map[string]Binary {
	var found []string
	for _, folder := range []string{".terraform/plugins/*/", ".terraform/plugins/*/*/*/*/*/", ".terraform/providers/*/*/*/*/*/"} {
		matches, _ := fs.Glob(os.DirFS(programDir), folder+binaryPrefix+"*") // the patterns are well formed
		for _, match := range matches {
			path := filepath.Join(programDir, filepath.FromSlash(match))
			if info, err := os.Stat(path); err == nil && isProgram(info) {
				found = append(found, path)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b string) int {
		return semver.Compare("v"+stampOf(a).Version, "v"+stampOf(b).Version)
	})
	binaries := map[string]Binary{}
	for _, path := range found {
		stamp := stampOf(path)
		binaries[catalog.PackagePrefix(stamp.Name)] = Binary{path, stamp.Version}
	}
	return binaries
}

func isProgram(info fs.FileInfo) bool {
	return info.Mode().IsRegular() && (info.Mode()&0o111 != 0 || strings.HasSuffix(info.Name(), ".exe"))
}
