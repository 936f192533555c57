// Package ui is the screen on which a review is read and decided.
package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/themes"
	_ "example.com/settle/ui/internal/noquery" // keeps start-up from waiting for the terminal
)

// Options is what the screen shows, and what it may ask of the rest of the program. Session,
// Workspace, Store and Now are required. The key for any function that is nil says so.
type Options struct {
	Session   *model.Session
	Workspace *export.Workspace
	// Notices are sentences to show at the start.
	Notices []string
	// OutDir is the folder offered for the export.
	OutDir string
	// Theme is nil to follow the terminal's background.
	Theme *themes.Theme

	// Author and Now sign decisions and notes.
	Author string
	Now    func() time.Time

	Store    Store
	Recovery *Recovery
	// FindProbe returns nil if there is nothing to offer. It is called once, after the first paint.
	FindProbe func() *Probe
	// Reopen reads the program and the state again, as the user may have edited them.
	Reopen func() (*export.Workspace, error)
	// Root is the folder around the program that was given as --root, if any.
	Root string
	// Verify tries the session's edits with the engine. It must not modify the session.
	Verify Trial
	// Solve takes suggestions and plans again until nothing is left. The session is its to modify.
	Solve Trial
	// SaveRule adds a finding's decision to RulesFile.
	SaveRule  func(*model.Resource, *model.Finding) error
	RulesFile string
}

// Trial runs the engine on a temporary copy of the program, with a session's edits made.
type Trial func(ctx context.Context, session *model.Session, workspace *export.Workspace, progress func(step string)) (*Verification, error)

// Store keeps a review. Its methods are called one at a time. Only Save may modify its session.
type Store interface {
	// Path names the review file.
	Path() string
	// Save writes the session to path, which becomes the review file. What others have changed in
	// that file is first merged into session.
	Save(path string, session *model.Session) (model.Merged, error)
	// Journal keeps the session's unsaved work for the next start, and Discard gives it up.
	Journal(session *model.Session) error
	Discard() error
}

// Recovery is unsaved work that an earlier run left behind.
type Recovery struct {
	Findings  int // how many it changes
	Time      time.Time
	OtherDiff bool // some of it was done on another diff
	Restore   func(*model.Session)
}

// Probe is an offer to ask providers about resource types that settle does not know.
type Probe struct {
	// Offer says what would be run, and why.
	Offer string
	// Run probes, and returns the review classified anew with the given session's decisions carried
	// over. It is nil if the inputs cannot be read again.
	Run func(ctx context.Context, session *model.Session, progress func(step string)) (*model.Session, error)
}

// Verification is what the engine planned once the edits were made.
type Verification struct {
	// Session is the review to go on with: every finding of the one verified, whose decisions still
	// make the export, and those that are new.
	Session *model.Session
	// Outcomes holds what became of Session's findings. One that is missing could not be checked.
	Outcomes map[*model.Finding]Outcome
	// Verdict sums it up in a sentence, and Failed says whether that is bad news.
	Verdict string
	Failed  bool
	// Notes say what else the user must know.
	Notes []string
}

// Outcome says what became of a finding in a verification.
type Outcome uint8

// The outcomes.
const (
	Gone Outcome = iota + 1
	StillThere
	New
)

// Result says what a review left behind.
type Result struct {
	Saved      bool   // to Store.Path
	ExportedTo string // the folder last written, if any
	Journalled bool   // there is unsaved work, and the journal has it
}

// Run shows the review on out, which must be a terminal, until the user quits or ctx ends. Keys
// come from the terminal even if standard input is a pipe. However it ends, the terminal is
// restored and unsaved work is in the journal.
func Run(ctx context.Context, out *os.File, options Options) (Result, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	profile := termenv.NewOutput(out).EnvColorProfile()
	s := newScreen(ctx, options, newTerminal(out, os.Getenv, profile, options.Theme))
	program := tea.NewProgram(s,
		tea.WithContext(ctx), tea.WithOutput(out), tea.WithAltScreen(), tea.WithoutSignalHandler(), tea.WithFPS(120))
	s.tasks.send = program.Send

	_, err := program.Run()
	if ctx.Err() != nil {
		err = ctx.Err()
	} else if err != nil {
		err = fmt.Errorf("cannot show the screen (settle report needs none): %w", err)
	}
	cancel()
	result, closeErr := s.keeper.close()
	return result, errors.Join(err, closeErr)
}
