package secret

import (
	"strings"
	"testing"
)

func TestName(t *testing.T) {
	for _, name := range strings.Fields(`password adminPassword DB_PASSWORD PGPASSWORD client_secret secretString
		api-key private_key_pem authToken primary_connection_string token tunnel1_preshared_key`) {
		if !Name(name) {
			t.Errorf("%s should name a secret", name)
		}
	}
	for _, name := range strings.Fields(`secret_id secretArn key key_name kms_key_id public_key http_tokens
		client_token password_length passthrough_behavior description _`) {
		if Name(name) {
			t.Errorf("%s should not name a secret", name)
		}
	}
}

func TestScrub(t *testing.T) {
	for text, want := range map[string]string{
		`postgres://app:hunter22@db/ledger`:                         `postgres://app:(secret)@db/ledger`,
		`  password = "hunter 22"`:                                  `  password = "(secret)"`,
		"export DB_PASSWORD=hunter22\nrun":                          "export DB_PASSWORD=(secret)\nrun",
		`Server=db;Pwd=hunter22;Port=1`:                             `Server=db;Pwd=(secret);Port=1`,
		"user: app\ntoken: hunter22\n":                              "user: app\ntoken: (secret)\n",
		`{"apiKey":"hunter22","n":1}`:                               `{"apiKey":"(secret)","n":1}`,
		`[{"name": "DB_PASSWORD", "value": "hunter22"}]`:            `[{"name": "DB_PASSWORD", "value": "(secret)"}]`,
		"id AKIA" + strings.Repeat("A", 16) + ".":                   "id (secret).",
		"a -----BEGIN RSA PRIVATE KEY-----\nxx\n-----END RSA-----b": "a (secret)b",
	} {
		if got := Scrub(text); got != want || !In(text) {
			t.Errorf("Scrub(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range []string{
		`arn:aws:secretsmanager:us-east-1:123456789012:secret:billing/key-Qk3vTz`,
		`password = var.db_password`,
		`password = "${var.db_password}"`,
		`"password": conflicts with manage_master_user_password`,
		`{"Action":"secretsmanager:GetSecretValue"}`,
		`https://example.com:8443/a@b`,
		`Rotate the password: ask the payments team`,
		`password = "(secret)"`,
	} {
		if In(text) {
			t.Errorf("%q was taken for a secret: %q", text, Scrub(text))
		}
	}
}
