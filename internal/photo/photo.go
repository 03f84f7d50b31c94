// Package photo turns whatever picture a user sends into a small, upright JPEG that any model takes.
package photo

import (
	"bytes"
	"context"
	"image"
	_ "image/gif" // registers the format
	"image/jpeg"
	_ "image/png" // registers the format

	_ "golang.org/x/image/webp" // registers the format
	"golang.org/x/sync/semaphore"

	"github.com/troupe/troupe/pkg/protocol"
)

const (
	// MaxBytes is the largest file that Prepare takes.
	MaxBytes = 32 << 20
	// maxPixels is the largest picture that Prepare takes. A 64-megapixel camera's fits.
	maxPixels = 72_000_000
	// MediaType is that of Prepare's result.
	MediaType = "image/jpeg"

	longSide = 1024
	quality  = 85

	// decodingMemory is shared by all calls. A photo that needs more is decoded alone.
	decodingMemory = 512 << 20
	scalingMemory  = 32 << 20
)

var decoding = semaphore.NewWeighted(decodingMemory)

// Prepare converts a JPEG, PNG, WebP or GIF (its first frame) to a JPEG of at most 1,024 pixels a
// side: upright, with white in place of transparency, and with no metadata. It waits while other
// calls hold the memory that it needs. An error is protocol.Invalid or protocol.TooLarge, in words
// fit to show the user.
func Prepare(data []byte) ([]byte, error) {
	format, memory, err := inspect(data)
	if err != nil {
		return nil, err
	}
	memory = min(memory+scalingMemory, decodingMemory)
	if err := decoding.Acquire(context.Background(), memory); err != nil {
		return nil, err
	}
	defer decoding.Release(memory)

	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil || picture.Bounds().Empty() {
		return nil, unreadable(data)
	}
	var out bytes.Buffer
	err = jpeg.Encode(&out, upright(shrink(picture), orientation(data, format)), &jpeg.Options{Quality: quality})
	return out.Bytes(), err
}

// inspect checks the limits from the headers alone, and says how much memory decoding may take.
func inspect(data []byte) (format string, memory int64, err error) {
	if len(data) > MaxBytes {
		return "", 0, protocol.Errorf(protocol.TooLarge, "the photo is larger than %d MB", MaxBytes>>20)
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return "", 0, unreadable(data)
	}
	pixels := int64(config.Width) * int64(config.Height)
	if pixels > maxPixels {
		return "", 0, protocol.Errorf(protocol.TooLarge, "the photo is %d by %d pixels, more than %d megapixels",
			config.Width, config.Height, maxPixels/1_000_000)
	}
	if format != "jpeg" {
		return format, 8 * pixels, nil
	}
	switch scans := countScans(data); {
	case scans > maxScans:
		return "", 0, protocol.Errorf(protocol.TooLarge, "the photo is a JPEG of more than %d passes; save it again as an ordinary one", maxScans)
	case scans > 1: // progressive: every coefficient is kept until the end
		return format, 15 * pixels, nil
	}
	return format, 3 * pixels, nil
}

// maxScans bounds decoding time: each scan, however short, is a pass over the whole picture.
// Encoders write about ten.
const maxScans = 64

// countScans counts a JPEG's scans, leaving out its thumbnail's and any video that follows it.
func countScans(data []byte) (scans int) {
	const startOfScan, endOfImage, firstRestart, startOfImage = 0xDA, 0xD9, 0xD0, 0xD8
	for {
		i := bytes.IndexByte(data, 0xFF)
		if i < 0 || i+4 > len(data) || data[i+1] == endOfImage {
			return scans
		}
		marker, skip := data[i+1], 1
		if marker == startOfScan {
			scans++
		}
		if marker != 0 && marker != 0xFF && (marker < firstRestart || marker > startOfImage) {
			skip = 2 + int(data[i+2])<<8 + int(data[i+3])
		}
		data = data[min(i+skip, len(data)):]
	}
}

func unreadable(data []byte) error {
	head := data[:min(len(data), 32)]
	boxed := len(head) >= 12 && string(head[4:8]) == "ftyp"
	problem := "the photo is damaged, or is not a picture"
	switch {
	case boxed && bytes.Contains(head, []byte("avi")):
		problem = "the photo is in AVIF format"
	case boxed && (bytes.Contains(head, []byte("hei")) || bytes.Contains(head, []byte("mif1"))):
		problem = "the photo is in HEIC format"
	case len(head) > 20 && string(head[8:16]) == "WEBPVP8X" && head[20]&2 != 0:
		problem = "the photo is an animated WebP"
	}
	return protocol.Errorf(protocol.Invalid, "%s; send a JPEG, PNG, GIF or still WebP", problem)
}
