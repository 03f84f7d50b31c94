//go:build unix

package process

import (
	"cmp"
	"context"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
	"github.com/troupe/troupe/pkg/agent"
)

func TestMessagesAreAcceptedOnceWhileTheJournalChangesLeader(t *testing.T) {
	t.Parallel()
	const shoppers, elections = 3, 3
	d := layOut(t, nil, rig.Config{Nodes: 3})
	require.NoError(t, rig.Start(d.ctx, d.NATS...))
	gateway := d.start("gateway")
	bus, err := d.Connect()
	require.NoError(t, err)
	defer bus.Close()

	// A key makes the gateway read the journal before it writes.
	var sent atomic.Int32
	var settled atomic.Bool
	var crowd errgroup.Group
	for range shoppers {
		crowd.Go(func() (err error) {
			for err == nil && !settled.Load() {
				m := tent(0)
				m.Key = strconv.Itoa(int(sent.Add(1)))
				_, err = gateway.Submit(d.ctx, m)
			}
			return err
		})
	}
	for range elections {
		d.changeLeader(bus)
	}
	settled.Store(true)

	require.NoError(t, crowd.Wait())
	require.Len(t, d.records(), int(sent.Load()))
}

func TestGatewaysRacingOnAClusterGiveEachMessageItsOwnTurn(t *testing.T) {
	t.Parallel()
	const conversations, rivals = 12, 6
	d := layOut(t, nil, rig.Config{Nodes: 3})
	require.NoError(t, rig.Start(d.ctx, d.NATS...))
	d.start("gateway")
	d.start("gateway")

	ids := make([]string, conversations)
	for c := range ids {
		ids[c] = d.submit(d.gateway(c), tent(0)).Turn.ConversationID
	}
	accepted := make([]api.Turn, conversations*rivals)
	var crowd errgroup.Group
	for i := range accepted {
		crowd.Go(func() (err error) {
			m := tent(1 + i)
			m.ConversationID = ids[i/rivals]
			accepted[i], err = d.gateway(i).Submit(d.ctx, m)
			return err
		})
	}
	require.NoError(t, crowd.Wait())

	require.Len(t, d.records(), conversations*(1+rivals))
	for c, id := range ids {
		stored := map[string]string{}
		for _, turn := range d.turns(d.gateway(c), id) {
			stored[turn.TurnID] = turn.Message
		}
		require.Len(t, stored, 1+rivals)
		for i := c * rivals; i < (c+1)*rivals; i++ {
			require.Equal(t, tent(1+i).Message, stored[accepted[i].TurnID])
		}
	}
}

func TestALoadWaitsForAClusterThatIsStillForming(t *testing.T) {
	t.Parallel()
	d := layOut(t, nil, rig.Config{Nodes: 3})
	require.NoError(t, d.NATS[0].Start())
	var bus *agent.Bus
	require.Eventually(t, func() bool {
		bus, _ = d.Connect() // it fails until the server listens
		return bus != nil
	}, testLimit, 20*time.Millisecond)
	defer bus.Close()
	requests, err := bus.Conn().SubscribeSync("$JS.API.STREAM.>")
	require.NoError(t, err)
	require.NoError(t, bus.Conn().Flush())

	loaded := make(chan error, 1)
	go func() { loaded <- d.Load(d.ctx, "--demo") }()
	_, err = requests.NextMsgWithContext(d.ctx) // which a server on its own cannot grant
	require.NoError(t, err)
	require.NoError(t, rig.Start(d.ctx, d.NATS[1:]...))
	require.NoError(t, <-loaded)
}

// changeLeader asks the journal's leader to step down, and waits until another leads.
func (d *deployment) changeLeader(bus *agent.Bus) {
	name := bus.Name("journal")
	leader := func() string {
		ctx, cancel := context.WithTimeout(d.ctx, time.Second)
		defer cancel()
		stream, err := bus.JetStream().Stream(ctx, name)
		if err != nil {
			return ""
		}
		return stream.CachedInfo().Cluster.Leader
	}
	var first string
	require.Eventually(d.t, func() bool {
		now := leader()
		if first = cmp.Or(first, now); now != "" && now == first {
			_, _ = bus.Conn().Request("$JS.API.STREAM.LEADER.STEPDOWN."+name, nil, time.Second) // asked again if it has no effect
		}
		return now != "" && now != first
	}, testLimit, 100*time.Millisecond)
}
