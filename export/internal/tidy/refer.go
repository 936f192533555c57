package tidy

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/model"
)

// target is an attribute of another resource that has a literal's value.
type target struct {
	*resource
	attribute string // in the tool's spelling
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

// nameAttributes are those by which a resource is known to others, if it is imported by that value.
var nameAttributes = []string{"name", "bucket", "path", "function_name", "functionName", "identifier", "cluster_identifier", "clusterIdentifier"}

func newLinker(resources []*resource, needs map[string][]string) *linker {
	l := &linker{byID: map[string][]target{}, byName: map[string][]target{}, needs: needs}
	accounts := map[string]bool{}
	for _, r := range resources {
		if account := accountIn(r.id); account != "" {
			accounts[account], l.account = true, account
		}
		for _, name := range nameAttributes {
			if text := r.inputs.Field(name).Text(); text != "" && (name == "name" || text == r.id || r.id == "") && !r.isPart(name) {
				l.byName[text] = append(l.byName[text], target{r, name})
			}
		}
		switch {
		case r.facts == nil || !r.isKnownByID():
		case strings.HasPrefix(r.id, "arn:"):
			if r.has("arn") {
				l.byID[r.id] = append(l.byID[r.id], target{r, "arn"})
			}
		case r.facts.zeroIsUnset(): // with the newer SDK, an id may turn unknown at any update
			l.byID[r.id] = append(l.byID[r.id], target{r, "id"})
			if link := computeAPI + r.id; strings.HasPrefix(r.typ, "google_compute_") && r.has("self_link") {
				l.byID[link] = append(l.byID[link], target{r, "self_link"})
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

const computeAPI = "https://www.googleapis.com/compute/v1/"

var (
	// wholePath matches the ids that are a cloud's full name for a resource.
	wholePath = regexp.MustCompile(`^(?:arn:|/subscriptions/|https://sqs\.)[^|,@]+$`)
	// googlePaths are the types whose id is the path by which they are imported.
	googlePaths = regexp.MustCompile(`^google_(?:compute_|pubsub_|kms_|secret_manager_|service_account$)`)
	assignedID  = regexp.MustCompile(`^[\w-]{8,}$`)
)

// isKnownByID reports whether the id that a resource is imported by is also what others know it by.
// It is not if it is another's, as a setting's is, or is put together from names for the import alone.
func (r *resource) isKnownByID() bool {
	isPath := wholePath.MatchString(r.id) || strings.HasPrefix(r.id, "projects/") && googlePaths.MatchString(r.facts.Type)
	isAssigned := assignedID.MatchString(r.id) && strings.ContainsAny(r.id, "0123456789") && strings.Trim(r.id, "0123456789") != ""
	return (isPath || isAssigned) && !slices.ContainsFunc(r.inputs.Fields(), func(f model.Field) bool {
		const shortest = 3
		text := f.Value.Text()
		return f.Value.Kind() == model.String && f.Name != "arn" && f.Name != "id" && f.Name != "region" && !r.isRenamedID(f.Name) &&
			(text == r.id || !isPath && len(text) >= shortest && slices.Contains(strings.Split(r.id, "_"), text))
	})
}

// isOwnID reports whether a short id is of the target's own kind, going by the property that holds
// it or by its prefix. Some types are imported by their parent's id.
func isOwnID(path model.Path, id string, t target) bool {
	words := t.typeWords()
	prefix, _, _ := strings.Cut(id, "-")
	noun := words[len(words)-1]
	return !assignedID.MatchString(id) || prefix == noun || prefix == "sg" && noun == "group" || slices.Contains(wordsOf(path.String()), noun)
}

func accountIn(id string) string {
	const digits = 12
	if !strings.HasPrefix(id, "arn:") && !strings.HasPrefix(id, "https://sqs.") {
		return ""
	}
	for part := range strings.FieldsFuncSeq(id, func(r rune) bool { return r == ':' || r == '/' }) {
		if len(part) == digits && strings.Trim(part, "0123456789") == "" {
			return part
		}
	}
	return ""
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
	found := slices.DeleteFunc(slices.Clone(l.byID[text]), func(t target) bool { return !isOwnID(path, text, t) })
	if len(found) == 0 && strings.HasPrefix(text, "arn:") {
		found = l.byARN(path, text)
	}
	if len(found) == 0 && len(path) > 0 {
		found = slices.DeleteFunc(slices.Clone(l.byName[text]), func(t target) bool { return !from.isBeside(t.resource) || !asksFor(from, path, t) })
	}
	if len(found) != 1 || !allowed(found[0]) || l.reaches(found[0].address, from.address, map[string]bool{}) {
		return target{}, false
	}
	l.needs[from.address] = append(l.needs[from.address], found[0].address)
	return found[0], true
}

// placeAttributes are those that say where a resource lies. Elsewhere, its name is another's.
var placeAttributes = []string{"region", "project", "resource_group_name", "namespace", "backend", "database"}

// isBeside reports whether a name is known to mean the same to both resources.
func (r *resource) isBeside(other *resource) bool {
	return r.scope == other.scope && !slices.ContainsFunc(placeAttributes, func(key string) bool {
		own, hasOwn := r.place(key)
		others, hasOthers := other.place(key)
		return hasOwn && hasOthers && (own.Kind() == model.Unknown || others.Kind() == model.Unknown || own.Text() != others.Text())
	})
}

// place returns the value of a place attribute, and whether the type has it.
func (r *resource) place(key string) (model.Value, bool) {
	name := key
	if r.isPulumi() {
		name = camel(key)
	}
	switch value := r.inputs.Field(name); {
	case !value.Unset():
		return value, true
	case r.facts == nil || !r.has(key) || r.facts.Attributes[key].ReadOnly:
		return value, false
	case key == "region":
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
	if len(words) == 0 || from.typ == t.typ && len(path) == 1 && path.Root() == t.attribute || own[0] != kind[0] {
		return false
	}
	last, noun := words[len(words)-1], kind[len(kind)-1]
	if last == "group" && len(words) > 1 { // there are groups of too many things
		return noun == last && kind[max(len(kind)-2, 0)] == words[len(words)-2]
	}
	return last == noun || last == "backend" && noun == "mount"
}

// byARN returns the resources that an ARN names by their id or name. Another account may have the
// same names, so the account must be the import's own.
func (l *linker) byARN(path model.Path, arn string) (found []target) {
	const fields = 6
	parts := strings.SplitN(arn, ":", fields)
	if len(parts) < fields {
		return nil
	}
	service, region, account, rest := parts[2], parts[3], parts[4], parts[5]
	// AWS lets a function or a task run only as a role of its own account.
	ownRole := l.account == "" && len(path) == 1 && slices.Contains([]string{"role", "execution role arn", "task role arn"}, strings.Join(wordsOf(path.Root()), " "))
	if account != "" && account != l.account && !ownRole {
		return nil
	}
	kind, name := "", rest
	if i := strings.IndexAny(rest, "/:"); i >= 0 && service != "s3" {
		kind, name = rest[:i], rest[i+1:]
	}
	if service == "iam" {
		name = name[strings.LastIndexByte(name, '/')+1:]
	}
	for _, t := range slices.Concat(l.byName[name], l.byID[name]) {
		words := t.typeWords()
		isKind := kind == words[len(words)-1] || kind == "" && slices.Contains([]string{"bucket", "queue", "topic"}, words[len(words)-1])
		if t.facts != nil && t.has("arn") && isKind && slices.Contains(words, strings.TrimSuffix(service, "s")) && t.scope == "" &&
			(region == "" || region == t.inputs.Field("region").Text()) &&
			(service != "iam" || rest == kind+cmp.Or(t.inputs.Field("path").Text(), "/")+name) {
			found = append(found, target{t.resource, "arn"})
		}
	}
	return found
}
