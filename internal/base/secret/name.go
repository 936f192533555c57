// Package secret recognises secrets that no input has marked: by the name they go under, and by
// their shape. It errs on the side of hiding.
package secret

import (
	"slices"
	"strings"
	"unicode"
)

// Words that name a secret when they end a name, and pairs of words that do.
var (
	secretWords = []string{
		"password", "passwords", "passwd", "pwd", "pass", "passphrase", "secret", "token", "credential",
		"credentials", "apikey", "psk", "plaintext", "authorization", "kubeconfig",
	}
	secretPairs = [][2]string{
		{"private", "key"}, {"secret", "key"}, {"api", "key"}, {"access", "key"}, {"shared", "key"},
		{"preshared", "key"}, {"license", "key"}, {"account", "key"}, {"master", "key"}, {"auth", "key"},
		{"client", "key"}, {"app", "key"}, {"connection", "string"}, {"kube", "config"},
	}
	// Words after the name that only say how the secret is held.
	formWords = []string{"value", "string", "binary", "data", "base64", "b64", "pem", "raw", "hash", "json", "wo"}
	// What these words go before is a setting or a handle, not a credential.
	harmlessWords = []string{"client", "idempotency", "creation", "next", "page", "http"}
)

// Name reports whether a property, key or variable so named holds a secret if it holds text.
// It takes any spelling: db_password, dbPassword, DB-PASSWORD. A secret's id or name is no secret.
func Name(name string) bool {
	if !mentionsSecret(name) {
		return false
	}
	words := splitWords(name)
	for ; len(words) > 0; words = words[:len(words)-1] {
		last, previous := words[len(words)-1], ""
		if len(words) > 1 {
			previous = words[len(words)-2]
		}
		switch {
		case last == "token" && slices.Contains(harmlessWords, previous):
			return false
		case slices.Contains(secretWords, last), strings.HasSuffix(last, "password"),
			slices.Contains(secretPairs, [2]string{previous, last}):
			return true
		case !slices.Contains(formWords, last):
			return false
		}
	}
	return false
}

// Handle reports whether a value is a cloud's id for a resource. Under a secret's name, it only
// says where the secret is kept.
func Handle(value string) bool {
	return strings.HasPrefix(value, "arn:") || strings.HasPrefix(value, "projects/") || strings.HasPrefix(value, "/subscriptions/")
}

// Option reports whether a value is one of the fixed choices of a setting that is named like a
// secret. An API's "authorization" says how callers are checked; a header of that name is a secret.
func Option(name, value string) bool {
	return strings.EqualFold(name, "authorization") && slices.Contains([]string{"NONE", "AWS_IAM", "CUSTOM", "COGNITO_USER_POOLS"}, value)
}

// mentionsSecret is a quick test that every secret name passes.
func mentionsSecret(name string) bool {
	name = strings.ToLower(name)
	for _, stem := range []string{"pass", "pwd", "secret", "token", "cred", "key", "psk", "plaintext", "authoriz", "connection", "kube"} {
		if strings.Contains(name, stem) {
			return true
		}
	}
	return false
}

// splitWords splits at punctuation and where a capital follows a small letter, and lowers the case.
func splitWords(name string) []string {
	var spaced strings.Builder
	var previous rune
	for _, r := range name {
		if unicode.IsUpper(r) && (unicode.IsLower(previous) || unicode.IsDigit(previous)) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
