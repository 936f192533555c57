package model

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/settle/internal/base/ascii"
)

// Address is the address of a Terraform or OpenTofu resource instance, in its parts.
type Address struct {
	Modules []Instance // the module calls, outermost first
	Mode    string     // "data", "ephemeral", or empty for a managed resource
	Type    string
	Instance
	// Label is what a reader puts in parentheses after an address: "deposed object 1a2b" or, among
	// several plans, the plan's folder.
	Label string
}

// Instance is a block's name and the key of one of its instances.
type Instance struct {
	Name string
	// Key is a number under count and a string under for_each. It is absent otherwise, and cut if it was
	// blanked out by hand.
	Key Value
}

// The engines quote a key as HCL does, which doubles the marks that would start a template.
var (
	templateEscapes = strings.NewReplacer("${", "$${", "%{", "%%{")
	templateMarks   = strings.NewReplacer("$${", "${", "%%{", "%{")
)

// String spells the instance as in web["a"].
func (i Instance) String() string {
	switch i.Key.Kind() {
	case Number:
		return i.Name + "[" + i.Key.Text() + "]"
	case String:
		return i.Name + "[" + strconv.Quote(templateEscapes.Replace(i.Key.Text())) + "]"
	case Cut:
		return i.Name + "[" + i.Key.Text() + "]"
	default:
		return i.Name
	}
}

// Module returns the address of the module instance, which is empty at the root.
func (a Address) Module() string {
	parts := make([]string, len(a.Modules))
	for i, call := range a.Modules {
		parts[i] = "module." + call.String()
	}
	return strings.Join(parts, ".")
}

// Call returns the address of the module that a's module calls by a name.
func (a Address) Call(name string) Address {
	return Address{Modules: append(slices.Clip(a.Modules), Instance{Name: name})}
}

// String spells the address as the engines do.
func (a Address) String() string {
	text := a.Type + "." + a.Instance.String()
	if a.Mode != "" {
		text = a.Mode + "." + text
	}
	if len(a.Modules) > 0 {
		text = a.Module() + "." + text
	}
	if a.Label != "" {
		text += " (" + a.Label + ")"
	}
	return text
}

// DeposedLabel starts the Label of an object that a replacement has left behind. Its key follows.
const DeposedLabel = "deposed object"

// IsDeposed reports whether the address is that of such an object.
func (a Address) IsDeposed() bool { return strings.HasPrefix(a.Label, DeposedLabel) }

// Block returns the address of the block that declares the instance: the same, without keys.
func (a Address) Block() Address {
	calls := make([]Instance, len(a.Modules))
	for i, call := range a.Modules {
		calls[i].Name = call.Name
	}
	return Address{Modules: calls, Mode: a.Mode, Type: a.Type, Instance: Instance{Name: a.Name}}
}

// ParseAddress reads all of text as an address, with any label.
func ParseAddress(text string) (Address, bool) {
	a, rest, ok := CutAddress(text)
	if index, found := strings.CutPrefix(rest, "."); found { // web.0, before Terraform 0.12
		digits := index[:len(index)-len(strings.TrimLeft(index, "0123456789"))]
		if digits != "" && a.Key.Kind() == Absent {
			a.Key, rest = NumberValue(digits), index[len(digits):]
		}
	}
	if label, found := strings.CutPrefix(rest, " ("); found && strings.HasSuffix(label, ")") {
		a.Label, rest = label[:len(label)-1], ""
	}
	return a, ok && rest == ""
}

// ParseModule reads all of text as the address of a module instance, which gives only Modules.
func ParseModule(text string) (Address, bool) {
	a, rest, ok := CutAddress(text + ".type.name")
	return Address{Modules: a.Modules}, ok && rest == "" && a.Mode == ""
}

// CutAddress reads the address at the start of text.
func CutAddress(text string) (a Address, rest string, ok bool) {
	for rest = text; strings.HasPrefix(rest, "module."); rest = rest[1:] {
		var call Instance
		if call, rest = cutInstance(rest[len("module."):]); call.Name == "" || !strings.HasPrefix(rest, ".") {
			return Address{}, "", false
		}
		a.Modules = append(a.Modules, call)
	}
	if mode, after, _ := strings.Cut(rest, "."); mode == "data" || mode == "ephemeral" {
		a.Mode, rest = mode, after
	}
	if a.Type, rest = cutName(rest); a.Type == "" || !strings.HasPrefix(rest, ".") {
		return Address{}, "", false
	}
	a.Instance, rest = cutInstance(rest[1:])
	return a, rest, a.Name != ""
}

// NameLength returns the length of the Terraform identifier that text starts with.
func NameLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c != '_' && c != '-' && c < utf8.RuneSelf && !ascii.Alphanumeric(c) {
			return i
		}
	}
	return len(text)
}

func cutName(text string) (name, rest string) {
	n := NameLength(text)
	return text[:n], text[n:]
}

func cutInstance(text string) (instance Instance, rest string) {
	if instance.Name, rest = cutName(text); !strings.HasPrefix(rest, "[") {
		return instance, rest
	}
	step, after, ok := cutStep(rest, false)
	switch {
	case !ok:
		shown, after, closed := strings.Cut(rest[1:], "]")
		if !closed || shown == "" || strings.HasPrefix(shown, `"`) && !strings.HasSuffix(shown, `"`) {
			return instance, rest
		}
		instance.Key = CutValue(shown)
		return instance, after
	case step.Kind == IndexStep:
		instance.Key = NumberValue(strconv.Itoa(step.Index))
	default:
		instance.Key = StringValue(templateMarks.Replace(step.Name))
	}
	return instance, after
}
