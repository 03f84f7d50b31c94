package catalog

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var sheetDialect = dialect{
	columns: map[field]string{
		fieldID:    "id productid itemid uniqid uniqueid pid handle slug",
		fieldSKU:   "sku variantsku productsku itemsku skucode skuid productcode itemcode itemnumber itemno articlenumber articleno partnumber partno stockcode code reference ref artikelnummer artnr référence referencia asin",
		fieldGroup: "itemgroupid groupid parentsku parentid parent productgroupid",
		fieldTitle: "title name productname producttitle itemname itemtitle product item displayname " +
			"titel produktname artikelname bezeichnung produkt artikel nom titre produit désignation nombre título producto nome naam description itemdescription productdescription itemdesc productdesc", //nolint:misspell // Spanish
		fieldPrice: "price sellingprice currentprice finalprice ourprice productprice itemprice variantprice regularprice retailprice unitprice " +
			"priceinclvat priceincvat priceincltax salesprice sellprice baseprice listprice originalprice actualprice mrp rrp preis verkaufspreis prix prixttc precio prezzo preço prijs",
		fieldSalePrice: "saleprice specialprice discountedprice discountprice offerprice promoprice angebotspreis",
		fieldCompareAt: "compareat compareatprice compareprice regularprice originalprice oldprice wasprice listprice mrp",
		fieldSaleFrom:  "salefrom salestart salestarts salestartdate salepricedatesfrom datesalepricestarts specialfromdate specialpricefromdate", fieldSaleUntil: "saleuntil saleend saleends saleenddate salepricedatesto datesalepriceends specialtodate specialpricetodate",
		fieldSaleDates: "salepriceeffectivedate", fieldOnSale: "onsale isonsale", fieldCurrency: "currency currencycode pricecurrency währung devise moneda",
		fieldDescription: "description productdescription longdescription fulldescription itemdescription itemdesc productdesc descriptionhtml bodyhtml body desc details about " +
			"beschreibung descripción descrizione descrição omschrijving",
		fieldSummary: "shortdescription productshortdescription briefdescription summary", fieldFeatures: "features keyfeatures highlights producthighlight",
		fieldBrand:       "brand brands brandname productbrand manufacturer vendor make marke hersteller marque marca merk",
		fieldCategory:    "category categories productcategory productcategories categoryname producttype type department departmentname collection kategorie catégorie categoría categoria categorie",
		fieldSubcategory: "subcategory", fieldTags: "tags producttags keywords tag",
		fieldURL:   "url link producturl productlink permalink productpage productpageurl pageurl",
		fieldImage: "image imageurl imagelink imagesrc mainimage productimage productimageurl images imageurls image1 img imgurl photo photourl picture thumbnail bild imagen",
		fieldSize:  "size sizes größe grösse taille talla maat", fieldColor: "color colour colors colours farbe couleur kleur",
		fieldMaterial: "material materials fabric", fieldStyle: "style pattern variant variantname variationname flavor flavour scent",
		fieldInStock: "instock availability available isavailable isinstock stockstatus availabilitystatus inventorystatus verfügbarkeit",
		fieldQuantity: "quantity qty stock currentquantity inventory stockquantity stockqty stocklevel stockcount inventoryquantity inventoryqty inventorycount " +
			"countinstock quantityinstock qtyinstock unitsinstock quantityavailable availablequantity onhand qtyonhand quantityonhand bestand lagerbestand voorraad",
		fieldStatus: "status productstatus itemstatus listingstatus publishstatus publishedstatus publicationstatus poststatus catalogvisibility",
		fieldPublished: "published ispublished active isactive visible isvisible visibility enabled live online productvisible isenabled islive ispublic public publish sellonline showonline showonwebsite " +
			"veröffentlicht aktiv publié actif publicado activo gepubliceerd pubblicato",
		fieldHidden: "hidden ishidden draft isdraft archived isarchived disabled isdisabled inactive unpublished hide deleted isdeleted private discontinued",
	},
	start: func(b *builder) assembler { return newSheet(b) },
}

// sheet reads a record as one variant. Records are one product if they share a group or an id or,
// with neither, if they share a title and brand and have options.
type sheet struct {
	*builder
	// ids holds those that idFor gave, and namesakes counts the titles that it numbered.
	ids       map[[sha256.Size]byte]string
	namesakes map[string]int
	// closed holds the products that are withheld whatever their variants say.
	closed map[*group]bool
	// titles holds those of variants that differ from their product's.
	titles map[*group][]variantTitle
	// last is the product of the record above, which a row of only a size and a price continues.
	last *group
}

type variantTitle struct {
	index int
	title string
}

func newSheet(b *builder) *sheet {
	return &sheet{
		builder: b, ids: map[[sha256.Size]byte]string{}, namesakes: map[string]int{},
		closed: map[*group]bool{}, titles: map[*group][]variantTitle{},
	}
}

func (s *sheet) add(r record) error {
	title := label(r.get(fieldTitle))
	if r.get(fieldPrice) == "" && r.get(fieldSalePrice) == "" && title == "" && r.get(fieldID) == "" && r.get(fieldGroup) == "" {
		return nil
	}
	if len(title) > 200 && strings.Contains(fold(r.header[r.index[fieldTitle]]), "desc") {
		return r.invalid(r.index[fieldTitle], "is too long to stand in for a title: name the title in the column mapping")
	}
	skip, err := r.withheld()
	if err != nil {
		return err
	}
	options := sheetOptions(r)
	g, err := s.productOf(r, title, len(options) > 0)
	if err != nil {
		return err
	}
	s.last = g
	switch {
	case skip != "" && r.get(fieldPrice) == "" && r.code(fieldGroup) == "" && len(options) == 0:
		// A record with no price of its own stands for the whole product.
		g.skip, s.closed[g] = skip, true
		return nil
	case skip != "":
		if g.Title == "" {
			g.skip = skip
		}
		return nil
	case s.closed[g] || g.skip != "" && (title == "" || !r.hasStatus()):
		// A status given only on a product's first row holds for the rest.
		return nil
	}
	g.skip = ""
	count := len(g.Variants)
	if err := s.addRecord(g, r, options); err != nil {
		return err
	}
	if len(g.Variants) > count && title != "" && title != g.Title {
		s.titles[g] = append(s.titles[g], variantTitle{count, title})
	}
	return nil
}

func (s *sheet) productOf(r record, title string, hasOptions bool) (*group, error) {
	id := cmp.Or(r.code(fieldGroup), r.code(fieldID))
	switch {
	case id != "":
	case title == "" && hasOptions && s.last != nil:
		return s.last, nil
	case title == "" && r.code(fieldSKU) == "":
		return nil, r.errorf("it has no title")
	case hasOptions:
		id = s.idFor(r, title, title+"\n"+r.get(fieldBrand))
	case r.code(fieldSKU) != "":
		id = r.code(fieldSKU)
	default:
		id = s.idFor(r, title, strings.Join([]string{title, r.get(fieldBrand), r.get(fieldCategory), r.get(fieldURL), r.get(fieldDescription)}, "\n"))
	}
	g := s.group(id, r.place)
	if g.Title != "" && title != "" && g.Title != title && r.code(fieldGroup) == "" && !hasOptions {
		return nil, r.errorf("the id %q already belongs to %q (%s)", id, g.Title, g.place)
	}
	return g, nil
}

// idFor gives the records with the same identity one id: the first one's SKU, or else its title,
// numbered if another product has that.
func (s *sheet) idFor(r record, title, identity string) string {
	key := sha256.Sum256([]byte(identity))
	if s.ids[key] != "" {
		return s.ids[key]
	}
	id := r.code(fieldSKU)
	if id == "" {
		name := cmp.Or(slug(r.get(fieldBrand)+" "+title), "product")
		for id = name; s.byID[id] != nil; id = name + "-" + strconv.Itoa(s.namesakes[name]+1) {
			s.namesakes[name]++
		}
	}
	s.ids[key] = id
	return id
}

func (s *sheet) addRecord(g *group, r record, options map[string]string) error {
	o, err := s.offer(r, false)
	if err != nil {
		return err
	}
	if o.InStock, err = sheetStock(r); err != nil {
		return err
	}
	s.describe(g, r)
	o.SKU, o.Options = cmp.Or(o.SKU, r.code(fieldID)), options
	if len(g.Variants) > 0 || r.has(fieldGroup) {
		o.URL, o.Image = s.link(r.get(fieldURL)), s.link(firstLink(r.get(fieldImage)))
	}
	return s.addVariant(g, o, r.place)
}

// finish gives the products whose variants have titles of their own a name that is true of all.
func (s *sheet) finish() error {
	for g, others := range s.titles {
		titles := slices.Repeat([]string{g.Title}, len(g.Variants))
		for _, other := range others {
			titles[other.index] = other.title
		}
		g.nameByVariants(titles)
	}
	return nil
}

// sheetStock trusts words over a count, which may be zero for goods made to order.
func sheetStock(r record) (bool, error) {
	if !isBlank(r.get(fieldInStock)) {
		return r.stock(fieldInStock, true)
	}
	if status := r.get(fieldStatus); len(status) > len("false") {
		if inStock, ok := stockIn(status); ok {
			return inStock, nil
		}
	}
	return r.stock(fieldQuantity, true)
}

func sheetOptions(r record) map[string]string {
	options := map[string]string{}
	for f, name := range []string{"Size", "Color", "Material", "Style"} {
		if value := label(strings.ReplaceAll(r.get(fieldSize+field(f)), "\n", ", ")); value != "" {
			options[name] = value
		}
	}
	for _, option := range r.options {
		setShopifyOption(options, label(r.cell(option.name)), r.cell(option.value))
	}
	return options
}

// slug makes an id of a title, so that it stays the same when rows move.
func slug(title string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '+'
	}), "-")
}

func (r record) hasStatus() bool {
	return r.get(fieldStatus) != "" || r.get(fieldPublished) != "" || r.get(fieldHidden) != ""
}
