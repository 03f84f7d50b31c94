package intent

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/intent/phrase"
	"github.com/troupe/troupe/pkg/shop"
)

// mostJoints bounds the searches for one message.
const mostJoints = 4

var alongWith = phrase.New(`and/plus`)

// several returns a search for each thing that a text asks for with a price or an order of its
// own, or nil if it asks for one thing.
func several(text string) []shop.Query {
	for m := range alongWith.All(text) {
		head, ok := onOwnTerms(text[:m.Start])
		if !ok {
			continue
		}
		if tail, ok := onOwnTerms(text[m.End:]); ok {
			if rest := several(text[m.End:]); rest != nil {
				return append([]shop.Query{head}, rest...)
			}
			return []shop.Query{head, tail}
		}
	}
	return nil
}

func onOwnTerms(text string) (shop.Query, bool) {
	q := readQuery(text)
	if q.Sort != "" {
		q.Limit = 1
		return q, !namesNothing(q.Words)
	}
	q.Limit = 2
	return q, (q.MinPrice != nil || q.MaxPrice != nil) && namesGoods(q.Words)
}

// readSeveral reports whether the request is for several things, each on its own terms.
func (r *reading) readSeveral() bool {
	if len(slices.Collect(alongWith.All(r.request))) > mostJoints || comparing.In(r.request) {
		return false
	}
	if r.Several = several(r.request); r.Several == nil {
		return false
	}
	var named []string
	for _, q := range r.Several {
		named = append(named, q.Words)
	}
	r.Query = &shop.Query{Words: strings.Join(named, " and ")}
	return true
}
