package scan

import "example.com/settle/export/internal/code/program"

// Walker visits the tokens of a language with braces, and tells how often each may run.
type Walker struct {
	// Semicolons is set if every statement ends in one; otherwise a line end may do.
	Semicolons bool
	// Visit is called for each `new`, with the run that it stands in.
	Visit func(r Run, i int, scope program.Scope)
}

// Walk visits all of a file.
func (w Walker) Walk(r Run) { w.walk(r, program.Once, false) }

// walk visits one run. A loop's keyword or a function's arrow holds to the end of its statement.
// In a class, a method that is not static may vary by its instance.
func (w Walker) walk(r Run, outer program.Scope, inClass bool) {
	scope, start := outer, 0
	for i, token := range r {
		if w.startsStatement(r, i) {
			scope, start = outer, i
		}
		switch {
		case token.Is("new"):
			w.Visit(r, i, scope)
		case r.At(i-1).Is(".") && token.Is("forEach", "ForEach", "map", "flatMap", "from", "times", "Select", "SelectMany", "generate"):
			scope = program.Loop
		case r.At(i-1).Is(".") && token.Kind == Word:
		case token.Is("for", "foreach", "while", "do") && !r.At(i+1).Is(":"), token.Is("from") && r.At(i+2).Is("in"):
			scope = program.Loop
		case token.Is("=>", "->") && !isEntry(r, i-1), token.Is("=") && inClass:
			scope = max(scope, program.Function)
		case token.Is("(") && isSignature(r, i):
			if !isEntry(r, i) || inClass && r[start:i].Index("static") < 0 {
				scope = max(scope, program.Function)
			}
		}
		if token.Kind == Group {
			w.walk(token.Inner, scope, token.Is("{") && declaresClass(r[start:i]))
		}
	}
}

func (w Walker) startsStatement(r Run, i int) bool {
	token, previous := r[i], r.At(i-1)
	switch {
	case previous.Is(";"):
		return !token.Is("else")
	case previous.Is(","):
		// Between type arguments or base types, a comma ends nothing.
		return token.Is("new") || r.At(i+1).Is(":", "(", "=")
	case token.Kind != Word || token.Is("else", "catch", "finally", "extends", "implements", "as", "in", "of", "select"):
		return false
	case previous.Is("{"):
		return true
	case w.Semicolons || !token.StartsLine || previous.Kind == Mark || previous.Is("else", "do", "await"):
		return false
	default:
		return !previous.Is("(") || !r.At(i-2).Is("for", "while", "if", "await")
	}
}

// isSignature reports whether the parentheses at i hold a function's parameters, with its body in
// braces after them and after any result type or base constructor.
func isSignature(r Run, i int) bool {
	if r.At(i-1).Is("if", "switch", "catch", "try", "using", "lock", "when", "new") {
		return false
	}
	name := i - 1
	for r.At(name-1).Is(".") && name > i-maxLookahead {
		name -= 2
	}
	next := r.At(i + 1)
	return !r.At(name-1).Is("new") && (next.Is("{", "throws", "where") || next.Is(":") && !r.At(name-1).Is("?", "case"))
}

// isEntry reports whether the parameters that end at i give a function nothing to vary by: there
// are none, or only Pulumi's context or the command line.
func isEntry(r Run, i int) bool {
	parameters := r.At(i).Inner
	if r.At(i).Kind == Word {
		return r[i].Is("ctx", "context") && r.At(i+1).Is("->")
	}
	parameters = parameters[parameters.Index("final")+1:]
	return r.At(i).Is("(") && (len(parameters) == 0 || len(parameters) == 2 && parameters[0].Is("Context") ||
		len(parameters) == 1 && isEntry(Run{parameters[0], r.At(i + 1)}, 0) || r.At(i-1).Is("main", "Main"))
}

// declaresClass reports whether head starts a class that may have many instances, as a stack has not.
func declaresClass(head Run) bool {
	head = head[max(len(head)-maxLookahead, 0):]
	return head.Index("class", "record") >= 0 && !head.Last().Is("Stack")
}

// Constructed returns the site of a `new a.b.C(name, ...)` at i, and the class as it is written.
// The caller resolves that to the site's class and packages.
func (r Run) Constructed(i int, scope program.Scope, decode Decoder) (site program.Site, class string, ok bool) {
	class, next := r.Dotted(i + 1)
	group := r.At(next)
	if !group.Is("(") || len(group.Inner) == 0 {
		return site, "", false
	}
	name := group.Inner.Split()[0].Run
	if name.At(0).Is("name") && name.At(1).Is(":") {
		name = name[2:]
	}
	return program.Site{Span: r[i : next+1].Span(), Open: group.Start, Name: name.Pattern(decode), Scope: scope}, class, true
}

// Positional reads `new C(name, arguments, options)`, in which the last two may be missing.
func (r Run) Positional(read func(Run) *program.Node) (*program.Call, error) {
	class, _ := r.Dotted(1)
	list := r.Container(program.Shape{Form: program.Items}, Elements(read, "..."))
	if list.Form != program.Items || len(list.Members) == 0 || len(list.Members) > 3 {
		return nil, ErrCall
	}
	var parts [3]*program.Node
	for i, member := range list.Members {
		if parts[i] = member.Value; member.Kind == program.Spread {
			return nil, ErrCall
		}
	}
	return &program.Call{Class: class, Quote: parts[0].Quote, List: list, Arguments: parts[1], Options: parts[2]}, nil
}
