package terraform

import (
	"strings"

	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/ascii"
	"example.com/settle/model"
)

// parseFlatHeader reads the line that starts a resource in Terraform 0.11: a marker, the address,
// and remarks in brackets.
func parseFlatHeader(m marker, text string) (h header, ok bool) {
	if m == unmarked || m == forgetting {
		return h, false
	}
	a, rest, ok := model.CutAddress(text)
	if !ok || !strings.Contains(a.Type, "_") && a.Mode == "" {
		return h, false
	}
	if index, remarks, _ := strings.Cut(rest, " "); strings.HasPrefix(index, ".") && ascii.Digits(index[1:]) {
		a.Key, rest = model.NumberValue(index[1:]), remarks
	}
	h = header{address: a.String(), action: m.action()}
	switch rest = trim(rest); {
	case strings.Contains(rest, "(tainted)"):
		h.reason = replaceReason("tainted")
	case strings.Contains(rest, "(deposed)"):
		h.address, h.reason = h.address+" ("+model.DeposedLabel+")", replaceReason("deposed")
	case rest != "" && rest != "(new resource required)":
		return h, false
	}
	return h, true
}

// atFlatLine reports whether a property in the style of 0.11 is next, or next but for an elision.
func atFlatLine(ahead lines) bool {
	text := trim(ahead.next())
	if isElision(text) {
		text = trim(ahead.next())
	}
	_, _, ok := cutFlatKey(text)
	return ok
}

// cutFlatKey splits `tags.Name:   "a" => "b"` at its colon.
func cutFlatKey(text string) (key, rest string, ok bool) {
	root := text[:model.NameLength(text)]
	for from := 0; ; {
		colon := strings.Index(text[from:], ": ")
		if colon < 0 || root == "" {
			return "", "", false
		}
		from += colon + 1
		key, rest = text[:from-1], trim(text[from:])
		if affix.Starts(rest, `"`, "<computed>", "<sensitive>") {
			return key, rest, (root == key || key[len(root)] == '.') && root != "Error" && root != "Warning"
		}
	}
}

// flatBody reads the properties of a resource in the style of 0.11, which a blank line ends.
func (r *textReader) flatBody(h header) {
	resource := r.enter(h)
	var root flatNode
	var faults bodyReader
	for r.more() {
		ahead := r.lines
		m, text := cutMarker(ahead.next())
		key, rest, ok := cutFlatKey(text)
		if _, isNext := parseFlatHeader(m, text); isNext || !ok && (text == "" && !atFlatLine(ahead) || text != "" && endsDiagnostic(text)) {
			break
		}
		if r.lines = ahead; text == "" {
			continue
		}
		leaf, readable := parseFlatValues(rest)
		if strings.Count(key, ".") >= jsonscan.MaxDepth {
			r.tooDeep = true
		} else if ok {
			faults.property = key[:model.NameLength(key)]
			leaf.forces = leaf.forces && key != "id" // the id is marked in every replacement
			root.insert(key, leaf)
		}
		if !ok || !readable {
			faults.unreadable()
		}
	}
	properties := root.object(resource.Action == model.ActionUpdate)
	resource.ID = idOf(properties.entries)
	both := properties.pair(0)
	resource.Context = func() (live, planned model.Value) { return both.live, both.planned }
	if modifies(resource.Action) {
		resource.Changes = changesOf(properties.entries)
		r.reportFaults(resource.Address, &faults)
	}
}

// parseFlatValues reads `"old" => "new" (forces new resource)`, or a new value alone.
func parseFlatValues(text string) (leaf flatLeaf, ok bool) {
	leaf.forces = strings.HasSuffix(text, "(forces new resource)")
	first, rest, ok := cutFlatValue(text)
	leaf.old, leaf.new = model.StringValue(""), first
	if after, found := strings.CutPrefix(trim(rest), "=>"); found && ok {
		leaf.old = first
		leaf.new, rest, ok = cutFlatValue(trim(after))
	}
	if rest = trim(rest); !ok || rest != "" && rest[0] != '(' {
		leaf.old, leaf.new = model.CutValue(""), model.CutValue("")
		return leaf, false
	}
	switch text := leaf.new.Text(); {
	case leaf.old.Kind() == model.Secret && leaf.new.Kind() == model.Secret && rest == "":
		// A secret that changes is followed by "(attribute changed)".
		leaf.old = model.SecretValue("unchanged")
		leaf.new = leaf.old
	case strings.HasPrefix(text, "${") && strings.HasSuffix(text, "}") && text != leaf.old.Text():
		leaf.new = model.UnknownValue()
	}
	return leaf, true
}

func cutFlatValue(text string) (value model.Value, rest string, ok bool) {
	if rest, ok = strings.CutPrefix(text, "<sensitive>"); ok {
		return model.SecretValue(""), rest, true
	}
	if rest, ok = strings.CutPrefix(text, "<computed>"); ok {
		return model.UnknownValue(), rest, true
	}
	content, rest, ok := cutQuoted(text)
	if content == "<computed>" {
		return model.UnknownValue(), rest, ok
	}
	return model.StringValue(content), rest, ok
}
