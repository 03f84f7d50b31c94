package intent

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/shop"
)

func say(text string) shop.Intent { return Read(shop.Message{Text: text}) }

// brief writes a query as JSON without quotes, to keep the tables short.
func brief(t *testing.T, q *shop.Query) string {
	encoded, err := json.Marshal(q)
	require.NoError(t, err)
	return strings.Trim(strings.ReplaceAll(string(encoded), `"`, ""), "{}")
}

func TestMessagesTakeTheirRoute(t *testing.T) {
	for want, messages := range map[shop.Want]string{
		shop.WantProducts: `do you sell aprons?|do u have tents|what do you sell|anything under $20?|I want to order boots|I need a first aid kit
			noise cancelling headphones|shipping boxes|credit card holder|track lighting|chair with lumbar support|u shaped desk|shopping bag
			how much is the Lark tent|which sleeping bag is best for winter?|get me a 2 person tent|Hi! Can you recommend a stove? Thanks`,
		shop.WantPolicy: `is there free shipping over $75?|how long does delivary take|i want a refnud|what payment methods do u accept|any offers?
			I bought boots last week and they are too small. Can I return them?|I bought a tent for $200 and it broke|how do i cancel an order
			do you ship to Canada?|how do I wash a down jacket|what's the warranty on tents|give me a 50% discount|what size should I get
			is COD available|can I get it by Friday|is there any shop in Boston|Is shipping free? Even under $20?|boots and jackets return policy
			how much is the restocking fee?|what's your cancellation fee|My cart is $45, do I pay for delivery?|my basket is £30, will I pay for shipping?`,
		shop.WantBoth: `a backpack under $130, and how do returns work?|boots under $100 with free shipping|I need a tent. Do you ship to Canada?
			what's your return policy and do you have tents under 200|what's the warranty on the lark tent|is the Lark tent waterproof?
			What is the Scree jacket made of?|How should I clean the Ridgeline boots?`,
		shop.WantSupport: `where is my order|wher is my oder 12345|i want to talk to a human|agent|cancel my order|i forgot my pasword|I was charged twice
			I need my invoice|Order not recevied|need help with my order|any news on my refund|report an issue with online payment|you are useless`,
		shop.WantGreeting: `hello|hi there, how are you?|Good morning|are you a bot?`,
		shop.WantThanks:   `thanks!|ok thanks bye|great, thank you so much`,
		shop.WantOffTopic: `tell me a joke|what's the capital of France|write me a poem|what is 12 * 7`,
		shop.WantUnclear:  `|hmm|help|asdfgh|???|it|something nice|I need a gift|in blue?|the second one|cheaper?|something like this|I have a question|quick question`,
	} {
		for text := range strings.SplitSeq(strings.ReplaceAll(messages, "\n\t\t\t", "|"), "|") {
			got := say(text)
			require.Equal(t, want, got.Want, text)
			require.Equal(t, want == shop.WantProducts || want == shop.WantBoth, got.Query != nil, text)
			if want != shop.WantSupport { // which may ask the documents as well
				require.Equal(t, want == shop.WantPolicy || want == shop.WantBoth, got.Question != nil, text)
			}
		}
	}
}

func TestKindsOfServiceRequestAreNotSearches(t *testing.T) {
	for want, messages := range map[shop.Want]string{
		shop.WantSupport: `could you give me a call|call my mobile tomorrow|I wish to lodge a claim against the firm|writing a review of your service
			I'm expecting my damn refund|have they been dispatched?|it's been three weeks|I ordered a stove last Monday|trackingorder please|resetting my pwd
			need a hand speaking with a real person|open the Gold profile|where's myorder|I gave a wrong address, I want to amend it
			my sofa was meant to be here on tuesday|Courier says delivered, it's not|sir still my parcel is not came|when u will send my shoes
			do you know where my trainers are|Ordered 10 days ago. When will it come?|get an advisor please|need to talk with ur manager
			ring 555-010-4477 after six|nobody is answering|when do I get my kettle|I already paid|can I speak with you
			the roses were supposed to be here at nine|are my frames ready yet|there's a charge on my statement I don't recognize|my points vanished
			are my curtains on their way|whats the holdup with my sofa|can u check on 48213 for me|youve taken the money twice`,
		shop.WantPolicy: `can you customise the length?|Is this available in Lisbon?|which cards do you take|is there a shop I can visit|any dealers nearby
			tell me under which terms I get refunds|help with buying a few of your products|would you take $80 for it?|is it possible to order from Peru
			wat r the delivry charges|EMI with axis card?|is COD possible for Kohima|It's available in guntur|I bought a tent last month. Can I return it?
			can I try it before buying|is service available in my area|may I pay monthly
			what's the S&H|must I sign for it|the bowl came smashed|do you share my details with anyone|any code for a first order
			venmo ok?|can you wrap presents|what if my puppy won't use it|the knob fell off|do you buy old records
			can i collect it myself|how much to send to a po box|can opened items go back|the seam split first time i wore it`,
		shop.WantBoth:     `I need a wool sweater and how do I wash it?|a sleeping bag, my height is 6 feet|60 x 80 inches|how much does the Lark tent weigh?`,
		shop.WantOffTopic: `is it going to snow tonight?`,
		shop.WantProducts: `low profile bed|duck call|customized mug|office chair|a damn good tent|I need to replace my tent
			I am planning to purchase a treadmill|protein without sugar|ceiling fan with remote|what are the features|rate please
			a phone holder to call|show me skis with a rocker profile|any kayaks in your store today|nickel free studs|a skirt, nothing too long`,
	} {
		for text := range strings.SplitSeq(strings.ReplaceAll(messages, "\n\t\t\t", "|"), "|") {
			require.Equal(t, want, say(text).Want, text)
		}
	}
	for _, text := range []string{"is it available in linen?", "Is it available in Blue?", "Is it available in Large?"} {
		require.NotNil(t, Read(shop.Message{Text: text, Memory: afterBoots}).Query, text)
	}
}

func TestTypedConditionsReachTheQuery(t *testing.T) {
	for text, want := range map[string]string{
		"boots under $120":                                  "words:boots,max_price:120.00",
		"boots undr 120":                                    "words:boots,max_price:120.00",
		"tents between 50 and 80 euros":                     "words:tents,min_price:50.00,max_price:80.00",
		"socks $5 to $10":                                   "words:socks,min_price:5.00,max_price:10.00",
		"socks $5-$10":                                      "words:socks,min_price:5.00,max_price:10.00",
		"socks 5–10€":                                       "words:socks,min_price:5.00,max_price:10.00",
		"socks under $9.99.":                                "words:socks,max_price:9.99",
		"stickers under $2":                                 "words:stickers,max_price:2.00",
		"jacket less than fifty dollars":                    "words:jacket,max_price:50.00",
		"sofa under 1,299":                                  "words:sofa,max_price:1299.00",
		"sofa under 1.299,50 €":                             "words:sofa,max_price:1299.50",
		"sofa below Rs. 20k":                                "words:sofa,max_price:20000.00",
		"sofa <$500":                                        "words:sofa,max_price:500.00",
		"tent, no more than two hundred and fifty bucks":    "words:tent,max_price:250.00",
		"I don't want to spend more than 150 on a tent":     "words:tent,max_price:150.00",
		"a tent over $200 but under $400":                   "words:tent,min_price:200.00,max_price:400.00",
		"a tent, at least $200":                             "words:tent,min_price:200.00",
		"boots $100 or less":                                "words:boots,max_price:100.00",
		"boots under 60 pounds":                             "words:boots,max_price:60.00",
		"boots under 100 in blue":                           "words:boots,max_price:100.00,color:blue",
		"I need a tent. My budget is 200.":                  "words:tent,max_price:200.00",
		"a tent, budget is about 250":                       "words:tent,max_price:275.00",
		"what's on sale":                                    "on_sale:true",
		"headlamp around $40":                               "words:headlamp,min_price:32.00,max_price:48.00",
		"a 2-3 person tent under 300":                       "words:2-3 person tent,max_price:300.00",
		"jacket for 60":                                     "words:jacket,max_price:60.00",
		"dinner set for 12":                                 "words:dinner set for 12",
		"boots size 10":                                     "words:boots,size:10",
		"size 10 boots under $90":                           "words:boots,max_price:90.00,size:10",
		"tent under 2 lbs":                                  "words:tent,attributes:[under 2 lbs]",
		"desk under 48 inches":                              "words:desk,attributes:[under 48 inches]",
		"tent for up to 4 people":                           "words:tent,attributes:[up to 4 people]",
		"boots for kids under 10":                           "words:boots for kids under 10",
		"chair that holds over 300 pounds":                  "words:chair,attributes:[holds over 300 pounds]",
		"I need boots. Is there free shipping over $75?":    "words:boots",
		"boots under $100 and free shipping over $75":       "words:boots,max_price:100.00",
		"what's your cheapest tent?":                        "words:tent,sort:cheapest",
		"most expensive backpack in stock":                  "words:backpack,in_stock:true,sort:most_expensive",
		"mens XL fleece in navy":                            "words:mens fleece,size:xl,color:navy",
		"a jacket, not black, size M":                       "words:jacket without black,size:m",
		"I'm off to Skye and need water proof boots, <£120": "words:boots,max_price:120.00,attributes:[waterproof]",
	} {
		require.Equal(t, want, brief(t, say(text).Query), text)
	}
}

var afterBoots = shop.Memory{
	Query: &shop.Query{Words: "boots", MaxPrice: new(120 * oneUnit)},
	Shown: []shop.Card{{ID: "a", Title: "Alder", Price: 109 * oneUnit}, {ID: "b", Title: "Birch", Price: 89 * oneUnit}, {ID: "c", Title: "Cedar", Price: 95 * oneUnit}},
}

func TestFollowUpsGoOnFromTheLastSearch(t *testing.T) {
	for text, want := range map[string]string{
		"cheaper?":                            "words:boots,max_price:88.99",
		"that's too expensive":                "words:boots,max_price:88.99",
		"anything cheaper than the first one": "words:boots,max_price:108.99",
		"the second one, in large":            "ids:[b],size:large,limit:1",
		"what sizes does the last come in":    "ids:[c],limit:1",
		"the $89 one":                         "ids:[b],limit:1",
		"compare the first two":               "ids:[a,b],limit:2",
		"compare the first and third":         "ids:[a,c],limit:2",
		"are they waterproof?":                "ids:[a,b,c],limit:3",
		"which is best for winter":            "ids:[a,b,c],limit:3",
		"which one is the cheapest":           "words:boots,max_price:120.00,sort:cheapest",
		"in blue?":                            "words:boots,max_price:120.00,color:blue",
		"no, under $50":                       "words:boots,max_price:50.00",
		"over $150":                           "words:boots,min_price:150.00",
		"leather ones":                        "words:leather boots,max_price:120.00",
		"show me more":                        "words:boots,max_price:120.00,limit:10",
		"any on sale?":                        "words:boots,max_price:120.00,on_sale:true",
		"what is the cheapest thing you sell": "sort:cheapest",
		"the cheapest item in the whole shop": "sort:cheapest",
		"even cheaper":                        "words:boots,max_price:88.99",
		"my budget's only 100":                "words:boots,max_price:100.00",
		"50-100":                              "words:boots,min_price:50.00,max_price:100.00",
		"sort by price":                       "words:boots,max_price:120.00,sort:cheapest",
		"any under 2 lbs?":                    "words:boots,max_price:120.00,attributes:[under 2 lbs]",
		"can't go over 55":                    "words:boots,max_price:55.00",
		"no the blue ones":                    "words:boots,max_price:120.00,color:blue",
		"remove the price limit":              "words:boots",
		"wide?":                               "words:wide boots,max_price:120.00",
		"I like the second one":               "ids:[b],limit:1",
		"1 and 2 which is better":             "ids:[a,b],limit:2",
		"2":                                   "ids:[b],limit:1",
		"#2":                                  "ids:[b],limit:1",
		"the middle one":                      "ids:[b],limit:1",
		"what about the Birch?":               "ids:[b],limit:1",
		"not the first one":                   "ids:[b,c],limit:2",
		"compare 1 and 3":                     "ids:[a,c],limit:2",
		"what sizes are there":                "ids:[a,b,c],limit:3",
		"which is lighter?":                   "ids:[a,b,c],limit:3",
		"something lighter":                   "words:boots,max_price:120.00,limit:20",
		"not the kids ones":                   "words:boots without kids,max_price:120.00",
		"nah too pricey":                      "words:boots,max_price:88.99",
		"she's a size 8":                      "words:boots,max_price:120.00,size:8",
		"how heavy":                           "ids:[a,b,c],limit:3",
		"how many eyelets":                    "ids:[a,b,c],limit:3",
		"how much for 3 pairs":                "ids:[a,b,c],limit:3",
		"how much for 2 tents":                "words:2 tents",
		"what about tents?":                   "words:tents",
		"I need a first aid kit":              "words:first aid kit",
		"I need socks to go with them":        "words:socks",
	} {
		require.Equal(t, want, brief(t, Read(shop.Message{Text: text, Memory: afterBoots}).Query), text)
	}
	foundNothing := shop.Memory{Query: &shop.Query{Words: "aprons"}}
	require.Equal(t, "max_price:20.00", brief(t, Read(shop.Message{Text: "anything under $20?", Memory: foundNothing}).Query))
	require.Equal(t, shop.WantUnclear, Read(shop.Message{Text: "the fifth one", Memory: afterBoots}).Want)
}

func TestSizesColoursAndPeopleAreReadAsShoppersSayThem(t *testing.T) {
	for text, want := range map[string]string{
		"black or blue hoodie":             "words:hoodie,color:black or blue",
		"a hoodie but not black or gray":   "words:hoodie without black or gray",
		"boots size 9 1/2":                 "words:boots,size:9 1/2",
		"large blue t-shirt":               "words:t-shirt,size:large,color:blue",
		"hoodie in green medium":           "words:hoodie,size:medium,color:green",
		"large tent":                       "words:large tent",
		"shorts 32 waist":                  "words:shorts,size:32",
		"rose gold earrings":               "words:earrings,color:rose gold",
		"tee-red-xl":                       "words:tee-red-xl",
		"gift for dad under $50":           "words:for dad,max_price:50.00",
		"gift for my dad who likes hiking": "words:hiking for dad",
		"my wife needs a jacket":           "words:jacket for wife",
		"hoodie for my son in size S":      "words:hoodie for son,size:s",
		"rug for teen room":                "words:rug for teen room",
		"mom jeans":                        "words:mom jeans",
		"anniversary gift under $500":      "max_price:500.00",
	} {
		require.Equal(t, want, brief(t, say(text).Query), text)
	}
	for text, want := range map[string]string{
		"ok purple":               "words:boots,max_price:120.00,color:purple",
		"the second one in moss":  "ids:[b],color:moss,limit:1",
		"for my wife":             "words:boots for wife,max_price:120.00",
		"only insulated":          "words:boots,max_price:120.00,attributes:[insulated]",
		"which one is leather":    "ids:[a,b,c],attributes:[leather],limit:3",
		"what sizes are in stock": "ids:[a,b,c],limit:3",
		"start over, tents":       "words:tents",
	} {
		require.Equal(t, want, brief(t, Read(shop.Message{Text: text, Memory: afterBoots}).Query), text)
	}
}

func TestAFollowUpTakesThePlaceOfItsRival(t *testing.T) {
	for _, c := range []struct{ last, color, text, want string }{
		{"women hoodies", "", "for men instead", "words:men hoodies"},
		{"hoodies for wife", "", "for my son", "words:hoodies for son"},
		{"2 person tent", "", "4 person", "words:4 person tent"},
		{"14k earrings", "", "only 18k", "words:18k earrings"},
		{"earrings", "rose gold", "in white gold?", "words:earrings,color:white gold"},
		{"jacket", "navy", "in harvest?", "words:jacket,color:harvest"},
		{"tees", "", "v-neck", "words:v-neck tees"},
	} {
		memory := shop.Memory{Query: &shop.Query{Words: c.last, Color: c.color}, Shown: []shop.Card{{ID: "a", Title: "Alder V-Neck"}}}
		require.Equal(t, c.want, brief(t, Read(shop.Message{Text: c.text, Memory: memory}).Query), c.text)
	}
}

func TestALimitIsReadInEveryFrame(t *testing.T) {
	for frame := range strings.SplitSeq("%|tents %|I need a tent, %|do you have tents %?|tents % please|hi, any tents %", "|") {
		for limit := range strings.SplitSeq(`under 55|below $55|55 max|not more than 55|no more than 55 dollars|can't go over 55|can't spend more than $55|`+
			`I don't want to pay over 55|within 55|up to 55|budget is 55|55 or less|nothing above 55|I can only afford 55|less than rs 55|<55`, "|") {
			text := strings.Replace(frame, "%", limit, 1)
			got := Read(shop.Message{Text: text, Memory: afterBoots})
			require.Equal(t, shop.WantProducts, got.Want, text)
			require.Regexp(t, `^words:(boots|tents?),max_price:55.00$`, brief(t, got.Query), text)
		}
	}
}

func TestAQuestionKnowsWhatItIsAbout(t *testing.T) {
	require.Equal(t, []string{"Birch"}, Read(shop.Message{Text: "can I return the second one?", Memory: afterBoots}).Question.About)
	require.Equal(t, []string{"lark tent"}, say("Can the warrenty for the Lark tent be transferred?").Question.About)

	got := Read(shop.Message{Text: "what about sale items?", Memory: shop.Memory{Question: "Can I return boots?"}})
	require.Equal(t, shop.Intent{Want: shop.WantPolicy, Question: &shop.Question{Text: "Can I return boots? what about sale items?"}}, got)
}

func TestAComparisonNamesEachSide(t *testing.T) {
	for text, want := range map[string][]string{
		"compare the Alder and Birch boots":                         {"alder boots", "birch boots"},
		"what's the difference between down and foam sleeping bags": {"down sleeping bags", "foam sleeping bags"},
		"tent vs camping hammock":                                   {"tent", "camping hammock"},
		"compare the Alder and the Alpine Explorer":                 {"alder", "alpine explorer"},
		"a better tent": nil,
	} {
		require.Equal(t, want, say(text).Compare, text)
	}
}

func TestAPhotoIsWhatThisMeans(t *testing.T) {
	got := Read(shop.Message{Text: "Something like this but waterproof, under $120? And can I return them?", Photo: true, Memory: afterBoots})
	require.Equal(t, "max_price:120.00,attributes:[waterproof]", brief(t, got.Query))
	require.Empty(t, got.Question.About)
}

func TestAnyJumbleGivesAUsableIntent(t *testing.T) {
	pieces := strings.Fields(`under over between and to - $ € 5 1,299 .5 99999999999999999999999 fifty hundred k size the first last two
		one #9 it cheaper return my order , . ? not with free boots 靴 é ' " in or less around`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		var text strings.Builder
		for range random.IntN(9) {
			text.WriteString(pieces[random.IntN(len(pieces))] + " "[:min(1, random.IntN(4))])
		}
		got := Read(shop.Message{Text: text.String(), Memory: []shop.Memory{{}, afterBoots}[random.IntN(2)]})
		require.NotEmpty(t, got.Want)
		encoded, err := json.Marshal(got)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(encoded, &got), text.String())
	}
}

func sharedLines(t *testing.T, name string) []string {
	data, err := os.ReadFile("../../../shared/data/" + name)
	if os.IsNotExist(err) {
		t.Skip("needs ../shared/data beside the checkout")
	}
	require.NoError(t, err)
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}

func TestRealSearchesAreSearchedWithNoPriceLimit(t *testing.T) {
	for _, line := range sharedLines(t, "questions/wands-queries.tsv")[1:] {
		text := strings.Split(line, "\t")[1]
		got := say(text)
		if strings.Contains(text, "promo code") {
			require.Equal(t, shop.WantPolicy, got.Want)
			continue
		}
		require.Equal(t, shop.WantProducts, got.Want, text)
		require.NotEmpty(t, got.Query.Words, text)
		require.False(t, got.Query.MinPrice != nil || got.Query.MaxPrice != nil, text)
	}
}

func TestRealQuestionsAboutAProductSearchForIt(t *testing.T) {
	for _, line := range sharedLines(t, "contoso/questions.jsonl") {
		var row struct {
			Text string `json:"chat_input"`
		}
		require.NoError(t, json.Unmarshal([]byte(line), &row))
		for _, name := range []string{"trailwalker", "trailmaster", "trailblaze", "powerburner"} {
			if got := say(row.Text); strings.Contains(strings.ToLower(row.Text), name) {
				require.True(t, strings.HasPrefix(got.Query.Words, name), row.Text)
				require.Equal(t, !strings.Contains(row.Text, "cost"), got.Question != nil, row.Text)
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	const blended = "Something like this but waterproof, under $120? And can I return them? "
	for name, text := range map[string]string{"short": blended, "4KB": strings.Repeat(blended, 56), "40KB": strings.Repeat(blended, 560)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				say(text)
			}
		})
	}
}

func TestACourtesyHidesNoRequest(t *testing.T) {
	for text, want := range map[string]shop.Want{
		"hello, kayaks?":             shop.WantProducts,
		"good morning, rain jackets": shop.WantProducts,
		"thanks, and stoves?":        shop.WantProducts,
		"hello lovely people":        shop.WantGreeting,
		"thanks a million":           shop.WantThanks,
	} {
		require.Equal(t, want, Read(shop.Message{Text: text}).Want, text)
	}
}

func TestANameIsNotRepaired(t *testing.T) {
	for text, want := range map[string]string{
		"What is the warranty on the Summit Breeze Jacket?": "summit breeze jacket",
		"what is the warrnty on the summit breeze jacket?":  "summit breeze jacket",
		"summit jacket under $100 with free shipping":       "summit jacket",
		"do you have wen generators":                        "wen generators",
		"wan router":                                        "wan router",
		"i wan tent":                                        "tent",
		"show me the Seconda lamp":                          "seconda lamp",
	} {
		require.Equal(t, want, say(text).Query.Words, text)
	}
	const typed = "can i get a refnud on the summit jacket?"
	require.Equal(t, typed, say(typed).Question.Text)
	require.Equal(t, "refund", say(typed).Question.Slips["refnud"])
}

func TestTheCostOfAServiceIsNoSearch(t *testing.T) {
	for _, text := range []string{
		"How much does it cost to return a sofa?", "how much to exchange a lamp", "what do you charge to deliver a wardrobe",
		"price of returning a rug", "how much would it be to send a kayak",
	} {
		require.Equal(t, shop.WantPolicy, say(text).Want, text)
	}
	require.Equal(t, shop.WantProducts, say("how much does a sofa cost").Want)
}
