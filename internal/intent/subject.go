package intent

import (
	"slices"
	"strings"
	"unicode"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/internal/words"
)

// notSubject are the words of a question that say what is asked, rather than of what.
var notSubject = set(`can cant may long many much big heavy tall wide warm large proper way best tips instructions
	material materials made fabric weigh weighs weight dimensions measurements spec specs specifications feature features
	capacity brand color colors colour colours size sizes sizing include includes included come comes care wash washing washed
	clean cleaning dry store maintain look after set up assemble install pitch carry use used using work works take takes hold holds fit fits
	warranty warranties guarantee guaranteed cover covers covered coverage period transfer transferred transferable claim policy
	return returns returned returning refund refunds exchange ship ships shipping delivery deliver free fee days day back send time window
	tell know not dont doesnt out before offer run runs true small limited lifetime year years machine tumble suitable safe enough last
	waterproof washable durable comfortable worn wear wore bought ordered outside when where who why sleep sleeps keep keeps`)

var ownOrAny = set(`my our a an any`)

// subject finds the product that a question is about. It is named if the shopper seems to mean
// one product of the shop's, rather than a kind or their own.
func subject(typed string) (phrase string, named bool) {
	var best, run []string
	var bestScore, score int
	var before string
	flush := func() {
		if len(run) > 0 {
			score += 2 * min(len(run), 3)
			if before == "the" || before == "for" || before == "on" || before == "of" || ownOrAny[before] {
				score += 3
			}
			if score >= bestScore {
				best, bestScore = run, score
				named = score >= capitalScore || !ownOrAny[before] && (len(run) > 2 || before == "the" && len(run) > 1)
			}
		}
		run, score = nil, 0
	}
	shouting := strings.ToUpper(typed) == typed
	for i, field := range strings.Fields(typed) {
		word := strings.Join(tokens(plain(field)), "")
		if word == "" || notSubject[word] || filler[word] || joiners[word] || words.IsStop(word) {
			flush()
			before = word
			continue
		}
		if run = append(run, word); i > 0 && !shouting && score == 0 && slices.ContainsFunc([]rune(field), unicode.IsUpper) {
			score = capitalScore
		}
	}
	flush()
	return strings.Join(best[:min(len(best), maxWords)], " "), named
}

// capitalScore makes a capitalised name win over any other phrase.
const capitalScore = 100

var (
	comparing = anywhere(`compare|comparison|differences?|versus|vs|better`)
	versus    = anywhere(`and|or|with|to|versus|vs|than|against`)
)

// sides returns the search words for each product in a comparison, or nil if it does not name two
// to four. In "the Alder and Birch boots", the last word goes with both.
func sides(text string) []string {
	var named []string
	for _, side := range versus().Split(comparing().ReplaceAllStringFunc(text, keepVersus), -1) {
		if found := readQuery(side).Words; !namesNothing(found) {
			named = append(named, found)
		}
	}
	if len(named) < 2 || len(named) > 4 {
		return nil
	}
	_, kind, _ := strings.Cut(named[len(named)-1], " ")
	for i, side := range named {
		if kind != "" && !strings.Contains(side, " ") && !lexicon.Is(words.Stem(side), lexicon.Kind) {
			named[i] += " " + kind
		}
	}
	return named
}

func keepVersus(word string) string { return versus().FindString(word) }

var purpose = pattern.Lazy(`\bfor .*`)

// choosing asks which product of a kind is best at something: "which tent is the most waterproof?"
var choosing = pattern.Lazy(`^\W*(?:which|what) (?:of (?:the|your) )?((?:[\w-]+ ){1,4}?)(?:is|are|has|have|holds?|weighs?|lasts?|works?|keeps?|fits?|sleeps?|comes?|offers?|would|will|can|should)\b(.*)`)

var superlative = anywhere(`most|least|(?:light|heavi|warm|bigg|larg|small|tall|strong|long|short|wid|bright|fast|thick|thinn|tough|soft)est`)

// Ranks reports whether a message asks which product has the most of some quality other than
// price. A list of names does not answer it.
func Ranks(text string) bool {
	text = plain(text)
	m := choosing().FindStringSubmatch(text)
	return m != nil && superlative().MatchString(m[2]) && readQuery(text).Sort == ""
}
