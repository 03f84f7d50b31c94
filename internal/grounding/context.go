package grounding

import "slices"

// follow takes what a statement leaves unsaid from the one before it. First opens its sentence, or is nil.
func (s *statement) follow(before, first *statement) {
	if before == nil {
		return
	}
	s.earlier = before.words
	if len(s.topics.without("report")) == 0 {
		s.topics = s.topics.with(before.topics...)
	}
	if s.has("otherwise") || s.means(0, "under") && s.means(1, "that") {
		s.oppose(before)
		return
	}
	if at := s.index("be"); first != nil && at > 0 && at < 3 && s.means(at-1, "as") {
		s.negative = before.negative // "cracks are excluded, as are strings"
	}
	s.complete(before)
	refers := (s.around(0, 3).hasA(pronoun) || len(s.own) == 0 && s.hasA(pronoun)) && !s.headed || s.has("also") && s.around(0, 2).has("you")
	continues := first != nil && !s.headed || refers
	s.takeScope(before, first, continues)
	if continues {
		s.subject, s.words = s.subject.with(before.subject...), s.words.with(before.subject...)
	} else if first != nil && s.sentence.has(":") {
		s.words = s.words.with(first.leadIn().terms(token.aligns)...)
	}
	if continues && len(s.kinds()) == 0 && (first != nil || !before.negative) {
		s.items = before.withCase(s.items)
	}
}

// complete gives a statement the claim that it leaves out: "shipping is free, but not on sofas",
// "the medium is in stock, but the large is not".
func (s *statement) complete(before *statement) {
	if len(s.own) > 0 || s.hasA(numeric) || s.has("instock") {
		return
	}
	goesOn := s.before != nil
	switch {
	case goesOn && before.has("instock", "available") && !s.has("available") && (s.at(len(s.phrase)-2).is(verb|negator) || s.negative && !s.hasA(verb)):
		s.phrase = append(s.phrase, listed("instock"))
	case s.hasA(quality|harm) || len(before.topics.without("discount")) == 0 || !some(before.figures(), func(f *figure) bool { return f.free }):
	case s.hasWord("qualify", "qualifies", "eligible") || s.has("include", "apply") || goesOn && s.negative && !s.has("can", "allow"):
		s.charge(len(s.phrase)-1, true)
	}
}

// takeScope takes the tier, way, place and limit that still hold. What stands at the head of a
// sentence holds until the sentence turns, and a label throughout.
func (s *statement) takeScope(before, first *statement, continues bool) {
	turns := s.around(0, 2).has("but", ";", "instead", "versus", "or") || s.has("usual")
	var head phrase
	if first != nil && (!turns || s.sentence.has(":") && !s.means(0, ";")) {
		head = first.leadIn()
	}
	// A second figure of the same kind is for somebody else: "60 days, not the standard 30".
	another := s.hasA(numeric) && some(before.figures(), s.figures()[0].replaces) && (len(s.own) == 0 || before.topics.hasAny(s.own...))
	others := s.has("usual") || another && (turns || s.has("standard") && s.has("#period"))
	adds := first != nil && !another && !turns && (!some(s.phrase, func(t token) bool { return t.is(verb) && t.word != "cover" }) || s.around(0, 2).has("and") && first.subject.hasAny(before.tiers.with("member")...))
	if s.tiers == nil && ((continues || adds) && !others || head.hasA(tier) || head.has("member", "guest")) {
		s.tiers = before.tiers
	}
	if s.ways == nil && (continues || first != nil && (len(s.own) == 0 || !turns && !s.hasA(numeric|place|negator))) {
		s.ways = before.ways
	}
	if s.places == nil && (continues || head.hasA(place) || s.has("in") && s.hasWord("those", "these") || s.has("there") && !s.means(s.index("there")+1, "be", "will", "can")) {
		s.places = before.places
	}
	if head.has("#money") && !some(s.limits, func(f *figure) bool { return f.kind == money }) {
		s.limits = append(s.limits, head.figures()...)
	}
}

// oppose reads "otherwise" as the other side of the tier or the limit before it.
func (s *statement) oppose(before *statement) {
	if s.ways == nil {
		s.ways = before.ways
	}
	if s.tiers == nil && len(before.tiers) > 0 && !before.tiers.has("guest") {
		s.tiers = terms{"guest"}
	}
	for _, limit := range before.limits {
		if limit.isLimit() && !limit.isRange() {
			s.limits = append(s.limits, limit.reversed())
		}
	}
}

// leadIn returns the words before a clause's comma or colon, if they make no claim of their own.
func (s *statement) leadIn() phrase {
	if end := s.index(",", ":", "("); end > 0 && (!s.phrase[:end].claims() || s.phrase[:end].isFronted(s.phrase[end:])) {
		return s.phrase[:end]
	}
	return nil
}

// standUnder takes what a statement leaves unsaid from its heading, label or row.
func (s *statement) standUnder(heading *statement) {
	if heading == nil {
		return
	}
	// Goods that have rates of their own look like a way of shipping, even under "Warranty".
	if !s.hasA(topic) && some(s.ways, isName) && heading.topics.hasAny("warranty", "return") && !heading.isOn("deliver") {
		s.own, s.topics = nil, nil
	}
	if len(s.topics.without("report")) == 0 {
		s.topics = s.topics.with(heading.topics...)
	}
	s.section, s.labels = heading.topics.with(heading.section...), heading.words.with(heading.labels...)
	// Under "Membership", "points expire after a year" is the scheme's rule, whoever asks.
	if rule := s.negative || s.means(0, "all") && s.at(1).is(goods) || len(s.own) > 0 && !s.own.hasAny(mainTopics...); s.tiers == nil && (!rule || !slices.Equal(heading.tiers, terms{"member"})) {
		s.tiers = heading.tiers
	}
	if s.ways == nil {
		s.ways = heading.ways
	}
	if s.places == nil {
		s.places = heading.places
	}
	for _, limit := range heading.limits {
		if limit.isLimit() {
			s.limits = append(s.limits, limit)
		}
	}
	if len(heading.items) > 0 && len(s.kinds().of(goods)) == 0 && (!s.negative || len(s.items) == 0) {
		s.items = append(slices.Clip(s.items), heading.items...)
	}
}

// isGeneral reports whether a heading sets no condition on what stands under it.
func (s *statement) isGeneral() bool {
	return len(s.tiers)+len(s.ways)+len(s.places)+len(s.items) == 0 && !s.negative
}

// standsAlone reports whether a sentence's first statement needs none before it.
func (s *statement) standsAlone() bool {
	return !s.around(0, 4).hasA(pronoun) && !s.has("otherwise", "thereafter", "also", "instead") && (len(s.own) > 0 || len(s.topics) == 0)
}
