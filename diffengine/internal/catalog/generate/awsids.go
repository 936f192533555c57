package main

import (
	"cmp"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// The docs of aws, with its identity schemas, are at hand as the comments of Pulumi's Go SDK.

var (
	importLine   = regexp.MustCompile(`\$ pulumi import (\S+) \S+ +['"]?([^'"\n]+)`)
	identityPart = regexp.MustCompile(`(?s)#### Required(.*?)(####|Using|$)`)
	bulletName   = regexp.MustCompile("[*-] `(\\w+)`")
	usingClause  = regexp.MustCompile("(?i)pulumi import`[^\n]*? using (?:the |its |their |an? )?([^\n]*?)(?:\\. |\\.?\n|:\n| or (?:using )?the )")
	quoted       = regexp.MustCompile("`([^`]+)`")
	separators   = regexp.MustCompile(`[,|/:]`)
	joiners      = regexp.MustCompile(`,? and (?:the )?|, (?:the )?`)
	separatedBy  = regexp.MustCompile(`,? \(?(separated|delimited|joined|concatenated|combined)\b.*`)
)

// irregular has the forms of common types whose docs give them in no regular way.
var irregular = map[string][]string{
	"aws_efs_backup_policy": {"{file_system_id}"},
	"aws_eks_addon":         {"{cluster_name}:{addon_name}"},
	"aws_lambda_permission": {"{function_name}:{qualifier}/{statement_id}", "{function_name}/{statement_id}"},
	"aws_route": {
		"{route_table_id}_{destination_cidr_block}", "{route_table_id}_{destination_ipv6_cidr_block}", "{route_table_id}_{destination_prefix_list_id}",
	},
	"aws_route53_record":                    {"{zone_id}_{name}_{type}_{set_identifier}", "{zone_id}_{name}_{type}"},
	"aws_route_table_association":           {"{subnet_id}/{route_table_id}", "{gateway_id}/{route_table_id}"},
	"aws_s3_bucket_analytics_configuration": {"{bucket}:{name}"},
	"aws_s3_bucket_inventory":               {"{bucket}:{name}"},
	"aws_s3_bucket_metric":                  {"{bucket}:{name}"},
}

// addImportIDs gives the types the examples and forms of id that an SDK's comments tell.
func addImportIDs(sdk fs.FS, types map[string]*catalog.Facts) error {
	names := slices.Sorted(maps.Keys(types))
	for _, f := range types {
		f.Import = catalog.Import{}
	}
	err := fs.WalkDir(sdk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.Contains(name, "pulumiTypes") || strings.HasPrefix(entry.Name(), "get") {
			return err
		}
		text, err := fs.ReadFile(sdk, name)
		_, section, _ := strings.Cut(string(text), "// ## Import\n")
		section, _, _ = strings.Cut(section, "\ntype ")
		if line := importLine.FindStringSubmatch(section); line != nil {
			if typ, ok := catalog.Match(names, line[1]); ok && types[typ].Import.Example == "" {
				f := types[typ]
				f.Import.Example = strings.TrimSpace(line[2])
				if form := documentedForm(f, section); form != "" {
					f.Import.Forms = []string{form}
				}
			}
		}
		return err
	})
	for typ, forms := range irregular {
		if f := types[typ]; f != nil {
			f.Import.Forms = forms
		}
	}
	learn.Relate(types, nil)
	return err
}

// documentedForm takes the id's parts from the sentence that describes it or else from the identity
// schema, and what is between them from the example.
func documentedForm(f *catalog.Facts, section string) string {
	var said, identity []string
	clause := ""
	if match := usingClause.FindStringSubmatch(section); match != nil {
		clause = match[1]
		said = partsIn(separatedBy.ReplaceAllString(clause, ""))
	}
	if required := identityPart.FindStringSubmatch(section); required != nil {
		for _, name := range bulletName.FindAllStringSubmatch(required[1], -1) {
			identity = append(identity, name[1])
		}
	}
	keys := attributesNamed(f, said)
	if fromIdentity := attributesNamed(f, identity); keys == nil && (len(said) == len(identity) || len(identity) == 1 && !separators.MatchString(f.Import.Example)) {
		keys = fromIdentity
	}
	if keys == nil && len(said) == 1 && !separators.MatchString(f.Import.Example) {
		keys = soleParent(f)
	}
	example := f.Import.Example
	if len(keys) == 1 && (!separators.MatchString(example) || len(said) == 1 && !separatedBy.MatchString(clause) && !strings.ContainsAny(example, ",|")) {
		return "{" + keys[0] + "}"
	}
	candidates := []string{",", "|", "/", ":"}
	if named := quoted.FindStringSubmatch(separatedBy.FindString(clause)); named != nil {
		candidates = named[1:]
	} else if strings.Contains(example, "arn:") {
		candidates = candidates[:2]
	}
	for _, separator := range candidates {
		if n := strings.Count(example, separator); len(keys) > 1 && (n == len(keys)-1 || n >= len(keys) && len(candidates) == 1) {
			return "{" + strings.Join(keys, "}"+separator+"{") + "}"
		}
	}
	return ""
}

var setting = regexp.MustCompile(`_(policy|config|configuration)$`)

// soleParent returns the one attribute that places a setting, which the docs may call its id.
func soleParent(f *catalog.Facts) (keys []string) {
	for key, a := range f.Attributes {
		if a.Required && a.ForceNew && !strings.Contains(key, ".") {
			keys = append(keys, key)
		}
	}
	if len(keys) != 1 || !setting.MatchString(f.Type) || !strings.HasSuffix(keys[0], "_id") || !strings.Contains(f.Type, strings.TrimSuffix(keys[0], "_id")) {
		return nil
	}
	return keys
}

// partsIn returns the names in a clause such as "`bucket` and `key`", "`role:name`" or "role name and policy ARN".
func partsIn(clause string) (parts []string) {
	for _, part := range joiners.Split(clause, -1) {
		if name := quoted.FindAllStringSubmatch(part, -1); len(name) == 1 {
			parts = append(parts, separators.Split(name[0][1], -1)...)
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

// attributesNamed returns the attributes that the docs' names stand for, or nil if any is in doubt.
func attributesNamed(f *catalog.Facts, names []string) (keys []string) {
	for _, name := range names {
		if name == strings.ToUpper(name) || strings.ContainsAny(name, " -") {
			name = strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(name))
		}
		snake := naming.Snake(name)
		noun := strings.TrimSuffix(strings.TrimSuffix(snake, "_name"), "_id")
		key := cmp.Or(settable(f, name), settable(f, noun))
		if key == "" && snake == noun+"_name" && strings.HasSuffix(f.Type, "_"+noun) {
			key = settable(f, "name")
		}
		if key == "" || slices.Contains(keys, key) {
			return nil
		}
		keys = append(keys, key)
	}
	return keys
}

func settable(f *catalog.Facts, name string) string {
	key, ok := f.Resolve(model.Pulumi, model.Path{}.Name(name))
	if a := f.Attributes[key]; !ok || key == "id" || a.ReadOnly || a.Sensitive || a.Shape > catalog.ShapeString {
		return ""
	}
	return key
}
