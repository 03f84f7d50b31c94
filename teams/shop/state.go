package shop

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// state is one turn. A nil result is one that was not wanted, or whose agent failed.
type state struct {
	Input   protocol.Input    `json:"input"`
	Memory  memory            `json:"memory,omitzero"`
	Intent  shop.Intent       `json:"intent,omitzero"`
	Looks   *shop.Description `json:"looks,omitempty"`
	Hits    *shop.Hits        `json:"hits,omitempty"`
	Answer  *shop.Answer      `json:"answer,omitempty"`
	Reply   string            `json:"reply,omitempty"`
	Notices []string          `json:"notices,omitempty"`
	// Than has the IDs of those among the Hits that the rest are to beat.
	Than []string `json:"than,omitempty"`
	// Mentioned are the products that the message names, where the reply shows none.
	Mentioned []shop.Card `json:"mentioned,omitempty"`
	// Purchase is nil unless the message reads like an order.
	Purchase *purchase `json:"purchase,omitempty"`
}

func begin(input protocol.Input) state {
	s := state{Input: input}
	if json.Unmarshal(input.Memory, &s.Memory) != nil || intent.StartsOver(input.Text) {
		s.Memory = memory{} // there is none, it is another team's, or the shopper is done with it
	}
	if s.readsLikeOrder() {
		s.Purchase = &purchase{}
	} else {
		s.Input.Text = intent.SpellOut(input.Text, input.History)
	}
	return s
}

// What each agent is asked.

func (s state) hasPhoto() bool { return len(s.Input.Images) > 0 }

func (s state) photos() shop.Photos { return shop.Photos{Images: s.Input.Images} }

func (s state) message() shop.Message {
	return shop.Message{Text: s.Input.Text, Photo: s.hasPhoto(), History: s.Input.History, Memory: s.Memory.Memory}
}

// searches holds for every photo, unless it went unseen and came with only limits, which any
// kind of product may meet.
func (s state) searches() bool {
	q := s.Intent.Query
	return s.Looks != nil || q != nil && (!s.hasPhoto() || q.Words != "" || q.Category != "" || q.Brand != "" || len(q.Attributes) > 0)
}

func (s state) usesCatalog() bool { return s.searches() || len(s.Intent.Named) > 0 }

func (s state) query() shop.Query {
	q := *cmp.Or(s.Intent.Query, &shop.Query{})
	q.Looks, q.Limit, q.Strict = cmp.Or(s.Looks, q.Looks), cmp.Or(q.Limit, intent.Cards), true
	return q
}

func (s state) pointsToSupport() bool { return s.Intent.Support || s.Intent.Want == shop.WantSupport }

// asksPolicy also holds for a pointer to support, whose address is in the documents.
func (s state) asksPolicy() bool { return s.Intent.Question != nil || s.pointsToSupport() }

// asksInCase holds where the reply is a pointer to support or a question back, and the documents
// are asked only in case they have something to add.
func (s state) asksInCase() bool {
	return s.Intent.Want == shop.WantSupport || s.Intent.Want == shop.WantUnclear
}

func (s state) untranslated() bool { return intent.Untranslated(s.Input.Text, s.Intent) }

func (s state) question() shop.Question {
	if s.Intent.Question == nil {
		return shop.Question{Text: s.Input.Text}
	}
	q := *s.Intent.Question
	q.Write = !s.searches() && !s.asksInCase() && !s.untranslated()
	if len(q.About) == 0 && s.Looks != nil {
		q.About = []string{s.Looks.Kind}
	}
	return q
}

// needsSynth holds if a search was made and there are facts to write from.
func (s state) needsSynth() bool {
	facts := s.facts()
	return s.searches() && (facts.Hits != nil || facts.Answer != nil && len(facts.Answer.Passages) > 0)
}

// What becomes of each agent's reply.

const (
	noticeSimpler  = "Part of the assistant is unavailable, so this reply may be simpler than usual."
	noticeBudget   = "The assistant has reached its usage limit, so this reply may be simpler than usual."
	noticeBlind    = "I couldn't look at your photo."
	noticeNoObject = "I couldn't make out a product in your photo."
	noticeSearch   = "Product search is unavailable right now."
	noticeOneSide  = "I couldn't find everything that you asked me to compare."
	noticeOnePart  = "I couldn't find everything that you asked for."
	noticePolicy   = "The shop's policies can't be looked up right now."
)

func (s *state) notice(text string) {
	if text != "" && !slices.Contains(s.Notices, text) {
		s.Notices = append(slices.Clip(s.Notices), text)
	}
}

func (s *state) fellBack(why shop.Fallback) {
	if why == shop.BudgetSpent {
		s.notice(noticeBudget)
	} else if why != "" {
		s.notice(noticeSimpler)
	}
}

func fallbackFor(err error) shop.Fallback {
	if protocol.CodeOf(err) == protocol.LimitReached {
		return shop.BudgetSpent
	}
	return shop.ModelFailed
}

func (s *state) planned(result shop.Intent) {
	s.Intent = result
	s.resumeQuestion()
	s.dropMissed()
	s.fellBack(result.Fallback)
}

// dropMissed keeps a look at near misses from failing again on a size or a colour that they lack.
func (s *state) dropMissed() {
	if s.Intent.Query == nil || len(s.Intent.Query.IDs) == 0 {
		return
	}
	q, missed, said := *s.Intent.Query, words.Split(strings.Join(s.Memory.Relaxed, " ")), words.Split(s.Input.Text)
	for _, condition := range []*string{&q.Size, &q.Color} {
		if value := words.Split(*condition); words.HasRun(missed, value) && !words.HasRun(said, value) {
			*condition = ""
		}
	}
	s.Intent.Query = &q
}

// resumeQuestion asks again what the last reply could not answer without knowing the product.
func (s *state) resumeQuestion() {
	if !s.Memory.AskedWhich || s.Memory.Question == "" || s.hasPhoto() || s.Intent.Query == nil && s.Intent.Named == nil || !intent.SaysWhich(s.Input.Text) {
		return
	}
	s.Intent.Want, s.Intent.Support = shop.WantPolicy, false
	if s.Intent.Query != nil {
		s.Intent.Want = shop.WantBoth
	}
	s.Intent.Question = &shop.Question{Text: s.Memory.Question + " " + s.Input.Text}
}

func (s *state) planByRules(err error) {
	s.planned(intent.Read(s.message()))
	s.fellBack(fallbackFor(err))
}

func (s *state) saw(looks shop.Description) {
	if looks.Kind == "" {
		s.notice(noticeNoObject)
		return
	}
	s.Looks = &looks
}

func (s *state) blind(error) { s.notice(noticeBlind) }

func (s *state) found(all finds) {
	hits := all.Hits
	if all.kind != "" { // so that "cheaper?" goes on from it
		s.Intent.Query = new(*s.Intent.Query)
		s.Intent.Query.Words = all.kind
	}
	s.notice(hits.Notice)
	if len(hits.Products) > 0 && len(hits.Products) < len(s.Intent.Compare) {
		s.notice(noticeOneSide)
	}
	if len(hits.Products) > 0 && all.partial {
		s.notice(noticeOnePart)
	}
	hits.Near = slices.DeleteFunc(hits.Near, func(hit shop.Hit) bool { return intent.Backtracks(s.query(), s.Memory.Shown, hit.Price) })
	s.Hits, s.Than = &hits, all.than
}

func (s *state) answered(answer shop.Answer, err error) {
	if err != nil {
		s.notice(noticePolicy)
		return
	}
	s.Answer, s.Reply = &answer, answer.Text
	s.fellBack(answer.Fallback)
}

func (s *state) wrote(reply shop.Reply) {
	s.Reply = reply.Text
	s.fellBack(reply.Fallback)
}

func (s *state) synthFailed(err error) { s.fellBack(fallbackFor(err)) }
