package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
)

// A shop's own name for a tier of customers, for the scheme that its tiers make up, or for a way of
// shipping is a stem with one of these marks. The last is for a name's other words.
const tierMark, schemeMark, wayMark, restMark = "+", "*", ">", "~"

func isName(sense string) bool {
	return strings.HasSuffix(sense, tierMark) || strings.HasSuffix(sense, wayMark)
}

// namesIn returns the names that a passage, after its heading's line, gives to tiers and ways. A name
// is known by what is said of it: a tier has dues or a discount, and a way a rate or a time.
var namesIn = passages.Remembered(1<<10, func(text string) terms {
	title, body, _ := strings.Cut(text, "\n")
	all, heading := tokenize(text), tokenize(title)
	var names terms
	var tiers, ways, priced []phrase
	for _, sentence := range passages.Sentences(body) {
		sentence, listed := passages.CutBullet(sentence)
		written, said := tokenize(sentence), tokenize(sentence).read(nil)
		if isRow(sentence) {
			names = names.with(written.rowName(all)...)
			continue
		}
		for start, end := range written.capitalised {
			name, opens := written[start:end], start == 0 || start == 1 && written[0].is(determiner)
			switch {
			case opens && written.namesWay(start, end) && !said.around(0, 2).has("firstclass", "secondclass", "whiteglove") && said.givesRate(heading, listed):
				ways = append(ways, name)
			case written.namesTier(start, end, all) && said.givesBenefit(heading, all, written.around(end-1, end+1).hasA(rank)):
				tiers = append(tiers, name)
			case opens && written.namesTier(start, end, all) && some(said.figures(), (*figure).isCharge) && (len(name) > 1 || written.means(end, "(")) && !name.hasA(goods):
				priced = append(priced, name)
			}
		}
	}
	// Of several names with a price each, those are tiers that stand among tiers or share a word.
	tiers = append(tiers, where(priced, func(name phrase) bool {
		return len(tiers) > 0 || len(name) > 1 && len(name.apartFrom(priced, nil)) < len(where(name, token.mayBeInName))
	})...)
	for _, name := range ways {
		if own := name.apartFrom(ways, nil); len(own) > 0 {
			names = names.withName(name, own[0], wayMark)
		}
	}
	for _, name := range tiers {
		if own := name.apartFrom(tiers, heading); len(own) > 0 {
			names = names.withName(name, own[len(own)-1], tierMark)
		}
	}
	return withScheme(names.with(where(tokenize(body).withNames(names).of(tier|way), isName)...), heading)
})

// withName adds a name, which one of its words is enough for.
func (t terms) withName(name phrase, key token, mark string) terms {
	for _, word := range name {
		if word.mayBeInName() && word.stem != key.stem {
			t = t.with(word.stem + restMark)
		}
	}
	return t.with(key.stem + mark)
}

// withScheme adds the name in a heading: the scheme's if the text names its tiers, or else a tier's.
func withScheme(names terms, heading phrase) terms {
	scheme := where(heading, func(t token) bool { return t.capital && t.mayBeName() && (!t.is(plain) || heading.hasA(rank)) })
	tiers := where(names, func(name string) bool {
		return strings.HasSuffix(name, tierMark) && !some(scheme, func(t token) bool { return t.stem+tierMark == name })
	})
	if len(tiers) < 2 || heading.hasA(topic) {
		return names.with(where(heading.withNames(nil).of(tier|way), isName)...)
	}
	for _, t := range scheme {
		names = names.without(t.stem + tierMark).with(t.stem + schemeMark)
	}
	return names
}

// capitalised yields where each run of words with capitals starts and ends.
func (p phrase) capitalised(yield func(start, end int) bool) {
	for start := 0; start < len(p); start++ {
		if !p[start].capital || p[start].is(determiner) || start == 0 && !p[0].mayBeInName() && p.at(1).capital {
			continue
		}
		end := start + 1
		for p.at(end).capital || p.means(end, "-") && isWord(p.at(end+1).word) || p.means(end-1, "-") {
			end++
		}
		if !yield(start, end) {
			return
		}
		start = end
	}
}

// rowName returns the tier or the way that a table's row is about, going by its first column.
func (p phrase) rowName(passage phrase) terms {
	end := p.index(":")
	if end < 1 || end > 4 {
		return nil
	}
	column, name := p[end-1], p[end+1:].lastOfName()
	switch {
	case column.is(rank) && name.mayBeName() && !name.is(negator):
		return terms{name.stem + tierMark}
	case p[end-1:end].hasWord("service", "method", "option", "speed") && passage.has("deliver", "ship") && p.at(end+1).mayBeName() && !p.at(end+1).is(way|place):
		return terms{p[end+1].stem + wayMark}
	}
	return nil
}

// lastOfName returns the last word of the name that a phrase begins with: Plus, of "Volt Plus members".
func (p phrase) lastOfName() token {
	at := 0
	for p.at(at+1).capital && p[at+1].mayBeName() {
		at++
	}
	return p.at(at)
}

// namesWay reports whether some words stand as one way of shipping would: "Air is", "Media Mail:".
func (p phrase) namesWay(start, end int) bool {
	if label := p.index(":"); label > end && label <= 4 {
		end = label
	}
	name, next := p[start:end], p.at(end)
	return !name.hasA(goods|place|way|state|perk) && !name.has("order", "be", "can", "cost", "time", "ground") && name[0].sense != "return" &&
		(joints[next.sense] > 1 || next.is(verb) && strings.HasSuffix(next.word, "s") || next.word == "service")
}

func (p phrase) givesRate(heading phrase, listed bool) bool {
	charge, takes := some(p.figures(), (*figure).isCharge), some(p.figures(), func(f *figure) bool { return f.kind == period && (f.unit == "business" || f.isRange()) })
	return !p.has("return", "refund", "repair", "warranty", "member") && (heading.has("deliver") && (charge || listed || takes) || charge && takes && !heading.hasA(topic))
}

// namesTier reports whether some words stand as a tier would: "Skippers pay", "Blue Pass:", "as a Patron".
func (p phrase) namesTier(start, end int, passage phrase) bool {
	name, before, next := p[start:end], p.at(start-1), p.at(end)
	switch {
	case name.hasA(topic|way|place|state|negator|perk) || before.sense == "free" || next.is(topic) && !next.is(verb):
		return false
	case next.is(rank) || len(name) > 1 && name[len(name)-1].is(rank):
		return true
	case start > 0:
		return next.is(verb) || next.word == "pay" || joints[next.sense] > 1 || before.word == "a" || before.word == "an" || p.means(start-1, "for", "to", "with", "at", "join")
	}
	// Any word has a capital at the head of a sentence.
	ordinary := name[0].is(goods) || some(passage, func(t token) bool { return t.stem == name[0].stem && !t.capital })
	return !ordinary && (name[0].mayBeName() || len(name) > 1 || strings.HasSuffix(name[0].word, "ly") && next.sense == ":") && (joints[next.sense] > 1 || (next.is(verb) || p.means(end, "save", "enjoy", "extra", "unlock")) && (!name[0].is(plain) || name[0].is(common) || len(p.withFigures().figures()) > 1))
}

// givesBenefit reports whether a sentence gives what tiers have. Ranked is set if it speaks of one.
func (p phrase) givesBenefit(heading, passage phrase, ranked bool) bool {
	dues, discount := some(p.figures(), func(f *figure) bool { return f.recurring }), p.has("#percent") && p.has("off", "save", "discount", "points")
	ofTiers := passage.has("member") || passage.hasWord("tier", "tiers", "levels", "join", "rewards") || heading.hasA(rank)
	return dues && (ofTiers || discount || !heading.hasA(topic)) || discount && (ofTiers || ranked) || ofTiers && p.hasA(numeric) && (ranked || !heading.hasA(topic) || p.around(0, 3).has(":") && heading.hasA(rank))
}

// apartFrom returns the words of a name that no other name has, nor the heading. If there are none, any will do.
func (p phrase) apartFrom(names []phrase, heading phrase) phrase {
	all := where(p, token.mayBeInName)
	own := where(all, func(t token) bool {
		has := func(other phrase) bool { return some(other, func(u token) bool { return u.stem == t.stem }) }
		return !has(heading) && !some(names, func(other phrase) bool {
			return has(other) && !slices.EqualFunc(where(other, token.mayBeInName), all, sameStem)
		})
	})
	if len(own) == 0 {
		return all
	}
	return own
}

func sameStem(a, b token) bool { return a.stem == b.stem }

func (t token) mayBeName() bool {
	return t.mayBeInName() && (!t.is(function) || t.word == "plus" || t.word == "extra")
}

// mayBeInName is mayBeName, where other signs of a name are there: "the Total Plan".
func (t token) mayBeInName() bool {
	return isWord(t.word) && t.products == nil && !t.is(topic|rank|determiner|pronoun|person|negator) && roles[t.sense] == asserted && (!words.IsStop(t.word) && t.sense != "only" || t.word == "plus")
}

// withNames marks the words that name a tier or a way: the shop's own, and any before "member".
func (p phrase) withNames(names terms) phrase {
	for i := range p {
		t := p[i]
		if !isWord(t.word) || t.is(tier) {
			continue
		}
		before, next := p.at(i-1), p.at(i+1)
		named := t.capital && (i > 0 || !t.is(function|plain) || t.is(common) && p.around(i+1, i+4).has("deliver", "of", ":") || next.is(verb) || next.capital || p.means(i+1, ":", "(")) || t.telling() && !t.is(quality)
		switch {
		case t.is(rank) && (before.is(tier) || before.word == "member"):
			p[i] = lookUp("member")
		case p.qualifiesShipping(i) && !names.marks(t, tierMark) && !names.marks(t, schemeMark),
			names.marks(t, wayMark) && (named || p.around(i+1, i+3).has("deliver", "assembly") && joints[next.sense] == 0 && !next.is(determiner)):
			p[i].class, p[i].sense = way, t.stem+wayMark
		case names.marks(t, tierMark) && (named && (t.capital || !t.is(goods) && len(names) > 1 && !before.is(person) && !p.means(i-1, "can", "to", "will", "not")) || next.is(rank)):
			p.markTier(i)
		case names.marks(t, schemeMark) && (next.is(rank) || next.sense == "discount" && !t.is(goods) || t.capital && (next.capital || before.sense == "member" || before.word == "the" || i > 0 && !t.is(goods))):
			p[i] = lookUp("member")
		case names.marks(t, restMark) && before.is(tier|way):
			p[i].class, p[i].sense = function, "name"
		case t.is(group) && !before.is(tier), t.is(tierName) && next.is(rank):
			p.markTier(i)
		case t.sense != "member" && t.word != "status", before.is(tier):
		case before.capital && before.mayBeName() && (i > 1 || !before.is(plain|verb)):
			p.markTier(i - 1)
		case next.is(tierName) && next.capital:
			p.markTier(i + 1)
		}
	}
	return p
}

// marks reports whether a word is among some names, with a mark.
func (t terms) marks(word token, mark string) bool {
	return some(t, func(name string) bool { return name[:len(name)-1] == word.stem && name[len(name)-1:] == mark })
}

// qualifiesShipping reports whether the word at i names a way: "cold-chain shipping", "Saturday delivery".
func (p phrase) qualifiesShipping(i int) bool {
	t, before, next := p[i], p.at(i-1), p.at(i+1)
	unknown := t.class == 0 && !strings.HasSuffix(t.word, "ing") && t.word != "ground"
	return (next.word == "delivery" || next.word == "shipping") && !before.is(way|person) && !strings.HasSuffix(t.word, "s") &&
		(unknown || t.word == "inside" || p.means(i, "saturday", "sunday", "region"))
}

// markTier marks a tier's name, and those listed before it. The other words of its name tell nothing.
func (p phrase) markTier(i int) {
	if p[i].is(group) {
		p[i].stem = lookUp(p[i].sense).stem
	}
	p[i].class, p[i].sense = tier, p[i].stem+tierMark
	at := i - 1
	for ; p.at(at).capital && p[at].mayBeName() && (!p[at].is(tierName) || p[at].is(tier)) || p.at(at).is(tier); at-- {
		p[at].class, p[at].sense = function, "name"
	}
	joined := at
	for p.means(at, "and", "or", ",", "/") {
		at--
	}
	if at < joined && p.at(at).is(tierName) {
		p.markTier(at)
	}
}
