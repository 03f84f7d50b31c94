package index

import (
	"slices"
	"strings"

	"github.com/RoaringBitmap/roaring/v2"

	"github.com/troupe/troupe/internal/words"
	"github.com/troupe/troupe/pkg/shop"
)

// codeOf makes SKUs equal that differ only in case and punctuation.
func codeOf(sku string) string {
	return strings.Map(func(r rune) rune {
		if r < 128 && (r < 'a' || r > 'z') && (r < '0' || r > '9') {
			return -1
		}
		return r
	}, words.Fold(sku))
}

// skuCondition finds SKUs among the words. A plain number or word counts as one only if it is the
// whole search, and a word only if the catalog has no other use for it.
func (ix *Index) skuCondition(text string, r reading) (c condition, found bool) {
	c.within = roaring.New()
	codes, fields := map[string]bool{}, strings.Fields(text)
	for i, field := range append(fields[:min(len(fields), mostWords)], text) {
		code := codeOf(field)
		hasDigit, whole := strings.ContainsAny(code, digits), i >= min(len(fields), mostWords)
		marked := i > 0 && !whole && codeOf(fields[i-1]) == "sku"
		mixed := hasDigit && len(code) >= 5 && (len(code) >= 6 || strings.Trim(code, digits) != "")
		unusual := r.repaired || slices.ContainsFunc(r.slots, func(s slot) bool { return len(s.forms) == 0 })
		if code != "" && (marked || mixed || !whole && looksLikeCode(field) || whole && (hasDigit || unusual)) {
			c.within.AddMany(ix.codes[code])
			codes[code] = true
		}
	}
	if c.within.IsEmpty() {
		if id := strings.TrimSpace(text); strings.ContainsAny(id, digits) {
			c.within = ix.numbersOf([]string{id, strings.ToUpper(id)})
		}
		return c, !c.within.IsEmpty()
	}
	c.keep = func(_ uint32, variants []shop.Variant) []shop.Variant {
		return slices.DeleteFunc(variants, func(v shop.Variant) bool { return !codes[codeOf(v.SKU)] })
	}
	return c, true
}

func looksLikeCode(field string) bool {
	hyphens := strings.Count(field, "-")
	return hyphens > 1 || hyphens == 1 && field == strings.ToUpper(field) && !strings.ContainsAny(field, digits)
}

const digits = "0123456789"
