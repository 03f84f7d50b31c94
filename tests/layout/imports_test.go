// Package layout_test holds the rules on which packages may depend on which.
package layout_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const module = "github.com/troupe/troupe/"

// list maps each package to the import paths in one of `go list`'s fields, without the module's prefix.
func list(t *testing.T, field string) map[string][]string {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, "../../...").Output()
	require.NoError(t, err)
	packages := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "")) {
		fields := strings.Fields(line)
		packages[fields[0]] = fields[1:]
	}
	return packages
}

func service(path string) string {
	rest, ok := strings.CutPrefix(path, "services/")
	if !ok {
		return ""
	}
	name, _, _ := strings.Cut(rest, "/")
	return name
}

func TestNoServiceImportsAnother(t *testing.T) {
	services := 0
	for path, imports := range list(t, "Deps") { // not even by way of another package
		if own := service(path); own != "" {
			services++
			for _, imported := range imports {
				require.Contains(t, []string{"", own}, service(imported), "%s imports %s", path, imported)
			}
		}
	}
	require.Greater(t, services, 8)
}

func TestTheFoundationKnowsNothingOfShops(t *testing.T) {
	dependencies := list(t, "Deps")
	for _, path := range []string{"pkg/protocol", "pkg/agent", "pkg/graph", "pkg/llm", "pkg/client", "services/supervisor"} {
		require.NotEmpty(t, dependencies[path])
		require.NotContains(t, dependencies[path], "pkg/shop", path)
	}
}

func TestTheGraphEngineDoesNoIO(t *testing.T) {
	dependencies := list(t, "Deps")["pkg/graph"]
	require.NotEmpty(t, dependencies)
	require.False(t, slices.ContainsFunc(dependencies, func(path string) bool { return path == "net" || strings.Contains(path, "nats") }))
}

func TestTheModuleCanBeInstalled(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "mod", "edit", "-print", "../../go.mod").Output()
	require.NoError(t, err)
	require.NotContains(t, string(out), "=>", "go install refuses a module with replace directives")
}

func TestThePackagesThatUsersBuildOnImportNoService(t *testing.T) {
	packages := 0
	for path, dependencies := range list(t, "Deps") {
		if strings.HasPrefix(path, "pkg/") {
			packages++
			for _, imported := range dependencies {
				require.Empty(t, service(imported), "%s imports %s", path, imported)
			}
		}
	}
	require.Greater(t, packages, 6)
}

func TestNothingNeedsCgo(t *testing.T) {
	t.Setenv("CGO_ENABLED", "1") // or such files would be left out
	for path, files := range list(t, "CgoFiles") {
		require.Empty(t, files, path)
	}
}
