package journal

import (
	"context"
	"errors"
	"iter"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// BegunBefore yields the conversation of each record stored before the given time, oldest first,
// apart from the markers of erased ones. An error is the last thing that it yields.
func (j *Journal) BegunBefore(ctx context.Context, before time.Time) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for seq := uint64(0); ; {
			msg, err := j.stream.GetMsg(ctx, seq+1, jetstream.WithGetMsgSubject(j.bus.Subjects().Journal()))
			if errors.Is(err, jetstream.ErrMsgNotFound) || (err == nil && !msg.Time.Before(before)) {
				return
			} else if err != nil {
				yield("", readError(err))
				return
			}
			seq = msg.Sequence
			tokens := strings.Split(msg.Subject, ".") // prefix.journal.chain.conversation…
			if len(tokens) > 3 && msg.Header.Get(jetstream.MsgTTLHeader) == "" && !yield(tokens[3], nil) {
				return
			}
		}
	}
}
