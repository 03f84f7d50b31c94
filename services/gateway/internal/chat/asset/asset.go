// Package asset serves the pages' embedded files, compressed and with an ETag.
package asset

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

// The system's own table is not used, since some systems give scripts a type that browsers refuse.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
}

// policy lets a page run and call only the gateway. Product pictures lie wherever the catalog says.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' https: http:; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// File serves data as the kind of file that name ends in. It is compressed when first asked for.
func File(name string, data []byte) http.Handler {
	sum := sha256.Sum256(data)
	etag := fmt.Sprintf(`W/"%x"`, sum[:12])
	compressed := sync.OnceValue(func() []byte {
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		_, _ = w.Write(data) // a buffer takes everything
		_ = w.Close()
		return out.Bytes()
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header, body := w.Header(), data
		header.Set("Content-Type", mediaTypes[path.Ext(name)])
		header.Set("Content-Security-Policy", policy)
		header.Set("Cache-Control", "no-cache")
		header.Set("ETag", etag)
		header.Add("Vary", "Accept-Encoding")
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			header.Set("Content-Encoding", "gzip")
			body = compressed()
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
	})
}

// Mount serves each of the files below prefix.
func Mount(mux *http.ServeMux, prefix string, files fs.FS) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(files, name)
		mux.Handle("GET "+prefix+name, File(name, data))
		return err
	})
}
