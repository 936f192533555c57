package share

import (
	"net/netip"
	"strings"

	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

var (
	arnPattern     = lazy.Regexp(`^arn:(aws(?:-cn|-us-gov)?):([a-z0-9-]+):([a-z0-9*-]*):(\d{12}|aws|\*|):(.+)$`)
	cloudPath      = lazy.Regexp(`^(?:https://[a-z]+\.googleapis\.com/(?:[a-z]+/)?(?:v\d|beta)/)?projects/|^/(?i:subscriptions)/`)
	urlPattern     = lazy.Regexp(`^(https?|s3|gs|ssh|git|wss?|postgres(?:ql)?|mysql|rediss?|amqps?)://([^/?#\s]+)(/?)(\S*)$`)
	resourceID     = lazy.Regexp(`^([a-z]{1,10}(?:-assoc|-attach)?)-([0-9a-f]{8}|[0-9a-f]{17})$`)
	hostPattern    = lazy.Regexp(`^(?:\*\.)?(?:[\w-]+\.)+[a-zA-Z]{2,}(?::\d+)?$`)
	emailPattern   = lazy.Regexp(`^\S+@\S+\.\w+$`)
	accountPattern = lazy.Regexp(`^\d{12}$`)
)

// structured masks the parts of a string whose form helps the reader. It returns "" for any other.
func (m *masker) structured(s string, at place) string {
	if isDocument(s) {
		return m.document(s, at)
	}
	if standInPattern().MatchString(s) {
		return "" // no part may stay that could be taken for a stand-in
	}
	if core := strings.TrimRight(s, ". \r\n"); core != s && core != "" {
		return m.text(core, at) + s[len(core):] // a trailing dot or line feed may be the whole difference
	}
	if match := arnPattern().FindStringSubmatch(s); match != nil && isKnown(match[2], 1) && (len(match[3]) < 2 || isRegion(match[3])) {
		return s[:len(s)-len(match[4])-len(match[5])-1] + m.arnTail(match[2], match[4], match[5])
	}
	if prefix := cloudPath().FindString(s); prefix != "" {
		return prefix + m.cloudPath(s[len(prefix):])
	}
	if match := urlPattern().FindStringSubmatch(s); match != nil {
		return match[1] + "://" + m.standIn("host", match[2]) + match[3] + m.standIn("text", match[4])
	}
	if match := resourceID().FindStringSubmatch(s); match != nil && idPrefixes()[match[1]] {
		return match[1] + "-" + m.standIn("id", match[2])
	}
	if _, err := netip.ParsePrefix(s); err == nil {
		slash := strings.LastIndexByte(s, '/')
		return m.standIn("ip", s[:slash]) + s[slash:]
	}
	if model.IsURN(s) {
		return m.address(s)
	}
	return ""
}

// arnTail masks the account and resource of an ARN.
func (m *masker) arnTail(service, account, resource string) string {
	if account == "aws" {
		return account + ":" + resource // a policy that AWS publishes
	}
	if account != "*" {
		account = m.standIn("account", account)
	}
	name := strings.TrimRight(resource, "/:*")
	kind, wildcard := "", resource[len(name):]
	if startsWithName := service == "s3" || service == "sqs" || service == "sns"; !startsWithName {
		if end := strings.IndexAny(resource, "/:"); end > 0 && (arnKinds()[resource[:end]] || m.lenient && isKnown(resource[:end], 1)) {
			kind = name[:min(end+1, len(name))]
		} else if resource == "root" {
			kind = resource
		}
	}
	if name = name[len(kind):]; resourceID().MatchString(name) {
		return account + ":" + kind + m.text(name, place{name: "id"}) + wildcard
	}
	return account + ":" + kind + m.standIn("name", name) + wildcard
}

// cloudPath masks the rest of an Azure or Google id, in which names and collections alternate.
func (m *masker) cloudPath(path string) string {
	segments, atName := strings.Split(path, "/"), true
	for i, segment := range segments {
		switch {
		case !atName && segment == "global":
			continue
		case !atName && isKnown(segment, 1):
			m.keys[segment] = true
		case isRegion(segment):
		case strings.HasPrefix(strings.ToLower(segment), "microsoft.") && isKnown(segment, 1):
		default:
			segments[i] = m.standIn("name", segment)
		}
		atName = !atName
	}
	return strings.Join(segments, "/")
}

// kindOf names a string's stand-in after what the string looks like.
func kindOf(s string, at place) string {
	_, notIP := netip.ParseAddr(s)
	switch word := lastWord(at.name); {
	case notIP == nil:
		return "ip"
	case accountPattern().MatchString(s):
		return "account"
	case emailPattern().MatchString(s):
		return "email"
	case hostPattern().MatchString(s):
		return "host"
	case word == "id" || word == "ids":
		return "id"
	case word == "name" || word == "names":
		return "name"
	default:
		return "text"
	}
}
