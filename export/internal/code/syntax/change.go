package syntax

import "example.com/settle/model"

// Change is all that happens to the membership of one list or object.
type Change struct {
	Drop map[int]bool
	Add  []Addition // in the order in which they are to appear
}

// Addition is a new member. It goes before the member with index Before, which may be the count of
// members.
type Addition struct {
	Before int
	// Name is an object's new member. IsKey says that it is a map's key, and so never respelled.
	Name  string
	IsKey bool
	Written
	// Cases, in a Sparse object, give the member other values than Written, which may then be unset.
	Cases []Case
	// Moved, in a list, is a dropped member whose text and comment are to be written for the value.
	Moved *Member
}

// Entry is the index of a member that stays, or, with a negative index, one that is added.
type Entry struct {
	Kept  int
	Added Addition
}

// Entries returns the members as they are after the change.
func (c Change) Entries(members []Member) []Entry {
	var entries []Entry
	added := c.Add
	for i := 0; i <= len(members); i++ {
		for ; len(added) > 0 && added[0].Before <= i; added = added[1:] {
			entries = append(entries, Entry{Kept: -1, Added: added[0]})
		}
		if i < len(members) && !c.Drop[i] {
			entries = append(entries, Entry{Kept: i})
		}
	}
	return entries
}

// Narrow returns the node with only the members that the change touches and a neighbour on each
// side, and the change to that. Laying a change out then costs nothing in the size of the node.
func (c Change) Narrow(node *Node) (*Node, Change) {
	first, end := len(node.Members), 0
	for i := range c.Drop {
		first, end = min(first, i), max(end, i+1)
	}
	for _, add := range c.Add {
		first, end = min(first, add.Before), max(end, add.Before)
	}
	first = max(min(first, end)-1, 0)
	part := *node
	part.Members, part.byName = node.Members[first:min(end+1, len(node.Members))], nil
	narrowed := Change{Drop: map[int]bool{}}
	for i := range c.Drop {
		narrowed.Drop[i-first] = true
	}
	for _, add := range c.Add {
		add.Before -= first
		narrowed.Add = append(narrowed.Add, add)
	}
	return &part, narrowed
}

// Append returns the change that adds fields at the end of the node.
func (n *Node) Append(fields ...model.Field) Change {
	var change Change
	for _, field := range fields {
		change.Add = append(change.Add, Addition{Before: len(n.Members), Name: field.Name, Written: Written{Value: field.Value}})
	}
	return change
}
