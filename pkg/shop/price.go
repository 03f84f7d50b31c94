package shop

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// Price is an exact amount of money in ten-thousandths of the currency's unit. In JSON it is a
// decimal string such as "98.00".
type Price int64

const priceDecimals = 4

// ParsePrice reads a plain decimal such as "1299.5". It refuses what it would have to round.
func ParsePrice(text string) (Price, error) {
	// An exponent could ask the decimal library for a number of any size.
	if len(text) > 32 || strings.ContainsAny(text, "eE") {
		return 0, fmt.Errorf("%q is not a price", text)
	}
	amount, err := decimal.NewFromString(text)
	if err != nil {
		return 0, fmt.Errorf("%q is not a price", text)
	}
	units := amount.Shift(priceDecimals)
	if amount.IsNegative() || !units.IsInteger() || !units.BigInt().IsInt64() {
		return 0, fmt.Errorf("%q is not a price: it must be zero or more, with at most %d decimals", text, priceDecimals)
	}
	return Price(units.IntPart()), nil
}

// String gives two decimals, or more where the amount has them.
func (p Price) String() string {
	text := strconv.FormatInt(int64(p/10000), 10) + "." + strconv.Itoa(int(10000 + p%10000))[1:]
	return strings.TrimSuffix(strings.TrimSuffix(text, "0"), "0")
}

var currencySymbols = map[string]string{"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}

// In writes the price as a shopper reads it: "$98.00", "98.00 CHF", or "98.00" with no currency.
func (p Price) In(currency string) string {
	if symbol, ok := currencySymbols[currency]; ok {
		return symbol + p.String()
	}
	return strings.TrimSpace(p.String() + " " + currency)
}

// MarshalText implements encoding.TextMarshaler.
func (p Price) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Price) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePrice(string(text))
	return err
}
