package passages

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// otherProduct are the words that, after a name, make it that of an accessory or another model.
var otherProduct = stemSet("footprint liner kit pro plus mini max junior ii")

// product is one that has passages of its own.
type product struct {
	name     []string
	passages []int
}

func (p *product) kind() string { return p.name[len(p.name)-1] }

// products finds those that a question may mean.
type products struct {
	byName map[string]*product
	// byTerm lists them under each term of their names.
	byTerm map[string][]*product
	// firsts and kinds hold the terms that begin and end a name.
	firsts, kinds map[string]bool
	// labels holds those of their "Label: value" lines, as terms with spaces between.
	labels map[string]bool
}

func newProducts() *products {
	return &products{map[string]*product{}, map[string][]*product{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
}

func (all *products) add(place int, e entry, name []string) {
	for _, c := range e.captions {
		if !c.isQuestion && len(c.terms) > 0 {
			all.labels[strings.Join(c.terms, " ")] = true
		}
	}
	p := all.byName[e.Product]
	if p == nil {
		p = &product{name: name}
		all.byName[e.Product] = p
		for n, term := range name {
			if slices.Index(name, term) == n {
				all.byTerm[term] = append(all.byTerm[term], p)
			}
			all.firsts[name[0]], all.kinds[p.kind()] = true, true
		}
	}
	p.passages = append(p.passages, place)
}

// scope says whose passages may answer a question.
type scope struct {
	// among are the places of those passages, in order.
	among []int
	// naming are the terms that name what the question is about.
	naming []string
	// open means that no product is in question, so any one's passages may serve, under its name,
	// where the shop's own are silent.
	open bool
	// byKind means that the products in question were given only by their kind.
	byKind bool
	// allOwn takes every passage for one of the product in question.
	allOwn bool
}

func (x *Index) scopeOf(asked shop.Question, q question) scope {
	var in scope
	meant, abouts := x.namedIn(q.terms), 0
	if instead := x.turnedTo(asked.Text, q, meant); instead != nil {
		meant, asked.About = instead, nil
	}
	for _, about := range asked.About {
		// "Floor area" is no product, but something that each may have.
		if title := aboutTerms(about); !x.products.labels[strings.Join(title, " ")] {
			in.naming, meant, abouts = append(in.naming, title...), append(meant, x.titled(title, q)...), abouts+1
		}
	}
	if len(meant) == 0 && abouts == 0 && len(x.products.byName) > 0 {
		meant = x.ofKind(asked.Text, q.terms)
		in.byKind = len(meant) > 0
		in.open = !in.byKind && !x.namesUnknownThing(q)
	}
	in.among = slices.Clone(x.shopWide)
	for _, p := range meant {
		in.among = append(in.among, p.passages...)
		for _, term := range p.name {
			if q.says(term) && !slices.Contains(in.naming, term) {
				in.naming = append(in.naming, term)
			}
		}
	}
	slices.Sort(in.among)
	slices.Sort(in.naming)
	in.among = slices.Compact(in.among)
	in.naming = slices.DeleteFunc(slices.Compact(in.naming), func(term string) bool {
		// "Is the Fell Waterproof Jacket waterproof?" asks about a word of the name.
		twice := slices.Contains(q.terms[slices.Index(q.terms, term)+1:], term) && !x.products.firsts[term] && !x.products.kinds[term]
		return twice || namesNothing(term)
	})
	return in
}

// turnedTo returns the products that a closing "what about …?" puts in the place of those named before.
func (x *Index) turnedTo(text string, q question, named []*product) []*product {
	if instead := x.namedIn(q.turn()); instead != nil {
		return instead
	}
	ofKind := x.ofKind(text, q.turn())
	if named == nil || slices.ContainsFunc(ofKind, func(p *product) bool { return slices.Contains(named, p) }) {
		return nil
	}
	return ofKind
}

func namesNothing(term string) bool { return IsFiller(term) || phrases[term] != 0 }

// aboutTerms reads a title without the options that may follow it.
func aboutTerms(about string) []string {
	for _, joint := range []string{",", " - ", " – ", " ("} {
		about, _, _ = strings.Cut(about, joint)
	}
	terms := slices.DeleteFunc(termsOf(about), words.IsStop)
	return terms[:min(len(terms), maxQuestionWords)]
}

// titled returns the products that a catalog's title, or a kind, means.
func (x *Index) titled(title []string, q question) (found []*product) {
	for n, term := range title {
		for _, p := range x.products.byTerm[term] {
			// "Which camping table ...?" asks about every table.
			ofItsKind := n == len(title)-1 && term == p.kind() && slices.Index(q.terms, "which") == 0
			if ofItsKind || (n == 0 || term == p.name[0]) && sameProduct(title, p.name) {
				found = append(found, p)
			}
		}
	}
	return found
}

// sameProduct reports whether a title or a kind means the named product. "Ridge Tent Footprint"
// does not mean the Ridge Tent, nor "Ridge Pro Tent".
func sameProduct(about, name []string) bool {
	if !slices.ContainsFunc(about, func(term string) bool { return !slices.Contains(name, term) }) {
		return true
	}
	if len(name) == 1 && about[0] == name[0] {
		return !slices.ContainsFunc(about, func(term string) bool { return otherProduct[term] })
	}
	at := words.IndexRun(about, name)
	if at < 0 {
		return false
	}
	lacksKind := len(name) == 1 || words.IsNumber(name[len(name)-1])
	return at+len(name) == len(about) || lacksKind && at+len(name) == len(about)-1
}

// namedIn returns the products that a question calls by name, in full or by their first word.
func (x *Index) namedIn(terms []string) (named []*product) {
	for at, term := range terms {
		if !x.products.firsts[term] {
			continue
		}
		start, longest := len(named), 0
		for _, p := range x.products.byTerm[term] {
			length := 1
			for at+length < len(terms) && slices.Contains(p.name, terms[at+length]) {
				length++
			}
			if p.name[0] != term || length < longest || at+length < len(terms) && x.namesAnother(terms[at+length], length == len(p.name)) {
				continue
			}
			if length > longest {
				named, longest = named[:start], length
			}
			named = append(named, p)
		}
	}
	return named
}

// namesAnother reports whether the term after some or all of a name makes it another product's:
// "Alpine stove" is not the Alpine Explorer Tent, nor "Ridge 3" the Ridge 2.
func (x *Index) namesAnother(next string, whole bool) bool {
	return otherProduct[next] || !whole && (words.IsNumber(next) || x.products.kinds[next] || !IsFiller(next) && !x.known.has(next))
}

// ofKind returns the products of a kind that the question mentions, as in "my tent", unless a
// name stands before it, as in "the Zephyr tent".
func (x *Index) ofKind(text string, terms []string) (found []*product) {
	for end, kind := range terms {
		if !x.products.kinds[kind] || end+1 < len(terms) && otherProduct[terms[end+1]] {
			continue
		}
		plain := make([]bool, end+1)
		for at := range plain {
			plain[at] = at == 0 || IsFiller(terms[at-1]) || x.known.has(terms[at-1]) && !x.isName(text, terms[at-1])
		}
		for _, p := range x.products.byTerm[kind] {
			at := end
			for at > 0 && slices.Contains(p.name, terms[at-1]) {
				at--
			}
			if p.kind() == kind && plain[at] {
				found = append(found, p)
			}
		}
	}
	return found
}

// isName reports whether a term is a number, is capitalised in text, begins a product's name, or is
// a word of one product's name that no other's passages use.
func (x *Index) isName(text, term string) bool {
	coined := len(x.products.byTerm[term]) == 1 && x.productsWith(term) == 1
	return isCapitalised(text, term) || x.products.firsts[term] || coined || words.IsNumber(term)
}

// namesUnknownThing reports whether a question that matched no product may yet be about one:
// it is no label, and has a word beyond its topics that is not the common talk of the documents.
func (x *Index) namesUnknownThing(q question) bool {
	var stems []string
	for _, c := range q.concepts {
		stems = append(stems, c.stem)
	}
	return !x.products.labels[strings.Join(stems, " ")] && slices.ContainsFunc(q.concepts, func(c concept) bool {
		plain := c.topics != 0 || c.related != nil || words.IsNumber(c.stem) || q.points != 0 && shopWords.stems[c.stem]
		return x.products.byTerm[c.stem] != nil || !plain && x.productsWith(c.stem)*2 <= len(x.products.byName)
	})
}

// productsWith counts the products whose passages have a stem. Each one's passages lie together.
func (x *Index) productsWith(stem string) (count int) {
	last := "\x00"
	for _, p := range x.postings[stem] {
		if product := x.entries[p.passage].Product; product != last {
			count, last = count+1, product
		}
	}
	return count
}
