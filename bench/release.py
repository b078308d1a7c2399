"""Speed against the first release, whose answers were written without jansson."""

import json
import random
import statistics

from harness import Service, median_seconds, milliseconds, released_binary, report
from service import load


def card_table(count):
    rng = random.Random(1)
    lines = ["\t".join([f"r{j}x" for j in range(8)] + ["VP"])]
    for _ in range(count):
        counts = [rng.randint(0, 4) for _ in range(8)]
        points = sum(n * (j + 1) for j, n in enumerate(counts)) + rng.randint(-2, 2)
        lines.append("\t".join(map(str, counts + [points])))
    return "\n".join(lines).encode()


def run():
    questions = [
        ("five pirates", "/pirates", {"pirates": 5, "coins": 100}, 3001),
        ("Century", "/spice", {"deck": "century"}, 1001),
        ("the table of length 7", "/penney/table", {"length": 7}, 21),
        ("100,000 listed cards", "/spice", card_table(100_000), 15),
        ("500,000 listed shares", "/pirates", {"pirates": 500_000, "coins": 500_000}, 21),
    ]
    with Service() as ours, Service(binary=released_binary()) as released:
        for label, path, question, runs in questions:
            body = question if isinstance(question, bytes) else json.dumps(question).encode()
            now, then = median_seconds(
                lambda: ours.post(path, body), lambda: released.post(path, body), runs=runs
            )
            note = f"{milliseconds(now)} against {milliseconds(then)}"
            report(f"{label}: speed against the release", then / now, at_least=0.8, note=note)
        rates = [(load(ours.port, 128)[0], load(released.port, 128)[0]) for _ in range(5)]
        now, then = map(statistics.median, zip(*rates))
        note = f"{now:,.0f} against {then:,.0f}"
        report("small solves a second, against the release", now / then, at_least=0.8, note=note)
