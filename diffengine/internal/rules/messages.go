package rules

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/message"
	"example.com/settle/model"
)

// relation is a demand that a provider's validation makes of several properties, by their
// Terraform paths.
type relation struct {
	kind    relationKind
	members []string
	// others are named by the message but not set, so they take no part in the remedy.
	others []string
}

type relationKind uint8

const (
	excludes   relationKind = iota // at most one of the members may be set
	exactlyOne                     // and one must stay
	requires                       // the first member needs all the others
)

// readRelation takes in a relation that an error says is broken.
func (v *validation) readRelation(r message.Relation, text string) {
	switch {
	case r.Lacking:
		v.readNoneSet(r.Members, text)
	case r.Kind == message.ExactlyOne && r.Set != nil:
		v.relations = append(v.relations, relation{exactlyOne, r.Set, r.Members})
	case r.Kind == message.Requires:
		v.relations = append(v.relations, relation{kind: requires, members: r.Members})
	case r.Kind == message.Together:
		v.readTogether(r, text)
	default:
		// Of more than two, the message does not say which are set.
		set := slices.DeleteFunc(slices.Clone(r.Members), func(member string) bool { return !v.isSet(member) })
		if len(set) < 2 {
			set = r.Members
		}
		if len(set) < 2 {
			v.refused = append(v.refused, refusal{path: v.spell(set[0]), message: text})
		} else {
			v.relations = append(v.relations, relation{kind: excludes, members: set})
		}
	}
}

// readTogether handles members that go only together, of which the message does not say which are set.
func (v *validation) readTogether(r message.Relation, text string) {
	before := len(v.relations)
	for i, member := range r.Members {
		if v.isSet(member) || member == r.Subject {
			v.relations = append(v.relations, relation{kind: requires, members: slices.Concat([]string{member}, r.Members[:i], r.Members[i+1:])})
		}
	}
	if len(v.relations) > before {
		return
	}
	properties := make([]model.Property, len(r.Members))
	for i, member := range r.Members {
		properties[i] = v.property(v.member(v.spell(member)))
	}
	if !v.reported(properties[0].Path) {
		v.add(verdict{class: model.ConflictingPair, effect: model.EffectBlocks, cause: model.CauseRefusedTogether, evidence: model.EvidenceInput,
			reason: "The provider takes these only together, and the program has just some of them; --program tells which." + says(text)}, properties...)
	}
}

// readNoneSet handles members of which one must be set. One that has a live value is the one to set.
func (v *validation) readNoneSet(members []string, text string) {
	live, _ := v.context()
	var paths []model.Path
	for _, member := range slices.Sorted(slices.Values(members)) {
		path := v.spell(member)
		if !live.At(path).Empty() {
			paths = []model.Path{path}
			break
		}
		paths = append(paths, path)
	}
	v.lacked = append(v.lacked, refusal{path: paths[0], alternatives: paths[1:], message: text, imported: len(paths) > 1})
}

func messageOf(p diff.Problem) string {
	return strings.Join(strings.Fields(p.Summary+" "+p.Detail), " ")
}

// says quotes a message in a finding's reason, without the names that the finding gives already.
func says(text string) string { return " " + providerSays + message.Unwrapped(text) }

// engineRefusal words an error in which the engine guards a resource. The engine's own words advise
// taking the guard away, which would let it destroy what was imported. It returns "" for any other error.
func engineRefusal(text string) string {
	const keep = " Keep that protection, and settle what causes the "
	switch message.ProtectionIn(text) {
	case message.ProtectedFromReplace:
		return "It is protected, so Pulumi refuses to replace it." + keep + "replacement."
	case message.ProtectedFromDelete:
		return "It is protected, so Pulumi refuses to delete it." + keep + "deletion."
	case message.PreventDestroy:
		return "It has prevent_destroy, so the plan to destroy or replace it fails." + keep + "change."
	case message.ImportOption:
		return "Pulumi refuses to replace a resource that has the import option." + keep + "replacement."
	default:
		return ""
	}
}

// blockingMessage words an error that gives no finding. It may come from the program, the engine or a provider.
func blockingMessage(text string) string { return cmp.Or(engineRefusal(text), engineSays+text) }
