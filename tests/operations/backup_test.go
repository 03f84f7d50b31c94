//go:build unix

package operations

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/api"
	"github.com/troupe/troupe/internal/rig"
)

// history is what a deployment held when it was backed up.
type history struct {
	kept   []api.Turn
	erased string
	key    string
}

// makeHistory erases a conversation in the middle of another, which leaves gaps in the journal's
// sequences that a restore has to keep.
func makeHistory(t *testing.T, gateway api.Client) history {
	t.Helper()
	ctx := limited(t)
	loadKettleShop(t, gateway)
	kept := ask(t, gateway, api.Chat{Message: "a kettle"}).ConversationID
	erased := ask(t, gateway, api.Chat{Message: "a copper kettle"}).ConversationID
	ask(t, gateway, api.Chat{Message: "a kettle like this", ConversationID: kept, Images: []string{photo(t)}})
	require.NoError(t, gateway.Do(ctx, "DELETE", "/v1/conversations/"+erased, nil, nil))
	var made struct{ Key string }
	require.NoError(t, gateway.Do(ctx, "POST", "/v1/keys", map[string]any{"name": "till", "teams": []string{"shop"}}, &made))
	return history{kept: turnsOf(t, gateway, kept), erased: erased, key: made.Key}
}

func (h history) requireRestored(t *testing.T, gateway api.Client) {
	t.Helper()
	kept := h.kept[0].ConversationID
	require.Equal(t, h.kept, turnsOf(t, gateway, kept))
	require.ErrorContains(t, gateway.Do(limited(t), "GET", "/v1/conversations/"+h.erased, nil, nil), "no such conversation")

	require.NotEmpty(t, h.key)
	next := ask(t, api.Client{Server: gateway.Server, Token: h.key}, api.Chat{Message: "a kettle under $40", ConversationID: kept})
	require.Len(t, next.Products, 1)
	require.Equal(t, "Copper Kettle", next.Products[0].Title)
	require.Len(t, turnsOf(t, gateway, kept), len(h.kept)+1)
}

func run(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s\n%s", cmd, out)
	return string(out)
}

func TestAnArchiveOfTheDataFolderRestoresEverything(t *testing.T) {
	t.Parallel()
	serve := func(data string) *rig.Process {
		troupe, err := rig.ForTest(t, rig.Config{Binaries: binaries}).Serve("--data", data)
		require.NoError(t, err)
		require.NoError(t, rig.Start(limited(t), troupe))
		return troupe
	}
	folder := t.TempDir()
	before := serve(filepath.Join(folder, "troupe-data"))
	h := makeHistory(t, before.Client())
	require.NoError(t, before.Stop(limited(t)))

	manual, err := os.ReadFile("../../docs/operations.md")
	require.NoError(t, err)
	steps := regexp.MustCompile("(?s)```sh\n(tar .*?)troupe serve --data (\\S+)").FindStringSubmatch(string(manual))
	script := exec.CommandContext(limited(t), "sh", "-ec", steps[1])
	script.Dir = folder
	run(t, script)

	h.requireRestored(t, serve(filepath.Join(folder, steps[2])).Client())
}
