"""Writes a workbook target's first inputs, and a dictionary of the formats' words.

usage: seed_workbooks.py xlsx|ods|xlsx-xml|ods-xml FOLDER
"""

import datetime
import io
import re
import sys
import zipfile
from pathlib import Path

sys.path.insert(0, "tests/handlers/spice/sheet")
from writers import WORKBOOK_WRITERS, Formula  # noqa: E402

BOOK = {
    "Cards": [
        ["Name", "ore", "VP"],
        ["Two\nlines & _x000D_", 1.25, Formula("=1+2", 3)],
        [True, datetime.date(2024, 3, 1), Formula("=1/0", "#DIV/0!")],
    ],
    ".Old": [[1]],
}
UNREAD_PARTS = re.compile(r"docProps|theme|Content_Types|^(meta|styles)\.xml|mimetype")
# What those writers never write.
WORDS = """<is><t>a</t></is> <r><t>a</t></r> <rPh><t>a</t></rPh> t="inlineStr" t="d" t="str"
    _xD83E__xDEB5_ _x0000_ date1904="1" ../ [h]:mm r="XFD1048576" <![CDATA[a]]> &#10; 1e308
    <!DOCTYPE <!ENTITY <text:s/> text:c="9" <text:tab/> <text:line-break/> <office:annotation>
    covered-table-cell table-row-group x:value-type="error" time-value="PT1H2M3S" "time"
    string-value="a" table:number-rows-repeated="999" <encryption-data/>""".split()

(suffix, _, as_xml), folder = sys.argv[1].partition("-"), Path(sys.argv[2])
(folder / "corpus").mkdir(parents=True, exist_ok=True)
for writer, write in WORKBOOK_WRITERS.items():
    if not writer.endswith(suffix):
        continue
    data = write(BOOK)
    if as_xml:
        archive = zipfile.ZipFile(io.BytesIO(data))
        names = [name for name in archive.namelist() if not UNREAD_PARTS.search(name)]
        data = b"".join(b"\f%s\n%s" % (name.encode(), archive.read(name)) for name in names)
        data = re.sub(rb' xmlns[:\w]*="[^"]*"|http://[^"]*/', b"", data)
    (folder / "corpus" / writer).write_bytes(data)
lines = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS)
(folder / "dictionary").write_text("".join(f'"{line}"\n' for line in lines))
