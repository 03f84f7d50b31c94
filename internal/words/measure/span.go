package measure

import (
	"math"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

// Span is a sum of money or a measure, or a range of them: "$300", "over 2 kg", "$50 to $99.99".
// Currencies are not told apart.
type Span struct {
	dimension   dimension
	least, most float64
}

// IsRange reports whether a span is more than one figure.
func (s Span) IsRange() bool { return s.least < s.most }

// Compares reports whether two spans are both sums, or both measures of one sort.
func (s Span) Compares(other Span) bool { return s.dimension == other.dimension }

// Overlaps reports whether some figure is in both spans.
func (s Span) Overlaps(other Span) bool {
	return s.Compares(other) && s.least <= other.most && other.least <= s.most
}

// Spans returns those that a text states. A number with no unit is none.
func Spans(text string) (found []Span) {
	all := spanWords(text)
	for len(all) > 0 {
		span, size := spanAt(all)
		if size > 0 {
			found = append(found, span)
		}
		all = all[max(size, 1):]
	}
	return found
}

// ParseSpan reads a text that is one span and no other number, as a table's cell is.
func ParseSpan(text string) (Span, bool) {
	all := spanWords(text)
	for at, word := range all {
		if span, size := spanAt(all[at:]); size > 0 {
			return span, !slices.ContainsFunc(all[at+size:], words.IsNumber)
		}
		if words.IsNumber(word) {
			break
		}
	}
	return Span{}, false
}

var inclusiveSigns = strings.NewReplacer("≤", " up to ", "<=", " up to ", "≥", " at least ", ">=", " at least ")

func spanWords(text string) []string {
	all := spelledOut(inclusiveSigns.Replace(text))
	return all[:min(len(all), mostWords)]
}

// spanAt returns the span that some words start with, and how many of them it takes, or zero.
func spanAt(all []string) (Span, int) {
	at := slices.IndexFunc(all[:min(len(all), longestLimit)], func(word string) bool { return words.IsNumber(word) || word == moneySign })
	if at < 0 {
		return Span{}, 0
	}
	first, size := figureAt(all[at:])
	before, end := strings.Join(all[:at], " "), at+size
	if size == 0 {
		return Span{}, 0
	}
	if span, length := first.rangeTo(all[end:], before); length > 0 {
		return span, end + length
	}
	if first.dimension == 0 {
		return Span{}, 0
	}
	for after := min(len(all)-end, longestTrailingBound); after >= 0; after-- {
		bound := strings.TrimSpace(before + " # " + strings.Join(all[end:end+after], " "))
		if span, ok := first.bounded(bound); ok {
			return span, end + after
		}
	}
	return Span{}, 0
}

const (
	// moneySign is what spelledOut makes of any currency.
	moneySign            = "money"
	longestTrailingBound = 2
)

// figure is a number as it is written. Its scale is that of its unit, and zero with none.
type figure struct {
	dimension     dimension
	number, scale float64
}

func (f figure) value() float64 { return f.number * f.scale }

func figureAt(all []string) (f figure, size int) {
	if len(all) > 0 && all[0] == moneySign {
		f, size = figure{dimension: money, scale: 1}, 1
	}
	number, length := words.NumberAt(all[size:])
	if length == 0 {
		return figure{}, 0
	}
	f.number = number
	if stated, length := amountAt(all); length > 0 {
		unit := units[stated.unit]
		return figure{unit.dimension, stated.value / unit.size, unit.size}, length
	}
	size += length
	rest := all[size:]
	// In "$50 - $99", the second sign is the next figure's.
	if len(rest) > 0 && rest[0] == moneySign && (len(rest) == 1 || f.dimension == 0 || !words.IsNumber(rest[1])) {
		return figure{money, number, 1}, size + 1
	}
	return f, size
}

// rangeTo reads the upper end of a range from the words after its lower. Either end may have the
// unit for both.
func (f figure) rangeTo(rest []string, before string) (Span, int) {
	joint := 0
	if len(rest) > 0 && (rest[0] == "to" || rest[0] == "and" && before == "between") {
		joint = 1
	}
	high, size := figureAt(rest[joint:])
	if f.dimension == 0 {
		f = figure{high.dimension, f.number, high.scale}
	} else if high.dimension == 0 {
		high = figure{f.dimension, high.number, f.scale}
	}
	opens := before == "" || before == "between" || before == "from"
	if size == 0 || !opens || f.dimension == 0 || f.dimension != high.dimension || high.value() <= f.value() {
		return Span{}, 0
	}
	return Span{f.dimension, f.value(), high.value()}, joint + size
}

// bounded returns the span that a bound, or "#" alone, makes of a figure.
func (f figure) bounded(bound string) (Span, bool) {
	span := Span{f.dimension, f.value(), f.value()}
	upper, lower := slices.Contains(upperBounds, bound), slices.Contains(lowerBounds, bound)
	exclusive := slices.Contains([]string{"under #", "below #", "over #", "above #", "sub #"}, bound) ||
		strings.HasSuffix(bound, " than #") && !strings.HasPrefix(bound, "no")
	switch {
	case upper && exclusive:
		span.least, span.most = 0, math.Nextafter(span.most, 0)
	case upper:
		span.least = 0
	case lower && exclusive:
		span.least, span.most = math.Nextafter(span.least, math.Inf(1)), math.Inf(1)
	case lower:
		span.most = math.Inf(1)
	}
	return span, upper || lower || bound == "#"
}
