package orders

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/shop"
)

func TestOnlyProofCountsAsSuccess(t *testing.T) {
	for _, c := range []struct {
		code int
		body string
		want shop.OrderStatus
	}{
		{201, `{"order_id": 1042}`, shop.OrderPlaced},
		{200, `{"checkout_url": "https://shop.example/pay", "errors": []}`, shop.OrderAtCheckout},
		{200, `{"checkout_url": "javascript:pay()", "order_id": "1"}`, shop.OrderUnknown},
		{200, `{"order_id": "1", "status": "pending"}`, shop.OrderUnknown},
		{200, `<html>Sign in</html>`, shop.OrderUnknown},
		{200, `{"ok": false, "order_id": "1"}`, shop.OrderRefused},
		{200, `{"userErrors": [{"message": "No."}]}`, shop.OrderRefused},
		{422, `{"order_id": "1"}`, shop.OrderRefused},
		{302, `{"order_id": "1"}`, shop.OrderUnknown},
		{503, `{"order_id": "1"}`, shop.OrderUnknown},
	} {
		hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.code)
			_, _ = io.WriteString(w, c.body)
		}))
		receipt, err := Webhook{hook.URL, "a secret of some length"}.place(t.Context(), shop.Order{})
		hook.Close()
		require.NoError(t, err)
		assert.Equal(t, c.want, receipt.Status, c)
	}
}

func TestAWebhookNeedsAWebAddressAndASecret(t *testing.T) {
	for _, w := range []Webhook{{"https://shop.example", ""}, {"shop.example", "a secret of some length"}, {"https://shop.example", "whsec_not base64 at all"}} {
		require.Error(t, w.Check())
	}
}

func TestTheManualQuotesTheSource(t *testing.T) {
	page, err := os.ReadFile("../../docs/agents.md")
	require.NoError(t, err)
	quotes := regexp.MustCompile("(?s)```go\n// (\\S+)\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	require.Len(t, quotes, 3)
	indent := regexp.MustCompile(`(?m)^\t+`)
	for _, quote := range quotes {
		source, err := os.ReadFile("../../" + quote[1])
		require.NoError(t, err)
		require.Contains(t, indent.ReplaceAllString(string(source), ""), indent.ReplaceAllString(quote[2], ""))
	}
}
