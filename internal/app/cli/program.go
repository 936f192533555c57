package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/settle/diffengine"
	"example.com/settle/export"
	"example.com/settle/internal/app/engine"
	"example.com/settle/internal/base/paths"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// workspaceOptions says where a review's edits go.
func (s sources) workspaceOptions() export.Options {
	return export.Options{Program: s.program, Root: s.root, State: s.state, Stack: s.stack, Stacks: s.stacks.ToSpare(), VarFiles: s.varFiles}
}

// engineProgram says what the engine is to run.
func (s sources) engineProgram() engine.Program {
	return engine.Program{Dir: cmp.Or(s.program, "."), Root: s.root, Stack: s.stack, VarFiles: s.varFiles}
}

// programToCopy adds the backend's stacks, also where the edits were chosen without them, and the
// check of the given state.
func (s sources) programToCopy(ctx context.Context, workspace *export.Workspace) engine.Program {
	program := s.engineProgram()
	if s.stacks == nil {
		s.stacks = engine.ListStacks(ctx, program.Dir)
	}
	program.Stacks, program.IsGivenState = *s.stacks, workspace.IsGivenState
	return program
}

// locate checks --root and --var-file, and restates each var file as the engine takes it: from the
// program's folder. Doing it again changes nothing.
func (s *sources) locate() error {
	if s.located || s.root == "" && len(s.varFiles) == 0 {
		return nil
	}
	if _, here := engine.Project("."); s.program == "" && !here {
		return usageErrorf("--root and --var-file describe the program, so they need --program DIR")
	}
	s.program, s.located = cmp.Or(s.program, "."), true
	program, err := realFolder("--program", s.program)
	if err != nil {
		return err
	}
	if s.root != "" {
		root, err := realFolder("--root", s.root)
		if err != nil {
			return err
		}
		if _, ok := paths.Inside(root, program); !ok {
			return usageErrorf("--root %s must be a folder around the program, %s", s.root, program)
		}
	}
	given := s.varFiles
	s.varFiles = make([]string, len(given))
	for i, name := range given {
		if s.varFiles[i], err = locateVarFile(name, program); err != nil {
			return err
		}
	}
	return nil
}

func realFolder(flag, dir string) (string, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s %s: there is no such folder; check the path", flag, dir)
	}
	return paths.Real(dir)
}

// locateVarFile takes a name from the current folder, as every flag does, or from the program's, as
// the engines do.
func locateVarFile(name, program string) (string, error) {
	beside := filepath.Join(program, name)
	here, errHere := os.Stat(name)
	there, errThere := os.Stat(beside)
	switch inProgram := errThere == nil && !filepath.IsAbs(name); {
	case errHere != nil && !inProgram:
		return "", fmt.Errorf("--var-file %s: there is no such file here or in the program's folder; check the path", name)
	case errHere != nil:
		return filepath.Clean(name), nil
	case inProgram && !os.SameFile(here, there):
		return "", usageErrorf("--var-file %s names one file here and another in the program's folder; give its whole path", name)
	}
	folder, err := realFolder("--var-file", filepath.Dir(name))
	if err != nil {
		return "", err
	}
	return filepath.Rel(program, filepath.Join(folder, filepath.Base(name)))
}

// suit refuses a flag that the tool has no use for, as the user would take it to be in force.
func (s sources) suit(tool model.Tool) error {
	switch {
	case tool == model.Pulumi && len(s.varFiles) > 0:
		return usageErrorf("--var-file is for Terraform and OpenTofu; a Pulumi program takes --stack")
	case tool == model.Terraform && s.stack != "":
		return usageErrorf("--stack is for Pulumi; settle uses the workspace that is selected, or that TF_WORKSPACE names")
	default:
		return nil
	}
}

// openWorkspace reads the program and the state.
func (s sources) openWorkspace(tool model.Tool) (*export.Workspace, error) {
	return s.openEdited(tool, nil)
}

// openEdited reads the program as it is with the edited files.
func (s sources) openEdited(tool model.Tool, files map[string][]byte) (*export.Workspace, error) {
	if err := s.suit(tool); err != nil {
		return nil, err
	}
	options := s.workspaceOptions()
	options.Edited = files
	return export.Open(tool, options)
}

// classifyRun returns what reads the diff of an edited copy, just as the user's own would be read.
func (s sources) classifyRun(tool model.Tool) func(context.Context, *engine.Run, engine.Edits) (*model.Session, error) {
	return func(ctx context.Context, run *engine.Run, edits engine.Edits) (*model.Session, error) {
		options, diffs := s.options(), inputsOf(run.Outputs)
		if edits.State != nil && run.Caveat == "" {
			diffs = append(diffs, diffengine.Input{Name: s.state, Reader: bytes.NewReader(edits.State)})
		}
		if !run.Neighbour {
			program := s
			program.state = ""
			workspace, err := program.openEdited(tool, edits.Files)
			if err != nil {
				return nil, err
			}
			options.Program, options.Configured = workspace.ProgramDir(), workspace.Configured
		}
		session, err := diffengine.Review(ctx, diffs, options)
		if err == nil {
			noteRun(session, run)
			run.Failure = withheldLike(session, run.Failure)
			run.Discount(session)
		}
		return session, err
	}
}

// withheldLike takes out of the engine's account of a failure what the review of that run withholds.
func withheldLike(session *model.Session, failure string) string {
	failure = session.Run.Secrets.Scrub(failure)
	for _, finding := range session.Findings() {
		if finding.Effect == model.EffectBlocks && strings.Contains(finding.Reason, secret.Placeholder) {
			return secret.ScrubQuoted(failure)
		}
	}
	return failure
}

// noteRun adds to a session what only the one who ran the engine knows.
func noteRun(session *model.Session, run *engine.Run) {
	session.Engine, session.Run.Workspace = cmp.Or(run.Engine, session.Engine), run.Workspace
}
