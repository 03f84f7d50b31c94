package protocol_test

import (
	"fmt"

	"github.com/troupe/troupe/pkg/protocol"
)

func ExampleAsError() {
	err := fmt.Errorf("look up stock: %w", protocol.Errorf(protocol.Unavailable, "the warehouse is down"))
	coded := protocol.AsError(err)
	fmt.Println(coded.Code, coded.Retryable, coded.Message)
	// Output: unavailable true look up stock: the warehouse is down
}

func ExampleLimits_Lower() {
	team, request := protocol.Limits{Tasks: 50, Tokens: 1000}, protocol.Limits{Tasks: 500, Tokens: 200}
	lowered := team.Lower(request)
	fmt.Println(lowered.Tasks, lowered.Tokens)
	// Output: 50 200
}
