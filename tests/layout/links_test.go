package layout_test

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const root = "../.."

// manual maps the path of each page to its text.
func manual(t *testing.T) map[string]string {
	paths, err := filepath.Glob(root + "/docs/*.md")
	require.NoError(t, err)
	pages := map[string]string{}
	for _, path := range append(paths, root+"/README.md", root+"/CONTRIBUTING.md", root+"/CHANGELOG.md") {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		pages[filepath.Clean(path)] = string(text)
	}
	return pages
}

// anchors returns the names that GitHub gives a page's headings.
func anchors(text string) (names []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ToLower(strings.ReplaceAll(punctuation.ReplaceAllString(heading[1], ""), " ", "-")))
	}
	return names
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	pages := manual(t)
	for path := range pages {
		if filepath.Base(filepath.Dir(path)) == "docs" {
			assert.True(t, strings.Contains(pages[filepath.Join(root, "README.md")], "(docs/"+filepath.Base(path)+")"), path)
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, link := manual(t), regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	for path, text := range pages {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(match[1], filepath.Base(path)))
			_, err := os.Stat(target)
			assert.NoError(t, err, path)
			if match[2] != "" {
				assert.Contains(t, anchors(pages[target]), match[2], "%s links to %s", path, target)
			}
		}
	}
}

func TestThePackagesAndScriptsThatTheManualNamesExist(t *testing.T) {
	named := regexp.MustCompile("[ `\n]((?:\\./(?:cmd|internal|pkg|services|tests|evals|sdk)|\\.ci)/[\\w/-]+)")
	found := 0
	for path, text := range manual(t) {
		for _, match := range named.FindAllStringSubmatch(text, -1) {
			_, err := os.Stat(filepath.Join(root, match[1]))
			assert.NoError(t, err, path)
			found++
		}
	}
	require.Greater(t, found, 10)
}
