package cli

import (
	"context"
	"errors"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/settle/export"
	"example.com/settle/model"
)

var (
	reportFormats = []string{"text", "json", "markdown", "html", "sarif"}
	gateLevels    = []string{"none", "update", "replace", "undecided"}
)

func (a *app) reportCommand() *cobra.Command {
	var src sources
	var format, failOn string
	command := &cobra.Command{
		Use:   "report INPUT...",
		Short: "Print the verdict, the findings and the decisions",
		Long: "Print what applying the diff would replace, update or fail on, then each finding with its decision and notes.\n\n" +
			"--fail-on update and replace look at the diff as it is, whatever has been decided. A run that fails\n" +
			"trips both, and a deletion counts as a replacement. --fail-on undecided lets through what a saved\n" +
			"review accepted, and fails on its edits until they are made.",
		Example: `  settle report plan.json
  settle report review.json --format html > review.html
  settle report plan.json --session review.json --program . --format sarif --fail-on undecided
  pulumi preview --json | settle report - --format markdown --fail-on update`,
		RunE: func(command *cobra.Command, args []string) error {
			if !slices.Contains(reportFormats, format) {
				return usageErrorf("--format takes text, json, markdown, html or sarif, not %q", format)
			}
			if !slices.Contains(gateLevels, failOn) {
				return usageErrorf("--fail-on takes none, update, replace or undecided, not %q", failOn)
			}
			src.inputs = args
			defer paceCollector(src)()
			review, err := a.loadGiven(command.Context(), src)
			if err != nil {
				return err
			}
			if err := a.printReport(command.Context(), export.Format(format), review); err != nil {
				return err
			}
			switch {
			case failOn == "none":
				return nil
			case review.session.StateOnly:
				return gateErrorf("--fail-on %s cannot pass, as a state does not show what the next run does: "+
					"give a plan or preview (`show -json` prints the state unless it is given the plan's file)", failOn)
			case failOn == "undecided":
				return gateOnUndecided(review)
			}
			var level model.Effect
			_ = level.UnmarshalText([]byte(failOn)) // it is one of gateLevels
			return gate(level, review.session)
		},
	}
	src.addFlags(command)
	choiceFlag(command, &format, "format", reportFormats, "text, json, markdown, html or sarif")
	choiceFlag(command, &failOn, "fail-on", gateLevels, "exit with 3 on: none (never), update or graver, replace, or undecided (what no review accepted)")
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
	a.sayEach(review.notices)
	return review, nil
}

// choiceFlag adds a flag that the shell can complete, with the first choice as its default.
func choiceFlag(command *cobra.Command, value *string, name string, choices []string, usage string) {
	command.Flags().StringVar(value, name, choices[0], usage)
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// printReport writes to standard output. A reader that leaves early, as head does, is no failure,
// so that --fail-on still has its say.
func (a *app) printReport(ctx context.Context, format export.Format, review *loaded) error {
	err := interruptibly(ctx, func() error { return export.Report(a.stdout, format, review.session, review.workspace) })
	if !errors.Is(err, syscall.EPIPE) {
		return err
	}
	return nil
}
