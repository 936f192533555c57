package jsonscan

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/settle/model"
)

const sample = ` {"a": [1, -2.5e3, true, null, {}], "b\"": "x\\", "c": {"d": "\u00e9\n]", "e": []}} `

func TestRawGivesItsParts(t *testing.T) {
	raw, ok := Parse(sample)
	if !ok {
		t.Fatal("not parsed")
	}
	got := fmt.Sprint(raw.Value(), raw.Get("c", "d").Text() == "é\n]", raw.Get("a", "d") == "", raw.Get("a").Texts())
	if want := `{"a": [1, -2.5e3, true, null, {}], "b\"": "x\\", "c": {"d": "é\n]", "e": []}} true true []`; got != want {
		t.Errorf("got %s", got)
	}
}

// Padding moves every byte of the sample across the edge of the first window.
func TestValuesMayStraddleWindows(t *testing.T) {
	for padding := firstWindow - len(sample) - 30; padding < firstWindow; padding++ {
		s := New(strings.NewReader(`[` + strings.Repeat(" ", padding) + sample + `,12345,false,` + sample + `]`))
		var got []string
		err := s.Array(func() error {
			if len(got) == 0 {
				got = append(got, "skipped")
				return nil
			}
			raw, err := s.Raw()
			got = append(got, string(raw))
			return err
		})
		if err != nil || !slices.Equal(got, []string{"skipped", "12345", "false", strings.TrimSpace(sample)}) {
			t.Fatalf("padding %d: %q, %v", padding, got, err)
		}
	}
}

func TestSkippingHoldsLittleInMemory(t *testing.T) {
	s := New(strings.NewReader(`{"a":{"b":[` + strings.Repeat(sample+",", 100_000) + `0]}}`))
	if err := s.Skip(); err != nil || s.Peek() != 0 || cap(s.window) > Window {
		t.Errorf("error %v, window of %d bytes", err, cap(s.window))
	}
}

func TestDocumentsPassesOnTextBetweenThem(t *testing.T) {
	s := New(strings.NewReader("{\"a\":1}{\"a\":2}\r\n[INFO] {x}\r\n[{\"a\":3}]\nend"))
	var got []string
	err := s.Documents(func() error {
		raw, err := s.Raw()
		got = append(got, string(raw))
		return err
	}, func(line string) { got = append(got, "text "+line) })
	if want := []string{`{"a":1}`, `{"a":2}`, "text [INFO] {x}", `[{"a":3}]`, "text end"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestErrorsGiveThePlaceAndNoContent(t *testing.T) {
	for text, want := range map[string]string{
		`{"a": [1, 2`:   "the JSON is cut off at byte 11",
		`{"a": "secret`: "the JSON is cut off at byte 13",
		`{"a": secret}`: "the JSON is malformed at byte 6",
		"{\n" + strings.Repeat("\"a\": 1,\n", 5000) + "\"b\" 2}": "the JSON should have a colon at line 5002",
	} {
		if err := New(strings.NewReader(text)).Skip(); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	for depth, want := range map[int]error{MaxDepth: nil, MaxDepth + 1: ErrTooDeep, 100_000: ErrTooDeep} {
		_, err := New(strings.NewReader(strings.Repeat("[", depth) + strings.Repeat("]", depth))).Raw()
		if !errors.Is(err, want) {
			t.Errorf("depth %d: got %v", depth, err)
		}
	}
}

func FuzzScanner(f *testing.F) {
	f.Add(sample)
	f.Add(`["\ud800", 1e400, {"a":1,"a":2}]`)
	f.Fuzz(func(t *testing.T, text string) {
		s := New(strings.NewReader(text))
		raw, err := s.Raw()
		if err != nil {
			if json.Valid([]byte(text)) && !errors.Is(err, ErrTooDeep) {
				t.Fatalf("valid JSON is refused: %v", err)
			}
			return
		}
		want, err := model.ParseValue(string(raw))
		if got := raw.Value(); err != nil || utf8.ValidString(text) && got.String() != want.String() {
			t.Fatalf("got %v, want %v, %v", got, want, err)
		}
	})
}
