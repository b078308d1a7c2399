"""Runs the benchmarks named on the command line, or all of them. Use `make bench`."""

import importlib
import sys

PARTS = ["pirates", "penney", "spice", "tables", "service"]

for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"There is no benchmark '{part}'. Choose from: {', '.join(PARTS)}")
    print(part, flush=True)
    importlib.import_module(part).run()
