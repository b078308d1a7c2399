"""Saves sheets of cells through three other people's writers, and as CSV and JSON.

A book is a dict of each sheet's name and rows. A sheet is hidden if its name starts with a dot.
"""

import csv
import datetime
import io
import json
from typing import NamedTuple

import openpyxl
import xlsxwriter
from odf import opendocument, style, table, text


class Formula(NamedTuple):
    """openpyxl saves no result with a formula, and the others do."""

    text: str
    result: object


def by_openpyxl(book):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in book.items():
        sheet = workbook.create_sheet(name.lstrip("."))
        sheet.sheet_state = "hidden" if name.startswith(".") else "visible"
        for row in rows:
            sheet.append([cell.text if isinstance(cell, Formula) else cell for cell in row])
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def by_xlsxwriter(book):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, "default_date_format": "d-mmm"}) as workbook:
        with_unit = workbook.add_format({"num_format": '[Red]0.0" days"'})
        for name, rows in book.items():
            sheet = workbook.add_worksheet(name.lstrip("."))
            if name.startswith("."):
                sheet.hide()
            for line, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if isinstance(cell, Formula):
                        sheet.write_formula(line, column, cell.text, None, cell.result)
                    else:
                        sheet.write(line, column, cell, with_unit if type(cell) is float else None)
    return out.getvalue()


def ods_cell(value):
    stored = {}
    if isinstance(value, Formula):
        stored, value = {"formula": "of:" + value.text}, value.result
    if isinstance(value, bool):
        stored.update(valuetype="boolean", booleanvalue=value)
    elif isinstance(value, (int, float)):
        stored.update(valuetype="float", value=value)
    elif isinstance(value, datetime.date):
        stored.update(valuetype="date", datevalue=value.isoformat())
    elif value is not None:
        stored.update(valuetype="string")
    cell = table.TableCell(**stored)
    if value is not None:
        # What a number shows is rounded, and must not be what is read.
        shown = value if isinstance(value, str) else str(value)[:3]
        for line in shown.split("\n"):
            cell.addElement(text.P(text=line))
    return cell


def by_odfpy(book):
    document = opendocument.OpenDocumentSpreadsheet()
    hidden = style.Style(name="hidden", family="table")
    hidden.addElement(style.TableProperties(display="false"))
    document.automaticstyles.addElement(hidden)
    for name, rows in book.items():
        look = {"stylename": hidden} if name.startswith(".") else {}
        sheet = table.Table(name=name.lstrip("."), **look)
        for cells in rows:
            row = table.TableRow()
            for value in cells:
                row.addElement(ods_cell(value))
            row.addElement(table.TableCell(numbercolumnsrepeated=16384 - len(cells)))
            sheet.addElement(row)
        tail = table.TableRow(numberrowsrepeated=2**20 - len(rows))
        tail.addElement(table.TableCell(numbercolumnsrepeated=16384))
        sheet.addElement(tail)
        document.spreadsheet.addElement(sheet)
    out = io.BytesIO()
    document.write(out)
    return out.getvalue()


def as_csv(rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue().encode()


def as_objects(rows):
    header, *cards = rows
    return [{key: cell for key, cell in zip(header, card) if cell is not None} for card in cards]


def as_json(value):
    return json.dumps(value, ensure_ascii=False).encode()


WORKBOOK_WRITERS = {
    "openpyxl.xlsx": by_openpyxl,
    "xlsxwriter.xlsx": by_xlsxwriter,
    "odfpy.ods": by_odfpy,
}
