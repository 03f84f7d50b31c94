package orders

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/ordering"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	mostCandidates = 20
	mostListed     = 5

	replyDropped = "All right, I haven't ordered anything."
	replyWhich   = "Which product would you like? Tell me its name, or what you are looking for."
	replyGone    = "Sorry, that product is no longer in the shop, so I haven't ordered it."
	replyOneItem = "I can order one product at a time. Which would you like first?"
)

// clerk finds the product that a shopper means, in the live catalog.
type clerk struct {
	search   func(context.Context, shop.Query) (shop.Hits, error)
	canOrder bool
}

func (c clerk) offer(ctx context.Context, wish shop.Wish) (shop.Offer, error) {
	if wish.Confirmed != nil {
		return c.recheck(ctx, *wish.Confirmed)
	}
	kind, said := ordering.Read(wish)
	switch kind {
	case ordering.Other:
		return shop.Offer{}, nil
	case ordering.Drops:
		return shop.Offer{Text: replyDropped}, nil
	}
	pointers, said := ordering.Pointers(said)
	m := message{Wish: wish, said: said, opens: kind == ordering.Opens, draft: *cmp.Or(wish.Draft, &shop.Draft{})}
	choosing := !m.opens && m.draft.Product == ""
	switch {
	case len(pointers) > 1 || slices.Contains(said, "both"):
		return c.askAgain(ctx, replyOneItem, wish.Shown, "")
	case len(pointers) == 1:
		return c.pointedAt(ctx, m, pointers[0])
	case choosing && len(said) == 1 && words.IsNumber(said[0]): // a place in the list
		m.said = nil
		return c.pointedAt(ctx, m, said[0])
	}
	return c.named(ctx, m)
}

// message is a wish with its words read.
type message struct {
	shop.Wish
	said  []string
	opens bool
	draft shop.Draft
}

func (c clerk) pointedAt(ctx context.Context, m message, pointer string) (shop.Offer, error) {
	place, _ := strconv.Atoi(pointer)
	switch {
	case len(m.Shown) == 0 && !slices.ContainsFunc(m.said, isName):
		return shop.Offer{Text: replyWhich}, nil
	case len(m.Shown) == 0:
		return shop.Offer{}, nil
	case pointer == "last":
		place = len(m.Shown)
	case pointer == "cheapest":
		place = 1 + slices.Index(m.Shown, slices.MinFunc(m.Shown, func(a, b shop.Card) int { return cmp.Compare(a.Price, b.Price) }))
	case place < 1 || place > len(m.Shown):
		return c.askAgain(ctx, "I haven't shown a number "+pointer+". Which one would you like?", m.Shown, cmp.Or(m.draft.Said, m.Text))
	}
	hits, err := c.byID(ctx, m.Shown[place-1].ID)
	if err != nil || len(hits) == 0 {
		return shop.Offer{Text: replyGone}, err
	}
	return c.among(m, m.fitting(hits)), nil
}

// named looks for the product among those most recently spoken of, and last in the whole catalog.
func (c clerk) named(ctx context.Context, m message) (shop.Offer, error) {
	names := slices.DeleteFunc(slices.Clone(m.said), func(word string) bool { return !isName(word) })
	circles := [][]string{idsOf(m.Focus), idsOf(m.Shown)}
	if m.draft.Product != "" {
		circles = slices.Insert(circles, 0, []string{m.draft.Product})
	}
	for _, ids := range circles {
		hits, err := c.byID(ctx, ids...)
		if err != nil {
			return shop.Offer{}, err
		}
		if len(hits) == 0 && len(ids) > 0 && len(names) == 0 {
			return shop.Offer{Text: replyGone}, nil
		}
		if fits := m.fitting(hits); len(fits) > 0 {
			return c.among(m, fits), nil
		}
	}
	if len(names) == 0 {
		return shop.Offer{Text: replyWhich}, nil
	}
	if !m.opens {
		return shop.Offer{}, nil
	}
	found, err := c.search(ctx, shop.Query{Words: strings.Join(names, " "), Limit: mostCandidates})
	fits := m.fitting(found.Products)
	if len(fits) > 1 && !slices.Contains(m.said, "the") { // "I'll buy a tent" is a search
		fits = nil
	}
	return c.among(m, fits), err
}

func isName(word string) bool { return !ordering.IsFiller(word) && !ordering.IsOption(word) }

func idsOf(cards []shop.Card) (ids []string) {
	for _, card := range cards {
		ids = append(ids, card.ID)
	}
	return ids
}

func (c clerk) byID(ctx context.Context, ids ...string) ([]shop.Hit, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	hits, err := c.search(ctx, shop.Query{IDs: ids, Limit: len(ids)})
	return hits.Products, err
}

// fitting returns the products that account for every word of the message, and do so best.
func (m message) fitting(hits []shop.Hit) []reading {
	var fits []reading
	for _, hit := range hits {
		if r := read(hit, m.said, m.opens, m.draft.Asking); r.understood {
			fits = append(fits, r)
		}
	}
	for _, better := range []func(reading) bool{
		func(r reading) bool { return len(r.unmade) == 0 },
		func(r reading) bool { return r.wholeTitle },
		func(r reading) bool { return r.quotesTitle },
	} {
		if slices.ContainsFunc(fits, better) {
			fits = slices.DeleteFunc(fits, func(r reading) bool { return !better(r) })
		}
	}
	return fits
}

// among quotes the one product that fits, or asks which of several is meant.
func (c clerk) among(m message, fits []reading) shop.Offer {
	if len(fits) == 0 {
		return shop.Offer{}
	}
	if len(fits) > 1 {
		var cards []shop.Card
		for _, r := range fits[:min(len(fits), mostListed)] {
			cards = append(cards, r.Card)
		}
		return which("Which one would you like?", cards, cmp.Or(m.draft.Said, m.Text))
	}
	now := fits[0]
	draft := shop.Draft{Product: now.ID, Quantity: 1, Options: map[string]string{}}
	if m.draft.Product == now.ID {
		draft.Quantity = m.draft.Quantity
		maps.Copy(draft.Options, m.draft.Options)
	} else {
		draft.Options = read(now.Hit, ordering.Words("size "+m.Sought), false, "").chosen
	}
	if m.draft.Said != "" { // what was asked for before the product was clear
		_, said := ordering.Read(shop.Wish{Text: m.draft.Said, Shown: m.Shown})
		_, said = ordering.Pointers(said)
		earlier := read(now.Hit, said, true, "")
		earlier.applyTo(&draft)
		if len(now.chosen) == 0 {
			now.unmade = append(now.unmade, earlier.unmade...)
		}
	}
	now.applyTo(&draft)
	return c.quote(now.product, draft, now.unmade)
}

// askAgain lists remembered cards, at today's prices.
func (c clerk) askAgain(ctx context.Context, question string, shown []shop.Card, said string) (shop.Offer, error) {
	hits, err := c.byID(ctx, idsOf(shown)...)
	var cards []shop.Card
	for _, hit := range hits {
		cards = append(cards, hit.Card)
	}
	return which(question, cards, said), err
}

// which lists cards for the shopper to choose from. They take the place of those shown before.
func which(question string, cards []shop.Card, said string) shop.Offer {
	if len(cards) == 0 {
		return shop.Offer{Text: replyWhich}
	}
	draft := &shop.Draft{Said: said}
	for i, card := range cards {
		question += fmt.Sprintf("\n%d. %s", i+1, card.Title)
		draft.Words = addWords(draft.Words, card.Title)
	}
	return shop.Offer{Text: question, Cards: cards, Draft: draft}
}

// mostWords keeps a conversation's memory small.
const mostWords = 500

func addWords(list []string, text string) []string {
	for _, word := range ordering.Words(text) {
		if stem := words.Stem(word); len(list) < mostWords && !slices.Contains(list, stem) {
			list = append(list, stem)
		}
	}
	return list
}

// recheck offers a confirmed order again from today's catalog, and says whether anything changed.
func (c clerk) recheck(ctx context.Context, confirmed shop.Order) (shop.Offer, error) {
	hits, err := c.byID(ctx, confirmed.ProductID)
	if err != nil || len(hits) == 0 {
		return shop.Offer{Text: replyGone}, err
	}
	offer := c.quote(productOf(hits[0]), shop.Draft{Product: confirmed.ProductID, Options: maps.Clone(confirmed.Options), Quantity: confirmed.Quantity}, nil)
	switch now := offer.Order; {
	case now == nil:
		offer.Text = "I haven't ordered anything. " + offer.Text
	case now.UnitPrice != confirmed.UnitPrice || now.Currency != confirmed.Currency:
		offer.Text = "The price has changed from " + confirmed.UnitPrice.In(confirmed.Currency) + ", so I haven't ordered yet. " + offer.Text
	case now.SKU != confirmed.SKU || !maps.Equal(now.Options, confirmed.Options):
		offer.Text = "The item has changed, so I haven't ordered yet. " + offer.Text
	default:
		offer.Holds = true
	}
	return offer, nil
}
