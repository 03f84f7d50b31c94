package photo

import (
	"bytes"
	"image"

	"github.com/bep/imagemeta"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// shrink fits a picture within longSide, on white. A large one is sampled at twice the final size
// and then halved, which averages 16 pixels into each at a fraction of a full filter's cost.
func shrink(picture image.Image) *image.RGBA {
	size := picture.Bounds().Size()
	long := max(size.X, size.Y)
	if long > longSide {
		size = image.Pt(max(1, size.X*longSide/long), max(1, size.Y*longSide/long))
	}
	if long > 2*longSide {
		picture = scale(picture, size.Mul(2))
	}
	return scale(picture, size)
}

func scale(picture image.Image, size image.Point) *image.RGBA {
	scaled := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(scaled, scaled.Rect, image.White, image.Point{}, draw.Src)
	draw.ApproxBiLinear.Scale(scaled, scaled.Rect, picture, picture.Bounds(), draw.Over, nil)
	return scaled
}

// orientation reads the EXIF tag. Damaged metadata is no reason to refuse a photo, so it gives zero.
func orientation(data []byte, format string) (tag uint16) {
	formats := map[string]imagemeta.ImageFormat{"jpeg": imagemeta.JPEG, "png": imagemeta.PNG, "webp": imagemeta.WebP, "gif": imagemeta.GIF}
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:               bytes.NewReader(data),
		ImageFormat:     formats[format],
		Sources:         imagemeta.EXIF,
		ShouldHandleTag: func(info imagemeta.TagInfo) bool { return info.Tag == "Orientation" && info.Namespace == "IFD0" },
		HandleTag: func(info imagemeta.TagInfo) error {
			tag, _ = info.Value.(uint16)
			return imagemeta.ErrStopWalking
		},
	})
	return tag
}

// upright undoes an EXIF orientation.
func upright(picture *image.RGBA, orientation uint16) *image.RGBA {
	w, h := float64(picture.Rect.Dx()), float64(picture.Rect.Dy())
	turn, needed := map[uint16]f64.Aff3{
		2: {-1, 0, w, 0, 1, 0},
		3: {-1, 0, w, 0, -1, h},
		4: {1, 0, 0, 0, -1, h},
		5: {0, 1, 0, 1, 0, 0},
		6: {0, -1, h, 1, 0, 0},
		7: {0, -1, h, -1, 0, w},
		8: {0, 1, 0, -1, 0, w},
	}[orientation]
	if !needed {
		return picture
	}
	size := picture.Rect.Size()
	if orientation >= 5 {
		size.X, size.Y = size.Y, size.X
	}
	turned := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Transform(turned, turn, picture, picture.Rect, draw.Src, nil)
	return turned
}
