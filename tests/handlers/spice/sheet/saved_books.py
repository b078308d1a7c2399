"""Writes workbooks and their twins in other formats, and prints a case for each as a line of JSON.

usage: saved_books.py FOLDER ROUNDS

A case has a `name`, a `query`, and `files`, each of whose answers must hold `expect`. With `alike`,
the answers must also be the same but for how the file was read.
"""

import datetime
import json
import random
import sys
from fractions import Fraction
from pathlib import Path

from writers import WORKBOOK_WRITERS, Formula, as_csv, as_json, as_objects

FOLDER, ROUNDS = Path(sys.argv[1]), int(sys.argv[2])
HEADER = ["Name", "ore", "silk", "VP"]
CARDS = [["Forge", 2, None, 4], ["Loom", None, 2, 7], ["Guild", 1, 4, 16]]
MORE = [["Mint", 3, 1, 9.5], ["Dyer", 1, 1, 5.5], ["Port", 2, 2, 11], ["Mine", 5, None, 10]]
VALUES = {"values": {"ore": "2", "silk": "7/2"}, "total_error": "0"}


def emit(name, files, expect, query="", alike=False):
    paths = [FOLDER / f"{name} by {writer}" for writer in files]
    for path, data in zip(paths, files.values()):
        path.write_bytes(data)
    case = {"name": name, "query": query, "expect": expect, "alike": alike}
    print(json.dumps({**case, "files": [str(path) for path in paths]}))


def saved(book, *writers):
    return {w: write(book) for w, write in WORKBOOK_WRITERS.items() if w in writers or not writers}


def with_cell(cell):
    return {"Deck": [HEADER, *CARDS, ["Odd", 1, 1, cell]]}


def cells():
    keeps_results = "xlsxwriter.xlsx", "odfpy.ods"
    rows = [HEADER, ["A", 1, 0, 0.1], ["B", 0, 1, 0.2], ["C", 1, 1, Formula("=D2+D3", 0.1 + 0.2)]]
    emit("results", saved({"Deck": rows}, *keeps_results), {"total_error": "0"})
    rows = [HEADER, ["A", 1, 0, 1.125], ["B", 0, 1, "2,5"]]
    expect = {"values": {"ore": "9/8", "silk": "5/2"}}
    emit("a stored number has no thousands", saved({"Deck": rows}), expect, "decimal=comma")
    bad = {"code": "invalid", "line": 5, "column": "VP"}
    for name, cell, writers, shown in [
        ("date", datetime.date(2024, 1, 2), (), "2024-01-02"),
        ("truth", True, (), "TRUE"),
        ("error", Formula("=1/0", "#DIV/0!"), keeps_results, "#DIV/0!"),
        ("no result", Formula("=1+1", None), ("openpyxl.xlsx", "odfpy.ods"), "formula"),
    ]:
        files = saved(with_cell(cell), *writers)
        emit(name, files, {**bad, "reason": f"…{shown}…"}, "blank_points=zero")
    rows = [[None, "Prototype 3"], [], *([None, *row] for row in [HEADER, *CARDS])]
    rows += [[], [None] * 7 + ["checked", 2024]]
    expect = {**VALUES, "card_count": 3, "cards": {"2": {"name": "Guild", "line": 6}}}
    emit("a margin, a title and a side note", saved({"Deck": rows}), expect)


def sheets():
    notes = [["Version", "Change"], *([n, "tuned"] for n in range(9))]
    old = [HEADER, *[["Old", 1, 1, 1]] * 9]
    book = {"Notes": notes, ".Old": old, "Age I": [HEADER, *CARDS]}
    read = {"sheet": ["Age I"], "sheets": ["Notes", "Old", "Age I"]}
    files = saved(book)
    emit("notes and a hidden sheet", files, {**VALUES, "read": read, "warnings": []})
    emit("a hidden sheet by position", files, {"card_count": 9}, "sheet=%232")
    emit("an unknown sheet", files, {"code": "invalid", "detail": "…Age I…"}, "sheet=Age 1")

    turned = [["VP", "Name", "silk", "ore"], *([r[3], r[0], r[2], r[1]] for r in MORE)]
    book = {"Age I": [HEADER, *CARDS, ["Total", 3, 6, 27]], "Age II": [["Second age"], *turned]}
    files = saved(book)
    fixes = [{"set": {"sheet": ["Age I", "Age II"]}}, {"set": {"sheet": ["Age I"]}}]
    expect = {"card_count": 4, "warnings": {"0": {"code": "sheet", "fixes": fixes}}}
    emit("the larger of two", files, expect)
    both = "sheet=age i,Age II"
    emit("two as one", files, {**VALUES, "card_count": 7, "read": {"ignored": ["sheet"]}}, both)
    emit("one of the two", files, {"card_count": 3}, both + "&where=sheet:Age I")
    book["Age II"].append(["?", "Ruin", 1, 1])
    emit("a bad cell's sheet", saved(book), {"line": 7, "reason": "…Age II…"}, both)


def random_deck(generator):
    """Returns a header, rows, and the values that price every row exactly."""
    resources = generator.sample(["ore", "Silk", "rare earth", "é", "木", "R&D"], 3)
    values = [
        Fraction(generator.randrange(1, 40), generator.choice([1, 2, 8, 10])) for _ in range(3)
    ]
    costs = [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    costs += [[generator.randrange(4) for _ in values] for _ in range(generator.randrange(12))]
    rows = []
    for number, cost in enumerate(costs):
        name = generator.choice(["Hut", 'The "Mill"', "a, b", "<x> & y", "Two\nlines", "井戸"])
        points = sum(count * value for count, value in zip(cost, values))
        counts = [count or generator.choice([0, None]) for count in cost] if number else cost
        rows.append([f"{name} {number}", *counts, float(points) if points % 1 else int(points)])
    return ["Name", *resources, "VP"], rows, values


def twins(seed):
    header, rows, values = random_deck(random.Random(seed))
    objects = as_objects([header, *rows])
    nested = [
        {"Name": card["Name"], "cost": {k: card.get(k) for k in header[1:-1]}, "VP": card["VP"]}
        for card in objects
    ]
    keyed = {card["Name"]: {k: v for k, v in card.items() if k != "Name"} for card in objects}
    files = {
        "csv": as_csv([header, *rows]),
        **saved({"Deck": [header, *rows]}),
        "rows.json": as_json(objects),
        "nested.json": as_json({"game": {"version": 2, "list": nested}}),
        "keyed.json": as_json(keyed),
    }
    names = [name.upper() if len(name) == 1 else name for name in header[1:-1]]
    expect = {"values": dict(zip(names, map(str, values))), "card_count": len(rows)}
    emit(f"deck {seed}", files, expect, alike=True)


cells()
sheets()
for seed in range(ROUNDS):
    twins(seed)
