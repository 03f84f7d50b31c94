package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/pattern"
	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/internal/words/measure"
	"github.com/troupe/troupe/pkg/shop"
)

// maxWords is the most search words taken from a message.
const maxWords = 24

const (
	namedSize = `(?:extra|x|xx)[ -]?(?:small|large)|small|medium|large`
	shortSize = `x{1,3}[sl]|[2-5]xl`
	colors    = `black/white/gray/grey/red/blue/green/yellow/orange/purple/pink/brown/navy/beige/teal/khaki/tan/olive/charcoal/turquoise/burgundy/maroon`
)

var (
	cheapest = phrase.New(`cheapest/cheaper/cheap/inexpensive/affordable, least/less expensive/costly/pricey, lowest/low price/priced/cost, most affordable
		price? low to high, sort/sorted/order them? by price, budget friendly, on a budget`)
	dearest = phrase.New(`most expensive/costly, priciest/dearest/costliest, highest price/priced/cost, price? high to low`)
	inStock = phrase.New(`in stock, available now/today, not sold out`)
	onSale  = phrase.New(`on sale/clearance, in the sale, a/any sale/sales on? $, discounted, marked down, reduced in price`)
	// mayNameSize spares most texts the cost of sizeNamed, as mayRefuse does that of refused.
	mayNameSize = phrase.New(`size/sz/xs/xxs/xxxs/xl/xxl/xxxl/2xl/3xl/4xl/5xl, in a/an? s/m/l/small/medium/large/extra/x/xx/xlarge/xsmall`)
	sizeNamed   = pattern.Lazy(`\b(?:(?:in )?(?:a )?(?:size|sz)(?:[ :]+|\b)(?:us |uk |eu )?(\d+(?:\.5| 1/2)?|` + namedSize + `|` + shortSize + `|[sml]|regular|long)\b|` +
		`in (?:a |an )?(` + namedSize + `|` + shortSize + `|[sml])(?: size)?(?:\s*$|\s*[,.?!]| and\b| in\b| for\b| too\b| instead\b| or\b)|(` + shortSize + `)\b|(` + namedSize + `) size\b)`)
	sizeAlone = pattern.Lazy(`^(?:` + namedSize + `|[sml]|\d{1,2}(?:\.5)?)$`)
	colorWord = phrase.New(colors)
	color     = phrase.New(`in/color/colour? dark/bright/pale/deep/pastel/royal/burnt/matte/sky/forest? ` + colors + ` color/colour/colored/coloured?`)
	// quality has those that a shopper means as conditions, and that listings state.
	quality = phrase.New(`waterproof/windproof/insulated/rechargeable/wireless/cordless/organic/vegan/polarized/polarised
		water/wind proof, gluten/bpa free, machine washable, dishwasher safe`)
	mayRefuse = phrase.New(`not/no/non/without/except/isnt/arent/dont/doesnt/neednt, anything but, other than`)
	refused   = pattern.Lazy(`\b(?:not|no|non|without|except|anything but|other than|isnt|arent|dont (?:want|like|need)|(?:doesnt|dont|neednt) (?:have to|need to) be)[ -](?:(?:in|a|an|the|too|so|very|made of|be) )*[\pL-]+` +
		`(?: n?or (?:` + strings.ReplaceAll(colors, "/", "|") + `)\b)*`)

	// talk is the part of a request that says nothing of the product.
	talk = phrase.New(`
		looking/look/searching/search/shopping/shop/hunting for, interested in, in the market for, im/am after, hoping/trying to, help me
		quick/small/silly question/query, tell/know me? more? about, to know, let me know, more about/like/details/information, tell me, query/queries/questions/doubts about/regarding
		do/did you guys/also/still? have/sell/carry/stock/make/offer, can/could/may i/you/we, i/we can, to/i see/order/purchase/pick/choose/spend/pay
		how much, what/how about, the? difference/different between, would/id/i/wed also/really? like/love/prefer
		that/which? look/looks? like/matching this/these/that/those/it/them/mine one/ones?, that/which? look/looks? like/matching the one/ones
		that/which? look/looks? similar/same to/as this/these/that/those/it/them/mine one/ones?, that/which? look/looks? similar/same to/as the one/ones
		in/from/on the/this/my photo/picture/pic/image, this photo/picture/pic/image, to go/wear/use with it/them/these/those/this/that
		gift/gifts/present/presents idea/ideas? for, a new/good/nice? pair of, kind/kinds/sort/sorts/type/types/range of, for sale
		features/specs/details/benefits of/for, rate/rates/prize/mrp of/for, rate/rates/prize/mrp $, right now, at the moment, as well, come/comes in
		lets? start over/again, never mind, forget that/it, who/that/he/she likes/loves/enjoys, who/he/she is? into, whos/hes/shes into
		has/have/need/needs/got to be, must be, made of/from, price/budget range, my budget/budgets, a bit/little/lot/new
		in/from the/your/this whole/entire? shop/store/catalog/catalogue, overall, best seller/sellers, bestseller/bestsellers, total for both/them/these/those, the? most, the same, too expensive/pricey/much/costly`)
	filler = set(`i im id ive we me my our you your youre need needs want wants wanted find get give got require buy buying show sell recommend recommendation
		recommendations suggest suggestion suggestions browse list compare comparison versus vs available availability price prices priced pricing
		cost costs costing something anything everything stuff thing things item items product products option options ones some any good
		best better nice decent great really very just maybe perhaps preferably ideally also too even instead only still again actually now ok okay so well oh yes yeah sure
		please thats no nope nah yep then though tho anyway shes hes theyre what whats which how is are am be was do does did have has there it its they them this these those that would could should will
		but similar help else other others another more hmm um uh er idk dunno huh lol gear information details question one both either each much`)
	// joiners hold a phrase together, and mean nothing at its ends.
	joiners = set(`a an the and or for with of to in on at by from than like about as under over around between if`)
	// vague names no product.
	vague = set(`gift gifts present presents idea ideas someone somebody friend
		birthday christmas xmas anniversary graduation valentines brand brands size sizes color colors colour colours know dont not no assistance issue problem doubt query stuck confused order orders sale
		article articles goods several few acquire acquiring purchase purchasing ordering features specs specifications variants types kinds models range catalog catalogue all send`)
)

// readQuery reads a request for products from plain text.
func readQuery(text string) shop.Query {
	var q shop.Query
	codes := cutCodes(&text)
	if hasDigit(text) {
		var measures []measure.Limit
		measures, text = measure.CutLimits(text)
		for _, limit := range measures[:min(len(measures), maxWords)] {
			q.Attributes = addOnce(q.Attributes, limit.Text)
		}
	}
	l, text := readLimits(text)
	recipient := cutRecipient(&text)
	if at := turnToRequest(text); at > 0 {
		if request := text[at:]; !namesNothing(searchWords(without(request, quality))) {
			text = request
		}
	}
	q.MinPrice, q.MaxPrice, q.InStock, q.OnSale = l.min, l.max, inStock.Cut(&text), onSale.Cut(&text)
	switch {
	case dearest.Cut(&text):
		q.Sort = shop.MostExpensive
	case cheapest.Cut(&text):
		q.Sort = shop.Cheapest
	}
	// What is refused must not be taken for a colour or a quality that is wanted.
	unwanted := cutRefused(&text)
	q.Size, q.Color = cutSize(&text), cutColor(&text)
	for m := range quality.All(text) {
		q.Attributes = addOnce(q.Attributes, joinProof.Replace(text[m.Start:m.End]))
	}
	q.Words = tidy(codes + " " + searchWords(without(text, quality)) + " " + recipient)
	if len(unwanted) > 0 && len(unwanted) < maxWords && !namesNothing(q.Words) {
		q.Words = refusing(q.Words, unwanted)
	}
	return q
}

// cutCodes takes out SKUs such as "tee-red-xl", whose pieces would be read as a colour or a size.
func cutCodes(text *string) (codes string) {
	if strings.Count(*text, "-") < 2 {
		return ""
	}
	all := tokens(*text)
	for _, token := range all[:min(len(all), maxWords)] {
		if strings.Count(token, "-") > 1 && (colorWord.In(token) || mayNameSize.In(token)) && !strings.Contains(token, "-and-") {
			*text = strings.Replace(*text, token, " ", 1)
			codes += " " + token
		}
	}
	return codes
}

// refusing adds what is not wanted to search words.
func refusing(searchWords string, unwanted []string) string {
	return searchWords + " without " + strings.Join(unwanted, " or ")
}

func without(text string, phrases *phrase.Set) string {
	phrases.Cut(&text)
	return text
}

var (
	wanting = phrase.New(`need/want/recommend/suggest, looking for, do you have/sell, show me, would/id like`)
	// beforeWanting may stand between a sentence's turn and its verb.
	beforeWanting = set(`i we im am were now really just also will ill can could you`)
)

// turnToRequest returns where a sentence stops telling a story and says what is wanted, or 0.
func turnToRequest(text string) int {
	for m := range wanting.All(text) {
		before := strings.Fields(text[max(0, m.Start-nearby):m.Start])
		for len(before) > 0 && beforeWanting[before[len(before)-1]] {
			before = before[:len(before)-1]
		}
		if n := len(before); n > 0 && (strings.HasSuffix(before[n-1], ",") || n > 1 && slices.Contains([]string{"and", "so", "but"}, before[n-1])) {
			return m.End
		}
	}
	return 0
}

var (
	sizeRange    = phrase.New(`in? size/sizes # to/or #`)
	indifferent  = phrase.New(`need/neednt/too/so/very, have to`)
	joinProof    = strings.NewReplacer(" proof", "proof", "-proof", "proof")
	negativeName = phrase.New(`^non slip/stick/skid/toxic/iron/alcoholic, ^no show/drill/iron/pull/touch`)
	correction   = phrase.New(`^no the/a/in/i`)
	eitherColor  = phrase.New(colors + ` or ` + colors)
	metal        = phrase.New(`rose/white/yellow gold`)
	bedSize      = phrase.New(`twin`)
	colorInName  = phrase.New(`black diamond/friday/tea/pepper/light/decker, black and decker, green tea/house/screen, red/white wine/wing/noise/board
		blue tooth/light, orange juice, olive oil/tree/wood, charcoal grill/grills/bbq/filter/filters/briquettes, navy seal, brown sugar, pink floyd, self tan, by ` + colors)
)

// cutRefused removes "not black" and the like, and returns what is refused.
func cutRefused(text *string) (unwanted []string) {
	if correction.In(*text) {
		*text = strings.TrimPrefix(*text, "no ")
	}
	if !mayRefuse.In(*text) {
		return nil
	}
	*text = refused().ReplaceAllStringFunc(*text, func(refusal string) string {
		if negativeName.In(refusal) {
			return refusal
		}
		for each := range strings.SplitSeq(strings.ReplaceAll(refusal, " nor ", " or "), " or ") {
			if word := each[strings.LastIndexAny(each, " -")+1:]; !indifferent.In(refusal) && !namesNothing(searchWords(word)) {
				unwanted = append(unwanted, word)
			}
		}
		return " "
	})
	return unwanted
}

func cutSize(text *string) string {
	if sizeRange.Cut(text) {
		return ""
	}
	var m []string
	if mayNameSize.In(*text) {
		m = sizeNamed().FindStringSubmatch(*text)
	}
	if m == nil || m[3] != "" && bedSize.In(*text) {
		return cutGarmentSize(text)
	}
	*text = strings.Replace(*text, m[0], " ", 1)
	return strings.Join(m[1:], "")
}

var (
	plainSize = phrase.New(`extra/x/xx? small/large, medium`)
	waistSize = pattern.Lazy(`\b(?:(?:in |with )?(?:a )?([2-5]\d)(?:"| ?in| inch)? waist|waist (?:size )?([2-5]\d))\b`)
)

// cutGarmentSize finds the size in "large blue hoodie" and "shorts 32 waist". A large tent has none.
func cutGarmentSize(text *string) string {
	if strings.Contains(*text, "waist") {
		if m := waistSize().FindStringSubmatch(*text); m != nil {
			*text = strings.Replace(*text, m[0], " ", 1)
			return m[1] + m[2]
		}
	}
	m, found := plainSize.Find(*text)
	if !found {
		return ""
	}
	before, after := (*text)[:m.Start], (*text)[m.End:]
	if next, last := nouns(after), nouns(before); len(next) > 0 && !lexicon.IsGarment(next[0]) ||
		len(next) == 0 && (len(last) == 0 || !lexicon.IsGarment(last[len(last)-1])) {
		return ""
	}
	size := (*text)[m.Start:m.End]
	*text = before + " " + after
	return size
}

// nouns returns a text's terms without those that may stand between a size and its garment.
func nouns(text string) []string {
	return slices.DeleteFunc(words.Terms(text), func(term string) bool {
		return len(term) == 1 || words.IsStop(term) || lexicon.Is(term, lexicon.Audience|lexicon.Color|lexicon.Feature)
	})
}

// cutColor takes a colour for a condition if it is the one colour named, or a choice of two.
func cutColor(text *string) string {
	if m, found := metal.Find(*text); found {
		name := (*text)[m.Start:m.End]
		metal.Cut(text)
		return name
	}
	found := slices.Collect(colorWord.All(*text))
	if len(found) != 1 && (len(found) != 2 || !eitherColor.In(*text)) || colorInName.In(*text) {
		return ""
	}
	name := (*text)[found[0].Start:found[len(found)-1].End]
	eitherColor.Cut(text)
	color.Cut(text)
	return name
}

func addOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(slices.Clip(list), item)
}

// searchWords keeps the words that describe a product, and the joiners between them.
func searchWords(text string) string {
	all := tokens(without(text, talk))
	var kept []string
	for i, token := range all {
		countsNext := token == "one" && i+1 < len(all) && lexicon.IsCounted(all[i+1])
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

var keyboardRows = strings.Fields(`asdf sdfg dfgh fghj hjkl qwer zxcv blah haha hehe`)

// mashed finds a lone letter, or a mash of keys.
func mashed(word string) bool {
	letters := !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
	return letters && (len(word) == 1 || len(word) > 4 && !strings.ContainsAny(word, "aeiouy") ||
		slices.ContainsFunc(keyboardRows, func(row string) bool { return strings.Contains(word, row) }))
}

// namesNothing reports whether search words are empty, vague or a mash of keys.
func namesNothing(searchWords string) bool {
	return !slices.ContainsFunc(strings.Fields(searchWords), func(word string) bool {
		return !vague[word] && !joiners[word] && !mashed(word) && !isPerson(word)
	})
}

// narrows reports whether a query has any condition beside its words.
func narrows(q shop.Query) bool {
	return q.MinPrice != nil || q.MaxPrice != nil || q.Sort != "" || q.Size != "" || q.Color != "" || len(q.Attributes) > 0 || q.InStock || q.OnSale
}
