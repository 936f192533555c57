package read

import (
	"cmp"
	"strings"

	"example.com/settle/diffengine/internal/paste"
	"example.com/settle/diffengine/internal/terraform"
)

// cleanText returns the cleaned lines of r, each ending in "\n". Once searchLength bytes have been
// read it passes them to check, whose error ends the reading.
func cleanText(lines *paste.Scanner, check func(start string) error) (string, error) {
	var text unitTexts
	for size, count := 0, 0; lines.Scan(); count++ {
		line := lines.Line()
		out := text.of(line.Unit)
		if line.Text != "" && (line.Text[0] == '{' || line.Text[0] == '[') && len(text.order) == 1 {
			for ; count+1 < line.Number; count++ { // so that errors in JSON give the input's line numbers
				out.WriteByte('\n')
			}
		}
		if size+len(line.Text) > maxText {
			return "", errLongText
		}
		if out.Cap()-out.Len() <= len(line.Text) {
			out.Grow(len(line.Text) + 1) // doubles, where appending would grow by a quarter
		}
		out.WriteString(line.Text)
		out.WriteByte('\n')
		before := size
		if size += len(line.Text) + 1; before < searchLength && size >= searchLength {
			if err := check(text.String()); err != nil {
				return "", err
			}
		}
	}
	return text.String(), lines.Err()
}

// unitTexts keeps the lines of each Terragrunt unit or CI job together, as their logs interleave them.
type unitTexts struct {
	order  []*unitText
	byName map[string]*unitText
	latest *unitText
}

type unitText struct {
	name string
	strings.Builder
}

func (u *unitTexts) of(name string) *unitText {
	if u.latest != nil && u.latest.name == name {
		return u.latest
	}
	if u.latest = u.byName[name]; u.latest == nil {
		if u.byName == nil {
			u.byName = map[string]*unitText{}
		}
		u.latest = &unitText{name: name}
		u.byName[name], u.order = u.latest, append(u.order, u.latest)
	}
	return u.latest
}

// String returns one unit after another, under headings if there are several.
func (u *unitTexts) String() string {
	if len(u.order) == 1 {
		return u.order[0].String()
	}
	parts := make([]string, 0, 3*len(u.order))
	for _, unit := range u.order {
		parts = append(parts, terraform.UnitHeading(cmp.Or(unit.name, ".")), "\n", unit.String())
	}
	return strings.Join(parts, "")
}
