"""Penney's game: the speed targets, and the worst known case of every size that is promised."""

import json
import random
import subprocess
import time

from harness import BUILD, Service, median_seconds, milliseconds, released_binary, report

DEADLINE_SECONDS = 10
MEMORY_MIB = 512

FACES = "".join(chr(0x4E00 + face) for face in range(256))
BIASED = {"kind": "coin", "heads": "23/40"}
LONG_COIN = {"kind": "coin", "heads": "12345678901234567891/23456789012345678901"}
BIG_DIE = {"kind": "die", "faces": FACES}
DECK_104 = {"kind": "deck", "red": 52, "black": 52}


def die(*weights):
    return {"kind": "die", "faces": FACES[: len(weights)], "weights": weights}


def wheel(green):
    """One green pocket makes the total 37, which does not cancel."""
    return {"kind": "roulette", "greens": 1, "green": green}


LOADED_6 = die(3, 4, 6, 7, 9, 11)
LOADED_12 = die(1, 1, 1, 1, 1, 2, 3, 4, 5, 6, 7, 8)
# Of all the pairs of length 8, none has a larger automaton.
WILD_PAIR = ["RRRRRRRR", "BRRRRRRR"]


def drawn(symbols, players, length):
    """Distinct random patterns, the same in every run."""
    chance = random.Random(length)
    patterns = {}
    while len(patterns) < players:
        patterns["".join(chance.choices(symbols, k=length))] = None
    return list(patterns)


def race(patterns, game="coin", **more):
    return "/penney", {"patterns": patterns, "game": game, **more}


def table(length, game="coin", **more):
    return "/penney/table", {"length": length, "game": game, **more}


def opening(length, game="coin", **more):
    return "/penney/opening", {"length": length, "game": game, **more}


def endless_floors():
    yield "2 × 10,000, biased coin, self-overlapping", race(["H" * 10000, "HT" * 5000], BIASED)
    yield "2 × 10,000, 256 faces", race([FACES[0] * 10000, FACES[:2] * 5000], BIG_DIE)
    yield "300 × 30, fair coin", race(drawn("HT", 300, 30))
    yield "300 × 100, fair coin", race(drawn("HT", 300, 100))
    yield "300 × 300, fair coin", race(drawn("HT", 300, 300))
    yield "100 × 20, 256 faces", race(drawn(FACES, 100, 20), BIG_DIE)
    yield "100 × 20, 256 faces, overlapping", race(drawn(FACES[:2], 100, 20), BIG_DIE)
    yield "100 × 20, loaded die", race(drawn(FACES[:3], 100, 20), LOADED_6)
    endings = [pattern[cut:] for pattern in drawn("HT", 10, 30) for cut in (0, 10)]
    yield "500 symbols, shared finishes", race(endings, BIASED)
    yield "250 × 2, 256 faces", race(drawn(FACES[:17], 250, 2), BIG_DIE)
    yield "2 × 8, wild green", race(WILD_PAIR, wheel("wild"))
    yield "34 R against 34 B, wild green", race(["R" * 34, "B" * 34], wheel("wild"))


def limited_floors():
    runs, colours = ["H" * 8, "T" * 8], ["R" * 8, "B" * 8]
    for score in ["first", "tricks", "occurrences", "cards"]:
        coin, other = (200, 100) if score == "cards" else (1000, 200)
        yield f"{score}, {coin:,} tosses of a biased coin", race(
            runs, BIASED, score=score, tosses=coin
        )
        deck = "deck" if score == "cards" else DECK_104
        yield f"{score}, {52 if score == 'cards' else 104} cards", race(colours, deck, score=score)
        yield f"{score}, {other} rolls of 256 faces", race(
            [FACES[0] * 8, FACES[:8]], BIG_DIE, score=score, tosses=other
        )
        yield f"{score}, {other} spins with wild green", race(
            WILD_PAIR, wheel("wild"), score=score, tosses=other
        )
    yield "first, 1,000 tosses, 200 × 8", race(drawn("HT", 200, 8), BIASED, tosses=1000)
    yield "first, 104 cards, 200 × 8", race(drawn("RB", 200, 8), DECK_104, score="first")
    yield "cards, 520 cards, 2 × 3", race(
        ["RRB", "BRR"], {"kind": "deck", "red": 260, "black": 260}, score="cards"
    )


def reply_floors():
    yield "reply to 10,000, fair coin", race(["H" * 10000])
    yield "reply to 10,000, 256 faces", race([FACES[0] * 9744 + FACES], BIG_DIE)
    yield "reply among 2^20, biased coin", race(drawn("HT", 1, 20), BIASED)
    yield "reply among 2^20, self-overlapping", race(["H" * 20], BIASED)
    yield "reply among 2^20, loaded die", race([FACES[:4] * 2 + FACES[:2]], die(7, 9, 11, 13))
    yield "reply among 2^20, all tied", race(["HT" * 10], {"kind": "coin", "heads": 1})
    yield "reply among 3^12, green itself", race(["RBG" * 4], wheel("itself"))
    yield "reply among 2^20, green restarts", race(["RRB" * 6 + "RB"], wheel("restart"))
    yield "reply among 256 to 3", race(drawn("HT", 3, 8), BIASED, reply=True)
    yield "reply among 256 to 3, 1,000 tosses", race(
        drawn("HT", 3, 8), BIASED, reply=True, tosses=1000
    )
    for score, tosses in [("tricks", 1000), ("occurrences", 1000), ("cards", 200)]:
        yield f"reply among 256, {score}, {tosses:,} tosses", race(
            ["H" * 8], BIASED, score=score, tosses=tosses
        )
    yield "reply among 64 to 3, wild green", race(drawn("RB", 3, 6), wheel("wild"), reply=True)
    yield "reply to 5, cards, 52 cards", race(["RBRRB"], "deck", score="cards")
    for name, pattern, game in [
        ("wild green", "RBRRB", wheel("wild")),
        ("green itself", "RBGRB", wheel("itself")),
        ("a loaded die", FACES[:5], LOADED_6),
        ("12 loaded faces", FACES[:5], LOADED_12),
        ("256 faces", FACES[:5], BIG_DIE),
    ]:
        yield f"reply to 5, cards, 100 of {name}", race([pattern], game, score="cards", tosses=100)


def strategy_floors():
    yield "table of 256, fair coin", table(8)
    yield "table of 256, biased coin", table(8, BIASED)
    yield "table of 256, 4 loaded faces", table(4, die(9, 10, 10, 11))
    yield "table of 256, 4 faces", table(4, die(*[1] * 4))
    yield "table of 256, 16 faces", table(2, die(*[1] * 16))
    yield "table of 256, 16 loaded faces", table(2, die(*[2] * 8, *[3] * 8))
    yield "table of 256, 256 faces", table(1, BIG_DIE)
    yield "table of 256, green restarts", table(8, {**wheel("restart"), "greens": 4})
    yield "table of 243, green itself", table(5, wheel("itself"))
    yield "table of length 4, cards, 52 cards", table(4, "deck", score="cards")
    yield "table of length 4, wild green", table(4, wheel("wild"))
    yield "opening of 10,000", opening(10000)
    yield "all openings of 16", opening(16)
    yield "opening among 256, biased coin", opening(8, BIASED)


def playing_floors():
    yield "timeline of 10,000, biased coin", race(["HHTH", "THTT"], BIASED, timeline=10000)
    yield "timeline of 10,000, 256 faces", race([FACES[:4], FACES[0] * 4], BIG_DIE, timeline=10000)
    yield "10^8 tosses in one-toss games", race(["H", "T"], simulate={"games": 10**8})
    yield "10^8 tosses, 300 × 9", race(drawn("HT", 300, 9), simulate={"games": 9 * 10**6})
    yield "10^8 tosses, long runs of a likely side", race(
        ["H" * 200, "T" + "H" * 199], {"kind": "coin", "heads": "39/40"}, simulate={"games": 15000}
    )
    yield "10^8 spins, occurrences, wild green", race(
        ["R", "RB"], wheel("wild"), score="occurrences", tosses=100, simulate={"games": 10**6}
    )


def refusals():
    yield "a reply to 500 die patterns of 9", race(drawn("123456", 500, 9), "die", reply=True)
    yield "a reply among near ties", race(["GGGGR"], "roulette", score="tricks", tosses=2400)


FLOORS = [endless_floors, limited_floors, reply_floors, strategy_floors, playing_floors]


def run_floors(groups):
    slowest = largest = 0
    for label, (path, body) in (floor for floors in groups for floor in floors()):
        with Service() as service:
            start = time.perf_counter()
            service.post(path, body)
            seconds, mib = time.perf_counter() - start, service.peak_mib()
        report(label, seconds * 1000, unit="ms", note=f"{mib:.0f} MiB")
        slowest, largest = max(slowest, seconds), max(largest, mib)
    report("The slowest of those", slowest, at_most=DEADLINE_SECONDS, unit="s")
    report("The most memory for one of those", largest, at_most=MEMORY_MIB, unit="MiB")


def report_ratio(label, first, second, **target):
    note = f"{milliseconds(first)} / {milliseconds(second)}"
    report(label, first / second, unit="×", note=note, **target)


def table_against_simulation(service):
    def simulate():
        return subprocess.run([BUILD / "bench/penney_decks"], check=True, capture_output=True)

    request = table(3, "deck", score="cards")
    exact = json.loads(service.post(*request))["matrix"][1][5]["value"]
    if abs(float(simulate().stdout) - exact) > 0.002:
        raise SystemExit("The simulation and the table disagree on RRB against BRB.")
    counted, simulated = median_seconds(lambda: service.post(*request), simulate)
    report_ratio(
        "Exact table of length 3 by cards / 1,000,000 decks for one pair",
        counted,
        simulated,
        at_most=1,
    )


def twice_the_players(service):
    few, many = (race(drawn("HT", players, 20)) for players in (50, 100))
    fifty, hundred = median_seconds(lambda: service.post(*few), lambda: service.post(*many))
    report_ratio("100 players of length 20 / 50 players", hundred, fifty, at_most=16)


def many_long_patterns(service):
    request = race(drawn("HT", 300, 100))
    with Service(binary=released_binary()) as release:
        answers = [json.loads(each.post(*request)) for each in (service, release)]
        if any(answers[0][part] != answers[1][part] for part in ("players", "duration")):
            raise SystemExit("The first release disagrees on 300 players of length 100.")
        ours, theirs = median_seconds(
            lambda: service.post(*request), lambda: release.post(*request), runs=3
        )
    report_ratio(
        "300 players of length 100: the first release / this one", theirs, ours, at_least=2
    )


def quick_refusals(service, questions):
    for label, (path, body) in questions:
        start = time.perf_counter()
        status, answer = service.send(path, body)
        seconds = time.perf_counter() - start
        if status != 422:
            raise SystemExit(f"Expected a refusal of {label}, not {status}: {answer[:300]!r}")
        report(f"Refusing {label}", seconds, at_most=1, unit="s")


def run():
    with Service() as service:
        table_against_simulation(service)
        twice_the_players(service)
        many_long_patterns(service)
        quick_refusals(service, refusals())
    run_floors(FLOORS)
