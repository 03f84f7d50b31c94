package main

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/jpeg"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/troupe/troupe/internal/api"
)

var scale = flag.Float64("scale", 1, "multiplies the counts of conversations, turns, products and pages in the rows that state one")

func scaled(count int) int { return max(int(float64(count)**scale), 10) }

// cached returns the path of an input, which it makes if no earlier run did.
func cached(name string, create func(path string) error) (string, error) {
	path := home("inputs", name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	log.Printf("making %s", path)
	partial := path + ".partial"
	if err := errors.Join(os.RemoveAll(partial), os.MkdirAll(filepath.Dir(path), 0o750)); err != nil {
		return "", err
	}
	if err := create(partial); err != nil {
		return "", err
	}
	return path, os.Rename(partial, path)
}

// coined is a word that no other number gives.
func coined(number int) string {
	const consonants, vowels = "bdfgklmnprstvz", "aeiou"
	var word []byte
	for number += 70 * 70; number > 0; number /= 70 {
		word = append(word, consonants[number%70/5], vowels[number%5])
	}
	return strings.ToUpper(string(word[:1])) + string(word[1:]) + "x"
}

// generator makes the same text on every run.
type generator struct{ *rand.Rand }

func newGenerator() generator { return generator{rand.New(rand.NewPCG(1, 1))} }

// pick chooses from a list separated by commas.
func (g generator) pick(list string) string {
	choices := strings.Split(list, ",")
	return choices[g.IntN(len(choices))]
}

const (
	kinds     = "Hiking Boots,Sandals,Rain Jacket,Tent,Backpack,Lantern,Kettle,Hammock,Gloves,Socks,Desk,Armchair,Rug,Blender,Skillet,Drill,Ladder,Helmet,Kayak,Duvet"
	qualities = "Waterproof,Lightweight,Compact,Insulated,Classic,Heavy Duty,Folding,Recycled,Padded,Premium"
	materials = "leather,nylon,steel,oak,wool,cotton,aluminium,bamboo,canvas,rubber"
	colours   = "black,brown,green,blue,red,grey,white,orange"
	uses      = "daily use,long trips,wet weather,small homes,beginners,the workshop,cold mornings,family weekends"
)

// smallCatalog is large enough to have what blendedMessage asks for.
const smallCatalog = 5000

// catalogFile is a sheet in which product N alone has the word coined(N) in its title.
func catalogFile(products int) (string, error) {
	return cached(fmt.Sprintf("catalog-%d.csv", products), func(path string) error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		w, g := bufio.NewWriter(file), newGenerator()
		fmt.Fprintln(w, "sku,title,brand,category,color,price,currency,quantity,description")
		for i := range products {
			kind := g.pick(kinds)
			fmt.Fprintf(w, "P%d,%s %s %s,%s Works,%s,%s,%d.99,USD,%d,", i, coined(i), g.pick(qualities), kind, coined(products+g.IntN(2000)), kind, g.pick(colours), 5+g.IntN(400), g.IntN(40))
			fmt.Fprintf(w, "Made of %s with a %s trim. Suited to %s and to %s. It weighs %d g and packs down to %d cm. Wipe it clean and let it dry in the air.\n",
				g.pick(materials), g.pick(materials), g.pick(uses), g.pick(uses), 100+g.IntN(4000), 10+g.IntN(90))
		}
		return errors.Join(w.Flush(), file.Close())
	})
}

// policyFolder has a page of returns for the whole shop, and page N on the goods of the maker coined(N).
func policyFolder(pages int) (string, error) {
	return cached(fmt.Sprintf("policies-%d", pages), func(path string) error {
		const returns = "# Returns\n\n## Return window\n\nYou can return unused items within 30 days of delivery for a full refund, also if they do not fit.\n"
		err := errors.Join(os.Mkdir(path, 0o750), os.WriteFile(filepath.Join(path, "returns.md"), []byte(returns), 0o600))
		g := newGenerator()
		for i := 1; i < pages; i++ {
			err = errors.Join(err, os.WriteFile(filepath.Join(path, coined(i)+".md"), []byte(g.policyPage(coined(i))), 0o600))
		}
		return err
	})
}

func (g generator) policyPage(maker string) string {
	page := "# Goods made by " + maker + "\n"
	for _, section := range [][2]string{
		{"Warranty", "The warranty on %s goods lasts %d months from delivery. It covers faults in %s parts, but not wear from %s."},
		{"Repairs", "The workshop of %s mends goods within %d working days. Parts of %s are kept in stock, and damage from %s is charged at cost."},
		{"Shipping", "Goods from %s leave the warehouse within %d days. Those of %s are packed apart, and bundles for %s may come in two parcels."},
		{"Care", "Clean goods from %s every %d weeks with mild soap. Keep %s away from direct heat, above all after %s."},
		{"Spare parts", "%s sells spare parts for %d years after a model is withdrawn. Fittings of %s come in pairs, and kits for %s hold instructions."},
		{"Recycling", "%s collects worn goods at %d depots. All %s is sorted and reused, and goods still fit for %s go to charities."},
	} {
		page += "\n## " + section[0] + "\n"
		for range 2 {
			page += "\n" + fmt.Sprintf(section[1], maker, 2+g.IntN(30), g.pick(materials), g.pick(uses)) + "\n"
		}
	}
	return page
}

// photo is a colour JPEG of gradients under so much grain.
func photo(width, height, grain int) []byte {
	picture, g := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420), newGenerator()
	for i := range picture.Y {
		picture.Y[i] = uint8(40 + 120*(i%width)/width + g.IntN(grain))
	}
	for i := range picture.Cb {
		picture.Cb[i], picture.Cr[i] = uint8(100+50*i/len(picture.Cb)), uint8(130+g.IntN(grain)/4)
	}
	var file bytes.Buffer
	_ = jpeg.Encode(&file, picture, &jpeg.Options{Quality: 95}) // memory takes any write
	return file.Bytes()
}

// smallPhoto is of the size that a browser sends, and largePhoto of a phone camera's: about 8 MB.
func smallPhoto() []byte { return photo(1024, 768, 12) }
func largePhoto() []byte { return photo(4032, 3024, 57) }

func photoChat(photo []byte) api.Chat {
	return api.Chat{Message: photoMessage, Images: []string{"data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(photo)}}
}
