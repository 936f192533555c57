package report

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/settle/export/internal/folder"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/shell"
	"example.com/settle/model"
)

// nextStep is Markdown of settle's own, and a command for the user's shell. Only paths that the
// user gave go into a command; from a diff or a review, only a stack's plain name does.
type nextStep struct{ text, command string }

func (n Next) steps() []nextStep {
	steps := []nextStep{{text: "Go to the folder in which you run " + code(n.Engine) + "."}}
	if n.ProgramDir != "" {
		steps[0] = nextStep{"Go to the program.", "cd " + shell.Word(n.ProgramDir)}
	}
	if n.Session.Stack != "" && n.stackFlag() == "" {
		steps[0].text += " Make sure that the stack " + foreignCode(n.Session.Stack) + " is selected."
	} else if n.Session.Stack != "" && n.Stack == "" {
		steps[0].text += " If the stack is not in your default organisation, put its own before the name."
	}
	switch workspace := cmp.Or(n.Session.Run.Workspace, n.Session.Run.Selected); {
	case workspace == "" || workspace == "default":
	case n.OffTarget != "" && n.Session.Run.Workspace == "": // the selected one may be the mistake
		steps[0].text += " Select the diff's own workspace, which may not be " + foreignCode(workspace) + ": see the last step."
	default:
		steps[0].text += " Make sure that the workspace " + foreignCode(workspace) + " is selected."
	}
	if n.Engine == "terraform" && n.Session.Engine == "" {
		steps[0].text += " With OpenTofu, type `tofu` for `terraform` throughout."
	}
	if n.State != nil {
		steps = append(steps, nextStep{
			"Check that the state is still the one that was edited. If this fails, make the state and the diff again.", n.checkState(),
		})
	}
	switch apply, patch := gitApply(n.PatchRoot), n.path(folder.PatchName); {
	case n.Written && n.Patched:
		steps = append(steps, nextStep{text: "The program has been edited in place. To undo that: " + foreignCode(apply+"--reverse "+patch)})
	case n.Written:
		steps = append(steps, nextStep{text: "The program has been edited in place. No patch can undo that, " +
			"but " + foreignCode(n.path(folder.RecordName)) + " shows the lines that changed, without their secrets."})
	case n.Patched:
		steps = append(steps, nextStep{"Apply the patch. This works inside a repository or outside one.", apply + patch})
	}
	if n.Misaligned && n.Engine != "terragrunt" && (n.Written || n.Patched) {
		steps = append(steps, nextStep{"Line the code up again, as settle leaves the lines around an edit alone.", n.Engine + " fmt -recursive"})
	}
	if len(n.ByHand) > 0 {
		steps = append(steps, nextStep{text: `Work through "To do by hand" below.`})
	}
	if n.State != nil {
		steps = append(steps, n.putState())
	}
	return append(steps, n.preview())
}

// gitApply starts the command for a patch that applies in dir, or else in the current folder.
func gitApply(dir string) string {
	const apply = " apply -p1 --whitespace=nowarn "
	if dir == "" {
		return "git" + apply
	}
	return "git -C " + shell.Word(dir) + apply
}

// undoEarlier names the folder in each command, as they are run apart from the steps.
func (n Next) undoEarlier() string {
	var commands []string
	for _, name := range n.Undoable {
		commands = append(commands, gitApply(cmp.Or(n.PatchRoot, n.ProgramDir))+"--reverse "+n.path(name))
	}
	return strings.Join(commands, "\n")
}

func (n Next) preview() nextStep {
	step, others := nextStep{"Look at the new diff. Apply it only if it holds nothing but what you chose.", n.Engine + " plan"}, "workspaces"
	if n.Session.Tool == model.Pulumi {
		step.command, others = "pulumi preview --diff"+n.stackFlag(), "stacks"
	}
	if n.OffTarget != "" && len(n.VarFiles) == 0 {
		step.text += " " + foreignProse(n.OffTarget)
		return step
	}
	if n.OffTarget != "" {
		step.text += " Put the diff's own var file for `VAR_FILE`. " + foreignProse(n.OffTarget)
		step.command += " -var-file VAR_FILE"
		return step
	}
	for _, name := range n.VarFiles {
		if n.Engine == "terragrunt" { // it runs the engine in another folder
			name = filepath.Join(n.ProgramDir, name)
		}
		step.command += " -var-file " + shell.Word(name)
	}
	if n.Written || n.Patched {
		step.text += " The edits of values leave alone the other " + others + " that settle sees, and may reach any that it does not."
	}
	return step
}

func (n Next) path(name string) string { return shell.Word(filepath.Join(n.OutDir, name)) }

// stackName matches the names that Pulumi allows, but for one that would read as a flag.
var stackName = lazy.Regexp(`^\w[\w.-]*$`)

// stackFlag names the stack as the user gave it, which may be with its organisation, or else as the diff does.
func (n Next) stackFlag() string {
	switch {
	case n.Stack != "":
		return " --stack " + shell.Word(n.Stack)
	case stackName().MatchString(n.Session.Stack):
		return " --stack " + n.Session.Stack
	default:
		return ""
	}
}

// checkState returns a command that fails unless the backend's state is the given one.
func (n Next) checkState() string {
	pull, settle := n.Engine+" state pull", shell.Word(n.Settle)
	if n.Session.Tool == model.Pulumi {
		pull = "pulumi stack export" + n.stackFlag()
	}
	if runtime.GOOS == "windows" && strings.HasPrefix(settle, "'") {
		settle = "& " + settle
	}
	return pull + " | " + settle + " check-state " + n.Fingerprint
}

// putState checks again in the same line, so that it stops by itself however it is run.
func (n Next) putState() nextStep {
	step := nextStep{
		"Back up the state and put the edited one in its place. This stops if the state has moved on. " +
			"Both files may hold secrets: git ignores them, and you can remove them once the new diff is right.",
		n.checkState() + " --backup " + shell.Word(n.OutDir) + " && ",
	}
	if n.Session.Tool == model.Pulumi {
		if slices.ContainsFunc(n.Session.Resources, func(r *model.Resource) bool { return r.State != nil && r.State.Pending != "" }) {
			step.text += " **Pulumi's import drops every pending operation, whatever you decided.** " +
				"First look in the cloud whether each got through: an object that one created would be left unmanaged."
		}
		step.command += "pulumi stack import" + n.stackFlag() + " --file " + n.path(folder.StateName)
	} else {
		step.text += " Saved plans become stale."
		step.command += n.Engine + " state push " + n.path(folder.StateName)
	}
	return step
}
