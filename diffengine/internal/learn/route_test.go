package learn

import (
	"testing"

	"example.com/settle/diffengine/internal/catalog"
)

func TestARequestIsJudgedByItsPath(t *testing.T) {
	const api = "type api struct{ base string }\n" +
		"func (a *api) do(method, path string) { req, _ := http.NewRequest(method, a.base+path, nil); http.DefaultClient.Do(req) }"
	for update, want := range map[string]catalog.Call{
		`meta.(*api).do("POST", "/things/"+d.Id()+"/restart")`:                            catalog.CallActs,
		`client.Call("PUT", fmt.Sprintf("/things/%s/rotate-key?wait=1", d.Id()))`:         catalog.CallActs,
		`client.Post("/things/" + d.Id() + ":reindex")`:                                   catalog.CallActs,
		`client.Post("/things/"+d.Id()+"/versions/", d.Get("days"))`:                      catalog.CallActs,
		`client.Send(other.Request{Method: "POST", Path: "/things/"+d.Id()+"/apply"})`:    catalog.CallActs,
		`http.Post(client.Base+"/purge", "", nil)`:                                        catalog.CallActs,
		`meta.(*api).do("POST", "/things/"+d.Id())`:                                       catalog.CallRestates,
		`client.Post("/things/"+d.Id()+"/settings", d.Get("days"))`:                       catalog.CallRestates,
		`client.Post("/mounts/"+d.Id()+"/tune", d.Get("days"))`:                           catalog.CallRestates,
		`client.Post("/realms/"+d.Id()+"/openid-connect/token"); client.PutThing(d.Id())`: catalog.CallRestates,
		`client.Put("/things/"+d.Id()+"/quota", d.Get("days"))`:                           catalog.CallRestates,
		`client.Put("/things/"+d.Id()+"/deployment", d.Get("days"))`:                      catalog.CallRestates,
		`client.Call("PUT", fmt.Sprintf("%s/restart-policies/%s", client.Base, d.Id()))`:  catalog.CallRestates,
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
		`client.ContainerRestart(d.Id())`:                                catalog.CallActs,
		`client.SnapshotCreateWithContext(d.Id())`:                       catalog.CallActs,
		`client.GetOrCreateKey(d.Id())`:                                  catalog.CallActs,
		`client.UpdateAndRotate(d.Id())`:                                 catalog.CallActs,
		`client.UpdateOrCreateThing(d.Id(), d.Get("days"))`:              catalog.CallRestates,
		`client.UpdateAutoRestart(d.Id(), d.Get("days"))`:                catalog.CallRestates,
		`client.GetOrCreateMutex(d.Id()); client.PutThing(d.Id())`:       catalog.CallRestates,
		`client.ContainerUpdate(d.Id(), d.Get("days"))`:                  catalog.CallRestates,
		`meta.(*api).do("GET", "/things/"+d.Id()+"/restart")`:            catalog.CallUnknown,
		`meta.(*api).do("GET", "/api?command=rebootMachine&id="+d.Id())`: catalog.CallUnknown,
		`meta.(*api).do("GET", "/api?command=listMachines&id="+d.Id())`:  catalog.CallSilent,
	} {
		if a := (shape{update: update, more: api}).learn(t).Attributes["a"]; a.Call != want {
			t.Errorf("%s: the call is %q, want %q: %s", update, a.Call, want, a.CallDetail)
		}
	}
}
