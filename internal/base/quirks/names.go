// Package quirks holds, as data with its source, what settle knows of names and of single
// providers that no schema, probe or scan of their code tells.
package quirks

import (
	"regexp"

	"example.com/settle/internal/base/lazy"
)

// Role is what a property's name suggests that it is for. Names mislead, so a role alone is only
// ever a guess, and any fact outranks it.
type Role uint8

// The roles.
const (
	NoRole  Role = iota
	Trigger      // changing it makes the provider do something
	Flag         // steers the provider's own calls, mostly at destroy, with hardly an exception
	Seed         // shapes a repository's first commit, which no update makes again
	Wait         // says how the provider waits, if the import left it unset
	Steer        // steers the provider, if it is known never to be read back
	Source       // used to make or fill the resource, and seldom read back
	Map          // a map of the user's own keys
	Output       // computed by the provider
	Stored       // the cloud stores it, and leaving it unset is a choice of its own
)

// Hint is what else a name suggests. A name may have several.
type Hint uint16

// The hints.
const (
	Label     Hint = 1 << iota // text for people, which may repeat the id
	Choice                     // one of a few words
	Set                        // a list whose order does not count
	Reference                  // programs give it another resource's output
	Lesser                     // the spelling of a fact that people write less often
	Hashed                     // providers may keep only a hash of it in the state
	Timeout                    // a member of Terraform's timeouts block
	Rerun                      // there only to run something again when it changes
	Untyped                    // an attribute of no fixed type
	Identity                   // a top-level output by which other resources refer to this one
	Scope                      // a noun for what holds new things as well as old
	Mount                      // a noun for what holds all whose ids start with its bare name
)

// The patterns come from the attributes that aws 6.46.0, azurerm 4.74.0 and google 7.33.0 do and do not
// read back, and from public reports of import diffs.

type named[T any] struct {
	means   T
	pattern func() *regexp.Regexp
}

// roles holds patterns for snake_case names. The first that matches counts.
var roles = []named[Role]{
	{Trigger, lazy.Regexp(`^force_new|^force_update_tag$|_wo(_version)?$|^keepers$|(^|_)triggers?(_|$)|_hash$|^apply_immediately$`)},
	{Flag, lazy.Regexp(`^force_(destroy|delete|deletion|detach|overwrite)|^skip_(destroy|final|delete|deletion|initial|await|wait)|` +
		`_on_(destroy|delete|deletion)$|^(timeouts|overwrite_on_create)$|^final_snapshot|_during_read$`)},
	{Seed, lazy.Regexp(`^(auto_init|initialize_with_readme|(license|gitignore)_template)$`)},
	{Wait, lazy.Regexp(`^wait(_for_|_until_|$)|^force(_update|$)|_replace_on_change$|` +
		`^timeout_(create|update|delete|clone|start|stop|reboot|shutdown|migrate)|^(create|update|delete)_timeout$`)},
	{Steer, lazy.Regexp(`^(force|skip|ignore|bypass|retain|keep|preserve|purge|delete|drop|deregister|wait|poll|external)_|^(allow_)?overwrite$|_timeout$|` +
		`^deletion_(policy|protection|window)|^allow_(major_version_upgrade|stopping_for_update)$|^create_(ignore|without)_|_before_destroy|` +
		`^disable_(dependent_|delete$|read$)|^(validate|prevent_destroy|preserve|cascade|exclusive)$|_on_(remove|removal)$|_before_deletion$`)},
	{Source, lazy.Regexp(`^(bootstrap|initial|restore|clone)(_|$)|_on_creat(e|ion)$|^(create_mode|custom_data|filename|values|repository|repository_opts)$|` +
		`_(base64|file)$`)},
	{Map, lazy.Regexp(`(^|_)(tags|tags_all|labels|annotations|variables|app_settings|headers)$|^(data|string_data)$`)},
	{Output, lazy.Regexp(`^(id|arn|etag|uid|status|metadata|version|revision|generation|self_link|fqdn|url|uri|created|updated|modified)$|` +
		`_(at|on|time|date|timestamp|fingerprint|etag|revision|status|url|uri)$|^(last|latest|created|updated|modified|effective|current)_`)},
	{Stored, lazy.Regexp(`(^|_)(description|comment|name|state|policy|enabled?|disabled?|allow(ed)?|public|private|protect(ed|ion)?|encrypt(ed|ion)?|acl|access)(_|$)`)},
}

var hints = []named[Hint]{
	{Label, lazy.Regexp(`(^|_)(display|friendly|title|label|alias)(_|$)`)},
	{Choice, lazy.Regexp(`(^|_)(type|mode|kind|tier)$`)},
	{Set, lazy.Regexp(`(^|_)(tags|labels|ids|arns|scopes|members|users|groups|roles|topics|permissions|events)$`)},
	{Reference, lazy.Regexp(`(_id|_arn|_name|_profile|policy|^ami|^task_definition|^role|^user_data)s?$`)},
	{Lesser, lazy.Regexp(`(_prefix|_count|_list|_base64|_wo|_names|_netmask_length|availability_zones)$`)},
	{Hashed, lazy.Regexp(`(^|_)(user_data|custom_data|script|content|certificate(_body|_chain)?|pem|public_key)$`)},
	{Timeout, lazy.Regexp(`^(create|read|update|delete|default)$`)},
	{Rerun, lazy.Regexp(`^(triggers|triggers_replace|keepers)$`)},
	{Untyped, lazy.Regexp(`^(value|input|output|body|manifest|object|payload)$|_body$|^(replace_)?triggers?_`)},
	{Identity, lazy.Regexp(`^(id|arn|self_link)$`)},
	{Scope, lazy.Regexp(`^(project|resource_group|subscription|account)$`)},
	{Mount, lazy.Regexp(`^(mount|backend|namespace)$`)},
}

// RoleOf returns the role that a snake_case name suggests.
func RoleOf(name string) Role {
	for _, r := range roles {
		if r.pattern().MatchString(name) {
			return r.means
		}
	}
	return NoRole
}

// In reports whether a snake_case name has the hint.
func (h Hint) In(name string) bool {
	for _, hint := range hints {
		if hint.means == h {
			return hint.pattern().MatchString(name)
		}
	}
	return false
}

// Stem returns what a word of a name says that the name is about. It is "" for a word that says only
// how the value is given, so that enable_logs and log_enabled agree, as do vault_name and vault_id.
func Stem(word string) string {
	switch word {
	case "enable", "enabled", "is", "id", "ids", "name", "names", "arn", "arns", "list":
		return ""
	case "content":
		return "value"
	}
	if last := len(word) - 1; last > 0 && word[last] == 's' {
		return word[:last]
	}
	return word
}
