package shop

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
)

// silent reports whether the documents were asked, and say nothing.
func silent(answer *shop.Answer) bool { return answer != nil && len(answer.Passages) == 0 }

func (s state) outcome() protocol.Outcome {
	if s.ordering() {
		return s.orderOutcome()
	}
	if s.Intent.Want == "" { // the turn was stopped before its first step ended
		s.Intent = intent.Read(s.message())
	}
	facts := s.facts()
	if s.Hits != nil && facts.Query == nil && facts.Answer != nil && !silent(facts.Answer) {
		// The documents answered, so what was wrong with a tentative search is of no concern.
		s.Notices = slices.DeleteFunc(slices.Clone(s.Notices), func(notice string) bool { return notice == s.Hits.Notice })
	}
	kept := s.keep(s.remember(facts), facts.Query)
	kept.AskedWhich = s.Intent.Question != nil && len(s.Intent.Question.About) == 0 && compose.AsksWhich(facts)
	return newOutcome(s.reply(facts), s.Notices, kept, findings(facts))
}

func newOutcome(reply string, notices []string, kept memory, found any) protocol.Outcome {
	// Neither value holds anything that JSON cannot encode.
	data, _ := json.Marshal(found)
	remembered, _ := json.Marshal(kept)
	return protocol.Outcome{Reply: reply, Notices: notices, Data: data, Memory: remembered}
}

const (
	scope        = "I can help you find products in this shop, and answer questions about returns, shipping and other policies."
	replyUnclear = "Could you tell me a little more? What kind of product are you looking for, or what would you like to know?"
	replyWhich   = "Which product do you mean? Tell me its name, or what kind of thing you are looking for."
	replyNoted   = "Thanks for telling me. What would you like to know?"
	replyPhoto   = "Could you tell me in a few words what kind of product you are looking for?"
	replyEnglish = "Sorry, with no model to translate for me, I understand only English. Could you ask again in English?"
	replyThanks  = "You're welcome! Let me know if there is anything else I can help with."
	replySupport = "I'm an automated assistant, and I can't see or change orders or accounts, or connect you to a person. "
)

func (s state) reply(facts shop.Facts) string {
	text := s.Reply
	switch {
	case text != "":
	case s.notUnderstood(facts):
		text = replyEnglish
	case s.Intent.Tentative && facts.Query == nil && facts.Question != "" && silent(facts.Answer):
		text = "I couldn't find anything about that in this shop's products or policies. " + s.contact()
	case facts.Query != nil || facts.Question != "":
		text = compose.Reply(facts)
	case !s.pointsToSupport():
		return s.smallTalk()
	}
	if s.hasPhoto() && !s.searches() {
		text += "\n\n" + replyPhoto
	}
	if s.pointsToSupport() {
		text += "\n\n" + s.handOver(facts)
	}
	return strings.TrimLeft(text, "\n")
}

// notUnderstood holds where a message in another language asks for something, and found nothing.
func (s state) notUnderstood(facts shop.Facts) bool {
	courtesy := s.Intent.Want == shop.WantGreeting || s.Intent.Want == shop.WantThanks
	return !courtesy && facts.Query == nil && (facts.Answer == nil || silent(facts.Answer)) && s.untranslated()
}

// handOver says what the assistant cannot do, unless only a rule was asked for and it has been given.
func (s state) handOver(facts shop.Facts) string {
	if facts.Answer != nil && !silent(facts.Answer) && intent.AsksRule(s.Input.Text) {
		return s.contact()
	}
	return replySupport + s.contact()
}

func (s state) contact() string {
	if s.Answer == nil || s.Answer.Support == "" {
		return "The shop's customer support can help with this."
	}
	return "The shop's customer support can help with this: " + s.Answer.Support
}

func (s state) smallTalk() string {
	switch {
	case s.hasPhoto():
		return replyPhoto
	case s.Intent.Want == shop.WantGreeting:
		return "Hello! I'm the shop's automated assistant. " + scope + " What are you looking for?"
	case s.Intent.Want == shop.WantThanks:
		return replyThanks
	case s.Intent.Want == shop.WantOffTopic:
		return "Sorry, that is outside what I can do. " + scope
	case intent.StartsOver(s.Input.Text):
		return "Let's start again. What are you looking for?"
	case intent.OnlyTells(s.Input.Text):
		return replyNoted
	case len(s.Memory.Shown) > 0:
		return replyWhich
	case s.Intent.Tentative: // a story that matched no product is often about an order
		return replyUnclear + " If it is about an order, the shop's customer support can help."
	}
	return replyUnclear
}

func findings(facts shop.Facts) shop.Findings {
	found := shop.Findings{Products: []shop.Card{}, Citations: []shop.Citation{}}
	if facts.Hits != nil {
		if found.Products = shop.Cards(facts.Hits.Products); len(found.Products) == 0 {
			found.Missed = facts.Query.Words
			if found.Missed == "" && facts.Query.Looks != nil {
				found.Missed = facts.Query.Looks.Kind
			}
		}
	}
	if facts.Answer != nil {
		if found.Citations = append(found.Citations, facts.Answer.Passages...); len(found.Citations) == 0 {
			found.Unanswered = facts.Question
		}
	}
	return found
}
