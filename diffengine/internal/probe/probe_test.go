package probe

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/model"
)

const (
	boolean = catalog.ShapeBool
	number  = catalog.ShapeNumber
	text    = catalog.ShapeString
)

func mustRun(t *testing.T, binary string, options Options) *Result {
	t.Helper()
	result, err := Run(t.Context(), binary, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func checkFacts(t *testing.T, result *Result, want *catalog.Facts) {
	t.Helper()
	options := cmp.Options{cmp.Transformer("text", model.Value.String), cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(catalog.Facts{})}
	if diff := cmp.Diff(want, result.Types[want.Type], options); diff != "" {
		t.Errorf("facts differ (-want +got):\n%s", diff)
	}
}

func TestProtocol5(t *testing.T) {
	checkFacts(t, mustRun(t, acme(t), Options{Types: []string{"acme_server"}}), &catalog.Facts{
		Type: "acme_server",
		Attributes: map[string]catalog.Attribute{
			"id":        {Shape: text, OptionalComputed: true},
			"name":      {Shape: text, Required: true, ForceNew: true},
			"address":   {Shape: text, ReadOnly: true},
			"cores":     {Shape: number, Default: model.NumberValue("2")},
			"share":     {Shape: number, Default: model.NumberValue("0.1")},
			"force":     {Shape: boolean, Default: model.BoolValue(false)},
			"zone":      {Shape: text, OptionalComputed: true, ForceNew: true},
			"zone_id":   {Shape: text},
			"rack":      {Shape: text, Deprecated: "Use zone."},
			"image":     {Shape: text},
			"snapshot":  {Shape: text},
			"email":     {Shape: text},
			"phone":     {Shape: text},
			"password":  {Shape: text, Sensitive: true},
			"token_wo":  {Shape: text, WriteOnly: true, NeverRead: "write-only"},
			"tags":      {Shape: catalog.ShapeMap},
			"disk":      {Shape: catalog.ShapeList, Block: true, Single: true},
			"disk.kind": {Shape: text, Default: model.StringValue("ssd"), ForceNew: true},
			"disk.size": {Shape: number},
			"disk.iops": {Shape: number},
			"rule":      {Shape: catalog.ShapeSet, Block: true},
			"rule.port": {Shape: number},
		},
		Conflicts:    [][2]string{{"image", "tags"}, {"rack", "zone"}, {"zone", "zone_id"}},
		ExactlyOneOf: [][]string{{"disk.iops", "disk.size"}, {"image", "snapshot"}},
		AtLeastOneOf: [][]string{{"email", "phone"}},
		RequiredWith: map[string][]string{"password": {"email"}},
	})
}

func TestProtocol6(t *testing.T) {
	checkFacts(t, mustRun(t, provider(t, "framework", "desk"), Options{}), &catalog.Facts{
		Type: "desk_ticket",
		Attributes: map[string]catalog.Attribute{
			"id":            {Shape: text, ReadOnly: true},
			"queue":         {Shape: text, Required: true, ForceNew: true},
			"priority":      {Shape: number, OptionalComputed: true, Default: model.NumberValue("3")},
			"notify":        {Shape: boolean, OptionalComputed: true, Default: model.BoolValue(false)},
			"labels":        {Shape: catalog.ShapeList, OptionalComputed: true, Default: model.ListValue(model.StringValue("new"))},
			"extra":         {OptionalComputed: true, Default: model.StringValue("none")},
			"owner":         {Shape: text},
			"owner_id":      {Shape: text, Deprecated: "Use owner."},
			"body":          {Shape: text},
			"template":      {Shape: text},
			"pin":           {Shape: text, Sensitive: true, WriteOnly: true, NeverRead: "write-only"},
			"starts":        {Shape: text},
			"ends":          {Shape: text},
			"watchers":      {Shape: catalog.ShapeMap},
			"watchers.role": {Shape: text, OptionalComputed: true, Default: model.StringValue("reader"), ForceNew: true},
			"link":          {Shape: catalog.ShapeSet, Block: true},
			"link.url":      {Shape: text},
			"link.title":    {Shape: text},
			"link.icon":     {Shape: text},

			"review":            {Shape: catalog.ShapeObject, Block: true, Single: true},
			"review.first":      {Shape: catalog.ShapeList, Block: true, Single: true},
			"review.first.name": {Shape: text},
			"review.other":      {Shape: catalog.ShapeList, Block: true},
			"review.other.name": {Shape: text},
		},
		Conflicts:    [][2]string{{"owner", "owner_id"}, {"pin", "template"}},
		ExactlyOneOf: [][]string{{"body", "template"}},
		AtLeastOneOf: [][]string{{"link.title", "link.url"}},
		RequiredWith: map[string][]string{"starts": {"ends"}, "ends": {"starts"}, "link.icon": {"link.url"}},
	})
}

func TestCrashesAndHangsCostOneType(t *testing.T) {
	types := []string{"acme_crash", "acme_hang", "acme_server"}
	var shown []string
	result := mustRun(t, acme(t), Options{
		Types: types, Timeout: 2 * time.Second,
		Progress: func(typ string, _, _ int) { shown = append(shown, typ) },
	})
	if !cmp.Equal(shown, types) {
		t.Errorf("progress showed %v", shown)
	}
	for typ, want := range map[string]string{
		"acme_crash": "defaults: the provider crashed (panic: on purpose)",
		"acme_hang":  "defaults: the provider did not answer within 2s",
	} {
		if facts := result.Types[typ]; len(facts.Gaps) != 2 || facts.Gaps[0] != want || len(facts.Conflicts) != 1 {
			t.Errorf("%s has the gaps %q and the conflicts %v", typ, facts.Gaps, facts.Conflicts)
		}
	}
	if server := result.Types["acme_server"]; len(server.Gaps) > 0 || server.Attributes["cores"].Default.Text() != "2" {
		t.Errorf("the type after them has %+v", server)
	}
}

// Each of the three plans for replacement is within the limit, and together they cannot be.
func TestSlowAnswersEndATopicToo(t *testing.T) {
	facts := mustRun(t, acme(t), Options{Types: []string{"acme_slow"}, Timeout: 2 * time.Second}).Types["acme_slow"]
	if !slices.Contains(facts.Gaps, "replacement: the provider did not answer within 2s") {
		t.Errorf("the gaps are %q", facts.Gaps)
	}
}

func TestTypesThatNeedMoreToPlan(t *testing.T) {
	result := mustRun(t, acme(t), Options{Types: []string{"acme_picky", "acme_regional"}})
	for typ, facts := range result.Types {
		if size := facts.Attributes["size"]; size.Default.Text() != "7" || !size.ForceNew {
			t.Errorf("%s has the size %+v", typ, size)
		}
		if region := facts.Attributes["region"].Default; !region.Unset() {
			t.Errorf("%s takes the probe's own setting %s for a default", typ, region)
		}
	}
}

func TestProviderSeesNoCredentialsAndNoNetwork(t *testing.T) {
	t.Setenv("AWS_SECRET_ACCESS_KEY", "fixture-secret")
	t.Setenv("NO_PROXY", "fixture-host")
	result := mustRun(t, acme(t), Options{Types: []string{"acme_surroundings"}})
	seen := func(name string) string { return result.Types["acme_surroundings"].Attributes[name].Default.Text() }
	if env := seen("environment"); strings.Contains(env, "fixture-") || !strings.Contains(env, "AWS_EC2_METADATA_DISABLED=true") {
		t.Errorf("the environment is %s", env)
	}
	if _, err := os.Stat(seen("home")); seen("home") == "" || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the home folder %q is not a temporary one", seen("home"))
	}
	if seen("proxy") != "403 Forbidden" {
		t.Errorf("the proxy said %q", seen("proxy"))
	}
}

func TestCacheServesLaterProbesAndReviews(t *testing.T) {
	binary, cache := acme(t), t.TempDir()
	mustRun(t, binary, Options{Types: []string{"acme:index/server:Server"}, CacheDir: cache})
	both := Options{Types: []string{"acme_server", "acme_picky"}, CacheDir: cache}
	if result := mustRun(t, binary, both); result.Reused != 1 || len(result.Types) != 2 {
		t.Errorf("reused %d of %d types, want 1 of 2", result.Reused, len(result.Types))
	}
	before := len(startedBy(t, binary))
	if result := mustRun(t, binary, both); result.Reused != 2 || len(startedBy(t, binary)) != before {
		t.Error("the provider was started although the cache held every type")
	}
	both.Fresh = true
	if result := mustRun(t, binary, both); result.Reused != 0 {
		t.Error("a fresh probe used the cache")
	}
	facts := catalog.New(catalog.Cache{Dir: cache}).Lookup(model.Pulumi, "acme:index/server:Server")
	if facts == nil || facts.Source != "acme 1.2.3, probed" || facts.Attributes["cores"].Default.Text() != "2" {
		t.Errorf("a review finds %+v", facts)
	}
}

func TestBadRequests(t *testing.T) {
	binary, dir := acme(t), t.TempDir()
	notes := filepath.Join(dir, "notes.txt")
	if err := os.WriteFile(notes, []byte("text"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		binary  string
		options Options
		want    string
	}{
		{filepath.Join(dir, "missing"), Options{}, "cannot probe"},
		{dir, Options{}, "it is not a file"},
		{notes, Options{}, "does not start as a provider"},
		{binary, Options{Types: []string{"acme_server", "acme_typo"}}, "no resource type acme_typo;"},
		{binary, Options{CacheDir: notes}, "set SETTLE_CACHE_DIR"},
	} {
		_, err := Run(t.Context(), test.binary, test.options)
		if err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), test.binary) {
			t.Errorf("got %v, want %s and %q", err, test.binary, test.want)
		}
	}
}

// startedBy returns the ids of the processes that have run a copy of the SDK provider.
func startedBy(t *testing.T, binary string) []string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(filepath.Dir(binary), "pids"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Error(err)
	}
	return strings.Fields(string(data))
}
