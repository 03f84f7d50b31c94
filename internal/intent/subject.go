package intent

import (
	"slices"
	"strings"
	"unicode"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/intent/phrase"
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
	waterproof washable durable comfortable worn wear wore bought ordered outside when where who why sleep sleeps keep keeps
	indoors outdoors box reviews say temperature temperatures rated rating rate rates prize mrp types variants models range snapped broke broken fade shrink peel`)

func onlyAsks(word string) bool {
	return notSubject[word] || filler[word] || joiners[word] || words.IsStop(word)
}

// isAskedOf finds the quality that follows a name in "is the Hero Hoodie cotton?".
func isAskedOf(word, before string) bool {
	return lexicon.Is(words.Stem(word), lexicon.Feature) && !namesGoods(word) && namesGoods(before)
}

var ownOrAny = set(`my our a an any`)

// subject finds the product that a question is about. It is named if the shopper seems to mean
// one product of the shop's, rather than a kind or their own.
func subject(typed string) (name string, named bool) {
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
		if word == "" || onlyAsks(word) || len(run) > 0 && isAskedOf(word, run[len(run)-1]) {
			flush()
			if before != "in" || word != "a" && word != "an" { // "in a damp room" is where the product is used
				before = word
			}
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
	comparing = phrase.New(`compare/comparison/difference/differences/versus/vs/better, different between/from`)
	versus    = phrase.New(`and/or/with/to/versus/vs/than/against/from`)
)

// sides returns the search words for each product in a comparison, or nil if it does not name two
// to four. In "the Alder and Birch boots", the last word goes with both.
func sides(text string) []string {
	var named []string
	add := func(side string) {
		comparing.Cut(&side)
		if found := readQuery(side).Words; !namesNothing(found) {
			named = append(named, found)
		}
	}
	done := 0
	for m := range versus.All(text) {
		add(text[done:m.Start])
		done = m.End
	}
	add(text[done:])
	if len(named) < 2 || len(named) > 4 {
		return nil
	}
	_, kind, _ := strings.Cut(named[len(named)-1], " ")
	for i, side := range named {
		if namesGoods(kind) && !strings.Contains(side, " ") && !lexicon.Is(words.Stem(side), lexicon.Kind) {
			named[i] += " " + kind
		}
	}
	return named
}

var (
	choosing = phrase.New(`^which/what, ^which/what of the/your`)
	verb     = phrase.New(`is/are/has/have/hold/holds/weigh/weighs/last/lasts/work/works/keep/keeps/fit/fits/sleep/sleeps/come/comes/offer/offers/would/will/can/should`)
	purpose  = phrase.New(`for`)
)

var (
	particular = phrase.New(`^the/this/it _`)
	best       = phrase.New(`^the best/most/least/better/cheapest/cheaper/right/top`)
)

// ofNamed tells "what temperatures is [the Lark rated for]" from "what tent is [the best]".
func ofNamed(afterVerb string) bool {
	next := tokens(afterVerb)
	return particular.In(afterVerb) && !best.In(afterVerb) && !strings.HasSuffix(next[min(1, len(next)-1)], "est")
}

// chosenAmong finds "which tent is the most waterproof?", and returns the kind with its purpose.
func chosenAmong(text string) (kind string, ok bool) {
	opening, ok := choosing.At(text, 0)
	if !ok {
		return "", false
	}
	rest := text[opening.End:]
	asked, ok := verb.Find(rest)
	if kind = rest[:asked.Start]; !ok || len(tokens(kind)) > 4 || namesNothing(searchWords(kind)) || aboutFacts.In(kind) || ofNamed(rest[asked.End:]) {
		return "", false
	}
	if m, ok := purpose.Find(rest[asked.End:]); ok {
		kind += rest[asked.End+m.Start:]
	}
	return kind, true
}
