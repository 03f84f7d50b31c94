package measure

import "github.com/troupe/troupe/internal/words"

type dimension int

const (
	mass dimension = iota + 1
	volume
	length
	people
	power
	voltage
	current
	brightness
	charge
	storage
	heat
	// temperature is never compared: a rating of 20° may be in either scale, and better when lower.
	temperature
	// money is the dimension of no unit. Only a Span has it.
	money
)

// fluidOunce is in litres.
const fluidOunce = 0.0295735

// units are spelled as words.Scan gives them. Sizes are in grams, litres and centimetres.
var units = map[string]struct {
	dimension dimension
	size      float64
}{
	"g": {mass, 1}, "kg": {mass, 1000}, "oz": {mass, 28.349523125}, "lb": {mass, 453.59237},
	"ml": {volume, 0.001}, "liter": {volume, 1}, "qt": {volume, 0.946353}, "gal": {volume, 3.785412},
	"mm": {length, 0.1}, "cm": {length, 1}, "m": {length, 100}, "inch": {length, 2.54}, "ft": {length, 30.48}, "yd": {length, 91.44},
	"person": {people, 1}, "persons": {people, 1}, "people": {people, 1},
	"watt": {power, 1}, "hp": {power, 745.7}, "volt": {voltage, 1}, "amp": {current, 1},
	"lumen": {brightness, 1}, "lumens": {brightness, 1}, "lm": {brightness, 1}, "mah": {charge, 1},
	"gb": {storage, 1}, "tb": {storage, 1000}, "btu": {heat, 1}, "degree": {temperature, 1}, "degrees": {temperature, 1},
}

// amount is a number with a unit. Its value is in the base unit of its dimension.
type amount struct {
	value float64
	unit  string
}

// amountAt reads the amount that some words start with, and returns how many it takes, or zero.
// "2 lb 4 oz" and "5 ft 6 in" are one amount each.
func amountAt(all []string) (found amount, size int) {
	value, size := words.NumberAt(all)
	if size == 0 || size == len(all) || units[all[size]].dimension == 0 {
		return amount{}, 0
	}
	found, size = amount{value * units[all[size]].size, all[size]}, size+1
	smaller := map[string]string{"lb": "oz", "ft": "inch"}[found.unit]
	if more, length := words.NumberAt(all[size:]); length > 0 && size+length < len(all) && all[size+length] == smaller {
		found.value, size = found.value+more*units[smaller].size, size+length+1
	}
	return found, size
}
