package index

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/words"
)

// optionText is an option as words to search. One that is only yes or no needs its name.
func optionText(name, value string) string {
	for _, answer := range []string{"yes", "true", "no", "false", "none"} {
		if strings.EqualFold(value, answer) {
			return name + ": " + value
		}
	}
	return value
}

// optionsNamed returns the values of the options whose names contain one of some words.
func optionsNamed(options map[string]string, parts ...string) []string {
	var values []string
	for name, value := range options {
		name = words.Fold(name)
		if slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) }) {
			values = append(values, value)
		}
	}
	return values
}

var (
	sizeNames  = []string{"size", "waist", "length", "width", "inseam", "taille", "talla", "grosse"}
	colorNames = []string{"color", "colour", "couleur", "farbe"}

	letterSizes = map[string]string{
		"s": "s", "sm": "s", "small": "s", "m": "m", "md": "m", "med": "m", "medium": "m", "l": "l", "lg": "l", "large": "l",
		"xs": "xs", "xsmall": "xs", "xxs": "xxs", "xl": "xl", "xlarge": "xl", "xxl": "xxl", "xxlarge": "xxl", "xxxl": "xxxl",
	}
	extras = map[string]string{"x": "x", "extra": "x", "xx": "xx", "xxx": "xxx"}
)

// sizeWords writes a size in one way: "Extra Large" gives xl, "2XL" xxl, and "US 10 1/2" 10.5.
func sizeWords(text string) []string {
	var size []string
	for _, word := range words.Split(text) {
		letter, last := letterSizes[word], len(size)-1
		switch {
		case word == "size" || word == "us":
		case last >= 0 && word == "1/2" && words.IsNumber(size[last]):
			size[last] += ".5"
		case last >= 0 && letter != "" && extras[size[last]] != "":
			size[last] = extras[size[last]] + letter
		case last >= 0 && (letter == "xl" || letter == "xs") && len(size[last]) == 1 && "2" <= size[last] && size[last] <= "6":
			size[last] = strings.Repeat("x", int(size[last][0]-'1')) + letter
		case letter != "":
			size = append(size, letter)
		default:
			size = append(size, word)
		}
	}
	return size
}

func containsAll(all, wanted []string) bool {
	return !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(all, word) })
}
