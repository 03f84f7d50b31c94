package shopdata

import (
	"strings"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/pkg/shop"
)

// compactor gives decoded products strings of their own, so that none keeps its line of JSON in
// memory, and one copy between them of each brand, category, tag and option.
type compactor struct {
	texts   map[string]string
	options catalog.OptionSets
}

func newCompactor() *compactor { return &compactor{texts: map[string]string{}} }

func (c *compactor) shared(text string) string {
	kept, ok := c.texts[text]
	if !ok {
		kept = strings.Clone(text)
		c.texts[kept] = kept
	}
	return kept
}

func (c *compactor) compact(p *shop.Product) {
	own(&p.ID, &p.Title, &p.Description, &p.URL, &p.Image)
	p.Brand, p.Currency = c.shared(p.Brand), c.shared(p.Currency)
	for _, list := range [][]string{p.Categories, p.Tags} {
		for i := range list {
			list[i] = c.shared(list[i])
		}
	}
	for i := range p.Variants {
		v := &p.Variants[i]
		own(&v.SKU, &v.URL, &v.Image)
		v.Options = c.options.Shared(v.Options)
	}
}

func own(texts ...*string) {
	for _, text := range texts {
		*text = strings.Clone(*text)
	}
}
