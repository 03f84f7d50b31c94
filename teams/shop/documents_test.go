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

const troublePage = `# Help
## Order processing
We pack within 2 days.
## Transit time
Delivery takes 9 days.
## Tracking
Scans can take a day to appear.
## Your details
A parcel with an incorrect address is sent again at your cost.
## Mix-ups
If we send a wrong item, we collect it.
## Refunds
Where shipping was free, its cost is deducted from the refund.
## Liability
Our responsibility ends when the courier has the shipment.
## Packing a loom
Without its crate, send a loom in two layers of card.
`

func TestTroubleWithAnOrderGetsThePassageOnItAndNoOther(t *testing.T) {
	c := openShop(t, writeShop(t, taggedProducts, troublePage))
	for message, want := range map[string]string{
		"my tracking hasn't updated":                                "a day to appear",
		"I gave you the wrong address for my order":                 "sent again",
		"you sent me a wrong item, what now?":                       "we collect it",
		"my order had free shipping, is that taken from my refund?": "deducted",
		"who is responsible once the courier has my parcel?":        "responsibility ends",
		"how quickly is my order processed?":                        "We pack",
		"I threw out the crate for my loom, how do I send it?":      "two layers",
	} {
		reply, found := converse(t, c, message)
		require.Contains(t, reply, want, message)
		require.Contains(t, found.Citations[0].Text, want, message)
	}
	for _, message := range []string{"where is my order?", "my login is not working", "I was charged the wrong amount", "money was taken from my account twice"} {
		reply, _ := converse(t, c, message)
		require.NotContains(t, reply, "From our policies", message)
	}
}
