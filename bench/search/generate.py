"""Makes a hardware shop, searches as people type them, and the grade of each match."""

import random
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate

import slips

# Each line is a department: kinds | sizes | materials and features.
DEPARTMENTS = """\
drill, circular saw, jigsaw, impact driver, angle grinder, orbital sander, nail gun, air compressor, heat gun | 12-Volt, 18-Volt, 20-Volt, 7 Amp, 15 Amp | Cordless, Corded, Brushless, Lithium-Ion, Compact, Variable Speed
kitchen faucet, bathroom faucet, showerhead, bathtub, toilet, vanity, towel bar, sink, shower door, medicine cabinet | 4 in., 8 in., 24 in., 30 in., 36 in., 60 in. | Stainless Steel, Brushed Nickel, Chrome, Porcelain, Acrylic, Frameless
plywood, lumber, drywall, fence panel, deck board, baseboard, lattice, insulation, siding | 2 in. x 4 in. x 8 ft., 2 in. x 6 in. x 12 ft., 4 in. x 4 in. x 8 ft., 4 ft. x 8 ft., 1 in. x 6 in. x 8 ft. | Pressure-Treated, Cedar, Composite, Primed, Fiberglass, Vinyl
ceiling fan, chandelier, floodlight, light bulb, pendant, sconce, floor lamp, flashlight, dimmer switch | 40-Watt, 60-Watt, 100-Watt, 42 in., 52 in. | LED, Halogen, Outdoor, Dimmable, Bronze, Motion Sensing
lawn mower, chainsaw, leaf blower, hedge trimmer, wheelbarrow, garden hose, sprinkler, pressure washer, snow blower | 16 in., 21 in., 40-Volt, 50 ft., 100 ft. | Gas, Electric, Self-Propelled, Heavy Duty, Lightweight, Adjustable
refrigerator, dishwasher, microwave, water heater, air conditioner, dehumidifier, range hood, cooktop, freezer | 24 in., 30 in., 40 Gal., 50 Gal., 12000 BTU | Stainless Steel, Portable, Electric, Gas, Built-In, Countertop
wood screw, carriage bolt, hinge, deadbolt, doorknob, shelf bracket, padlock, anchor, drawer pull | 1/4 in., 3/8 in., 1/2 in., 3/4 in., 3 in., 3-1/2 in. | Galvanized, Zinc-Plated, Brass, Stainless Steel, Satin Nickel, Aluminum
paint, primer, wood stain, caulk, adhesive, sealant, grout, concrete mix, polyurethane | 1 Gal., 5 Gal., 1 qt., 10 oz., 50 lb. | Interior, Exterior, Semi-Gloss, Waterproof, Latex, Fast-Setting"""
COLOURS = ["White", "Black", "Gray", "Red", "Green", "Blue", "Brown", "Almond"]
PARTS = ["Cover", "Repair Kit", "Holder", "Replacement Part", "Mounting Kit"]
SYLLABLES = [c + v + e for c in "bdfghklmnprstvw" for v in "aeiou" for e in ("", "n", "r", "l")]
PROSE = "the and with for of to a is in this your that it easy use design durable quality home provides made features install".split()


@dataclass(frozen=True)
class Item:
    """A product, and the facts that its title was made from."""

    id: str
    title: str
    description: str
    kind: str
    facts: tuple[str, ...]
    is_part: bool


def _name(rng: random.Random, syllables: int) -> str:
    return "".join(rng.choices(SYLLABLES, k=syllables))


def items(count: int, description_words: int) -> list[Item]:
    """Returns the same products on every run."""
    rng = random.Random(1)
    departments = [[cell.strip().split(", ") for cell in line.split("|")] for line in DEPARTMENTS.splitlines()]
    brands = [_name(rng, 3).title() for _ in range(240)]
    ranges = [_name(rng, 3).title() for _ in range(count // 8 + 1)]
    prose = PROSE + DEPARTMENTS.lower().replace(",", " ").replace("|", " ").split() + [_name(rng, 3) for _ in range(20000)]
    zipf = list(accumulate(1 / rank for rank in range(3, len(prose) + 3)))
    made = []
    for number in range(count):
        department = rng.randrange(len(departments))
        kinds, sizes, features = departments[department]
        kind, is_part = rng.choice(kinds), rng.random() < 0.2
        brand, size, feature, colour = rng.choice(brands[department::8]), rng.choice(sizes), rng.choice(features), rng.choice(COLOURS)
        model = f"{_name(rng, 1).upper()}{rng.randrange(100, 9999)}" if rng.random() < 0.3 else ""
        part = rng.choice(PARTS) if is_part else ""
        extra = f"with {rng.choice(kinds).title()}" if rng.random() < 0.15 else ""
        title = " ".join(f"{brand} {rng.choice(ranges)} {size} {feature} {kind.title()} {part} in {colour} {extra} {model}".split())
        description = " ".join(rng.choices(prose, cum_weights=zipf, k=description_words))
        made.append(Item(f"p{number}", title, description, kind, (brand, size, feature, colour, model), is_part))
    return made


def searches(catalog: list[Item], count: int) -> tuple[dict[str, str], dict[str, dict[str, float]]]:
    """Returns searches by id, and their grades: 2 if every fact is met, 1 if all but one of several."""
    rng = random.Random(2)
    by_kind: dict[str, list[Item]] = defaultdict(list)
    for item in catalog:
        if not item.is_part:
            by_kind[item.kind].append(item)
    kinds = sorted(by_kind)
    queries, labels = {}, {}
    for number in range(count):
        target = rng.choice(by_kind[rng.choice(kinds)])
        asked = [fact for fact in target.facts if fact and rng.random() < 0.35]
        queries[str(number)] = slips.retype(rng, " ".join([*asked, target.kind]) + rng.choice(["", "", "", "s"]), rate=0.3)
        missed = {item.id: sum(fact not in item.facts for fact in asked) for item in by_kind[target.kind]}
        labels[str(number)] = {id: 2.0 - misses for id, misses in missed.items() if misses == 0 or misses == 1 < len(asked)}
    return queries, labels
