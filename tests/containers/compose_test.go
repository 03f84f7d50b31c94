//go:build unix && integration

package containers

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/app"
	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/shopdata"
)

func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	require.NoError(t, err, "%s\n%s%s", cmd, out, &complaints)
	return strings.TrimSpace(string(out))
}

func docker(t *testing.T, args ...string) string {
	t.Helper()
	return output(t, exec.CommandContext(limited(t), "docker", args...))
}

// project is a copy of the deploy folder, under a name of its own.
type project struct {
	t     *testing.T
	dir   string
	files []string
}

func newProject(t *testing.T, files ...string) project {
	t.Helper()
	p := project{t, t.TempDir(), append([]string{"compose.yaml"}, files...)}
	require.NoError(t, os.CopyFS(p.dir, os.DirFS(deployDir)))
	require.NoError(t, os.RemoveAll(filepath.Join(p.dir, ".env")))
	return p
}

func (p project) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(limited(p.t), "docker", append([]string{"compose"}, args...)...)
	cmd.Dir = p.dir
	cmd.Env = append(os.Environ(),
		"COMPOSE_PROJECT_NAME="+strings.ToLower(p.t.Name())+runID, "COMPOSE_FILE="+strings.Join(p.files, ":"),
		"TROUPE_APP_IMAGE="+troupeImage, "TROUPE_NATS_IMAGE="+natsImage, "GATEWAY_PORT=0", "JAEGER_PORT=0",
		"TROUPE_MODEL=", "TROUPE_FAST_MODEL=", "TROUPE_VISION_MODEL=", "TROUPE_CHECK_MODEL=", "TROUPE_EMBEDDING_MODEL=", "TROUPE_ADMIN_TOKEN="+secret)
	return cmd
}

func (p project) compose(args ...string) string {
	p.t.Helper()
	return output(p.t, p.command(args...))
}

func (p project) init() { output(p.t, exec.Command(filepath.Join(p.dir, "init.sh"))) }

func (p project) up(args ...string) api.Client {
	p.t.Helper()
	p.compose(append([]string{"up", "--no-build", "--wait"}, args...)...)
	return api.Client{Server: "http://" + p.compose("port", "gateway", "8080"), Token: secret}
}

func deploy(t *testing.T, files ...string) project {
	t.Helper()
	if !pulls {
		files = append(files, "compose.lean.yaml")
	}
	p := newProject(t, files...)
	p.init()
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(p.compose("logs", "--tail", "15"))
		}
		// Docker at times counts a removed container as still on its network, and keeps the network.
		if out, err := p.command("down", "--volumes", "--timeout", "0").CombinedOutput(); err != nil {
			t.Logf("cleaning up: %v\n%s", err, out)
		}
	})
	return p
}

func TestComposeRefusesToStartWithoutSecretsAndKeepsThoseItHas(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	out, err := p.command("config").CombinedOutput()
	require.Error(t, err)
	require.Contains(t, string(out), "run deploy/init.sh")

	p.init()
	first := p.compose("config")
	p.init()
	require.Equal(t, first, p.compose("config"))
	info, err := os.Stat(filepath.Join(p.dir, ".env"))
	require.NoError(t, err)
	require.EqualValues(t, 0o600, info.Mode().Perm())
}

func TestComposePublishesTwoLoopbackPortsAndGivesAgentsNoOtherRolesSecret(t *testing.T) {
	t.Parallel()
	p := newProject(t, "compose.cluster.yaml")
	p.init()
	var config struct {
		Services map[string]struct {
			Environment map[string]string
			Ports       []struct {
				HostIP string `json:"host_ip"`
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(p.compose("config", "--format", "json")), &config))
	published := map[string]string{}
	for name, service := range config.Services {
		for _, port := range service.Ports {
			published[name] += port.HostIP
		}
	}
	require.Equal(t, map[string]string{"gateway": "127.0.0.1", "jaeger": "127.0.0.1"}, published)

	passwords := map[string]bool{}
	for _, role := range app.Roles() {
		env := config.Services[role].Environment
		require.Equal(t, role, env["NATS_USER"])
		require.Equal(t, "3", env["TROUPE_REPLICAS"])
		require.Equal(t, role == app.Gateway, env["TROUPE_ADMIN_TOKEN"] == secret, role)
		passwords[env["NATS_PASSWORD"]] = true
	}
	require.Len(t, passwords, len(app.Roles()))
}

func TestComposeScalesSurvivesAKillAndKeepsARealShop(t *testing.T) {
	t.Parallel()
	p := deploy(t)
	gateway := p.up("--scale", "search=3")
	first := requireWholeAnswer(t, gateway, "")
	if pulls {
		p.requireTraced(first)
	}
	for _, service := range append(app.Roles(), "nats") {
		id := strings.Fields(p.compose("ps", "--quiet", service))[0]
		require.Equal(t, "65532:65532 healthy", docker(t, "inspect", "--format", "{{.Config.User}} {{.State.Health.Status}}", id), service)
	}

	copies := strings.Fields(p.compose("ps", "--quiet", "search"))
	require.Len(t, copies, 3)
	for _, id := range copies[:2] {
		docker(t, "kill", id)
		requireWholeAnswer(t, gateway, first.ConversationID)
	}

	own := shopdata.Files{Catalogs: []shopdata.File{{Name: "own.csv", Data: []byte("sku,title,price\nK1,Copper Kettle,30.00\n")}}}
	_, err := gateway.Load(limited(t), own, catalog.Options{Currency: "USD"}, func(string) {})
	require.NoError(t, err)
	running := strings.Fields(p.compose("ps", "--quiet", "gateway", "supervisor", "search"))
	p.compose("stop")
	require.Equal(t, "0\n0\n0", docker(t, append([]string{"wait"}, running...)...), "services drain and exit by themselves")
	p.compose("rm", "--force")

	gateway = p.up()
	awaitTurns(t, gateway, first.ConversationID, 3)
	var found struct{ Products []struct{ Title string } }
	require.NoError(t, gateway.Do(limited(t), "GET", "/v1/products?q=kettle", nil, &found))
	require.Equal(t, []struct{ Title string }{{"Copper Kettle"}}, found.Products)
}

func (p project) requireTraced(turn api.Turn) {
	jaeger := api.Client{Server: "http://" + p.compose("port", "jaeger", "16686")}
	eventually(p.t, func(c *assert.CollectT) {
		var trace json.RawMessage
		require.NoError(c, jaeger.Do(p.t.Context(), "GET", "/api/traces/"+turn.TraceID, nil, &trace))
		for _, role := range []string{app.Gateway, app.Supervisor, "search", "synth"} {
			require.Contains(c, string(trace), "troupe-"+role)
		}
	})
}

func TestComposeClusterSurvivesTheLossOfTheJournalsLeader(t *testing.T) {
	t.Parallel()
	p := deploy(t, "compose.cluster.yaml")
	gateway := p.up()
	first := requireWholeAnswer(t, gateway, "")
	p.compose("kill", p.journalLeader())

	awaitTurns(t, gateway, first.ConversationID, 1)
	eventually(t, func(c *assert.CollectT) {
		require.NoError(c, gateway.Do(t.Context(), "GET", "/v1/products?q=boots", nil, nil))
	})
	requireWholeAnswer(t, gateway, first.ConversationID)
}

// journalLeader reads, from the servers' logs, the node that was last elected to lead the journal.
func (p project) journalLeader() string {
	p.t.Helper()
	var leader, latest string
	for _, node := range []string{"nats", "nats-2", "nats-3"} {
		for line := range strings.Lines(p.compose("logs", "--no-log-prefix", "--timestamps", node)) {
			if strings.Contains(line, "new stream leader for 'CORE > troupe-journal'") && line > latest {
				leader, latest = node, line
			}
		}
	}
	require.NotEmpty(p.t, leader)
	return leader
}
