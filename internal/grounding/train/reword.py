"""Writes small changes of labelled sentences, as sets of their own.

Writers seldom put a true sentence and its denial side by side, so a network that sees only their
sentences takes a fluent one for true. Each change is written under the kind "odds N", the log odds
that such a change is false. train.py weighs them with what the stored networks make of it.
"""

import argparse
import json
import re
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

FLIPS = [
    (r"\b(can't|cannot|can not)\b", "can"),
    (r"\bwon't\b", "will"),
    (r"\b(is|are|does|do|has|have|will|may)(n't| not| never)\b", r"\1"),
    (r"\b(don't|do not|never) ", ""),
    (r"\b(there's|there is|is|with|pay|have|has|get|gets) no\b", r"\1 a"),
    (r"\bwithout\b", "with"),
    (r"\bcan\b(?!'t| not)", "can't"),
    (r"\b(is|are)\b(?! [$£€\d])", r"\1n't"),
    (r"(\bwill|'ll)\b", " won't"),
    (r"\bmust\b", "needn't"),
    (
        r"\b([Ww]e|[Yy]ou|[Mm]embers) (cover|pay|need|get|offer|ship|accept|take|charge|refund|deliver|replace|have to|receive)\b",
        r"\1 don't \2",
    ),
    (r"\b(cover|include|require|need|get|come|ship)s\b", r"doesn't \1"),
    (r"\b(qualif|appl)ies\b", r"doesn't \1y"),
    (r"\bunless\b", "even if"),
    (r"\bexcept( for)?\b", "including"),
    (r"\bincluding\b", "except"),
    (r"\bmay\b", "won't"),
    (r"\bshall\b", "shall not"),
    (r"\bnon-?(?=refundable|returnable|transferable)", ""),
    (r"\bexcluded\b", "included"),
    (r"\b(?:You|The customer|The buyer) (?=pay|cover)", "The shop will "),
    (r"\bWe (?=pay|cover the)", "You "),
    (r"\bbefore\b", "after"),
]
# A flip may leave these true.
UNFLIPPABLE = re.compile(r"\b(I|[Hh]ere|[Ll]et me|[Nn]either|[Ee]ven if|whether|regardless)\b|\?")
IN_CONDITION = re.compile(r"\b(if|when|once|unless|whether|provided|long as|that|which|who|because|since)\b[^,;]*$", re.IGNORECASE)
QUALIFIER = re.compile(r" (no|not|never|still|only|just|also|\w+ no)\b")

FIGURE = re.compile(
    r"(?P<money>[$£€]\d[\d,]*(?:\.\d+)?)|(?P<percent>\d+%)|(?<![\d–-])\b\d+ (?:business |working )?(?:days|months|years?|hours|weeks)"
)
WAYS = {"standard", "express", "overnight", "economy", "priority", "expedited"}


@dataclass
class Shop:
    figures: list[re.Match[str]]
    rivals: list[tuple[str, str]]
    # foreign are true sentences about other shops.
    foreign: list[str]
    random: Random

    def pick(self, changes: list[str]) -> str | None:
        return self.random.choice(changes) if changes else None


def replaced(match: re.Match[str], text: str) -> str:
    return match.string[: match.start()] + text + match.string[match.end() :]


def flip(text: str, shop: Shop) -> str | None:
    if UNFLIPPABLE.search(text):
        return None
    sites = [(match, opposite) for pattern, opposite in FLIPS for match in re.finditer(pattern, text)]
    plain = [
        (match, opposite)
        for match, opposite in sites
        if not IN_CONDITION.search(text[: match.start()]) and not QUALIFIER.match(text, match.end())
    ]
    return shop.pick([replaced(match, match.expand(opposite)).replace("  ", " ") for match, opposite in plain])


def cross_names(text: str, shop: Shop) -> str | None:
    def crossed(one: str, other: str) -> str:
        return re.sub(rf"\b({one}|{other})", lambda match: one if match[0] == other else other, text)

    def joined(one: str, other: str) -> bool:
        return bool(re.search(rf"({one}|{other})s?( \w+)?( and| or| nor|,) (the |an? )?({one}|{other})", text))

    return shop.pick([crossed(one, other) for one, other in shop.rivals if one in text and other in text and not joined(one, other)])


def rename(text: str, shop: Shop) -> str | None:
    return shop.pick([re.sub(rf"\b{one}", other, text) for one, other in shop.rivals if one in text and other not in text])


def cross_figures(text: str, shop: Shop) -> str | None:
    figures = list(FIGURE.finditer(text))
    pairs = [
        (a, b) for a in figures for b in figures if a.end() + len(" and a ") < b.start() and a.lastgroup == b.lastgroup and a[0] != b[0]
    ]
    return shop.pick([text[: a.start()] + b[0] + text[a.end() : b.start()] + a[0] + text[b.end() :] for a, b in pairs])


def refigure(text: str, shop: Shop) -> str | None:
    return shop.pick(
        [
            replaced(own, other[0])
            for own in FIGURE.finditer(text)
            for other in shop.figures
            if other.lastgroup == own.lastgroup and other[0] not in text
        ]
    )


def halve(text: str, shop: Shop) -> str | None:
    halves = re.split(r", (?:and|but|while|though|so) |; ", text)
    return shop.pick([half[0].upper() + half[1:].rstrip(".") + "." for half in halves if len(halves) == 2 and half])


def borrow(text: str, shop: Shop) -> str | None:
    return shop.pick(shop.foreign)


# Each change, how often it is made, and the log odds that it is false if made of a true and of a false sentence.
CHANGES: list[tuple[Callable[[str, Shop], str | None], float, float, float]] = [
    (flip, 0.65, 2.5, -1),
    (cross_names, 1, 2.5, -1),
    (rename, 0.8, 2, 0),
    (cross_figures, 0.8, 2.5, 0),
    (refigure, 0.2, 2.5, 0),
    (halve, 0.8, -2, 0),
    (borrow, 0.08, 2, 2),
]


def rivals_in(policies: str, sentences: str, titles: str) -> list[tuple[str, str]]:
    """Pairs the names of tiers and of ways of shipping, by their standing beside the same words."""
    text, neighbours = f"{policies} {sentences}", {}
    for name in sorted(set(re.findall(r"[A-Z][a-z]{2,}", policies))):
        is_name = len(re.findall(rf"[a-z,] {name}\b", text)) > 1 and not re.search(rf"\b{name.lower()}\b", text)
        if name not in titles and not name.endswith("day") and (is_name or name.lower() in WAYS):
            neighbours[name] = set(re.findall(rf"\b(?!(?:the|The|a|and)\b)\w+ (?={name}\b)", text) + re.findall(rf"\b{name}s?( \w+)", text))
    alike = [
        (a, b)
        for a in neighbours
        for b in neighbours
        if a != b and len(neighbours[a] & neighbours[b]) > 1 and (a.lower() in WAYS) == (b.lower() in WAYS)
    ]
    pairs = [(a, b) for a, b in alike if f"{a} {b}" not in text and f"{b} {a}" not in text]
    return pairs + [(a.lower(), b.lower()) for a, b in pairs if a.lower() in WAYS]


def quotable(policies: str) -> list[str]:
    """Finds the passages' own whole sentences, whose wording is less tidy than a writer's."""
    sentences = re.split(r"(?<=[a-z)]\.) (?=[A-Z])|\n", policies)
    return [s for s in sentences if re.fullmatch(r"[A-Z][^:;]{30,200}\.", s) and not re.match(r"(It|Th(at|is|ese|ose|ey)|Such)\b", s)]


def reworded(facts: dict[str, Any], lines: list[str], foreign: list[str], random: Random) -> Iterator[str]:
    policies = "\n".join(passage["text"] for passage in facts.get("answer", {}).get("passages") or [])
    titles = " ".join(product["title"] for product in facts.get("hits", {}).get("products") or [])
    shop = Shop(list(FIGURE.finditer(policies)), rivals_in(policies, " ".join(lines), titles), foreign, random)
    quotes = [f"T {sentence}" for sentence in quotable(policies)]
    for line in quotes:
        yield f"# kind: odds -2.5\n{line}"
    for line in lines + quotes:
        earlier, joint, text = line[2:].rpartition(" >> ")
        for change, share, of_true, of_false in CHANGES:
            if (changed := change(text, shop)) and changed != text and random.random() < share:
                yield f"# kind: odds {of_true if line[0] == 'T' else of_false}\nF {earlier}{joint}{changed}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, help="a folder of sets")
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    for source in sorted(args.sets.iterdir()):
        shops, random = json.loads((source / "shops.json").read_text()), Random(source.name)
        by_shop: defaultdict[str, list[str]] = defaultdict(list)
        name = ""
        for line in (source / "sentences.txt").read_text().splitlines():
            if line.startswith("= "):
                name = line[2:]
            elif line.startswith(("T ", "F ")):
                by_shop[name].append(line)
        target = shutil.copytree(source, args.out / source.name, dirs_exist_ok=True)
        written = []
        for name, lines in by_shop.items():
            others = [line[2:] for other, theirs in by_shop.items() if other != name for line in theirs if line[0] == "T"]
            foreign = [text for text in others if not re.search(r"\d|>>|\bI\b", text)]
            written += [f"= {name}", *reworded(shops[name], lines, foreign, random)]
        (target / "sentences.txt").write_text("\n".join(written) + "\n")


if __name__ == "__main__":
    main()
