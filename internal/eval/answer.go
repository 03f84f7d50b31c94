package eval

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// Answer is what a team did with one message.
type Answer struct {
	Message   string          `json:"message"`
	Reply     string          `json:"reply"`
	Status    protocol.Status `json:"status"`
	Notices   []string        `json:"notices,omitempty"`
	Products  []shop.Card     `json:"products,omitempty"`
	Citations []shop.Citation `json:"citations,omitempty"`
	// Route is what the shop took the message to want. Other teams have none but their nodes.
	Route string   `json:"route,omitempty"`
	Nodes []string `json:"nodes,omitempty"`
	// Models has an entry for each task that called a chat model, and Prompts for each that used a prompt.
	Models  []string       `json:"models,omitempty"`
	Prompts []string       `json:"prompts,omitempty"`
	Usage   protocol.Usage `json:"usage"`
	Latency time.Duration  `json:"latency_ns"`
}

// routeOrder is the shop's route for a turn that its orders agent answered.
const routeOrder = "order"

func conversationPath(id string) string { return "/v1/conversations/" + url.PathEscape(id) }

// inspect adds to a turn what only the operator sees of it.
func inspect(ctx context.Context, client api.Client, turn api.Turn) (Answer, error) {
	a := Answer{
		Message: turn.Message, Reply: turn.Reply, Status: turn.Status, Notices: turn.Notices,
		Products: turn.Products, Citations: turn.Citations, Usage: turn.Usage,
	}
	var inside protocol.Inspection
	path := conversationPath(turn.ConversationID) + "/turns/" + url.PathEscape(turn.TurnID)
	if err := client.Do(ctx, http.MethodGet, path, nil, &inside); err != nil {
		return a, fmt.Errorf("look inside the turn: %w", err)
	}
	for _, event := range inside.Events {
		if event.Kind != protocol.TaskEnded {
			continue
		}
		if !slices.Contains(a.Nodes, event.Task.Node) {
			a.Nodes = append(a.Nodes, event.Task.Node)
		}
		if event.Turn != inside.Turn.Number { // the run began in a turn that waited
			continue
		}
		if model := event.Task.Notes[protocol.NoteModel]; model != "" {
			a.Models = append(a.Models, model)
		}
		if prompt := event.Task.Notes[protocol.NotePrompt]; prompt != "" {
			a.Prompts = append(a.Prompts, prompt)
		}
	}
	if turn.Team == shop.Team {
		a.Route = shopRoute(inside.State, a.Nodes)
	}
	return a, nil
}

// shopRoute reads the graph's state rather than plan's output, since rules stand in for a plan that fails.
func shopRoute(state json.RawMessage, nodes []string) string {
	var planned struct {
		Intent shop.Intent `json:"intent"`
	}
	if json.Unmarshal(state, &planned) == nil && planned.Intent.Want == "" && slices.Contains(nodes, shop.Orders.Name) {
		return routeOrder
	}
	return string(planned.Intent.Want)
}

func (a Answer) productIDs() (ids []string) {
	for _, card := range a.Products {
		ids = append(ids, card.ID)
	}
	return ids
}

func (a Answer) sources() (sources []string) {
	for _, citation := range a.Citations {
		if !slices.Contains(sources, citation.Source) {
			sources = append(sources, citation.Source)
		}
	}
	return sources
}

// Capture makes a case of a past conversation, which expects what happened in it. The photos are
// files that stand for the conversation's own, in order, since a deployment does not give them out.
func Capture(ctx context.Context, client api.Client, conversationID string, photos []string) (c Case, err error) {
	var past api.Conversation
	if err := client.Do(ctx, http.MethodGet, conversationPath(conversationID), nil, &past); err != nil {
		return c, err
	}
	for i, turn := range past.Turns {
		if turn.Photos > len(photos) {
			return c, fmt.Errorf("turn %d came with a photo; give a file for each with --photo", i+1)
		}
		a, err := inspect(ctx, client, turn)
		if err != nil {
			return c, err
		}
		expect := Expect{Products: a.productIDs(), Cites: a.sources()}
		if a.Route != "" {
			expect.Route = List{a.Route}
		} else {
			expect.Visits = a.Nodes
		}
		c.Team, c.Turns = turn.Team, append(c.Turns, Turn{Message: turn.Message, Photos: photos[:turn.Photos], Expect: expect})
		photos = photos[turn.Photos:]
		if turn.Status == protocol.StatusWaiting {
			c.Turns[i].Expect.Status = turn.Status
		}
	}
	return c, nil
}
