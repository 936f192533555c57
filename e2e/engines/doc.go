// Package engines tests the built binary against the real OpenTofu, Terraform and Pulumi, offline.
// Its tests need the build tag e2e and what e2e/lab/install installs; e2e/run sees to both.
package engines
