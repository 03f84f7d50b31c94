package client

import (
	"fmt"
	"hash/crc32"

	"github.com/troupe/troupe/pkg/protocol"
)

// cursor is how far a follower has read a turn. It is also an event's id: with the length and
// checksum of the text shown, any gateway can work out what is missing from the final reply.
type cursor struct {
	turn, epoch, index int
	length             int
	checksum           uint32
}

const cursorFormat = "%d-%d-%d-%d-%x"

func (c cursor) String() string {
	return fmt.Sprintf(cursorFormat, c.turn, c.epoch, c.index, c.length, c.checksum)
}

// Beginning returns the event id that stands before all of a turn's events.
func Beginning(turn protocol.Turn) string { return cursor{turn: turn.Number}.String() }

func parseCursor(id string) (c cursor, err error) {
	_, err = fmt.Sscanf(id, cursorFormat, &c.turn, &c.epoch, &c.index, &c.length, &c.checksum)
	if err != nil || c.turn < 1 || c.epoch < 0 || c.index < 0 || c.length < 0 {
		return cursor{}, protocol.Errorf(protocol.Invalid, "Last-Event-ID: %.100q is not the id of an event", id)
	}
	return c, nil
}

func (c *cursor) show(text string) {
	c.length += len(text)
	c.checksum = crc32.Update(c.checksum, crc32.IEEETable, []byte(text))
}

func (c *cursor) reset() { c.length, c.checksum = 0, 0 }

// leadsTo reports whether the text shown is the beginning of reply.
func (c cursor) leadsTo(reply string) bool {
	return c.length <= len(reply) && crc32.ChecksumIEEE([]byte(reply[:c.length])) == c.checksum
}
