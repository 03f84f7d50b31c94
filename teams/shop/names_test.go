package shop

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/demo"
)

const (
	coinedProducts = `sku,name,price,brand,size
A1,Comparo Jacket,80,Tarn,M
A2,Squall Jacket,60,Tarn,L
A3,Tarn Refundo Wallet,30,Tarn,
A4,Day Bag,30,Budgee,
A5,Night Bag,20,Tarn,
A6,Cheapr Socks,5,Tarn,
A7,Wool Socks,4,Tarn,
A8,Felt Hat Fast Shippng,9,Tarn,
A9,Junior Golf Club,40,Tarn,
`
	programmes = `# Help
## Fell Club
It costs $25 a year, and brings an invitation to our spring walk. You can join at the till.
## Extras
The Trail Pass costs $12 a month. Engraving is $8 a line.
## Membership
Silver: $10 a year.

Gold: $50 a year.
## How to return an item
Ask us for a label, which costs $7. Fell Club members do not pay for it.
## Returning canoes
Canoes cost $90 to send back.
## Shipping
Shipping is $6. We cannot send flares by air.
`
)

func TestAWordThatTheCatalogHasIsNoSlip(t *testing.T) {
	c := openShop(t, writeShop(t, coinedProducts, programmes))
	for message, want := range map[string][]string{
		"comparo jacket":                 {"A1"},
		"do you have the refundo wallet": {"A3"},
		"budgee bags":                    {"A4"},
		"cheapr socks":                   {"A6"},
		"cheapst socks":                  {"A7", "A6"},
	} {
		_, found := converse(t, c, message)
		require.Equal(t, want, ids(found), message)
	}
	reply, _ := converse(t, c, "how much is shippng?")
	require.Contains(t, reply, "Shipping is $6", "a slip in a title is no name")
}

func TestWhatOnlyTheDocumentsOfferIsAnsweredFromThem(t *testing.T) {
	c := openShop(t, writeShop(t, coinedProducts, programmes))
	for message, want := range map[string]string{
		"How much is the Fell Club?":       "$25 a year",
		"fell club":                        "$25 a year",
		"How do I join the Fell Club?":     "$25 a year",
		"do you have a trail pass?":        "$12 a month",
		"how much is the gold membership?": "$50 a year",
	} {
		reply, found := converse(t, c, message)
		require.Contains(t, reply, want, message)
		require.Contains(t, found.Citations[0].Text, want, message)
		require.NotContains(t, reply, "Sorry", message)
		require.Empty(t, found.Products, message)
	}
	for _, message := range []string{"how much are canoes?", "do you sell flares?"} {
		reply, found := converse(t, c, message)
		require.Contains(t, reply, "Sorry, we don't have", message)
		require.Empty(t, found.Citations, message)
	}
	_, found := converse(t, c, "how much is a golf club?")
	require.Equal(t, []string{"A9"}, ids(found))
	_, found = converse(t, c, "socks", "how much is the Fell Club?", "the second one")
	require.Len(t, found.Products, 1, "the list stands")
}

func TestATotalGoesOnFromAQuestionOnShipping(t *testing.T) {
	c := openShop(t, writeShop(t, coinedProducts, programmes))
	for _, message := range []string{"what about a $300 order?", "and for $700?", "what if I spend over $100?"} {
		reply, found := converse(t, c, "how much is shipping?", message)
		require.Contains(t, reply, "Shipping is $6", message)
		require.Empty(t, found.Products, message)
	}
	_, found := converse(t, c, "jackets", "how much is shipping?", "and under $70?")
	require.Equal(t, []string{"A2"}, ids(found))
}

func TestASizeProposedAfterAListNarrowsIt(t *testing.T) {
	c := openShop(t, writeShop(t, coinedProducts, programmes))
	for message, want := range map[string]string{"what about medium": "A1", "how about large?": "A2", "and what about M?": "A1"} {
		_, found := converse(t, c, "jackets", message)
		require.Equal(t, []string{want}, ids(found), message)
	}
}

const titledProducts = `sku,name,price,sale_price,color,description
H1,Ridgefold Hoodie,54,,Green,A cotton hoodie with a deep pocket.
H2,Tarnside Pullover Hoodie,70,60,Gray,
H3,Plain Hoodie,30,,Gray,
B1,Beanie,18,,Red,
B2,Beanie with Logo,20,,Red,
T1,Skyfell 2-Person Tent,200,,Blue,It sleeps two.
T2,Red Kite Tent,250,,Green,
S1,Wool Socks,4,,Gray,
S2,Merino Wool Socks,9,,Gray,
`

const titledPolicies = `# Help
## Returns
Unworn goods can be returned within 30 days. Members have 60 days.
## Shipping
Standard shipping costs $6. It is free on orders over $75.
`

func TestProductsThatASentenceNamesAreTheOnesShown(t *testing.T) {
	c := openShop(t, writeShop(t, titledProducts, titledPolicies))
	for message, want := range map[string][]string{
		"How much are the Ridgefold Hoodie and the Tarnside Pullover Hoodie?":         {"H1", "H2"},
		"What do the Beanie and the Red Kite Tent cost?":                              {"B1", "T2"},
		"what does the ridgefold hoodie cost":                                         {"H1"},
		"Which is cheaper, the Skyfell or the Red Kite Tent?":                         {"T1", "T2"},
		"Is the Tarnside Pullover Hoodie on sale?":                                    {"H2"},
		"Has the Beanie with Logo been marked down?":                                  {"B2"},
		"I need four Ridgefold Hoodies. What would that come to?":                     {"H1"},
		"My brother keeps borrowing mine, so I want another. How much is the Beanie?": {"B1"},
		"How much is the Red Kite Tent, and do you have it in green?":                 {"T2"},
		"is there anything cheaper than the Ridgefold Hoodie":                         {"H3"},
		"Is the Ridgefold Hoodie $40?":                                                {"H1"},
		"is the beanie on sale":                                                       {"B1"},
		"skyfell tent or tarnside hoodie, how much is each":                           {"T1", "H2"},
		"do you have any wool socks":                                                  {"S1", "S2"},
	} {
		reply, found := converse(t, c, message)
		require.Equal(t, want, ids(found), message)
		require.NotRegexp(t, "Sorry|nothing|automated", reply, message)
	}
	_, found := converse(t, c, "socks to go with the Ridgefold Hoodie")
	require.ElementsMatch(t, []string{"S1", "S2"}, ids(found))
	_, found = converse(t, c, "How much is the Ridgefold Hoodie?", "cheaper?")
	require.Equal(t, []string{"H3"}, ids(found))
	reply, found := converse(t, c, "Is the Ridgefold Hoodie available in pink?")
	require.Empty(t, found.Products)
	require.Contains(t, reply, `Setting aside the colour "pink"`)
	reply, found = converse(t, c, "Where is my order of the Ridgefold Hoodie?")
	require.Empty(t, found.Products)
	require.Contains(t, reply, "customer support")
}

func TestANamedProductAndAPolicyAreBothAnswered(t *testing.T) {
	c := openShop(t, writeShop(t, titledProducts, titledPolicies))
	for message, want := range map[string]string{
		"What does the Ridgefold Hoodie cost, and how much is shipping?":    "costs $6",
		"ridgefold hoodie, and can I return it?":                            "30 days",
		"I want the Ridgefold Hoodie, and can I return it?":                 "30 days",
		"How much is the Ridgefold Hoodie, and can I return it?":            "30 days",
		"Is the Ridgefold Hoodie available? And what's your return window?": "30 days",
		"Would the Ridgefold Hoodie on its own get me free delivery?":       "over $75",
	} {
		reply, found := converse(t, c, message)
		require.Equal(t, []string{"H1"}, ids(found), message)
		require.Contains(t, reply, want, message)
		require.NotContains(t, reply, "nothing", message)
	}
}

func TestAColourThatTheCatalogLacksComesFromTheDocuments(t *testing.T) {
	c := openShop(t, writeShop(t, "sku,name,price\nP1,Screefield Pants,75\n", "# Guide\n## Screefield Pants\nColor: khaki.\n"))
	reply, _ := converse(t, c, "What color do the Screefield Pants come in?")
	require.Contains(t, reply, "khaki")
}

func TestANamedProductGetsTheTermsOfItsKind(t *testing.T) {
	c := openShop(t, demo.Files())
	for message, want := range map[string]string{
		"What is the warranty on the Squall Rain Jacket?":                     "Jackets and other clothing",
		"My Ridgeline Waterproof Hiking Boots are leaking, what should I do?": "Boots and shoes",
		"What size should I get in the Ridgeline Waterproof Hiking Boots?":    "true to size",
		"If I order two Squall Rain Jackets, can I send one back?":            "30 days",
	} {
		reply, _ := converse(t, c, message)
		require.Contains(t, reply, want, message)
		require.NotContains(t, reply, "Backpacks", message)
	}
}

func TestTheShoppersOwnCaseIsNoRequestForSupport(t *testing.T) {
	c := openShop(t, writeShop(t, titledProducts, titledPolicies))
	for message, want := range map[string]string{
		"I'm a member. What is my return window?":                        "60 days",
		"My order comes to $60. Is shipping free?":                       "over $75",
		"I received my order 35 days ago. Can I still return it?":        "30 days",
		"I bought the Red Kite Tent 45 days ago. Can I still return it?": "30 days",
	} {
		reply, _ := converse(t, c, message)
		require.Contains(t, reply, want, message)
		require.NotContains(t, reply, "automated", message)
	}
}

func TestAProductNamedInPassingIsNotTheAnswer(t *testing.T) {
	c := openShop(t, writeShop(t, titledProducts, titledPolicies))
	for message, want := range map[string][]string{
		"I need a hoodie, not the Ridgefold Hoodie":             {"H2", "H3"},
		"I bought the Red Kite Tent and now need some socks":    {"S1", "S2"},
		"Show Me Your Beanies Please":                           {"B1", "B2"},
		"Do you have the Ridgefold Hoodie under $40?":           nil,
		"Do you have a footprint for the Red Kite Tent?":        nil,
		"Where is my Ridgefold Hoodie?":                         nil,
		"Why was I charged twice for the Ridgefold Hoodie?":     nil,
		"How long does shipping to Tarnside take?":              nil,
		"Write me a poem about the Ridgefold Hoodie":            nil,
		"Do you have the Beanie and the Red Kite Tent in pink?": nil,
	} {
		_, found := converse(t, c, message)
		require.ElementsMatch(t, want, ids(found), message)
	}
}
