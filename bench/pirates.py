"""The pirate game: how each solver scales, and the slowest known requests at the limits."""

import json
import random

from harness import Service, median_seconds, milliseconds, report

MOST = 10**15
WINDOW = {"from": 1, "to": 5}


def body(pirates, coins=MOST, rules=None, **fields):
    return json.dumps({"pirates": pirates, "coins": coins, "rules": rules, **fields}).encode()


def compare(label, slow, quick, runs, **target):
    with Service() as service:
        times = median_seconds(
            lambda: service.post("/pirates", slow),
            lambda: service.post("/pirates", quick),
            runs=runs,
        )
    note = " against ".join(map(milliseconds, times))
    report(label, times[0] / times[1], unit="x", note=note, **target)


def measure(label, request, **target):
    with Service() as service:
        [seconds] = median_seconds(lambda: service.post("/pirates", request), runs=3)
        report(label, service.peak_mib(), unit="MiB", note=milliseconds(seconds), **target)


def ratios():
    two_thirds = {"quorum": "2/3"}
    million = body(10**6, rules=two_thirds, ranks=WINDOW)
    tenth = body(10**5, rules=two_thirds, ranks=WINDOW)
    compare("1,000,000 pirates against 100,000, quorum 2/3", million, tenth, 15, at_most=15)
    measure("1,000,000 pirates, quorum 2/3, five ranks", million, at_most=256)

    # A list of equal greeds is the same game, but goes to the plain solver.
    plain = body(10**4, rules={**two_thirds, "greed": [1] * 10**4}, ranks=WINDOW)
    fast = body(10**4, rules=two_thirds, ranks=WINDOW)
    compare("the plain solver against the fast one, 10,000 pirates", plain, fast, 7, at_least=20)

    compare("10^15 pirates against 5", body(MOST), body(5, 100), 2001, at_most=2)


def variants():
    def votes(pirates):
        draw = random.Random(1)
        return {"votes": [draw.randint(1, crew) for crew in range(1, pirates + 1)]}

    def expelled(_):
        return {"quorum": "2/3", "rejected": "expelled"}

    for name, coins, rules in [
        ("a list of votes", MOST, votes),
        ("a list of votes and few coins", 1000, votes),
        ("expulsion", MOST, expelled),
        ("expulsion and few coins", 1000, expelled),
    ]:
        large, small = (body(n, coins, rules(n), ranks=WINDOW) for n in (500_000, 50_000))
        compare(f"500,000 pirates against 50,000, {name}", large, small, 7, at_most=15)

    # An answer past the deadline is a refusal, which ends the benchmark.
    crews = {"include": ["crews"]}
    measure("1,000,000 crews", body(10**6, **crews), at_most=256)
    measure(
        "1,000,000 crews, quorum 0.9999",
        body(10**6, rules={"quorum": "0.9999"}, **crews),
        at_most=256,
    )
    lots = {"strict": True, "favour": "random"}
    measure("10,000 pirates, ties drawn by lot", body(10**4, rules=lots), at_most=256)
    measure("1,000 rounds, ties drawn by lot", body(1000, rules=lots, include=["rounds"]))


def limits():
    measure("10^15 pirates, 1,000,000 ranks", body(MOST, ranks={"from": 1, "to": 10**6}))
    for name, coins, rules in [
        ("quorum 2/3", MOST, {"quorum": "2/3"}),
        ("quorum 0.9999 (many groups)", MOST, {"quorum": "0.9999"}),
        ("bloodlust 0.6 (many deaths)", 1000, {"bloodlust": "0.6"}),
        ("greed 0, seniors favoured", MOST, {"greed": 0, "bloodlust": "0.001", "favour": "senior"}),
    ]:
        measure(f"1,000,000 pirates, all listed, {name}", body(10**6, coins, rules))

    draw = random.Random(1)
    lists = {
        name: [draw.randrange(10**8) for _ in range(10**4)] for name in ("greed", "minimum")
    }
    proposal = [MOST // 10**4] * 10**4
    measure(
        "10,000 pirates with both lists, votes and a proposal",
        body(10**4, rules=lists, include=["votes"], proposal=proposal),
    )
    measure("1,000 rounds", body(1000, rules={"greed": 10**12}, include=["rounds"]))


def run():
    ratios()
    variants()
    limits()
