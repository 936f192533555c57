// Package eval runs a Pulumi program in the common form, for one stack, as far as its text allows.
// No code of the user's is run. Every value keeps the way by which it came about, and what cannot
// be told is an unknown whose fingerprint changes when anything that it depends on does.
package eval

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// Kind is what a value is.
type Kind uint8

// The kinds.
const (
	Scalar Kind = iota // null, a bool, a number, a string, or missing
	Unknown
	List
	Object
	function
	class
	external
	module
	config
)

// Content is a value apart from where it came from. Those of lists and objects change in place.
type Content struct {
	Kind   Kind
	Scalar model.Value // absent if the value is missing
	// Entries holds the elements of a list, or the members of an object.
	Entries []*Entry
	// Shape is Fields for an object whose keys are properties, and Entries for a map.
	Shape form.Kind
	// Print is the fingerprint of an unknown, or of the unknown rest of a list or object.
	Print uint64
	// Why says what is unknown, as a phrase: "the result of aws.getRegion".
	Why string
	// Pieces is the text around the unknown parts of a string.
	Pieces []string
	Secret bool
	// Spreads are the lists or objects whose members it took over.
	Spreads []*Value
	// Over are the collections from which a loop made it.
	Over []*Value
	// Lacked are the missing values whose members it would have taken over.
	Lacked []*Value
	// File is the file that a string was read from.
	File *source.File
	// Loose is set for variable arguments, of which one may as well be a single value.
	Loose bool
	// IsArguments is set for the list and the object of a call's arguments.
	IsArguments bool
	// IsStackName is set for the name of the stack.
	IsStackName bool
	// Document is the value that a string spells in JSON, where only the spelling is unknown.
	Document *Value
	// Format is the string whose holes were filled to give this one.
	Format *Value

	byKey      map[string]int
	born       int         // the region of doubt in which it was made
	names      []string    // what an external may be called; a config's namespace
	pattern    *expression // of an unknown that is a regular expression
	operation  string      // the call that gave an unknown, if it is taken to do nothing else
	closure    *closure
	class      *classOf // of a class, and of its instances
	top        *scope   // of a module
	declared   *Declaration
	outputs    []Output          // that an unknown is made of
	either     []*Value          // that an unknown is one of
	setters    map[string]*Value // of an object that is written with them
	ofStack    bool              // it is the stack's name, or made of that alone
	withStack  bool              // it is a longer text with the stack's name in it
	ofInstance bool              // an unknown, or the unknown rest, is made of an instance of the program's classes
	noted      bool              // an instance is among the evaluator's
	isOptions  bool
	isData     bool     // read from JSON, YAML or config
	isFloat    bool     // of a number, though it may be spelled as a whole one
	overlaps   []*Value // the slices that share its array
	isPointer  bool
	isSet      bool
	isTuple    bool
	ofTuples   bool // it is a sum of lists that are frozen
	keepsOrder bool // whatever NumbersFirst says
	keyKinds   keyKinds
	isIterator bool // it gives its elements only once
	wasRead    bool // through a variable
}

// Entry is a member of a list or object. It never changes.
type Entry struct {
	Key   string
	Value *Value
	// In is the list, object or call whose text holds it as the member with the index Member. It is
	// nil if a statement or a function put it there.
	In     *Value
	Member int
	// Via is the list or object from which it was copied, where it is the entry Before.
	Via    *Value
	Before *Entry
	// spreads and lacked count the Spreads and Lacked of its object that came before it.
	spreads, lacked int
}

// Way is how a value came from others.
type Way uint8

// The ways.
const (
	Made      Way = iota // it starts here
	Passed               // it is From[0]
	Read                 // it is the member Key of From[0], which is Entry, or missing if that is nil
	Fallback             // it is From[1], because From[0] is missing or false
	Chosen               // it is From[0], because of the condition From[1]
	Joined               // it is the text of all of From
	Computed             // the operator Key gave it
	Converted            // it is From[0] as another type
	Split                // it is the parts of the string From[0] between the separators Key
	Encoded              // it is From[0] as JSON
	Decoded              // it is what the string From[0] spells in JSON
)

// Value is a content and the last step by which it came to where it is.
type Value struct {
	*Content
	// Node is the code of that step, if it has any, in Unit.
	Node *form.Node
	Unit *form.Unit

	Way   Way
	From  []*Value
	Key   string
	Entry *Entry
	// Optional is set on a Read that would not fail if the member were missing.
	Optional bool
	// Declared is the type that the program gives the variable, parameter or field just read.
	Declared string
	// Result is the declared type of the function that returns it.
	Result string
	// Overridable is set for a default in whose place a library takes a variable of the environment, if there is one.
	Overridable bool
	// TypedByDefault is set for the argument of a parameter that has a default and declares no type.
	TypedByDefault bool
	// Lifted is set on a step that makes an output, an open file or the like of the value.
	Lifted bool

	promised bool // it is the call of an async function, or of Promise.all
	holding  holding
	scope    *scope
}

// holding says whether the program has an output in place of a value. A member that is read from an output is one too.
type holding uint8

const (
	plainly  holding = iota
	inOutput         // itself, and all that is read from it
	resolved         // as the argument of an apply, in which no member is an output
)

// site is where a value is made.
type site struct {
	node  *form.Node
	scope *scope
}

func (at site) value(c *Content, way Way, from ...*Value) *Value {
	v := &Value{Content: c, Node: at.node, Way: way, From: from, scope: at.scope}
	if at.scope != nil {
		v.Unit = at.scope.unit
	}
	if before := v.Before(); before != nil {
		v.holding = before.holding
	}
	return v
}

func (at site) pass(v *Value) *Value { return at.value(v.Content, Passed, v) }

func (at site) scalar(v model.Value) *Value { return at.value(&Content{Scalar: v}, Made) }

func (at site) text(s string) *Value { return at.scalar(model.StringValue(s)) }

func (at site) truth(b bool) *Value { return at.scalar(model.BoolValue(b)) }

func (at site) number(f float64) *Value { return at.scalar(NumberOf(f)) }

// nowhere is the site of values that have no text.
var nowhere site

func missing() *Value { return nowhere.scalar(model.Value{}) }

// NumberOf returns a number in its plainest spelling.
func NumberOf(f float64) model.Value { return model.NumberValue(strconv.FormatFloat(f+0, 'f', -1, 64)) }

// Float returns a number's value.
func Float(v model.Value) (float64, bool) {
	f, err := strconv.ParseFloat(v.Text(), 64)
	return f, err == nil && v.Kind() == model.Number && !math.IsInf(f, 0)
}

// Unset reports whether the value is missing or null.
func (c *Content) Unset() bool { return c.Kind == Scalar && c.Scalar.Unset() }

// Text returns a string's content.
func (c *Content) Text() (string, bool) {
	return c.Scalar.Text(), c.Kind == Scalar && c.Scalar.Kind() == model.String
}

// Known reports whether the value is a scalar, a list or an object, whatever those hold.
func (c *Content) Known() bool { return c.Kind == Scalar || c.isContainer() && c.declared == nil }

func (c *Content) isContainer() bool { return c.Kind == List || c.Kind == Object }

// whole reports whether the value is a list or object of which all members are there to see.
func (c *Content) whole() bool { return c.isContainer() && c.Print == 0 }

func (c *Content) opaque() bool { return c.Kind == Unknown || c.Kind == external }

// Find returns an object's member, or nil.
func (c *Content) Find(key string) *Entry {
	if i, ok := c.byKey[key]; ok {
		return c.Entries[i]
	}
	return nil
}

// FindFolded returns the member whose key differs from the given one at most in case and punctuation.
func (c *Content) FindFolded(key string) *Entry {
	if entry := c.Find(key); entry != nil || c.Kind != Object {
		return entry
	}
	key = naming.Fold(key)
	for _, entry := range c.Entries {
		if naming.Fold(entry.Key) == key {
			return entry
		}
	}
	return nil
}

func (c *Content) add(entry *Entry) {
	if c.Kind == Object {
		if i, ok := c.byKey[entry.Key]; ok {
			c.Entries[i] = entry
			return
		}
		if c.byKey == nil {
			c.byKey = map[string]int{}
		}
		c.byKey[entry.Key] = len(c.Entries)
	}
	c.Entries = append(c.Entries, entry)
}

// lay adds a new entry on top of what has been spread so far.
func (c *Content) lay(entry Entry) {
	entry.spreads, entry.lacked = len(c.Spreads), len(c.Lacked)
	c.add(&entry)
}

// Above returns those of Spreads and Lacked that could override an entry, as they come after it and lack its key.
func (c *Content) Above(entry *Entry) (spreads, lacked []*Value) {
	for _, from := range c.Spreads[min(entry.spreads, len(c.Spreads)):] {
		if from.Find(entry.Key) == nil {
			spreads = append(spreads, from)
		}
	}
	return spreads, c.Lacked[min(entry.lacked, len(c.Lacked)):]
}

func (c *Content) remove(key string) {
	entries := slices.DeleteFunc(c.Entries, func(entry *Entry) bool { return entry.Key == key })
	c.Entries, c.byKey = nil, nil
	for _, entry := range entries {
		c.add(entry)
	}
}

func (e *evaluator) container(at site, kind Kind) *Value {
	return at.value(&Content{Kind: kind, born: e.region}, Made)
}

func (e *evaluator) list(at site, elements ...*Value) *Value {
	list := e.container(at, List)
	e.spend(len(elements))
	for _, element := range elements {
		list.add(&Entry{Value: element})
	}
	return list
}

// read returns a member of a list or object. The entry is nil for a missing one.
func (at site) read(of *Value, key string, entry *Entry) *Value {
	content := &Content{}
	if entry != nil {
		content = entry.Value.Content
	}
	v := at.value(content, Read, of)
	if v.Key, v.Entry = key, entry; entry != nil {
		v.holding = cmp.Or(of.holding, entry.Value.holding)
	}
	return v
}

// elements returns the members of a list or object.
func elements(of *Value) []*Value {
	values := make([]*Value, len(of.Entries))
	for i, entry := range of.Entries {
		values[i] = nowhere.read(of, entry.Key, entry)
	}
	return values
}

// spread copies the members of from, which may be unknown, into a new list or object.
func (e *evaluator) spread(into, from *Value, member int) {
	if from.Unset() {
		if into.Kind == Object && from.Way != Made {
			into.Lacked = append(slices.Clip(into.Lacked), from)
		}
		return
	}
	if from.Kind == module {
		from = e.exportsOf(from)
	}
	if into.Kind == List && from.Kind == Object {
		from = e.iterable(from)
	}
	if !from.whole() || from.Kind != into.Kind {
		e.open(into, from)
	}
	if from.Kind != into.Kind {
		return
	}
	e.spend(len(from.Entries))
	for _, entry := range from.Entries {
		if from.keyKinds != 0 {
			e.noteKey(into, e.keyIn(from, entry.Key))
		}
		into.lay(Entry{Key: entry.Key, Value: entry.Value, In: into, Member: member, Via: from, Before: entry})
	}
	into.keyKinds |= from.keyKinds
	into.isData, into.Spreads = into.isData || from.isData, append(slices.Clip(into.Spreads), from)
}

// open notes that a list or object has further members, which may override those that it has.
func (e *evaluator) open(v, cause *Value) {
	outer := e.metInstance
	e.metInstance = v.ofInstance
	v.Print, v.Why = mix(v.Print, e.print(cause)), whyOf(cause)
	v.ofInstance, e.metInstance = e.metInstance, outer
	if v.Kind == Object {
		e.spend(len(v.Entries))
		for i, entry := range v.Entries {
			v.Entries[i] = &Entry{Key: entry.Key, Value: e.unknown(nowhere, v.Why, entry.Value, cause)}
		}
	}
}

// copyOf returns a list or object with the same members, which came by the same way.
func (e *evaluator) copyOf(v *Value, deep bool, depth int) *Value {
	if !v.isContainer() || v.declared != nil {
		return v
	}
	if depth > form.MaxNesting {
		return e.unknown(nowhere, "a value that holds itself")
	}
	e.spend(len(v.Entries))
	copied, content := *v, *v.Content
	copied.Content, content.Entries, content.byKey, content.born = &content, nil, nil, e.region
	for _, entry := range v.Entries {
		if deep && entry.Value.isContainer() {
			inner := *entry
			inner.Value = e.copyOf(entry.Value, true, depth+1)
			entry = &inner
		}
		content.add(entry)
	}
	return &copied
}
