package quirks

// TagDefaults names the parts of a provider's setting that tags all of its resources.
type TagDefaults struct {
	// Block and Argument lead to the tags in the provider's configuration.
	Block, Argument string
	// Own is the property with a resource's own tags, which win. All has those and the provider's together.
	Own, All string
	// Reader is the data source that gives the provider's tags.
	Reader string
}

// DefaultTags is how aws does it, and the providers that follow it.
var DefaultTags = Table[TagDefaults]{
	Source: "the docs of aws, and plans of aws 6.46.0",
	Rows:   TagDefaults{Block: "default_tags", Argument: "tags", Own: "tags", All: "tags_all", Reader: "aws_default_tags"},
}
