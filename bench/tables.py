"""Reading card lists: time and memory by shape, and linear time on hostile ones.

A preview reads every card but fits none, so its time is that of the upload and the reading.
"""

import json
import random

from harness import Service, median_seconds, milliseconds, report

BODY_LIMIT = 16 << 20
PREVIEW = "/spice?preview=true"
RESOURCES = ["wood", "clay", "ore", "silk", "salt", "glass", "wool", "grain"]


def rows(count):
    generator = random.Random(6)
    for _ in range(count):
        yield [generator.randrange(6) for _ in RESOURCES], generator.randrange(100)


def table(count, cell=str, separator="\t"):
    lines = [RESOURCES + ["VP"]] + [map(cell, counts + [points]) for counts, points in rows(count)]
    return "".join(separator.join(line) + "\n" for line in lines)


def costs(count, spell):
    return "Cost\tVP\n" + "".join(f"{spell(counts)}\t{points}\n" for counts, points in rows(count))


def letters(counts):
    return "".join(letter * count for letter, count in zip("YRGBKWPO", counts))


def words(counts):
    return ", ".join(f"{count} {name}" for name, count in zip(RESOURCES, counts) if count)


def shapes(count=100_000):
    as_json = [{**dict(zip(RESOURCES, counts)), "VP": points} for counts, points in rows(count)]
    bodies = {
        "TSV": table(count).encode(),
        "CSV, every cell quoted": table(count, lambda n: f'"{n}"', ",").encode(),
        "decimal commas": table(count, lambda n: f"{n},25", ";").encode(),
        "UTF-16": table(count).encode("utf-16"),
        "costs in letters": costs(count, letters).encode(),
        "costs in words": costs(count, words).encode(),
        # One more row would pass the limit on values.
        "JSON rows": json.dumps(as_json[1:]).encode(),
    }
    with Service() as service:
        for name, body in bodies.items():
            if json.loads(service.post(PREVIEW, body))["warnings"]:
                raise SystemExit(f"{name} was not read cleanly")
            [seconds] = median_seconds(lambda: service.post(PREVIEW, body), runs=3)
            note = f"{len(body) / 2**20:.1f} MiB"
            report(f"reading {count:,} cards x 8: {name}", seconds * 1000, unit="ms", note=note)


def filled(head, unit, tail=""):
    """Returns a function that makes a body of a given size by repeating `unit`."""
    head, unit, tail = head.encode(), unit.encode(), tail.encode()
    return lambda size: head + unit * ((size - len(head) - len(tail)) // len(unit)) + tail


WIDE = ",".join(f"c{i}" for i in range(999))
HOSTILE = {
    "cards with decimals": filled(table(0), "0.25\t1.5\t2.5\t3.125\t0\t1\t4.75\t2.25\t17.5\n"),
    "one line of cells": filled("", "1,"),
    "one quoted cell": filled('Name,ore,VP\n"', 'a,""\n', '",1,2\n'),
    "one cost": filled("Cost,VP\n", "YRG", ",2\n"),
    "one cost of accents": filled("Cost,VP\na", "\u0301\u0323", ",2\n"),
    "costs in Cyrillic": filled("Cost,VP\n", "жи" * 25 + ",2\n"),
    "stray quotes": filled("Name,ore,VP\n", '"a"b"c"d"e"f"g"h"i"j"k"l"m"n"o"p,1,2\n'),
    "1,000 empty columns": filled(f"VP,{WIDE}\n", "2,1" + "," * 998 + "\n"),
    "comments": filled("", "# a note, and another note\n", "ore,VP\n1,2\n"),
}


def hostile():
    for name, make in HOSTILE.items():
        whole, quarter = make(BODY_LIMIT), make(BODY_LIMIT // 4)
        with Service() as service:
            for body in whole, quarter:
                if service.send(PREVIEW, body)[0] not in (200, 422):
                    raise SystemExit(f"{name} was neither read nor refused")
            slow, quick = median_seconds(
                lambda: service.send(PREVIEW, whole), lambda: service.send(PREVIEW, quarter), runs=3
            )
            note = milliseconds(slow)
            report(f"16 MiB against 4: {name}", slow / quick, unit="x", at_most=6, note=note)
            report(f"16 MiB: {name}", service.peak_mib(), unit="MiB", at_most=150)


def run():
    shapes()
    hostile()
