package gateway_test

import (
	"encoding/json"
	"fmt"
	"log"
	"net"
	"net/http"
	"strings"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/services/gateway"
)

// A message for a known team is accepted even while no supervisor runs, and waits for one.
func Example() {
	ctx, bus, stop := natsdtest.Deployment() // elsewhere: agent.Connect
	defer stop()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	natsdtest.Start(func(ready func()) error {
		return gateway.Run(ctx, bus, gateway.Config{Listener: listener, Teams: []protocol.TeamInfo{{Name: "desk", Public: true}}, Ready: ready})
	})

	body := strings.NewReader(`{"team": "desk", "message": "hello"}`)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+listener.Addr().String()+"/v1/chat", body)
	if err != nil {
		log.Fatal(err)
	}
	request.Header.Set("Prefer", "respond-async")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		log.Fatal(err)
	}
	defer response.Body.Close()
	var turn protocol.Turn
	err = json.NewDecoder(response.Body).Decode(&turn)
	fmt.Println(response.Status, turn.Status, err)
	// Output: 202 Accepted queued <nil>
}
