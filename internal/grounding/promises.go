package grounding

import (
	"slices"

	"github.com/troupe/troupe/internal/passages"
)

var (
	// noClaim matches a clause that asks, offers help or says that the documents are silent.
	noClaim = pattern(`(?:not|no) (?:\w+ ){0,3}(?:say|mention\w*|specif\w+|state[ds]?|information|details|find|found|see|sure|confirm|address\w*|list\w*|know); nothing (?:in|about); silent; i do not have (?:\w+ ){0,4}(?:date|info|specifics);
		let (?:me|us) know; (?:would|do) you (?:like|want|need); (?:questions?|help|details|information|more) (?:about|on|with|regarding); here (?:is|are); asking about; you asked; whether; ^for (?:\w+ ){1,2}questions;
		^(?:as for|about|regarding|on) \w+$; (?:see|read|check|review|according to|refer to) (?:our|the) (?:\w+ ){0,2}(?:policy|page)$; depends? on; ^(?:please |just )?do not`)
	// grants matches a clause that says that something is allowed or provided.
	grants = pattern(`can; may; could; accept\w*; eligible; covers?; covered; returnable; refundable; transferable; welcome; offers?; provides?; available; we (?:do|will|ship|deliver|take|match|also|have|gladly|happily);
		(?:has|have|with|gets?|receive|includes?|carr(?:y|ies)|you) (?:an?|#|our); ships? (?:to|worldwide|internationally); allowed; qualif\w+; entitled; backed; guaranteed; included; able; fine; applies; feel free; just (?:send|return|bring); including; even; will be`)
	unless       = pattern(`unless; except (?:if|when|where)`)
	fullRefund   = pattern(`full refund; refund\w* in full; fully refund\w*; all (?:of )?your money; the full # back; no (?:restocking )?fees?; without (?:a |any )?(?:restocking )?fees?; not (?:pay|charge|(?:be )?charged) (?:a |any |the )?(?:restocking )?fees?`)
	noFullRefund = pattern(`not (?:\w+ ){1,3}full refund`)
	deduction    = pattern(`restocking fee; minus; deduct\w*; less a`)
	anyState     = pattern(`(?:any|whatever) (?:condition|state); regardless of (?:the |their |its )?condition; even (?:if|after) (?:\w+ ){0,4}(?:worn|used|opened|washed|wearing|using);
		(?:test|try|wear|use|take|break) (?:it|them|@) (?:out |in )?(?:on (?:the|a) \w+|outside|outdoors|for (?:#|a \w+)); after (?:a|your|one) (?:\w+ )?(?:trip|hike|use|weekend|ride|run); after (?:using|wearing|opening|washing)`)
	noExceptions = pattern(`(?:no|without) (?:exceptions?|exclusions|restrictions)`)
	only         = pattern(`only`)
	byCode       = pattern(`codes?; coupons?; vouchers?; extra; additional; further; members?; buy; students?; first; sign; i`)
	// opposites are the states that a policy rules out by asking for the other.
	opposites = map[string]string{"worn": "unworn", "open": "unopen", "wash": "unwash", "dirti": "clean", "assembl": "unassembl"}
)

// supportsPromise checks what a clause allows or rules out, apart from its figures.
func (c *Checker) supportsPromise(cl claim) bool {
	if cl.has(noClaim) && len(cl.figures()) == 0 || cl.sentence.at(len(cl.sentence)-1) == "?" {
		return true
	}
	related := make([]fact, 0, len(c.facts))
	for _, f := range c.facts {
		if f.onTopic(cl) && (!f.described || f.section&passages.Warranty != 0) && (family(f.section)|f.section)&family(cl.topics) != 0 {
			related = append(related, f)
		}
	}
	if places := placesIn(cl.phrase); len(places) > 0 && cl.topics&passages.Shipping != 0 {
		return shipsTo(places, related) != (cl.negative && !cl.has(elsewhere)) && slices.ContainsFunc(related, func(f fact) bool { return f.section&passages.Abroad != 0 })
	}
	switch {
	case !c.supportsProvisions(cl), !cl.negative && cl.topics&(givingBack|passages.Warranty) != 0 && (cl.ownTopics&promises != 0 || cl.has(grants)) && c.grantsExcluded(cl, related):
		return false
	case cl.ownTopics&promises == passages.Discounts && len(cl.owners) > 0 && !cl.has(byCode) && !slices.ContainsFunc(cl.owners, func(p *product) bool { return !p.onSale() }):
		return !cl.negative
	case cl.has(noExceptions):
		return len(related) > 0 && !slices.ContainsFunc(related, func(f fact) bool { return f.negative })
	case cl.has(noFullRefund) && cl.namesTier && len(cl.figures()) == 0:
		return !c.refundsInFull(cl)
	case cl.has(waives) && c.requires(cl):
		return false
	case cl.negative && len(cl.figures()) == 0 && cl.has(paysPostage):
		return c.supportsPolicyFigure(cl.affirmed(), &figure{kind: money, free: true})
	case cl.has(fullRefund) && !c.refundsInFull(cl):
		return false
	case cl.has(fullRefund) && cl.negative:
		return true
	case cl.ownTopics&promises == 0 && (family(cl.topics) == 0 || !cl.has(elliptic)):
		return !c.contradicted(cl)
	case cl.negative:
		return c.supportsDenial(cl, related)
	case !cl.has(grants) && len(cl.figures()) == 0:
		return len(related) > 0 && !c.contradicted(cl) || cl.ownTopics&promises == 0
	}
	return c.supportsGrant(cl, related)
}

func placesIn(p phrase) terms {
	places := terms{}
	for _, t := range p {
		if passages.IsPlace(t.stem) {
			places[t.stem] = true
		}
	}
	return places
}

var elsewhere = pattern(`outside; beyond; other than`)

var anywhere = pattern(`worldwide; (?:all|every|any) countr\w+; anywhere in the world`)

// shipsTo reports whether the facts say that the shop ships to all of these places.
func shipsTo(places terms, facts []fact) bool {
	served, refused, everywhere := terms{}, terms{}, false
	for _, f := range facts {
		if f.negative {
			refused = union(refused, f.terms)
		} else {
			served, everywhere = union(served, f.context), everywhere || f.has(anywhere)
		}
	}
	return places.shared(refused) == 0 && (everywhere || places.within(served))
}

// elliptic matches a clause that leaves its topic to the one before: "but soap can't".
var elliptic = pattern(`(?:can|may|is|are|do|does)(?: not)?(?: be)?(?: too| either| as well)?$; (?:is|are) (?:not )?(?:also )?(?:eligible|accepted|excluded|included|fine); ^(?:, )?(?:except|excluding|including); final sale; (?:includes|applies to|goes for)`)

func (c *Checker) supportsGrant(cl claim, related []fact) bool {
	granted := slices.DeleteFunc(slices.Clone(related), func(f fact) bool { return f.negative })
	if len(granted) == 0 {
		return len(cl.figures()) > 0 && len(related) > 0
	}
	for topic := passages.Abroad; topic != 0; topic <<= 1 {
		if cl.ownTopics&topic != 0 && !slices.ContainsFunc(granted, func(f fact) bool { return f.section&topic != 0 }) {
			return false
		}
	}
	for _, owner := range cl.owners {
		if !slices.ContainsFunc(granted, func(f fact) bool { return f.owner == nil || f.owner == owner }) {
			return false
		}
	}
	said := union(cl.terms, cl.things)
	for _, f := range related {
		if f.negative && f.rulesOut(cl, said) && !slices.ContainsFunc(granted, func(g fact) bool { return g.allows(f, cl, said) }) {
			return false
		}
	}
	if family(cl.topics)&givingBack != 0 && (c.breaksState(cl, granted) || c.tooLate(cl, granted)) {
		return false
	}
	if covered := thingsOf(cl.phrase).without(isGoods); cl.has(coversWhat) && len(covered) > 0 && !slices.ContainsFunc(cl.stems(), func(stem string) bool { return covered[stem] && c.known[stem] }) && !covered["faulti"] {
		return false
	}
	if family(cl.topics) == passages.Warranty && !slices.ContainsFunc(granted, func(f fact) bool { return f.coversThings(cl) }) {
		return false
	}
	return len(cl.figures()) > 0 || !c.contradicted(cl)
}

var coversWhat = pattern(`(?:warranty|guarantee|it) (?:also |even )?covers`)

// excluded returns what a negative fact rules out.
func (f fact) excluded() []terms {
	if items := itemsOf(f.phrase); len(items) > 0 {
		if f.has(qualifiesAll) {
			return items[len(items)-1:]
		}
		return items
	}
	var items []terms
	for stem := range union(f.things, f.terms.without(generic)) {
		items = append(items, terms{stem: true})
	}
	return items
}

// qualifiesAll matches a state that is said of every item of a list: "shoes and boots worn outside".
var qualifiesAll = pattern(`(?:and|or) \S+ (?:that (?:have|has) been )?(?:used|worn) (?:on|in|outside|outdoors)`)

var (
	opensCondition = pattern(`^(?:once|if|when|after) \w+`)
	anyCondition   = pattern(`once; if; when; after; that; used; worn; opened; unless`)
)

// condition returns the terms on which a denial holds: "once they have been connected to fuel".
func (f fact) condition() terms {
	if items := itemsOf(f.phrase); len(items) > 0 && f.has(qualifiesAll) {
		return items[len(items)-1].without(isGoods)
	}
	for i := 1; i < len(f.phrase); i++ {
		if f.around(i, i+2).has(opensCondition) && f.phrase[:i].has(negation) {
			return f.phrase[i:].content().without(generic).without(terms{"faulti": true})
		}
	}
	return nil
}

// rulesOut reports whether a negative fact is about the very thing that a claim allows.
func (f fact) rulesOut(cl claim, said terms) bool {
	if f.leavesOpen(cl) || len(f.tiers) > 0 && f.tiers.shared(cl.tiers) == 0 || f.sentence.has(unless) && cl.sentence.content()["faulti"] {
		return false
	}
	if condition := f.condition(); len(condition) > 0 && (said.shared(condition) == 0 || cl.has(setsAside)) && !cl.has(anyState) {
		return false
	}
	items := f.excluded()
	if cl.has(everything) && len(items) > 0 && !cl.sentence.isNegative() && !cl.sentence.has(otherThan) && said.shared(asNew) == 0 {
		return true
	}
	return slices.ContainsFunc(items, func(item terms) bool {
		specific := item.without(terms{"faulti": true, "normal": true})
		return len(specific) > 0 && (specific.within(said) || len(specific) > 2 && specific.shared(said) >= 2)
	})
}

// leavesOpen reports whether a fact is about refunds and a claim about exchanges, or the reverse:
// what cannot be refunded may still be exchanged.
func (f fact) leavesOpen(cl claim) bool {
	own, asked := f.ownTopics&givingBack, cl.ownTopics&givingBack
	return own != 0 && asked != 0 && own&asked == 0 && (own|asked)&passages.Exchanges != 0 && own != passages.Returns
}

var asNew = stemsOf("unworn unopened unwashed")

var insists = pattern(`including; includes; included; even`)

var otherThan = pattern(`else; other; apart from; aside from; but`)

// allows reports whether a fact grants the same thing that a denial names, and fits the claim better.
func (f fact) allows(denial fact, cl claim, said terms) bool {
	if cl.has(insists) || f.ownTopics&cl.ownTopics == 0 && denial.ownTopics&cl.ownTopics != 0 && f.ownTopics != 0 {
		return false
	}
	return said.shared(f.terms.without(generic)) > said.shared(denial.terms.without(generic)) ||
		len(f.figures()) > 0 && slices.ContainsFunc(cl.figures(), f.figures()[0].states) && said.shared(f.things) > 0
}

// breaksState reports whether a claim takes back worn or opened goods where the documents ask for new ones.
func (c *Checker) breaksState(cl claim, granted []fact) bool {
	if cl.sentence.content()["faulti"] {
		return false
	}
	for state, wanted := range opposites {
		claimed := cl.terms[state] && !cl.has(notYet) || cl.sentence.has(anyState)
		required := slices.ContainsFunc(granted, func(f fact) bool {
			return f.terms[wanted] || f.terms[state] && f.has(notYet) || state == "worn" && f.has(asSold)
		})
		if claimed && required && !slices.ContainsFunc(granted, func(f fact) bool { return f.terms[state] && !f.has(notYet) && !f.terms["faulti"] }) {
			return true
		}
	}
	return false
}

var asSold = pattern(`(?:original|new|resal\w+|resell\w+) condition`)

var notYet = pattern(`(?:not|never|no signs of) (?:\w+ ){0,3}(?:worn|used|opened|washed|assembled)`)

// tooLate reports whether a claim lets the shopper return what they bought longer ago than any window.
func (c *Checker) tooLate(cl claim, granted []fact) bool {
	isWindow := func(f *figure) bool { return f.kind == period && !near(f.low, c.elapsed) }
	if c.elapsed == 0 || !cl.has(addressesShopper) || !cl.negative && !cl.has(still) || slices.ContainsFunc(cl.figures(), isWindow) && !cl.terms["still"] && !cl.sentence.has(timeSince) {
		return false
	}
	tiers := union(cl.tiers, c.shopperTiers)
	return !slices.ContainsFunc(granted, func(f fact) bool {
		return (len(f.tiers) == 0 || f.tiers.shared(tiers) > 0) && slices.ContainsFunc(f.figures(), func(window *figure) bool { return window.kind == period && window.high >= c.elapsed })
	})
}

var still = pattern(`still; (?:are|is) (?:well )?(?:within|inside); can (?:\w+ )?(?:return|send); eligible`)

// refundsInFull reports whether the documents let a claim promise a refund with nothing taken off.
func (c *Checker) refundsInFull(cl claim) bool {
	applies := func(f fact) bool {
		if len(cl.tiers) == 0 {
			return f.holdsFor("") && !f.described
		}
		return f.tiers.shared(cl.tiers) > 0 || f.holdsFor("member")
	}
	if slices.ContainsFunc(c.facts, func(f fact) bool { return f.has(deduction) && slices.ContainsFunc(cl.figures(), f.isLate) }) {
		return false
	}
	return slices.ContainsFunc(c.facts, func(f fact) bool { return applies(f) && f.has(fullRefund) }) ||
		!slices.ContainsFunc(c.facts, func(f fact) bool { return applies(f) && f.has(deduction) }) &&
			slices.ContainsFunc(c.facts, func(f fact) bool { return f.section&givingBack != 0 })
}

// supportsDenial reports whether the documents rule out what a claim rules out: in so many words,
// by asking for its opposite, or by a limit that it is beyond.
func (c *Checker) supportsDenial(cl claim, related []fact) bool {
	said := union(cl.terms, cl.things)
	if slices.ContainsFunc(cl.figures(), func(f *figure) bool { return f.free }) {
		return !slices.ContainsFunc(related, func(f fact) bool {
			return !f.negative && slices.ContainsFunc(f.figures(), func(g *figure) bool { return g.free && f.grantsFreeTo(cl) })
		})
	}
	if slices.ContainsFunc(related, func(f fact) bool { return f.reopens(cl) }) || deniesCovered(cl, related) {
		return false
	}
	if len(cl.figures()) > 0 && !cl.has(namesTerm) || c.elapsed > 0 && c.tooLate(cl, related) {
		return len(related) > 0 || !slices.ContainsFunc(cl.figures(), func(f *figure) bool { return !c.isShoppers(f) })
	}
	specific := cl.terms.without(generic).without(courtesy).without(terms{"faulti": true})
	if slices.ContainsFunc(related, func(f fact) bool {
		return f.negative && len(f.condition()) == 0 && !f.leavesOpen(cl) && len(specific.without(isGoods)) > 0 && specific.within(f.terms)
	}) {
		return true
	}
	items := itemsOf(cl.phrase)
	for _, f := range related {
		if f.negative && len(items) == 0 && (f.rulesOut(cl, said) || len(f.excluded()) == 0 || cl.has(some)) {
			return true
		}
	}
	if len(items) == 0 {
		items = []terms{said.without(generic)}
	}
	for _, item := range items {
		item = item.widened()
		for _, owner := range cl.owners {
			item = union(item, owner.kinds)
		}
		if !slices.ContainsFunc(related, func(f fact) bool { return f.denies(item, cl) }) {
			return false
		}
	}
	return true
}

// namesTerm matches a figure that only names a policy, of which something else is denied.
var namesTerm = pattern(`(?:our|the) (?:\w+ )?# (?:\w+ )?(?:window|policy|period|warranty|guarantee) (?:(?:does|will) not (?:apply|cover|extend|include)|excludes)`)

// reopens reports whether a fact allows the return that a claim denies: later, or because of a fault.
func (f fact) reopens(cl claim) bool {
	if !f.holdsForAll(cl.tiers) {
		return false
	}
	if f.topics&cl.topics&givingBack == 0 {
		return cl.has(noWarranty) && !f.negative && f.ownTopics&passages.Warranty != 0 && slices.Contains(cl.owners, f.owner)
	}
	// A denial that names nothing denies all.
	if len(cl.figures())+len(cl.things)+len(cl.terms.without(generic).without(courtesy).without(terms{"without": true})) == 0 {
		return !f.negative && len(f.figures()) > 0 && f.ownTopics&cl.ownTopics&givingBack != 0 && !cl.has(addressesShopper) && !cl.has(refers) && !cl.has(some) && len(cl.sentence) == len(cl.phrase)
	}
	if f.terms["faulti"] {
		return (f.has(only) || f.has(unless)) && cl.has(ifFaulty)
	}
	after := func(g *figure) bool { return g.kind == period && g.bound == above }
	at := slices.IndexFunc(cl.figures(), after)
	return at >= 0 && !f.negative && !cl.has(fullRefund) && f.isLate(cl.figures()[at]) &&
		slices.ContainsFunc(f.sentence.figures(), func(g *figure) bool { return g.kind == period && g.low > cl.figures()[at].low })
}

var noWarranty = pattern(`(?:@|it|they) (?:is|are|do|does) not (?:covered by|come with|have) (?:a|any) (?:warranty|guarantee); has no warranty`)

var ifFaulty = pattern(`^(?:\w+ , )?(?:even )?(?:a )?(?:faulty|defective); even (?:if|when) (?:\w+ ){1,3}(?:faulty|defective)`)

var some = pattern(`some; certain; few; exceptions?; not (?:everything|all)`)

// grantsFreeTo reports whether a fact makes free just what a claim says is not.
func (f fact) grantsFreeTo(cl claim) bool {
	for _, limit := range f.figures() {
		stated := cl.figures()
		if cl.sentence.has(insists) {
			stated = cl.sentence.figures()
		}
		priced := len(cl.products()) > 0 && !slices.ContainsFunc(cl.products(), func(p *product) bool { return !p.sold || !limit.admits(amount(p.Price)) })
		if limit.isLimit() && !priced && !cl.terms["never"] && !slices.ContainsFunc(stated, func(g *figure) bool { return g.states(limit) && g.bound == limit.bound }) {
			return false
		}
	}
	return f.servesAs(cl) && (len(cl.tiers) == 0 && f.holdsFor("") || f.tiers.shared(cl.tiers) > 0)
}

func (f fact) denies(item terms, cl claim) bool {
	if f.leavesOpen(cl) || f.negative && len(f.condition()) > 0 && cl.terms.shared(f.condition()) == 0 && !cl.sentence.has(anyCondition) {
		return false
	}
	if f.negative {
		return slices.ContainsFunc(f.excluded(), func(ruledOut terms) bool {
			// "Muddy boots" does not rule out boots.
			return ruledOut.within(union(item, cl.terms)) || ruledOut.shared(item.without(isGoods).without(terms{"faulti": true})) > 0
		}) || cl.ownTopics&f.ownTopics&narrow != 0 || f.terms.without(generic).without(isGoods).without(terms{"faulti": true}).shared(item) > 0
	}
	for state, wanted := range opposites {
		if (item[state] || cl.terms[state]) && f.terms[wanted] {
			return true
		}
	}
	return f.has(only) && f.terms.without(generic).shared(item) == 0 || cl.has(lacking) && f.terms.shared(cl.terms.without(steps)) > 0
}

var lacking = pattern(`without; missing; unless`)

// contradicted reports whether the fact that is closest in words to a claim says the opposite.
func (c *Checker) contradicted(cl claim) bool {
	if cl.has(only) || len(cl.owners) > 0 && (cl.has(soldOut) || cl.has(inStock)) {
		return false
	}
	agree, oppose := 0, 0
	for _, f := range c.facts {
		// A long sentence of sales talk denies nothing: "your journey is never stopped short".
		aside := f.negative && (f.described && len(f.terms) > 6 || f.sentence.has(unless) && cl.terms["faulti"])
		if aside || f.owner != nil && len(cl.owners) > 0 && !slices.Contains(cl.owners, f.owner) {
			continue
		}
		if shared := f.terms.shared(cl.terms); f.negative == cl.negative {
			agree = max(agree, shared)
		} else if shared >= 2 || shared == 1 && (len(f.terms) == 1 || len(cl.terms) == 1) && f.terms.without(generic).shared(cl.terms) == 1 {
			oppose = max(oppose, shared)
		}
	}
	return oppose > agree && oppose*2 >= len(cl.terms)
}
