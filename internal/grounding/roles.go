package grounding

// role is the part that a word plays in its sentence.
type role uint8

const (
	asserted role = iota
	given         // "if it is unused"
	excepted      // "unless it is faulty", "except soap"
	stressed      // "even if it is worn", "including soap"
	waived        // "with or without tags", "no receipt needed"
	aside         // "let me know if you want it wrapped"
)

// roles are the words that give a role to those that follow them.
var roles = map[string]role{
	"if": given, "once": given, "after": given, "until": given, "before": given, "unless": excepted, "except": excepted, "besides": excepted,
	"evenif": stressed, "even": stressed, "including": stressed, "regardless": waived, "aside": aside, "whether": aside, "instead": aside,
}

// joints say how surely a word or a mark parts two claims.
var joints = map[string]int{
	";": 6, "but": 6, "so": 5, "because": 5, "otherwise": 5, "versus": 4, "instead": 4, ":": 3, "—": 3, ")": 3, "|": 3,
	",": 2, "(": 2, "/": 1, "and": 1, "or": 1, "nor": 1, "plus": 1, "which": 1,
}

// withRoles marks conditions, exceptions and waivers, and the negations that hold for a word or two.
func (p phrase) withRoles() phrase {
	current, opened := asserted, 0
	for i := range p {
		if current != asserted && p.endsRole(opened, i) {
			current = asserted
		}
		if r := roles[p[i].sense]; r != asserted && current != aside && p.opensRole(i) && (current == asserted || r != given || current == stressed && p.means(i-1, ",")) {
			current, opened = r, i
		}
		p[i].role = current
	}
	for i := range p {
		if p[i].is(negator) {
			p.denyLocally(i)
		}
	}
	return p
}

func (p phrase) opensRole(i int) bool {
	switch p[i].sense {
	case "after", "before", "until":
		return !p.around(i+1, i+4).hasA(numeric)
	case "once":
		return isWord(p.at(i+1).word) && !p.means(i+1, "within", "per", "for", "free", "at", "and") && p.at(i+1).word != "a" || p.at(i+1).figure != nil || p.at(i+1).word == "a" && p.at(i+2).telling()
	case "instead":
		return p.at(i+1).word != "" && joints[p[i+1].sense] == 0 && !p.pieceAt(i+1).hasA(numeric)
	case "even":
		return !p.at(i-1).is(verb|person|negator) && p.at(i+1).word != "longer" && !p.means(i+1, "more", "better", "cheaper")
	}
	return true
}

// endsRole reports whether the role that began at opened is over at i.
func (p phrase) endsRole(opened, i int) bool {
	t, strength := p[i], joints[p[i].sense]
	if p[opened].role == aside {
		return strength > 2 || t.sense == "," && p[i:].hasA(verb|numeric) || p[opened].sense == "instead" && (t.is(verb) || t.sense == ",")
	}
	takesVerb := !p.means(opened, "except", "besides", "even", "including") && (p[opened].sense != "regardless" || p.around(opened+1, i).hasA(person|pronoun))
	if strength == 0 {
		// "If it is worn you can ...", "Everything except soap can ..."
		resumes := takesVerb && (t.is(person) || t.sense == "it" && i > opened+2) && t.word != "us" && p[opened:i].hasA(verb|topic) && p.at(i+1).is(verb) && joints[p[i-1].sense] == 0
		return resumes || !takesVerb && t.is(verb|negator) && !p[opened:i].has("that", "which")
	}
	if strength > 2 || t.sense == "(" {
		return true
	}
	next := p.pieceAt(i)
	if some(next.figures(), func(f *figure) bool { return f.isCharge() || f.kind == period }) || takesVerb && (len(next.products()) > 0 || next.has("can", "will")) {
		return true
	}
	if t.sense != "," {
		return takesVerb && next.hasA(topic) && next.hasA(verb) && !next.hasA(state)
	}
	// A comma goes on with a list, unless the sentence has yet to say anything.
	listed := !next.hasA(verb|negator|topic) || p.means(i+1, "and", "or") && next.hasA(state) && !next.hasA(topic)
	return !listed || !p[:opened].hasA(verb|numeric|topic) && !p[min(i+1+len(next), len(p)):].hasA(verb|numeric)
}

// pieceAt returns the words after the joints at i, up to the next joint or condition.
func (p phrase) pieceAt(i int) phrase {
	for i < len(p) && joints[p[i].sense] > 0 {
		i++
	}
	end := i
	for end < len(p) && joints[p[end].sense] == 0 && (roles[p[end].sense] == asserted || !p.opensRole(end)) {
		end++
	}
	return p[i:end]
}

// denyLocally spends the negation at i on the words after it, unless it denies its whole clause.
func (p phrase) denyLocally(i int) {
	next := i + 1
	for p.means(next, "be", "have", "the", "yet", "already", "get", "all") {
		next++
	}
	relative := p.around(i-3, i).has("that", "which") && p.at(i-1).is(verb) && p.at(i-2).word != "which" && i > 2 && !p.at(i-3).is(negator) && joints[p.at(i-3).sense] == 0 && p.at(i-3).telling()
	// "You can return what you do not use"
	relative = relative || i > 3 && p.at(i-1).is(verb) && p.means(i-2, "you", "that") && joints[p[i-3].sense] == 0 && p.around(i-7, i-2).hasA(topic) && p.around(i-8, i-2).has("can") && !p[:i].has("but", ",")
	ofState := p.at(next).is(state) && p[i].word != "no" && !p.around(i-1, i).has("can") && joints[p.at(i-1).sense] == 0 && !p.means(next, "sale", "cut")
	ofState = ofState || p[i].word == "non" && !p.at(next).is(topic|perk) || p[i].word == "no" && p.means(i-1, "with") && !p.around(next, next+3).has("cost", "need")
	if p[i].sense == "without" && p.around(next, next+3).has("cost") {
		return
	}
	if p[i].sense == "not" && p[i].role == asserted && !relative && !ofState {
		return
	}
	p[i].class &^= negator
	if p[i].sense == "not" && p.at(next).is(plain) && p.at(next+1).is(determiner) {
		return // "if you do not love your sheets" denies the loving
	}
	for j := next; j < len(p) && p[j].role == p[i].role; j++ {
		if j > next && (p[i].sense == "un" || p[i].word == "non" || p[j].is(verb|person|negator) || joints[p[j].sense] > 0 && !p.means(j, "or", "nor")) {
			break
		}
		if p[i].sense == "without" && p[j].is(plain) && !p[j].is(function) && !p.at(j+1).telling() && !p.at(j+1).is(plain) && !p[i:j].hasA(state) {
			p[j].class &^= plain // whatever something is without, it matters
		}
		p[j].denied = p[j].telling() || (p[i].word == "non" || p[i].word == "un") && p[j].is(plain) || p[j].is(tier) || p[j].sense == "member"
	}
}
