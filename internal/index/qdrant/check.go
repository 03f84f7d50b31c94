package qdrant

import "context"

// Check asks for something that needs both a connection and a valid key.
func (c *Client) Check(ctx context.Context) error {
	_, err := c.api.ListCollections(ctx)
	return err
}
