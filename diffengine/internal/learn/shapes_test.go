package learn

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/settle/diffengine/internal/catalog"
)

const sdkShell = `package main
import ("context"; "encoding/json"; "fmt"; "net/http"; "sync"; "time"; "os"; "crypto/rand";
	"bytes"; "encoding/binary"; "net"; "net/smtp"; "net/url"; "strings"; "syscall"; "github.com/google/uuid"; "example.com/other"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/retry"; "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema")
func Provider() *schema.Provider { return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_x": thing()}} }
func thing() *schema.Resource {
	r := &schema.Resource{Create: func(*schema.ResourceData, any) error { return nil }, Read: readThing, Update: updateThing, Schema: map[string]*schema.Schema{
		"a": {Type: schema.TypeBool, Optional: true}, "key": {Type: schema.TypeString, Optional: true}, "days": {Type: schema.TypeInt, Optional: true}}}
	WRAP
	return r
}
func readThing(d *schema.ResourceData, meta any) error {
	client := meta.(*other.Client)
	live, _ := client.GetThing(d.Id())
	READ
	return nil
}
func updateThing(d *schema.ResourceData, meta any) error {
	client := meta.(*other.Client)
	UPDATE
	return readThing(d, meta)
}
`

const frameworkShell = `package main
import ("context"; "encoding/json"; "reflect"; "strings"; "example.com/other"; "github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/resource"; "github.com/hashicorp/terraform-plugin-framework/resource/schema")
type acme struct{}
func (acme) DataSources(context.Context) []func() any { return nil }
func (acme) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { var r resource.Resource = &thing{eager: false}; WRAP; return r }}
}
type helper struct{ client *other.Client }
type thing struct{ helper; eager bool; store interface{ Persist(string) error } }
type model struct {
	ID types.String 'tfsdk:"id"'
	A types.Bool 'tfsdk:"a"'
	Key types.String 'tfsdk:"key"'
}
func (*thing) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) { resp.TypeName = "acme_x" }
func (*thing) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{"a": schema.BoolAttribute{Optional: true}, "key": schema.StringAttribute{Optional: true}}}
}
func (*thing) Create(context.Context, resource.CreateRequest, *resource.CreateResponse) {}
func (r *thing) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) { r.client.GetThing(); READ }
func (r *thing) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan, state model
	req.Plan.Get(ctx, &plan)
	req.State.Get(ctx, &state)
	UPDATE
	resp.State.Set(ctx, plan)
}
`

// shape is one way to write a provider. In its code an apostrophe stands for a backquote.
type shape struct{ name, update, read, wrap, more string }

func (s shape) learn(t *testing.T) *catalog.Facts {
	t.Helper()
	shell := sdkShell
	if strings.HasPrefix(s.name, "framework") {
		shell = frameworkShell
	}
	code := strings.NewReplacer("UPDATE", s.update, "READ", s.read, "WRAP", s.wrap).Replace(shell) + s.more
	files := "-- go.mod --\nmodule example.com/terraform-provider-acme\n-- main.go --\n" + strings.ReplaceAll(code, "'", "`")
	result, err := Source(t.Context(), folder(t, txtar.Parse([]byte(files))), "")
	if err != nil {
		t.Fatalf("%s: %v", s.name, err)
	}
	return cmp.Or(result.Types["acme_x"], &catalog.Facts{})
}

func TestShapesThatMayWrite(t *testing.T) {
	const api = "type api struct{ http *other.HTTP }\n"
	for _, s := range []shape{
		{
			name: "a helper refuses the change", update: `if err := check(d); err != nil { return err }`,
			more: `func check(d *schema.ResourceData) error { if d.HasChange("a") { return fmt.Errorf("fixed") }; return nil }`,
		},
		{
			name: "another build's file comes last", update: `platform(client)`,
			more: "func platform(c *other.Client) { c.RestartThing() }\n-- z.go --\n//go:build fips\n\npackage main\nfunc platform(any) {}\n" +
				"-- z_windows.go --\npackage main\nfunc platform(any) {}\n",
		},
		{
			name: "another build has the write", update: `platform(client)`,
			more: "func platform(any) {}\n-- z.go --\n//go:build enterprise\n\npackage main\nfunc platform(c *other.Client) { c.RestartThing() }\n",
		},
		{
			name: "another build switches the write on", update: `if enterprise() { client.RestartThing() }`,
			more: "func enterprise() bool { return false }\n-- z.go --\n//go:build enterprise\n\npackage main\nfunc enterprise() bool { return true }\n",
		},
		{name: "Read writes", read: `if live.Stale { client.UpdateThing(d.Id(), live) }`},
		{name: "Read writes beside Update", read: `client.RenewLease(d.Id())`, update: `client.PutThing(d.Id())`},
		{name: "Read saves the object", read: `live.Save()`},
		{name: "Read posts", read: `client.Call("POST", "/touch")`},
		{name: "Read acts on a change", read: `if d.HasChange("a") { client.Frobnicate() }`},
		{name: "Read acts on a value", read: `if d.Get("a").(bool) { client.Frobnicate() }`},
		{name: "Read's helper writes", read: `mend(client, live)`, more: `func mend(c *other.Client, live *other.Thing) { c.PutThing(live) }`},
		{name: "Read hands its data on", read: `other.Fill(d, client)`},
		{
			name: "Read with a switch", read: `readInto(d, client, false)`, update: `readInto(d, client, true)`,
			more: `func readInto(d *schema.ResourceData, c *other.Client, mend bool) { if mend { c.Frobnicate() } }`,
		},
		{name: "a getter that writes", update: `meta.(*api).getLease(d.Id())`, more: api + `func (a *api) getLease(id string) error { return a.http.Put(id) }`},
		{name: "a client in another module", update: `other.Frobnicate(d.Id())`},
		{name: "such a client, given a name", update: `other.Frobnicate(d.Get("key").(string))`},
		{name: "text to a connection", update: `fmt.Fprintf(client.Conn, "RESTART %s", d.Id())`},
		{name: "bytes to a connection", update: `binary.Write(client.Conn, binary.BigEndian, 1)`},
		{name: "a new connection", update: `conn, _ := net.Dial("tcp", "localhost:1"); fmt.Fprintln(conn, "RESTART")`},
		{name: "a signal", update: `syscall.Kill(1, syscall.SIGHUP)`},
		{name: "a mail", update: `smtp.SendMail("localhost:25", nil, "a", nil, nil)`},
		{name: "a weak word", update: `client.SendToQueue(d.Id())`},
		{name: "a noun that is a verb", update: `client.PublishList(d.Id())`},
		{name: "New creates", update: `client.Releases.New(d.Id())`},
		{name: "Append to the service", update: `client.Journal().Append(d.Id())`},
		{name: "delete, then add", update: `client.DeleteRules(d.Id()); client.AddRules(d.Id())`},
		{name: "a builder", update: `client.UpdateThing(d.Id()).WithA(d.Get("a").(bool)).Execute()`},
		{name: "a write by GET", update: `client.RpcGet("RestartThing", d.Id())`},
		{name: "creating what is missing", update: `if _, err := client.GetPolicy(); err != nil { err = client.Frobnicate(); return err }`},
		{name: "creating what is not found", update: `if _, err := client.GetPolicy(); err != nil { if other.IsGone(err) { return client.Frobnicate() }; return err }`},
		{name: "a reset", update: `client.ResetPassword(d.Id())`},
		{name: "switching on", update: `client.EnableThing(d.Id())`},
		{name: "a snapshot", update: `client.PutThing(d.Id(), d.Get("days")); client.CreateSnapshot(d.Id())`},
		{name: "a setter's constant", update: `client.SetState(d.Id(), "active")`},
		{name: "a library's constant", update: `client.PutThing(&other.Thing{State: other.StateActive})`},
		{name: "an empty list", update: `client.PutThing(&other.Thing{Members: []string{}})`},
		{name: "the clock", update: `client.PutThing(&other.Thing{Expires: time.Now().Add(time.Hour)})`},
		{name: "the machine", update: `client.PutThing(&other.Thing{Owner: os.Getenv("USER")})`},
		{name: "a new id", update: `client.PutThing(&other.Thing{Token: uuid.NewString()})`},
		{name: "random bytes", update: `b := make([]byte, 8); rand.Read(b); client.PutThing(&other.Thing{Key: fmt.Sprintf("%x", b)})`},
		{name: "a file that an attribute names", update: `b, _ := os.ReadFile(d.Get("key").(string)); client.PutThing(&other.Thing{Body: base64.StdEncoding.EncodeToString(b)})`},
		{name: "a file as a stream", update: `if path, ok := d.GetOk("key"); ok { f, _ := os.Open(path.(string)); client.PutThing(d.Id(), d.Get("days"), f) }`},
		{name: "a purge", update: `client.PutThing(d.Id(), d.Get("days")); client.PurgeCache(d.Id())`},
		{name: "a method as a callback", update: `retry.RetryContext(context.TODO(), 1, client.Frobnicate)`},
		{name: "once", update: `var once sync.Once; once.Do(client.Frobnicate)`},
		{name: "a global switch", update: `if eager { client.Frobnicate() }`, more: "var eager = false\nfunc configure() { eager = true }"},
		{name: "a global hook", update: `hook(client)`, more: "var hook = func(*other.Client) {}\nfunc init() { hook = other.Hook }"},
		{name: "global hooks", update: `for _, h := range hooks { h(client) }`, more: "var hooks = []func(any){}\nfunc init() { hooks = append(hooks, other.Hook) }"},
		{name: "an iterator", update: `for range func(yield func() bool) { client.Frobnicate() } {}`},
		{name: "a generic", update: `on(d, "a", func(v bool) { client.SetA(v) })`, more: `func on[T any](d *schema.ResourceData, k string, f func(T)) { if d.HasChange(k) { f(d.Get(k).(T)) } }`},
		{name: "a deferred closure", update: `dirty := false; defer func() { if dirty { client.PutThing() } }(); dirty = d.HasChange("a")`},
		{name: "a goroutine", update: `if d.HasChange("a") { go client.PutThing() }`},
		{
			name: "steps behind an interface", update: `for _, s := range []step{flag{client}} { if s.due(d) { s.run() } }`,
			more: "type step interface{ due(*schema.ResourceData) bool; run() }\ntype flag struct{ c *other.Client }\n" +
				"func (flag) due(d *schema.ResourceData) bool { return d.HasChange(\"a\") }\nfunc (f flag) run() { f.c.PutThing() }",
		},
		{name: "a wrapper", wrap: `inner := r.Update; r.Update = func(d *schema.ResourceData, m any) error { defer m.(*other.Client).RestartThing(); return inner(d, m) }`},
		{name: "a wrapper in another module", wrap: `r.Update = other.Audited(r.Update)`},
		{name: "a resource changed by another module", wrap: `other.Audit(r)`},
		{
			name: "CustomizeDiff", update: `if d.HasChange("key") { client.PutThing() }`,
			wrap: `r.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error { if d.HasChange("a") { d.SetNewComputed("key") }; return nil }`,
		},
		{name: "framework, an embedded helper", update: `r.look(plan)`, more: `func (h helper) look(m model) { if m.A.ValueBool() { h.client.PutThing() } }`},
		{name: "framework, an interface", update: `r.store.Persist(plan.ID.ValueString())`},
		{name: "framework, whole models", update: `if !reflect.DeepEqual(plan, state) { r.client.PutThing() }`},
		{name: "framework, raw values", update: `if !req.Plan.Raw.Equal(req.State.Raw) { r.client.PutThing() }`},
		{name: "framework, a generic", update: `if differs(plan.A, state.A) { r.client.PutThing() }`, more: `func differs[T interface{ Equal(any) bool }](a, b T) bool { return !a.Equal(b) }`},
		{name: "framework, Read writes", read: `r.client.RestartThing()`, update: `r.Read(ctx, resource.ReadRequest{State: resp.State}, &resource.ReadResponse{})`},
		{name: "framework, the next Read writes", read: `var m model; req.State.Get(ctx, &m); if m.A.ValueBool() { r.client.RestartThing() }`},
		{
			name: "framework, a configured switch", update: `if r.eager { r.client.Frobnicate() }`,
			more: `func (r *thing) Configure(_ context.Context, req resource.ConfigureRequest, _ *resource.ConfigureResponse) { r.eager = req.ProviderData.(*other.Client).Eager }`,
		},
		{
			name: "framework, ModifyPlan", update: `if due, _ := req.Private.GetKey(ctx, "due"); due != nil { r.client.PutThing() }`,
			more: "func (*thing) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {\n" +
				"var m model; req.Plan.Get(ctx, &m); if m.A.ValueBool() { resp.Private.SetKey(ctx, \"due\", nil) } }",
		},
		{
			name: "framework, a wrapper", wrap: `r = &audited{Resource: r}`,
			more: "type audited struct{ resource.Resource; c *other.Client }\n" +
				"func (a *audited) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) { a.Resource.Update(ctx, req, resp); a.c.RestartThing() }",
		},
	} {
		f := s.learn(t)
		a, known := f.Attributes["a"]
		if !known || a.Call != catalog.CallSends && a.Call != catalog.CallActs && (a.Call != catalog.CallUnknown || a.CallDetail == "") {
			t.Errorf("%s: the call is %q, and nothing says that it may write", s.name, a.Call)
		}
	}
}

func TestShapesThatAreSilent(t *testing.T) {
	for _, s := range []shape{
		{name: "plain"},
		{name: "Read builds its request", read: `req := client.NewRequest(); req.Header.Set("a", "b"); client.Things().Query(req); d.Set("a", d.Get("a"))`},
		{name: "a getter", update: `meta.(*api).getLease(d.Id())`, more: "type api struct{ http *other.HTTP }\nfunc (a *api) getLease(id string) error { return a.http.Call(\"GET\", id) }"},
		{name: "text to the log", update: `fmt.Fprintf(os.Stderr, "%s", client.Name)`},
		{name: "text to a builder", update: `var b strings.Builder; fmt.Fprint(&b, client.Name); fmt.Fprint(&b, d.Id())`},
		{name: "text to a buffer", update: `b := bytes.NewBufferString(client.Name); fmt.Fprint(b, d.Id()); c := new(bytes.Buffer); fmt.Fprint(c, client.Name); fmt.Fprint(c, 1)`},
		{name: "a read by POST", read: `client.Call("POST", "DescribeThing", d.Id())`},
		{name: "undoing after a failure", update: `if _, err := client.GetPolicy(); err != nil { client.Frobnicate(); return fmt.Errorf("no: %w", err) }`},
		{
			name: "a transport that logs in", read: `req, _ := http.NewRequest("GET", "/things", nil); meta.(*api).Do(req)`,
			more: "type api struct{ http *other.HTTP }\nfunc (a *api) Do(*http.Request) { a.http.Post(\"/login\") }",
		},
		{name: "a global that stays", update: `if eager { client.Frobnicate() }`, more: "var eager = false"},
		{name: "framework, guarded", update: `if !plan.Key.Equal(state.Key) { r.client.PutThing() }`},
	} {
		if a := s.learn(t).Attributes["a"]; a.Call != catalog.CallSilent {
			t.Errorf("%s: the call is %q: %s", s.name, a.Call, a.CallDetail)
		}
	}
}

func TestAnUnsetAttributeMayClear(t *testing.T) {
	const (
		plain   = `type body struct{ Key string 'json:"key"' }`
		omitted = `type body struct{ Key string 'json:"key,omitempty"' }`
		guarded = `var b body; if v, ok := d.GetOk("key"); ok { b.Key = v.(string) }; client.PutThing(b)`
	)
	for want, shapes := range map[string][]shape{
		"key": {
			{name: "an argument", update: `client.PutThing(d.Id(), d.Get("key").(string))`},
			{name: "a library's field", update: `client.PutThing(&other.Thing{Key: d.Get("key").(string)})`},
			{name: "a nested pointer", update: `client.PutThing(other.Thing{Auth: &other.Auth{Key: other.String(d.Get("key").(string))}})`},
			{name: "a map", update: `client.Put("/things", map[string]any{"key": d.Get("key")})`},
			{name: "JSON", update: `b, _ := json.Marshal(body{Key: d.Get("key").(string)}); client.Call("PUT", b)`, more: plain},
			{name: "a pointer that is not left out", update: `k := d.Get("key").(string); client.PutThing(body{&k})`, more: `type body struct{ Key *string 'json:"key,omitempty"' }`},
			{name: "a guarded field that is always encoded", update: guarded, more: plain},
			{name: "a fallback", update: `k := "none"; if v, ok := d.GetOk("key"); ok { k = v.(string) }; client.PutThing(other.Thing{Key: k})`},
			{name: "a made-up fallback", update: `k := d.Get("key").(string); if k == "" { k = uuid.NewString() }; client.PutThing(other.Thing{Key: k})`},
			{name: "a deletion", update: `live, _ := client.GetThing(d.Id()); client.PutThing(live); if d.Get("key").(string) == "" { client.DeleteKey(d.Id()) }`},
			{name: "a statement", update: `client.Exec(fmt.Sprintf("ALTER ROLE r PASSWORD %s", d.Get("key")))`},
			{name: "a builder", update: `client.UpdateThing(d.Id()).WithKey(d.Get("key").(string)).Execute()`},
			{name: "only for other changes", update: `if d.HasChangeExcept("key") { client.PutThing(d.Get("key")) }`},
			{name: "framework, a field", update: `r.client.PutThing(other.Thing{Key: plan.Key.ValueString()})`},
			{name: "framework, a null", update: `r.client.PutThing(body{plan.Key.ValueStringPointer()})`, more: `type body struct{ Key *string 'json:"key"' }`},
		},
		"days": {{name: "a number", update: `client.PutThing(other.Thing{Days: int64(d.Get("days").(int))})`}},
		"": {
			{name: "omitempty", update: `client.PutThing(body{Key: d.Get("key").(string)})`, more: omitted},
			{name: "guarded, omitempty", update: guarded, more: omitted},
			{name: "compared", update: `t := other.Thing{}; if k := d.Get("key").(string); k != "" { t.Key = &k }; client.PutThing(t)`},
			{name: "measured", update: `t := other.Thing{}; if k := d.Get("key").(string); len(k) > 0 { t.Key = &k }; client.PutThing(t)`},
			{name: "framework, a nil pointer", update: `r.client.PutThing(other.Thing{Key: plan.Key.ValueStringPointer()})`},
		},
	} {
		for _, s := range shapes {
			if f := s.learn(t); strings.Join(f.Clears, ",") != want || want == "" && !slices.Contains(f.Resends, "key") {
				t.Errorf("%s: resends %v and clears %v, want it to clear %q", s.name, f.Resends, f.Clears, want)
			}
		}
	}
}

func TestAFieldThatIsLeftOutOrTheServicesOwnClearsNothing(t *testing.T) {
	s := shape{
		update: `client.PutThing(d.Id(), &body{Days: d.Get("days").(int)})`,
		more: `type body struct{ Days int 'json:"days"'; Owner string 'json:"owner,omitempty"'; Note string 'json:"-"'
			ID string 'json:"id"'; Made string 'json:"created_at"' }`,
	}
	if a := s.learn(t).Attributes["a"]; a.Call != catalog.CallRestates {
		t.Errorf("the call is %q: %s", a.Call, a.CallDetail)
	}
}

func TestTheAnswerIsNoPartOfTheRequest(t *testing.T) {
	for _, update := range []string{
		`var out answer; client.Put(d.Id(), &other.Thing{Days: d.Get("days").(int)}, &out)`,
		`client.Write(d.Id(), map[string]any{"days": d.Get("days")}, &answer{}, nil)`,
		`client.Request().SetBody(d.Get("days")).SetResult(&answer{}).SetError(&answer{}).Put(d.Id())`,
	} {
		s := shape{update: update, more: `type answer struct{ Owner string 'json:"owner"' }`}
		if a := s.learn(t).Attributes["a"]; a.Call != catalog.CallRestates {
			t.Errorf("%s: the call is %q: %s", update, a.Call, a.CallDetail)
		}
	}
}

func TestAnExceptedAttributeIsSilentThoughOthersAct(t *testing.T) {
	f := shape{update: `if d.HasChangesExcept("a") { client.RestartThing(d.Id()) }`}.learn(t)
	if a := f.Attributes["a"]; f.Update != catalog.UpdateActs || a.Call != catalog.CallSilent {
		t.Errorf("the update is %q, and the call %q", f.Update, a.Call)
	}
}

func TestWritesThatRepeatNothing(t *testing.T) {
	const unfilled = `type body struct{ Days int 'json:"days"'; Owner string 'json:"owner"' }`
	for _, s := range []shape{
		{name: "a creation", update: `client.CreateThing(&other.Thing{Days: d.Get("days").(int)})`},
		{name: "a creation of what is missing", update: `if live, _ := client.GetThing(d.Id()); live == nil { client.Things.Create(d.Id()) }`},
		{name: "a creation by name", update: `client.RpcPost("CreateThing", d.Id())`},
		{name: "a setting in a field", update: `client.PutThing(d.Id(), &other.Thing{Tier: client.DefaultTier})`},
		{name: "a setting as an argument", update: `client.PutThing(d.Id(), client.DefaultTier)`},
		{name: "a setting in a list", update: `client.PutThing(d.Id(), map[string]any{"admins": []any{other.String(client.Login)}})`},
		{name: "a setting as a fallback", update: `k := d.Get("key").(string); if k == "" { k = client.Key }; client.PutThing(other.Thing{Key: k})`},
		{name: "a setting in a text", update: `client.PutThing(other.Thing{Note: fmt.Sprintf("%s by %s", d.Get("key"), client.Login)})`},
		{name: "a setting in JSON", update: `b, _ := json.Marshal(map[string]any{"tier": client.Tier}); client.Call("PUT", d.Id(), bytes.NewReader(b))`},
		{name: "a sum", update: `client.PutThing(d.Id(), &other.Thing{Serial: other.Int(int64(d.Get("days").(int) + 1))})`},
		{name: "a product as an argument", update: `client.PutThing(d.Id(), d.Get("days").(int)*2)`},
		{name: "a longer list", update: `live, _ := client.GetThing(d.Id()); client.PutThing(other.Thing{Owners: append(live.Owners, d.Get("key").(string))})`},
		{name: "a longer list in the live object", update: `live, _ := client.GetThing(d.Id()); live.Owners = append(live.Owners, d.Get("key").(string)); client.PutThing(live)`},
		{
			name: "a zero for what the program leaves out", wrap: `r.Schema["days"].Computed = true`, read: `d.Set("days", live.Days)`,
			update: `n := int64(0); if r := d.GetRawConfig().GetAttr("days"); !r.IsNull() { n, _ = r.AsBigFloat().Int64() }; client.PutThing(other.Thing{Key: d.Get("key"), Days: n})`,
		},
		{name: "a joined text", update: `client.PutThing(d.Id(), other.Thing{Name: d.Get("zone").(string) + "-" + d.Get("key").(string)})`},
		{name: "a prefixed text", update: `client.PutThing(d.Id(), other.Thing{Note: other.String(fmt.Sprintf("managed: %s", d.Get("key")))})`},
		{name: "a recased text", update: `client.PutThing(d.Id(), map[string]any{"label": strings.ToLower(d.Get("key").(string))})`},
		{name: "framework, a recased text", update: `r.client.PutThing(other.Thing{Key: strings.ToUpper(plan.Key.ValueString())})`},
		{name: "a live count", update: `live, _ := client.GetThing(d.Id()); client.PutThing(other.Thing{Serial: fmt.Sprintf("%d", live.Serial+1)})`},
		{name: "a count in the live object", update: `live, _ := client.GetThing(d.Id()); live.Serial++; client.PutThing(live)`},
		{name: "a setting in the live object", update: `live, _ := client.GetThing(d.Id()); live.Spec.Tier = client.Tier; client.PutThing(live)`},
		{name: "a live switch, turned", update: `live, _ := client.GetThing(d.Id()); client.PutThing(other.Thing{On: !live.On})`},
		{name: "a field that nothing fills", update: `client.PutThing(d.Id(), &body{Days: d.Get("days").(int)})`, more: unfilled},
		{name: "a field that nothing fills, in JSON", update: `b, _ := json.Marshal(body{Days: d.Get("days").(int)}); client.Call("PUT", d.Id(), bytes.NewReader(b))`, more: unfilled},
		{name: "an empty body", update: `client.PutThing(context.TODO(), d.Id(), &body{})`, more: unfilled},
		{name: "an empty body before the answer", update: `client.Put(d.Id(), &body{}, &body{})`, more: unfilled},
		{name: "a body after options", update: `client.PutThing(other.Options{ID: d.Id()}, &body{Days: d.Get("days").(int)})`, more: unfilled},
		{name: "Read writes", read: `client.RenewLease(d.Id())`},
		{name: "Read writes beside Update", read: `client.RenewLease(d.Id())`, update: `client.PutThing(d.Id())`},
		{name: "framework, a setting", update: `r.client.PutThing(other.Thing{Key: plan.Key.ValueString(), Tier: r.client.Tier})`},
	} {
		if f := s.learn(t); f.Update != catalog.UpdateActs {
			t.Errorf("%s: the update is %q, and the call %q", s.name, f.Update, f.Attributes["a"].Call)
		}
	}
}

func TestShapesThatRestate(t *testing.T) {
	for _, update := range []string{
		`client.PutThing(&other.Thing{ID: d.Id(), Days: d.Get("days"), ClientToken: uuid.NewString()})`,
		`ctx, _ := context.WithDeadline(context.TODO(), time.Now().Add(time.Hour)); client.PutThing(ctx, d.Id(), d.Get("days"))`,
		`client.Update("things", d.Id(), d.Get("days"))`,
		`live, _ := client.GetThing(d.Id()); if !live.Has(d.Get("key")) { live.Owners = append(live.Owners, d.Get("key").(string)) }; client.PutThing(live)`,
		`client.PutThing(d.Id(), other.Thing{TTL: fmt.Sprintf("%ds", d.Get("days")), Key: fmt.Sprintf("%v", d.Get("key"))})`,
		`client.PutThing(other.Thing{Name: fmt.Sprintf("zones/%s/things/%s", d.Get("zone"), d.Id()), Days: d.Get("days")})`,
		`ctx, _ := context.WithTimeout(context.TODO(), 2*time.Minute); client.SetReadTimeout(2 * time.Minute); client.PutThing(ctx, d.Id(), d.Get("days"))`,
		`client.CreateOrUpdateThing(d.Id(), other.Thing{Days: d.Get("days").(int)})`,
		`other.Update(client.ThingsClient, client.OrgID, d.Id(), other.Thing{Project: client.Default, Key: d.Get("key").(string)})`,
		`client.Put(fmt.Sprintf("%s/things/%s", client.Base, d.Id()), other.Thing{Timeout: d.Get("days").(int) * 24})`,
		`live, _ := client.GetThing(d.Id()); live.Days = d.Get("days").(int); client.PutThing(live)`,
		`client.Request().SetHeader("Accept", "text").Put(d.Id(), d.Get("days"))`,
		`client.PutThing(d.Id(), other.Login{Days: d.Get("days"), Scopes: []string{"all"}})`,
		`if d.Get("days").(int) > 1 { client.PutThing(other.Thing{Term: other.TermLong}) }`,
		`ids := []string{}; for _, id := range d.Get("key").([]any) { ids = append(ids, id.(string)) }; client.PutThing(other.Thing{IDs: ids, ForceSendFields: []string{"IDs"}})`,
	} {
		if a := (shape{update: update}).learn(t).Attributes["a"]; a.Call != catalog.CallRestates {
			t.Errorf("%s: the call is %q: %s", update, a.Call, a.CallDetail)
		}
	}
}

func TestASwitchThatSetsOffAWriteActs(t *testing.T) {
	const force = `r.Schema["force"] = &schema.Schema{Type: schema.TypeBool, Optional: true}`
	for update, want := range map[string]catalog.Call{
		`if d.HasChange("force") { client.OrderThing(d.Id()); client.PutThing(d.Id()) }`:                 catalog.CallActs,
		`if d.Get("force").(bool) { client.Reboot(d.Id()) }`:                                             catalog.CallActs,
		`client.PutThing(d.Id(), d.Get("days")); if d.Get("force").(bool) { client.CreateKey(d.Id()) }`:  catalog.CallActs,
		`client.PutThing(d.Id(), d.Get("days")); if d.Get("force").(bool) { client.AwaitThing(d.Id()) }`: catalog.CallSends,
		`for k := range thing().Schema { if d.HasChange(k) { client.PutThing(d.Get("force")) } }`:        catalog.CallSends,
		`client.PutThing(d.Id(), d.Get("force").(bool))`:                                                 catalog.CallSends,
		`if d.HasChange("days") { client.PutThing(d.Id(), d.Get("force").(bool)) }`:                      catalog.CallSilent,
		`f := d.Get("force").(bool); client.PutThing(d.Id()); if f { client.GetThing(d.Id()) }`:          catalog.CallSends,
	} {
		if a := (shape{update: update, wrap: force}).learn(t).Attributes["force"]; a.Call != want {
			t.Errorf("%s: the call is %q, want %q", update, a.Call, want)
		}
	}
}

func TestABlockThatIsReadInPartIsResent(t *testing.T) {
	const block = `r.Schema["auth"] = &schema.Schema{Type: schema.TypeList, Optional: true, Elem: &schema.Resource{Schema: map[string]*schema.Schema{
		"user": {Type: schema.TypeString, Optional: true}, "word": {Type: schema.TypeString, Optional: true}}}}`
	for read, want := range map[string]bool{
		`d.Set("auth", []any{map[string]any{"user": live.User}})`:                                                         true,
		`d.Set("auth", []any{map[string]any{"user": live.User, "word": d.Get("auth.0.word")}})`:                           true,
		`d.Set("auth", flatten(live.Auth))`:                                                                               true,
		`d.Set("auth", []any{map[string]any{"user": live.User, "word": live.Word}})`:                                      false,
		`m := map[string]any{"user": live.User}; if live.Has { m["word"] = "x" }; d.Set("auth", []any{m})`:                false,
		`s := schema.NewSet(nil, []any{}); s.Add(map[string]any{"user": live.User, "word": live.Word}); d.Set("auth", s)`: false,
		`d.Set("auth", live.Auth)`: false,
	} {
		f := shape{
			wrap: block, read: read, update: `client.PutThing(d.Id(), d.Get("auth"))`,
			more: `func flatten(a *other.Auth) []any { if a == nil { return nil }; return []any{map[string]any{"user": a.User}} }`,
		}.learn(t)
		if slices.Contains(f.Resends, "auth") != want {
			t.Errorf("%s: resends %v", read, f.Resends)
		}
	}
	guarded := shape{
		wrap: block, read: `d.Set("auth", []any{map[string]any{"user": live.User}})`,
		update: `if a := d.Get("auth"); d.HasChange("auth") { client.PutAuth(a) }; client.PutThing(d.Id())`,
	}
	if f := guarded.learn(t); slices.Contains(f.Resends, "auth") {
		t.Errorf("a block that is sent only when it changes: resends %v", f.Resends)
	}
}
