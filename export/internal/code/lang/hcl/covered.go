package hcl

import (
	"maps"

	"example.com/settle/model"
)

// Covered implements edit.Expander.
func (l *language) Covered(run model.Run, blocks []string) map[string]bool {
	named := make(map[string]bool, len(run.Addresses))
	for _, text := range run.Addresses {
		if address, ok := model.ParseAddress(text); ok {
			named[address.String()] = true
		}
	}
	covered := l.coveredIn("default", run, named, blocks)
	// A plan does not name its workspace, so an instance is lacking only if it is so in another too.
	var lacking []string
	for block, all := range covered {
		if !all {
			lacking = append(lacking, block)
		}
	}
	if len(lacking) > 0 {
		again := l.coveredIn("", run, named, lacking)
		maps.DeleteFunc(covered, func(block string, all bool) bool {
			allAgain, told := again[block]
			return !all && (allAgain || !told)
		})
	}
	return covered
}

// coveredIn evaluates the program with the run's variables.
func (l *language) coveredIn(workspace string, run model.Run, named map[string]bool, blocks []string) map[string]bool {
	s := l.sources("")
	e := s.environment(".")
	e.run.Run, e.workspace = run, workspace
	for _, variable := range run.Variables.Fields() {
		put(&e.outside, variable.Name, result{Value: toCty(variable.Value)})
	}
	w, err := s.evaluate(e)
	if err != nil {
		return nil
	}
	covered := map[string]bool{}
	for _, block := range blocks {
		if address, ok := model.ParseAddress(block); ok {
			if lacks, sure := w.root.lacks(address, named); lacks || sure {
				covered[block] = !lacks
			}
		}
	}
	return covered
}

// lacks reports whether a block below this module has an instance that is not named, and whether all of them could be told.
func (in *instance) lacks(block model.Address, named map[string]bool) (lacks, sure bool) {
	id, inner := resourceID(block), block
	if len(block.Modules) > 0 {
		id, inner.Modules = blockID{kind: "module", first: block.Modules[0].Name}, block.Modules[1:]
	}
	x, err := in.expand(id)
	if err != nil || !x.repetition.IsKnown() {
		return false, false
	}
	sure = true
	for _, m := range x.members {
		told := true
		if len(block.Modules) == 0 {
			lacks = !named[m.name()]
		} else if child, err := m.module(); err == nil {
			lacks, told = child.lacks(inner, named)
		} else {
			told = false
		}
		if sure = sure && told; lacks {
			break
		}
	}
	return lacks, sure
}
