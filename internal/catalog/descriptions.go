package catalog

import (
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/htmltext"
)

// batchSize is how many cells one goroutine turns into text.
const batchSize = 256

// prose is a part of a description: a cell that may hold HTML, then its text.
type prose struct {
	text   string
	place  place
	column string
}

// converter turns HTML into text on every core while rows are still being read, since that is
// most of the work of reading an export.
type converter struct {
	batch   []*prose
	workers errgroup.Group
}

func newConverter() *converter {
	c := &converter{}
	c.workers.SetLimit(runtime.GOMAXPROCS(0))
	return c
}

// add returns a field's prose, which is not to be read before wait returns.
func (c *converter) add(r record, f field) *prose {
	p := &prose{r.get(f), r.place, r.header[r.index[f]]}
	if c.batch = append(c.batch, p); len(c.batch) == batchSize {
		c.flush()
	}
	return p
}

func (c *converter) flush() {
	batch := c.batch
	c.batch = nil
	c.workers.Go(func() (err error) {
		defer refuseOnPanic(&err)
		for _, p := range batch {
			text, err := htmltext.Text(p.text)
			if err != nil {
				return p.place.errorf("column %q cannot be read: %w", p.column, err)
			}
			// The copy lets go of the rest of the row.
			p.text = strings.Clone(text)
		}
		return nil
	})
}

func (c *converter) wait() error {
	c.flush()
	return c.workers.Wait()
}

// refuseOnPanic turns a parser's panic on a strange file into an error.
func refuseOnPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the file is damaged: %v", cause)
	}
}

// joinProse makes one description of its parts, without those that another repeats.
func joinProse(parts []*prose) (description string) {
	for _, p := range parts {
		switch {
		case strings.Contains(p.text, description):
			description = p.text
		case !strings.Contains(description, p.text):
			description += "\n" + p.text
		}
	}
	return description
}
