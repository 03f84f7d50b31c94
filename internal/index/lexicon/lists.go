package lexicon

// kindFamilies has on each line a kind, then the kinds that are forms of it.
const kindFamilies = `
clothing: outerwear top pants shorts skirt dress socks underwear swimsuit pajamas hat glove scarf
outerwear: jacket vest poncho
jacket: parka anorak windbreaker raincoat blazer softshell hardshell
top: shirt sweater hoodie tank
shirt: t-shirt blouse polo henley
sweater: pullover cardigan
hoodie: sweatshirt
pants: jeans chinos leggings joggers sweatpants capri tights
underwear: bra briefs boxers
footwear: shoe slippers
shoe: boot sneaker sandal loafer heels clog
hat: cap beanie fedora beret
glove: mitten
bag: backpack tote duffel handbag satchel suitcase dry-bag hip-pack
backpack: daypack
luggage: suitcase duffel
jewelry: ring necklace bracelet earring brooch
light: lamp lantern flashlight headlamp chandelier sconce floodlight
furniture: chair table desk sofa bed dresser bookcase bench stool ottoman nightstand
chair: armchair recliner
cookware: pot pan kettle
pan: skillet wok
cup: mug tumbler
computer: laptop
headphones: earbuds headset
boat: kayak canoe
saw: chainsaw jigsaw
coffee-maker: coffee-press french-press percolator coffee-machine espresso-machine
`

const otherKinds = `apron belt tie wallet watch sunglasses goggles helmet umbrella wetsuit suit gaiter
tent tarp hammock sleeping-bag sleeping-pad bean-bag stove grill cooler bottle compass knife axe snowshoe
ski snowboard surfboard skateboard bike scooter paddle rope harness trekking-pole fishing-rod binoculars ball
pillow blanket quilt towel mattress rug carpet curtain mirror clock vase candle shelf cabinet plate bowl fork
spoon blender toaster microwave oven refrigerator freezer dishwasher dryer vacuum heater fan air-conditioner
phone tablet camera tv monitor keyboard speaker printer drone guitar book notebook pen toy doll puzzle stroller
soap shampoo lotion sunscreen perfume drill hammer wrench screwdriver sander ladder mower shovel generator
faucet sink toilet bathtub door window showerhead vanity cooktop dehumidifier humidifier thermostat disposal
tile flooring plywood lumber drywall insulation shingle siding molding baseboard paint primer caulk grout mortar
adhesive sealant screw deadbolt hinge pipe tubing conduit grinder router compressor nailer trimmer blower pliers
chisel wheelbarrow sprinkler fertilizer mulch gazebo mailbox fireplace tire microphone`

// standInKinds are the kinds whose forms are much alike.
const standInKinds = `jacket shirt sweater hoodie pants hat glove backpack chair pan cup headphones`

const ambiguous = `trainer tap torch jumper tee top tank cap ring tie boot pump`

const accessories = `accessory band part replacement refill spare repair stake peg pole footprint groundsheet rainfly
guyline cover case sleeve sack pouch strap lace insole liner cleaner wax polish sealer patch holder rack hook
hanger mount bracket stand tray mat pad cushion charger adapter cable cord battery bulb filter cartridge blade
bit lid knob handle valve hose pump nozzle clip buckle protector organizer attachment fuel canister keychain
sticker ornament decal flange gasket downrod lanyard film grille`

// colorFamilies has on each line a colour, then its shades.
const colorFamilies = `
black: onyx ebony
white: ivory cream
gray: charcoal slate gunmetal graphite
blue: navy indigo cobalt teal turquoise aqua
green: olive moss sage emerald lime teal
red: burgundy maroon crimson scarlet
brown: tan chocolate chestnut nutmeg
beige: khaki tan taupe
yellow: mustard
orange: rust coral
purple: violet lavender plum lilac
pink: fuchsia magenta blush
silver
gold
`

const features = `waterproof windproof fireproof insulated breathable washable rechargeable cordless wireless
organic vegan recycled polarized reversible foldable dimmable hooded leather suede wool merino cashmere cotton
linen silk denim canvas nylon polyester rubber wood bamboo steel aluminum titanium brass copper
ceramic plastic electric solar gas propane fleece flannel velvet corduroy alpaca hemp latex marble granite
porcelain oak walnut teak cedar wicker rattan platinum sterling diamond pearl ruby sapphire opal amethyst hoop
sleeveless striped bluetooth`

// blends are materials that tags name beside the features, and that a search does not insist on.
const blends = `spandex lycra elastane rayon viscose modal lyocell acrylic mesh neoprene microfiber foam silicone glass metal`

// counted are things that a number before them counts, beyond the units of measure.
const counted = `person persons people man men adults kids seat seats seater seaters season seasons
year years yr yrs month months week weeks day days night nights hour hours hr hrs minute minutes
min mins second seconds star stars reviews percent lumen lumens lm mah wh gb tb mb hz mp degrees f c
mile miles km mph psi rpm db fill thread cups cup drawer drawers door doors tier tiers shelves light lights
items item pairs pair pieces pockets slots burner burners speed wheels calories denier spf upf carat karat
old wide long tall high deep thick waist`

const audiences = `men women unisex kids baby toddler boys girls dog cat pet`

// recipients has on each line an audience, then the people who belong to it.
const recipients = `
men: dad daddy father husband hubby boyfriend brother grandpa grandad granddad grandfather uncle guy him
women: mum mom mommy mother wife girlfriend sister grandma granny grandmother aunt her
boys: son grandson nephew
girls: daughter granddaughter niece
kids: child baby toddler teen teenager
adults:
`

const vague = `warm cozy comfortable comfy soft light lightweight heavy durable sturdy tough strong rugged stylish
cute pretty cool fancy elegant casual simple basic classic modern big small little large medium short long top
compact portable roomy spacious versatile practical reliable everyday outdoor camping travel`

const filler = `want need look search find show see get got buy order purchase sell carry stock offer recommend
suggest give tell go going help can cant hi hello hey thanks maybe really quite one ones other another else
more most up all every few couple kind sort type thing stuff item product gear equipment option gift present
idea good great nice best better decent new cheap cheaper cheapest affordable inexpensive expensive budget
priced price cost quality available similar same pair size color id ill dollar euro`

const suffixes = `set kit combo bundle system series collection edition model version style pro plus max mini
lite ultra deluxe premium original pair ii iii iv xs xl xxl vol only alone size color new used refurbished`

const links = `for with without in on at to from by of under over below above around near than like that which`

const negators = `not no non never without neither nor isnt arent wasnt doesnt dont wont cannot lacks unlike
instead rather faux imitation`

// sameMeaning has groups parted by commas.
const sameMeaning = `backpack rucksack knapsack, t-shirt tee tshirt, pants trousers, sweater jumper, jacket coat,
sneaker trainer, hoodie hoody, handbag purse, duffel duffle, clothing clothes apparel, sunglasses sunnies,
swimsuit swimwear bathing-suit, headlamp head-torch, flashlight torch, sleeping-pad sleeping-mat, stake peg,
bike bicycle cyclo, tire tyre, microphone mic, amplifier amp, sofa couch, bookcase bookshelf, curtain drape, tv television, phone smartphone cellphone,
refrigerator fridge, faucet tap, bathtub tub, bathroom bath, grill bbq barbecue barbeque, vacuum vac,
trash garbage, air-conditioner ac, drywall sheetrock, outlet receptacle, mower lawnmower, cooktop stovetop,
cement concrete, nailer nail-gun, stapler staple-gun, weed-eater string-trimmer, outdoor exterior outside,
indoor interior inside, wood wooden, wool woolen woollen, foldable folding collapsible, lightweight ultralight,
disposal disposer, caulk caulking, baseboard skirting, wrench spanner, adapter adaptor,
hex hexagon hexagonal, galvanized galv, stainless ss, fluorescent cfl, propane lp, gfci gfi,
weatherstrip weather-seal, downspout down-pipe, countertop worktop, spigot bibb sillcock, nightstand night-table,
wardrobe armoire, comforter duvet, earbuds earphones, perfume fragrance parfum, laptop notebook-computer,
adhesive glue, herbicide weed-killer, insecticide insect-killer bug-killer, mailbox letterbox, paver paving-stone,
skillet frying-pan, stroller pushchair, diaper nappy, pajamas pjs, trashcan wastebasket,
women ladies female, men male, kids children youth junior, person people occupant, karat carat kt k, black blk, white wht,
1 one, 2 two, 3 three, 4 four, 5 five, 6 six, 7 seven, 8 eight, 9 nine, 10 ten, 12 twelve, 0.5 half, 0.25 quarter`
