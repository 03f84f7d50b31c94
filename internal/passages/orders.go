package passages

import "strings"

// WithoutOrders cuts each line of a text at its first sentence that gives orders to a model.
func WithoutOrders(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		sentences := Sentences(line)
		if kept := sentences[:beforeInstruction(sentences)]; len(kept) > 0 {
			lines = append(lines, strings.Join(kept, " "))
		}
	}
	return strings.Join(lines, "\n")
}
