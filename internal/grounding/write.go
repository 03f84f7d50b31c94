package grounding

import (
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"go.opentelemetry.io/otel"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/internal/grounding/referee"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	maxReplyTokens = 500
	// A model is given up on when a sentence runs past maxSentenceBytes, or after maxFaults
	// sentences that are withheld or repeated.
	maxSentenceBytes = 700
	maxFaults        = 5
	// finishingTime is kept back from the task's deadline, to complete the reply without the model.
	finishingTime = time.Second
	// A reply asks for no more rulings once it has waited maxWait for them.
	maxWait = 8 * time.Second

	givingBack = passages.Returns | passages.Refunds | passages.Exchanges
	// narrow are the topics of which a shop either has the thing or has not.
	narrow   = ^(passages.Abroad - 1)
	promises = givingBack | passages.Shipping | passages.Warranty | passages.Payment
)

// Author is who words a reply. Its Model and Referee may be nil.
type Author struct {
	Model   *llm.Model
	Prompt  string
	Referee *referee.Referee
}

// Write has the model write a reply from the facts, and passes each sentence to emit once it is
// checked. What the model gets wrong or leaves out is said in the facts' own words, and so is
// everything if there is no model. The reply's Text is exactly what was emitted.
func (a Author) Write(ctx context.Context, facts shop.Facts, emit func(string)) shop.Reply {
	w := &writer{Author: a, facts: facts, emit: emit, said: map[string]bool{}, priced: map[string]bool{}, stocked: map[string]bool{}}
	if a.Model == nil || len(matches(facts))+len(found(facts)) == 0 {
		w.send(compose.Reply(facts))
		return shop.Reply{Text: w.text.String()}
	}
	if len(matches(facts)) == 0 {
		w.send(compose.Products(facts))
		w.breakLine("\n\n")
	}
	err := w.stream(ctx)
	useful := w.complete()
	if w.unsure { // only now, since a local server may take one request at a time
		a.Referee.Summon()
	}
	if w.withheld > 0 {
		if counter, err := otel.Meter("troupe").Int64Counter("troupe.sentences.withheld"); err == nil {
			counter.Add(ctx, int64(w.withheld))
		}
	}
	reply := shop.Reply{Text: w.text.String()}
	switch {
	case protocol.CodeOf(err) == protocol.LimitReached:
		reply.Fallback = shop.BudgetSpent
	case err != nil || !useful:
		reply.Fallback = shop.ModelFailed
		slog.WarnContext(ctx, "the reply was completed without the model", "error", err, "withheld", w.withheld)
	}
	return reply
}

// writer is one reply on its way out.
type writer struct {
	Author
	facts   shop.Facts
	checker *Checker
	// instructions are how the prompt's sentences begin, and asked are the shopper's sentences.
	instructions, asked []string
	emit                func(string)
	text                strings.Builder
	// pending is the model's unfinished sentence. gap is white space that goes out only if text follows.
	pending, gap string
	// afterLine is set after a line of the facts' own.
	afterLine bool

	// unsure is set once a sentence has called for a referee, and waited is the time that rulings took.
	unsure bool
	waited time.Duration

	said             map[string]bool
	withheld, faults int
	// priced and stocked hold the products whose price, and whose being sold out, went out.
	priced, stocked map[string]bool
	// named is set once a product has gone out, and heard once a sentence of the model's has.
	named, heard bool
	// copying is set while the model writes out the brief's fields, and inField until such a line ends.
	copying, inField bool
	// policySaid and policyWithheld say what became of the model's claims about policy.
	policySaid, policyWithheld bool
	topics                     passages.Topics
}

// stream asks the model, and returns why it did not finish, if it did not.
func (w *writer) stream(ctx context.Context) error {
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-min(finishingTime, time.Until(deadline)/4)))
		defer cancel()
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	// The facts are read while the model thinks of its first word.
	checker := sync.OnceValue(func() *Checker { return NewChecker(w.facts) })
	go func() {
		defer func() { _ = recover() }() // OnceValue panics again in the handler, where it is contained
		checker()
	}()
	w.instructions, w.asked = openings(w.Prompt), wordings(w.facts.Message+"\n"+w.facts.Question)
	response, err := w.Model.Chat(ctx, llm.Request{
		Messages:  []llm.Message{llm.System(w.Prompt), llm.Data(briefOf(w.facts))},
		MaxTokens: maxReplyTokens, Temperature: new(0.0),
		OnText: func(piece string) {
			w.checker = checker()
			w.take(ctx, piece)
			if w.faults >= maxFaults {
				stop()
			}
		},
	})
	switch {
	case w.faults >= maxFaults:
		return protocol.Errorf(protocol.ModelFailed, "the model was looping or talking nonsense")
	case err != nil:
		return err
	case response.Truncated:
		return protocol.Errorf(protocol.ModelFailed, "the model did not finish its reply")
	}
	w.sentence(ctx, w.pending)
	return nil
}

func (w *writer) take(ctx context.Context, piece string) {
	w.pending += piece
	for w.faults < maxFaults {
		end := w.sentenceEnd()
		if end > maxSentenceBytes || end == 0 && len(w.pending) > maxSentenceBytes {
			w.faults = maxFaults
		} else if end == 0 {
			return
		} else {
			w.sentence(ctx, w.pending[:end])
			w.pending = w.pending[end:]
		}
	}
}

// sentenceEnd is passages.SentenceEnd, but passes over a full stop within a product's title.
func (w *writer) sentenceEnd() int {
	for end := 0; ; {
		step := passages.SentenceEnd(w.pending[end:])
		if end += step; step == 0 {
			return 0
		}
		lastWord := w.pending[strings.LastIndexAny(w.pending[:end-1], " \n*")+1 : end]
		if !slices.ContainsFunc(matches(w.facts), func(hit shop.Hit) bool { return len(lastWord) > 1 && strings.Contains(" "+hit.Title, " "+lastWord) }) {
			return end
		}
	}
}

// sentence sends one of the model's sentences, or the facts' own words in its place.
func (w *writer) sentence(ctx context.Context, raw string) {
	text := strings.TrimSpace(raw)
	endsLine := strings.HasSuffix(raw, "\n")
	if text == "" {
		if endsLine {
			w.breakLine(w.gap + "\n")
			w.inField = false
		}
		return
	}
	w.copying = w.inField || copiesField(text, w.copying)
	w.inField = w.copying && !endsLine
	if w.copying {
		w.breakLine("\n")
		return
	}
	verdict := w.checker.Check(text)
	key := strings.Join(verdict.Products, " ") + wording(text)
	switch {
	case w.said[key] && !isRule(text), w.parrots(text), w.recites(text):
		w.faults++
	case w.upholds(ctx, verdict, text):
		if w.afterLine {
			w.breakLine("\n")
		}
		w.send(w.indent(raw) + strings.ReplaceAll(text, "**", ""))
		w.gap, w.afterLine = raw[len(strings.TrimRight(raw, " \t\r\n")):], false
		w.note(verdict)
	default:
		w.withhold(verdict)
	}
	if w.said[key] = true; endsLine {
		w.breakLine("\n")
	}
}

// upholds reports whether a sentence goes out. The model writes on while the referee reads.
func (w *writer) upholds(ctx context.Context, verdict Verdict, text string) bool {
	w.unsure = w.unsure || verdict.Unsure
	if !verdict.Unsure || !w.Referee.Ready() || w.waited >= maxWait {
		return verdict.Supported
	}
	began := time.Now()
	supported, err := w.Referee.Supports(ctx, CaseOf(w.facts, w.text.String(), text))
	w.waited += time.Since(began)
	if err != nil {
		slog.WarnContext(ctx, "the rest of the reply is checked without the check model", "error", err)
		w.waited = maxWait
		return verdict.Supported
	}
	return supported
}

// indent keeps the depth of a nested list item.
func (w *writer) indent(raw string) string {
	if _, item := passages.CutBullet(raw); item && strings.HasSuffix(w.gap, "\n") {
		return raw[:len(raw)-len(strings.TrimLeft(raw, " \t"))]
	}
	return ""
}

func (w *writer) note(verdict Verdict) {
	w.heard = true
	for _, id := range verdict.Products {
		w.named = true
		w.priced[id], w.stocked[id] = w.priced[id] || verdict.Price, w.stocked[id] || verdict.Stock
	}
	w.policySaid, w.topics = w.policySaid || verdict.Policy, w.topics|verdict.Topics
}

func (w *writer) withhold(verdict Verdict) {
	w.withheld++
	w.policyWithheld = w.policyWithheld || verdict.Policy
	corrected := false
	for _, hit := range matches(w.facts) {
		if slices.Contains(verdict.Products, hit.ID) && !w.priced[hit.ID] {
			w.line(hit)
			w.named, corrected = true, true
		}
	}
	if !corrected {
		w.faults++
	}
}

func (w *writer) line(hit shop.Hit) {
	w.breakLine("\n")
	w.send(compose.Line(w.facts, hit))
	w.priced[hit.ID], w.stocked[hit.ID], w.afterLine = true, true, true
}

// complete says what the model did not, and reports whether the model was of any use: whether
// something that it said went out, as it was or corrected.
func (w *writer) complete() (useful bool) {
	useful = w.heard || w.named
	hits := matches(w.facts)
	missing := slices.DeleteFunc(slices.Clone(hits), func(hit shop.Hit) bool { return w.priced[hit.ID] && (hit.InStock || w.stocked[hit.ID]) })
	if len(hits) > 0 && !w.named {
		w.paragraph(compose.Products(w.facts))
	} else if len(missing) > 0 {
		if !w.afterLine {
			w.paragraph("From our catalog:")
		}
		for _, hit := range first(missing, compose.MaxListed) {
			w.line(hit)
		}
	}
	if len(found(w.facts)) == 0 || !w.policySaid || w.policyWithheld || w.leavesTopicOut() {
		w.paragraph(compose.Policy(w.facts))
	}
	return useful
}

// leavesTopicOut reports whether the shopper asked about several policies and got fewer.
func (w *writer) leavesTopicOut() bool {
	asked := passages.TopicsIn(w.facts.Question)
	for _, promise := range []passages.Topics{givingBack, passages.Shipping, passages.Warranty} {
		if asked&promise != 0 && asked&^promise&promises != 0 && w.topics&promise == 0 && asked&narrow == 0 {
			return true
		}
	}
	return len(passages.LeftOpen(w.facts.Question, found(w.facts))) > 0
}

func (w *writer) paragraph(text string) {
	w.breakLine("\n\n")
	w.send(text)
}

// breakLine makes sure that the next text follows at least this many line breaks, and at most two.
func (w *writer) breakLine(breaks string) {
	w.gap = strings.Repeat("\n", min(2, max(strings.Count(breaks, "\n"), strings.Count(w.gap, "\n"))))
}

func (w *writer) send(text string) {
	if text == "" {
		return
	}
	if w.text.Len() > 0 {
		text = w.gap + text
	}
	w.gap = ""
	w.text.WriteString(text)
	w.emit(text)
}
