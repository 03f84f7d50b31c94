package shop

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/demo"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/orders"
)

const (
	orderSecret = "whsec_c2VjcmV0LWZvci10ZXN0cy1vbmx5LTAxMjM0"
	takeSquall  = "I'll take the Squall rain jacket in blue, large"
)

// till is the demo shop with a webhook that records each call whose signature holds.
type till struct {
	t      *testing.T
	server *agenttest.Server
	bus    *agent.Bus
	client *client.Client
	store  *shopdata.Store
	hook   orders.Webhook

	mu     sync.Mutex
	keys   []string
	orders []shop.Order
}

func checkoutLink(w http.ResponseWriter, _ *http.Request) {
	_, _ = io.WriteString(w, `{"checkout_url": "https://shop.example/pay/7"}`)
}

func openTill(t *testing.T, answer http.HandlerFunc) *till {
	s := &till{t: t, server: agenttest.NewServer(t)}
	s.bus = s.server.Connect()
	s.client, s.store = openShopOn(t, s.bus, demo.Files())
	if answer == nil {
		return s
	}
	verifier, err := webhooks.NewWebhook(orderSecret)
	require.NoError(t, err)
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var event struct{ Data shop.Order }
		assert.NoError(t, verifier.Verify(body, r.Header))
		assert.NoError(t, json.Unmarshal(body, &event))
		assert.NotContains(t, r.Header.Get("webhook-id"), ".", "the signed text is joined by dots")
		s.mu.Lock()
		s.keys, s.orders = append(s.keys, r.Header.Get("Idempotency-Key")), append(s.orders, event.Data)
		s.mu.Unlock()
		answer(w, r)
	}))
	t.Cleanup(hook.Close)
	s.hook = orders.Webhook{URL: hook.URL, Secret: orderSecret}
	return s
}

// serve starts a copy of the orders service.
func (s *till) serve(bus *agent.Bus) (stop func()) {
	return agenttest.Start(s.t, func(ctx context.Context, ready func()) error {
		return orders.Run(ctx, bus, orders.Config{Webhook: s.hook, Ready: ready})
	})
}

func servedTill(t *testing.T, answer http.HandlerFunc) *till {
	s := openTill(t, answer)
	s.serve(s.bus)
	return s
}

func (s *till) calls() ([]string, []shop.Order) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.keys), slices.Clone(s.orders)
}

func (s *till) requireNoOrder() {
	keys, _ := s.calls()
	require.Empty(s.t, keys)
}

func (s *till) say(after client.Answer, messages ...string) client.Answer {
	for _, text := range messages {
		var err error
		after, err = s.client.Ask(s.t.Context(), client.Request{Team: shop.Team, ConversationID: after.ConversationID, Text: text})
		require.NoError(s.t, err)
	}
	return after
}

func (s *till) begin(messages ...string) client.Answer { return s.say(client.Answer{}, messages...) }

// change updates the large blue Squall jacket, and waits until search has it.
func (s *till) change(update shopdata.Update) {
	variant := func() shop.Variant {
		hits, err := agent.Call(s.t.Context(), s.bus, shop.Search, shop.Query{IDs: []string{"squall-rain-jacket"}, Size: "L", Color: "blue"})
		require.NoError(s.t, err)
		return hits.Products[0].Variants[0]
	}
	before := variant()
	update.SKU = before.SKU
	require.NoError(s.t, s.store.Update(s.t.Context(), []shopdata.Update{update}))
	require.Eventually(s.t, func() bool { now := variant(); return now.Price != before.Price || now.InStock != before.InStock }, time.Minute, time.Millisecond)
}

func TestTheSecondOneInLargeIsAskedForConfirmedAndOrdered(t *testing.T) {
	s := servedTill(t, checkoutLink)
	listed := s.begin("rain jackets")
	second := decode[shop.Findings](t, listed.Data).Products[1]

	asked := s.say(listed, "I'll take the second one in large")
	require.Equal(t, protocol.StatusCompleted, asked.Status, asked.Reply)
	_, colours, found := strings.Cut(asked.Reply, "Which color would you like: ")
	require.True(t, found, asked.Reply)
	colour := strings.Trim(strings.Fields(colours)[0], ",?")

	waiting := s.say(asked, colour)
	require.Equal(t, protocol.StatusWaiting, waiting.Status)
	require.Contains(t, waiting.Reply, second.Price.In("USD"))
	require.Equal(t, []string{second.ID}, ids(decode[shop.Findings](t, waiting.Data)))
	s.requireNoOrder()

	done := s.say(waiting, "yes")
	require.Equal(t, protocol.StatusCompleted, done.Status)
	require.Contains(t, done.Reply, "https://shop.example/pay/7")
	s.say(done, "yes")
	_, placed := s.calls()
	require.Len(t, placed, 1)
	require.Equal(t, second.ID, placed[0].ProductID)
	require.Equal(t, map[string]string{"Color": colour, "Size": "L"}, placed[0].Options)
	require.Equal(t, second.Price, placed[0].Total)
}

func TestOrdersAreReadAsShoppersWriteThem(t *testing.T) {
	s := servedTill(t, checkoutLink)
	for conversation, want := range map[string]string{
		"I'll take the Squall rain jacket":                                             `Which color would you like: .* Which size would you like: S, M, L or XL\?`,
		"I'll take the Squall rain jacket|extra large|the blue one":                    `^1 × Squall Rain Jacket in color Blue, size XL: \$99.00`,
		"I'll take the Squall rain jacket|can I return it?|medium, blue":               `^1 × Squall Rain Jacket in color Blue, size M`,
		"I’ll take two of the Squall rain jackets in blue, L":                          `^2 × Squall.*\$198.00 \(\$99.00 each\)`,
		"I'll take the Squall rain jacket in blue, 2 x large":                          `^2 × Squall.*size L:`,
		"I'll take the Squall rain jacket in red, medium":                              `sold out in color Red, size M.*size S, L or XL`,
		"I'll take the Squall rain jacket in red, medium|large":                        `^1 × Squall Rain Jacket in color Red, size L`,
		"I'll take the Squall rain jacket in blue, XXL":                                `doesn't come in XXL.*Which size`,
		"I'll take the Squall rain jacket in blue, large or medium|never mind":         `haven't ordered`,
		takeSquall + "|yes, but in red":                                                `^1 × Squall Rain Jacket in color Red, size L`,
		takeSquall + "|no, in purple":                                                  `doesn't come in purple.*size L. Which color`,
		takeSquall + "|make it three":                                                  `^3 × Squall`,
		takeSquall + "|make it three|just one":                                         `^1 × Squall`,
		takeSquall + "|make it 5000":                                                   `from 1 to 99`,
		takeSquall + "|make it 0|2":                                                    `^2 × Squall`,
		takeSquall + "|no":                                                             `haven't ordered`,
		takeSquall + "|how do returns work?|yes":                                       `^1 × Squall.*Shall I order it`,
		"I'll take the Icefall boots":                                                  `Icefall Mountaineering Boots is sold out`,
		"I'll take the Ridgeline boots, size 10 in brown":                              `^1 × Ridgeline.*Brown, size 10:`,
		"I'll take 2 pairs of the Ridgeline boots|brown|nine":                          `^2 × Ridgeline.*Brown, size 9:`,
		"I'll take the Ridgeline boots in brown|14":                                    `doesn't come in 14`,
		"I'll take the Ridgeline boots in brown|10 and a half":                         `doesn't come in 10.5`,
		"I'll take the Ridgeline boots in brown, large":                                `doesn't come in L\.`,
		"Please order the Lark 2-Person Tent in orange":                                `^1 × Lark 2-Person Tent in color Orange: \$249.00`,
		"buy the Lark tent in green|the 2 person one":                                  `^1 × Lark 2-Person Tent in color Green`,
		"buy the Lark tent in green|2":                                                 `^1 × Lark \d-Person Tent in color Green`,
		"I'll take the Cornice tent in blue":                                           `doesn't come in blue.*color Red`,
		"I'll take the Cornice tent in blue|yes":                                       `^1 × Cornice.*Shall I`,
		"add the Ferryman dry bag to my cart|blue, 20L":                                `^1 × Ferryman Dry Bag in color Blue, size 20 L: \$24.00`,
		"I'll take the Coldspring bottle in black|32":                                  `^1 × Coldspring.*size 32 oz: \$34.00`,
		"I'll take the Drift snowshoes, 25 in":                                         `^1 × Drift.*size 25 in: \$169.00`,
		"I'll take the Wayfold 28 L backpack in gray":                                  `^1 × Wayfold 28 L.*color Grey:`,
		"I'll buy the Patchup first aid kit for my dad":                                `^1 × Patchup`,
		"show me compasses|I'll take it":                                               `^1 × Truebearing Compass: \$23.00`,
		"show me compasses|I'll take 3":                                                `^3 × Truebearing`,
		"rain jackets|I'll take it in large":                                           `^Which one would you like\?\n1\. `,
		"rain jackets|I'll take two of them in large|the Squall|blue":                  `^2 × Squall Rain Jacket in color Blue, size L`,
		"rain jackets|the second one, in large|I'll take it":                           `in size L\. Which color`,
		"rain jackets|I'll take the 19th one":                                          `haven't shown a number 19`,
		"rain jackets|I'll take the first and the second":                              `one product at a time`,
		"rain jackets|I want #2":                                                       `Which size`,
		"I'll take the second one":                                                     `^Which product`,
		"I'll take it":                                                                 `^Which product`,
		"I'll buy a tent":                                                              `Lark 2-Person Tent`,
		"I'll take the Squall rain jacket in blue, large, unless it is made of cotton": `^(?:[^×]|\n)*$`,
	} {
		got := s.begin(strings.Split(conversation, "|")...)
		assert.Regexp(t, want, got.Reply, conversation)
		assert.Equal(t, strings.Contains(got.Reply, "×"), got.Status == protocol.StatusWaiting, conversation)
		assert.Empty(t, got.Notices, conversation)
	}
	s.requireNoOrder()
}

func TestAnOrdinaryMessageCostsNoTaskOfOrders(t *testing.T) {
	listed := run(t, protocol.Input{Text: "boots"}, nil)
	drafting := run(t, protocol.Input{Text: "I'll take the first one", Memory: listed.Memory},
		replies{"orders": shop.Offer{Text: "Which size?", Draft: &shop.Draft{Product: "alder", Words: []string{"size", "s", "l"}}}})
	for text := range strings.SplitSeq("I want a tent|can I take it on a plane?|where is my order?|I want to order boots|I want to buy a tent|order 12345|"+
		"order status|can I buy it in store?|I'll take it back|I'll take a look|I want the best tent|how do I order?|cancel my order|thanks|ok|"+
		"I want to return it|can I get a refund?|does it come in blue?|is the second one waterproof?|don't order it|should I buy it?|I won't take it|"+
		"I'd like something cheaper|blue tents|hello|I ordered the second one|boots", "|") {
		assert.NotContains(t, listed.then(t, text).tasks, "orders", text)
		assert.NotContains(t, drafting.then(t, text).tasks, "orders", text)
	}
	require.NotContains(t, listed.then(t, "large").tasks, "orders")
	require.NotContains(t, drafting.then(t, "tents").then(t, "large").tasks, "orders")
}

func TestWithoutTheOrdersAgentTheShopStillAnswers(t *testing.T) {
	listed := run(t, protocol.Input{Text: "boots"}, nil)
	got := run(t, protocol.Input{Text: "I'll take the second one", Memory: listed.Memory}, replies{"orders": protocol.Errorf(protocol.Unavailable, "down")})
	require.Equal(t, []string{noticeOrders}, got.Notices)
	require.Equal(t, []string{"birch"}, got.query(t).IDs)
}

func TestWithNoWebhookTheShopperGetsALinkAndNoPretence(t *testing.T) {
	got := servedTill(t, nil).begin(takeSquall, "yes")
	require.Contains(t, got.Reply, "I can't place orders")
	require.Contains(t, string(got.Data), `"status":"link"`)

	s, order := servedTill(t, nil), shop.Order{Title: "Tent", URL: "https://shop.example/tent"} // the demo shop has no links
	receipt, err := agent.Call(t.Context(), s.bus, shop.Checkout, order)
	require.NoError(t, err)
	require.Regexp(t, "^I can't place orders.* https://shop.example/tent$", purchase{Order: &order, Receipt: &receipt}.reply())
}

func TestAFailedOrderIsReportedAsTheShopAnswered(t *testing.T) {
	got := servedTill(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"error": "We do not ship on Sundays.", "checkout_url": "https://shop.example/pay/7"}`)
	}).begin(takeSquall, "yes")
	require.Equal(t, "The shop did not accept the order.\n\nThe shop says: We do not ship on Sundays.", got.Reply)
}

func TestAChangeOfPriceOrStockStopsAConfirmedOrder(t *testing.T) {
	s := servedTill(t, checkoutLink)
	waiting := s.begin(takeSquall)
	s.change(shopdata.Update{Price: new(shop.Price(1_200_000))})
	again := s.say(waiting, "yes")
	require.Equal(t, protocol.StatusWaiting, again.Status)
	require.Regexp(t, `changed from \$99.00.*\$120.00`, again.Reply)
	s.requireNoOrder()
	s.say(again, "yes")

	waiting = s.begin(takeSquall)
	s.change(shopdata.Update{InStock: new(false)})
	require.Contains(t, s.say(waiting, "yes").Reply, "sold out")
	_, placed := s.calls()
	require.Len(t, placed, 1)
	require.Equal(t, "120.00", placed[0].Total.String())
}

func TestAnAgentKilledAfterTheEffectIsRetriedUnderOneKey(t *testing.T) {
	arrived := make(chan struct{})
	var first sync.Once
	s := openTill(t, func(w http.ResponseWriter, r *http.Request) {
		hang := false
		if first.Do(func() { hang = true }); hang {
			close(arrived)
			<-t.Context().Done()
			return
		}
		checkoutLink(w, r)
	})
	doomed := s.server.Connect()
	s.serve(doomed)
	waiting := s.begin(takeSquall)
	feed, err := s.client.Start(t.Context(), client.Request{Team: shop.Team, ConversationID: waiting.ConversationID, Text: "yes"})
	require.NoError(t, err)
	defer feed.Close()

	select {
	case <-arrived:
	case <-time.After(time.Minute):
		t.Fatal("the order never reached the webhook")
	}
	doomed.Close()
	s.serve(s.bus)
	s.change(shopdata.Update{InStock: new(false)}) // that was the last one

	done, err := feed.Wait(t.Context())
	require.NoError(t, err)
	require.Contains(t, done.Reply, "https://shop.example/pay/7")
	keys, _ := s.calls()
	require.Greater(t, len(keys), 1)
	require.Len(t, slices.Compact(keys), 1)
	require.NotEmpty(t, keys[0])
}

func TestAForkRepeatsNoOrderUnasked(t *testing.T) {
	s := servedTill(t, checkoutLink)
	done := s.begin(takeSquall, "yes")
	for step := 1; step <= 4; step++ {
		feed, err := s.client.Conversation(done.ConversationID).Fork(t.Context(), done.ID, step)
		require.NoError(t, err)
		forked, err := feed.Wait(t.Context())
		feed.Close()
		require.NoError(t, err)
		require.Equal(t, protocol.StatusWaiting, forked.Status, step)
	}
	keys, _ := s.calls()
	require.Len(t, keys, 1)
}
