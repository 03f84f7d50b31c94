package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/services/plan"
	"github.com/troupe/troupe/services/synth"
	"github.com/troupe/troupe/services/vision"
)

const streams = 1000

// design is one way to answer the photo turn. Its turn returns times in milliseconds.
type design struct {
	name string
	turn func() (firstWord, wholeReply float64, err error)

	firstWords, wholeReplies, tokens []float64
}

func (d *design) sample(m *model) error {
	before := m.tokens.Load()
	firstWord, wholeReply, err := d.turn()
	if err != nil {
		return fmt.Errorf("%s: %w", d.name, err)
	}
	d.firstWords, d.wholeReplies = append(d.firstWords, firstWord), append(d.wholeReplies, wholeReply)
	d.tokens = append(d.tokens, float64(m.tokens.Load()-before))
	log.Printf("%-42s first word %.0f ms, whole reply %.0f ms, %d tokens", d.name, firstWord, wholeReply, m.tokens.Load()-before)
	return nil
}

func (r *results) designs(ours, theirs *design, firstWord, wholeReply, tokens target) {
	add := func(work, unit string, a, b []float64, t target) {
		r.ratio(work, figure{median(a), unit}, theirs.name, figure{median(b), unit}, t)
	}
	add("Photo turn, first word", "ms", ours.firstWords, theirs.firstWords, firstWord)
	add("Photo turn, whole reply", "ms", ours.wholeReplies, theirs.wholeReplies, wholeReply)
	add("Photo turn, tokens in and out", "", ours.tokens, theirs.tokens, tokens)
}

func firstWord(ctx context.Context, out *results) error {
	return onStage(func(s *stage) error {
		m := s.startModel()
		_, gateway, err := s.deploy(ctx, m.env(), "--demo")
		if err != nil {
			return err
		}
		chat := photoChat(smallPhoto())
		ours := &design{name: "Troupe", turn: func() (float64, float64, error) { return m.watch(ctx, gateway, chat) }}
		if _, _, err := ours.turn(); err != nil {
			return err
		}
		log.Printf("The reply:\n%s", m.last.Load().reply)
		serial, serialErr := s.langGraphDesign(ctx, "LangGraph, the usual design", "serial", m, chat)
		shaped, shapedErr := s.langGraphDesign(ctx, "LangGraph, Troupe's graph", "shaped", m, chat)
		if err := errors.Join(serialErr, shapedErr); err != nil {
			return err
		}
		m.pace.Store(&hostedPace)
		for _, d := range slices.Repeat([]*design{ours, serial, shaped}, *rounds) {
			if err := d.sample(m); err != nil {
				return err
			}
		}
		out.designs(ours, serial, atMost(0.5), atMost(0.6), below(1))
		out.designs(ours, shaped, target{}, target{}, target{})
		return nil
	})
}

// langGraphDesign starts and warms a peer that is given what the model was last given.
func (s *stage) langGraphDesign(ctx context.Context, name, shape string, m *model, chat api.Chat) (*design, error) {
	last, file := m.last.Load(), s.path(shape+".json")
	given, err := json.Marshal(map[string]any{
		"message": chat.Message, "photo": chat.Images[0], "found": json.RawMessage(last.facts), "reply": last.reply,
		"prompts": map[string]string{planning: plan.Prompt.Text, describing: vision.Prompt.Text, composing: synth.Prompt.Text},
	})
	args, argsErr := pythonCommand("shop.py", shape, file)()
	if err = errors.Join(err, argsErr, os.WriteFile(file, given, 0o600)); err != nil {
		return nil, err
	}
	peer, err := s.startDriver(shape, command(m.env(), args...))
	if err != nil {
		return nil, err
	}
	d := &design{name: name, turn: func() (float64, float64, error) {
		report, err := peer.run(ctx, oneTurn)
		return median(report.FirstWordMillis), median(report.Millis), err
	}}
	_, _, err = d.turn()
	return d, err
}

func streaming(ctx context.Context, out *results) error {
	return onStage(func(s *stage) error {
		m, chat := s.startModel(), api.Chat{Message: blendedMessage}
		r, gateway, err := s.deploy(ctx, m.env(), "--demo")
		if err == nil {
			_, err = timeEach(20, askBlended(ctx, gateway, chat))
		}
		if err != nil {
			return err
		}
		m.pace.Store(&hostedPace)
		alone, length, err := m.watch(ctx, gateway, chat)
		if err != nil {
			return err
		}
		lanes, productBefore, ownBefore := scaled(streams), cpuTime(), ownCPUTime()
		period := time.Duration(length * float64(time.Millisecond))
		profiled := profileServices(ctx, r, crowdTurns*period)
		crowded, err := m.crowd(ctx, gateway, chat, lanes, period)
		if err = errors.Join(err, profiled()); err != nil {
			return err
		}
		logShares()
		perTurn := func(d time.Duration) figure { return figure{d.Seconds() * 1000 / float64(lanes*crowdTurns), "ms"} }
		work := fmt.Sprintf("%d streaming at once, first word, ", lanes)
		out.ratio(work+"p99", figure{quantile(crowded, 0.99), "ms"}, "alone", figure{alone, "ms"}, atMost(1.1))
		out.ratio(work+"p50", figure{median(crowded), "ms"}, "alone", figure{alone, "ms"}, target{})
		out.ratio("CPU a turn", perTurn(cpuTime()-productBefore), "model and shoppers, on the same cores", perTurn(ownCPUTime()-ownBefore), target{})
		return nil
	})
}

// crowdTurns is how many turns each of a crowd has: one as the crowd gathers, one that is
// measured, and one that keeps it whole until the last of those has ended.
const crowdTurns = 3

// crowd has shoppers arrive evenly over the length of a turn, and returns their waits for a first word.
func (m *model) crowd(ctx context.Context, gateway *rig.Process, chat api.Chat, shoppers int, length time.Duration) ([]float64, error) {
	group, ctx := errgroup.WithContext(ctx)
	waits := make([]float64, shoppers)
	for i := range waits {
		group.Go(func() error {
			time.Sleep(length * time.Duration(i) / time.Duration(shoppers))
			for turn := range crowdTurns {
				wait, _, err := m.watch(ctx, gateway, chat)
				if err != nil {
					return err
				} else if turn == 1 {
					waits[i] = wait
				}
			}
			return nil
		})
	}
	return waits, group.Wait()
}

func ownCPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
