package cli

import (
	"github.com/spf13/cobra"

	"example.com/settle/internal/base/atomicfile"
)

func (a *app) rootCommand() *cobra.Command {
	var options reviewOptions
	root := &cobra.Command{
		Use:   "settle [INPUT...]",
		Short: "Review the diff that follows an import into Pulumi, Terraform or OpenTofu",
		Long: `settle shows which differences in an import's diff would touch your cloud, and writes the
edits that make the import change nothing you did not choose. It never applies.

INPUT is a plan or preview (JSON or pasted text), a run's errors, a state, a saved review, or -
for standard input; the form is told from the content. With none, settle reads a pipe, or else
runs the preview of the program in this folder. If standard output is no terminal, it prints a
report in place of the screen.`,
		Example: `  # Try it on a built-in import
  settle demo

  # Terraform or OpenTofu
  terraform plan -out=tfplan && terraform show -json tfplan > plan.json
  settle plan.json --program .

  # Pulumi, with the state so that values can be recorded in it
  pulumi stack export > state.json
  pulumi preview --json | settle --program . --state state.json

  # Go on with a saved review, or carry its decisions over to a new diff
  settle plan.review.json --program .
  settle plan.json --session plan.review.json --program .

  # Walk through a state
  settle state.json`,
		Version: versionText(),
		Args:    cobra.ArbitraryArgs,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			notice, err := atomicfile.Recover()
			if notice != "" {
				a.sayf("%s", notice)
			}
			return err
		},
		RunE: func(command *cobra.Command, args []string) error {
			options.inputs, options.startsSession = args, terminalOf(a.stdout) != nil
			_, err := a.runReview(command.Context(), options)
			return err
		},
	}
	options.addFlags(root)
	options.addScreenFlags(root)
	root.AddCommand(a.demoCommand())
	root.AddCommand(a.reportCommand(), a.shareCommand())
	root.AddCommand(a.tidyCommand(), a.solveCommand(), a.exportCommand(), a.verifyCommand(), a.checkStateCommand())
	root.AddCommand(a.learnCommand(), a.probeCommand(), a.explainCommand())
	a.addCompletion(root)
	return root
}

// addCompletion adds Cobra's completion command, with examples as every other command has.
func (a *app) addCompletion(root *cobra.Command) {
	examples := map[string]string{
		"bash":       "  source <(settle completion bash)",
		"zsh":        `  settle completion zsh > "${fpath[1]}/_settle"`,
		"fish":       "  settle completion fish > ~/.config/fish/completions/settle.fish",
		"powershell": "  settle completion powershell | Out-String | Invoke-Expression",
	}
	root.SetOut(a.stdout) // the command keeps the writer that it is made with
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"}) // it was just added
	completion.Example = examples["bash"] + "\n" + examples["zsh"]
	for _, shell := range completion.Commands() {
		shell.Example = examples[shell.Name()]
	}
}
