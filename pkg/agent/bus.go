// Package agent serves and calls typed agents over NATS.
//
// An agent is declared once with Define, served by any number of copies with Serve, and called
// with Call or from a team's graph. A task may reach an agent more than once, always under the
// same TaskID.
package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/retry"
	"github.com/troupe/troupe/pkg/protocol"
)

// Define describes an agent. Callers and servers share the value that it returns.
func Define[Req, Res any](name string) protocol.Agent[Req, Res] {
	return protocol.Agent[Req, Res]{Name: name}
}

// Config says how to reach a deployment.
type Config struct {
	// URL is one or more NATS addresses, separated by commas.
	URL string
	// Name is this process's role. It appears as the sender of its messages.
	Name string
	// Prefix starts every subject and stream name, so that deployments can share a cluster.
	// The default is "troupe".
	Prefix string
	// Replicas is the number of copies of each stream that this process creates.
	// The default is 3 on a NATS cluster, and otherwise 1.
	Replicas int
	// Options are passed to nats.Connect, for credentials and TLS.
	Options []nats.Option
}

// Bus is a connection to a deployment. It is safe for concurrent use. An agent needs few of its
// methods beside ReadFile: the rest are what clients and supervisors are built from.
type Bus struct {
	conn     *nats.Conn
	js       jetstream.JetStream
	name     string
	subjects protocol.Subjects
	replicas int

	inbox   *inbox
	absence absence
	outage  outage
	buckets sync.Map // name to jetstream.ObjectStore
}

// Connect joins a deployment, and from then on reconnects for as long as it takes.
func Connect(cfg Config) (*Bus, error) {
	b := &Bus{
		name:     cmp.Or(cfg.Name, "client"),
		subjects: protocol.Subjects(cmp.Or(cfg.Prefix, protocol.DefaultPrefix)),
		replicas: cfg.Replicas,
	}
	if err := errors.Join(protocol.CheckName(b.name), protocol.CheckName(string(b.subjects))); err != nil {
		return nil, err
	}
	options := append([]nats.Option{
		nats.Name(b.Name(b.name)),
		// An inbox for each role lets NATS permissions keep one role from another's replies.
		nats.CustomInboxPrefix("_INBOX." + b.name),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(200 * time.Millisecond),
		nats.IgnoreAuthErrorAbort(),
		// A task held back through an outage could arrive after another supervisor has taken over.
		nats.ReconnectBufSize(-1),
		nats.PingInterval(time.Second),
		nats.ErrorHandler(logConnectionError),
	}, cfg.Options...)
	var err error
	if b.conn, err = nats.Connect(cfg.URL, append(options, b.outage.watch)...); errors.As(err, new(*url.Error)) {
		// The parser's own message would quote any password.
		return nil, errors.New("connect to NATS: the address is not a URL; percent-encode any password in it")
	} else if err != nil {
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	b.outage.connected = time.Now()
	if b.replicas < 1 {
		b.replicas = 1
		if b.conn.ConnectedClusterName() != "" {
			b.replicas = 3
		}
	}
	if b.js, err = jetstream.New(b.conn); err == nil {
		b.inbox, err = openInbox(b.conn, b.Subject("abandon", ""))
	}
	if err != nil {
		b.conn.Close()
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	return b, nil
}

func logConnectionError(_ *nats.Conn, _ *nats.Subscription, err error) {
	slog.Warn("NATS connection", "error", err)
}

// Close sends what is buffered and disconnects.
func (b *Bus) Close() { b.conn.Close() }

// Conn returns the NATS connection.
func (b *Bus) Conn() *nats.Conn { return b.conn }

// JetStream returns the JetStream client.
func (b *Bus) JetStream() jetstream.JetStream { return b.js }

// Subjects returns the deployment's subjects.
func (b *Bus) Subjects() protocol.Subjects { return b.subjects }

// Subject joins tokens under the deployment's prefix.
func (b *Bus) Subject(tokens ...string) string {
	return string(b.subjects) + "." + strings.Join(tokens, ".")
}

// Name returns the deployment's name for a stream, a bucket or a service.
func (b *Bus) Name(name string) string { return string(b.subjects) + "-" + name }

// Replicas is the number of copies that new streams should have.
func (b *Bus) Replicas() int { return b.replicas }

// KeyValue opens one of the deployment's buckets, and creates it if need be. The configuration's
// Bucket is given without the prefix.
func (b *Bus) KeyValue(ctx context.Context, cfg jetstream.KeyValueConfig) (jetstream.KeyValue, error) {
	cfg.Bucket, cfg.Replicas = b.Name(cfg.Bucket), b.replicas
	kv, err := retry.Open(ctx, b.conn, func(ctx context.Context) (jetstream.KeyValue, error) {
		kv, err := b.js.KeyValue(ctx, cfg.Bucket)
		if errors.Is(err, jetstream.ErrBucketNotFound) {
			return b.js.CreateKeyValue(ctx, cfg)
		}
		return kv, err
	})
	if err != nil {
		return nil, fmt.Errorf("open bucket %s: %w", cfg.Bucket, err)
	}
	return kv, nil
}
