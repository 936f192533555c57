package state

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi/pkg/v3/resource/stack/snapshot"
	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/sig"
	"github.com/tidwall/gjson"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

const (
	// redacted is how the CLI prints a secret. `stack import` takes it for the value itself.
	redacted = "[secret]"
	// rawStateDelta lets the Terraform bridge rebuild the provider's own state from the outputs. It
	// would override an edit; without it the bridge goes by the schema, and writes a new one later.
	rawStateDelta = "__pulumi_raw_state_delta"
)

// pulumiState is a stack export or a checkpoint.
type pulumiState struct {
	opening, closing string // what stands around the deployment in an export
	deployment       string
	resources        gjson.Result
	pending          gjson.Result
	entries          []string       // the text of each resource
	live             map[string]int // by URN, leaving out those that wait to be deleted
	objects          objects
	owner            Identity
	refusal          func() string
}

func parsePulumi(text string, top map[string]gjson.Result) *pulumiState {
	s := &pulumiState{live: map[string]int{}, objects: objects{}}
	if deployment := top["deployment"]; deployment.Exists() {
		s.deployment = deployment.Raw
		s.opening, s.closing = text[:deployment.Index], text[deployment.Index+len(deployment.Raw):]
	} else {
		s.deployment = lookUp(top["checkpoint"].Raw, named("latest"))
		s.opening, s.closing = `{"version":`+top["version"].Raw+`,`, "}\n"
		if features := top["features"]; features.Exists() {
			s.opening += `"features":` + features.Raw + `,`
		}
		s.opening += `"deployment":`
	}
	fields := fieldsOf(s.deployment)
	s.resources, s.pending = fields["resources"], fields["pending_operations"]
	for i, entry := range membersOf(s.resources.Raw) {
		s.entries = append(s.entries, entry.value.Raw)
		own := fieldsOf(entry.value.Raw)
		if !own["delete"].Bool() {
			s.live[own["urn"].Str] = i
			s.objects.add(own["type"].Str, own["id"].Str, own["urn"].Str)
		}
		if i == 0 {
			s.owner = ownerOf(own["urn"].Str)
		}
	}
	s.refusal = sync.OnceValue(func() string { return s.unimportable(top["version"].Raw) })
	return s
}

func ownerOf(text string) Identity {
	urn, _ := model.ParseURN(text)
	return Identity{Stack: urn.Stack, Project: urn.Project}
}

func (s *pulumiState) unimportable(version string) string {
	remake := " To edit it, give --state the output of " + exportCommand(model.Pulumi) + "."
	if version != "3" && version != "4" || !isObject(s.deployment) {
		return "The state is not a deployment in format version 3 or 4." + remake
	}
	if strings.Contains(s.deployment, quoted(redacted)) {
		return `The state holds "[secret]" in place of secrets, and importing it would destroy them.` + remake
	}
	if err := checkIntegrity(s.deployment); err != nil {
		return fmt.Sprintf("Pulumi would refuse to import the state (%v). Mend it with `pulumi state repair`, then export it again.", err)
	}
	return ""
}

// skipped stands for the properties, which the integrity check does not read.
type skipped struct{}

func (*skipped) UnmarshalJSON([]byte) error { return nil }

func checkIntegrity(text string) error {
	var light struct {
		apitype.DeploymentV3
		Resources []struct {
			apitype.ResourceV3
			Inputs  skipped `json:"inputs"`
			Outputs skipped `json:"outputs"`
		} `json:"resources"`
	}
	if err := json.Unmarshal([]byte(text), &light); err != nil {
		return err
	}
	deployment := light.DeploymentV3
	for _, entry := range light.Resources {
		deployment.Resources = append(deployment.Resources, entry.ResourceV3)
	}
	return snapshot.VerifyIntegrity(&deployment)
}

func (s *pulumiState) identity() Identity { return s.owner }
func (s *pulumiState) readOnly() string   { return s.refusal() }

func (s *pulumiState) views(address string) []string {
	i, ok := s.live[address]
	if !ok {
		return nil
	}
	fields := fieldsOf(s.entries[i])
	return []string{fields["outputs"].Raw, fields["inputs"].Raw}
}

func (s *pulumiState) draft() draft {
	return &pulumiDraft{pulumiState: s, edited: map[int]string{}, cleared: map[string]bool{}, moves: map[move]successor{}}
}

type pulumiDraft struct {
	*pulumiState
	edited  map[int]string
	cleared map[string]bool // URNs whose pending operations go
	moves   map[move]successor
}

func (d *pulumiDraft) entry(i int) string {
	if text, ok := d.edited[i]; ok {
		return text
	}
	return d.entries[i]
}

func (d *pulumiDraft) apply(e edit.Edit) string {
	if e.Op == edit.ClearPending {
		d.clearPending(e.Resource.Address)
		return ""
	}
	i, ok := d.live[d.objects.addressOf(e.Resource, e.Resource.Address)]
	switch {
	case !ok:
		return noEntry
	case e.Op == edit.Record:
		return d.record(i, e)
	case e.Op == edit.MoveProvider:
		return d.moveProvider(i, e.Old.Text(), e.Value.Text())
	default:
		return unsupported
	}
}

// record writes into the outputs, which bridged providers compare with the program. Inputs that
// spell out the old value follow, as other providers and ignoreChanges read those.
func (d *pulumiDraft) record(i int, e edit.Edit) string {
	entry := d.entry(i)
	fields := fieldsOf(entry)
	outputs, inputs := fields["outputs"].Raw, fields["inputs"].Raw
	switch {
	case fields["external"].Bool(), fields["viewOf"].Str != "":
		return readAnew
	case fields["taint"].Bool(), fields["pendingReplacement"].Bool():
		return doomed
	case isRecorded(outputs, e):
		return ""
	}
	if refusal := unfitProperty(outputs, e); refusal != "" {
		return refusal
	}
	output, input := valueAt(outputs, e.Path), valueAt(inputs, e.Path)
	inInputs := !e.Old.Empty() && !touchesSecret(inputs, e.Path) && holds(input, e.Old)
	if !holds(output, e.Old) && (!output.Unset() || !inInputs) {
		return otherValue
	}
	entry, refusal := record(entry, "outputs", e)
	if refusal == "" && inInputs {
		entry, refusal = record(entry, "inputs", e)
	}
	if refusal == "" {
		d.edited[i] = without(entry, named("outputs", rawStateDelta))
	}
	return refusal
}

func unfitProperty(outputs string, e edit.Edit) string {
	switch root := e.Path.Root(); {
	case touchesSecret(outputs, e.Path):
		return "The value in the state is a secret, which settle does not overwrite."
	case mentions(e.Value, redacted, sig.Key):
		return "The value stands for a secret, an asset or a reference, which settle does not write."
	case strings.HasPrefix(root, "__") || root == "id":
		return "That field is the engine's own, so settle does not change it."
	default:
		return unrecordable(outputs, e)
	}
}

// isEnvelope reports whether v is how Pulumi wraps a secret, an asset or a reference.
func isEnvelope(v model.Value) bool { return !v.Field(sig.Key).Unset() }

// touchesSecret reports whether path leads into, to or around an envelope.
func touchesSecret(values string, path model.Path) bool {
	for i := range path {
		if stringAt(lookUp(values, path[:i]), sig.Key) != "" {
			return true
		}
	}
	return strings.Contains(lookUp(values, path), sig.Key)
}

func pendingURN(operation member) string { return stringAt(operation.value.Raw, "resource", "urn") }

func (d *pulumiDraft) clearPending(urn string) {
	if slices.ContainsFunc(membersOf(d.pending.Raw), func(m member) bool { return pendingURN(m) == urn }) {
		d.cleared[urn] = true
	}
}

func (d *pulumiDraft) changed() bool { return len(d.edited) > 0 || len(d.cleared) > 0 }

func (d *pulumiDraft) render() (string, error) {
	var pending []string
	for _, operation := range membersOf(d.pending.Raw) {
		if !d.cleared[pendingURN(operation)] {
			pending = append(pending, operation.value.Raw)
		}
	}
	var replacements []replacement
	if len(d.cleared) > 0 {
		replacements = append(replacements, replacing(d.pending, 0, withElements(d.pending.Raw, pending)))
	}
	if len(d.edited) > 0 {
		replacements = append(replacements, replacing(d.resources, 0, withElements(d.resources.Raw, d.arrange(pending))))
	}
	deployment := replace(d.deployment, replacements)
	if err := checkIntegrity(deployment); err != nil {
		return "", fmt.Errorf("the edited state would fail Pulumi's integrity check: %w", err)
	}
	return d.opening + deployment + d.closing, nil
}
