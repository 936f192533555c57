package quirks

import "cmp"

// Links is what tidying needs to know of a type: what nobody writes, and how others refer to it.
type Links struct {
	// Derived names properties that a program could set and nobody does.
	Derived []string
	// Lesser has the endings of names that people write less than a property that conflicts with them.
	Lesser []string
	// Names are the properties by which a resource is known to others, if it is imported by that value.
	Names []string
	// Places are those that say where it lies. Elsewhere, its name is another's.
	Places []string
	// Documents are those whose JSON the provider compares by its meaning.
	Documents []string
	// Patterns are those that hold names of what need not exist yet.
	Patterns []string

	// WholeIDs are how an id begins that is the cloud's full name for the resource.
	WholeIDs []string
	// IDPrefix begins a short id, and Noun is what properties call the type, where its own name does not tell.
	IDPrefix, Noun string
	// Link is a property that is the id behind a fixed text.
	Link Link
	// Region is set if the type has a region of its own.
	Region Region
	ARN    ARN
}

// Link says that Property is Prefix followed by the id.
type Link struct{ Property, Prefix string }

// Region says that Property is the provider's, unless the import id holds one of the Marks.
type Region struct {
	Property string
	Marks    []string
}

// ARN is how a type is named in Amazon's notation.
type ARN struct {
	// Property holds it. It is empty if the type has none.
	Property string
	// Bare is set if the name follows the account, without the kind.
	Bare bool
	// Path is the property that stands between the kind and the name, if any.
	Path string
	// InAccount names properties that can only refer to something in the resource's own account.
	InAccount []string
}

func (l *Links) add(e Links) {
	l.Derived, l.Lesser, l.Names = append(l.Derived, e.Derived...), append(l.Lesser, e.Lesser...), append(l.Names, e.Names...)
	l.Places, l.Documents, l.Patterns = append(l.Places, e.Places...), append(l.Documents, e.Documents...), append(l.Patterns, e.Patterns...)
	l.WholeIDs, l.ARN.InAccount = append(l.WholeIDs, e.WholeIDs...), append(l.ARN.InAccount, e.ARN.InAccount...)
	l.IDPrefix, l.Noun, l.Link = cmp.Or(e.IDPrefix, l.IDPrefix), cmp.Or(e.Noun, l.Noun), cmp.Or(e.Link, l.Link)
	l.ARN.Property, l.ARN.Path, l.ARN.Bare = cmp.Or(e.ARN.Property, l.ARN.Property), cmp.Or(e.ARN.Path, l.ARN.Path), l.ARN.Bare || e.ARN.Bare
	if e.Region.Property != "" {
		l.Region = e.Region
	}
}

const (
	awsGenerated    = "the code that imports generate with aws 6.46.0"
	googleGenerated = "the import ids and schema of google 7.45.0"
)

func linking(source string, links Links, types ...string) entry {
	return entry{types: types, source: source, Quirks: Quirks{Links: links}}
}

var linkEntries = []entry{
	linking("names that many providers share", Links{
		Derived: []string{"id", "arn", "tags_all"}, Lesser: []string{"_prefix", "_count", "_list", "_base64", "_names"},
		Names: []string{"name", "bucket", "path", "identifier"}, Places: []string{"region", "project", "namespace", "database"},
		Documents: []string{"policy"},
	}, "*"),
	linking(awsGenerated, Links{
		Derived: []string{"code_sha256"}, Lesser: []string{"availability_zones"}, Names: []string{"function_name", "cluster_identifier"},
		Documents: []string{"assume_role_policy", "container_definitions"}, WholeIDs: []string{"arn:"}, ARN: ARN{Property: "arn"},
	}, "aws[_:]*", "awscc[_:]*", "aws-native:*"),
	linking(awsGenerated, Links{Region: Region{Property: "region", Marks: []string{"@", "arn:", "https:"}}}, "aws_*"),
	linking(awsGenerated, Links{IDPrefix: "sg"}, "aws_security_group", "aws_default_security_group"),
	linking(awsGenerated, Links{WholeIDs: []string{"https://sqs."}}, "aws_sqs_*"),
	linking("the ARN formats of S3, SQS and SNS", Links{ARN: ARN{Bare: true}}, "aws*_s3_bucket", "aws*_sqs_queue", "aws*_sns_topic"),
	linking("the ARN formats of IAM", Links{ARN: ARN{Path: "path"}}, "aws*_iam_*"),
	linking("IAM's rule that a role is passed only within its account", Links{
		ARN: ARN{InAccount: []string{"role", "execution_role_arn", "task_role_arn"}},
	}, "aws[_:]*", "awscc[_:]*"),
	linking("the import ids and schema of azurerm 5.2.0", Links{Places: []string{"resource_group_name"}, WholeIDs: []string{"/subscriptions/"}}, "azure*", "azapi[_:]*"),
	linking(googleGenerated, Links{WholeIDs: []string{"projects/"}},
		"google_compute_*", "google_pubsub_*", "google_kms_*", "google_secret_manager_*", "google_service_account"),
	linking(googleGenerated, Links{Link: Link{Property: "self_link", Prefix: "https://www.googleapis.com/compute/v1/"}}, "google_compute_*"),
	linking("the code that imports generate with vault 5.9.0", Links{Places: []string{"backend"}, Patterns: []string{"allowed_roles"}}, "vault[_:]*"),
	linking("the code that imports generate with vault 5.9.0", Links{Noun: "backend"}, "vault_mount"),
}
