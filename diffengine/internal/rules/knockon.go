package rules

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// fold sets apart the differences that only follow from others. They are not decided.
func (s *subject) fold(differences []difference) (explained, folded []difference) {
	explained = differences[:0]
	for i := range differences {
		if d := &differences[i]; s.follows(d) {
			folded = append(folded, *d)
		} else {
			explained = append(explained, *d)
		}
	}
	return s.dropUnsentZeros(explained), folded
}

func (s *subject) follows(d *difference) bool {
	switch {
	case d.forces:
		return false
	case d.mirrors() != "":
		return s.followsMirrored(d)
	case turnsUnknown(d.planned):
		return s.computes(d)
	case d.planned.Kind() == model.Secret && d.attr.ReadOnly && s.replaced() && d.origin != model.OriginProgram:
		return true // text masks a secret that turns unknown
	case d.planned.Contains(model.Unknown):
		return s.compare(d.place, d.live, d.planned) == same
	default:
		// Pulumi's inputs lack what the provider computes anew. What the program may set is not
		// folded, as it may be read-only only in the catalog's version of the provider.
		return d.origin == model.OriginProvider && (d.attr.ReadOnly ||
			d.unseen && d.attr.OptionalComputed && !d.isBlank() && s.replaced() && !d.attr.Block)
	}
}

// computes reports whether an unknown value is the provider's doing, rather than the program's.
func (s *subject) computes(d *difference) bool {
	listed := d.attr.Shape != catalog.ShapeUnknown
	switch {
	case d.origin == model.OriginProgram:
		return false
	case s.replaced(), d.attr.ReadOnly:
		return true
	case d.origin == model.OriginProvider:
		return !d.attr.Block || d.computed() // a plan does not list dynamic blocks among what the program sets
	case d.data, listed && !d.attr.OptionalComputed:
		return false
	}
	// The program may set it, and then it is the cause.
	if configured, ok := s.program(); ok && d.topLevel() {
		return configured.At(d.path).Unset() && !d.attr.Block
	}
	if !listed && d.role == quirks.Output || s.isCopiedTo(d) {
		return true
	}
	if quirks.Reference.In(d.name) || !d.live.Empty() && (!listed || !s.computesAllAnew()) {
		return false
	}
	s.unsure = d.path.String()
	return true
}

// isCopiedTo reports whether a switch that the program turns on makes the provider set this property.
func (s *subject) isCopiedTo(d *difference) bool {
	for name, copier := range d.quirks.Copiers {
		if _, planned := s.context(); copier.To == d.name && (s.changes(name) || planned.At(s.spell(name)).True()) {
			return true
		}
	}
	return false
}

// computesAllAnew reports whether so many computed properties turn unknown that the provider seems to
// do that to all of them, as the Plugin Framework does in any update.
func (s *subject) computesAllAnew() bool {
	const many = 3
	count := 0
	for _, c := range s.in.Changes {
		if turnsUnknown(c.Planned) && s.root.child(c.Name, false).computed() {
			if count++; count == many {
				return true
			}
		}
	}
	return false
}

// turnsUnknown reports whether v is unknown, or a block with nothing known in it.
func turnsUnknown(v model.Value) bool {
	return v.Contains(model.Unknown) && !slices.ContainsFunc(v.Fields(), func(f model.Field) bool {
		return !f.Value.Unset() && !turnsUnknown(f.Value)
	})
}

// dropUnsentZeros leaves out the empty members of a Pulumi block that another member's change
// accounts for. The engine lists the block, and its outputs spell out what its inputs omit.
func (s *subject) dropUnsentZeros(differences []difference) []difference {
	isNoise := func(d *difference) bool {
		return !d.topLevel() && d.unseen && !d.forces && d.key != "" && d.isBlank()
	}
	if !s.pulumi() || !slices.ContainsFunc(differences, func(d difference) bool { return isNoise(&d) }) {
		return differences
	}
	accounted := map[string]bool{}
	for i := range differences {
		accounted[differences[i].path.Root()] = accounted[differences[i].path.Root()] || !isNoise(&differences[i])
	}
	return slices.DeleteFunc(differences, func(d difference) bool { return accounted[d.path.Root()] && isNoise(&d) })
}

// listKnockOn names the folded properties, and says what a replacement would lose with them.
func (s *subject) listKnockOn(folded []difference) {
	if len(folded) == 0 {
		return
	}
	decided := map[string]bool{}
	for _, f := range s.out.Findings {
		for _, p := range f.Properties {
			decided[p.Path.Root()] = true
		}
	}
	var lost []string
	for _, d := range folded {
		name := d.path.Root()
		if !decided[name] {
			s.out.KnockOn = append(s.out.KnockOn, name)
		}
		if s.replaced() && len(d.live.Fields()) > 0 && !d.attr.ReadOnly && d.mirrors() == "" && d.role != quirks.Output {
			lost = append(lost, name)
		}
	}
	s.out.KnockOn = slices.Compact(s.out.KnockOn)
	if len(lost) > 0 {
		s.remark("A replacement would lose what these hold, as the program does not set it: ",
			strings.Join(slices.Compact(lost), ", "), ".")
	}
}

// unknownValue explains a value that is not known until apply and does not merely follow from another.
func unknownValue(s *subject, d *difference) (verdict, bool) {
	switch {
	case !turnsUnknown(d.planned):
		return verdict{}, false
	case d.forces && d.live.Empty() && d.origin != model.OriginProgram:
		d.origin = model.OriginProvider
		return verdict{model.ProviderDefault, model.EffectUpdate, model.CauseEqual, model.EvidenceInput,
			"The import left this empty and the program does not set it, so the provider plans to compute it anew."}, true
	case d.top().attr.NeverRead != "" && d.live.Unset():
		return verdict{}, false // whatever its value turns out to be, the cause is that it was not read
	case s.replacedOwner(d.live) != "":
		return verdict{model.RealChange, model.EffectUpdate, model.CauseFollows, model.EvidenceInput,
			"This names " + s.replacedOwner(d.live) + ", which is replaced, so it is not known until apply. " +
				"Ending that replacement ends this too, and it then needs no decision."}, true
	case d.origin == model.OriginProgram:
		return verdict{model.RealChange, model.EffectUpdate, model.CauseDiffers, model.EvidenceInput,
			"The program takes this from something that is not known until apply, so it may not be the live value."}, true
	default:
		return verdict{model.RealChange, model.EffectUpdate, model.CauseDiffers, model.EvidenceGuess,
			"Its new value is not known until apply, and nothing shows that the provider merely computes it."}, true
	}
}

// replacedOwners maps the ids, ARNs and links of the replaced resources to them. One that several share maps to nil.
func replacedOwners(d *diff.Diff) map[string]*diff.Resource {
	owners := map[string]*diff.Resource{}
	own := func(id string, r *diff.Resource) {
		if other, taken := owners[id]; taken && other != r {
			r = nil
		}
		owners[id] = r
	}
	for _, r := range d.Resources {
		if r.Action != model.ActionReplace {
			continue
		}
		own(r.ID, r)
		for _, c := range r.Changes {
			if c.Live.Kind() == model.String && quirks.Identity.In(naming.Snake(c.Name)) {
				own(c.Live.Text(), r)
			}
		}
	}
	delete(owners, "")
	return owners
}

// replacedOwner returns the address of another, replaced resource that a value identifies, or "".
func (s *subject) replacedOwner(v model.Value) string {
	if v.Kind() != model.String {
		return ""
	}
	if owner := s.owners[v.Text()]; owner != nil && owner != s.in {
		return owner.Address
	}
	return ""
}
