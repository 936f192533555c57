package tfplugin

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"example.com/settle/model"
)

// unknown is how the protocol encodes a value that is not known yet: an empty extension.
var unknown = msgpack.RawMessage{msgpcode.FixExt1, 0, 0}

// encodeValue returns a DynamicValue message. Lists and sets encode alike, as do maps and objects.
func encodeValue(v model.Value) message {
	data, _ := msgpack.Marshal(plain(v)) // plain gives only types that encode
	return message(nil).with(1, data)
}

func plain(v model.Value) any {
	switch v.Kind() {
	case model.Unknown:
		return unknown
	case model.Bool:
		return v.Text() == "true"
	case model.Number:
		if n, err := strconv.ParseInt(v.Text(), 10, 64); err == nil {
			return n
		}
		return v.Text() // the protocol takes any number as its digits
	case model.String:
		return v.Text()
	case model.List:
		items := make([]any, len(v.Fields()))
		for i, item := range v.Fields() {
			items[i] = plain(item.Value)
		}
		return items
	case model.Object:
		members := make(map[string]any, len(v.Fields()))
		for _, member := range v.Fields() {
			members[member.Name] = plain(member.Value)
		}
		return members
	default:
		return nil
	}
}

// decodeValue reads a DynamicValue message. A number that no float holds exactly comes back as a string.
func decodeValue(m message) (model.Value, error) {
	if text := m.text(2); text != "" {
		return model.ParseValue(text)
	}
	return nextValue(msgpack.NewDecoder(bytes.NewReader(m.child(1))), 0)
}

func nextValue(d *msgpack.Decoder, depth int) (model.Value, error) {
	const maxDepth = 100
	code, err := d.PeekCode()
	switch {
	case err != nil:
		return model.Value{}, err
	case depth > maxDepth:
		return model.Value{}, errors.New("the value is nested too deeply")
	case msgpcode.IsExt(code):
		return model.UnknownValue(), d.Skip()
	case msgpcode.IsBin(code): // the type that comes before a dynamically typed value
		return model.Value{}, d.Skip()
	case msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32:
		return nextList(d, depth)
	case msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32:
		return nextObject(d, depth)
	}
	decoded, err := d.DecodeInterfaceLoose()
	switch scalar := decoded.(type) {
	case nil:
		return model.NullValue(), err
	case bool:
		return model.BoolValue(scalar), err
	case string:
		return model.StringValue(scalar), err
	case float64:
		return model.NumberValue(strconv.FormatFloat(scalar, 'f', -1, 64)), err
	default:
		return model.NumberValue(fmt.Sprint(scalar)), err
	}
}

func nextList(d *msgpack.Decoder, depth int) (model.Value, error) {
	count, err := d.DecodeArrayLen()
	if err != nil {
		return model.Value{}, err
	}
	var items []model.Value
	for range count {
		item, err := nextValue(d, depth+1)
		if err != nil {
			return model.Value{}, err
		}
		items = append(items, item)
	}
	if count == 2 && items[0].Kind() == model.Absent {
		return items[1], nil
	}
	return model.ListValue(items...), nil
}

func nextObject(d *msgpack.Decoder, depth int) (model.Value, error) {
	count, err := d.DecodeMapLen()
	if err != nil {
		return model.Value{}, err
	}
	var members []model.Field
	for range count {
		var member model.Field
		if member.Name, err = d.DecodeString(); err != nil {
			return model.Value{}, err
		}
		if member.Value, err = nextValue(d, depth+1); err != nil {
			return model.Value{}, err
		}
		members = append(members, member)
	}
	return model.ObjectValue(members...), nil
}
