package cli

import (
	"io"

	"github.com/spf13/cobra"

	"example.com/settle/export"
)

func (a *app) checkStateCommand() *cobra.Command {
	var backup string
	command := &cobra.Command{
		Use:   "check-state FINGERPRINT",
		Short: "Fail unless the piped state is the one that an export edited",
		Long: `The commands in NEXT.md use this, so that an edited state never replaces one that has moved on,
or one of another stack or workspace. NEXT.md has the fingerprint.`,
		Example: `  pulumi stack export | settle check-state 6f1c0e5d2b7a49c38e0d41aa --backup settle-export &&
    pulumi stack import --file settle-export/state.json`,
		Args: usageArgs(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			if !a.stdinHasData() {
				return usageErrorf("pipe in the output of `pulumi stack export` or `terraform state pull`")
			}
			var data []byte
			if err := interruptibly(command.Context(), func() (err error) {
				data, err = io.ReadAll(io.LimitReader(a.stdin, export.LargestState+1))
				return err
			}); err != nil {
				return err
			}
			kept, err := export.CheckBackend(data, args[0], backup)
			if err == nil && kept != "" {
				a.sayf("The state is the one that was edited. Its backup is %s", kept)
			}
			return err
		},
	}
	command.Flags().StringVar(&backup, "backup", "", "keep a copy of the state in this `DIR`, where git ignores it")
	_ = command.MarkFlagDirname("backup") // fails only for a flag that does not exist
	return command
}
