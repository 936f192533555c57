// Package state edits a copy of a Terraform or Pulumi state. It splices the text, so whatever an
// edit does not name comes back byte for byte: unknown fields, key order, big numbers, ciphertext.
package state

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash"

	"github.com/tidwall/gjson"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/charset"
	"example.com/settle/internal/base/codepage"
	"example.com/settle/model"
)

// State is a state as it was read. It never changes, and is safe for concurrent use.
type State struct {
	document document
	garbled  bool
}

// document is one tool's state.
type document interface {
	identity() Identity
	// readOnly says why no edit can be made in this state, or returns "".
	readOnly() string
	// views returns the JSON objects from which a diff may have taken a resource's old values.
	// There are none if the state lacks the resource.
	views(address string) []string
	draft() draft
	fingerprint(sum hash.Hash)
}

// draft is a document with edits under way. Starting one costs nothing.
type draft interface {
	// apply makes one edit, or says why not and changes nothing.
	apply(e edit.Edit) (refusal string)
	changed() bool
	// render returns the state in the form that its engine imports.
	render() (string, error)
}

// Identity says whose state it is, as far as it tells.
type Identity struct {
	Lineage        string
	Project, Stack string
}

// Parse reads a state of the given tool. A state that settle can show but not edit, such as the
// output of `show -json`, is no error: each edit of it is refused with the reason.
func Parse(tool model.Tool, data []byte) (*State, error) {
	marked := charset.Marked(data)
	if data = charset.Decode(data); !json.Valid(data) {
		return nil, fmt.Errorf("it is not a whole JSON document; make the state with %s", exportCommand(tool))
	}
	text := string(data)
	top := fieldsOf(text)
	var ascii codepage.Narrowing
	_, _ = ascii.Write(data) // it cannot fail
	state := &State{garbled: codepage.Garbled(text, marked) || ascii.Garbled(text)}
	switch found := toolOf(top); {
	case found == "":
		return nil, fmt.Errorf("it is not a state; make one with %s", exportCommand(tool))
	case found != tool:
		return nil, fmt.Errorf("it is a %s state, but the diff is from %s", found, tool)
	case tool == model.Pulumi:
		state.document = parsePulumi(text, top)
	default:
		state.document = parseTerraform(text, top)
	}
	return state, nil
}

func toolOf(top map[string]gjson.Result) model.Tool {
	switch {
	case top["deployment"].Exists(), top["checkpoint"].Exists(), top["latest"].Exists(), top["manifest"].Exists():
		return model.Pulumi
	case top["lineage"].Exists(), top["terraform_version"].Exists(), top["serial"].Exists(), top["format_version"].Exists():
		return model.Terraform
	default:
		return ""
	}
}

func exportCommand(tool model.Tool) string {
	if tool == model.Pulumi {
		return "`pulumi stack export --file state.json`"
	}
	return "`terraform state pull > state.json` (or tofu)"
}

// Identity says whose state it is.
func (s *State) Identity() Identity { return s.document.identity() }

// ReadOnly says why the state cannot be edited at all and what to do about that, or returns "".
func (s *State) ReadOnly() string {
	if s.garbled {
		return "the state's " + codepage.Advice
	}
	return s.document.readOnly()
}

// Try returns what would become of each edit. Its cost follows the entries touched.
func (s *State) Try(edits []edit.Edit) []edit.Outcome {
	_, outcomes := s.start(edits)
	return outcomes
}

// Edit makes the edits that Try does not refuse. It returns the state in the form that its engine
// imports, and whether that differs in content from the state as read.
func (s *State) Edit(edits []edit.Edit) (data []byte, changed bool, err error) {
	if why := s.ReadOnly(); why != "" {
		return nil, false, errors.New(why)
	}
	draft, _ := s.start(edits)
	text, err := draft.render()
	if err != nil {
		return nil, false, err
	}
	if data = []byte(text); !json.Valid(data) {
		return nil, false, errors.New("the edited state would not be valid JSON")
	}
	return data, draft.changed(), nil
}

func (s *State) start(edits []edit.Edit) (draft, []edit.Outcome) {
	draft := s.document.draft()
	outcomes := make([]edit.Outcome, len(edits))
	for i, e := range edits {
		if outcomes[i].Refusal = cmp.Or(s.ReadOnly(), overwritten(e)); outcomes[i].Refusal == "" {
			outcomes[i].Refusal = draft.apply(e)
		}
	}
	return draft, outcomes
}

// overwritten says why the run would write over an edit of the resource's entry, or returns "".
func overwritten(e edit.Edit) string {
	switch action := e.Resource.Action; {
	case e.Op == edit.ClearPending:
		return ""
	case e.Resource.Importing:
		return "The run imports the resource, and writes its entry in the state anew."
	case action == model.ActionCreate, action == model.ActionDelete:
		return "The run is to " + string(action) + " the resource, so an edit of its entry would not last."
	case action == model.ActionRead:
		return readAnew
	default:
		return ""
	}
}

// The refusals that both tools share.
const (
	noEntry     = "The state has no entry for this resource."
	otherValue  = "The state no longer holds the value that the diff saw. Make the state and the diff again."
	readAnew    = "The engine reads this entry anew in every run, so an edit would not last."
	doomed      = "The state marks the resource to be replaced, whatever its entry holds."
	unsupported = "This edit does not apply to this kind of state."
)
