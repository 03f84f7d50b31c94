package shopdata

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"
	"uuid"

	"github.com/nats-io/nats.go"
)

const (
	firstRetry = 100 * time.Millisecond
	lastRetry  = 30 * time.Second
	// rollCall is how long copies have to answer a status request.
	rollCall = 400 * time.Millisecond
	// A copy that has been silent this long is no longer waited for.
	goneAfter = 5 * time.Second
	// A copy that has failed this often on one release is reported, though it keeps trying.
	reportAfter = 5
)

// status is a copy's answer to a status request.
type status struct {
	Copy    string `json:"copy"`
	Role    string `json:"role"`
	Serving uint64 `json:"serving"`
	// Trying is a version that the copy has failed to take Failures times, last with Error.
	Trying   uint64 `json:"trying,omitempty"`
	Failures int    `json:"failures,omitempty"`
	Error    string `json:"error,omitempty"`

	heard time.Time
}

func (s *Store) statusSubject() string { return s.bus.Subject("shopdata", "status") }

// follower is one copy of a service.
type follower struct {
	take   func(context.Context, Release) error
	served *Release
	status atomic.Pointer[status]
}

// Follow calls take with the current release, which may be the zero Release, and then with each
// later one, one call at a time; of several in quick succession it may see only the last. A call
// that fails is made again, with the newest release. Follow returns nil when ctx ends.
func (s *Store) Follow(ctx context.Context, role string, take func(context.Context, Release) error) error {
	f := &follower{take: take}
	f.status.Store(&status{Copy: uuid.New().String(), Role: role})
	requests, err := s.bus.Conn().Subscribe(s.statusSubject(), func(request *nats.Msg) {
		if answer, err := json.Marshal(f.status.Load()); err == nil {
			_ = request.Respond(answer) // the request is repeated
		}
	})
	if err != nil {
		return fmt.Errorf("follow the shop's data: %w", err)
	}
	defer func() { _ = requests.Unsubscribe() }()
	changes, err := s.watch(topicRelease)
	if err != nil {
		return fmt.Errorf("follow the shop's data: %w", err)
	}
	defer changes.stop()

	retry := firstRetry
	for pause := time.Duration(0); changes.wait(ctx, pause); {
		pause = pollEvery
		release, err := s.Current(ctx)
		if err == nil {
			if err = f.offer(ctx, release); err != nil {
				pause, retry = retry, min(2*retry, lastRetry)
			} else {
				retry = firstRetry
			}
		}
		if err != nil && ctx.Err() == nil {
			slog.WarnContext(ctx, "cannot take the shop's data yet", "role", role, "error", err)
		}
	}
	return nil
}

// offer passes on a release if it is new. A replica may answer with an older one, and versions
// start again when the bucket is made anew; the time tells the two apart.
func (f *follower) offer(ctx context.Context, release Release) error {
	if f.served != nil && release.Version <= f.served.Version && !release.PublishedAt.After(f.served.PublishedAt) {
		return nil
	}
	now := *f.status.Load()
	err := f.take(ctx, release)
	if err == nil {
		f.served = &release
		f.status.Store(&status{Copy: now.Copy, Role: now.Role, Serving: release.Version})
		return nil
	}
	if now.Trying != release.Version {
		now.Trying, now.Failures = release.Version, 0
	}
	now.Failures++
	now.Error = err.Error()
	f.status.Store(&now)
	return err
}

// AwaitCopies waits until every live copy serves the release or a later one, and returns how
// many do. A copy that keeps failing to take it is an error that gives its role and its reason.
func (s *Store) AwaitCopies(ctx context.Context, release Release) (int, error) {
	conn := s.bus.Conn()
	answers, err := conn.SubscribeSync(conn.NewInbox())
	if err != nil {
		return 0, fmt.Errorf("ask the copies: %w", err)
	}
	defer func() { _ = answers.Unsubscribe() }()
	copies := map[string]status{}
	for {
		if err := s.callRoll(ctx, answers, copies); err != nil {
			return 0, fmt.Errorf("wait for the copies to take version %d: %w", release.Version, err)
		}
		switched, waiting := 0, false
		for _, c := range copies {
			switch {
			case c.Serving >= release.Version:
				switched++
			case c.Trying >= release.Version && c.Failures >= reportAfter:
				return 0, fmt.Errorf("a copy of %s cannot take version %d: %s", c.Role, c.Trying, c.Error)
			case time.Since(c.heard) < goneAfter:
				waiting = true
			}
		}
		if !waiting {
			return switched, nil
		}
	}
}

// callRoll asks every copy for its status and records the answers.
func (s *Store) callRoll(ctx context.Context, answers *nats.Subscription, copies map[string]status) error {
	conn := s.bus.Conn()
	if err := conn.PublishRequest(s.statusSubject(), answers.Subject, nil); err != nil {
		return err
	}
	// Silence means that no copy is left only if the server has had the request.
	if err := conn.Flush(); err != nil {
		return err
	}
	for ctx.Err() == nil {
		answer, err := answers.NextMsg(rollCall)
		if errors.Is(err, nats.ErrNoResponders) {
			clear(copies)
			return nil
		}
		if errors.Is(err, nats.ErrTimeout) {
			return nil
		}
		if err != nil {
			return err
		}
		c := status{heard: time.Now()}
		if err := json.Unmarshal(answer.Data, &c); err != nil {
			return err
		}
		copies[c.Copy] = c
	}
	return ctx.Err()
}
