package shop

import (
	"cmp"
	"slices"

	"github.com/troupe/troupe/internal/intent"
	"github.com/troupe/troupe/pkg/graph"
	"github.com/troupe/troupe/pkg/shop"
)

// findProducts searches, and sends the matches ahead of the reply. A near miss is never a card.
func findProducts(f *graph.Flow, s state) (graph.Command[state], error) {
	if !s.searches() {
		return findMentioned(f, s.Intent.Named), nil
	}
	f.Progress("Searching the catalog")
	found, err := s.find(func(query shop.Query) (shop.Hits, error) {
		query.Strict = true
		return graph.Invoke(f, shop.Search, query, graph.Options{Timeout: lookupTime, Optional: true})
	})
	if err != nil {
		return graph.Command[state]{Update: func(s *state) { s.notice(noticeSearch) }}, nil
	}
	if answer := findOffered(f, s, found.Hits); answer != nil {
		return graph.Command[state]{Update: func(s *state) { s.foundOffered(*answer) }}, nil
	}
	if len(found.Products) > 0 && !s.ranks() { // which are best is not known yet
		f.Show("products", shop.Cards(found.Products))
	}
	return graph.Command[state]{Update: func(s *state) { s.found(found) }}, nil
}

// findMentioned looks up products that are named but not shown, for the next turn to refer to.
func findMentioned(f *graph.Flow, named []string) graph.Command[state] {
	hits, err := graph.Invoke(f, shop.Search, shop.Query{IDs: named, Limit: len(named)}, graph.Options{Timeout: lookupTime, Optional: true})
	if err != nil {
		return graph.Command[state]{} // this turn's reply does not need them
	}
	return graph.Command[state]{Update: func(s *state) { s.Mentioned = remembered(hits.Products) }}
}

type searchFunc func(shop.Query) (shop.Hits, error)

// finds is what a turn's searches found.
type finds struct {
	shop.Hits
	// than has the IDs of the products that the others are to beat.
	than []string
	// kind is that of those products, where the shopper named none.
	kind string
	// partial is set if one of several searches found nothing.
	partial bool
}

func (s state) find(search searchFunc) (finds, error) {
	query := s.query()
	switch {
	case len(s.Intent.Named) > 0:
		query.IDs, query.Words, query.Limit = s.Intent.Named, "", len(s.Intent.Named)
	case s.Intent.Than != "":
		return findRivals(search, query, s.Intent.Than)
	case len(s.Intent.Several) > 0:
		return findSeveral(search, s.Intent.Several)
	case len(s.Intent.Compare) > 0:
		return findSides(search, query, s.Intent.Compare)
	}
	hits, err := search(query)
	return finds{Hits: hits}, err
}

// add takes at most so many of a search's matches that are not there yet.
func (all *finds) add(hits shop.Hits, most int) {
	all.Notice = cmp.Or(all.Notice, hits.Notice)
	for _, hit := range hits.Products {
		if most > 0 && !slices.ContainsFunc(all.Products, func(other shop.Hit) bool { return other.ID == hit.ID }) {
			all.Products = append(all.Products, hit)
			most--
		}
	}
}

// findSides takes the best match for each side of a comparison.
func findSides(search searchFunc, query shop.Query, sides []string) (all finds, err error) {
	for _, side := range sides {
		query.Words = side
		hits, err := search(query)
		if err != nil {
			return all, err
		}
		all.add(hits, 1)
	}
	return all, nil
}

// findSeveral keeps the near misses only if nothing matched at all.
func findSeveral(search searchFunc, queries []shop.Query) (all finds, err error) {
	for _, query := range queries {
		hits, err := search(query)
		if err != nil {
			return all, err
		}
		all.add(hits, len(hits.Products))
		all.partial = all.partial || len(hits.Products) == 0
		all.Near, all.Relaxed = append(all.Near, hits.Near...), append(all.Relaxed, hits.Relaxed...)
	}
	slices.Sort(all.Relaxed)
	if all.Relaxed = slices.Compact(all.Relaxed); len(all.Products) > 0 {
		all.Near, all.Relaxed = nil, nil
	}
	return all, nil
}

// findRivals finds the product named, and then those that it is to be weighed against.
func findRivals(search searchFunc, query shop.Query, than string) (all finds, err error) {
	named, err := search(shop.Query{Words: than, Limit: fewMatches})
	if err != nil || len(named.Products) == 0 {
		return finds{Hits: shop.Hits{Notice: named.Notice}}, err
	}
	all.add(named, fewMatches)
	if query.Words == than {
		if all.kind = intent.SharedKind(shop.Cards(named.Products)); all.kind == "" {
			return all, nil
		}
		query.Words = all.kind
	}
	for _, hit := range named.Products {
		all.than = append(all.than, hit.ID)
	}
	rivals, err := search(query)
	all.add(rivals, len(rivals.Products))
	return all, err
}
