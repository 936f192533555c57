package source

import "path"

// Scripts returns the files of the repository that may be scripts or pipelines.
func (f *Folder) Scripts() (files []*File) {
	top := f.Top()
	names := []string{path.Join(top, ".gitlab-ci.yml"), path.Join(top, ".envrc"), ".envrc"}
	for _, dir := range []string{".", ".github", ".gitlab", ".circleci", ".buildkite"} {
		found, _ := f.Walk(path.Join(top, dir), ".yml", ".yaml", ".sh", ".ps1", ".mk", ".env", "Makefile", "Jenkinsfile", "justfile") // it need not be there
		names = append(names, found...)
	}
	for _, name := range names {
		if file, err := f.Read(name); err == nil {
			files = append(files, file)
		}
	}
	return files
}
