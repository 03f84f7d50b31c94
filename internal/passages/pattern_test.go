package passages_test

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/passages"
)

func TestAPatternMatchesJustWhatItsExpressionDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range 2000 {
		expression, text := "", ""
		for range 1 + random.IntN(6) {
			expression += pick("a", "ab", " ", "b?", "(?:a|bc)", "(?:ab )?", "[bc]", `\w+`, "c+", `\b`, "^", "$", "|", "(?:a b){0,2}", "(?i:A)", "(c|)", "(?:abc|bca|cab|[ab]c [bc]|ccc)")
		}
		pattern, plain := passages.NewPattern(expression), regexp.MustCompile(expression)
		for range 10 {
			text += pick("a", "b", "c", " ", "ab")
			require.Equal(t, plain.MatchString(text), pattern.MatchString(text), "%q in %q", expression, text)
		}
	}
}
