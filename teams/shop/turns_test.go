package shop

import (
	"context"
	"errors"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/demo"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/plan"
	"github.com/troupe/troupe/services/policy"
	"github.com/troupe/troupe/services/search"
	"github.com/troupe/troupe/services/supervisor"
	"github.com/troupe/troupe/services/synth"
)

// openShop runs the team and its real agents, with no model.
func openShop(t *testing.T, files shopdata.Files) *client.Client {
	c, _ := openShopOn(t, agenttest.Bus(t), files)
	return c
}

func openShopOn(t *testing.T, bus *agent.Bus, files shopdata.Files) (*client.Client, *shopdata.Store) {
	contents, _, err := shopdata.Parse(files, catalog.Options{}, nil)
	require.NoError(t, err)
	store, err := shopdata.Open(t.Context(), bus)
	require.NoError(t, err)
	_, err = store.Publish(t.Context(), contents)
	require.NoError(t, err)
	team, err := Team(0)
	require.NoError(t, err)

	for _, service := range []func(context.Context, func()) error{
		func(ctx context.Context, ready func()) error { return plan.Run(ctx, bus, plan.Config{Ready: ready}) },
		func(ctx context.Context, ready func()) error {
			return search.Run(ctx, bus, search.Config{Ready: ready})
		},
		func(ctx context.Context, ready func()) error {
			return policy.Run(ctx, bus, policy.Config{Ready: ready})
		},
		func(ctx context.Context, ready func()) error { return synth.Run(ctx, bus, synth.Config{Ready: ready}) },
		func(ctx context.Context, ready func()) error {
			return supervisor.Run(ctx, bus, supervisor.Config{Teams: []supervisor.Team{team}, Ready: ready})
		},
	} {
		agenttest.Start(t, service)
	}
	c, err := client.Open(t.Context(), bus, team.Info())
	require.NoError(t, err)
	t.Cleanup(c.Close)
	return c, store
}

// converse sends messages in one conversation, and returns the last reply with its findings.
func converse(t *testing.T, c *client.Client, messages ...string) (string, shop.Findings) {
	var answer client.Answer
	for _, text := range messages {
		var err error
		answer, err = c.Ask(t.Context(), client.Request{Team: shop.Team, ConversationID: answer.ConversationID, Text: text})
		require.NoError(t, err)
		require.Empty(t, answer.Notices, text)
	}
	return answer.Reply, decode[shop.Findings](t, answer.Data)
}

func ids(found shop.Findings) []string {
	var list []string
	for _, card := range found.Products {
		list = append(list, card.ID)
	}
	return list
}

func TestTheDemoShop(t *testing.T) {
	c := openShop(t, demo.Files())

	t.Run("every card meets the limits", func(t *testing.T) {
		_, found := converse(t, c, "something for $5 to $10")
		require.NotEmpty(t, found.Products)
		for _, card := range found.Products {
			require.True(t, card.Price >= 50_000 && card.Price <= 100_000, card)
		}
	})
	t.Run("a blended question gets cards and a citation", func(t *testing.T) {
		_, found := converse(t, c, "waterproof hiking boots under $120, and can I return them?")
		require.Subset(t, ids(found), []string{"ridgeline-waterproof-hiking-boots", "creekside-waterproof-hiking-boots"})
		require.NotContains(t, ids(found), "mesa-vent-hiking-boots")
		require.Equal(t, "returns.md", found.Citations[0].Source)
	})
	t.Run("cheapest is true of all matches", func(t *testing.T) {
		_, found := converse(t, c, "what's your cheapest jacket?")
		require.Equal(t, "tadpole-kids-rain-jacket", ids(found)[0])
	})
	t.Run("the second one in large", func(t *testing.T) {
		_, listed := converse(t, c, "rain jackets")
		_, found := converse(t, c, "rain jackets", "The second one, in large")
		require.Equal(t, ids(listed)[1:2], ids(found))
	})
	t.Run("two products are compared by name", func(t *testing.T) {
		_, found := converse(t, c, "compare the Ridgeline and Creekside boots")
		require.Equal(t, []string{"ridgeline-waterproof-hiking-boots", "creekside-waterproof-hiking-boots"}, ids(found))
	})
	t.Run("a product's facts come from its listing, not from general policies", func(t *testing.T) {
		reply, found := converse(t, c, "is the Mesa Vent boot waterproof?")
		require.Contains(t, reply, "not waterproof")
		require.Empty(t, found.Citations)
	})
	t.Run("the winner on a quality is named and comes first", func(t *testing.T) {
		for message, want := range map[string]string{
			"which tent is the most waterproof?": "Cornice 4-Season Tent is the most waterproof",
			"lightest tent under $300":           "Lark 1-Person Tent is the lightest",
			"what's your warmest sleeping bag":   "Nightjar 0°F Winter Sleeping Bag is the warmest",
		} {
			reply, found := converse(t, c, message)
			require.Contains(t, reply, want)
			require.Contains(t, want, found.Products[0].Title)
		}
	})
	t.Run("cards that are ranked in a follow-up keep their places", func(t *testing.T) {
		_, listed := converse(t, c, "sleeping bags")
		reply, found := converse(t, c, "sleeping bags", "which is warmest?")
		require.Equal(t, ids(listed), ids(found))
		require.Contains(t, reply, "I found no figure for Tadpole Kids' Sleeping Bag.")
	})
	t.Run("a listing that leaves a question open says so", func(t *testing.T) {
		reply, _ := converse(t, c, "does the Daybreak daypack fit a trombone?")
		require.Contains(t, reply, "I couldn't find that in its listing.")
	})
	t.Run("a question for staff gets what the documents add", func(t *testing.T) {
		reply, _ := converse(t, c, "when will I get my refund?")
		require.Contains(t, reply, "5 business days")
		require.Contains(t, reply, "help@trailhead.example")
	})
	t.Run("general advice is not passed off for an unknown product", func(t *testing.T) {
		reply, found := converse(t, c, "is the Zorblax waterproof?")
		require.Contains(t, reply, "couldn't find anything")
		require.Empty(t, found.Citations)
	})
	t.Run("a thing not sold gets no card", func(t *testing.T) {
		_, found := converse(t, c, "do you sell aprons?")
		require.Empty(t, found.Products)
		require.Equal(t, "aprons", found.Missed)
	})
	t.Run("a story that the rules cannot place is told of support too", func(t *testing.T) {
		for _, story := range []string{"grandma reckons they muddled hers", "trombone has a funny wheeze"} {
			reply, _ := converse(t, c, story)
			require.Contains(t, reply, "customer support", story)
		}
	})
	t.Run("an order question gets the address of support", func(t *testing.T) {
		reply, _ := converse(t, c, "where is my order?")
		require.Contains(t, reply, "help@trailhead.example")
	})
}

func TestAKindIsRankedByManualsWhoseTitlesLackItsWords(t *testing.T) {
	const data = "../../../shared/data/contoso/"
	files, err := shopdata.Gather([]string{data + "products.csv"}, []string{data + "manuals"}, "")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("needs ../shared/data beside the checkout")
	}
	require.NoError(t, err)
	c := openShop(t, files)
	reply, _ := converse(t, c, "which camping table holds the most weight?")
	require.Contains(t, reply, "Adventure Dining Table is the strongest")
	reply, _ = converse(t, c, "which camping table is the lightest?")
	require.Contains(t, reply, "BaseCamp Folding Table is the lightest")
}

func TestAMerchantsOwnShop(t *testing.T) {
	const data = "../../../shared/data/"
	files, err := shopdata.Gather([]string{data + "catalogs/shopify-apparel.csv"}, []string{data + "policies/apparel-shop.md"}, "")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("needs ../shared/data beside the checkout")
	}
	require.NoError(t, err)
	c := openShop(t, files)
	reply, _ := converse(t, c, "chambray shirt in medium", "what sizes do you have then")
	require.Contains(t, reply, "Size: S, M (sold out), L, XL")
	reply, _ = converse(t, c, "anything waterproof?")
	require.NotContains(t, reply, "Notebooks")
	_, found := converse(t, c, "a backpack under $130, and how do returns work?")
	require.ElementsMatch(t, []string{"scout-backpack", "hudderton-backpack"}, ids(found))
	require.NotEmpty(t, found.Citations)
}
