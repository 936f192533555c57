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
		`the password is "<correct horse battery staple>"`,
		"the password for prod was set to `<sunshine>`, and the api key is '<blue giraffe>'",
		"the passphrase is now “<open sesame>”",
		"the passphrase: <correct horse battery staple>, says Sam",
		"our password is <48291734>. The pin is <4829>",
		"creds are admin:<Sw0rdfish99>, or login with ops / <Tr0ub4dor>.",
		"the password is <sunshine>",
		"The password for the replica was changed to <Dragon>, and the passphrase is <letmein> for now",
		"the password is <correct horse battery staple>",
		"log in as admin, pw: <purple monkey>. Then wait",
		"the password is unchanged but db_password was <purple monkey dishwasher> until Monday",
		"I changed the admin password to <blue-giraffe-tuesday>, and the passphrase is <open the pod bay doors>",
		"the password for the replica is now <let me in>",
		"Asked Sam. <purple monkey dishwasher> is the admin password.",
		"pulumi config set --secret dbPassword <sunshine>",
		"ran `pulumi config set shop:conn '<blue giraffe>' --secret` twice",
		"pulumi -C infra config set -s dev --path --secret data.conn <sunshine> && pulumi up",
		"pulumi config set dbPassword --secret -- <-sunshine>",
		"pulumi config set dbPassword <sunshine>",
		"echo <sunshine> | pulumi config set --secret conn",
		"gh secret set DB --body <sunshine>; az keyvault secret set --name db --value <sunshine>",
		"db login is admin / <hunter2>, and the other login is ops / <sunshine>",
		"we changed the password from <sunshine> to <moonlight> last week",
		"we changed the password from static to ephemeral, and the login is user / password",
		"use pulumi config set --secret for it, or run pulumi config set --secret dbPassword and type the value",
		"pulumi config set --secret dbPassword $PASS; pulumi config set delay 60; pulumi config set --secret conn --stack prod",
		"the password is managed by the platform team, and the password is auto-generated",
		"The password is shared across environments. Set the password to match production. The password was lost years ago.",
		"Main risk here is the password. I changed the password to force rotation.",
		"the password is write-only, the pw is stored elsewhere, the password is safe to ignore",
		"the password is correct in production. The password is plain text. The password is causing import drift",
		"about the password: ask the payments team. The only difference is the password.",
		"the password is wrong, the pwd is unchanged and the passphrase is sensitive.",
		"the password is never read, so the password is ephemeral",
		"the password is `null` in the state",
		"the password is `var.db_password`",
		"the password is 1024 characters long",
		"the passphrase is in the vault",
		"log in to bastion:2222 or read the credentials at kv/prod2x1",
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
