package catalog

// maxAttributes bounds the attributes kept for a type. Some schemas are recursive, and others
// unroll a recursion into hundreds of thousands of attributes.
const maxAttributes = 2000

// node is an attribute of a schema. children is nil for a leaf.
type node struct {
	name string
	Attribute
	children func() []node
}

// flatten returns the nodes by path. It keeps whole levels, from the top, while they fit in
// maxAttributes, so that an attribute with any children has all of them.
func flatten(level []node) map[string]Attribute {
	const maxDepth = 12
	attributes := map[string]Attribute{}
	for depth := 1; len(level) > 0; depth++ {
		for _, n := range level {
			attributes[n.name] = n.Attribute
		}
		if depth == maxDepth {
			break
		}
		level = nextLevel(level, maxAttributes-len(attributes))
	}
	return attributes
}

// nextLevel returns the children of a level under their full paths, or none if they exceed room.
func nextLevel(level []node, room int) []node {
	var next []node
	for _, parent := range level {
		if parent.children == nil {
			continue
		}
		for _, child := range parent.children() {
			child.name = Join(parent.name, child.name)
			child.ReadOnly = child.ReadOnly || parent.ReadOnly
			child.Sensitive = child.Sensitive || parent.Sensitive
			next = append(next, child)
		}
		if len(next) > room {
			return nil
		}
	}
	return next
}
