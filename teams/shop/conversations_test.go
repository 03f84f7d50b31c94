package shop

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/demo"
)

func TestConversationsAsShoppersTypeThem(t *testing.T) {
	c := openShop(t, demo.Files())
	// Messages are parted by bars, and the last reply is checked.
	for _, want := range []struct{ messages, has, lacks string }{
		{"a 2 person tent under 300 bucks, and how fast can it get to me?", "1 business day", "automated"},
		{"rain jacket|when would it arrive", "3 to 6 business days", "automated"},
		{"rain jacket|when will it get here?", "3 to 6 business days", "automated"},
		{"rain jacket|when will my order arrive", "automated", "Squall"},
		{"the invoice you sent me is missing, can someone help", "From our policies (Invoices)", "Sorry"},
		{"I want to talk to a human", "automated", "policies"},
		{"rain pants|can i get it by friday", "1 business day", "Monday to Friday"},
		{"hammock|is it in stock and when will it ship", "$59.00, in stock", "automated"},
		{"do u ship to canada|and how much", "$19.95", "Boots"},
		{"hola, tienen mochilas?", "only English", "don't have"},
		{"Haben Sie Wanderschuhe in Größe 42?", "only English", "don't have"},
		{"¿Cuál es su política de devoluciones?", "only English", "policies"},
		{"do you sell pour over kayaks", "don't have", "English"},
		{"need a warm sleeping bag for winter, budget is about 250", "Nightjar 20°F", "Nightjar 0°F"},
		{"40l backpack|what if it breaks", "5 years", "3 years"},
		{"tents|warranty?", "3 years", "5 years"},
		{"rain jacket in medium|what sizes do you have then", "S, M, L", "cheapest"},
		{"hammock in teal|what other colours are there", "Orange", "Sorry"},
		{"tent for 4 ppl|how heavy", "4.9 kg", "Sorry"},
		{"lantern|how bright", "lumen", "found nothing"},
		{"sleeping bags|how warm are they", "20°F", "found nothing"},
		{"i need a jacket|for rain", "Squall Rain Jacket", "Boots"},
		{"rain jacket|size small", "Size: S", "policies"},
		{"cooler|thats expensive", "cheaper one", "Boots"},
		{"tents under $260|cheaper?", "Meadow", "Lark"},
		{"tents under $100|cheaper?", "cheaper one", "Lark"},
		{"tents over $300|more expensive", "Cornice", "Homestead"},
		{"tents under $260|cheaper?|compare them", "Meadow", "Homestead"},
		{"gift for dad who likes hiking boots", "Mesa", "Women's"},
		{"gift for dad|hiking boots", "Mesa", "Women's"},
		{"hiking boots|for my husband", "Mesa", "Women's"},
		{"cheapest tent|tell me more about it", "Meadow", "Lark"},
		{"tents|are they in stock", "in stock", "cheapest"},
		{"hammock|is it on sale", "$59.00", "found nothing"},
		{"running shoes|wide fit?", "Switchback", "Jacket"},
		{"any deals", "Sale prices", "don't say"},
		{"my headlamp wont turn on", "warranty", "don't say"},
		{"tents|how many people", "2-Person", "$249.00. Lark"},
		{"tents|ok ill think about it", "Let me know", "Sorry"},
		{"how do I cancel my membership?", "cancel your membership at any time", "Changing"},
		{"how do I cancel my subscription?", "cancel your membership at any time", "Changing"},
		{"how do I delete my data?", "automated", "From our policies"},
		{"can I pick up my order?", "automated", "Tracking"},
		{"How much does it cost to return a tent?", "From our policies", "Lark"},
		{"cheapest backpack and cheapest shirt", "Pacer Trail T-Shirt", "Flannel"},
		{"cheapest backpack and most expensive tent", "Cornice", "Daybreak"},
		{"a tent under $200 and a backpack under $40", "Meadow", "Daybreak"},
		{"lighter than the Lark", "none lighter than Lark 1-Person Tent", "Cornice"},
		{"a tent lighter than the Cornice", "are lighter than Cornice", "Homestead"},
		{"lighter than the Cornice", "Lark 1-Person Tent", "Homestead"},
		{"lighter than the Cornice|cheaper?", "Meadow", "Sorry"},
		{"a tent lighter than the Meadow and under $200", "Lark 1-Person", "Cornice"},
		{"a sleeping bag warmer than the Tadpole", "Nightjar", "Jacket"},
		{"is the Cornice tent lighter than the Meadow tent?", "Cornice 4-Season Tent is the lightest", "Lark"},
		{"tent lighter than 2 kg", "Lark 2-Person", "Cornice"},
		{"is the Zorblax dishwasher safe|and a mug", "Titanium Mug", "policies"},
	} {
		reply, _ := converse(t, c, strings.Split(want.messages, "|")...)
		require.Contains(t, reply, want.has, want.messages)
		require.NotContains(t, reply, want.lacks, want.messages)
	}
}
