package share

import (
	_ "embed"
	"strings"

	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/naming"
)

var (
	//go:embed words/common.txt
	commonText string
	//go:embed words/schema.txt
	schemaText string
	//go:embed words/providers.txt
	providersText string
	//go:embed words/english.txt
	englishText string
)

var (
	// commonWords are plain English and the engines' own terms. They stay in settle's and the engines' prose even if a resource has that name.
	commonWords = lazy.Set(commonText)
	// functionWords, and engineTerms in all their forms, are those of them that stay in a note too. They tell nothing as a name.
	functionWords = lazy.Set(`a about after again against all also am an and another any are as at be because been before being between
		both but by can cannot could did do does done each either else every for from had has have he her here him his how i if in into is it its
		just may me might more most much must my neither never no none nor not now of off on once one only or other our out over per please
		same shall she should since so some still such than that the their them then there these they this those through to too under unless
		until up us very via was we were what when where whether which while who whose why will with within without would yes yet you your`)
	engineTerms = lazy.Set(`accept apply attribute block change cloud code create data default delete destroy diff drift ignore import keep live
		local main module null opentofu output plan preview property provider pulumi refresh replace resource rewrite settle stack state suppress
		target terraform tofu update value variable`)
	// schemaWords make up the type and property names of the aws, azurerm, google, github and kubernetes providers.
	schemaWords = lazy.Set(schemaText)
	// providers are the names of public providers and Pulumi packages.
	providers = lazy.Set(providersText)

	// englishWords are what people write in notes.
	englishWords = lazy.Set(englishText + ` monday tuesday wednesday thursday friday saturday sunday january february march april
		june july august september october november december ok fyi asap btw imo todo prod repo infra oncall rollout
		outage downtime rollback workaround teammate runbook postmortem failover hotfix backfill cutover decommission stakeholder
		onboarding offboarding timeline roadmap signoff upstream downstream overnight workload unmanaged recreate redeploy reimport
		autoscaler misconfigured sync admin spike analytics compliance auditor cleanup setup dashboard laptop offline online`)
	// usualLogins are names that the owner of a review and whoever answers may both sign with.
	usualLogins = lazy.Set(`root admin administrator user dev ubuntu debian ec2-user azureuser cloudshell-user runner vagrant vscode codespace node`)
	// particles join words without making a name, as in follow-up.
	particles = lazy.Set(`up in on off out re non pre only to long short well self by e`)
	// numberedTerms end in a number and name nothing. IPv4 splits after its I.
	numberedTerms = lazy.Set(`s3 ec2 route53 ipv4 ipv6 pv4 pv6 v1 v2 v3 v4 v5 v6 wafv2 elbv2 sesv2 apigatewayv2 imdsv1 imdsv2 sigv4
		http1 http2 http3 oauth2 x509 md5 sha1 sha256 sha384 sha512 aes128 aes256 base64 utf8 k8 gp2 gp3 io1 io2 gen1 gen2
		int32 int64 float64 x86 arm64 amd64 tunnel1 tunnel2 phase1 phase2 layer4 layer7`)
	// documentKeys are the keys of the JSON documents that clouds define. Any other may be the user's own.
	documentKeys = lazy.Set(`version id statement sid effect principal notprincipal action notaction resource notresource condition
		aws service federated canonicaluser name image cpu memory memoryreservation essential command entrypoint environment
		environmentfiles secrets value valuefrom portmappings containerport hostport protocol appprotocol mountpoints volumesfrom
		systemcontrols logconfiguration logdriver options healthcheck interval timeout retries startperiod dependson ulimits
		user linuxparameters readonlyrootfilesystem source detail account region resources deadlettertargetarn maxreceivecount
		redrivepermission sourcequeuearns rules rulepriority description selection tagstatus tagprefixlist counttype countunit
		countnumber type comment startat states next end parameters retry catch properties if then field equals allof anyof not`)
	// arnKinds may start the resource of an ARN. Anything else there is part of a name.
	arnKinds = lazy.Set(`role user group policy instance-profile oidc-provider saml-provider assumed-role function layer key alias table
		secret parameter log-group cluster service task task-definition instance volume snapshot vpc subnet security-group db
		certificate loadbalancer targetgroup listener repository rule event-bus stream deliverystream domain distribution stack
		stateMachine userpool hostedzone file-system access-point launch-template alarm project`)

	// These hold the last word of a property's name.
	dataHolders = lazy.Set(`tags labels annotations variables env vars headers data selector triggers keepers`)
	identifying = lazy.Set(`id ids name names identifier prefix suffix account accounts project owner owners user users
		username login number arn arns key keys sid description comment title bucket pin asn value values`)
	// memberLists name what numbers in them identify.
	memberLists = lazy.Set(`team teams group groups member members app apps actor actors reviewer reviewers org organization
		installation repository repositories repo zone customer tenant code phone`)
	measures = lazy.Set(`port ports size timeout seconds minutes hours days ms millis milliseconds ttl period duration interval
		limit max min maximum minimum count capacity iops throughput storage memory cpu bytes kb mb gb threshold priority
		retention age weight delay rate`)
	enumHolders = lazy.Set(`type types mode class tier protocol protocols policy status state engine version level behavior
		action effect format algorithm strategy sku kind method methods direction tenancy model family size runtime
		architecture architectures permission permissions visibility encryption scheme unit operator statistic option
		preference compatibilities capabilities edition channel affinity mutability ownership usage spec access acl credits`)

	universalValues = lazy.Set(`enabled disabled enable disable default none all any auto automatic manual on off yes no true
		false allow deny required optional standard basic premium public private internal external active inactive
		available running stop stopped terminate tcp udp icmp http https tls ipv4 ipv6 dualstack ingress egress
		inbound outbound regional global zonal always never read write delete retain gp2 gp3 io1 io2 linux windows`)
	usualKeys = lazy.Set(`name env environment stage owner team project service app application component role tier version
		costcenter department managedby createdby terraform pulumi purpose description backup contact key value`)
	idPrefixes = lazy.Set(`i ami vol snap vpc subnet sg sgr eni eni-attach eipalloc eipassoc igw nat rtb rtbassoc acl lt
		vpce pcx tgw tgw-attach vgw cgw vpn dopt pl fs`)
	fileExtensions = lazy.Set(`.tf .tofu .tfvars .tfstate .tfplan .plan .bin .out .hcl .json .jsonl .yaml .yml .txt .log .md .ts .js .py .go .cs .java`)
	usualFiles     = lazy.Set(`- stdin main index __main__ Program App Pulumi generated import imports variables outputs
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

func lastWord(name string) string {
	words := naming.Words(name)
	if len(words) == 0 {
		return ""
	}
	return strings.ToLower(words[len(words)-1])
}
