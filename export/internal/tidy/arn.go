package tidy

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/model"
)

func isARN(text string) bool { return strings.HasPrefix(text, "arn:") }

// account returns the account that the id shows, if the type has ARNs.
func (r *resource) account() string {
	const digits = 12
	if r.links.ARN.Property == "" || !slices.ContainsFunc(r.links.WholeIDs, func(prefix string) bool { return strings.HasPrefix(r.id, prefix) }) {
		return ""
	}
	for part := range strings.FieldsFuncSeq(r.id, func(r rune) bool { return r == ':' || r == '/' }) {
		if len(part) == digits && strings.Trim(part, "0123456789") == "" {
			return part
		}
	}
	return ""
}

// byARN returns the resources that an ARN names by their id or name. Another account may have the
// same names, so the account must be the import's own.
func (l *linker) byARN(from *resource, path model.Path, arn string) (found []target) {
	const fields = 6
	parts := strings.SplitN(arn, ":", fields)
	if len(parts) < fields {
		return nil
	}
	service, region, account, rest := parts[2], parts[3], parts[4], parts[5]
	isOwn := l.account == "" && len(path) == 1 && from.isAmong(path.Root(), from.links.ARN.InAccount)
	if account != "" && account != l.account && !isOwn {
		return nil
	}
	for _, name := range slices.Compact([]string{rest, rest[strings.IndexAny(rest, "/:")+1:], rest[strings.LastIndexAny(rest, "/:")+1:]}) {
		for _, t := range slices.Concat(l.byName[name], l.byID[name]) {
			if t.facts != nil && t.has(t.links.ARN.Property) && t.scope == "" && slices.Contains(t.typeWords(), strings.TrimSuffix(service, "s")) &&
				(region == "" || region == t.input("region").Text()) && t.endsARN(name, rest) {
				found = append(found, target{t.resource, t.links.ARN.Property})
			}
		}
	}
	return found
}

// endsARN reports whether a text is what follows the account in the ARN of the resource, which has that name.
func (r *resource) endsARN(name, text string) bool {
	words := r.typeWords()
	switch kind, arn := words[len(words)-1], r.links.ARN; {
	case arn.Bare:
		return text == name
	case arn.Path != "":
		return text == kind+cmp.Or(r.input(arn.Path).Text(), "/")+name
	default:
		return text == kind+"/"+name || text == kind+":"+name
	}
}
