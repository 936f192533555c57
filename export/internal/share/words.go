package share

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"
)

var (
	//go:embed words/common.txt
	commonText string
	//go:embed words/schema.txt
	schemaText string
	//go:embed words/providers.txt
	providersText string
)

func lazySet(words string) func() set { return sync.OnceValue(func() set { return setOf(words) }) }

var (
	// commonWords are plain English and the engines' own terms. They stay in prose even if a resource has that name.
	commonWords = lazySet(commonText)
	// schemaWords make up the type and property names of the aws, azurerm, google, github and kubernetes providers.
	schemaWords = lazySet(schemaText)
	// providers are the names of public providers and Pulumi packages.
	providers = lazySet(providersText)

	// These three hold the last word of a property's name.
	dataHolders = lazySet(`tags labels annotations variables env vars headers data selector triggers keepers`)
	identifying = lazySet(`id ids name names identifier prefix suffix account accounts project owner owners user users
		username login number arn arns key keys sid description comment title bucket pin asn value values`)
	enumHolders = lazySet(`type types mode class tier protocol protocols policy status state engine version level behavior
		action effect format algorithm strategy sku kind method methods direction tenancy model family size runtime
		architecture architectures permission permissions visibility encryption scheme unit operator statistic option
		preference compatibilities capabilities edition channel affinity mutability ownership usage spec access acl credits`)

	universalValues = lazySet(`enabled disabled enable disable default none all any auto automatic manual on off yes no true
		false allow deny required optional standard basic premium public private internal external active inactive
		available running stop stopped terminate tcp udp icmp http https tls ipv4 ipv6 dualstack ingress egress
		inbound outbound regional global zonal always never read write delete retain gp2 gp3 io1 io2 linux windows`)
	usualKeys = lazySet(`name env environment stage owner team project service app application component role tier version
		costcenter department managedby createdby terraform pulumi purpose description backup contact key value`)
	idPrefixes = lazySet(`i ami vol snap vpc subnet sg sgr eni eni-attach eipalloc eipassoc igw nat rtb rtbassoc acl lt
		vpce pcx tgw tgw-attach vgw cgw vpn dopt pl fs`)
	fileExtensions = lazySet(`.tf .tofu .tfvars .tfstate .tfplan .plan .bin .out .hcl .json .jsonl .yaml .yml .txt .log .md .ts .js .py .go .cs .java`)
	usualFiles     = lazySet(`- stdin main index __main__ Program App Pulumi generated import imports variables outputs
		input plan preview events state terraform diff grpc errors validate`)
)

// isListed reports whether list has the word, or what it is a regular form of.
func isListed(word string, list set) bool {
	if list[word] {
		return true
	}
	for _, ending := range []string{"s", "es", "d", "ed", "ing", "ly", "ies", "ied"} {
		stem, found := strings.CutSuffix(word, ending)
		switch {
		case !found || len(stem) < 3:
		case strings.HasPrefix(ending, "ie") && list[stem+"y"], ending == "ing" && list[stem+"e"]:
			return true
		case list[stem] && (ending != "d" || strings.HasSuffix(stem, "e")):
			return true
		}
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// split cuts a name in any spelling into words and numbers: "enableIPv6_DNSName" has "6", "DNS" and "Name".
func split(s string) (words []string) {
	runes, start := []rune(s), 0
	cut := func(end, next int) {
		if end > start {
			words = append(words, string(runes[start:end]))
		}
		start = next
	}
	for i, r := range runes {
		switch {
		case r <= unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r):
			cut(i, i+1)
		case i == start:
		case unicode.IsDigit(r) != unicode.IsDigit(runes[i-1]),
			unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])):
			cut(i, i)
		}
	}
	cut(len(runes), 0)
	return words
}

func lastWord(name string) string {
	words := split(name)
	if len(words) == 0 {
		return ""
	}
	return strings.ToLower(words[len(words)-1])
}
