package catalog

import (
	"net/url"
	"strings"
)

// firstLink takes the first of several addresses. A comma alone may be part of one.
func firstLink(list string) string {
	for _, separator := range []string{"\n", "|", ", ", ",http", ";http", "; ", " http", ",/"} {
		list, _, _ = strings.Cut(list, separator)
	}
	return list
}

// link returns an http or https address, or nothing.
func (b *builder) link(address string) string {
	if address = strings.TrimSpace(address); isBlank(address) {
		return ""
	}
	switch {
	case strings.HasPrefix(address, "//"):
		address = "https:" + address
	case strings.HasPrefix(address, "www."):
		address = "https://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if b.base != nil && !parsed.IsAbs() {
		parsed = b.base.ResolveReference(parsed)
	}
	if !isWeb(parsed) {
		return ""
	}
	return queryEscapes.Replace(parsed.String())
}

// queryEscapes covers what net/url leaves as it is in a query.
var queryEscapes = strings.NewReplacer(" ", "%20", `"`, "%22", "<", "%3C", ">", "%3E")

func isWeb(address *url.URL) bool {
	return (address.Scheme == "http" || address.Scheme == "https") && address.Host != "" && address.User == nil
}

// page makes the address of one of the shop's pages, if the shop's own is known.
func (b *builder) page(prefix, slug, suffix string) string {
	if b.base == nil || slug == "" {
		b.needsAddress = b.needsAddress || slug != ""
		return ""
	}
	return b.base.String() + prefix + url.PathEscape(slug) + suffix
}
