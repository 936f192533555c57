// Settle reviews the diff that follows an import into Pulumi, Terraform or OpenTofu.
package main

import (
	"os"

	"example.com/settle/internal/app/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
