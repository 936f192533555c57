package learn

import (
	"cmp"
	"strings"

	"example.com/settle/diffengine/internal/learn/flow"
	"example.com/settle/internal/base/lazy"
)

// This file judges a plain HTTP request by its path, which says what a client's method would say by its name.

// commands matches the last parts of a path that order something done, by whichever method.
var commands = matcher(`^(?i:restart|reboot|(?:re)?deploy|recreate|rotate|purge|rebuild|regenerate|failover|reset|stop|start)(?:$|[-_A-Z])`)

// stores matches those under which a POST stores what an object has already.
var stores = matcher(`(?i)update|edit|modify|settings$|config(uration)?$|^(tags|tune)$`)

// logsIn matches the paths by which a client gets its own token.
var logsIn = matcher(`(?i)/(oauth2?|openid-connect|auth)/(\w+/)?(token|login)$`)

// onlyAsks reports whether a path is one to which a client posts in order to log in or to read, as to :getPolicy.
func onlyAsks(url string) bool {
	last, _ := lastPart(url)
	return logsIn(url) || probes(last)
}

// actingRoute names a write that by its path repeats nothing, or returns "". A POST below an object makes something
// there or sets something off, as in /things/{id}/versions.
func actingRoute(c *flow.Call, name string) string {
	method := strings.ToUpper(name)
	if method != "POST" && method != "PUT" && method != "PATCH" {
		return ""
	}
	for _, url := range urlsOf(c) {
		last, belowObject := lastPart(url)
		if commands(last) || method == "POST" && belowObject && !stores(last) && !logsIn(url) {
			return method + " /" + last
		}
	}
	return ""
}

var actionInQuery = lazy.Regexp(`(?i)[?&](?:action|command|cmd|op)=(\w+)`)

// orderInQuery returns the order that the query of a URL spells, or "".
func orderInQuery(url string) string {
	if match := actionInQuery().FindStringSubmatch(url); match != nil && actionOf(match[1]) >= mayWrite {
		return match[1]
	}
	return ""
}

// orderInValues returns the order that a call puts into url.Values, or "".
func orderInValues(c *flow.Call) string {
	if c.Name != "Set" && c.Name != "Add" || len(c.Args) != 2 {
		return ""
	}
	return orderInQuery("?" + flow.Text(c.Args[0]) + "=" + flow.Text(c.Args[1]))
}

// orderInURL returns the order that a request's path or query spells, or "". Some APIs take orders by GET.
func orderInURL(c *flow.Call) string {
	for _, url := range urlsOf(c) {
		if last, _ := lastPart(url); commands(last) {
			return "/" + last
		}
		if order := orderInQuery(url); order != "" {
			return order
		}
	}
	return ""
}

// urlsOf returns the texts among a call's arguments that may be its URL.
func urlsOf(c *flow.Call) (urls []string) {
	for _, arg := range c.Args {
		if s := structOf(arg); s != nil {
			arg = cmp.Or(s.Get("Path"), s.Get("URL"), arg)
		}
		for _, option := range flow.Options(arg) {
			urls = append(urls, flow.Text(option))
		}
	}
	return urls
}

// varying has what stands in a text for an attribute, the id, or anything else.
const varying = "{" + idForm + flow.Hole

// lastPart returns the fixed word that a path ends with, or "", and whether a part that varies comes before it.
// The first part may be the host.
func lastPart(path string) (last string, belowObject bool) {
	path, _, _ = strings.Cut(path, "?")
	path = strings.TrimSuffix(path, "/")
	cut := strings.LastIndexAny(path, "/:")
	if !strings.Contains(path, "/") || strings.ContainsAny(path[cut+1:], " "+varying) {
		return "", false
	}
	_, above, _ := strings.Cut(path[:cut], "/")
	return path[cut+1:], strings.ContainsAny(above, varying)
}
