package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/settle/diffengine"
	"example.com/settle/export"
	"example.com/settle/internal/app/engine"
	"example.com/settle/internal/app/solve"
	"example.com/settle/model"
)

func (a *app) solveCommand() *cobra.Command {
	var options exportOptions
	command := &cobra.Command{
		Use:   "solve",
		Short: "Plan, take the suggestions and plan again, until the import changes nothing",
		Long: `Runs your engine on a temporary copy of the program, makes the suggested edits there, and
plans again, until no edit is left to try. An edit that makes things worse is dropped.

The result is one patch, and NEXT.md with whatever is left to do by hand. Only --write touches
the program, at the end. Nothing is applied and no backend is written. The exit code is 0 if the
import is settled, and 3 if something is left.`,
		Example: `  # In the program's folder: look at the patch first, or have it written
  settle solve
  settle solve --write

  # One environment of a repository with shared modules
  settle solve --program envs/prod --root . --var-file prod.tfvars --write

  # Keep the decisions of a review
  settle solve --stack prod --session settle.review.json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return usageErrorf("solve makes its own diff and takes no input: if %[1]s is a review or an answer, "+
				"pass --session %[1]s; name the program's folder with --program", args[0])
		},
		RunE: func(command *cobra.Command, _ []string) error { return a.runSolve(command.Context(), options) },
	}
	options.addFlags(command)
	options.addOutputFlags(command)
	return command
}

func (a *app) runSolve(ctx context.Context, options exportOptions) error {
	options.program = cmp.Or(options.program, ".")
	tool, ok := engine.Project(options.program)
	if !ok {
		return usageErrorf("%s holds no Pulumi, Terraform or Terragrunt program to solve; pass --program DIR", options.program)
	}
	if err := cmp.Or(options.locate(), export.CheckFolder(options.out, options.state)); err != nil {
		return err
	}
	saved, err := a.savedReviews(ctx, options.sources)
	if err != nil {
		return err
	}
	options.stacks = engine.ListStacks(ctx, options.program)
	say := func(line string) { a.sayf("%s", line) }
	result, unplanned, err := options.solve(ctx, solve.Job{Saved: saved, Progress: say}, tool)
	if err != nil {
		return err
	}
	if err := stoppedWithNothing(result); err != nil {
		return err
	}
	// What was interrupted or has failed is kept in the folder, and the program stays as it is.
	options.write = options.write && result.Stopped == nil
	if err := result.Bundle.Write(options.out, options.write); err != nil {
		return err
	}
	if err := a.print(solveSummary(result, unplanned, options)); err != nil {
		return err
	}
	switch {
	case errors.Is(result.Stopped, context.Canceled):
		return errors.New("interrupted; the program is as it was, and the finished rounds are in " + options.out)
	case result.Stopped != nil:
		return fmt.Errorf("%w; the program is as it was, and the finished rounds are in %s", result.Stopped, options.out)
	case !result.NothingLeft():
		return gateErrorf("the import is not settled yet")
	case !result.Settled():
		return gateErrorf("the backend did not confirm the given state, so the import is not known to be settled")
	default:
		return nil
	}
}

// stoppedWithNothing returns the error of a run that ended before any round, whose empty export must not replace an earlier one.
func stoppedWithNothing(result *solve.Result) error {
	const left = "no round was finished, so nothing was written"
	switch {
	case result.Stopped == nil || len(result.Steps) > 0:
		return nil
	case errors.Is(result.Stopped, context.Canceled):
		return errors.New("interrupted; " + left)
	default:
		return fmt.Errorf("%w; %s", result.Stopped, left)
	}
}

// savedReviews reads the review that --session names, if any.
func (a *app) savedReviews(ctx context.Context, src sources) ([]*model.Session, error) {
	if src.session == "" {
		return nil, nil
	}
	in := &inputs{app: a}
	defer in.close()
	if err := in.openSession(ctx, src.session); err != nil {
		return nil, err
	}
	return []*model.Session{in.reviews[0].session}, diffengine.Withhold(in.reviews[0].session, src.options())
}

// solve runs the loop on a copy of the program. It also says who else runs the edited code.
func (s sources) solve(ctx context.Context, job solve.Job, tool model.Tool) (result *solve.Result, unplanned string, err error) {
	workspace, err := s.openWorkspace(tool)
	if err != nil {
		return nil, "", err
	}
	reviewed := &model.Session{Tool: tool}
	if job.Review != nil {
		reviewed = job.Review
	} else if len(job.Saved) > 0 && job.Saved[0].Shared == nil {
		reviewed.Engine, reviewed.Stack, reviewed.Run.Workspace = job.Saved[0].Engine, job.Saved[0].Stack, job.Saved[0].Run.Workspace
	}
	copied, err := engine.NewCopy(ctx, reviewed, s.programToCopy(ctx, workspace), job.Progress)
	if err != nil {
		return nil, "", err
	}
	defer copied.Close()
	copied.Quiet()

	job.State = workspace.GivenState()
	job.Preview, job.CheckTarget, job.Classify = copied.Preview, copied.CheckTarget, s.classifyRun(tool)
	job.Open = func(files map[string][]byte) (*export.Workspace, error) { return s.openEdited(tool, files) }
	if result, err = solve.Run(ctx, job); err != nil {
		return nil, "", err
	}
	if result.Stopped == nil && result.Plans > 0 {
		result.Stopped = copied.CheckUnchanged(ctx)
	}
	unplanned = copied.Unplanned(result.Last, result.Bundle.Files())
	if result.Run != nil {
		unplanned = strings.TrimSpace(unplanned + "\n" + copied.PlaceRemark(result.Last))
	}
	replacing := workspace.ScriptedConfig(result.Last.Stack)
	if replacing != "" && result.Stopped == nil && os.Getenv(configFileOption) == "" {
		result.Stopped = fmt.Errorf("%s deploys this stack with a --config-file that the previews did not have; name it in %s and solve again", replacing, configFileOption)
	}
	return result, unplanned, nil
}

// configFileOption is how the environment gives Pulumi a --config-file.
const configFileOption = "PULUMI_OPTION_CONFIG_FILE"
