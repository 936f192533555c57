package terraform

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// diagnostic is an error or warning, with what it says of its subject.
type diagnostic struct {
	diff.Problem
	address string // may be that of a provider or a module
	context string // resource "aws_subnet" "private"
}

func diagnosticOf(raw jsonscan.Raw) diagnostic {
	place, snippet := raw.Get("range"), raw.Get("snippet")
	source := position(place.Get("filename").Text(), place.Get("start", "line").Int())
	code, _, _ := strings.Cut(snippet.Get("code").Text(), "\n")
	return diagnostic{
		address: raw.Get("address").Text(),
		context: snippet.Get("context").Text(),
		Problem: diff.Problem{
			Error:   raw.Get("severity").Text() != "warning",
			Summary: strings.TrimSpace(raw.Get("summary").Text()),
			Detail:  strings.TrimSpace(raw.Get("detail").Text()),
			Source:  source,
			Code:    strings.TrimSpace(code),
		},
	}
}

func position(file string, line int) model.Position {
	return model.Position{File: strings.ReplaceAll(file, `\`, "/"), Line: line}
}

func (p *plan) hasError() bool {
	return slices.ContainsFunc(p.diagnostics, func(d diagnostic) bool { return d.Error })
}

func warnsOfTargets(summary string) bool {
	return affix.Starts(summary, "Resource targeting is in effect", "Applied changes may be incomplete")
}

// attachDiagnostics gives each diagnostic to the resource that it is about, or to the plan.
func (p *plan) attachDiagnostics() {
	if len(p.diagnostics) == 0 {
		return
	}
	// A context names no module and no instance, so it stands for a resource only if one alone fits.
	byBlock := map[string][]string{}
	for _, resource := range p.Resources {
		if a, _, ok := model.CutAddress(resource.Address); ok {
			a.Modules = nil
			block := a.Block().String()
			byBlock[block] = append(byBlock[block], resource.Address)
		}
	}
	seen := map[diagnostic]bool{}
	for _, d := range p.diagnostics {
		if seen[d] {
			continue
		}
		seen[d] = true
		p.Failed = p.Failed || d.Error
		p.Targeted = p.Targeted || warnsOfTargets(d.Summary)
		subject := d.address
		if _, target, found := strings.Cut(d.Detail, "import an existing object to "); found && subject == "" {
			subject, _, _ = cutQuoted(target)
		}
		if block, _, ok := cutBlockLabels(d.context); ok && !isAddress(subject) {
			subject = block.String()
			if fitting := byBlock[subject]; len(fitting) == 1 {
				subject = fitting[0]
			} else if _, isModule := model.ParseModule(d.address); isModule {
				subject = inModule(d.address, subject)
			}
		}
		if isAddress(subject) {
			resource := p.resource(subject)
			resource.Problems = append(resource.Problems, d.Problem)
		} else {
			p.Problems = append(p.Problems, d.Problem)
		}
	}
	p.diagnostics = nil
}

// cutBlockLabels reads `resource "type" "name"`, or the same of a data source, at the start of text.
func cutBlockLabels(text string) (a model.Address, rest string, ok bool) {
	keyword, rest, _ := strings.Cut(text, " ")
	switch keyword {
	case "resource":
	case "data", "ephemeral":
		a.Mode = keyword
	default:
		return a, "", false
	}
	a.Type, rest, _ = cutQuoted(rest)
	a.Name, rest, ok = cutQuoted(strings.TrimPrefix(rest, " "))
	return a, rest, ok && a.Type != ""
}
