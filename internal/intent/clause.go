package intent

import (
	"strings"

	"github.com/troupe/troupe/internal/pattern"
)

// topic is what a clause is about.
type topic int

const (
	// topicPhrase has no cue and no verb: it is what people type into a search box.
	topicPhrase   topic = iota
	topicShopping       // asks for products outright
	topicQuestion       // any other question
	topicStory          // any other sentence
	topicTrade          // tells of a purchase, and asks for nothing that the rules know
	topicPolicy
	topicSupport
	topicGreeting
	topicThanks
	topicElsewhere
)

func (t topic) service() bool { return t == topicPolicy || t == topicSupport }

// clause is a part of a message with one topic.
type clause struct {
	typed string
	text  string // plain, and without courtesies
	topic topic
}

func newClause(typed string) clause {
	c := clause{typed: strings.Trim(typed, " ,\t\r\n"), text: plain(typed)}
	switch {
	case greeting().MatchString(c.text):
		c.topic = topicGreeting
	case thanks().MatchString(c.text):
		c.topic = topicThanks
	default:
		cut(&c.text, courtesy)
		cut(&c.text, swearing)
		c.text = strings.Trim(strings.Join(strings.Fields(c.text), " "), " ,!.?;")
		if c.topic = topicOf(c.text); !c.topic.service() && asksOfPlace(c.typed) {
			c.topic = topicPolicy
		}
	}
	return c
}

// asksOfPlace tells "is it available in Lisbon?" from "is it available in linen?" by the capital.
func asksOfPlace(typed string) bool {
	m := availableIn().FindStringSubmatch(typed)
	return m != nil && !narrows(readQuery("in "+plain(m[1]))) && !variantWord().MatchString(plain(m[1]))
}

func topicOf(text string) topic {
	cues := productNames().ReplaceAllString(text, "product")
	switch {
	case aboutAnOrder().MatchString(cues), aboutAccount().MatchString(cues), supportWord().MatchString(cues),
		asksForPerson().MatchString(cues) && !forSomeone().MatchString(cues):
		return topicSupport
	case changesOrder().MatchString(cues) && !asksTheRule().MatchString(cues) && !aboutCheckout().MatchString(cues):
		return topicSupport
	case changesOrder().MatchString(cues), aboutPolicy().MatchString(cues), haggles().MatchString(cues), aboutCare().MatchString(cues) && !shopping().MatchString(cues):
		return topicPolicy
	case offTopic().MatchString(text):
		return topicElsewhere
	case aboutTrade().MatchString(cues) && !hasLimits(text) && !turnsToRequest().MatchString(text):
		return topicTrade
	case asksWeight().MatchString(text):
		return topicQuestion
	case shopping().MatchString(text), hasLimits(text), turnsToRequest().MatchString(text):
		return topicShopping
	case question().MatchString(text):
		return topicQuestion
	case story().MatchString(text):
		return topicStory
	}
	return topicPhrase
}

// names reports whether the clause says anything that a search could use.
func (c clause) names() bool {
	q := readQuery(c.text)
	return narrows(q) || !namesNothing(q.Words)
}

func hasLimits(text string) bool {
	l, _ := readLimits(text)
	return l.any()
}

var (
	availableIn   = pattern.Lazy(`^(?:(?i:is|are) (?:it|this|they|these|you) )?(?i:availab(?:le|ility) (?:in|at)|availability) (\p{Lu}\p{Ll}+)\W*$`)
	variantWord   = whole(`sizes?|king|queen|twin|single|double|full|long|regular|wide|petite|tall|gold|silver|leather|cotton|wool`)
	asksWeight    = opening(`how much (?:weight|(?:does|do|can|will) .* (?:weigh|hold|carry))`)
	forSomeone    = anywhere(`for (?:a |an |my )?(?:\w+ )?(?:someone|somebody|anyone|person|manager|team)|(?:\d+|one|two|three|four|six)[ -]person`)
	aboutCheckout = anywhere(`without (?:a|the|my) receipt|return\w*|refund\w*`)
	sentenceEnd   = pattern.Lazy(`[?!;]+\s*|\.+\s+|\n\s*`)
	abbreviation  = pattern.Lazy(`(?i)\b(?:rs|vs|approx|no|oz|lbs?|ft|max|min|dr|mr|mrs|st|e\.g)$`)
	connector     = pattern.Lazy(`(?i)(?:,\s+|\s+-\s+|\s+(?:and|&|but|also|plus|with|that|which|free)\s+)`)
	aboutTheOrder = anywhere(`spend|orders?|total|cart|basket|it|they|them|if|even|only`)
	leadsOn       = opening(`with|that|which|free`)
)

// clauses parts a message into sentences, and those that ask for two things into clauses.
func clauses(message string) []clause {
	var found []clause
	budget := dividedBytes
	add := func(sentence string) {
		if len(tokens(sentence)) == 0 {
			return
		}
		if c := newClause(sentence); (c.topic.service() || aboutCare().MatchString(c.text)) && len(sentence) <= budget {
			found, budget = append(found, divide(c)...), budget-len(sentence)
		} else {
			found = append(found, c)
		}
	}
	start := 0
	for _, end := range sentenceEnd().FindAllStringIndex(message, -1) {
		next := message[end[1]:min(len(message), end[1]+1)]
		if message[end[0]] == '.' && abbreviation().MatchString(message[max(start, end[0]-8):end[0]]) && strings.ToLower(next) == next {
			continue
		}
		add(message[start:end[1]])
		start = end[1]
	}
	add(message[start:])
	return found
}

// divide finds a request for products at either end of a sentence about the shop's service.
func divide(entire clause) []clause {
	sentence := entire.typed
	joints := connector().FindAllStringIndex(sentence, maxJoints)
	// The longest head that has no cue of service, and stands as a request.
	for i := len(joints) - 1; i >= 0; i-- {
		head, tail := newClause(sentence[:joints[i][0]]), newClause(sentence[joints[i][0]:])
		if head.topic.service() || !tail.topic.service() || !head.names() || troubled().MatchString(head.text) ||
			unfinished().MatchString(head.text) || leadsOn().MatchString(tail.text) && tail.topic == topicSupport {
			continue
		}
		starts := question().MatchString(tail.text) || leadsOn().MatchString(tail.text) && tail.topic == topicPolicy
		if (head.topic == topicShopping && !asksToKnow().MatchString(head.text)) || (head.topic == topicPhrase && starts) {
			return []clause{head, tail}
		}
	}
	for _, joint := range joints {
		head, tail := newClause(sentence[:joint[0]]), newClause(sentence[joint[0]:])
		if head.topic.service() && tail.topic == topicShopping && tail.names() && !asksToKnow().MatchString(tail.text) &&
			(shopping().MatchString(tail.text) && !howMuch().MatchString(tail.text) || !aboutTheOrder().MatchString(tail.text) && hasLimits(tail.text) && !leadsOn().MatchString(tail.text)) {
			return []clause{head, tail}
		}
	}
	return []clause{entire}
}

// Dividing reads a sentence again at each joint, so it is bounded for a whole message.
const (
	maxJoints    = 12
	dividedBytes = 2000
)

var (
	asksToKnow = anywhere(`(?:need|want|like) (?:to (?:know|ask|check|talk|speak)|(?:some )?(?:help|assistance|information))|if|i (?:bought|ordered|paid|spent)`)
	troubled   = anywhere(`issues?|problems?|errors?|troubles?|help|assistance|questions?`)
	// unfinished ends on a word that ties it to what follows: "in which cases".
	unfinished = pattern.Lazy(`\b(?:in|under|of|for|by|to|know|see|check)$`)
	howMuch    = opening(`how much|is there|are there|any|can i`)
)
