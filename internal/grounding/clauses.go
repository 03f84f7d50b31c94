package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/passages"
)

// clause is a part of a sentence that makes one claim, with the conditions that it is made on.
type clause struct {
	phrase
	// topics are its own, or else those of what stands before it.
	topics    passages.Topics
	ownTopics passages.Topics
	terms     terms
	negative  bool
	// tiers and services are whom and which way of shipping it holds for. Empty means the usual.
	tiers, services terms
	// namesTier is set if it says whom it holds for, even if that is everyone.
	namesTier bool
}

// gapStrength says how surely a word or a mark parts two claims.
var gapStrength = map[string]int{
	";": 6, "|": 2, "but": 6, "while": 6, "whereas": 6, "though": 6, "although": 6, "however": 6, "otherwise": 5, "so": 5, "except": 6, "excluding": 6,
	"versus": 4, "vs": 4, "compared": 4, "instead": 4, "rather": 4, "because": 5, "since": 3, "which": 1, ")": 3, "—": 2, ",": 2, "(": 2, "and": 1, "or": 1, "plus": 1,
}

var (
	// predicate marks a claim that has no figure.
	predicate = pattern(`can; could; may; must; not; no; never; non; accept\w*; eligible; covers?; covered; excluded; voids?; stock; sold out; available; unavailable;
		returnable; refundable; final; (?:is|are) (?:\w+ )?(?:\w+ed|fine|welcome); we \w+; ships?; will; pays?; responsible; or longer; ^(?:except|excluding); (?:get|receive) a; applies; (?:is|are) (?:an|the|one) exceptions?`)
	namedSubject = pattern(`^, (?:the )?@ (?:is|are|has|have|comes?|would)`)
	negation     = pattern(`not; never; no; neither; nor; none; nothing; non (?:refundable|returnable|transferable|exchangeable); unable; mistaken; misinformed; incorrect; ineligible; excluded?; excludes; excluding; except;
		final sale$; (?:is|are) (?:a |all |considered )?final; (?:is|are) (?:an|the|one) exceptions?; voids?; avoid; unavailable; outside (?:of )?(?:the|our) (?:warranty|return|#)`)
	// withoutHarmless removes the negative words that deny nothing of the claim.
	withoutHarmless = blanker(` (?:no (?:problem|worries|questions|matter|need|hassle|later than|more than)|not (?:only|worry|hesitate|a problem|(?:a |an )?members?)|do not (?:have|hold) (?:a )?membership|no membership|status none|or not|not (?:void|affect|invalidate|excluded|final sale|an exception)|not (?:\w+ ){1,3}until) |^ no [,—] ` +
		`| (?:if|provided|as long as|unless|when) (?:[^ ,]+ ){0,5}?(?:not|never|no|unavailable) | (?:that|who) (?:have|has|are|is|were|do) (?:not|never) | (?:with|in) no `)
	// carriesOn matches a clause that has no subject of its own.
	carriesOn = pattern(`^(?:[,(—] )*(?:(?:and|but|so|plus|or|which) )*(?:also )?(?:no|not|rather than|instead of|if so|they|their|you|it|that|this|is|are|pays?|gets?|ha(?:ve|s)|receives?|enjoys?|can|will|do|with|takes?|costs?|arrives?|ships?|for #|free|#|minus|within|in|at|a)`)
)

// split cuts a sentence between its claims, at the strongest gap between each two.
func split(sentence phrase) []phrase {
	var clauses []phrase
	start, piece, cut, strongest := 0, 0, 0, 0
	claimed := false
	for i := 0; i <= len(sentence); i++ {
		if i < len(sentence) && gapStrength[sentence.at(i)] == 0 || i < len(sentence) && sentence.around(i-1, i+2).has(joinedWords) {
			continue
		}
		if part := sentence[piece:i]; slices.ContainsFunc(part.figures(), func(f *figure) bool { return f.kind != count || len(part.products()) > 0 }) || part.has(predicate) ||
			claimed && part.has(namedSubject) && sentence[start:piece].has(verbs) || !claimed && gapStrength[sentence.at(i+1)] == gapStrength["but"] && sentence[start:i].has(verbs) {
			if claimed && !sentence[start:i].continuesAt(piece-start) {
				clauses, start = append(clauses, sentence[start:cut]), cut
			}
			claimed, strongest = true, 0
		}
		end, strength := i, 0
		for ; gapStrength[sentence.at(end)] > 0; end++ {
			strength += gapStrength[sentence.at(end)]
		}
		if strength > strongest {
			cut, strongest = i, strength
		}
		piece, i = max(end-1, i), max(end-1, i)
	}
	return append(clauses, sentence[start:])
}

var (
	joinedWords = pattern(`# (?:or|and) (?:more|over|above|up|higher|less|under|below); wear and tear`)
	allBut      = pattern(`(?:everything|anything|all \w+) except`)
	// fronted matches a figure that is put before its claim: "After 30 days, ...".
	fronted   = pattern(`^(?:and |but |so )?(?:after|beyond|past|within|at) (?:\w+ ){0,3}#$`)
	goesOn    = pattern(`^(?:and|or|,) \w+`)
	ownVerb   = pattern(`is; are; has; have; gets?; costs?; takes?; comes?; enjoys?; with; ^\S+ (?:at|in|for)`)
	condition = pattern(`^(?:[,(] )?(?:if|provided|as long as|unless|when|once|on orders?|for orders?)`)
)

// continuesAt reports whether the piece at i is a condition of what stands before it, or what
// stands before it is only a condition of the piece.
func (p phrase) continuesAt(i int) bool {
	before, piece := p[:i], p[i:]
	onlyLimits := !slices.ContainsFunc(before.figures(), func(f *figure) bool { return !f.isLimit() })
	opensWithCondition := before.has(condition) || len(before.figures()) > 0 && !before.has(predicate) && len(before.products()) == 0
	if before.has(allBut) && !before.has(verbs) || before.has(fronted) && p.at(i) == "," {
		return true
	}
	// "Covered against faulty seams and zips for 2 years" is one claim.
	if len(before.figures()) == 0 && piece.has(goesOn) && !piece.has(predicate) && !piece.has(ownVerb) && len(piece.products()) == 0 && !before.has(stockWords) {
		return true
	}
	return piece.has(condition) && p.at(i-1) != "," && gapStrength[p.at(i-1)] == 0 || onlyLimits && opensWithCondition && !slices.ContainsFunc(before[min(1, i):], isComma)
}

func isComma(t token) bool { return t.word == "," }

var (
	tierNames         = stemsOf("gold platinum silver bronze diamond vip premium elite")
	noTier            = pattern(`non members?; not (?:a |an )?members?; (?:without|no|not have|not hold) (?:a )?membership; status none; everyone; everybody; anyone; guests?; others; (?:all|any|every|regular|other|standard) (?:customers?|shoppers?); or not; regardless; usual; normal(?:ly)?; otherwise`)
	lacksTier         = pattern(`(?:without|non|not have|are not)(?: an?)?$`)
	withoutNamedTier  = pattern(`(?:without|non|not have|are not)(?: an?)? \w+ member\w*`)
	allTiers          = pattern(`everyone; everybody; anyone; (?:all|any|every) (?:customers?|shoppers?); or not; regardless; whether`)
	withoutNonMembers = blanker(` (?:non|not(?: an?)?|without(?: a)?|no|not (?:have|hold)(?: a)?|unless (?:\w+ ){0,4}\w+) member\w* | membership status none `)
	member            = pattern(`members?; memberships?; (?:belong to|in|part of) (?:the|our) (?:\w+ )?club; (?:join|joined|joining) (?:the|our)`)
	services          = map[string]*passages.Pattern{
		"express": pattern(`express; expedited; rush`), "overnight": pattern(`overnight`), "priority": pattern(`priority`),
		"freight": pattern(`freight; oversized?; bulky; white glove`), "standard": pattern(`(?:standard|regular|ground|economy|normal)`),
	}
)

func (c *clause) readConditions() {
	text := c.String()
	c.tiers, c.services = terms{}, terms{}
	for i, t := range c.phrase {
		// A tier's name may be a colour as well: "gold members", but not "a gold ring".
		if tierNames[t.stem] && (t.capital || c.around(i-3, i+5).has(member)) && !c.around(i-4, i).has(lacksTier) {
			c.tiers[t.stem] = true
		}
	}
	if len(c.tiers) == 0 && !c.has(withoutNamedTier) && member.MatchString(withoutNonMembers(text)) {
		c.tiers["member"] = true
	}
	c.namesTier = len(c.tiers) > 0 || noTier.MatchString(text)
	if len(c.tiers) > 0 && (allTiers.MatchString(text) || withoutNonMembers(text) != text) && !strings.Contains(text, " who ") && !strings.Contains(text, " with ") {
		c.tiers[""] = true
	}
	for name, service := range services {
		if service.MatchString(text) {
			c.services[name] = true
		}
	}
	if c.ownTopics&passages.Abroad != 0 && !c.has(atHome) {
		c.services["abroad"] = true
	}
}

var atHome = pattern(`(?:within|in|mainland|contiguous|continental) (?:the )?(?:uk|us|usa|united \w+); uk (?:delivery|orders?|mainland|standard); standard uk`)

// readClauses reads a sentence. Each clause takes from the one before it, or from before, the
// topics and conditions that it does not state itself.
func readClauses(sentence phrase, before clause) []clause {
	var all []clause
	for _, part := range split(sentence) {
		c := clause{phrase: part, terms: part.content(), ownTopics: topicsOf(part)}
		c.negative = part.isNegative()
		c.readConditions()
		if c.topics = c.ownTopics; c.topics&^passages.Membership == 0 {
			c.topics |= before.topics &^ passages.Membership
		}
		carries := part.has(carriesOn) && (len(all) > 0 || part.has(pronounFirst)) || before.governs()
		last := before
		if len(all) > 0 && part.has(carriesOn) {
			last = all[len(all)-1]
		}
		if !c.namesTier && len(all) > 0 && all[len(all)-1].namesTier && sentence.has(opensWithWhom) && !part.has(turns) {
			c.tiers, c.namesTier = all[len(all)-1].tiers, true
		} else if !c.namesTier && carries {
			c.tiers, c.namesTier = last.tiers, last.namesTier
		}
		if len(c.services) == 0 && (carries || len(all) > 0 && c.ownTopics == 0) {
			c.services = last.services
		}
		all = append(all, c)
		if !before.governs() {
			before = c
		}
	}
	return all
}

var (
	pronounFirst = pattern(`^(?:they|their|it|that|this); ^if so; ^you (?:will |would )?also`)
	// opensWithWhom matches a sentence that is all about one tier, until it turns.
	opensWithWhom = pattern(`^(?:if you|as an?|for|with|without) (?:\w+ ){0,4}member\w*`)
	turns         = pattern(`but; while; whereas; though; although; however`)
	covers        = pattern(`covered; coverage; covers?`)
	coversCosts   = pattern(`covers? (?:the )?(?:cost|return|shipping|postage); (?:shipping|postage) (?:is|are) covered`)
)

func (p phrase) isNegative() bool {
	return negation.MatchString(withoutHarmless(p.String()))
}

// governs reports whether the clause is a heading or a label, which holds for all that follows it.
func (c clause) governs() bool { return c.at(len(c.phrase)-1) == ":" }

func topicsOf(p phrase) passages.Topics {
	topics := passages.TopicsOf(p.stems())
	if p.has(covers) && !p.has(coversCosts) && topics&(passages.Returns|passages.Shipping) == 0 && p.has(underWarranty) {
		topics |= passages.Warranty
	}
	if p.has(matchesPrice) {
		topics |= passages.PriceMatch
	}
	if p.has(readyToShip) || topics&passages.Shipping != 0 && p.has(sinceDelivery) && !p.has(ships) {
		topics &^= passages.Shipping
	}
	if p.has(buys) {
		topics &^= passages.Pickup
	}
	if p.has(sendsBack) {
		topics = topics&^passages.Shipping | passages.Returns
	}
	if p.has(takesOff) && topics&passages.Refunds == 0 {
		topics |= passages.Discounts
	}
	return topics
}

var (
	underWarranty = pattern(`(?:is|are|be|not|fully|also|stay) covered; coverage; (?:not|we) cover; covers? (?:\w+ ){0,3}(?:defects?|damage|faults?|faulty|wear)`)
	matchesPrice  = pattern(`(?:we|will) (?:\w+ )?(?:match|beat) (?:\w+ ){0,3}prices?`)
	sinceDelivery = pattern(`(?:day|date) (?:\w+ ){1,3}delivered`)
	ships         = pattern(`ship\w*; #`)
	buys          = pattern(`pick (?:it |one )?up (?:the @|for #)`)
	readyToShip   = pattern(`ready to ship`)
	sendsBack     = pattern(`(?:accept|send|sent|sending|ship|mail|post|bring|take|takes|taken|money) (?:\S+ ){0,4}back; accept (?:\S+ ){0,5}(?:worn|opened|used)`)
	takesOff      = pattern(`# (?:price|off); (?:use|with|enter) (?:the )?code; buy one`)
)
