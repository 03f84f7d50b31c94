package shopdata

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/troupe/troupe/internal/catalog"
	"github.com/troupe/troupe/internal/documents"
)

// File is one of a merchant's files.
type File struct {
	// Name is what messages and citations call it: a base name, or a path within a given folder.
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Files are a shop's data as the merchant keeps it. An empty list is a part not given.
type Files struct {
	Catalogs []File `json:"catalogs"`
	Policies []File `json:"policies"`
	Teams    []File `json:"teams"`
	// Demo marks the catalogs and policies as the built-in shop's.
	Demo bool `json:"-"`
}

// kind says which of a folder's files are wanted. A file named outright is read whatever its name.
type kind struct {
	formats  string
	accepts  func(name string) bool
	maxBytes int64
}

var (
	catalogFiles = kind{"CSV, TSV, XLSX, JSON or XML", endsIn(".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".ndjson", ".xml"), catalog.MaxBytes}
	policyFiles  = kind{"Markdown, text, HTML, PDF or DOCX", documents.Supported, documents.MaxBytes}
	teamFiles    = kind{"YAML", endsIn(".yaml", ".yml"), 16 << 20}
)

func endsIn(extensions ...string) func(string) bool {
	return func(name string) bool { return slices.Contains(extensions, strings.ToLower(path.Ext(name))) }
}

// Gather reads files, and folders with all that is below them. An empty teamsDir is not given.
func Gather(catalogPaths, policyPaths []string, teamsDir string) (Files, error) {
	var files Files
	var err error
	if files.Catalogs, err = gather(catalogPaths, catalogFiles); err != nil {
		return Files{}, fmt.Errorf("catalog: %w", err)
	}
	if files.Policies, err = gather(policyPaths, policyFiles); err != nil {
		return Files{}, fmt.Errorf("policies: %w", err)
	}
	if teamsDir != "" {
		if files.Teams, err = gather([]string{teamsDir}, teamFiles); err != nil {
			return Files{}, fmt.Errorf("teams: %w", err)
		}
	}
	return files, nil
}

func gather(paths []string, k kind) ([]File, error) {
	var files []File
	taken := map[string]bool{}
	for _, given := range paths {
		folder, names, err := list(given, k)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			location, err := filepath.Abs(filepath.Join(folder, filepath.FromSlash(name)))
			if err != nil {
				return nil, err
			}
			if taken[location] {
				continue
			}
			taken[location] = true
			if info, err := os.Stat(location); err == nil && info.Size() > k.maxBytes {
				return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, k.maxBytes>>20)
			}
			data, err := os.ReadFile(location)
			if err != nil {
				return nil, err
			}
			files = append(files, File{Name: name, Data: data})
		}
	}
	return files, nil
}

// list returns the files that a path stands for, as names within a folder.
func list(given string, k kind) (folder string, names []string, err error) {
	info, err := os.Stat(given)
	if err != nil {
		return "", nil, err
	}
	if !info.IsDir() {
		return filepath.Dir(given), []string{filepath.Base(given)}, nil
	}
	err = fs.WalkDir(os.DirFS(given), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		// Office keeps a "~$" file beside each open document.
		hidden := strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "~$")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && k.accepts(name) {
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", given, err)
	}
	if len(names) == 0 {
		return "", nil, fmt.Errorf("the folder %s has no %s file", given, k.formats)
	}
	return given, names, nil
}
