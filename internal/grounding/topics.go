package grounding

// mainTopics are those that most shops have terms on. Any other a shop either has or has not.
var mainTopics = terms{"return", "refund", "exchange", "deliver", "ship", "dispatch", "report", "label", "restock", "warranty", "discount"}

// family returns the topic that a narrower one is a part of.
func family(topic string) string {
	switch topic {
	case "ship", "dispatch":
		return "deliver"
	case "label", "restock":
		return "return"
	}
	return topic
}

func (s *statement) isOn(topic string) bool {
	return some(s.topics, func(own string) bool { return family(own) == topic })
}

// isOfPolicy reports whether a statement names a topic that only the documents have a say in.
func (s *statement) isOfPolicy() bool { return len(s.own.without("discount")) > 0 }

// speaksOf reports whether a fact has a say in a topic. Returns and refunds are one subject.
func (f fact) speaksOf(topic string) bool {
	if f.described && topic != "warranty" && topic != "assembly" && topic != "engraving" {
		return false
	}
	return f.isOn(topic) || f.has(topic) || f.section.has(topic) || topic == "refund" && f.isOn("return") || topic == "return" && f.isOn("refund")
}

func (s *statement) readTopics() terms {
	own := s.terms(func(t token) bool { return t.is(topic) && t.role == asserted })
	if at := s.index("cover"); at > 0 && s.phrase[at].word == "cover" && s.phrase[at-1].telling() {
		own = own.without("cover") // "a cooling cover"
	}
	if len(own) == 0 || len(own) == 1 && own[0] == "report" {
		own = own.with(s.terms(func(t token) bool { return t.is(topic) && t.role == given && t.stem != "arriv" })...)
	}
	if own.has("cover") {
		if own = own.without("cover"); len(own.without("repair")) == 0 && !s.has("cost", "price") {
			own = own.with("warranty")
		}
	}
	if s.has("trial") {
		own = own.with("return")
	}
	if off := s.index("off"); (s.has("save") && s.hasA(numeric) || off > 0 && (s.around(off-3, off).hasA(numeric) || s.has("#percent"))) && !own.hasAny("refund", "label") {
		own = own.with("discount")
	}
	if len(own) == 0 && some(s.phrase, func(t token) bool {
		return t.role == asserted && (t.is(way) && (t.sense != "standard" || t.word == "standard" && s.has("free")) || t.is(place) && s.has("cost", "free", "extra"))
	}) {
		own = terms{"deliver"}
	}
	return own
}

// matters returns what the figure at i may be the amount of: "return" for a window, "label" for
// return postage, "restock" for what is kept of a refund, and otherwise a topic.
func (s *statement) matters(i int) terms {
	f, topics := s.phrase[i].figure, s.topics
	if r := s.phrase[i].role; r != asserted {
		if local := s.terms(func(t token) bool { return t.is(topic) && t.role == r }); len(local) > 0 {
			topics = local
		}
	}
	if next := s.at(i + 1); f.free && next.telling() && !next.is(place) && !s.means(i-1, "be", "ship") && !s.around(i+1, i+4).hasA(topic) {
		return nil // "a free mug"
	}
	narrow := topics.with(where(s.section, func(t string) bool { return t == "pricematch" })...).without("return", "refund", "exchange", "deliver", "ship", "dispatch", "report", "label", "restock", "warranty", "payment", "cover")
	switch {
	case f.kind == period && (s.means(i+1, "before", "notice", "ahead") || s.means(i+1, "in", "of") && s.means(i+2, "advance", "notice")):
		return s.terms(func(t token) bool { return t.is(topic) && family(t.sense) != "deliver" }).with("notice")
	case f.kind == period:
		if !s.own.has("discount") {
			topics, narrow = topics.without("discount"), narrow.without("discount")
		}
		return s.periodMatters(f, topics, narrow)
	case s.means(i+1, "interest", "deposit"):
		return terms{s.phrase[i+1].sense}
	case f.kind == count || f.kind == measure || f.recurring:
		return nil
	case s.means(i-1, "full", "partial") || topics.has("restock"):
		return terms{"restock"}
	case s.has("deduct") && !s.own.hasAny("label", "pickup", "deliver", "cancel") && topics.hasAny("return", "refund"):
		return terms{"restock", "label"}
	case narrow.has("pickup") && topics.with(s.section...).hasAny("return", "refund", "label"):
		return terms{"pickup", "label"}
	case len(narrow) > 0 && !narrow.has("discount") && (len(s.ways) > 0 || len(topics) > 0 && family(topics[0]) == "deliver" && !s.around(i-2, i+3).has(narrow...)):
		return narrow.with("deliver")
	case len(narrow) > 0:
		return narrow
	case topics.has("label") || topics.has("return") && topics.hasAny("deliver", "ship") && !s.joins("return", "deliver"):
		return terms{"label"}
	case topics.hasAny("deliver", "ship", "dispatch") && !s.sentence.has("return", "label") && !s.hasWord("postage"):
		return terms{"deliver"}
	case topics.hasAny("deliver", "ship"):
		return terms{"deliver", "label"}
	case topics.has("exchange") && !topics.has("return"):
		return terms{"exchange"}
	case topics.has("return") && f.free && !s.has("deduct"):
		return terms{"label"}
	case topics.hasAny("return", "refund"):
		return terms{"restock", "label"}
	}
	return topics
}

// joins reports whether two topics stand on either side of "and".
func (s *statement) joins(a, b string) bool {
	from, to := s.index(a), s.index(b)
	return from >= 0 && to >= 0 && s.phrase[min(from, to):max(from, to)].has("and", "or")
}

func (s *statement) periodMatters(f *figure, topics, narrow terms) (matters terms) {
	lasts := s.has("process") || s.has("takes", "reach") && !s.has("can") || f.start == "fromreturn" || s.hasWord("allow") && s.index("allow") < 3
	switch {
	case topics.has("warranty"):
		return terms{"warranty"}.with(narrow...)
	case len(narrow) > 0:
		return narrow.with(where(topics, func(t string) bool { return t == "return" })...)
	case topics.hasAny("return", "refund") && lasts:
		return terms{"refund"}
	case topics.has("report") && s.cases().hasAny(atFault...) && !s.own.has("return"):
		return terms{"report"}
	case topics.has("report"):
		return terms{"report", "return"}
	case topics.has("refund") && !topics.hasAny("return", "exchange") && !s.has("full", "can", "available", "allow", "request"):
		return terms{"refund"}
	case topics.hasAny("return", "restock", "label") && !topics.has("exchange"):
		return terms{"return"}
	case topics.hasAny("return", "refund", "exchange"):
		if topics.hasAny("return", "refund") {
			matters = terms{"return"}
		}
		return matters.with(where(topics, func(t string) bool { return t == "exchange" || t == "refund" && !topics.has("return") })...)
	case topics.has("ship") || topics.has("dispatch") && len(s.own) == 0 && len(s.places)+len(s.ways) > 0:
		return terms{"deliver", "dispatch"}
	}
	return topics
}
