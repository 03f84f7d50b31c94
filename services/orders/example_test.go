package orders_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/troupe/troupe/internal/natsd/natsdtest"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/orders"
)

func Example() {
	ctx, bus, stop := natsdtest.Deployment() // elsewhere: agent.Connect
	defer stop()
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"order_id": "1001"}`)
	}))
	defer backend.Close()
	webhook := orders.Webhook{URL: backend.URL, Secret: "a secret that the shop shares"}
	natsdtest.Start(func(ready func()) error {
		return orders.Run(ctx, bus, orders.Config{Webhook: webhook, Ready: ready})
	})

	receipt, err := agent.Call(ctx, bus, shop.Checkout, shop.Order{SKU: "TENT-2", Quantity: 1})
	fmt.Println(receipt.Status, receipt.ID, err)
	// Output: placed 1001 <nil>
}
