package passages

import (
	"slices"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// ofGoods are the topics under which a document names goods, whether or not the shop has them.
const ofGoods = afterSale | sending | Care | Sizing | Setup

var (
	programmeWords = stemSet("member membership subscription subscriber program programme scheme")
	costingWords   = stemSet("cost fee is are start")
)

// Offers reports whether a passage presents a name as a service or a programme of the shop's: it is
// headed with it, speaks of its members, or says what it costs.
func Offers(name string, p shop.Passage) bool {
	named := slices.DeleteFunc(termsOf(name), isIdle)
	if len(named) == 0 || p.Product != "" {
		return false
	}
	hasAll := func(text phrase) bool {
		return !slices.ContainsFunc(named, func(term string) bool { return !text.has(term) })
	}
	headed := readHeading(p.Section).topics
	if headed == 0 {
		headed = readHeading(p.Document).topics
	}
	if headed&ofGoods == 0 && hasAll(readHeading(LastHeading(p.Section))) {
		return true
	}
	text := readText(p.Text)
	return slices.ContainsFunc(text.paragraphs, func(paragraph paragraph) bool {
		// "Gold membership" may be a line for Gold under "Membership".
		tier := headed&subjects.in(named)&Membership != 0 && hasAll(paragraph.with(readHeading(p.Section)))
		return tier || slices.ContainsFunc(paragraph.sentences, func(s sentence) bool { return s.offers(named, headed) })
	})
}

func (s sentence) offers(named []string, headed Topics) bool {
	terms := termsOf(s.text)
	at := words.IndexRun(terms, named)
	if at < 0 || at+len(named) == len(terms) {
		return false
	}
	next, opens := terms[at+len(named)], !slices.ContainsFunc(terms[:at], func(term string) bool { return !isIdle(term) })
	priced := s.points&amount != 0 && (costingWords[next] || words.IsNumber(next))
	return programmeWords[next] || opens && priced && headed&ofGoods == 0
}
