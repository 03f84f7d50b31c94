package client

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/protocol"
)

const (
	// feedBuffer bounds what a slow reader can hold up. What overflows is asked for again.
	feedBuffer = 256
	checkEvery = time.Second
	// A feed that has heard nothing for quietFor reads the journal, though nothing seems amiss. A
	// client's feeds share pollsPerSecond, or thousands of slow turns would slow each other further.
	quietFor       = 5 * time.Second
	pollsPerSecond = 100
)

// Event is one piece of news about a turn. The Text of all text events since the last reset,
// joined, is exactly the settled turn's Reply.
type Event struct {
	// ID resumes the feed after this event, from any client.
	ID   string
	Kind protocol.UpdateKind
	// Text belongs to text and progress events; Name and Data, to show events.
	Text string
	Name string
	Data json.RawMessage
	// Turn belongs to the settled event, which is the last.
	Turn *protocol.Turn
}

// Feed follows one turn until it has ended or waits for a person. It is not safe for concurrent use.
type Feed struct {
	// ConversationID is set by Start and Fork.
	ConversationID string

	conversation Conversation
	turn         protocol.Turn
	sub          *nats.Subscription
	messages     chan *nats.Msg
	ticker       *time.Ticker

	cursor cursor
	// floor is the lowest epoch that may still be heard.
	floor  int
	ready  []Event
	closed bool

	heard      time.Time
	gap        bool
	reconnects uint64
	dropped    int
}

func (v Conversation) listen() (*Feed, error) {
	conn := v.c.bus.Conn()
	f := &Feed{conversation: v, messages: make(chan *nats.Msg, feedBuffer), reconnects: conn.Stats().Reconnects, heard: time.Now()}
	var err error
	if f.sub, err = conn.ChanSubscribe(v.c.bus.Subjects().Live(v.id), f.messages); err != nil {
		return nil, protocol.Errorf(protocol.Unavailable, "follow the turn: %w", err)
	}
	f.ticker = time.NewTicker(checkEvery)
	v.c.feeds.Add(1)
	return f, nil
}

// Follow returns a feed of a turn, from after the event with the given id, or from the beginning.
// With neither id, it follows the latest turn. The caller must close the feed.
func (v Conversation) Follow(ctx context.Context, turnID, lastEventID string) (*Feed, error) {
	var from cursor
	var err error
	if lastEventID != "" {
		if from, err = parseCursor(lastEventID); err != nil {
			return nil, err
		}
	}
	if turnID != "" {
		number, err := v.turnNumber(turnID)
		if err != nil {
			return nil, err
		}
		if number != from.turn {
			from = cursor{turn: number}
		}
	}
	f, err := v.listen()
	if err != nil {
		return nil, err
	}
	f.cursor = from
	if err := f.join(ctx, from.turn); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

var errNoTurn = protocol.Errorf(protocol.NotFound, "there is no such turn in the conversation")

func (v Conversation) turnNumber(turnID string) (int, error) {
	if conversation, number := protocol.ParseTurnID(turnID); conversation == v.id {
		return number, nil
	}
	return 0, errNoTurn
}

// join catches up with a turn that is already in the journal. Turn zero is the latest.
func (f *Feed) join(ctx context.Context, number int) error {
	view, err := f.conversation.c.journal.Read(ctx, f.conversation.id, number)
	if err != nil {
		return err
	}
	if number == journal.Current {
		number = view.Inputs.Turn
	}
	turn := view.Turn(number)
	if turn == nil {
		return errNoTurn
	}
	f.turn = *turn
	if view.Log.Turn == number {
		f.floor = max(f.floor, view.Log.Epoch)
	}
	if turn.Status.Settled() {
		f.settle()
	} else {
		f.askAgain()
	}
	return nil
}

// Turn returns the turn as last known.
func (f *Feed) Turn() protocol.Turn { return f.turn }

// Close stops following. The turn goes on.
func (f *Feed) Close() {
	f.ticker.Stop()
	if f.sub.Unsubscribe() == nil { // it fails only if the feed or the connection is closed already
		f.conversation.c.feeds.Add(-1)
	}
}

// Wait reads to the end and returns the settled turn.
func (f *Feed) Wait(ctx context.Context) (protocol.Turn, error) {
	for {
		if _, err := f.Next(ctx); errors.Is(err, io.EOF) {
			return f.turn, nil
		} else if err != nil {
			return f.turn, err
		}
	}
}

// Next returns the next event, or io.EOF after the settled one. If ctx ends first, the feed can
// still be read on with another context.
func (f *Feed) Next(ctx context.Context) (Event, error) {
	for len(f.ready) == 0 {
		if f.closed {
			return Event{}, io.EOF
		}
		var err error
		select {
		case msg := <-f.messages:
			err = f.receive(ctx, msg)
		case <-f.ticker.C:
			err = f.check(ctx)
		case <-ctx.Done():
			err = protocol.AsError(ctx.Err())
		}
		if err != nil {
			return Event{}, err
		}
	}
	event := f.ready[0]
	f.ready = f.ready[1:]
	return event, nil
}

// check reads the journal when updates may have been lost, and now and then in any case.
func (f *Feed) check(ctx context.Context) error {
	conn := f.conversation.c.bus.Conn()
	if conn.IsClosed() {
		return protocol.Errorf(protocol.Unavailable, "follow the turn: %w", nats.ErrConnectionClosed)
	}
	reconnects := conn.Stats().Reconnects
	dropped, _ := f.sub.Dropped()
	if !f.gap && reconnects == f.reconnects && dropped == f.dropped && !f.pollIsDue() {
		return nil
	}
	f.reconnects, f.dropped, f.heard = reconnects, dropped, time.Now()
	return f.poll(ctx)
}

// pollIsDue draws lots. A queue would fill with the places of feeds that have closed since.
func (f *Feed) pollIsDue() bool {
	return time.Since(f.heard) >= quietFor && rand.Float64()*float64(f.conversation.c.feeds.Load()) < pollsPerSecond
}

// poll tries again at the next check if the journal is unavailable, or if a deposed leader does not know the turn.
func (f *Feed) poll(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*checkEvery)
	defer cancel()
	err := f.join(ctx, f.turn.Number)
	f.gap = err != nil
	if errors.Is(err, journal.ErrErased) {
		return err
	}
	return nil
}

func (f *Feed) askAgain() {
	bus := f.conversation.c.bus
	_ = bus.Conn().Publish(bus.Subjects().Replay(f.turn.ID), nil) // the next check asks again
}

func (f *Feed) receive(ctx context.Context, msg *nats.Msg) error {
	m, err := f.conversation.c.bus.Decode(ctx, msg.Data)
	var updates []protocol.Update
	if err != nil || codec.Unmarshal(m.Content, &updates) != nil {
		f.gap = true
		return nil
	}
	if m.Turn != f.turn.ID || m.Epoch < max(f.floor, f.cursor.epoch) {
		return nil // another turn's, or from a supervisor that has been replaced
	}
	f.heard = time.Now()
	for _, update := range updates {
		switch {
		case update.Result == nil:
			f.apply(m.Epoch, update)
		case update.Result.Status == protocol.StatusWaiting:
			return f.poll(ctx) // a decision may be in the journal already
		default:
			f.turn.Settle(update.Result, update.At)
			f.settle()
		}
	}
	return nil
}

func (f *Feed) apply(epoch int, update protocol.Update) {
	f.turn.Status = protocol.StatusRunning
	if epoch > f.cursor.epoch {
		f.cursor.epoch, f.cursor.index = epoch, 0
		if f.cursor.length > 0 {
			f.emit(Event{Kind: protocol.UpdateReset})
		}
	}
	switch {
	case update.Index == f.cursor.index+1:
		f.cursor.index, f.gap = update.Index, false
		if update.Kind != protocol.UpdateRunning {
			f.emit(Event{Kind: update.Kind, Text: update.Text, Name: update.Name, Data: update.Data})
		}
	case update.Index > f.cursor.index && !f.gap:
		f.gap = true
		f.askAgain()
	}
}

// settle brings the text shown into line with the reply, and ends the feed.
func (f *Feed) settle() {
	if !f.cursor.leadsTo(f.turn.Reply) {
		f.emit(Event{Kind: protocol.UpdateReset})
	}
	if rest := f.turn.Reply[f.cursor.length:]; rest != "" {
		f.emit(Event{Kind: protocol.UpdateText, Text: rest})
	}
	f.emit(Event{Kind: protocol.UpdateSettled, Turn: &f.turn})
	f.ready[len(f.ready)-1].ID += "-end"
	f.closed = true
}

func (f *Feed) emit(event Event) {
	switch event.Kind {
	case protocol.UpdateText:
		f.cursor.show(event.Text)
	case protocol.UpdateReset:
		f.cursor.reset()
	}
	f.cursor.turn = f.turn.Number
	event.ID = f.cursor.String()
	f.ready = append(f.ready, event)
}
