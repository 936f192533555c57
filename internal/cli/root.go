package cli

import "github.com/spf13/cobra"

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "settle [INPUT...]",
		Short: "Review the diff that follows an import into Pulumi, Terraform or OpenTofu",
	}
	root.AddCommand(a.reportCommand(), a.shareCommand())
	root.AddCommand(a.exportCommand(), a.verifyCommand())
	root.AddCommand(a.probeCommand(), a.explainCommand())
	return root
}
