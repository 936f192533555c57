package secret

import (
	"encoding/base64"
	"math"
	"regexp"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"

	"example.com/settle/internal/base/ascii"
	"example.com/settle/internal/base/lazy"
)

// shape spots a secret that has no name. Its pattern runs only near one of its keywords, and the
// last group that matched is the secret.
type shape struct {
	keywords []string
	pattern  func() *regexp.Regexp
	// needs is a text that each match has. It saves running the pattern.
	needs string
	// refine may move the secret's ends, or empty the span.
	refine func(text string, span Span) Span
}

type shapes struct {
	*index
	of []*shape // by the keyword's number
}

func newShapes(list []shape) shapes {
	var s shapes
	var keywords []string
	for i := range list {
		for _, keyword := range list[i].keywords {
			keywords, s.of = append(keywords, keyword), append(s.of, &list[i])
		}
	}
	s.index = newIndex(keywords)
	return s
}

func (s shapes) find(text string) (spans []Span) {
	const before, after = 256, 2048
	searched := map[*shape]int{} // up to where each shape's keywords have been dealt with
	for at, n := range s.matches(text) {
		shape, keyword := s.of[n], s.keywords[n]
		if len(keyword) <= 4 && at > 0 && ascii.Alphanumeric(text[at-1]) && ascii.Alphanumeric(keyword[0]) && keyword[1] != '~' || at < searched[shape] {
			continue
		}
		start, end := max(0, at-before), min(len(text), at+after)
		done := at + after/2
		if searched[shape] = done; !strings.Contains(text[start:end], shape.needs) {
			continue
		}
		for _, match := range shape.pattern().FindAllStringSubmatchIndex(text[start:end], -1) {
			span := lastGroup(match, start)
			if shape.refine != nil {
				span = shape.refine(text, span)
			}
			if span.End > span.Start && !isReference(text[span.Start:span.End]) {
				spans, done = append(spans, span), max(done, span.End)
			}
		}
		searched[shape] = done
	}
	return spans
}

// word matches one word of a command line, and captures it without its quotes.
const word = `(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'-][^\s"';|&]*))`

func command(names, needs, lead string) shape {
	return shape{keywords: strings.Split(names, "|"), needs: needs, pattern: lazy.Regexp(`\b(?i:` + names + `)` + lead + word)}
}

// ownShapes are the layouts that put a secret in a fixed place, and the commonest tokens at any length.
var ownShapes = sync.OnceValue(func() shapes {
	const options = `\b[^\n|;&]*?[ \t]`
	return newShapes([]shape{
		{keywords: []string{"private key"}, pattern: lazy.Regexp(`-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----`), refine: wholeKey},
		{keywords: []string{"akia", "asia"}, pattern: lazy.Regexp(`\b(?:AKIA|ASIA)[A-Z0-9]{16}\b`)},
		{
			keywords: strings.Fields("ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xox _live_ aiza hvs. npm_ sk- whsec_ gocspx- ya29."),
			pattern:  lazy.Regexp(`\b(?:(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_live_|AIza|hvs\.|whsec_|GOCSPX-|ya29\.)[\w-]{16,}|npm_[A-Za-z0-9]{16,}|sk-[\w-]{32,})`),
		},
		{keywords: []string{".atlasv1."}, pattern: lazy.Regexp(`\w+\.atlasv1\.[\w-]{20,}`)},
		{keywords: []string{"eyj"}, pattern: lazy.Regexp(`\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*`), refine: wholeWord},
		{keywords: []string{"$1$", "$2a$", "$2b$", "$2y$", "$5$", "$6$", "$y$", "$apr1$"}, pattern: lazy.Regexp(`\$(?:\d[aby]?|y|apr1)\$[\w./=]+\$[\w./$]{12,}`)},
		{keywords: []string{"://"}, needs: "@", pattern: lazy.Regexp(`\w://[^\s/:@"']*:([^\s"]+)@[\w\[${]|\w://([\w-]{20,})@`), refine: urlPassword},
		{keywords: []string{"@tcp(", "@unix(", "@cloudsql("}, pattern: lazy.Regexp(`[\w.-]+:([^\s"]+)@(?:tcp|unix|cloudsql)\(`)},
		{keywords: []string{"@//"}, pattern: lazy.Regexp(`\w/([^\s@/"']+)@//\w`)},
		{keywords: []string{"pass:"}, pattern: lazy.Regexp(`-(?:\w*pass\w*)[ =]+["']?pass:([^\s"']+)`)},
		{keywords: []string{":5432:"}, pattern: lazy.Regexp(`[\w.*-]:5432:[\w*-]+:[\w*@.-]+:([^\s"']+)`)},                                                                 // .pgpass
		{keywords: []string{"password:", "secret:", "token:"}, needs: "${", pattern: lazy.Regexp(`(?i)\$\{[\w.-]*(?:password|secret|token):([^\s}?+=:$-][^\s}:]{5,})\}`)}, // Spring's fallback
		{keywords: []string{"jdbc:oracle", "sqlplus"}, pattern: lazy.Regexp(`(?:jdbc:oracle:\w+:|sqlplus (?:-\w+ )*)\w+/([^\s@]+)`)},
		{
			keywords: []string{"hooks.", "/webhook", "api.telegram.org", "pagerduty.com"},
			pattern: lazy.Regexp(`(?:hooks\.slack\.com/(?:services|workflows|triggers)|discord(?:app)?\.com/api/webhooks|` +
				`office\.com/webhook\w*|hooks\.zapier\.com/hooks)/([\w/@-]+)|(?:api\.telegram\.org/bot|pagerduty\.com/(?:integration|x-ere)/)([\w:-]+)`),
		},
		{keywords: []string{"sig=", "signature=", "code=", "key="}, pattern: lazy.Regexp(`(?i)[?&](?:sig|[\w-]*signature)=([^\s&"']+)|[?&](?:code|key)=([\w%=-]{20,})`)},
		{keywords: []string{"bearer "}, pattern: lazy.Regexp(`\bBearer ([\w.~+/=-]{12,})`)},
		{keywords: []string{"basic "}, pattern: lazy.Regexp(`\bBasic ([A-Za-z0-9+/]{6,}={0,2})`), refine: userAndPassword},
		{keywords: []string{"identified "}, pattern: lazy.Regexp(`(?i)\bidentified (?:with \S+ )?by (?:password )?(?:'([^'\n]+)'|"([^"\n]+)"|(\S+?);)`)},
		{keywords: []string{"chpasswd", "--password-stdin", "passwd --stdin", "realm join", "kinit", "adcli join", "config set", "secret set"}, pattern: lazy.Regexp(
			`(?:echo|printf)(?: -\w)? +` + word + ` *\|[^\n|]*(?:chpasswd|--password-stdin|passwd --stdin|realm join|kinit|adcli join|config set[^\n|]*--secret|secret set)|chpasswd *<<< *` + word)},
		{keywords: []string{"chpasswd:"}, pattern: lazy.Regexp(`chpasswd:\s+(?:expire: \w+\s+)?list: *\|?((?:\s+(?:- )?[\w.-]+:\S+)+)`)},
		{keywords: []string{"secret"}, needs: "kind", pattern: lazy.Regexp(`\bkind ?"?: *"?Secret\b`), refine: secretData},
		command("mysql|mariadb", "-p", `\w*`+options+`-p`),
		command("sshpass|docker login|podman login|helm registry login|az login|oc login|mongosh|mongodump|mongorestore", "-p", options+`-p[ \t]*`),
		command("useradd|usermod", "-p", options+`-p[ \t]*`),
		command("snmp-server community|enable secret|enable password", "", ` +(?:\d +)?`),
		command("gh secret set", "-b", options+`(?:--body|-b)[ =]+`),
		command("keyvault secret set", "--value", options+`--value[ =]+`),
		command("put-parameter", "SecureString", options+`--value[ =]+`),
		{keywords: []string{"securestring"}, pattern: lazy.Regexp(
			`"SecureString ?"[^{}]*?"(?i:value) ?"\s*:\s*"([^"]+)"|"(?i:value) ?"\s*:\s*"([^"]+)"[^{}]*"SecureString ?"`)},
		command("sqlcmd|mosquitto_pub|mosquitto_sub", "-P", options+`-P[ \t]*`),
		command("redis-cli", "-a", options+`-a[ \t]+`),
		command("ldapsearch|ldapadd|ldapmodify", "-w", options+`-w[ \t]+`),
		command("curl", "-u", options+`(?:-u|--user)[ =]*["']?[^\s:"']*:`),
		command("smbclient|rpcclient|smbget|net ads|net rpc", "%", options+`(?:-U|--user)[ =]*["']?[^\s%"']+%`),
		{keywords: []string{"psk", "eap", "xauth"}, needs: `"`, pattern: lazy.Regexp(`:[ \t]*(?:PSK|EAP|XAUTH)[ \t]+"([^"\n]+)"`)}, // ipsec.secrets
		{keywords: []string{"auth", "basicauth", "digestauth"}, needs: "(", pattern: lazy.Regexp(`(?:\bauth ?= ?|(?:Basic|Digest)Auth)\([^,()\n]+, *(?:"([^"\n]+)"|'([^'\n]+)')`)},
		{keywords: []string{"userlist.txt"}, pattern: lazy.Regexp(`"[\w.-]+ ?" +"([^"\n]+)"[^\n]*userlist\.txt`)},
		command("stats auth", ":", ` +[^\s:]+:`),
		command("proxy_set_header|set-header|requestheader set", "", ` +(?i:[\w-]*(?:api-?key|token|secret)) +`),
		command("cloudflared", "install", `(?:\.exe)? service install +`),
		command("htpasswd", "", ` -\w*b\w* \S+ \S+ `),
		command("net user|rabbitmqctl add_user|rabbitmqctl change_password", "", ` [^\s/]+ +`),
		command("vault login|vault operator unseal|convertto-securestring", "", ` +(?i:-string +|-asplaintext +|-force +)*`),
	})
})

func wholeKey(text string, span Span) Span {
	_, tail, _ := strings.Cut(text[span.End:], "-----END ")
	_, tail, _ = strings.Cut(tail, "-----")
	return Span{span.Start, len(text) - len(tail)}
}

func wholeWord(text string, span Span) Span {
	for span.End < len(text) && isNameByte(text[span.End]) {
		span.End++
	}
	return span
}

var basicPair = lazy.Regexp(`^[!-~]*:[ -~]+$`)

// userAndPassword tells HTTP's basic credentials from a word that follows "Basic".
func userAndPassword(text string, span Span) Span {
	if pair, err := base64.StdEncoding.DecodeString(text[span.Start:span.End]); err != nil || !basicPair().Match(pair) {
		return Span{}
	}
	return span
}

var portAndPath = lazy.Regexp(`^\d{1,5}[/?,]`)

// urlPassword tells a password from a port or an image's tag, after which an @ may come too.
func urlPassword(text string, span Span) Span {
	if portAndPath().MatchString(text[span.Start:span.End]) || strings.HasPrefix(text[span.End:], "@sha256:") ||
		text[span.Start-1] == '/' && strings.Contains(text[span.End:min(len(text), span.End+reach)], ".core.windows.net") {
		return Span{}
	}
	return span
}

var dataKey = lazy.Regexp(`\b(?:data|stringData) ?"?:[ \t]*(?:\{([^}]+)\}?|\r?\n((?:[ \t]+\S.*\n?)+))`)

// secretData returns the data of the Kubernetes Secret whose kind is at span.
func secretData(text string, span Span) Span {
	const far = 4 << 10
	start, end := max(0, span.Start-far), min(len(text), span.End+far)
	start += max(0, strings.LastIndex(text[start:span.Start], "\n---"))
	if i := strings.Index(text[span.End:end], "\n---"); i >= 0 {
		end = span.End + i
	}
	return trimmed(text, lastGroup(dataKey().FindStringSubmatchIndex(text[start:end]), start))
}

// tokenShapes are gitleaks' rules for tokens that show by themselves who issued them. Its rules
// that go by a file's name or by a name nearby are left out, as names are dealt with here.
var tokenShapes = sync.OnceValue(func() shapes {
	var config struct {
		Rules []struct {
			Regex, Path string
			Keywords    []string
			Entropy     float64
		}
	}
	if err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &config); err != nil {
		panic(err) // it is compiled in, and a test reads it
	}
	var list []shape
	for _, rule := range config.Rules {
		if rule.Path == "" && !strings.Contains(rule.Regex, `[ \t\w.-]{0,20}`) && !strings.Contains(rule.Regex, "curl") {
			list = append(list, shape{keywords: rule.Keywords, pattern: lazy.Regexp(rule.Regex), refine: func(text string, span Span) Span {
				for span.Start > 0 && ascii.Alphanumeric(text[span.Start-1]) {
					span.Start--
				}
				for span.End < len(text) && ascii.Alphanumeric(text[span.End]) {
					span.End++
				}
				if entropy(text[span.Start:span.End]) <= rule.Entropy {
					return Span{}
				}
				return span
			}})
		}
	}
	return newShapes(list)
})

// entropy is in bits for each byte.
func entropy(text string) (bits float64) {
	var counts [256]int
	for i := range len(text) {
		counts[text[i]]++
	}
	for _, count := range counts {
		if count > 0 {
			share := float64(count) / float64(len(text))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
