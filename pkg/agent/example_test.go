package agent_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/pkg/agent"
)

func Example() {
	config, stop := natsdtest.Example() // elsewhere: agent.Config{URL: "nats://127.0.0.1:4222"}
	defer stop()
	bus, err := agent.Connect(config)
	if err != nil {
		log.Fatal(err)
	}
	defer bus.Close()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	shout := agent.Define[string, string]("shout")
	go func() {
		_ = agent.Serve(ctx, bus, shout, func(_ context.Context, text string) (string, error) { return strings.ToUpper(text), nil })
	}()

	fmt.Println(agent.Call(ctx, bus, shout, "hello"))
	// Output: HELLO <nil>
}
