package passages

import (
	_ "embed"
	"slices"
	"strings"
	"unicode"

	"github.com/troupe/troupe/internal/words"
)

//go:embed places.txt
var placesText string

// country is a line of places.txt. Its lists have commas between their phrases.
type country struct{ names, places, regions string }

var countries = func() (all []country) {
	regions := ""
	for line := range strings.Lines(placesText) {
		line = strings.TrimSpace(line)
		if rest, isRegion := strings.CutPrefix(line, "="); isRegion {
			regions = strings.TrimSpace(rest)
		} else if line[0] != '#' {
			names, places, _ := strings.Cut(line, ": ")
			all = append(all, country{names, places, regions})
		}
	}
	return all
}()

// Countries yields each country's names, with the places in it and the regions that it lies in.
func Countries(yield func(names, places, regions []string)) {
	list := func(phrases string) []string {
		return slices.DeleteFunc(strings.Split(phrases, ", "), func(name string) bool { return name == "" })
	}
	for _, c := range countries {
		yield(list(c.names), list(c.places), list(c.regions))
	}
}

// countryID is one more than a place in countries, and 0 for none.
type countryID uint64

var gazetteer = func() phrasebook[countryID] {
	book := phrasebook[countryID]{}
	for i, c := range countries {
		book.add(c.names+", "+c.places, countryID(i+1))
	}
	return book
}()

func countryOf(name string) countryID { return gazetteer.in(termsOf(name)) }

// isPlaceName reports whether a name is all that of a place, as "United States" is.
func isPlaceName(name string) bool {
	terms := termsOf(name)
	found, length := gazetteer.at(terms)
	return found != 0 && length == len(terms)
}

// countryAt reads the place that terms begin with, after any "the".
func countryAt(terms []string) (found countryID, name []string) {
	found, length := gazetteer.at(terms)
	if found == 0 && len(terms) > 0 && terms[0] == "the" {
		return countryAt(terms[1:])
	}
	return found, terms[:min(length, len(terms))]
}

var (
	borderWords = stemSet("outside within across throughout over mainland domestic")
	currencies  = []struct{ mark, country string }{
		{"£", "uk"}, {"₹", "india"}, {"Rs ", "india"}, {"Rs.", "india"}, {"INR", "india"},
		{"CAD", "canada"}, {"AUD", "australia"}, {"NZD", "nz"}, {"$", "usa"},
	}
)

// homeOf guesses the country whose rates a text on shipping gives: the one that it ships "within"
// or "outside", or else that of its currency.
func homeOf(text string) countryID {
	terms := termsOf(text)
	for i, term := range terms {
		if found, _ := countryAt(terms[i+1:]); found != 0 && borderWords[term] {
			return found
		}
		if found, name := countryAt(terms[i:]); found != 0 && slices.Index(terms[i+len(name):], "wide") == 0 {
			return found
		}
	}
	for _, currency := range currencies {
		if strings.Contains(text, currency.mark) {
			return countryOf(currency.country)
		}
	}
	return 0
}

// destination is where a question asks for goods to be sent.
type destination struct {
	// name is its terms, and empty if the question names none.
	name []string
	// in is 0 for a place that places.txt lacks.
	in countryID
}

var (
	towards      = stemSet("to in for within")
	sendingWords = stemSet("ship deliver delivery send post postage")
	abroadWords  = words.Terms("outside international abroad overseas")
	// gettingWords make a question that names a place one on shipping.
	gettingWords = stemSet("order buy send post")
)

// destinationIn reads a question as it was typed, since spelling repair makes "pairs" of Paris.
func destinationIn(text string) destination {
	terms := termsOf(text)
	terms = terms[:min(len(terms), maxQuestionWords)]
	for i, term := range terms {
		// Goods come back from where the shopper is.
		leads := towards[term] || term == "from" && phrases.in(terms)&sendingBack != 0
		if in, name := countryAt(terms[i+1:]); in != 0 && leads && (i == 0 || terms[i-1] != "made") {
			return destination{name, in}
		}
		if in, name := countryAt(terms[i:]); in != 0 && i+len(name) < len(terms) && sendingWords[terms[i+len(name)]] {
			return destination{name, in} // "UK delivery"
		}
	}
	for i := 2; i < len(terms); i++ {
		if terms[i-1] != "to" || !sendingWords[terms[i-2]] || isIdle(terms[i]) {
			continue
		}
		if topic, _ := subjects.at(terms[i:]); topic == place || topic == 0 && (i == len(terms)-1 || isCapitalised(text, terms[i])) {
			return destination{name: terms[i : i+1]}
		}
	}
	return destination{}
}

// isCapitalised reports whether a term begins with a capital in text, other than as its first word.
func isCapitalised(text, term string) bool {
	for n, word := range strings.Fields(text) {
		if n > 0 && strings.ContainsFunc(word, unicode.IsUpper) && slices.Contains(termsOf(word), term) {
			return true
		}
	}
	return false
}

// aliases are the phrases by which a document may speak of a destination, the narrowest first.
func (d destination) aliases() [][]string {
	all := [][]string{d.name}
	if d.in != 0 {
		c := countries[d.in-1]
		for phrase := range strings.SplitSeq(c.names+", "+c.regions, ", ") {
			all = append(all, termsOf(phrase))
		}
	}
	return slices.DeleteFunc(all, func(terms []string) bool { return len(terms) == 0 })
}

// namedIn reports whether a text names a destination, its country or its region.
func (d destination) namedIn(text string) bool {
	terms := termsOf(text)
	return slices.ContainsFunc(d.aliases(), func(name []string) bool { return words.HasRun(terms, name) })
}

// settledBy reports whether a text names a destination, or speaks for all the world.
func (d destination) settledBy(text string) bool {
	return d.namedIn(text) || slices.ContainsFunc(Sentences(text), func(sentence string) bool {
		terms := termsOf(sentence)
		// "We ship within Spain only" settles it for Peru, but not for a town that may be in Spain.
		return toldPoints.in(terms)&allCountries != 0 || d.in != 0 && slices.Contains(terms, "onli") && subjects.in(terms)&place != 0
	})
}

// placeGain lifts a section that is headed with the place that a question names.
const placeGain = 8

// weighPlace goes by the country in a section's headings. A shopper who names none is at home.
func (m *match) weighPlace(q question, home countryID) {
	where := m.Section
	if opening, _, _ := strings.Cut(m.Text, ","); where == "" && strings.HasPrefix(opening, "Within ") {
		where = opening
	}
	heading, to := readHeading(where), q.destination
	if to.name == nil && q.topics&Abroad == 0 && q.points&remotePlaces == 0 {
		to.in = home
	}
	if heading.topics&place == 0 || to.in == 0 && q.topics&Abroad == 0 {
		return
	}
	outside := heading.has(Stem("outside"))
	switch here := to.namedIn(where) != outside; {
	case heading.topics&Abroad != 0 && !outside: // "UK and international" is for everyone
	case !here:
		m.elsewhere = true
		m.score *= aside * aside
	case to.name != nil && m.on&q.wide != 0:
		m.on |= q.topics & m.mentioned
		m.score += placeGain
	}
}

// goTo makes a question on shipping to a place one on the shop's own rates if the place is in its
// country, and else one on shipping abroad.
func (q *question) goTo(d destination, home countryID) {
	getting := q.topics&^place == 0 && slices.ContainsFunc(q.terms, func(term string) bool { return gettingWords[term] })
	if d.name == nil || q.topics&(Shipping|Abroad) == 0 && !getting {
		// Terms on returns or a warranty seldom name the countries that they set apart.
		if d.in != 0 && d.in != home && q.topics&afterSale != 0 {
			q.terms, q.destination = append(q.terms, abroadWords...), d
		}
		return
	}
	q.destination = d
	q.topics = q.topics&^place | Shipping
	if d.in == 0 || d.in != home {
		q.topics |= Abroad
	} else if askedPoints.in(q.terms) != 0 {
		// Rates seldom name the country that they are for.
		return
	}
	// One concept stands for all its names, each by its last word.
	var names []string
	for _, alias := range d.aliases() {
		if last := alias[len(alias)-1]; !isIdle(last) {
			names = append(names, last)
		}
	}
	if len(names) > 0 {
		q.concepts = slices.DeleteFunc(q.concepts, func(c concept) bool { return slices.Contains(d.name, c.stem) })
		q.concepts = append(q.concepts, concept{stem: names[0], related: names[1:]})
	}
}
