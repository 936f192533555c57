//go:build measure

package probe

import (
	"cmp"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"
)

// request is what a provider sent.
type request struct {
	name  string // the action, or else the method
	text  string // all of it, without what differs each time
	reads bool
}

// recorder is a proxy on the loopback interface that notes the first request, and refuses all.
type recorder struct {
	server *http.Server
	mu     sync.Mutex
	first  *request
}

func startRecorder() (*recorder, error) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return nil, err
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagLoopback == 0 && i.Flags&net.FlagUp != 0 {
			return nil, errors.New("calls are measured only in a network namespace with loopback alone; see docs/providers.md")
		}
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	r := &recorder{}
	r.server = &http.Server{Addr: listener.Addr().String(), Handler: r, ReadHeaderTimeout: time.Minute}
	go func() { _ = r.server.Serve(listener) }() // it ends when the server is closed
	return r, nil
}

var (
	readAction = regexp.MustCompile(`^(GET|HEAD|Get|Describe|List|BatchGet|Search|Lookup)`)
	oneOff     = regexp.MustCompile(`terraform-\w{26}|[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}`)
)

func (r *recorder) ServeHTTP(w http.ResponseWriter, sent *http.Request) {
	body, _ := io.ReadAll(io.LimitReader(sent.Body, 1<<20)) // part of a request serves as well
	form, _ := url.ParseQuery(string(body))
	_, target, _ := strings.Cut(sent.Header.Get("X-Amz-Target"), ".")
	name := cmp.Or(target[strings.LastIndex(target, ".")+1:], form.Get("Action"), sent.Method)
	if last := sent.URL.Path[strings.LastIndex(sent.URL.Path, "/")+1:]; name == http.MethodPost && readAction.MatchString(last) {
		name = last
	}
	r.mu.Lock()
	if r.first == nil {
		r.first = &request{name, oneOff.ReplaceAllString(sent.Method+sent.URL.String()+string(body), ""), readAction.MatchString(name)}
	}
	r.mu.Unlock()
	http.Error(w, "", http.StatusTeapot)
}

// take returns the first request since the last take, or nil.
func (r *recorder) take() *request {
	r.mu.Lock()
	defer r.mu.Unlock()
	first := r.first
	r.first = nil
	return first
}
