package desk

import (
	"net/http"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

const (
	// DefaultTurnsPerMinute is far above what a person types, and allows for several behind one address.
	DefaultTurnsPerMinute = 60
	requestsPerTurn       = 20
	// keyFactor is how much more a chat key may do than an anonymous client.
	keyFactor      = 10
	trackedClients = 100_000
)

// rates limits each client. Each gateway counts for itself.
type rates struct {
	turnsPerMinute int
	clients        *lru.Cache[string, *buckets]
}

type buckets struct{ requests, turns *rate.Limiter }

func newRates(turnsPerMinute int) *rates {
	if turnsPerMinute <= 0 {
		turnsPerMinute = DefaultTurnsPerMinute
	}
	clients, _ := lru.New[string, *buckets](trackedClients) // it fails only on a size below 1
	return &rates{turnsPerMinute: turnsPerMinute, clients: clients}
}

func (r *rates) of(caller Caller) *buckets {
	if known, ok := r.clients.Get(caller.client); ok {
		return known
	}
	turns := r.turnsPerMinute
	if caller.Key != nil {
		turns *= keyFactor
	}
	perMinute := func(n int) *rate.Limiter { return rate.NewLimiter(rate.Limit(n)/60, n) }
	fresh := &buckets{requests: perMinute(turns * requestsPerTurn), turns: perMinute(turns)}
	if known, ok, _ := r.clients.PeekOrAdd(caller.client, fresh); ok {
		return known
	}
	return fresh
}

func (r *rates) allowRequest(caller Caller) error { return take(r.of(caller).requests, "requests") }

func (r *rates) allowTurn(caller Caller) error {
	if caller.Operator {
		return nil
	}
	return take(r.of(caller).turns, "messages")
}

func take(bucket *rate.Limiter, what string) error {
	if bucket.Allow() {
		return nil
	}
	problem := Refuse(http.StatusTooManyRequests, "the limit is %d %s a minute", bucket.Burst(), what)
	problem.RetryAfter = time.Duration((1 - bucket.Tokens()) / float64(bucket.Limit()) * float64(time.Second))
	return problem
}
