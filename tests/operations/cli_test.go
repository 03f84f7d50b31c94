//go:build unix && integration

package operations

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/app"
)

// cli runs the nats program as the administrator of an account.
func (s *natsServer) cli(t *testing.T, account string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(limited(t), "nats", args...)
	cmd.Env = []string{"HOME=" + t.TempDir(), "NATS_URL=" + s.ClientURL(), "NATS_USER=" + account + "-admin", "NATS_PASSWORD=" + password("admin")}
	return run(t, cmd)
}

func TestCLIBacksUpARunningDeploymentAndRestoresIt(t *testing.T) {
	t.Parallel()
	old, restored, backup := startDeployedNATS(t), startDeployedNATS(t), t.TempDir()
	_, gateway := old.startRoles(t)
	h := makeHistory(t, gateway)

	for _, account := range []string{"core", "agents"} {
		old.cli(t, account, "backup", "account", "--force", filepath.Join(backup, account))
		restored.cli(t, account, "backup", "restore", "account", filepath.Join(backup, account))
	}

	_, gateway = restored.startRoles(t)
	h.requireRestored(t, gateway)
}

func TestCLIListsTheAgents(t *testing.T) {
	t.Parallel()
	server := startDeployedNATS(t)
	server.startRoles(t)
	listed := server.cli(t, "core", "micro", "ls")
	for _, role := range app.ShopRoles() {
		require.Contains(t, listed, "troupe-"+role)
	}
}
