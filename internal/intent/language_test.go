package intent

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/shop"
)

func TestOnlyPlainlyForeignMessagesAreUntranslated(t *testing.T) {
	for text, want := range map[string]bool{
		"hola, tienen mochilas?":              true,
		"Haben Sie Wanderschuhe in Größe 42?": true,
		"avete zaini?":                        true,
		"есть рюкзаки?":                       true,
		"pour over coffee maker":              false,
		"para cord":                           false,
		"les paul guitar":                     false,
		"fjallraven kanken":                   false,
		"watrproof jaket":                     false,
		"":                                    false,
	} {
		require.Equal(t, want, Untranslated(text, say(text)), text)
	}
}

func TestWhatAModelTranslatedIsNotUntranslated(t *testing.T) {
	for text, proposal := range map[string]Proposal{
		"hola, tienen mochilas?":           {Want: shop.WantProducts, Words: "backpacks"},
		"kann ich die Schuhe zurückgeben?": {Want: shop.WantPolicy, Question: "Can I return shoes?"},
	} {
		require.False(t, Untranslated(text, Weigh(shop.Message{Text: text}, proposal)), text)
	}
}
