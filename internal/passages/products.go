package passages

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

func stemSet(list string) map[string]bool { return set(strings.Join(words.Terms(list), " ")) }

var (
	// paperwork are the words of a title that are no part of a product's name.
	paperwork = stemSet(`policy information info product item number manual guide user owner instructions datasheet data sheet
		specifications specs technical features faq faqs frequently asked questions terms conditions limited lifetime general
		help customer service support quick start handbook overview introduction card booklet safety year coverage claim process`)
	manualWords = stemSet("manual datasheet specifications specs features assembly contents handbook troubleshooting")
	// otherProduct are the words that, after a name, make it that of an accessory or another model.
	otherProduct = stemSet("footprint liner kit pro plus mini max junior ii")
	// businessWords end the name of a shop, not of a product.
	businessWords = stemSet("shop store company co inc ltd llc outfitters outdoors goods supply team website site app program club")
)

// withProducts sets Product on the passages of each document or section that is about one product.
func withProducts(all []shop.Passage) []shop.Passage {
	all = slices.Clone(all)
	var documents [][]shop.Passage
	titled := map[string]int{}
	for start, end := 0, 0; start < len(all); start = end {
		for end < len(all) && all[end].Source == all[start].Source && all[end].Document == all[start].Document {
			end++
		}
		documents = append(documents, all[start:end])
		if TopicsIn(all[start].Document)&^(Warranty|Care|Setup) != 0 {
			titled[nameIn(all[start].Document)]++
		}
	}
	makers := makersOf(documents)
	for n, document := range documents {
		product := cmp.Or(productOf(document), makers[n])
		if coversSeveral(document) {
			product = ""
		}
		// A name that also heads a shipping or returns policy is the shop's own.
		if titled[product] > 0 && nameIn(document[0].Document) == product && titled[product] < len(documents) && !calledThe(product, document) {
			product = ""
		}
		for i := range document {
			if document[i].Product == "" {
				document[i].Product = cmp.Or(product, productOfSection(document[i:i+1]))
			}
		}
	}
	return all
}

// coversSeveral reports whether most sections of a document are headed by a product of their own.
func coversSeveral(document []shop.Passage) bool {
	names := map[string]bool{}
	for i := range document {
		names[productOfSection(document[i:i+1])] = true
	}
	return len(names) > 2 && len(names)*2 > len(document)
}

// makersOf finds the documents of a series, whose titles differ only in a name that their own text
// uses, as in "Goods made by Acme". It returns each one's name by its place.
func makersOf(documents [][]shop.Passage) map[int]string {
	series := map[string]map[int]string{}
	for n, document := range documents {
		title := document[0].Document
		for word := range strings.FieldsSeq(title) {
			name := nameIn(word)
			if name == "" || IsPlace(words.Stem(words.Fold(name))) || !isProperName(name, document) {
				continue
			}
			pattern := strings.Replace(title, name, "\x00", 1)
			if series[pattern] == nil {
				series[pattern] = map[int]string{}
			}
			series[pattern][n] = name
		}
	}
	makers := map[int]string{}
	for _, pattern := range slices.Sorted(maps.Keys(series)) {
		if names := series[pattern]; len(slices.Compact(slices.Sorted(maps.Values(names)))) > 1 {
			maps.Copy(makers, names)
		}
	}
	return makers
}

// isProperName reports whether a document writes a word within its sentences, and always with a capital.
func isProperName(word string, document []shop.Passage) bool {
	has := func(form string) bool {
		return slices.ContainsFunc(document, func(p shop.Passage) bool { return strings.Contains(p.Text, " "+form) })
	}
	return has(word) && !has(strings.ToLower(word))
}

// productOf returns the name of the product that a document is about, from its title or its
// first line, or "" if it is about the whole shop.
func productOf(document []shop.Passage) string {
	title := words.Terms(document[0].Document)
	isManual := func(stem string) bool { return manualWords[stem] }
	manual := slices.ContainsFunc(title, isManual) ||
		slices.ContainsFunc(document, func(p shop.Passage) bool { return slices.ContainsFunc(words.Terms(p.Section), isManual) })
	name := nameIn(document[0].Document)
	if name == "" && manual && document[0].Section == "" {
		line, _, _ := strings.Cut(strings.TrimSpace(document[0].Text), "\n")
		if name = nameIn(line); !strings.HasPrefix(line, name) || !strings.Contains(name, " ") {
			return ""
		}
	}
	ownTerms := TopicsOf(title)&(Warranty|Care|Setup) != 0 && strings.Contains(name, " ") && !strings.HasSuffix(name, "s")
	if name != "" && (manual || ownTerms || calledThe(name, document)) {
		return name
	}
	return ""
}

// productOfSection finds a heading that names a product, as in "Warranty > Ridge 2 Tent".
func productOfSection(section []shop.Passage) string {
	for heading := range strings.SplitSeq(section[0].Section, " > ") {
		name := nameIn(heading)
		coined := strings.ContainsFunc(name, unicode.IsDigit) || camelCase.MatchString(name)
		if strings.Contains(name, " ") && (calledThe(name, section) || coined && TopicsIn(section[0].Document+" "+section[0].Section)&(Warranty|Care) != 0) {
			return name
		}
	}
	return ""
}

var camelCase = regexp.MustCompile(`\p{Ll}\p{Lu}`)

// calledThe reports whether the text says "the Name" or "your Name", as of a thing and not of a shop.
func calledThe(name string, document []shop.Passage) bool {
	for _, p := range document {
		for _, article := range []string{"The ", "the ", "Your ", "your ", "This ", "this "} {
			_, after, found := strings.Cut(p.Text, article+name)
			if !found {
				continue
			}
			next := words.Terms(after[:min(len(after), 30)])
			if len(next) == 0 || !strings.HasPrefix(after, " ") || words.IsStop(next[0]) || strings.Contains(name, " ") && !isPaperwork(next[0]) {
				return true
			}
		}
	}
	return false
}

func isPaperwork(stem string) bool {
	return paperwork[stem] || businessWords[stem] || stem == "order" || stem == "account" || stem == "purchas" || phrases[stem] != 0
}

// nameIn returns the first run of capitalised words in a title that is not paperwork.
func nameIn(title string) string {
	var name []string
	for word := range strings.FieldsSeq(title) {
		bare := strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		terms := words.Terms(bare)
		if len(terms) == 1 && businessWords[terms[0]] {
			return ""
		}
		plain := len(terms) == 0 || words.IsStop(terms[0]) && len(terms) == 1 || paperwork[terms[len(terms)-1]] ||
			len(terms) == 1 && phrases[terms[0]]&^(Shipping|Abroad) != 0 || len(name) == 0 && (words.IsNumber(bare) || phrases[terms[0]] != 0)
		if plain || bare == strings.ToLower(bare) && len(name) == 0 || terms[0] == "ship" || terms[0] == "deliveri" {
			if len(name) > 0 {
				break
			}
			continue
		}
		if name = append(name, bare); strings.ContainsAny(word[len(word)-1:], ",:;.") {
			break
		}
	}
	return strings.Join(name, " ")
}

// scope says whose passages may answer a question.
type scope struct {
	products map[string]bool
	// naming are the terms that name what the question is about.
	naming []string
	// open means that no product is in question, so any one's passages may serve, under its name.
	open bool
}

func (x *Index) scopeOf(asked shop.Question, q question) scope {
	in := scope{products: x.namedIn(q.terms)}
	// "Floor area" is no product, but something that each may have.
	asked.About = slices.DeleteFunc(slices.Clone(asked.About), func(about string) bool { return x.isLabel(aboutTerms(about)) })
	for _, about := range asked.About {
		title := aboutTerms(about)
		in.naming = append(in.naming, title...)
		for product, name := range x.products {
			// "Which camping table ...?" asks about every table.
			ofItsKind := len(title) > 0 && title[len(title)-1] == name[len(name)-1] && slices.Index(q.terms, "which") == 0
			if sameProduct(title, name) || ofItsKind {
				in.products[product] = true
			}
		}
	}
	if len(in.products) == 0 && len(asked.About) == 0 {
		in.products = x.ofKind(asked.Text, q.terms)
		var stems []string
		for _, c := range q.concepts {
			stems = append(stems, c.stem)
		}
		in.open = len(in.products) == 0 && (x.isLabel(stems) || !x.namesUnknownThing(q))
	}
	for product := range in.products {
		for _, term := range x.products[product] {
			if slices.Contains(q.terms, term) {
				in.naming = append(in.naming, term)
			}
		}
	}
	slices.Sort(in.naming)
	in.naming = slices.DeleteFunc(slices.Compact(in.naming), func(term string) bool { return IsFiller(term) || phrases[term] != 0 })
	return in
}

func (x *Index) isLabel(terms []string) bool {
	return len(terms) > 0 && slices.ContainsFunc(x.postings[terms[0]], func(p posting) bool {
		return slices.ContainsFunc(x.entries[p.passage].labels, func(label []string) bool { return slices.Equal(label, terms) })
	})
}

var variantSuffix = regexp.MustCompile(`(?s)(?:,| - | – | \().*`)

func aboutTerms(about string) []string {
	terms := slices.DeleteFunc(words.Terms(variantSuffix.ReplaceAllString(about, "")), words.IsStop)
	return terms[:min(len(terms), maxQuestionWords)]
}

// sameProduct reports whether a title or a kind means the named product. "Ridge Tent Footprint"
// does not mean the Ridge Tent, nor "Ridge Pro Tent".
func sameProduct(about, name []string) bool {
	if len(about) == 0 {
		return false
	}
	if containsAll(name, about) {
		return true
	}
	if len(name) == 1 && about[0] == name[0] {
		return !slices.ContainsFunc(about, func(term string) bool { return otherProduct[term] })
	}
	for at := range about {
		if len(about)-at >= len(name) && slices.Equal(about[at:at+len(name)], name) {
			lacksKind := len(name) == 1 || words.IsNumber(name[len(name)-1])
			return at+len(name) == len(about) || lacksKind && at+len(name) == len(about)-1
		}
	}
	return false
}

func containsAll(all, some []string) bool {
	return !slices.ContainsFunc(some, func(term string) bool { return !slices.Contains(all, term) })
}

// namedIn returns the products that a question calls by name, in full or by their first word.
func (x *Index) namedIn(terms []string) map[string]bool {
	kinds := map[string]bool{}
	for _, name := range x.products {
		kinds[name[len(name)-1]] = !words.IsNumber(name[len(name)-1])
	}
	lengths, longest := map[string]int{}, map[int]int{}
	for product, name := range x.products {
		at := slices.Index(terms, name[0])
		if at < 0 {
			continue
		}
		length := 1
		for at+length < len(terms) && slices.Contains(name, terms[at+length]) {
			length++
		}
		// "Alpine stove" is not the Alpine Explorer Tent, nor "Ridge 3" the Ridge 2.
		if end := at + length; end < len(terms) && (otherProduct[terms[end]] || length < len(name) && (kinds[terms[end]] || x.isModel(terms[end]))) {
			continue
		}
		lengths[product], longest[at] = length, max(longest[at], length)
	}
	named := map[string]bool{}
	for product, length := range lengths {
		if length == longest[slices.Index(terms, x.products[product][0])] {
			named[product] = true
		}
	}
	return named
}

// isModel reports whether a term could be the rest of some other product's name.
func (x *Index) isModel(term string) bool {
	return words.IsNumber(term) || !IsFiller(term) && !x.known.stems[term]
}

// ofKind returns the products of a kind that the question mentions, as in "my tent", unless a
// name stands before it, as in "the Zephyr tent".
func (x *Index) ofKind(text string, terms []string) map[string]bool {
	found := map[string]bool{}
	for product, name := range x.products {
		at := slices.Index(terms, name[len(name)-1])
		if at >= 0 && at+1 < len(terms) && otherProduct[terms[at+1]] {
			continue
		}
		for at > 0 && slices.Contains(name, terms[at-1]) {
			at--
		}
		if at == 0 || at > 0 && (IsFiller(terms[at-1]) || x.known.stems[terms[at-1]] && !x.isName(text, terms[at-1])) {
			found[product] = true
		}
	}
	return found
}

// isName reports whether a term is a number, is capitalised in text, or begins a product's name.
func (x *Index) isName(text, term string) bool {
	for _, name := range x.products {
		if name[0] == term {
			return true
		}
	}
	for n, word := range strings.Fields(text) {
		if n > 0 && word != strings.ToLower(word) && slices.Contains(words.Terms(word), term) {
			return true
		}
	}
	return words.IsNumber(term)
}

// namesUnknownThing reports whether a question that matched no product may yet be about one:
// it has a word beyond its topics that is not the common talk of the documents.
func (x *Index) namesUnknownThing(q question) bool {
	for _, c := range q.concepts {
		if c.topics == 0 && c.related == nil && !words.IsNumber(c.stem) && x.productsWith(c.stem)*2 <= len(x.products) {
			return true
		}
		for _, name := range x.products {
			if slices.Contains(name, c.stem) {
				return true
			}
		}
	}
	return false
}

func (x *Index) productsWith(stem string) int {
	products := map[string]bool{}
	for _, p := range x.postings[stem] {
		products[x.entries[p.passage].Product] = true
	}
	return len(products)
}
