package grounding

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
)

// class is a set of the kinds of word that english/words.txt lists under its headings.
type class uint32

const (
	function class = 1 << iota // holds a sentence together, and may have a capital
	plain                      // tells no fact from another
	common                     // plain, unless the evidence uses it
	negator
	verb
	determiner
	pronoun
	person
	topic     // what a policy is about
	way       // of shipping
	tier      // of customers; in a phrase, only a word that is used as one
	state     // of goods: worn, faulty, on sale
	requisite // what a return may need: tags, a receipt
	perk      // a term of sale that silence does not grant
	harm      // what a warranty may leave out
	quality   // what a product is only if the catalog says so
	size
	place
	goods
	tierName // a word that may be used as a tier
	group    // a word that is a tier wherever it stands: students
	rank     // what follows a tier's name: members, plan, pass
	numeric  // a figure
)

var classNames = map[string]class{
	"function": function, "plain": plain, "common": common, "negator": negator, "verb": verb, "determiner": determiner, "pronoun": pronoun, "person": person,
	"topic": topic, "way": way, "tier": tierName, "state": state, "requisite": requisite, "perk": perk, "harm": harm, "quality": quality,
	"size": size, "place": place, "goods": goods, "rank": rank, "group": group, "figure": numeric,
}

//go:embed english/words.txt
var wordList string

// dictionary gives words their senses, and senses their classes and wider kinds.
type dictionary struct {
	byWord, byStem map[string]string
	classes        map[string]class
	wider          map[string]terms
	// families are the senses that have narrower kinds.
	families terms
	// placeNames are lines for phrases.txt that make one word of "Los Angeles".
	placeNames []string
}

var english = sync.OnceValue(func() *dictionary {
	d := &dictionary{byWord: map[string]string{}, byStem: map[string]string{}, classes: map[string]class{}, wider: map[string]terms{}}
	var current class
	for _, line := range entries(wordList) {
		if heading, ok := strings.CutPrefix(line, "["); ok {
			current = 0
			for name := range strings.FieldsSeq(strings.TrimSuffix(heading, "]")) {
				current |= classNames[name]
			}
		} else {
			d.addLine(line, current)
		}
	}
	d.addPlaces()
	return d
})

// entries returns the lines of a word list that are neither empty nor comments.
func entries(list string) []string {
	return slices.DeleteFunc(strings.Split(list, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" || line[0] == '#' })
}

func (d *dictionary) addLine(line string, c class) {
	if first, same, ok := strings.Cut(line, ":"); ok {
		sense := d.add(first, "", c)
		for word := range strings.FieldsSeq(same) {
			d.add(word, sense, 0)
		}
		return
	}
	left, narrow, _ := strings.Cut(line, ">")
	var wide terms
	for word := range strings.FieldsSeq(left) {
		sense := d.add(word, "", c)
		wide = wide.with(sense).with(d.wider[sense]...)
	}
	for word := range strings.FieldsSeq(narrow) {
		sense := d.add(word, "", c)
		d.wider[sense] = d.wider[sense].with(wide...)
		d.families = d.families.with(wide...)
	}
}

// add lists a word under a sense, or as its own, and returns the sense that it has.
func (d *dictionary) add(word, sense string, c class) string {
	word, exact := strings.CutPrefix(word, "=")
	if d.byWord[word] == "" {
		if sense == "" {
			sense = word
		}
		d.byWord[word] = sense
		if !exact {
			if stem := words.Stem(word); d.byStem[stem] == "" {
				d.byStem[stem] = sense
			}
		}
	}
	d.classes[d.byWord[word]] |= c
	return d.byWord[word]
}

// senseLength cuts the stem of an unlisted word, so that "pregnant" meets "pregnancy".
const senseLength = 7

// lookUp returns the token of a word that is already folded.
var lookUp = passages.Remembered(1<<13, func(word string) token {
	t, d := token{word: word, stem: word, sense: word}, english()
	if !isWord(word) {
		return t
	}
	t.stem = words.Stem(word)
	if t.sense = d.byWord[word]; t.sense == "" {
		t.sense = d.byStem[t.stem]
	}
	if d.byWord[word] == "" && d.classes[t.sense] == plain && strings.HasSuffix(word, "ings") {
		t.sense = word // fittings are things, though to fit is a plain word
	}
	if t.class = d.classes[t.sense]; t.sense == "" {
		t.sense = t.stem[:min(len(t.stem), senseLength)]
	}
	return t
})
