package shop

import (
	"cmp"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/internal/intent/ranking"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// fewMatches is the most products that a question about one is answered for.
const fewMatches = 3

// ofOrders are the topics that do not answer a question about an unnamed product.
const ofOrders = passages.Returns | passages.Refunds | passages.Exchanges | passages.Shipping | passages.Payment

// facts are what the reply may state. A tentative search that found nothing is left out, and so
// are general policies where the question is about one product's facts.
func (s state) facts() shop.Facts {
	facts := shop.Facts{Message: s.Input.Text, History: s.Input.History}
	if s.searches() {
		facts.Query, facts.Hits = new(s.query()), s.Hits
	}
	switch {
	case s.Intent.Question == nil:
		if steps := settling(s.Answer, s.asked()); steps != nil {
			facts.Question, facts.Answer = s.asked(), steps
		}
	case !s.asksInCase():
		facts.Question, facts.Answer = s.asked(), s.Answer
	case s.Answer != nil && !silent(s.Answer) && (s.pointsToSupport() || passages.TopicsIn(s.Answer.Passages[0].Section)&ofOrders == 0):
		facts.Question, facts.Answer = s.asked(), new(*s.Answer)
		facts.Answer.Passages = s.Answer.Passages[:1]
	}
	if facts.Hits == nil || s.Looks != nil {
		return facts
	}
	if len(facts.Hits.Products) == 0 && s.untranslated() {
		return shop.Facts{Message: facts.Message, History: facts.History}
	}
	if s.ranks() {
		facts.Hits, facts.Than = ranked(facts, s.Than)
	}
	matches := facts.Hits.Products
	if len(s.Intent.Named) > 0 {
		facts.Query.IDs = s.Intent.Named
	} else if len(s.Intent.Compare) > 0 || s.ranks() || s.Intent.Tentative && facts.Question != "" && len(matches) <= fewMatches {
		facts.Query.IDs = nil
		for _, hit := range matches { // products asked for by name, or to be ranked, are described, not just listed
			facts.Query.IDs = append(facts.Query.IDs, hit.ID)
		}
	}
	variantAsked := facts.Query.Size != "" || facts.Query.Color != ""
	switch {
	case !s.Intent.Tentative:
	case len(matches) == 0 && (len(s.Hits.Near) == 0 || !variantAsked):
		facts.Answer = mentioning(facts)
		facts.Query, facts.Hits = nil, nil
	case facts.Answer != nil && s.mayBeOffered(matches) && s.offering(*facts.Answer) != nil:
		facts.Query, facts.Hits = nil, nil
	case facts.Answer != nil && passages.TopicsIn(facts.Question)&^passages.Sizing == 0:
		keepOwnPassages(&facts)
	}
	return facts
}

// asked is the question as the policy agent read it.
func (s state) asked() string {
	typed := cmp.Or(s.Intent.Question, &shop.Question{Text: s.Input.Text}).Text
	return cmp.Or(cmp.Or(s.Answer, &shop.Answer{}).Mended, typed)
}

// settling returns the first passage that plainly answers a message, or nil. A request for support
// gets no passage on lesser evidence.
func settling(answer *shop.Answer, message string) *shop.Answer {
	if answer == nil {
		return nil
	}
	for _, p := range answer.Passages {
		if passages.Settles(message, p) {
			return &shop.Answer{Passages: []shop.Passage{p}, Support: answer.Support}
		}
	}
	return nil
}

// ranks reports whether the shopper asks which product has the most of some quality.
func (s state) ranks() bool {
	_, asked := ranking.Asked(s.Input.Text)
	return asked && s.Intent.Question != nil && s.Intent.Tentative
}

// ranked keeps the best few of a new search, or those that beat some products, beside them. It
// returns those products' IDs if they have a figure to beat. Cards already shown keep their order.
func ranked(facts shop.Facts, than []string) (*shop.Hits, []string) {
	if len(facts.Query.IDs) > 0 {
		return facts.Hits, nil
	}
	scale, _ := ranking.Asked(facts.Message)
	entries := scale.Rank(facts.Hits.Products, facts.Answer)
	if beating := ranking.Beating(entries, than); beating != nil {
		entries = beating
	} else {
		than = nil
	}
	hits := *facts.Hits
	hits.Products = nil
	for i, entry := range entries {
		if i < intent.Cards-len(than) || slices.Contains(than, entry.ID) {
			hits.Products = append(hits.Products, entry.Hit)
		}
	}
	return &hits, than
}

// mentioning keeps general advice from passing for facts about a thing that the shop does not
// know. A question of policy has the same answer whatever it names.
func mentioning(facts shop.Facts) *shop.Answer {
	if facts.Answer == nil || passages.TopicsIn(facts.Question) != 0 || facts.Query.Words == "" || strings.ContainsAny(facts.Query.Words, "0123456789") {
		return facts.Answer
	}
	answer, named := *facts.Answer, words.Terms(facts.Query.Words)
	answer.Passages = slices.DeleteFunc(slices.Clone(answer.Passages), func(p shop.Passage) bool {
		return !slices.ContainsFunc(words.Terms(p.Product+" "+p.Section+" "+p.Text), func(term string) bool { return slices.Contains(named, term) })
	})
	return &answer
}

// keepOwnPassages drops the passages that are not about the products found. With none left, the
// question stays only so that the reply can say that their listings leave it open.
func keepOwnPassages(facts *shop.Facts) {
	matches, answer := facts.Hits.Products, *facts.Answer
	sizes := passages.TopicsIn(facts.Question) == passages.Sizing && len(facts.Query.IDs) > 0 && facts.Query.Words == ""
	answer.Passages = slices.DeleteFunc(slices.Clone(answer.Passages), func(p shop.Passage) bool { return !sizes && !speaksOf(p, matches) })
	facts.Answer = &answer
	_, ranks := ranking.Asked(facts.Message) // whose verdict says what is missing
	answered := slices.ContainsFunc(matches, func(hit shop.Hit) bool { return compose.Answers(*facts, hit) })
	if len(answer.Passages) == 0 && (len(facts.Query.IDs) == 0 || len(matches) == 0 || answered || ranks) {
		facts.Question, facts.Answer = "", nil
	}
}

// speaksOf reports whether a passage is from a product's own document, or names one of the hits.
func speaksOf(p shop.Passage, hits []shop.Hit) bool {
	text := words.Split(p.Document + " " + p.Section + " " + p.Text)
	return p.Product != "" || slices.ContainsFunc(hits, func(hit shop.Hit) bool {
		title := words.Split(hit.Title)
		return len(title) > 0 && slices.Contains(text, title[0])
	})
}
