// Package phrases forwards to package ordering, for the shop's graph.
package phrases

import (
	"github.com/troupe/troupe/internal/ordering"
	"github.com/troupe/troupe/pkg/shop"
)

// Other is ordering.Other.
const Other = ordering.Other

// Read is ordering.Read.
func Read(wish shop.Wish) (ordering.Kind, []string) { return ordering.Read(wish) }
