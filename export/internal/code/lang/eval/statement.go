package eval

import "example.com/settle/export/internal/code/lang/form"

// eval evaluates an expression or runs a statement.
func (e *evaluator) eval(n *form.Node, s *scope) *Value {
	if n == nil || e.signal != running {
		return e.none
	}
	e.spend(1)
	switch at := (site{n, s}); n.Op {
	case form.Block:
		s = e.block(s)
		e.hoist(n, s)
		return e.sequence(at, s)
	case form.Sequence:
		return e.sequence(at, s)
	case form.Declare:
		if !n.Hoisted {
			if v := e.eval(n.Kid(1), s); e.signal == running {
				e.bind(n.Kids[0], v, s, true, n.Type)
			}
		} else if s.home().variables[n.Kids[0].Name] == nil {
			e.hoist(form.Make(form.Sequence, "", n), s)
		}
	case form.Assign:
		v := e.eval(n.Kids[1], s)
		if e.signal == running {
			e.bind(n.Kids[0], v, s, false, "")
		}
		return v
	case form.Expose:
		s.home().exposed = append(s.home().exposed, e.eval(n.Kids[0], s))
	case form.If:
		return e.branch(at)
	case form.For:
		e.loop(s, func() { e.forEach(at) })
	case form.While:
		e.loop(s, func() { e.while(at) })
	case form.Switch:
		e.loop(s, func() { e.eval(n.Kids[0], s) })
	case form.Try:
		e.try(at)
	case form.Break, form.Continue, form.Return, form.Yield, form.Throw:
		e.jump(at)
	default:
		return e.expression(at)
	}
	return e.none
}

func (e *evaluator) sequence(at site, s *scope) *Value {
	last := e.none
	for _, kid := range at.node.Kids {
		e.statement = kid
		last = e.eval(kid, s)
	}
	return last
}

func (e *evaluator) jump(at site) {
	n, f := at.node, at.scope.frame
	v := e.eval(n.Kid(0), at.scope)
	switch {
	case e.signal != running:
	case n.Op == form.Break:
		e.signal = breaking
	case n.Op == form.Continue:
		e.signal = continuing
	case n.Op == form.Throw:
		if len(e.attempts) > 0 {
			e.affect(at, "an error that is caught", v)
		}
		e.mayReject(v)
		e.throw(at)
	case n.Op == form.Yield && f != nil && f.collected != nil:
		if f.collected.Kind == List {
			e.push(f.collected, v)
		} else {
			e.put(f.collected, v, e.eval(n.Kid(1), at.scope))
		}
	case n.Op == form.Yield:
		e.affect(at, "a generator", v)
	case n.Op == form.Return:
		if n.Type != "" {
			typed := *v
			typed.Result, v = n.Type, &typed
		}
		if e.signal = returning; f != nil {
			f.results = append(f.results, v)
		}
	}
}

// throw goes to the nearest handler. Without one it is noted, and the run goes on: the preview
// did not fail, so it is likelier that the evaluation is wrong.
func (e *evaluator) throw(at site) {
	if len(e.attempts) > 0 {
		e.signal = throwing
	} else {
		e.affect(at, "an error")
	}
}

// fails reports whether the code ends by throwing.
func fails(n *form.Node) bool {
	for n != nil && (n.Op == form.Block || n.Op == form.Sequence) && len(n.Kids) > 0 {
		n = n.Kids[len(n.Kids)-1]
	}
	return n != nil && n.Op == form.Throw
}

func (e *evaluator) branch(at site) *Value {
	n, s := at.node, at.scope
	condition := e.eval(n.Kids[0], s)
	holds, known := e.truthOf(condition)
	if !known && (fails(n.Kids[1]) || fails(n.Kid(2))) {
		e.affect(at, "a check", condition)
		holds, known = !fails(n.Kids[1]), true
	}
	if known {
		taken := n.Kid(2)
		if holds {
			taken = n.Kids[1]
		}
		v := e.eval(taken, s)
		if lacked := lacking(condition); lacked != nil && e.takesUp(at, lacked) {
			e.noteLacking(at, lacked)
			v = fallbackFor(lacked, v)
		}
		return at.value(v.Content, Chosen, v, condition)
	}
	var values [2]*Value
	var signals [2]signal
	var after doubt
	for i := range values {
		before := e.doubtful(e.derived(nowhere, "a branch", condition, nowhere.truth(i == 0)), false)
		values[i] = e.eval(n.Kid(1+i), s)
		signals[i], e.signal, after, e.doubt = e.signal, running, e.doubt, before
	}
	if signals[0] == signals[1] {
		e.signal = signals[0]
	} else { // what follows runs only if no jump was taken
		e.doubt = after
	}
	if signals != [2]signal{} && s.frame != nil {
		s.frame.conditions = append(s.frame.conditions, condition)
	}
	v := e.derived(at, "a condition", condition, values[0], values[1])
	v.either = values[:]
	return v
}

// loop runs what Break leaves. Doubt about a jump ends with it, unless the jump may have left the function.
func (e *evaluator) loop(s *scope, run func()) {
	before, returns := e.doubt, s.frame.returns()
	if run(); e.signal == breaking {
		e.signal = running
	}
	if s.frame.returns() == returns {
		e.doubt = before
	}
}

// round runs a loop's body, and reports whether the loop goes on.
func (e *evaluator) round(body *form.Node, s *scope) bool {
	if e.eval(body, s); e.signal == continuing {
		e.signal = running
	}
	return e.signal == running
}

// blindly runs the rounds of a loop whose number is unknown.
func (e *evaluator) blindly(cause *Value, s *scope, round func()) {
	returns := s.frame.returns()
	e.repeatedly(cause, func() {
		round()
		e.signal = running
	})
	if s.frame.returns() > returns {
		s.frame.conditions = append(s.frame.conditions, cause)
	}
}

func (e *evaluator) forEach(at site) {
	n := at.node
	collection := e.iterable(e.eval(n.Kids[1], at.scope))
	if f := at.scope.frame; f != nil && f.collected != nil && len(f.collected.Entries) == 0 { // later rounds of an outer loop add nothing new
		madeOver(f.collected, collection)
	}
	visit := func(element *Value) bool {
		s := e.block(at.scope)
		e.bind(n.Kids[0], element, s, true, "")
		return e.round(n.Kids[2], s)
	}
	for i := 0; i < min(len(collection.Entries), MaxRounds); i++ {
		if !visit(nowhere.read(collection, "", collection.Entries[i])) {
			return
		}
	}
	if rest := e.beyond(collection); rest != nil {
		e.blindly(rest, at.scope, func() { visit(rest) })
	}
}

// beyond returns the unknown that stands for the elements that a loop cannot visit, or nil.
func (e *evaluator) beyond(collection *Value) *Value {
	switch {
	case len(collection.Entries) > MaxRounds:
		return e.unknown(nowhere, tooManyRounds, collection)
	case !collection.whole():
		return e.derived(nowhere, "a loop", collection)
	default:
		return nil
	}
}

const tooManyRounds = "a loop of more than 10,000 rounds"

// iterable returns the list that a loop over the value visits.
func (e *evaluator) iterable(v *Value) *Value {
	switch {
	case v.Unset():
		return e.list(nowhere)
	case v.Kind == Object && v.class != nil && v.Shape == form.Fields:
		return e.derived(nowhere, "a loop over an instance", v)
	case v.Kind == Object && e.language.VisitsPairs:
		return e.pairs(nowhere, v)
	case v.Kind == Object:
		return e.keys(nowhere, v)
	default:
		return v
	}
}

func (e *evaluator) while(at site) {
	n, s := at.node, at.scope
	round := func() bool {
		goesOn := e.round(n.Kids[1], s)
		if n.Style == form.PerRound {
			s = s.renewed()
		}
		return goesOn && e.round(n.Kid(2), s)
	}
	for count, region := 0, e.region; ; count++ {
		condition := nowhere.truth(true)
		if n.Kids[0] != nil {
			condition = e.eval(n.Kids[0], s)
		}
		if count == MaxRounds {
			condition = e.unknown(nowhere, tooManyRounds)
		}
		holds, known := e.truthOf(condition)
		if known && !holds {
			return
		}
		if !known || e.region != region {
			e.blindly(condition, s, func() {
				e.affect(at, "a loop", e.eval(n.Kids[0], s))
				round()
			})
			return
		}
		if !round() {
			return
		}
	}
}

func (e *evaluator) try(at site) {
	n, s := at.node, at.scope
	before, body, handler := e.doubt, &attempt{risks: e.risksSoFar()}, n.Kid(1)
	if handler != nil {
		e.attempts = append(e.attempts, body)
	}
	e.eval(n.Kids[0], s)
	risky := e.risksSoFar() > body.risks
	if handler != nil {
		e.attempts = e.attempts[:len(e.attempts)-1]
	}
	if len(body.untold) > 0 && !fails(handler) {
		e.affect(at, "an error that is caught", body.untold...)
	}
	left := e.signal
	e.signal = running
	switch {
	case handler == nil:
	case left == throwing:
		e.eval(handler, s)
		left, e.signal = e.signal, running
	case !fails(handler) && (e.doubt != before || risky):
		for _, unsettle := range body.unsettle {
			unsettle()
		}
		cause := e.unknown(nowhere, "a call that may fail")
		before, returns := e.doubtful(cause, false), s.frame.returns()
		e.eval(handler, s)
		if s.frame.returns() > returns || left == returning && s.frame != nil {
			s.frame.conditions = append(s.frame.conditions, cause)
		}
		if left != e.signal { // whether what follows runs depends on the error
			left = running
		} else {
			e.doubt = before
		}
		e.signal = running
	}
	if e.eval(n.Kid(2), s); e.signal == running {
		e.signal = left
	}
}
