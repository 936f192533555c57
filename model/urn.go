package model

import (
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/urn"
)

// URN is the address of a Pulumi resource, in its parts.
type URN struct {
	Stack, Project string
	Parents        []string // their types, outermost first
	Type, Name     string
}

// IsURN reports whether text is a whole URN.
func IsURN(text string) bool { return urn.URN(text).IsValid() }

// HasURN reports whether the resource goes by a URN, even a malformed one, rather than by its type and name.
func (r *Resource) HasURN() bool { return strings.HasPrefix(r.Address, "urn:") }

// ParseURN reads all of text as a URN. It takes any other text for a name.
func ParseURN(text string) (URN, bool) {
	u := urn.URN(text)
	if !u.IsValid() {
		return URN{Name: text}, false
	}
	types := strings.Split(string(u.QualifiedType()), urn.TypeDelimiter)
	last := len(types) - 1
	return URN{string(u.Stack()), string(u.Project()), types[:last:last], types[last], u.Name()}, true
}

// String spells the URN as Pulumi does.
func (u URN) String() string {
	types := u.Type
	if len(u.Parents) > 0 {
		types = strings.Join(u.Parents, urn.TypeDelimiter) + urn.TypeDelimiter + types
	}
	return urn.Prefix + strings.Join([]string{u.Stack, u.Project, types, u.Name}, urn.NameDelimiter)
}

// ShortAddress stands for the URN of a resource of which an input shows only the type and name.
func ShortAddress(typ, name string) string { return typ + urn.NameDelimiter + name }

// ParseShortAddress reads what ShortAddress spells.
func ParseShortAddress(text string) (typ, name string, ok bool) {
	typ, name, ok = strings.Cut(text, urn.NameDelimiter)
	return typ, name, ok && !strings.HasPrefix(text, "urn:")
}

// ProviderReference is how a Pulumi resource names its provider.
func ProviderReference(address, id string) string { return address + urn.NameDelimiter + id }

// SplitProvider splits a reference to a Pulumi provider into its URN and id.
func SplitProvider(reference string) (address, id string) {
	at := strings.LastIndex(reference, urn.NameDelimiter)
	if at < 0 {
		return reference, ""
	}
	return reference[:at], reference[at+len(urn.NameDelimiter):]
}

// StackName returns a stack's name as URNs have it, without the organization and project in front.
func StackName(stack string) string { return stack[strings.LastIndexByte(stack, '/')+1:] }

// UnlistedStack stands for the stacks that may exist and that nothing names.
const UnlistedStack = "not-listed"
