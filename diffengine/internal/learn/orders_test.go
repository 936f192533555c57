package learn

import (
	"testing"

	"example.com/settle/diffengine/internal/catalog"
)

const (
	put    = `client.PutThing(d.Id(), d.Get("days")); `
	zone   = `r.Schema["zone"] = &schema.Schema{Type: schema.TypeString, Required: true, ForceNew: true}`
	ownAPI = `type api struct{ http *other.HTTP }
func (a *api) ShowBanner(id string) error { return a.http.Announce(id) }
func (a *api) ListRules(id string) ([]any, error) { return a.http.ListAll(id) }
func (a *api) Wake(id string) error { _, err := a.send("PUT", "/things/"+id+"/power", nil); return err }
func (a *api) Store(id string, body any) error { _, err := a.send("PUT", "/things/"+id, body); return err }
func (a *api) send(method, path string, body any) (*http.Response, error) {
	b, _ := json.Marshal(body)
	req, err := http.NewRequest(method, path, bytes.NewReader(b))
	if err != nil { return nil, err }
	return a.http.Do(req)
}
func fetch(c *other.Client, id string) (any, error) { return c.FetchUpstream(id) }
`
)

func callOf(t *testing.T, update string) catalog.Attribute {
	t.Helper()
	return shape{name: update, update: update, wrap: zone, more: ownAPI}.learn(t).Attributes["a"]
}

func TestACallIsNoReadIfNothingComesOfIt(t *testing.T) {
	for _, update := range []string{
		`client.ReadOnly(d.Id(), true)`,
		`if err := client.FetchUpstream(d.Id()); err != nil { return err }`,
		`_, _, err := client.Lists.ListSubscribe(context.TODO(), d.Id()); if err != nil { return err }`,
		`_, err := client.FetchUpstream(&other.Input{ID: d.Id()}); if err != nil { return err }`,
		`if err := client.GetWell(d.Id()); err != nil { return err }`,
		`return client.ShowBanner(d.Id())`,
		`return diag.FromErr(client.ToStandby(d.Id()))`,
		`defer client.SearchReindex(d.Id())`,
		`go client.FindAndFix(d.Id())`,
		`var err = client.FetchUpstream(d.Id()); if err != nil { return err }`,
		`if client.FetchUpstream(d.Id()) != nil { return fmt.Errorf("no") }`,
		`_, err := client.Mirrors.Fetch(d.Id()).Context(context.TODO()).Do(); if err != nil { return err }`,
		`err := other.Fetch(client, d.Id()); if err != nil { return err }`,
		`repo, _ := client.GetThing(d.Id()); if err := repo.FetchUpstream(); err != nil { return err }`,
		`if _, err := fetch(client, d.Id()); err != nil { return err }`,
		`if err := meta.(*api).ShowBanner(d.Id()); err != nil { return err }`,
		`retry.RetryContext(context.TODO(), 1, func() *retry.RetryError { return retry.NonRetryableError(client.FetchUpstream(d.Id())) })`,
	} {
		if a := callOf(t, update); a.Call != catalog.CallUnknown || a.CallDetail == "" {
			t.Errorf("%s: the call is %q", update, a.Call)
		}
	}
}

func TestReadsAndChecksAreSilent(t *testing.T) {
	for _, update := range []string{
		`rules, err := client.FetchRules(d.Id()); if err != nil { return err }; d.Set("key", rules.Key)`,
		`var out other.Rules; if err := client.FetchRules(d.Id(), &out); err != nil { return err }; d.Set("key", out.Key)`,
		`client.ListPages(d.Id(), func(page any) { d.Set("key", page) })`,
		`if _, err := client.DescribeZone(d.Get("zone")); err != nil { return err }`,
		`if err := client.GetThing(d.Id()); err != nil { return err }`,
		`if _, err := client.ThingExists(d.Id()); err != nil { return err }`,
		`client.Logger.Infof("updating %s", d.Id())`,
		`rules, _ := meta.(*api).ListRules(d.Id()); d.Set("key", rules)`,
	} {
		if a := callOf(t, update); a.Call != catalog.CallSilent {
			t.Errorf("%s: the call is %q: %s", update, a.Call, a.CallDetail)
		}
	}
}

func TestACallWithoutValuesIsAnOrder(t *testing.T) {
	for _, update := range []string{
		`client.UpdateThing(d.Id())`,
		`client.UpdateFirmware(d.Get("zone").(string), d.Id())`,
		`days := d.Get("days"); client.PutThing(d.Id(), days); client.UpdateFirmware(&other.Input{Zone: other.String(d.Get("zone").(string)), ID: d.Id()})`,
		put + `client.RefreshToken(d.Id())`,
		put + `client.Reimage(d.Get("zone").(string), d.Id())`,
		put + `client.Vacuum()`,
		put + `client.Lock(d.Id())`,
		put + `client.ReadOnly(d.Id(), true)`,
		put + `token, err := client.RefreshToken(d.Id()); if err != nil { return err }; d.Set("key", token)`,
		put + `op, err := client.Instances.Reimage(client.Project, d.Id()).Do(); if err != nil { return err }; op.Wait()`,
		put + `if err := other.Reimage(client, d.Id()).ExtractErr(); err != nil { return err }`,
		put + `if err := client.Upgrade(d.Id()).Wait(); err != nil { return err }`,
		put + `if err := client.BeginReimageAndWait(d.Id()); err != nil { return err }`,
		put + `if err := client.Things(d.Id()).Resync(context.TODO()); err != nil { return err }`,
		put + `_, _, err := client.API.ResendInvite(context.TODO(), d.Id()).Execute(); if err != nil { return err }`,
		put + `parts := strings.Split(d.Id(), "/"); client.Evict(parts[0], parts[1])`,
		put + `id, _ := other.ParseThingID(d.Id()); client.ReimageThenPoll(context.TODO(), *id)`,
		put + `live, _ := client.GetThing(d.Id()); client.Rollback(live.ID)`,
		put + `live, _ := client.GetThing(d.Id()); client.Rollback(live.Name)`,
		put + `live, _ := client.GetThing(d.Id()); live.Rollback()`,
		put + `keys, _ := client.ListKeys(d.Id()); for _, k := range keys { client.Expire(d.Id(), k.ID) }`,
		put + `if d.Get("key").(string) != "" { client.Reissue(d.Id()) }`,
		put + `client.RemoveMembers(d.Id())`,
		put + `client.Exec("FLUSH PRIVILEGES")`,
		put + `client.Put(fmt.Sprintf("/zones/%s/things/%s/lease", d.Get("zone"), d.Id()), nil)`,
		put + `meta.(*api).Wake(d.Id())`,
		`client.PutThing(d.Id(), &other.Thing{})`,
		`client.PutThing(d.Id(), map[string]any{"zone": d.Get("zone")})`,
	} {
		if a := callOf(t, update); a.Call != catalog.CallActs {
			t.Errorf("%s: the call is %q: %s", update, a.Call, a.CallDetail)
		}
	}
}

func TestWritesOfOwnValuesRestate(t *testing.T) {
	for _, update := range []string{
		`patch := &other.Patch{ID: d.Id()}; if d.HasChange("days") { patch.Days = d.Get("days") }; client.UpdateThing(patch)`,
		`_, _, err := client.API.UpdateThing(context.TODO(), d.Id()).Body(other.Thing{Days: d.Get("days")}).Execute(); if err != nil { return err }`,
		`_, err := other.Update(client, d.Id(), other.Opts{Days: d.Get("days")}).Extract(); if err != nil { return err }`,
		`op, err := client.UpdateThing(d.Id(), d.Get("days")); if err != nil { return err }; if err := op.Wait(); err != nil { return err }`,
		`things, err := client.ThingsClient(d.Get("zone")); if err != nil { return err }; things.Update(d.Id(), d.Get("days"))`,
		`live, _ := client.GetThing(d.Id()); client.PutThing(d.Id(), live.Spec)`,
		`meta.(*api).Store(d.Id(), map[string]any{"days": d.Get("days")})`,
		put + `client.WaitUntilReady(d.Id())`,
		put + `db, _ := other.Open(client, d.Id()+"?ssl"); tx, err := db.Begin(); if err != nil { return err }; tx.Exec(d.Get("days"))`,
		put + `client.WaitForDisksAndNetwork(d.Id())`,
		put + `_, cancel := context.WithTimeout(context.TODO(), client.Timeout); defer cancel()`,
		put + `if err := client.ValidateAuth(); err != nil { return err }`,
		put + `release, err := client.ReleaseInfo(d.Id()); if err != nil { return err }; d.Set("key", release)`,
		put + `go other.SendUsageUpdate(context.TODO(), client)`,
		put + `if d.Get("days").(int) > 0 { client.EnableExpiry(d.Id()) } else { client.DisableExpiry(d.Id()) }`,
	} {
		if a := callOf(t, update); a.Call != catalog.CallRestates {
			t.Errorf("%s: the call is %q: %s", update, a.Call, a.CallDetail)
		}
	}
}
