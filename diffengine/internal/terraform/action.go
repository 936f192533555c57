package terraform

import (
	"strconv"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// setAction sets a resource's action from the name that JSON gives it. A plan's list of actions
// is named by joining it with commas.
func (p *plan) setAction(resource *diff.Resource, name string) {
	switch name {
	case "no-op", "noop", "move", "import", "open", "renew", "close":
		resource.Action = model.ActionNone
	case "create":
		resource.Action = model.ActionCreate
	case "read":
		resource.Action = model.ActionRead
	case "update":
		resource.Action = model.ActionUpdate
	case "delete":
		resource.Action = model.ActionDelete
	case "replace", "delete,create", "create,delete":
		resource.Action = model.ActionReplace
	case "create,forget", "forget,create":
		resource.Action, resource.Kept = model.ActionReplace, true
	case "forget", "remove":
		resource.Action = model.ActionNone
		p.forgotten(resource.Address)
	default:
		resource.Action = model.ActionUpdate
		p.risk(resource.Address, "Its action "+strconv.Quote(name)+" is not one that settle knows.")
	}
}

// modifies reports whether an action has properties that differ.
func modifies(action model.Action) bool {
	return action == model.ActionUpdate || action == model.ActionReplace
}

// replaceReason words the engines' codes for why a resource is replaced or deleted.
func replaceReason(code string) string {
	switch strings.TrimPrefix(strings.TrimPrefix(code, "replace_because_"), "delete_because_") {
	case "tainted":
		return "it is tainted"
	case "replace_by_request", "requested":
		return "its replacement was requested with -replace"
	case "replace_by_triggers", "replace_triggered_by":
		return "something in its replace_triggered_by changes"
	case "no_resource_config":
		return "it is not in the configuration"
	case "no_module":
		return "its module is not in the configuration"
	case "wrong_repetition":
		return "its block's use of count or for_each has changed"
	case "count_index":
		return "its index is out of range for count"
	case "each_key":
		return "its key is not in for_each"
	case "no_move_target":
		return "it was moved to an address that is not in the configuration"
	case "enabled_false":
		return "it is not enabled"
	case "deposed":
		return "an earlier replacement left it behind"
	default:
		return ""
	}
}
