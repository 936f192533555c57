package team

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"example.com/settle/internal/base/atomicfile"
	"example.com/settle/internal/base/charset"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// Append adds a finding's decision to a rules file as a standing decision, and leaves what the file
// already holds as it is.
func Append(file, resourceType string, finding *model.Finding) error {
	if finding.Decision == nil {
		return errors.New("decide the finding first, then save the decision as a rule")
	}
	if finding.Issue != nil {
		return errors.New("a rule is about a property, and this finding is about the whole resource")
	}
	content, err := readFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	before, err := parse(file, content)
	if err != nil {
		return err
	}
	entries, err := entriesFor(resourceType, finding)
	if err != nil {
		return err
	}
	grown := charset.Encode(appendEntries(charset.Decode(content), entries), content)
	if after, err := parse(file, grown); err != nil || len(after) != len(before)+len(entries) {
		return fmt.Errorf(`%s: cannot add to its list of rules; write "rules:" as a block list, one "- type:" per rule`, file)
	}
	return atomicfile.Update(file, grown, 0o644)
}

// entriesFor returns the lines of each rule that a decision takes.
func entriesFor(resourceType string, finding *model.Finding) ([][]string, error) {
	decision := *finding.Decision
	paths := []model.Path{finding.Properties[0].Path}
	if decision.Method == model.KeepSide && decision.Side >= 0 && decision.Side < len(finding.Sides()) {
		decision.Method, paths = model.Remove, finding.Sides()[decision.Side].Remove
	}
	value, _ := decision.Value.JSON()
	if secret.In(value) {
		return nil, errors.New("the value looks like a secret, which does not belong in a checked-in file")
	}
	var entries [][]string
	for _, path := range paths {
		lines := []string{
			"type: " + strconv.Quote(resourceType),
			"path: " + strconv.Quote(literal(path)),
			"decision: " + string(decision.Method),
		}
		if decision.Method == model.SetValue {
			lines = append(lines, "value: "+value)
		}
		if decision.Method == model.Accept {
			lines = append(lines, "up-to: "+finding.Effect.String())
		}
		if decision.Note != "" {
			lines = append(lines, "reason: "+strconv.Quote(secret.ScrubNote(decision.Note)))
		}
		entries = append(entries, lines)
	}
	return entries, nil
}

func appendEntries(content []byte, entries [][]string) []byte {
	var added strings.Builder
	if len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
		added.WriteString("\n")
	}
	if !regexp.MustCompile(`(?m)^rules:`).Match(content) {
		added.WriteString("rules:\n")
	}
	indent := "  "
	if match := regexp.MustCompile(`(?m)^( *)- `).FindSubmatch(content); match != nil {
		indent = string(match[1])
	}
	for _, lines := range entries {
		added.WriteString(indent + "- " + strings.Join(lines, "\n"+indent+"  ") + "\n")
	}
	text := added.String()
	if bytes.Contains(content, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return append(content, text...)
}
