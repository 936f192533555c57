package report

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"example.com/settle/export/internal/folder"
	"example.com/settle/model"
)

// nextStep is Markdown of settle's own, and a command for the user's shell. Only paths that the
// user gave go into a command; nothing from a diff or a review does.
type nextStep struct{ text, command string }

func (n Next) steps() []nextStep {
	steps := []nextStep{{text: "Go to the folder in which you run " + code(n.Engine) + "."}}
	if n.ProgramDir != "" {
		steps[0] = nextStep{"Go to the program.", "cd " + shellWord(n.ProgramDir)}
	}
	if n.Engine == "terraform" && n.Session.Engine == "" {
		steps[0].text += " With OpenTofu, type `tofu` for `terraform` throughout."
	}
	if n.State != nil {
		steps = append(steps, n.backUp())
	}
	apply := "git apply -p1 --whitespace=nowarn "
	if n.PatchRoot != "" {
		apply = "git -C " + shellWord(n.PatchRoot) + strings.TrimPrefix(apply, "git")
	}
	switch patch := n.path(folder.PatchName); {
	case n.Written && n.Patched:
		steps = append(steps, nextStep{text: "The program has been edited in place. To undo that: " + foreignCode(apply+"--reverse "+patch)})
	case n.Written:
		steps = append(steps, nextStep{text: "The program has been edited in place."})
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

func (n Next) preview() nextStep {
	step, others := nextStep{"Look at the new diff. Apply it only if it holds nothing but what you chose.", n.Engine + " plan"}, "workspaces"
	if n.Session.Tool == model.Pulumi {
		step.command, others = "pulumi preview --diff", "stacks"
	}
	if n.Written || n.Patched {
		step.text += " If other " + others + " run this code, the edits reach them too."
	}
	return step
}

func (n Next) path(name string) string { return shellWord(filepath.Join(n.OutDir, name)) }

// backUp names the backup after the edit, so that a later round does not overwrite it.
func (n Next) backUp() nextStep {
	sum := sha256.Sum256(n.State)
	backup := n.path(fmt.Sprintf("backup-%x.json", sum[:4]))
	step := nextStep{
		"Back up the state. The backup and `state.json` may hold secrets: keep them out of version control.",
		n.Engine + " state pull > " + backup,
	}
	if n.Session.Tool == model.Pulumi {
		step.command = "pulumi stack export --file " + backup
		if n.Stack != "" {
			step.text = "Make sure that the stack " + foreignCode(n.Stack) + " is selected. " + step.text
		}
	}
	if runtime.GOOS != "windows" {
		step.command = "(umask 077 && " + step.command + ")"
	}
	return step
}

func (n Next) putState() nextStep {
	if n.Session.Tool == model.Pulumi {
		return nextStep{
			"Import the edited state. It replaces the stack's state unchecked, so if the stack has been updated " +
				"since you exported it for settle, start again with a new export.",
			"pulumi stack import --file " + n.path(folder.StateName),
		}
	}
	return nextStep{
		"Push the edited state. Saved plans become stale. If the push is refused, the state has moved on: " +
			"do not force it, but start again with a new pull.",
		n.Engine + " state push " + n.path(folder.StateName),
	}
}

// shellWord quotes a path for a POSIX shell, or on Windows for PowerShell.
func shellWord(path string) string {
	needsQuotes := strings.ContainsFunc(path, func(r rune) bool {
		return !strings.ContainsRune("_-./:", r) && (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	})
	switch {
	case !needsQuotes:
		return path
	case runtime.GOOS == "windows":
		return "'" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’").Replace(path) + "'"
	default:
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
}
