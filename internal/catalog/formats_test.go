package catalog_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/troupe/troupe/internal/catalog"
)

var formats = []struct {
	format, text, link, skipped string
	want                        []string
}{
	{"Shopify CSV", `Handle,Title,Published,Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Variant Compare At Price,Image Src
shell,,,,L,'007,shopify,-1,continue,99.00,,
shell,Shell,true,Size,S,SH-S,shopify,0,deny,89.00,120.00,
shell,,,,XL,SH-XL,,,,,,
shell,,,,,,,,,,,https://shop.example/back.jpg
map,Map,true,Title,Default Title,,,0,deny,4.50,4.50,
staff,Staff,false,Title,Default Title,,,,,1.00,,
`, "https://shop.example/products/shell", "1 hidden, 1 no price",
		[]string{"shell|Shell|SH-S|Size=S|89.00 was 120.00 sold out", "shell|Shell|007|Size=L|99.00", "map|Map|||4.50"}},

	{"Shopify JSON", `{"products":[
{"handle":"shell","title":"Shell","body_html":"","published_at":"2026-01-01","options":[{"name":"Size"}],"variants":[
 {"sku":"A","option1":"S","price":"89.00","available":false},{"sku":"B","option1":"M","price":"89.00","inventory_management":null,"inventory_quantity":0}]},
{"handle":"next","title":"Next","status":"draft","variants":[{"option1":"S","price":"1.00"}]},
{"handle":"off","title":"Off","published_at":null,"variants":[{"option1":"S","price":"1.00"}]}]}`,
		"https://shop.example/products/shell", "1 draft, 1 hidden", []string{"shell|Shell|A|Size=S|89.00 sold out", "shell|Shell|B|Size=M|89.00"}},

	{"WooCommerce CSV", `ID,Type,SKU,Name,Published,Visibility in catalog,In stock?,Sale price,Regular price,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 1 visible
8,variation,,Cap - Red,1,visible,backorder,9,12,id:7,Color,Red,
7,variable,,Cap,1,visible,1,,,,Color,"Red, Blue",1
9,variation,ANY,Cap,1,visible,0,,14,id:7,Color,,
10,variation,OFF,Cap,0,visible,1,,1,id:7,Color,Blue,
11,simple,MUG,Mug,1,search,1,,5,,Supplier,Acme,0
12,simple,NEXT,Next,'-1,visible,1,,5,,,,
13,variation,LOST,Lost,1,visible,1,,5,gone,,,
`, "https://shop.example/?p=7", "1 draft, 1 no parent",
		[]string{"7|Cap||Color=Red|9.00 was 12.00", "7|Cap|ANY|Color=Red, Blue|14.00 sold out", "MUG|Mug|MUG||5.00"}},

	{"WooCommerce CSV", "ID;Typ;Artikelnummer;Name;Veröffentlicht;Sichtbarkeit im Katalog;Vorrätig?;Regulärer Preis\n3;simple;T;Tasse;1;visible;1;7,90\n",
		"https://shop.example/?p=3", "", []string{"T|Tasse|T||7.90"}},

	{"Magento CSV", `sku,store_view_code,product_type,name,product_online,visibility,price,special_price,url_key,is_in_stock,additional_attributes,configurable_variations
J-S,,simple,J-S,1,Not Visible Individually,50.000000,45,,1,,
J-M,,simple,J-M,2,Not Visible Individually,50,,,1,,
J,,configurable,Jacket,1,"Catalog, Search",1,,rain-jacket,1,,"sku=J-S,size=S,color=Red, dark|sku=J-M,size=M"
J,fr,configurable,Veste,,,,,,,,
B,,simple,Bag,1,Catalog,20,,,0,"cost=7,color=Blue",
K,,bundle,Kit,1,Catalog,0,,,1,,
`, "https://shop.example/rain-jacket.html", "1 no price", []string{"J|Jacket|J-S|color=Red, dark size=S|45.00 was 50.00", "B|Bag|B|color=Blue|20.00 sold out"}},

	{"Google Merchant XML", "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n" + `<feed xmlns="http://www.w3.org/2005/Atom" xmlns:g="http://base.google.com/ns/1.0"><title>Shop</title>
<entry><g:id>T2</g:id><g:item_group_id>T</g:item_group_id><title>Tent & Tarp - 2 person</title><link href="https://shop.example/t"/>
 <g:shipping><g:price>4.00 EUR</g:price></g:shipping><g:price>200,00 EUR</g:price><g:availability>out of stock</g:availability></entry>
<entry><g:id>T3</g:id><g:item_group_id>T</g:item_group_id><title>Tent &amp; Tarp - 3 person</title><g:price>250,00 EUR</g:price><g:sale_price>240,00 EUR</g:sale_price></entry>
</feed>`, "https://shop.example/t", "", []string{"T|Tent & Tarp|T2|Style=2 person|€200.00 sold out", "T|Tent & Tarp|T3|Style=3 person|€240.00 was 250.00"}},

	{"Google Merchant TSV", "id\ttitle\tlink\timage link\tavailability\tprice\n1\t\"Fell\" Mug\thttps://shop.example/m\t\tpreorder\t5.00 GBP\n",
		"https://shop.example/m", "", []string{`1|"Fell" Mug|1||£5.00`}},

	{"JSON", `[{"id":"tee","name":"Tee","url":"tee","price":{"amount":20,"currency":"USD"},"variants":[{"sku":"A","size":"S","stock":0},{"sku":"B","options":{"Fit":"Tall"},"price":22}]}]`,
		"https://shop.example/tee", "", []string{"tee|Tee|A|Size=S|$20.00 sold out", "tee|Tee|B|Fit=Tall|$22.00"}},

	{"CSV", "Name,SKU,Size,Price\nTee,A,S,20\n,B,M,21\nTee,C,L,22\nTee,C,L,22\n", "", "1 duplicate",
		[]string{"A|Tee|A|Size=S|20.00", "A|Tee|B|Size=M|21.00", "A|Tee|C|Size=L|22.00"}},

	{"CSV", `item_group_id,sku,title,color,price
cap,C1,6 mm End Cap | Lined,,1
cap,C2,12 mm End Cap | Lined,,2
tarp,T1,"Small Tarp, Green (2 x 3 m)",Green,20
tarp,T2,"Large Tarp, Green (4 x 5 m)",Green,40
mug,M1,Red Mug,Red,5
mug,M2,Blue Mug,Blue,6
`, "", "", []string{
		"cap|End Cap | Lined|C1|Style=6 mm|1.00", "cap|End Cap | Lined|C2|Style=12 mm|2.00",
		"tarp|Tarp, Green|T1|Color=Green Style=Small (2 x 3 m)|20.00", "tarp|Tarp, Green|T2|Color=Green Style=Large (4 x 5 m)|40.00",
		"mug|Mug|M1|Color=Red|5.00", "mug|Mug|M2|Color=Blue|6.00",
	}},

	{"CSV", "Name,Price,Stock\nPeg,0.50 each,In stock (22 available)\nPole,4 EUR/ea,Sold out\n", "", "",
		[]string{"peg|Peg|||€0.50", "pole|Pole|||€4.00 sold out"}},

	{"CSV", "Name,Category,Price\nFell,Beds,200\nFell,Desks,90\nFell,Beds,200\nRod 1/2,,3\nRod 1.2,,4\n", "", "1 duplicate",
		[]string{"fell|Fell|||200.00", "fell-2|Fell|||90.00", "rod-1-2|Rod 1/2|||3.00", "rod-1-2-2|Rod 1.2|||4.00"}},
}

func TestFormatsAreRecognisedByContent(t *testing.T) {
	for _, f := range formats {
		t.Run(f.format, func(t *testing.T) {
			reading := read(t, f.text, catalog.Options{BaseURL: "https://shop.example"})
			require.Equal(t, f.format, reading.Format)
			require.Equal(t, f.want, outline(reading))
			require.Equal(t, f.link, reading.Products[0].URL)
			require.Equal(t, f.skipped, reading.SkippedSummary())
		})
	}
}

func TestFeedSaleKeepsItsTimeZone(t *testing.T) {
	sale := read(t, `<rss><item><title>Mug</title><g:price>9 USD</g:price><g:sale_price>7 USD</g:sale_price>
		<g:sale_price_effective_date>2027-02-24T13:00-0800/2027-02-28T15:30Z</g:sale_price_effective_date></item></rss>`, catalog.Options{}).Products[0].Variants[0].Sale
	require.Equal(t, time.Date(2027, 2, 24, 21, 0, 0, 0, time.UTC), sale.From)
	require.Equal(t, time.Date(2027, 2, 28, 15, 30, 0, 0, time.UTC), sale.Until)
}

func TestWorkbookIsReadAsItIsShown(t *testing.T) {
	book := excelize.NewFile()
	header := []any{"Name", "Price", "In stock"}
	for _, sheet := range []struct {
		name string
		rows [][]any
	}{
		{"Sheet1", [][]any{{"Read me first"}}},
		{"Supplier costs", [][]any{header, {"Mug", 1}}},
		{"Kitchen", [][]any{{"Spring list"}, {}, header, {"Mug", 10.0 / 1.2, true}, {"Gas", 1.299, false}, {"Stove", "1,299.00", "yes", "note"}}},
		{"Tents", [][]any{header, {"Tarp", 19.99}}},
		{"Next year", [][]any{header, {"Secret", 1}}},
	} {
		_, err := book.NewSheet(sheet.name)
		require.NoError(t, err)
		for i, row := range sheet.rows {
			require.NoError(t, book.SetSheetRow(sheet.name, "A"+string(rune('1'+i)), &row))
		}
	}
	twoDecimals, err := book.NewStyle(&excelize.Style{NumFmt: 4})
	require.NoError(t, err)
	require.NoError(t, book.SetCellStyle("Kitchen", "B4", "B4", twoDecimals))
	require.NoError(t, book.SetSheetVisible("Next year", false))
	saved, err := book.WriteToBuffer()
	require.NoError(t, err)
	require.Equal(t, []string{"mug|Mug|||8.33", "gas|Gas|||1.299 sold out", "stove|Stove|||1299.00", "tarp|Tarp|||19.99"},
		outline(read(t, saved.String(), catalog.Options{})))
}

func TestWorkbookThatUnpacksToTooMuchIsRefused(t *testing.T) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", Method: zip.Deflate, UncompressedSize64: 1 << 30})
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	_, err = catalog.Read("shop.xlsx", packed.Bytes(), catalog.Options{})
	require.ErrorContains(t, err, "unpacks to too much")
}

func TestRealExportsGiveTheirRightReadings(t *testing.T) {
	for _, file := range []struct {
		name               string
		products, variants int
		has                string
	}{
		{"catalogs/shopify-apparel.csv", 25, 96, "ayers-chambray|Ayres Chambray|43MCHBL3|Size=M|98.00 sold out"},
		{"catalogs/shopify-products.json", 25, 96, "ayers-chambray|Ayres Chambray|43MCHBL5|Size=XL|102.00"},
		{"catalogs/shopify-jewelry.csv", 19, 24, "14k-wire-bloom-earrings|14k Wire Bloom Earrings|||449.00"},
		{"catalogs/shopify-current-columns.csv", 2, 4, "fell-rain-shell|Fell Rain Shell|FRS-M-BLU|Color=Blue Size=M|159.00"},
		{"catalogs/woocommerce.csv", 13, 20, "cc-hoodie|Hoodie|cc-hoodie-red|Color=Red Logo=No|42.00 was 45.00"},
		{"catalogs/magento.csv", 147, 1847, "MH01|Chaz Kangeroo Hoodie|MH01-XS-Black|color=Black size=XS|52.00"},
		{"catalogs/google-feed.xml", 11, 11, "|fully-custom-radio-strap||$165.00"},
		{"catalogs/google-feed.tsv", 3, 3, "|TG-PLATE-100||$4.50"},
		{"contoso/products.csv", 20, 20, "1|TrailMaster X4 Tent|1||250.00"},
		{"contoso/products.json", 20, 20, "1|TrailMaster X4 Tent|1||250.00"},
	} {
		t.Run(file.name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join("../../../shared/data", file.name))
			if os.IsNotExist(err) {
				t.Skip("the real exports in ../shared/data are not beside this checkout")
			}
			require.NoError(t, err)
			reading := read(t, string(data), catalog.Options{})
			lines := outline(reading)
			require.Len(t, reading.Products, file.products)
			require.Len(t, lines, file.variants)
			require.True(t, slices.ContainsFunc(lines, func(line string) bool { return strings.HasSuffix(line, file.has) }), file.has)
		})
	}
}
