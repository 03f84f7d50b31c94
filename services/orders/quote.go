package orders

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/troupe/troupe/pkg/shop"
)

const (
	mostUnits  = 99
	mostValues = 20
)

// quote takes a draft as far as it goes: to a refusal, to a question, or to an order to confirm.
// unmade are the sizes and colours that were asked for and do not exist.
func (c clerk) quote(p product, draft shop.Draft, unmade []string) shop.Offer {
	offer := shop.Offer{Cards: []shop.Card{p.Card}}
	if !p.InStock {
		offer.Text = "Sorry, the " + p.Title + " is sold out."
		return offer
	}
	offer.Draft = &draft
	draft.Words = addWords(nil, strings.Join(p.names, " "))
	for _, choice := range p.choices {
		draft.Words = addWords(draft.Words, choice.value)
	}
	made, inStock := p.meeting(draft.Options)
	switch {
	case len(unmade) > 0:
		offer.Text = "The " + p.Title + " doesn't come in " + spoken(unmade) + ". "
	case len(made) == 0:
		offer.Text = "The " + p.Title + " doesn't come in " + variantName(draft.Options) + ". "
	case len(inStock) == 0:
		offer.Text = "Sorry, the " + p.Title + " is sold out in " + variantName(draft.Options) + ". "
	}
	if len(inStock) == 0 {
		offer.Text += p.instead(&draft)
		return offer
	}
	offer.Cards[0] = p.card(inStock[0])
	if question := p.ask(&draft, inStock); question != "" {
		offer.Text += question
		return offer
	}
	if len(unmade) > 0 { // there is nothing to ask, yet this is not what was asked for
		offer.Text += "Say yes if you would like it " + cmp.Or(strings.TrimSpace(in(inStock[0].Options)), "as it is") + "."
		return offer
	}
	if draft.Quantity < 1 || draft.Quantity > mostUnits || inStock[0].Price > math.MaxInt64/mostUnits {
		offer.Text = fmt.Sprintf("How many would you like? I can order from 1 to %d.", mostUnits)
		return offer
	}
	offer.Order = p.order(inStock[0], draft)
	offer.Text = c.confirmation(*offer.Order, p.narrowed(draft, inStock[0]))
	return offer
}

// ask returns the question for the first option that is still open, and "" if none is. An option with
// one value to be had is not open, since the confirmation names it.
func (p product) ask(draft *shop.Draft, inStock []shop.Variant) string {
	var questions []string
	for _, name := range p.names {
		values := valuesAmong(inStock, name)
		if draft.Options[name] != "" || len(values) <= 1 {
			continue
		}
		draft.Asking = cmp.Or(draft.Asking, name)
		questions = append(questions, fmt.Sprintf("Which %s would you like: %s?", strings.ToLower(name), oneOf(values)))
	}
	if len(questions) == 0 {
		return ""
	}
	return p.Title + in(draft.Options) + ". " + strings.Join(questions, " ")
}

// narrowed says which options were left open by the shopper and settled by stock.
func (p product) narrowed(draft shop.Draft, v shop.Variant) string {
	settled := map[string]string{}
	for _, name := range p.names {
		if draft.Options[name] == "" && v.Options[name] != "" && len(valuesAmong(p.Variants, name)) > 1 {
			settled[name] = v.Options[name]
		}
	}
	if len(settled) == 0 {
		return ""
	}
	return "Only " + variantName(settled) + " is in stock. "
}

// instead names what can be had by changing one option, or else starts the choice again.
func (p product) instead(draft *shop.Draft) string {
	var others []string
	for _, name := range slices.Sorted(maps.Keys(draft.Options)) {
		rest := maps.Clone(draft.Options)
		delete(rest, name)
		_, inStock := p.meeting(rest)
		values := slices.DeleteFunc(valuesAmong(inStock, name), func(value string) bool { return value == draft.Options[name] })
		if len(values) > 0 {
			others = append(others, "in "+strings.ToLower(name)+" "+oneOf(values))
		}
	}
	if len(others) > 0 {
		return "Would you like it " + strings.Join(others, ", or ") + " instead?"
	}
	clear(draft.Options)
	_, inStock := p.meeting(nil)
	return cmp.Or(p.ask(draft, inStock), "Say yes if you would like it"+in(inStock[0].Options)+".")
}

func (p product) card(v shop.Variant) shop.Card {
	card := p.Card
	card.Price, card.InStock, card.URL, card.Image = v.Price, v.InStock, cmp.Or(v.URL, p.URL), cmp.Or(v.Image, p.Image)
	return card
}

func (p product) order(v shop.Variant, draft shop.Draft) *shop.Order {
	options := map[string]string{}
	for name, value := range v.Options {
		if value != "" {
			options[name] = cmp.Or(draft.Options[name], value)
		}
	}
	return &shop.Order{ProductID: p.ID, Title: p.Title, SKU: v.SKU, Options: options, Quantity: draft.Quantity,
		UnitPrice: v.Price, Total: v.Price * shop.Price(draft.Quantity), Currency: p.Currency, URL: p.card(v).URL}
}

func (c clerk) confirmation(o shop.Order, note string) string {
	text := fmt.Sprintf("%d × %s%s: %s", o.Quantity, o.Title, in(o.Options), o.Total.In(o.Currency))
	if o.Quantity > 1 {
		text += " (" + o.UnitPrice.In(o.Currency) + " each)"
	}
	if !c.canOrder {
		return text + ". " + note + "Is that the one you want? Please answer yes or no."
	}
	return text + ", before any shipping or tax that the shop adds. " + note + "Shall I order it? Please answer yes or no."
}

func variantName(options map[string]string) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		parts = append(parts, strings.ToLower(name)+" "+options[name])
	}
	return strings.Join(parts, ", ")
}

func in(options map[string]string) string {
	if len(options) == 0 {
		return ""
	}
	return " in " + variantName(options)
}

// spoken writes letter sizes in capitals again.
func spoken(unmade []string) string {
	list := slices.Clone(unmade)
	for i, word := range list {
		if strings.Trim(word, "xsml") == "" {
			list[i] = strings.ToUpper(word)
		}
	}
	return oneOf(list)
}

func oneOf(values []string) string {
	switch last := len(values) - 1; {
	case last == 0:
		return values[0]
	case last >= mostValues:
		return strings.Join(values[:mostValues], ", ") + " or another"
	default:
		return strings.Join(values[:last], ", ") + " or " + values[last]
	}
}
