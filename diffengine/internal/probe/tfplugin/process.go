package tfplugin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"
)

const maxResponse = 512 << 20

// process is one run of a provider binary.
type process struct {
	client   *plugin.Client
	conn     *grpc.ClientConn
	protocol protocol
	command  *exec.Cmd
	crash    *crashLog
}

// provider makes go-plugin hand over the connection as it is.
type provider struct{ plugin.NetRPCUnsupportedPlugin }

func (provider) GRPCServer(*plugin.GRPCBroker, *grpc.Server) error { return errors.ErrUnsupported }

func (provider) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return conn, nil
}

// startProcess starts the binary and connects to it. The process is killed when ctx ends.
func startProcess(ctx context.Context, binary string, box *sandbox, timeout time.Duration) (*process, error) {
	p := &process{command: exec.CommandContext(ctx, binary), crash: &crashLog{}}
	p.command.Dir, p.command.Env, p.command.SysProcAttr = box.home, box.environment(), processAttributes()
	p.command.Cancel = func() error { return killAll(p.command.Process) }
	p.client = plugin.NewClient(&plugin.ClientConfig{
		HandshakeConfig: plugin.HandshakeConfig{
			MagicCookieKey:   "TF_PLUGIN_MAGIC_COOKIE",
			MagicCookieValue: "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
		},
		VersionedPlugins: map[int]plugin.PluginSet{5: {"provider": provider{}}, 6: {"provider": provider{}}},
		AllowedProtocols: []plugin.Protocol{plugin.ProtocolGRPC},
		Cmd:              p.command,
		SkipHostEnv:      true,
		StartTimeout:     timeout,
		Stderr:           p.crash,
		Logger:           hclog.New(&hclog.LoggerOptions{Level: hclog.Off}),
	})
	client, err := p.client.Client()
	if err != nil {
		p.stop()
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("it does not start as a provider of protocol 5 or 6 (%s)", p.crash.or(strings.Trim(cause, ": ")))
	}
	p.conn, p.protocol = client.(*plugin.GRPCClient).Conn, protocolOf(p.client.NegotiatedVersion())
	return p, nil
}

// invoke makes a call. Messages travel as the unknown fields of an empty one.
func (p *process) invoke(ctx context.Context, method string, request message) (message, error) {
	var in, out emptypb.Empty
	in.ProtoReflect().SetUnknown([]byte(request))
	err := p.conn.Invoke(ctx, p.protocol.service+method, &in, &out, grpc.MaxCallRecvMsgSize(maxResponse))
	return message(out.ProtoReflect().GetUnknown()), err
}

// stop kills the provider and whatever it started, and waits for it to end. A probe changes nothing,
// so there is nothing for the provider to finish.
func (p *process) stop() {
	if p.command.Process != nil {
		_ = killAll(p.command.Process) // it may have ended already
	}
	p.client.Kill()
}

// crashLog keeps the line of a provider's standard error that says why it died.
type crashLog struct {
	mu   sync.Mutex
	line string
}

// Write takes one line at a time, which is how go-plugin writes.
func (l *crashLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.line == "" && (bytes.HasPrefix(line, []byte("panic: ")) || bytes.HasPrefix(line, []byte("fatal error: "))) {
		l.line = string(line)
	}
	return len(line), nil
}

func (l *crashLog) or(fallback string) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.line == "" {
		return fallback
	}
	return l.line
}
