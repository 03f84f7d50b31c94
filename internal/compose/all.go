package compose

import "github.com/troupe/troupe/pkg/shop"

// AllOptions is Options for a shopper who asks about them all.
func AllOptions(hit shop.Hit) []string { return Options(shop.Facts{Message: "variants"}, hit) }
