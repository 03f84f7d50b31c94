package codec_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/codec"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

type sample struct {
	Message protocol.AgentMessage
	Record  protocol.Record
	Facts   shop.Facts
}

func FuzzAgreesWithTheStandardLibrary(f *testing.F) {
	f.Add("plain", int64(0), []byte(`{"Message":{"v":1,"content":[1]}}`))
	f.Add("<\"\\\u2028\x00\xff😀", int64(-7), []byte(`{"Record":{"events":[{"task":{"output":"\ud83d"}}]`))
	f.Fuzz(func(t *testing.T, text string, n int64, junk []byte) {
		raw, _ := json.Marshal(text)
		price := shop.Price(max(n, 0))
		value := sample{
			Message: protocol.AgentMessage{ID: text, Content: raw, Metadata: map[string]string{text: text}, Allowance: &protocol.Allowance{CostMicros: &n}},
			Record: protocol.Record{Prev: uint64(n), Events: []protocol.Event{
				{At: time.Unix(0, n).UTC(), Message: &protocol.Message{Text: text, Limits: protocol.Limits{Time: time.Duration(n)}}},
				{Task: &protocol.Task{Output: raw}, Result: &protocol.Result{Reply: text, Data: raw, Path: [][]string{{text}, nil}}},
			}},
			Facts: shop.Facts{Query: &shop.Query{MaxPrice: &price}, Hits: &shop.Hits{Products: []shop.Hit{{Title: text, Price: price}}}},
		}
		want, err := json.Marshal(&value)
		require.NoError(t, err)
		got, err := codec.Marshal(&value)
		require.NoError(t, err)
		require.JSONEq(t, string(want), string(got))

		var ours, theirs sample
		require.NoError(t, codec.Unmarshal(want, &ours))
		require.NoError(t, json.Unmarshal(want, &theirs))
		require.Equal(t, theirs, ours)

		if codec.Unmarshal(junk, &ours) == nil {
			require.True(t, json.Valid(junk), "it accepted %q", junk)
		}
	})
}
