// Package languages checks edited Pulumi programs with each language's own compiler and, for
// TypeScript and Go, against the real AWS SDKs. Its tests need the build tag e2e, and what the
// script `install` in this folder installs.
package languages
