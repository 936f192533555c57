package rules

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/model"
)

// This file holds what providers' sources tell and neither a schema nor a probe does.

// redeploys matches the types whose every update installs them anew, whatever changed.
var redeploys = lazily(`^helm_release$|^helm:.*[/:][rR]elease$|^kubernetes:helm\.sh/v\d+:Release$`)

func isNative(tool model.Tool, provider string) bool {
	return strings.HasSuffix(provider, "-native") || provider == "awscc" || provider == "azapi" ||
		tool == model.Pulumi && provider == "kubernetes"
}

func (k *kind) azure() bool {
	return slices.Contains([]string{"azure", "azurerm", "azure-native", "azuread", "azapi"}, k.provider)
}

// keptBlocks are optional blocks whose removal the provider suppresses.
var keptBlocks = map[string][]string{
	"aws_instance":              {"credit_specification"},
	"aws_spot_instance_request": {"credit_specification"},
}

func withCorrections(facts *catalog.Facts, key string) catalog.Attribute {
	attr := facts.Attributes[key]
	attr.OptionalComputed = attr.OptionalComputed || slices.Contains(keptBlocks[facts.Type], key)
	return attr
}

// copiers are never-read switches whose whole effect is to set one property to the value of another.
var copiers = map[string]struct{ to, from string }{
	"update_default_version": {"default_version", "latest_version"},
}

// copiesNothing reports whether d is such a switch, and the two properties agree and will go on agreeing.
func (s *subject) copiesNothing(d *difference) bool {
	copier, ok := copiers[d.name]
	if !ok {
		return false
	}
	live, _ := s.context()
	from := s.spell(copier.from)
	_, moves := s.change(from.Root())
	return !moves && !live.At(from).Unset() && live.At(from).Equal(live.At(s.spell(copier.to)))
}

// overwritesRecord reports whether p is the switch with which DNS providers let a creation take over a record.
func (p *place) overwritesRecord() bool {
	return p.name == "allow_overwrite" && strings.HasSuffix(strings.ToLower(p.token), "record")
}

// callingFlags are flags whose change alone was measured to send a call that does more than restate live values.
var callingFlags = map[string][]string{"aws_ebs_volume": {"final_snapshot"}}

func (p *place) callsAnyway() bool {
	return p.facts != nil && slices.Contains(callingFlags[p.facts.Type], p.key)
}
