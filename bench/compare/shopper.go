package main

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/troupe/troupe/bench/internal/load"
	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/protocol"
)

// Each of these needs both a search and a policy.
const (
	blendedMessage = "Do you have waterproof hiking boots under $150? And can I return them if they don't fit?"
	photoMessage   = "Do you have something like this under $150? And can I return them if they don't fit?"
)

func (s *stage) productRig(nodes int, env []string) (*rig.Rig, error) {
	binaries, err := productBinaries()
	if err != nil {
		return nil, err
	}
	// By default only two connections are kept, and the rest would be dialled anew for each turn.
	transport := http.DefaultTransport.(*http.Transport)
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 0, 2*streams
	return s.newRig(rig.Config{Binaries: binaries, Nodes: nodes, Env: env})
}

// deploy starts the troupe command's services apart, and loads a shop.
func (s *stage) deploy(ctx context.Context, env []string, shop ...string) (r *rig.Rig, gateway *rig.Process, err error) {
	if r, err = s.productRig(1, env); err == nil {
		err = r.Up(ctx, 1, shop...)
	}
	if err != nil {
		return nil, nil, err
	}
	return r, r.Copies("gateway")[0], nil
}

// layOutServe makes a `troupe serve` on the stage's data folder, and does not start it.
func (s *stage) layOutServe(env []string) (*rig.Process, error) {
	r, err := s.productRig(0, env)
	if err != nil {
		return nil, err
	}
	return r.Serve()
}

// withServe runs work beside a `troupe serve` of the demo shop, with a scripted model if asked.
func withServe(ctx context.Context, scripted bool, work func(*stage, *rig.Process, *model) error) error {
	return onStage(func(s *stage) error {
		var m *model
		var env []string
		if scripted {
			m = s.startModel()
			env = m.env()
		}
		server, err := s.layOutServe(env)
		if err == nil {
			err = rig.Start(ctx, server)
		}
		if err != nil {
			return err
		}
		return work(s, server, m)
	})
}

// whole checks that a turn lost no agent and no model.
func whole(turn api.Turn) error {
	if turn.Status != protocol.StatusCompleted || len(turn.Notices) > 0 || turn.Reply == "" {
		return fmt.Errorf("the turn is %s, with notices %q and the reply %q", turn.Status, turn.Notices, turn.Reply)
	}
	return nil
}

// blended checks that a turn is whole, and has both products and citations.
func blended(turn api.Turn) error {
	if len(turn.Products) == 0 || len(turn.Citations) == 0 {
		return fmt.Errorf("%d products and %d citations, with notices %q, in %q", len(turn.Products), len(turn.Citations), turn.Notices, turn.Reply)
	}
	return whole(turn)
}

func ask(ctx context.Context, gateway *rig.Process, chat api.Chat, check func(api.Turn) error) (api.Turn, error) {
	turn, err := gateway.Ask(ctx, rig.Message{Chat: chat})
	if err == nil {
		err = check(turn)
	}
	return turn, err
}

// askBlended returns work that asks in a new conversation each time.
func askBlended(ctx context.Context, gateway *rig.Process, chat api.Chat) func() error {
	return func() error {
		_, err := ask(ctx, gateway, chat, blended)
		return err
	}
}

// watch streams a blended turn, and checks that the shopper saw the model's reply with nothing withheld.
func (m *model) watch(ctx context.Context, gateway *rig.Process, chat api.Chat) (firstWord, wholeReply float64, err error) {
	screen, start := rig.Screen{Message: rig.Message{Chat: chat}}, time.Now()
	err = screen.Watch(ctx, gateway, func() bool {
		if firstWord == 0 && screen.Text != "" {
			firstWord = load.MillisSince(start)
		}
		return false
	})
	if wholeReply = load.MillisSince(start); err == nil {
		err = blended(screen.Turn)
	}
	if written := m.last.Load(); err == nil && (written == nil || screen.Text != written.reply || firstWord == 0) {
		err = fmt.Errorf("the shopper saw %q, but the model wrote %+v", screen.Text, written)
	}
	return firstWord, wholeReply, err
}

// timeEach runs the pieces of work in turn, so many times, and returns the median time of each.
func timeEach(times int, works ...func() error) ([]figure, error) {
	millis := make([][]float64, len(works))
	for range times {
		for i, work := range works {
			start := time.Now()
			if err := work(); err != nil {
				return nil, err
			}
			millis[i] = append(millis[i], load.MillisSince(start))
		}
	}
	medians := make([]figure, len(works))
	for i := range works {
		medians[i] = figure{median(millis[i]), "ms"}
	}
	return medians, nil
}

// timed adds the median time of some work to the results.
func (r *results) timed(name string, times int, t target, work func() error) error {
	took, err := timeEach(times, work)
	if err == nil {
		r.alone(name, took[0], t)
	}
	return err
}
