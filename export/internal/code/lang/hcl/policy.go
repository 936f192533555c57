package hcl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// policyType is the one data source that settle works out itself: it reads nothing, and only spells
// its blocks as JSON. Most IAM policies are written with it.
const policyType = "aws_iam_policy_document"

// statementLists has a statement's lists by their names in JSON.
var statementLists = map[string]string{"Action": "actions", "NotAction": "not_actions", "Resource": "resources", "NotResource": "not_resources"}

var statementPrincipals = map[string]string{"Principal": "principals", "NotPrincipal": "not_principals"}

func (m *member) isPolicy() bool { return m.id.kind == "data" && m.id.first == policyType }

// policy returns a policy document's JSON. It is unknown unless the plan, where it has the document,
// bears out the way in which settle spells it.
func (m *member) policy() result {
	return m.in.remember(reference{m.name(), "policy"}, func() result {
		config := m.inputs().whole()
		text, ok := spellPolicy(config.value).JSON()
		if _, judged := m.in.misspelled[m.name()]; !judged && m.in.before == nil {
			planned := m.in.planned(m.name()).Field("json")
			put(&m.in.misspelled, m.name(), planned.Kind() == model.String && len(reconcile.Diff(model.StringValue(text), planned, true)) > 0)
		}
		if !ok || config.doubt != 0 || m.in.misspelled[m.name()] {
			r := unknown(edit.Refuse("The value comes from %s, which settle cannot work out.", m.name()))
			r.doubt = mix(config.doubt, config.value.String())
			return r
		}
		return result{Value: cty.StringVal(text), why: edit.Refuse("The value comes from %s.", m.name())}
	})
}

// items returns the elements of a list, or a lone value as one.
func items(v model.Value) []model.Value {
	if v.Kind() != model.List && !v.Unset() {
		return []model.Value{v}
	}
	return v.Items()
}

// oneOrMany writes a list as policies do, and leaves out an empty one.
func oneOrMany(all []model.Value) model.Value {
	switch len(all) {
	case 0:
		return model.Value{}
	case 1:
		return all[0]
	default:
		return model.ListValue(all...)
	}
}

func addTo(object model.Value, path model.Path, more model.Value) model.Value {
	return reconcile.Apply(object, reconcile.Goal{Path: path, Value: oneOrMany(append(items(object.At(path)), items(more)...))})
}

func spellPolicy(config model.Value) model.Value {
	var statements []model.Value
	merge := func(more []model.Value) {
		for _, statement := range more {
			sid := statement.Field("Sid")
			if i := slices.IndexFunc(statements, func(s model.Value) bool { return !sid.Empty() && s.Field("Sid").Equal(sid) }); i >= 0 {
				statements[i] = statement
			} else {
				statements = append(statements, statement)
			}
		}
	}
	mergeDocuments := func(argument string) {
		for _, text := range items(config.Field(argument)) {
			document, _ := model.ParseValue(text.Text()) // an empty one adds nothing
			merge(items(document.Field("Statement")))
		}
	}
	mergeDocuments("source_policy_documents")
	for _, block := range items(config.Field("statement")) {
		merge([]model.Value{spellStatement(block)})
	}
	mergeDocuments("override_policy_documents")
	fields := []model.Field{{Name: "Version", Value: model.StringValue(cmp.Or(config.Field("version").Text(), "2012-10-17"))}}
	if id := config.Field("policy_id"); !id.Empty() {
		fields = append(fields, model.Field{Name: "Id", Value: id})
	}
	if len(statements) > 0 {
		fields = append(fields, model.Field{Name: "Statement", Value: model.ListValue(statements...)})
	}
	return model.ObjectValue(fields...)
}

func spellStatement(block model.Value) model.Value {
	statement := model.ObjectValue(model.Field{Name: "Effect", Value: model.StringValue(cmp.Or(block.Field("effect").Text(), "Allow"))})
	if sid := block.Field("sid"); !sid.Empty() {
		statement = addTo(statement, model.Path{}.Key("Sid"), sid)
	}
	for key, name := range statementLists {
		statement = addTo(statement, model.Path{}.Key(key), block.Field(name))
	}
	for key, name := range statementPrincipals {
		for _, principal := range items(block.Field(name)) {
			path := model.Path{}.Key(key)
			if kind := principal.Field("type").Text(); kind != "*" {
				path = path.Key(kind)
			}
			statement = addTo(statement, path, principal.Field("identifiers"))
		}
	}
	for _, condition := range items(block.Field("condition")) {
		statement = addTo(statement, model.Path{}.Key("Condition").Key(condition.Field("test").Text()).Key(condition.Field("variable").Text()), condition.Field("values"))
	}
	return asStrings(statement)
}

// asStrings converts as the provider does, in which &{ stands for a policy's ${.
func asStrings(v model.Value) model.Value {
	if v.Kind() == model.String || v.Kind() == model.Number || v.Kind() == model.Bool {
		return model.StringValue(strings.ReplaceAll(v.Text(), "&{", "${"))
	}
	return v.TransformValues(asStrings)
}

// statementBlock is the reverse of spellStatement.
func statementBlock(statement model.Value) model.Value {
	list := func(v model.Value) model.Value {
		all := items(v)
		slices.SortFunc(all, func(a, b model.Value) int { return cmp.Compare(a.Text(), b.Text()) })
		return model.ListValue(all...)
	}
	fields := []model.Field{{Name: "sid", Value: statement.Field("Sid")}, {Name: "effect", Value: statement.Field("Effect")}}
	for key, name := range statementLists {
		fields = append(fields, model.Field{Name: name, Value: list(statement.Field(key))})
	}
	add := func(name string, blocks []model.Value) {
		fields = append(fields, model.Field{Name: name, Value: model.ListValue(blocks...).With(model.Block)})
	}
	for key, name := range statementPrincipals {
		var blocks []model.Value
		kinds := statement.Field(key).Fields()
		if statement.Field(key).Kind() == model.String {
			kinds = []model.Field{{Name: "*", Value: statement.Field(key)}}
		}
		for _, kind := range kinds {
			blocks = append(blocks, model.ObjectValue(model.Field{Name: "type", Value: model.StringValue(kind.Name)}, model.Field{Name: "identifiers", Value: list(kind.Value)}))
		}
		add(name, blocks)
	}
	var conditions []model.Value
	for _, test := range statement.Field("Condition").Fields() {
		for _, variable := range test.Value.Fields() {
			conditions = append(conditions, model.ObjectValue(model.Field{Name: "test", Value: model.StringValue(test.Name)},
				model.Field{Name: "variable", Value: model.StringValue(variable.Name)}, model.Field{Name: "values", Value: list(variable.Value)}))
		}
	}
	add("condition", conditions)
	return model.ObjectValue(fields...)
}

// policyBack follows a goal for a statement to its block, or into the documents that are merged in.
func (m *member) policyBack(goal reconcile.Goal) (found leads, _ error) {
	now, body := m.policy(), m.inputs()
	if now.doubt != 0 || len(goal.Path) < 3 || goal.Path[0] != reconcile.Inside || goal.Path[1].Name != "Statement" {
		return nil, now.why
	}
	config, inside := body.At(nil), goal.At(goal.Path[3:])
	statement := spellPolicy(config).At(goal.Path[1:3])
	blocks := model.Path{}.Name("statement")
	if goal.Op == reconcile.Insert && len(inside.Path) == 0 {
		return leads{{Term: body, Goal: reconcile.Goal{Op: goal.Op, Path: append(blocks, reconcile.End), Value: statementBlock(goal.Value)}}}, now.why
	}
	for i, block := range items(config.Field("statement")) {
		if !reconcile.Same(spellStatement(block), statement) {
			continue
		}
		goals := []reconcile.Goal{{Op: reconcile.Remove, Path: blocks.Index(i), Old: block}}
		if goal.Op != reconcile.Remove || len(inside.Path) > 0 {
			goals = reconcile.Goals(config, edit.Edit{Path: blocks.Index(i), Ordered: true, Old: statementBlock(statement), Value: statementBlock(reconcile.Apply(statement, inside))}).Goals
		}
		if len(goals) > 1 { // a lead has one goal, so the list that holds them all is written anew
			list := goals[0].Path[:len(goals[0].Path)-1]
			if now := config.At(list); now.Kind() == model.List && !slices.ContainsFunc(goals, func(g reconcile.Goal) bool { return !g.Path.HasPrefix(list) }) {
				goals = []reconcile.Goal{{Path: list, Value: reconcile.Apply(config, goals...).At(list), Old: now}}
			}
		}
		if len(goals) == 1 && (goals[0].Op != reconcile.Set || goals[0].Value.Known()) {
			found = append(found, origin.Lead{Term: body, Goal: goals[0]})
		}
	}
	for _, argument := range []string{"override_policy_documents", "source_policy_documents"} {
		for i, text := range items(config.Field(argument)) {
			document, _ := model.ParseValue(text.Text()) // an empty one has no statement
			if j := slices.IndexFunc(items(document.Field("Statement")), func(s model.Value) bool { return reconcile.Same(s, statement) }); j >= 0 {
				found = append(found, origin.Lead{Term: body, Goal: inside.Under(append(model.Path{}.Name(argument).Index(i), reconcile.Inside).Key("Statement").Index(j)...)})
			}
		}
	}
	return found, now.why
}
