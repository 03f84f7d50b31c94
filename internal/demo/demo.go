// Package demo is the built-in shop: Trailhead Supply, an invented seller of outdoor gear.
package demo

import (
	"embed"
	"io/fs"
	"path"

	"github.com/troupe/troupe/internal/shopdata"
)

//go:embed shop
var files embed.FS

// Files returns the demo shop's catalog and policies.
func Files() shopdata.Files {
	return shopdata.Files{Catalogs: read("shop/*.csv"), Policies: read("shop/policies/*.md"), Demo: true}
}

// read ignores errors: the patterns are constant and the files are in the binary.
func read(pattern string) []shopdata.File {
	names, _ := fs.Glob(files, pattern)
	found := make([]shopdata.File, len(names))
	for i, name := range names {
		data, _ := files.ReadFile(name)
		found[i] = shopdata.File{Name: path.Base(name), Data: data}
	}
	return found
}
