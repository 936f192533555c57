package export

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"example.com/settle/export/internal/edit"
	"example.com/settle/export/internal/folder"
	"example.com/settle/export/internal/state"
	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

// CheckTarget is the Target guard of every command that loads a diff, and of an export: the project, the stack or workspace and the state
// are those that the diff saw. The editors check that the code still gives each planned value, Write
// that no file has changed since it was read, and the commands in NEXT.md that the backend has not moved on.
func (w *Workspace) CheckTarget(session *model.Session) error {
	if err := w.CheckProgram(session); err != nil {
		return err
	}
	return w.CheckState(session)
}

// CheckProgram returns an error if the program is read as another project, stack or workspace than the
// session's diff is of. The places and edits that it gave would be another environment's.
func (w *Workspace) CheckProgram(session *model.Session) error {
	if named := w.options.Stack; named != "" && session.Stack != "" && model.StackName(named) != model.StackName(session.Stack) {
		return fmt.Errorf("the diff is of the stack %q, but --stack names %q", session.Stack, named)
	}
	if project := w.projectName(); project != "" && session.Project != "" && project != session.Project {
		return fmt.Errorf("the diff is of the project %q, but %s holds %q; give --program the folder in which the diff was made",
			session.Project, w.programDir, project)
	}
	if was, now := session.Run.Workspace, w.selectedWorkspace(); was != "" && now != "" && was != now {
		return fmt.Errorf("the diff is of the workspace %q, but %q is selected in %s; select that one, or set TF_WORKSPACE", was, now, w.programDir)
	}
	if was, now := session.Run.Selected, w.selectedWorkspace(); was != "" && now != "" && was != now {
		return fmt.Errorf("the diff was made or reviewed in the workspace %q, but %q is selected in %s; select that one, "+
			"or if the diff is of this one and its log names no other, set TF_WORKSPACE and name the diff beside the review", was, now, w.programDir)
	}
	return nil
}

// Bind has a session that names no workspace keep one: that of an earlier review of the same diff, unless
// TF_WORKSPACE overrules it, or else the selected one. A plan that only imports looks the same in any empty workspace.
func (w *Workspace) Bind(session *model.Session, earlier ...*model.Session) {
	run := &session.Run
	if session.Shared != nil || cmp.Or(run.Workspace, run.Selected) != "" {
		return
	}
	named := os.Getenv("TF_WORKSPACE") != "" && w.programDir != ""
	for _, review := range earlier {
		if was := cmp.Or(review.Run.Workspace, review.Run.Selected); !named && was != "" && session.SameDiff(review) {
			run.Selected = was
			return
		}
	}
	if _, err := os.Stat(paths.DataDir(w.programDir)); named || err == nil { // before init, nothing has been selected
		run.Selected = w.selectedWorkspace()
	}
}

// outdated says why a value is not to be recorded, if the program has come to give another. A destroy goes by the state's.
func (w *Workspace) outdated(e edit.Edit) string {
	if e.Op != edit.Record || !e.Value.Kind().Scalar() {
		return ""
	}
	configured, found := w.Configured(e.Resource)
	if !found {
		return ""
	}
	now := configured.At(e.Path)
	if program, ok := (*w.program.Load()).(edit.Evaluator); ok && !now.Known() && !now.Unset() {
		now = program.Evaluated(e.Resource).At(e.Path)
	} else if w.tool == model.Terraform && len(e.Path) == 1 && now.Kind() == model.Absent && wasWritten(e) {
		return "The program no longer sets it. Make the diff again."
	}
	if now.Kind() == e.Value.Kind() && !now.Equal(e.Value) {
		return "The program now gives it another value than the diff shows. Make the diff again."
	}
	return ""
}

// wasWritten reports whether the diff shows that the program set an edit's property.
func wasWritten(e edit.Edit) bool {
	return slices.ContainsFunc(e.Resource.Findings, func(f *model.Finding) bool {
		return slices.ContainsFunc(f.Properties, func(p model.Property) bool { return p.Origin == model.OriginProgram && slices.Equal(p.Path, e.Path) })
	})
}

// LargestState is the size, in bytes, past which a state is refused.
const LargestState = 2 << 30

// CheckBackend returns an error unless current, the backend's state, is the one that an export's
// NEXT.md gives the fingerprint of. Given a folder, which must not hold another export by now, it then keeps
// a backup there, and returns its name.
func CheckBackend(current []byte, fingerprint, backupDir string) (backup string, err error) {
	if int64(len(current)) > LargestState {
		return "", errors.New("the state is larger than 2 GiB")
	}
	if err := state.CheckFingerprint(current, fingerprint); err != nil {
		return "", fmt.Errorf("this is not the state that was edited: %w. Do not put state.json in its place; "+
			"unless that is done already, check the selected stack or workspace, or make the state and the diff again", err)
	}
	if backupDir == "" {
		return "", nil
	}
	if folder.OfAnotherState(backupDir, fingerprint) {
		return "", fmt.Errorf("a later export has replaced the one in %s that this command is from. "+
			"Do not put its state.json in place with this command; follow the %s that is there now, or export again", backupDir, folder.NextName)
	}
	return folder.BackUp(backupDir, current)
}

// IsGivenState reports whether the backend's state is the one that the workspace was given. It
// returns an error if backend is no state.
func (w *Workspace) IsGivenState(backend []byte) (bool, error) {
	if w.given == nil {
		return false, nil
	}
	err := state.CheckFingerprint(backend, w.given.Fingerprint())
	if errors.Is(err, state.ErrMovedOn) {
		return false, nil
	}
	return err == nil, err
}

// selectedWorkspace returns the one in which the editor evaluates a Terraform program, or "".
func (w *Workspace) selectedWorkspace() string {
	if w.programDir == "" || w.tool != model.Terraform {
		return ""
	}
	return paths.SelectedWorkspace(w.programDir)
}

func (w *Workspace) projectName() string {
	if w.programDir == "" || w.tool != model.Pulumi {
		return ""
	}
	return paths.ProjectIn(w.programDir).Name
}
