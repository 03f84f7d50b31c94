package index

import (
	"fmt"
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

// wish is what the words of a strict search ask for.
type wish struct {
	// kind holds the products of the kinds asked for. It is nil if the words ask for anything.
	kind *roaring.Bitmap
	// near holds the products that only speak of a kind that the shop lacks, or are much like it.
	near       *roaring.Bitmap
	conditions []condition
}

const afterWishedKind = afterTitleKind | lexicon.Filler

// wanted is a phrase that names a kind, with its tokens from kindFrom up to kindTo.
type wanted struct {
	phrase
	kindFrom, kindTo int
	products         *roaring.Bitmap
}

// wishOf reads a search's words. Photographed holds the products of the kind in a photo, if any.
func (ix *Index) wishOf(r reading, photographed *roaring.Bitmap) wish {
	kinds, others := ix.wantedKinds(r, photographed != nil)
	w := wish{kind: photographed}
	if len(kinds) > 0 {
		w.kind = roaring.New()
		for _, k := range kinds {
			w.kind.Or(k.products)
		}
		if w.kind.IsEmpty() {
			w.near = ix.nearKind(r, kinds[0])
		}
	} else if photographed == nil {
		w.kind = r.havingAnyWord()
	}
	for _, k := range kinds {
		if ix.opensWithQuantity(r, k) {
			k.from++
		}
		rest := roaring.AndNot(w.kind, k.products)
		// What follows the kind is a detail, and so the first to be relaxed.
		after := ix.narrowing(r, phrase{k.kindTo, k.to, "after"}, k.products)
		for _, c := range append(after, ix.narrowing(r, phrase{k.from, k.kindFrom, ""}, k.products)...) {
			if !k.products.IsEmpty() {
				w.conditions = append(w.conditions, c.except(rest))
			}
		}
	}
	for _, p := range others {
		if p.link == "" {
			p.link = "after"
		}
		w.conditions = append(w.conditions, ix.narrowing(r, p, w.kind)...)
	}
	return w
}

func (ix *Index) nearKind(r reading, k wanted) *roaring.Bitmap {
	kind, _ := kindAt(r.tokens, k.kindTo-1)
	if broader := lexicon.Broader(kind); broader != "" {
		if alike := ix.productsOfKind(broader); !alike.IsEmpty() {
			return alike
		}
	}
	return ix.newQuality(r, k.kindFrom, k.kindTo).having(false)
}

// wantedKinds parts the phrases that name what to find from those that say more about it.
func (ix *Index) wantedKinds(r reading, hasPhoto bool) (kinds []wanted, others []phrase) {
	var unknown []wanted
	linked := false
	for _, p := range phrases(r.tokens) {
		linked = linked || p.link != "" && (len(kinds)+len(unknown) > 0 || hasPhoto && p.link != "like" && p.link != "for")
		at := head(r.tokens, p, afterWishedKind)
		if at < 0 || linked || p.link == "without" {
			others = append(others, p)
			continue
		}
		k, known := ix.kindIn(r, p, at)
		switch {
		case known:
			kinds = append(kinds, k)
		case p.link == "" && !hasPhoto:
			unknown = append(unknown, k)
		default:
			others = append(others, p)
		}
	}
	if len(kinds) == 0 {
		return unknown, others
	}
	for _, k := range unknown {
		others = append(others, k.phrase)
	}
	return kinds, others
}

// kindIn returns the last known kind in a phrase. Failing that, it takes the head for a name.
func (ix *Index) kindIn(r reading, p phrase, head int) (k wanted, known bool) {
	for at := head; at >= p.from; at-- {
		kind, from := kindAt(r.tokens, at)
		if r.slots[at].minor || at < head && lexicon.Is(kind, afterWishedKind) && !isPlural(r.tokens[at]) {
			continue
		}
		products := ix.productsOfKind(kind)
		if lexicon.Is(kind, product) || at == head && !products.IsEmpty() {
			if products.IsEmpty() && !lexicon.Is(kind, lexicon.Kind) {
				products = r.slots[at].having(true)
			}
			outside := ix.namedOnlyOutside(r, p, products)
			if lexicon.Is(kind, product) {
				outside = ix.claimedByName(r.tokens[p.from:max(from, p.from)], kind, outside)
			}
			products = roaring.Or(products, outside)
			return wanted{p, max(from, p.from), at + 1, products}, true
		}
	}
	return wanted{p, head, head + 1, r.slots[head].having(true)}, false
}

// namedOnlyOutside returns the products named with all of a phrase's words, if none of the kind
// is. Titles such as "Whey Gold Vanilla" do not end with their kind.
func (ix *Index) namedOnlyOutside(r reading, p phrase, kind *roaring.Bitmap) *roaring.Bitmap {
	var named *roaring.Bitmap
	for i := p.from; i < p.to; i++ {
		if !r.slots[i].minor && !lexicon.Is(r.tokens[i].term, lexicon.Filler|lexicon.Vague) {
			named = intersect(named, r.slots[i].having(true))
		}
	}
	if named == nil || named.Intersects(kind) {
		return roaring.New()
	}
	if accessories := ix.terms[accessoryTerm]; accessories != nil {
		return roaring.AndNot(named, &accessories.products)
	}
	return named
}

func (ix *Index) productsOfKind(kind string) *roaring.Bitmap {
	set := roaring.New()
	for _, mark := range []string{sureKind, likelyKind} {
		if set.IsEmpty() {
			set = roaring.AndNot(ix.marked(mark, kind), ix.doubted)
		}
	}
	return set
}

func (ix *Index) marked(mark, kind string) *roaring.Bitmap {
	set := roaring.New()
	for _, t := range ix.kindTerms(mark, kind) {
		set.Or(&t.products)
	}
	return set
}

// claimedByName keeps those of some products that may be of a kind, if the words before the kind
// have a name. A feature is no proof: parts are "electric" too.
func (ix *Index) claimedByName(before []token, kind string, named *roaring.Bitmap) *roaring.Bitmap {
	if named.IsEmpty() || !slices.ContainsFunc(before, func(t token) bool { return isName(t.word) && !words.IsStop(t.word) }) {
		return roaring.New()
	}
	return roaring.And(named, roaring.Or(ix.marked(sureKind, kind), ix.marked(likelyKind, kind)))
}

// havingAnyWord serves a search that names no kind. It is nil if the words are all filler.
func (r reading) havingAnyWord() *roaring.Bitmap {
	var set *roaring.Bitmap
	for i, s := range r.slots {
		if t := r.tokens[i]; !s.minor && !words.IsNumber(t.word) && !lexicon.Is(t.term, lexicon.Filler|lexicon.Link) && !isPerson(r.tokens, i) {
			if set == nil {
				set = roaring.New()
			}
			set.Or(s.having(false))
		}
	}
	return set
}

// narrowing turns the words that describe a kind into conditions. Those of a phrase with a link
// count only if they are plainly about the product.
func (ix *Index) narrowing(r reading, p phrase, kind *roaring.Bitmap) []condition {
	var conditions, names []condition
	for from, to := p.from, 0; from < p.to; from = to {
		to = qualityEnd(r.tokens[:p.to], from)
		t, label := r.tokens[from], fmt.Sprintf("%q", r.text(from, to))
		audience, q := lexicon.AudienceOf(t.term), ix.newQuality(r, from, to)
		isAdults := !lexicon.IsChild(t.term) && lexicon.Is(t.term, lexicon.Audience)
		if notFor[audience] != nil && p.link != "without" && !isNegated(r.tokens, from, to) && (isAdults || isRecipient(r.tokens, from)) {
			conditions = append(conditions, ix.suiting(label, audience))
			continue
		}
		if len(q.slots) == 0 || to == from+1 && (isCount(t) || lexicon.Is(t.term, lexicon.Filler|lexicon.Vague|lexicon.Negator)) {
			continue
		}
		some := func(named bool) bool { return !intersect(kind, q.having(named)).IsEmpty() }
		before := p.link == ""
		switch {
		case p.link == "without" || isNegated(r.tokens, from, to):
			conditions = append(conditions, q.asAttribute(fmt.Sprintf("%q", "not "+r.text(from, to)), false))
		case lexicon.Is(t.term, lexicon.Color) && ix.isInBrand(r.tokens, from):
			names = append(names, condition{label: label, within: q.having(true)})
		case lexicon.Is(t.term, lexicon.Color):
			conditions = append(conditions, q.asColor("the colour "+label))
		case lexicon.Is(t.term, lexicon.Feature) && p.link != "for", isCut(r.tokens, from), before && (isCount(t) || lexicon.Is(t.term, lexicon.Audience)):
			conditions = append(conditions, q.asAttribute(label, true))
		case p.link == "after" && to > from+1 && isUnitAt(r.tokens, from+1),
			some(false) && (before && strings.HasSuffix(t.word, "ing") || p.link == "with" || isCount(t) || lexicon.Is(t.term, lexicon.Audience)):
			conditions = append(conditions, q.asAttribute(label, true))
		case some(true) && (before || p.link == "after" || p.link == "by" || p.link == "from"):
			names = append(names, condition{label: label, within: q.having(true), keep: q.asAttribute(label, true).keep})
		case before && (some(false) || lexicon.Is(t.term, lexicon.Kind) || ix.mayBeBrand(t)):
			conditions = append(conditions, q.asAttribute(label, true))
		}
	}
	return append(conditions, names...) // a name is the last thing to give up
}

// qualityEnd returns the end of the words that are asked for together: "4 person", "long sleeve",
// and what is written as one, such as "4:1" or "700x28".
func qualityEnd(tokens []token, from int) int {
	to := from + 1
	for to < len(tokens) {
		counts := isCount(tokens[to-1]) && (to-1 == from || isMinor(tokens, to))
		if tokens[to].gap != words.Joined && !counts && !isCut(tokens, to-1) {
			break
		}
		to++
	}
	return to
}

// mayBeBrand takes a word that neither the catalog nor English has for a brand that is not sold.
func (ix *Index) mayBeBrand(t token) bool {
	if known := ix.terms[t.term]; known != nil {
		return known.isBrand
	}
	return !lexicon.IsEnglish(t.word) && !strings.HasSuffix(t.word, "y") // as most rare adjectives do
}

// isInBrand finds the colour of "Red Wing" and "United By Blue", in a shop that has the brand.
func (ix *Index) isInBrand(tokens []token, i int) bool {
	isBrand := func(at int) bool {
		t := ix.terms[tokens[at].term]
		return t != nil && t.isBrand && !lexicon.Is(t.text, product)
	}
	return isBrand(i) && (i > 0 && isBrand(i-1) || i+1 < len(tokens) && isBrand(i+1))
}

// isCut finds a word that is vague alone, but not in "long sleeve" or "short leg".
func isCut(tokens []token, i int) bool {
	return i+1 < len(tokens) && (tokens[i].word == "long" || tokens[i].word == "short") && (tokens[i+1].term == "sleev" || tokens[i+1].term == "leg")
}

func isCount(t token) bool {
	return words.IsNumber(t.word) || t.word != "one" && slices.ContainsFunc(lexicon.Synonyms(t.term), words.IsNumber)
}
