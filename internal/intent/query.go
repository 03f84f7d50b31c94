package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// maxWords is the most search words taken from a message.
const maxWords = 24

const (
	namedSize = `(?:extra|x|xx)[ -]?(?:small|large)|small|medium|large`
	shortSize = `x{1,3}[sl]|[2-5]xl`
	colors    = `black|white|gr[ae]y|red|blue|green|yellow|orange|purple|pink|brown|navy|beige|teal|khaki|tan|olive|charcoal|turquoise|burgundy|maroon`
)

var (
	cheapest  = anywhere(`cheapest|(?:least|less) (?:expensive|costly|pricey)|lowest[ -](?:priced?|cost)|most affordable|(?:price )?low to high|cheaper|cheap|inexpensive|affordable|low[ -](?:cost|priced?)|budget[ -]friendly|on a budget`)
	dearest   = anywhere(`most (?:expensive|costly)|priciest|dearest|highest[ -](?:priced?|cost)|(?:price )?high to low`)
	inStock   = anywhere(`in[ -]stock|available (?:now|today)|not sold out`)
	onSale    = anywhere(`on sale|on clearance|in the sale|discounted|marked down|reduced in price`)
	sizeNamed = pattern.Lazy(`\b(?:(?:in )?(?:a )?(?:size|sz)(?:[ :]+|\b)(?:us |uk |eu )?(\d+(?:\.5)?|` + namedSize + `|` + shortSize + `|[sml]|regular|long)\b|` +
		`in (?:a |an )?(` + namedSize + `|` + shortSize + `|[sml])(?: size)?(?:\s*$|\s*[,.?!]| and\b| in\b| for\b| too\b| instead\b| or\b)|(` + shortSize + `)\b|(` + namedSize + `) size\b)`)
	sizeAlone = pattern.Lazy(`^(?:` + namedSize + `|[sml]|\d{1,2}(?:\.5)?)$`)
	color     = pattern.Lazy(`\b(?:(?:in|colou?r) )?(?:(?:dark|bright|pale|deep|pastel|royal|burnt|matte|sky|forest) )?(` + colors + `)\b(?: colou?r(?:ed)?\b)?`)
	// qualities are those that a shopper means as conditions, and that listings state.
	quality = anywhere(`water[ -]?proof|wind[ -]?proof|insulated|rechargeable|wireless|cordless|organic|vegan|gluten[ -]free|machine[ -]washable|dishwasher[ -]safe|polari[sz]ed|bpa[ -]free`)
	refused = pattern.Lazy(`\b(?:not|no|non|without|except|anything but|other than|isnt|arent|dont (?:want|like|need)|(?:doesnt|dont|neednt) (?:have to|need to) be)[ -](?:(?:in|a|an|the|too|so|very|made of|be) )*[\pL-]+`)

	// talk is the part of a request that says nothing of the product.
	talk = anywhere(`
		(?:looking|look|searching|search|shopping|shop|hunting) for|interested in|in the market for|(?:im|i am) after|(?:hoping|trying) to|help me|(?:tell|know)(?: me)?(?: more)? about|to know|more (?:about|like|details|information)
		(?:do|did) you (?:guys |also |still )?(?:have|sell|carry|stock|make|offer)|(?:can|could|may) (?:i|you|we)|(?:to|i) (?:see|order|purchase|pick|choose|spend|pay)|how much|(?:what|how) about|(?:the )?difference between
		(?:would|id|i|wed) (?:also |really )?(?:like|love|prefer)|(?:that |which )?(?:looks? )?(?:like|similar to|same as|matching) (?:this|these|that|those|it|them|the ones?|mine)(?: ones?)?|(?:in|from|on) (?:the|this|my) (?:photo|picture|pic|image)|this (?:photo|picture|pic|image)
		to (?:go|wear|use) with (?:it|them|these|those|this|that)|(?:gifts?|presents?)(?: ideas?)? for|a (?:new |good |nice )?pair of|(?:kinds?|sorts?|types?|range) of|for sale|(?:a|any) sales?(?: on)?$|(?:features|specs|details|benefits) (?:of|for)|right now|at the moment|as well|comes? in|(?:has|have|needs?|got) to be|must be|made (?:of|from)|(?:price|budget) range|my budget|a (?:bit|little|lot)|a new|(?:in|from) (?:the|your|this) (?:whole |entire )?(?:shop|store|catalog|catalogue)|overall|(?:the )?most|the same|too (?:expensive|pricey|much)`)
	filler = set(`i im id ive we me my our you your youre need needs want wants wanted find get give got buy buying show sell recommend recommendation
		recommendations suggest suggestion suggestions browse list compare comparison versus vs available availability price prices priced pricing
		cost costs costing something anything everything stuff thing things item items product products option options ones some any good
		best better nice decent great really very just maybe perhaps preferably ideally also too instead only still again actually now ok okay so well oh yes yeah sure
		please thats no nope theyre what whats which how is are am be was do does did have has there it its they them this these those that would could should will
		but similar help else other others another more hmm um uh er idk dunno huh lol gear information details question one both either each much`)
	// joiners hold a phrase together, and mean nothing at its ends.
	joiners = set(`a an the and or for with of to in on at by from than like about as under over around between if`)
	// vague names no product.
	vague = set(`gift gifts present presents idea ideas someone somebody friend dad mom mum father mother wife husband boyfriend girlfriend
		brother sister son daughter him her birthday christmas size sizes color colors colour colours know dont not no assistance issue problem doubt query stuck confused order orders sale
		article articles goods several few acquire acquiring purchase purchasing ordering`)
)

// readQuery reads a request for products from plain text.
func readQuery(text string) shop.Query {
	l, text := readLimits(text)
	if m := turnsToRequest().FindStringIndex(text); m != nil && !namesNothing(searchWords(quality().ReplaceAllString(text[m[1]:], " "))) {
		text = text[m[1]:]
	}
	q := shop.Query{MinPrice: l.min, MaxPrice: l.max, InStock: cut(&text, inStock), OnSale: cut(&text, onSale)}
	switch {
	case cut(&text, dearest):
		q.Sort = shop.MostExpensive
	case cut(&text, cheapest):
		q.Sort = shop.Cheapest
	}
	// What is refused must not be taken for a colour or a quality that is wanted.
	var without []string
	text = refused().ReplaceAllStringFunc(text, func(phrase string) string {
		if negativeName().MatchString(phrase) {
			return phrase
		}
		if word := phrase[strings.LastIndexAny(phrase, " -")+1:]; !indifferent().MatchString(phrase) && !namesNothing(searchWords(word)) {
			without = append(without, word)
		}
		return " "
	})
	cut(&text, sizeRange)
	if m := sizeNamed().FindStringSubmatch(text); m != nil && (m[3] == "" || !bedSize().MatchString(text)) {
		q.Size, text = strings.Join(m[1:], ""), strings.Replace(text, m[0], " ", 1)
	}
	if m := color().FindAllStringSubmatch(text, 2); len(m) == 1 && !colorInName().MatchString(text) {
		q.Color, text = m[0][1], strings.Replace(text, m[0][0], " ", 1)
	}
	for _, found := range quality().FindAllString(text, maxWords) {
		q.Attributes = addOnce(q.Attributes, splitProof().ReplaceAllString(found, "proof"))
	}
	cut(&text, quality)
	if q.Words = searchWords(text); len(without) > 0 && len(without) < maxWords && !namesNothing(q.Words) {
		q.Words += " without " + strings.Join(without, " or ")
	}
	return q
}

var (
	sizeRange    = anywhere(`(?:in )?sizes? \d+(?:\.5)? ?(?:-|to|or) ?\d+(?:\.5)?`)
	indifferent  = anywhere(`need|neednt|have to|too|so|very`)
	splitProof   = pattern.Lazy(`[ -]proof`)
	negativeName = pattern.Lazy(`^(?:non[ -](?:slip|stick|skid|toxic|iron|alcoholic)|no[ -](?:show|drill|iron|pull|touch))`)
	bedSize      = anywhere(`twin`)
	colorInName  = anywhere(`black (?:diamond|friday|tea|pepper|light|decker|and decker)|green (?:tea|house|screen)|(?:red|white) (?:wine|wing|noise|board)|blue (?:tooth|light)|orange juice|olive (?:oil|tree|wood)|charcoal (?:grill|bbq|filter|briquette)s?|navy seal|brown sugar|pink floyd|self tan`)
)

func addOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(slices.Clip(list), item)
}

// searchWords keeps the words that describe a product, and the joiners between them.
func searchWords(text string) string {
	cut(&text, talk)
	all := tokens(text)
	var kept []string
	for i, token := range all {
		countsNext := token == "one" && i+1 < len(all) && counted[all[i+1]]
		if filler[token] && !countsNext {
			continue
		}
		if joiners[token] && (len(kept) == 0 || joiners[kept[len(kept)-1]] && !words.IsStop(token)) {
			continue
		}
		if kept = append(kept, token); len(kept) == maxWords {
			break
		}
	}
	for len(kept) > 0 && joiners[kept[len(kept)-1]] {
		kept = kept[:len(kept)-1]
	}
	return strings.Join(kept, " ")
}

var mashed = pattern.Lazy(`^[b-df-hj-np-tv-xz]{5,}$|asdf|sdfg|dfgh|fghj|hjkl|qwer|zxcv|^(?:bla|blah|ha|he)+$|^[a-z]$`)

// namesNothing reports whether search words are empty, vague or a mash of keys.
func namesNothing(searchWords string) bool {
	return !slices.ContainsFunc(strings.Fields(searchWords), func(word string) bool {
		return !vague[word] && !joiners[word] && !mashed().MatchString(word)
	})
}

// narrows reports whether a query has any condition beside its words.
func narrows(q shop.Query) bool {
	return q.MinPrice != nil || q.MaxPrice != nil || q.Sort != "" || q.Size != "" || q.Color != "" || len(q.Attributes) > 0 || q.InStock || q.OnSale
}
