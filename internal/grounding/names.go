package grounding

// inventsName reports whether a statement names or offers something that the facts do not have.
func (c *Checker) inventsName(s *statement, heading bool) bool {
	for i, t := range s.phrase {
		switch {
		case t.products != nil && c.extendsName(s, i),
			t.sense == "suggest" && !s.negative && t.role == asserted && !s.means(i-1, "to") && c.offersUnknown(s.phrase[i+1:]),
			t.sense == "name" && t.word != "name" && s.around(i-3, i).has("suggest") && !c.knows(t.stem),
			c.isStrange(s, i, heading) && !s.isIncidental(i):
			return true
		}
	}
	return c.listsUnknown(s)
}

// listsUnknown finds "Beanie: $16" where the facts have no beanie. As the first word, its capital tells nothing.
func (c *Checker) listsUnknown(s *statement) bool {
	t, colon := s.at(0), s.index(":")
	return s.before == nil && colon > 0 && s.means(colon+1, "#money") && !s.around(0, colon).hasA(topic|way|tier|place|numeric) &&
		t.capital && t.telling() && !t.is(size|state|perk) && !c.knows(t.stem) && !c.mentions(t.sense)
}

// hasStrangeName reports whether a statement has any name that the facts do not.
func (c *Checker) hasStrangeName(s *statement, heading bool) bool {
	for i := range s.phrase {
		if c.isStrange(s, i, heading) {
			return true
		}
	}
	return false
}

// isStrange reports whether the word at i is a name that the facts do not have. In a heading, any
// common word may have a capital.
func (c *Checker) isStrange(s *statement, i int, heading bool) bool {
	t, before, next := s.phrase[i], s.at(i-1), s.at(i+1)
	switch {
	case t.capital && t.is(place) && before.is(determiner) && next.is(verb) && s.has("#money") && len(s.topics) == 0:
		return !c.knows(t.stem) // "The Phoenix is $129"
	case !t.capital || t.products != nil || t.is(function|topic|way|tier|place|size|numeric) || t.sense == "saturday" || t.sense == "sunday" || c.knows(t.stem) || c.mentions(t.sense),
		before.sense == "your" && next.is(plain) && !next.capital, // "your Scottish trip"
		t.is(plain|state|perk) && (heading || s.around(i+1, i+4).has(":") || s.sentence.has("aside")),
		c.shopper.said(t.stem) && (s.sentence.hasA(negator) || s.sentence.has("silent", "lacking", "said") || s.around(i-3, i).has("your")):
		return false
	}
	opens := !isWord(before.word) && before.products == nil && before.figure == nil && before.sense != ","
	return !opens || next.capital && next.telling() && !t.is(plain)
}

// isIncidental reports whether the name at i may be a month, a town or a short form such as "ID", and so
// no product or code.
func (s *statement) isIncidental(i int) bool {
	const shortForm = 3
	if s.at(i-1).capital && s.at(i-1).is(place) || s.at(i+1).is(place) || s.means(i+1, ",") && s.at(i+2).is(place) {
		return true // "Mexico City", "Anchorage, Alaska"
	}
	// A name after "to" in a sentence on shipping is a place, however many words it has.
	if lead := s.around(i-4, i); lead.has("to") && (s.isOn("deliver") || s.has("order")) && !s.has("suggest") && !lead.hasWord("our") {
		return true
	}
	if s.at(i+1).capital || s.has("suggest", "discount") || s.around(i-2, i).hasWord("code", "our") {
		return false
	}
	return s.means(i-1, "in", "to", "from", "on", "until", "through") || s.means(i-1, "or", "and") && !s.around(0, i).has("@") || len(s.phrase[i].word) <= shortForm && !s.means(i-1, "the")
}

// extendsName reports whether a capital or a number makes the name at i another: "Scout Pro".
func (c *Checker) extendsName(s *statement, i int) bool {
	p, next := s.phrase[i].products[0], s.at(i+1)
	foreign := func(t token) bool {
		inManual := !p.sold && c.knows(t.stem) && !t.is(tierName)
		return t.capital && t.products == nil && !p.labels.stems[t.stem] && !inManual && (!t.is(function|topic|size) || t.word == "plus")
	}
	model := next.figure != nil && next.figure.kind == count && next.figure.of == "" && !p.hasNumber(next.figure)
	otherKind := next.is(goods) && !p.isA(next.sense) && s.means(i+2, "be", "cost", "for", "at") && !s.around(i+2, i+5).hasA(topic)
	return s.phrase[i].capital && (foreign(next) || i > 1 && foreign(s.at(i-1)) && !p.description.stems[s.at(i-1).stem]) || model || otherKind
}

func (p *product) hasNumber(f *figure) bool {
	return some(p.labels.provisions, func(own provision) bool {
		return own.figure.hasNumber(f.low) || near(own.figure.low, f.low)
	})
}

// isA reports whether a kind of goods may mean the product: "bag" or "backpack" for a pack.
func (p *product) isA(kind string) bool {
	return p.is(kind) || len(p.kinds.of(goods)) == 0 || kind == "backpack" && p.kinds.has("pack") || kind == "pack" && p.kinds.has("backpack")
}

// offersUnknown reports whether the thing that p begins with is nowhere in the facts.
func (c *Checker) offersUnknown(p phrase) bool {
	end := 0
	for p.at(end).is(determiner|plain|numeric) || p.at(end).telling() {
		end++
	}
	head := p.at(end - 1)
	if !head.telling() || p.at(end).products != nil || p.at(end).is(topic) || head.is(perk|state|quality) || len(p[0].word) > 5 && p[0].word[len(p[0].word)-3:] == "ing" && !p[0].is(plain) {
		return false
	}
	return !c.knows(head.stem) && !c.shopper.searched.has(head.sense) && !some(c.products, func(p *product) bool { return p.kinds.has(head.sense) })
}
