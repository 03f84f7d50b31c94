package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/passages"
)

// A shop's own name for a tier of customers or a way of shipping is a stem with one of these marks.
const tierMark, wayMark = "+", ">"

func isName(sense string) bool {
	return strings.HasSuffix(sense, tierMark) || strings.HasSuffix(sense, wayMark)
}

// namesIn returns the names that a passage, after its heading's line, gives to tiers and ways.
var namesIn = passages.Remembered(1<<10, func(text string) terms {
	all := tokenize(text)
	heading, _, _ := strings.Cut(text, "\n")
	ofTiers := all.has("member") || all.hasWord("tier", "tiers", "levels", "join")
	names := where(slices.Clone(all).withNames(nil).of(tier|way), func(name string) bool { return classOf(name) == 0 })
	for line := range strings.Lines(text) {
		line, listed := passages.CutBullet(line)
		words := tokenize(line)
		end := words.index(":", "(", "—")
		if end < 1 || end > 4 {
			continue
		}
		name, column := words[0], words[end-1]
		if words.means(1, "-") && name.is(function) {
			name = words[2] // "In-home"
		}
		switch {
		case words.has(";") && slices.Contains([]string{"tier", "level", "membership", "plan", "status", "account"}, column.word):
			if name = words[end+1:].lastOfName(); name.mayBeName() && !name.is(negator) {
				names = names.with(name.stem + tierMark)
			}
		case words.has(";") && slices.Contains([]string{"service", "method", "option", "speed"}, column.word) && all.has("deliver", "ship"):
			if name = words.at(end + 1); name.mayBeName() && !name.is(way|place) {
				names = names.with(name.stem + wayMark)
			}
		case !listed && (!some(words, func(t token) bool { return currencies[t.word] != "" }) || words.has(";")) || !name.mayBeName() || words[:end].hasA(goods|place|way|state) || words[:end].has("order", "be", "can", "cost", "time"):
		case tokenize(heading).has("deliver") && !words[:end].has("member"):
			names = names.with(name.stem + wayMark)
		case ofTiers && (end == 1 || words[:end].has("member")) && !words[:end].hasA(topic|negator):
			names = names.with(words.lastOfName().stem + tierMark)
		}
	}
	return names
})

// lastOfName returns the last word of the name that a phrase begins with: Plus, of "Volt Plus members".
func (p phrase) lastOfName() token {
	at := 0
	for p.at(at+1).capital && p[at+1].mayBeName() {
		at++
	}
	return p.at(at)
}

func (t token) mayBeName() bool {
	return isWord(t.word) && t.products == nil && (!t.is(function|topic) || t.word == "plus" || t.word == "extra")
}

// withNames marks the words that name a tier or a way: the shop's own, and any before "member".
func (p phrase) withNames(names terms) phrase {
	for i, t := range p {
		before, next := p.at(i-1), p.at(i+1)
		named := t.capital && (i > 0 || !t.is(function|plain) || t.is(common) && p.around(i+1, i+4).has("deliver", "of", ":") || next.is(verb)) || t.telling() && !t.is(quality)
		switch {
		case (next.word == "delivery" || next.word == "shipping") && isWord(t.word) && t.products == nil && !names.has(t.stem+tierMark) && !before.is(way) && !strings.HasSuffix(t.word, "s") && !before.is(person) && (t.word == "inside" || t.class == 0 && !strings.HasSuffix(t.word, "ing") && t.word != "ground" || t.sense == "saturday" || t.sense == "sunday" || t.sense == "region"),
			names.has(t.stem+wayMark) && (named || p.around(i+1, i+3).has("deliver", "assembly") && joints[next.sense] == 0 && !next.is(determiner)):
			p[i].class, p[i].sense = way, t.stem+wayMark
		case names.has(t.stem+tierMark) && (named && (t.capital || !t.is(goods) && len(names) > 1) || next.sense == "member"):
			p.markTier(i)
		case t.is(tierName) && (p.means(i, "subscriber", "student", "teacher", "veteran") || p.means(i+1, "customer", "account", "member") || next.word == "status" || next.word == "tier"):
			p.markTier(i)
		case t.sense != "member" && t.word != "status":
		case before.capital && before.mayBeName() && (i > 1 || !before.is(plain|verb)):
			p.markTier(i - 1)
		case next.is(tierName) && next.capital:
			p.markTier(i + 1)
		}
	}
	return p
}

// markTier marks a tier's name, and those listed before it. The other words of its name tell nothing.
func (p phrase) markTier(i int) {
	p[i].class, p[i].sense = tier, p[i].stem+tierMark
	at := i - 1
	for ; p.at(at).capital && p[at].mayBeName() && !p[at].is(tierName|tier); at-- {
		p[at].class = function
	}
	joined := at
	for p.means(at, "and", "or", ",", "/") {
		at--
	}
	if at < joined && p.at(at).is(tierName) {
		p.markTier(at)
	}
}
