package rest

import (
	"net/http"
	"net/url"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/shopdata"
	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

const (
	maxResults    = 100
	maxQueryBytes = 8 << 10
)

func (h door) products(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	query, err := parseQuery(r.URL.RawQuery)
	if err != nil {
		return err
	}
	hits, err := h.Search(r.Context(), query)
	if err != nil {
		return err
	}
	found := api.Products{Products: make([]shop.Card, len(hits.Products))}
	for i, hit := range hits.Products {
		found.Products[i] = hit.Card
	}
	if hits.Notice != "" {
		found.Notices = []string{hits.Notice}
	}
	return desk.WriteJSON(w, http.StatusOK, found)
}

func parseQuery(raw string) (q shop.Query, err error) {
	if len(raw) > maxQueryBytes {
		return q, desk.Refuse(http.StatusRequestURITooLong, "q: the query string is longer than %d bytes", maxQueryBytes)
	}
	values, err := url.ParseQuery(raw)
	if err != nil {
		return q, desk.Refuse(http.StatusBadRequest, "query string: %s", err)
	}
	q = shop.Query{
		Words: values.Get("q"), Brand: values.Get("brand"), Category: values.Get("category"),
		Size: values.Get("size"), Color: values.Get("color"), Sort: shop.Sort(values.Get("sort")),
	}
	if q.Sort != shop.BestMatch && q.Sort != shop.Cheapest && q.Sort != shop.MostExpensive {
		return q, desk.Refuse(http.StatusBadRequest, "sort: use %s or %s", shop.Cheapest, shop.MostExpensive)
	}
	if q.MinPrice, err = price(values, "min_price"); err != nil {
		return q, err
	}
	if q.MaxPrice, err = price(values, "max_price"); err != nil {
		return q, err
	}
	if q.MinPrice != nil && q.MaxPrice != nil && *q.MinPrice > *q.MaxPrice {
		return q, desk.Refuse(http.StatusBadRequest, "min_price: it is above max_price")
	}
	if q.InStock, err = flag(values, "in_stock"); err != nil {
		return q, err
	}
	q.Limit, err = wholeNumber(values, "limit", 1, maxResults)
	return q, err
}

func (h door) updateProducts(w http.ResponseWriter, r *http.Request, _ desk.Caller) error {
	var body struct {
		Updates []shopdata.Update `json:"updates"`
	}
	if err := h.Decode(r, &body); err != nil {
		return err
	}
	if err := h.Shop.Update(r.Context(), body.Updates); err != nil {
		return err
	}
	return desk.WriteJSON(w, http.StatusOK, map[string]int{"updated": len(body.Updates)})
}
