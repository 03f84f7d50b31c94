package photo_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/internal/photo"
	"github.com/troupe/troupe/pkg/protocol"
)

// marked is transparent but for its top left quarter, which is red.
func marked(width, height int) *image.Paletted {
	picture := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.Transparent, color.RGBA{R: 255, A: 255}})
	draw.Draw(picture, image.Rect(0, 0, width/2, height/2), image.NewUniform(picture.Palette[1]), image.Point{}, draw.Src)
	return picture
}

func encoded(t testing.TB, format string, picture image.Image) []byte {
	var out bytes.Buffer
	switch format {
	case "jpeg":
		require.NoError(t, jpeg.Encode(&out, picture, &jpeg.Options{Quality: 95}))
	case "png":
		require.NoError(t, png.Encode(&out, picture))
	case "gif":
		require.NoError(t, gif.Encode(&out, picture, nil))
	}
	return out.Bytes()
}

func prepared(t *testing.T, data []byte) image.Image {
	out, err := photo.Prepare(data)
	require.NoError(t, err)
	require.NotContains(t, string(out), "Exif")
	picture, err := jpeg.Decode(bytes.NewReader(out))
	require.NoError(t, err)
	return picture
}

// quarters names the colour of each quarter, in reading order: red, white or black.
func quarters(picture image.Image) (colours string) {
	size := picture.Bounds().Size()
	for _, at := range []image.Point{{1, 1}, {3, 1}, {1, 3}, {3, 3}} {
		switch r, g, _, _ := picture.At(size.X*at.X/4, size.Y*at.Y/4).RGBA(); {
		case g > 0xE000:
			colours += "w"
		case r > 0xE000:
			colours += "r"
		default:
			colours += "b"
		}
	}
	return colours
}

func exif(orientation byte) []byte {
	return []byte{'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0}
}

func withSegment(jpegData []byte, body string) []byte {
	return slices.Concat(jpegData[:2], []byte{0xFF, 0xE1}, binary.BigEndian.AppendUint16(nil, uint16(len(body)+2)), []byte(body), jpegData[2:])
}

func pngChunk(kind string, body []byte) []byte {
	chunk := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(body))), []byte(kind), body)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

func TestEachFormatIsScaledOntoWhite(t *testing.T) {
	for format, want := range map[string]string{"png": "rwww", "gif": "rwww", "jpeg": "rbbb"} {
		picture := prepared(t, encoded(t, format, marked(2400, 300)))
		require.Equal(t, image.Pt(1024, 128), picture.Bounds().Size())
		require.Equal(t, want, quarters(picture), format)
	}
	// marked(40, 20), lossless.
	webp, err := base64.StdEncoding.DecodeString("UklGRioAAABXRUJQVlA4TB0AAAAvJ8AEEA8Q8x/zHwzCbKMZzJ92/zuBiP5PQAljjwA=")
	require.NoError(t, err)
	require.Equal(t, "rwww", quarters(prepared(t, webp)))
}

func TestSmallAndThinPicturesKeepTheirShape(t *testing.T) {
	for given, want := range map[image.Point]image.Point{{1, 1}: {1, 1}, {300, 200}: {300, 200}, {2, 5000}: {1, 1024}} {
		require.Equal(t, want, prepared(t, encoded(t, "png", marked(given.X, given.Y))).Bounds().Size())
	}
}

func TestEveryOrientationIsTurnedUpright(t *testing.T) {
	plain := encoded(t, "jpeg", marked(64, 32))
	for tag, want := range []string{"rbbb", "rbbb", "brbb", "bbbr", "bbrb", "rbbb", "brbb", "bbbr", "bbrb", "rbbb"} {
		picture := prepared(t, withSegment(plain, "Exif\x00\x00"+string(exif(byte(tag)))))
		require.Equal(t, want, quarters(picture), tag)
		require.Equal(t, tag >= 5 && tag <= 8, picture.Bounds().Dy() == 64, tag)
	}
}

func TestOrientationIsFoundWhereverItIsKept(t *testing.T) {
	turned := withSegment(encoded(t, "jpeg", marked(64, 32)), "Exif\x00\x00"+string(exif(6)))
	require.Equal(t, "brbb", quarters(prepared(t, withSegment(turned, "http://ns.adobe.com/xap/1.0/\x00<x/>"))))
	plain := encoded(t, "png", marked(64, 32))
	require.Equal(t, "wrww", quarters(prepared(t, slices.Concat(plain[:33], pngChunk("eXIf", exif(6)), plain[33:]))))
}

func TestDamagedMetadataAndATrailingVideoAreIgnored(t *testing.T) {
	data := withSegment(encoded(t, "jpeg", marked(64, 32)), "Exif\x00\x00MM\xff\xff")
	require.Equal(t, "rbbb", quarters(prepared(t, append(data, bytes.Repeat([]byte{0xFF, 0xDA, 0, 2}, 500)...))))
}

func TestRefusalsNameTheirCause(t *testing.T) {
	small := encoded(t, "jpeg", marked(64, 32))
	huge := append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", []byte{0, 0, 0x4E, 0x20, 0, 0, 0x4E, 0x20, 8, 2, 0, 0, 0})...)
	for _, c := range []struct {
		data  []byte
		code  protocol.Code
		words string
	}{
		{nil, protocol.Invalid, "not a picture"},
		{[]byte("%PDF-1.7"), protocol.Invalid, "not a picture"},
		{small[:len(small)-30], protocol.Invalid, "damaged"},
		{[]byte("\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic"), protocol.Invalid, "HEIC"},
		{[]byte("\x00\x00\x00\x1cftypavif\x00\x00\x00\x00avifmif1"), protocol.Invalid, "AVIF"},
		{[]byte("RIFF\x16\x00\x00\x00WEBPVP8X\x0a\x00\x00\x00\x02\x00\x00\x00\x01\x00\x00\x01\x00\x00"), protocol.Invalid, "animated"},
		{make([]byte, photo.MaxBytes+1), protocol.TooLarge, "32 MB"},
		{huge, protocol.TooLarge, "20000 by 20000"},
		{slices.Concat(small[:len(small)-2], bytes.Repeat([]byte{0xFF, 0xDA, 0, 2}, 500)), protocol.TooLarge, "passes"},
	} {
		_, err := photo.Prepare(c.data)
		require.ErrorContains(t, err, c.words)
		require.Equal(t, c.code, protocol.CodeOf(err))
	}
}

func FuzzPrepare(f *testing.F) {
	for _, format := range []string{"jpeg", "png", "gif"} {
		f.Add(encoded(f, format, marked(16, 8)))
	}
	f.Add(withSegment(encoded(f, "jpeg", marked(16, 8)), "Exif\x00\x00"+string(exif(6))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := photo.Prepare(data); err != nil {
			require.Contains(t, []protocol.Code{protocol.Invalid, protocol.TooLarge}, protocol.CodeOf(err))
		}
	})
}

func BenchmarkPhonePhoto(b *testing.B) {
	picture := image.NewYCbCr(image.Rect(0, 0, 4032, 3024), image.YCbCrSubsampleRatio420)
	random := rand.New(rand.NewPCG(1, 2))
	for _, plane := range [][]byte{picture.Y, picture.Cb, picture.Cr} {
		for i := range plane {
			plane[i] = byte(100 + random.IntN(48))
		}
	}
	data := withSegment(encoded(b, "jpeg", picture), "Exif\x00\x00"+string(exif(6)))
	b.ReportAllocs()
	for b.Loop() {
		_, err := photo.Prepare(data)
		require.NoError(b, err)
	}
	b.ReportMetric(float64(len(data))/1e6, "MB/photo")
}
