package hcl

import (
	"cmp"
	"encoding/json"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/lazy"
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
	addresses := w.run.Addresses[:min(len(w.run.Addresses), enough)]
	for _, scope := range scopes {
		if err := p.checkScope(w, scope, addresses); err != nil {
			return err
		}
	}
	if err := p.checkAccount(w, addresses); err != nil || w.run.Workspace != "" {
		return err
	}
	if holder := w.localHolder(); holder != "" && holder != w.workspace {
		return edit.Refuse("The diff's objects are in the state of the workspace %s, and %s is selected. %s", holder, w.workspace, checkTarget)
	} else if holder != "" || w.run.Folder == "" || os.Getenv("TF_WORKSPACE") != "" {
		return nil
	}
	for _, other := range p.others["."] {
		if other.root == nil || other.workspace == w.workspace {
			continue
		}
		if fits, _ := p.fits(w, other, addresses); fits && !p.importsOtherwise(w, other) {
			return edit.Refuse("The diff names no workspace, and fits %s as well as %s. Set TF_WORKSPACE to its own, or let settle run the plan.", other.name, w.workspace)
		}
	}
	return nil
}

// importsOtherwise reports whether another environment lacks one of the diff's imports, or has another id for it.
func (p *program) importsOtherwise(w, other *world) bool {
	theirs := adoptionsOf(other.root)
	return slices.ContainsFunc(w.run.Resources, func(r *model.Resource) bool {
		return r.ImportID != "" && p.adoptionsIn(w).idOf(r.Address) == r.ImportID && theirs.idOf(r.Address) != r.ImportID
	})
}

// idOf returns the id by which an import block binds an address, or "".
func (a *adoptions) idOf(address string) string {
	if to, ok := writableAddress(address); ok && a.imports[spellAddress(to)] != nil {
		block := a.imports[spellAddress(to)]
		if at := block.declaration.attribute("id"); at.code != nil {
			if id := block.scope.eval(at); id.doubt == 0 && isString(id.Value) {
				return id.AsString()
			}
		}
	}
	return ""
}

// checkScope refuses a program whose providers put no resource where the diff has it.
func (p *program) checkScope(w *world, scope string, addresses []string) (refusal error) {
	for _, address := range addresses {
		m, _, err := p.locate(w, address)
		if err != nil {
			continue
		}
		if own, shown := m.ownScope(scope), w.shownScope(address, scope); own != "" && shown != "" {
			if alike(own, shown) {
				return nil
			}
			refusal = edit.Refuse("The diff is of the %s %s, and this program's provider has %s. %s", scope, shown, own, checkTarget)
		}
	}
	return refusal
}

// accountIn captures the account in an ARN, or in an id that is a service's URL.
var accountIn = lazy.Regexp(`^(?:arn:(?:[^:]*:){3}|https://[^/]+/)(\d{12})[:/]`)

// checkAccount refuses a program whose providers may work in the account of none of the diff's resources.
func (p *program) checkAccount(w *world, addresses []string) (refusal error) {
	for _, address := range addresses {
		m, _, err := p.locate(w, address)
		if err != nil || m.id.kind != "resource" || m.provider() == nil {
			continue
		}
		id, arn := w.liveIDs(address)
		account := cmp.Or(captures(accountIn(), cmp.Or(arn, id))...)
		if account == "" {
			continue
		}
		isAccount := func(v model.Value) bool { return v.Text() == account }
		allowed, forbidden := m.provider().property("allowed_account_ids").value, m.provider().property("forbidden_account_ids").value
		if (!allowed.Known() || allowed.Empty() || slices.ContainsFunc(allowed.Items(), isAccount)) && !slices.ContainsFunc(forbidden.Items(), isAccount) {
			return nil
		}
		refusal = edit.Refuse("The diff is of the account %s, which this program's provider does not allow. %s", account, checkTarget)
	}
	return refusal
}

// liveIDs returns the id and the ARN of a resource's object, as far as the diff shows them.
func (w *world) liveIDs(address string) (id, arn string) {
	var live model.Value
	if w.run.Values != nil {
		live, _ = w.run.Values(address)
	}
	return cmp.Or(w.run.IDs[address], live.Field("id").Text()), cmp.Or(w.run.ARNs[address], live.Field("arn").Text())
}

// ownScope returns the setting that a resource has from its provider, or "".
func (m *member) ownScope(scope string) string {
	if m.id.kind != "resource" || m.declaration.attribute(scope).code != nil {
		return ""
	}
	if provider := m.provider(); provider != nil && provider.property(scope).value.Kind() == model.String {
		return provider.property(scope).value.Text()
	}
	return ""
}

// regionInURL captures the region in an id that is a service's URL.
var regionInURL = lazy.Regexp(`^https://\w+\.([a-z]{2}(?:-[a-z]+)+-\d)\.`)

func (w *world) shownScope(address, scope string) string {
	const regionInARN = 3
	if w.run.Values != nil {
		if _, planned := w.run.Values(address); planned.Field(scope).Kind() == model.String {
			return planned.Field(scope).Text()
		}
	}
	id, arn := w.liveIDs(address)
	if parts := strings.Split(arn, ":"); scope == "region" && len(parts) > regionInARN+1 {
		return parts[regionInARN]
	}
	if match := regionInURL().FindStringSubmatch(id); scope == "region" && match != nil {
		return match[1]
	}
	return ""
}

// localHolder returns a workspace whose local state has some of the diff's objects, the selected one first,
// or "". A plan's JSON and text do not name their workspace.
func (w *world) localHolder() (holder string) {
	const defaultState, otherStates = "terraform.tfstate", "terraform.tfstate.d"
	states, _ := w.folder.Walk(path.Join(w.dataDir, otherStates), ".tfstate") // few have any
	if len(states) == 0 {
		return ""
	}
	for _, file := range append(states, path.Join(w.dataDir, defaultState)) {
		workspace := "default"
		if strings.Contains(file, otherStates) {
			workspace = path.Base(path.Dir(file))
		}
		if holder != w.workspace && path.Base(file) == defaultState && w.holdsObjects(file) {
			holder = workspace
		}
	}
	return holder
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
		if id, arn := w.liveIDs(r.Address); !r.Importing && held[[2]string{r.Type, cmp.Or(arn, id)}] {
			return true
		}
	}
	return false
}

// findBound is find for an edit of a resource's values, which must be those of the object that the program imports.
func (p *program) findBound(resource *model.Resource) (*member, model.Position, error) {
	m, place, err := p.find(resource.Address)
	if err != nil || resource.ImportID == "" || strings.Contains(resource.ImportID, secret.Placeholder) {
		return m, place, err
	}
	if id := p.adoptionsIn(m.in.world).idOf(resource.Address); id != "" && id != resource.ImportID {
		err = edit.Refuse("The program imports it by another id than the diff did, so these may be another object's values. %s", checkTarget)
	}
	return m, place, err
}
