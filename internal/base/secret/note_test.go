package secret

import (
	"strings"
	"testing"
)

func TestANoteLosesTheSecretsThatItSpeaksOf(t *testing.T) {
	for _, note := range []string{
		"the password is <hunter2Xy9>",
		"The token is <abc123XYZ789q>.",
		"password was changed to \"<Tr0ub4dor3>\", ask Sam",
		"the db password for prod is <S3cretPass!>",
		"use password <hunter2Xy9> to log in",
		"the secret is <9f8e7d6c5b4a> and its twin secret was set to <0a1b2c3d4e5f>",
		"the password is rotated every 90 days",
		"the api key is in vault at kv/prod2x1",
		"the token is sha256 hashed",
		"the secret belongs to anon-name-12 in eu-west-1",
		"keep the password. Build2024x is next",
	} {
		parts := strings.Split(strings.ReplaceAll(note, ">", "<"), "<")
		typed := strings.Join(parts, "")
		for i := 1; i < len(parts); i += 2 {
			parts[i] = Placeholder
		}
		if got, want := ScrubNote(typed), strings.Join(parts, ""); got != want || ScrubNote(got) != got {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
