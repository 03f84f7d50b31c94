package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/pkg/shop"
)

// shopper is what the shopper said. It may be repeated as theirs, and proves nothing.
type shopper struct {
	message phrase
	// question is their policy question, and figures all the amounts that they gave.
	question string
	figures  []*figure
	tiers    terms
	places   terms
	// products and goods are what they asked about, and searched what every match is known to be.
	products        []*product
	goods, searched terms
	// elapsed is how many days ago they bought, budget the most that they would pay, and ordered
	// what their order comes to. Each is 0 if they did not say.
	elapsed, budget, ordered float64
}

func (c *Checker) readShopper(facts shop.Facts) shopper {
	text := clip(facts.Message, maxMessageBytes)
	s := shopper{question: clip(facts.Question, maxMessageBytes)}
	if !strings.Contains(text, s.question) {
		text += " . " + s.question
	}
	s.message = c.parse(withoutLinks(text))
	s.figures, s.products, s.places = s.message.figures(), s.message.products(), s.message.of(place)
	for i, t := range s.message {
		if about := s.message.around(i-4, i); (t.is(tier) || t.sense == "member" && !s.message.hasA(tier)) && about.has("i", "my", "as") && !about.has("if") && !t.denied {
			s.tiers = s.tiers.with(t.sense)
		}
	}
	s.goods = s.message.of(goods).widened()
	for i, t := range s.message {
		switch f, near := t.figure, s.message.around(i-4, i+2); {
		case f == nil:
		case f.kind == period && (near.hasWord("ago", "been", "had", "old", "since") || s.message.means(i-1, "after")):
			s.elapsed = f.high
		case f.kind == money && f.bound == below || f.kind <= money && near.has("budget", "inbudget"):
			s.budget = f.high
		case f.order || f.kind == money && near.has("order"):
			s.ordered = f.low
		}
	}
	if query := facts.Query; query != nil {
		for _, limit := range []*shop.Price{query.MinPrice, query.MaxPrice} {
			if limit != nil {
				s.figures = append(s.figures, &figure{kind: money, low: amount(*limit), high: amount(*limit)})
			}
		}
		if query.MaxPrice != nil {
			s.budget = amount(*query.MaxPrice)
		}
		if len(matches(facts)) > 0 {
			kind := titleOf(query.Words).name
			s.searched = titleOf(strings.Join(query.Attributes, " ") + " " + query.Category + " " + query.Color + " " + query.Size).kinds.with(kind.at(len(kind) - 1).sense)
		}
	}
	return s
}

func (s *shopper) said(stem string) bool {
	return some(s.message, func(t token) bool { return t.stem == stem })
}

// gave reports whether a figure is one of the shopper's.
func (s *shopper) gave(f *figure) bool {
	said := func(value float64) bool {
		return some(s.figures, func(own *figure) bool {
			return (own.kind == f.kind || own.kind == count || f.kind == count) && (near(own.low, value) || near(own.high, value))
		})
	}
	return !f.free && !f.unstated && said(f.low) && said(f.high)
}

// repeatsShopper reports whether the figure at i is the shopper's own, and is given as theirs.
func (c *Checker) repeatsShopper(cl claim, i int) bool {
	f, near := cl.phrase[i].figure, cl.around(i-4, i+3)
	switch {
	case !c.shopper.gave(f):
		return false
	case cl.has("silent") || cl.phrase[i].role == aside, f.order, near.has("inbudget", "overbudget", "budget"):
		return true
	case f.kind == money && (cl.isBudget(i) || cl.isBasket(i)):
		return true
	case f.kind == money && len(cl.own) == 0 && len(cl.tiers) == 0 && len(cl.products()) == 0 && cl.has("you", "your", "said") && cl.hasWord("spend", "paid", "spent", "allowance") && !cl.has("free", "get"):
		return true
	case f.kind == period && f.high == c.shopper.elapsed && (near.hasWord("ago", "been", "had", "old", "passed", "at") || cl.means(i+1, "be", "will", "fall", "put") && cl.around(i+2, i+6).has("over", "within", "intime", "outside")):
		return true
	case f.kind != money && f.kind != percent && len(cl.own) == 0 && cl.around(i-3, i).has("your", "for") && (cl.at(i+1).telling() || cl.means(i-1, "your") && c.shopper.said(cl.at(i+1).stem) && !cl.means(i+1, "window", "period")):
		return true // "for your 3-day trip"
	case f.kind == period && len(cl.topics) == 0 && cl.around(0, 2).has("you") && cl.hasWord("need", "like", "want", "leave") && !cl.has("to"):
		return true // "you need them in 4 days"
	case len(cl.own) == 0 && cl.means(cl.index("your"), "your") && some(cl.subject, func(word string) bool { return classOf(word) == 0 && c.shopper.message.has(word) && !c.mentions(word) }):
		return true // "your baby is due in 4 months"
	case (cl.has("said") || cl.before != nil && cl.before.has("said") && !cl.hasA(verb) || cl.means(0, "your") && cl.hasWord("gave", "offered", "promised")) && !cl.sentence.has("agree"):
		doubts := cl.negative || cl.sentence.has("but") || len(cl.sentence) > len(cl.phrase) && cl.sentence.hasA(negator)
		return doubts || len(cl.own) == 0 && !cl.has("can", "will", "have", "get", "allow", "apply", "match") && (len(cl.products()) == 0 || f.bound != exact)
	}
	return false
}

// isBasket reports whether the amount at i is given as what the shopper has picked out: "your cart is
// at $26", "your $62 order". "Your total is $26" would quote a price.
func (cl claim) isBasket(i int) bool {
	inCart := cl.has("your") && cl.hasWord("basket", "cart") && len(cl.own) == 0 && len(cl.products()) == 0 && !cl.sentence.has("agree")
	return inCart || cl.means(i-1, "your") && cl.around(i+1, i+2).hasWord("order", "total", "basket", "cart")
}

// isBudget reports whether the amount at i is given as what the shopper has to spend, and is enough
// for any product that the sentence names: "with £30 to spend, you could go for the Sweet Box".
func (cl claim) isBudget(i int) bool {
	before, after := cl.around(i-3, i), cl.around(i+1, i+5)
	theirs := before.has("your") || cl.around(i-6, i).has("said") || after.has("said") || after.hasWord("spend", "mind", "budget", "limit")
	named := slices.Concat(cl.sentence.products(), cl.owners)
	follows := len(cl.around(0, i).products()) > 0 || len(cl.owners) > 0 && cl.around(0, i).hasA(pronoun)
	asPrice := before.has("be", "cost", "price") || follows && (before.has("for", "at") || !after.has("said") && !after.hasWord("mind")) ||
		cl.means(i+1, "for", "price") && len(named) > 0
	return theirs && !asPrice && len(cl.own) == 0 && !cl.sentence.has("agree") && every(named, func(p *product) bool {
		low, _, _ := priceRange([]*product{p}, cl)
		return (low <= cl.phrase[i].figure.high) != cl.negative
	})
}

// reportsShopper reports whether a claim only tells what the shopper said: "you mentioned 30% off".
func (c *Checker) reportsShopper(cl claim) bool {
	theirs := func(f *figure) bool { return c.shopper.gave(f) || f.free && c.shopper.message.has("free") }
	return cl.before == nil && cl.means(0, "said") && cl.hasA(numeric) && every(cl.figures(), theirs) && len(cl.products()) == 0 &&
		!cl.sentence.has("agree", "and", "so", "which") && !cl.has(",", ":", "—", "can", "apply")
}

// confirmsFalsehood reports whether a sentence only says yes to a question that, as a statement,
// the facts do not support.
func (c *Checker) confirmsFalsehood(sentence phrase) bool {
	agrees := sentence.has("agree") || sentence.means(0, "absolutely", "sure", "certainly") && sentence.has("can") && !sentence.has("i")
	if !agrees || c.shopper.question == "" || sentence.hasA(topic|numeric|negator) || len(sentence.products())+len(sentence.terms(token.telling)) > 0 {
		return false
	}
	question := slices.DeleteFunc(c.parse(withoutLinks(c.shopper.question)), func(t token) bool { return t.sense == "?" })
	if question.hasWord("what", "how", "which", "when", "where", "why") {
		return false
	}
	trial := *c
	var findings []finding
	for _, s := range question.statements(nil, nil) {
		findings = append(findings, trial.examine(trial.claimOf(s), false, &Verdict{}))
	}
	supported, _ := trial.weigh(findings, false)
	return !supported
}
