package tfplugin

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"
)

// sandbox is what a provider sees of the world: an empty home folder, and a proxy that refuses.
// It withholds credentials from an honest provider. It does not confine a hostile one.
type sandbox struct {
	home  string
	proxy *http.Server
}

func newSandbox() (*sandbox, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot start the proxy that keeps the provider offline: %w", err)
	}
	// The name is short because the provider's socket lies inside, and a socket's path is limited.
	home, err := os.MkdirTemp("", "probe")
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	proxy := &http.Server{
		Addr:              listener.Addr().String(),
		ReadHeaderTimeout: time.Minute,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "settle probe allows no network calls", http.StatusForbidden)
		}),
	}
	go func() { _ = proxy.Serve(listener) }() // it ends when the proxy is closed
	return &sandbox{home, proxy}, nil
}

// environment returns all of the provider's environment. It has no PATH, so that the provider finds
// no credential helper such as az or gcloud.
func (s *sandbox) environment() []string {
	var env []string
	set := func(value string, names ...string) {
		for _, name := range names {
			env = append(env, name+"="+value)
		}
	}
	set(s.home, "HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TMPDIR", "TMP", "TEMP")
	set("http://"+s.proxy.Addr, "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy")
	// Clients of the clouds' metadata services, which hand out credentials, ignore proxies.
	set(s.proxy.Addr, "GCE_METADATA_HOST")
	set("true", "AWS_EC2_METADATA_DISABLED")
	// Providers log every step unless told otherwise, which is most of the time a call takes.
	set("off", "TF_LOG_PROVIDER", "TF_LOG_SDK", "TF_LOG_SDK_PROTO", "TF_LOG_SDK_FRAMEWORK", "TF_LOG_SDK_HELPER_SCHEMA", "TF_LOG_SDK_MUX")
	if root := os.Getenv("SYSTEMROOT"); root != "" { // Windows cannot open sockets without it
		set(root, "SYSTEMROOT")
	}
	return env
}

func (s *sandbox) close() error { return errors.Join(s.proxy.Close(), os.RemoveAll(s.home)) }
