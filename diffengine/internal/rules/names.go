package rules

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// role is what a property's name suggests. Names mislead, so a role alone is only ever a guess,
// and any fact outranks it.
type role uint8

const (
	noRole      role = iota
	triggerRole      // changing it makes the provider do something
	flagRole         // steers the provider's own calls, with hardly an exception
	waitRole         // likewise, if the import left it unset
	steerRole        // likewise, if it is known never to be read back
	seedRole         // shapes a repository's first commit, which no update makes again
	sourceRole       // used to make or fill the resource, and seldom read back
	mapRole          // a map of the user's own keys
	outputRole       // computed by the provider
	storedRole       // the cloud stores it, and leaving it unset is a choice of its own
)

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// roles holds patterns for snake_case names. The first that matches counts.
var roles = []struct {
	role    role
	pattern func() *regexp.Regexp
}{
	{triggerRole, lazily(`^force_new|^force_update_tag$|_wo(_version)?$|^(triggers|keepers)$`)},
	{flagRole, lazily(`^force_(destroy|delete|deletion|detach|overwrite)|^skip_(destroy|final|delete|deletion|initial|await|wait)|` +
		`_on_(destroy|delete|deletion)$|^(apply_immediately|timeouts|overwrite_on_create)$|^final_snapshot|_during_read$`)},
	{seedRole, lazily(`^(auto_init|initialize_with_readme|(license|gitignore)_template)$`)},
	{waitRole, lazily(`^wait(_for_|_until_|$)|^force(_update|$)|_replace_on_change$`)},
	{steerRole, lazily(`^(force|skip|ignore|bypass|retain|delete|deregister|wait|poll)_|^(allow_)?overwrite$|_timeout$|` +
		`^deletion_(policy|protection|window)|^allow_(major_version_upgrade|stopping_for_update)$|^create_(ignore|without)_|_before_destroy|^disable_dependent_|` +
		`^(validate|prevent_destroy)$|_on_(remove|removal)$|_before_deletion$`)},
	{sourceRole, lazily(`^(bootstrap|initial|restore|clone)(_|$)|_on_creat(e|ion)$|^(create_mode|custom_data|filename|values|repository|repository_opts)$|` +
		`^source_code_hash$|_(base64|file)$`)},
	{mapRole, lazily(`(^|_)(tags|tags_all|labels|annotations|variables|app_settings|headers)$|^(data|string_data)$`)},
	{outputRole, lazily(`^(id|arn|etag|uid|status|metadata|version|revision|generation|self_link|fqdn|url|uri|created|updated|modified)$|` +
		`_(at|on|time|date|timestamp|fingerprint|etag|revision|status|url|uri)$|^(last|latest|created|updated|modified|effective|current)_`)},
	{storedRole, lazily(`(^|_)(description|comment|name|state|policy|enabled?|disabled?|allow(ed)?|public|private|protect(ed|ion)?|encrypt(ed|ion)?|acl|access)(_|$)`)},
}

func roleOf(name string) role {
	for _, r := range roles {
		if r.pattern().MatchString(name) {
			return r.role
		}
	}
	return noRole
}

func snakeCase(name string) string {
	if !strings.ContainsFunc(name, unicode.IsUpper) {
		return name
	}
	var out strings.Builder
	for i, r := range name {
		if unicode.IsUpper(r) && i > 0 {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// isIdentifier reports whether name could be a property's, which starts with a small letter.
func isIdentifier(name string) bool {
	return name != "" && name[0] >= 'a' && name[0] <= 'z' &&
		!strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
