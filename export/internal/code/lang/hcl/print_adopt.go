package hcl

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// fileEnd prints import and moved blocks at the end of a file. The imports hold only under its condition, if it has one.
type fileEnd struct {
	condition string
	apart     bool // each instance needs a block of its own
}

func (fileEnd) Replace(*syntax.Node, syntax.Written) ([]source.Splice, error) {
	return nil, edit.Refuse("The end of a file has no value.")
}

func (f fileEnd) Rearrange(node *syntax.Node, change syntax.Change) ([]source.Splice, error) {
	edits := make([]edit.Edit, len(change.Add))
	for i, addition := range change.Add {
		edits[i] = *addition.For
	}
	before := strings.ReplaceAll(node.File.Text(max(node.File.Start(), node.End-len("\r\n\r\n")), node.End), "\r", "")
	gap := "\n\n"[min(2, len(before)-len(strings.TrimRight(before, "\n"))):]
	return []source.Splice{source.Insert(node.End, gap+f.blocks(edits, node.File.Indent()))}, nil
}

// writableAddress reads the address of a managed resource that can stand in code.
func writableAddress(text string) (model.Address, bool) {
	a, ok := model.ParseAddress(text)
	return a, ok && a.Label == "" && a.Mode == "" && isName(a.Type) && !slices.ContainsFunc(instancesIn(a), func(i model.Instance) bool {
		return !isName(i.Name) || i.Key.Kind() == model.Cut
	})
}

func instancesIn(a model.Address) []model.Instance { return append(slices.Clip(a.Modules), a.Instance) }

func spellAddress(a model.Address) string { return spellEach(a, -1) }

// spellEach writes an address whose instance at one depth, if not negative, is each.key.
func spellEach(a model.Address, depth int) string {
	var parts []string
	for i, instance := range instancesIn(a) {
		text := "module." + instance.Name
		if i == len(a.Modules) {
			text = a.Type + "." + instance.Name
		}
		if i == depth {
			text += "[each.key]"
		} else if !instance.Key.Unset() {
			text += "[" + inline(instance.Key) + "]"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, ".")
}

// blocks writes the blocks for the Import and Move edits. Instances that differ only in
// their last key, if that is a string, share one import block.
func (f fileEnd) blocks(edits []edit.Edit, unit string) string {
	type group struct {
		to    model.Address // of the first
		depth int
		rows  []pair
	}
	var blocks []string
	var groups []*group
	byTarget := map[string]*group{}
	block := func(kind string, arguments ...pair) {
		blocks = append(blocks, enclose(kind, aligned(arguments, unit, 0), "")+"\n")
	}
	for _, e := range edits {
		to, ok := writableAddress(e.Resource.Address)
		if from, named := writableAddress(e.Old.Text()); ok && named && e.Op == edit.Move {
			block("moved", pair{"from", spellAddress(from)}, pair{"to", spellAddress(to)})
		}
		if !ok || e.Op != edit.Import {
			continue
		}
		depth, key := -1, ""
		for i, instance := range instancesIn(to) {
			if instance.Key.Kind() == model.String && !f.apart {
				depth, key = i, inline(instance.Key)
			}
		}
		target := spellEach(to, depth)
		if byTarget[target] == nil {
			byTarget[target] = &group{to: to, depth: depth}
			groups = append(groups, byTarget[target])
		}
		byTarget[target].rows = append(byTarget[target].rows, pair{key, quote(e.Value.Text())})
	}
	for _, g := range groups {
		plain := []pair{{"to", spellAddress(g.to)}, {"id", g.rows[0].value}}
		switch {
		case len(g.rows) > 1:
			slices.SortFunc(g.rows, func(a, b pair) int { return cmp.Compare(a.key, b.key) })
			table := "{\n" + aligned(g.rows, unit+unit, 0) + unit + "}"
			if f.condition != "" {
				table = f.condition + " ? " + table + " : {}"
			}
			block("import", pair{"for_each", table}, pair{"to", spellEach(g.to, g.depth)}, pair{"id", "each.value"})
		case f.condition != "":
			block("import", pair{"for_each", "toset(" + f.condition + " ? [" + g.rows[0].value + "] : [])"}, plain[0], pair{"id", "each.value"})
		default:
			block("import", plain...)
		}
	}
	return strings.Join(blocks, "\n")
}
