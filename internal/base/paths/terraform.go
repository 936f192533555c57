package paths

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// DataDir returns where init keeps the providers and modules of the program in dir.
func DataDir(dir string) string {
	data := cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")
	if filepath.IsAbs(data) {
		return data
	}
	return filepath.Join(dir, data)
}

// SelectedWorkspace returns the workspace that the engine uses in dir.
func SelectedWorkspace(dir string) string {
	selected, _ := os.ReadFile(filepath.Join(DataDir(dir), "environment")) // there is none for the default workspace
	return cmp.Or(os.Getenv("TF_WORKSPACE"), strings.TrimSpace(strings.TrimPrefix(string(selected), "\ufeff")), "default")
}

// IsToolFolder reports whether a folder of that name belongs to git, an engine or a package manager.
func IsToolFolder(name string) bool {
	return slices.Contains([]string{".git", ".terraform", ".terragrunt-cache", ".terragrunt-stack", "node_modules", "site-packages"}, name)
}
