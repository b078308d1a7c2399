"""The designer's options of POST /spice: discover against the plain fit, and each at its limit."""

import json
import random
import time

from harness import Service, median_seconds, milliseconds, report

DEADLINE_SECONDS = 10
MOST_MIB = 512
EVERY_BONUS = "bonuses=base,variety,largest,bulk:20,pair:res0%2Bres1"
HIDDEN = {"pair:res0+res1", "tags:Tier"}


def small(chance):
    return chance.choice((0, 0, 1, 1, 2, 3, 4))


def large(chance):
    """Nearly every card has a total of its own, and each is a bulk to try."""
    return chance.randint(0, 5000) * chance.randint(0, 1)


def fine(chance):
    """The values then run to hundreds of bits."""
    return round(3 * chance.random(), 6) * chance.randint(0, 1)


def deck(cards, resources, count=small, has_rules=True):
    """TSV with rounded points and a misprice in twenty; and unless told not to, the HIDDEN rules."""
    chance = random.Random(cards + resources)
    values = [chance.uniform(0.5, 4) for _ in range(resources)]
    lines = ["\t".join([f"res{i}" for i in range(resources)] + ["Tier", "VP"])]
    for _ in range(cards):
        counts, tier = [count(chance) for _ in values], chance.randrange(3)
        worth = sum(units * value for units, value in zip(counts, values))
        worth += has_rules * (3 * bool(counts[0] and counts[1]) + 2 * tier)
        worth += chance.choice((-4, 4)) * (chance.random() < 0.05)
        lines.append("\t".join([*map(str, counts), "ABC"[tier], str(round(worth))]))
    return "\n".join(lines).encode() + b"\n"


def check_rules(answer, expected):
    found = {finding["rule"] for finding in answer["discovered"]}
    if found != expected or any(w["code"] == "discovery_cut_short" for w in answer["warnings"]):
        raise SystemExit(f"discover found {found}, not {expected}: {answer['warnings']}")


def discover_against_fit():
    with Service() as service:
        for name, has_rules in ("two rules", True), ("no rule", False):
            body = deck(200, 8, has_rules=has_rules)
            plain, search = "/spice?per_card=false", "/spice?per_card=false&discover=true"
            check_rules(json.loads(service.post(search, body)), HIDDEN if has_rules else set())
            fit, found = median_seconds(
                lambda: service.post(plain, body), lambda: service.post(search, body)
            )
            note = f"{milliseconds(found)} and {milliseconds(fit)}"
            label = f"discover on 200 x 8 with {name}, in plain fits"
            report(label, found / fit, at_most=200, unit="x", note=note)


def at_limit(label, query, body):
    """A refusal, or a search that was cut short, counts as endless."""
    with Service() as service:
        start = time.perf_counter()
        status, answer = service.send(f"/spice?{query}", body)
        seconds = time.perf_counter() - start if status == 200 else float("inf")
        answer = json.loads(answer)
        notes = [answer.get("code"), *(w["code"] for w in answer.get("warnings", []))]
        if "discovery_cut_short" in notes:
            seconds = float("inf")
        note = "" if seconds < float("inf") else " ".join(filter(None, notes))
        report(label, seconds, at_most=DEADLINE_SECONDS, unit="s", note=note)
        if status == 200:
            report("  its memory", service.peak_mib(), at_most=MOST_MIB, unit="MiB")


def run():
    discover_against_fit()
    for name, count in ("small counts", small), ("counts to 5,000", large), ("six decimals", fine):
        body = deck(2000, 12, count)
        at_limit(f"discover, 2,000 x 12, {name}", "discover=true", body)
    at_limit("discover, 2,000 x 12, worst error", "discover=true&objective=max", deck(2000, 12))
    for name, count in ("small counts", small), ("six decimals", fine):
        body = deck(10_000, 16, count)
        at_limit(f"repairs, 10,000 x 16, {name}", f"repairs=true&{EVERY_BONUS}", body)
    # Each has close to 1,000,000 costs.
    for resources, units, count in (2, 1412, small), (8, 16, fine), (38, 5, small):
        query = f"design.points=40&design.count=1000&design.max_units={units}&{EVERY_BONUS}"
        label = f"design, {units:,} units of {resources} resources"
        at_limit(label, query, deck(2000, resources, count))
