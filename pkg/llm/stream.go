package llm

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"time"
)

type eventStream interface {
	RecvRaw() ([]byte, error)
	Close() error
}

// follow passes each event to read. Only a stream that says it has finished is a success.
func (x *exchange) follow(stream eventStream, got *answer, read func([]byte) error) error {
	defer stream.Close()
	for heard := x.began; ; {
		event, err := stream.RecvRaw()
		if err != nil && !got.finished {
			return &fault{message: "its answer was cut off", transient: true}
		}
		if err != nil {
			x.watchdog.Reset(lingerTime)
			_, _ = io.Copy(io.Discard, x.body)
			return nil
		}
		x.watchdog.Stop() // a slow OnText is not the model's silence
		size := got.size
		if err := read(event); err != nil {
			return err
		}
		if got.size > size {
			heard = time.Now()
			x.model.breaker.hear(heard)
		}
		if got.size > got.maxSize && !got.finished {
			got.truncated = true
			return nil
		}
		wait := x.patience - time.Since(heard) // events that carry no output only keep the line open
		if got.finished {
			wait = usageWait
		}
		x.watchdog.Reset(wait)
	}
}

// eventFilter hands go-openai data lines alone, since comments break its reader, and in a form that
// it takes for no error, since it would miss some and garble others.
type eventFilter struct {
	source *bufio.Reader
	whole  bool // the server sent one JSON value instead of events
	ready  bytes.Buffer
}

func (f *eventFilter) Read(p []byte) (int, error) {
	for f.ready.Len() == 0 {
		data, err := f.next()
		if err != nil {
			return 0, err
		}
		if rest, isObject := bytes.CutPrefix(data, []byte("{")); isObject {
			data = append([]byte("{ "), rest...)
		}
		if len(data) > 0 {
			f.ready.WriteString("data: " + string(data) + "\n")
		}
	}
	return f.ready.Read(p)
}

// next returns the data of the next line, which is empty if the line holds none.
func (f *eventFilter) next() ([]byte, error) {
	if f.whole {
		f.whole = false
		body, err := io.ReadAll(f.source)
		return bytes.TrimSpace(bytes.ReplaceAll(body, []byte("\n"), nil)), err
	}
	line, err := f.source.ReadBytes('\n')
	data, isData := bytes.CutPrefix(line, []byte("data:"))
	if !isData || err != nil && !json.Valid(data) {
		return nil, err
	}
	return bytes.TrimSpace(data), nil
}
