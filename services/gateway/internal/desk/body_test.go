package desk

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/semaphore"
)

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestBodiesAreBoundedSinglyAndTogether(t *testing.T) {
	d := &Desk{bodies: semaphore.NewWeighted(bodyMemory)}
	read := func(size int64) (*Body, error) {
		body := d.Body(httptest.NewRequest(http.MethodPost, "/", io.LimitReader(endless{}, size)))
		_, err := io.Copy(io.Discard, body)
		return body, err
	}
	body, err := read(2 * maxBody)
	require.ErrorIs(t, err, errBodyTooLarge)
	require.NoError(t, body.Close())

	for range bodyMemory / maxBody {
		body, err = read(maxBody)
		require.NoError(t, err)
	}
	_, err = read(1 << 20)
	require.ErrorIs(t, err, errNoRoom)
	_, err = read(1 << 10)
	require.NoError(t, err, "a plain message still gets through")
	require.NoError(t, body.Close())
	_, err = read(1 << 20)
	require.NoError(t, err)
}

func TestAListIsChargedForWhatItDecodesTo(t *testing.T) {
	d := &Desk{bodies: semaphore.NewWeighted(bodyMemory)}
	decode := func(items int) (*Body, error) {
		body := d.Body(httptest.NewRequest(http.MethodPost, "/", strings.NewReader("["+strings.Repeat("{},", items)+"{}]")))
		return body, body.Decode(new([]struct{}), true)
	}
	body, err := decode(100_000)
	require.NoError(t, err)
	require.Greater(t, body.held, int64(10<<20))
	_, err = decode(400_000)
	require.ErrorIs(t, err, errBodyTooLarge)
}
