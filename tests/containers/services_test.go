//go:build unix && integration

package containers

import (
	"crypto/rand"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/testcontainers/testcontainers-go"
	"github.com/testcontainers/testcontainers-go/network"
	"github.com/testcontainers/testcontainers-go/wait"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/app"
)

var (
	secret    = "s" + rand.Text()
	whenReady = testcontainers.WithWaitStrategyAndDeadline(patience, wait.ForHTTP("/readyz").WithPort("8080/tcp").WithStartupTimeout(patience))
	served    = testcontainers.WithExposedPorts("8080/tcp")
)

func start(t *testing.T, image string, options ...testcontainers.ContainerCustomizer) testcontainers.Container {
	t.Helper()
	container, err := testcontainers.Run(limited(t), image, options...)
	testcontainers.CleanupContainer(t, container, testcontainers.StopTimeout(0))
	require.NoError(t, err)
	return container
}

func kill(t *testing.T, container testcontainers.Container) {
	t.Helper()
	docker(t, "kill", container.GetContainerID())
	docker(t, "wait", container.GetContainerID())
}

func clientOf(t *testing.T, gateway testcontainers.Container) api.Client {
	t.Helper()
	address, err := gateway.PortEndpoint(limited(t), "8080/tcp", "http")
	require.NoError(t, err)
	return api.Client{Server: address}
}

// startServices runs NATS with the deployed configuration, and each role of the shop in a container of its own.
func startServices(t *testing.T) map[string]testcontainers.Container {
	t.Helper()
	net, err := network.New(limited(t))
	require.NoError(t, err)
	testcontainers.CleanupNetwork(t, net)
	passwords := map[string]string{"ADMIN_PASSWORD": secret}
	for _, role := range app.Roles() {
		passwords[strings.ToUpper(role)+"_PASSWORD"] = secret
	}
	var files []testcontainers.ContainerFile
	for _, name := range []string{"/server.conf", "/agents.conf"} {
		files = append(files, testcontainers.ContainerFile{HostFilePath: deployDir + "/nats" + name, ContainerFilePath: name, FileMode: 0o644})
	}
	all := map[string]testcontainers.Container{"nats": start(t, natsImage, network.WithNetwork([]string{"nats"}, net),
		testcontainers.WithEnv(passwords), testcontainers.WithFiles(files...), testcontainers.WithCmd("--config", "/server.conf"))}
	as := func(role string) testcontainers.ContainerCustomizer {
		return testcontainers.WithEnv(map[string]string{"NATS_URL": "nats://nats:4222", "NATS_USER": role, "NATS_PASSWORD": secret})
	}
	joined := network.WithNetwork(nil, net)
	all[app.Gateway] = start(t, troupeImage, joined, as(app.Gateway), testcontainers.WithCmd("run", app.Gateway), served, whenReady)
	docker(t, "exec", all[app.Gateway].GetContainerID(), "/troupe", "load", "--demo")
	for _, role := range app.ShopRoles() {
		all[role] = start(t, troupeImage, joined, as(role), testcontainers.WithCmd("run", role), served, whenReady)
	}
	return all
}

func TestAnAcceptedTurnOutlivesItsSupervisorItsGatewayAndNATS(t *testing.T) {
	t.Parallel()
	all := startServices(t)
	gateway := clientOf(t, all[app.Gateway])
	first := requireWholeAnswer(t, gateway, "")

	kill(t, all[app.Supervisor])
	body := `{"message": "` + blended + `", "conversation_id": "` + first.ConversationID + `"}`
	request, err := http.NewRequestWithContext(limited(t), "POST", gateway.Server+"/v1/chat", strings.NewReader(body))
	require.NoError(t, err)
	request.Header = http.Header{"Content-Type": {"application/json"}, "Prefer": {"respond-async"}}
	response, err := (&http.Client{Timeout: time.Minute}).Do(request)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	require.Equal(t, http.StatusAccepted, response.StatusCode)
	kill(t, all[app.Gateway])
	kill(t, all["nats"])

	for _, name := range []string{"nats", app.Gateway, app.Supervisor} {
		require.NoError(t, all[name].Start(limited(t)))
	}
	turns := awaitTurns(t, clientOf(t, all[app.Gateway]), first.ConversationID, 2)
	require.Equal(t, first.Reply, turns[0].Reply)
	requireWhole(t, turns[1])
}

func TestTheImageAloneServesTheDemoShopAndKeepsItsData(t *testing.T) {
	t.Parallel()
	troupe := start(t, troupeImage, served, whenReady)
	first := requireWholeAnswer(t, clientOf(t, troupe), "")
	kill(t, troupe)
	require.NoError(t, troupe.Start(limited(t)))
	requireWholeAnswer(t, clientOf(t, troupe), first.ConversationID)
}
