"""Families of Penney questions for sweep.py: one or more for each engine and each estimate."""

import json

from penney import BIASED, FACES, LOADED_6, LONG_COIN, WILD_PAIR, die, opening, race, table, wheel


def drawn(rng, symbols, players, length):
    """Distinct random patterns, as many as there are if that is fewer."""
    patterns = {}
    while len(patterns) < min(players, len(symbols) ** min(length, 64)):
        patterns["".join(rng.choices(symbols, k=length))] = None
    return list(patterns)


def deck(each):
    return {"kind": "deck", "red": each, "black": each}


def runs(players):
    """Every pair overlaps in its own way."""
    return ["H" * k + "T" + "H" * (players - k) for k in range(players + 1)]


QUESTIONS = {
    "300 players, by length": lambda n, rng: race(drawn(rng, "HT", 300, n + 9)),
    "1,024 players, by length": lambda n, rng: race(drawn(rng, "HT", 1024, n + 10)),
    "players of 100, biased": lambda n, rng: race(drawn(rng, "HT", n + 1, 100), BIASED),
    "players that all overlap": lambda n, rng: race(runs(n)),
    "12 players, 20-digit bias": lambda n, rng: race(drawn(rng, "HT", 12, n + 4), LONG_COIN),
    "20 players, 20-digit bias": lambda n, rng: race(drawn(rng, "HT", 20, n + 5), LONG_COIN),
    "2 runs, 20-digit bias": lambda n, rng: race(["H" * n, "HT" * n], LONG_COIN),
    "R against B, wild green": lambda n, rng: race(["R" * n, "B" * n], wheel("wild")),
    "random pair, wild green": lambda n, rng: race(drawn(rng, "RB", 2, n), wheel("wild")),
    "first, by tosses": lambda n, rng: race(drawn(rng, "HT", 20, 8), BIASED, tosses=n),
    "first, by cards": lambda n, rng: race(drawn(rng, "RB", 2, 5), deck(n), score="first"),
    "tricks, by cards": lambda n, rng: race(drawn(rng, "RB", 2, 3), deck(n)),
    "cards, by cards": lambda n, rng: race(["RRB", "BRR"], deck(n), score="cards"),
    "cards, by tosses": lambda n, rng: race(
        drawn(rng, "HT", 2, 4), BIASED, score="cards", tosses=n
    ),
    "occurrences, wild green": lambda n, rng: race(
        WILD_PAIR, wheel("wild"), score="occurrences", tosses=n
    ),
    "tricks, 20-digit bias": lambda n, rng: race(
        drawn(rng, "HT", 2, 4), LONG_COIN, score="tricks", tosses=n
    ),
    "timeline": lambda n, rng: race(drawn(rng, "HT", 2, 4), BIASED, timeline=n),
    "reply to 40 die patterns": lambda n, rng: race(
        drawn(rng, "123456", 40, n + 2),
        "die",
        reply=True,
    ),
    "reply to patterns of 20": lambda n, rng: race(drawn(rng, "HT", n, 20), BIASED, reply=True),
    "reply to patterns of 16": lambda n, rng: race(drawn(rng, "HT", n + 1, 16), reply=True),
    "reply to die patterns of 8": lambda n, rng: race(
        drawn(rng, "123456", n + 1, 8), "die", reply=True
    ),
    "reply beside a long pattern": lambda n, rng: race(
        drawn(rng, "HT", 1, 16) + drawn(rng, "HT", 1, n + 16), reply=True
    ),
    "reply, wild green": lambda n, rng: race(drawn(rng, "RB", 1, n), wheel("wild")),
    "reply to 18, 20-digit bias, by tosses": lambda n, rng: race(
        drawn(rng, "HT", 1, 18), LONG_COIN, tosses=n
    ),
    "reply, cards, by cards": lambda n, rng: race(drawn(rng, "RB", 1, 5), deck(n), score="cards"),
    "reply, roulette tricks": lambda n, rng: race(["GGGGR"], "roulette", score="tricks", tosses=n),
    "reply, all but sure to win": lambda n, rng: race(
        ["T" * 7], {"kind": "coin", "heads": "7/10"}, score="occurrences", tosses=n
    ),
    "reply, all but sure to lose": lambda n, rng: race(
        ["H" * 7], {"kind": "coin", "heads": "19/20"}, score="occurrences", tosses=n
    ),
    "reply, tricks on a loaded die": lambda n, rng: race(
        drawn(rng, FACES[:6], 1, 4), LOADED_6, score="tricks", tosses=n
    ),
    "table, by cards": lambda n, rng: table(4, deck(n), score="cards"),
    "table of 256, by tosses": lambda n, rng: table(8, BIASED, tosses=n),
    "table, wild green": lambda n, rng: table(n, wheel("wild")),
    "mix of a nearly fair die": lambda n, rng: table(5, die(100 * n, 100 * n + 1, 100 * n + 2)),
    "opening of 10, by tosses": lambda n, rng: opening(10, BIASED, tosses=n),
    "simulation": lambda n, rng: race(drawn(rng, "HT", 300, 9), simulate={"games": n}),
    "simulation of a costly race": lambda n, rng: race(
        drawn(rng, "HT", 700, 12), simulate={"games": 10**5 * n}
    ),
    "simulation, 20-digit bias": lambda n, rng: race(
        drawn(rng, "HT", 2, 6), LONG_COIN, simulate={"games": n}
    ),
}


def encoded(question):
    def family(size, rng):
        path, body = question(size, rng)
        return path, json.dumps(body).encode()

    return family


FAMILIES = {name: encoded(question) for name, question in QUESTIONS.items()}
EXCEPTIONS = {
    "reply, all but sure to win",
    "mix of a nearly fair die",
    "simulation of a costly race",
}
