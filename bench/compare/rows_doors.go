package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os/exec"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/sashabaranov/go-openai"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/shop"
)

// doorAllowance is the most milliseconds that a door may add to a turn.
const doorAllowance = 2

// door is a way to ask blendedMessage in a new conversation. It returns text that holds the reply.
type door struct {
	name string
	ask  func() (string, error)
}

func doors(ctx context.Context, out *results) error {
	products, pages := max(scaled(100_000), smallCatalog), scaled(manyPages)
	catalog, catalogErr := catalogFile(products)
	policies, err := policyFolder(pages)
	if err = errors.Join(err, catalogErr); err == nil {
		err = onStage(func(s *stage) error { return s.timeDoors(ctx, out, "Demo shop", "--demo") })
	}
	if err != nil {
		return err
	}
	return onStage(func(s *stage) error {
		return s.timeDoors(ctx, out, fmt.Sprintf("%d products, %d pages", products, pages), "--catalog", catalog, "--policies", policies)
	})
}

func (s *stage) timeDoors(ctx context.Context, out *results, label string, files ...string) error {
	r, gateway, err := s.deploy(ctx, nil, files...)
	if err != nil {
		return err
	}
	direct, directErr := s.busDoor(ctx, r)
	overMCP, mcpErr := s.mcpDoor(ctx, gateway)
	expected, err := ask(ctx, gateway, api.Chat{Message: blendedMessage}, blended)
	if err = errors.Join(err, directErr, mcpErr); err != nil {
		return err
	}
	all := []door{direct, httpDoor(ctx, gateway), eventsDoor(ctx, gateway), openAIDoor(ctx, gateway), overMCP}
	var works []func() error
	for _, d := range all {
		works = append(works, d.checked(expected.Reply))
	}
	took, err := timeEach(int(50**seconds), works...)
	if err != nil {
		return err
	}
	for i, d := range all[1:] {
		out.excess(label+": "+d.name+", p50", took[i+1], direct.name, took[0], atMost(doorAllowance))
	}
	// Starting a program leaves the processor's caches cold, so this is timed apart from the others.
	if took, err = timeEach(int(15**seconds), works[0], cliDoor(gateway).checked(expected.Reply), func() error {
		_, err := runCLI(gateway, "version")
		return err
	}); err == nil {
		out.excess(label+": `troupe ask` less the program's start, p50", figure{took[1].value - took[2].value, "ms"}, direct.name, took[0], atMost(doorAllowance))
		out.alone("The program's start (`troupe version`)", took[2], target{})
	}
	return err
}

func (d door) checked(expected string) func() error {
	return func() error {
		text, err := d.ask()
		if err == nil && !strings.Contains(text, expected) {
			err = fmt.Errorf("got %q, which lacks %q", text, expected)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", d.name, err)
		}
		return nil
	}
}

func (s *stage) busDoor(ctx context.Context, r *rig.Rig) (door, error) {
	bus, err := r.Connect()
	if err != nil {
		return door{}, err
	}
	s.atEnd(bus.Close)
	c, err := client.Open(ctx, bus)
	if err != nil {
		return door{}, err
	}
	s.atEnd(c.Close)
	return door{"pkg/client", func() (string, error) {
		answer, err := c.Ask(ctx, client.Request{Team: shop.Team, Text: blendedMessage})
		return answer.Reply, err
	}}, nil
}

func httpDoor(ctx context.Context, gateway *rig.Process) door {
	return door{"HTTP", func() (string, error) {
		turn, err := gateway.Ask(ctx, rig.Message{Chat: api.Chat{Message: blendedMessage}})
		return turn.Reply, err
	}}
}

func eventsDoor(ctx context.Context, gateway *rig.Process) door {
	return door{"events", func() (string, error) {
		screen := rig.Screen{Message: rig.Message{Chat: api.Chat{Message: blendedMessage}}}
		err := screen.Watch(ctx, gateway, nil)
		return screen.Text, err
	}}
}

func openAIDoor(ctx context.Context, gateway *rig.Process) door {
	config := openai.DefaultConfig(rig.AdminToken)
	config.BaseURL = gateway.URL + "/v1"
	c := openai.NewClientWithConfig(config)
	return door{"OpenAI", func() (string, error) {
		response, err := c.CreateChatCompletion(ctx, openai.ChatCompletionRequest{
			Model: shop.Team, Messages: []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleUser, Content: blendedMessage}},
		})
		if len(response.Choices) == 0 {
			return "", err
		}
		return response.Choices[0].Message.Content, err
	}}
}

// asOperator lifts the rate limit from requests.
type asOperator struct{}

func (asOperator) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+rig.AdminToken)
	return http.DefaultTransport.RoundTrip(request)
}

func (s *stage) mcpDoor(ctx context.Context, gateway *rig.Process) (door, error) {
	transport := &mcp.StreamableClientTransport{Endpoint: gateway.URL + "/mcp", HTTPClient: &http.Client{Transport: asOperator{}}}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(ctx, transport, nil)
	if err != nil {
		return door{}, err
	}
	s.atEnd(func() { session.Close() })
	return door{"MCP", func() (text string, err error) {
		result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: "ask_shop", Arguments: map[string]string{"message": blendedMessage}})
		if err != nil {
			return "", err
		}
		for _, content := range result.Content {
			if piece, ok := content.(*mcp.TextContent); ok {
				text += piece.Text
			}
		}
		return text, nil
	}}, nil
}

func cliDoor(gateway *rig.Process) door {
	return door{"troupe ask", func() (string, error) {
		var turn api.Turn
		printed, err := runCLI(gateway, "ask", "--json", blendedMessage)
		if err == nil {
			err = json.Unmarshal(printed, &turn)
		}
		return turn.Reply, err
	}}
}

// runCLI runs the troupe command against a gateway, and returns what it prints.
func runCLI(gateway *rig.Process, args ...string) ([]byte, error) {
	program, err := productProgram()
	if err != nil {
		return nil, err
	}
	env := []string{"TROUPE_SERVER=" + gateway.URL, "TROUPE_ADMIN_TOKEN=" + rig.AdminToken}
	printed, err := command(env, append([]string{program}, args...)...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("troupe %s: %w: %s", args[0], err, exit.Stderr)
	}
	return printed, err
}
