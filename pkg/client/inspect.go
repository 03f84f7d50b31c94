package client

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/protocol"
)

const inspectTimeout = 20 * time.Second

// Inspect returns the inside of a turn: its tasks with their inputs and outputs, and the graph's
// state as the given step began. Step zero gives the latest state. It is for operators.
func (v Conversation) Inspect(ctx context.Context, turnID string, step int) (protocol.Inspection, error) {
	turn, head, err := v.locate(ctx, turnID)
	if err != nil || head.Seq == 0 {
		return protocol.Inspection{Turn: turn}, err
	}
	inspection, err := v.replay(ctx, turn.Team, head, step)
	if errors.Is(err, nats.ErrNoResponders) {
		var stored journal.RunLog
		stored, err = v.c.journal.LoadRun(ctx, head)
		inspection.Events = stored.Events
		if result := head.Last().Result; result != nil {
			inspection.Path = result.Path
		}
	}
	inspection.Turn, inspection.Version = turn, head.Run.Version
	return inspection, err
}

// locate returns a turn and its last log record.
func (v Conversation) locate(ctx context.Context, turnID string) (protocol.Turn, journal.Entry, error) {
	number, err := v.turnNumber(turnID)
	if err != nil {
		return protocol.Turn{}, journal.Entry{}, err
	}
	view, err := v.c.journal.Read(ctx, v.id, number)
	if err != nil {
		return protocol.Turn{}, journal.Entry{}, err
	}
	turn := view.Turn(number)
	if turn == nil {
		return protocol.Turn{}, journal.Entry{}, errNoTurn
	}
	head, err := v.c.journal.LogOfTurn(ctx, v.id, number)
	return *turn, head, err
}

func (v Conversation) replay(ctx context.Context, team string, head journal.Entry, step int) (inspection protocol.Inspection, err error) {
	ctx, cancel := context.WithTimeout(ctx, inspectTimeout)
	defer cancel()
	request, _ := codec.Marshal(protocol.InspectRequest{Record: head.Seq, Step: step}) // numbers always encode
	reply, err := v.c.bus.Conn().RequestWithContext(ctx, v.c.bus.Subjects().Inspect(team, head.Run.Version), request)
	if err != nil {
		return inspection, protocol.Errorf(protocol.Unavailable, "ask a supervisor: %w", err)
	}
	m, err := v.c.bus.Decode(ctx, reply.Data)
	if err != nil {
		return inspection, err
	} else if m.Error != nil {
		return inspection, m.Error
	}
	return inspection, codec.Unmarshal(m.Content, &inspection)
}

// Fork starts a new conversation whose first turn takes over a turn's results up to the given
// step, counted from 1, and runs on from that step. Any task with an outside effect then waits for
// the operator's approval. The caller must close the feed.
func (v Conversation) Fork(ctx context.Context, turnID string, step int) (*Feed, error) {
	turn, head, err := v.locate(ctx, turnID)
	if err != nil {
		return nil, err
	}
	if head.Seq == 0 || step < 1 {
		return nil, protocol.Errorf(protocol.Invalid, "step: give a step, from 1, of a turn that has begun")
	}
	stored, err := v.c.journal.LoadRun(ctx, head)
	if err != nil {
		return nil, err
	}
	origin := stored.Origin
	req := Request{Team: turn.Team, Text: origin.Text, History: origin.History, Limits: origin.Limits, Metadata: origin.Metadata}
	// The fork gets photos of its own, so that either conversation can be erased.
	for _, file := range origin.Images {
		data, err := v.c.bus.ReadFile(ctx, file)
		if err != nil {
			return nil, err
		}
		req.Images = append(req.Images, Image{MediaType: file.MediaType, Data: data})
	}
	fork := &protocol.Fork{From: turnID, Version: head.Run.Version}
	for _, event := range stored.Events {
		if event.Kind == protocol.TaskEnded && event.Task.Step < step {
			task := *event.Task
			task.Usage = protocol.Usage{}
			fork.Tasks = append(fork.Tasks, task)
		}
	}
	return v.c.start(ctx, req, protocol.Message{Memory: origin.Memory, Fork: fork})
}
