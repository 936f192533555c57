package catalog

import (
	"regexp"
	"strings"
)

// Import is what is known of importing a type.
type Import struct {
	// Unsupported is set if the type has no importer.
	Unsupported bool `json:"unsupported,omitempty"`
	// Example is an id as the provider's docs show it. It is for people.
	Example string `json:"example,omitempty"`
	// Forms are ids that the importer takes, the fullest first. Each {name} stands for the value of a
	// top-level attribute: "{role}/{policy_arn}". An id that the cloud assigns has no form.
	Forms []string `json:"forms,omitempty"`
	// Parent is the attribute that names the resource of which this one is a part, and ParentType is
	// that resource's type, if it is known.
	Parent     string `json:"parent,omitempty"`
	ParentType string `json:"parent_type,omitempty"`
	// Overwrites is set if the type is a setting of its parent, so that creating it replaces whatever
	// is live rather than failing.
	Overwrites bool `json:"overwrites,omitempty"`
}

// Subscription is the one name in a form that is no attribute: the Azure subscription of the provider.
const Subscription = "subscription_id"

var placeholder = regexp.MustCompile(`\{[a-z0-9_]+\}`)

// FormAttributes returns the attributes of which a form is made, in order.
func FormAttributes(form string) []string {
	names := placeholder.FindAllString(form, -1)
	for i, name := range names {
		names[i] = strings.Trim(name, "{}")
	}
	return names
}

// ID fills in the first form for which value knows every attribute, and returns the id and that form.
func (i Import) ID(value func(attribute string) (string, bool)) (id, form string, ok bool) {
	for _, form := range i.Forms {
		whole := true
		id := placeholder.ReplaceAllStringFunc(form, func(name string) string {
			text, ok := value(strings.Trim(name, "{}"))
			whole = whole && ok && text != ""
			return text
		})
		if whole {
			return id, form, true
		}
	}
	return "", "", false
}

// Shown returns the id's form for people, or an example of one, or "".
func (i Import) Shown() string {
	if len(i.Forms) > 0 {
		return i.Forms[0]
	}
	return i.Example
}
