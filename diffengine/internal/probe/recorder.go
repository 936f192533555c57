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
	// ofTags is set for a read of tags, which follows any operation that has ended well.
	ofTags bool
}

// recorder is a proxy on the loopback interface that notes requests. It refuses every write, and gives
// the first few reads an empty answer, so that what follows them shows.
type recorder struct {
	server *http.Server
	mu     sync.Mutex
	seen   []request
}

const answeredReads = 3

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
	tagAction  = regexp.MustCompile(`Tags|/tags\b|\?tagging`)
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
	seen := request{name, oneOff.ReplaceAllString(sent.Method+" "+sent.URL.String()+" "+string(body), ""), readAction.MatchString(name), false}
	seen.ofTags = seen.reads && tagAction.MatchString(name+" "+sent.URL.String())
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.seen = append(r.seen, seen); !seen.reads || seen.ofTags || len(r.seen) > answeredReads {
		http.Error(w, "", http.StatusTeapot)
	}
}

// take returns the requests since the last take.
func (r *recorder) take() []request {
	r.mu.Lock()
	defer r.mu.Unlock()
	seen := r.seen
	r.seen = nil
	return seen
}
