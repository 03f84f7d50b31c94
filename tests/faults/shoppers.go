//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
)

const (
	// patience is how long a shopper stays with a silent gateway before it tries the other.
	patience   = 4 * time.Second
	retryPause = 100 * time.Millisecond
)

// manner is how a shopper gets a turn's answer.
type manner int

const (
	waits manner = iota
	streams
	// hurries sends the next message as soon as this one is accepted, and streams its answer later.
	hurries
)

// turn is one message and what its shopper saw of it.
type turn struct {
	rig.Screen
	manner  manner
	trace   string
	gateway int
	// took runs from the first try to the answer. err is why there was none.
	sent time.Time
	took time.Duration
	err  error
}

// plan writes the conversations. A price limit that no other message has marks each one.
func plan(seed uint64, turns int) (conversations [][]*turn) {
	random := rand.New(rand.NewPCG(seed, 0))
	products := []string{"a tent", "a backpack", "a sleeping bag", "a rain jacket", "hiking boots"}
	questions := []string{"", "", ", and how do returns work?", ", and how long does shipping take?"}
	photo := rig.Photo(64, 48)
	for n := 0; n < turns; {
		conversation := make([]*turn, min(1+random.IntN(7), turns-n))
		for i := range conversation {
			n++
			t := &turn{manner: manner(random.IntN(3)), gateway: random.IntN(2), trace: fmt.Sprintf("%032x", n)}
			t.Message.Key, t.Message.Traceparent = strconv.Itoa(n), "00-"+t.trace+"-0000000000000001-00"
			t.Message.Message = fmt.Sprintf("I need %s under $%d%s", products[random.IntN(len(products))], 1000+n, questions[random.IntN(len(questions))])
			if random.IntN(20) == 0 {
				t.Message.Images = []string{photo}
			}
			conversation[i] = t
		}
		conversations = append(conversations, conversation)
	}
	return conversations
}

// crowd is all the shoppers.
type crowd struct {
	gateways []*rig.Process
	giveUp   time.Duration
	answered atomic.Int64
}

// shop returns the conversations that were begun: all, unless a limit is set and has passed.
func (c *crowd) shop(ctx context.Context, conversations [][]*turn, atOnce int, limit time.Duration) (begun [][]*turn) {
	start := time.Now()
	var group errgroup.Group
	group.SetLimit(atOnce)
	for _, turns := range conversations {
		if limit > 0 && time.Since(start) > limit {
			break
		}
		begun = append(begun, turns)
		group.Go(func() error {
			c.converse(ctx, turns)
			return nil
		})
	}
	_ = group.Wait() // each turn keeps its own error
	return begun
}

// converse ends at the first turn that is given up on, since the rest would wait behind it.
func (c *crowd) converse(ctx context.Context, turns []*turn) {
	for _, t := range turns {
		t.sent, t.Message.ConversationID = time.Now(), turns[0].Turn.ConversationID
		switch t.manner {
		case waits:
			c.persist(ctx, t, t.ask)
		case streams:
			c.persist(ctx, t, t.watch)
		case hurries:
			c.persist(ctx, t, t.submit)
		}
		if t.err != nil {
			return
		}
	}
	for _, t := range turns {
		if t.manner == hurries {
			c.persist(ctx, t, t.watch)
		}
		if t.err != nil {
			return
		}
	}
}

// persist does as a client should: after a silence, a broken connection or a 5xx it tries the
// other gateway, under the same key. Any other refusal is final.
func (c *crowd) persist(ctx context.Context, t *turn, try func(context.Context, *rig.Process) error) {
	ctx, cancel := context.WithTimeout(ctx, c.giveUp)
	defer cancel()
	for ; ; t.gateway++ {
		attempt, cancel := context.WithTimeout(ctx, patience)
		t.err = try(attempt, c.gateways[t.gateway%len(c.gateways)])
		cancel()
		var refusal *api.Problem
		if t.err == nil || ctx.Err() != nil || (errors.As(t.err, &refusal) && refusal.Status < http.StatusInternalServerError) {
			break
		}
		time.Sleep(retryPause)
	}
	if t.Done {
		t.took = time.Since(t.sent)
		c.answered.Add(1)
	}
}

func (t *turn) ask(ctx context.Context, gateway *rig.Process) (err error) {
	if t.Turn, err = gateway.Ask(ctx, t.Message); err == nil && !t.Turn.Status.Ended() {
		err = fmt.Errorf("the turn is still %s", t.Turn.Status)
	}
	t.Text, t.Done = t.Turn.Reply, err == nil
	return err
}

func (t *turn) submit(ctx context.Context, gateway *rig.Process) (err error) {
	t.Turn, err = gateway.Submit(ctx, t.Message)
	return err
}

func (t *turn) watch(ctx context.Context, gateway *rig.Process) error {
	return t.Watch(ctx, gateway, nil)
}
