"""Whether the limits tell the truth: the largest question that each family admits, answered while
another core works too.

A family is a function (size, rng) -> (path, body bytes), whose questions grow with size, from 1
until they are refused. Each bench/sweep_*.py names its own in FAMILIES. Its EXCEPTIONS, if it has
any, name those that the docs allow to be refused late. SWEEP=word runs the families with that word
in their names, and SEED=n draws other questions.
"""

import http.client
import importlib
import json
import os
import random
import select
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from harness import Service, report

DEADLINE_SECONDS = 10
REFUSAL_SECONDS = 1
LANES = 2
# A question that has been worked on for so long, and not refused, is taken to be admitted. If it is
# refused after all, the search is repeated below it with more patience.
GLANCE_SECONDS = 0.15
# The search ends within this share of the boundary.
PRECISION = 0.03
TOO_LARGE = {"over_limit", "too_large"}


class Family(NamedTuple):
    name: str
    make: object
    may_refuse_late: bool

    def question(self, size):
        return self.make(size, random.Random(f"{os.environ.get('SEED', 1)} {self.name}"))


class Reply(NamedTuple):
    code: str  # "answered", "working" if we hung up, or the problem's
    seconds: float
    cpu_seconds: float


class Finding(NamedTuple):
    size: int
    reply: Reply
    mib: float
    slowest_refusal: Reply


def load_families():
    for path in sorted(Path(__file__).parent.glob("sweep_*.py")):
        module = importlib.import_module(path.stem)
        for name, make in module.FAMILIES.items():
            label = f"{path.stem.removeprefix('sweep_')}: {name}"
            if os.environ.get("SWEEP", "") in label:
                yield Family(label, make, name in getattr(module, "EXCEPTIONS", ()))


def cpu_seconds(service):
    """Of the workers that are alive. One that is killed takes its time with it."""
    try:
        stats = [Path(f"/proc/{pid}/schedstat").read_text() for pid in service.workers()]
    except OSError:
        return 0
    return sum(int(stat.split()[0]) for stat in stats) / 1e9


def ask(question, patience=float("inf")):
    """Returns the reply and the peak memory. A service of its own keeps out earlier questions."""
    with Service("--workers", "1") as service:
        connection = http.client.HTTPConnection("127.0.0.1", service.port)
        start = time.perf_counter()
        try:
            connection.request("POST", *question)
        except ConnectionError:  # the service refused the body without reading it
            return Reply("too_large", time.perf_counter() - start, 0), 0
        worked = 0
        while not select.select([connection.sock], [], [], 0.02)[0]:
            worked = max(worked, cpu_seconds(service))
            if worked > patience:
                connection.close()
                return Reply("working", time.perf_counter() - start, worked), 0
        response = connection.getresponse()
        body = response.read()
        seconds = time.perf_counter() - start
        connection.close()
        code = "answered" if response.status == 200 else json.loads(body)["code"]
        mib = service.peak_mib() if code == "answered" else 0
        return Reply(code, seconds, max(worked, cpu_seconds(service))), mib


def find_boundary(family, refusals, patience, refused=None):
    """The largest size that seems to be admitted, or 0. Adds the refusals that it meets."""

    def admitted(question):
        reply, _ = ask(question, patience)
        if reply.code in TOO_LARGE:
            refusals.append(reply)
        return reply.code not in TOO_LARGE

    low, high, last = 0, refused or 1, None
    while not refused:
        question = family.question(high)
        if question == last or high > 2**68:  # it has stopped growing, so a glance was too short
            if patience >= DEADLINE_SECONDS:
                raise SystemExit(f"{family.name} is never refused.")
            return find_boundary(family, refusals, 4 * patience)
        if not admitted(question):
            break
        low, high, last = high, high * (4 if high < 2**20 else 64), question
    while high - low > max(1, low * PRECISION):
        middle = round((low * high) ** 0.5) if low else high // 2
        middle = min(max(middle, low + 1), high - 1)
        low, high = (middle, high) if admitted(family.question(middle)) else (low, middle)
    return low


def try_largest(family, size, refusals):
    while True:
        reply, mib = ask(family.question(max(size, 1)))
        if reply.code in TOO_LARGE:
            refusals.append(reply)
        if reply.code not in TOO_LARGE or size <= 1:
            return Finding(size, reply, mib, max(refusals, key=lambda refusal: refusal.seconds))
        if reply.cpu_seconds > REFUSAL_SECONDS:
            size = size * 4 // 5  # so late a refusal is too dear to search with
        else:
            size = find_boundary(family, refusals, max(2 * reply.cpu_seconds, GLANCE_SECONDS), size)


def in_busy_lanes(families, sizes, refusals):
    """Yields each family's finding. A lane with nothing left keeps working until the others end."""
    over = threading.Event()

    def keep_busy():
        while not over.is_set():
            ask(("/penney", b'{"patterns": ["H", "T"], "simulate": {"games": 50000000}}'))

    with ThreadPoolExecutor(LANES) as lanes:
        findings = lanes.map(try_largest, families, sizes, refusals)
        for _ in range(LANES - 1):
            lanes.submit(keep_busy)
        try:
            yield from findings
        finally:
            over.set()


def show(family, finding):
    size, reply, mib, refusal = finding
    note = f"{mib:.0f} MiB" if reply.code == "answered" else reply.code
    note += f"; CPU {reply.cpu_seconds:.1f} s; refused in {refusal.seconds:.2f} s"
    if family.may_refuse_late:
        note += ", a stated exception"
    report(f"{family.name}, size {size:,}", reply.seconds, unit="s", note=note)


def run():
    families = list(load_families())
    if not families:
        raise SystemExit("No family's name holds that word.")
    refusals = [[] for _ in families]
    with ThreadPoolExecutor(LANES) as lanes:
        sizes = list(lanes.map(find_boundary, families, refusals, [GLANCE_SECONDS] * len(families)))
    found = []
    for index, finding in enumerate(in_busy_lanes(families, sizes, refusals)):
        show(families[index], finding)
        found.append((families[index], finding))

    failures = sum(finding.reply.code != "answered" for _, finding in found)
    report("Admitted, and then not answered", failures, at_most=0)
    slowest = max(finding.reply.seconds for _, finding in found)
    report("The slowest of them all", slowest, at_most=DEADLINE_SECONDS, unit="s")
    report("The most memory", max(finding.mib for _, finding in found), unit="MiB")
    refusals = [f.slowest_refusal.seconds for family, f in found if not family.may_refuse_late]
    report(
        "The slowest refusal, but for the stated exceptions",
        max(refusals, default=0),
        at_most=REFUSAL_SECONDS,
        unit="s",
    )
