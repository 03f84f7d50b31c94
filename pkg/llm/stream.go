package llm

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"time"
)

// follow passes each event to read. Only a stream that says it has finished is a success.
func (x *exchange) follow(stream io.Closer, got *answer, read func([]byte) error) error {
	defer stream.Close()
	for heard := x.began; ; {
		event, err := x.events.next()
		if err != nil && !got.finished {
			return &fault{message: "its answer was cut off", transient: true}
		}
		if err != nil {
			x.watchdog.Reset(lingerTime)
			_, _ = io.Copy(io.Discard, x.events.source)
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

// events reads a streamed answer in place of go-openai, whose reader gives up on a run of comments,
// misses some errors and garbles others.
type events struct {
	source *bufio.Reader
	whole  bool // the server sent one JSON value instead of events
}

// next returns the data of the next event, and io.EOF after the last.
func (e *events) next() ([]byte, error) {
	if e.whole {
		e.whole = false
		return io.ReadAll(e.source)
	}
	for {
		line, err := e.source.ReadBytes('\n')
		data, isData := bytes.CutPrefix(line, []byte("data:"))
		switch data = bytes.TrimSpace(data); {
		case isData && string(data) == "[DONE]":
			return nil, io.EOF
		case isData && len(data) > 0 && (err == nil || json.Valid(data)):
			return data, nil
		case err != nil:
			return nil, err
		}
	}
}
