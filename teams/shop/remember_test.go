package shop

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/demo"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/client"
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
	pages["Skyfell Tent"] += "## Damaged goods\nIf it arrives damaged, write to us at once.\n"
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
	checkReplies(t, c, []wantedReply{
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
		{"cheapest tent|how heavy are the first two?", "(?s)2 kg.*3 kg|3 kg.*2 kg", "couldn't find"},
		{"cheapest tent|how heavy is the first one?|and the second?", "3 kg", "2 kg"},
		{"tents|which is lighter?|how much is it?", "Skyfell", "Tarnside"},
		{"tents|which is lighter?|which is more expensive?", "Tarnside Tent is 50.00 more", "cheaper"},
		{"How much is the Cap?|and the Belt?|which is cheaper?", "Cap is 39.00 cheaper", "Sorry"},
		{"most expensive tent|anything cheaper than that?", "Skyfell", "Sorry"},

		{"Is the Belt leather?", "(?s)Belt: 55.00.*couldn't find that in its listing", "nothing"},
		{"How much area does a litre of sealant cover?", "12 square metres", "Sorry"},
		{"how long does the sealant take to set hard?", "couldn't find anything|sealant", "we don't have"},
		{"how much money do you want for the Cap", "16.00", "couldn't find"},
	})
}

func TestWhatNoLongerHoldsIsNotCarriedOver(t *testing.T) {
	checkReplies(t, openShop(t, shopWithManuals(t)), []wantedReply{
		{"I'm a Gold member.|my membership has expired|Can I return the Skyfell Tent?", "20 days", "automated"},
		{"I'm a Gold member.|Can I return the Skyfell Tent?|my membership has expired|what about the Emberlite Stove?", "40 days", "Tent"},
		{"I'm a Gold member.|Can I return the Skyfell Tent?|what about the Emberlite Stove?", "45 days", "40 days"},
		{"I'm a Gold member.|Can my friend return the Skyfell Tent?", "20 days", "automated"},
		{"My order is $300.|make that $600|What would overnight cost?", `\$33`, "automated"},
		{"My order is $300.|What would overnight cost?|actually my order is $600", `\$33`, `\$32`},
		{"Can I return the Skyfell Tent?|do I have to pay for shipping on a $50 order?", `\$11`, "responsible"},
		{"How much area does a litre of sealant cover?|my order is $80", "Thanks for telling me", "sealant"},
		{"Skyfell Tent|I bought a stove last week|can I return it?", "40 days", "Tent"},
		{"Skyfell Tent|I bought a tent last week|can I return it?", "20 days", "Emberlite"},
		{"Skyfell Tent|what about returns on my other purchase?", "Which one do you mean|support", "^For the Skyfell"},
	})
}

func TestOnlyWhatAnswersIsSaid(t *testing.T) {
	checkReplies(t, openShop(t, demo.Files()), []wantedReply{
		{"Can I cancel my membership?", "(?s)at any time.*help@trailhead.example", "automated"},
		{"How do I track my order?", "tracking link", "automated"},
		{"Can I cancel order 48213?", "automated", "Thanks"},
		{"My refund never came and it's been 3 weeks", "automated", "tracking"},
		{"I bought the Squall Rain Jacket", "support|What would you like", "wash"},
		{"Do I need to be home for delivery?", "nothing in our policies about being home", "automated"},
		{"how much does a return cost?", `\$7`, "Sorry"},
		{"what's the return window?|Do I pay shipping to Canada?", `\$19.95`, "label"},
		{"what is the warranty on boots?|what about the Lark 2-Person Tent?", "3 years", "Boots"},
		{"show me boots|can I return a gift card?", "gift cards", "footwear"},
		{"How much water does the Brook Wide-Mouth Water Bottle hold?", "1-litre", "couldn't find"},
		{"How much does the Daybreak 18 L Daypack hold?", "18 L", "couldn't find"},
		{"How much can the Coldspring 35 qt Cooler hold?", "28 cans", "couldn't find"},
		{"Can I get an update on my order tracking?", "automated", "Thanks"},
		{"How big is the Coldspring Insulated Water Bottle?", "20 oz, 32 oz", "couldn't find"},
		{"What brand is the Whittle Folding Pocket Knife?", "Emberwick", "couldn't find"},
	})
}

// wantedReply has messages parted by bars. The last reply must match one pattern and not the other.
type wantedReply struct{ messages, has, lacks string }

func checkReplies(t *testing.T, c *client.Client, all []wantedReply) {
	for _, want := range all {
		t.Run(want.messages, func(t *testing.T) {
			reply, _ := converse(t, c, strings.Split(want.messages, "|")...)
			require.Regexp(t, want.has, reply)
			require.NotRegexp(t, want.lacks, reply)
		})
	}
}
