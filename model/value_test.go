package model

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestNoKindPassesForAnother(t *testing.T) {
	values := []Value{{}, NullValue(), UnknownValue(), SecretValue(""), CutValue(""), StringValue(""), BoolValue(false), NumberValue("0"), ListValue(), ObjectValue()}
	for i, a := range values {
		for _, b := range values[i+1:] {
			if a.Equal(b) || a.String() == b.String() {
				t.Errorf("%s passes for %s", a, b)
			}
		}
	}
}

func TestOnlyWhatIsShownIsEqual(t *testing.T) {
	for _, c := range []struct {
		a, b  Value
		equal bool
	}{
		{UnknownValue(), UnknownValue(), false},
		{CutValue("a"), CutValue("a"), false},
		{SecretValue(""), SecretValue(""), false},
		{SecretValue("a"), SecretValue("b"), false},
		{SecretValue("a"), SecretValue("a"), true},
		{NumberValue("1e2"), NumberValue("100.0"), true},
		{NumberValue("9007199254740993"), NumberValue("9007199254740992"), false},
	} {
		if c.a.Equal(c.b) != c.equal {
			t.Errorf("%s equals %s: want %v", c.a, c.b, c.equal)
		}
	}
}

func TestANumberIsAlwaysANumber(t *testing.T) {
	for _, text := range []string{"", "-", "1; rm 1", "0x10", "01", "1 2"} {
		if NumberValue(text).Kind() != String {
			t.Errorf("%q was taken for a number", text)
		}
	}
}

func TestPathsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		path := Path{}.Name("root")
		for range rapid.IntRange(0, 4).Draw(t, "steps") {
			path = rapid.SampledFrom([]Path{
				path.Name(rapid.StringMatching(`[a-z_]+`).Draw(t, "name")),
				path.Key(rapid.String().Draw(t, "key")),
				path.Index(rapid.IntMin(0).Draw(t, "index")),
			}).Draw(t, "path")
		}
		if read, err := ParsePath(path.String()); err != nil || !slices.Equal(read, path) {
			t.Fatalf("%s read back as %s, %v", path, read, err)
		}
	})
}
