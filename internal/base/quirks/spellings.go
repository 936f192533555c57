package quirks

import (
	"regexp"

	"example.com/settle/internal/base/lazy"
)

// Cloud is how one cloud spells its ids and regions.
type Cloud struct {
	// IDs are how its ids begin, in lower case. Case and a final slash mean nothing in them.
	IDs []string
	// Caseless names the other properties in which case means nothing.
	Caseless []string
	// SpacedRegions is set if "West Europe" is westeurope.
	SpacedRegions bool
	References    []Shortening
}

var azure = Cloud{
	IDs: []string{"/subscriptions/", "/providers/"}, Caseless: []string{"resource_group_name"}, SpacedRegions: true,
	References: []Shortening{{ // a role definition, under a scope and without
		Full:    lazy.Regexp(`(?i)(?P<name>/providers/microsoft\.authorization/roledefinitions/.*)$`),
		Short:   anyName,
		AnyCase: true,
	}},
}

// IDSettings maps the names in forms of import ids that are the provider's settings, and no attributes, to
// the text that comes before them in any id.
var IDSettings = Table[map[string]string]{"the import ids of azurerm 4.74.0", map[string]string{"subscription_id": "/subscriptions/"}}

// Shortening is two ways to name one resource. Two texts are the same if they match Full and Short, and
// each named group of Short's is the same in Full's.
type Shortening struct {
	Full, Short func() *regexp.Regexp
	// Not rules out a full text, and NotShort a short one. Either may be nil.
	Not, NotShort func() *regexp.Regexp
	// Tail is set if Short's groups need only be the last segments of Full's.
	Tail    bool
	AnyCase bool
}

const googleAPI = `https://[\w.-]+\.googleapis\.com/(?P<service>\w+/)?(?:v\d\w*|beta|alpha)/`

var (
	bareName   = lazy.Regexp(`^(?P<name>[^*]+)$`)
	anyName    = lazy.Regexp(`^(?P<name>.+)$`)
	googleLink = lazy.Regexp(`^(?:` + googleAPI + `)?(?P<name>projects/.+/[^/]+)$`)
)

// References hold for every provider, since one may refer to another's resources.
var References = Table[[]Shortening]{"what aws 6.46.0 and google 7.33.0 read back", []Shortening{
	// An ARN's resource part, with and without the type in front. What follows a bucket's name is an object.
	{Full: lazy.Regexp(`^arn:(?:[^:]*:){4}(?P<name>.+)$`), Short: bareName},
	{Full: lazy.Regexp(`^arn:(?:[^:]*:){4}[^/:]*[/:](?P<name>.+)$`), Short: bareName, Not: lazy.Regexp(`^arn:[^:]*:s3:`)},
	// A link of Google's in another version of the API; its relative name; the end of that; its project and last part.
	{Full: googleLink, Short: lazy.Regexp(`^` + googleAPI + `(?P<name>projects/.+/[^/]+)$`)},
	{Full: googleLink, Short: anyName},
	{Full: googleLink, Short: anyName, NotShort: googleLink, Tail: true},
	{
		Full:  lazy.Regexp(`^(?:` + googleAPI + `)?projects/(?P<project>[^/]+)/(?:.*/)?(?P<name>[^/]+)$`),
		Short: lazy.Regexp(`^(?P<project>[^/]+)/(?P<name>[^/]+)$`),
	},
	{
		Full:  lazy.Regexp(`^(?:(?:folders|organizations|billingAccounts|projects)|(?:zones|regions)/[\w-]+/[a-z]\w+)/(?P<name>[\w-]+)$`),
		Short: anyName,
	},
}}

// Document is a kind of JSON document that a cloud gives back in another spelling.
type Document struct {
	Same string // completes "Both sides are the same ..."
	// Has names the members that the document has or, if it is a list, each of its elements.
	Has []string
	// Property is a name under which it is of this kind even without them.
	Property string
	IsList   bool
	// TwinsIf is the setting of the resource under which a Part's Twin holds.
	TwinsIf struct{ Property, Value string }
	Part
}

// Part says what means nothing in a part of a document.
type Part struct {
	// Set is set if order and repeats do not count, and one value stands for a list of one. The
	// rest then holds for each element.
	Set             bool
	AnyCase, AsText bool
	// Long matches a longer spelling of its first group.
	Long func() *regexp.Regexp
	// Members has parts by their names, and under "*" what holds for all.
	Members map[string]Part
	// Omitted says which blanks stand for no member, as Default does if it is not empty.
	Omitted Blanks
	Default string
	// Twin names a member beside it whose value the cloud fills in for it.
	Twin string
	// SortedBy names the member by which the provider sorts the elements before it compares them.
	SortedBy string
}

// Blanks is a set of blank values.
type Blanks uint8

// The sets, each of which holds the one before.
const (
	NoBlanks    Blanks = iota
	Nulls              // null
	Collections        // [] and {}
	AllBlanks          // ""
)

var (
	set     = Part{Set: true}
	byName  = Part{Set: true, SortedBy: "name"}
	actions = Part{Set: true, AnyCase: true}
	// "*" and {"AWS": "*"} differ for anonymous callers of some services, so they stay apart.
	principals = Part{Members: map[string]Part{"*": {Set: true, Long: lazy.Regexp(`^arn:[\w-]+:iam::(\d{12}):root$`)}}}
)

// Documents hold for every provider.
var Documents = Table[[]Document]{"the references of IAM and ECS, and what aws 6.46.0 reads back", []Document{
	{
		Same: "policy, in another order or spelling", Has: []string{"Statement"},
		Part: Part{Members: map[string]Part{"Statement": {Set: true, Members: map[string]Part{
			"Sid": {Omitted: AllBlanks}, "Action": actions, "NotAction": actions, "Resource": set, "NotResource": set,
			"Principal": principals, "NotPrincipal": principals,
			"Condition": {Members: map[string]Part{"*": {Members: map[string]Part{"*": {Set: true, AsText: true}}}}},
		}}}},
	},
	{
		Same: "container definitions, apart from order and filled-in defaults", Has: []string{"name", "image"},
		Property: "container_definitions", IsList: true, TwinsIf: struct{ Property, Value string }{"network_mode", "awsvpc"},
		Part: Part{Set: true, SortedBy: "name", Members: map[string]Part{
			"*": {Omitted: Collections}, "cpu": {Default: "0"}, "essential": {Default: "true"},
			"portMappings": {Set: true, Members: map[string]Part{"*": {Omitted: Nulls}, "protocol": {Default: "tcp"}, "hostPort": {Twin: "containerPort"}}},
			"environment":  byName, "secrets": byName, "mountPoints": set, "volumesFrom": set, "ulimits": set, "dependsOn": set,
		}},
	},
}}
