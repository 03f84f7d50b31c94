package passages

import (
	"maps"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"

	"github.com/troupe/troupe/internal/words"
)

const (
	// maxQuestionWords bounds the work for one question.
	maxQuestionWords = 200
	relatedWeight    = 0.45
)

// fillers are the stems with which people ask, as opposed to what they ask about.
var fillers = set(strings.Join(words.Terms(`can cant may might must shall need want like know tell get got give go going
	hi hello hey thanks thank ok okay yes no not dont doesnt isnt wont one ones thing things item product stuff policy policies
	work works happen offer accept allow possible able way much many kind sort info information detail question wonder
	still really actually ever else out up all shop store guy u ur pls let use buy bought explain under around proper
	most more less best right good take make option available rule id ill`), " "))

// IsFiller reports whether a stem says nothing of what a question or a claim is about.
func IsFiller(stem string) bool { return words.IsStop(stem) || fillers[stem] }

// concept is one thing that a question asks about, with the stems that may stand for it.
type concept struct {
	stem    string
	related []string
	topics  Topics
}

// question is a shopper's question, read.
type question struct {
	terms    []string
	concepts []concept
	topics   Topics
	// counts says that it asks for a figure.
	counts bool
}

func readQuestion(text string, known vocabulary) question {
	q := question{counts: asksCount.MatchString(text)}
	for word := range words.Scan(text) {
		if len(q.terms) >= maxQuestionWords {
			break
		}
		q.terms = append(q.terms, known.repair(word)...)
	}
	for i := 0; i < len(q.terms); {
		found, length := phraseAt(q.terms[i:])
		q.topics |= found
		end := i + max(length, 1)
		for _, stem := range q.terms[i:end] {
			seen := slices.ContainsFunc(q.concepts, func(c concept) bool { return c.stem == stem })
			if !seen && !IsFiller(stem) {
				q.concepts = append(q.concepts, concept{stem: stem, related: related[stem], topics: found &^ (idiom | place)})
			}
		}
		i = end
	}
	q.topics = q.topics.settled().narrowed()
	return q
}

// hints returns the fillers of a question with no topic, where "work" or "use" may be the point.
func (q question) hints() []string {
	if q.topics != 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(q.terms))), func(stem string) bool { return !IsFiller(stem) })
}

// vocabulary holds the words of some documents, to mend a question's spelling by.
type vocabulary struct {
	stemOf map[string]string
	stems  map[string]bool
	// byInitial lists the words by their first byte, which people seldom get wrong.
	byInitial map[byte][]string
}

func newVocabulary() vocabulary {
	return vocabulary{maps.Clone(topicWords.stemOf), maps.Clone(topicWords.stems), maps.Clone(topicWords.byInitial)}
}

// topicWords are the words that every vocabulary starts with.
var topicWords = func() vocabulary {
	v := vocabulary{stemOf: map[string]string{}, stems: map[string]bool{}, byInitial: map[byte][]string{}}
	for _, t := range topics {
		v.terms(t.phrases)
	}
	// These are one letter from a topic's word, and no misspelling of it.
	v.terms("shipping shipped returns returned refunds shopping shopped shirt shape short retune wish watch trick truck brake broker")
	for initial, known := range v.byInitial {
		v.byInitial[initial] = slices.Clip(known) // so that no copy appends to it
	}
	return v
}()

// terms is words.Terms, and learns the words. It stems each word once.
func (v vocabulary) terms(text string) []string {
	terms := words.Split(text)
	for i, word := range terms {
		stem, known := v.stemOf[word]
		if !known {
			stem = Stem(word)
			v.stemOf[word], v.stems[stem] = stem, true
			v.byInitial[word[0]] = append(v.byInitial[word[0]], word)
		}
		terms[i] = stem
	}
	return terms
}

// repair returns the stem of a word, of the known word that it misspells, or of the two known
// words that it runs together.
func (v vocabulary) repair(word string) []string {
	stem := Stem(word)
	if v.stems[stem] || len(word) < 5 || len(word) > 30 || words.IsNumber(word) || IsFiller(stem) || related[stem] != nil {
		return []string{stem}
	}
	allowed, best := 1+len(word)/9, ""
	for _, known := range v.byInitial[word[0]] {
		// In a short word, one letter for another is more often another word: boots, boats.
		if gap := len(known) - len(word); gap > allowed || -gap > allowed || gap == 0 && (len(word) < 6 || len(word) == 6 && phrases[v.stemOf[known]] == 0) && !anagrams(word, known) {
			continue
		}
		if distance := edlib.OSADamerauLevenshteinDistance(word, known); distance <= allowed {
			allowed, best = distance-1, known
		}
	}
	if best != "" {
		return []string{v.stemOf[best]}
	}
	for cut := 4; cut <= len(word)-4; cut++ {
		if left, right := v.stemOf[word[:cut]], v.stemOf[word[cut:]]; left != "" && right != "" {
			return []string{left, right}
		}
	}
	return []string{stem}
}

func anagrams(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
