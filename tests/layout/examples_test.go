package layout_test

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEachPublicPackageHasAnExampleWithCheckedOutput(t *testing.T) {
	public, packages := regexp.MustCompile(`^(pkg/|services/[^/]+$|teams\b)`), 0
	for path, names := range list(t, "XTestGoFiles") {
		if !public.MatchString(path) {
			continue
		}
		packages++
		var files []*ast.File
		for _, name := range names {
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("../..", path, name), nil, parser.ParseComments)
			require.NoError(t, err)
			files = append(files, file)
		}
		assert.True(t, slices.ContainsFunc(doc.Examples(files...), func(e *doc.Example) bool { return e.Output != "" }), path)
	}
	require.Greater(t, packages, 15)
}
