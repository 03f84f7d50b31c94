package index

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// draft is a term's part in the product being added.
type draft struct {
	named, mentions float32
}

type builder struct {
	*Index
	meanTitle, meanDescription float32

	touched []*term
	// prose and negations are reused from description to description.
	prose     []token
	negations []int
	// labels keeps each brand, category, tag and option once read: they repeat.
	labels map[string]*label
	// rivals has, for each word that heads a phrase before a title's kind, the products with such a title.
	rivals map[string][]uint32
}

type label struct {
	terms []*term
	kinds []string
}

// Build indexes products, which it keeps: the caller must not change them afterwards.
func Build(ctx context.Context, products []shop.Product) (*Index, error) {
	ix := &Index{
		products: make([]atomic.Pointer[shop.Product], len(products)), titles: make([]title, len(products)),
		terms: map[string]*term{}, words: map[string]*term{}, all: roaring.New(), doubted: roaring.New(),
		ids: make(map[string]uint32, len(products)), codes: make(map[string][]uint32, len(products)),
	}
	ix.all.AddRange(0, uint64(len(products)))
	ix.scores.New = func() any { return new(make([]float32, ix.Len())) }
	b := &builder{Index: ix, labels: map[string]*label{}, rivals: map[string][]uint32{}}
	titleBytes, descriptionBytes := 1, 1
	for i := range products {
		titleBytes += len(products[i].Title)
		descriptionBytes += len(products[i].Description)
	}
	b.meanTitle = float32(titleBytes) / float32(len(products))
	b.meanDescription = float32(descriptionBytes) / float32(len(products))
	for i := range products {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		b.add(uint32(i), &products[i])
	}
	b.weighRivals()
	ix.rarities = make([]float32, len(ix.terms))
	for _, t := range ix.terms {
		ix.rarities[t.id] = ix.rarityOf(t.named.GetCardinality(), t.products.GetCardinality())
	}
	return ix, nil
}

func (b *builder) add(number uint32, p *shop.Product) {
	b.products[number].Store(p)
	b.ids[p.ID] = number
	b.addTitle(number, p)
	for _, t := range b.addLabels(brandWeight, p.Brand) {
		t.isBrand = true
	}
	b.addLabels(categoryWeight, p.Categories...)
	b.addLabels(tagWeight, p.Tags...)
	var options []string
	for _, variant := range p.Variants {
		for name, value := range variant.Options {
			options = append(options, optionText(name, value))
		}
		if code := codeOf(variant.SKU); variant.SKU != "" {
			if known := b.codes[code]; len(known) == 0 || known[len(known)-1] != number {
				b.codes[code] = append(known, number)
			}
		}
	}
	b.addLabels(optionWeight, options...)
	b.addDescription(number, p.Description)
	b.post(number, float32(len(p.Description))/b.meanDescription)
}

func (b *builder) addTitle(number uint32, p *shop.Product) {
	tokens := b.tokenize(p.Title)
	weight := 1 / (1 - lengthDamping + lengthDamping*float32(len(p.Title))/b.meanTitle)
	terms := make([]*term, len(tokens))
	for i, token := range tokens {
		terms[i] = b.termOfWord(token.word)
		b.touch(terms[i]).named = weight
		if measure := measureAt(tokens, i); measure != "" {
			b.touch(b.term(measure)).named = weight
		}
	}
	kind, place, others := titleKinds(tokens)
	b.titles[number] = newTitle(tokens, terms, place)
	var filed []string
	for _, text := range p.Categories {
		filed = append(filed, b.label(text).kinds...)
	}
	b.addKinds(kind, others, filed, p.Tags)
	switch {
	case place < 0:
	case !lexicon.Is(kind, product):
		b.addCompound(tokens[place].word, weight, filed)
	case lexicon.Is(kind, lexicon.Kind) && !slices.ContainsFunc(filed, func(other string) bool { return lexicon.Is(other, lexicon.Kind) }):
		b.doubtPile(number, tokens, place)
	}
}

// addDescription also notes what the text denies, so that a search need not read it again.
func (b *builder) addDescription(number uint32, text string) {
	const reach = 10
	b.prose, b.negations = b.prose[:0], b.negations[:0]
	for word, gap := range scan(text) {
		t := b.termOfWord(word)
		if b.touch(t).mentions++; t.negates {
			b.negations = append(b.negations, len(b.prose))
		}
		b.prose = append(b.prose, token{word, t.text, gap})
	}
	for _, at := range b.negations {
		for i := max(0, at-1); i < min(len(b.prose), at+reach); i++ {
			if t := b.words[b.prose[i].word]; isNegated(b.prose, i, i+1) {
				if t.denied == nil {
					t.denied = roaring.New()
				}
				t.denied.Add(number)
			}
		}
	}
}

// addLabels adds one field's texts, counting each term once, and returns the terms.
func (b *builder) addLabels(weight float32, texts ...string) []*term {
	var seen []*term
	for _, text := range texts {
		for _, t := range b.label(text).terms {
			if !slices.Contains(seen, t) {
				seen = append(seen, t)
				b.touch(t).named += weight
			}
		}
	}
	return seen
}

func (b *builder) label(text string) *label {
	l := b.labels[text]
	if l == nil {
		l = &label{kinds: b.categoryKinds(text)}
		tokens := b.tokenize(text)
		for i, token := range tokens {
			l.terms = append(l.terms, b.termOfWord(token.word))
			if measure := measureAt(tokens, i); measure != "" {
				l.terms = append(l.terms, b.term(measure))
			}
		}
		b.labels[text] = l
	}
	return l
}

// addKinds files a product under what its title says it is, and under the kinds in its categories
// and tags that the title does not contradict.
func (b *builder) addKinds(kind string, others, filed, tags []string) {
	if lexicon.Is(kind, lexicon.Ambiguous) && slices.ContainsFunc(filed, func(other string) bool { return contradicts(kind, other) }) &&
		!slices.ContainsFunc(filed, func(other string) bool { return slices.Contains(lexicon.Family(other), kind) }) {
		kind = "" // a "Trainer" among the jackets is no shoe
	}
	for _, text := range tags {
		filed = append(filed, b.label(text).kinds...)
	}
	if kind != "" {
		b.touch(b.term(sureKind + kind)).named = 1
	}
	if lexicon.Is(kind, lexicon.Accessory) {
		b.touch(b.term(accessoryTerm)).named = 1
	}
	for _, other := range others {
		b.touch(b.term(likelyKind + other)).named = 1
	}
	for _, other := range filed {
		if !contradicts(kind, other) {
			b.touch(b.term(sureKind + other)).named = 1
		}
	}
}

// addCompound lets a product that is a "Cyclocomputer" be found by both halves of the word.
func (b *builder) addCompound(word string, weight float32, filed []string) {
	front, back := lexicon.Halves(word)
	if back == "" {
		return
	}
	kind := b.termOfWord(back)
	for _, half := range []*term{b.termOfWord(front), kind} {
		draft := b.touch(half)
		draft.named = max(draft.named, halfTrust*weight)
	}
	if !slices.ContainsFunc(filed, func(other string) bool { return contradicts(kind.text, other) }) {
		b.touch(b.term(sureKind + kind.text)).named = 1
	}
}

// post moves the drafts into the postings.
func (b *builder) post(number uint32, descriptionLength float32) {
	for _, t := range b.touched {
		weight := t.draft.named + descriptionWeight*t.draft.mentions/(t.draft.mentions+0.25+0.75*descriptionLength)
		impact := impactScale * weight * (1 + saturation) / (weight + saturation)
		t.products.Add(number)
		t.impacts = append(t.impacts, uint8(max(1, impact)))
		if t.draft.named > 0 {
			t.named.Add(number)
		}
		t.draft = draft{}
	}
	b.touched = b.touched[:0]
}

// touch returns a term's draft, to which the caller must add.
func (b *builder) touch(t *term) *draft {
	if t.draft == (draft{}) {
		b.touched = append(b.touched, t)
	}
	return &t.draft
}

func (b *builder) termOfWord(word string) *term {
	t := b.words[word]
	if t == nil {
		word = strings.Clone(word) // or the map would keep the whole text alive
		t = b.term(b.termOf(word))
		if b.words[word] = t; !words.IsNumber(word) {
			b.vocabulary.Add(word)
		}
	}
	return t
}

func (b *builder) term(text string) *term {
	t := b.terms[text]
	if t == nil {
		t = &term{text: text, id: uint32(len(b.terms)), negates: mayNegate(text)}
		b.terms[text] = t
	}
	return t
}
