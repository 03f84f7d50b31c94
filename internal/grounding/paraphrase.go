package grounding

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed english/phrases.txt
var phraseList string

// maxGap is how many words a pattern's ~ may pass over.
const maxGap = 4

// paraphrase reads the words that match a pattern as other words.
type paraphrase struct {
	pattern []element
	reading phrase
}

// element is one place in a pattern. It matches a token of its senses, words or classes.
type element struct {
	senses, words, stems, opens    terms
	class                          class
	optional, kept, gap, from, end bool
}

// phrasebook holds the paraphrases of each stage by the sense that they begin with. Those that begin
// with a class of words are under "" too, and classes has those classes.
type phrasebook struct {
	stages  int
	classes class
	bySense map[string][][]*paraphrase
}

func (b *phrasebook) add(p *paraphrase) {
	senses, classes := p.openings()
	b.classes |= classes
	if classes != 0 {
		senses = senses.with("")
	}
	for _, sense := range senses {
		byStage := b.bySense[sense]
		byStage = append(byStage, make([][]*paraphrase, b.stages-len(byStage))...)
		byStage[b.stages-1] = append(byStage[b.stages-1], p)
		b.bySense[sense] = byStage
	}
}

var markNames = map[string]string{"COMMA": ",", "DASH": "—", "PLUS": "+"}

var phrases = sync.OnceValue(func() *phrasebook {
	book := &phrasebook{bySense: map[string][][]*paraphrase{}}
	for _, line := range slices.Concat(entries(phraseList), english().placeNames) {
		if line[0] == '[' {
			book.stages++
			continue
		}
		left, patterns, _ := strings.Cut(line, ": ")
		var reading phrase
		for word := range strings.FieldsSeq(strings.TrimPrefix(left, "-")) {
			reading = append(reading, listed(word))
		}
		for pattern := range strings.SplitSeq(patterns, ", ") {
			p := &paraphrase{reading: reading}
			for field := range strings.FieldsSeq(pattern) {
				p.pattern = append(p.pattern, readElement(field))
			}
			book.add(p)
		}
	}
	return book
})

func listed(word string) token {
	if mark, ok := markNames[word]; ok {
		word = mark
	}
	return lookUp(word)
}

func readElement(field string) (e element) {
	field, e.optional = strings.CutSuffix(field, "?")
	field, e.kept = strings.CutPrefix(field, "+")
	for choice := range strings.SplitSeq(field, "|") {
		switch choice[0] {
		case '~':
			e.gap = true
		case '^':
			e.from = true
		case '$':
			e.end = true
		case '<':
			e.class |= classNames[strings.Trim(choice, "<>")]
		case '=':
			e.words, e.opens = append(e.words, choice[1:]), e.opens.with(listed(choice[1:]).sense)
		default:
			if t := listed(choice); t.sense == t.word || t.class == 0 {
				e.senses = append(e.senses, t.sense)
			} else {
				e.stems = append(e.stems, t.stem)
			}
			e.opens = e.opens.with(listed(choice).sense)
		}
	}
	return e
}

// openings returns the senses and the classes that a match may begin with.
func (p *paraphrase) openings() (senses terms, classes class) {
	for _, e := range p.pattern {
		classes |= e.class
		if senses = senses.with(e.opens...); !e.optional && !e.from {
			break
		}
	}
	return senses, classes
}

func (e *element) matches(t *token) bool {
	return t.class&e.class != 0 || e.senses.has(t.sense) || e.words.has(t.word) || e.stems.has(t.stem)
}

// match returns where a pattern that starts at i ends, or -1, and the tokens that it keeps.
func (p phrase) match(pattern []element, i int) (end int, kept phrase) {
	if len(pattern) == 0 {
		return i, nil
	}
	e, rest := &pattern[0], pattern[1:]
	switch {
	case e.gap:
		for j := i; j <= min(i+maxGap, len(p)) && (j == i || p[j-1].canBePassed()); j++ {
			if end, kept = p.match(rest, j); end >= 0 {
				return end, slices.Concat(p[i:j], kept)
			}
		}
		return -1, nil
	case i < len(p) && e.matches(&p[i]):
		if end, kept = p.match(rest, i+1); end >= 0 {
			if e.kept || p[i].is(e.class|numeric) || p[i].products != nil {
				kept = slices.Concat(p[i:i+1], kept)
			}
			return end, kept
		}
	}
	if e.optional || e.from && i == 0 || e.end && (i == len(p) || p.means(i, ".", "!", "?")) {
		return p.match(rest, i)
	}
	return -1, nil
}

func (t token) canBePassed() bool {
	return joints[t.sense] == 0 && roles[t.sense] == asserted && !t.is(negator)
}

// paraphrased rewrites a phrase, in place, in the few words that the checks are written in.
func (p phrase) paraphrased() phrase {
	book := phrases()
	// opened holds, for each token, the paraphrases that begin with it.
	opened := func(words phrase) [][][]*paraphrase {
		all := make([][][]*paraphrase, len(words))
		for i := range words {
			all[i] = book.bySense[words[i].sense]
		}
		return all
	}
	candidates, ofClasses := opened(p), book.bySense[""]
	for stage := range book.stages {
		for i := 0; i < len(p); {
			var ofClass [][]*paraphrase
			if p[i].class&book.classes != 0 {
				ofClass = ofClasses
			}
			best, longest, kept := p.longestAt(i, stage, candidates[i], ofClass)
			if best == nil {
				i++
				continue
			}
			reading := slices.Concat(best.reading, kept)
			if at := best.reading.index("_"); at >= 0 {
				reading = slices.Concat(best.reading[:at], kept, best.reading[at+1:])
			}
			p, candidates = slices.Replace(p, i, longest, reading...), slices.Replace(candidates, i, longest, opened(reading)...)
			i += len(reading)
		}
	}
	return p
}

func (p phrase) longestAt(i, stage int, ofSense, ofClasses [][]*paraphrase) (best *paraphrase, longest int, kept phrase) {
	longest = i
	for _, byStage := range [...][][]*paraphrase{ofSense, ofClasses} {
		if stage >= len(byStage) {
			continue
		}
		for _, candidate := range byStage[stage] {
			if end, keeps := p.match(candidate.pattern, i); end > longest {
				best, longest, kept = candidate, end, keeps
			}
		}
	}
	return best, longest, kept
}
