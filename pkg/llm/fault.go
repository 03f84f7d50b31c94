package llm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// fault is why one attempt failed. Its message is the server's, and may hold the key.
type fault struct {
	status     int
	message    string
	transient  bool // another attempt may work
	silent     bool
	barred     bool // the key or the account is refused
	retryAfter time.Duration
}

var errUnreadable = &fault{message: "its answer is not in the OpenAI format"}

func (f *fault) Error() string {
	if f.status == 0 {
		return f.message
	}
	return fmt.Sprintf("HTTP %d: %s", f.status, f.message)
}

func (f *fault) mentions(words ...string) bool {
	message := strings.ToLower(f.message)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(message, word) })
}

// faultOf reads a refusal.
func faultOf(status int, header http.Header, body []byte) *fault {
	f := &fault{status: status, message: cmp.Or(errorMessage(body), http.StatusText(status))}
	switch {
	case status == http.StatusUnauthorized: // the server's text quotes part of the key
		f.message, f.barred = "the server refused the API key", true
	case status == http.StatusPaymentRequired || outOfCredit(body):
		f.barred = true
	case status == http.StatusRequestTimeout || status == http.StatusConflict || status == http.StatusTooManyRequests || status >= 500:
		f.transient, f.retryAfter = true, retryAfter(header)
	}
	return f
}

// faultInStream reads an error that came after a 200.
func faultInStream(event []byte) *fault {
	barred := outOfCredit(event)
	return &fault{message: cmp.Or(errorMessage(event), "the server failed in mid-answer"), transient: !barred, barred: barred}
}

func outOfCredit(body []byte) bool {
	codes := []string{`insufficient_quota"`, `credit_balance_exhausted"`, `_spend_limit_exceeded"`, `organization_usage_limit_exceeded"`}
	return slices.ContainsFunc(codes, func(code string) bool { return bytes.Contains(body, []byte(code)) })
}

// errorMessage finds the text in an error body: OpenAI's object, Gemini's array of them, or a bare string.
func errorMessage(body []byte) string {
	var value any
	if json.Unmarshal(body, &value) != nil {
		return ""
	}
	for {
		switch inner := value.(type) {
		case string:
			return inner
		case []any:
			if len(inner) == 0 {
				return ""
			}
			value = inner[0]
		case map[string]any:
			value = nil
			for _, key := range []string{"detail", "message", "error"} {
				if inner[key] != nil {
					value = inner[key]
				}
			}
		default:
			return ""
		}
	}
}

// maxRetryAfter keeps one wild header from turning the model off for good.
const maxRetryAfter = 5 * time.Minute

func retryAfter(header http.Header) time.Duration {
	seconds := 0.0
	if millis, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil {
		seconds = millis / 1000
	} else if number, err := strconv.ParseFloat(header.Get("Retry-After"), 64); err == nil {
		seconds = number
	} else if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		seconds = time.Until(date).Seconds()
	}
	return max(0, time.Duration(min(seconds, maxRetryAfter.Seconds())*float64(time.Second)))
}
