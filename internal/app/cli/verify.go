package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/settle/internal/app/engine"
	"example.com/settle/internal/app/store"
	"example.com/settle/internal/base/printable"
	"example.com/settle/model"
)

type verifyOptions struct {
	sources
	suggested bool
	out       string
}

func (a *app) verifyCommand() *cobra.Command {
	var options verifyOptions
	command := &cobra.Command{
		Use:   "verify REVIEW",
		Short: "Try a review's edits with your own pulumi, tofu, terraform or terragrunt",
		Long: `Makes the edits on a temporary copy of the program and the state, previews that, and
reports each finding as gone, still there or new. It exits with 3 if the preview fails, anything
became more destructive or something new blocks. Other Pulumi stacks that run edited code are
previewed too.

The preview needs your usual credentials and variables. Nothing is applied, and your
program and backend stay as they are.`,
		Example: `  # In the program's folder
  settle verify review.json

  # With edits of the state, keeping the new diff and its decisions
  settle verify review.json --program infra --state state.json --out after.json

  # Would the suggestions settle this plan?
  settle verify plan.json --suggested --var-file prod.tfvars`,
		Args: usageArgs(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			options.inputs = args
			return a.runVerify(command.Context(), options)
		},
	}
	options.addFlags(command)
	command.Flags().BoolVar(&options.suggested, "suggested", false, "take the suggestion for whatever is undecided")
	command.Flags().StringVar(&options.out, "out", "", "save the new diff, with the decisions carried over, as a review `FILE`")
	return command
}

func (a *app) runVerify(ctx context.Context, options verifyOptions) error {
	if _, ok := engine.Project("."); ok && options.program == "" {
		options.program = "."
	}
	l, err := a.loadDecided(ctx, options.sources, options.suggested)
	switch {
	case err == nil && l.session.Shared != nil:
		return errors.New("this review was made for sharing, so its names and values are stand-ins; " +
			"name it after the diff or review that it was made from: settle verify ORIGINAL SHARED")
	case options.program == "":
		return usageErrorf("this folder holds no program to verify; pass --program DIR")
	case err != nil:
		return err
	}
	if options.out != "" {
		if err := store.New(options.out).Check(l.session); err != nil {
			return err
		}
	}
	verification, err := l.verify(ctx, l.session, func(line string) { a.sayf("%s", line) })
	if err != nil {
		return err
	}
	var saveErr error
	if options.out != "" && verification.Session != nil {
		_, saveErr = store.New(options.out).Save(verification.Session)
	}
	if err := errors.Join(a.print(verificationText(verification)), saveErr); err != nil {
		return err
	}
	switch {
	case verification.Failure != "":
		return gateErrorf("verification failed: %s", verification.Failure)
	case !verification.Passed():
		return gateErrorf("verification failed: %s, so do not apply these edits", faultOf(verification))
	default:
		return nil
	}
}

// verify tries a session's edits with the engine. It only reads session, and the results point at
// its findings.
func (l *loaded) verify(ctx context.Context, session *model.Session, progress engine.Progress) (*engine.Verification, error) {
	if l.workspace.ProgramDir() == "" {
		return nil, errors.New("verifying needs the program; pass --program DIR")
	}
	bundle, err := l.workspace.Bundle(session)
	if err != nil {
		return nil, err
	}
	state, _ := bundle.State()
	trial := engine.Trial{
		Session: session, Program: l.sources.programToCopy(ctx, l.workspace), Edits: engine.Edits{Files: bundle.Files(), State: state},
		Classify: l.sources.classifyRun(session.Tool),
	}
	verification, err := engine.Verify(ctx, trial, progress)
	if err != nil || verification.Session == nil {
		return verification, err
	}
	edited, err := l.sources.openEdited(session.Tool, trial.Files)
	if err != nil {
		return nil, err
	}
	edited.WarnOfScripts(verification.Session)
	return verification, nil
}

func verificationText(v *engine.Verification) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	counts := map[engine.Status]int{}
	for _, result := range v.Results {
		counts[result.Status]++
		fmt.Fprintf(table, "%s\t%s\t%s\t%s%s\n", result.Status, result.Effect,
			printable.Line(result.Address), printable.Line(result.Title), remarkOn(result))
	}
	_ = table.Flush() // it writes to memory
	if len(v.Results) > 0 {
		out.WriteString("\n")
	}
	fmt.Fprintf(&out, "%d gone, %d still there, %d new", counts[engine.Gone], counts[engine.StillThere], counts[engine.New])
	if untried := counts[engine.Untried]; untried > 0 {
		fmt.Fprintf(&out, ", %d not tried", untried)
	}
	switch {
	case v.Failure != "":
		out.WriteString(". The preview failed.\n")
	case !v.Passed():
		out.WriteString(". Do not apply these edits as they are.\n")
	default:
		if out.WriteString(". "); v.Unconfirmed {
			out.WriteString("What applying does is not confirmed.\n")
		} else {
			out.WriteString(outlookOf(v.Session) + "\n")
		}
		for _, line := range doubtLines(v.Session) {
			out.WriteString("  " + printable.Line(line) + "\n")
		}
	}
	for _, remark := range v.Remarks() {
		out.WriteString(remark + "\n")
	}
	return out.String()
}

// outlookOf says what applying the new diff does.
func outlookOf(after *model.Session) string {
	switch verdict := after.Verdict(); {
	case verdict.Effect() == model.EffectNone:
		return "With these edits, applying leaves the cloud as it is."
	case verdict.Replace+verdict.Blocks+verdict.Update == 0:
		return "No change of the cloud is shown, but a warning may hide one."
	default:
		return "With these edits, applying would still touch the cloud."
	}
}

// faultOf says why a verification whose preview ran has failed.
func faultOf(v *engine.Verification) string {
	if slices.ContainsFunc(v.Results, func(result engine.Result) bool { return result.Worse && !result.Elsewhere }) {
		return "something became more destructive or blocks"
	}
	return "another stack would change"
}

func remarkOn(result engine.Result) string {
	switch {
	case result.Worse && result.Elsewhere && result.Effect != model.EffectBlocks:
		return "  CHANGES ANOTHER STACK"
	case result.Altered:
		return "  NOT THE CHANGE THAT WAS ACCEPTED"
	case result.Worse && result.Effect == model.EffectBlocks:
		return "  BLOCKS"
	case result.Worse:
		return "  MORE DESTRUCTIVE"
	case result.Status != engine.StillThere:
		return ""
	case result.Finding.Decision == nil:
		return "  (undecided)"
	case result.Finding.Decision.Method == model.Accept:
		return "  (accepted)"
	case result.Typed:
		return "  (applying sends the value that was typed)"
	default:
		return "  (its edit did not end it, or is to be made by hand)"
	}
}
