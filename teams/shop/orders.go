package shop

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/troupe/troupe/internal/ordering"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// addOrders adds the branch for a message that reads like an order:
//
//	orders ─ confirm ─ recheck ─ checkout
//
// The check is a task apart from the effect. Made again after a crash, it could find sold out the
// very item that the first attempt had bought.
func addOrders(g *graph.Graph[state]) {
	g.Start("orders")
	graph.Call(g, shop.Orders, state.wish, (*state).offered).OnError((*state).ordersFailed).
		With(graph.Options{Timeout: lookupTime}).
		When(state.ordering).Route(state.afterOffer, "confirm", "plan", graph.End)
	graph.Do(g, "confirm", confirm).MayGoto("recheck", graph.End)
	graph.Call(g, shop.Orders, state.confirmed, (*state).rechecked).Named("recheck").OnError((*state).recheckFailed).
		With(graph.Options{Timeout: lookupTime}).
		Route(state.afterOffer, "checkout", "confirm", graph.End)
	graph.Call(g, shop.Checkout, state.toPlace, (*state).placed).OnError((*state).checkoutFailed).
		With(graph.Options{Timeout: time.Minute, Effect: true}).Then(graph.End)
}

// memory is what the team keeps: the part that plan reads, and the part that orders does.
type memory struct {
	shop.Memory
	// AskedWhich is set if the last reply asked which product Question is about.
	AskedWhich bool `json:"asked_which,omitempty"`
	// Relaxed names the conditions of Query that those Shown do not meet, if they are near misses.
	Relaxed []string    `json:"relaxed,omitempty"`
	Sought  string      `json:"sought,omitempty"`
	Draft   *shop.Draft `json:"draft,omitempty"`
}

// purchase is a turn's progress along the branch.
type purchase struct {
	shop.Offer
	// PassedOn marks a message that went to plan after all.
	PassedOn bool          `json:"passed_on,omitempty"`
	Receipt  *shop.Receipt `json:"receipt,omitempty"`
}

const (
	noticeOrders   = "Ordering is unavailable right now."
	replyDeclined  = "All right, I haven't ordered anything."
	replyUnchecked = "I couldn't check the price and stock just now, so I haven't ordered anything. Say yes to try again."
)

func (s state) wish() shop.Wish {
	return shop.Wish{Text: s.Input.Text, Shown: s.Memory.Shown, Focus: s.Memory.Focus, Sought: s.Memory.Sought, Draft: s.Memory.Draft}
}

func (s state) confirmed() shop.Wish { return shop.Wish{Confirmed: s.Purchase.Order} }

func (s state) toPlace() shop.Order { return *s.Purchase.Order }

// readsLikeOrder is decided by rule, so that no other message pays for a task.
func (s state) readsLikeOrder() bool {
	kind, _ := ordering.Read(s.wish())
	return kind != ordering.Other && !s.hasPhoto()
}

func (s state) ordering() bool { return s.Purchase != nil && !s.Purchase.PassedOn }

func (s state) browsing() bool { return !s.ordering() }

func (s state) afterOffer() string {
	switch p := s.Purchase; {
	case p == nil:
		return graph.End
	case p.PassedOn:
		return "plan"
	case p.Receipt != nil:
		return "checkout"
	case p.Order != nil:
		return "confirm"
	}
	return graph.End
}

func confirm(f *graph.Flow, s state) (graph.Command[state], error) {
	decision, err := f.Ask(protocol.Approval{To: protocol.User, Action: "order", Text: s.Purchase.Text})
	if decision.Approved {
		return graph.Command[state]{Goto: []string{"recheck"}}, err
	}
	declined := func(s *state) { s.Purchase = &purchase{Text: replyDeclined} }
	return graph.Command[state]{Update: declined, Goto: []string{graph.End}}, err
}

func (s *state) offered(offer shop.Offer) {
	s.Purchase = &purchase{Offer: offer, PassedOn: offer.Text == ""}
}

func (s *state) ordersFailed(error) {
	s.Purchase = &purchase{PassedOn: true}
	s.notice(noticeOrders)
}

// rechecked leaves the outcome unknown until the shop answers, in case the turn stops before that.
func (s *state) rechecked(offer shop.Offer) {
	if s.Purchase = (&purchase{Offer: offer}); offer.Holds {
		s.placed(shop.Receipt{Status: shop.OrderUnknown})
	}
}

func (s *state) recheckFailed(error) {
	s.Purchase = &purchase{Text: replyUnchecked, Draft: s.Purchase.Draft}
	s.notice(noticeOrders)
}

func (s *state) placed(receipt shop.Receipt) {
	s.Purchase = &purchase{Cards: s.Purchase.Cards, Order: s.Purchase.Order, Receipt: &receipt}
}

func (s *state) checkoutFailed(error) { s.notice(noticeOrders) }

func (p purchase) reply() string {
	r := p.Receipt
	if r == nil {
		return p.Text
	}
	var text string
	switch title := p.Order.Title; {
	case r.Status == shop.OrderPlaced && r.ID != "":
		text = "The shop has taken your order for the " + title + ". Its number is " + r.ID + "."
	case r.Status == shop.OrderPlaced:
		text = "The shop has taken your order for the " + title + "."
	case r.Status == shop.OrderAtCheckout:
		text = "To finish your order for the " + title + ", check out here: " + r.URL
	case r.Status == shop.OrderLinked && r.URL != "":
		text = "I can't place orders in this shop, but you can buy the " + title + " here: " + r.URL
	case r.Status == shop.OrderLinked:
		text = "I can't place orders in this shop, and I have no link for the " + title + ". You can find it in the shop by that name."
	case r.Status == shop.OrderRefused:
		text = "The shop did not accept the order."
	default:
		text = "I got no confirmation from the shop, so I can't tell whether the order went through. Please check with the shop before you order again."
	}
	if r.Message != "" {
		text += "\n\nThe shop says: " + r.Message
	}
	return text
}

func (s state) orderOutcome() protocol.Outcome {
	p, kept := s.Purchase, s.Memory
	kept.Draft, kept.Question = p.Draft, ""
	if len(p.Cards) > 1 || len(p.Cards) == 1 && !slices.ContainsFunc(kept.Shown, func(c shop.Card) bool { return c.ID == p.Cards[0].ID }) {
		kept.Query, kept.Shown = cmp.Or(kept.Query, &shop.Query{Words: p.Cards[0].Title}), p.Cards
	}
	if len(p.Cards) > 0 {
		kept.Focus = p.Cards
	}
	return newOutcome(p.reply(), s.Notices, kept, struct {
		shop.Findings
		Receipt *shop.Receipt `json:"receipt,omitempty"`
	}{shop.Findings{Products: append([]shop.Card{}, p.Cards...), Citations: []shop.Citation{}}, p.Receipt})
}

// keep adds the part that orders reads to what a turn remembers. A draft outlasts a question about
// its product or the policies, but not a turn to other products.
func (s state) keep(remembered shop.Memory, query *shop.Query) memory {
	kept := memory{Memory: remembered, Sought: s.Memory.Sought, Draft: s.Memory.Draft, Relaxed: s.Memory.Relaxed}
	if query == nil {
		return kept
	}
	if len(query.IDs) == 0 && s.Hits != nil && !s.foundNoBetterPrice() {
		kept.Relaxed = s.Hits.Relaxed
	}
	if sought := strings.TrimSpace(query.Size + " " + query.Color); sought != "" || len(query.IDs) == 0 {
		kept.Sought = sought
	}
	if kept.Draft != nil && !slices.Equal(query.IDs, []string{kept.Draft.Product}) {
		kept.Draft = nil
	}
	return kept
}
