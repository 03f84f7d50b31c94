package compose

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	// MaxListed is the most products that a reply lists.
	MaxListed      = 10
	maxOptions     = 16
	maxDescription = 1500
	maxDetail      = 220
)

// Products is the part of Reply that answers the search, or "" if there was none.
func Products(facts shop.Facts) string {
	query, hits := cmp.Or(facts.Query, &shop.Query{}), facts.Hits
	switch {
	case hits == nil && facts.Query == nil:
		return ""
	case hits == nil, len(hits.Products)+len(hits.Near) == 0 && hits.Notice != "":
		return "I can't search the whole catalog just now, so I can't say whether we have that. Please try again in a moment."
	case len(hits.Products) == 0 && len(hits.Near) > 0:
		return nearMisses(hits) + "\n" + lines(facts, hits.Near)
	case len(hits.Products) == 0 && len(query.IDs) > 0:
		return "Sorry, we don't have that one" + cmp.Or(conditions(query), " any more") + "."
	case len(hits.Products) == 0:
		return "Sorry, we don't have " + wanted(query) + conditions(query) + "."
	case len(query.IDs) > 1 && len(hits.Products) > 1:
		return "Here is how they compare:\n" + lines(facts, hits.Products) + priceVerdict(hits.Products)
	}
	return opening(query, len(hits.Products)) + "\n" + lines(facts, hits.Products)
}

func opening(query *shop.Query, count int) string {
	switch {
	case len(query.IDs) > 0:
		return "Here are the details:"
	case query.Sort == shop.Cheapest && count > 1:
		return "Here is what we have, cheapest first:"
	case query.Sort == shop.MostExpensive && count > 1:
		return "Here is what we have, most expensive first:"
	case query.Looks != nil:
		return "Here is what we have that looks closest to your photo:"
	}
	return "Here is what I found:"
}

func nearMisses(hits *shop.Hits) string {
	without := "part of your request"
	if len(hits.Relaxed) > 0 {
		without = oneLine(list(hits.Relaxed, "and"))
	}
	closest := "these come closest, though they don't"
	if len(hits.Near) == 1 {
		closest = "this comes closest, though it doesn't"
	}
	return fmt.Sprintf("Sorry, we don't have anything that matches all of that. Setting aside %s, %s meet your request:", without, closest)
}

// wanted names what was searched for. Only a few plain words are repeated, so that a shopper or
// a photo cannot put a promise into the shop's mouth.
func wanted(query *shop.Query) string {
	thing := cmp.Or(query.Words, query.Category)
	if !plainWords().MatchString(thing) || passages.TopicsIn(thing) != 0 {
		if query.Looks != nil {
			return "anything like the one in your photo"
		}
		return "anything like that"
	}
	return `anything that matches "` + thing + `"`
}

var plainWords = pattern.Lazy(`^[\p{L}\d'’-]{1,24}(?: [\p{L}\d'’-]{1,24}){0,4}$`)

// conditions names a query's filters, each after a space. Price limits have no currency to be
// written in, so they are named and not repeated.
func conditions(query *shop.Query) string {
	var text string
	for _, filter := range [][2]string{{" from ", query.Brand}, {" in ", query.Color}, {" in size ", query.Size}} {
		if plainWords().MatchString(strings.ReplaceAll(filter[1], ".", "")) {
			text += filter[0] + filter[1]
		}
	}
	if query.MinPrice != nil || query.MaxPrice != nil {
		text += " in that price range"
	}
	if query.InStock {
		text += " in stock"
	}
	if len(query.Attributes) > 0 && !strings.Contains(query.Words, query.Attributes[0]) {
		text += " with the features you asked for"
	}
	return text
}

func lines(facts shop.Facts, hits []shop.Hit) string {
	var all []string
	for _, hit := range hits[:min(len(hits), MaxListed)] {
		all = append(all, Line(facts, hit))
	}
	return strings.Join(all, "\n")
}

// Line is one product's list item: its price, its stock, and what else the shopper asked about.
func Line(facts shop.Facts, hit shop.Hit) string {
	line := "- " + oneLine(hit.Title) + ": " + PriceOf(hit)
	if !hit.InStock {
		line += ", sold out"
	} else if asksStock.MatchString(strings.ToLower(facts.Message)) && !slices.ContainsFunc(hit.Variants, soldOut) {
		line += ", in stock"
	}
	notes := Options(facts, hit)
	if facts.Query != nil && len(facts.Query.IDs) > 0 {
		if detail := detail(facts, hit); detail != "" {
			notes = append(notes, detail)
		}
	}
	return strings.Join(append([]string{line}, notes...), ". ")
}

func soldOut(v shop.Variant) bool { return !v.InStock }

// PriceOf writes a product's price, with "from" where its variants differ.
func PriceOf(hit shop.Hit) string {
	price := hit.Price.In(hit.Currency)
	if slices.ContainsFunc(hit.Variants, func(v shop.Variant) bool { return v.Price > hit.Price }) {
		return "from " + price
	}
	if len(hit.Variants) > 0 && !slices.ContainsFunc(hit.Variants, func(v shop.Variant) bool { return v.CompareAt != hit.Variants[0].CompareAt }) {
		if was := hit.Variants[0].CompareAt; was > hit.Price {
			return price + " (was " + was.In(hit.Currency) + ")"
		}
	}
	return price
}

var (
	asksStock   = passages.NewPattern(`\b(?:stock|available|sold out)\b`)
	asksSize    = passages.NewPattern(`\bsiz(?:e|es|ing)\b`)
	asksColour  = passages.NewPattern(`\bcolou?rs?\b`)
	asksWeight  = passages.NewPattern(`\b(?:weigh\w*|heav(?:y|ier|iest)|light(?:er|est))\b`)
	givesWeight = passages.NewPattern(`\d ?(?:k?g|lbs?|oz|grams|pounds|ounces)\b`)
	asksAll     = passages.NewPattern(`\b(?:variants?|come in|comes in|compare|difference|details|tell me (?:more|about)|stock)\b`)
)

// Options lists the values of the options that the shopper asked about, and which are sold out.
func Options(facts shop.Facts, hit shop.Hit) []string {
	query := cmp.Or(facts.Query, &shop.Query{})
	message, names := strings.ToLower(facts.Message), map[string]bool{}
	size, colour, all := query.Size != "" || asksSize.MatchString(message), query.Color != "" || asksColour.MatchString(message), asksAll.MatchString(message)
	for _, v := range hit.Variants {
		for name, value := range v.Options {
			if value != "" && (all && name != "Title" || size && asksSize.MatchString(strings.ToLower(name)) || colour && asksColour.MatchString(strings.ToLower(name))) {
				names[name] = true
			}
		}
	}
	var notes []string
	for _, name := range slices.Sorted(maps.Keys(names)) {
		notes = append(notes, oneLine(name+": "+values(hit, name)))
	}
	return notes
}

func values(hit shop.Hit, option string) string {
	var all []string
	stocked, lowest := map[string]bool{}, map[string]shop.Price{}
	for _, v := range hit.Variants {
		value := v.Options[option]
		if price, seen := lowest[value]; !seen && value != "" {
			all, lowest[value] = append(all, value), v.Price
		} else {
			lowest[value] = min(price, v.Price)
		}
		stocked[value] = stocked[value] || v.InStock
	}
	for i, value := range all {
		if hit.InStock && !stocked[value] {
			all[i] += " (sold out)"
		} else if lowest[value] != hit.Price {
			all[i] += " (" + lowest[value].In(hit.Currency) + ")"
		}
	}
	if len(all) > maxOptions {
		all = append(all[:maxOptions], "and more")
	}
	return strings.Join(all, ", ")
}

// sellsOrPromises matches what a description has no say in: prices, offers, links and policy.
var sellsOrPromises = passages.NewPattern(`[$€£₹¥@]|https?:|www\.|\.com\b|\b(?:dollars?|euros?|usd|eur|gbp|price[ds]?|costs?|off|sale|discount\w*|coupon|promo\w*|code|half|stock|return\w*|refund\w*|ship\w*|deliver\w*)\b|(?:^|[^-])\bfree\b`)

// Description returns the sentences of a product's description that may be repeated: those that
// describe it, without any price, offer, link or order to a model.
func Description(hit shop.Hit) []string {
	text := hit.Description
	if len(text) > maxDescription {
		// Cut at a sentence's end, so that no half of a claim is left.
		text = text[:max(strings.LastIndex(text[:maxDescription], ". "), strings.LastIndex(text[:maxDescription], "\n"))+1]
	}
	var sentences []string
	for _, block := range passages.Blocks(text) {
		sentences = append(sentences, slices.DeleteFunc(slices.Clone(block.Sentences), func(s string) bool { return sellsOrPromises.MatchString(strings.ToLower(s)) })...)
	}
	return sentences
}

// detail is the sentence of a description that best meets the shopper's message. In a comparison,
// or asked for more, the first will do.
func detail(facts shop.Facts, hit shop.Hit) string {
	title := words.Terms(hit.Title)
	asked := slices.DeleteFunc(words.Terms(facts.Message), func(term string) bool { return passages.IsFiller(term) || slices.Contains(title, term) })
	best, most := "", 0
	if len(facts.Query.IDs) > 1 || asksAll.MatchString(strings.ToLower(facts.Message)) {
		most = -1
	}
	for _, sentence := range Description(hit) {
		shared := len(slices.DeleteFunc(words.Terms(sentence), func(term string) bool { return !slices.Contains(asked, term) }))
		if asksWeight.MatchString(strings.ToLower(facts.Message)) && givesWeight.MatchString(strings.ToLower(sentence)) {
			shared += 2
		}
		if shared > most && len(sentence) <= maxDetail {
			best, most = sentence, shared
		}
	}
	return best
}

// priceVerdict says which of the compared products costs least.
func priceVerdict(hits []shop.Hit) string {
	byPrice := slices.SortedStableFunc(slices.Values(hits), func(a, b shop.Hit) int { return cmp.Compare(a.Price, b.Price) })
	cheapest, next := byPrice[0], byPrice[1]
	switch {
	case slices.ContainsFunc(hits, func(h shop.Hit) bool { return h.Currency != cheapest.Currency }), cheapest.Price == next.Price:
		return ""
	case len(hits) > 2:
		return "\nThe cheapest is " + oneLine(cheapest.Title) + "."
	case strings.HasPrefix(PriceOf(cheapest), "from") || strings.HasPrefix(PriceOf(next), "from"):
		return "\n" + oneLine(cheapest.Title) + " starts at the lower price."
	}
	return "\n" + oneLine(cheapest.Title) + " is " + (next.Price - cheapest.Price).In(next.Currency) + " cheaper."
}
