package cli_test

import (
	"os"
	"strings"
	"testing"
)

func TestTidyLeavesPulumiCodeThatNoImportWrote(t *testing.T) {
	const own = "new aws.ec2.VpcPeeringConnection(\"peer\", { vpcId: \"vpc-0aaaaaaaaaaaaaaaa\", peerVpcId: \"vpc-0123456789abcdef0\" });\n"
	p := generating(t, "index.ts", "import * as aws from \"@pulumi/aws\";\n"+
		"const vpc = new aws.ec2.Vpc(\"vpc\", { cidrBlock: \"10.0.0.0/16\" }, { import: \"vpc-0123456789abcdef0\" });\n"+
		"new aws.ec2.SecurityGroup(\"sg\", { vpcId: \"vpc-0123456789abcdef0\" }, { protect: true });\n"+own)
	p.run("tidy", p.path("index.ts"), "--write")
	if got := p.read("index.ts"); !strings.HasSuffix(got, "{ vpcId: vpc.id }, { protect: true });\n"+own) {
		t.Errorf("got %s", got)
	}
}

func TestTidyLeavesAFileThatAScriptCopies(t *testing.T) {
	const code = "import * as aws from \"@pulumi/aws\";\n" +
		"const vpc = new aws.ec2.Vpc(\"vpc\", { cidrBlock: \"10.0.0.0/16\" }, { import: \"vpc-0123456789abcdef0\" });\n" +
		"new aws.ec2.SecurityGroup(\"sg\", { vpcId: \"vpc-0123456789abcdef0\" }, { protect: true });\n"
	for script, held := range map[string]bool{"cp index.ts ../other/\n": true, "pulumi import --out index.ts\n": false} {
		p := generating(t, "index.ts", code)
		if err := os.WriteFile(p.path("run.sh"), []byte(script), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, output := p.try("tidy", p.path("index.ts"), "--write"); strings.Contains(output, "run.sh names it") != held || (p.read("index.ts") == code) != held {
			t.Errorf("with %q: %s", script, output)
		}
	}
}
