// Package intent reads what a shopper wants with no language model. It is the plan agent's default
// mode and its fallback, and the judge of what a model proposes.
package intent

import (
	"slices"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/topic"
	"github.com/troupe/troupe/pkg/shop"
)

// Read returns what the rules make of a message.
func Read(message shop.Message) shop.Intent { return read(message).Intent }

// reading is an Intent with how far a model may correct it.
type reading struct {
	shop.Intent
	// sure is set where the message plainly says what it wants.
	sure bool
	// phrase is set for a few words with no cue, which are most likely a search.
	phrase bool
	// continued is set for a search that goes on from the last one.
	continued bool
	// request is the plain text that a search may take its words and limits from.
	request string
	// names are the message's words that the catalog has.
	names []string
}

func read(message shop.Message) reading {
	if StartsOver(message.Text) && !message.Photo && namesNothing(searchWords(without(plain(message.Text), afresh))) {
		return reading{Want: shop.WantUnclear, sure: true}
	}
	purchase := justBought(message.History)
	r, ok := readNamed(message)
	if !ok {
		r = readClauses(message, purchase)
	}
	if r.Query == nil { // they are not shown, but the next "it" means them
		r.Named = ids(message.Titled)
	}
	if r.Question != nil && r.Want != shop.WantSupport {
		recall(r.Question, message, purchase)
	}
	return r
}

func readClauses(message shop.Message, purchase string) reading {
	all := clauses(respell(message.Text, message.Names), message.Names)
	if (all.onlyTell() && !dependsOnCase(message.Memory.Question) || len(message.Titled) > 0 && all.onlyOwn()) && !message.Photo {
		return reading{Want: shop.WantUnclear, continued: true}
	}
	all.followPurchase()
	all.followPolicy(message.Memory.Question)
	memory := message.Memory
	if message.Photo || asksOfPurchase(message, purchase) {
		memory = shop.Memory{} // "this" is what the photo shows, or what was bought
	}
	all.followSearch(memory)
	requests, asked := all.sortOut(memory)
	r := reading{request: requests.text(), names: message.Names, sure: true, Support: all.has(roleSupport)}
	if len(requests) > 0 {
		r.readRequest(requests, memory, message.Photo)
	}
	if r.Query != nil {
		carryRecipient(r.Query, message)
	}
	if len(asked) > 0 {
		r.readQuestion(asked, memory, message.Photo)
		if r.Query == nil && len(message.Titled) > 0 {
			r.Question.About = titles(message.Titled)
		}
		r.Question.Slips = slipsIn(asked.of(rolePolicy).typed(), slices.Concat(r.Question.About, r.names))
	}
	if r.Query != nil && r.Question == nil && !r.continued && !message.Photo && (asksOfFit(all.text(), r.Query.Words) || r.Tentative && asksHow.In(all.text())) {
		r.Question, r.Tentative = &shop.Question{Text: all.typed()}, true
	}
	if r.Query == nil && r.Question == nil && !r.Support && !message.Photo && asksOfSizes.In(r.request) && !pronoun.In(r.request) {
		r.Question = &shop.Question{Text: all.typed()} // of no product, so a sizing guide may say
	}
	if message.Photo && r.Query == nil {
		r.Query = &shop.Query{}
	}
	r.Want = r.want(all)
	if r.Want == shop.WantUnclear {
		r.sure = !all.has(roleStory, roleQuestion) || pronoun.In(r.request)
		// "Can I use it outside?" names nothing, but a shop with one kind of product has an answer.
		if len(memory.Shown) == 0 && all.has(roleQuestion) && !namesNothing(searchWords(r.request)) {
			r.Question = &shop.Question{Text: all.typed()}
		}
	}
	// "How do I track my order?" is for a person, but the documents may say how.
	if r.Want == shop.WantSupport && r.Question == nil && all.about(topic.Order, topic.Change) && asksTheRule.In(all.text()) {
		typed := all.of(roleSupport).typed()
		r.Question = &shop.Question{Text: typed, Slips: slipsIn(typed, r.names)}
	}
	return r
}

var asksTheRule = phrase.New(`how _? _? _? track/cancel/change, can i track/cancel/change
	when/long/soon/quickly/fast _? _? _? _? _? refund/arrive/get/receive/come/delivered/ship/ships/shipped/dispatched/processed`)

var (
	// asksHow finds a question at the end of a story, which is no search then.
	asksHow = phrase.New(`how do/can/should i/we, what do/should i/we do`)
	ofRule  = phrase.New(`how do/does/can/long/to, can/could/may/do/will i/we, what happens/if, is it possible, do you, is there`)
	forNews = phrase.New(`an/any update/news, status, where my`)
)

// AsksRule reports whether a message asks only how things are done, and tells of no order or trouble.
func AsksRule(message string) bool {
	all := clauses(message, nil).where(func(c clause) bool { return c.role != roleGreeting && c.role != roleThanks })
	return !slices.ContainsFunc(all, func(c clause) bool {
		return !opens(c.text, ofRule) || c.topic == topic.Person || hasDigit(c.text) || complaint.In(c.text) || forNews.In(c.text)
	})
}

// want names what is wanted, from what was found.
func (r *reading) want(all parts) shop.Want {
	switch {
	case r.Query != nil && r.Question != nil:
		return shop.WantBoth
	case r.Query != nil:
		return shop.WantProducts
	case r.Question != nil && (!r.Support || !all.mostlyForStaff()):
		return shop.WantPolicy
	case r.Support:
		return shop.WantSupport
	case all.has(roleElsewhere):
		return shop.WantOffTopic
	case all.has(roleThanks):
		return shop.WantThanks
	case r.request == "" && all.has(roleGreeting):
		return shop.WantGreeting
	}
	return shop.WantUnclear
}
