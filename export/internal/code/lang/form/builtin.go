package form

// Builtin names a function that the evaluator knows. A language maps its own to these.
type Builtin string

// Pulumi's SDK.
const (
	// Resource constructs the resource that the external names: its class is the last part, without
	// any "New" under TakesContext, and its package all before. It also serves as a base class.
	Resource Builtin = "resource"
	// Component is the base class of components, called with (type, name, [arguments], options).
	Component Builtin = "component"
	// Typed is a resource whose type the code spells: (type, name, arguments, options).
	Typed Builtin = "typed"
	// Register is Go's (type, name, resource, options...).
	Register Builtin = "register"
	// Keywords makes an object of its keyword arguments, as an ...Args class does, and Options one that
	// is known to be a resource's options.
	Keywords Builtin = "keywords"
	Options  Builtin = "options"
	// Option makes options with one member, named by the last part of the external: pulumi.Parent(x).
	Option       Builtin = "option"
	MergeOptions Builtin = "mergeOptions" // (options...), in which lists add up
	// Config is ([context], [namespace]). Its methods are known by their names in any SDK: get, require
	// or try; Secret; a type; and a default as the second argument.
	Config Builtin = "config"
	// ConfigCall is such a method as a function, named by the last part of the external: (context, key).
	ConfigCall Builtin = "configCall"
	// RawConfig is ([key]): the text of one setting or of all, without a Config.
	RawConfig   Builtin = "rawConfig"
	StackName   Builtin = "stack"
	ProjectName Builtin = "project"
	// Run calls its function with the external "context", or constructs its class.
	Run Builtin = "run"
	// Then is (value, function): apply, ApplyT, then. All is (values...) or (list), as a list.
	Then Builtin = "then"
	All  Builtin = "all"
	// Secret is (value), which then shows nowhere.
	Secret Builtin = "secret"
	// Transform is (function) for every resource made after it.
	Transform Builtin = "transform"
	// Export is (name, value) of an output of the stack.
	Export Builtin = "export"
	// LogError fails the preview, though the program goes on and no handler sees it.
	LogError Builtin = "logError"
)

// Functions in general.
const (
	Same    Builtin = "same"    // (value): pulumi.output, Object.freeze, typing.cast
	Nothing Builtin = "nothing" // has no effect on any resource: print
	Pure    Builtin = "pure"    // has none either, and gives an unknown that depends on its arguments
	Text    Builtin = "text"    // (value) as a string
	Number  Builtin = "number"  // (value) as a number
	Whole   Builtin = "whole"   // (value) as a number, without its fraction
	Ceil    Builtin = "ceil"    // (number) rounded up
	Floor   Builtin = "floor"   // (number) rounded down
	Truth   Builtin = "truth"   // (value) as a bool
	Min     Builtin = "min"     // (numbers...)
	Max     Builtin = "max"
	TypeOf  Builtin = "typeOf" // (value), in JavaScript's words

	Default Builtin = "default" // (module): its field "default" or, without one, itself
	Globals Builtin = "globals" // (), the variables of the module that holds the call, as a map
	Load    Builtin = "load"    // (name) of a module

	ReadFile  Builtin = "readFile" // (path), as text
	JoinPath  Builtin = "joinPath" // (parts...)
	Dir       Builtin = "dir"      // (path) without its last part
	ThisFile  Builtin = "thisFile" // (), the path of the file that holds the call
	ParseData Builtin = "parse"    // (text) of JSON or YAML
	ToJSON    Builtin = "toJSON"   // (value)
)

// Strings, which come first among the arguments.
const (
	Concat     Builtin = "concat"  // (parts...), or (lists...)
	Printf     Builtin = "printf"  // (format, values...) with %s, %d and %v
	Format     Builtin = "format"  // (format, values...) with {}, {0} and {name}
	Join       Builtin = "join"    // (list, separator) in either order
	Split      Builtin = "split"   // (text, separator)
	Replace    Builtin = "replace" // (text, old, new), everywhere
	ReplaceOne Builtin = "replaceOne"
	Pattern    Builtin = "pattern"    // (regular expression, flags), which Replace takes for old
	Substitute Builtin = "substitute" // (regular expression, new, text)
	Lower      Builtin = "lower"
	Upper      Builtin = "upper"
	Trim       Builtin = "trim"
	HasPrefix  Builtin = "hasPrefix"
	HasSuffix  Builtin = "hasSuffix"
)

// Lists and maps, which come first among the arguments. A function gets (element, index).
const (
	Length    Builtin = "length"
	IsList    Builtin = "isList"
	IsMap     Builtin = "isMap"
	Distinct  Builtin = "distinct" // ([collection]), as a new list without repeats
	Contains  Builtin = "contains" // (collection or text, element or key)
	Get       Builtin = "get"      // (map, key, [default])
	Put       Builtin = "put"      // (map, key, value), in place
	PutNew    Builtin = "putNew"   // the same unless the key is there; gives the value
	Delete    Builtin = "delete"   // (map, key), in place; gives the value, or a third argument
	Keys      Builtin = "keys"
	Values    Builtin = "values"
	Pairs     Builtin = "pairs"     // [key, value] for a map, [index, element] for a list
	ToMap     Builtin = "toMap"     // ([map or pairs], keywords...), as a new map
	AsMap     Builtin = "asMap"     // (record), as a new map; its keywords are no keys
	ToList    Builtin = "toList"    // ([collection]), as a new list
	ListOf    Builtin = "listOf"    // (elements...)
	Update    Builtin = "update"    // (map, maps..., keywords...), in place; gives the first
	Push      Builtin = "push"      // (list, elements...), in place
	Extend    Builtin = "extend"    // (list, list), in place
	Append    Builtin = "append"    // (list, elements...), as a new list
	Slice     Builtin = "slice"     // (list or text, [from], [to])
	Range     Builtin = "range"     // (to) or (from, to, [step])
	Zip       Builtin = "zip"       // (lists...)
	Sorted    Builtin = "sorted"    // (collection) of strings or numbers, as a new list
	Sort      Builtin = "sort"      // (list, [function]), in place, by the elements' text
	Rebuild   Builtin = "rebuild"   // (record, keywords...), as a new one whose Filled has run
	Partial   Builtin = "partial"   // (function, arguments...), as a function that takes the rest
	Map       Builtin = "map"       // (list, function); forEach too
	FlatMap   Builtin = "flatMap"   // (list, [function])
	Filter    Builtin = "filter"    // (list, function)
	Find      Builtin = "find"      // (list, function)
	Some      Builtin = "some"      // (list, [function])
	Every     Builtin = "every"     // (list, [function])
	Reduce    Builtin = "reduce"    // (list, function of (sum, element, index), first)
	CopyTop   Builtin = "copyTop"   // (value), which shares its members with the copy
	CopyValue Builtin = "copyValue" // (value), at every depth
)

// What Python, Go, C# and Java need beyond the other languages.
const (
	// Decode is (target, data): a copy of the target with the data filled in by its slots' names and aliases.
	Decode Builtin = "decode"
	// Visit is Pairs that also takes a number, for the range up to it.
	Visit Builtin = "visit"
	// Add is Push for a list, and Put for a map.
	Add Builtin = "add"
	// Equal is (a, b), as the operator ==.
	Equal Builtin = "equal"
)
