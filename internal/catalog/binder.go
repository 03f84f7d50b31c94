package catalog

import (
	"errors"
	"slices"
	"strings"
)

// pairs are the named cells of a JSON object or an XML item.
type pairs struct{ names, cells []string }

func (p *pairs) add(name, cell string) {
	p.names, p.cells = append(p.names, name), append(p.cells, cell)
}

func (p *pairs) set(name, cell string) {
	if i := slices.Index(p.names, name); i >= 0 {
		p.cells[i] = cell
		return
	}
	p.add(name, cell)
}

// binder makes records of objects, each of which has its own header.
type binder struct {
	*builder
	dialect *dialect
	layouts map[string]*layout
	// seen has every field that some object had.
	seen layout
}

// maxLayouts bounds the cache where every object has other keys.
const maxLayouts = 4096

func newBinder(b *builder, d *dialect) *binder {
	n := &binder{builder: b, dialect: d, layouts: map[string]*layout{}}
	for f := range fieldCount {
		n.seen.index[f] = -1
	}
	return n
}

func (n *binder) bind(at place, p pairs) (record, error) {
	if len(p.names) > maxColumns {
		return record{}, at.errorf("it has more than %d fields", maxColumns)
	}
	key := strings.Join(p.names, "\x00")
	l := n.layouts[key]
	if l == nil {
		var err error
		if l, err = n.newLayout(n.dialect, p.names); err != nil {
			return record{}, at.errorf("%w", err)
		}
		if len(n.layouts) == maxLayouts {
			clear(n.layouts)
		}
		n.layouts[key] = l
		if n.seen.header == nil {
			n.seen.header = l.header
		}
		for f, i := range l.index {
			n.seen.index[f] = max(n.seen.index[f], i)
		}
	}
	return record{l, at, p.cells}, nil
}

// lack is the error for a file in which no object had a field that is needed.
func (n *binder) lack() error {
	if lack := n.lacks(&n.seen); lack != "" && n.seen.header != nil {
		return errors.New(lack + " (the fields are " + listed(n.seen.header) + ")")
	}
	return nil
}

func (p *pairs) get(name string) string {
	if i := slices.Index(p.names, name); i >= 0 {
		return p.cells[i]
	}
	return ""
}
