package pulumi

import (
	"cmp"
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// An object with signatureKey is not data but the thing that the key's value names.
const (
	signatureKey    = "4dabf18193072939515e22adb298388d"
	secretSignature = "1b47061264138c4ac30d75fd1eb44270"
	outputSignature = "d0e6a833031e9bbcd3f4e8bde6ca49a4"

	masked = "[secret]"
)

func isUnknownSentinel(text string) bool {
	switch text {
	case "04da6b54-80e4-46f7-96ec-b56ff0331ba9", "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
		"3eeb2bf0-c639-47a8-9e75-3b44932eb421", "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
		"dd056dcd-154b-4c76-9bd3-c8f88648b5ff", "030794c1-ac77-496b-92df-f27374a8bd58",
		"e48ece36-62e2-4504-bad9-02848725956a":
		return true
	default:
		return false
	}
}

// isBytes reports whether text is how the engine displays a string that is not UTF-8: b"BASE64".
func isBytes(text string) bool {
	inner, opened := strings.CutPrefix(text, `b"`)
	inner, closed := strings.CutSuffix(inner, `"`)
	if !opened || !closed {
		return false
	}
	content, err := base64.StdEncoding.DecodeString(inner)
	return err == nil && !utf8.Valid(content)
}

// decode turns a property value in Pulumi's JSON into a Value, without bookkeeping.
func decode(raw jsonscan.Raw) model.Value {
	value := raw.Value()
	if needsTranslating(value) {
		return translate(value)
	}
	return value
}

// needsTranslating spares most values a copy.
func needsTranslating(value model.Value) bool {
	if value.Kind() == model.String {
		return strings.Contains(value.Text(), masked) || isUnknownSentinel(value.Text()) || isBytes(value.Text())
	}
	for _, field := range value.Fields() {
		if field.Name == signatureKey || isBookkeeping(field.Name) || needsTranslating(field.Value) {
			return true
		}
	}
	return false
}

func translate(value model.Value) model.Value {
	if value.Kind() == model.String {
		switch text := value.Text(); {
		case text == masked:
			return model.SecretValue("")
		case strings.Contains(text, masked): // events mask a secret setting wherever a string holds it
			return model.SecretValue(text)
		case isUnknownSentinel(text):
			return model.UnknownValue()
		case isBytes(text):
			return model.CutValue(text)
		}
	}
	if value.Field(signatureKey).Kind() != model.Absent {
		return translateSigned(value)
	}
	return value.Transform(func(field model.Field) model.Field {
		if isBookkeeping(field.Name) {
			return model.Field{}
		}
		return model.Field{Name: field.Name, Value: translate(field.Value)}
	})
}

func translateSigned(value model.Value) model.Value {
	switch {
	case isSecretEnvelope(value):
		return sealed(value)
	case value.Field(signatureKey).Text() != outputSignature:
		// An asset, an archive or a reference: the input describes it, but no literal can stand for it.
		return model.CutValue(strings.TrimSpace(cmp.Or(value.Field("path").Text(), value.Field("uri").Text(),
			value.Field("urn").Text()) + " " + value.Field("hash").Text()))
	case value.Field("value").Kind() == model.Absent:
		return model.UnknownValue()
	default:
		return translate(value.Field("value"))
	}
}

func isSecretEnvelope(value model.Value) bool {
	signature := value.Field(signatureKey).Text()
	return signature == secretSignature || signature == outputSignature && value.Field("secret").Text() == "true"
}

// content returns what a secret's envelope gives away, which is nothing if it is encrypted.
func content(envelope model.Value) model.Value {
	plaintext := envelope.Field("plaintext")
	if plaintext.Kind() != model.String {
		return envelope.Field("value")
	}
	if raw, ok := jsonscan.Parse(plaintext.Text()); ok {
		return raw.Value()
	}
	return plaintext
}

func sealed(envelope model.Value) model.Value {
	inner := content(envelope)
	text := inner.Text()
	switch inner.Kind() {
	case model.Null:
		return inner
	case model.Absent:
		text = envelope.Field("ciphertext").Text()
	case model.List, model.Object:
		text, _ = translate(inner).JSON()
	}
	if text == masked || isUnknownSentinel(text) {
		text = ""
	}
	return model.SecretValue(text)
}

// secrets gathers the plain text that secrets' envelopes give away.
type secrets struct {
	texts []string
	seen  map[string]bool
}

func (s *secrets) gather(raws ...jsonscan.Raw) {
	for _, raw := range raws {
		text := string(raw)
		if strings.Contains(text, signatureKey) && (strings.Contains(text, `"plaintext"`) || strings.Contains(text, `"value"`)) {
			s.walk(raw.Value(), false)
		}
	}
}

func (s *secrets) walk(value model.Value, inside bool) {
	switch {
	case isSecretEnvelope(value):
		s.walk(content(value), true)
	case inside && value.Kind() == model.String:
		s.add(value.Text())
	default:
		for _, field := range value.Fields() {
			if !isBookkeeping(field.Name) && field.Name != signatureKey {
				s.walk(field.Value, inside)
			}
		}
	}
}

func (s *secrets) add(text string) {
	if text == "" || text == masked || isUnknownSentinel(text) || s.seen[text] {
		return
	}
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	s.seen[text] = true
	s.texts = append(s.texts, text)
}

// conceal returns value with each string that is known to be a secret made one.
func (s *secrets) conceal(value model.Value) model.Value {
	if value.Kind() == model.String && s.seen[value.Text()] {
		return model.SecretValue(value.Text())
	}
	return value.TransformValues(s.conceal)
}
