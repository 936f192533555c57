package message

import (
	"regexp"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// IsSummary reports whether a message only says that other messages made the run fail.
func IsSummary(text string) bool {
	text = strings.ToLower(text)
	return strings.HasSuffix(text, "inputs failed to validate") || text == "preview failed" ||
		strings.HasPrefix(text, "inputs to import do not match")
}

var assignment = regexp.MustCompile(`^\s*([a-z]\w*)\s*=\s*(.*?)\s*$`)

// Assignment reads a line of HCL such as name_prefix = "". An expression gives an unknown value.
func Assignment(code string) (string, model.Value) {
	m := assignment.FindStringSubmatch(code)
	if m == nil {
		return "", model.Value{}
	}
	value, err := model.ParseValue(strings.TrimSuffix(m[2], " # sensitive"))
	if err != nil || strings.Contains(m[2], "${") {
		return m[1], model.UnknownValue()
	}
	return m[1], value
}

// FailsNextRun reports whether a warning is of something that the next run refuses, as those of pulumi import are.
func FailsNextRun(text string) bool { return strings.Contains(text, "has a problem") }

// Protection is a reason for which an engine refuses to destroy a resource.
type Protection uint8

// The protections.
const (
	Unprotected          Protection = iota
	ProtectedFromReplace            // by Pulumi's protect
	ProtectedFromDelete
	PreventDestroy
	ImportOption
)

// ProtectionIn returns the protection that an error is about.
func ProtectionIn(text string) Protection {
	switch {
	case strings.Contains(text, "marked for protection"):
		return ProtectedFromReplace
	case strings.Contains(text, "because it is protected"):
		return ProtectedFromDelete
	case affix.Starts(text, "Instance cannot be destroyed", "Resource instance cannot be destroyed"):
		return PreventDestroy
	case strings.Contains(text, "previously-imported resources that still specify an ID may not be replaced"):
		return ImportOption
	default:
		return Unprotected
	}
}
