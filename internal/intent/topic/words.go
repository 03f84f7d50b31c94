package topic

import (
	_ "embed" // for the classes
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/internal/words"
)

//go:embed classes.txt
var classTable string

// class is a set of words of like meaning.
type class struct {
	name, section string
}

// The sections of the table.
const (
	// grammar has the words that make a sentence of a phrase.
	grammar = "grammar"
	// links has those that a product's name may have too.
	links = "links"
	// cues has those that say what is wanted.
	cues = "cues"
	// hints has those that do so only in company.
	hints = "hints"
)

func (c class) tells() bool { return c.section == cues || c.section == hints }

var thing = class{name: "thing"}

// vocabulary is the class table, ready for use.
type vocabulary struct {
	classes []class
	phrases *phrase.Set
	byStem  map[string]class
	speller *phrase.Speller
}

var known = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{byStem: map[string]class{}}
	var section string
	var groups []string
	spelled := map[bool][]string{} // by whether they tell a topic
	for line := range strings.Lines(classTable) {
		name, list, isClass := strings.Cut(strings.TrimSpace(line), ": ")
		switch {
		case strings.HasPrefix(name, "["):
			section = strings.Trim(name, "[]")
		case !isClass || strings.HasPrefix(name, "#"):
		case name == thing.name:
			v.classes, groups = append(v.classes, thing), append(groups, list)
		default:
			c := class{name, section}
			v.classes, groups = append(v.classes, c), append(groups, list)
			spelled[c.tells()] = append(spelled[c.tells()], strings.FieldsFunc(list, func(r rune) bool { return !unicode.IsLetter(r) })...)
			v.addStems(c, list)
		}
	}
	v.phrases, v.speller = phrase.New(groups...), phrase.NewSpeller(spelled[true], spelled[false])
	return v
})

func (v *vocabulary) addStems(c class, list string) {
	for word := range strings.SplitSeq(list, ", ") {
		if stem := words.Stem(word); len(word) > 3 && !strings.Contains(word, " ") && v.byStem[stem] == (class{}) {
			v.byStem[stem] = c
		}
	}
}

// Mend repairs slips in the words that tell a text's topic, and leaves the rest as it was typed.
func Mend(text string) string { return phrase.Rewrite(text, known().speller.Mend) }

// TellsOfFault reports whether a text says, in any words, that a thing is broken.
func TellsOfFault(text string) bool {
	return slices.ContainsFunc(known().tokens(text), func(t token) bool { return t.name == "broken" })
}

// token is a word or a phrase of a text, with its class. Things have no text, and a run of
// them is one token, so that what is learnt of a sentence's form holds for any goods.
type token struct {
	class
	text string
}

// mostTokens is how much of a text is weighed.
const mostTokens = 60

func (v *vocabulary) tokens(text string) (found []token) {
	add := func(t token) {
		if t.class != thing || len(found) == 0 || found[len(found)-1].class != thing {
			found = append(found, t)
		}
	}
	for start, end := phrase.Word(text, 0); start < end && len(found) < mostTokens; start, end = phrase.Word(text, end) {
		t := token{class: thing}
		if m, ok := v.phrases.At(text, start); ok {
			t, end = token{v.classes[m.Group], text[start:m.End]}, m.End
		} else if strings.ContainsAny(text[start:end], "0123456789") {
			t.section = hints
			t.name, end = numberAt(text, start, end)
		} else if c, ok := v.inflected(text[start:end]); ok {
			t = token{c, text[start:end]}
		}
		if strings.HasPrefix(text[end:], "@") {
			t = token{class: class{"mailbox", cues}}
			end += len(strings.Fields(text[end:])[0])
		}
		if t.class == thing {
			t.text = ""
		}
		add(t)
	}
	return found
}

func (v *vocabulary) inflected(word string) (c class, ok bool) {
	if strings.HasSuffix(word, "s") || strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ing") {
		c, ok = v.byStem[passages.Stem(word)]
	}
	return c, ok && (c.section != grammar || lexicon.IsEnglish(word)) // "doning" is a slip, and no form of "done"
}

// phoneDigits is the length of a telephone number, or of a long order number.
const phoneDigits = 10

// numberAt names the shape of a word with a digit in it, and returns where the number ends.
func numberAt(text string, start, end int) (shape string, reach int) {
	run := text[start : len(text)-len(strings.TrimLeft(text[start:], "0123456789- "))]
	count, word := digitsIn(text[start:end]), text[start:end]
	switch before := strings.TrimSuffix(text[:start], " "); {
	case count < len(word) && count > 3 && !strings.Contains(word, "x"):
		return "code with letters", end
	case digitsIn(run) >= phoneDigits:
		return "long number", start + len(run)
	case strings.HasPrefix(strings.TrimPrefix(text[end:], " "), "%"):
		return "percentage", end
	case strings.HasSuffix(before, "$"), strings.HasSuffix(before, "€"), strings.HasSuffix(before, "£"), strings.HasSuffix(before, "₹"):
		return "sum", end
	case strings.HasSuffix(before, "#") && count > 2, count > 6:
		return "reference", end
	case count >= 5 && !strings.Contains(word, "x"):
		return "five or six digits", end
	case count < len(word):
		return "figure with letters", end
	}
	return "figure", end
}

func digitsIn(text string) (count int) {
	for i := range len(text) {
		if '0' <= text[i] && text[i] <= '9' {
			count++
		}
	}
	return count
}
