// Package client starts and follows turns over the bus. It is what Troupe's gateway is built on,
// and checks no permissions: whoever can reach the bus may do all that it offers.
//
// Errors are *protocol.Error.
package client

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/internal/roster"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
)

// Client talks to a deployment's teams. It is safe for concurrent use.
type Client struct {
	bus      *agent.Bus
	journal  *journal.Journal
	roster   *roster.Roster
	expected []protocol.TeamInfo
	salt     atomic.Pointer[[]byte]
	feeds    atomic.Int64 // that are open
}

// Open returns a client. Messages for the expected teams are accepted even before any supervisor
// has announced them, and wait for one.
func Open(ctx context.Context, bus *agent.Bus, expected ...protocol.TeamInfo) (*Client, error) {
	j, err := journal.Open(ctx, bus)
	if err != nil {
		return nil, err
	}
	teams, err := roster.Open(ctx, bus)
	if err != nil {
		return nil, err
	}
	return &Client{bus: bus, journal: j, roster: teams, expected: expected}, nil
}

// Close releases the client. The bus stays open.
func (c *Client) Close() { c.roster.Close() }

// Teams lists the teams that accept messages.
func (c *Client) Teams() []protocol.TeamInfo {
	teams := c.roster.All()
	for _, team := range c.expected {
		if !slices.ContainsFunc(teams, func(t protocol.TeamInfo) bool { return t.Name == team.Name }) {
			teams = append(teams, team)
		}
	}
	return teams
}

// Team describes one team, or is NotFound.
func (c *Client) Team(ctx context.Context, name string) (protocol.TeamInfo, error) {
	if team, ok := c.roster.Find(ctx, name); ok {
		return team, nil
	}
	for _, team := range c.expected {
		if team.Name == name {
			return team, nil
		}
	}
	return protocol.TeamInfo{}, protocol.Errorf(protocol.NotFound, "team: there is none named %.100q", name)
}

// Backlog counts a team's inputs that have not been dealt with yet. It asks NATS each time.
func (c *Client) Backlog(ctx context.Context, team string) (int, error) {
	consumer, err := c.journal.Stream().Consumer(ctx, journal.ConsumerName(team))
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		return 0, nil
	} else if err != nil {
		return 0, protocol.Errorf(protocol.Unavailable, "read the backlog: %w", err)
	}
	info := consumer.CachedInfo()
	return int(info.NumPending) + info.NumAckPending, nil
}
