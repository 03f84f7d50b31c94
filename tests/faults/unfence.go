//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/troupe/troupe/internal/rig"
)

// fences are what keeps a replaced supervisor from writing: the sequence that each append
// expects, and its own notice that its hold has run out.
var fences = []struct{ file, pattern, replacement string }{
	{"internal/journal/append.go", `jetstream\.(ExpectedLastSubjSeq\w*Header)`, `"Ignored-$1"`},
	{"services/supervisor/holds.go", `>= holdPeriod \{`, `>= time.Hour {`},
}

// unfence returns the flags of a build without the fences. The checkout is left as it is.
func unfence(dir string) ([]string, error) {
	root, err := rig.Root()
	if err != nil {
		return nil, err
	}
	replace := map[string]string{}
	for _, fence := range fences {
		original, changed := filepath.Join(root, fence.file), filepath.Join(dir, filepath.Base(fence.file))
		source, err := os.ReadFile(original)
		if err != nil {
			return nil, err
		}
		pattern := regexp.MustCompile(fence.pattern)
		if !pattern.Match(source) {
			return nil, fmt.Errorf("%s no longer holds %s: update the list of fences", fence.file, fence.pattern)
		}
		if err := os.WriteFile(changed, pattern.ReplaceAll(source, []byte(fence.replacement)), 0o600); err != nil {
			return nil, err
		}
		replace[original] = changed
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return nil, err
	}
	file := filepath.Join(dir, "overlay.json")
	return []string{"-overlay", file}, os.WriteFile(file, overlay, 0o600)
}
