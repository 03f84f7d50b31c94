package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
)

// eraseTime is how long a conversation's erasure may take, even after the run was interrupted.
const eraseTime = 30 * time.Second

// Config says what to run the cases against, and how.
type Config struct {
	// Client must hold the operator's token.
	Client api.Client
	// Team is for the cases that name none.
	Team string
	// Prompts pins a version for each prompt named.
	Prompts map[string]string
	// Judge scores rubrics. It may be nil.
	Judge *llm.Model
	// Parallel and Repeats are at least 1.
	Parallel, Repeats int
	// Keep leaves the conversations in the deployment, and their ids in the results.
	Keep bool
	// Progress, if set, is called as each trial ends, from any goroutine.
	Progress func()
}

// Run tries each case Repeats times, each time in a new conversation.
func Run(ctx context.Context, cases []Case, cfg Config) (Results, error) {
	results := Results{Started: time.Now().UTC()}
	if cfg.Judge != nil {
		results.Judge = cfg.Judge.Name()
	}
	for _, c := range cases {
		results.Cases = append(results.Cases, Result{Name: c.Name, Tags: c.Tags, Trials: make([]Trial, max(1, cfg.Repeats))})
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(max(1, cfg.Parallel))
	for i, c := range cases {
		for repeat := range results.Cases[i].Trials {
			group.Go(func() (err error) {
				if err = running.Err(); err != nil {
					return err
				}
				results.Cases[i].Trials[repeat], err = cfg.try(running, c)
				if cfg.Progress != nil {
					cfg.Progress()
				}
				return err
			})
		}
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return results, err
	}
	return results, checkPins(cfg.Prompts, results.Summary().Prompts)
}

// try returns an error only for what would spoil every other trial too.
func (cfg Config) try(ctx context.Context, c Case) (trial Trial, err error) {
	chat := api.Chat{Team: cmp.Or(c.Team, cfg.Team), Metadata: map[string]string{}}
	for name, version := range cfg.Prompts {
		chat.Metadata[prompts.PinKey(name)] = version
	}
	defer func() {
		if cfg.Keep {
			trial.ConversationID = chat.ConversationID
		} else if chat.ConversationID != "" {
			cfg.erase(ctx, chat.ConversationID)
		}
	}()
	judging, meter := protocol.WithMeter(ctx, nil)
	trial.OnlyRubrics = c.onlyRubrics()
	var broken error
	for i, turn := range c.turns() {
		if broken == nil {
			var answer Answer
			if answer, broken = cfg.ask(ctx, &chat, turn); broken != nil {
				trial.Findings = append(trial.Findings, Finding{Turn: i + 1, Verdict: Fail, Detail: "no answer: " + broken.Error()})
			} else {
				for _, fault := range turn.Expect.check(answer) {
					trial.Findings = append(trial.Findings, Finding{Turn: i + 1, Verdict: Fail, Detail: fault})
				}
			}
			trial.Answers = append(trial.Answers, answer)
		}
		for _, rubric := range turn.Expect.Rubric {
			finding := Finding{Turn: i + 1, Rubric: rubric, Verdict: NotScored, Detail: "there is no answer"}
			if broken == nil {
				finding = judge(judging, cfg.Judge, rubric, trial.Answers)
			}
			trial.Findings = append(trial.Findings, finding)
		}
	}
	trial.JudgeUsage, _ = meter.Report()
	if problem, ok := errors.AsType[*api.Problem](broken); ok && problem.Status == http.StatusNotFound && chat.ConversationID == "" {
		return trial, fmt.Errorf("case %q: %w", c.Name, broken) // there is no such team
	}
	return trial, nil
}

// ask sends a turn's message, and notes its conversation in chat.
func (cfg Config) ask(ctx context.Context, chat *api.Chat, turn Turn) (answer Answer, err error) {
	answer.Message, chat.Message = turn.Message, turn.Message
	if chat.Images, err = api.ReadImages(turn.Photos); err != nil {
		return answer, err
	}
	// An interruption waits until the turn is accepted: without its id, it could not be erased.
	sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	accepted := make(chan struct{}, 1)
	defer context.AfterFunc(ctx, func() {
		select {
		case <-accepted:
		case <-sending.Done():
		case <-time.After(eraseTime):
		}
		cancel()
	})()
	began := time.Now()
	ended, err := cfg.Client.Stream(sending, *chat, func(api.Event) {
		select {
		case accepted <- struct{}{}:
		default:
		}
	})
	latency := time.Since(began)
	if chat.ConversationID = cmp.Or(chat.ConversationID, ended.ConversationID); err != nil {
		return answer, err
	}
	answer, err = inspect(ctx, cfg.Client, ended)
	answer.Latency = latency
	return answer, err
}

func (cfg Config) erase(ctx context.Context, conversationID string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), eraseTime)
	defer cancel()
	if err := cfg.Client.Do(ctx, http.MethodDelete, conversationPath(conversationID), nil, nil); err != nil {
		slog.WarnContext(ctx, "a case's conversation is still in the deployment", "error", err)
	}
}

// checkPins refuses results that would pass for those of a version which had no part in them.
func checkPins(pins map[string]string, used []string) error {
	for name, version := range pins {
		pin := name + "@" + version
		if !slices.ContainsFunc(used, func(p string) bool { return p == pin || version == prompts.Builtin && strings.HasPrefix(p, pin) }) {
			return fmt.Errorf("no task used the prompt %s (they used %s): it needs a model, and a version that `troupe prompts` lists", pin, listed(used))
		}
	}
	return nil
}
