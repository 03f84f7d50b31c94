package shopdata

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/catalog"
)

func folder(t *testing.T, files map[string]string) string {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, tree))
	return dir
}

const mugs = "id,title,price\nmug,Mug,9.50\n"

func TestFilesAndFoldersBecomeContents(t *testing.T) {
	dir := folder(t, map[string]string{
		"mugs.csv":               mugs,
		"policies/returns.md":    "# Returns\n\nWithin 30 days.",
		"policies/more/care.TXT": "Wash by hand.",
		"policies/logo.png":      "not a policy",
		"policies/~$open.docx":   "a lock file",
		"policies/.git/notes.md": "not for shoppers",
		"teams/desk.yaml":        "name: desk",
	})
	in := func(name string) string { return filepath.Join(dir, name) }
	files, err := Gather([]string{in("mugs.csv")}, []string{in("policies"), in("policies/returns.md")}, in("teams"))
	require.NoError(t, err)

	var lines []string
	contents, summary, err := Parse(files, catalog.Options{Currency: "EUR"}, func(line string) { lines = append(lines, line) })
	require.NoError(t, err)
	require.Equal(t, "1 product (1 variant), 2 passages, 1 team file", summary.String())
	require.Equal(t, summary.Files, lines)
	require.Equal(t, "EUR", contents.Products[0].Currency)
	require.Equal(t, map[string][]byte{"desk.yaml": []byte("name: desk")}, contents.Teams)
}

func TestNoFilesGiveNoParts(t *testing.T) {
	contents, _, err := Parse(Files{Catalogs: []File{}, Teams: []File{}}, catalog.Options{}, nil)
	require.NoError(t, err)
	require.Zero(t, contents)
}

func TestAFolderWithNothingToReadIsAnError(t *testing.T) {
	_, err := Gather(nil, []string{folder(t, map[string]string{"logo.png": ""})}, "")
	require.ErrorContains(t, err, "has no Markdown")
}

func TestAnIDInTwoCatalogsIsAnError(t *testing.T) {
	_, _, err := Parse(Files{Catalogs: []File{{"a.csv", []byte(mugs)}, {"b.csv", []byte(mugs)}}}, catalog.Options{}, nil)
	require.ErrorContains(t, err, `a.csv and b.csv both have a product with the id "mug"`)
}

func TestTheSummaryNamesTheSettingsThatACatalogLacks(t *testing.T) {
	files := Files{Catalogs: []File{{"a.csv", []byte("Handle,Title,Variant Price\nmug,Mug,9.50\n")}}}
	_, summary, err := Parse(files, catalog.Options{}, nil)
	require.NoError(t, err)
	require.Equal(t, []string{"a.csv: Shopify CSV, 1 product; prices have no currency (--currency); products have no links (--shop-url)"}, summary.Files)
	_, summary, err = Parse(files, catalog.Options{Currency: "USD", BaseURL: "https://shop.example"}, nil)
	require.NoError(t, err)
	require.Equal(t, []string{"a.csv: Shopify CSV, 1 product"}, summary.Files)
}
