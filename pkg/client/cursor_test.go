package client

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzCursor(f *testing.F) {
	f.Add("1-2-3-4-ff", "reply")
	f.Add("1-0-0-0-0-end", "")
	f.Add("1-1-1--5-0", "reply")
	f.Fuzz(func(t *testing.T, id, reply string) {
		c, err := parseCursor(id)
		if err != nil {
			return
		}
		again, err := parseCursor(c.String())
		require.NoError(t, err)
		require.Equal(t, c, again)
		require.False(t, c.leadsTo(reply) && c.length > len(reply))
	})
}
