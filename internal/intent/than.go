package intent

import (
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/internal/intent/ranking"
	"github.com/troupe/troupe/pkg/shop"
)

var (
	asksWhether = phrase.New(`is/are the`)
	// thanFigure sets a limit, as in "lighter than 2 kg", and asks for no ranking.
	thanFigure = phrase.New(`than #`)
)

// readThan reads "a tent lighter than the Lark", which asks for other products than the one named,
// and "is the Meadow lighter than the Lark?", which compares two.
func (r *reading) readThan(scale ranking.Scale, memory shop.Memory) bool {
	head, tail, found := strings.Cut(r.request, " than ")
	if !found {
		return false
	}
	head = strings.TrimSuffix(ranking.Cut(head+" than"), "than")
	q, beside := readQuery(head), readQuery(tail)
	than := beside.Words
	if cards, _, missing := pointedAt(tail, memory); len(cards) == 1 {
		than = plain(cards[0].Title)
	} else if len(cards) > 1 || missing {
		return false
	}
	if namesNothing(than) || q.Sort != "" || pronoun.In(head) || place.In(head) {
		return false
	}
	about := kindsOf(than)
	switch {
	case q.Words == "":
		q.Words, r.Than = than, than
	case opens(head, asksWhether):
		r.Compare = []string{q.Words, than}
		about = r.Compare
	case !namesGoods(q.Words):
		return false
	default:
		kinds := kindsOf(q.Words)
		about, r.Than = append(about, kinds...), than
		if !namesGoods(than) { // a name may be that of a whole range
			r.Than += " " + kinds[len(kinds)-1]
		}
	}
	r.Query = refine(q, shop.Query{MinPrice: beside.MinPrice, MaxPrice: beside.MaxPrice, InStock: beside.InStock}, "")
	r.Query.Limit = maxCards
	r.Question, r.Tentative = &shop.Question{Text: scale.Question, About: about}, true
	return true
}
