package referee

import (
	"context"
	"time"

	"github.com/troupe/troupe/pkg/llm"
)

func init() { shortestRest, longestRest = time.Millisecond, time.Millisecond }

// Unattended returns a Referee and its work, which ends once the model will never be examined again.
func Unattended(model *llm.Model) (*Referee, func(context.Context)) {
	r := &Referee{model: model, summons: make(chan struct{}, 1)}
	return r, r.attend
}
