package grounding

import (
	"math"
	"slices"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

func amount(price shop.Price) float64 { return float64(price) / 10000 }

var (
	compared  = pattern(`(?:than|unlike|like|versus|vs|compared (?:to|with)|instead of|alternative to|over|beats)(?: the| our)?$`)
	joinsName = pattern(`^(?:, )?(?:and|or|,|nor|as well as)(?: the| our)?$`)
	several   = pattern(`both; each; either; neither; all (?:of|three|four|five|#|are|these|the); they; these; them; those; all$`)
	refers    = pattern(`it; its; this; that one; they; them; these; those; which; both; each; either; all #`)
	ordinals  = map[string]int{"first": 1, "former": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
)

// ownersAt returns the products that the token at i is said of: the name right after it, else
// the names before it, else those after it, else what the clause refers to.
func ownersAt(cl claim, i int) []*product {
	if next := cl.around(i+1, i+4); next.has(thenName) {
		return next.products()
	}
	var owners []*product
	for j, last := i-1, -1; j >= 0; j-- {
		if cl.phrase[j].products == nil || cl.around(j-3, j).has(compared) && (j < i-3 || cl.at(j+1) == ",") {
			continue
		}
		if last >= 0 && !cl.phrase[j+1:last].has(joinsName) {
			break
		}
		owners, last = append(owners, cl.phrase[j].products...), j
	}
	for j := i + 1; len(owners) == 0 && j < len(cl.phrase); j++ {
		if !cl.around(j-3, j).has(compared) {
			owners = cl.phrase[j].products
		}
	}
	if len(owners) == 0 {
		return cl.owners
	}
	return owners
}

var thenName = pattern(`^@; ^for the @`)

// referents returns the products that a clause is about, by name, by place in the list, or by pronoun.
func (c *Checker) referents(cl clause) []*product {
	var named []*product
	for i, t := range cl.phrase {
		if t.products != nil && !cl.around(i-3, i).has(compared) {
			named = append(named, t.products...)
		}
	}
	order := c.mentioned
	if len(order) < 2 {
		order = c.sold
	}
	for i, t := range cl.phrase {
		place := ordinals[t.word]
		if t.word == "last" || t.word == "latter" {
			place = len(order)
		}
		if len(named) == 0 && place > 0 && place <= len(order) && cl.at(i-1) == "the" && cl.around(i+1, i+2).has(afterOrdinal) {
			return order[place-1 : place]
		}
	}
	switch {
	case len(named) > 0:
		return named
	case cl.has(theOther) && len(order) == 2 && len(c.subject) == 1:
		return slices.DeleteFunc(slices.Clone(order), func(p *product) bool { return p == c.subject[0] })
	case cl.has(several) && len(c.subject) < 2 && (cl.has(allOfThem) || len(c.subject) == 0):
		return order
	case len(c.subject) == 0 && len(c.products) == 1:
		return c.products
	}
	return c.subject
}

var (
	afterOrdinal = pattern(`one; is; costs?; option; item; product; has; comes; at; pair; goes; sells`)
	theOther     = pattern(`the other`)
	allOfThem    = pattern(`both; each; either; neither; all`)
	former       = pattern(`(?:# from|was|were|originally|previously|formerly|regularly|normally|usually|(?:down|reduced|marked down|discounted) from|instead of|(?:original|regular|list|usual|normal)(?: price)?(?: of| is| was)?)(?: priced at| :)?$`)
	difference   = pattern(`# (?:less|more|cheaper|dearer|pricier|extra|off|lower|higher|difference|gap|apart|under|below|over|above); (?:saves?|saving|savings|difference|extra|by)(?: you| of| is)? #`)
	total        = pattern(`together; total\w*; combined; for (?:both|the pair|two|#); comes? to`)
	startsAt     = pattern(`(?:from|(?:starts?|starting|begins?) at|as low as)$`)
	upperEnd     = pattern(`up to; depending; some; larger; bigger; (?:goes|rises|rising) to`)
)

// supportsPrice reports whether an amount is right for each product that it is said of.
func (c *Checker) supportsPrice(cl claim, i int) bool {
	f, owners := cl.phrase[i].figure, ownersAt(cl, i)
	if cl.sentence.has(respectively) {
		prices := slices.DeleteFunc(cl.sentence.figures(), func(g *figure) bool { return g.kind != money })
		if named := cl.sentence.products(); len(named) == len(prices) {
			owners = named[slices.Index(prices, f):][:1]
		}
	}
	unnamed := len(owners) == 0 || len(cl.sentence.products()) == 0 && cl.has(ofTheRange)
	if unnamed {
		owners = c.sold
	}
	if len(owners) == 0 || f.free || slices.ContainsFunc(owners, func(p *product) bool { return !p.sold || !p.sellsIn(f.unit) }) {
		return false
	}
	switch {
	case cl.around(i-2, i+2).has(difference):
		if cl.around(i, i+2).has(takesOff) {
			return slices.ContainsFunc(owners[0].Variants, func(v shop.Variant) bool { return near(amount(v.CompareAt-v.Price), f.low) })
		}
		return c.isDifference(f.low, owners)
	case cl.has(total) && c.isTotal(f.low, cl):
		return true
	case !near(f.low, f.high) && (unnamed || len(owners) > 1):
		low, high, highestStart := priceRange(owners)
		return near(f.low, low) && (near(f.high, high) || near(f.high, highestStart)) || c.isShoppers(f) && f.low <= low && highestStart <= f.high
	case unnamed && f.bound == exact && cl.around(i-3, i).has(startsAt):
		low, _, _ := priceRange(owners)
		return near(f.low, low)
	case unnamed && f.bound == exact, len(owners) > 1 && len(cl.products()) > 1 && slices.ContainsFunc(cl.phrase, func(t token) bool { return len(t.products) > 1 }):
		return !cl.namesOtherGoods(owners) && slices.ContainsFunc(owners, func(p *product) bool { return p.costs(cl, i) })
	}
	return !cl.namesOtherGoods(owners) && !slices.ContainsFunc(owners, func(p *product) bool { return p.costs(cl, i) == cl.denies(i) })
}

var (
	respectively = pattern(`respectively`)
	ofTheRange   = pattern(`prices (?:range|start|run|go); (?:here are|found|we have|there are)`)
	deniesNext   = pattern(`(?:not|never|rather than|no longer)(?: cost| priced at| the| quite| come in)?(?: under| over| below| within)?(?: your)?$`)
)

// denies reports whether the figure at i is named only to say that it does not hold.
func (c claim) denies(i int) bool { return c.around(i-5, i).has(deniesNext) }

// namesOtherGoods reports whether a clause with no product's name is about goods of another kind.
func (c claim) namesOtherGoods(owners []*product) bool {
	if len(c.products()) > 0 || c.has(refers) {
		return false
	}
	for stem := range c.terms {
		if isGoods[stem] && stem != "sale" && !slices.ContainsFunc(owners, func(p *product) bool { return p.isA(stem) }) {
			return true
		}
	}
	return false
}

// isA reports whether a kind of goods may mean the product: "bag" or "backpack" for a pack.
func (p *product) isA(kind string) bool {
	return p.text[kind] || p.kinds[kind] || broader[kind].shared(p.name.content()) > 0 && (kind == "backpack" || !broader[kind]["bag"]) || kind == "rucksack" && p.kinds["backpack"]
}

// sellsIn reports whether a price may be written in a currency. One that has none takes no sign.
func (p *product) sellsIn(currency string) bool {
	return currency == "" || p.Currency != "" && sameCurrency(currency, p.Currency)
}

func priceRange(products []*product) (low, high, highestStart float64) {
	low = math.Inf(1)
	for _, p := range products {
		low, highestStart = min(low, amount(p.Price)), max(highestStart, amount(p.Price))
		for _, v := range p.Variants {
			high = max(high, amount(v.Price))
		}
	}
	return low, max(high, highestStart), highestStart
}

// costs reports whether the amount at i is the product's price, in the options that the clause names.
func (p *product) costs(cl claim, i int) bool {
	f, before := cl.phrase[i].figure, cl.around(i-5, i)
	variants, chosen := p.variantsIn(cl.phrase)
	if !chosen && cl.has(restatesPrice) && len(cl.sentence.products()) == 1 {
		variants, chosen = p.variantsIn(cl.sentence)
	}
	low, high, _ := priceRange([]*product{p})
	switch {
	case before.has(former), cl.has(fromPrice) && cl.sentence.has(reducedBy):
		return slices.ContainsFunc(variants, func(v shop.Variant) bool { return v.CompareAt != 0 && near(amount(v.CompareAt), f.low) })
	case !near(f.low, f.high):
		reduced := slices.ContainsFunc(variants, func(v shop.Variant) bool { return near(amount(v.CompareAt), f.high) })
		return near(f.low, low) && (near(f.high, high) || reduced)
	case f.bound != exact:
		return f.admits(low) || f.bound == below && near(f.low, high)
	case cl.has(everyOption) && !before.has(startsAt) && !cl.has(soldOut):
		return near(f.low, low) && near(f.low, high)
	case chosen && !before.has(startsAt):
		return slices.ContainsFunc(variants, func(v shop.Variant) bool { return near(amount(v.Price), f.low) })
	case cl.has(upperEnd) && !before.has(startsAt) || before.has(reducedTo):
		return near(f.low, low) || slices.ContainsFunc(variants, func(v shop.Variant) bool { return near(amount(v.Price), f.low) })
	}
	return near(f.low, low) || before.has(startsAt) && cl.around(i+1, i+3).has(toPrice) && slices.ContainsFunc(variants, func(v shop.Variant) bool { return near(amount(v.CompareAt), f.low) })
}

var (
	restatesPrice        = pattern(`^(?:, )?at #; ^\( #`)
	fromPrice, reducedBy = pattern(`^(?:, )?from #`), pattern(`(?:reduced|down|discounted) (?:by|to) #`)
	reducedTo            = pattern(`# to$`)
	toPrice              = pattern(`^to #`)
	sizeNames            = map[string]string{"small": "s", "medium": "m", "larg": "l"}
)

// optionWords returns a phrase's stems as option values write them.
func optionWords(p phrase) terms {
	all := terms{}
	for i, t := range p {
		switch size := sizeNames[t.stem]; {
		case t.figure != nil && t.figure.kind != money:
			all[shop.Price(t.figure.low*10000).String()] = true
		case size != "" && p.around(i-2, i).has(extra):
			all["x"+size] = true
		case size != "":
			all[size] = true
		case t.word != "extra" && isWord(t.word):
			all[t.stem] = true
		}
	}
	return all
}

var extra = pattern(`(?:extra|x)$`)

// variantsIn returns the variants that have the option values that a phrase names, or all.
func (p *product) variantsIn(said phrase) (variants []shop.Variant, chosen bool) {
	words, named := optionWords(said), map[string]terms{}
	for _, v := range p.Variants {
		for option, value := range v.Options {
			if own := p.options[value]; len(own) > 0 && own.within(words) {
				named[option] = union(named[option], terms{value: true})
			}
		}
	}
	for _, v := range p.Variants {
		fits := true
		for option, values := range named {
			fits = fits && values[v.Options[option]]
		}
		if fits {
			variants = append(variants, v)
		}
	}
	return variants, len(named) > 0
}

func (c *Checker) isDifference(gap float64, owners []*product) bool {
	var others []float64
	for _, p := range c.sold {
		others = append(others, amount(p.Price))
	}
	for _, f := range c.shopperFigures {
		others = append(others, f.high)
	}
	for _, p := range owners {
		for _, v := range p.Variants {
			others = append(others, amount(v.Price), amount(max(v.CompareAt, v.Price)))
		}
	}
	return slices.ContainsFunc(owners, func(p *product) bool {
		return slices.ContainsFunc(others, func(other float64) bool { return near(math.Abs(other-amount(p.Price)), gap) })
	})
}

func (c *Checker) isTotal(sum float64, cl claim) bool {
	added := 0.0
	for _, p := range cl.owners {
		added += amount(p.Price)
	}
	return len(cl.owners) > 1 && near(added, sum)
}

var (
	soldOut   = pattern(`sold out; out of stock; unavailable; (?:not|no longer|neither|none) (?:\S+ ){0,3}(?:in stock|available); back in stock soon; (?:none|no \w+) left`)
	inStock   = pattern(`in stock; available; ready to (?:ship|go|order); on hand; (?:order|buy|get) (?:it|one|them|yours) (?:now|today); not (?:sold out|out of stock)`)
	notGone   = pattern(`not (?:sold out|out of stock)`)
	later     = pattern(`(?:when|once|if|until|whether) (?:\S+ ){0,4}(?:in stock|available)`)
	cheapest  = pattern(`cheapest; (?:least expensive|most affordable|lowest price\w*)`)
	dearest   = pattern(`most expensive; priciest; dearest; highest price\w*`)
	cheaper   = pattern(`cheaper; less expensive; more affordable; costs? (?:# )?less; # less`)
	dearer    = pattern(`pricier; dearer; more expensive; costs? (?:# )?more; # more`)
	onSale    = pattern(`on sale; discounted; marked down; reduced (?:from|to|price); on (?:special )?offer; clearance`)
	hasNone   = pattern(`(?:we|i) (?:\w+ )?(?:do|did|could|can) not (?:\w+ )?(?:have|sell|carry|stock|find); we have no; (?:there are|found) no; no (?:matching )?(?:products|results|matches)`)
	qualities = stemsOf(`waterproof windproof leather wool merino cashmere silk cotton canvas nylon polyester spandex linen suede steel titanium aluminium oak walnut
		vegan organic recycled handmade wireless bluetooth rechargeable insulated dishwasher black white red blue green yellow orange purple pink brown grey navy beige khaki olive
		xs xl xxl xxxl`)
)

// supportsProductClaim checks what a clause says of stock, rank in price, options and qualities.
func (c *Checker) supportsProductClaim(cl claim) bool {
	if cl.has(hasNone) && cl.ownTopics&promises == 0 && !cl.has(noClaimOfStock) && len(cl.products()) == 0 {
		for stem := range cl.terms.without(courtesy) {
			if !c.searched[stem] && !slices.ContainsFunc(c.sold, func(p *product) bool { return p.kinds[stem] }) && !stemsOf("sell carry currently moment now")[stem] {
				return true
			}
		}
		return len(c.sold) == 0
	}
	if cl.ownTopics&promises != 0 && len(cl.products()) == 0 || cl.sentence.at(len(cl.sentence)-1) == "?" {
		return true
	}
	if len(cl.owners) == 0 && len(c.sold) > 0 && cl.has(stockWords) && !cl.has(noClaim) && !cl.has(wishes) {
		// With no product named, it must hold for one that has the size or colour spoken of.
		having := slices.DeleteFunc(slices.Clone(c.sold), func(p *product) bool { _, chosen := p.variantsIn(cl.phrase); return !chosen })
		return len(having) == 0 || slices.ContainsFunc(having, func(p *product) bool { return p.stockAgrees(cl) })
	}
	for _, p := range cl.owners {
		if p.sold && (!p.stockAgrees(cl) || !c.rankAgrees(p, cl) || cl.has(hasNone) && len(cl.terms.without(courtesy)) <= 1 && p.InStock && !cl.has(inOption) && !cl.has(noClaim)) {
			return false
		}
	}
	return cl.negative || len(cl.owners) == 0 || c.qualitiesAgree(cl)
}

var (
	noClaimOfStock = pattern(`other; else; more; information; details; cheaper; exact\w*; it; them`)
	inOption       = pattern(`@ in \S+`)
)

func (p *product) stockAgrees(cl claim) bool {
	gone := cl.has(soldOut) && !cl.has(notGone)
	if !gone && !cl.has(inStock) || cl.has(later) || cl.ownTopics&promises != 0 && !cl.has(stockWords) {
		return true
	}
	variants, chosen := p.variantsIn(cl.phrase)
	stocked := slices.ContainsFunc(variants, func(v shop.Variant) bool { return v.InStock })
	lacking := slices.ContainsFunc(variants, func(v shop.Variant) bool { return !v.InStock })
	switch {
	case gone && chosen:
		return !stocked || lacking && len(p.Variants[0].Options) > 1 && cl.has(some)
	case gone:
		return !p.InStock || lacking && cl.has(someOptions) || optionWords(cl.phrase).shared(qualities) > 0
	case cl.has(everyOption):
		return !lacking || cl.sentence.has(soldOut)
	case chosen:
		return stocked && (p.eachStocked(variants, optionWords(cl.phrase)) || cl.sentence.has(soldOut))
	}
	return p.InStock
}

// eachStocked reports whether every option value that is named has a variant in stock.
func (p *product) eachStocked(variants []shop.Variant, named terms) bool {
	stocked := map[string]bool{}
	for _, v := range variants {
		for _, value := range v.Options {
			stocked[value] = stocked[value] || v.InStock
		}
	}
	for value, has := range stocked {
		if !has && p.options[value].within(named) {
			return false
		}
	}
	return true
}

var (
	stockWords  = pattern(`stock; sold out; ready to`)
	someOptions = pattern(`(?:some|one|#|certain) (?:\w+ )?(?:sizes?|colou?rs?)`)
	everyOption = pattern(`(?:all|every) (?:\S+ )?(?:sizes?|colou?rs?)`)
)

// rankAgrees checks "cheapest", "cheaper than", "within your budget" and "on sale".
func (c *Checker) rankAgrees(p *product, cl claim) bool {
	if within := cl.has(inBudget); c.budget > 0 && (within || cl.has(overBudget)) && (within != cl.negative) != (amount(p.Price) <= c.budget) && !cl.has(wishes) {
		return false
	}
	if cl.negative || len(cl.owners) > 1 || cl.has(noClaim) || cl.has(wishes) && len(cl.products()) == 0 {
		return true
	}
	rivals := slices.DeleteFunc(cl.products(), func(other *product) bool { return other == p })
	if len(rivals) == 0 {
		rivals = slices.DeleteFunc(slices.Clone(c.sold), func(other *product) bool { return other == p })
	}
	lower := slices.ContainsFunc(rivals, func(other *product) bool { return other.Price < p.Price && (other.InStock || !p.InStock) })
	higher := slices.ContainsFunc(rivals, func(other *product) bool { return other.Price > p.Price })
	_, chosen := p.variantsIn(cl.phrase)
	switch {
	case cl.has(onSale) && !p.onSale():
		return false
	case len(rivals) == 0 || chosen:
		return true
	case cl.has(cheapest):
		return !lower
	case cl.has(dearest):
		return !higher
	case cl.has(cheaper):
		return higher
	}
	return !cl.has(dearer) || slices.ContainsFunc(rivals, func(other *product) bool { return other.Price < p.Price })
}

var inBudget, overBudget = pattern(`(?:within|under|below|fits|in|inside) your (?:\S+ )?budget`), pattern(`(?:over|above|exceeds|outside|beyond) your (?:\S+ )?budget`)

var madeOf = pattern(`(?:made|crafted|built) (?:from|of) (?:\S+ ){0,2}\S+$; (?:made|crafted|built) (?:from|of)$`)

var wishes = pattern(`if you; looking for; you (?:want|need|prefer|asked|mentioned); your (?:photo|picture|request|search)`)

// qualitiesAgree reports whether the materials, colours and sizes named are those of the products.
func (c *Checker) qualitiesAgree(cl claim) bool {
	if len(cl.products()) == 0 && (cl.has(wishes) || cl.ownTopics&(promises|passages.Care) != 0) {
		return true
	}
	owners := append(cl.products(), cl.owners...)
	for i, t := range cl.phrase {
		material := isWord(t.word) && cl.around(i-5, i).has(madeOf) && !isWord(cl.at(i+1)) && cl.at(i+1) != "-" && cl.at(i+1) != "," && !passages.IsFiller(t.stem) && t.stem != "materi"
		if !qualities[t.stem] && !material || c.searched[t.stem] || cl.around(i-8, i).has(wishes) && len(cl.phrase[:i].products()) == 0 {
			continue
		}
		if !slices.ContainsFunc(owners, func(p *product) bool { return p.text[t.stem] }) {
			return false
		}
	}
	return true
}
