package shop_test

import (
	"fmt"
	"log"
	"time"

	"github.com/troupe/troupe/pkg/shop"
)

func ExampleParsePrice() {
	price, err := shop.ParsePrice("1299.5")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(price.In("USD"), "|", price.In("CHF"), "|", price.In(""))
	// Output: $1299.50 | 1299.50 CHF | 1299.50
}

func ExampleVariant_At() {
	newYear := time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
	boots := shop.Variant{Price: 120_0000, Sale: &shop.Sale{Price: 90_0000, Until: newYear}}
	fmt.Println(boots.At(newYear.Add(-time.Second)).Price, boots.At(newYear).Price)
	// Output: 90.00 120.00
}
