// Package languages holds settle's parsers, evaluator and edits of Pulumi programs against each
// language's own tools. Its tests need the build tag e2e, and what the script `install` in this
// folder installs.
package languages
