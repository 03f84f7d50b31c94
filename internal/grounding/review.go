package grounding

// tolerated is the chance of being false up to which a sentence goes out. It is where the two
// errors are about equal on the tuning sets.
const tolerated = 0.55

// The network is unsure between these chances, where most of its errors lie.
const surelyTrue, surelyFalse = 0.02, 0.99

// trueIfCopied takes the place of surelyTrue for a passage's own sentence, which can only be out of place.
const trueIfCopied = 0.1

// finding is what the rules make of one claim.
type finding struct {
	claim
	// refuted is set by a rule whose word is final, and contested by one that only a referee can overrule.
	refuted, contested bool
	// open is set if there is more to the claim than the catalog can settle, and the network must read it.
	open bool
	// objections name the rules that doubt its words.
	objections terms
	// settled are the figures that the catalog or the shopper vouches for.
	settled []*figure
	// doubted are those that no fact gives for the claim, with the ways in which their sources do not fit it.
	doubted map[*figure]terms
}

func (f *finding) require(holds bool) { f.refuted = f.refuted || !holds }

func (f *finding) presume(holds bool) { f.contested = f.contested || !holds }

func (f *finding) expect(rule string, holds bool) {
	if !holds {
		f.objections = f.objections.with(rule)
	}
}

// examine holds a claim's figures to the rules, and then the rest unless it only asks or introduces.
func (c *Checker) examine(cl claim, heads bool, v *Verdict) finding {
	f := finding{claim: cl, doubted: map[*figure]terms{}}
	if c.reportsShopper(cl) {
		f.settled, f.open = cl.figures(), true
		return f
	}
	for i, t := range cl.phrase {
		if t.figure != nil {
			c.examineFigure(&f, i, v)
		}
	}
	// Most lines are a product and its price, and have no word to check.
	wordy := len(cl.products()) == 0 || some(cl.phrase, func(t token) bool { return isWord(t.word) })
	if !wordy || cl.sentence.asks() {
		return f
	}
	if cl.has("silent") {
		f.open = true
		return f
	}
	f.expect("name", !c.hasStrangeName(cl.statement, heads))
	f.require(!f.objections.has("name") || !cl.hasWord("code", "coupon"))
	c.examineProducts(&f)
	if !heads || len(f.objections) > 0 || cl.hasA(numeric) || len(cl.items) > 0 && (len(cl.topics) > 0 || !cl.at(0).is(pronoun)) {
		c.examineTerms(&f)
		f.open = f.open || len(f.objections) > 0 || !cl.isOfCatalog()
	}
	return f
}

// weigh reports whether some claims may go out, and whether that is unsure.
func (c *Checker) weigh(findings []finding, copied bool) (supported, unsure bool) {
	appealable := func() bool { return !some(findings, finding.misstatesProduct) }
	switch {
	case some(findings, func(f finding) bool { return f.refuted }):
		return false, false
	case some(findings, func(f finding) bool { return f.contested }):
		return false, appealable()
	}
	doubt := c.greatestDoubt(findings)
	disputed := doubt > trueIfCopied || !copied && (doubt > surelyTrue || some(findings, func(f finding) bool { return len(f.doubted) > 0 }))
	supported = doubt <= tolerated
	return supported, disputed && (supported || doubt < surelyFalse && appealable())
}

// misstatesProduct reports whether the rules doubt a sum, a share or a number that is said of a product
// on sale. No referee can make that go out.
func (f finding) misstatesProduct() bool {
	return some(append(f.sentence.products(), f.owners...), func(p *product) bool { return p.sold }) && some(f.figures(), func(g *figure) bool {
		return f.doubted[g] != nil && g.kind != period && !g.free && !g.unstated
	})
}

// greatestDoubt has the network read each sentence that some claims make up, of which a table's row has several.
func (c *Checker) greatestDoubt(findings []finding) (doubt float64) {
	for len(findings) > 0 && doubt < surelyFalse {
		length := 1
		for length < len(findings) && findings[length].before != nil {
			length++
		}
		if sentence := findings[:length]; some(sentence, func(f finding) bool { return f.open }) {
			doubt = max(doubt, c.Doubt(c.compare(sentence)))
		}
		findings = findings[length:]
	}
	return doubt
}
