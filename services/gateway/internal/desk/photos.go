package desk

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/troupe/troupe/internal/photo"
	"github.com/troupe/troupe/pkg/client"
	"github.com/troupe/troupe/pkg/protocol"
)

// preparePhotos runs before anything is stored, so that a photo's metadata never is.
func preparePhotos(urls []string) ([]client.Image, error) {
	if len(urls) > client.MaxImages {
		return nil, Refuse(http.StatusRequestEntityTooLarge, "images: there are more than %d", client.MaxImages)
	}
	images := make([]client.Image, len(urls))
	var group errgroup.Group
	for i, url := range urls {
		group.Go(func() error {
			data, err := decodeDataURL(url)
			if err == nil {
				data, err = photo.Prepare(data)
			}
			if err != nil {
				return fmt.Errorf("images[%d]: %w", i, err)
			}
			images[i] = client.Image{MediaType: photo.MediaType, Data: data}
			return nil
		})
	}
	return images, group.Wait()
}

func decodeDataURL(url string) ([]byte, error) {
	head, encoded, _ := strings.Cut(url, ",")
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || !strings.HasPrefix(head, "data:") || !strings.HasSuffix(head, ";base64") {
		return nil, protocol.Errorf(protocol.Invalid, "it must be a data URL, such as data:image/jpeg;base64,… (links are not fetched)")
	}
	return data, nil
}
