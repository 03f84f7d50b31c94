package compose

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/pkg/shop"
)

// MaxListed is the most products that a reply lists.
const MaxListed = 10

// Products is the part of Reply that answers the search, or "" if there was none.
func Products(facts shop.Facts) string {
	query, hits := cmp.Or(facts.Query, &shop.Query{}), facts.Hits
	switch {
	case hits == nil && facts.Query == nil:
		return ""
	case hits == nil, len(hits.Products)+len(hits.Near) == 0 && hits.Notice != "":
		return "I can't search the whole catalog just now, so I can't say whether we have that. Please try again in a moment."
	case len(hits.Products) == 0 && len(hits.Near) > 0:
		return nearMisses(query, hits) + "\n" + lines(facts, hits.Near)
	case len(hits.Products) == 0 && len(query.IDs) > 0:
		return "Sorry, we don't have that one" + cmp.Or(conditions(query), " any more") + "."
	case len(hits.Products) == 0 && query.Looks != nil && query.Words == "":
		return "Sorry, we don't have " + wanted(query) + conditions(query) + ". " + misread
	case len(hits.Products) == 0:
		return "Sorry, we don't have " + wanted(query) + conditions(query) + "."
	case len(facts.Than) > 0:
		return thanVerdict(facts) + "\n" + lines(facts, hits.Products)
	case len(query.IDs) > 1 && len(hits.Products) > 1 && !asksStock.MatchString(strings.ToLower(facts.Message)):
		return "Here is how they compare:\n" + lines(facts, hits.Products) + verdict(facts)
	}
	return opening(query, len(hits.Products)) + "\n" + lines(facts, hits.Products)
}

const misread = "In case I misread it, tell me in a few words what it shows."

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
	case query.Words == "" && conditions(query) == "":
		return "Here are some of our products. Tell me what kind you are looking for, and I can narrow it down:"
	}
	return "Here is what I found:"
}

func nearMisses(query *shop.Query, hits *shop.Hits) string {
	switch stepped := intent.StepsFrom(*query, hits.Near[0].Price); {
	case query.Looks != nil && query.Words == "" && conditions(query) == "":
		return "I couldn't match your photo. " + misread + " The closest that I found:"
	case stepped && query.MaxPrice != nil:
		return "Sorry, we don't have a cheaper one. The cheapest that I found:"
	case stepped:
		return "Sorry, we don't have a more expensive one. The most expensive that I found:"
	}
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
	if thing == "" && query.Looks == nil && conditions(query) != "" {
		return "anything"
	}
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
	if query.OnSale {
		text += " at a reduced price"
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
