package eval

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

func newConfig(e *evaluator, at site, args []*Value) *Value {
	namespace := e.stack.Project
	for _, argument := range args {
		if text, ok := argument.Text(); ok && text != "" {
			namespace = text
		} else if argument.Kind == Unknown && (argument.Pieces != nil || !e.language.TakesContext) {
			return e.derived(at, "the config", append([]*Value{argument}, e.wholeConfig()...)...)
		}
	}
	return at.value(&Content{Kind: config, names: []string{namespace}}, Made)
}

// deepestArgument is how far into an argument's lists and objects the config is looked for.
const deepestArgument = 3

// lendConfig notes that a library which is given the config may read any key of it, and that each may
// read the keys of a namespace that is called after it.
func (e *evaluator) lendConfig(at site, library string, given []*Value) {
	if slices.ContainsFunc(given, func(v *Value) bool { return holdsConfig(v, deepestArgument) }) {
		e.affect(at, library, e.wholeConfig()...)
	}
	for _, entry := range e.settings(e.stack.File).Entries {
		if namespace, _, ok := strings.Cut(entry.Key, ":"); ok && namespace != e.stack.Project && strings.Contains(library, namespace) {
			e.affect(at, library, entry.Value)
		}
	}
}

// holdsConfig reports whether whoever is given a value can read any key of the config through it.
func holdsConfig(v *Value, depth int) bool {
	return v.Kind == config || depth > 0 && v.isContainer() && v.class == nil && v.declared == nil &&
		slices.ContainsFunc(v.Entries, func(entry *Entry) bool { return holdsConfig(entry.Value, depth-1) })
}

// rawConfig gives an unknown that changes with the settings that it may hold.
func rawConfig(e *evaluator, at site, args []*Value) *Value {
	if len(args) > 0 {
		if key, ok := args[0].Text(); ok {
			return e.unknown(at, "the config's raw text", append(args, e.setting(e.stack.Project, key))...)
		}
	}
	return e.unknown(at, "the config as a whole", append(args, e.wholeConfig()...)...)
}

// wholeConfig returns what changes with any setting.
func (e *evaluator) wholeConfig() []*Value {
	all := []*Value{e.settings(e.stack.File), e.settings(e.stack.ProjectFile)}
	for _, key := range slices.Sorted(maps.Keys(e.stack.Given)) {
		if namespace, name, _ := strings.Cut(key, ":"); !e.stack.Given[key].isIn(e.filedSetting(namespace, name)) {
			all = append(all, nowhere.text(key), e.setting(namespace, name))
		}
	}
	return all
}

// settings returns the config section of a stack's or the project's file.
func (e *evaluator) settings(file *form.Unit) *Value {
	if file == nil {
		return missing()
	}
	if e.documents[file] == nil {
		root := e.document(file)
		e.documents[file] = nowhere.read(root, "config", root.Find("config"))
		e.hideSecrets(e.documents[file])
	}
	return e.documents[file]
}

// hideSecrets makes each encrypted value an unknown.
func (e *evaluator) hideSecrets(v *Value) {
	if secure := v.Find("secure"); secure != nil && len(v.Entries) == 1 {
		*v.Content = Content{Kind: Unknown, Why: "a secret", Secret: true, Print: mix(e.print(secure.Value), 0)}
	}
	for _, entry := range v.Entries {
		e.hideSecrets(entry.Value)
	}
}

// setting returns the config's value for a key.
func (e *evaluator) setting(namespace, key string) *Value {
	if given, name, ok := strings.Cut(key, ":"); ok {
		namespace, key = given, name
	}
	filed := e.filedSetting(namespace, key)
	switch given, ok := e.stack.Given[namespace+":"+key]; {
	case !ok || given.isIn(filed):
		return filed
	case given.Known && given.Below == "":
		return nowhere.text(given.Text)
	default:
		return e.unknown(nowhere, "the config key "+key+", which a command sets", nowhere.text(key), filed)
	}
}

// isIn reports whether a setting has the value already.
func (g Given) isIn(v *Value) bool {
	for _, step := range strings.FieldsFunc(g.Below, func(r rune) bool { return strings.ContainsRune(`.[]"`, r) }) {
		entry := v.Find(step)
		if i, err := strconv.Atoi(step); err == nil && v.Kind == List && i >= 0 && i < len(v.Entries) {
			entry = v.Entries[i]
		}
		if entry == nil {
			return g.Removed && v.Kind != Unknown
		}
		v = entry.Value
	}
	return g.Removed && v.Unset() || g.Known && v.Kind == Scalar && !v.Unset() && v.Scalar.Text() == g.Text
}

// Holds reports whether the files give a key, as NAMESPACE:KEY, this value.
func (r *Result) Holds(key string, value Given) (holds bool) {
	namespace, name, _ := strings.Cut(key, ":")
	err := limited(func() {
		holds = value.isIn(r.evaluator.filedSetting(namespace, name))
		if first := strings.IndexAny(name, ".["); first > 0 && (!holds || value.Removed) {
			value.Below = name[first:]
			holds = value.isIn(r.evaluator.filedSetting(namespace, name[:first]))
		}
	})
	return holds && err == nil
}

// filedSetting returns the value for a key as its file has it.
func (e *evaluator) filedSetting(namespace, key string) *Value {
	in := func(section *Value) *Value {
		entry := section.Find(namespace + ":" + key)
		if entry == nil && namespace == e.stack.Project {
			entry = section.Find(key)
		}
		v := e.member(nowhere, section, namespace+":"+key, entry)
		v.Optional = true
		return v
	}
	own, shared := in(e.settings(e.stack.File)), in(e.settings(e.stack.ProjectFile))
	if shared.Kind == Object { // a declaration
		entry := shared.Find("value")
		if entry == nil {
			entry = shared.Find("default")
		}
		shared = nowhere.read(shared, "default", entry)
	}
	switch script := cmp.Or(e.stack.Scripted[namespace+":"+key], e.stack.Scripted[AnyKey]); {
	case script != "":
		return e.unknown(nowhere, "the config key "+key+", which "+script+" sets", nowhere.text(key), own, shared)
	case own.Kind == Object && shared.Kind == Object: // the stack's members override the project's
		merged := e.container(nowhere, Object)
		e.spread(merged, shared, -1)
		e.spread(merged, own, -1)
		return merged
	case !own.Unset():
		return own
	case e.stack.Elsewhere != "":
		return e.unknown(nowhere, e.stack.Elsewhere, nowhere.text(key), shared)
	case shared.Unset():
		return own
	default:
		return nowhere.value(shared.Content, Fallback, own, shared)
	}
}

// configMethod reads the config by a method's name, such as requireSecretNumber or get_bool.
func (e *evaluator) configMethod(at site, namespace, method string, a arguments) *Value {
	method = naming.Fold(method)
	key := e.parameter(form.Member{Key: "key"}, a, 0, at.scope)
	name, ok := key.Text()
	if !ok {
		return e.derived(at, "the config", append([]*Value{a.positional, a.keywords}, e.wholeConfig()...)...)
	}
	raw := e.setting(namespace, name)
	v := e.asConfigType(at, raw, method)
	if v == nil {
		v = e.unknown(at, "the config key "+name+", which has another type", raw)
	}
	if strings.Contains(method, "secret") && !v.Unset() {
		v = secret(e, at, []*Value{v})
	}
	fallback := e.parameter(form.Member{Key: "default"}, a, 1, at.scope)
	if e.language.TakesKeywords {
		e.checkBounds(at, v, a.keywords)
	} else if fallback.Kind == Object {
		e.checkBounds(at, v, fallback)
	}
	switch {
	case strings.HasPrefix(method, "require") && v.Unset():
		e.throw(at)
		return e.unknown(at, "the config key "+name+", which the stack's file lacks")
	case strings.HasPrefix(method, "require"):
		raw.Optional = false
	case strings.HasPrefix(method, "try") && v.Unset():
		pair := e.list(at, v, e.container(nowhere, Object))
		pair.isTuple = true
		return pair
	case v.Unset() && !fallback.Unset() && (fallback.Kind != Object || e.language.TakesKeywords):
		return at.value(fallback.Content, Fallback, v, fallback)
	}
	return v
}

// checkBounds fails as the SDK does on a setting that is not what the options of the call allow.
func (e *evaluator) checkBounds(at site, v, options *Value) {
	if v.Unset() {
		return
	}
	size := v
	if text, ok := v.Text(); ok {
		size = nowhere.number(float64(len(text)))
	}
	for _, option := range options.Entries {
		var allowed *Value
		switch naming.Fold(option.Key) {
		case "min", "minlength":
			allowed = e.binary(nowhere, ">=", size, option.Value)
		case "max", "maxlength":
			allowed = e.binary(nowhere, "<=", size, option.Value)
		case "allowedvalues":
			allowed = e.binary(nowhere, "in", v, option.Value)
		case "pattern":
		default:
			continue
		}
		if allowed == nil || allowed.Kind != Scalar {
			e.affect(at, "a check", v, option.Value)
		} else if isZero(allowed.Scalar) {
			e.throw(at)
		}
	}
}

func (e *evaluator) asConfigType(at site, raw *Value, method string) *Value {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(method, word) })
	}
	text := raw.Scalar.Text()
	switch {
	case raw.Unset() || raw.Kind == Unknown:
		return at.pass(raw)
	case has("object", "json"):
		if _, isText := raw.Text(); isText {
			return parseData(e, at, []*Value{raw})
		}
		return at.pass(e.asSent(raw))
	case has("any") && isRespelled(raw):
		return e.derived(at, "a text in the config that Pulumi YAML takes for another type", raw)
	case has("any"):
		return at.pass(raw)
	case raw.Kind != Scalar:
		return toJSON(e, at, []*Value{e.asSent(raw)})
	case has("float", "double"):
		return toFloat(e, at, []*Value{raw})
	case has("int", "number"):
		return toNumber(e, at, []*Value{raw})
	case has("bool"):
		return at.value(&Content{Scalar: model.BoolValue(strings.EqualFold(text, "true"))}, Converted, raw)
	case raw.floats(): // the engine reads it as a number, and spells that anew
		var known bool
		if text, known = floatText(raw.Scalar, false); !known {
			return e.derived(at, "a number that is read as text", raw)
		}
	}
	return at.value(&Content{Scalar: model.StringValue(text)}, Converted, raw)
}

// isRespelled reports whether a setting reads otherwise once Pulumi YAML has guessed its type, which it
// does whatever the quotes and the declaration say: "15.10" becomes 15.1, "T" true, and JSON is decoded.
func isRespelled(setting *Value) bool {
	text, isText := setting.Text()
	if !isText || strings.Trim(text, "0123456789") == "" || text[0] == '0' && !strings.HasPrefix(text, "0.") {
		return false
	}
	if bare := strings.TrimSpace(text); json.Valid([]byte(bare)) && strings.ContainsAny(bare[:1], "n{[") {
		return true
	}
	if b, err := strconv.ParseBool(text); err == nil {
		return text != strconv.FormatBool(b)
	}
	f, err := strconv.ParseFloat(text, 64)
	return err == nil && text != NumberOf(f).Text()
}
