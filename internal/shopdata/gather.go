package shopdata

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// File is one of a merchant's files.
type File struct {
	// Name is what messages and citations call it: a base name, or a path within a given folder.
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Files are a shop's data as the merchant keeps it. A nil list is a part not given.
type Files struct {
	Catalogs []File `json:"catalogs"`
	Policies []File `json:"policies"`
	Teams    []File `json:"teams"`
	// Demo marks the catalogs and policies as the built-in shop's.
	Demo bool `json:"-"`
}

// The files that a folder contributes. A file named outright is read whatever its extension.
var (
	catalogExtensions = []string{".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".ndjson", ".xml"}
	policyExtensions  = []string{".md", ".markdown", ".txt", ".html", ".htm", ".pdf", ".docx"}
	teamExtensions    = []string{".yaml", ".yml"}
)

// Gather reads files, and folders with all that is below them. An empty teamsDir is not given.
func Gather(catalogPaths, policyPaths []string, teamsDir string) (Files, error) {
	var files Files
	var err error
	if files.Catalogs, err = gather(catalogPaths, catalogExtensions); err != nil {
		return Files{}, fmt.Errorf("catalog: %w", err)
	}
	if files.Policies, err = gather(policyPaths, policyExtensions); err != nil {
		return Files{}, fmt.Errorf("policies: %w", err)
	}
	if teamsDir != "" {
		if files.Teams, err = gather([]string{teamsDir}, teamExtensions); err != nil {
			return Files{}, fmt.Errorf("teams: %w", err)
		}
	}
	return files, nil
}

func gather(paths, extensions []string) ([]File, error) {
	var files []File
	taken := map[string]bool{}
	for _, given := range paths {
		folder, names, err := list(given, extensions)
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
func list(given string, extensions []string) (folder string, names []string, err error) {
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
		if !hidden && !entry.IsDir() && slices.Contains(extensions, strings.ToLower(path.Ext(name))) {
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", given, err)
	}
	if len(names) == 0 {
		return "", nil, fmt.Errorf("the folder %s has no file that ends in %s", given, strings.Join(extensions, ", "))
	}
	return given, names, nil
}
