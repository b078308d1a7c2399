"""The one-question command, from its start to its exit, beside a Python process with PuLP."""

import inspect
import json
import subprocess
import sys

from harness import BUILD, ROOT, median_seconds, milliseconds, report
from spice import solve_with_pulp

DECK = ROOT / "examples/century-point-cards.tsv"
# The rival imports nothing but PuLP.
RIVAL = f"""
import sys, pulp
{inspect.getsource(solve_with_pulp)}
print(solve_with_pulp([line.split() for line in open(sys.argv[1])][1:]))
"""


def by_command(*words):
    return subprocess.check_output([BUILD / "puzzled", "spice", DECK, *words])


def by_pulp():
    return subprocess.check_output([sys.executable, "-c", RIVAL, DECK])


def run():
    own_error, rival_error = json.loads(by_command("format=json"))["total_error"]["value"], float(
        by_pulp()
    )
    if abs(own_error - rival_error) > 1e-6:
        raise SystemExit(f"PuLP finds an error of {rival_error}, and the command {own_error}")
    own, rival = median_seconds(by_command, by_pulp, runs=21)
    label = "Century by the command: times faster than a process with PuLP"
    report(
        label, rival / own, at_least=5, note=f"{milliseconds(own)} against {milliseconds(rival)}"
    )
