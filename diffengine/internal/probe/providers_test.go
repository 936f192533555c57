package probe

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	// The providers under testdata need these modules, and the go command does not look there.
	_ "github.com/hashicorp/terraform-plugin-framework-validators/resourcevalidator"
	_ "github.com/hashicorp/terraform-plugin-framework/providerserver"
	_ "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

var buildDir string

func TestMain(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "providers"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

var buildProviders = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-ldflags=-s -w", "-o", buildDir, "./testdata/sdk", "./testdata/framework").CombinedOutput()
})

// provider returns one of the providers under testdata, in a folder of its own.
func provider(t *testing.T, source, name string) string {
	t.Helper()
	if output, err := buildProviders(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	built, err := exec.LookPath(filepath.Join(buildDir, source))
	if err != nil {
		t.Fatal(err)
	}
	binary := filepath.Join(t.TempDir(), "terraform-provider-"+name+"_v1.2.3"+filepath.Ext(built))
	if err := os.Link(built, binary); err != nil {
		t.Fatal(err)
	}
	return binary
}

func acme(t *testing.T) string { return provider(t, "sdk", "acme") }
