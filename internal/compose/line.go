package compose

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/ranking"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

const (
	maxOptions     = 16
	maxDescription = 1500
	maxDetail      = 220
)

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
		if detail := cmp.Or(detail(facts, hit), summary(facts, hit)); detail != "" && detail != oneLine(hit.Title) {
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
	asksStock     = passages.NewPattern(`\b(?:stock|available|sold out)\b`)
	asksSize      = passages.NewPattern(`\b(?:siz(?:e|es|ing)|how big)\b`)
	asksColour    = passages.NewPattern(`\bcolou?rs?\b`)
	asksWeight    = passages.NewPattern(`\b(?:weigh\w*|heav(?:y|ier|iest)|light(?:er|est))\b`)
	givesWeight   = passages.NewPattern(`\d ?(?:k?g|lbs?|oz|grams|pounds|ounces)\b`)
	asksLength    = passages.NewPattern(`\b(?:how (?:long|big|large) (?:is|are)|length|dimensions|measurements)\b`)
	givesLength   = passages.NewPattern(`\d[ -]?(?:(?:[cm]?m|inch(?:es)?|ft|feet|foot)\b|in\.|["”]|x ?\d)`)
	asksMaterial  = passages.NewPattern(`\b(?:made (?:of|from)|materials?|fabric)\b`)
	givesMaterial = passages.NewPattern(`\b(?:cotton|wool|merino|polyester|nylon|spandex|lycra|fleece|linen|silk|leather|suede|canvas|denim|rubber|steel|alumini?um|brass|wood|oak|pine|bamboo|ceramic|glass|plastic|foam|latex|hemp|rayon|viscose|cashmere|acrylic)\b`)
	asksBrand     = passages.NewPattern(`\b(?:(?:what|which) brand|who (?:makes|made))\b`)
	asksMore      = passages.NewPattern(`\b(?:compare|difference|details|better|best|recommend|tell me (?:more|about))\b`)
	asksAll       = passages.NewPattern(`\b(?:variants?|comes? in\W*$|compare|difference|details|tell me (?:more|about)|stock)\b`)
)

// Options lists the values of the options that the shopper asked about, and which are sold out.
func Options(facts shop.Facts, hit shop.Hit) []string {
	query := cmp.Or(facts.Query, &shop.Query{})
	message := strings.ToLower(facts.Message)
	size, colour, all := query.Size != "" || asksSize.MatchString(message), query.Color != "" || asksColour.MatchString(message), asksAll.MatchString(message)
	said := bareWords(message)
	// The price of a variant that was picked is its own, so the reply must name it.
	all = all || len(hit.Variants) == 1 && picks(said, append(slices.Collect(maps.Values(hit.Variants[0].Options)), hit.Variants[0].SKU)...)
	return listOptions(hit, func(name string, offered []string) bool {
		asked := size && asksSize.MatchString(strings.ToLower(name)) || colour && asksColour.MatchString(strings.ToLower(name))
		return asked || all || picks(said, offered...)
	})
}

// AllOptions lists the values of every option.
func AllOptions(hit shop.Hit) []string {
	return listOptions(hit, func(string, []string) bool { return true })
}

func listOptions(hit shop.Hit, wanted func(name string, offered []string) bool) []string {
	offered := map[string][]string{}
	for _, v := range hit.Variants {
		for name, value := range v.Options {
			if value != "" && !slices.Contains(offered[name], value) {
				offered[name] = append(offered[name], value)
			}
		}
	}
	var notes []string
	for _, name := range slices.Sorted(maps.Keys(offered)) {
		if name != "Title" && wanted(name, offered[name]) {
			notes = append(notes, oneLine(name+": "+values(hit, name)))
		}
	}
	return notes
}

// picks reports whether a message's words have any of some option values or SKUs.
func picks(said []string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return words.HasRun(said, bareWords(name)) })
}

var inNumber = strings.NewReplacer(".", " ", "/", " ")

// bareWords parts numbers too, so that "32/34" has a waist and a leg.
func bareWords(text string) []string {
	return strings.Fields(inNumber.Replace(strings.Join(words.Split(text), " ")))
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
		sentences = append(sentences, block.Sentences...)
	}
	if len(hit.Features) > 0 {
		sentences = append(sentences, listedAs(hit))
	}
	return slices.DeleteFunc(sentences, func(s string) bool { return sellsOrPromises.MatchString(strings.ToLower(s)) })
}

func listedAs(hit shop.Hit) string {
	return "Listed as: " + oneLine(strings.Join(hit.Features, ", ")) + "."
}

// Answers reports whether a product's listing has anything on what the message asks.
func Answers(facts shop.Facts, hit shop.Hit) bool {
	// A size or a colour from an earlier search is listed, but was not asked about.
	options := Options(shop.Facts{Message: facts.Message}, hit)
	return len(askedOf(facts, hit)) == 0 || len(options) > 0 || detail(facts, hit) != "" || asksMore.MatchString(strings.ToLower(facts.Message))
}

// notAsked are the words of a message that only point at a product, or at one of its variants.
var notAsked = words.Terms(`first second third fourth fifth last 1st 2nd 3rd 4th 5th number size small medium large stock
	compare difference between two vs more much come other`)

func askedOf(facts shop.Facts, hit shop.Hit) []string {
	title := words.Terms(hit.Title)
	return slices.DeleteFunc(words.Terms(facts.Message), func(term string) bool {
		return passages.IsFiller(term) || slices.Contains(title, term) || slices.Contains(notAsked, term)
	})
}

// asksNothing reports whether the message only points at products.
func asksNothing(facts shop.Facts, hit shop.Hit) bool {
	message := strings.ToLower(facts.Message)
	return len(askedOf(facts, hit)) == 0 && !asksSize.MatchString(message) && !asksStock.MatchString(message)
}

// detail is the sentence about a product that best meets the shopper's message, or "".
func detail(facts shop.Facts, hit shop.Hit) string {
	if scale, ok := ranking.Asked(facts.Message); ok && facts.Hits != nil {
		return oneLine(entryOf(scale.Rank(facts.Hits.Products, facts.Answer), hit).Figure)
	}
	if facts.Answer != nil && len(facts.Answer.Passages) > 0 && passages.TopicsIn(facts.Question)&^(passages.Sizing|passages.Care) != 0 {
		return "" // the documents answer, and a description has no say in policy
	}
	best, most := "", 0
	if scale, ok := ranking.Measured(facts.Message); ok {
		best = oneLine(scale.Rank([]shop.Hit{hit}, nil)[0].Figure)
	}
	if best != "" && best != oneLine(hit.Title) { // a sentence may add to a title's figure
		return best
	}
	asked, message := askedOf(facts, hit), strings.ToLower(facts.Message)
	if hit.Brand != "" && asksBrand.MatchString(message) {
		return "Brand: " + oneLine(hit.Brand)
	}
	ofWeight, ofMaterial := asksWeight.MatchString(message), asksMaterial.MatchString(message)
	ofLength := len(asked) == 1 && asksLength.MatchString(message) // and not "how long is the battery life?"
	// "Is it cotton?" is also answered by the tags that say what it is instead.
	namesMaterial := ofMaterial || slices.ContainsFunc(words.Split(message), func(word string) bool { return isMaterial(word) && slices.Contains(asked, words.Stem(word)) })
	for _, sentence := range Description(hit) {
		shared := len(slices.DeleteFunc(words.Terms(sentence), func(term string) bool { return !slices.Contains(asked, term) }))
		if lower := strings.ToLower(sentence); ofWeight && givesWeight.MatchString(lower) || ofLength && givesLength.MatchString(lower) || ofMaterial && givesMaterial.MatchString(lower) {
			shared += 2
		}
		if namesMaterial && sentence == listedAs(hit) && slices.ContainsFunc(hit.Features, isMaterial) {
			shared++
		}
		if shared > most && len(sentence) <= maxDetail {
			best, most = sentence, shared
		}
	}
	return best
}

func isMaterial(tag string) bool { return givesMaterial.MatchString(strings.ToLower(tag)) }

// summary is the start of a description, for a plain comparison or a request for more.
func summary(facts shop.Facts, hit shop.Hit) string {
	_, ranks := ranking.Asked(facts.Message)
	plainComparison := len(facts.Query.IDs) > 1 && asksNothing(facts, hit)
	if ranks || !plainComparison && !asksMore.MatchString(strings.ToLower(facts.Message)) {
		return ""
	}
	for _, sentence := range Description(hit) {
		if len(sentence) <= maxDetail && !saidOfAnother(facts, hit, sentence) {
			return sentence
		}
	}
	return ""
}

// saidOfAnother finds the sentence that a shop puts in every description, which compares nothing.
func saidOfAnother(facts shop.Facts, hit shop.Hit, sentence string) bool {
	return facts.Hits != nil && slices.ContainsFunc(facts.Hits.Products, func(other shop.Hit) bool {
		return other.ID != hit.ID && strings.Contains(other.Description, sentence)
	})
}
