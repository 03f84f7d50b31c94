package main

import (
	"errors"
	"io/fs"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/eval"
	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/pkg/shop"
)

// mustReachSupport are the labels for the status of an order, and for asking for a person.
var mustReachSupport = []string{"ORDER_STATUS", "DELAY_IN_DELIVERY", "track_order", "contact_human_agent", "contact_customer_service"}

func TestRulesRoutePublicMessages(t *testing.T) {
	for _, set := range []struct {
		file, message, label string
		routes               map[string]*eval.Expect
	}{{"hint3-mattress.csv", "sentence", "label", hint3Routes}, {"bitext.csv", "utterance", "intent", bitextRoutes}} {
		cases, err := routing("../../../shared/data/questions/"+set.file, set.message, set.label, set.routes)
		if errors.Is(err, fs.ErrNotExist) {
			t.Skip("needs ../shared/data beside the checkout")
		}
		require.NoError(t, err)
		for _, c := range cases {
			if slices.Contains(mustReachSupport, c.Tags[1]) {
				require.Equal(t, shop.WantSupport, intent.Read(shop.Message{Text: c.Message}).Want, c.Message)
			}
		}
		require.LessOrEqual(t, 100*len(misrouted(cases)), 15*len(cases), set.file)
	}
}
