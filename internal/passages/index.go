// Package passages finds the passages of a shop's documents that answer a question, and the
// sentences in them to quote.
package passages

import (
	"maps"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// headingWeight is what a word counts for in a heading.
const headingWeight = 3

type posting struct {
	passage int32
	count   float32
}

type entry struct {
	shop.Passage
	rank
	length float64
	// mentioned are the topics of its text, and statements what each sentence says of them.
	mentioned  Topics
	statements []statement
	captions   []caption
	// measured are the terms of each of a product's sentences that gives a measure.
	measured [][]string
	// verdict marks a text that starts with "Yes" or "No".
	verdict bool
}

// Index ranks a shop's passages. It does not change once made, and is safe for concurrent use.
type Index struct {
	entries  []entry
	postings map[string][]posting
	// stems are those of postings, sorted.
	stems      []string
	meanLength float64
	known      vocabulary
	// all and shopWide list places in entries.
	all, shopWide []int
	// ruled are the topics for which the shop states a general rule.
	ruled Topics
	// home is the country that its rates are for.
	home     countryID
	products *products
	support  string
	vectors  [][]float32
}

// NewIndex indexes passages by their words.
func NewIndex(all []shop.Passage) *Index {
	x := &Index{postings: map[string][]posting{}, known: newVocabulary(), products: newProducts()}
	all = withProducts(joinSections(all))
	x.support = findSupport(all)
	for i, rank := range ranksOf(all) {
		e := entry{Passage: all[i], rank: rank}
		e.Document, e.Section = WithoutOrders(e.Document), WithoutOrders(e.Section)
		counts := map[string]float32{}
		for _, term := range x.known.terms(e.Section) {
			counts[term], e.length = counts[term]+headingWeight, e.length+1
		}
		for _, term := range e.readLines(x.known) {
			counts[term], e.length = counts[term]+1, e.length+1
		}
		if e.Product == "" {
			for _, term := range x.known.terms(e.Document) {
				counts[term]++
			}
			x.shopWide = append(x.shopWide, i)
			if e.opens {
				x.ruled |= e.headed
			}
		} else {
			e.captions = captionsOf(&e, x.known)
			x.products.add(i, e, x.known.terms(e.Product))
		}
		for term, count := range counts {
			x.postings[term] = append(x.postings[term], posting{int32(i), count})
		}
		x.entries, x.all = append(x.entries, e), append(x.all, i)
		x.meanLength += e.length / float64(len(all))
	}
	x.home = homeOf(x.shippingText())
	x.stems = slices.Sorted(maps.Keys(x.postings))
	return x
}

// shippingText joins the shop's own passages on shipping.
func (x *Index) shippingText() string {
	var text strings.Builder
	for _, i := range x.shopWide {
		if e := &x.entries[i]; (e.headed|e.mentioned)&(Shipping|Abroad) != 0 {
			text.WriteString(e.Section + "\n" + e.Text + "\n")
		}
	}
	return text.String()
}

// Has reports whether the documents have a word, in lower case, in any of its forms.
func (x *Index) Has(word string) bool { return x.known.stems[Stem(word)] }

// Support returns the e-mail address or telephone number that the documents give for help, if any.
func (x *Index) Support() string { return x.support }

// readLines notes a passage's statements, and returns its terms.
func (e *entry) readLines(known vocabulary) (all []string) {
	for line := range strings.Lines(e.Text) {
		line, _ = CutBullet(strings.ReplaceAll(line, "**", ""))
		for _, sentence := range Sentences(line) {
			terms := known.terms(sentence)
			if e.Product != "" && slices.ContainsFunc(terms, words.IsNumber) && slices.ContainsFunc(terms, func(term string) bool { return measureWords[term] }) {
				e.measured = append(e.measured, terms)
			}
			s := statementOf(sentence, terms)
			all, e.mentioned = append(all, terms...), e.mentioned|s.topics
			if s = s.under(e.headed); s != (statement{}) && !slices.Contains(e.statements, s) {
				e.statements = append(e.statements, s)
			}
		}
	}
	if e.mentioned&place != 0 && e.headed&Shipping != 0 {
		e.mentioned |= Abroad
	}
	e.mentioned, e.verdict = e.mentioned.settled(), len(all) > 0 && (all[0] == "yes" || all[0] == "no")
	return all
}
