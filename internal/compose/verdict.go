package compose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/ranking"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

var (
	asksPrice  = passages.NewPattern(`\b(?:cheap\w*|expensive|pricier|dearer|prices?|costs?|vs|versus|or)\b`)
	asksDearer = passages.NewPattern(`\b(?:more expensive|most expensive|pricier|dearer|costs? more)\b`)
)

// verdict ends a comparison: on the quality that the shopper asked about, or on price unless they
// asked something else.
func verdict(facts shop.Facts) string {
	scale, asked := ranking.Asked(facts.Message)
	if message := strings.ToLower(facts.Message); !asked {
		if !asksNothing(facts, facts.Hits.Products[0]) && !asksMore.MatchString(message) && !asksPrice.MatchString(message) {
			return ""
		}
		return priceVerdict(facts.Hits.Products, asksDearer.MatchString(message))
	}
	entries := scale.Rank(facts.Hits.Products, facts.Answer)
	var best, unknown []string
	for _, entry := range entries {
		if entry.Figure == "" {
			unknown = append(unknown, oneLine(entry.Title))
		} else if entry.Best {
			best = append(best, oneLine(entry.Title))
		}
	}
	if len(best) == 0 {
		return "\nI have no figures by which to say which is " + scale.Name + "."
	}
	text := "\nBy these figures, " + best[0] + " is " + scale.Name + "."
	if len(best) > 1 {
		text = "\nBy these figures, " + list(best, "and") + " tie as " + scale.Name + "."
	}
	if len(unknown) > 0 {
		text += " I found no figure for " + list(unknown, "or") + "."
	}
	return text
}

// thanVerdict opens a list of the products that beat some others, which end it.
func thanVerdict(facts shop.Facts) string {
	scale, _ := ranking.Asked(facts.Message)
	var better, named []string
	for _, hit := range facts.Hits.Products {
		if slices.Contains(facts.Than, hit.ID) {
			named = append(named, oneLine(hit.Title))
		} else {
			better = append(better, oneLine(hit.Title))
		}
	}
	if len(better) == 0 {
		return "Of those that I have figures for, I found none " + scale.Comparative() + " than " + named[0] + ":"
	}
	verb := " are "
	if len(better) == 1 {
		verb = " is "
	}
	return "By these figures, " + list(better, "and") + verb + scale.Comparative() + " than " + list(named, "and") + ":"
}

func entryOf(entries []ranking.Entry, hit shop.Hit) ranking.Entry {
	if i := slices.IndexFunc(entries, func(e ranking.Entry) bool { return e.ID == hit.ID }); i >= 0 {
		return entries[i]
	}
	return ranking.Entry{}
}

// isRanked reports whether the list of products has a winner, and so all that the passages add.
func isRanked(facts shop.Facts) bool {
	scale, asked := ranking.Asked(facts.Message)
	return len(facts.Than) > 0 && facts.Question == scale.Question || asked && facts.Hits != nil && facts.Query != nil && len(facts.Query.IDs) > 1 && facts.Question == scale.Question &&
		slices.ContainsFunc(scale.Rank(facts.Hits.Products, facts.Answer), func(e ranking.Entry) bool { return e.Best })
}

// priceVerdict says which of the compared products costs least, or most.
func priceVerdict(hits []shop.Hit, most bool) string {
	byPrice := slices.SortedStableFunc(slices.Values(hits), func(a, b shop.Hit) int { return cmp.Compare(a.Price, b.Price) })
	extreme, side, than := "cheapest", "lower", "cheaper"
	if most {
		slices.Reverse(byPrice)
		extreme, side, than = "most expensive", "higher", "more expensive"
	}
	first, next := byPrice[0], byPrice[1]
	switch {
	case slices.ContainsFunc(hits, func(h shop.Hit) bool { return h.Currency != first.Currency }), first.Price == next.Price:
		return ""
	case len(hits) > 2:
		return "\nThe " + extreme + " is " + oneLine(first.Title) + "."
	case strings.HasPrefix(PriceOf(first), "from") || strings.HasPrefix(PriceOf(next), "from"):
		return "\n" + oneLine(first.Title) + " starts at the " + side + " price."
	}
	return "\n" + oneLine(first.Title) + " is " + max(next.Price-first.Price, first.Price-next.Price).In(next.Currency) + " " + than + "."
}
