package grounding

import "slices"

// statement is a clause of a passage or of the reply, with all that it takes from its context.
type statement struct {
	phrase
	sentence phrase
	// negative is set if it denies, and waives if it says that something is not needed.
	negative, waives bool
	// deniesFree is set if "is not free" was read as a charge.
	deniesFree bool
	// own are the topics that it names, topics those that it is about, and section its headings'.
	own, topics, section terms
	// labels are the words of its headings.
	labels terms
	scope
	items []item
	// words are all that tell it from others, with those of its label and of the subject that it shares.
	words, subject terms
	// earlier are the words of the statement before it, which may have set its case.
	earlier terms
	// headed is set if it has a subject of its own.
	headed bool
	// before is the clause before it in its sentence, if any.
	before *statement
}

// scope is whom and what a statement holds for. What is empty holds as a rule.
type scope struct {
	// tiers are tiers' names, "member" for any of them, and "guest" for none.
	tiers, ways, places terms
	limits              []*figure
}

// read turns the tokens of a sentence into the words that the checks are written in.
func (p phrase) read(names terms) phrase {
	return p.withFigures().withNames(names).paraphrased().withBounds().withRoles()
}

// statements reads a sentence's clauses. Heading governs them all, and before is the last statement made.
func (p phrase) statements(heading, before *statement) []*statement {
	var all []*statement
	for _, clause := range p.clauses() {
		s := newStatement(clause, p)
		if len(all) > 0 {
			s.before = all[len(all)-1]
			s.follow(s.before, all[0])
		} else {
			s.follow(before, nil)
		}
		s.standUnder(heading)
		all = append(all, s)
	}
	for i := len(all) - 1; i > 0; i-- {
		// "60 days and free labels for members"
		s, last := all[i-1], all[i]
		listed := last.means(0, "and") && !last.hasA(verb) && last.hasA(numeric) && !some(s.figures(), last.figures()[0].comparable)
		// "..., and that is for members"
		explains := !last.headed && !last.negative && !last.hasA(numeric|topic) && last.has("for", "to") && last.has("be", "apply", "only") && !last.has("longer")
		if s.tiers == nil && (listed || explains) {
			s.tiers = last.tiers
		}
	}
	return all
}

func newStatement(clause, sentence phrase) *statement {
	s := &statement{phrase: slices.Clip(clause), sentence: sentence}
	for _, t := range s.phrase {
		s.negative = s.negative != (t.is(negator) && t.role == asserted)
	}
	if s.negative || some(clause, func(t token) bool { return t.role == waived }) {
		s.phrase = slices.Clone(clause) // waivers and denied charges are rewritten in place
		s.readWaiver()
	}
	s.own = s.readTopics()
	s.topics = s.own
	s.readCharge()
	s.readScope()
	s.items = s.readItems()
	s.words = s.terms(token.aligns)
	for i, t := range s.phrase {
		if t.role == asserted && (t.is(verb|numeric|negator) && t.sense != "#measure" && (i > 0 || t.sense != "#percent") && (i != 1 || !t.is(numeric) || !s.at(0).is(determiner)) && !t.is(topic) || t.is(pronoun|person) || t.is(topic) && s.at(i+1).is(pronoun)) {
			break
		}
		if t.aligns() && t.figure == nil {
			s.subject = s.subject.with(t.term())
		}
		s.headed = s.headed || t.role == asserted && (t.telling() || t.is(way|tier) || t.is(topic) && t.sense != "ship" && t.stem != "arriv" || t.products != nil || t.sense == "member" || t.sense == "order")
	}
	return s
}

// readWaiver reads "no receipt is needed" as "with or without a receipt".
func (s *statement) readWaiver() {
	if need := s.index("need"); s.negative && need >= 0 && s.phrase[need].role == asserted && !s.has("cost") && !s.has("silent") {
		s.negative, s.waives = false, true
		for i, t := range s.phrase {
			if t.role == asserted && (t.telling() || t.is(tier) || t.sense == "member" || t.sense == "guest" || t.figure != nil && t.figure.isLimit()) {
				s.phrase[i].role = waived
			}
		}
	}
	// What is waived is taken at its worst for the statement.
	for i, t := range s.phrase {
		if t.role == waived && t.is(state) {
			s.phrase[i].denied = (t.is(requisite) || t.sense == "faulty" || t.sense == "damaged") != s.negative
		}
	}
}

// readCharge gives a figure to a charge that has none: "you pay the postage", "there is no fee".
func (s *statement) readCharge() {
	own := s.own.without("refund")
	if own.hasAny("duty", "tax") {
		own = own.without("deliver")
	}
	at := slices.IndexFunc(s.phrase, func(t token) bool {
		return t.role == asserted && (t.sense == "cost" || t.sense == "deduct" || t.sense == "full" && s.has("refund") && (!s.negative || !s.has("cost")) || t.sense == "partial" ||
			(t.sense == "cover" || t.sense == "include") && len(own) == 1 && (own.hasAny("label", "duty", "tax", "pickup") || slices.Equal(s.own, terms{"deliver"})) && !s.hasA(perk) && (!s.hasA(place) || s.own.hasAny("duty", "tax")) && (t.word != "covers" && t.word != "includes" || s.index(own[0]) > s.index(t.sense)))
	})
	if free := s.index("free"); free >= 0 && s.phrase[free].figure != nil && s.negative && s.phrase[free].role == asserted && (free > 1 || !s.at(free+1).telling()) {
		s.phrase[free], s.negative, s.deniesFree = (&figure{kind: money, unstated: true}).token(), false, true
		return
	}
	if at < 0 || s.has("cheaper", "dearer", "cheapest", "dearest", "same", "silent", "aside") {
		return
	}
	word := s.phrase[at]
	// In "labour costs are not covered" and "no discount on core charges", it is not the charge that is denied.
	if (s.negative || s.own.has("discount")) && word.sense == "cost" && s.at(at-1).telling() && !s.around(at-3, at).hasA(negator) && (s.own.hasAny("discount", "refund", "warranty") || s.has("cover", "sale")) {
		return
	}
	if word.sense != "full" && (some(s.figures(), (*figure).isCharge) || s.around(at+1, at+4).has("#money") && word.stem == "cost" || word.word == "paid" && s.own.has("refund") || word.stem == "pay" && (s.means(at+1, "refund") || s.means(at+1, "the") && s.at(at+2).telling())) {
		return
	}
	// What the shop pays or covers is free. What it charges, or the shopper pays or covers, is not.
	bears := word.stem != "charg" && word.sense != "deduct" && word.stem != "cost" && word.stem != "fee" && word.sense != "partial"
	shops := bears && (s.around(at-3, at).has("we", "our") || s.around(at+1, at+3).hasWord("us") ||
		(word.sense == "cover" || word.sense == "include") && !s.around(at-4, at).has("you", "customer", "buyer", "guest", "member")) || word.sense == "full"
	s.charge(at, shops)
}

// charge puts a figure after the word at i: free, or else a charge of some amount, unless denied.
func (s *statement) charge(i int, free bool) {
	f := &figure{kind: money, free: free != s.negative, unstated: free == s.negative}
	s.phrase, s.negative = slices.Insert(s.phrase, i+1, f.token()), false
}

func (s *statement) readScope() {
	for i, t := range s.phrase {
		contrary := t.denied != (t.role == excepted)
		switch {
		case t.role == aside, t.is(way|tier) && s.around(i-2, i).has("than", "instead", "versus", "unlike"), t.is(tier) && s.means(i-1, "over", "under") && s.around(i-3, i).hasWord("above", "below"):
		case t.sense == "member" && s.around(i-3, i).has("cost", "free", "#money", "join", "become") && !s.around(i-2, i).has("for", "as", "with"):
			// The price of a membership is not for members.
		case t.sense == "everyone" || (t.is(tier) || t.sense == "member" || t.sense == "guest") && t.role == waived:
			s.tiers = s.tiers.with("guest", "member")
		case t.is(tier) && contrary, t.sense == "guest" && !contrary, t.sense == "member" && contrary:
			s.tiers = s.tiers.with("guest")
		case t.is(tier):
			s.tiers = s.tiers.with(t.sense)
		case t.sense == "guest", t.sense == "member" && !s.hasA(tier):
			s.tiers = s.tiers.with("member")
		case t.is(way) && t.role != excepted:
			s.ways = s.ways.with(t.sense)
		case t.is(place) && t.role != excepted && s.means(0, "outside") && s.means(i-1, ",") && s.at(i+1).is(topic):
			s.places = terms{t.sense} // "Outside Germany, EU delivery is ..."
		case t.is(place) && t.role != excepted && s.around(i-4, i).has("outside"):
			s.places = s.places.with("abroad")
		case t.is(place) && t.role != excepted && !s.around(0, i).has("outside"):
			s.places = s.places.with(t.sense)
		case t.figure == nil:
		case t.figure.kind == money && (t.figure.recurring || s.around(i+1, i+5).hasWord("year") || s.around(i+1, i+4).has("#period") && s.means(i+1, "in", "per", "minimum") && s.hasA(tier)):
			// What a tier takes to reach is no limit on an order.
		case t.figure.isLimit() && (contrary || t.role == waived):
			s.limits = append(s.limits, t.figure.reversed())
		case t.figure.isLimit() || t.figure.order || t.figure.kind == period:
			s.limits = append(s.limits, t.figure)
		}
		// "Next-day delivery" is a way of shipping as well as a period.
		if f := t.figure; f != nil && f.kind == period && f.high <= 1 && f.step == 1 && (s.means(i+1, "deliver") || i <= 1 && s.at(i+1).is(verb)) && !s.hasA(way) {
			s.ways = s.ways.with(map[bool]string{true: "overnight", false: "sameday"}[f.high == 1])
		}
	}
	if s.has("anyorder") {
		s.limits = append(s.limits, &figure{kind: money, high: forever})
	}
}

// excepted returns the words for the case that a statement sets apart.
func (s *statement) excepted() terms {
	return s.terms(func(t token) bool { return t.role == excepted && t.telling() })
}

// exception returns what a statement says, by implication, of the case that it sets apart, or nil.
func (s *statement) exception() *statement {
	var words phrase
	for _, t := range s.phrase {
		if t.role == excepted && roles[t.sense] != excepted {
			t.role = asserted
			words = append(words, t)
		}
	}
	if len(words) == 0 {
		return nil
	}
	other := &statement{phrase: words, sentence: s.sentence, negative: !s.negative, topics: s.topics}
	other.readScope()
	other.items = other.readItems()
	return other
}
