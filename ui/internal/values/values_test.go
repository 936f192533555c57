package values

import (
	"fmt"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"example.com/settle/model"
	"example.com/settle/themes"
	"example.com/settle/ui/internal/text"
)

func parse(t *testing.T, json string) model.Value {
	t.Helper()
	v, err := model.ParseValue(json)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// shown draws a difference, with the marked words in angle brackets.
func shown(live, planned model.Value) string {
	rows := text.Wrap(Diff(model.Property{Live: live, Planned: planned}, "live"), 100)
	painted := text.NewPainter(themes.Theme{}, termenv.Ascii).Paint(rows)
	return strings.NewReplacer("\x1b[1;4m", "<", "\x1b[0m", ">").Replace(painted)
}

func TestDiff(t *testing.T) {
	str := model.StringValue
	secrets := model.ObjectValue(model.Field{Name: "key", Value: model.SecretValue("")}).With(model.Partial)
	for name, c := range map[string]struct {
		live, planned model.Value
		want          string
	}{
		"words": {str("arn:aws:iam::1:role/web"), str("arn:aws:iam::1:role/api"), `
live     "arn:aws:iam::1:role/<web>"
planned  "arn:aws:iam::1:role/<api>"`},
		"kinds stay apart": {model.Value{}, model.NullValue(), `
live     (not set)
planned  null`},
		"list": {parse(t, `["a","b","c","d","e","f"]`), parse(t, `["a","b","c","d","f","g"]`), `
- live  + planned  (1 removed, 1 added)
  "a"
  … 2 unchanged elements
  "d"
- "e"
  "f"
+ "g"`},
		"order": {parse(t, `[1,2]`), parse(t, `[2,1]`), `
- live  + planned  (the same elements in another order)
- 1
  2
+ 1`},
		"policy": {
			str(`{"Version":"2012","Statement":[{"Action":["s3:Get","s3:Put"]}]}`),
			str("{\n \"Statement\": [{\"Action\": [\"s3:Get\"]}], \"Version\": \"2012\"}"), `
- live  + planned  (JSON)
  Statement: [
    {
      Action: [
        "s3:Get"
-       "s3:Put"
      ]
    }
  ]
  Version: "2012"`},
		"text": {str("#!/bin/sh\nport=80\nrun"), str("#!/bin/sh\nport=81\nrun"), `
- live  + planned
  #!/bin/sh
- port=<80>
+ port=<81>
  run`},
		"what is not shown is not called unchanged": {secrets, secrets, `
- live  + planned
? key: (secret)
  … more that the input does not show`},
	} {
		if got := shown(c.live, c.planned); got != c.want[1:] {
			t.Errorf("%s: got\n%s\nwant%s", name, got, c.want)
		}
	}
}

func TestOneRemovalStandsOutOfALongShuffledList(t *testing.T) {
	var live, planned []model.Value
	for i := range 10_000 {
		live = append(live, model.NumberValue(fmt.Sprint(i)))
		if n := i * 7 % 10_000; n != 4242 {
			planned = append(planned, model.NumberValue(fmt.Sprint(n)))
		}
	}
	got := shown(model.ListValue(live...), model.ListValue(planned...))
	if !strings.Contains(got, "(1 removed, 0 added)\n- 4242\n") || strings.Count(got, "\n") > 3 {
		t.Errorf("got %.300s", got)
	}
}

func TestOneWordStandsOutOfAHugeString(t *testing.T) {
	half := strings.Repeat("lorem ipsum ", 50_000)
	got := shown(model.StringValue(half+"old "+half), model.StringValue(half+"new "+half))
	if !strings.Contains(got, "<old>") || !strings.Contains(got, "<new>") || len(got) > 4000 {
		t.Errorf("got %d bytes: %.300s", len(got), got)
	}
}
