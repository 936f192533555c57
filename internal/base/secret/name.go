// Package secret recognises secrets that no input has marked: by the name they go under, by the
// text around them, and by their shape. Where it cannot tell, it hides.
package secret

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
)

// Placeholder stands where a secret was taken out.
const Placeholder = "(secret)"

// stems are a quick test: every name of a secret holds one.
var stems = strings.Fields("pass pw secret token cred key psk plaintext auth conn kube salt pepper seed cookie bearer mnemonic pat pin sig sas dsn webhook licen secure community kennwort otlp verify encrypt hmac phrase code pswd")

var (
	secretWords = lazy.Set(`passwords pwd pw pass passcode token credential credentials creds psk plaintext authorization
		kubeconfig connectionstring connstr requirepass masterauth bindpw rootpw storepass keypass sshpass dbpass dbpw dbpwd pgpass adminpass adminpw adminpwd rootpass rootpwd userpass userpw userpwd mnemonic
		pswd smtppass mailpass ftppass ldappass mysqlpass redispass vncpass`)
	// secretEndings also end a name that is run together, such as PGPASSWORD.
	secretEndings = strings.Fields("password passwd passwort kennwort passphrase secret token apikey secretkey accesskey privatekey authkey masterkey privkey activationkey")
	keyKinds      = lazy.Set(`private secret api access shared preshared license licence account master auth client app ipsec integration activation`)
	stringKinds   = lazy.Set(`connection conn auth community`)
	// After these, in a name that a user chose, AUTH is a password and PAT a personal access token.
	authKinds = lazy.Set(`redis valkey elasticache memcached`)
	patKinds  = lazy.Set(`git github hub gh ghcr gitlab gitea bitbucket azure azdo ado devops docker dockerhub databricks jira npm nuget`)
	// ownKeyKinds name a secret only in a name that a user chose. A provider's encryption_key is a key's id.
	ownKeyKinds = lazy.Set(`encryption decryption signing sign hmac aes jwt cipher crypto crypt session cookie fernet
		subscription application admin write deploy tls ssl unseal recovery service storage`)
	// forms may follow a secret's name: they say how it is held, or which of several it is.
	forms = lazy.Set(`value string binary data base b pem raw hash json wo encoded hex plain text content v prod production
		dev development stage staging test qa uat live old new current previous primary secondary admin ro rw`)
	// facets follow a secret's name in the name of something else.
	facets = lazy.Set(`id ids arn arns name names ref refs reference from file files path dir url uri endpoint host port type
		kind mode length len size min max count policy ttl age expiry expiration expires lifetime duration timeout interval
		time date days hours minutes seconds secs ms enabled disabled enable required version header prefix suffix field
		param parameter key keys source provider store manager backend region rotation reset format algorithm alg issuer
		audience scope scopes limit method location env var regex pattern template validity auth authentication hint
		label user username email bucket table queue topic role service server cache strategy helper command stdin vault
		mount namespace engine project description status usage encoder encryption complexity login selector selection spec claim through`)
	// What these go before is a setting or a handle, not a credential.
	notCredentials = lazy.Set(`client idempotency creation next page http continuation pagination max`)
	// Names that end so may hold a secret or an ordinary value, so the value decides.
	doubtfulWords = lazy.Set(`key keys tokens secrets auth salt pepper seed cookie bearer pat pin signature sig sas dsn webhook license verify encrypt hmac`)
	plainKeyKinds = lazy.Set(`public pub publishable partition sort hash range cache object s tag primary foreign kms project
		idempotency row topology state site ssh host parameter label group map config index search lookup gpg dedup`)
)

// Name reports whether a property so named holds a secret if it holds text. It takes any spelling:
// db_password, dbPassword, DB-PASSWORD. A secret's id or name is no secret.
func Name(name string) bool {
	return mentionsSecret(name) && namesSecret(splitWords(name), name == strings.ToUpper(name))
}

// Key is like Name for a name that a user chose, such as a map's key or a variable. Any word may
// follow the secret's in it, as in db_password_ledger.
func Key(name string) bool {
	if !mentionsSecret(name) {
		return false
	}
	words := splitWords(name)
	return namesSecret(words, true) || namesMaterial(words)
}

// Under reports whether a value is a secret, going by the name that a user gave it.
func Under(name, value string) bool {
	if !mentionsSecret(name) || standInKey().MatchString(name) {
		return false
	}
	words := splitWords(name)
	return (namesSecret(words, true) || isMaterial(words, value) || isDoubtful(words) && isOpaque(value) || isWebhook(words, value)) && !isReference(value) && !Option(name, value)
}

// standInKey matches what a shared review calls any key of a map.
var standInKey = lazy.Regexp(`^anon-key-\d+$`)

func namesSecret(words []string, own bool) bool {
	const longestSuffix = 2
	suffix := 0
	for i, word := range slices.Backward(words) {
		previous := ""
		if i > 0 {
			previous = words[i-1]
		}
		switch {
		case word == "token" && notCredentials()[previous]:
			return false
		case word == "key" && (keyKinds()[previous] || own && ownKeyKinds()[previous]),
			own && suffix == 0 && (word == "auth" && authKinds()[previous] || word == "pat" && patKinds()[previous]),
			word == "community" && slices.Contains(words[:i], "snmp"),
			own && word == "headers" && slices.Contains(words[:i], "otlp"), // they carry the key, under a name that each vendor chooses
			word == "string" && stringKinds()[previous], word == "secure" && i == 0 && len(words) > 1 && words[1] == "value", word == "config" && previous == "kube":
			return true
		case secretWords()[word], slices.ContainsFunc(secretEndings, func(end string) bool { return strings.HasSuffix(word, end) }):
			// TOKEN_BUCKET is about tokens, where GITHUB_TOKEN_CI is one.
			return suffix == 0 || strings.Contains(word, "passw") || i > 0 && word != "pass" && word != "authorization"
		case forms()[word]:
		case !own || facets()[word] || suffix == longestSuffix:
			return false
		default:
			suffix++
		}
	}
	return false
}

func withoutForms(words []string) []string {
	for len(words) > 0 && forms()[words[len(words)-1]] {
		words = words[:len(words)-1]
	}
	return words
}

func isDoubtful(words []string) bool {
	words = withoutForms(words)
	last := len(words) - 1
	return last >= 0 && doubtfulWords()[words[last]] && (!strings.HasPrefix(words[last], "key") || last > 0 && !plainKeyKinds()[words[last-1]])
}

// isWebhook reports whether a value is a webhook's address that ends in its key.
func isWebhook(words []string, value string) bool {
	const shortest = 20
	key := value[strings.LastIndexAny(value, "/=")+1:]
	return slices.Contains(words, "webhook") && strings.HasPrefix(value, "https://") && len(key) >= shortest && isOpaque(key)
}

// isOpaque reports whether a value could be a key: one long word of mixed characters, and no path or address.
func isOpaque(value string) bool {
	const shortest, shortestWithoutDigit = 12, 20
	if len(value) < shortest || strings.ContainsAny(value, " \t\n") || strings.Contains(value, "://") ||
		strings.Contains(value, "/") && (strings.Contains(value, ".") || value == strings.ToLower(value)) {
		return false
	}
	return strings.ContainsAny(value, "0123456789") && strings.ContainsFunc(value, unicode.IsLetter) ||
		len(value) >= shortestWithoutDigit && value != strings.ToLower(value) && value != strings.ToUpper(value)
}

// Handle reports whether a value only says where a secret is kept.
func Handle(value string) bool {
	return affix.Starts(value, "arn:", "projects/", "/subscriptions/", "alias/", "@Microsoft.KeyVault(", "{{resolve:", "op://",
		"/run/", "/etc/", "/var/", "/opt/", "/mnt/", "/home/", "/secrets/", "/vault/", "file://") ||
		strings.HasPrefix(value, "https://") && strings.Contains(value, ".vault.azure.net/")
}

var (
	schemes  = lazy.Set("NONE AWS_IAM CUSTOM COGNITO_USER_POOLS")
	switches = lazy.Set(`true false null nil none yes no on off enabled disabled required optional string include`)
	variable = lazy.Regexp(`^(?:\$\w+|\$env:\w+|%\w+%|<[\w -]+>|\*+|\{[A-Za-z_.]*\}|%[sv])$`)
)

// Option reports whether a value is one of the fixed choices of a setting that is named like a
// secret. An API's "authorization" says how callers are checked; a header of that name is a secret.
func Option(name, value string) bool {
	return strings.EqualFold(name, "authorization") && schemes()[value]
}

// isReference reports whether a value under a secret's name only points at one, or stands in for one.
func isReference(value string) bool {
	const longestVariable = 80
	return len(value) < 2 || Handle(value) ||
		affix.Starts(value, "${", "$(", "{{", "#{", "<%", "`", "!Ref ", "!Sub ", "!GetAtt ", "$.", Placeholder, "[secret]", "(sensitive", "(known ",
			"var.", "local.", "data.", "module.", "each.", "os.environ", "process.env", "conflicts ", "all of ", "only one of ", "one of ", "required field") ||
		len(value) < longestVariable && (switches()[strings.ToLower(value)] || strings.Trim(value, "{}[]()") == "" ||
			strings.IndexByte("$%<*{", value[0]) >= 0 && variable().MatchString(value))
}

var stemIndex = sync.OnceValue(func() *index { return newIndex(stems) })

func mentionsSecret(name string) bool {
	for range stemIndex().matches(name) {
		return true
	}
	return false
}

// splitWords returns the words of a name in lower case. Digits only part them: APIToken2 has "api" and "token".
func splitWords(name string) (words []string) {
	isUpper := func(i int) bool { return i < len(name) && 'A' <= name[i] && name[i] <= 'Z' }
	isLower := func(i int) bool {
		return i < len(name) && ('a' <= name[i] && name[i] <= 'z' || name[i] > unicode.MaxASCII)
	}
	start := 0
	for i := 0; i <= len(name); i++ {
		isLetter := isUpper(i) || isLower(i)
		if i > start && (!isLetter || isUpper(i) && (isLower(i-1) || isLower(i+1))) {
			words, start = append(words, strings.ToLower(name[start:i])), i
		}
		if !isLetter {
			start = i + 1
		}
	}
	return words
}
