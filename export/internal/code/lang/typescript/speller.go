package typescript

import (
	"fmt"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// speller writes new code in the manner of one file.
type speller struct {
	project    form.Project // nil for a snippet
	file       *source.File
	quote      byte
	lastImport form.Span
	// sdkNames holds the file's names for members of Pulumi's package, and under "" that for all of it.
	sdkNames map[string]string
	usesName bool // the file has something else that is called pulumi
}

// noteImport looks whether a declaration gives names to Pulumi's package.
func (s *speller) noteImport(declaration *form.Node) {
	target, value, member := declaration.Kids[0], declaration.Kids[1], ""
	switch value.Op {
	case form.Field:
		value, member = value.Kids[0], value.Name
	case form.Call:
		value = value.Members[0].Value
	}
	if value.Name != sdk {
		return
	}
	if s.sdkNames == nil {
		s.sdkNames = map[string]string{}
	}
	if target.Op == form.Name {
		s.sdkNames[member] = target.Name
	}
	for _, m := range target.Members {
		if m.Kind == form.Plain && m.Value != nil && m.Value.Op == form.Name {
			s.sdkNames[m.Key] = m.Value.Name
		}
	}
}

// inPulumi returns how the file can name a member of Pulumi's package.
func (s *speller) inPulumi(at form.Slot, member string) string {
	switch {
	case s.sdkNames[member] != "":
		return s.sdkNames[member]
	case s.sdkNames[""] != "":
		return s.sdkNames[""] + "." + member
	case s.usesName:
		at.Need("{ " + member + " }")
		return member
	default:
		at.Need("pulumi")
		return "pulumi." + member
	}
}

func (s *speller) Import(needs []string) (splices []source.Splice) {
	last := s.file.Text(s.lastImport.Start, s.lastImport.End)
	for _, names := range needs {
		format := "import %s from %s"
		if last != "" && !strings.HasPrefix(last, "import") || last == "" && strings.HasSuffix(s.file.Path, "js") {
			format = "const %s = require(%s)"
		} else if names[0] != '{' {
			names = "* as " + names
		}
		line := fmt.Sprintf(format, names, form.Quote(sdk, s.quote, false))
		if last == "" || strings.HasSuffix(last, ";") {
			line += ";"
		}
		if last == "" {
			splices = append(splices, source.Insert(s.file.Start(), line+"\n"))
		} else {
			splices = append(splices, source.Insert(s.file.LineEnd(s.lastImport.End), "\n"+line))
		}
	}
	return splices
}

func (s *speller) Name(_ form.Role, property string) (string, error) { return property, nil }

func (s *speller) Scalar(at form.Slot, value model.Value) (string, error) {
	switch quote := at.Quote(); {
	case value.Kind() == model.String && quote == '`':
		if text := value.Text(); !strings.ContainsAny(text, "`\\\r\t") && !strings.Contains(text, "${") && !strings.Contains(text, "\n") {
			return "`" + text + "`", nil
		}
		return form.Quote(value.Text(), s.quote, false), nil
	case value.Kind() == model.String:
		return form.Quote(value.Text(), quote, false), nil
	case value.Kind() == model.Null && !at.InMap:
		return "undefined", nil
	default:
		return value.String(), nil
	}
}

func (s *speller) Container(_ form.Slot, kind form.Kind, _ model.Value) (form.Container, error) {
	if kind == form.Items {
		return form.Container{Shape: form.Shape{Kind: kind}, Open: "[", Close: "]"}, nil
	}
	return form.Container{Shape: form.Shape{Kind: kind, Padded: true}, Open: "{", Close: "}"}, nil
}

func (s *speller) Entry(at form.Slot, key, value string) (string, error) {
	switch quoted := form.Quote(key, at.Quotes, false); {
	case key == "__proto__": // in any other spelling it sets the prototype
		key = "[" + quoted + "]"
	case !form.IsIdentifier(key) || at.In.Style == quotedKeys:
		key = quoted
	}
	return key + ": " + value, nil
}

func (s *speller) Merge(at form.Slot, options string) (before, after string) {
	return s.inPulumi(at, "mergeOptions") + "(", ", " + options + ")"
}

func (s *speller) Choose(at form.Slot, subject string, keys []string, then, otherwise string) string {
	return strings.Join(s.tests(at, subject, " === ", keys), " || ") + " ? " + then + " : " + otherwise
}

func (s *speller) Decide(at form.Slot, subject string, keys []string, then bool, otherwise string) string {
	if then {
		return strings.Join(append(s.tests(at, subject, " === ", keys), otherwise), " || ")
	}
	return strings.Join(append(s.tests(at, subject, " !== ", keys), otherwise), " && ")
}

// tests compares the subject with each key.
func (s *speller) tests(at form.Slot, subject, operator string, keys []string) []string {
	if subject == "" {
		subject = s.inPulumi(at, "getStack") + "()"
	}
	tests := make([]string, len(keys))
	for i, key := range keys {
		tests[i] = subject + operator + form.Quote(key, at.Quotes, false)
	}
	return tests
}
