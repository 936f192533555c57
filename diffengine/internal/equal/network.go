package equal

import (
	"net/netip"
	"strings"

	"example.com/settle/internal/base/lazy"
)

var (
	hostName = lazy.Regexp(`^(\*\.)?([\w-]+\.)+[A-Za-z][\w-]*$`)
	hostRole = lazy.Regexp(`(^|_)(domain|domain_name|host|hostname|fqdn|cname|dns_name|records|content)$`)
)

// sameHost ignores case only where the property's name says that it holds a host: a file's name looks alike.
func sameHost(a, b string, c Context) bool {
	plain := func(s string) string {
		if rest, wildcard := strings.CutPrefix(s, `\052.`); wildcard {
			s = "*." + rest
		}
		return strings.TrimSuffix(s, ".")
	}
	a, b = plain(a), plain(b)
	return (a == b || strings.EqualFold(a, b) && hostRole().MatchString(c.Name)) && hostName().MatchString(a)
}

var site = lazy.Regexp(`^https?://[^/?#]+$`)

// sameButSlash leaves out a URL with a path, where the slash makes another page.
func sameButSlash(a, b string, c Context) bool {
	a, b = strings.TrimSuffix(a, "/"), strings.TrimSuffix(b, "/")
	return a == b && (strings.HasSuffix(c.Name, "url") && site().MatchString(a) || c.isID(a))
}

func sameAddress(a, b string, _ Context) bool {
	if !strings.Contains(a, ":") { // only IPv6 has several spellings
		return false
	}
	a, lengthA, _ := strings.Cut(a, "/")
	b, lengthB, _ := strings.Cut(b, "/")
	x, errA := netip.ParseAddr(a)
	y, errB := netip.ParseAddr(b)
	return errA == nil && errB == nil && x == y && lengthA == lengthB
}

var protocolNumbers = map[string]string{"all": "-1", "icmp": "1", "tcp": "6", "udp": "17", "icmpv6": "58"}

func sameProtocol(a, b string, c Context) bool {
	return strings.HasSuffix(c.Name, "protocol") && a != "" && b != "" &&
		(protocolNumbers[strings.ToLower(a)] == b || protocolNumbers[strings.ToLower(b)] == a)
}
