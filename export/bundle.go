package export

import (
	"errors"

	"example.com/settle/model"
)

// DefaultFolder is where an export goes unless the user names another folder.
const DefaultFolder = "settle-export"

// Bundle is what a review's decisions come to: edits of code and state, and what is left to do.
type Bundle struct {
	// Patch is the content of code.patch. It holds no secret, and is empty if no code changes.
	Patch string
	// Counts says what became of the findings.
	Counts Counts
}

// Counts sorts a review's findings by what an export does with them. Each counts once.
type Counts struct {
	Code        int // decisions that edit the program
	InPlaceOnly int // decisions whose edit would show a secret in the patch, so only writing in place makes it
	State       int // decisions that edit the state
	ByHand      int // decisions that are left to be made by hand
	Harmless    int // accepted findings that only reach the state
	Live        int // accepted findings that touch the cloud, or keep the run failing
	Undecided   int
}

// Bundle works out the edits for a session's decisions, and writes nothing.
func (w *Workspace) Bundle(session *model.Session) (*Bundle, error) {
	return &Bundle{}, nil
}

// Next returns the NEXT.md that Write would make with the same arguments.
func (b *Bundle) Next(outDir string, inPlace bool) string { return "" }

// Write puts code.patch, state.json and NEXT.md into outDir, and with inPlace edits the program
// too. It does all of that or nothing.
func (b *Bundle) Write(outDir string, inPlace bool) error { return errors.ErrUnsupported }
