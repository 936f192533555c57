package secret

import (
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/naming"
)

var loginWords = lazy.Set(`auth authentication login logins userinfo userpass htpasswd`)

// Credential reports whether a value is a secret although a property of that name often holds none:
// user:password under a name such as basic_auth, and an alerting service's key under routing_key; a salt, a pepper or a PIN.
func Credential(name, value string) bool {
	const shortestKey, shortestPassword, longest = 32, 6, 200
	if affix.Ends(name, "salt", "Salt", "pepper", "Pepper", "pin", "Pin") && Under(name, value) {
		return true
	}
	if len(value) < shortestPassword || len(value) > longest {
		return false
	}
	user, password, isPair := strings.Cut(value, ":")
	if !isPair {
		return len(value) >= shortestKey && affix.Ends(naming.Fold(name), "routingkey", "servicekey") && isOpaque(value) && !strings.Contains(value, ".")
	}
	words := splitWords(name)
	// What is left out is an ARN, a URL, a host's port, or a principal such as user:a@example.test.
	return len(words) > 0 && loginWords()[words[len(words)-1]] && user != "" && len(password) >= shortestPassword && !isReference(password) &&
		!strings.ContainsAny(value, " /") && !strings.Contains(password, ":") && strings.Trim(password, "0123456789") != "" &&
		(!strings.Contains(password, "@") || !strings.Contains(password, "."))
}
