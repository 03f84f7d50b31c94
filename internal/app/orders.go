package app

import "context"

// Orders says where confirmed orders go.
type Orders struct{}

func (p *process) orders(ctx context.Context, ready func()) error {
	ready()
	<-ctx.Done()
	return nil
}
