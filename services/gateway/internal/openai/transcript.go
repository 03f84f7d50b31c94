package openai

import "strings"

// correction parts text that has become void from the reply that replaces it.
const correction = "\n\n[Please disregard the text above. The reply starts again here.]\n\n"

// standing returns a reply without its void text.
func standing(reply string) string {
	if i := strings.LastIndex(reply, correction); i >= 0 {
		return strings.TrimSpace(reply[i+len(correction):])
	}
	return reply
}

// transcript turns a reply that can restart into text that can only grow. A restarted reply that
// repeats what was sent goes on without a seam. One that departs from it follows a correction.
type transcript struct {
	// sent is the text since the last correction. Its first confirmed bytes are part of the reply.
	sent      []byte
	confirmed int
}

func (t *transcript) restart() { t.confirmed = 0 }

// add takes the reply's next piece and returns what to send.
func (t *transcript) add(piece string) string {
	doubtful := t.sent[t.confirmed:]
	overlap := min(len(doubtful), len(piece))
	if string(doubtful[:overlap]) != piece[:overlap] {
		return t.end() + t.add(piece)
	}
	t.sent = append(t.sent, piece[overlap:]...)
	t.confirmed += len(piece)
	return piece[overlap:]
}

// end returns what to send if the reply goes no further.
func (t *transcript) end() string {
	if t.confirmed == len(t.sent) {
		return ""
	}
	t.sent = t.sent[:t.confirmed]
	return correction + string(t.sent)
}
