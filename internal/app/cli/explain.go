package cli

import (
	"github.com/spf13/cobra"

	"example.com/settle/diffengine"
)

func (a *app) explainCommand() *cobra.Command {
	var src sources
	command := &cobra.Command{
		Use:   "explain TYPE [PROPERTY]",
		Short: "Show what is known of a resource type or a property, and from where",
		Long: `Explain prints the facts on which reviews rest: defaults, conflicts, replacement, what the
provider reads back and sends, the import id, and fixes in its releases. They come from the
built-in catalog, what you learned or probed, any schemas given, and the team's rules.
TYPE is a Terraform type or a Pulumi token.`,
		Example: `  settle explain aws_autoscaling_group
  settle explain aws_db_instance skip_final_snapshot
  settle explain aws:ec2/instance:Instance rootBlockDevice.volumeSize
  settle explain azure-native:storage:StorageAccount --schema azure-native.json`,
		Args:              usageArgs(cobra.RangeArgs(1, 2)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, args []string) error {
			property := ""
			if len(args) == 2 {
				property = args[1]
			}
			text, err := diffengine.Explain(args[0], property, src.options())
			if err != nil {
				return err
			}
			return a.print(text)
		},
	}
	command.Flags().StringVar(&src.rules, "rules", "", "include the team's rules `FILE` (default: the nearest "+rulesName+")")
	command.Flags().StringArrayVar(&src.schemas, "schema", nil, "include a provider or package schema `FILE` (repeatable)")
	return command
}
