package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/width"

	"github.com/troupe/troupe/pkg/shop"
)

// priceReader reads the prices of one file, and learns its decimal mark and currencies from them.
type priceReader struct {
	// decimal and currency are the merchant's statements, or empty.
	decimal, currency string

	sawPoint, sawComma bool
	named              map[string]bool
	// doubt is the error for the first price that could be read in two ways.
	doubt error
}

func (p *priceReader) evidentMark() string {
	switch {
	case p.sawPoint == p.sawComma:
		return ""
	case p.sawPoint:
		return "."
	}
	return ","
}

// defaultCurrency is that of the prices that name none.
func (p *priceReader) defaultCurrency() string {
	if p.currency == "" && len(p.named) == 1 {
		for code := range p.named {
			return code
		}
	}
	return p.currency
}

// signs maps currency signs to codes. Those that several currencies share map to nothing.
var signs = map[string]string{
	"€": "EUR", "EURO": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₺": "TRY", "TL": "TRY", "₽": "RUB", "₴": "UAH", "₪": "ILS", "₫": "VND",
	"₱": "PHP", "₦": "NGN", "฿": "THB", "ZŁ": "PLN", "KČ": "CZK", "FT": "HUF", "RP": "IDR", "RM": "MYR", "円": "JPY", "R$": "BRL",
	"US$": "USD", "CA$": "CAD", "C$": "CAD", "A$": "AUD", "AU$": "AUD", "NZ$": "NZD", "HK$": "HKD", "S$": "SGD", "MX$": "MXN",
	"$": "", "¥": "", "KR": "", "RS": "", "FR": "", "R": "",
}

// currencyOf returns the code that a sign or a code stands for, which may be none.
func currencyOf(sign string) (code string, ok bool) {
	sign = strings.ToUpper(strings.Trim(sign, ". "))
	if code, ok := signs[sign]; ok || sign == "" {
		return code, true
	}
	unit, err := currency.ParseISO(strings.TrimFunc(sign, func(r rune) bool { return unicode.IsSymbol(r) || r == ' ' }))
	return unit.String(), err == nil
}

func isCurrencySign(sign string) bool {
	// These codes are also English words that end headings.
	_, ok := currencyOf(sign)
	return ok && !strings.Contains("all top try cup", sign)
}

// noPrice matches the words with which shops decline to give a price.
var noPrice = regexp.MustCompile(`(?i)^(na|tb[adc]|poa|p\.o\.a\.?|(price )?(up)?on (request|application)|call for (a )?(price|pricing|quote))$`)

// perPiece matches the end of "$5 each". A price by weight or length stays an error.
var perPiece = regexp.MustCompile(`(?i)/? ?\b(?:each|ea\.?)$`)

// read returns the price in a field, if it has one, and notes its currency in the offer.
func (p *priceReader) read(r record, f field, o *offer) (price shop.Price, found bool, err error) {
	cell := unguard(r.get(f))
	if cell == "" {
		return 0, false, nil
	}
	if strings.HasPrefix(cell, "#") && len(cell) > 1 && !isBlank(cell) {
		return 0, false, r.invalid(r.index[f], "is a spreadsheet's error: mend its formula, or widen its column")
	}
	if cell = width.Fold.String(cell); strings.ContainsAny(cell, "eE") {
		cell = typedNumber(cell)
	}
	first, last := strings.IndexFunc(cell, isDigit), strings.LastIndexFunc(cell, isDigit)
	if first < 0 {
		if isBlank(cell) || noPrice.MatchString(cell) {
			return 0, false, nil
		}
		return 0, false, r.invalid(r.index[f], "is not a price")
	}
	if first > 0 && strings.Contains(".,", cell[first-1:first]) && strings.IndexFunc(cell[:first], unicode.IsLetter) < 0 {
		first--
	}
	before, number := strings.TrimSpace(cell[:first]), cell[first:last+1]
	after := strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(cell[last+1:], ",-"), ".-"), "/-"))
	if len(after) > 1 {
		after = perPiece.ReplaceAllString(after, "")
	}
	if err := p.noteCurrency(o, before, after, label(r.get(fieldCurrency)), r.currency); err != nil {
		return 0, false, r.invalid(r.index[f], err.Error())
	}
	mark, certain := decimalMark(number)
	switch {
	case certain:
		p.sawPoint, p.sawComma = p.sawPoint || mark == ".", p.sawComma || mark == ","
	case p.decimal != "":
		mark = p.decimal
	case writtenWithPoint(number, before+r.currency, cmp.Or(o.currency, p.currency)):
		mark = "."
	case p.doubt == nil:
		p.doubt = r.invalid(r.index[f], `could have a decimal mark or a thousands separator: state the decimal mark, "." or ","`)
	}
	if price, err = parseNumber(number, mark); err != nil {
		return 0, false, r.invalid(r.index[f], err.Error())
	}
	return price, true, nil
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func (p *priceReader) noteCurrency(o *offer, marks ...string) error {
	dollar := false
	for _, sign := range marks {
		if sign == "" {
			continue
		}
		code, ok := currencyOf(sign)
		switch {
		case !ok && strings.ContainsAny(sign, "-−("):
			return errors.New("is not a price: it must be zero or more")
		case !ok:
			return fmt.Errorf("is not a price: %.20q is not a currency", sign)
		case code == "":
			dollar = dollar || sign == "$"
		case o.currency != "" && o.currency != code:
			return fmt.Errorf("is in %s, but its row also names %s", o.currency, code)
		default:
			if p.named == nil {
				p.named = map[string]bool{}
			}
			o.currency, p.named[code] = code, true
		}
	}
	if code := cmp.Or(o.currency, p.currency); dollar && code != "" && code != "USD" &&
		!strings.Contains(fmt.Sprint(currency.NarrowSymbol(currency.MustParseISO(code))), "$") {
		return fmt.Errorf("has a dollar sign, but the currency is %s", code)
	}
	return nil
}

// decimalMark finds a number's decimal mark, which is empty for plain digits. It is not certain
// where one mark stands before three digits, as in 1,299.
func decimalMark(number string) (mark string, certain bool) {
	i := strings.LastIndexAny(number, ".,")
	if i < 0 {
		return "", true
	}
	mark = number[i : i+1]
	if strings.Count(number, mark) > 1 {
		return strings.Trim(".,", mark), true
	}
	return mark, len(number)-i != 4 || i == 0 || i > 3 || number[0] == '0'
}

// writtenWithPoint reports whether the currency settles a doubtful number: nobody writes dollars
// or pounds with three decimals after a comma, and dinars do have three.
func writtenWithPoint(number, sign, code string) bool {
	if strings.Contains(number, ",") {
		return strings.ContainsAny(sign, "$¥") || code != "" && strings.Contains("USD GBP AUD NZD INR JPY CNY KRW SGD HKD", code)
	}
	return code != "" && strings.Contains("KWD BHD OMR JOD TND", code)
}

var (
	// Groups have three digits; in India, all but the last have two.
	grouped   = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:[.,'’ \x{a0}\x{202f}\x{2009}]\d{3})+|(?:,\d\d)+,\d{3})$`)
	errNumber = errors.New("is not a price")
)

func parseNumber(number, mark string) (shop.Price, error) {
	whole, fraction := number, ""
	if mark != "" {
		whole, fraction, _ = strings.Cut(number, mark)
	}
	notDigit := func(r rune) bool { return !isDigit(r) }
	if strings.ContainsFunc(whole, notDigit) {
		if !grouped.MatchString(whole) {
			return 0, errNumber
		}
		whole = strings.Join(strings.FieldsFunc(whole, notDigit), "")
	}
	if strings.ContainsFunc(fraction, notDigit) || len(whole) > 12 {
		return 0, errNumber
	}
	price, err := shop.ParsePrice(withoutFloatNoise("0" + whole + "." + fraction + "0"))
	if err != nil {
		return 0, errors.New("has more than 4 decimals: round it")
	}
	return price, nil
}

// withoutFloatNoise turns 19.989999999999998, as programs print a binary float, back into 19.99.
func withoutFloatNoise(number string) string {
	value, err := strconv.ParseFloat(number, 64)
	if len(number) < 18 || err != nil {
		return number
	}
	return strconv.FormatFloat(value, 'f', 9, 64)
}

// typedNumber writes a number from JSON or a spreadsheet so that its point cannot be taken for a
// thousands separator.
func typedNumber(number string) string {
	value, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return number
	}
	if strings.ContainsAny(number, "eE") {
		number = strconv.FormatFloat(value, 'f', -1, 64)
	}
	if _, certain := decimalMark(number); !certain {
		return number + "0"
	}
	return number
}

// offer reads a record's SKU and prices. A sale price counts only if it is lower, and zero
// means no sale unless zeroIsFree.
func (b *builder) offer(r record, zeroIsFree bool) (offer, error) {
	o := offer{SKU: r.code(fieldSKU), InStock: true}
	var amounts [3]shop.Price
	var found [3]bool
	for i, f := range []field{fieldPrice, fieldSalePrice, fieldCompareAt} {
		var err error
		if amounts[i], found[i], err = b.prices.read(r, f, &o); err != nil {
			return o, err
		}
	}
	o.Price, o.priced = amounts[0], found[0]
	// Some shops keep the price of a past sale, with a switch beside it.
	onSale, stated := yesOrNo(r.get(fieldOnSale))
	if sale := amounts[1]; found[1] && (onSale || !stated) && (sale > 0 || zeroIsFree) && (!o.priced || sale < o.Price) {
		from, until, err := saleDates(r)
		switch {
		case err != nil:
			return o, err
		case from.IsZero() && until.IsZero():
			o.Price, o.CompareAt, o.priced = sale, o.Price, true
		default:
			o.Sale = &shop.Sale{Price: sale, From: from, Until: until}
		}
	}
	if o.CompareAt == 0 && amounts[2] > o.Price {
		o.CompareAt = amounts[2]
	}
	return o, nil
}
