package main

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/eval"
	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/pkg/shop"
)

// The held-out cases are in no test, since keeping one green would tune on them.
func TestRulesRouteMessagesToOtherShops(t *testing.T) {
	cases, err := eval.Read("../other-shops.yaml")
	require.NoError(t, err)
	wrong := misrouted(cases)
	require.LessOrEqual(t, 100*len(wrong), 5*len(cases), wrong)
}

func misrouted(cases []eval.Case) (messages []string) {
	for _, c := range cases {
		if !slices.Contains(c.Expect.Route, string(intent.Read(shop.Message{Text: c.Message}).Want)) {
			messages = append(messages, c.Message)
		}
	}
	return messages
}
