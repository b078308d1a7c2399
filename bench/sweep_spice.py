"""The families of /spice for bench/sweep.py. Each stops growing just past a fixed limit."""

import json

import spice_decks as decks

MOST_CELLS = 4_000_000
MOST_QUOTES = 10_000
BONUSES = ["base", "variety", "largest", "bulk:20", "pair:res0x+res1x"]


def ask(rows, names=None, **fields):
    return "/spice", json.dumps({"table": decks.tsv(rows, names), **fields}).encode()


def cards_of(draw, resources, most=MOST_CELLS, **fields):
    """The size is the number of cards."""

    def family(size, chance):
        cards = min(size, min(most, MOST_CELLS // resources) + 2)
        return ask(draw(chance, cards, resources), **{"per_card": False, **fields})

    return family


def quotes_on(draw, cards, resources, **fields):
    """The size is the number of quotes."""

    def family(size, chance):
        rows = draw(chance, cards, resources)
        quotes = [
            {f"res{resource}x": chance.randint(1, 5) for resource in range(resources)}
            for _ in range(min(size, MOST_QUOTES + 1))
        ]
        return ask(rows, quotes=quotes, **{"per_card": False, **fields})

    return family


def noisy(chance, cards, resources):
    return decks.noisy_tenths(decks.exact(chance, cards, resources))


def noisy_and_mispriced(chance, cards, resources):
    rows = decks.exact(chance, cards, resources)
    return decks.noisy_thirds(
        [[*row[:-1], row[-1] + chance.choice((-1, 0, 0, 0, 1))] for row in rows]
    )


def six_decimals(chance, cards, resources):
    return decks.priced(chance, cards, resources, decimals=6)


def escaped_names(size, chance):
    """Each backslash takes two bytes in the list of cards. Control characters read as a space."""
    names = [letter + "\\" * 198 + letter for letter in "abcdefgh"]
    rows = [chance.choices(range(1, 10), k=9) for _ in range(min(size, MOST_CELLS // 8 + 1))]
    return ask(rows, names)


def fine_steps(size, chance):
    """Few cards, so that the best multiples solve a subset sum. The size is the number of terms."""
    rows = six_decimals(chance, (size + 1) // 2, min(size, 13))
    return ask(rows, step="1/10", columns={"resources": [f"res{i}x" for i in range(min(size, 13))]})


def designs_of(resources):
    """The size is the most units in a cost."""

    def family(size, chance):
        design = {"points": 40, "count": 1000, "max_units": min(size, 10**6)}
        return ask(six_decimals(chance, 200, resources), design=design, bonuses=BONUSES)

    return family


def rules_among(size, chance):
    """The size is the number of resources, each pair of which is a rule to try."""
    return ask(six_decimals(chance, 2000, min(size, 65)), discover=True, per_card=False)


def everything(size, chance):
    """The searches share one deadline. The size is the number of cards."""
    design = {"points": 40, "count": 1000, "max_units": 8}
    options = {"discover": True, "repairs": True, "per_card": True, "design": design}
    cards = min(size, 10_002)
    family = quotes_on(six_decimals, cards, 16, tolerance="auto", bonuses=BONUSES, **options)
    return family(20, chance)


FAMILIES = {
    "noisy cells": cards_of(noisy, 60),
    "noisy cells, worst error": cards_of(noisy, 60, objective="max"),
    "badly scaled and open, 16 terms": cards_of(decks.badly_scaled_pairs, 16),
    "badly scaled and open, 40 terms": cards_of(decks.badly_scaled_pairs, 40),
    "open values, 64 terms": cards_of(decks.dense_pairs, 64),
    "endless quotes": quotes_on(decks.priced, 60, 64, negative=True),
    "quotes on open values": quotes_on(decks.dense_pairs, 200, 64),
    "quotes on a large open deck": quotes_on(decks.dense_pairs, 10_000, 64),
    "quotes on badly scaled values": quotes_on(decks.badly_scaled_pairs, 100, 20),
    "long escaped names": escaped_names,
    "step": cards_of(six_decimals, 12, most=500, step="1/10"),
    "step, worst error": cards_of(decks.priced, 12, most=500, step="1/10", objective="max"),
    "step, counts near 10^12": cards_of(decks.huge, 12, most=500, step="1/10", objective="max"),
    "step, few cards": fine_steps,
    "step, quotes on open values": quotes_on(decks.dense_pairs, 30, 6, step="1/100"),
    "tolerance": cards_of(six_decimals, 32, most=10_000, tolerance="auto"),
    "tolerance, noisy cells": cards_of(noisy_and_mispriced, 32, most=10_000, tolerance="auto"),
    "tolerance, badly scaled": cards_of(
        decks.badly_scaled_pairs, 32, most=10_000, tolerance="auto"
    ),
    "tolerance, quotes": quotes_on(decks.priced, 500, 12, tolerance="auto"),
    "discover": cards_of(decks.priced, 12, discover=True),
    "discover, counts near 10^12": cards_of(decks.huge, 12, discover=True),
    "discover, many resources": rules_among,
    "repairs": cards_of(six_decimals, 16, repairs=True, per_card=True, bonuses=BONUSES),
    "repairs, 56 resources": cards_of(six_decimals, 56, repairs=True, per_card=True),
    "design, 2 resources": designs_of(2),
    "design, 16 resources": designs_of(16),
    "every option at once": everything,
}

# Only trying shows that a search among multiples cannot finish, or how hard a large deck is. And
# spans are judged only once the rules have been found.
EXCEPTIONS = {
    "noisy cells",
    "noisy cells, worst error",
    "badly scaled and open, 16 terms",
    "badly scaled and open, 40 terms",
    "open values, 64 terms",
    "quotes on a large open deck",
    "every option at once",
    "step",
    "step, worst error",
    "step, counts near 10^12",
    "step, few cards",
    "tolerance, noisy cells",
    "tolerance, badly scaled",
}
