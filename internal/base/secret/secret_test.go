package secret

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"strconv"
	"strings"
	"testing"
)

func TestName(t *testing.T) {
	for _, name := range strings.Fields(`password adminPassword DB_PASSWORD PGPASSWORD client_secret secretString
		api-key private_key_pem authToken primary_connection_string token tunnel1_preshared_key SECRET_KEY_BASE
		ENCRYPTION_KEY JWT_SIGNING_KEY DB_PASSWORD_LEDGER API_KEY_2 CLIENTSECRET APIToken JWTSecret password_b64 DB_PW
		MASTERKEY DB_PASSWORT SNMP_COMMUNITY OTEL_EXPORTER_OTLP_TRACES_HEADERS auth_string secure_value`) {
		if !Name(name) {
			t.Errorf("%s should name a secret", name)
		}
	}
	for _, name := range strings.Fields(`customer_master_key_spec api_key_selection_expression secret_id secretArn key key_name kms_key_id public_key http_tokens
		client_token password_length passthrough_behavior description _ encryption_key PASSWORD_FILE TOKEN_ISSUER
		SECRET_MANAGER_REGION password_reuse_prevention compass bgp_community ALLOWED_HEADERS`) {
		if Name(name) {
			t.Errorf("%s should not name a secret", name)
		}
	}
}

func TestUnder(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"STRIPE_KEY", "fixture-9a8b7c6d5e"}: true, {"db_password_ledger", "hunter"}: true, {"HASH_SALT", "fixture-9a8b7c6d5e"}: true,
		{"PARTITION_KEY", "customer-2024-10"}: false, {"ARTIFACT_KEY", "builds/app-1.zip"}: false, {"ENCRYPTION_KEY", "alias/app"}: false,
		{"token.actions.githubusercontent.com:sub", "repo:a/b"}: false, {"USE_AUTH", "true"}: false,
		{"REDIS_AUTH", "hunter"}: true, {"GITHUB_PAT", "abc123"}: true, {"REDIS_AUTH", "true"}: false, {"REDIS_AUTH_MODE", "acl"}: false,
		{"SMTP_AUTH", "login"}: false, {"FILE_PAT", "*.log"}: false,
		{"ALERT_WEBHOOK_URL", "https://a.example/in/fixture9a8b7c6d5e4f3a2b"}: true, {"ALERT_WEBHOOK_URL", "https://a.example/in"}: false,
	} {
		if Under(pair[0], pair[1]) != want {
			t.Errorf("%v should give %v", pair, want)
		}
	}
}

func TestAPlainValueUnderAName(t *testing.T) {
	for names, want := range map[string]bool{
		`AUTH_SALT salt HASH_PEPPER_V2 SIGNING_KEY SIGNINGKEY ADMIN_PIN SIM_PIN_CODE GPG_PASSPHRASE KEY_PASS_PHRASE SENTRY_DSN LOGGED_IN_KEY
		NONCE_KEY TOTP_SEED WALLET_SEED_PHRASE RECOVERY_CODE STRIPE_KEY APP_KEYS JWT_SECRETS API_TOKENS RABBITMQ_ERLANG_COOKIE DB_PSWD hashids.salt`: true,
		`kms_key_id SIGNING_KEY_ID SIGNING_KEY_ARN salt_length SALT_MASTER SALT_ROUNDS USE_SALT VERSION_PIN GPIO_PIN PIN_LENGTH RANDOM_SEED ODBC_DSN
		DSN_NAME PARTITION_KEY STRIPE_PUBLISHABLE_KEY COUNTRY_CODE SESSION_COOKIE MAX_TOKENS imagePullSecrets http_tokens basalt monkey`: false,
	} {
		for name := range strings.FieldsSeq(names) {
			if Under(name, "plain") != want || In("a: b\n"+name+": plain\n") != want {
				t.Errorf("%s should give %v", name, want)
			}
		}
	}
	for pair, want := range map[[2]string]bool{
		{"cardPin", "4829"}: true, {"auth_salt", "plain"}: true, {"node_pin", "20.11.1"}: false, {"door_pin", "17"}: false, {"salt", "false"}: false,
	} {
		if Credential(pair[0], pair[1]) != want {
			t.Errorf("%v should give %v", pair, want)
		}
	}
	if !Number("adminPassword", "552211") || Number("password_history_seconds", "86400") || Number("refresh_token", "3600") {
		t.Error("only the password is a secret number")
	}
}

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func packed(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return encoded(out.String())
}

// In each layout, § stands for the secret.
var layouts = []string{
	`postgres://app:§@db/ledger`, `redis://:§@cache:6379`, `app:§@tcp(db:3306)/x`, `jdbc:oracle:thin:app/§@db:1521/x`,
	`  password = "§"`, "export DB_PASSWORD=§\nrun", `Server=db;Pwd=§;Port=1`, `Server=db;User Id=a;Password = §;`,
	`useradd -p § a`, `snmp-server community § RO`, `aws ssm put-parameter --name a --value § --type SecureString`, `password:§`,
	`{"Value":"§","Type":"SecureString"}`, `{"secret":{"value":"§"}}`, `next=password%3D§&a`, `val apiKey: String = "§"`,
	`~ token = "§" -> "§"`, `host=db password=§ port=1`, "[default]\naws_secret_access_key = §\n", "spring.datasource.password = §", "db.password: §",
	"user: app\ntoken: §\n", "auth:\n  password: § # yearly\n", "auth:\n  password: |\n    §\n  user: a\n", "password:\n  §\nuser: a",
	"env:\n  - name: DB_PASSWORD\n    value: §\n", "- value: §\n  name: API_TOKEN\n- name: A\n  value: b", "- \"name\": \"DB_PASSWORD\"\n  \"value\": \"§\"\n",
	`{"apiKey":"§","n":1}`, `[{"name": "DB_PASSWORD", "value": "§"}]`, `[{"value": "§", "name": "DB_PASSWORD"}, {"value": "1", "name": "N"}]`,
	`{"ParameterKey":"DBPassword","ParameterValue":"§"}`, `<add key="ApiToken" value="§" />`, `<property><name>db.password</name><value>§</value></property>`,
	`<server><password>§</password></server>`, `<Password><Value>§</Value></Password>`, `<a:password><![CDATA[§]]></a:password>`, `<user name="a" password="§"/>`,
	`mysql -u root --password § -e x`, `mysql -u root -p§ db`, `run --api-key=§`, `["--token", "§"]`, "args:\n  - --password\n  - §\n",
	`curl -H "Authorization: Basic §" https://x.example`, `curl -H 'X-Api-Key: §' x`, `curl -sS -u admin:§ x`, `sshpass -p '§' ssh a`,
	`docker login -u a -p § r.example`, `echo "§" | docker login --password-stdin`, `echo '§' | sudo chpasswd`, `redis-cli -h a -a § ping`,
	`net user admin § /add`, `ConvertTo-SecureString "§" -AsPlainText`, `$password = '§'`, `aws configure set aws_secret_access_key §`,
	`CREATE USER a WITH PASSWORD '§';`, `CREATE USER a IDENTIFIED BY '§';`, `define('DB_PASSWORD', '§');`, `'password' => '§',`,
	`The password is §, he said.`, `REDIS_AUTH=§`, "port 1\nrequirepass §\n", "machine a.example login b password §", "ENV API_TOKEN §\n", `os.environ["API_TOKEN"] = "§"`,
	"kind: Secret\ndata:\n  dsn: §\n", `https://f.example/api?a=1&token=§&b=2`, `https://discord.com/api/webhooks/§`,
	`run ${DB_PASSWORD:-§} a`, `: "${API_TOKEN:=§}"`, `url: ${db.password:§}`, `openssl pkcs12 -passin pass:§ -in a`, `app/§@//db:1521/x`,
	`db:5432:ledger:app:§`, `10.0.0.1 10.0.0.2 : PSK "§"`, `app : EAP "§"`, `smbclient -U app%§ //files/share`, `git config user.password §`, `DBPW=§`,
	`https://events.pagerduty.com/integration/§/enqueue`, `setx /M API_TOKEN §`, `set -gx API_TOKEN §`,
	`proxy_set_header X-Api-Key "§";`, `register --activationkey §`, `get(url, auth=('app', '§'))`, `HTTPBasicAuth(user, "§")`, `stats auth admin:§`,
	`echo § | realm join -U admin a.example`, `cloudflared service install §`, `{"encrypt":"§"}`, `echo '"app" "§"' > userlist.txt`,
	`echo § > /etc/app/db_password`, `printf '%s' "§" >> "$HOME/.vault-token" && run`, "echo -n '§' | sudo tee /run/api_token\nrun",
}

func TestEachLayoutIsScrubbedInEachEncoding(t *testing.T) {
	const value = "fixture-hunter22"
	for _, layout := range layouts {
		text := strings.ReplaceAll(layout, "§", value)
		got := Scrub(text)
		if want := strings.ReplaceAll(layout, "§", Placeholder); got != want && (strings.Contains(got, "hunter") || !strings.HasPrefix(layout, "kind")) {
			t.Errorf("%q became %q", text, got)
		}
		script := "#!/bin/sh\n" + text
		for how, wrapped := range map[string]string{
			"a string": strconv.Quote(script), "base64": encoded(script), "gzip": packed(script), "two layers": encoded("content: " + packed(script)),
		} {
			if !In(wrapped) {
				t.Errorf("%q is missed in %s", text, how)
			}
		}
	}
}

func TestAPasswordInProseIsScrubbed(t *testing.T) {
	for _, layout := range []string{
		"temp password is §", "login admin / pw: §", "login admin / pw: § until Monday", "pwd is §.", "The passphrase was '§', ask ops",
		"the password for the admin user is §", "password has been reset to §", "use password § to log in",
		"admin (password: §) owns it", "Password: § (change it)", "the passcode is now: §", "log in with pw §",
	} {
		for _, value := range []string{"Xy7!k2pQ", "hunter22x", "Winter2026!", "p@ssw0rd", "c0rrect-Horse"} {
			text := strings.ReplaceAll(layout, "§", value)
			if got := Scrub(text); strings.Contains(got, value[2:]) {
				t.Errorf("%q became %q", text, got)
			}
		}
	}
}

func TestASentenceAboutAPasswordStays(t *testing.T) {
	for _, text := range []string{"the password is required", "the password is 8 characters long", "password is 32-bit", "the password is base64 encoded",
		"the password is rotated every 90 days", "Password for db01prod", "DB password - db01prod", "Master password us-east-1a", "The password for db: prod-eu-1", "the password is stored in vault2prod", "password is argon2id hashed",
		"the password is AES256-encrypted", "password is SHA-512", "password reset for Office365 users", "the password is at kv/prod2x1", "password policy v2.1.0",
		"the password was changed 2026-01-05", "the token is OAuth2Bearer", "password is 12characters or more", "the first pass is build2024", "password is required!",
		"the secret is app-db-2024", "the password is owned by team42ops", "Reset your password: ops2@example.com helps", "password is ${PASSWORD_2a}",
		"password for MySQL8Prod is in the vault", "password Rotation2024 job", "the key is customer2024",
		"echo done > /var/lib/secrets/ready", `echo "$TOKEN" > /run/api_token`} {
		if In(text) {
			t.Errorf("%q became %q", text, Scrub(text))
		}
	}
}

func TestShapes(t *testing.T) {
	const random = "q7Xk2mP9vL4nB8cR1tY6wZ3sD5fG0hJ"
	for _, text := range []string{
		"AKIA" + strings.Repeat("A", 16), "-----BEGIN RSA PRIVATE KEY-----\nxx\n-----END RSA-----", "pnu_" + random + "aBcDe", "glrt-" + random[:20],
		"shpat_" + strings.Repeat("0123456789abcdef", 2), "$6$salt$" + random, encoded("\x30\x82\x04\xbd\x02\x01\x00" + random),
	} {
		if got := Scrub("a " + text + " b"); got != "a "+Placeholder+" b" {
			t.Errorf("%q became %q", text, got)
		}
	}
	for _, text := range []string{
		"postgres://app:a$x@db/x", "postgres://app:a/x@db/x", "Server=db;Password=$a-1;", packed(strings.Repeat("a", 1<<20)),
		encoded("$\x00p\x00w\x00d\x00=\x00'\x00a\x00b\x00c\x00'\x00"),
	} {
		if !In(text) {
			t.Errorf("%.60q is missed", text)
		}
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, text := range []string{
		`arn:aws:secretsmanager:us-east-1:123456789012:secret:billing/key-Qk3vTz`, `password = var.db_password`, `password = "${var.db_password}"`,
		`"password": conflicts with manage_master_user_password`, `{"Action":"secretsmanager:GetSecretValue"}`, `https://example.com:8443/a@b`,
		`${DB_PASSWORD:-}`, `${DB_PASSWORD:?missing}`, `${DB_PASSWORD:-$OTHER}`, `${TOKEN:0:4}`, `openssl rsa -passin env:KEY_PASS`,
		`Rotate the password: ask the payments team`, `password = "(secret)"`, `export PGPASSWORD=$DB_PASSWORD`, `mysql --password "$PASS" -e x`,
		`{"StringEquals":{"token.actions.githubusercontent.com:aud":"sts.amazonaws.com"}}`, `{"name":"DB_PASSWORD","valueFrom":"arn:aws:ssm:a:1:parameter/b"},{"name":"A","value":"b"}`,
		"env:\n- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db\n      key: password\n- name: A\n  value: b",
		"auth:\n  enabled: true\n  existingSecret:\n  user: a", `TOKEN=$(curl -s http://a.example/token)`, `docker://app:v1@sha256:0a1b`,
		`proxy_set_header X-Api-Key $http_x_api_key;`, `get(url, auth=(user, password))`, `ssl_verify = true`, `encrypt = true`,
		"PasswordAuthentication no", `docker login --password-stdin r.example`, `mysql -u root -p db`, `{"Key":"Name","Value":"web-2024-10-01"}`,
		`ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABAQC7vbqajDhA me@example.com`, `subnet-0a1b2c3d4e5f67890`, `npm_package_config_registry_url`,
		encoded("#!/bin/bash\nyum install -y nginx\n"), packed("#cloud-config\npackages: [nginx]\n"), `The secret "billing" was deleted.`,
		`abfss://a-long-name-of-a-container@store.dfs.core.windows.net/x`, `https://app.vault.azure.net/secrets/db-password/0a1b`,
	} {
		if In(text) {
			t.Errorf("%q was taken for a secret: %q", text, Scrub(text))
		}
	}
}

func TestMessagesLoseTheSecretsThatTheyQuote(t *testing.T) {
	for _, message := range []string{
		`invalid value for auth_token (must contain only alphanumeric characters): "§"`,
		`expected length of master_password to be in the range (8 - 41), got §`,
		`"password" (§) must have a digit`, `var.db_password is "§"`, `var.auth_salt is "§"`, `The parameter MasterUserPassword '§' is not valid`,
		`"password": conflicts with manage_master_user_password`, `Attribute "name" cannot be specified when "api_key" is specified`,
		`The argument "password" is required in resource "a_b" "main"`, `expected tier to be one of ["a" "b"], got c`,
		`expected length of master_password to be in the range (8 - 41), got 3`,
		"Error: Attribute redefined\n\n  on prod.tfvars line 3:\n   3: conn = §\n\nIt was already set.",
	} {
		if got := ScrubMessage(strings.ReplaceAll(message, "§", "hunter")); got != strings.ReplaceAll(message, "§", Placeholder) {
			t.Errorf("%s became %s", message, got)
		}
	}
}

func FuzzScrub(f *testing.F) {
	for _, layout := range layouts {
		f.Add(layout)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := ScrubQuoted(text); In(text) && !strings.Contains(got, Placeholder) {
			t.Errorf("%q became %q", text, got)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	const size = 1 << 20
	for name, unit := range map[string]string{
		"script": "curl -s https://a.example/key -o /etc/app/keys.json && echo done\n", "base64": encoded("a line of no secret, 30 bytes\n"),
		"policy": `{"Effect":"Allow","Action":"kms:GenerateDataKey","Resource":"arn:aws:kms:eu-west-1:123456789012:key/0a1b"},`,
		"names":  "password ", "secrets": "password=hunter22;",
	} {
		text := strings.Repeat(unit, size/len(unit))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Find(text)
			}
		})
	}
}

func TestBasicCredentials(t *testing.T) {
	for text, want := range map[string]bool{
		"Basic " + encoded("app:fixture"): true, "Basic " + encoded(":token"): true, "Basic Authentication": false, "Basic Standard": false,
	} {
		if In(text) != want {
			t.Errorf("%q should give %v", text, want)
		}
	}
}

func TestAStandInForAKeyNamesNoSecret(t *testing.T) {
	if Under("anon-key-1", "anon-text-3-v2") || !Under("ANON_KEY", "q8Zr41mmTx07pLw2") {
		t.Error("only a stand-in is spared")
	}
}
