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

var (
	// paperwork are the words of a title that are no part of a product's name.
	paperwork = stemSet(`policy information info product item number manual guide user owner instructions datasheet data sheet
		specifications specs technical features faq faqs frequently asked questions terms conditions limited lifetime general
		help customer service support quick start handbook overview introduction card booklet safety year coverage claim process`)
	manualWords = stemSet("manual datasheet specifications specs features assembly contents handbook troubleshooting")
	// businessWords end the name of a shop, not of a product.
	businessWords = stemSet("shop store company co inc ltd llc outfitters outdoors goods supply team website site app program club")
)

// ofProducts are the topics on which a product may have a document of its own.
const ofProducts = Warranty | Care | Setup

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
		if TopicsIn(all[start].Document)&^ofProducts != 0 {
			titled[nameIn(all[start].Document)]++
		}
	}
	makers, shops := makersOf(documents), shopNames(all)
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
				document[i].Product = product
			}
			if name := productOfSection(document[i : i+1]); document[i].Product == "" && !shops[name] {
				document[i].Product = name
			}
		}
	}
	return all
}

// shopNames finds the names in headings such as "Fell Gear Shipping", which no product has.
func shopNames(all []shop.Passage) map[string]bool {
	names := map[string]bool{}
	for _, p := range all {
		for _, heading := range []string{p.Document, LastHeading(p.Section)} {
			if readHeading(heading).topics&(Shipping|Privacy) != 0 {
				names[nameIn(heading)] = true
			}
		}
	}
	return names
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
	title := termsOf(document[0].Document)
	isManual := func(stem string) bool { return manualWords[stem] }
	// A page on returns is the shop's, though it may have a section of "Featured styles".
	manual := slices.ContainsFunc(title, isManual) || TopicsOf(title)&^ofProducts == 0 &&
		slices.ContainsFunc(document, func(p shop.Passage) bool { return slices.ContainsFunc(termsOf(p.Section), isManual) })
	name := nameIn(document[0].Document)
	if name == "" && manual && document[0].Section == "" {
		line, _, _ := strings.Cut(strings.TrimSpace(document[0].Text), "\n")
		if name = nameIn(line); !strings.HasPrefix(line, name) || !strings.Contains(name, " ") {
			return ""
		}
	}
	ownTerms := TopicsOf(title)&ofProducts != 0 && strings.Contains(name, " ") && !strings.HasSuffix(name, "s")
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
		if strings.Contains(name, " ") && !isPlaceName(name) && (calledThe(name, section) || coined && TopicsIn(section[0].Document+" "+section[0].Section)&(Warranty|Care) != 0) {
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
			next := termsOf(after[:min(len(after), 30)])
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

// statedTerm is the "Two (2) Year" of a warranty's title, which would pass for a model number.
var statedTerm = regexp.MustCompile(`(?i)\b(?:\w+ \(\d+\)|\d+|one|two|three|five|ten)[ -](?:year|month|day)s?\b`)

// nameIn returns the first run of capitalised words in a title that is not paperwork.
func nameIn(title string) string {
	var name []string
	for word := range strings.FieldsSeq(statedTerm.ReplaceAllString(title, "year")) {
		bare := strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		terms := termsOf(bare)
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
