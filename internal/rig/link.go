//go:build unix

package rig

import (
	"net"
	"sync"
)

// Link is a TCP proxy that stands for a network path.
type Link struct {
	listener net.Listener
	target   string

	mu      sync.Mutex
	changed *sync.Cond
	cut     bool
	closed  bool
	open    map[net.Conn]struct{}
}

// newLink forwards to target. With no target, it hangs up on whoever connects.
func newLink(target string) (*Link, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	l := &Link{listener: listener, target: target, open: map[net.Conn]struct{}{}}
	l.changed = sync.NewCond(&l.mu)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go l.serve(conn)
		}
	}()
	return l, nil
}

func (l *Link) addr() string { return l.listener.Addr().String() }

// Cut silences the link, as a pulled cable would: neither end is told, and what they send is held.
func (l *Link) Cut() { l.change(func() { l.cut = true }) }

// Heal ends a cut. What was held is delivered late.
func (l *Link) Heal() { l.change(func() { l.cut = false }) }

// Reset closes the link's connections, and what was held is lost.
func (l *Link) Reset() {
	l.change(func() {
		for conn := range l.open {
			conn.Close()
		}
		clear(l.open)
	})
}

func (l *Link) close() {
	l.listener.Close()
	l.change(func() { l.closed = true })
	l.Reset()
}

func (l *Link) change(apply func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	apply()
	l.changed.Broadcast()
}

// passes waits out a cut, and reports whether the connection is still open.
func (l *Link) passes(conn net.Conn) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for {
		if _, open := l.open[conn]; !open || l.closed {
			return false
		}
		if !l.cut {
			return true
		}
		l.changed.Wait()
	}
}

func (l *Link) serve(near net.Conn) {
	defer near.Close()
	l.change(func() { l.open[near] = struct{}{} })
	defer l.change(func() { delete(l.open, near) })
	if l.target == "" || !l.passes(near) {
		return
	}
	far, err := net.Dial("tcp", l.target)
	if err != nil {
		return
	}
	var both sync.WaitGroup
	both.Go(func() { l.pump(near, near, far) })
	l.pump(near, far, near)
	both.Wait()
}

// pump copies one way. Even the news that one end has closed waits for a cut to end.
func (l *Link) pump(near, from, to net.Conn) {
	defer to.Close()
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if !l.passes(near) || err != nil {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}
