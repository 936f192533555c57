package terraform

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// bodyReader reads the lines between a resource's braces. It goes by brackets, not by indentation.
type bodyReader struct {
	lines
	depth    int
	current  string // the line last read, untrimmed
	property string // the top-level property being read

	writeOnly int     // how many write-only attributes have been passed
	spare     []entry // memory for the top-level entries

	cutOff, tooDeep bool
	excerpt         bool // markers may have been lost
	remarked        bool // a value stays as it is while its sensitivity changes
	unread          int
	firstUnread     string // the property at which the first unread line lies
}

// scope is what the lines around a value say about how to read it.
type scope struct {
	documents int  // how many calls of jsonencode are open
	whole     bool // inside something that is added or removed
}

func (s scope) inside(m marker) scope {
	s.whole = s.whole || m == added || m == removed
	return s
}

// pair is a value on both sides of the plan.
type pair struct {
	live, planned model.Value
	changed       bool
	replace       []model.Path // below the value
}

// entry is a named pair: an attribute, a map's element, or all nested blocks of one name.
type entry struct {
	name   string
	quoted bool
	pair
}

// changesUnseen reports whether a change reads the same on both sides, as where a log masks values.
func (e entry) changesUnseen() bool { return e.changed && e.live.Equal(e.planned) }

// contents is what lies between a pair of braces.
type contents struct {
	entries []entry
	ending
}

// ending is what the comments and the last line of a list or object say.
type ending struct {
	hidden, hiddenBlocks bool
	sensitive            bool   // the printer withheld all of it
	unchanged            bool   // the next line is marked only because its sensitivity changes
	tail                 string // what follows the closing bracket
}

// nextMember returns the next line that holds a member, or false at the closing bracket.
func (b *bodyReader) nextMember(closing byte, in scope, end *ending) (marker, string, bool) {
	for b.more() && !b.cutOff {
		before := b.lines
		b.current = b.next()
		m, text := cutMarker(b.current)
		switch {
		case text == "":
		case endsResource(text):
			b.lines, b.cutOff = before, true
		case text[0] == '#':
			end.comment(text, in)
		case text[0] == '}' || text[0] == ']' || text[0] == ')':
			if end.tail = text[1:]; text[0] != closing {
				b.skip(end)
			}
			return m, "", false
		default:
			if m == unmarked {
				m, text = mendMarker(text)
			}
			if end.unchanged && m == updated {
				m, b.remarked = unmarked, true
			}
			end.unchanged = false
			return m, text, true
		}
	}
	b.cutOff, end.hidden, end.hiddenBlocks = true, true, true
	return unmarked, "", false
}

func (e *ending) comment(text string, in scope) {
	switch {
	case strings.Contains(text, "unchanged block"):
		e.hidden, e.hiddenBlocks = true, true
	case strings.Contains(text, "unchanged attribute") && in.whole:
		// What is the same as in an object that does not exist is empty.
	case strings.HasSuffix(text, "hidden)"):
		e.hidden = true
	case strings.Contains(text, "At least one attribute in this block is"):
		e.sensitive = true
	case strings.HasSuffix(text, "The value is unchanged."):
		e.unchanged = true
	}
}

// skip counts a line that cannot be read, which leaves its list or object incomplete.
func (b *bodyReader) skip(end *ending) {
	end.hidden = true
	b.unreadable()
}

func (b *bodyReader) unreadable() {
	b.unread++
	b.firstUnread = cmp.Or(b.firstUnread, b.property)
}

// descend counts one more level, and ends the reading past the limit. The caller decrements depth.
func (b *bodyReader) descend() {
	if b.depth++; b.depth > jsonscan.MaxDepth {
		b.tooDeep, b.cutOff = true, true
	}
}

// realMarker returns m, unless a value is marked as updated only for the write-only attributes in it.
// writeOnly is their count from before the value was read.
func (b *bodyReader) realMarker(m marker, p pair, writeOnly int) marker {
	if m == updated && !p.changed && b.writeOnly > writeOnly {
		return unmarked
	}
	return m
}

// object reads the members of a resource, a block, a map or an object, and its closing brace.
func (b *bodyReader) object(in scope) (c contents) {
	b.descend()
	if b.depth == 1 {
		c.entries = b.spare[:0]
	}
	var blocks blockGroups
	for {
		m, text, ok := b.nextMember('}', in, &c.ending)
		if !ok {
			break
		}
		name, rest, quoted := cutKey(text)
		value, isAttribute := strings.CutPrefix(rest, "=")
		isBlock := !quoted && name != "" && opensBlock(rest)
		if b.depth == 1 && (isAttribute || isBlock) {
			b.property = name
		}
		switch {
		case isAttribute && (name != "" || quoted):
			missing := model.NullValue()
			if quoted || in.documents > 0 {
				missing = model.Value{}
			}
			c.entries = append(c.entries, entry{name, quoted, b.value(m, value, missing, in)})
		case isBlock:
			b.block(blocks.named(name), m, rest, in)
		default:
			b.skip(&c.ending)
			if strings.IndexByte("{[(", text[len(text)-1]) >= 0 {
				b.term(text[len(text)-1:], m, in) // keeps the brackets in step
			}
		}
	}
	for _, group := range blocks.groups {
		c.entries = append(c.entries, group.entry(c.hiddenBlocks))
		if group.masked && len(group.items.planned) > 0 {
			b.unreadable()
		}
	}
	if b.depth > 1 && slices.ContainsFunc(c.entries, entry.changesUnseen) {
		b.unreadable()
	}
	b.depth--
	return c
}

// cutKey cuts the name or quoted key at the start of a line, and the spaces after it.
func cutKey(text string) (name, rest string, quoted bool) {
	if name, rest, quoted = cutQuoted(text); !quoted {
		n := model.NameLength(text)
		// Before 1.4 the keys of JSON documents, such as aws:SourceArn, were printed bare.
		if word, after, found := strings.Cut(text, " "); found && n < len(word) && n > 0 && strings.HasPrefix(trim(after), "= ") {
			n = len(word)
		}
		name, rest = text[:n], text[n:]
	}
	return name, rest[indentOf(rest):], quoted
}

// pair makes an object of each side, with the given traits.
func (c contents) pair(traits model.Trait) (p pair) {
	live, planned := make([]model.Field, len(c.entries)), make([]model.Field, len(c.entries))
	isMap := len(c.entries) > 0 && !slices.ContainsFunc(c.entries, func(e entry) bool { return !e.quoted })
	for i, e := range c.entries {
		live[i], planned[i] = model.Field{Name: e.name, Value: e.live}, model.Field{Name: e.name, Value: e.planned}
		p.changed = p.changed || e.changed
		if e.replace != nil && isMap {
			p.replace = append(p.replace, below(model.Path{}.Key(e.name), e.replace)...)
		} else if e.replace != nil {
			p.replace = append(p.replace, below(model.Path{}.Name(e.name), e.replace)...)
		}
	}
	if isMap {
		traits |= model.Map
	}
	if c.hidden {
		traits |= model.Partial
	}
	p.live, p.planned = model.ObjectValue(live...).With(traits), model.ObjectValue(planned...).With(traits)
	return p
}

// below returns the paths with parent in front of each.
func below(parent model.Path, paths []model.Path) []model.Path {
	joined := make([]model.Path, len(paths))
	for i, path := range paths {
		joined[i] = slices.Concat(parent, path)
	}
	return joined
}

// sequence gathers the items of a list on both sides.
type sequence struct {
	live, planned []model.Value
	changed       bool
	replace       []model.Path
}

func (s *sequence) add(item pair) {
	index := len(s.planned)
	if item.planned.Kind() == model.Absent {
		index = len(s.live)
	}
	if item.replace != nil {
		s.replace = append(s.replace, below(model.Path{}.Index(index), item.replace)...)
	}
	if item.live.Kind() != model.Absent {
		s.live = append(s.live, item.live)
	}
	if item.planned.Kind() != model.Absent {
		s.planned = append(s.planned, item.planned)
	}
	s.changed = s.changed || item.changed
}

func (s *sequence) pair(traits model.Trait) pair {
	return pair{model.ListValue(s.live...).With(traits), model.ListValue(s.planned...).With(traits), s.changed, s.replace}
}

// list reads items up to the closing bracket.
func (b *bodyReader) list(closing byte, in scope) (items sequence, end ending) {
	b.descend()
	for {
		m, text, ok := b.nextMember(closing, in, &end)
		if !ok {
			break
		}
		items.add(b.value(m, text, model.Value{}, in))
	}
	b.depth--
	return items, end
}
