"""Reading card lists: time and memory by shape, and linear time on hostile ones.

A preview reads every card but fits none, so its time is that of the upload and the reading.
"""

import io
import json
import random
import time
import zipfile

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow

from harness import Service, median_seconds, milliseconds, released_binary, report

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


def json_rows(count):
    # The hundred thousandth row would pass the limit on values.
    cards = [{**dict(zip(RESOURCES, counts)), "VP": points} for counts, points in rows(count - 1)]
    return json.dumps(cards).encode()


def with_rows(workbook, part, mark, xml):
    """Adds rows to a saved workbook, since a writer takes many seconds over a large one."""
    source, out = zipfile.ZipFile(io.BytesIO(workbook)), io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name in source.namelist():
            data = source.read(name)
            archive.writestr(
                name, data.replace(mark, xml.encode() + mark) if name == part else data
            )
    return out.getvalue()


def xlsx(count):
    """With cells as Excel writes them."""
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(RESOURCES + ["VP"])
    workbook.active.calculate_dimension = lambda: f"A1:I{count + 1}"
    workbook.save(out)
    xml = "".join(
        f'<row r="{line}" spans="1:9">'
        + "".join(
            f'<c r="{x}{line}"><v>{n}</v></c>' for x, n in zip("ABCDEFGHI", [*counts, points])
        )
        + "</row>"
        for line, (counts, points) in enumerate(rows(count), 2)
    )
    return with_rows(out.getvalue(), "xl/worksheets/sheet1.xml", b"</sheetData>", xml)


def ods(count):
    """With cells as LibreOffice writes them."""
    document, out = OpenDocumentSpreadsheet(), io.BytesIO()
    sheet, header = Table(name="Cards"), TableRow()
    for name in RESOURCES + ["VP"]:
        header.addElement(TableCell(valuetype="string", stringvalue=name))
    sheet.addElement(header)
    document.spreadsheet.addElement(sheet)
    document.write(out)
    cell = (
        '<table:table-cell office:value-type="float" office:value="{0}" calcext:value-type="float">'
        "<text:p>{0}</text:p></table:table-cell>"
    )
    xml = "".join(
        f'<table:table-row>{"".join(map(cell.format, [*counts, points]))}</table:table-row>'
        for counts, points in rows(count)
    )
    return with_rows(out.getvalue(), "content.xml", b"</table:table>", xml)


def against_openpyxl(body, count):
    path = "/spice?per_card=false"
    with Service() as service:
        if json.loads(service.post(path, body))["card_count"] != count:
            raise SystemExit("The workbook was not read whole")
        [ours] = median_seconds(lambda: service.post(path, body), runs=3)
        peak = service.peak_mib()
    start = time.perf_counter()
    read = sum(1 for _ in openpyxl.load_workbook(io.BytesIO(body), read_only=True).active.values)
    theirs = time.perf_counter() - start
    if read != count + 1:
        raise SystemExit("openpyxl did not read the workbook whole")
    label, note = f"xlsx of {count:,} x 9", f"{milliseconds(ours)} against {milliseconds(theirs)}"
    report(
        f"{label}: openpyxl's reading / ours and the fit",
        theirs / ours,
        unit="x",
        at_least=5,
        note=note,
    )
    report(f"{label}: memory", peak, unit="MiB", at_most=256)


def against_the_release(as_json, as_tsv):
    with Service() as service, Service(binary=released_binary()) as release:
        ours, released, tsv = median_seconds(
            lambda: service.post(PREVIEW, as_json),
            lambda: release.post(PREVIEW, as_json),
            lambda: service.post(PREVIEW, as_tsv),
            runs=5,
        )
    report(
        "JSON rows against the release",
        ours / released,
        unit="x",
        at_most=1,
        note=milliseconds(ours),
    )
    report("JSON rows against TSV", ours / tsv, unit="x", at_most=15, note=milliseconds(tsv))


def formats(count=100_000):
    makers = {"TSV": lambda n: table(n).encode(), "JSON": json_rows, "xlsx": xlsx, "ods": ods}
    bodies = {name: make(count) for name, make in makers.items()}
    with Service() as service:
        for name, make in makers.items():
            tenth = make(count // 10)
            slow, quick = median_seconds(
                lambda: service.post(PREVIEW, bodies[name]),
                lambda: service.post(PREVIEW, tenth),
                runs=3,
            )
            label = f"{count:,} rows against a tenth: {name}"
            report(label, slow / quick, unit="x", at_most=15, note=milliseconds(slow))
    against_openpyxl(bodies["xlsx"], count)
    against_the_release(bodies["JSON"], bodies["TSV"])


def shapes(count=100_000):
    bodies = {
        "TSV": table(count).encode(),
        "CSV, every cell quoted": table(count, lambda n: f'"{n}"', ",").encode(),
        "decimal commas": table(count, lambda n: f"{n},25", ";").encode(),
        "UTF-16": table(count).encode("utf-16"),
        "costs in letters": costs(count, letters).encode(),
        "costs in words": costs(count, words).encode(),
        "JSON rows": json_rows(count),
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
    formats()
    hostile()
