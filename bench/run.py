"""Runs the benchmarks named on the command line, or all of them. Use `make bench`."""

import importlib
import re
import sys
from pathlib import Path

# A benchmark is a module here with a run().
PARTS = sorted(
    path.stem
    for path in Path(__file__).parent.glob("*.py")
    if re.search(r"^def run\(\)", path.read_text(), re.MULTILINE)
)

for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"There is no benchmark '{part}'. Choose from: {', '.join(PARTS)}")
    print(part, flush=True)
    importlib.import_module(part).run()
