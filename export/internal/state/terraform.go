package state

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// terraformState is a state of Terraform or OpenTofu, in format version 4.
type terraformState struct {
	text      string
	lineage   string
	serial    gjson.Result
	refusal   string
	instances map[string]replacement // each instance's place and text, by address
	objects   objects
}

func parseTerraform(text string, top map[string]gjson.Result) *terraformState {
	s := &terraformState{text: text, lineage: top["lineage"].Str, serial: top["serial"]}
	remake := " To edit it, give --state the output of " + exportCommand(model.Terraform) + "."
	switch {
	case top["format_version"].Exists():
		s.refusal = "The state is the output of `show -json`, which cannot be pushed back." + remake
	case top["encrypted_data"].Exists():
		s.refusal = "The state is encrypted." + remake
	case top["version"].Raw != "4":
		s.refusal = "The state is not in format version 4." + remake
	case s.lineage == "" || s.serial.Type != gjson.Number:
		s.refusal = "The state has no lineage or serial, so it cannot be pushed back." + remake
	default:
		s.index(top["resources"])
	}
	return s
}

func (s *terraformState) index(resources gjson.Result) {
	s.instances, s.objects = map[string]replacement{}, objects{}
	for _, resource := range membersOf(resources.Raw) {
		fields := fieldsOf(resource.value.Raw)
		offset := resources.Index + resource.value.Index + fields["instances"].Index
		for _, instance := range membersOf(fields["instances"].Raw) {
			if own := fieldsOf(instance.value.Raw); own["deposed"].Str == "" {
				address := addressOf(fields, own["index_key"])
				s.instances[address] = replacing(instance.value, offset, instance.value.Raw)
				if fields["mode"].Str == "managed" {
					s.objects.add(fields["type"].Str, own["attributes"].Get("id").Str, address)
				}
			}
		}
	}
}

func addressOf(resource map[string]gjson.Result, key gjson.Result) string {
	address := model.Address{Type: resource["type"].Str, Instance: model.Instance{Name: resource["name"].Str}}
	if module := resource["module"].Str; module != "" {
		inModule, _ := model.ParseModule(module)
		address.Modules = inModule.Modules
		if inModule.Modules == nil {
			address.Label = module // no diff has such an address
		}
	}
	if mode := resource["mode"].Str; mode != "managed" {
		address.Mode = mode
	}
	switch key.Type {
	case gjson.Number:
		address.Key = model.NumberValue(key.Raw)
	case gjson.String:
		address.Key = model.StringValue(key.Str)
	}
	return address.String()
}

// indexed spells an address as the index does.
func indexed(address string) string {
	if parsed, ok := model.ParseAddress(address); ok {
		return parsed.String()
	}
	return address
}

func (s *terraformState) identity() Identity { return Identity{Lineage: s.lineage} }
func (s *terraformState) readOnly() string   { return s.refusal }

func (s *terraformState) views(address string) []string {
	instance, ok := s.instances[indexed(address)]
	if !ok {
		return nil
	}
	return []string{lookUp(instance.text, named("attributes"))}
}

func (s *terraformState) draft() draft { return &terraformDraft{s, map[string]replacement{}} }

type terraformDraft struct {
	*terraformState
	edited map[string]replacement
}

func (d *terraformDraft) apply(e edit.Edit) string {
	if e.Op != edit.Record {
		return unsupported
	}
	parsed, _ := model.ParseAddress(e.Resource.Address)
	address := d.objects.addressOf(e.Resource, indexed(e.Resource.Address))
	instance, ok := d.edited[address]
	if !ok {
		if instance, ok = d.instances[address]; !ok {
			return noEntry
		}
	}
	attributes := lookUp(instance.text, named("attributes"))
	switch {
	case parsed.Mode != "":
		return readAnew
	case stringAt(instance.text, "status") == "tainted":
		return doomed
	case isRecorded(attributes, e):
		return ""
	case len(e.Path) > 0 && mayBeDynamic(instance.text, parsed.Type, e):
		return "The attribute may be of dynamic type, which a state holds with a type that the diff does not show."
	}
	refusal := unrecordable(attributes, e)
	if refusal == "" {
		refusal = unfitAttribute(attributes, e)
	}
	if refusal == "" {
		instance.text, refusal = record(instance.text, "attributes", e)
	}
	if refusal == "" {
		d.edited[address] = instance
	}
	return refusal
}

// unfitAttribute adds what is known of Terraform's states: each lists every attribute of its
// type, and holds an empty list, never null, for a block that may repeat.
func unfitAttribute(attributes string, e edit.Edit) string {
	held := valueAt(attributes, e.Path)
	switch {
	case lookUp(attributes, e.Path[:1]) == "":
		return fmt.Sprintf("The state's entry has no attribute %s, so another version of the provider wrote it.", e.Path[:1])
	case !holds(held, e.Old):
		return otherValue
	case held.Unset() && e.Value.Kind() == model.List && e.Value.Has(model.Block):
		return "The input does not show how the state spells this block. Use the plan's JSON."
	case e.Path.Root() == "id":
		return "The id says which live resource this is, so settle does not change it."
	default:
		return ""
	}
}

func (d *terraformDraft) changed() bool { return len(d.edited) > 0 }

// render raises the serial by one, which `state push` asks for. If the backend has moved on since,
// its own serial is as high, and the engine refuses the push.
func (d *terraformDraft) render() (string, error) {
	if !d.changed() {
		return d.text, nil
	}
	serial, err := strconv.ParseUint(strings.TrimSpace(d.serial.Raw), 10, 64)
	if err != nil || serial == math.MaxUint64 {
		return "", errors.New("its serial is not a number that can be raised")
	}
	replacements := []replacement{replacing(d.serial, 0, strconv.FormatUint(serial+1, 10))}
	for _, instance := range d.edited {
		replacements = append(replacements, instance)
	}
	return replace(d.text, replacements), nil
}
