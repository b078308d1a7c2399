"""What the benchmarks share: a running service, timing, and reporting."""

import copy
import http.client
import json
import os
import re
import socket
import statistics
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("BUILD", "build")
RELEASE = "dbe287c"


def released_binary():
    """The first release, built from the repository's history, as a yardstick."""
    tree = BUILD / f"release-{RELEASE}"
    if not (tree / "build/puzzled").exists():
        tree.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
        subprocess.run(["tar", "-xC", tree], input=archive, check=True)
        subprocess.run(["make", f"-sj{os.cpu_count()}", "-C", tree, "BUILD=build"], check=True)
    return tree / "build/puzzled"


class Service:
    """The real binary on a free loopback port, with default settings but for `flags`."""

    def __init__(self, *flags, binary=BUILD / "puzzled"):
        self.process = subprocess.Popen(
            [binary, "--port", "0", *flags],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.port = int(re.search(r"http://[^ ]+:(\d+)", self.process.stderr.readline())[1])
        self.connection = None
        self.last_used = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()

    def another_client(self):
        """The same service over a connection of its own, for another thread."""
        client = copy.copy(self)
        client.last_used = 0
        return client

    def send(self, path, body):
        """One whole request, on a kept-alive connection. Returns (status, the answer's bytes)."""
        if time.monotonic() - self.last_used > 5:
            self.connection = http.client.HTTPConnection("127.0.0.1", self.port)
            self.connection.connect()
            self.connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.connection.request("POST", path, body if isinstance(body, bytes) else json.dumps(body))
        reply = self.connection.getresponse()
        answer = reply.read()
        self.last_used = time.monotonic()
        return reply.status, answer

    def post(self, path, body):
        """The answer's bytes. Anything but a 200 ends the benchmark."""
        status, answer = self.send(path, body)
        if status != 200:
            raise SystemExit(f"{path} answered {status}: {answer[:300]!r}")
        return answer

    def workers(self):
        pid = self.process.pid
        return [int(pid) for pid in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    def peak_mib(self):
        """The most memory that any worker has held. Use a new Service for each such figure."""
        return max(status_kib(pid, "VmHWM") for pid in self.workers()) / 1024


def status_kib(pid, name):
    return int(re.search(rf"{name}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def median_seconds(*actions, runs=7):
    """The median time of each action, after a warm-up. They take turns, so noise hits all alike."""
    times = [[] for _ in actions]
    for _ in range(runs + 1):
        for action, taken in zip(actions, times):
            start = time.perf_counter()
            action()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in times]


def milliseconds(seconds):
    return f"{seconds * 1000:,.0f} ms" if seconds >= 0.1 else f"{seconds * 1000:.3g} ms"


def report(label, figure, *, at_most=None, at_least=None, unit="", note=""):
    """Prints a figure, and whether it meets its target where it has one."""
    verdict = ""
    if at_most is not None:
        verdict = f"{'met' if figure <= at_most else 'MISSED'} (at most {at_most:g})"
    if at_least is not None:
        verdict = f"{'met' if figure >= at_least else 'MISSED'} (at least {at_least:g})"
    number = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
    print(f"  {label:<66} {number:>7} {unit:<4} {verdict:<22} {note}".rstrip(), flush=True)
