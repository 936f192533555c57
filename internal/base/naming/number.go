package naming

import (
	"strings"

	"example.com/settle/internal/base/affix"
)

// Plural returns the name that Pulumi's bridge gives a list. A plural stays as it is.
func Plural(name string) string {
	switch {
	case affix.Ends(name, "ingress", "egress", "information", "equipment", "media", "children"):
		return name
	case strings.HasSuffix(name, "index"):
		return strings.TrimSuffix(name, "ex") + "ices"
	case affix.Ends(name, "ss", "alias", "status", "bus", "x", "ch", "sh"):
		return name + "es"
	case strings.HasSuffix(name, "s"):
		return name
	case strings.HasSuffix(name, "y") && !affix.Ends(name, "ay", "ey", "oy", "uy"):
		return strings.TrimSuffix(name, "y") + "ies"
	default:
		return name + "s"
	}
}

// OtherNumbers returns what name might be in the singular or in the plural.
func OtherNumbers(name string) []string {
	var names []string
	for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ices", "ex"}} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok {
			names = append(names, stem+ending[1])
		}
	}
	return append(names, Plural(name))
}

// Singular undoes the plural that the bridge gives to the name of a list.
func Singular(name string) string {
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
