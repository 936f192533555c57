package quirks

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/naming"
)

// This file holds what the SDKs that Pulumi generates for aws, azure and gcp do beyond its rules.

// HasOddTypeName reports whether the SDKs name the type of a property's elements by no rule.
func HasOddTypeName(property string) bool { return property == "maxes" }

// SharesTypes reports whether the types below a property are those of another, as in WAF's nested statements.
func SharesTypes(property string) bool {
	return property == "andStatement" || property == "orStatement" || property == "notStatement"
}

// NamesResource reports whether a nested type's name is known to be that of a resource too, in
// some version of its SDK. Go and Python then keep the plain name for the resource's arguments.
func NamesResource(typeName string) bool {
	return slices.Contains(strings.Fields(`BucketLogging BucketObjectLockConfiguration BucketServerSideEncryptionConfiguration
		BucketVersioning DatasetAccess InstanceGroupNamedPort ManagedPrefixListEntry NamespaceCustomerManagedKey
		NetworkInterfaceAttachment TableReplica VirtualHubRouteTableRoute VpcPeeringConnectionAccepter VpnConnectionRoute
		WebAclRule`), typeName)
}

// KnownGoSDK is in the import paths of the one SDK of which KnownGoSDKRenames can tell.
const KnownGoSDK = "/pulumi-aws/sdk/v6/"

// KnownGoSDKRenames reports whether that SDK adds "Type" to a name of which NamesResource is true.
func KnownGoSDKRenames(typeName string) bool {
	return !strings.HasPrefix(typeName, "Bucket") && typeName != "WebAclRule" // those resources came with version 7
}

// MayBeFractional reports whether an SDK may take a whole number for a property as a floating-point one.
func MayBeFractional(class, property string) bool {
	if slices.Contains(strings.Fields(`AutomationRuleV2.ruleOrder Fleet.priority KxCluster.scaleInCooldownSeconds
		KxCluster.scaleOutCooldownSeconds Plan.retryIntervalMinutes SnapshotImport.uploadSize SpotFleetRequest.priority`), class+"."+property) {
		return true
	}
	name := "_" + naming.Python(property) + "_"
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

// IsMapName reports whether a snake_case name is that of a map wherever it is used.
func IsMapName(snake string) bool {
	return snake == "tags_all" || slices.Contains([]string{"tags", "labels", "annotations", "variables", "values"}, lastWord(snake))
}

// CouldNameMap reports whether providers give such names to maps of strings: plurals, and a few more.
func CouldNameMap(snake string) bool {
	return strings.HasSuffix(snake, "s") || snake == "config" || snake == "configuration" || snake == "connector_configuration" ||
		slices.Contains(strings.Fields("context data destination env environment hard map mapping metadata selector set subset"), lastWord(snake))
}

func lastWord(snake string) string { return snake[strings.LastIndexByte(snake, '_')+1:] }
