package htmltext_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/htmltext"
)

func TestTextIsWhatAShopperSees(t *testing.T) {
	for source, want := range map[string]string{
		"Fits  <5 kg\n\nR&D &amp; size <M>":                                                     "Fits <5 kg\nR&D & size <M>",
		"&lt;p&gt;Twice &amp;amp; over&lt;/p&gt;":                                               "Twice & over",
		"<p>Wa<b>ter</b>\nproof<br>Light</p><ol><li>One<li>Two</ol>":                            "Water proof\nLight\n1. One\n2. Two",
		"<p>Now <del>$90</del> $70<sup>1</sup></p><script>x</script>":                           "Now $70^1",
		`<p>A</p><p style="color:red; DISPLAY: none">B</p><!-- C -->`:                           "A",
		`<style>.x{font-size:0} @media print{.y{display:none}}</style><p class=x>A<p class=y>B`: "B",
		`<div class="accordion-body" hidden>Folded</div>`:                                       "Folded",
		"<p><b>Window</b><span>Seven days</span> <i>Wa</i><b>ter</b></p>":                       "Window Seven days Water",
		"\x1b[32mGreen\x1b[0m wa\u00adter":                                                      "Green water",
	} {
		text, err := htmltext.Text(source)
		require.NoError(t, err)
		require.Equal(t, want, text)
	}
}

func TestEachTableRowStandsAlone(t *testing.T) {
	for source, want := range map[string]string{
		"<tr><td>Weight<td>2 kg<tr><td>Colour<td>Red":                                                                                        "Weight: 2 kg\nColour: Red",
		"<tr><td>Tier<td>Days<tr><td>Gold<td>60<tr><td>Basic<td>30":                                                                          "Tier: Gold; Days: 60\nTier: Basic; Days: 30",
		"<tr><th>Size<th>Cost<tr><td colspan=2>Canada<tr><td>Small<td>$9":                                                                    "Canada — Size: Small; Cost: $9",
		"<caption>Rates</caption><tr><th rowspan=2>Zone<th colspan=2>Post<tr><th>Slow<th>Fast<tr><td rowspan=2>EU<td>$1<td>$2<tr><td><td>$3": "Rates — Zone: EU; Post Slow: $1; Post Fast: $2\nRates — Zone: EU; Post Fast: $3",
	} {
		text, err := htmltext.Text("<table>" + source + "</table>")
		require.NoError(t, err)
		require.Equal(t, want, text)
	}
}

func TestMarkupThatMultipliesIsRefused(t *testing.T) {
	_, err := htmltext.Text("<table><tr><th>" + strings.Repeat("word ", 20_000) + "<th>B" + strings.Repeat("<tr><td>1<td>2", 2000) + "</table>")
	require.ErrorContains(t, err, "too large")
	_, err = htmltext.Text(strings.Repeat("<div>", 5000))
	require.ErrorContains(t, err, "read HTML")
}

func FuzzParse(f *testing.F) {
	f.Add("<h1>A</h1><table><tr><th rowspan=3 colspan=2>a<tr><td>b</table><ul><li><a href=mailto:a@b.example>c</a><br><br></ul>")
	f.Fuzz(func(t *testing.T, source string) {
		page, _ := htmltext.Parse(source)
		for _, block := range page.Blocks {
			require.NotEmpty(t, block.Text)
		}
	})
}
