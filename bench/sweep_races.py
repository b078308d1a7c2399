"""Families of wider races for sweep.py: one or more for each rule and each extra."""

from penney import BIASED, BIG_DIE, FACES, LONG_COIN, race
from sweep_penney import deck, drawn, encoded

SEPARATE = {"streams": "separate"}
FORMULA = {"include": ["formula"]}
WORKING = {"include": ["working"]}


def gapped(first, wildcards, last):
    return first + "?" * wildcards + last


QUESTIONS = {
    "wildcards": lambda n, rng: race([gapped("H", n, "H"), "TTHT" * 4], BIASED),
    "wildcards, with a reply": lambda n, rng: race([gapped("H", n, "T")]),
    "wildcards in a deck": lambda n, rng: race([gapped("R", n, "B"), "BBRB"], deck(26)),
    "alternatives": lambda n, rng: race(["|".join(drawn(rng, "123456", n, 8)), "1" * 8], "die"),
    "alternatives with a wildcard": lambda n, rng: race(
        ["|".join(drawn(rng, "123456", n, 8)), "1?1111111"], "die"
    ),
    "separate, by length": lambda n, rng: race(drawn(rng, "HT", 2, n + 1), BIASED, **SEPARATE),
    "separate, by players": lambda n, rng: race(["HTH"] * (n + 1), **SEPARATE, ties="replay"),
    "separate, one roll each": lambda n, rng: race(
        ["6"] * (n + 1), "die", **SEPARATE, ties="replay"
    ),
    "separate, by tosses": lambda n, rng: race(
        drawn(rng, "HT", 2, 4), BIASED, **SEPARATE, score="tricks", tosses=n
    ),
    "a start, by players": lambda n, rng: race(drawn(rng, "HT", n + 1, 30), start="HTH"),
    "durations, 20-digit bias": lambda n, rng: race(
        drawn(rng, "HT", 2, n + 1), LONG_COIN, include=["durations"]
    ),
    "quantiles": lambda n, rng: race(["H" * n], reply=False, quantiles=["1/2"]),
    "turns": lambda n, rng: race(drawn(rng, "HT", 4, n + 2), BIASED, turns=12),
    "working, 20-digit bias": lambda n, rng: race(drawn(rng, "HT", 6, n + 3), LONG_COIN, **WORKING),
    "working, 256 faces": lambda n, rng: race(drawn(rng, FACES, n + 1, 2), BIG_DIE, **WORKING),
    "working, 5 dice": lambda n, rng: race(["12"] * 4 + ["1" * n], "die", **SEPARATE, **WORKING),
    "formula, 2 players": lambda n, rng: race(["H" * n, "HT" * n], **FORMULA),
    "formula, by players": lambda n, rng: race(drawn(rng, "HT", n + 1, 12), **FORMULA),
    "formula, separate": lambda n, rng: race(drawn(rng, "HT", 2, n + 1), **SEPARATE, **FORMULA),
    "formula, 3 separate": lambda n, rng: race(drawn(rng, "HT", 3, n + 1), **SEPARATE, **FORMULA),
    "formula, separate, by players": lambda n, rng: race(
        [rng.choice(["HH", "HT", "TT", "HTH"]) for _ in range(n + 1)], **SEPARATE, **FORMULA
    ),
    "formula, playing on": lambda n, rng: race(
        drawn(rng, "HT", 3, n + 1), **SEPARATE, **FORMULA, ties="play_on"
    ),
}

FAMILIES = {name: encoded(question) for name, question in QUESTIONS.items()}
