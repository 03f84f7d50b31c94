package passages

import (
	"regexp"
	"slices"
	"strings"
)

// statement is what a sentence or a heading speaks of.
type statement struct {
	// subject is the first of its topics. Both may hold a place, until they are settled.
	topics, subject Topics
	points          pointSet
}

func statementOf(text string, terms []string) statement {
	s := statement{points: pointsTold(text, terms)}
	for len(terms) > 0 {
		found, length := subjects.at(terms)
		if s.subject == 0 {
			s.subject = found &^ (idiom | place)
		}
		s.topics, terms = s.topics|found&^idiom, terms[length:]
	}
	return s
}

func (s statement) and(other statement) statement {
	if s.subject == 0 {
		s.subject = other.subject
	}
	return statement{s.topics | other.topics, s.subject, s.points | other.points}
}

// under gives a statement that names no topic those of its heading.
func (s statement) under(headed Topics) statement {
	if s.topics&^(mentionedInPassing&^Damage|Contact) == 0 || s.topics&place != 0 {
		s.topics |= headed
	}
	// A rate table says no more than "$6", while a sum in a rule on returns may be any.
	if s.topics = s.topics.settled(); s.points&amount != 0 && s.topics&sendingBack == 0 {
		s.points |= cost
	}
	return s
}

// phrase is a piece of a document, read.
type phrase struct {
	statement
	// terms are sorted, and distinct.
	terms     []string
	hasFigure bool
}

func phraseOf(text string, terms []string) phrase {
	p := phrase{statement: statementOf(text, terms), hasFigure: strings.ContainsAny(text, "0123456789")}
	slices.Sort(terms)
	p.terms = slices.Compact(terms)
	return p
}

func (p phrase) has(stem string) bool {
	_, found := slices.BinarySearch(p.terms, stem)
	return found
}

func (p phrase) with(other phrase) phrase {
	terms := slices.Concat(p.terms, other.terms)
	slices.Sort(terms)
	return phrase{p.and(other.statement), slices.Compact(terms), p.hasFigure || other.hasFigure}
}

var readHeading = Remembered(1<<10, func(text string) phrase { return phraseOf(text, termsOf(text)) })

type sentence struct {
	phrase
	text string
	// restricts marks a condition or an exception, and leansBack one that needs the sentence before it.
	restricts, leansBack bool
}

// paragraph is a Block, read. Its phrase is of the whole, with the lead.
type paragraph struct {
	phrase
	lead, label string
	leadPhrase  phrase
	sentences   []sentence
	// qualifies marks a paragraph that limits the one before it.
	qualifies bool
}

// mark returns the sign that a footnote begins with, or "" for another paragraph.
func (p *paragraph) mark() string {
	for _, mark := range []string{"*", "†"} {
		if strings.HasPrefix(p.sentences[0].text, mark) {
			return mark
		}
	}
	return ""
}

func (p *paragraph) isStep() bool { return strings.HasPrefix(p.lead, "Step ") }

// reading is a passage's text, made ready to quote from.
type reading struct {
	statement
	paragraphs []paragraph
	known      vocabulary
	home       countryID
}

var (
	restricts = NewPattern(`\b(?:except|exception|exclud\w+|unless|however|but|only|not|no|never|cannot|non-\w+|must|should|provided|final|fees?|void|members?|otherwise|after|responsible|pays?|minus|less)\b|n['’]t\b`)
	leansBack = regexp.MustCompile(`^(?:It|Its|They|This|That|These|Those|Otherwise|However|But|After that|Then|Yes|No)\b`)
	pleasant  = regexp.MustCompile(`(?i)^(?:thank you|thanks|we hope|we want you|we are confident|please read|please review|we appreciate|we strive|enjoy your|sincerely|last updated|this (?:section|page|guide) (?:provides|describes|explains|outlines)|please refer to the (?:accompanying|user manual))`)
	qualifies = regexp.MustCompile(`(?i)^\W*(?:except|however|but|note|please note|this (?:does not|doesn't|excludes))\b`)
)

var readText = Remembered(1<<10, func(text string) reading {
	r := reading{known: newVocabulary(), home: homeOf(text)}
	for _, block := range Blocks(text) {
		p := paragraph{label: block.Label, qualifies: qualifies.MatchString(block.Sentences[0])}
		if !pleasant.MatchString(block.Lead) {
			p.lead, p.leadPhrase = block.Lead, phraseOf(block.Lead, r.known.terms(block.Lead))
		}
		p.phrase = p.leadPhrase
		for _, text := range block.Sentences {
			s := sentence{phraseOf(text, r.known.terms(text)), text, restricts.MatchString(strings.ToLower(text)), leansBack.MatchString(text)}
			if s.points&(period|amount) != 0 || !pleasant.MatchString(text) {
				p.sentences, p.phrase = append(p.sentences, s), p.with(s.phrase)
			}
		}
		if len(p.sentences) > 0 {
			r.paragraphs, r.statement = append(r.paragraphs, p), r.and(p.statement)
		}
	}
	return r
})
