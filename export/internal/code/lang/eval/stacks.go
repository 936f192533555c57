package eval

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/lazy"
)

// Mention is a text that the program holds the stack's name against.
type Mention struct {
	Text string
	// Part is set if a part of the name is enough to match it.
	Part bool
}

// noteStack notes that a value is tested against another, if the first comes from the stack's name.
func (e *evaluator) noteStack(tested, against *Value, part bool) {
	if !tested.ofStack && !tested.withStack || against.ofStack || against.withStack || against.Secret {
		return
	}
	note := func(text string) {
		if !tested.ofStack {
			text = e.stackIn(tested.Scalar.Text(), text, part)
		}
		if e.result.Mentions == nil {
			e.result.Mentions = map[Mention]bool{}
		}
		e.result.Mentions[Mention{text, part || tested.ofStack && !tested.IsStackName}] = true
	}
	if text, ok := against.Text(); ok {
		note(text)
	}
	e.spend(len(against.Entries))
	for _, entry := range against.Entries {
		if against.Kind == Object {
			note(entry.Key)
		} else if text, ok := entry.Value.Text(); ok && !entry.Value.Secret {
			note(text)
		}
	}
}

var usualStacks = lazy.Regexp(`(?i)\b(prod(uction)?|prd|stag(e|ing)|stg|qa|uat|test|dev(elopment)?|sandbox)\b`)

// stackIn returns the stack under which a longer text with this stack's name in it would be the
// other text, or "". A part may be of anything in that text, so it counts only if stacks are often so called.
func (e *evaluator) stackIn(own, other string, part bool) string {
	if part {
		return usualStacks().FindString(other)
	}
	e.spend(len(own) / bytesPerStep)
	for at := range min(len(own), len(other)) {
		if after, found := strings.CutPrefix(own[at:], e.stack.Name); found && strings.HasSuffix(other[at:], after) {
			return other[at : len(other)-len(after)]
		}
		if own[at] != other[at] {
			break
		}
	}
	return ""
}

// followStack marks what a builtin makes of the stack's name: another spelling, or its parts.
func followStack(result *Value, args []*Value) {
	if result.Way == Converted && len(args) > 0 && args[0].withStack {
		result.withStack = true
	}
	if result.Way != Converted && result.Way != Split || !slices.ContainsFunc(args, func(v *Value) bool { return v.ofStack }) {
		return
	}
	result.ofStack = true
	for _, entry := range result.Entries {
		entry.Value.ofStack = true
	}
}
