//go:build unix

package operations

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/internal/journal"
	"github.com/troupe/troupe/pkg/agent"
	"github.com/troupe/troupe/pkg/protocol"
)

const logSubject = "troupe.journal.log.c1"

var privateStreams = []string{"troupe-journal", "OBJ_troupe-records", "KV_troupe-secrets", "KV_troupe-keys"}

// withJournal returns a server whose journal holds one record, and a check that it still does.
func withJournal(t *testing.T) (server *natsServer, requireUntouched func()) {
	t.Helper()
	ctx, server := limited(t), startDeployedNATS(t)
	gateway := server.connect(t, app.Gateway)
	j, err := journal.Open(ctx, gateway)
	require.NoError(t, err)
	_, err = gateway.JetStream().Publish(ctx, logSubject, []byte("private"))
	require.NoError(t, err)
	large := protocol.AgentMessage{Kind: protocol.KindRecord, Conversation: "c1", Content: []byte(strings.Repeat("1", 1<<20))}
	_, err = gateway.Encode(ctx, large)
	require.NoError(t, err)
	for _, bucket := range []string{"secrets", "keys"} {
		_, err = gateway.KeyValue(ctx, jetstream.KeyValueConfig{Bucket: bucket})
		require.NoError(t, err)
	}
	return server, func() {
		t.Helper()
		// A write of our own queues behind any that got in.
		ack, err := gateway.JetStream().Publish(ctx, logSubject, nil)
		require.NoError(t, err)
		require.EqualValues(t, 2, ack.Sequence)
		info, err := j.Stream().Info(ctx)
		require.NoError(t, err)
		require.EqualValues(t, 2, info.State.Msgs)
		require.Zero(t, info.State.Consumers)
	}
}

func requireRefused(t *testing.T, conn *nats.Conn, subject string) {
	t.Helper()
	require.NoError(t, conn.Flush())
	require.ErrorContains(t, conn.LastError(), fmt.Sprintf("%q", subject))
}

func TestAgentsMayNotNameTheJournalOrAnotherRolesSubjects(t *testing.T) {
	t.Parallel()
	server, requireUntouched := withJournal(t)
	publish := []string{
		logSubject, "troupe.journal.in.c1.shop.-", "troupe.live.c1", "troupe.turn.replay.t1", "troupe.turn.cancel.t1",
		"troupe.team.shop.1", "troupe.agent.checkout", "$KV.troupe-secrets.k", "$KV.troupe-keys.k", "$O.troupe-records.C.k", "$KV.troupe-shop.k", "$KV.troupe-prompts.k",
		"$JS.ACK.troupe-journal.team-shop.1.1.1.1.1", "$SYS.REQ.SERVER.PING.CONNZ", "$JS.API.STREAM.LIST",
	}
	for _, stream := range privateStreams {
		for _, call := range []string{
			"STREAM.CREATE.%s", "STREAM.UPDATE.%s", "STREAM.DELETE.%s", "STREAM.PURGE.%s", "STREAM.SNAPSHOT.%s",
			"STREAM.RESTORE.%s", "STREAM.MSG.GET.%s", "STREAM.MSG.DELETE.%s", "DIRECT.GET.%s", "DIRECT.GET.%s.any",
			"CONSUMER.CREATE.%s", "CONSUMER.CREATE.%s.c", "CONSUMER.DURABLE.CREATE.%s.c", "CONSUMER.MSG.NEXT.%s.team-shop",
		} {
			publish = append(publish, "$JS.API."+fmt.Sprintf(call, stream))
		}
	}
	subscribe := []string{
		">", "troupe.>", "troupe.journal.>", "troupe.live.*", "troupe.turn.>", "troupe.team.>", "troupe.agent.supervisor",
		"_INBOX.>", "_INBOX.gateway.>", "_INBOX.supervisor.>", "_R_.>", "$KV.>", "$JS.>",
	}
	for _, role := range agentRoles() {
		conn := server.connect(t, role).Conn()
		for _, subject := range publish {
			require.NoError(t, conn.Publish(subject, nil))
			requireRefused(t, conn, subject)
		}
		others := subscribe
		for _, other := range agentRoles() {
			if other != role {
				others = append(others, "_INBOX."+other+".>", "troupe.agent."+other)
			}
		}
		for _, subject := range others {
			_, err := conn.SubscribeSync(subject)
			require.NoError(t, err)
			requireRefused(t, conn, subject)
		}
	}
	requireUntouched()
}

func TestTheWorkersWildcardDoesNotHearBuiltInAgents(t *testing.T) {
	t.Parallel()
	server := startDeployedNATS(t)
	worker, supervisor := server.connect(t, "worker").Conn(), server.connect(t, app.Supervisor).Conn()
	heard, err := worker.SubscribeSync("troupe.agent.>")
	require.NoError(t, err)
	require.NoError(t, worker.Flush())
	for _, name := range []string{"plan", "synth.copy", "checkout", "support-triage"} {
		require.NoError(t, supervisor.Publish("troupe.agent."+name, nil))
	}
	first, err := heard.NextMsg(patience)
	require.NoError(t, err)
	require.Equal(t, "troupe.agent.support-triage", first.Subject)
}

// accountAdmin may do all that can be done in the agents' account, so it stands for an agent that
// has found a way round its subject permissions.
func accountAdmin(t *testing.T, server *natsServer) (*nats.Conn, jetstream.JetStream) {
	t.Helper()
	conn, err := nats.Connect(server.ClientURL(), nats.UserInfo("agents-admin", password("admin")))
	require.NoError(t, err)
	t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	require.NoError(t, err)
	return conn, js
}

func TestTheJournalDoesNotExistInTheAgentsAccount(t *testing.T) {
	t.Parallel()
	server, requireUntouched := withJournal(t)
	conn, js := accountAdmin(t, server)
	for _, name := range privateStreams {
		_, err := js.Stream(limited(t), name)
		require.ErrorIs(t, err, jetstream.ErrStreamNotFound, "a stream that cannot be found cannot be a source or a mirror")
	}
	_, err := conn.Request(logSubject, nil, patience)
	require.ErrorIs(t, err, nats.ErrNoResponders)

	heard, err := conn.SubscribeSync(">")
	require.NoError(t, err)
	require.NoError(t, conn.Flush())
	requireUntouched()
	supervisor := server.connect(t, app.Supervisor).Conn()
	for _, subject := range []string{
		"troupe.live.c1", "troupe.turn.replay.t1", "troupe.team.shop.1", "$O.troupe-records.C.k", "$KV.troupe-secrets.k",
		"$KV.troupe-keys.k", "troupe.agent.plan",
	} {
		require.NoError(t, supervisor.Publish(subject, nil))
	}
	for {
		msg, err := heard.NextMsg(patience)
		require.NoError(t, err)
		if msg.Subject == "troupe.agent.plan" {
			break
		}
		require.NotRegexp(t, `^(troupe|_INBOX|\$O|\$KV)\.`, msg.Subject)
	}
}

func TestReplyAndDeliverySubjectsStayInTheAgentsAccount(t *testing.T) {
	t.Parallel()
	server, requireUntouched := withJournal(t)
	ctx, plan := limited(t), server.connect(t, "plan")
	witness, _ := accountAdmin(t, server)
	landed, err := witness.SubscribeSync(logSubject)
	require.NoError(t, err)
	require.NoError(t, witness.Flush())
	requireLanded := func(route string) {
		_, err := landed.NextMsg(patience)
		require.NoError(t, err, route)
	}

	require.NoError(t, plan.Conn().PublishRequest("$JS.API.INFO", logSubject, nil))
	requireLanded("the answer of the JetStream API")

	supervisor := server.connect(t, app.Supervisor)
	tasks, err := plan.Conn().SubscribeSync("troupe.agent.plan")
	require.NoError(t, err)
	require.NoError(t, plan.Conn().Flush())
	calling, giveUp := context.WithCancel(ctx)
	defer giveUp()
	go func() { _, _ = agent.Call(calling, supervisor, agent.Define[string, string]("plan"), "") }()
	task, err := tasks.NextMsg(patience)
	require.NoError(t, err)
	require.NoError(t, plan.Conn().PublishRequest(task.Reply+"-stray", logSubject, nil))
	requireLanded("the supervisor's answer to a heartbeat that it does not expect")

	_, err = plan.PutFile(ctx, "transit", "text/plain", []byte("a record"))
	require.NoError(t, err)
	_, err = plan.JetStream().CreatePushConsumer(ctx, "OBJ_troupe-transit", jetstream.ConsumerConfig{Name: "c", DeliverSubject: logSubject})
	require.NoError(t, err)
	requireLanded("a consumer's delivery")
	requireUntouched()
}

func TestNobodyConnectsWithoutAPassword(t *testing.T) {
	t.Parallel()
	url := startDeployedNATS(t).ClientURL()
	for _, option := range []nats.Option{nats.Name("nobody"), nats.UserInfo(app.Gateway, ""), nats.UserInfo(app.Gateway, password("plan"))} {
		_, err := nats.Connect(url, option)
		require.ErrorIs(t, err, nats.ErrAuthorization)
	}
}
