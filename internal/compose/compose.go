// Package compose writes the shop assistant's reply by template and quotation, with no model.
package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// policyBudget is where a reply stops quoting further passages on the same topic, in bytes.
const policyBudget = 900

// Reply states the facts in plain text. It is never empty.
func Reply(facts shop.Facts) string {
	reply := strings.TrimSpace(Products(facts) + "\n\n" + Policy(facts))
	if reply == "" {
		return "I can help you find a product, or answer a question about the shop's policies. What would you like to know?"
	}
	return reply
}

// Policy is the part of Reply that answers the policy question, or "" if there was none.
func Policy(facts shop.Facts) string {
	if facts.Answer == nil {
		if facts.Question == "" {
			return ""
		}
		return "I can't look up the shop's policies just now. Please try again in a moment, or contact customer support."
	}
	if isRanked(facts) {
		return ""
	}
	if AsksWhich(facts) {
		return askWhich(facts)
	}
	var parts, said, products []string
	var covered passages.Topics
	size := 0
	for _, p := range facts.Answer.Passages {
		topics := passages.TopicsIn(p.Section)
		// Each product in question gets its own terms, however long the others'.
		owed := p.Product != "" && !slices.Contains(products, p.Product)
		if size > policyBudget && topics&^covered == 0 && !owed {
			continue
		}
		products = append(products, p.Product)
		lines := slices.DeleteFunc(Quote(facts, p), func(line string) bool { return slices.Contains(said, p.Product+line) })
		for _, line := range lines {
			said, size = append(said, p.Product+line), size+len(line)
		}
		covered |= topics
		if len(lines) > 0 {
			parts = append(parts, quotation(p, lines))
		}
	}
	if len(parts) == 0 {
		return unanswered(facts)
	}
	if open := passages.LeftOpen(facts.Question, facts.Answer.Passages); len(open) > 0 {
		parts = append(parts, fmt.Sprintf("I found nothing in our policies about %s. %s", list(open, "or"), askSupport(facts.Answer)))
	}
	return strings.Join(parts, "\n\n")
}

// unanswered says where no answer was found, and not that there is none: a listing may have it in
// other words. It is "" where a listing has the care advice asked for.
func unanswered(facts shop.Facts) string {
	hits, topics := cmp.Or(facts.Hits, &shop.Hits{}).Products, passages.TopicsIn(facts.Question)
	switch {
	case len(hits) == 1 && topics == passages.Care && facts.Query != nil && len(facts.Query.IDs) > 0 && passages.TopicsIn(detail(facts, hits[0]))&topics != 0:
		return ""
	case len(hits) == 0 || topics != 0:
		return "Our policies don't say anything about that. " + askSupport(facts.Answer)
	case len(hits) == 1:
		return "I couldn't find that in its listing. " + askSupport(facts.Answer)
	}
	return "I couldn't find that in their listings. " + askSupport(facts.Answer)
}

// AsksWhich reports whether the answer is only several products' own terms, and the shopper gave
// the name of none, nor their kind unless as "my tent".
func AsksWhich(facts shop.Facts) bool {
	if facts.Query != nil || facts.Answer == nil || passages.TopicsIn(facts.Question) == 0 {
		return false
	}
	said, products := words.Terms(facts.Message), map[string]bool{}
	for _, p := range facts.Answer.Passages {
		name := words.Terms(p.Product)
		if len(name) == 0 || slices.Contains(said, name[0]) || namesAll(said, name[len(name)-1]) {
			return false
		}
		products[p.Product] = true
	}
	return len(products) > 1
}

// namesAll reports whether some terms speak of a kind of product at large, and not of the shopper's own.
func namesAll(said []string, kind string) bool {
	at := slices.Index(said, kind)
	return at >= 0 && !slices.ContainsFunc(said[max(0, at-3):at], func(term string) bool { return term == "my" || term == "our" })
}

func askWhich(facts shop.Facts) string {
	example := facts.Answer.Passages[0]
	return "That depends on the product. Which one do you mean? Here is one example.\n\n" + quotation(example, Quote(facts, example))
}

func quotation(p shop.Passage, lines []string) string {
	if len(lines) == 1 {
		return origin(p) + ": " + lines[0]
	}
	return origin(p) + ":\n- " + strings.Join(lines, "\n- ")
}

// Quote returns the lines of a passage that bear on the question, and on the goods searched for.
func Quote(facts shop.Facts, p shop.Passage) []string {
	asked := facts.Question
	if query := facts.Query; query != nil && p.Product == "" {
		// The figure of a "2 person tent" would pick out "2 business days".
		goods := slices.DeleteFunc(words.Split(query.Words+" "+cmp.Or(query.Looks, &shop.Description{}).Kind), words.IsNumber)
		asked += " " + strings.Join(goods, " ")
	}
	return passages.Quote(asked, p)
}

func askSupport(answer *shop.Answer) string {
	if answer.Support == "" {
		return "Please contact customer support, who can help."
	}
	return "Please contact customer support at " + answer.Support + "."
}

// origin says where a quotation is from.
func origin(p shop.Passage) string {
	heading := strings.TrimRight(oneLine(p.Section), ": ")
	whose := "For " + p.Product
	if strings.Contains(p.Product, " ") { // one word is more often a maker's name
		whose = "For the " + p.Product
	}
	switch {
	case p.Product != "" && heading != "" && !strings.Contains(heading, p.Product):
		return fmt.Sprintf("%s (%s)", whose, heading)
	case p.Product != "":
		return whose
	case heading != "":
		return fmt.Sprintf("From our policies (%s)", heading)
	case p.Document != "":
		return fmt.Sprintf("From our policies (%s)", strings.TrimRight(oneLine(p.Document), ".: "))
	}
	return "From our policies"
}

// oneLine keeps a shop's or a shopper's text from starting lines of its own.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// list joins items as "a, b and c".
func list(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}
