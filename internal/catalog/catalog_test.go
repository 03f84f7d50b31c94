package catalog_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/pkg/shop"
)

func read(t *testing.T, text string, opts catalog.Options) catalog.Reading {
	t.Helper()
	reading, err := catalog.Read("shop.csv", []byte(text), opts)
	require.NoError(t, err)
	return reading
}

// outline writes each variant as "id|title|sku|options|price", then any former price and lack of stock.
func outline(reading catalog.Reading) []string {
	var lines []string
	for _, p := range reading.Products {
		for _, v := range p.Variants {
			var options []string
			for _, name := range slices.Sorted(maps.Keys(v.Options)) {
				options = append(options, name+"="+v.Options[name])
			}
			line := strings.Join([]string{p.ID, p.Title, v.SKU, strings.Join(options, " "), v.Price.In(p.Currency)}, "|")
			if v.CompareAt > 0 {
				line += " was " + v.CompareAt.String()
			}
			if !v.InStock {
				line += " sold out"
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func TestSheetsAsPeopleSaveThemReadAsTheCleanOne(t *testing.T) {
	const clean = "sku,name,price,stock\nT1,Café Tent,1299.00,4\nM1,Mug,8.50,0\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	require.NoError(t, err)
	for name, text := range map[string]string{
		"clean":            clean,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":           utf16,
		"decimal commas":   "sep=;\nSKU;Product Name;PRICE;Qty\nT1;Café Tent;1.299,00;4\nM1;Mug;8,5;0\n",
		"dollar signs":     "sku,name,price,stock\nT1,Café Tent,\"$1,299.00\",yes\nM1,Mug,$8.50,Sold out\n",
		"settled by a row": "sku;name;price;stock\nT1;Café Tent;1.299;4\nM1;Mug;8,50;0\n",
		"title and total":  "Spring prices,,,\n\n,,,\n" + clean + ",,,\nTotal,,1307.50,4\nPrices include tax\n",
		"units row":        strings.Replace(clean, "\n", "\n,,USD,pcs\n", 1),
		"padded":           "sku , name , price , stock\nT1 , \"Café Tent\", 1 299.00 , 4,\n'M1 , <b>Mug</b> , 8.5E+00 , -2,\n",
		"JSON":             `{"count":2,"data":{"items":[{"sku":"T1","name":"Café Tent","price":1299,"stock":4},{"price":"8.50","sku":"M1","title":"Mug","inStock":false}]}}`,
		"JSON Lines":       `{"sku":"T1","name":"Café Tent","price":1.299e3}` + "\n\n" + `{"sku":"M1","name":"Mug","price":8.4999999999999998,"qty":0}`,
	} {
		t.Run(name, func(t *testing.T) {
			require.Equal(t, []string{"T1|Café Tent|T1||1299.00", "M1|Mug|M1||8.50 sold out"}, outline(read(t, text, catalog.Options{})))
		})
	}
}

func TestPricesAreExactAndKeepTheirCurrency(t *testing.T) {
	for cell, want := range map[string]string{
		"19.99 USD": "$19.99", "€ 1.299,50": "€1299.50", "12,- €": "€12.00", "£1,299": "£1299.00", "$1,299": "1299.00", ".99": "0.99",
		"CHF 1'299.50": "1299.50 CHF", "₹1,29,999.00": "₹129999.00", "52.000000": "52.00", "12.500 KWD": "12.50 KWD", "0.125": "0.125",
		"1,234,567": "1234567.00", "0": "0.00", "Rs. 499": "499.00", "１２．５０": "12.50", "CA$5": "5.00 CAD",
	} {
		p := read(t, "name;price\nMug;"+cell, catalog.Options{}).Products[0]
		require.Equal(t, want, p.Variants[0].Price.In(p.Currency), cell)
	}
	require.Equal(t, "EUR", read(t, "name,Price (EUR)\nMug,5", catalog.Options{}).Products[0].Currency)
	require.Equal(t, "CAD", read(t, "name,price\nMug,$5", catalog.Options{Currency: "cad"}).Products[0].Currency)
	require.Equal(t, []string{"mug|Mug|||1.299"}, outline(read(t, "name;price\nMug;1,299", catalog.Options{Decimal: ","})))
	require.Equal(t, []string{"mug|Mug|||1.299"}, outline(read(t, `[{"name":"Mug","price":1.299}]`, catalog.Options{})))
}

func TestBadFilesNameTheRowAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "empty",
		"name,price\n":                  "no products",
		"name;price\nMug;5\nTent;1,299": `row 3: "1,299" in column "price" could have a decimal mark`,
		"name,price\n\"Two\nlines\",5\n\nMug,abc": `row 4: "abc" in column "price" is not a price`,
		"name,price\nMug,-5":                      "zero or more",
		"name,price\nMug,#DIV/0!":                 "a spreadsheet's error",
		"name,price\nMug,10-20":                   "row 2",
		"name,price\nMug,1.23456":                 "more than 4 decimals",
		"name,price\nTent,1,299.00":               "row 2: it has 3 cells",
		"name,price,notes\nTent,1,299.00,":        "row 2: it has 4 cells",
		"name,price\n\"Mug,5\nTent,6\n":           "row 2: a quote",
		"name,cost\nMug,5":                        "known as the price",
		"name,Price (wholesale)\nMug,5":           "known as the price",
		"name,price,price\nMug,5,6":               "several columns",
		"[\n{\"name\":\"Mug\n\"}]":                "line 2: this is not valid JSON",
		"name,price\nRope,4/m":                    `"/m" is not a currency`,
		"id,name,price\n1,Mug,5\n1,Tent,6":        `row 3: the id "1" already belongs`,
		"sku,name,price\nA,Mug,5\nA,Mug,6":        "another price",
		"name,price,status\nMug,5,embargo":        "whether shoppers may see",
		"name,price,currency\nMug,$5,EUR":         "dollar sign",
		"name,price\nCaf\xe9,5":                   "line 2 is not UTF-8",
		"[{\"name\":\"Mug\",\n\"price\":}]":       "line 2: this is not valid JSON",
		"<rss><item><title>Mug</title>":           "XML syntax error",
		"<html><body>Sign in</body></html>":       "not a Google Merchant feed",
		"PK\x03\x04 cut":                          "damaged",
		strings.Repeat("[", 100_000):              "not valid JSON",

		"name,price,qty\nA,1,1\nB,1,1\nC,1,1\nD,12":          "row 5: the file ends in the middle",
		"name,price,sale price,sale end\nMug,5,4,03/04/2027": "day first or month first",
	} {
		_, err := catalog.Read("shop.csv", []byte(text), catalog.Options{})
		require.ErrorContains(t, err, "shop.csv: ")
		require.ErrorContains(t, err, want)
	}
}

func TestMappingNamesColumns(t *testing.T) {
	const text = "Thing,Ask,Price,Status\nMug,9,4,B\n"
	columns := map[string]string{"title": "thing", "price": "Ask", "status": ""}
	require.Equal(t, []string{"mug|Mug|||9.00"}, outline(read(t, text, catalog.Options{Columns: columns})))
	for field, want := range map[string]string{"price": `no column "Missing"`, "prize": "not one of"} {
		_, err := catalog.Read("shop.csv", []byte(text), catalog.Options{Columns: map[string]string{"title": "Thing", field: "Missing"}})
		require.ErrorContains(t, err, want)
	}
}

func TestDraftsCostsAndUnsafeLinksStayInTheReader(t *testing.T) {
	reading := read(t, `id,name,size,price,unit cost,status,hidden,url,image,description
1,Mug,,9,3.77,active,no,javascript:alert(1),/mug one.png,<p>Holds tea.</p><p hidden>Secret</p>
2,Secret parka,S,9,3.77,draft,,,,
2,Secret parka,M,9,3.77,,,,,
3,Secret hat,,9,3.77,active,yes,,,
4,Secret quote,,POA,3.77,,,,,
`, catalog.Options{BaseURL: "https://shop.example"})
	require.Equal(t, "1 draft, 1 hidden, 1 no price", reading.SkippedSummary())
	encoded, err := json.Marshal(reading.Products)
	require.NoError(t, err)
	require.JSONEq(t, `[{"id":"1","title":"Mug","description":"Holds tea.","image":"https://shop.example/mug%20one.png",
		"variants":[{"sku":"1","options":{},"price":"9.00","in_stock":true}]}]`, string(encoded))
}

func TestDatedSaleRunsThroughItsLastDay(t *testing.T) {
	v := read(t, "name,price,sale price,sale start,sale end\nMug,10,8,2027-03-01,31.03.2027", catalog.Options{}).Products[0].Variants[0]
	for moment, want := range map[string]string{"02-28T23": "10.00", "03-01T00": "8.00", "03-31T23": "8.00", "04-01T00": "10.00"} {
		now, err := time.Parse("2006-01-02T15", "2027-"+moment)
		require.NoError(t, err)
		require.Equal(t, want, v.At(now).Price.String(), moment)
	}
}

func TestWholeNumbersWrittenAsFloatsKeepTheirIDs(t *testing.T) {
	require.Equal(t, []string{"7|Mug|7||5.00"}, outline(read(t, `[{"id":7.0,"name":"Mug","price":5.0}]`, catalog.Options{})))
}

func TestASalePriceCountsOnlyWhileItsSaleIsOn(t *testing.T) {
	require.Equal(t, []string{"mug|Mug||Size=S|10.00", "mug|Mug||Size=L|9.00 was 12.00"},
		outline(read(t, "Title,Option Name 1,Option Value 1,Price,Sale Price,On Sale\nMug,Size,S,10,8,No\n,Size,L,12,9,Yes\n", catalog.Options{})))
	v := read(t, "Name,Regular Price,Sale Price,Sale Price Dates To\nMug,10,8,2020-01-31\n", catalog.Options{}).Products[0].Variants[0]
	require.Equal(t, "10.00", v.At(time.Now()).Price.String())
}

func TestDraftsAreKnownByEachUsualColumn(t *testing.T) {
	for column, values := range map[string][2]string{
		"publishStatus": {"published", "draft"}, "post_status": {"publish", "private"}, "Show on website": {"yes", "no"}, "inactive": {"0", "1"},
	} {
		text := fmt.Sprintf("Item_Desc,Selling_price,%s\nMug,5,%s\nSecret,6,%s\n", column, values[0], values[1])
		require.Equal(t, []string{"mug|Mug|||5.00"}, outline(read(t, text, catalog.Options{})), column)
	}
}

func TestAFeedsGeneratedTextIsItsTitleAndDescription(t *testing.T) {
	const source = "<g:digital_source_type>trained_algorithmic_media</g:digital_source_type>"
	p := read(t, "<rss><item><g:id>1</g:id><g:price>5 USD</g:price><g:structured_title>"+source+"<g:content>Mug</g:content></g:structured_title>"+
		"<g:structured_description>"+source+"<g:content>Holds tea.</g:content></g:structured_description></item></rss>", catalog.Options{}).Products[0]
	require.Equal(t, "Mug: Holds tea.", p.Title+": "+p.Description)
}

func TestEachOfManyProductsKeepsItsOwnDescription(t *testing.T) {
	text := []byte("name,price,description\n")
	for n := range 1000 {
		text = fmt.Appendf(text, "Mug %[1]d,5,<p>Mug %[1]d</p>\n", n)
	}
	for _, p := range read(t, string(text), catalog.Options{}).Products {
		require.Equal(t, p.Title, p.Description)
	}
	_, err := catalog.Read("shop.csv", append(text, "Pan,5,"+strings.Repeat("<div>", 5000)+"\n"...), catalog.Options{})
	require.ErrorContains(t, err, `row 1002: column "description" cannot be read`)
}

func TestOptionsAreSharedOnlyWhereTheyAreEqual(t *testing.T) {
	var sets catalog.OptionSets
	for _, options := range []map[string]string{{"a": "bc"}, {"ab": "c"}, {"a": "b", "c": ""}, {"a": "bc"}, {}} {
		require.Equal(t, options, sets.Shared(options))
	}
}

func TestAStrayQuoteSwallowsNoRows(t *testing.T) {
	require.Equal(t, []string{`12-pan|12" Pan|||5.00`, "mug|Mug|||6.00"}, outline(read(t, "name,price\n12\" Pan,5\nMug,6\n", catalog.Options{})))
}

func FuzzRead(f *testing.F) {
	f.Add("name;price;sale price;sale end\nMug;1.299,00 €;5;3/4/27\n")
	for _, format := range formats {
		f.Add(format.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		reading, err := catalog.Read("f", []byte(text), catalog.Options{BaseURL: "https://shop.example"})
		if err != nil {
			require.NotContains(t, err.Error(), "runtime error")
			return
		}
		ids := map[string]bool{}
		for _, p := range reading.Products {
			require.False(t, ids[p.ID])
			ids[p.ID] = true
			require.NotEmpty(t, p.ID)
			require.NotEmpty(t, p.Title)
			require.NotEmpty(t, p.Variants)
			require.Regexp(t, `^(https?://|$)`, p.URL)
			for _, v := range p.Variants {
				require.NotNil(t, v.Options)
				require.GreaterOrEqual(t, v.Price, shop.Price(0))
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	const words = "A three-layer shell with taped seams, a helmet-sized hood and two chest pockets. Packs into its own pocket."
	for _, format := range []struct{ name, head, row, foot string }{
		{"sheet", "sku,name,brand,category,price,stock,description\n", "S%[1]d,Shell %[1]d,Tarn,Jackets,149.00,4,\"" + words + "\"\n", ""},
		{"shopify", "Handle,Title,Body (HTML),Vendor,Option1 Name,Option1 Value,Variant SKU,Variant Price,Image Src\n",
			"shell-%[1]d,Shell %[1]d,\"<p>" + words + "</p><ul><li>400 g</li></ul>\",Tarn,Size,M,S%[1]d,149.00,https://shop.example/%[1]d.jpg\n", ""},
		{"jsonl", "", `{"sku":"S%[1]d","name":"Shell %[1]d","brand":"Tarn","price":149.0,"description":"` + words + "\"}\n", ""},
		{"feed", "<rss>", "<item><g:id>S%[1]d</g:id><title>Shell %[1]d</title><g:price>149.00 USD</g:price><description>" + words + "</description></item>\n", "</rss>"},
	} {
		for _, count := range []int{50_000, 500_000} {
			b.Run(fmt.Sprintf("%s/%d", format.name, count), func(b *testing.B) {
				data := []byte(format.head)
				for i := range count {
					data = fmt.Appendf(data, format.row, i)
				}
				data = append(data, format.foot...)
				b.SetBytes(int64(len(data)))
				b.ReportAllocs()
				for b.Loop() {
					reading, err := catalog.Read("big", data, catalog.Options{})
					require.NoError(b, err)
					require.Equal(b, count, len(reading.Products))
				}
			})
		}
	}
}
