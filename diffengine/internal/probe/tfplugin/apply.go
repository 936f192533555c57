//go:build measure

package tfplugin

import (
	"context"

	"example.com/settle/model"
)

// This file is built only into the maintainers' generator. settle itself never applies.

// Apply asks the provider to carry out an update, and returns its errors.
func (c *Client) Apply(ctx context.Context, typ string, prior, planned model.Value) error {
	request := message(nil).with(1, []byte(typ)).with(2, encodeValue(prior)).with(3, encodeValue(planned)).with(4, encodeValue(planned))
	response, err := c.ask(ctx, "ApplyResourceChange", request)
	if err != nil {
		return err
	}
	return firstRefusal(response.children(3))
}

// Read asks the provider to refresh a resource, and returns its errors.
func (c *Client) Read(ctx context.Context, typ string, state model.Value) error {
	response, err := c.ask(ctx, "ReadResource", message(nil).with(1, []byte(typ)).with(2, encodeValue(state)))
	if err != nil {
		return err
	}
	return firstRefusal(response.children(2))
}
