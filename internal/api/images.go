package api

import (
	"encoding/base64"
	"net/http"
	"os"
)

// ReadImages returns files as the data URLs that a Chat takes.
func ReadImages(paths []string) (urls []string, err error) {
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		urls = append(urls, "data:"+http.DetectContentType(data)+";base64,"+base64.StdEncoding.EncodeToString(data))
	}
	return urls, nil
}
