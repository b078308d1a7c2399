"""Writes a target's first inputs from the handlers' fixtures, and a dictionary of their words.

usage: seed.py ROUTE|query|table FOLDER
"""

import json
import re
import sys
from pathlib import Path
from urllib.parse import urlencode

target, folder = sys.argv[1], Path(sys.argv[2])
(folder / "corpus").mkdir(parents=True, exist_ok=True)


def body_of(fixture):
    if "file" in fixture:
        return Path(fixture["file"]).read_bytes()
    if "body" in fixture:
        return fixture["body"].encode()
    if "request" not in fixture:
        return b""
    return json.dumps(fixture["request"], separators=(",", ":")).encode()


def pairs_of(fields, prefix=""):
    """A request as a query's pairs: dots nest, and anything else is JSON text."""
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from pairs_of(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value if isinstance(value, str) else json.dumps(value)


inputs = []
for file in sorted(Path("tests/handlers/fixtures").glob("*.jsonl")):
    for fixture in map(json.loads, file.read_bytes().splitlines()):
        route, _, query = fixture["path"].partition("?")
        if route == target:
            inputs.append(query.encode() + b"\n" + body_of(fixture))
        elif target == "query" and query:
            inputs.append(query.encode())
        elif target == "query" and isinstance(fixture.get("request"), dict):
            inputs.append(urlencode(list(pairs_of(fixture["request"])), safe='"[]{},:/').encode())
        elif route == "/spice" and target == "table" and "request" not in fixture:
            inputs.append(body_of(fixture))
if not inputs:
    sys.exit(f"No fixture serves as a seed for {target}")
for number, data in enumerate(inputs):
    (folder / "corpus" / f"seed-{number}").write_bytes(data)

# Whole members as well as words, so that options from different fixtures get combined.
patterns = [rb"[A-Za-z_]{2,20}", rb',"\w+":(?:"[^"]*"|[\w.]+|\[[^][]*\]|\{[^{}]*\})']
words = {word for data in inputs for pattern in patterns for word in re.findall(pattern, data)}
lines = ("".join(f"\\x{byte:02x}" for byte in word) for word in sorted(words) if len(word) <= 64)
(folder / "dictionary").write_text("".join(f'"{line}"\n' for line in lines))
