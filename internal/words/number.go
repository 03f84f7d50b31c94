package words

import (
	"strconv"
	"strings"
)

// NumberAt returns the number that some words from Scan start with, and how many words it takes:
// two for "1 1/2", and zero if there is none. "12/2" is a wire's gauge and cores, and no number.
func NumberAt(all []string) (value float64, size int) {
	if len(all) == 0 || !IsNumber(all[0]) {
		return 0, 0
	}
	if part := Fraction(all[0]); part > 0 {
		return part, 1
	}
	value, err := strconv.ParseFloat(all[0], 64)
	switch {
	case err != nil:
		return 0, 0
	case len(all) > 1 && Fraction(all[1]) > 0 && !strings.Contains(all[0], "."):
		return value + Fraction(all[1]), 2
	}
	return value, 1
}

// Fraction returns the value of a word such as "3/4", or zero if it is no part of one.
func Fraction(word string) float64 {
	above, below, found := strings.Cut(word, "/")
	if !found {
		return 0
	}
	numerator, _ := strconv.Atoi(above)
	denominator, _ := strconv.Atoi(below)
	if numerator >= denominator || denominator > 64 {
		return 0
	}
	return float64(numerator) / float64(denominator)
}
