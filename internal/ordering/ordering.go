// Package ordering knows the words in which shoppers order. It does no I/O, so the shop's graph can
// ask it whether a message is worth a task of the orders agent.
package ordering

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// longestOrder is in bytes. A longer message says more than an order does.
const longestOrder = 400

// Kind is what a message does about an order.
type Kind int

// The kinds of message.
const (
	Other Kind = iota
	Opens
	Continues
	Drops
)

const (
	polite = `^(?:(?:ok|okay|yes|yeah|no|great|thanks|thank you|perfect|then|so|and|please|alright|cool|actually|sure|nice|hi|hello|sounds good|looks good|i think|i guess|in that case|fine) )*`
	buy    = `(?:buy|order|purchase)`
	cart   = ` (?:to|in|into) (?:my |the )?(?:shopping )?(?:cart|basket|bag)\b`
	places = `first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth`
)

var (
	// decided takes any object: "I'll take a large".
	decided = regexp.MustCompile(polite + `(?:ill|i will|we will|well) (?:just )?(?:take|have|get|go with|go for|` + buy + `) `)
	// buying takes a particular object, since "I want to buy a tent" is a search.
	buying = regexp.MustCompile(polite + `(?:(?:(?:id|i would) (?:like|love) to|i want to|i wanna|im (?:going|ready) to|(?:can|could|may) (?:i|you)(?: please)?|lets|let me) )?` + buy + ` (?:me )?` +
		`|` + polite + `(?:(?:lets|let me|(?:id|i would) like to|i want to) (?:get|take|go with)|im (?:taking|buying)) `)
	// wanting takes an object that was shown, since "I want the best tent" is a search.
	wanting = regexp.MustCompile(polite + `(?:i want|(?:id|i would) like|give me|get me|(?:can|could|may) i (?:get|have)) `)
	adding  = regexp.MustCompile(polite + `(?:(?:can|could) you (?:please )?)?(?:add|put) (.*?)` + cart)

	particular = regexp.MustCompile(`^(?:(?:a|\d\d?) (?:pairs? |packs? )?of )?(?:the|it|this|that|these|those|them|both|number|` + places + `) |^\d\d? (?:$|\D)`)
	shownOne   = regexp.MustCompile(`^(?:(?:a|\d\d?) (?:pairs? |packs? )?of )?(?:it|this|that|these|those|them|number \d+|(?:the )?(?:` + places + `|last)) `)
	// elsewhere finds what no order says: "I'll take it back", "can I buy it in store?".
	elsewhere = regexp.MustCompile(`\b(?:(?:it|them|this|that|these|those) (?:back|on|to|with|when|if|from|out|off|by|online|later|in (?:store|person|the rain))|a look|(?:the|a) (?:best|refund|return|status|tracking))\b`)
	forWhom   = regexp.MustCompile(`\b(?:for (?:me|us|my \w+)|as a (?:gift|present)) `)
	drops     = regexp.MustCompile(`^(?:(?:no|nope|cancel|cancel it|cancel that|stop|never mind|nevermind|forget it|none|neither|not now|i changed my mind|actually) )+(?:please |thanks |thank you )*$`)
	agrees    = regexp.MustCompile(`^(?:yes|yeah|yep|confirm|go ahead) `)

	pointer = regexp.MustCompile(`\b(?:(` + places + `|last|cheaper|cheapest)|(\d\d?) (?:st|nd|rd|th)|(?:number|option|item) (\d\d?))\b(?: aid\b)?`)
	// preposition keeps the "in" of "10 in brown" from being read as inches.
	preposition = regexp.MustCompile(`(?i)(\d)\s+in\s+(\w)`)
	half        = regexp.MustCompile(`\b(\d+) (?:1/2|and a half)`)
	extraSize   = regexp.MustCompile(`\b(extra extra|xx|2 x|extra|x) ?(l|s|large|small)\b|\b([2-6]) x(l|s)\b|\b(xx?)(large|small)\b`)

	numbers  = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
	spelling = map[string]string{"small": "s", "medium": "m", "med": "m", "large": "l", "lg": "l", "gray": "grey", "colour": "color", "ones": "1", "qty": "quantity"}
	size     = regexp.MustCompile(`^(?:m|x*[sl])$`)
	filler   = strings.Fields(`the a an it this that these those them of in size sized color please thanks thank you and or but then instead
		actually rather make just only pair pairs pack packs piece pieces unit units x quantity yes yeah yep no ok okay sure now too also
		i im am id like want need take wear with us version item option product confirm go ahead both 1`)
)

// Words splits a text as orders compare it: numbers are digits, and "Extra Large" is "xl".
func Words(text string) []string {
	list := words.Split(preposition.ReplaceAllString(strings.ReplaceAll(text, "#", " number "), "$1, in $2"))
	for i, word := range list {
		if n := slices.Index(numbers, word); n >= 0 {
			list[i] = strconv.Itoa(n)
		}
	}
	joined := half.ReplaceAllString(strings.Join(list, " "), "$1.5")
	list = strings.Fields(extraSize.ReplaceAllStringFunc(joined, letterSize))
	for i, word := range list {
		if usual, ok := spelling[word]; ok {
			list[i] = usual
		}
	}
	return list
}

func letterSize(phrase string) string {
	m := extraSize.FindStringSubmatch(phrase)
	extras := strings.Count(phrase, "x")
	if phrase[0] >= '2' && phrase[0] <= '6' {
		if m[2] == "large" || m[2] == "small" {
			return phrase // "2 x large" is two of them
		}
		extras = int(phrase[0] - '0')
	}
	return strings.Repeat("x", extras) + (m[2] + m[4] + m[6])[:1]
}

// IsFiller reports whether a word from Words says nothing about a product.
func IsFiller(word string) bool { return slices.Contains(filler, word) }

// IsOption reports whether a word from Words is a size, a colour or a number, in any shop.
func IsOption(word string) bool {
	return size.MatchString(word) || words.IsNumber(word) || lexicon.Is(words.Stem(word), lexicon.Color)
}

// Read says what a message does, and returns its words without those that say "I'll take".
func Read(wish shop.Wish) (Kind, []string) {
	if len(wish.Text) > longestOrder {
		return Other, nil
	}
	text := forWhom.ReplaceAllString(strings.Join(Words(wish.Text), " ")+" ", "")
	if object, ok := opening(text, len(wish.Shown) > 0); ok && !elsewhere.MatchString(object) {
		return Opens, strings.Fields(object)
	}
	switch {
	case wish.Draft == nil:
	case drops.MatchString(text):
		return Drops, nil
	case answers(strings.Fields(text), wish.Draft) || agrees.MatchString(text) && !slices.ContainsFunc(strings.Fields(text), notFiller):
		return Continues, strings.Fields(text)
	}
	return Other, nil
}

func notFiller(word string) bool { return !IsFiller(word) }

func opening(text string, shown bool) (object string, ok bool) {
	if m := adding.FindStringSubmatch(text); m != nil {
		return m[1] + text[len(m[0]):], true
	}
	after := func(lead *regexp.Regexp) bool {
		object = text[len(lead.FindString(text)):]
		return object != text && object != ""
	}
	ok = after(decided) || after(buying) && particular.MatchString(object) || shown && after(wanting) && shownOne.MatchString(object)
	return object, ok
}

// answers reports whether a message names a variant or a quantity for a draft, and nothing else.
func answers(list []string, draft *shop.Draft) bool {
	named := false
	if draft.Product == "" {
		var pointers []string
		pointers, list = Pointers(list)
		named = len(pointers) > 0
	}
	for i, word := range list {
		switch {
		case IsOption(word), slices.Contains(draft.Words, words.Stem(word)) && !IsFiller(word):
			named = true
		case i > 0 && words.IsNumber(list[i-1]) && words.IsUnit(word), IsFiller(word):
		default:
			return false
		}
	}
	return named
}

// Pointers takes out the words that point at a card. Each comes back as its place, counted from 1,
// or as "last" or "cheapest".
func Pointers(list []string) (pointers, rest []string) {
	text := pointer.ReplaceAllStringFunc(strings.Join(list, " "), func(phrase string) string {
		if strings.HasSuffix(phrase, " aid") {
			return phrase
		}
		m := pointer.FindStringSubmatch(phrase)
		if place := slices.Index(strings.Split(places, "|"), m[1]); place >= 0 {
			m[1] = strconv.Itoa(place + 1)
		}
		pointers = append(pointers, strings.Replace(m[1]+m[2]+m[3], "cheaper", "cheapest", 1))
		return "that"
	})
	return pointers, strings.Fields(text)
}
