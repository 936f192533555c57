package syntax

// Commented is a Printer whose language has comments.
type Commented interface {
	// Comments returns those in a piece of code that starts outside any string, each with its marks and without its line end.
	Comments(code string) []string
}

// CommentsIn returns the comments in a piece of code in the node's language.
func (n *Node) CommentsIn(code string) []string {
	if language, ok := n.Printer.(Commented); ok {
		return language.Comments(code)
	}
	return nil
}
