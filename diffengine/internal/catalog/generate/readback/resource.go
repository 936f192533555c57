package readback

import (
	"cmp"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
)

// resource is what each operation of a resource does with its data.
type resource struct{ create, read, update, delete, importer *usage }

// judge returns an attribute with what is sure about reading it back. NeverRead can make a change
// pass for harmless, so any doubt leaves the attribute as it is. r is nil if Read was not found.
func (r *resource) judge(key string, a catalog.Attribute) catalog.Attribute {
	switch {
	case strings.Contains(key, ".") || key == "id" || key == "timeouts" || a.ReadOnly || a.WriteOnly:
	case key == "tags" || key == "tags_all" || key == "region": // set by wrappers around Read
		a.ReadBack = true
	case r == nil:
	case r.read.sets[key]:
		// A Read that also gets it may only be copying the state. It gets a policy to keep its spelling.
		a.ReadBack = !r.read.gets[key] || strings.HasSuffix(key, "policy") || strings.HasSuffix(key, "document")
	case r.read.setsUnseen:
	case a.Required && (r.importer.sets[key] || r.read.gets[key]): // part of the id
	default:
		a.NeverRead = r.evidence(key)
	}
	return a
}

func (r *resource) evidence(key string) string {
	var users []string
	for _, operation := range []struct {
		name string
		*usage
	}{{"create", r.create}, {"update", r.update}, {"delete", r.delete}, {"read", r.read}} {
		if operation.gets[key] {
			users = append(users, operation.name)
		}
	}
	evidence := "never-set,"
	if r.importer.sets[key] {
		evidence += "importer-sets,"
	}
	return evidence + "used:" + cmp.Or(strings.Join(users, "+"), "none")
}
