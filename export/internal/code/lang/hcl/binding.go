package hcl

import (
	"cmp"
	"encoding/json"
	"path"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// This file is the part of the Target guard that asks which live objects the program is bound to: by its
// providers, its local state and its import blocks. Two environments may agree in all else.

// scopes are the provider's settings that say where its resources are, and that these show again.
var scopes = []string{"region", "project"}

// checkBinding refuses a program that is bound to other objects than the diff shows.
func (p *program) checkBinding() error {
	const enough = 100
	w, _ := p.current() // a resource has been found in it
	for _, scope := range scopes {
		if err := p.checkScope(w, scope, w.run.Addresses[:min(len(w.run.Addresses), enough)]); err != nil {
			return err
		}
	}
	return w.checkLocalState()
}

// checkScope refuses a program whose providers put no resource where the diff has it.
func (p *program) checkScope(w *world, scope string, addresses []string) (refusal error) {
	for _, address := range addresses {
		m, _, err := p.locate(w, address)
		if err != nil || m.id.kind != "resource" || m.declaration.attribute(scope).code != nil {
			continue
		}
		provider, shown := m.provider(), w.shownScope(address, scope)
		if provider == nil || shown == "" {
			continue
		}
		if own := provider.property(scope).value; own.Kind() == model.String {
			if alike(own.Text(), shown) {
				return nil
			}
			refusal = edit.Refuse("The diff is of the %s %s, and this program's provider has %s. %s", scope, shown, own.Text(), checkTarget)
		}
	}
	return refusal
}

func (w *world) shownScope(address, scope string) string {
	const regionInARN = 3
	arn := w.run.ARNs[address]
	if w.run.Values != nil {
		live, planned := w.run.Values(address)
		if shown := planned.Field(scope); shown.Kind() == model.String {
			return shown.Text()
		}
		arn = cmp.Or(arn, live.Field("arn").Text())
	}
	if parts := strings.Split(arn, ":"); scope == "region" && len(parts) > regionInARN+1 {
		return parts[regionInARN]
	}
	return ""
}

// checkLocalState refuses a workspace whose local state has none of the diff's objects while that of another
// has. A plan's JSON and text do not name their workspace.
func (w *world) checkLocalState() error {
	const defaultState, otherStates = "terraform.tfstate", "terraform.tfstate.d"
	states, _ := w.folder.Walk(path.Join(w.dataDir, otherStates), ".tfstate") // few have any
	if len(states) == 0 || w.run.Workspace != "" {
		return nil
	}
	holder := ""
	for _, file := range append(states, path.Join(w.dataDir, defaultState)) {
		workspace := "default"
		if strings.Contains(file, otherStates) {
			workspace = path.Base(path.Dir(file))
		}
		if path.Base(file) == defaultState && w.holdsObjects(file) {
			if workspace == w.workspace {
				return nil
			}
			holder = workspace
		}
	}
	if holder == "" {
		return nil
	}
	return edit.Refuse("The diff's objects are in the state of the workspace %s, and %s is selected. %s", holder, w.workspace, checkTarget)
}

// holdsObjects reports whether a state has one of the objects that the diff found in its own.
func (w *world) holdsObjects(name string) bool {
	var state struct {
		Resources []struct {
			Type      string
			Instances []struct{ Attributes struct{ ID, ARN any } }
		}
	}
	if file, err := w.folder.Read(name); err != nil || json.Unmarshal(file.Bytes[file.Start():], &state) != nil {
		return false
	}
	held := map[[2]string]bool{}
	for _, resource := range state.Resources {
		for _, instance := range resource.Instances {
			for _, id := range []any{instance.Attributes.ID, instance.Attributes.ARN} {
				if text, _ := id.(string); text != "" {
					held[[2]string{resource.Type, text}] = true
				}
			}
		}
	}
	for _, r := range w.run.Resources {
		id, arn := w.run.IDs[r.Address], w.run.ARNs[r.Address]
		if w.run.Values != nil {
			live, _ := w.run.Values(r.Address)
			id, arn = cmp.Or(id, live.Field("id").Text()), cmp.Or(arn, live.Field("arn").Text())
		}
		if !r.Importing && held[[2]string{r.Type, cmp.Or(arn, id)}] {
			return true
		}
	}
	return false
}

// findBound is find for an edit of a resource's values, which must be those of the object that the program imports.
func (p *program) findBound(resource *model.Resource) (*member, model.Position, error) {
	m, place, err := p.find(resource.Address)
	to, ok := writableAddress(resource.Address)
	if err != nil || !ok || resource.ImportID == "" || strings.Contains(resource.ImportID, secret.Placeholder) {
		return m, place, err
	}
	if block := p.adoptionsIn(m.in.world).imports[spellAddress(to)]; block != nil {
		if at := block.declaration.attribute("id"); at.code != nil {
			if id := block.scope.eval(at); id.doubt == 0 && isString(id.Value) && id.AsString() != resource.ImportID {
				err = edit.Refuse("The program imports it by another id than the diff did, so these may be another object's values. %s", checkTarget)
			}
		}
	}
	return m, place, err
}
