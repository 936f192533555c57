package tidy

import (
	"fmt"
	"regexp"
	"strings"

	"example.com/settle/export/internal/code/lang/csharp"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/golang"
	"example.com/settle/export/internal/code/lang/java"
	"example.com/settle/export/internal/code/lang/pulumi"
	"example.com/settle/export/internal/code/lang/python"
	"example.com/settle/export/internal/code/lang/typescript"
	"example.com/settle/internal/base/naming"
)

// dialect is how a language spells what no literal can: another resource's output, and a secret
// from the config.
type dialect struct {
	language func() *form.Language
	// literal matches a string with the content %s, as the editor writes it.
	literal string
	output  func(variable, attribute string) string
	secret  string // with %s for the key
	// declare adds to the text what the secret's expression needs.
	declare func(text, key string) string
	// listsTakeOutputs is unset where a list of strings cannot also hold an output.
	listsTakeOutputs bool
}

func (d dialect) isYAML() bool { return d.secret == yamlSecret }

const yamlSecret = "${%s}"

func dialectOf(extension string) (dialect, bool) {
	dotted := func(spell func(string) string) func(string, string) string {
		return func(variable, attribute string) string { return variable + "." + spell(attribute) }
	}
	const quoted = `["']%s["']`
	switch extension {
	case ".yaml", ".yml":
		output := func(name, attribute string) string { return "${" + name + "." + attribute + "}" }
		return dialect{pulumi.YAML, "%s", output, yamlSecret, declareConfig, true}, true
	case ".ts", ".js", ".mts", ".mjs":
		return dialect{typescript.Language, quoted, dotted(strings.Clone), `new pulumi.Config().requireSecret("%s")`,
			importing(`import * as pulumi from "@pulumi/pulumi";`, `\bpulumi\b.*"@pulumi/pulumi"`), true}, true
	case ".py":
		return dialect{python.Language, quoted, dotted(naming.Python), `pulumi.Config().require_secret("%s")`, importing("import pulumi", `(?m)^import pulumi\s*$`), true}, true
	case ".go":
		field := func(name string) string {
			if name == "id" {
				return "ID()"
			}
			return naming.Title(name)
		}
		return dialect{golang.Language, `pulumi\.String(?:Ptr)?\(` + quoted + `\)`, dotted(field),
			`config.RequireSecret(ctx, "%s")`, importConfig, true}, true
	case ".cs":
		return dialect{csharp.Language, quoted, dotted(naming.Title), `new Pulumi.Config().RequireSecret("%s")`, nil, false}, true
	case ".java":
		return dialect{java.Language, quoted, dotted(func(name string) string { return name + "()" }), `ctx.config().requireSecret("%s")`, nil, false}, true
	default:
		return dialect{}, false
	}
}

var (
	configSection = regexp.MustCompile(`(?m)^config:[ \t]*\r?\n( *)`)
	resourcesKey  = regexp.MustCompile(`(?m)^resources:`)
	sdkImport     = regexp.MustCompile(`(?m)^(\t"github.com/pulumi/pulumi/sdk/v3/go/pulumi)"\r?\n`)
)

func newlineOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func importing(line, present string) func(text, key string) string {
	return func(text, _ string) string {
		if regexp.MustCompile(present).MatchString(text) {
			return text
		}
		return line + newlineOf(text) + text
	}
}

func importConfig(text, _ string) string {
	if strings.Contains(text, `go/pulumi/config"`) {
		return text
	}
	return sdkImport.ReplaceAllString(text, `${0}${1}/config"`+newlineOf(text))
}

func declareConfig(text, key string) string {
	entry := func(indent string) string {
		return strings.ReplaceAll(fmt.Sprintf("%s:\n%[2]s%[2]stype: string\n%[2]s%[2]ssecret: true\n", key, indent), "\n", newlineOf(text))
	}
	if at := configSection.FindStringSubmatchIndex(text); at != nil && at[3] > at[2] {
		indent := text[at[2]:at[3]]
		return text[:at[1]] + entry(indent) + indent + text[at[1]:]
	}
	return resourcesKey.ReplaceAllLiteralString(text, "config:"+newlineOf(text)+"  "+entry("  ")+"resources:")
}
