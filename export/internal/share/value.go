package share

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// place is what is known of where a value lies.
type place struct {
	name string // the nearest property or key
	data bool   // it lies in tags or the like, where everything is the user's own
	open bool   // it lies in a resource of which every property is like tags
}

// top is the place of a resource's properties.
func (m *masker) top(resource *model.Resource) place {
	return place{open: m.hidesOwnersKeys && quirks.For(resource.Type).OwnersKeys}
}

func (p place) step(step model.Step) place {
	if step.Kind == model.IndexStep {
		return p
	}
	return place{name: step.Name, data: p.holdsData() || step.Kind == model.KeyStep, open: p.open}
}

// holdsData reports whether the keys of an object here are the user's own.
func (p place) holdsData() bool {
	return p.data || p.open && p.name != "" || dataHolders()[lastWord(p.name)] || p.name == "tags_all" || p.name == "tagsAll"
}

func (m *masker) property(resource *model.Resource, p model.Property) model.Property {
	at := m.top(resource)
	path := make(model.Path, len(p.Path))
	for i, step := range p.Path {
		at, path[i] = at.step(step), step
		if i == 0 {
			path[i].Name = m.root(resource, step.Name)
		} else if step.Kind != model.IndexStep {
			path[i].Name = m.key(step.Name, at.data)
		}
	}
	p.Path, p.Live, p.Planned = path, m.value(p.Live, at), m.value(p.Planned, at)
	return p
}

// root masks the name of a top-level property, which is public if its type is, and defines it or has only known words.
// The type is masked by now.
func (m *masker) root(resource *model.Resource, name string) string {
	if typ := resource.Type; m.isPublic(typ) && !standInPattern().MatchString(typ) && !strings.HasPrefix(typ, "pulumi") && identifier().MatchString(name) {
		if !isPropertyName(name) && !m.published.Defines(m.tool, typ, name) {
			return m.standIn("key", name)
		}
		m.properties[name] = true
	}
	return m.key(name, false)
}

// key masks the name of a property or, with data, the key of a map.
func (m *masker) key(name string, data bool) string {
	switch _, private := m.shared[name]; {
	case data && isUsualKey(name), !data && m.properties[name]:
		m.keys[name] = true
		return name
	case !data && isPropertyName(name) && (!private || commonWords()[name]):
		m.properties[name], m.keys[name] = true, true
		return name
	default:
		return m.standIn("key", name)
	}
}

func (m *masker) value(v model.Value, at place) model.Value {
	switch v.Kind() {
	case model.Secret:
		return model.SecretValue("")
	case model.Cut:
		return model.CutValue(m.text(v.Text(), at))
	case model.String:
		return model.StringValue(m.text(v.Text(), at))
	case model.Number:
		return model.NumberValue(m.number(v.Text(), at))
	case model.Object:
		at.data = at.holdsData() || v.Has(model.Map)
		return v.Transform(func(field model.Field) model.Field {
			return model.Field{Name: m.key(field.Name, at.data), Value: m.value(field.Value, place{name: field.Name, data: at.data, open: at.open})}
		})
	default:
		return v.Transform(func(item model.Field) model.Field { return model.Field{Value: m.value(item.Value, at)} })
	}
}

func (m *masker) number(literal string, at place) string {
	if m.isQuantity(literal, at) {
		return literal
	}
	return m.standIn(kindNumber, literal)
}

// isQuantity tells a count, port, size or period from a number that may identify something.
func (m *masker) isQuantity(literal string, at place) bool {
	digits, word := strings.TrimPrefix(literal, "-"), lastWord(at.name)
	if len(digits) > 1 && (identifying()[word] || secret.Name(at.name) || !m.lenient && memberLists()[word]) {
		return false
	}
	isMeasure := func(word string) bool { return measures()[strings.ToLower(word)] }
	if len(digits) <= 3 || len(digits) <= 6 && (m.lenient || strings.HasSuffix(digits, "00") || strings.Contains(digits, ".") ||
		at.name == "" && len(digits) == 4 || slices.ContainsFunc(naming.Words(at.name), isMeasure)) {
		return true
	}
	n, err := strconv.ParseUint(digits, 10, 64)
	const accountDigits = 12
	return err == nil && len(digits) < accountDigits && (n%3600 == 0 || n%1024 == 0 || n%10000 == 0)
}

// text masks a string. Only what is plainly harmless stays.
func (m *masker) text(s string, at place) string {
	if s == "" || m.kept[s] || m.allows(s) {
		return s
	}
	shared, private := m.shared[s]
	if !secret.Name(at.name) && (isUniversal(s, at) || !private && m.isHarmless(s, at)) {
		m.kept[s] = true
		return s
	}
	if private {
		return shared
	}
	switch shared = m.structured(s, at); shared {
	case "":
		return m.standIn(kindOf(s, at), s)
	case s:
		m.whole[s] = true
		return s
	default:
		return m.compose(s, shared)
	}
}

var jsonToken = lazy.Regexp(`"(?:[^"\\]|\\.)*"\s*:?|-?\d[\d.eE+-]*|[{}]`)

func isDocument(s string) bool {
	trimmed := strings.TrimSpace(s)
	return (strings.HasPrefix(trimmed, "{") || strings.HasPrefix(trimmed, "[")) && json.Valid([]byte(s))
}

// document masks the strings and numbers in valid JSON, and keeps its layout and order.
func (m *masker) document(doc string, outer place) string {
	at, open := place{data: outer.data}, []place(nil)
	return jsonToken().ReplaceAllStringFunc(doc, func(token string) string {
		switch token[0] {
		case '{':
			open, at.data = append(open, at), at.holdsData()
		case '}':
			at, open = open[len(open)-1], open[:len(open)-1]
		case '"':
			return rewriteLiteral(token, func(s string) string {
				if !strings.HasSuffix(token, ":") {
					return m.text(s, at)
				}
				if at.name = s; !m.lenient && !isDocumentKey(s) {
					return m.key(s, true)
				}
				return m.key(s, at.data)
			})
		default:
			return m.number(token, at)
		}
		return token
	})
}

// rewriteLiteral changes the JSON string that token starts with.
func rewriteLiteral(token string, change func(string) string) string {
	end := strings.LastIndexByte(token, '"') + 1
	literal, _ := model.ParseValue(token[:end]) // it is part of a valid document
	changed := change(literal.Text())
	if changed == literal.Text() {
		return token
	}
	quoted, _ := model.StringValue(changed).JSON() // a string is always known
	return quoted + token[end:]
}
