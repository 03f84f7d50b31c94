package grounding

import (
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/passages"
)

// addPlaces lists the countries and towns that words.txt has not, each within its wider places.
func (d *dictionary) addPlaces() {
	passages.Countries(func(names, places, regions []string) {
		var wide terms
		for _, region := range regions {
			wide = wide.with(d.addPlace(region, "", nil))
		}
		country := ""
		if at := slices.IndexFunc(names, func(name string) bool { return d.byWord[joined(name)] != "" }); at >= 0 {
			country = d.byWord[joined(names[at])]
		}
		for _, name := range where(names, func(name string) bool { return !strings.HasPrefix(name, "the ") && !strings.HasSuffix(name, " us") }) {
			if sense := d.addPlace(name, country, wide); country == "" {
				country = sense
			}
		}
		for _, name := range places {
			d.addPlace(name, "", terms{country}.with(wide...))
		}
	})
}

func (d *dictionary) addPlace(name, sense string, wider terms) string {
	word := joined(name)
	if word != name {
		d.placeNames = append(d.placeNames, word+": ="+strings.ReplaceAll(name, " ", " ="))
	}
	sense = d.add("="+word, sense, place)
	if !outlying.has(sense) {
		d.wider[sense] = d.wider[sense].with(wider.without(sense)...)
		d.families = d.families.with(wider...)
	}
	return sense
}

func joined(name string) string { return strings.ReplaceAll(name, " ", "") }
