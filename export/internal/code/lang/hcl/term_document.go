package hcl

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// soleInterpolation returns what a template interpolates, if it has only white space besides, or else nil.
func soleInterpolation(template hclsyntax.Expression) hclsyntax.Expression {
	switch e := template.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return e.Wrapped
	case *hclsyntax.TemplateExpr:
		parts := slices.DeleteFunc(slices.Clone(e.Parts), func(part hclsyntax.Expression) bool {
			text, plain := constant(part)
			return plain && text.Kind() == model.String && strings.TrimSpace(text.Text()) == ""
		})
		if len(parts) != 1 {
			return nil
		}
		if _, plain := constant(parts[0]); !plain {
			return parts[0]
		}
	}
	return nil
}

func isEncoding(expr hclsyntax.Expression) bool {
	call, ok := expr.(*hclsyntax.FunctionCallExpr)
	return ok && (call.Name == "jsonencode" || call.Name == "yamlencode")
}

// interpolationBack follows a goal inside a template's JSON into the interpolation that gives a whole
// member, as in "size": ${var.size}, "name": "${name}" or "Action": ${jsonencode(actions)}.
func (t *term) interpolationBack(e *hclsyntax.TemplateExpr, goal reconcile.Goal) leads {
	if len(goal.Path) == 0 || goal.Path[0] != reconcile.Inside {
		return nil
	}
	if whole := soleInterpolation(e); whole != nil {
		return leads{t.part(whole).lead(goal)}
	}
	node := t.at.node(e)
	if node == nil || node.Document == nil {
		return nil
	}
	node, goal = node.Document, goal.At(goal.Path[1:])
	for node.Kind != syntax.Expression {
		if !goal.Enters() {
			return nil
		}
		i, ok := node.Find(goal.Path[0])
		if !ok {
			return nil
		}
		node, goal = node.Members[i].Node, goal.At(goal.Path[1:])
	}
	written := node.File.Text(node.Start, node.End)
	hole := strings.Trim(written, `"`)
	parts := slices.DeleteFunc(slices.Clone(e.Parts), func(part hclsyntax.Expression) bool {
		return part.Range().End.Byte <= node.Start || part.Range().Start.Byte >= node.End
	})
	interpolations := slices.DeleteFunc(parts, func(part hclsyntax.Expression) bool { _, plain := constant(part); return plain })
	if len(interpolations) != 1 || !strings.HasPrefix(hole, "${") || !strings.HasSuffix(hole, "}") || len(goal.Path) == 0 && goal.Op != reconcile.Set {
		return nil
	}
	part := t.part(interpolations[0])
	now, quoted := part.At(nil), hole != written
	if now.Kind() == model.String && !quoted {
		return leads{part.lead(goal.Under(reconcile.Inside))}
	}
	wanted := goal.Value
	if quoted && now.Kind() != model.String {
		wanted, _ = model.ParseValue(wanted.Text()) // other text is of no kind
	}
	if len(goal.Path) > 0 || wanted.Kind() != now.Kind() {
		return nil
	}
	return leads{part.lead(reconcile.Goal{Value: wanted, Old: now})}
}
