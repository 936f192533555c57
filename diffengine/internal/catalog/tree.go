package catalog

// maxAttributes bounds the attributes kept for a type. Some schemas are recursive, and others
// unroll a recursion into hundreds of thousands of attributes.
const maxAttributes = 2000

// Node is an attribute of a schema. Children is nil for a leaf.
type Node struct {
	Name string
	Attribute
	Children func() []Node
}

// Flatten returns the nodes by path. It keeps whole levels, from the top, while they fit in
// maxAttributes, so that an attribute with any children has all of them.
func Flatten(level []Node) map[string]Attribute {
	const maxDepth = 12
	attributes := map[string]Attribute{}
	for depth := 1; len(level) > 0; depth++ {
		for _, n := range level {
			attributes[n.Name] = n.Attribute
		}
		if depth == maxDepth {
			break
		}
		level = nextLevel(level, maxAttributes-len(attributes))
	}
	return attributes
}

// nextLevel returns the children of a level under their full paths, or none if they exceed room.
func nextLevel(level []Node, room int) []Node {
	var next []Node
	for _, parent := range level {
		if parent.Children == nil {
			continue
		}
		for _, child := range parent.Children() {
			child.Name = Join(parent.Name, child.Name)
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
