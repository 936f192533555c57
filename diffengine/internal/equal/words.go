package equal

import (
	"slices"
	"strings"
	"time"

	"example.com/settle/internal/base/lazy"
)

func sameButNewline(a, b string, _ Context) bool {
	a, b = strings.TrimRight(a, "\r\n"), strings.TrimRight(b, "\r\n")
	return a == b && a != ""
}

var weeklyWindow = lazy.Regexp(`^[a-z]{3}:\d\d:\d\d-[a-z]{3}:\d\d:\d\d$`)

func sameLabel(a, b string, c Context) bool {
	isRegion := (c.Name == "location" || c.Name == "region") && !strings.ContainsAny(a, "/:.")
	return strings.EqualFold(a, b) && (isRegion || weeklyWindow().MatchString(strings.ToLower(a)))
}

func sameRegion(a, b string, c Context) bool {
	isRegion := strings.HasSuffix(c.Name, "location") || strings.HasSuffix(c.Name, "locations") || strings.HasSuffix(c.Name, "region")
	return c.Cloud.SpacedRegions && isRegion && strings.EqualFold(strings.ReplaceAll(a, " ", ""), strings.ReplaceAll(b, " ", ""))
}

var (
	enumWord = lazy.Regexp(`^[A-Za-z][A-Za-z0-9_]{0,39}$`)
	enumName = lazy.Regexp(`(^|_)(sku|sku_name|tier|kind|type|mode|protocol|protocols|state|status|access|direction|action|size|caching|level|method|option|edition)$`)
	guid     = lazy.Regexp(`^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$`)
)

// sameButCase knows that case means nothing in enums, GUIDs, mail addresses and some clouds' ids. Names and free text keep theirs.
func sameButCase(a, b string, c Context) bool {
	if c.Name == "" || !strings.EqualFold(a, b) {
		return false
	}
	return c.isID(a) || slices.Contains(c.Cloud.Caseless, c.Name) ||
		guid().MatchString(a) || enumWord().MatchString(a) && (enumName().MatchString(c.Name) || c.Parent == "sku") || strings.HasSuffix(c.Name, "email")
}

var release = lazy.Regexp(`^\d+\.\d+$`)

// sameRelease takes a planned 8.0 for the 8.0.35 that the cloud chose for it.
func sameRelease(live, planned string, c Context) bool {
	return strings.HasSuffix(c.Name, "version") && strings.HasPrefix(live, planned+".") && release().MatchString(planned)
}

var (
	holdsDuration = lazy.Regexp(`(^|_)(ttl|period|duration|interval|timeout)$`)
	bareSeconds   = lazy.Regexp(`^\d+$`)
)

// sameDuration also takes a bare number for seconds, where the name is that of a duration.
func sameDuration(a, b string, c Context) bool {
	if holdsDuration().MatchString(c.Name) {
		a, b = bareSeconds().ReplaceAllString(a, "${0}s"), bareSeconds().ReplaceAllString(b, "${0}s")
	}
	x, okA := parseDuration(a)
	y, okB := parseDuration(b)
	return okA && okB && x == y
}

var isoDuration = lazy.Regexp(`^P(?:(\d{1,4})D)?(?:T(?:(\d{1,6})H)?(?:(\d{1,8})M)?(?:([\d.]{1,12})S)?)?$`)

// parseDuration reads 1h30m and PT1H30M. Months and years have no fixed length and are not read.
func parseDuration(s string) (time.Duration, bool) {
	if !strings.HasPrefix(s, "P") {
		if s == "" || len(s) > 32 || !strings.ContainsAny(s[len(s)-1:], "hms") {
			return 0, false
		}
		d, err := time.ParseDuration(s)
		return d, err == nil
	}
	match := isoDuration().FindStringSubmatch(s)
	if match == nil || strings.Join(match[1:], "") == "" {
		return 0, false
	}
	days, errDays := time.ParseDuration("0" + match[1] + "h")
	rest, errRest := time.ParseDuration("0" + match[2] + "h0" + match[3] + "m0" + match[4] + "s")
	return 24*days + rest, errDays == nil && errRest == nil
}
