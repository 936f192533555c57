package state

import (
	"encoding/base64"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// A state holds an attribute of dynamic type as {"value": ..., "type": ...}. A bare value there is
// pushed without complaint and fails the next plan, and the diff does not give the exact type. While
// such an attribute is null, the state does not show that it is dynamic.

func isWrapped(text string) bool {
	fields := fieldsOf(text)
	return len(fields) == 2 && fields["value"].Exists() && isTypeSpec(fields["type"].Raw)
}

func isTypeSpec(text string) bool {
	if isList(text) {
		text = lookUp(text, model.Path{}.Index(0))
		return strings.Contains(`"list" "set" "map" "tuple" "object"`, text) && text != ""
	}
	return text == `"string"` || text == `"number"` || text == `"bool"` || text == `"dynamic"`
}

// touchesDynamic reports whether path leads to or into a value that is held with its type.
func touchesDynamic(attributes string, path model.Path) bool {
	for i := range path {
		if isWrapped(lookUp(attributes, path[:i+1])) {
			return true
		}
	}
	return false
}

// mayBeDynamic reports whether an edit's value could need its type beside it.
func mayBeDynamic(instance, resourceType string, e edit.Edit) bool {
	attributes := lookUp(instance, named("attributes"))
	dynamic := quirks.For(resourceType).Dynamic
	switch held := lookUp(attributes, e.Path); {
	case usesOldSDK(instance):
		return false
	case touchesDynamic(attributes, e.Path):
		return true
	case !isUnset(held) || e.Value.Unset():
		return false
	case len(e.Path) > 1 && e.Path.Root() == "timeouts":
		return false
	case dynamic == quirks.AllValues, dynamic == quirks.AllButSwitches && e.Value.Kind() != model.Bool:
		return true
	case quirks.Untyped.In(e.Path.Root()):
		return true
	default: // dynamic attributes are there to take structures
		isStructure := len(e.Path) > 1 || e.Value.Kind() == model.Object && !e.Value.Has(model.Map)
		return isStructure && isUnset(lookUp(attributes, e.Path[:1])) && e.Path.Root() != "timeouts" && e.Path[len(e.Path)-1].Kind != model.KeyStep
	}
}

// usesOldSDK reports whether the plugin SDK, which has no dynamic types, left its mark on an instance.
func usesOldSDK(instance string) bool {
	private, _ := base64.StdEncoding.DecodeString(stringAt(instance, "private")) // then there is no mark
	return string(private) == "null" || strings.Contains(string(private), `"schema_version"`) || strings.Contains(string(private), "e2bfb730-ecaa-11e6-8f88-34363bc7c4c0")
}
