package align

import (
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

func applied(before, after []string, changes []Change) (result []string) {
	done := 0
	for _, c := range changes {
		result = append(append(result, before[done:c.OldStart]...), after[c.NewStart:c.NewEnd]...)
		done = c.OldEnd
	}
	return append(result, before[done:]...)
}

func TestChangesLeadFromOneSideToTheOther(t *testing.T) {
	var long []string
	for i := range longest {
		long = append(long, "line "+strconv.Itoa(i))
	}
	items := rapid.SliceOf(rapid.Map(rapid.IntRange(0, 20), strconv.Itoa))
	rapid.Check(t, func(t *rapid.T) {
		middle := long[:rapid.SampledFrom([]int{0, longest}).Draw(t, "common")]
		before := slices.Concat(items.Draw(t, "a"), middle, items.Draw(t, "b"))
		after := slices.Concat(items.Draw(t, "c"), middle, items.Draw(t, "d"))
		changes := Changes(before, after)
		if !slices.Equal(applied(before, after, changes), after) {
			t.Fatalf("%v does not lead there", changes)
		}
		for i, c := range changes {
			if c.OldEnd-c.OldStart >= longest || i > 0 && c.OldStart == changes[i-1].OldEnd {
				t.Fatalf("%v is too long, or touches the one before", c)
			}
		}
	})
}
