package form

// KeepLabel returns a statement that keeps edits from the constant which a case names, or nil if it names none.
// With another value it may repeat a case, which does not compile.
func KeepLabel(label *Node) *Node {
	if label == nil || label.Op != Name && label.Op != Field {
		return nil
	}
	return Make(Assign, "", Make(Opaque, ""), label)
}
