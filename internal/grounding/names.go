package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// product is a product of the facts.
type product struct {
	shop.Hit
	// sold is false for one that only a document names, of which no price is known.
	sold bool
	// name holds the words of its title.
	name phrase
	// kinds are the terms of its title with their wider kinds; text, all that describes it.
	kinds, text terms
	// numbers are those of its title and options.
	numbers []*figure
	// options holds the words of each option value.
	options map[string]terms
	// telling are the sentences of its description that a claim can be held against.
	telling []string
}

var checkable = passages.NewPattern(`\d|\b(?:dual|two|three|four|five|six|seven|eight|nine|ten|twelve|\w+ty|\w+teen|year|month|hour|life\w*|not|never|warrant\w*|guarantee\w*)\b`)

// described is what some words of the catalog say. Replies about the same product share it.
type described struct {
	stems, option terms
	numbers       []*figure
}

var readDescribed = passages.Remembered(1<<11, func(text string) described {
	read := tokenize(text).withFigures()
	return described{stemsOf(text), optionWords(read), slices.DeleteFunc(read.figures(), func(f *figure) bool { return f.kind == money })}
})

func newProduct(hit shop.Hit, sold bool) *product {
	p := &product{Hit: hit, sold: sold, options: map[string]terms{}}
	p.name = slices.DeleteFunc(tokenize(hit.Title), func(t token) bool { return !isWord(t.word) && !words.IsNumber(t.word) })
	p.kinds = p.name.content().widened()
	labels := []string{hit.Title, hit.Brand}
	for _, v := range hit.Variants {
		for name, value := range v.Options {
			if p.options[value] == nil {
				p.options[value] = readDescribed(value).option
			}
			labels = append(labels, name, value)
		}
	}
	slices.Sort(labels)
	labelled, description := readDescribed(strings.Join(slices.Compact(labels), " ; ")), compose.Description(hit)
	p.numbers, p.text = labelled.numbers, union(labelled.stems, readDescribed(strings.Join(description, " ")).stems)
	p.telling = slices.DeleteFunc(description, func(sentence string) bool { return !checkable.MatchString(strings.ToLower(sentence)) })
	return p
}

var tokensOf = passages.Remembered(1<<11, tokenize)

// read turns text into tokens, with its products' names and its figures joined.
func (c *Checker) read(text string) phrase {
	all := tokensOf(text)
	out := make(phrase, 0, len(all))
	for i := 0; i < len(all); {
		named, end := c.nameAt(all, i)
		if named == nil {
			out, i = append(out, all[i]), i+1
			continue
		}
		out, i = append(out, token{products: named, capital: all[end-1].capital}), end
	}
	return out.withFigures()
}

// nameAt returns the products whose title, or a telling part of it, stands at i.
func (c *Checker) nameAt(all phrase, i int) (named []*product, end int) {
	longest, whole := 0, false
	for _, p := range c.products {
		matched, stop := p.matchAt(all, i)
		isWhole := len(matched) == len(p.name)
		if len(matched) == 0 || len(matched) < longest || len(matched) == longest && whole && !isWhole || !isWhole && !c.tells(p, matched, all, i) {
			continue
		}
		if len(matched) > longest || isWhole && !whole {
			named = nil
		}
		named, end, longest, whole = append(named, p), stop, len(matched), isWhole
	}
	return named, end
}

// matchAt returns the words of the title that stand at i in the title's order, and where they end.
func (p *product) matchAt(all phrase, i int) (matched phrase, end int) {
	rest := p.name
	for j := i; j < len(all) && len(rest) > 0; j++ {
		at := slices.IndexFunc(rest, func(t token) bool { return t.stem == all[j].stem })
		switch {
		case at >= 0 && (at == 0 || !words.IsStop(all[j].word) && (j == i || all.at(j-1) == "-" || isWord(all.at(j-1)) || words.IsNumber(all.at(j-1)))):
			matched, rest = append(matched, rest[at]), rest[at+1:]
			if !words.IsStop(all[j].word) || len(rest) == 0 {
				end = j + 1
			}
		case j == i || isWord(all[j].word) || words.IsNumber(all[j].word) || !strings.Contains(plain(p.Title), strings.Replace(all[j].word, "—", "-", 1)):
			return matched, end
		}
	}
	return matched, end
}

// tells reports whether part of a title is enough to mean the product: "the Scout", not "backpacks".
func (c *Checker) tells(p *product, part phrase, all phrase, i int) bool {
	first := part[0]
	if words.IsStop(first.word) || passages.TopicsOf([]string{first.stem}) != 0 || words.IsNumber(first.word) && len(part) == 1 {
		return false
	}
	definite := all.at(i-1) == "the" || all.at(i-1) == "this" || all.at(i-1) == "that" || words.IsNumber(all.at(i-1))
	if tierNames[first.stem] && len(part) == 1 {
		return false
	}
	if first.stem == p.name[0].stem {
		return len(part) > 1 || definite && !c.policyWords[first.stem] || all[i].capital && (i > 0 || !c.policyWords[first.stem])
	}
	// A later word tells if no other title has it, and it is used as a name or with "the".
	for _, other := range c.products {
		if other != p && part.content().within(other.name.content()) {
			return false
		}
	}
	return all[i].capital && i > 0 && isWord(first.word) && len(first.word) > 2 || definite && all.at(i+len(part)-1) == part[len(part)-1].word && part[len(part)-1].stem == p.name[len(p.name)-1].stem
}

// courtesy are the words that any reply may use, capitalised or not.
var courtesy = stemsOf(`i ok hi hello hey thanks thank welcome sorry sure certainly absolutely great good happy glad help hope enjoy let know question
	anything else more detail option choice pick look find found recommend suggest match suit fit need want like love perfect ideal budget price cost stock sold
	available size color colour small medium large xs s m l xl xxl product item name order shop store policy support customer service team contact note summary faq
	yes no please here link view buy see check try consider day today shopping news luck choose decide compare comparison description feature brand availability status
	monday tuesday wednesday thursday friday saturday sunday return refund shipping delivery warranty exchange member non standard free extra out in
	unfortunately afraid apologize apologies understand worry problem right correct course cheaper cheapest expensive affordable photo picture similar popular reach assist`)

var (
	offers = pattern(`(?:we|i) (?:also |do |even )*(?:have|sell|carry|stock|offer|recommend|suggest|found)(?: got| also)?$; (?:try|consider|check out|look at|there is also|you might (?:also )?like|how about|pair it with|goes well with)$`)
	// offered ends the name of what is offered.
	offered = pattern(`^(?:[^\w@#]|that|which|for|in|with|to|at|if|on|from|you|under|of|is|are|but|and|or|as|by|within|too|available)`)
)

// inventsProduct reports whether a sentence names or offers a product that the facts do not have.
func (c *Checker) inventsProduct(sentence phrase) bool {
	for i, t := range sentence {
		opens := i == 0 || !isWord(sentence.at(i-1)) && sentence[i-1].products == nil && sentence[i-1].figure == nil && sentence.at(i-1) != ","
		if t.products != nil && c.extendsName(sentence, i) {
			return true
		}
		if t.capital && t.products == nil && !courtesy[t.stem] && !passages.IsFiller(t.stem) && !c.known[t.stem] && !passages.IsPlace(t.stem) {
			next := sentence.around(i+1, i+2)
			if (!opens || len(next) > 0 && next[0].capital && next[0].word != "i" && !generic[t.stem] && !tierNames[next[0].stem] && next[0].products == nil) && !c.echoes(sentence, t.stem) {
				return true
			}
		}
		if sentence.around(i-4, i+1).has(offers) && !sentence.around(i-4, i+2).has(negation) && c.offersUnknown(sentence[i+1:]) {
			return true
		}
	}
	return false
}

// echoes reports whether a word of the shopper's is repeated only to deny it or to hand it back.
func (c *Checker) echoes(sentence phrase, stem string) bool {
	return c.shopperWords[stem] && (sentence.has(negation) || sentence.has(noClaim) || sentence.has(yourOwn))
}

var yourOwn = pattern(`your (?:\w+ )?(?:trip|hike|holiday|vacation|journey|visit|friend|son|daughter|wife|husband|move)`)

// extendsName reports whether a capitalised word or a number makes the name at i another: "Scout Pro".
func (c *Checker) extendsName(sentence phrase, i int) bool {
	p := sentence[i].products[0]
	foreign := func(j int) bool {
		t := sentence.around(j, j+1)
		return len(t) == 1 && t[0].capital && t[0].products == nil && !p.name.content()[t[0].stem] && !readDescribed(p.Brand).stems[t[0].stem] &&
			!passages.IsFiller(t[0].stem) && !courtesy[t[0].stem] && !p.hasOption(t[0].stem) && passages.TopicsOf([]string{t[0].stem}) == 0
	}
	next := sentence.around(i+1, i+2)
	model := len(next) == 1 && next[0].figure != nil && next[0].figure.kind == count && !slices.ContainsFunc(p.numbers, next[0].figure.states)
	otherKind := len(next) == 1 && isGoods[next[0].stem] && next[0].stem != "sale" && !p.isA(next[0].stem)
	return sentence[i].capital && (foreign(i+1) || i > 1 && foreign(i-1)) || model || otherKind
}

func (p *product) hasOption(stem string) bool {
	for _, v := range p.Variants {
		for _, value := range v.Options {
			if readDescribed(value).stems[stem] {
				return true
			}
		}
	}
	return false
}

// offersUnknown reports whether the thing that p begins with is nowhere in the facts.
func (c *Checker) offersUnknown(p phrase) bool {
	end := 0
	for end < len(p) && (p.at(end) == "-" || !p[end:end+1].has(offered)) {
		end++
	}
	if end == 0 || len(p[:end].products()) > 0 || topicsOf(p[:end]) != 0 {
		return false
	}
	head := p[end-1]
	if !isWord(head.word) || courtesy[head.stem] || passages.IsFiller(head.stem) || c.known[head.stem] || strings.HasSuffix(p.at(0), "ing") {
		return false
	}
	return !slices.ContainsFunc(c.products, func(p *product) bool { return p.kinds[head.stem] }) && !c.searched[head.stem] && !stemsOf("few couple several two three both selection range pair model style alternative candidate result")[head.stem]
}
