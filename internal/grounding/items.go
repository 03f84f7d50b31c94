package grounding

import "slices"

// item is one of the things that a statement is about: "boots that have been worn outside".
type item struct {
	// kind are the words that name it, and when those that say in which case.
	kind, when terms
}

func (it item) terms() terms { return it.kind.with(it.when...) }

// atFault are the states in which goods come back on other terms.
var atFault = terms{"faulty", "damaged"}

// isAskedFor reports whether a term is one that shops ask for, such as unused or with tags.
func isAskedFor(term string) bool { return (term[0] == '-') != (classOf(term)&requisite != 0) }

// isSpecial reports whether a term is a state that shops make a case of, such as opened or on sale.
func isSpecial(term string) bool { return classOf(term)&state != 0 && !isAskedFor(term) }

func opposites(all terms) (reversed terms) {
	for _, term := range all {
		reversed = append(reversed, opposite(term))
	}
	return reversed
}

// readItems lists the things that a statement names, each with the case that it names them in.
func (s *statement) readItems() []item {
	var list itemList
	var condition item
	for i, t := range s.phrase {
		conditional := t.role == given || t.role == stressed && s.has("evenif")
		switch {
		case joints[t.sense] > 0 && t.sense != "which" && t.role != given, t.sense == "including",
			s.negative && t.is(negator) && t.role == asserted && !list.qualifying && len(list.current.kind) > 0:
			// In "opened or used cosmetics", the first state waits for its goods.
			if waits := len(list.current.kind) == 0 && s.at(i-1).is(state) || list.qualifying && s.at(i+1).is(state); !waits {
				list.end(!s.topics.has("warranty"), t.sense == "," && s.means(i+1, "or", "and"))
			}
		case t.role == aside || t.role == excepted:
		case t.sense == "repair" && s.negative && i < s.index("cover"):
			list.add(t)
		case !t.telling() || t.is(place):
			list.qualifying = list.qualifying || s.means(i, "that", "which") && len(list.current.kind) > 0
		case conditional && t.is(goods):
			condition.kind = condition.kind.with(t.term())
		case conditional || t.role == waived:
			condition.when = condition.when.with(t.term())
		default:
			list.add(t)
		}
	}
	list.end(!s.topics.has("warranty"), false)
	if len(list.items) == 0 && len(condition.terms()) > 0 {
		return []item{condition}
	}
	for i, it := range list.items {
		if list.items[i].when = it.when.with(condition.when...); len(it.kind.of(goods)) == 0 && len(condition.when) > 0 {
			list.items[i].kind = it.kind.with(condition.kind...)
		}
	}
	return list.items
}

// itemList is a list of items being read.
type itemList struct {
	items   []item
	current item
	// qualifying is set after an item's name, once its case begins.
	qualifying bool
	// group is where the items begin that a case at the end may hold for too.
	group int
}

func (l *itemList) add(t token) {
	if t.is(state) || l.qualifying {
		l.qualifying = l.qualifying || len(l.current.kind) > 0
		l.current.when = l.current.when.with(t.term())
	} else {
		l.current.kind = l.current.kind.with(t.term())
	}
}

// end closes the current item. If shared, "filters and kits that were opened" are both opened.
func (l *itemList) end(shared, endsGroup bool) {
	if len(l.current.terms()) == 0 {
		return
	}
	for i := l.group; shared && l.qualifying && i < len(l.items); i++ {
		if len(l.items[i].when) == 0 {
			l.items[i].when = l.current.when
		}
	}
	if l.items, l.current, l.qualifying = append(l.items, l.current), (item{}), false; endsGroup {
		l.group = len(l.items)
	}
}

// kinds returns the words that name a statement's items.
func (s *statement) kinds() (all terms) {
	if len(s.items) == 1 {
		return s.items[0].kind
	}
	for _, it := range s.items {
		all = all.with(it.kind...)
	}
	return all
}

// cases returns the words that say in which case a statement holds.
func (s *statement) cases() (all terms) {
	if len(s.items) == 1 {
		return s.items[0].when
	}
	for _, it := range s.items {
		all = all.with(it.when...)
	}
	return all
}

// withCase returns a statement's items, in the case of a later statement about them if that names one.
func (s *statement) withCase(later []item) []item {
	if len(s.items) == 0 {
		return later
	}
	items := slices.Clone(s.items)
	for i := range items {
		if len(later) > 0 {
			items[i].when = later[0].when
		} else if len(s.own) == 0 && !s.hasA(numeric) {
			items[i].when = where(items[i].when, func(term string) bool { return s.subject.has(term) || !s.has("be") || s.at(0).role != asserted })
		}
	}
	return items
}

func (s *statement) hasKind(word string) bool {
	return some(s.items, func(it item) bool { return it.kind.has(word) })
}

// named returns all the words of a statement's items.
func (s *statement) named() terms { return s.kinds().with(s.cases()...) }

// specialCase returns the states, such as opened or faulty, of which a statement's goods must be in one.
func (s *statement) specialCase() (states terms) {
	for i, it := range s.items {
		// "If you have used it for less than a week" makes no case of used goods.
		own := where(it.when, func(term string) bool {
			return isSpecial(term) && (s.subject.has(term) || !terms{"used", "assembled", "washed", "tried"}.has(term))
		})
		otherGoods := s.subject.hasAny(it.kind.of(goods)...) && !s.items[0].kind.hasAny(it.kind...) && !s.labels.hasAny(it.kind...)
		if len(own) == 0 && (i == 0 || otherGoods) {
			return nil
		}
		states = states.with(own...)
	}
	return states
}

// match counts the words of an item that are said, or returns 0 if it is not the item that is spoken of.
func (it item) match(said terms, loose bool) int {
	kinds, cases := where(it.kind, said.has), where(it.when, said.has)
	onlyGoods := len(kinds) == len(kinds.of(goods))
	switch {
	case len(it.kind)+len(it.when) == 0:
		return 1
	case len(it.when) > 0 && len(cases) == 0 && (onlyGoods || len(it.kind.of(goods)) > 0 || len(it.when.of(state)) > 0):
		return 0 // "muddy boots" are not all boots
	case len(it.kind) == 0, len(kinds) == 0 && len(said.of(goods)) == 0 && len(cases) > len(cases.of(state)):
		return len(cases) // "after a crash" needs no word for helmets
	case len(kinds.without("damage")) == 0 && len(it.kind) > len(kinds), !loose && onlyGoods && len(it.kind) > len(it.kind.of(goods)):
		return 0 // "water damage" is not all damage, nor "book tokens" books
	}
	return len(kinds) + len(cases)
}
