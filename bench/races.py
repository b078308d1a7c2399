"""The wider races: every promised size, quick refusals, and formulas against SymPy."""

import json

import sympy

from harness import Service, median_seconds
from penney import BIASED, BIG_DIE, FACES, LOADED_6, LONG_COIN
from penney import drawn, quick_refusals, race, report_ratio, run_floors

SEPARATE = {"streams": "separate"}


def at_500_states(**extra):
    yield "2 × 250, biased coin", race(drawn("HT", 2, 250), BIASED, **extra)
    yield "2 × 250, 20-digit bias", race(drawn("HT", 2, 250), LONG_COIN, **extra)
    yield "250 × 3, 256 faces", race(drawn(FACES, 250, 3), BIG_DIE, **extra)
    yield "separate, 2 × 22", race(drawn("HT", 2, 22), BIASED, **SEPARATE, **extra)
    yield "separate, 9 × 2", race(["HT"] * 9, BIASED, **SEPARATE, ties="replay", **extra)
    yield "8 wildcards", race(["H????????H", "TTTTTTTTTT"], BIASED, **extra)


def labelled(topic, questions):
    return ((f"{topic}: {label}", question) for label, question in questions)


def floors():
    yield "H????????T, with its best reply", race(["H????????T"])
    yield "H and 1,000 wildcards", race(["H" + "?" * 1000], reply=False)
    yield "8 wildcards, by tricks in a deck", race(["R????????B", "BBB"], "deck")
    yield "a start, 50 × 20", race(drawn("HT", 50, 20), BIASED, start="HTHHT")
    yield "300 separate dice, until one alone has a six", race(
        ["6"] * 300, "die", **SEPARATE, ties="replay"
    )
    yield from labelled("durations", at_500_states(include=["durations"]))

    # Each of these quantiles lies near toss 10,000, or beyond it.
    long_and_short = ["H" * 12] + drawn("HT", 2, 245)
    yield "quantiles: 500 states", race(long_and_short, quantiles=["1/2", "70%"])
    yield "quantiles: 20-digit bias", race(long_and_short, LONG_COIN, quantiles=["1/2", "88%"])
    yield "quantiles: 256 faces", race(drawn(FACES, 250, 3), BIG_DIE, quantiles=["13%"])

    working = {"include": ["working"]}
    yield "working: 10 × 23, 20-digit bias", race(drawn("HT", 10, 23), LONG_COIN, **working)
    yield "working: 2 × 100, fair coin", race(drawn("HT", 2, 100), **working)
    yield "working: 110 × 3, 256 faces", race(drawn(FACES, 110, 3), BIG_DIE, **working)
    yield "working: separate, 2 × 14", race(
        drawn(FACES[:6], 2, 14), LOADED_6, **SEPARATE, **working
    )
    yield "working: 5 separate dice, 192 states", race(
        ["12", "23", "345", "4561", "5612"], "die", **SEPARATE, **working
    )
    yield "working: 6 separate dice, 64 states", race(
        ["12", "23", "34", "45", "56", "66"], "die", **SEPARATE, **working
    )

    formula = {"include": ["formula"]}
    yield "formula: 10 × 20", race(drawn("HT", 10, 20), **formula)
    yield "formula: 2 × 100, self-overlapping", race(["H" * 100, "HT" * 50], **formula)
    yield "formula: 8 wildcards", race(["H????????H", "TTTTTTTTTT"], **formula)
    for label, patterns, ties in [
        ("2 × 22", drawn("HT", 2, 22), "draw"),
        ("3 × 8", drawn("HT", 3, 8), "draw"),
        ("125, 2 and 2", ["H" * 125, "HT", "TT"], "draw"),
        ("5 wildcards", ["H?????H", "HTH", "TT"], "draw"),
        ("6 players, 486 states", ["HT", "HHH", "TTT", "HTH", "THT", "HHT"], "replay"),
        ("10 × 2", ["HH", "HT", "TH", "TT", "HT"] * 2, "draw"),
        ("10 players, 256 states", drawn("HT", 2, 16) + ["H"] * 8, "draw"),
        ("playing on, 2 × 22", drawn("HT", 2, 22), "play_on"),
        ("playing on, 3 × 6", drawn("HT", 3, 6), "play_on"),
        ("playing on, 6 × 2", drawn("HT", 3, 2) * 2, "play_on"),
    ]:
        yield f"formula: separate, {label}", race(patterns, **SEPARATE, **formula, ties=ties)

    yield "turns: 12 people, 20-digit bias", race(drawn("HT", 2, 26), LONG_COIN, turns=12)
    yield "turns: 12 people, 256 faces", race(drawn(FACES, 25, 3), BIG_DIE, turns=12)
    yield "simulation: separate coins", race(
        ["HTH", "HHT"], **SEPARATE, simulate={"games": 10**7}
    )


def refusals():
    yield "H, 40 wildcards, T", race(["H" + "?" * 40 + "T"])
    yield "1,000 separate coins", race(["HHT"] * 1000, **SEPARATE)
    yield "the formula for 4 separate coins", race(
        drawn("HT", 4, 6), **SEPARATE, include=["formula"]
    )
    yield "the median wait for 100 heads", race(["H" * 100], quantiles=["1/2"])


def state_equations(states, p):
    """Those of the working, for the first player's chance."""
    unknowns = sympy.symbols(f"x:{len(states)}")

    def value(step):
        return unknowns[step["state"]] if "state" in step else int(step["winners"] == [0])

    return unknowns, [
        sympy.expand(p * value(state["next"]["H"]) + (1 - p) * value(state["next"]["T"]) - unknown)
        for unknown, state in zip(unknowns, states)
    ]


def formula_against_sympy(service):
    patterns, p = ["HTHHTHTHHTHHTHTHHTHT", "THHTHTHHTHHTHTHHTHTH"], sympy.Symbol("p")
    answer = json.loads(service.post(*race(patterns, include=["working", "formula"])))
    unknowns, equations = state_equations(answer["working"]["states"], p)

    def solve():
        sympy.core.cache.clear_cache()
        (solution,) = sympy.linsolve(equations, unknowns)
        return solution[0]

    if sympy.cancel(solve() - sympy.sympify(answer["players"][0]["formula"]["text"])) != 0:
        raise SystemExit("SymPy finds another formula.")
    request = race(patterns, include=["formula"])
    theirs, ours = median_seconds(solve, lambda: service.post(*request), runs=3)
    report_ratio("Formula for two patterns of 20: SymPy / this", theirs, ours, at_least=20)


def run():
    with Service() as service:
        formula_against_sympy(service)
        quick_refusals(service, refusals())
    run_floors([floors])
