package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

// fact is a clause of a passage or of a product's description.
type fact struct {
	clause
	// sentence is the whole of which it is a clause, with its lead and label.
	sentence phrase
	// context adds the terms of its headings, lead and label to its own.
	context terms
	// section are the topics of its headings and its sentence.
	section passages.Topics
	// owner is the one product that it is about, if any.
	owner *product
	// described marks a description, which has no say in prices or policies.
	described bool
	// things are what it is said of, if that is less than everything.
	things terms
}

// readPassage adds the facts of a passage.
func (c *Checker) readPassage(p shop.Passage, owner *product) {
	heading := c.read(p.Section + ":")
	if topicsOf(heading) == 0 {
		heading = c.read(p.Document + " " + p.Section + ":")
	}
	c.learn(p.Document + " " + p.Section + " " + p.Source)
	for _, block := range passages.Blocks(p.Text) {
		lead := c.read(block.Lead)
		governing := asHeading(slices.Concat(heading, lead, c.read(block.Label)))
		// The items of a list say what its opening line says: "What is not covered:".
		denied := strings.HasSuffix(block.Lead, ":") && lead.has(negation) || block.Lead == "" && heading.has(deniesAll)
		before := governing
		for _, text := range block.Sentences {
			c.learn(block.Lead + " " + text)
			c.links = append(c.links, linksIn(text)...)
			for _, cell := range cells(withoutLinks(text)) {
				sentence := c.read(cell)
				for _, part := range readClauses(sentence, before) {
					f := fact{clause: part, sentence: slices.Concat(lead, sentence), owner: owner}
					f.context, f.section = union(part.terms, governing.terms), governing.topics|topicsOf(sentence)|part.topics
					f.negative = f.negative || denied
					f.things = thingsOf(part.phrase)
					if len(f.things) == 0 && part.has(carriesOn) && len(c.facts) > 0 && len(before.phrase) > 0 && !before.governs() && !before.has(exceptFor) {
						f.things = c.facts[len(c.facts)-1].things
					}
					c.facts = append(c.facts, f)
					if !governing.namesTier && len(governing.services) == 0 {
						before = part
					}
				}
			}
		}
	}
}

var exceptFor = pattern(`except; excluding`)

var deniesAll = pattern(`not covered$; exclusions$; non returnable(?: items)?$; can not (?:be returned|return|take back)$; not (?:cover|accept|take back)$`)

// asHeading reads words that govern what follows them.
func asHeading(p phrase) clause {
	heading := clause{phrase: append(slices.Clip(p), token{word: ":"}), terms: p.content(), ownTopics: topicsOf(p)}
	heading.topics = heading.ownTopics
	heading.readConditions()
	if p.has(pairOfTopics) {
		heading.tiers, heading.services, heading.namesTier = nil, nil, false
	}
	return heading
}

// pairOfTopics matches a heading such as "Returns and membership", which is no condition.
var pairOfTopics = pattern(`and members(?:hip)?; membership and`)

// cells gives each cell of a table's row, "Total: up to $200; Standard: $16; Priority: $26", as
// a statement with the row's first cell. Other sentences stay whole.
func cells(sentence string) []string {
	parts := strings.FieldsFunc(sentence, func(r rune) bool { return r == ';' || r == '|' })
	if len(parts) < 2 || slices.ContainsFunc(parts[1:], func(part string) bool { return !strings.Contains(part, ": ") }) {
		return []string{sentence}
	}
	var all []string
	for _, part := range parts[1:] {
		all = append(all, strings.Map(func(r rune) rune {
			if r == '(' || r == ')' {
				return ' '
			}
			return r
		}, strings.ReplaceAll(parts[0], ", ", " ")+" "+part))
	}
	return all
}

var (
	// generic are the words of a policy that pick out no kind of goods.
	generic = union(tierNames, tokenize(`item goods product merchandise gear equipment purchase order everything anything all every most each both other
		new unworn unused unwashed unopened original condition tags packaging customer shopper member non everyone anyone people return refund exchange
		shipping delivery warranty limited standard full window period policy only also yes sure unfortunately sorry afraid however note good news great
		long time within date day receipt eligible accepted returnable final sale cost free store credit provided according says states currently
		except excluding excluded unable never neither nor apply applies come comes backed carry carries protected against manufacturer manufacturing keep mind
		absolutely course generally normally usually simply happy happily gladly welcome once after before while though although since because here plus
		rest assured remember decide change mind case reason reasons hygiene safety caused due result resulting include including qualify offer enjoy
		receive received get unless until own whole entire instead rather usual regular else fine able sadly guest status membership join start request
		first second third last former latter pair pairs money back send sent bring mail post ship left arrives arrive`).content().without(terms{"sale": true}))
	verbs = pattern(`(?:is|are|can|may|must|will|has|have|gets?|comes?|carr(?:y|ies)|do|does|costs?|takes?|ships?|qualif\w+|#|:)`)
	// object matches what stands before the goods in "you can return boots" and "a warranty on bags".
	object = pattern(`(?:return|returning|send|bring|exchange|swap|refund|cover|covers|take|take back|accept|except(?: for)?|excluding|excludes|including|even|(?:returns?|refunds?|warranty|guarantee|exchanges?) (?:on|for|of)|appl(?:y|ies) to)$`)
	ends   = pattern(`^(?:within|for|if|in|up|at|to|as|after|with|against|from|by|when|provided|unless|because|once|that|on|under|#|free|[.;!(])`)
)

// thingsOf returns the kinds of goods, and their state, that a clause is said of: its subject,
// and the object of "return" or "cover".
func thingsOf(p phrase) terms {
	things := terms{}
	for _, item := range itemsOf(p) {
		things = union(things, item)
	}
	return things
}

// itemsOf is thingsOf, with "muddy boots" and "soap" apart.
func itemsOf(p phrase) []terms {
	var items []terms
	add := func(run phrase) {
		start := 0
		for i := 0; i <= len(run); i++ {
			if i == len(run) || gapStrength[run.at(i)] > 0 && !run.around(i-1, i+2).has(joinedWords) || run.at(i) == "nor" {
				if item := run[start:i].content().without(generic); len(item) > 0 {
					items = append(items, item)
				}
				start = i + 1
			}
		}
	}
	first, verb := 0, 0
	for ; verb < len(p) && (!p[verb:verb+1].has(verbs) || verb > 1 && p.at(verb-1) == "that" && !p[:verb].has(notesThat)); verb++ {
		if p.at(verb) == "," && p[first:verb].has(aside) {
			first = verb + 1
		}
	}
	if subject := p[first:verb]; !subject.has(person) {
		add(subject)
	}
	for i := range p {
		if isWord(p.at(i)) && p.around(i-3, i+1).has(object) {
			end := i + 1
			for end < len(p) && !p[end:end+1].has(ends) {
				end++
			}
			add(p[i+1 : end])
		}
	}
	return items
}

var (
	notesThat = pattern(`(?:note|mind|says|states|aware|remember) that`)
	person    = pattern(`you; we; i; there`)
	aside     = pattern(`^(?:, )?(?:and |but )?(?:if|as|for|in|to|should|when|once|since|according|per|under|based|on|regarding|with|\w+ly|yes|no|sure)`)
)

// broader maps a kind of goods to the wider kinds that policies name.
var broader = func() map[string]terms {
	table := map[string]terms{}
	for group := range strings.SplitSeq(`bag pack luggage: backpack rucksack daypack pack tote duffel duffle satchel bag;
		footwear shoe: boot shoe sandal sneaker trainer runner slipper; clothing clothes apparel garment: jacket shirt tee pants trousers shorts dress skirt coat
		sweater hoodie fleece chambray jeans sock parka vest; outerwear: jacket coat parka shell; underwear: briefs boxers bra; swimwear: bikini swimsuit trunks;
		furniture: table chair desk sofa bed bookcase bookshelf dresser stool; electronics device: headphones earbuds speaker laptop phone camera charger monitor keyboard;
		jewelry: ring necklace earring bracelet pendant; skincare cosmetics: lotion moisturizer moisturiser cream balm serum cleanser;
		appliance machine: kettle blender toaster mixer grinder; cookware: pan skillet pot saucepan wok; food perishable: coffee beans tea chocolate; bike: bicycle`, ";") {
		wide, narrow, _ := strings.Cut(group, ":")
		for stem := range stemsOf(narrow) {
			table[stem] = union(table[stem], stemsOf(wide))
		}
	}
	return table
}()

// widened adds the wider kinds of the goods among some terms.
func (t terms) widened() terms {
	wide := union(t)
	for stem := range t {
		for kind := range broader[stem] {
			wide[kind] = true
		}
	}
	return wide
}
