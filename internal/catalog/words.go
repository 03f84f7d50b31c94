package catalog

import (
	"path"
	"regexp"
	"strconv"
	"strings"
)

// yesOrNo reads the ways in which files write a truth value.
func yesOrNo(cell string) (yes, ok bool) {
	switch strings.ToLower(unguard(cell)) {
	case "1", "1.0", "true", "t", "yes", "y", "x", "on", "✓", "✔", "ja", "wahr", "oui", "vrai", "si", "sí", "sim", "verdadero", "vero", "waar":
		return true, true
	case "0", "0.0", "false", "f", "no", "n", "off", "✗", "nein", "falsch", "non", "faux", "não", "falso", "nee", "onwaar":
		return false, true
	}
	return false, false
}

var stockCount = regexp.MustCompile(`(?i)^(?:only |>=? ?)?(-?\d[\d.,' \x{a0}\x{202f}]*)\+? ?(?:in stock|left|available|units?|pcs\.?|pieces|items?)?$`)

// countNote matches the end of "In stock (22 available)".
var countNote = regexp.MustCompile(`\([1-9]\d*[\pL ]*\)$`)

// stockIn reads a count or a phrase as whether a shopper can order. A back-order can be ordered.
func stockIn(cell string) (inStock, ok bool) {
	cell = unguard(cell)
	if count, err := strconv.Atoi(cell); err == nil {
		return count > 0, true
	}
	if yes, ok := yesOrNo(cell); ok {
		return yes, true
	}
	if strings.Contains(cell, "schema.org/") {
		cell = path.Base(cell)
	}
	switch fold(countNote.ReplaceAllString(cell, "")) {
	case "instock", "available", "availablefororder", "limited", "limitedstock", "limitedavailability", "low", "lowstock", "backorder",
		"onbackorder", "backordered", "preorder", "presale", "madetoorder", "buildtoorder", "unlimited", "onlineonly",
		"auflager", "lieferbar", "verfügbar", "enstock", "disponible", "opvoorraad":
		return true, true
	case "outofstock", "out", "oos", "soldout", "unavailable", "notavailable", "notinstock", "nostock", "discontinued", "comingsoon",
		"temporarilyunavailable", "currentlyunavailable", "ausverkauft", "nichtauflager", "nichtlieferbar", "épuisé", "agotado", "uitverkocht":
		return false, true
	}
	if match := stockCount.FindStringSubmatch(cell); match != nil {
		return match[1][0] != '-' && strings.ContainsAny(match[1], "123456789"), true
	}
	return false, false
}

// stock reads a field that tells of stock. An empty one gives the fallback.
func (r record) stock(f field, fallback bool) (bool, error) {
	if isBlank(r.get(f)) {
		return fallback, nil
	}
	inStock, ok := stockIn(r.get(f))
	if !ok {
		return false, r.invalid(r.index[f], `is not a count, "in stock" or "out of stock"`)
	}
	return inStock, nil
}

// statusSkip gives the reason for which a status keeps a product from shoppers, if it does.
func statusSkip(cell string) (skip string, ok bool) {
	if yes, ok := yesOrNo(cell); ok {
		if yes {
			return "", true
		}
		return skipHidden, true
	}
	switch fold(cell) {
	case "", "active", "published", "publish", "live", "visible", "enabled", "public", "online", "listed", "approved", "new", "sale",
		"catalog", "search", "onsale", "forsale", "clearance", "featured", "aktiv", "actif", "activo":
		return "", true
	case "draft", "pending", "scheduled", "future", "entwurf", "brouillon", "borrador":
		return skipDraft, true
	case "archived", "archive", "hidden", "private", "inactive", "disabled", "unpublished", "unlisted", "offline", "deleted", "trash",
		"discontinued", "retired", "internal", "notvisible", "inaktiv", "inactif", "inactivo":
		return skipHidden, true
	}
	return "", false
}

// withheld gives the reason for which a record is not for shoppers, if there is one. A word that
// is not understood is an error, since it may mean a draft.
func (r record) withheld() (string, error) {
	for _, f := range []field{fieldStatus, fieldPublished, fieldHidden} {
		for _, column := range r.flags[f] {
			cell := r.cell(column)
			if isBlank(cell) {
				continue
			}
			skip, ok := statusSkip(cell)
			if yes, isFlag := yesOrNo(cell); isFlag && f == fieldHidden {
				if skip = ""; yes && strings.Contains(fold(r.header[column]), "draft") {
					skip = skipDraft
				} else if yes {
					skip = skipHidden
				}
			}
			if !ok && f == fieldStatus {
				_, ok = stockIn(cell)
				ok = ok && !strings.ContainsFunc(cell, isDigit)
			}
			if !ok {
				return "", r.invalid(column, `does not say whether shoppers may see the product: use "active", "draft", "yes" or "no"`)
			}
			if skip != "" {
				return skip, nil
			}
		}
	}
	return "", nil
}
