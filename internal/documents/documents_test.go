package documents_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/documents"
)

// outline writes each passage as "document|section|text".
func outline(t *testing.T, name, content string) []string {
	t.Helper()
	passages, err := documents.Read(name, []byte(content))
	require.NoError(t, err)
	var lines []string
	for _, p := range passages {
		require.Equal(t, filepath.Base(name), p.Source)
		lines = append(lines, p.Document+"|"+p.Section+"|"+p.Text)
	}
	return lines
}

func docx(t testing.TB, body string) string {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	part, err := archive.Create("word/document.xml")
	require.NoError(t, err)
	_, err = fmt.Fprintf(part, `<w:document xmlns:w="w"><w:body>%s</w:body></w:document>`, body)
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	return packed.String()
}

func wordParagraph(style, text string) string {
	return `<w:p><w:pPr><w:pStyle w:val="` + style + `"/></w:pPr><w:r><w:t>` + text + `</w:t></w:r></w:p>`
}

func wordRow(cells ...string) string {
	return "<w:tr><w:tc><w:p><w:r><w:t>" + strings.Join(cells, "</w:t></w:r></w:p></w:tc><w:tc><w:p><w:r><w:t>") + "</w:t></w:r></w:p></w:tc></w:tr>"
}

// pdf makes a page of lines given as "size x y text".
func pdf(trailer string, lines ...string) string {
	var content strings.Builder
	for _, line := range lines {
		part := strings.SplitN(line, " ", 4)
		fmt.Fprintf(&content, "BT /F %s Tf %s %s Td (%s) Tj ET\n", part[0], part[1], part[2], part[3])
	}
	return fmt.Sprintf(`%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length %d>> stream
%sendstream endobj
trailer <</Root 1 0 R%s>>
%%%%EOF`, content.Len(), content.String(), trailer)
}

func TestEveryFormatGivesTheSamePassages(t *testing.T) {
	const returns = "Unworn goods can be sent back within 30 days of delivery, with their tags on."
	for name, content := range map[string]string{
		"a.md":      "# Shop policy\n\n##\u00a0Returns\n" + returns + "\n\n## Shipping\n| Zone | Slow | Fast |\n|---|---|---|\n| Home | $6 | $14 |\n| Abroad | | $30 |\n",
		"front.MD":  "\ufeff---\r\ntitle: \"Shop policy\"\r\n---\r\n**Returns**\r\n\r\n" + returns + "\r\n\r\n**Shipping**\r\n\r\nZone|Slow|Fast\r\n---|---|---\r\nHome|$6|$14\r\nAbroad||$30",
		"dir/a.txt": "Shop policy\n===========\n\nReturns\n" + strings.Replace(returns, "with ", "with\n", 1) + "\n\nShipping:\n\nZone\tSlow\tFast\nHome\t$6\t$14\nAbroad\t\t$30\n",
		"a.html": `<title>Shop policy</title><nav>Home</nav><main><h1>Shop policy</h1><h2>Returns</h2><p>` + returns + `<span hidden>Or 90.</span><h2>Shipping</h2>
			<table><tr><th>Zone<th>Slow<th>Fast<tr><td>Home<td>$6<td>$14<tr><td>Abroad<td><td>$30</table></main><div>Cookies</div>`,
		"a.docx": docx(t, wordParagraph("Title", "Shop policy")+wordParagraph("Heading1", "Returns")+wordParagraph("", returns)+
			`<w:p><w:del><w:r><w:t>Or 90.</w:t></w:r></w:del><w:r><w:rPr><w:vanish/></w:rPr><w:t>Or 120.</w:t></w:r></w:p>`+wordParagraph("Heading1", "Shipping")+
			"<w:tbl>"+wordRow("Zone", "Slow", "Fast")+wordRow("Home", "$6", "$14")+wordRow("Abroad", "", "$30")+"</w:tbl>"),
		"a.pdf": pdf("", "20 50 750 Shop policy", "14 50 710 Returns", "10 50 690 "+returns[:58], "10 50 678 "+returns[58:], "14 50 640 Shipping",
			"10 50 610 Zone", "10 150 610 Slow", "10 250 610 Fast", "10 50 596 Home", "10 150 596 $6", "10 250 596 $14", "10 50 582 Abroad", "10 250 582 $30",
			"1 50 500 Or 90.", "8 290 30 Page 1"),
	} {
		t.Run(name, func(t *testing.T) {
			require.True(t, documents.Supported(name))
			require.Equal(t, []string{"Shop policy|Returns|" + returns, "Shop policy|Shipping|Zone: Home; Slow: $6; Fast: $14\nZone: Abroad; Fast: $30"}, outline(t, name, content))
		})
	}
}

func TestPassagesKnowTheirProduct(t *testing.T) {
	require.Contains(t, outline(t, "m.md", "# Manual 7\nFell Tent, price $250\n\n## Care\n### Warranty\nTwo years."), "Manual 7 — Fell Tent|Care > Warranty|Two years.")
	require.Equal(t, []string{"all tents|Fell|Product name: Fell\nTwo years.", "all tents|Tarn|Product name: Tarn\nFive years."},
		outline(t, "all-tents.txt", "Product name: Fell\nTwo years.\n\nProduct name: Tarn\nFive years."))
}

func TestNoStatementIsLostToAHeading(t *testing.T) {
	require.Equal(t, []string{"a|Returns|Within a month.", "a||All sales of soap are final", "a|Free over $75|Free over $75\nAt home only."},
		outline(t, "a.md", "## Returns\nWithin a month.\n## All sales of soap are final\n## Free over $75\nAt home only."))
}

func TestWhatIsNoPartOfTheTextIsLeftOut(t *testing.T) {
	require.Equal(t, []string{"a||Write to us."}, outline(t, "a.md", "{% include top.html %}\n\n[Write]({{ site.mail }}) to us."))
	require.Equal(t, []string{"Returns | Tarn|Window|A month.", "Returns | Tarn|Fees|None."},
		outline(t, "a.html", "<title>Returns | Tarn</title><p>Returns<h2>Window</h2>A month.<h2>Fees</h2>None."))
}

func TestAWordParagraphBrokenInMidSentenceIsJoined(t *testing.T) {
	const start = "Goods can be sent back within thirty days of delivery, unless they are"
	require.Equal(t, []string{"a||" + start + " made to order."}, outline(t, "a.docx", docx(t, wordParagraph("", start)+wordParagraph("", "made to order."))))
}

func TestLabelledLinesOfTextStayApart(t *testing.T) {
	const lines = "Standard goods: thirty days from the day on which they were delivered\nElectronics: fourteen days"
	require.Equal(t, []string{"a||" + lines}, outline(t, "a.txt", lines))
}

func TestAPDFsHeadingsMayBeOnlyALittleLarger(t *testing.T) {
	require.Equal(t, []string{"a|Colours|Black\nNavy", "a|Reviews|Five stars from a walker who wore it on the hill"}, outline(t, "a.pdf",
		pdf("", "12.3 50 750 Colours", "10.5 50 720 Black", "10.5 50 700 Navy", "12.3 50 670 Reviews", "10.5 50 640 Five stars from a walker who wore it on the hill")))
}

func TestLongSectionsAreCutAtSentencesAndListsKeepTheirLeadIn(t *testing.T) {
	for _, line := range outline(t, "a.md", strings.Repeat("Postage is $4.50 for each parcel. ", 100)) {
		require.Regexp(t, `^a\|\|Postage.*parcel\.$`, line)
		require.LessOrEqual(t, len(line), 1203)
	}
	lines := outline(t, "a.md", "These cannot be returned:\n"+strings.Repeat("- Soap and other toiletries\n", 100))
	require.Len(t, lines, 3)
	for _, line := range lines {
		require.Contains(t, line, "These cannot be returned:\n- Soap")
	}
}

func TestUnreadableFilesNameTheCause(t *testing.T) {
	lock := "/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(" + strings.Repeat("o", 32) + ")/U(" + strings.Repeat("u", 32) + ")>>"
	for _, file := range [][3]string{
		{"scan.pdf", pdf(""), "OCR"}, {"locked.pdf", pdf(lock, "10 50 50 Text"), "encrypted"}, {"cut.pdf", "%PDF-1.4", "damaged"},
		{"a.docx", "text", "not a DOCX"}, {"a.docx", "\xd0\xcf\x11\xe0", "password"}, {"a.docx", docx(t, strings.Repeat(" ", 33<<20)), "over 32 MB"},
		{"a.md", " \n", "no text"}, {"a.txt", "ok\n\xa35", "line 2 is not UTF-8"}, {"a.rtf", "x", "must be Markdown"},
		{"a.md", strings.Repeat(">", 9999), "nested"}, {"a.md", strings.Repeat("1. ", 9999), "nested"},
		{"a.md", strings.Repeat("*", 9999) + "a" + strings.Repeat("*", 9999), "nested"},
	} {
		_, err := documents.Read(file[0], []byte(file[1]))
		require.ErrorContains(t, err, file[0]+": ")
		require.ErrorContains(t, err, file[2])
	}
	for _, name := range []string{"a.png", "dir/~$a.docx", "._a.md"} {
		require.False(t, documents.Supported(name))
	}
}

func TestRealPoliciesGiveTheirRightReadings(t *testing.T) {
	for name, want := range map[string]string{
		"policies/apparel-shop.md":            `^Shop policies\|Returns\|.*Members have 60 days`,
		"policies/basecamp-refund.md":         `^Refund policy\|.*full refunds`,
		"policies/outdoors-returns.pdf":       `^ABC Outdoors.*\|Exceptions to Return Eligibility\|.*\n.*muddy trails cannot be returned`,
		"policies/luma-customer-service.html": `\$200.01—500.00;.*OVERNIGHT[^;]*: \$38$`,
		"policies/paints-warranty.txt":        `arrives damaged\?\|Contact us within 7 days`,
		"policies/tents-datasheet.docx":       `\|Alpine Explorer Tent\|(.*\n)+Brand: AlpineGear`,
		"contoso/manuals/product_info_1.md":   `TrailMaster X4 Tent\|Return Policy\|.*within 30 days`,
	} {
		t.Run(name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join("../../../shared/data", name))
			if os.IsNotExist(err) {
				t.Skip("the real policies in ../shared/data are not beside this checkout")
			}
			require.NoError(t, err)
			require.Regexp(t, "(?m)"+want, strings.Join(outline(t, name, string(data)), "\n"))
		})
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Policy\n===\n\n1. Returns\nThese are final:\n- Soap\n\nA\tB\n1\t2\n\nWhy?\nBecause.")
	f.Add("---\ntitle: A\n---\n# B\n**C**: d\n\n|a|b|\n|-|-|\n|1|2|")
	f.Add(wordParagraph("Heading2", "A") + "<w:tbl>" + wordRow("a", "b") + wordRow("1") + "</w:tbl>")
	f.Fuzz(func(t *testing.T, text string) {
		for name, content := range map[string]string{"a.txt": text, "a.md": text, "a.docx": docx(t, text)} {
			passages, err := documents.Read(name, []byte(content))
			if err != nil {
				require.NotContains(t, err.Error(), "runtime error")
			}
			for _, p := range passages {
				require.NotEmpty(t, p.Text)
				require.LessOrEqual(t, len(p.Text), 1200)
				require.True(t, utf8.ValidString(p.Text))
			}
		}
	})
}

func TestALineFramedByRulesIsAHeading(t *testing.T) {
	require.Equal(t, []string{"FELL SHOP|SHIPPING|It costs $5.", "FELL SHOP|CLUB (Fell Rewards)|Points last a year."},
		outline(t, "a.txt", "FELL SHOP\n=========\n\n--- SHIPPING ---\nIt costs $5.\n\n--- CLUB (Fell Rewards) ---\nPoints last a year."))
}
