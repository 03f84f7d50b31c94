package desk

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"reflect"
	"strings"
	"time"
)

// ReadTimeout is how long a request may take to arrive. The HTTP server holds every route to it.
const ReadTimeout = 2 * time.Minute

const (
	// maxBody holds the largest photo as a data URL, or four ordinary ones.
	maxBody = 48 << 20
	// bodyMemory bounds all large bodies together. Each takes a few times its weight while it is decoded.
	bodyMemory = 4 * maxBody
	// freeBody is how much of each body is not counted, so that photos cannot crowd out plain messages.
	freeBody = 32 << 10
	// commaWeight is what a comma adds to a body's weight, since three bytes of a list can decode to a whole struct.
	commaWeight = 128
)

var (
	errBodyTooLarge = Refuse(http.StatusRequestEntityTooLarge, "body: it is larger than %d MiB, or holds too many values", maxBody>>20)
	errNoRoom       = Refuse(http.StatusServiceUnavailable, "too many large requests are under way; try again shortly")
)

// Body is a request's body under the limits on size and memory. Close it once what was decoded
// from it has been stored or dropped.
type Body struct {
	desk         *Desk
	from         io.Reader
	weight, held int64
}

// Body opens a request's body.
func (d *Desk) Body(r *http.Request) *Body {
	b := &Body{desk: d, from: r.Body}
	if r.ContentLength > maxBody {
		b.weight = r.ContentLength
	}
	return b
}

// Read implements io.Reader. Past a limit, its error is a problem fit to show the caller.
func (b *Body) Read(p []byte) (int, error) {
	if b.weight > maxBody {
		return 0, errBodyTooLarge
	}
	n, err := b.from.Read(p)
	weight := int64(n + commaWeight*bytes.Count(p[:n], []byte(",")))
	b.weight += weight
	switch {
	case b.weight > maxBody:
		return 0, errBodyTooLarge
	case b.weight <= freeBody:
	case b.desk.bodies.TryAcquire(weight):
		b.held += weight
	default:
		return 0, errNoRoom
	}
	return n, err
}

// Close gives back the body's share of memory. It may be called more than once.
func (b *Body) Close() error {
	b.desk.bodies.Release(b.held)
	b.held = 0
	return nil
}

// Decode reads the body as one JSON value. If strict, a field that value lacks is an error.
func (b *Body) Decode(value any, strict bool) error {
	decoder := json.NewDecoder(b)
	if strict {
		decoder.DisallowUnknownFields()
	}
	if err := decoder.Decode(value); err != nil {
		return explain(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return Refuse(http.StatusBadRequest, "body: there is more after the JSON value")
	}
	return nil
}

// Decode reads a small request's body strictly.
func (d *Desk) Decode(r *http.Request, value any) error {
	body := d.Body(r)
	defer body.Close()
	return body.Decode(value, true)
}

// explain names the field that a decoding error is about.
func explain(err error) error {
	var mismatch *json.UnmarshalTypeError
	field, unknown := strings.CutPrefix(err.Error(), "json: unknown field ")
	switch {
	case errors.Is(err, errBodyTooLarge), errors.Is(err, errNoRoom):
		return err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return Refuse(http.StatusRequestTimeout, "body: it took longer than %v to arrive", ReadTimeout)
	case errors.Is(err, io.EOF):
		return Refuse(http.StatusBadRequest, "body: it is empty; send a JSON object")
	case unknown:
		return Refuse(http.StatusBadRequest, "%.100s: there is no such field", strings.Trim(field, `"`))
	case errors.As(err, &mismatch):
		return Refuse(http.StatusBadRequest, "%s: it must be %s", cmp.Or(mismatch.Field, "body"), describe(mismatch.Type))
	default:
		return Refuse(http.StatusBadRequest, "body: %.200s", err)
	}
}

func describe(t reflect.Type) string {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return describe(t.Elem())
	case kind == reflect.String, reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return "a string"
	case kind == reflect.Bool:
		return "true or false"
	case kind == reflect.Slice:
		return "a list"
	case kind == reflect.Struct, kind == reflect.Map:
		return "an object"
	case kind == reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}
