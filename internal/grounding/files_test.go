package grounding_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/documents"
	"github.com/troupe/troupe/internal/grounding/labelled"
	"github.com/troupe/troupe/internal/passages"
	"github.com/troupe/troupe/pkg/shop"
)

// merchant is a shop made of other people's files, and one turn of a conversation with it.
type merchant struct {
	catalog, policies, question string
	products                    []string
}

var merchants = map[string]merchant{
	"apparel": {"catalogs/shopify-apparel.csv", "policies/apparel-shop.md", "Can I return it? How much is shipping? Is there a warranty?",
		[]string{"Ayres Chambray", "Harriet Chambray", "Scout Backpack", "Hudderton Backpack", "Mud Scrub Soap"}},
	"contoso": {"contoso/products.csv", "contoso/manuals/*", "What is the return policy, and the warranty?", []string{"TrailMaster X4 Tent"}},
	"tents":   {"contoso/products.csv", "contoso/manuals/*", "Can I return them?", []string{"TrailMaster X4 Tent", "Alpine Explorer Tent"}},
	"luma":    {"catalogs/magento.csv", "policies/luma-customer-service.html", "How much is shipping, and how long does it take? Can I return it?", []string{"Chaz Kangeroo Hoodie", "Teton Pullover Hoodie"}},
	"pdf":     {"", "policies/outdoors-returns.pdf", "What is your return policy? Is there a restocking fee? Can I return boots?", nil},
}

func readShared[T any](t *testing.T, pattern string, read func(name string, data []byte) (T, error)) (all []T) {
	const folder = "../../../shared/data"
	if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		t.Skip("needs ../shared/data beside the checkout")
	}
	names, err := filepath.Glob(filepath.Join(folder, pattern))
	require.NoError(t, err)
	for _, name := range names {
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		content, err := read(filepath.Base(name), data)
		require.NoError(t, err)
		all = append(all, content)
	}
	return all
}

func (m merchant) facts(t *testing.T) shop.Facts {
	index := passages.NewIndex(slices.Concat(readShared(t, m.policies, documents.Read)...))
	facts := shop.Facts{Message: m.question, Question: m.question, Hits: &shop.Hits{}}
	facts.Answer = &shop.Answer{Passages: index.Find(shop.Question{Text: m.question, About: m.products}, nil)}
	if m.catalog == "" {
		return facts
	}
	products := readShared(t, m.catalog, func(name string, data []byte) (catalog.Reading, error) {
		return catalog.Read(name, data, catalog.Options{Currency: "USD"})
	})[0].Products
	for _, title := range m.products {
		at := slices.IndexFunc(products, func(p shop.Product) bool { return p.Title == title })
		require.GreaterOrEqual(t, at, 0, title)
		p := products[at]
		variants := slices.SortedStableFunc(slices.Values(p.Variants), func(a, b shop.Variant) int { return int(a.Price - b.Price) })
		card := shop.Card{ID: p.ID, Title: title, Price: variants[0].Price, Currency: "USD", InStock: slices.ContainsFunc(variants, func(v shop.Variant) bool { return v.InStock })}
		facts.Hits.Products = append(facts.Hits.Products, shop.Hit{Card: card, Brand: p.Brand, Description: p.Description, Variants: variants})
	}
	return facts
}

func TestClaimsAreHeldToAMerchantsOwnFiles(t *testing.T) {
	all := map[string]shop.Facts{}
	for name, m := range merchants {
		all[name] = m.facts(t)
	}
	sentences, err := labelled.Sentences("testdata/merchants.txt", all)
	require.NoError(t, err)
	n := count(sentences, passesAlone)
	require.NotZero(t, n.total["F"])
	require.Empty(t, n.misses)
}
