package tfplugin

import (
	"iter"

	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protocol buffer. HashiCorp's generated types are internal to their modules,
// and a probe needs few fields, so they are read and written by number.
type message []byte

// fields yields the encoded values of one field and wire type. It stops at a malformed field.
func (m message) fields(field protowire.Number, kind protowire.Type) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for rest := m; len(rest) > 0; {
			number, found, tagSize := protowire.ConsumeTag(rest)
			if tagSize < 0 {
				return
			}
			rest = rest[tagSize:]
			size := protowire.ConsumeFieldValue(number, found, rest)
			if size < 0 || number == field && found == kind && !yield(rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

// children returns the elements of a repeated field.
func (m message) children(field protowire.Number) []message {
	var children []message
	for encoded := range m.fields(field, protowire.BytesType) {
		child, _ := protowire.ConsumeBytes(encoded)
		children = append(children, child)
	}
	return children
}

func (m message) child(field protowire.Number) message {
	for encoded := range m.fields(field, protowire.BytesType) {
		child, _ := protowire.ConsumeBytes(encoded)
		return child
	}
	return nil
}

func (m message) text(field protowire.Number) string { return string(m.child(field)) }

func (m message) number(field protowire.Number) uint64 {
	for encoded := range m.fields(field, protowire.VarintType) {
		n, _ := protowire.ConsumeVarint(encoded)
		return n
	}
	return 0
}

func (m message) flag(field protowire.Number) bool { return m.number(field) != 0 }

func (m message) with(field protowire.Number, child []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), child)
}

func (m message) withFlag(field protowire.Number) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), 1)
}
