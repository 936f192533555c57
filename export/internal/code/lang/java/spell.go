package java

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/curly"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

type speller struct {
	file      *source.File
	imports   map[string]string // full names by the class's own
	wildcards []string          // the packages of `import p.*;`
	headerEnd int               // the end of the last import, or of the package clause
}

// A builder's method of one of these names gets an underscore after it.
const reserved = `abstract assert boolean break builder byte case catch char class clone const continue default do double else enum
	equals extends false final finalize finally float for getClass goto hashCode if implements import instanceof int interface long
	native new notify notifyAll null package private protected public return short static strictfp super switch synchronized this
	throw throws toString transient true try var void volatile wait while`

func (*speller) Name(role form.Role, property string) (string, error) {
	switch {
	case role == form.InOptions && property == "import":
		return "importId", nil
	case lex.Listed(property, reserved):
		return property + "_", nil
	default:
		return property, form.CheckName(property)
	}
}

// Scalar tells an Integer from a Double, neither of which a builder takes for the other.
func (s *speller) Scalar(at form.Slot, value model.Value) (string, error) {
	plain := curly.TypeOf(at)
	if plain == "" && (!at.Remote || value.Kind() != model.Number && at.Declared == "") {
		if plain = curly.Natural(value); value.Kind() == model.Number {
			if _, err := at.Fractional(value); err != nil {
				return "", err
			}
		}
	}
	text, err := curly.Scalar(at, plain, value, false)
	if at.Role == form.InOptions && at.Path.Root() == "aliases" {
		text = s.use(at, "com.pulumi.core.Alias") + ".withUrn(" + text + ")"
	}
	return text, err
}

func (s *speller) Container(at form.Slot, kind form.Kind, value model.Value) (form.Container, error) {
	switch {
	case at.Remote && (at.Like == nil || at.Like.Bare().Kind != kind || kind == form.Items && !at.Like.Bare().NoTrailing):
		return form.Container{}, at.Untyped()
	case kind == form.Fields || kind == form.Either && at.Guess:
		class, err := s.class(at)
		c := form.Container{Shape: builderShape, Head: class + ".builder()", Close: ".build()"}
		c.Type = class
		return c, err
	case kind == form.Either:
		return form.Container{}, at.Untyped()
	case kind == form.Items && at.In.Chained && !value.Empty() && !at.Remote:
		return form.Container{Shape: listShape}, nil
	case kind == form.Items:
		return form.Container{Shape: listShape, Head: s.use(at, "java.util.List") + ".of", Open: "(", Close: ")"}, nil
	case len(value.Fields()) > maxPairs:
		return form.Container{Shape: mapShape(byEntries), Head: s.use(at, "java.util.Map") + ".ofEntries", Open: "(", Close: ")"}, nil
	default:
		return form.Container{Shape: mapShape(byPairs), Head: s.use(at, "java.util.Map") + ".of", Open: "(", Close: ")"}, nil
	}
}

const optionsClass = "com.pulumi.resources.CustomResourceOptions"

func (s *speller) class(at form.Slot) (string, error) {
	if at.Role == form.InOptions {
		return s.use(at, optionsClass), nil
	}
	return at.ArgsClass(".inputs", s.inSDK)
}

// use returns how the file can name a class, and imports it if that is needed and possible.
func (s *speller) use(at form.Slot, full string) string {
	pkg, class := lex.CutLast(full)
	switch imported, taken := s.imports[class]; {
	case taken && imported != full:
		return full
	case !taken && !slices.Contains(s.wildcards, pkg):
		at.Need("import " + full + ";")
	}
	return class
}

// mayBeOfSDK reports whether a class, as the file writes it, may be one of Pulumi's.
func (s *speller) mayBeOfSDK(class string) bool {
	isPulumi := func(name string) bool { return strings.HasPrefix(name, "com.pulumi.") }
	return isPulumi(cmp.Or(s.imports[class], class)) || s.imports[class] == "" && slices.ContainsFunc(s.wildcards, isPulumi)
}

// inSDK returns how the file can name a class of the resource's package, or of one below it.
func (s *speller) inSDK(at form.Slot, below, class string) (string, error) {
	switch pkg, _ := lex.CutLast(cmp.Or(at.External, s.imports[at.Class])); {
	case !at.Type.In(pkg):
		return "", at.Untyped()
	case strings.Contains(at.Class, "."): // written in full, as another provider has the name too
		return pkg + below + "." + class, nil
	default:
		return s.use(at, pkg+below+"."+class), nil
	}
}

func (s *speller) Entry(at form.Slot, key, value string) (string, error) {
	switch pair := form.Quote(key, '"', false) + ", " + value; {
	case at.In.Style == byPairs:
		return pair, nil
	case at.In.Style == byEntries:
		return s.use(at, "java.util.Map") + ".entry(" + pair + ")", nil
	case at.Remote && at.Declared != "":
		return "", edit.Refuse("The code does not show that the builder of %s takes %s.", at.In.Type, key)
	default:
		return "." + key + "(" + value + ")", nil
	}
}

func (s *speller) Merge(at form.Slot, options string) (before, after string) {
	return s.use(at, optionsClass) + ".merge(", ", " + options + ")"
}

func (s *speller) Import(needs []string) []source.Splice {
	return lex.AddLines(s.file, s.headerEnd, needs)
}

// Finish turns a Map.of that has outgrown its limit into a Map.ofEntries.
func (*speller) Finish(edited []byte) ([]byte, error) {
	unit, err := parse(nil, source.NewFile("", edited))
	if err != nil {
		return nil, err
	}
	var splices []source.Splice
	unit.Body.Walk(func(n *form.Node) bool {
		if n.Style == byPairs && len(n.Members) > maxPairs {
			class, _ := lex.CutLast(string(edited[n.Start:n.Inside.Start]))
			splices = append(splices, source.Splice{Start: n.Start, End: n.Inside.Start, Text: class + ".ofEntries("})
			for _, m := range n.Members {
				splices = append(splices, source.Insert(m.Start, class+".entry("), source.Insert(m.End, ")"))
			}
		}
		return true
	})
	return source.Apply(edited, splices)
}
