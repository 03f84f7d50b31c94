package supervisor

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/internal/roster"
	"github.com/troupe/troupe/pkg/protocol"
)

// Teams are those that a running supervisor has. It is safe for concurrent use.
type Teams struct {
	s      *supervisor
	work   context.Context
	roster *roster.Roster

	adding        sync.Mutex
	subscriptions []*nats.Subscription
	stopped       bool

	mu     sync.RWMutex
	served map[string]*served
}

type served struct {
	current  Team
	versions map[int]Team
	consumer jetstream.ConsumeContext
}

// Add makes a team the one that new turns of its name use. Versions added earlier are kept for
// the turns that began under them.
func (t *Teams) Add(ctx context.Context, team Team) error {
	t.adding.Lock()
	defer t.adding.Unlock()
	entry, err := t.keep(team, true)
	if err == nil && entry.consumer == nil {
		entry.consumer, err = t.consume(ctx, team.name)
	}
	if err == nil {
		err = t.roster.Announce(ctx, team.Info())
	}
	if err != nil {
		return fmt.Errorf("add team %s: %w", team.name, err)
	}
	return nil
}

// Keep makes an older version of a team known, so that turns which began under it can finish.
// Call it before Add, from which point such turns may arrive.
func (t *Teams) Keep(team Team) error {
	t.adding.Lock()
	defer t.adding.Unlock()
	_, err := t.keep(team, false)
	return err
}

func (t *Teams) keep(team Team, current bool) (*served, error) {
	if team.start == nil {
		return nil, errors.New("a Team must come from NewTeam")
	} else if t.stopped {
		return nil, errHandOver
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	entry := t.served[team.name]
	if entry == nil {
		entry = &served{versions: map[int]Team{}}
		t.served[team.name] = entry
	}
	_, known := entry.versions[team.version]
	if entry.versions[team.version] = team; current {
		entry.current = team
	}
	if known {
		return entry, nil
	}
	return entry, t.answerInspections(team)
}

// Remove makes the deployment refuse new messages for a team. Accepted turns still finish.
func (t *Teams) Remove(ctx context.Context, name string) error { return t.roster.Withdraw(ctx, name) }

func (t *Teams) answerInspections(team Team) error {
	subject := t.s.bus.Subjects().Inspect(team.name, team.version)
	sub, err := t.s.bus.Conn().QueueSubscribe(subject, "supervisors", func(msg *nats.Msg) { go t.s.inspect(t.work, team, msg) })
	if err == nil {
		t.subscriptions = append(t.subscriptions, sub)
	}
	return err
}

func (t *Teams) consume(ctx context.Context, name string) (jetstream.ConsumeContext, error) {
	consumer, err := t.s.journal.Stream().CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: journal.ConsumerName(name), FilterSubject: t.s.bus.Subjects().Inputs("*", name, "*"),
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: holdPeriod, MaxAckPending: 10 * capacity,
	})
	if err != nil {
		return nil, err
	}
	return consumer.Consume(
		// take returns at once, so nothing waits in the prefetch buffer while its hold runs out.
		func(msg jetstream.Msg) { t.s.take(t.work, name, msg) },
		// A frozen copy's pulls expire before its holds do, so its inputs are not sent back to it.
		jetstream.PullExpiry(time.Second),
		jetstream.ConsumeErrHandler(func(_ jetstream.ConsumeContext, err error) {
			if errors.Is(err, jetstream.ErrConsumerDeleted) {
				t.s.fail(fmt.Errorf("team %s: %w", name, err))
			}
		}),
	)
}

func (t *Teams) current(name string) Team {
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.served[name].current
}

func (t *Teams) version(name string, version int) (Team, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	team, ok := t.served[name].versions[version]
	return team, ok
}

func (t *Teams) infos() (infos []protocol.TeamInfo) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	for _, entry := range t.served {
		if entry.current.start != nil {
			infos = append(infos, entry.current.Info())
		}
	}
	return infos
}

func (t *Teams) stopConsuming() {
	t.adding.Lock()
	defer t.adding.Unlock()
	t.stopped = true
	timeout, cancel := context.WithTimeout(t.work, time.Second)
	defer cancel()
	for _, entry := range t.served {
		if entry.consumer == nil {
			continue
		}
		closed := entry.consumer.Closed()
		entry.consumer.Drain()
		select {
		case <-closed:
		case <-timeout.Done():
			entry.consumer.Stop()
		}
	}
}

func (t *Teams) close() {
	for _, sub := range t.subscriptions {
		_ = sub.Unsubscribe()
	}
	t.roster.Close()
}
