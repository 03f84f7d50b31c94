//go:build unix

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/shop"
)

// What is done, and to whom.
const (
	kill   = "kill"
	freeze = "freeze"
	cut    = "cut"

	aSupervisor    = "supervisor"
	anAgent        = "agent"
	aGateway       = "gateway"
	journalLeader  = "journal leader"
	consumerLeader = "consumer leader"
)

// A fault lasts from shortest to longest, so most outlast a supervisor's hold and some do not.
const (
	shortest = 2500 * time.Millisecond
	longest  = 6500 * time.Millisecond
	calm     = 1500 * time.Millisecond
)

type kind struct{ harm, target string }

func (k kind) String() string { return k.harm + " " + k.target }

func faultKinds(only *regexp.Regexp) (kinds []kind) {
	for _, target := range []string{aSupervisor, anAgent, aGateway, journalLeader, consumerLeader} {
		for _, harm := range []string{kill, freeze, cut} {
			if k := (kind{harm, target}); only.MatchString(k.String()) {
				kinds = append(kinds, k)
			}
		}
	}
	return kinds
}

// fault is one harm done. It ended when its victim was let go, and it was over a calm after the
// whole deployment was ready again.
type fault struct {
	kind
	victim             string
	began, ended, over time.Time
}

type saboteur struct {
	rig    *rig.Rig
	bus    *agent.Bus
	random *rand.Rand
	kinds  []kind
}

func newSaboteur(r *rig.Rig, bus *agent.Bus, seed uint64, kinds []kind) *saboteur {
	return &saboteur{rig: r, bus: bus, random: rand.New(rand.NewPCG(seed, 1)), kinds: kinds}
}

// work deals the kinds of fault like a deck of cards, one after another, until served is closed.
func (s *saboteur) work(ctx context.Context, served <-chan struct{}, note func(fault)) error {
	time.Sleep(calm)
	for {
		for _, i := range s.random.Perm(len(s.kinds)) {
			select {
			case <-served:
				return nil
			default:
			}
			f, err := s.strike(ctx, s.kinds[i])
			if err != nil {
				return fmt.Errorf("%s: %w", s.kinds[i], err)
			}
			note(f)
		}
	}
}

func (s *saboteur) strike(ctx context.Context, k kind) (fault, error) {
	ctx, cancel := context.WithTimeout(ctx, recoveryLimit)
	defer cancel()
	length, loses := shortest+time.Duration(s.random.Int64N(int64(longest-shortest))), s.random.IntN(2) == 0
	victim, err := s.choose(ctx, k.target)
	if err != nil {
		return fault{}, err
	}
	f := fault{kind: k, victim: victim.Name, began: time.Now()}
	undo := harm(victim, k.harm, loses)
	time.Sleep(length)
	f.ended = time.Now()
	if err := undo(); err != nil {
		return f, err
	}
	// A process that has ended by itself is found here too.
	for _, p := range s.rig.Processes() {
		if err := p.Ready(ctx); err != nil {
			return f, err
		}
	}
	time.Sleep(calm)
	f.over = time.Now()
	return f, nil
}

// harm returns how to undo it. A cut either loses what was sent meanwhile, or delivers it late.
func harm(victim *rig.Process, how string, loses bool) (undo func() error) {
	switch how {
	case kill:
		victim.Kill()
		return victim.Start
	case freeze:
		victim.Freeze()
		return func() error { victim.Thaw(); return nil }
	}
	for _, link := range victim.Links {
		link.Cut()
	}
	return func() error {
		for _, link := range victim.Links {
			if loses {
				link.Reset()
			}
			link.Heal()
		}
		return nil
	}
}

func (s *saboteur) choose(ctx context.Context, target string) (*rig.Process, error) {
	switch target {
	case journalLeader, consumerLeader:
		return s.awaitLeader(ctx, target)
	case anAgent:
		// Every turn calls plan and synth, so they have the most to lose.
		agents := []string{"plan", "synth", "plan", "synth", "search", "policy", "vision"}
		target = agents[s.random.IntN(len(agents))]
	}
	copies := s.rig.Copies(target)
	return copies[s.random.IntN(len(copies))], nil
}

func (s *saboteur) awaitLeader(ctx context.Context, target string) (*rig.Process, error) {
	for {
		cluster, err := s.cluster(ctx, target)
		if i := slices.IndexFunc(s.rig.NATS, func(p *rig.Process) bool { return err == nil && p.Name == cluster.Leader }); i >= 0 {
			return s.rig.NATS[i], nil
		}
		if ctx.Err() != nil {
			return nil, fmt.Errorf("there is no leader: %w", err)
		}
		time.Sleep(retryPause)
	}
}

func (s *saboteur) cluster(ctx context.Context, target string) (*jetstream.ClusterInfo, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	j, err := journal.Open(ctx, s.bus)
	if err != nil {
		return nil, err
	}
	if target == journalLeader {
		return j.Stream().CachedInfo().Cluster, nil
	}
	consumer, err := j.Stream().Consumer(ctx, journal.ConsumerName(shop.Team))
	if err != nil {
		return nil, err
	}
	return consumer.CachedInfo().Cluster, nil
}
