package worker

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/troupe/troupe/internal/prompts"
	"github.com/troupe/troupe/internal/teamtask"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/team"
)

const (
	// modelSilence allows for a model that reads a long prompt, or reasons, before its first token.
	modelSilence = 2 * time.Minute
	// maxCalls is the most tool calls that are taken from one reply.
	maxCalls    = 32
	reasonBytes = 500
)

func (m *member) think(ctx context.Context, think teamtask.Think) (reply teamtask.Reply, err error) {
	model, err := m.choose(ctx, think.Fallback)
	if err != nil {
		return reply, err
	}
	system := m.prompts.Text(ctx, prompts.Prompt{Name: m.service.Name, Text: m.agent.Instructions()}) + "\n\n" + think.Directions
	request := llm.Request{Messages: []llm.Message{llm.System(system)}, Schema: think.Schema, MaxTokens: think.MaxTokens,
		Temperature: m.team.Model(m.agent.Model).Temperature, Timeout: modelSilence}
	var offered []tool
	if think.Tools {
		if offered, reply.ToolsMissing, err = m.offer(ctx, think.Moves); err != nil {
			return reply, err
		}
	}
	if think.Tools && len(offered) < len(m.agent.Tools)+len(think.Moves) {
		request.Messages[0].Text += "\nSome of your usual tools are not set up. Never claim to have used one that you were not given."
	}
	for _, t := range offered {
		request.Tools = append(request.Tools, llm.Tool{Name: t.Name, Description: t.Description, Parameters: t.Schema})
	}
	reply.Overhead = request.EstimateTokens()
	request.Messages = append(request.Messages, think.Messages...)
	if len(think.Schema) > 0 {
		reply.Object, err = llm.Extract[json.RawMessage](ctx, model, request)
		noteReason(ctx, reply.Object)
		return reply, err
	}
	if think.Stream && len(offered) == 0 {
		request.OnText = func(text string) { agent.Stream(ctx, text) }
	}
	response, err := model.Chat(ctx, request)
	reply.Text, reply.Truncated = response.Text, response.Truncated
	if len(offered) > 0 || strings.TrimSpace(response.Text) == "" {
		reply.Calls = judge(response.ToolCalls, offered)
	}
	return reply, err
}

func (m *member) choose(ctx context.Context, fallback bool) (*llm.Model, error) {
	switch left := protocol.MeterFrom(ctx).Left(); {
	case m.model == nil:
		return nil, m.unusable
	case left != nil && left.CostMicros != nil && m.unpriced != "":
		return nil, protocol.Errorf(protocol.NoModel, "the turn has a limit on money, and model %s has no price; give it one in the team file or with --price", m.unpriced)
	case fallback:
		return cmp.Or(m.fallback, m.model), nil
	default:
		return m.model, nil
	}
}

// offer returns the agent's tools that can be run now, and the graph's moves.
func (m *member) offer(ctx context.Context, moves []llm.Tool) (offered []tool, missing bool, err error) {
	offered, missing = m.available(ctx)
	for _, move := range moves {
		t, err := newTool(team.Tool{Name: move.Name, Description: move.Description, Schema: move.Parameters, ReadOnly: true})
		if err != nil {
			return nil, missing, err
		}
		offered = append(offered, t)
	}
	return offered, missing, nil
}

// noteReason puts a supervisor's or a critic's reason beside its task in the journal.
func noteReason(ctx context.Context, object json.RawMessage) {
	var decided struct{ Reason string }
	if json.Unmarshal(object, &decided) == nil && decided.Reason != "" {
		protocol.MeterFrom(ctx).Note(protocol.NoteReason, teamtask.Clip(decided.Reason, reasonBytes))
	}
}

// judge says of each call whether it can be run, and who must agree.
func judge(calls []llm.ToolCall, offered []tool) (judged []teamtask.Call) {
	for i, asked := range calls[:min(len(calls), maxCalls)] {
		call := teamtask.Call{ToolCall: asked}
		if call.ID == "" || slices.ContainsFunc(judged, func(c teamtask.Call) bool { return c.ID == call.ID }) {
			call.ID = fmt.Sprintf("%s_%d", cmp.Or(call.ID, "call"), i)
		}
		t, mistake := pick(offered, call.Name)
		call.Mistake = mistake
		if mistake == "" {
			call.Arguments, call.Mistake = t.check(call.Arguments)
			call.Effect, call.Approver = !t.ReadOnly, t.approver
		} else if !toolName.MatchString(call.Name) {
			call.Name = "unknown" // providers refuse a history that holds such a name
		}
		judged = append(judged, call)
	}
	return judged
}
