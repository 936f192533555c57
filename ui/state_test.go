package ui

import (
	"testing"

	"example.com/settle/model"
)

func stack(t testing.TB) *model.Session {
	entry := func(typ, name, parent, outputs string, dependencies ...string) *model.Resource {
		return &model.Resource{
			Address: "urn:pulumi:prod::shop::" + typ + "::" + name, Type: typ, Name: name, Action: model.ActionNone,
			State: &model.StateEntry{
				ID: name + "-1", Parent: parent, ProviderVersion: "6.1.0", Dependencies: dependencies,
				Provider: "urn:pulumi:prod::shop::pulumi:providers:aws::default_6_1_0::1234",
				Inputs:   value(t, `{"name": "`+name+`"}`), Outputs: value(t, outputs),
			},
		}
	}
	root := entry("pulumi:pulumi:Stack", "shop-prod", "", `{}`)
	vpc := entry("aws:ec2/vpc:Vpc", "main", root.Address, `{"cidrBlock": "10.42.0.0/16"}`)
	bucket := entry("aws:s3/bucket:Bucket", "logs", root.Address, `{"region": "eu-west-1"}`, vpc.Address)
	bucket.Findings = []*model.Finding{neverRead("forceDestroy")}
	return &model.Session{Tool: model.Pulumi, StateOnly: true, Resources: []*model.Resource{root, vpc, bucket}}
}

func TestWalkingAState(t *testing.T) {
	st := open(t, stack(t)).resize(80, 40).at("logs").press("g").sees("> ▾ shop-prod", "main aws:ec2/vpc:Vpc", "logs aws:s3/bucket:Bucket ! 1 finding")
	st.press("j").sees("id main-1", "provider aws (default_6_1_0) 6.1.0", "Dependents logs", `Inputs name: "main"`, `Outputs cidrBlock: "10.42.0.0/16"`)
	st.press("left", "left").sees("> ▸ shop-prod", "1 finding").lacks("aws:ec2/vpc")
	st.press("/", "10.42", "enter").sees("shop-prod", "> main").lacks("! 1 finding")
	st.press("esc", "right", "n", "enter").sees("Ephemeral setting (1)", "state null")
	st.press("a", "esc").sees("1/1 decided", "> logs aws:s3/bucket:Bucket decided")
}

func TestOneKeyLeadsFromAFindingToItsState(t *testing.T) {
	session := shop()
	open(t, session).press("t").sees("pass --state FILE")

	session.Resources[0].State = &model.StateEntry{ID: "logs"}
	session.Resources[2].State = &model.StateEntry{ID: "db-1", Parent: "module.app.module.data", Outputs: value(t, `{"port": 5432}`)}
	st := open(t, session).press("j", "t").sees("▾ module.app ▾ module.data > ledger", "id db-1", "port: 5432")
	st.press("t").at("allocated_storage")
	st.goTo("zone").press("t").sees("private has no state entry yet")
}

func TestParentsThatFormARingAreStillListed(t *testing.T) {
	session := stack(t)
	session.Resources[0].State.Parent = session.Resources[1].Address
	open(t, session).sees("shop-prod", "main", "logs").press("G", "left", "left", "left")
}

// A customer sends a state and asks why each preview wants to change a bucket.
func TestATicketIsAnsweredFromAState(t *testing.T) {
	session := stack(t)
	vpc, bucket := session.Resources[1].State, session.Resources[2].State
	vpc.InitErrors, vpc.Tainted = []string{"timed out waiting for the state available"}, true
	bucket.ImportID, bucket.IgnoreChanges, bucket.CLIVersion = "shop-logs", []string{"tags", "acl"}, "3.200.0"
	bucket.Protected, bucket.RetainOnDelete, bucket.Aliases = true, true, []string{"urn:pulumi:prod::shop::aws:s3/bucket:Bucket::old"}

	st := open(t, session, func(o *Options) { o.Author = "support" })
	st.at("main", "initErrors tainted").sees("timed out waiting", "the next run replaces it")
	st.press("n").at("logs", "imported", "1 finding").sees("importID shop-logs", "ignoreChanges tags, acl", "aliases old", "protect yes", "retainOnDelete yes")
	st.sees("CLI 3.200.0, aws 6.1.0", "not in the state, so a preview shows them", "forceDestroy planned false")
	st.press("c", "The import left forceDestroy out.", "enter").at("logs*").sees("The import left forceDestroy out. support")
	st.press("enter").at("forceDestroy").sees("The import left forceDestroy out.").press("enter", "w").sees("Saved")

	answer := st.store.saved.Resources[2]
	if len(answer.Notes) != 1 || answer.Notes[0].Author != "support" || answer.Findings[0].Decision == nil {
		t.Errorf("the answer is %+v", answer)
	}
	st.press("u", "u").lacks("The import left").press("esc", "/", "tainted", "enter").at("main").lacks("imported")
}
