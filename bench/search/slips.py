"""Retypes a search with the slips that shoppers make."""

import random
import re

KEYS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"]
BY_EAR = [
    ("ph", "f"), ("ck", "k"), ("ei", "ie"), ("ie", "ei"), ("ea", "ee"), ("ee", "ea"), ("or", "er"), ("er", "or"), ("er", "ar"),
    ("tion", "sion"), ("le", "el"), ("el", "le"), ("ai", "a"), ("ou", "o"), ("ce", "se"), ("c", "k"), ("s", "z"), ("y", "ie"),
    ("a", "e"), ("e", "i"), ("i", "e"), ("o", "a"), ("u", "o"), ("ll", "l"), ("tt", "t"), ("ss", "s"), ("rr", "r"), ("ff", "f"),
]  # fmt: skip
UNITS = {" in. x ": ["x", " x ", "*", " by "], " ft. x ": ["x", "'x", "ftx"], " in.": ["in", '"', " inch", ""], " ft.": ["ft", "'", " foot"],
         " volt": ["v", " v"], " watt": ["w", "watts"], " gal.": ["gal", " gallon"], " ounce": ["oz", " oz"], " gb": ["gb"]}  # fmt: skip


def _misspell(rng: random.Random, word: str) -> str:
    heard = [(right, wrong) for right, wrong in BY_EAR if right in word[1:]]
    if heard and rng.random() < 0.4:
        return word[0] + word[1:].replace(*rng.choice(heard), 1)
    at = rng.randrange(0 if rng.random() < 0.2 else 1, len(word))
    before, letter, after = word[:at], word[at], word[at + 1 :]
    row = next((row for row in KEYS if letter in row), letter * 2)
    beside = row[abs(row.index(letter) + rng.choice([-1, 1])) % len(row)]
    return before + rng.choice([after, after, letter * 2 + after, after[:1] + letter + after[1:], beside + after, letter + beside + after])


def retype(rng: random.Random, text: str, rate: float) -> str:
    """Spells units in any way and, at the given rate, makes one or two slips."""
    text = text.lower().replace("-", " ")
    for unit, spellings in UNITS.items():
        text = re.sub(rf"(?<=\d){re.escape(unit)}", rng.choice(spellings), text)
    words = text.split()
    for _ in range(rng.choice([1, 1, 1, 2]) if rng.random() < rate else 0):
        long = [at for at, word in enumerate(words) if len(word) > 3 and word.isalpha()]
        slip = rng.random()
        if slip < 0.15 and len(words) > 1:
            at = rng.randrange(len(words) - 1)
            words[at : at + 2] = [words[at] + words[at + 1]]
        elif slip < 0.22 and long:
            at = rng.choice(long)
            cut = rng.randrange(2, len(words[at]) - 1)
            words[at : at + 1] = [words[at][:cut], words[at][cut:]]
        elif long:
            at = rng.choice(long)
            words[at] = _misspell(rng, words[at])
    return " ".join(words)
