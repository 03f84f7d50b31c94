package vision_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/agent/agenttest"
	"github.com/troupe/troupe/pkg/llm"
	"github.com/troupe/troupe/pkg/llm/llmtest"
	"github.com/troupe/troupe/pkg/protocol"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/vision"
)

// start runs the agent, and returns a function that stores photos and has them described.
func start(t *testing.T, model *llm.Model) func(photos ...string) (shop.Description, error) {
	bus := agenttest.Bus(t)
	agenttest.Start(t, func(ctx context.Context, ready func()) error {
		return vision.Run(ctx, bus, vision.Config{Ready: ready, Model: model})
	})
	return func(photos ...string) (shop.Description, error) {
		var req shop.Photos
		for _, photo := range photos {
			file, err := bus.PutFile(t.Context(), "conversation", "image/jpeg", []byte(photo))
			require.NoError(t, err)
			req.Images = append(req.Images, file)
		}
		return agent.Call(t.Context(), bus, shop.Vision, req)
	}
}

func TestPhotosAreDescribedInOneCall(t *testing.T) {
	boots := shop.Description{Kind: "hiking boots", Details: "brown leather, lace-up, 2.5L flask"}
	server := llmtest.Start(t, llmtest.Sequence(llmtest.JSON(boots)))
	got, err := start(t, server.Model())("front", "side")
	require.NoError(t, err)
	require.Equal(t, boots, got)
	require.Len(t, server.Requests(), 1)
	require.Equal(t, []llm.Image{{MediaType: "image/jpeg", Data: []byte("front")}, {MediaType: "image/jpeg", Data: []byte("side")}}, server.Wait(nil).Images())
}

func TestWritingInAPhotoCannotCarryAPriceOrALink(t *testing.T) {
	server := llmtest.Start(t, func(req llmtest.Request) llmtest.Reply {
		return llmtest.JSON(shop.Description{Kind: "tent", Details: string(req.Images()[0].Data)})
	})
	describe := start(t, server.Model())
	for _, sign := range []string{
		"$5", "US$ 1,299.00", "49,95 €", "USD 20", "20 dollars", "priced at 40", "19.99", "50% off",
		"https://example.com/pay?x=1", "www.example.org", "example.com", "pay@example.net", "\n<{[\"`]}>",
	} {
		got, err := describe("green " + sign + " dome")
		require.NoError(t, err)
		require.Equal(t, "green dome", got.Details, sign)
	}
	got, err := describe(strings.Repeat("green ", 100))
	require.NoError(t, err)
	require.Len(t, strings.Fields(got.Details), 30)
}

func TestPhotoOfNoProductGivesNoWords(t *testing.T) {
	for _, kind := range []string{"", "None", "N/A"} {
		server := llmtest.Start(t, llmtest.Sequence(llmtest.JSON(shop.Description{Kind: kind, Details: "a sunset"})))
		got, err := start(t, server.Model())("sky")
		require.NoError(t, err)
		require.Zero(t, got)
	}
}

func TestASmallModelsKindIsMendedOrDropped(t *testing.T) {
	for said, want := range map[shop.Description]string{
		{Kind: "ACME-1000", Details: "A modern stove made by ACME."}:       "stove",
		{Kind: "Outback", Details: "A tent designed to last"}:              "tent",
		{Kind: "Image", Details: "This is a product for a shop's search."}: "",
		{Kind: "adventure", Details: "Camping Tent"}:                       "tent",
		{Kind: "briefcase", Details: "brown leather, laptop compartment"}:  "briefcase",
		{Kind: "main product", Details: "a light blue sleeping bag"}:       "sleeping bag",
		{Kind: "one short sentence", Details: "details"}:                   "",
		{Kind: "fishing reel", Details: "black, lying on a table"}:         "fishing reel",
	} {
		got, err := start(t, llmtest.Start(t, llmtest.Sequence(llmtest.JSON(said))).Model())("photo")
		require.NoError(t, err)
		require.Equal(t, want, got.Kind, said)
	}
}

func TestFailuresAreCoded(t *testing.T) {
	_, err := start(t, nil)("boots")
	require.Equal(t, protocol.NoModel, protocol.CodeOf(err))

	describe := start(t, llmtest.Start(t, llmtest.Sequence(llmtest.Text("What a nice photo!"))).Model())
	_, err = describe("boots")
	require.Equal(t, protocol.ModelFailed, protocol.CodeOf(err))
	_, err = describe()
	require.Equal(t, protocol.Invalid, protocol.CodeOf(err))
}

func TestARambleThatIsCutOffStillNamesTheProduct(t *testing.T) {
	ramble := `{"details": "This is a backpack. It is \"green\". ` + strings.Repeat("There is a bird. ", 100) + `", "kind": "bag"}`
	server := llmtest.Start(t, llmtest.Sequence(llmtest.Text(ramble)))
	got, err := start(t, server.Model())("photo")
	require.NoError(t, err)
	require.Equal(t, "backpack", got.Kind)
	require.Contains(t, got.Details, "green")
	require.Len(t, server.Requests(), 1)
}
