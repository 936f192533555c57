package form

import (
	"slices"
	"strings"
	"unicode"

	"example.com/settle/model"
)

// Type is a resource's type token, taken apart.
type Type struct {
	Package string   // "aws", "azure-native"
	Modules []string // "sqs"; "core", "v1"; none for the index
	Class   string
	// Bridged is set for a provider that wraps a Terraform provider. Such an SDK names each nested
	// type after the path that leads to it.
	Bridged bool
}

// ParseType takes a type token apart.
func ParseType(token string) Type {
	parts := strings.Split(token, ":")
	if len(parts) < 3 {
		return Type{Class: token}
	}
	t := Type{Package: parts[0], Class: parts[len(parts)-1]}
	if t.Package == "pulumi" && parts[1] == "providers" {
		return Type{Package: t.Class, Class: "Provider", Bridged: true}
	}
	modules := strings.Split(strings.Join(parts[1:len(parts)-1], "/"), "/")
	if last := len(modules) - 1; last > 0 && strings.EqualFold(modules[last], t.Class) {
		modules, t.Bridged = modules[:last], true
	}
	for _, module := range modules {
		// Kubernetes' SDKs shorten an API group such as networking.k8s.io to its first label.
		if label, _, _ := strings.Cut(module, "."); label != "index" {
			t.Modules = append(t.Modules, label)
		}
	}
	return t
}

// In reports whether the type's class lives in a package of that name, in any language's spelling.
func (t Type) In(packageName string) bool {
	want := strings.Join(words(t.Package+" "+strings.Join(t.Modules, " ")), "")
	have := slices.DeleteFunc(words(packageName), func(word string) bool { return word == "sdk" })
	if strings.HasSuffix(strings.Join(have, ""), want) {
		return true
	}
	// The name may go on to the class's own file, or to a Go module's major version.
	last := len(have) - 1
	return last > 0 && (strings.EqualFold(have[last], t.Class) || IsMajorVersion(have[last])) &&
		strings.HasSuffix(strings.Join(have[:last], ""), want)
}

// IsMajorVersion reports whether word is such as "v2".
func IsMajorVersion(word string) bool {
	return len(word) > 1 && word[0] == 'v' && strings.Trim(word[1:], "0123456789") == ""
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// Identifiers returns t with nothing left in its names that could be more than a name in code.
func (t Type) Identifiers() Type {
	clean := func(name string) string {
		if !IsIdentifier(strings.ReplaceAll(name, "-", "_")) {
			return "Unknown"
		}
		return strings.ReplaceAll(name, "-", "")
	}
	t.Package, t.Class, t.Modules = clean(t.Package), clean(t.Class), slices.Clone(t.Modules)
	for i, module := range t.Modules {
		t.Modules[i] = clean(module)
	}
	return t
}

// TypeName returns what the SDK calls the type of the object in the slot, or of the elements of
// the list in it, without the "Args" that follows: GroupTag for the tags of a Group.
func (s Slot) TypeName(kind Kind) (string, error) {
	if (!s.Type.Bridged || s.InMap) && !s.Guess {
		return "", s.Untyped()
	}
	name := s.Type.Class
	for i, step := range s.Path {
		last := i == len(s.Path)-1
		switch {
		case step.Kind == model.IndexStep:
		case !IsIdentifier(step.Name), !s.Guess && i > 0 && sharesTypes(s.Path[i-1].Name), !s.Guess && step.Name == "maxes":
			return "", s.Untyped()
		case last && kind == Items || !last && s.Path[i+1].Kind == model.IndexStep:
			name += Title(singular(step.Name))
		default:
			name += Title(step.Name)
		}
	}
	return name, nil
}

// sharesTypes reports whether the types below a property are those of another, as in WAF's nested statements.
func sharesTypes(property string) bool {
	return property == "andStatement" || property == "orStatement" || property == "notStatement"
}

// ArgsClass returns the class of the object in the slot: the one that the code shows, or else the
// SDK's as qualify writes it. The SDK keeps nested classes in the given place below the resource's.
func (s Slot) ArgsClass(nested string, qualify func(at Slot, below, class string) (string, error)) (string, error) {
	if class := s.LikeType(Fields); class != "" {
		return class, nil
	}
	if len(s.Path) == 0 {
		return qualify(s, "", s.Type.Class+"Args")
	}
	name, err := s.TypeName(Fields)
	if err != nil {
		return "", err
	}
	return qualify(s, nested, name+"Args")
}

// NamesResource reports whether a nested type's name is known to be that of a resource too, in
// some version of its SDK. Go and Python then keep the plain name for the resource's arguments.
func NamesResource(typeName string) bool {
	return slices.Contains(strings.Fields(`BucketLogging BucketObjectLockConfiguration BucketServerSideEncryptionConfiguration
		BucketVersioning DatasetAccess InstanceGroupNamedPort ManagedPrefixListEntry NamespaceCustomerManagedKey
		NetworkInterfaceAttachment TableReplica VirtualHubRouteTableRoute VpcPeeringConnectionAccepter VpnConnectionRoute
		WebAclRule`), typeName)
}

// singular undoes the plural that the bridge gives to the name of a list.
func singular(name string) string {
	for _, rule := range [][2]string{
		{"ies", "y"}, {"sses", "ss"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"}, {"ndices", "ndex"},
		{"liases", "lias"}, {"tatuses", "tatus"}, {"Buses", "Bus"}, {"ineses", "inesis"},
		{"ss", "ss"}, {"lias", "lias"}, {"s", ""},
	} {
		if stem, ok := strings.CutSuffix(name, rule[0]); ok && name != "sns" && name != "sqs" {
			return stem + rule[1]
		}
	}
	return name
}

// Fractional reports whether the SDK takes the number in the slot as a floating-point one. Where
// the code does not tell, a whole number counts as an integer unless the provider or the
// property's name is one that often means otherwise; then it is refused.
func (s Slot) Fractional(number model.Value) (bool, error) {
	if !IsWhole(number) {
		return true, nil
	}
	fixed := s.Type.Bridged || s.Type.Package == "kubernetes"
	if !s.Guess && (!fixed || mayBeFractional(s.Type.Class, s.Property())) {
		return false, Refuse("The code does not show whether the SDK wants %s as an integer or as a floating-point number.", s.Path)
	}
	return false, nil
}

// IsWhole reports whether a number is spelled as an integer.
func IsWhole(number model.Value) bool { return !strings.ContainsAny(number.Text(), ".eE") }

func mayBeFractional(class, property string) bool {
	if slices.Contains(strings.Fields(`AutomationRuleV2.ruleOrder Fleet.priority KxCluster.scaleInCooldownSeconds
		KxCluster.scaleOutCooldownSeconds Plan.retryIntervalMinutes SnapshotImport.uploadSize SpotFleetRequest.priority`), class+"."+property) {
		return true
	}
	name := "_" + Snake(property) + "_"
	if strings.Contains(name, "healthy_") || name == "_failure_threshold_" || name == "_success_threshold_" {
		return false
	}
	return slices.ContainsFunc(strings.Fields(`acu amount bit_depth bitrate compute_count confidence cpu dialnorm factor fraction
		fulfilled gop_size height inclusive max_capacity mega_bytes mibps min_capacity mix_level multiplier ocu per_vcpu percent
		percentage price probability qps rate ratio scaler score target tbs temperature threshold trade_off trim utilization value
		weight weighted width`), func(word string) bool {
		return strings.Contains(name, "_"+word+"_")
	}) || slices.Contains(strings.Fields("eq gt gte left lt lte max maximum min minimum multipleOf product top topP x y"), property)
}

// Property returns the last name in the slot's path.
func (s Slot) Property() string {
	for _, step := range slices.Backward(s.Path) {
		if step.Kind != model.IndexStep {
			return step.Name
		}
	}
	return ""
}

// KindOf tells a map from an object with properties, by the value and the slot's name alone.
func (s Slot) KindOf(object model.Value) Kind {
	if s.Remote && object.Has(model.Map) {
		return Entries
	}
	if len(s.Path) == 0 {
		return Fields
	}
	element := s.Path[len(s.Path)-1].Kind == model.IndexStep
	oddKey := func(f model.Field) bool { return !IsIdentifier(f.Name) || !unicode.IsLower(rune(f.Name[0])) }
	notText := func(f model.Field) bool { return f.Value.Kind() != model.String && !f.Value.Unset() }
	switch name := Snake(s.Property()); {
	case object.Has(model.Map):
		return Entries
	case object.Has(model.Block):
		return Fields
	case !element && isMapName(name), slices.ContainsFunc(object.Fields(), oddKey):
		return Entries
	case s.InMap:
		return Either
	case element, slices.ContainsFunc(object.Fields(), notText), !couldNameMap(name):
		return Fields
	default:
		return Either
	}
}

func isMapName(snake string) bool {
	return snake == "tags_all" || slices.Contains([]string{"tags", "labels", "annotations", "variables", "values"}, lastWord(snake))
}

// couldNameMap reports whether providers give such names to maps of strings: plurals, and a few more.
func couldNameMap(snake string) bool {
	return strings.HasSuffix(snake, "s") || snake == "config" || snake == "configuration" || snake == "connector_configuration" ||
		slices.Contains(strings.Fields("context data destination env environment hard map mapping metadata selector set subset"), lastWord(snake))
}

func lastWord(snake string) string { return snake[strings.LastIndexByte(snake, '_')+1:] }
