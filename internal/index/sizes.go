package index

import (
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
)

const inchesInFoot = 12

// writeInDigits reads "five gallon" as "5 gal".
func (ix *Index) writeInDigits(r *reading) {
	for i := 0; i+1 < len(r.tokens); i++ {
		same := lexicon.Synonyms(r.tokens[i].term)
		if len(same) == 0 || !words.IsNumber(same[0]) || words.IsNumber(r.tokens[i].word) || words.IsStop(r.tokens[i+1].word) {
			continue
		}
		if written := ix.tokenize(same[0] + " " + r.tokens[i+1].word); len(written) == 2 && ix.terms[measureAt(written, 1)] != nil {
			written[0].gap, written[1].gap = r.tokens[i].gap, r.tokens[i+1].gap
			copy(r.tokens[i:], written)
		}
	}
}

// partFractions undoes scan's reading of "4x8 1/2 plywood" where the catalog has 4 x 8, and no 4 x 8 1/2.
func (ix *Index) partFractions(r *reading) {
	for i := 0; i < len(r.tokens); i++ {
		t := r.tokens[i]
		whole, fraction, mixed := strings.Cut(t.word, " ")
		if mixed && ix.readsBetterParted(r.tokens, i, whole) {
			r.tokens = slices.Replace(r.tokens, i, i+1, token{whole, whole, t.gap}, token{fraction, ix.termOf(fraction), words.Pause})
		}
	}
}

func (ix *Index) readsBetterParted(tokens []token, i int, whole string) bool {
	before := -1
	if i > 0 {
		before = numberBeforeX(tokens, i-1)
	}
	if before < 0 { // as in "schedule 40 3/4 in"
		return ix.terms[tokens[i].term] == nil && len(whole) > 1
	}
	return ix.terms[measureAt(tokens, i-1)] == nil && ix.terms[tokens[before].term+" x "+whole] != nil
}

// addSizeForms lets a unit or an "x" stand for its whole measure, however the catalog writes it:
// "8 ft" as "96 in.", and "4x8" as "8 ft. x 4 ft." or "48 in. x 96 in.". It reports whether the
// catalog has the measure.
func (ix *Index) addSizeForms(r *reading, i int) bool {
	own := measureAt(r.tokens, i)
	if own == "" {
		return false
	}
	var s slot
	s.add(1, ix.terms[own])
	// converted adds a measure in other units, which then also stands for the numbers in it.
	converted := func(measure string, numbers ...int) {
		s.add(conversionTrust, ix.terms[measure])
		for _, at := range numbers {
			r.slots[at].add(conversionTrust, ix.terms[measure])
		}
	}
	value := func(at int) float64 {
		number, _ := strconv.ParseFloat(r.tokens[at].term, 64) // "12/2" gives 0, which no measure has
		return number
	}
	inInches := func(at int) string { return numberTerm(value(at) * inchesInFoot) }
	switch before := numberBeforeX(r.tokens, i); {
	case before > 1 && numberBeforeX(r.tokens, before-1) >= 0 && value(numberBeforeX(r.tokens, before-1)) >= 1: // "2x4x8"
		converted(r.tokens[before].term+" x "+inInches(i+1), i+1)
	case before >= 0:
		if len(s.forms) == 0 {
			s.add(conversionTrust, ix.terms[r.tokens[i+1].term+" x "+r.tokens[before].term])
		}
		// A 4x8 is a sheet in feet, but a 2x4 is in inches.
		if unit := r.tokens[before+1].word; unit == "ft" || unit == "x" && value(before) >= 3 {
			converted(inInches(before)+" x "+inInches(i+1), before, i+1)
		}
	case r.tokens[i].word == "ft":
		converted(inInches(i-1)+" inch", i-1)
	case r.tokens[i].word == "inch":
		converted(numberTerm(value(i-1)/inchesInFoot)+" ft", i-1)
	}
	if len(s.forms) > 0 {
		r.slots[i].forms = s.forms
	}
	return len(s.forms) > 0
}

// addPairForms lets "12/2" and "12-2" meet each other.
func (ix *Index) addPairForms(r *reading, i int) {
	t := r.tokens[i]
	if first, second, found := strings.Cut(t.term, "/"); found {
		r.slots[i].add(conversionTrust, ix.terms[first], ix.terms[second])
	} else if i > 0 && t.gap <= words.Space && words.IsNumber(t.word) && words.IsNumber(r.tokens[i-1].word) {
		both := ix.terms[ix.termOf(r.tokens[i-1].word+"/"+t.word)]
		r.slots[i-1].add(conversionTrust, both)
		r.slots[i].add(conversionTrust, both)
	}
}
