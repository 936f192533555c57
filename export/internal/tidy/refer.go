package tidy

import (
	"regexp"
	"slices"
	"strings"

	"example.com/settle/model"
)

// target is an attribute of another resource that has a literal's value.
type target struct {
	*resource
	attribute string // its key
}

// linker finds the resources that literals stand for. A reference must have the literal's very
// value, or the plan would change.
type linker struct {
	byID, byName map[string][]target
	// account is the AWS account that the import ids show, or "".
	account string
	// needs has, for each thing in the program, those that it refers to.
	needs map[string][]string
}

func newLinker(resources []*resource, needs map[string][]string) *linker {
	l := &linker{byID: map[string][]target{}, byName: map[string][]target{}, needs: needs}
	accounts := map[string]bool{}
	for _, r := range resources {
		if account := r.account(); account != "" {
			accounts[account], l.account = true, account
		}
		for _, key := range r.links.Names {
			if text := r.input(key).Text(); text != "" && (key == "name" || text == r.id || r.id == "") && !r.isPart(key) {
				l.byName[text] = append(l.byName[text], target{r, key})
			}
		}
		switch {
		case r.facts == nil || !r.isKnownByID():
		case isARN(r.id):
			if r.has(r.links.ARN.Property) {
				l.byID[r.id] = append(l.byID[r.id], target{r, r.links.ARN.Property})
			}
		case r.facts.zeroIsUnset(): // with the newer SDK, an id may turn unknown at any update
			l.byID[r.id] = append(l.byID[r.id], target{r, "id"})
			if link := r.links.Link; r.has(link.Property) {
				l.byID[link.Prefix+r.id] = append(l.byID[link.Prefix+r.id], target{r, link.Property})
			}
		}
	}
	if len(accounts) != 1 {
		l.account = ""
	}
	return l
}

func (r *resource) has(key string) bool {
	_, listed := r.facts.Attributes[key]
	return listed
}

// isRenamedID reports whether Pulumi's dynamic bridge gives this name to the resource's id.
func (r *resource) isRenamedID(name string) bool {
	_, class, isIndex := strings.Cut(r.typ, ":index:")
	if !isIndex || r.facts == nil || !strings.EqualFold(name, class+"Id") {
		return false
	}
	key, _ := r.facts.Resolve(model.Path{}.Name(name))
	return key == "" || key == "id"
}

// isPart reports whether an attribute names the resource of which this one is a setting, as the
// bucket of aws_s3_bucket_policy does.
func (r *resource) isPart(attribute string) bool {
	words := r.typeWords()
	return r.facts != nil && r.facts.Parent == attribute || slices.Contains(words[:len(words)-1], attribute)
}

// belongsTo reports whether the resource is a part of another, and so has to come after it.
func (r *resource) belongsTo(whole *resource) bool {
	if r.facts == nil || whole.facts == nil || r.facts.ParentType != whole.facts.Type {
		return false
	}
	parent := r.input(r.facts.Parent).Text()
	return parent != "" && (parent == whole.id || parent == whole.input("name").Text())
}

var assignedID = regexp.MustCompile(`^[\w-]{8,}$`)

// hasWholeID reports whether the id is a cloud's full name for the resource, and not several joined.
func (r *resource) hasWholeID() bool {
	return slices.ContainsFunc(r.links.WholeIDs, func(prefix string) bool {
		rest, found := strings.CutPrefix(r.id, prefix)
		return found && rest != "" && !strings.ContainsAny(rest, "|,") && !slices.ContainsFunc(r.links.Region.Marks, func(mark string) bool {
			return strings.Contains(rest, mark)
		})
	})
}

// isKnownByID reports whether the id that a resource is imported by is also what others know it by.
// It is not if it is another's, as a setting's is, or is put together from names for the import alone.
func (r *resource) isKnownByID() bool {
	isPath := r.hasWholeID()
	isAssigned := assignedID.MatchString(r.id) && strings.ContainsAny(r.id, "0123456789") && strings.Trim(r.id, "0123456789") != ""
	return (isPath || isAssigned) && !slices.ContainsFunc(r.inputs.Fields(), func(f model.Field) bool {
		const shortest = 3
		text := f.Value.Text()
		return f.Value.Kind() == model.String && !r.isAmong(f.Name, r.links.Derived) && f.Name != "region" && !r.isRenamedID(f.Name) &&
			(text == r.id || !isPath && len(text) >= shortest && slices.Contains(strings.Split(r.id, "_"), text))
	})
}

// isOwnID reports whether a short id is of the target's own kind, going by the property that holds
// it or by its prefix. Some types are imported by their parent's id.
func isOwnID(path model.Path, id string, t target) bool {
	words := t.typeWords()
	prefix, _, _ := strings.Cut(id, "-")
	noun := words[len(words)-1]
	return !assignedID.MatchString(id) || prefix == noun || prefix == t.links.IDPrefix && prefix != "" || slices.Contains(wordsOf(path.String()), noun)
}

// wordsOf splits a name in any spelling, and puts its words in the singular.
func wordsOf(name string) (words []string) {
	var spaced strings.Builder
	for i, r := range name {
		if i > 0 && 'A' <= r && r <= 'Z' {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(spaced.String()), func(r rune) bool { return strings.ContainsRune(" _.:/-[]", r) }) {
		if stem, found := strings.CutSuffix(word, "ies"); found {
			word = stem + "y"
		}
		words = append(words, strings.TrimSuffix(word, "s"))
	}
	return words
}

func (r *resource) typeWords() []string {
	if r.facts != nil {
		return wordsOf(r.facts.Type)
	}
	return append([]string{""}, wordsOf(r.typ)...)
}

// link returns what a literal at a path of a resource stands for, unless that would make a cycle.
// The path is empty inside a document or a map, whose keys tell nothing.
func (l *linker) link(from *resource, path model.Path, text string, allowed func(target) bool) (target, bool) {
	if from.isAmong(path.Root(), from.links.Patterns) {
		return target{}, false
	}
	found := slices.DeleteFunc(slices.Clone(l.byID[text]), func(t target) bool { return !isOwnID(path, text, t) })
	if len(found) == 0 && isARN(text) {
		found = l.byARN(from, path, text)
	}
	if len(found) == 0 && len(path) > 0 {
		found = slices.DeleteFunc(slices.Clone(l.byName[text]), func(t target) bool { return !from.isBeside(t.resource) || !asksFor(from, path, t) })
	}
	if len(found) != 1 || !allowed(found[0]) || found[0].belongsTo(from) || l.reaches(found[0].address, from.address, map[string]bool{}) {
		return target{}, false
	}
	l.needs[from.address] = append(l.needs[from.address], found[0].address)
	return found[0], true
}

// isBeside reports whether a name is known to mean the same to both resources.
func (r *resource) isBeside(other *resource) bool {
	return r.scope == other.scope && !slices.ContainsFunc(r.links.Places, func(key string) bool {
		own, hasOwn := r.place(key)
		others, hasOthers := other.place(key)
		return hasOwn && hasOthers && (own.Kind() == model.Unknown || others.Kind() == model.Unknown || own.Text() != others.Text())
	})
}

// place returns the value of a place attribute, and whether the type has it.
func (r *resource) place(key string) (model.Value, bool) {
	switch value := r.input(key); {
	case !value.Unset():
		return value, true
	case r.facts == nil || !r.has(key) || r.facts.Attributes[key].ReadOnly:
		return value, false
	case key == r.links.Region.Property:
		return model.StringValue(r.homeRegion), true
	default:
		return model.StringValue(r.facts.Attributes[key].Default.Text()), true
	}
}

func (l *linker) reaches(from, to string, seen map[string]bool) bool {
	if from == to {
		return true
	}
	if seen[from] {
		return false
	}
	seen[from] = true
	return slices.ContainsFunc(l.needs[from], func(next string) bool { return l.reaches(next, to, seen) })
}

// asksFor reports whether a property is named after the target's kind, as repository or
// launch_template.name is.
func asksFor(from *resource, path model.Path, t target) bool {
	if from.facts != nil && t.facts != nil && from.facts.ParentType == t.facts.Type && from.facts.Parent == path.Root() {
		return true
	}
	var words []string
	for _, step := range path {
		words = append(words, wordsOf(step.Name)...)
	}
	for len(words) > 0 && (words[len(words)-1] == "name" || words[len(words)-1] == "id" || words[len(words)-1] == "identifier") {
		words = words[:len(words)-1]
	}
	own, kind := from.typeWords(), t.typeWords()
	if len(words) == 0 || from.typ == t.typ && len(path) == 1 && path.Root() == t.spelled(t.attribute) || own[0] != kind[0] {
		return false
	}
	last, noun := words[len(words)-1], kind[len(kind)-1]
	if last == "group" && len(words) > 1 { // there are groups of too many things
		return noun == last && kind[max(len(kind)-2, 0)] == words[len(words)-2]
	}
	return last == noun || last == t.links.Noun
}
