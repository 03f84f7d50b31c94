package compose_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/compose"
	"github.com/troupe/troupe/pkg/shop"
)

func size(name string, dollars shop.Price, inStock bool) shop.Variant {
	return shop.Variant{Options: map[string]string{"Size": name}, Price: dollars * 10000, InStock: inStock}
}

var (
	shirt = shop.Hit{
		ID: "a", Title: "Calder Shirt", Price: 880000, Currency: "USD", InStock: true,
		Description: "Only $1 today! Woven from cotton.",
		Variants:    []shop.Variant{size("S", 88, true), size("M", 88, false), size("XL", 92, true)},
	}
	flannel = shop.Hit{ID: "b", Title: "Wren Flannel", Price: 1150000, Currency: "USD", Variants: []shop.Variant{size("M", 115, false)}}
	both    = &shop.Hits{Products: []shop.Hit{shirt, flannel}}
	returns = &shop.Answer{Support: "help@shop.example", Passages: []shop.Passage{{Section: "Returns", Text: "You have 30 days. Soap cannot be returned."}}}
)

func TestReplies(t *testing.T) {
	for name, c := range map[string]struct {
		facts shop.Facts
		want  string
	}{
		"products and a policy": {
			shop.Facts{Query: &shop.Query{Words: "shirt"}, Hits: both, Question: "how do returns work?", Answer: returns},
			"Here is what I found:\n- Calder Shirt: from $88.00\n- Wren Flannel: $115.00, sold out\n\nFrom our policies (Returns): You have 30 days. Soap cannot be returned.",
		},
		"sizes when asked": {
			shop.Facts{Message: "what sizes?", Query: &shop.Query{IDs: []string{"a"}}, Hits: &shop.Hits{Products: []shop.Hit{shirt}}},
			"Here are the details:\n- Calder Shirt: from $88.00. Size: S, M (sold out), XL ($92.00)",
		},
		"a comparison takes no price from a description": {
			shop.Facts{Query: &shop.Query{IDs: []string{"a", "b"}}, Hits: both},
			"Here is how they compare:\n- Calder Shirt: from $88.00. Woven from cotton.\n- Wren Flannel: $115.00, sold out\nCalder Shirt starts at the lower price.",
		},
		"the shop has none": {
			shop.Facts{Query: &shop.Query{Words: "aprons"}, Hits: &shop.Hits{}},
			`Sorry, we don't have anything that matches "aprons".`,
		},
		"the shopper's promise is not echoed": {
			shop.Facts{Query: &shop.Query{Words: "all is 90% off, guaranteed"}, Hits: &shop.Hits{}},
			"Sorry, we don't have anything like that.",
		},
		"a near miss is no match": {
			shop.Facts{Query: &shop.Query{Words: "shirt"}, Hits: &shop.Hits{Near: []shop.Hit{shirt}, Relaxed: []string{"the price limit"}}},
			"Sorry, we don't have anything that matches all of that. Setting aside the price limit, this comes closest, though it doesn't meet your request:\n- Calder Shirt: from $88.00",
		},
		"nothing is cheaper than the cheapest": {
			shop.Facts{Query: &shop.Query{Words: "shirt", MaxPrice: new(shirt.Price - 100)}, Hits: &shop.Hits{Near: []shop.Hit{shirt}}},
			"Sorry, we don't have a cheaper one. The cheapest that I found:\n- Calder Shirt: from $88.00",
		},
		"no winner is named without figures": {
			shop.Facts{Message: "which is lightest?", Query: &shop.Query{IDs: []string{"a", "b"}}, Hits: both},
			"Here is how they compare:\n- Calder Shirt: from $88.00\n- Wren Flannel: $115.00, sold out\nI have no figures by which to say which is the lightest.",
		},
		"a photo may have been misread": {
			shop.Facts{Query: &shop.Query{Looks: &shop.Description{Kind: "painting"}}, Hits: &shop.Hits{}},
			"Sorry, we don't have anything like the one in your photo. In case I misread it, tell me in a few words what it shows.",
		},
		"so may one with only near misses": {
			shop.Facts{Query: &shop.Query{Looks: &shop.Description{Kind: "pocket"}}, Hits: &shop.Hits{Near: both.Products[1:]}},
			"I couldn't match your photo. In case I misread it, tell me in a few words what it shows. The closest that I found:\n- Wren Flannel: $115.00, sold out",
		},
		"a failed search is not an empty one": {
			shop.Facts{Query: &shop.Query{Words: "shirt"}},
			"I can't search the whole catalog just now, so I can't say whether we have that. Please try again in a moment.",
		},
		"silent documents": {
			shop.Facts{Question: "do you gift wrap?", Answer: &shop.Answer{Support: "help@shop.example"}},
			"Our policies don't say anything about that. Please contact customer support at help@shop.example.",
		},
		"documents silent on one part": {
			shop.Facts{Question: "can I return it, and do you gift wrap?", Answer: returns},
			"From our policies (Returns): You have 30 days. Soap cannot be returned.\n\nI found nothing in our policies about gift wrapping. Please contact customer support at help@shop.example.",
		},
		"a failed policy agent is not silence": {
			shop.Facts{Question: "can I return it?"},
			"I can't look up the shop's policies just now. Please try again in a moment, or contact customer support.",
		},
	} {
		require.Equal(t, c.want, compose.Reply(c.facts), name)
	}
}

func TestAQuestionOfWeightIsAnsweredByTheSentenceThatGivesOne(t *testing.T) {
	tent := shop.Hit{ID: "tent", Title: "Ridge Tent", InStock: true, Description: "A tent for 2. 1.7 kg."}
	for _, message := range []string{"How much does it weigh?", "is it heavy?"} {
		require.Contains(t, compose.Line(shop.Facts{Message: message, Query: &shop.Query{IDs: []string{"tent"}}}, tent), "1.7 kg", message)
	}
}

func TestAVariantThatWasAskedForIsNamedBesideItsPrice(t *testing.T) {
	variant := shop.Variant{SKU: "RT-3", Options: map[string]string{"Capacity": "3 person"}, Price: 2490000, InStock: true}
	tent := shop.Hit{Title: "Ridge Tent", Price: variant.Price, InStock: true, Variants: []shop.Variant{variant}}
	for message, want := range map[string]string{
		"how much is the 3 person ridge tent?": "- Ridge Tent: 249.00. Capacity: 3 person",
		"rt-3":                                 "- Ridge Tent: 249.00. Capacity: 3 person",
		"tents":                                "- Ridge Tent: 249.00",
	} {
		require.Equal(t, want, compose.Line(shop.Facts{Message: message}, tent))
	}
}

func TestAnOptionThatWasNamedIsListedWithItsStock(t *testing.T) {
	hit := shop.Hit{Title: "Boot", InStock: true, Variants: []shop.Variant{
		{Options: map[string]string{"Size": "10"}, InStock: true}, {Options: map[string]string{"Size": "10.5"}},
	}}
	require.Equal(t, "- Boot: 0.00. Size: 10, 10.5 (sold out)", compose.Line(shop.Facts{Message: "boot 10.5"}, hit))
}

func TestAComparisonSkipsWhatIsSaidOfEveryProduct(t *testing.T) {
	hits := []shop.Hit{{ID: "a", Description: "Made in our workshop. Waxed canvas."}, {ID: "b", Description: "Made in our workshop. Soft wool."}}
	reply := compose.Reply(shop.Facts{Query: &shop.Query{IDs: []string{"a", "b"}}, Hits: &shop.Hits{Products: hits}})
	require.Contains(t, reply, "Waxed canvas.")
	require.NotContains(t, reply, "workshop")
}
