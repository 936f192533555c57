// Package tfplugin runs a Terraform provider without credentials and speaks plugin protocols 5 and 6
// to it. It can validate and plan; it has no call that reads or changes a resource.
package tfplugin

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"

	"example.com/settle/model"
)

// protocol holds what differs between the two protocols.
type protocol struct {
	service                          string
	getSchema, configure, validate   string
	writeOnlyField, deprecationField protowire.Number
}

func protocolOf(version int) protocol {
	if version == 5 {
		return protocol{"/tfplugin5.Provider/", "GetSchema", "Configure", "ValidateResourceTypeConfig", 10, 11}
	}
	return protocol{"/tfplugin6.Provider/", "GetProviderSchema", "ConfigureProvider", "ValidateResourceConfig", 11, 12}
}

// The ways in which a call loses the provider. After the first two, the next call starts it again.
var (
	ErrCrashed = errors.New("the provider crashed")
	ErrHung    = errors.New("the provider did not answer")
	ErrGone    = errors.New("the provider does not start again")
)

// Client talks to a provider, and restarts it when it dies or hangs. It is not safe for concurrent use.
type Client struct {
	binary  string
	timeout time.Duration
	spent   time.Duration // on validations and plans, since NewTopic
	box     *sandbox
	running *process // nil after a crash

	protocol protocol
	// schemaOptional is set if a restarted provider need not be asked for its schema.
	schemaOptional bool
	settings       message
	resources      map[string]message
	configuration  message // the request that configured the provider, to repeat after a restart
}

// Start runs the binary, whose path must be absolute, and fetches its schemas. The validations and
// plans of one topic may take up to timeout together. The provider ends with ctx or with Close.
func Start(ctx context.Context, binary string, timeout time.Duration) (*Client, error) {
	box, err := newSandbox()
	if err != nil {
		return nil, err
	}
	c := &Client{binary: binary, timeout: timeout, box: box, resources: map[string]message{}}
	if err := c.fetchSchemas(ctx); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

// startTimeout allows for a provider of more than a gigabyte on a busy machine.
func (c *Client) startTimeout() time.Duration { return max(2*time.Minute, c.timeout) }

func (c *Client) fetchSchemas(ctx context.Context) (err error) {
	if c.running, err = startProcess(ctx, c.binary, c.box, c.startTimeout()); err != nil {
		return err
	}
	c.protocol = c.running.protocol
	response, err := c.call(ctx, c.protocol.getSchema, nil, c.startTimeout())
	if err == nil {
		err = firstRefusal(response.children(4))
	}
	if err != nil {
		return fmt.Errorf("it gives no schema: %w", err)
	}
	c.settings, c.schemaOptional = response.child(1), response.child(6).flag(2)
	for _, entry := range response.children(2) {
		c.resources[entry.text(1)] = entry.child(2)
	}
	return nil
}

// Close ends the provider and removes its files.
func (c *Client) Close() error {
	c.stop()
	return c.box.close()
}

func (c *Client) stop() {
	if c.running != nil {
		c.running.stop()
		c.running = nil
	}
}

// Types returns the provider's resource types in order.
func (c *Client) Types() []string { return slices.Sorted(maps.Keys(c.resources)) }

// Schema returns the schema of one of Types.
func (c *Client) Schema(typ string) (Schema, error) {
	return decodeSchema(c.protocol, c.resources[typ])
}

// Settings returns the schema of the provider's own block.
func (c *Client) Settings() (Schema, error) { return decodeSchema(c.protocol, c.settings) }

// Configure gives the provider its settings. If it fails, the provider goes on unconfigured.
func (c *Client) Configure(ctx context.Context, settings model.Value) error {
	const engineVersion = "1.11.0"
	c.configuration = message(nil).with(1, []byte(engineVersion)).with(2, encodeValue(settings))
	var err error
	if c.running == nil {
		err = c.restart(ctx)
	} else {
		err = c.configure(ctx)
	}
	if err != nil {
		c.configuration = nil
		c.stop() // it may be half configured
	}
	return err
}

func (c *Client) configure(ctx context.Context) error {
	response, err := c.call(ctx, c.protocol.configure, c.configuration, c.timeout)
	if err != nil {
		return err
	}
	return firstRefusal(response.children(1))
}

// NewTopic gives the validations and plans that follow the whole timeout.
func (c *Client) NewTopic() { c.spent = 0 }

// ask makes a call within what is left of the topic's time. Restarting the provider does not count.
func (c *Client) ask(ctx context.Context, method string, request message) (message, error) {
	if err := c.revive(ctx); err != nil {
		return nil, err
	}
	start := time.Now()
	response, err := c.call(ctx, method, request, c.timeout-c.spent)
	if c.spent += time.Since(start); errors.Is(err, ErrHung) {
		err = fmt.Errorf("%w within %s", ErrHung, c.timeout)
	}
	return response, err
}

// Validate returns what the provider says of a resource's configuration.
func (c *Client) Validate(ctx context.Context, typ string, config model.Value) ([]Diagnostic, error) {
	allowWriteOnly := message(nil).withFlag(2)
	request := message(nil).with(1, []byte(typ)).with(2, encodeValue(config)).with(3, allowWriteOnly)
	response, err := c.ask(ctx, c.protocol.validate, request)
	return decodeDiagnostics(response.children(1)), err
}

// Change is a change to plan. Prior is null for a creation.
type Change struct{ Prior, Proposed, Config model.Value }

// Plan is what the provider would do about a Change.
type Plan struct {
	State model.Value
	// Replace has the dotted paths, without indexes, that force a replacement.
	Replace []string
}

// Plan asks for a plan. If the provider declines, the error is a Diagnostic.
func (c *Client) Plan(ctx context.Context, typ string, change Change) (Plan, error) {
	request := message(nil).with(1, []byte(typ)).
		with(2, encodeValue(change.Prior)).with(3, encodeValue(change.Proposed)).with(4, encodeValue(change.Config))
	response, err := c.ask(ctx, "PlanResourceChange", request)
	if err == nil {
		err = firstRefusal(response.children(4))
	}
	if err != nil {
		return Plan{}, err
	}
	var plan Plan
	for _, path := range response.children(2) {
		plan.Replace = append(plan.Replace, decodePath(path))
	}
	if plan.State, err = decodeValue(response.child(1)); err != nil {
		return Plan{}, fmt.Errorf("the planned state cannot be read: %w", err)
	}
	return plan, nil
}

func (c *Client) call(ctx context.Context, method string, request message, timeout time.Duration) (message, error) {
	p := c.running
	// A timer, unlike a deadline, is not passed on to the provider, which could answer it with an error.
	limited, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer time.AfterFunc(timeout, func() { cancel(ErrHung) }).Stop()

	response, err := p.invoke(limited, method, request)
	switch {
	case err == nil:
		return response, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		c.stop()
		return nil, fmt.Errorf("%w within %s", ErrHung, timeout)
	case status.Code(err) == codes.Unavailable:
		c.stop()
		return nil, fmt.Errorf("%w (%s)", ErrCrashed, p.crash.or("it gave no reason"))
	default:
		return nil, Diagnostic{Summary: status.Convert(err).Message()}
	}
}

// revive starts the provider again if it was lost.
func (c *Client) revive(ctx context.Context) error {
	if c.running != nil {
		return nil
	}
	if err := c.restart(ctx); err != nil {
		return fmt.Errorf("%w: %w", ErrGone, err)
	}
	return nil
}

func (c *Client) restart(ctx context.Context) (err error) {
	if c.running, err = startProcess(ctx, c.binary, c.box, c.startTimeout()); err != nil {
		return err
	}
	if !c.schemaOptional {
		if _, err := c.call(ctx, c.protocol.getSchema, nil, c.startTimeout()); err != nil {
			return err
		}
	}
	if c.configuration == nil {
		return nil
	}
	return c.configure(ctx)
}
