package pulumi

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// IsCallKey reports whether a top-level key, whose value starts with first, marks a gRPC log.
func IsCallKey(key string, first byte) bool { return key == "method" && first == '"' }

var errNoCalls = errors.New("it is JSON with no call of Pulumi about a resource in it; give the whole file that PULUMI_DEBUG_GRPC names, or the output of `pulumi preview --json`")

// call is one entry of the log. Newer engines write one more before it, with no response.
type call struct {
	method                    string
	request, response, errors jsonscan.Raw
	started                   bool
}

// conversation is what the engine and a provider said about one resource.
type conversation struct {
	imported, refreshed *step
	// compared is the last Diff between the state and the program.
	compared *step
	// refreshing lasts from a refresh's Read to the next Check. A Diff in between is the refresh's.
	refreshing, checked bool
	unanswered          string // the method of a call that has only been started
	inputs              jsonscan.Raw
	alone               *step // a Create or Delete
}

type callLog struct {
	*run
	conversations map[*entry]*conversation
	versions      map[string]string // of the packages that a dynamic provider serves
}

// ReadCalls reads the log that PULUMI_DEBUG_GRPC writes, or single calls copied from it.
func ReadCalls(s *jsonscan.Scanner) (*diff.Diff, error) {
	log := &callLog{run: newRun(diff.GRPCLog), conversations: map[*entry]*conversation{}, versions: map[string]string{}}
	err := eachObject(s, log.stray, func() error {
		c, err := readCall(s)
		log.add(c)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(log.entries) == 0 {
		return nil, errNoCalls
	}
	log.conclude()
	return log.finish(), nil
}

func readCall(s *jsonscan.Scanner) (c call, err error) {
	err = s.Object(func(key string) error {
		// Schemas are most of a log's bulk.
		if strings.HasSuffix(c.method, "/GetSchema") {
			return nil
		}
		raw, err := s.Raw()
		switch key {
		case "method":
			c.method = raw.Text()
		case "request":
			c.request = raw
		case "response":
			c.response = raw
		case "errors":
			c.errors = raw
		case "progress":
			c.started = raw.Text() == "request_started"
		}
		return err
	})
	return c, err
}

func (l *callLog) add(c call) {
	l.secrets.gather(c.request, c.response)
	if c.method == "/pulumirpc.ResourceMonitor/RegisterResource" {
		l.diff.WholeLog = true
		l.register(c)
		return
	}
	method, ok := strings.CutPrefix(c.method, "/pulumirpc.ResourceProvider/")
	if method == "Parameterize" {
		l.versions[c.response.Get("name").Text()] = c.response.Get("version").Text()
	}
	address := c.request.Get("urn").Text()
	if !ok || address == "" || strings.Contains(method, "Config") {
		return
	}
	e := l.entry(address)
	if l.conversations[e] == nil {
		l.conversations[e] = &conversation{}
	}
	talk := l.conversations[e]
	failures := c.errors.Texts()
	for _, text := range failures {
		l.report(e, diff.Problem{Error: true, Summary: text})
	}
	if talk.unanswered = ""; len(failures) == 0 && (c.started || c.response == "" && method != "Delete") {
		talk.unanswered = method
	} else if len(failures) == 0 {
		talk.hear(method, c)
	}
	if method == "Check" {
		l.reportFailures(e, talk, c)
	}
}

// register takes what the program says of a resource, which no provider is told.
func (l *callLog) register(c call) {
	address := c.response.Get("urn").Text()
	if address == "" || !c.request.Get("custom").True() {
		return
	}
	e := l.entry(address)
	e.ProviderVersion = strings.TrimPrefix(c.request.Get("version").Text(), "v")
	if position := c.request.Get("sourcePosition"); position.Get("line").Int() > 0 {
		e.Source = userPosition(position.Get("uri").Text(), position.Get("line").Int())
	}
}

func (t *conversation) hear(method string, c call) {
	id := c.request.Get("id").Text()
	switch method {
	case "Read":
		old := side{present: true, custom: true, id: id, inputs: c.request.Get("inputs"), outputs: c.request.Get("properties")}
		read := side{present: true, custom: true, id: c.response.Get("id").Text(), inputs: c.response.Get("inputs"), outputs: c.response.Get("properties")}
		switch {
		case !hasMembers(old.outputs) && !hasMembers(old.inputs):
			t.imported = &step{op: opImport, old: read, new: read}
			t.imported.new.outputs = ""
		case read.id == "":
			t.refreshed = &step{op: opDelete, old: old, refreshed: true}
		default:
			t.refreshed, t.refreshing = &step{op: opSame, old: old, new: read, refreshed: true}, true
		}
	case "Check":
		t.refreshing, t.checked = false, true
		t.inputs = cmp.Or(c.response.Get("inputs"), c.request.Get("news"))
	case "Diff":
		if !t.refreshing {
			t.compared = comparison(id, c)
		}
	case "Create", "Update":
		if t.compared != nil && t.compared.op != opSame {
			t.compared.new.outputs = c.response.Get("properties")
		} else if method == "Create" {
			t.alone = &step{op: opCreate, new: side{present: true, custom: true, inputs: c.request.Get("properties")}}
		} else {
			t.compared = comparison(id, c)
			t.compared.op, t.compared.new.outputs = opUpdate, c.response.Get("properties")
		}
	case "Delete":
		t.alone = &step{op: opDelete, old: side{present: true, custom: true, id: id, outputs: c.request.Get("properties")}}
	}
}

// comparison makes of a Diff call the step that the engine would make of it.
func comparison(id string, c call) *step {
	st := &step{
		op:        opUpdate,
		old:       side{present: true, custom: true, id: id, inputs: c.request.Get("oldInputs"), outputs: c.request.Get("olds")},
		new:       side{present: true, custom: true, inputs: c.request.Get("news")},
		differing: c.response.Get("diffs").Texts(),
		replacing: c.response.Get("replaces").Texts(),
		details:   readDetails(c.response.Get("detailedDiff")),
	}
	st.old.inputs = cmp.Or(st.old.inputs, st.old.outputs)
	replaces := len(st.replacing) > 0
	for _, d := range st.details {
		replaces = replaces || d.replaces
	}
	switch changes := c.response.Get("changes").Text(); {
	case changes == "DIFF_NONE":
		st.op = opSame
	case replaces:
		st.op = opReplace
	case changes != "DIFF_SOME" && !st.listsChanges() && len(differences(st.old.inputs, st.new.inputs)) == 0:
		st.op = opSame
	}
	return st
}

// reportFailures words a Check's failures as the engine does. They only warn where `pulumi import`
// checks the inputs that it has just read.
func (l *callLog) reportFailures(e *entry, talk *conversation, c call) {
	generated := talk.imported != nil && len(differences(talk.imported.new.inputs, c.request.Get("news"))) == 0
	for _, failure := range c.response.Get("failures").Items() {
		subject := fmt.Sprintf("%s resource '%s'", e.Type, e.Name)
		if property := failure.Get("property").Text(); property != "" {
			subject += ": property " + property
		}
		l.report(e, diff.Problem{Error: !generated, Summary: subject + " has a problem: " + failure.Get("reason").Text()})
	}
}

func (l *callLog) conclude() {
	refreshed, checked := false, false
	for _, e := range l.entries {
		talk := l.conversations[e]
		if talk == nil {
			continue
		}
		refreshed = refreshed || talk.refreshed != nil
		checked = checked || talk.checked || talk.compared != nil || talk.imported != nil || talk.alone != nil
		pkg := model.PackageOf(e.Type)
		e.steps, e.ProviderVersion = talk.steps(), cmp.Or(l.versions[pkg], e.ProviderVersion)
		switch {
		case talk.unanswered != "":
			l.gap(e.Address, fmt.Sprintf("The log has no answer to its %s call.", talk.unanswered))
		case talk.checked && talk.compared == nil && talk.imported == nil && talk.alone == nil && len(e.Problems) == 0:
			l.gap(e.Address, "The log has no Diff call for it, so it may change.")
		}
	}
	l.diff.RefreshOnly = refreshed && !checked
	l.foldSteps()
	for _, e := range l.entries {
		l.conceal(e)
	}
}

func (t *conversation) steps() (steps []*step) {
	if t.compared != nil && t.compared.op == opReplace {
		t.alone = nil
	}
	for _, st := range [...]*step{t.refreshed, t.imported, t.compared, t.alone} {
		if st != nil {
			steps = append(steps, st)
		}
	}
	if len(steps) == 0 && t.checked {
		steps = append(steps, &step{op: opSame, new: side{present: true, custom: true, inputs: t.inputs}})
	}
	return steps
}

// conceal makes secrets of the copies that the engine sends to a provider without their envelopes.
// What a secret takes the place of is one too.
func (l *callLog) conceal(e *entry) {
	if len(l.secrets.texts) == 0 {
		return
	}
	for _, changes := range [...][]diff.Change{e.Changes, e.Drift} {
		for i := range changes {
			c := &changes[i]
			if c.Planned = l.secrets.conceal(c.Planned); c.Planned.Kind() == model.Secret && c.Live.Kind() == model.String {
				l.secrets.add(c.Live.Text())
			}
			c.Live = l.secrets.conceal(c.Live)
		}
	}
	if context, known := e.Context, &l.secrets; context != nil {
		e.Context = func() (live, planned model.Value) {
			live, planned = context()
			return known.conceal(live), known.conceal(planned)
		}
	}
}
