package agent

import "time"

// settleAfterPause is long enough to read what piled up while the process stood still.
const settleAfterPause = 200 * time.Millisecond

// pulse notices that the process was frozen. The requests that it then finds waiting have been
// given to other copies, and may be done and recorded already.
type pulse struct{ last, resumed time.Time }

// feel must be called more often than silenceLimit. It reports whether a freeze has only just ended.
func (p *pulse) feel(now time.Time) (justResumed bool) {
	if !p.last.IsZero() && now.Sub(p.last) >= silenceLimit {
		p.resumed = now
	}
	p.last = now
	return now.Sub(p.resumed) < settleAfterPause
}
