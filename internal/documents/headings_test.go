package documents_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/documents"
)

func TestHeadingsThatTheMarkupDoesNotMark(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"faq.md", "# Help\n\n## Delivery\n\n**How much is it?**\nIt is $4.\n\n**Parcels**\nleave daily.",
			[]string{"Delivery > How much is it? | It is $4.\nParcels leave daily."}},
		{"numbered.md", "# Help\n\n## Guide\n\n1. Tent Setup\n\nUse these:\n\n1. Poles\n2. Pegs\n\n2. Tent Care\n\nSponge it.",
			[]string{"Guide > Tent Setup | Use these:\n1. Poles\n2. Pegs", "Guide > Tent Care | Sponge it."}},
		{"list.md", "# Help\n\n## Final sale\n\n1. Opened Software\n2. Gift Cards\n\nAsk us why.",
			[]string{"Final sale | 1. Opened Software\n2. Gift Cards\nAsk us why."}},
		{"terms.html", "<h1>Help</h1><h2>Warranty</h2><dl><dt>New</dt><dd>1 year.</dd><dt>Used</dt><dd>90 days.</dd></dl><p>Water voids it.</p>",
			[]string{"Warranty | New: 1 year.\nUsed: 90 days.\nWater voids it."}},
	} {
		all, err := documents.Read(c.name, []byte(c.text))
		require.NoError(t, err)
		var got []string
		for _, p := range all {
			got = append(got, p.Section+" | "+p.Text)
		}
		require.Equal(t, c.want, got, c.name)
	}
}

func TestAShortcodeWithATitleIsAHeading(t *testing.T) {
	const page = `{{< page-header level="2" title="Repairs" >}}
Call first.

### Abroad
Ask a dealer.

{{< heading title="Deposits" >}}
Half is due.

{{% details title="By cheque" open=true %}}
Allow a week.
{{% /details %}}

{{< figure src="a.png" title="Our works" >}}
`
	require.Equal(t, []string{"a|Repairs|Call first.", "a|Repairs > Abroad|Ask a dealer.", "a|Deposits|Half is due.", "a|Deposits > By cheque|Allow a week."},
		outline(t, "a.md", page))
}
