package java

import (
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/scan"
	"example.com/settle/model"
)

// maxPairs is the most entries that Map.of takes.
const maxPairs = 10

// isReserved reports whether a builder's method of that name gets an underscore after it.
func isReserved(name string) bool {
	return slices.Contains(strings.Fields(`abstract assert boolean break builder byte case catch char class clone const continue
		default do double else enum equals extends false final finalize finally float for getClass goto hashCode if implements
		import instanceof int interface long native new notify notifyAll null package private protected public return short
		static strictfp super switch synchronized this throw throws toString transient true try var void volatile wait while`), name)
}

func (u *unit) Name(property string) (string, error) {
	if isReserved(property) {
		return property + "_", nil
	}
	return property, program.CheckName(property)
}

func (u *unit) Scalar(at program.Slot, value model.Value) (string, error) {
	switch value.Kind() {
	case model.Null:
		return "", at.Untyped()
	case model.String:
		return program.Quote(value.Text(), '"', false), nil
	case model.Number:
		return number(at, value)
	default:
		return value.Text(), nil
	}
}

// number spells an Integer or a Double, neither of which a builder takes for the other.
func number(at program.Slot, value model.Value) (string, error) {
	fractional, err := at.Fractional(value)
	if at.Like != nil && at.Like.Value.Kind() == model.Number {
		fractional, err = at.Like.Type == scan.Fraction, nil
	}
	_, notInteger := strconv.ParseInt(value.Text(), 10, 32)
	switch {
	case err != nil:
		return "", err
	case fractional && program.IsWhole(value):
		return value.Text() + ".0", nil
	case !fractional && notInteger != nil:
		return "", program.Refuse("%s takes an Integer, which %s is not.", at.Path, value.Text())
	default:
		return value.Text(), nil
	}
}

func (u *unit) Container(at program.Slot, form program.Form, value model.Value) (program.Container, error) {
	switch {
	case form == program.Fields || form == program.Either && at.Guess:
		class, err := u.class(at)
		return program.Container{Shape: builderShape, Head: class + ".builder()", Close: ".build()"}, err
	case form == program.Either:
		return program.Container{}, at.Untyped()
	case form == program.Items && at.In.Chained && !value.Empty():
		return program.Container{Shape: listShape}, nil
	case form == program.Items:
		return program.Container{Shape: listShape, Head: u.use(at, "java.util.List") + ".of", Open: "(", Close: ")"}, nil
	case len(value.Fields()) > maxPairs:
		return program.Container{Shape: mapShape(byEntries), Head: u.use(at, "java.util.Map") + ".ofEntries", Open: "(", Close: ")"}, nil
	default:
		return program.Container{Shape: mapShape(byPairs), Head: u.use(at, "java.util.Map") + ".of", Open: "(", Close: ")"}, nil
	}
}

func (u *unit) class(at program.Slot) (string, error) {
	if at.Role == program.Options {
		return u.use(at, optionsClass), nil
	}
	return at.ArgsClass(".inputs", u.inSDK)
}

func (u *unit) Entry(at program.Slot, key, value string) (string, error) {
	switch pair := program.Quote(key, '"', false) + ", " + value; at.In.Style {
	case byPairs:
		return pair, nil
	case byEntries:
		return u.use(at, "java.util.Map") + ".entry(" + pair + ")", nil
	default:
		return "." + key + "(" + value + ")", nil
	}
}
