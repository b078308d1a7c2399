"""The front under load: its rate beside nginx's, its fairness, and whether it leaks."""

import itertools
import json
import os
import re
import resource
import socket
import statistics
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from harness import Service, median_seconds, milliseconds, report, status_kib

SMALL = [("/pirates", {"pirates": 5, "coins": 100})]
SMALL_BY_GET = [("/pirates?pirates=5&coins=100", "")]
MIXED = [
    *SMALL,
    ("/pirates", {"pirates": 30, "coins": 5, "rules": {"quorum": "2/3"}, "include": ["votes"]}),
    ("/pirates", {"pirates": 5, "coin": 100}),
    ("/pirates", "{"),
    ("/penney", {"patterns": ["HHT"]}),
    ("/penney", {"patterns": ["BBR", "RBB"], "game": "roulette"}),
    ("/penney/opening", {"length": 3}),
    ("/spice", {"deck": "century"}),
    ("/spice", "wood,clay,VP\n2,0,2\n0,2,5\n1,2,6\n"),
    ("/nowhere", {}),
]
LONG = {"patterns": ["BBR", "RBB"], "game": "roulette", "simulate": {"games": 10**7, "seed": 1}}

NGINX = """
daemon off; worker_processes auto; pid {folder}/pid; error_log stderr;
events {{ worker_connections 4096; }}
http {{
    access_log off; keepalive_requests 100000000; default_type application/json;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    scgi_temp_path {folder}; uwsgi_temp_path {folder};
    server {{ listen 127.0.0.1:{port} backlog=4096; return 200 '{answer}'; }}
}}
"""

# With one request, wrk sends it without calling the script, which spares the shared cores.
WRK = """
local asks, sent, seen = {{ {asks} }}, 0, 0
wrk.path = asks[1][1]
if asks[1][2] ~= "" then wrk.method, wrk.body = "POST", asks[1][2] end
if #asks > 1 then
    function request()
        sent = sent + 1
        local ask = asks[sent % #asks + 1]
        return wrk.format("POST", ask[1], nil, ask[2])
    end
    function response()
        seen = seen + 1
        if seen == {count} then print("counted"); io.flush(); os.exit(0) end
    end
end
function done(summary, latency)
    local e = summary.errors
    print(string.format("result %f %d %f", summary.requests / summary.duration * 1e6,
        e.connect + e.read + e.write + e.status + e.timeout, latency:percentile(99) / 1e6))
end
"""


def wrk(port, asks, connections, seconds, count=0):
    bodies = ((path, body if isinstance(body, str) else json.dumps(body)) for path, body in asks)
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        table = ", ".join(f'{{"{path}", [=[{body}]=]}}' for path, body in bodies)
        script.write(WRK.format(asks=table, count=count))
        script.flush()
        flags = f"-t1 -c{connections} -d{seconds}s -s {script.name} http://127.0.0.1:{port}"
        command = f"ulimit -n 4096 && exec wrk {flags}"
        return subprocess.run(
            command, shell=True, check=True, capture_output=True, text=True
        ).stdout


def load(port, connections, seconds=3, asks=SMALL):
    """Small solves: (requests a second, errors, the 99th percentile in seconds)."""
    result = re.search(r"result (.*)", wrk(port, asks, connections, seconds))[1]
    return [float(figure) for figure in result.split()]


@contextmanager
def nginx_replying(answer):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "nginx.conf")
        config.write_text(NGINX.format(folder=folder, port=port, answer=answer))
        nginx = subprocess.Popen(f"ulimit -n 4096 && exec /usr/sbin/nginx -c {config}", shell=True)
        try:
            while not Path(folder, "pid").exists() and nginx.poll() is None:
                time.sleep(0.05)
            yield port
        finally:
            nginx.terminate()
            nginx.wait()


def rates():
    with Service() as service, nginx_replying(service.post(*SMALL[0]).decode()) as nginx_port:
        for connections in (32, 128, 1000):
            runs = [(load(service.port, connections), load(nginx_port, connections)) for _ in "123"]
            ours, theirs = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
            label = f"small solves against nginx's fixed reply, {connections} connections"
            note = f"{ours:,.0f} and {theirs:,.0f} a second"
            report(label, ours / theirs, at_least=0.25, unit="x", note=note)
            report("  errors", sum(run[0][1] for run in runs), at_most=0)


def get_against_post():
    with Service() as service:
        runs = [
            [load(service.port, 32, 1, asks) for asks in (SMALL_BY_GET, SMALL)] for _ in range(7)
        ]
    by_get, by_post = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
    note = f"{by_get:,.0f} and {by_post:,.0f} a second"
    report(
        "small solves by GET against by POST", by_get / by_post, at_least=0.9, unit="x", note=note
    )
    report("  errors", sum(side[1] for run in runs for side in run), at_most=0)


def look_alikes():
    """Long solves that differ in their seeds, so that each must be tried to be found out."""
    with Service("--workers", "1", "--queue", "2") as service:
        (alone,) = median_seconds(lambda: service.post("/penney", LONG), runs=1)
        seeds, measured = itertools.count(), threading.Event()

        def flood():
            client = service.another_client()
            while not measured.is_set():
                client.send(
                    "/penney", {**LONG, "simulate": {"games": 10**7, "seed": next(seeds)}}
                )

        threads = [threading.Thread(target=flood, daemon=True) for _ in range(16)]
        for thread in threads:
            thread.start()
        time.sleep(0.5)
        (small,) = median_seconds(lambda: service.send(*SMALL[0]), runs=7)
        measured.set()
        for thread in threads:
            thread.join()
    label = "16 clients flooding with look-alikes: a small solve against one long"
    note = f"{milliseconds(small)} and {milliseconds(alone)}"
    report(label, small / alone, at_most=0.5, unit="x", note=note)


def fairness():
    with Service() as service:
        (alone,) = median_seconds(lambda: service.post("/penney", LONG), runs=3)
        until = time.monotonic() + 6

        def keep_a_core_busy():
            client = service.another_client()
            while time.monotonic() < until:
                client.post("/penney", LONG)

        threads = [threading.Thread(target=keep_a_core_busy) for _ in range(2 * os.cpu_count())]
        for thread in threads:
            thread.start()
        time.sleep(0.5)
        _, errors, slowest = load(service.port, 32, seconds=5)
        for thread in threads:
            thread.join()
    label = "every core on long solves: small solves' p99 against one long"
    note = f"{milliseconds(slowest)} and {milliseconds(alone)}"
    report(label, slowest / alone, at_most=0.05, unit="x", note=note)
    report("  errors", errors, at_most=0)


def holdings_after(service, count):
    """(KiB resident, open descriptors) over the front and its workers, once they are at rest."""
    if "counted" not in wrk(service.port, MIXED, 32, 600, count):
        raise SystemExit(f"wrk did not finish {count:,} requests")
    time.sleep(2)
    pids = [service.process.pid, *service.workers()]
    descriptors = sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in pids)
    return sum(status_kib(pid, "VmRSS") for pid in pids), descriptors


def steadiness():
    with Service() as service:
        early, late = holdings_after(service, 100_000), holdings_after(service, 900_000)
    for name, unit, before, after in zip(("memory", "descriptors"), (" KiB", ""), early, late):
        label = f"{name} after 1,000,000 mixed requests against after 100,000"
        report(label, after / before, at_most=1.1, unit="x", note=f"{after:,} and {before:,}{unit}")


def after_a_crowd():
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with Service("--connections", "4000") as service:
        before = status_kib(service.process.pid, "VmRSS")
        crowd = [socket.create_connection(("127.0.0.1", service.port)) for _ in range(4000)]
        for client in crowd:
            client.sendall(b"GET /healthz HTTP/1.1\r\nHost: bench\r\n\r\n")
            client.recv(1000)
        during = status_kib(service.process.pid, "VmRSS")
        for client in crowd:
            client.close()
        time.sleep(2)
        after = status_kib(service.process.pid, "VmRSS")
    label = "the front's memory after 4,000 connections against before"
    note = f"{before:,}, then {during:,}, then {after:,} KiB"
    report(label, after / before, at_most=1.5, unit="x", note=note)


def run():
    rates()
    get_against_post()
    fairness()
    look_alikes()
    after_a_crowd()
    steadiness()
