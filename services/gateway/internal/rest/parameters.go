package rest

import (
	"net/http"
	"net/url"
	"strconv"

	"github.com/troupe/troupe/pkg/shop"
	"github.com/troupe/troupe/services/gateway/internal/desk"
)

func price(values url.Values, name string) (*shop.Price, error) {
	if values.Get(name) == "" {
		return nil, nil
	}
	amount, err := shop.ParsePrice(values.Get(name))
	if err != nil {
		return nil, desk.Refuse(http.StatusBadRequest, "%s: give an amount such as 49.99", name)
	}
	return &amount, nil
}

// wholeNumber returns zero for a parameter that is absent.
func wholeNumber(values url.Values, name string, least, most int) (int, error) {
	if values.Get(name) == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(values.Get(name))
	if err != nil || n < least || n > most {
		return 0, desk.Refuse(http.StatusBadRequest, "%s: give a whole number from %d to %d", name, least, most)
	}
	return n, nil
}

func flag(values url.Values, name string) (bool, error) {
	set, err := strconv.ParseBool(values.Get(name))
	if err != nil && values.Get(name) != "" {
		return false, desk.Refuse(http.StatusBadRequest, "%s: give true or false", name)
	}
	return set, nil
}
