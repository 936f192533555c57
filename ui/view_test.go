package ui

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
)

const hostile = "\x1b]0;title\a\x1b[2J\r\u202e\x9b"

// awkward is a review of long names, wide characters and text that tries to steer the terminal.
func awkward(t testing.TB) *model.Session {
	session := shop()
	session.Inputs = []string{strings.Repeat("計画", 30) + hostile}
	wide := realChange("説明_"+strings.Repeat("long_", 12)+hostile, model.EffectReplace,
		model.StringValue(strings.Repeat("東京の本番環境👩‍👩‍👧 ", 20)+hostile), model.StringValue(strings.Repeat("大阪é", 40)))
	wide.Reason = strings.Repeat("理由があります。", 20) + hostile
	wide.Notes = []model.Note{{Author: hostile, Text: "first\nsecond" + hostile}}
	wide.Stale = &model.Decision{Method: model.Suppress, Author: hostile, Note: hostile}
	policy := realChange("policy", model.EffectUpdate,
		model.StringValue(`{"Statement":[{"Action":["s3:Get\u001b[2J","s3:Put"]}]}`), model.StringValue(`{"Statement":[{"Action":["s3:Put"]}]}`))
	r := resource("aws_iam_role_policy", `this["`+strings.Repeat("名前", 25)+hostile+`"]`, wide, policy)
	r.Address = strings.Repeat("module.a_rather_long_module_name.", 4) + r.Address
	r.Remarks, r.KnockOn = []string{hostile}, []string{hostile}
	r.State = &model.StateEntry{ID: hostile, Parent: "module." + hostile, Provider: hostile, Outputs: value(t, `{"\u001b[2J": "一\n二"}`)}
	session.Resources = append([]*model.Resource{r}, session.Resources...)
	session.Warnings = []model.Warning{{Address: r.Address, Effect: model.EffectUpdate, Message: wide.Reason, Command: hostile}}
	return session
}

var styling = regexp.MustCompile("\x1b\\[[0-9;]*m")

func (st *story) checkFrame() {
	frame := styling.ReplaceAllString(st.screen.View(), "")
	rows := strings.Split(frame, "\n")
	if len(rows) != st.screen.height {
		st.t.Fatalf("%d rows at %dx%d:\n%s", len(rows), st.screen.width, st.screen.height, frame)
	}
	for _, row := range rows {
		if ansi.StringWidth(row) > st.screen.width || strings.ContainsAny(row, "\x1b\a\r\t\u202e") {
			st.t.Fatalf("bad row at %dx%d: %q", st.screen.width, st.screen.height, row)
		}
	}
}

func sizes() (all [][2]int) {
	for _, width := range []int{60, 61, 80, 139, 140, 240} {
		for _, height := range []int{15, 24, 41, 70} {
			all = append(all, [2]int{width, height})
		}
	}
	return all
}

func TestNothingOverflowsOrEscapesInAnyView(t *testing.T) {
	st := open(t, awkward(t))
	for _, key := range strings.Fields("g j tab G tab r G esc ! tab tab g b t tab esc t b b b G k l j A esc E esc ? G esc / 東京 esc g c 東京 enter C 東京 enter s enter P esc x G esc q") {
		st.press(key)
		for _, size := range sizes() {
			st.resize(size[0], size[1]).checkFrame()
		}
	}
}

func TestWhatIsNeededIsInSightAtEverySize(t *testing.T) {
	_, program := withProgram(t, shopProgram)
	st := open(t, shop(), program)
	for _, size := range sizes() {
		st.resize(size[0], size[1]).at("engine", "replace").sees("1 replace", "0/5 decided", "destroys the resource")
		st.sees(`keep "postgres" (suggested)`, `+ engine = "postgres"`, "enter suggested", "? help")
		st.press("a").sees("The live resource is destroyed", "y choose anyway", "esc cancel").press("esc")
	}
}

func TestALongAddressCanBeReadInFull(t *testing.T) {
	session := shop()
	session.Resources[2].Address = strings.Repeat("module.一二三_long.", 8) + session.Resources[2].Address
	st := open(t, session).resize(60, 15).press("tab")
	if joined := strings.Join(strings.Fields(st.view()), ""); !strings.Contains(joined, session.Resources[2].Address) {
		t.Errorf("the address is cut:\n%s", st.view())
	}
}

func TestNoKeysBreakTheScreen(t *testing.T) {
	keys := strings.Fields("enter esc tab j k g G n N a s r y A S R E d c u U b t / ? ! q w x f P C l h left right pgdown 東")
	t.Chdir(t.TempDir())
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		session := []func(testing.TB) *model.Session{awkward, stack}[seed%2](t)
		st := open(t, session).resize(minWidth+random.IntN(130), minHeight+random.IntN(30))
		for range 60 {
			if st.press(keys[random.IntN(len(keys))]); st.quit {
				break
			}
			st.checkFrame()
			r := st.screen.review
			whole := r.session.Outlook(func(f *model.Finding) bool {
				return slices.ContainsFunc(r.board.Findings(), func(item *board.Item) bool { return item.Finding == f && item.Progress() == board.ByHand })
			}, nil)
			if got, want := r.outlook(), tallyOf(whole).plus(1, tally{decided: whole.Decided}); got != want {
				t.Fatalf("seed %d: the header counts %+v of %+v", seed, got, want)
			}
		}
	}
}

// estate is a review of 10,000 resources with three findings each.
func estate() *model.Session {
	session := &model.Session{Tool: model.Terraform}
	for i := range 10_000 {
		r := resource("aws_db_instance", fmt.Sprintf("shard[%d]", i),
			realChange("allocated_storage", model.EffectUpdate, model.NumberValue("50"), model.NumberValue("20")))
		for j := range 2 {
			r.Findings = append(r.Findings, neverRead(fmt.Sprintf("flag_%d", j)))
		}
		session.Resources = append(session.Resources, r)
	}
	return session
}

// BenchmarkKey is the time from a key to its frame with 10,000 resources. The
// work that a key leaves to the background is not counted.
func BenchmarkKey(b *testing.B) {
	for _, bench := range []struct{ name, before, keys string }{
		{"move", "", "j k"},
		{"ends", "", "G g"},
		{"decide-undo", "", "enter u"},
		{"filter", "/ flag_", "1 backspace"},
		{"regroup", "b b b b", "b"},
	} {
		b.Run(bench.name, func(b *testing.B) {
			st := open(b, estate()).resize(240, 70).press(strings.Fields(bench.before)...)
			keys, i := strings.Fields(bench.keys), 0
			for b.Loop() {
				st.hold().press(keys[i%len(keys)])
				i++
				b.StopTimer()
				st.release()
				b.StartTimer()
			}
		})
	}
}

// BenchmarkBulk counts, confirms and undoes a decision on 20,000 findings or more.
func BenchmarkBulk(b *testing.B) {
	for name, key := range map[string]string{"accept": "A", "suggestions": "E"} {
		b.Run(name, func(b *testing.B) {
			st := open(b, estate())
			for b.Loop() {
				st.press("G", key, "enter")
				b.StopTimer()
				st.sees("000/30000 decided").press("u")
				b.StartTimer()
			}
		})
	}
}

func BenchmarkOpen(b *testing.B) {
	session := estate()
	for b.Loop() {
		open(b, session).screen.View()
	}
}

// BenchmarkHugeValue is a key's redraw beside a 5 MB string and a list of 10,000 elements. Their
// comparison runs in the background and is not counted.
func BenchmarkHugeValue(b *testing.B) {
	elements := make([]model.Value, 10_000)
	for i := range elements {
		elements[i] = model.StringValue(fmt.Sprintf("10.%d.%d.0/24", i/256, i%256))
	}
	for name, live := range map[string]model.Value{"string": model.StringValue(strings.Repeat("word ", 1<<20)), "list": model.ListValue(elements...)} {
		b.Run(name, func(b *testing.B) {
			finding := realChange("big", model.EffectUpdate, live, model.NullValue())
			st := open(b, &model.Session{Tool: model.Terraform, Resources: []*model.Resource{resource("acme_thing", "a", finding)}})
			for b.Loop() {
				st.press("tab")
			}
		})
	}
}

func TestALongPathKeepsTheStepThatTellsItFromItsNeighbours(t *testing.T) {
	var findings []*model.Finding
	for _, name := range []string{"healthy_threshold", "unhealthy_threshold"} {
		f := realChange(name, model.EffectUpdate, model.NumberValue("5"), model.NumberValue("3"))
		f.Properties[0].Path = model.Path{}.Name("health_check").Index(0).Name(name)
		findings = append(findings, f)
	}
	session := &model.Session{Tool: model.Terraform, Resources: []*model.Resource{resource("aws_lb_target_group", "internal_backend", findings...)}}
	open(t, session).resize(60, 24).at("healthy_threshold 5 → 3").press("j").at("unhealthy_threshold 5 → 3")
}

func TestRowsOfModuleInstancesDiffer(t *testing.T) {
	session := &model.Session{Tool: model.Terraform}
	for _, address := range []string{
		`module.platform_services["eu-west-1-production-blue"].module.workers.aws_sqs_queue.this`,
		`module.platform_services["eu-west-2-production-blue"].module.workers.aws_sqs_queue.this`,
		"module.ci.aws_iam_role.this", "module.ci.aws_iam_policy.this",
	} {
		r := resource("", "this", realChange("description", model.EffectUpdate, model.StringValue("Made by hand"), model.NullValue()))
		r.Address, session.Resources = address, append(session.Resources, r)
	}
	open(t, session).at("west-1").press("j").at("west-2").press("j").at("ci/iam_role.this").press("j").at("ci/iam_policy.this")
}
