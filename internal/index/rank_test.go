package index_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/troupe/troupe/pkg/shop"
)

// hardware has on each line an id and a title. Of two close titles the wrong one is the shorter
// and comes first, so that neither length nor order can pass a case.
const hardware = `
pipe15 Norvik 1-1/2 in. x 10 ft. PVC Pipe
pipe05 Norvik 1/2 in. x 10 ft. PVC Schedule 40 Plain End Pipe
pipe075 Norvik 3/4 in. x 10 ft. PVC Schedule 40 Plain End Pipe
pipe2 Norvik 3/4 in. x 2 ft. PVC Pipe (10-Pack)
handy 1/2 in. x 2 ft. x 4 ft. Plywood
sheet 1/2 in. x 4 ft. x 8 ft. Sanded Pine Plywood
thin 1/4 in. x 4 ft. x 8 ft. Plywood
offcut 4 in. x 12 in. Cement Board
board 5/8 in. x 48 in. x 96 in. Moisture Resistant Cement Board
stud8 2 in. x 3 in. x 96 in. Kiln Dried Whitewood Stud
stud10 2 in. x 3 in. x 10 ft. Stud
paint1 Tessel 1 gal. Exterior Paint (5-Pack)
paint5 Tessel 5 gal. Ultra White Satin Exterior Paint and Primer
bits Boreman 18-Piece Drill Bit Set
battery Boreman 18-Volt Drill Battery
drill12 Boreman 12-Volt Drill
drill18 Boreman 18-Volt Lithium-Ion 1/2 in. Cordless Drill/Driver Kit
rival Kestrel 18-Volt Cordless Drill
lamp Oak Floor Lamp
cleaner Oak Flooring Cleaner
floor Tessel Honey Oak 3/8 in. Thick Engineered Hardwood Flooring (20 sq. ft. / case)
shelf Microwave Shelf
range Halden 30 in. Range with Microwave
otr Halden 1.7 cu. ft. Over the Range Microwave in Stainless Steel
wide 30 in. W x 24 in. H Mirror
tall 24 in. W x 30 in. H Framed Beveled Wall Mirror
wire14 250 ft. 14/2 Wire (12-Pack)
wire12 250 ft. 12/2 Solid Copper Indoor Building Wire
trim Norvik Tub and Shower Faucet
tub Norvik 5 ft. Acrylic Left Drain Walk In Tub in White
arm Shower Arm
head Norvik 3-Spray 6 in. Rain Showerhead in Chrome
fanlight Ceiling Fan Light Kit
fan Halden 52 in. Indoor Brushed Nickel Ceiling Fan with Light Kit
cooler Halden 8,000 BTU Window Air Conditioner
film Window Film
projector Kestrel Holiday Light Projector
panel Pine Project Panel
screws Zinc Screws
galvanized 3 in. Hot Dipped Galvanized Deck Screws`

func TestHardwareIsFoundAsItsShoppersTypeIt(t *testing.T) {
	var products []shop.Product
	for line := range strings.Lines(strings.TrimSpace(hardware)) {
		id, title, _ := strings.Cut(strings.TrimSpace(line), " ")
		products = append(products, item(id, title, "", "", 10))
	}
	s := open(t, loadEmbedded, products, nil)
	for want, searches := range map[string][]string{
		"pipe05":     {"1/2 in pvc pipe", `.5" pipe`, "½ pipe", "half inch pipe"},
		"pipe15":     {"1 1/2 pvc", "1.5in pipe", `pipe 1-1/2"`},
		"pipe075":    {"3/4x10 pvc", `3/4"x10' pipe`, "3/4inx10ft pipe"},
		"sheet":      {"4'x8' plywood 1/2", "4x8 1/2 plywood", "1/2in plywod 8x4", "4*8 pineplywood"},
		"board":      {"4x8 cement board", "cementbaord 4ftx8ft"},
		"stud8":      {"8 ft stud", "2x3x8"},
		"paint5":     {"5 gal paint", "5gallon exterier paint", "five gallon paint"},
		"drill18":    {"boreman 18v drill", "drill 18 volt borman"},
		"floor":      {"oak flooring", "20 sqft oak", "hard wood floring"},
		"otr":        {"microwave", "over range microwave", "1.7 cubic feet", "mic rowwave"},
		"tall":       {"24x30 mirror"},
		"tub":        {"tub", "walk in bathtub"},
		"wire12":     {"12-2 wire", "12/2 wire"},
		"head":       {"shower head", "showerhed"},
		"fan":        {"ceiling fan", "celingfan", "ceiling fan with light"},
		"cooler":     {"window a/c", "8000btu ac"},
		"projector":  {"projecter"},
		"galvanized": {"galv screws", "galvinised screws"},
	} {
		for _, typed := range searches {
			require.Equal(t, want, ids(s.find(t, shop.Query{Words: typed, Limit: 1}).Products), typed)
		}
	}
}

func TestAProductAskedForByNameComesFirst(t *testing.T) {
	s := open(t, loadEmbedded, []shop.Product{
		item("harriet", "Harriet Chambray", "Chambray", "Chambray, like the Ayres Chambray.", 98),
		item("refill", "Ayres Chambray Chambray Patch", "Chambray", "", 9),
		item("ayres", "Ayres Chambray", "", "", 0, variant("A", 98, false)),
	}, nil)
	for _, typed := range []string{"ayres chambray", "ayers chambray", "the Ayres chambrey"} {
		for _, strict := range []bool{false, true} {
			require.Equal(t, "ayres", ids(s.find(t, shop.Query{Words: typed, Strict: strict, Limit: 1}).Products), typed)
		}
	}
}

func TestWhatIsSoldOutFollowsWhatIsAsGoodAndInStock(t *testing.T) {
	s := open(t, loadEmbedded, []shop.Product{
		item("gone", "Fir Jacket", "Jackets", "The jacket of jackets.", 0, variant("G", 90, false, "Size", "L")),
		item("small", "Elm Jacket", "Jackets", "", 0, variant("S-S", 90, true, "Size", "S"), variant("S-L", 90, false, "Size", "L")),
		item("here", "Long Quilted Mountain Jacket", "", "", 0, variant("H", 90, true, "Size", "L")),
	}, nil)
	require.Equal(t, "small here gone", ids(s.find(t, shop.Query{Words: "jacket", Strict: true}).Products))
	require.Equal(t, "here", ids(s.find(t, shop.Query{Words: "jacket", Size: "L", Strict: true, Limit: 1}).Products))
	require.Equal(t, "gone", ids(s.find(t, shop.Query{Words: "fir jacket", Limit: 1}).Products))
}

func TestTheRightKindAloneDoesNotOutrankTheRareWord(t *testing.T) {
	products := []shop.Product{
		item("deck", "Longboard Deck and Grip Tape", "", "", 9), item("fridge", "Refrigerator w/ Drawer", "", "", 9),
		item("drawer", "Deep Steel Locking Drawer", "", "", 9), item("toy", "Wooden Doll House", "", "", 9), item("paint", "House Paint", "", "", 9),
	}
	for use := range strings.FieldsSeq("Rug Game Knee Note Desk Brake Heat Seat Mouse Scour Ink Chin") {
		products = append(products, item(use, "Plain "+use+" Pad", "", "", 9))
	}
	s := open(t, loadEmbedded, products, nil)
	require.Equal(t, "deck", ids(s.find(t, shop.Query{Words: "longboard pads", Limit: 1}).Products))
	require.Equal(t, "drawer fridge", ids(s.find(t, shop.Query{Words: "drawer"}).Products))
	require.Equal(t, "toy", ids(s.find(t, shop.Query{Words: "dollhouse"}).Products))
}
