package agent

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/micro"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/internal/warm"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	defaultConcurrency = 10_000
	// drainTimeout fits inside the 30 s that orchestrators usually allow after SIGTERM.
	drainTimeout = 25 * time.Second
)

// ServeOption adjusts one copy of an agent.
type ServeOption func(*server)

// Concurrency is the most tasks that the copy works on at once. Past it, the copy says that it is
// busy and the task goes elsewhere or waits. The default is 10,000.
func Concurrency(n int) ServeOption { return func(s *server) { s.capacity = max(n, 1) } }

// OnReady is called once the copy can be reached. It may be nil.
func OnReady(ready func()) ServeOption { return func(s *server) { s.ready = ready } }

// Serve runs one copy of an agent until ctx ends, then lets its tasks finish for up to 25 s.
//
// The handler's context ends at the task's deadline, or when its caller gives up or dies. A
// handler may return a *protocol.Error to choose the code and whether to retry; any other error,
// and a panic, fails the task for good.
func Serve[Req, Res any](ctx context.Context, bus *Bus, a protocol.Agent[Req, Res], handle func(context.Context, Req) (Res, error), options ...ServeOption) error {
	if err := protocol.CheckName(a.Name); err != nil {
		return err
	}
	s := &server{bus: bus, name: a.Name, capacity: defaultConcurrency, tasks: map[string]*task{}, stats: newStats(a.Name)}
	s.handle = func(ctx context.Context, content []byte) ([]byte, error) {
		var req Req
		if err := codec.Unmarshal(content, &req); err != nil {
			return nil, protocol.Errorf(protocol.Invalid, "decode the request: %w", err)
		}
		res, err := handle(ctx, req)
		if err != nil {
			return nil, err
		}
		return codec.Marshal(res)
	}
	for _, option := range options {
		option(s)
	}
	if err := s.run(ctx); err != nil {
		return fmt.Errorf("serve %s: %w", a.Name, err)
	}
	return nil
}

// server is one copy of an agent.
type server struct {
	bus      *Bus
	name     string
	handle   func(context.Context, []byte) ([]byte, error)
	capacity int
	ready    func()
	stats    *stats

	mu       sync.Mutex
	admitted int
	tasks    map[string]*task // by request id
	draining bool
	working  sync.WaitGroup
}

func (s *server) run(ctx context.Context) error {
	work, stopWork := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stopWork(nil)
	prefix := s.bus.subjects.Abandon(s.name, "")
	abandons, err := s.bus.conn.Subscribe(prefix+"*", func(msg *nats.Msg) { s.abandon(msg.Subject[len(prefix):], msg) })
	if err != nil {
		return err
	}
	defer func() { _ = abandons.Unsubscribe() }()
	stopped := make(chan struct{})
	service, err := s.register(work, stopped)
	if err != nil {
		return err
	}
	go s.beat(work)
	if s.ready != nil {
		s.ready()
	}
	select {
	case <-ctx.Done():
	case <-stopped: // micro stops a service whose connection closes or whose subscription fails
		if s.bus.conn.IsClosed() {
			return nats.ErrConnectionClosed
		}
		return errors.New("its subscription failed")
	}

	_ = service.Stop() // it fails only if the connection is gone, and then no task can arrive
	s.mu.Lock()
	s.draining = true
	s.mu.Unlock()
	impatient := time.AfterFunc(drainTimeout, func() { stopWork(errHandedBack) })
	defer impatient.Stop()
	s.working.Wait()
	// The round trip lets tasks that were already on their way be turned down rather than lost.
	_ = s.bus.conn.FlushTimeout(time.Second)
	return nil
}

// register joins the agent's queue group as a NATS micro service, which makes it discoverable.
func (s *server) register(work context.Context, stopped chan struct{}) (micro.Service, error) {
	service, err := micro.AddService(s.bus.conn, micro.Config{
		Name: s.bus.Name(s.name), Version: fmt.Sprintf("%d.0.0", protocol.Version), Description: "Troupe agent " + s.name,
		Metadata:     map[string]string{metadataPrefix: string(s.bus.subjects), metadataAgent: s.name},
		StatsHandler: func(*micro.Endpoint) any { return s.load() },
		DoneHandler:  func(micro.Service) { close(stopped) },
	})
	if err != nil {
		return nil, err
	}
	admit := micro.HandlerFunc(func(r micro.Request) { s.admit(work, r) })
	err = service.AddEndpoint("task", admit, micro.WithEndpointSubject(s.bus.subjects.Agent(s.name)))
	if err == nil {
		err = service.AddEndpoint("copy", admit, micro.WithEndpointSubject(s.bus.subjects.Copy(s.name, service.Info().ID)))
	}
	if err != nil {
		_ = service.Stop()
		return nil, err
	}
	_ = s.bus.conn.Flush() // if the link is down, the subscriptions are sent when it returns
	return service, nil
}

// admit runs on the subscription's one goroutine, so it only counts and hands on.
func (s *server) admit(work context.Context, r micro.Request) {
	if r.Reply() == "" {
		return
	}
	t := &task{bus: s.bus, agent: s.name, replyTo: r.Reply(), began: time.Now()}
	s.mu.Lock()
	full := s.draining || s.admitted >= s.capacity
	if !full {
		s.admitted++
		s.working.Add(1)
	}
	s.mu.Unlock()
	if full {
		busy := t.answer(protocol.Response, "")
		busy.Error = errBusy
		_ = s.bus.Publish(work, t.replyTo, busy, nil)
		return
	}
	t.data, t.header = r.Data(), nats.Header(r.Headers())
	warm.Go(func() { s.perform(work, t) })
}
