package secret

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/ascii"
	"example.com/settle/internal/base/lazy"
)

// Each of these sets holds words that may come before another in a name that a user chose.
var (
	// issuedKeyKinds are, like ownKeyKinds, what a secret key is for, or else who issued it.
	issuedKeyKinds = lazy.Set(`nonce webhook csrf xsrf gossip vapid otp totp mfa salt pepper hashing enc encrypt decrypt signature security wallet
		ingest ingestion stripe sendgrid mailgun mailchimp postmark twilio openai anthropic datadog dd newrelic relic algolia pusher
		recaptcha captcha mapbox maps pagerduty opsgenie honeycomb segment rollbar bugsnag`)
	listKinds   = lazy.Set(`api jwt session cookie signing auth access bearer webhook client hmac`)
	seedKinds   = lazy.Set(`otp totp hotp mfa fa wallet key nkey signing encryption crypto hmac jwt`)
	phraseKinds = lazy.Set(`pass seed recovery secret wallet backup`)
	codeKinds   = lazy.Set(`pass pin access recovery unlock backup activation auth authorization security invite`)
	cookieKinds = lazy.Set(`erlang erl release rabbitmq magic`)
	// plainPinKinds are what is pinned, or wired to a pin.
	plainPinKinds = lazy.Set(`version ver release package pkg apt image chart tag commit sha digest cert certificate spki ssl tls ca
		cpu core numa gpio led relay sensor button input output`)
	// plainDSNKinds are where a DSN is the name of a data source.
	plainDSNKinds = lazy.Set(`odbc system file`)
	flagWords     = lazy.Set(`use enable disable has is no with without require skip show`)
)

// namesMaterial reports whether a name that a user chose ends in something that is secret however plain it looks.
// Nothing but a form may follow: SALT_MASTER is a host.
func namesMaterial(words []string) bool {
	words = withoutForms(words)
	if len(words) == 0 || flagWords()[words[0]] {
		return false
	}
	last, previous := words[len(words)-1], ""
	if len(words) > 1 {
		previous = words[len(words)-2]
	}
	switch last {
	case "salt", "salts", "pepper", "peppers", "bearer":
		return true
	case "pin":
		return !plainPinKinds()[previous]
	case "dsn":
		return !plainDSNKinds()[previous]
	case "key", "keys":
		return isKeyKind(previous) || previous == "in" && slices.Contains(words, "logged")
	case "secrets", "tokens":
		return listKinds()[previous]
	case "seed":
		return seedKinds()[previous]
	case "phrase":
		return phraseKinds()[previous]
	case "code", "codes":
		return codeKinds()[previous]
	case "cookie":
		return cookieKinds()[previous]
	default:
		kind, isKey := strings.CutSuffix(last, "key")
		return isKey && isKeyKind(kind)
	}
}

func isKeyKind(word string) bool {
	return keyKinds()[word] || ownKeyKinds()[word] || issuedKeyKinds()[word]
}

// version matches what is pinned under any name, and the number of a pin on a board.
var version = lazy.Regexp(`^(?:[~^<>= v]*\d+(?:\.[\dx*]+)+(?:[-+][\w.]+)?|\d{1,3}|latest)$`)

func isMaterial(words []string, value string) bool {
	return namesMaterial(words) && (!slices.Contains(words, "pin") || !version().MatchString(value))
}

var numberWords = lazy.Set(`password passwd pwd pw pass passcode passphrase pin salt pepper`)

// Number reports whether a number is a password or the like, as YAML makes one of digits without quotes.
func Number(name, digits string) bool {
	const fewest = 4
	if len(digits) < fewest || !mentionsSecret(name) || !ascii.Digits(digits) {
		return false
	}
	words := withoutForms(splitWords(name))
	return len(words) > 0 && numberWords()[words[len(words)-1]] && Under(name, digits)
}
