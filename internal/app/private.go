package app

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net"
	"os"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/services/gateway"
)

const anyLoopbackPort = "127.0.0.1:0"

// PrivateGateway runs a gateway on loopback that only the returned client can operate, so that a
// command which is given NATS_URL works just as it does through a deployment's own gateway.
func PrivateGateway(ctx context.Context, n NATS) (client api.Client, stop func(), err error) {
	return runPrivately(ctx, func(ctx context.Context, token string, ready func(net.Addr)) (err error) {
		p := &process{AdminToken: token}
		if p.bus, err = n.Connect(Gateway); err != nil {
			return fmt.Errorf("%w; check NATS_URL", err)
		}
		defer p.bus.Close()
		if p.listener, err = listen(anyLoopbackPort); err != nil {
			return err
		}
		defer p.listener.Close()
		return p.gateway(ctx, func() { ready(p.listener.Addr()) })
	})
}

// PrivateDeployment is Serve on loopback, in a temporary folder that stop removes.
func PrivateDeployment(ctx context.Context, s Settings, gather func() (shopdata.Files, error), reading catalog.Options) (client api.Client, stop func(), err error) {
	return runPrivately(ctx, func(ctx context.Context, token string, ready func(net.Addr)) error {
		folder, err := os.MkdirTemp("", "troupe-private-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		s.AdminToken, s.TurnsPerMinute = token, gateway.DefaultTurnsPerMinute
		return Serve(ctx, s, Serving{Listen: anyLoopbackPort, Data: DataFolder(folder), Gather: gather, Reading: reading, Out: io.Discard, ready: ready})
	})
}

// runPrivately waits until run is ready. From then on only stop ends it, so that a command that is
// interrupted can still clean up through it.
func runPrivately(ctx context.Context, run func(ctx context.Context, token string, ready func(net.Addr)) error) (client api.Client, stop func(), err error) {
	running, cancel := context.WithCancel(context.WithoutCancel(ctx))
	token, ready, ended := rand.Text(), make(chan net.Addr, 1), make(chan struct{})
	var failure error
	go func() {
		defer close(ended)
		failure = run(running, token, func(address net.Addr) { ready <- address })
	}()
	stop = func() { cancel(); <-ended }
	select {
	case address := <-ready:
		return api.Client{Server: "http://" + address.String(), Token: token}, stop, nil
	case <-ended:
	case <-ctx.Done():
	}
	stop()
	return client, nil, cmp.Or(ctx.Err(), failure)
}
