package orders

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/htmltext"
	"github.com/troupe/troupe/pkg/shop"
)

const longestMessage = 300

var (
	goodStatuses = strings.Fields("placed ok success accepted confirmed created completed")
	badStatuses  = strings.Fields("refused rejected declined failed failure error cancelled canceled out_of_stock sold_out")
)

// readReceipt reports success only where the shop gives proof of it and no sign of failure. Many
// APIs put their errors in a 200.
func readReceipt(code int, body []byte) shop.Receipt {
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	_ = decoder.Decode(&fields) // an answer that is no JSON object has no fields
	text := func(name string) string {
		switch value := fields[name].(type) {
		case string, json.Number:
			return htmltext.Squeeze(fmt.Sprint(value))
		}
		return ""
	}
	status, link := strings.ToLower(text("status")), webLink(text("checkout_url"))
	receipt := shop.Receipt{Status: shop.OrderUnknown, Message: shorten(cmp.Or(text("message"), text("error")))}
	switch {
	case code >= http.StatusBadRequest, fields["ok"] == false, fields["success"] == false, slices.Contains(badStatuses, status),
		present(fields["error"]), present(fields["errors"]), present(fields["userErrors"]):
		receipt.Status = shop.OrderRefused
	case code >= http.StatusMultipleChoices:
	case link != "":
		receipt.Status, receipt.URL = shop.OrderAtCheckout, link
	case present(fields["checkout_url"]): // there is still paying to do, and no link fit to show
	case slices.Contains(goodStatuses, cmp.Or(status, "placed")) && text("order_id") != "", status == "placed":
		receipt.Status, receipt.ID = shop.OrderPlaced, shorten(text("order_id"))
	}
	return receipt
}

func present(value any) bool {
	return !slices.Contains([]string{"<nil>", "", "false", "0", "[]", "map[]"}, fmt.Sprint(value))
}

func shorten(text string) string {
	if runes := []rune(text); len(runes) > longestMessage {
		return string(runes[:longestMessage]) + "…"
	}
	return text
}
