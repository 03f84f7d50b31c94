package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// WooCommerce writes its header in the shop's language: English, German, French and Spanish here.
const (
	wooPrice      = "regularprice regulärerpreis normalerpreis tarifrégulier precionormal"
	wooPublished  = "published veröffentlicht publié publicado"
	wooVisibility = "visibilityincatalog visibilityincatalogue sichtbarkeitimkatalog visibilitédanslecatalogue visibilidadenelcatálogo"
	wooKind       = "type typ tipo"
)

var wooDialect = dialect{
	name: "WooCommerce",
	columns: map[field]string{
		fieldID: "id", fieldKind: wooKind, fieldSKU: "sku artikelnummer ugs", fieldTitle: "name nom nombre",
		fieldGroup: "parent übergeordnetesprodukt superior", fieldPublished: wooPublished, fieldVisibility: wooVisibility,
		fieldSummary: "shortdescription kurzbeschreibung descriptioncourte descripcióncorta", fieldDescription: "description beschreibung descripción",
		fieldPrice: wooPrice, fieldSalePrice: "saleprice angebotspreis tarifpromo preciorebajado",
		fieldSaleFrom:  "datesalepricestarts datumandemangebotspreisbeginnt datumandemderangebotspreisbeginnt datededébutdepromo díaenqueempiezaelpreciorebajado",
		fieldSaleUntil: "datesalepriceends datumandemangebotspreisendet datumandemderangebotspreisendet datedefindepromo díaenqueterminaelpreciorebajado",
		fieldInStock:   "instock vorrätig enstock eninventario existencias", fieldQuantity: "stock bestand lager inventario", //nolint:misspell // Spanish
		fieldCategory: "categories kategorien catégories categorías", fieldTags: "tags schlagwörter étiquettes etiquetas",
		fieldBrand: "brands brand marken marques marcas", fieldImage: "images bilder imágenes", fieldURL: "externalurl externeurl urlexterne urlexterna",
	},
	recognises: func(has func(string) bool) bool {
		return has(wooPrice) && has("name nom nombre") && (has(wooVisibility) || has(wooKind) && has(wooPublished+" parent attribute1name"))
	},
	start: func(b *builder) assembler { return &woo{builder: b, parents: map[string]*wooParent{}} },
}

// woo joins variations to the parent that they name by SKU or as "id:12", above or below them.
type woo struct {
	*builder
	parents    map[string]*wooParent
	variations []wooVariation
}

type wooParent struct {
	*group
	attributes []wooAttribute
	inStock    bool
}

type wooVariation struct {
	offer
	place  place
	parent string
}

type wooAttribute struct {
	name    string
	values  []string
	visible bool
}

// wooEscapes undoes the exporter's way to keep a description on one line.
var wooEscapes = strings.NewReplacer(`\\n`, `\n`, `\n`, "\n")

func (w *woo) add(r record) error {
	skip, err := wooWithheld(r)
	if err != nil {
		return err
	}
	kind := strings.ToLower(r.get(fieldKind))
	if strings.Contains(kind, "variation") {
		return w.addVariation(r, skip)
	}
	id := cmp.Or(r.code(fieldSKU), r.code(fieldID), slug(r.get(fieldTitle)))
	if id == "" || r.get(fieldTitle) == "" && r.get(fieldPrice) == "" && kind == "" {
		return nil
	}
	if w.byID[id] != nil && w.byID[id].Title != label(r.get(fieldTitle)) && r.code(fieldID) != "" {
		// Translations and copies share a SKU.
		id = "id:" + r.code(fieldID)
	}
	p := &wooParent{group: w.group(id, r.place), attributes: wooAttributes(r)}
	if strings.Contains(kind, "variable") {
		w.parents[id], w.parents["id:"+r.code(fieldID)] = p, p
	}
	if p.skip = skip; skip != "" {
		return nil
	}
	w.describeParent(p, r)
	if p.inStock, err = sheetStock(r); err != nil || strings.Contains(kind, "variable") || strings.Contains(kind, "grouped") {
		return err
	}
	o, err := w.offer(r, true)
	if err != nil {
		return err
	}
	o.InStock, o.Options = p.inStock, map[string]string{}
	for _, attribute := range p.attributes {
		if attribute.visible && len(attribute.values) == 1 {
			o.Options[attribute.name] = attribute.values[0]
		}
	}
	return w.addVariant(p.group, o, r.place)
}

func (w *woo) describeParent(p *wooParent, r record) {
	for _, f := range []field{fieldSummary, fieldDescription} {
		if strings.Contains(r.get(f), `\n`) {
			r.cells[r.index[f]] = wooEscapes.Replace(r.get(f))
		}
	}
	p.Categories, p.Tags = wooList(r.get(fieldCategory)), wooList(r.get(fieldTags))
	w.describe(p.group, r)
	if p.URL == "" {
		p.URL = w.page("?p=", r.code(fieldID), "")
	}
	for _, attribute := range p.attributes {
		if values := strings.Join(attribute.values, ", "); attribute.visible && values != "" {
			if slices.Contains(strings.Fields(sheetDialect.columns[fieldBrand]), fold(attribute.name)) {
				p.Brand = cmp.Or(p.Brand, values)
			}
			if len(attribute.values) > 1 != strings.Contains(strings.ToLower(r.get(fieldKind)), "variable") {
				// Not an option of the variants, so only the description can carry it.
				p.prose = append(p.prose, &prose{text: attribute.name + ": " + values})
			}
		}
	}
}

func (w *woo) addVariation(r record, skip string) error {
	if skip != "" {
		return nil
	}
	o, err := w.offer(r, true)
	if err != nil {
		return err
	}
	if r.get(fieldInStock) != "" || r.get(fieldQuantity) != "parent" {
		if o.InStock, err = sheetStock(r); err != nil {
			return err
		}
	}
	o.Image, o.Options = w.link(firstLink(r.get(fieldImage))), map[string]string{}
	for _, attribute := range wooAttributes(r) {
		o.Options[attribute.name] = strings.Join(attribute.values, ", ")
	}
	w.variations = append(w.variations, wooVariation{o, r.place, r.code(fieldGroup)})
	return nil
}

func (w *woo) finish() error {
	for _, v := range w.variations {
		p := cmp.Or(w.parents[v.parent], w.parents["id:"+v.parent])
		if p == nil || v.parent == "" {
			w.skipped[skipNoParent]++
			continue
		}
		if p.skip != "" {
			continue
		}
		// An empty value means any of the parent's.
		for _, attribute := range p.attributes {
			if value, ok := v.Options[attribute.name]; ok && value == "" {
				v.Options[attribute.name] = strings.Join(attribute.values, ", ")
			}
		}
		maps.DeleteFunc(v.Options, func(_, value string) bool { return value == "" })
		// Of two variations with the same options, the shop sells the first.
		if p.find(v.Variant) >= 0 {
			w.skipped[skipDuplicate]++
		} else if err := w.addVariant(p.group, v.offer, v.place); err != nil {
			return err
		}
	}
	return nil
}

func wooWithheld(r record) (string, error) {
	switch published := r.code(fieldPublished); {
	case published == "-1" || published == "2":
		return skipDraft, nil
	case strings.EqualFold(r.get(fieldVisibility), "hidden"):
		return skipHidden, nil
	}
	return r.withheld()
}

func wooAttributes(r record) []wooAttribute {
	var attributes []wooAttribute
	for _, option := range r.options {
		if name := label(r.cell(option.name)); name != "" {
			visible, stated := yesOrNo(r.cell(option.visible))
			attributes = append(attributes, wooAttribute{name, wooList(unguard(r.cell(option.value))), visible || !stated})
		}
	}
	return attributes
}

// wooList cuts a list at its commas, of which "\," is not one.
func wooList(cell string) []string {
	entries := split(strings.ReplaceAll(cell, `\,`, "\x00"), ",")
	for i := range entries {
		entries[i] = strings.ReplaceAll(entries[i], "\x00", ",")
	}
	return entries
}
