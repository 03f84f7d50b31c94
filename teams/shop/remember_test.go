package shop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/shopdata"
)

const (
	manualProducts = `sku,name,price
T1,Skyfell Tent,200
T2,Tarnside Tent,250
S1,Emberlite Stove,60
B1,Belt,55
C1,Cap,16
`
	manual = `# NAME manual
## Specifications
- Weight: KILOS kg
## Returns
- If membership status "None": Return it within KILOS0 days, unused and in its packaging. You are responsible for return shipping.
- If membership status "Gold": Return it within KILOS5 days, unused and in its packaging. Return shipping is free for you.
## Warranty
The NAME has a warranty of KILOS years. To make a claim, send us a photo.
`
	ratesAndAdvice = `# Help
## Shipping rates
| Order total | Standard | Overnight |
|---|---|---|
| Up to $200 | $11 with tracking included | $31 with tracking included |
| $200.01 to $500 | $12 with tracking included | $32 with tracking included |
| Over $500 | $13 with tracking included | $33 with tracking included |
## How much coverage do I get per litre?
One litre of sealant covers an area of 12 square metres.
`
)

// shopWithManuals has no terms of its own for returns. Each manual's figures start with its product's weight.
func shopWithManuals(t *testing.T) shopdata.Files {
	folder := t.TempDir()
	pages := map[string]string{"help": ratesAndAdvice}
	for name, kilos := range map[string]string{"Skyfell Tent": "2", "Tarnside Tent": "3", "Emberlite Stove": "4"} {
		pages[name] = strings.NewReplacer("NAME", name, "KILOS", kilos).Replace(manual)
	}
	for name, text := range pages {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name+".md"), []byte(text), 0o600))
	}
	products := filepath.Join(t.TempDir(), "products.csv")
	require.NoError(t, os.WriteFile(products, []byte(manualProducts), 0o600))
	files, err := shopdata.Gather([]string{products}, []string{folder}, "")
	require.NoError(t, err)
	return files
}

func TestATurnIsReadInTheLightOfThoseBefore(t *testing.T) {
	c := openShop(t, shopWithManuals(t))
	// Messages are parted by bars, and the last reply must match one pattern and not the other.
	for _, want := range []struct{ messages, has, lacks string }{
		{"I bought the Tarnside Tent last week.", "What would you like to know", "automated"},
		{"I bought the Tarnside Tent last week.|Can I return it?", "30 days", "Skyfell|Emberlite"},
		{"I bought a stove last week|can I return it?", "40 days", "Tent"},
		{"I'm a Gold member.|Can I return the Skyfell Tent?", "25 days", "20 days"},
		{"I'm a Gold member.|stoves|how long do I have to send it back?", "45 days", "40 days"},
		{"I'm a Gold member.|Can I return the Skyfell Tent?|actually I'm not a member", "20 days", "25 days|automated"},
		{"Can I return the Skyfell Tent?|What about Gold members?", "25 days", "20 days|Tarnside"},
		{"Can I return the Skyfell Tent?|Who pays the shipping?", "responsible for return shipping", `\$11|Tarnside`},
		{"I'm not a member. Can I return the Skyfell Tent and who pays shipping?", "responsible for", `is free|\$11|nothing`},
		{"Can I return the Skyfell Tent?|how much is shipping?", `\$11`, "responsible"},
		{"Can I return the Skyfell Tent?|what about the Emberlite Stove?", "40 days", "Tent"},
		{"Can I return the Skyfell Tent?|how much does it cost?", "200.00", "days"},
		{"What is the warranty on the Skyfell Tent?|how do I make a claim?", "send us a photo", "automated|Tarnside"},
		{"My order is $600. What would overnight cost?", `\$33`, `\$31`},
		{"My order is $600.|What would overnight cost?", `\$33`, `\$31`},
		{"What would overnight cost?|my cart is $250", `\$32`, `\$31|Sorry`},
		{"my order is 48213", "automated", "Thanks"},
		{"my order is 48213|What would overnight cost?", `\$31`, "Sorry"},

		{"What is your return policy?", "Which one do you mean", "From our policies"},
		{"Can I return it?", "Which one do you mean", "don't say"},
		{"How long is the warranty?|Emberlite", "4 years", "Tent|Which one"},
		{"How long is the warranty?|show me stoves", "60.00", "years"},
		{"What is the warranty on the Skyfell Tent and the Tarnside Tent?", "(?s)2 years.*3 years|3 years.*2 years", "which one|Which one"},

		{"cheapest tent|compare the first one with the Emberlite Stove", "(?s)Skyfell.*Emberlite", "Tarnside"},
		{"stoves|compare it with the Tarnside Tent", "(?s)Emberlite.*Tarnside", "Skyfell"},
		{"stoves|compare the first one with a belt", "(?s)Emberlite.*Belt", "Tent"},
		{"cheapest tent|how heavy is the second one?", "3 kg", "2 kg"},
		{"cheapest tent|how heavy are the first two?", "(?s)2 kg.*3 kg|3 kg.*2 kg", "say"},
		{"cheapest tent|how heavy is the first one?|and the second?", "3 kg", "2 kg"},
		{"tents|which is lighter?|how much is it?", "Skyfell", "Tarnside"},
		{"tents|which is lighter?|which is more expensive?", "Tarnside Tent is 50.00 more", "cheaper"},
		{"How much is the Cap?|and the Belt?|which is cheaper?", "Cap is 39.00 cheaper", "Sorry"},
		{"most expensive tent|anything cheaper than that?", "Skyfell", "Sorry"},

		{"Is the Belt leather?", "(?s)Belt: 55.00.*Its listing doesn't say", "nothing"},
		{"How much area does a litre of sealant cover?", "12 square metres", "Sorry"},
		{"how long does the sealant take to set hard?", "couldn't find anything|sealant", "we don't have"},
		{"how much money do you want for the Cap", "16.00", "say"},
	} {
		t.Run(want.messages, func(t *testing.T) {
			reply, _ := converse(t, c, strings.Split(want.messages, "|")...)
			require.Regexp(t, want.has, reply)
			require.NotRegexp(t, want.lacks, reply)
		})
	}
}
