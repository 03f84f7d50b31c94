package shop

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/shopdata"
)

func writeShop(t *testing.T, products, policies string) shopdata.Files {
	catalogPath, policyPath := filepath.Join(t.TempDir(), "products.csv"), filepath.Join(t.TempDir(), "help.md")
	require.NoError(t, os.WriteFile(catalogPath, []byte(products), 0o600))
	require.NoError(t, os.WriteFile(policyPath, []byte(policies), 0o600))
	files, err := shopdata.Gather([]string{catalogPath}, []string{policyPath}, "")
	require.NoError(t, err)
	return files
}

const (
	taggedProducts = `sku,name,price,description,tags
H1,Hero Hoodie,54,Keeps you warm on the bus.,"Hemp,Polyester,reorder-from-acme"
`
	helpPage = `# Help
## Collection
You can pick up your order at our Leeds depot.
## Cancelling an order
You can cancel an order within one hour.
## Subscriptions
Cancel your subscription from the Plans page.
## Privacy
### Your rights
To have your data deleted, use the erasure form.
### Security
We encrypt your personal information.
### Newsletter
Unsubscribe with the link at the foot of each issue.
## Missing parcels
We replace a parcel that is lost on its way.
## Dispatch
Orders placed before noon leave that day.
## Customs
We never mark a shipment as a sample.
## Passwords
To reset your password, choose Forgotten on the sign-in page.
`
)

func TestWhatTheDocumentsSettleIsQuotedBeforeThePointerToSupport(t *testing.T) {
	c := openShop(t, writeShop(t, taggedProducts, helpPage))
	for message, want := range map[string]string{
		"can I pick up my order?":          "Leeds depot",
		"how do I cancel my membership?":   "Plans page",
		"how do I cancel my subscription?": "Plans page",
		"how do I delete my data?":         "erasure form",
		"how do I stop the newsletter?":    "Unsubscribe",
		"is my personal information safe?": "encrypt",
		"how do I reset my password?":      "Forgotten",
		"what if my parcel gets lost?":     "We replace",
		"what's the cutoff for my order?":  "before noon",
		"mark my shipment as a sample":     "We never mark",
	} {
		reply, found := converse(t, c, message)
		require.Contains(t, reply, want, message)
		require.Len(t, found.Citations, 1, message)
	}
	for _, message := range []string{"where is my order?", "nobody picks up the phone", "my subscription was charged twice"} {
		reply, _ := converse(t, c, message)
		require.NotContains(t, reply, "From our policies", message)
	}
}

func TestTagsSayWhatAProductIsMadeOf(t *testing.T) {
	c := openShop(t, writeShop(t, taggedProducts, helpPage))
	for _, message := range []string{"Is the Hero Hoodie made of cotton?", "is the hero hoodie cotton?", "what material is the Hero Hoodie?"} {
		reply, _ := converse(t, c, message)
		require.Contains(t, reply, "Listed as: Hemp, Polyester.", message)
	}
}

func TestEachProductGetsItsOwnTermsByName(t *testing.T) {
	const data = "../../../shared/data/contoso/"
	files, err := shopdata.Gather([]string{data + "products.csv"}, []string{data + "manuals"}, "")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("needs ../shared/data beside the checkout")
	}
	require.NoError(t, err)
	contents, _, err := shopdata.Parse(files, catalog.Options{}, nil)
	require.NoError(t, err)
	require.Len(t, contents.Products, 20)
	c := openShop(t, files)
	for _, product := range contents.Products {
		for _, name := range []string{product.Title, strings.ToLower(product.Title)} {
			for _, message := range []string{"What is the warranty on the " + name + "?", "Can I return the " + name + "?"} {
				_, found := converse(t, c, message)
				require.NotEmpty(t, found.Citations, message)
				for _, p := range found.Citations {
					require.Equal(t, product.Title, p.Product, message)
				}
			}
		}
	}
}
