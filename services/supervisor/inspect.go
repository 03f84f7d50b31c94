package supervisor

import (
	"context"
	"errors"

	"github.com/nats-io/nats.go"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/protocol"
)

// inspect answers a request for the inside of a run. Any answer, even an error, also shows that
// this version of the team is served.
func (s *supervisor) inspect(ctx context.Context, team Team, msg *nats.Msg) {
	var inspection protocol.Inspection
	var request protocol.InspectRequest
	err := codec.Unmarshal(msg.Data, &request)
	if err == nil {
		panicked := contain(func() { inspection, err = s.replay(ctx, team, request) })
		err = errors.Join(err, panicked)
	}
	// If the answer is lost, the caller's deadline says so.
	_ = s.bus.Publish(ctx, msg.Reply, protocol.AgentMessage{Type: protocol.Response, Error: protocol.AsError(err)}, inspection)
}

// replay rebuilds a run from its recorded results alone. It sends no task.
func (s *supervisor) replay(ctx context.Context, team Team, request protocol.InspectRequest) (protocol.Inspection, error) {
	head, err := s.journal.At(ctx, request.Record)
	if err != nil {
		return protocol.Inspection{}, err
	}
	stored, err := s.journal.LoadRun(ctx, head)
	if err != nil {
		return protocol.Inspection{}, err
	}
	inspection := protocol.Inspection{Events: stored.Events, Mermaid: team.mermaid}
	results := readPast(stored.Events, head.Turn).results
	rebuilt := team.start(stored.Origin.Input)
	defer rebuilt.Close()
	for tasks, _ := rebuilt.Next(); len(tasks) > 0; tasks, _ = rebuilt.Next() {
		for _, task := range tasks {
			recorded := results[task.Path]
			if recorded == nil || (request.Step > 0 && task.Step >= request.Step) {
				pending := granted{Task: task}.record()
				pending.Input = task.Input
				inspection.Pending = append(inspection.Pending, *pending)
				continue
			}
			recorded.Input = task.Input
			rebuilt.Resolve(task.Path, recorded.Output, asRecorded(recorded.Error))
		}
	}
	inspection.Path = rebuilt.Path()
	inspection.State, err = codec.Marshal(rebuilt.state())
	return inspection, err
}
