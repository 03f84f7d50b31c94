package app

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/demo"
	"github.com/troupe/troupe/internal/natsd"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
)

// Serving is what `troupe serve` adds to the settings.
type Serving struct {
	Listen     string
	Data       DataFolder
	NATSListen string
	// Gather reads the files to serve. It is a function so that they can be freed once they are stored.
	Gather      func() (shopdata.Files, error)
	Reading     catalog.Options
	Diagnostics http.Handler
	// Out gets the start-up messages.
	Out io.Writer
	// ready, if set, is told where HTTP is served once every role is ready.
	ready func(net.Addr)
}

// Serve runs every role in one process until ctx ends.
func Serve(ctx context.Context, s Settings, cfg Serving) (err error) {
	if err := errors.Join(s.Check(), s.Orders.Check()); err != nil {
		return err
	}
	p := &process{Settings: s, models: s.Models.Clients(), diagnostics: cfg.Diagnostics, starting: Roles()}
	if p.listener, err = listen(cfg.Listen); err != nil {
		return err
	}
	defer p.listener.Close()
	contents, err := cfg.read()
	if err != nil {
		return err
	}
	start := banner{address: p.listener.Addr(), mode: p.models.mode()}
	disconnect, err := p.connect(ctx, cfg, &start)
	if err != nil || p.bus == nil {
		return err
	}
	defer disconnect()
	if p.AdminToken == "" {
		if p.AdminToken, err = cfg.Data.secret(adminTokenFile); err != nil {
			return err
		}
		p.signInCode = rand.Text()
		start.tokenFile, start.signInCode = cfg.Data.path(adminTokenFile), p.signInCode
	}
	if start.release, err = publish(ctx, p.bus, contents); err != nil {
		return err
	}
	return p.runAll(ctx, func() {
		fmt.Fprint(cfg.Out, start) // in one write, so that no log line parts it
		if cfg.ready != nil {
			cfg.ready(start.address)
		}
	})
}

func (cfg Serving) read() (shopdata.Contents, error) {
	files, err := cfg.Gather()
	if err != nil {
		return shopdata.Contents{}, err
	}
	contents, _, err := shopdata.Parse(files, cfg.Reading, func(line string) { fmt.Fprintln(cfg.Out, line) })
	if err == nil && contents.Teams != nil {
		err = checkTeams(contents.Teams)
	}
	return contents, err
}

// connect joins the outside NATS server if there is one, and otherwise starts the embedded one.
func (p *process) connect(ctx context.Context, cfg Serving, start *banner) (disconnect func(), err error) {
	const name = "serve"
	if p.NATS.URL != "" {
		if cfg.NATSListen != "" {
			return nil, errors.New("--nats-listen opens the embedded NATS server, which is not used while NATS_URL is set")
		}
		p.bus, err = awaitNATS(ctx, p.NATS, name)
		return func() { p.bus.Close() }, err
	}
	embedded := natsd.Config{Dir: string(cfg.Data), Listen: cfg.NATSListen, Token: p.NATS.Token}
	if embedded.Listen != "" && embedded.Token == "" {
		if embedded.Token, err = cfg.Data.secret(natsTokenFile); err != nil {
			return nil, err
		}
		start.natsTokenFile = cfg.Data.path(natsTokenFile)
	}
	server, err := natsd.Start(embedded)
	if err != nil {
		return nil, err
	}
	start.natsAddress = server.Addr()
	if p.bus, err = agent.Connect(agent.Config{Name: name, Prefix: p.NATS.Prefix, Options: server.InProcess()}); err != nil {
		server.Stop()
		return nil, err
	}
	return func() { p.bus.Close(); server.Stop() }, nil
}

// publish puts the given files in service, and the demo shop if there is no other.
func publish(ctx context.Context, bus *agent.Bus, contents shopdata.Contents) (shopdata.Release, error) {
	store, err := shopdata.Open(ctx, bus)
	if err != nil {
		return shopdata.Release{}, err
	}
	release, err := store.Publish(ctx, contents)
	if err != nil || (release.HasShop() && !release.Demo) {
		return release, err
	}
	if contents, _, err = shopdata.Parse(demo.Files(), catalog.Options{}, nil); err != nil {
		return release, err
	}
	return store.Publish(ctx, contents)
}
