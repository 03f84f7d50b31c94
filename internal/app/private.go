package app

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"

	"github.com/troupe/troupe/internal/api"
)

// PrivateGateway runs a gateway on loopback that only the returned client can operate, so that a
// command which is given NATS_URL works just as it does through a deployment's own gateway.
func PrivateGateway(ctx context.Context, n NATS) (client api.Client, stop func(), err error) {
	p := &process{Settings: Settings{AdminToken: rand.Text()}}
	if p.bus, err = n.Connect(Gateway); err != nil {
		return client, nil, fmt.Errorf("%w; check NATS_URL", err)
	}
	if p.listener, err = listen("127.0.0.1:0"); err != nil {
		p.bus.Close()
		return client, nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	ready, failed := make(chan struct{}), make(chan error, 1)
	var running sync.WaitGroup
	running.Go(func() { failed <- p.gateway(ctx, func() { close(ready) }) })
	stop = func() {
		cancel()
		running.Wait()
		_ = p.listener.Close()
		p.bus.Close()
	}
	select {
	case <-ready:
		return api.Client{Server: "http://" + p.listener.Addr().String(), Token: p.AdminToken}, stop, nil
	case err := <-failed:
		stop()
		return client, nil, err
	}
}
