package equal

import (
	"strings"
	"testing"

	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

func statement(body string) string { return `{"Version":"2012-10-17","Statement":` + body + `}` }

// Each row has two spellings of one value, and a near miss that must differ from the first.
func TestSpellingsAndNearMisses(t *testing.T) {
	plain, azure := Context{Name: "value"}, func(name string) Context { return Context{Name: name, Cloud: quirks.For("azurerm_subnet").Cloud} }
	for _, c := range []struct {
		how           string
		context       Context
		a, same, miss string
	}{
		{"line break", plain, "ssh-ed25519 AAAA\n", "ssh-ed25519 AAAA", "\nssh-ed25519 AAAA"},
		{"final dot", plain, "db.example.com.", "db.example.com", "db.example.co"},
		{"JSON", plain, `{"a":[1,2],"b":1.0}`, `{ "b": 1, "a": [1, 2] }`, `{"a":[2,1],"b":1}`},
		{"JSON", plain, `{"n":9007199254740993}`, `{"n": 9007199254740993}`, `{"n":9007199254740992}`},
		{"YAML", plain, "a: 1\nb: [x, y]\n", "# sized\nb:\n- x\n- y\na: 1\n", "a: '1'\nb: [x, y]\n"},
		{"YAML", plain, "#cloud-config\na: 1\nb: 2\n", "#cloud-config\nb: 2\na: 1\n", "b: 2\na: 1\n"},
		{"YAML", plain, "a: 1.10\nb: 2\n", "b: 2\na: 1.10\n", "a: 1.1\nb: 2\n"},
		{"YAML", plain, "a: yes\nb: x\n", "a: yes\nb: 'x'\n", "a: 'yes'\nb: x\n"},
		{"YAML", plain, "a: 1\n---\nb: 2\n", "a:  1\n---\nb:  2\n", "a: 1\n---\nb: 3\n"},
		{"YAML", plain, "a: &x !Ref b\nc: *x\n", "c: !Ref b\na: !Ref b\n", "c: !Sub b\na: !Ref b\n"},
		{
			"policy", plain, statement(`[{"Effect":"Allow","Action":["s3:Get","s3:Put"],"Resource":["*"]}]`),
			statement(`{"Sid":"","Effect":"Allow","Action":["s3:put","s3:Get"],"Resource":"*"}`),
			statement(`[{"Effect":"Allow","NotAction":["s3:Get","s3:Put"],"Resource":["*"]}]`),
		},
		{
			"policy", plain, statement(`[{"Resource":"arn:aws:s3:::a"},{"Resource":"arn:aws:s3:::b"}]`),
			statement(`[{"Resource":"arn:aws:s3:::b"},{"Resource":"arn:aws:s3:::a"}]`),
			statement(`[{"Resource":"arn:aws:s3:::B"},{"Resource":"arn:aws:s3:::a"}]`),
		},
		{
			"policy", plain, statement(`{"Principal":{"AWS":"123456789012"},"Condition":{"Bool":{"tls":true}}}`),
			statement(`{"Principal":{"AWS":["arn:aws:iam::123456789012:root"]},"Condition":{"Bool":{"tls":["true"]}}}`),
			statement(`{"Principal":{"AWS":"123456789012"},"Condition":{"Bool":{"tls":"false"}}}`),
		},
		{"policy", plain, statement(`{"Principal":"*"}`), statement(`[{"Principal":"*"}]`), statement(`{"Principal":{"AWS":"*"}}`)},
		{
			"container", plain, `[{"name":"a","image":"i","command":["x","y"],"environment":[{"name":"A"},{"name":"B"}],"portMappings":[{"containerPort":80}]}]`,
			`[{"name":"a","image":"i","cpu":0,"essential":true,"mountPoints":[],"command":["x","y"],"environment":[{"name":"B"},{"name":"A"}],"portMappings":[{"containerPort":80,"protocol":"tcp"}]}]`,
			`[{"name":"a","image":"i","command":["y","x"],"environment":[{"name":"A"},{"name":"B"}],"portMappings":[{"containerPort":80}]}]`,
		},
		{"region", azure("location"), "East US", "eastus", "eastus2"},
		{"without case", azure("subnet_id"), "/subscriptions/1/resourceGroups/RG", "/subscriptions/1/resourcegroups/rg", "/subscriptions/2/resourceGroups/RG"},
		{"without case", Context{Name: "protocol"}, "Tcp", "TCP", "Udp"},
		{"release", Context{Name: "engine_version"}, "8.1.35", "8.1", "8.1.3"},
		{"in short", plain, "arn:aws:ecs:eu-west-1:123456789012:task-definition/web:12", "web:12", "web:1"},
		{"in short", plain, "arn:aws:lambda:eu-west-1:123456789012:function:resize:live", "resize:live", "live"},
		{"in short", plain, "arn:aws:s3:::logs/app", "logs/app", "app"},
		{"in short", plain, "https://www.googleapis.com/compute/v1/projects/p/global/networks/core", "projects/p/global/networks/core", "ore"},
		{"in short", plain, "https://www.googleapis.com/compute/v1/projects/p/global/networks/core", "https://www.googleapis.com/compute/beta/projects/p/global/networks/core", "projects/q/global/networks/core"},
		{"in short", plain, "projects/p/global/images/base-7", "p/base-7", "q/base-7"},
		{"in short", plain, "projects/p/global/gateways/out", "global/gateways/out", "regions/r/gateways/out"},
		{"in short", plain, "folders/41", "41", "organizations/41"},
		{
			"in short", azure("role_definition_id"), "/subscriptions/1/providers/Microsoft.Authorization/roleDefinitions/a",
			"/providers/Microsoft.Authorization/roleDefinitions/a", "/providers/Microsoft.Authorization/roleDefinitions/b",
		},
		{"another case", Context{Name: "location"}, "EUROPE-WEST4", "europe-west4", "europe-west1"},
		{"another case", plain, "sun:01:00-sun:02:00", "Sun:01:00-Sun:02:00", "Sat:01:00-Sat:02:00"},
		{"host name", plain, `\052.example.com.`, "*.example.com", "*.Example.com"},
		{"host name", Context{Name: "domain"}, "Example.com", "example.com", "example.org"},
		{"slash", Context{Name: "base_url"}, "https://example.com/", "https://example.com", "http://example.com"},
		{"slash", azure("scope"), "/subscriptions/1/", "/subscriptions/1", "/subscriptions"},
		{"IP address", plain, "2001:db8::/32", "2001:0DB8:0::/32", "2001:db8::/48"},
		{"IP protocol", Context{Name: "protocol"}, "6", "tcp", "udp"},
		{"moment", plain, "2031-05-01T00:00:00Z", "2031-05-01T02:00:00.000+02:00", "2031-05-01T00:00:00+02:00"},
		{"amount", Context{Parent: "limits"}, "1Gi", "1024Mi", "1G"},
		{"amount", Context{Parent: "requests"}, "500m", "0.5", "500M"},
		{"amount", Context{Name: "critical", Parent: "thresholds"}, "2.0", "2", "20"},
		{"duration", plain, "1h", "3600s", "3601s"},
		{"duration", plain, "P1D", "PT24H", "P1M"},
	} {
		a := model.StringValue(c.a)
		if how, same := Scalars(a, model.StringValue(c.same), c.context); !same || !strings.Contains(how, c.how) {
			t.Errorf("%s and %s: got %q, want the same by %q", c.a, c.same, how, c.how)
		}
		if how, same := Scalars(a, model.StringValue(c.miss), c.context); same {
			t.Errorf("%s and %s were called %s", c.a, c.miss, how)
		}
	}
}

func TestCaseAndDotsCountElsewhere(t *testing.T) {
	for _, c := range []struct {
		context Context
		a, b    string
	}{
		{Context{Name: "bucket"}, "Logs", "logs"},
		{Context{Name: "engine_version"}, "8.0", "8.0.35"},
		{Context{Name: "description", Cloud: quirks.For("azurerm_subnet").Cloud}, "Prod", "prod"},
		{Context{Cloud: quirks.For("azurerm_subnet").Cloud}, "Prod", "prod"},
		{Context{Name: "description"}, "Made by hand.", "Made by hand"},
		{Context{Name: "version"}, "1.10", "1.1"},
		{Context{Name: "location"}, "s3://logs/A", "s3://logs/a"},
		{Context{Name: "callback_url"}, "https://example.com/in/", "https://example.com/in"},
		{Context{Name: "port"}, "6", "tcp"},
		{Context{Name: "cpu"}, "0", "0m"},
	} {
		if how, same := Scalars(model.StringValue(c.a), model.StringValue(c.b), c.context); same {
			t.Errorf("%s and %s were called %s", c.a, c.b, how)
		}
	}
}

func TestNumberAgainstString(t *testing.T) {
	if _, same := Scalars(model.NumberValue("80"), model.StringValue("80"), Context{}); !same {
		t.Error(`80 and "80" should be the same`)
	}
	if _, same := Scalars(model.NumberValue("80"), model.StringValue("080"), Context{}); same {
		t.Error(`80 and "080" should differ`)
	}
}
