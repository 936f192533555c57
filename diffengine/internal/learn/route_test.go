package learn

import (
	"testing"

	"example.com/settle/diffengine/internal/catalog"
)

func TestARequestIsJudgedByItsPath(t *testing.T) {
	const api = "type api struct{ base string }\n" +
		"func (a *api) do(method, path string) { req, _ := http.NewRequest(method, a.base+path, nil); http.DefaultClient.Do(req) }"
	for update, want := range map[string]catalog.Call{
		`meta.(*api).do("POST", "/things/"+d.Id()+"/restart")`:                                           catalog.CallActs,
		`client.Call("PUT", fmt.Sprintf("/things/%s/rotate-key?wait=1", d.Id()))`:                        catalog.CallActs,
		`client.Post("/things/" + d.Id() + ":reindex")`:                                                  catalog.CallActs,
		`client.Post("/things/"+d.Id()+"/versions/", d.Get("days"))`:                                     catalog.CallActs,
		`client.Send(other.Request{Method: "POST", Path: "/things/"+d.Id()+"/apply"})`:                   catalog.CallActs,
		`http.Post(client.Base+"/purge", "", nil)`:                                                       catalog.CallActs,
		`meta.(*api).do("POST", "/things/"+d.Id())`:                                                      catalog.CallActs,
		`client.Post("/things/"+d.Id(), d.Get("days"))`:                                                  catalog.CallRestates,
		`client.Post("/things/"+d.Id()+"/settings", d.Get("days"))`:                                      catalog.CallRestates,
		`client.Post("/mounts/"+d.Id()+"/tune", d.Get("days"))`:                                          catalog.CallRestates,
		`client.Post("/realms/"+d.Id()+"/openid-connect/token"); client.PutThing(d.Id(), d.Get("days"))`: catalog.CallRestates,
		`client.Put("/things/"+d.Id()+"/quota", d.Get("days"))`:                                          catalog.CallRestates,
		`client.Put("/things/"+d.Id()+"/deployment", d.Get("days"))`:                                     catalog.CallRestates,
		`client.Call("PUT", fmt.Sprintf("%s/restart-policies/%s", client.Base, d.Id()), d.Get("days"))`:  catalog.CallRestates,
	} {
		if a := (shape{update: update, more: api}).learn(t).Attributes["a"]; a.Call != want {
			t.Errorf("%s: the call is %q, want %q: %s", update, a.Call, want, a.CallDetail)
		}
	}
}

func TestAnOrderCountsWhereverItStands(t *testing.T) {
	const api = "type api struct{ base string }\n" +
		"func (a *api) do(method, path string) { req, _ := http.NewRequest(method, a.base+path, nil); http.DefaultClient.Do(req) }"
	for update, want := range map[string]catalog.Call{
		`client.ContainerRestart(d.Id())`:                                                                   catalog.CallActs,
		`client.SnapshotCreateWithContext(d.Id())`:                                                          catalog.CallActs,
		`client.GetOrCreateKey(d.Id())`:                                                                     catalog.CallActs,
		`client.UpdateAndRotate(d.Id())`:                                                                    catalog.CallActs,
		`client.UpdateOrCreateThing(d.Id(), d.Get("days"))`:                                                 catalog.CallRestates,
		`client.UpdateAutoRestart(d.Id(), d.Get("days"))`:                                                   catalog.CallRestates,
		`client.GetOrCreateMutex(d.Id()).Lock(); client.PutThing(d.Id(), d.Get("days"))`:                    catalog.CallRestates,
		`client.ContainerUpdate(d.Id(), d.Get("days"))`:                                                     catalog.CallRestates,
		`meta.(*api).do("GET", "/things/"+d.Id()+"/restart")`:                                               catalog.CallUnknown,
		`meta.(*api).do("GET", "/api?command=rebootMachine&id="+d.Id())`:                                    catalog.CallUnknown,
		`http.Get("https://example.com/api?command=rebootMachine&id="+d.Id())`:                              catalog.CallUnknown,
		`v := url.Values{}; v.Set("Action", "RebootMachine"); http.Get("https://example.com/?"+v.Encode())`: catalog.CallUnknown,
		`v := url.Values{}; v.Set("Action", "ListMachines"); http.Get("https://example.com/?"+v.Encode())`:  catalog.CallSilent,
		`client.PutThing(d.Id(), d.Get("days")); client.Publish(d.Id())`:                                    catalog.CallActs,
		`client.PutThing(d.Id(), d.Get("days")); client.RunJob(d.Id())`:                                     catalog.CallActs,
		`client.PutThing(d.Id(), d.Get("days")); client.ApplyChanges()`:                                     catalog.CallActs,
		`client.Limit.Acquire(context.TODO()); client.PutThing(d.Id(), d.Get("days"))`:                      catalog.CallRestates,
		`client.ApplyThing(d.Id(), d.Get("days"))`:                                                          catalog.CallRestates,
		`tx, _ := client.Begin(); tx.Exec(d.Id(), d.Get("days")); tx.Commit()`:                              catalog.CallRestates,
		`meta.(*api).do("GET", "/api?command=listMachines&id="+d.Id())`:                                     catalog.CallSilent,
	} {
		if a := (shape{update: update, more: api}).learn(t).Attributes["a"]; a.Call != want {
			t.Errorf("%s: the call is %q, want %q: %s", update, a.Call, want, a.CallDetail)
		}
	}
}

func TestAConstantCountsHoweverItGetsIntoTheRequest(t *testing.T) {
	const live = `live, _ := client.GetThing(d.Id()); live.Days = d.Get("days"); `
	for update, want := range map[string]catalog.Call{
		live + `live.Enabled = true; client.UpdateThing(live)`:                     catalog.CallActs,
		live + `live.Enabled = true; live.Save()`:                                  catalog.CallActs,
		`r := other.NewThing(); r.SetEnabled(true); client.UpdateThing(d.Id(), r)`: catalog.CallActs,
		live + `live.RetryPolicy = &other.Policy{Attempts: 3}; live.Save()`:        catalog.CallRestates,
		live + `live.Save()`: catalog.CallRestates,
		live + `if d.Get("days").(int) > 0 { live.Expires = true }; live.Save()`:         catalog.CallRestates,
		`r := other.NewThing(); r.SetDays(d.Get("days")); client.UpdateThing(d.Id(), r)`: catalog.CallRestates,
	} {
		if a := (shape{update: update}).learn(t).Attributes["a"]; a.Call != want {
			t.Errorf("%s: the call is %q, want %q: %s", update, a.Call, want, a.CallDetail)
		}
	}
}
