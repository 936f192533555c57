package eval

import "slices"

// Mention is a text that the program holds the stack's name against.
type Mention struct {
	Text string
	// Part is set if a part of the name is enough to match it.
	Part bool
}

// noteStack notes that a value is tested against another, if the first comes from the stack's name.
func (e *evaluator) noteStack(tested, against *Value, part bool) {
	if !tested.ofStack || against.ofStack || against.Secret {
		return
	}
	note := func(text string) {
		if e.result.Mentions == nil {
			e.result.Mentions = map[Mention]bool{}
		}
		e.result.Mentions[Mention{text, part || !tested.IsStackName}] = true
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

// followStack marks what a builtin makes of the stack's name: another spelling, or its parts.
func followStack(result *Value, args []*Value) {
	if result.Way != Converted && result.Way != Split || !slices.ContainsFunc(args, func(v *Value) bool { return v.ofStack }) {
		return
	}
	result.ofStack = true
	for _, entry := range result.Entries {
		entry.Value.ofStack = true
	}
}
