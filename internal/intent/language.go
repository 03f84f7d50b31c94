package intent

import (
	"slices"
	"strings"
	"unicode"

	"github.com/troupe/troupe/internal/index/lexicon"
	"github.com/troupe/troupe/pkg/shop"
)

// foreign are common words of other languages that are rare in English searches.
var foreign = set(`que una unas unos para por con quiero busco necesito tienen tiene tienes venden puedo donde como cual cuanto menos
	je vous avez pour une des avec est cherche moins combien ich sie und ein eine einen ist fur wie haben habt gibt suche kann meine
	che cerco vorrei sono avete quanto voce voces quero nao het een ik hebben jullie jag hai kya mujhe chahiye`)

// isForeign reports whether a plain text is in another script, or mostly of words that are not
// English with one that marks another language. Slips and brand names have no such mark.
func isForeign(text string) bool {
	all := slices.DeleteFunc(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), mashed)
	var marks, unknown int
	for _, word := range all {
		switch {
		case foreign[word]:
			marks++
		case !lexicon.IsEnglish(word):
			unknown++
		}
	}
	return marks > 1 || marks == 1 && 2*(marks+unknown) > len(all) ||
		strings.ContainsFunc(text, func(r rune) bool { return r >= 0x370 && unicode.IsLetter(r) })
}

// Untranslated reports whether a message is not in English, and no model has put it into English.
// That its words then find nothing does not show that the shop has nothing.
func Untranslated(typed string, i shop.Intent) bool {
	text := plain(typed)
	searchesAsTyped := i.Query == nil || within(i.Query.Words, text)
	return isForeign(text) && searchesAsTyped && (i.Question == nil || i.Tentative || isForeign(plain(i.Question.Text)))
}
