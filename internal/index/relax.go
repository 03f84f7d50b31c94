package index

import (
	"context"
	"slices"

	"github.com/troupe/troupe/pkg/shop"
)

// relax drops the first condition that is alone in the way. Failing that, it drops all and takes
// back each that can still be met, so that it names none that the near misses meet.
func (s *search) relax(ctx context.Context, scope condition, conditions []condition) (shop.Hits, error) {
	for i := range conditions {
		if hits, err := s.without(ctx, scope, conditions, []int{i}); err != nil || len(hits.Near) > 0 || len(conditions) == 1 {
			return hits, err
		}
	}
	dropped := make([]int, len(conditions))
	for i := range dropped {
		dropped[i] = i
	}
	nearest, err := s.without(ctx, scope, conditions, dropped)
	for i := len(dropped) - 1; i >= 0 && len(dropped) > 2 && err == nil; i-- {
		fewer := slices.Concat(dropped[:i], dropped[i+1:])
		var hits shop.Hits
		if hits, err = s.without(ctx, scope, conditions, fewer); len(hits.Near) > 0 {
			nearest, dropped = hits, fewer
		}
	}
	return nearest, err
}

// without finds the near misses that meet all conditions but those at some places.
func (s *search) without(ctx context.Context, scope condition, conditions []condition, dropped []int) (shop.Hits, error) {
	var kept []condition
	var labels []string
	for i, c := range conditions {
		if !slices.Contains(dropped, i) {
			kept = append(kept, c)
		} else if !slices.Contains(labels, c.label) {
			labels = append(labels, c.label)
		}
	}
	hits := shop.Hits{Products: []shop.Hit{}}
	// With nothing left of the request, only a price makes one product nearer than another.
	if len(kept) == 0 && scope.within == s.ix.all && !slices.Contains(labels, priceLabel) {
		return hits, nil
	}
	near, err := s.find(ctx, append(kept, scope), s.orderWithout(labels))
	if len(near) > 0 {
		hits.Near, hits.Relaxed = near, labels
	}
	return hits, err
}

// orderWithout puts first the products closest to a price limit that was dropped.
func (s *search) orderWithout(labels []string) shop.Sort {
	switch {
	case !slices.Contains(labels, priceLabel):
		return s.query.Sort
	case s.query.MaxPrice != nil:
		return shop.Cheapest
	}
	return shop.MostExpensive
}
