package csharp

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/curly"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

type speller struct {
	aliases    map[string]string
	namespaces []string
}

func (*speller) Name(role form.Role, property string) (string, error) {
	if role == form.InOptions && property == "import" {
		return "ImportId", nil
	}
	return naming.Title(property), form.CheckName(property)
}

// Scalar needs no types among an SDK's arguments, as C# converts an integer wherever a double is wanted.
func (s *speller) Scalar(at form.Slot, value model.Value) (string, error) {
	if at.In.Type == implicitArray && at.Like == nil {
		return "", edit.Refuse("The elements of %s may be outputs, beside which new[] takes no plain value.", at.Path)
	}
	plain := curly.Natural(value)
	if at.Around != nil || at.Remote && (at.Like != nil || at.Declared != "") {
		plain = curly.TypeOf(at)
	}
	text, err := curly.Scalar(at, plain, value, true)
	if at.Role == form.InOptions && at.Path.Root() == "aliases" {
		text = "new " + s.inPulumi("Alias") + " { Urn = " + text + " }"
	}
	return text, err
}

func (s *speller) Container(at form.Slot, kind form.Kind, value model.Value) (form.Container, error) {
	c := form.Container{Shape: form.Shape{Kind: kind, Padded: true}, Open: "{", Close: "}", OpenBelow: true}
	var err error
	switch like := at.LikeType(kind); {
	case like != "" && like != implicitArray && (at.Remote || kind == form.Fields):
		c.Type, c.Head = like, "new "+like
	case at.Remote && (kind != form.Items || like == "" || value.Empty()):
		err = at.Untyped()
	case kind == form.Fields || kind == form.Either && at.Guess:
		c.Kind = form.Fields
		c.Type, err = s.class(at)
		c.Head = "new " + c.Type
	case kind == form.Either || at.In.Kind != form.Fields && !at.Remote:
		// Bare braces fill a property. Elsewhere a collection needs its full type.
		err = at.Untyped()
	case kind == form.Items && at.Role == form.InArguments && !value.Empty():
		c.Head = "new[]"
	}
	return c, err
}

func (s *speller) class(at form.Slot) (string, error) {
	if at.Role == form.InOptions {
		return s.inPulumi("CustomResourceOptions"), nil
	}
	return at.ArgsClass(".Inputs", s.inSDK)
}

// inSDK returns how the file can name a class of the resource's namespace, or of one below it.
func (s *speller) inSDK(at form.Slot, below, class string) (string, error) {
	qualifier, _ := lex.CutLast(at.Class)
	if qualifier == "" {
		qualifier, _ = lex.CutLast(s.aliases[at.Class])
	}
	if qualifier != "" {
		return qualifier + below + "." + class, nil
	}
	i := slices.IndexFunc(s.namespaces, at.Type.In)
	if i < 0 {
		return "", at.Untyped()
	}
	// A further using directive could make names ambiguous that the file relies on.
	if namespace := s.namespaces[i] + below; !slices.Contains(s.namespaces, namespace) {
		return namespace + "." + class, nil
	}
	return class, nil
}

func (s *speller) inPulumi(class string) string {
	if slices.Contains(s.namespaces, "Pulumi") {
		return class
	}
	return "Pulumi." + class
}

func (*speller) Entry(at form.Slot, key, value string) (string, error) {
	switch quoted := form.Quote(key, '"', true); {
	case at.In.Style == curly.ByName && len(at.Path) == 0:
		return naming.FromCode(key) + ": " + value, nil
	case at.In.Style == curly.ByName:
		return key + ": " + value, nil
	case strings.HasPrefix(at.Declared, curly.ReadOnly):
		return "", edit.Refuse("An initializer cannot set %s.", key)
	case at.In.Kind == form.Fields:
		return key + " = " + value, nil
	case at.In.Kind == form.Either:
		return "", at.Untyped()
	case at.In.Style == byIndexer:
		return "[" + quoted + "] = " + value, nil
	default:
		return "{ " + quoted + ", " + value + " }", nil
	}
}

func (s *speller) Merge(_ form.Slot, options string) (before, after string) {
	return s.inPulumi("CustomResourceOptions") + ".Merge(", ", " + options + ")"
}

// Import has nothing to do, as a name that is not in scope is written in full.
func (*speller) Import([]string) []source.Splice { return nil }

// implicitArray is the Type of new[] { ... }, which its elements tell.
const implicitArray = "[]"

// Finish takes the new[] off a property's list that has lost its last element.
func (*speller) Finish(edited []byte) ([]byte, error) {
	unit, err := parse(nil, source.NewFile("", edited))
	if err != nil {
		return nil, err
	}
	isEmpty := func(n *form.Node) bool {
		return n != nil && n.Op == form.List && n.Type == implicitArray && len(n.Members) == 0
	}
	cuts := map[*form.Node]source.Splice{}
	form.Make(form.Sequence, "", unit.Body, unit.Start).Walk(func(n *form.Node) bool {
		for _, m := range n.Members {
			if n.Op == form.Object && n.Kind == form.Fields && isEmpty(m.Value) && (n.Type == "" || hasMembers(n.Type)) {
				cuts[m.Value] = source.Splice{Start: m.Value.Start, End: m.Value.Inside.Start - 1}
			}
		}
		if _, mended := cuts[n]; isEmpty(n) && !mended {
			err = edit.Refuse("After the edit, a new[] would have no elements, which C# does not allow.")
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	return source.Apply(edited, slices.Collect(maps.Values(cuts)))
}
