package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/settle/export"
	"example.com/settle/model"
)

var (
	reportFormats = []string{"text", "json", "markdown", "html"}
	gateLevels    = []string{"none", "update", "replace"}
)

func (a *app) reportCommand() *cobra.Command {
	var src sources
	var format, failOn string
	command := &cobra.Command{
		Use:   "report INPUT...",
		Short: "Print the verdict, the findings and the decisions",
		Long: "Print what applying the diff would replace, update or fail on, then each finding with its decision and notes.\n\n" +
			"--fail-on looks at the diff as it is, whatever has been decided. A run that fails trips both\n" +
			"levels, and a deletion counts as a replacement.",
		Example: `  settle report plan.json
  settle report review.json --format html > review.html
  pulumi preview --json | settle report - --format markdown --fail-on update`,
		RunE: func(command *cobra.Command, args []string) error {
			if !slices.Contains(reportFormats, format) {
				return usageErrorf("--format takes text, json, markdown or html, not %q", format)
			}
			if !slices.Contains(gateLevels, failOn) {
				return usageErrorf("--fail-on takes none, update or replace, not %q", failOn)
			}
			src.inputs = args
			review, err := a.loadGiven(command.Context(), src)
			if err != nil {
				return err
			}
			if err := a.printReport(export.Format(format), review); err != nil {
				return err
			}
			return gate(model.Effect(failOn), review.session)
		},
	}
	src.addFlags(command)
	choiceFlag(command, &format, "format", reportFormats, "text, json, markdown or html")
	choiceFlag(command, &failOn, "fail-on", gateLevels, "exit with 3 if the diff has this effect or a graver one: none (never), update or replace")
	return command
}

// loadGiven loads a review from inputs that are named or piped in, and says what any merge did.
func (a *app) loadGiven(ctx context.Context, src sources) (*loaded, error) {
	if len(src.inputs) == 0 && src.session == "" && !a.stdinHasData() {
		return nil, usageErrorf("name a diff, a state or a review, or - for standard input")
	}
	review, err := a.load(ctx, src, nil)
	if err != nil {
		return nil, err
	}
	for _, notice := range review.notices {
		a.sayf("%s", notice)
	}
	return review, nil
}

// choiceFlag adds a flag that the shell can complete, with the first choice as its default.
func choiceFlag(command *cobra.Command, value *string, name string, choices []string, usage string) {
	command.Flags().StringVar(value, name, choices[0], usage)
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// printReport writes to standard output. A reader that leaves early, as head does, is no failure,
// and must not end the process before --fail-on has had its say.
func (a *app) printReport(format export.Format, review *loaded) error {
	closed := make(chan os.Signal, 1)
	signal.Notify(closed, syscall.SIGPIPE)
	defer signal.Stop(closed)
	if err := export.Report(a.stdout, format, review.session, review.workspace); !errors.Is(err, syscall.EPIPE) {
		return err
	}
	return nil
}

func gate(level model.Effect, session *model.Session) error {
	if v := session.Verdict(); v.Reaches(level) {
		return gateErrorf("--fail-on %s was reached: %d replace, %d blocks, %d update; warnings that may hide more: %d",
			level, v.Replace, v.Blocks, v.Update, v.Warnings)
	}
	return nil
}
