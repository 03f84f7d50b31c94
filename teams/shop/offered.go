package shop

import (
	"slices"

	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/shop"
)

// mayBeOffered holds for a search for a name that none of its matches bears. Only the documents
// know a shop's programmes and services.
func (s state) mayBeOffered(matches []shop.Hit) bool {
	query := s.query()
	if s.hasPhoto() || len(s.Intent.Named) > 0 || !intent.MayNameService(query) {
		return false
	}
	named := words.Terms(query.Words)
	// A golf club matches "Fell Club" by its last word alone.
	return !slices.ContainsFunc(matches, func(hit shop.Hit) bool {
		own := words.Terms(hit.Brand + " " + hit.Title + " " + hit.Description)
		return len(named) == 1 || !slices.ContainsFunc(named, func(term string) bool { return !slices.Contains(own, term) })
	})
}

// offering returns an answer's best passage that offers what was searched for, or nil.
func (s state) offering(answer shop.Answer) *shop.Answer {
	best := slices.IndexFunc(answer.Passages, func(p shop.Passage) bool { return passages.Offers(s.query().Words, p) })
	if best < 0 {
		return nil
	}
	answer.Passages = answer.Passages[best : best+1]
	return &answer
}

// findOffered asks the documents in a turn that has no question for them. It returns nil unless
// they offer what was searched for, or answer a question that found no product.
func findOffered(f *graph.Flow, s state, found shop.Hits) *shop.Answer {
	asks := len(found.Products)+len(found.Near) == 0 && !s.hasPhoto() && intent.AsksToKnow(s.Input.Text)
	if s.asksPolicy() || !asks && !s.mayBeOffered(found.Products) {
		return nil
	}
	answer, err := graph.Invoke(f, shop.Policy, shop.Question{Text: s.Input.Text}, graph.Options{Timeout: lookupTime, Optional: true})
	if err != nil {
		return nil
	}
	if asks && len(answer.Passages) > 0 && passages.TopicsIn(answer.Passages[0].Section)&ofOrders == 0 {
		return &answer
	}
	return s.offering(answer)
}

// foundOffered makes the turn a question that the documents have answered.
func (s *state) foundOffered(answer shop.Answer) {
	s.Intent.Want, s.Intent.Tentative = shop.WantPolicy, true
	s.Intent.Question = &shop.Question{Text: s.Input.Text}
	s.Hits = &shop.Hits{}
	s.answered(answer, nil)
}
