"""POST /spice beside R's quantreg, PuLP and SciPy, and at its limits."""

import json
import math
import random
import subprocess
import tempfile
import time
from fractions import Fraction

import numpy
import pulp
from scipy import optimize, sparse

import spice_decks as decks
from harness import ROOT, Service, median_seconds, milliseconds, report

BRIEF = "/spice?per_card=false"
# quantreg's simplex method is quadratic, and far behind its others beyond this many cards.
MOST_FOR_SIMPLEX = 10_000
# One count in nine is huge, and two are tiny.
BADLY_SCALED = (0, 0.0001, 1, 3) * 2 + (10**9,)


def noisy(chance, _):
    """Noise, and an outlier in twenty."""
    return round(chance.gauss(0, 1) + (chance.gauss(0, 20) if chance.random() < 0.05 else 0), 2)


def tied(chance, _):
    """A third of the cards fit exactly."""
    return chance.randint(-1, 1)


def paired(_, card):
    """With each cost twice, this leaves every value open under the total error."""
    return 1 if card % 2 else -1


def one_wide_pair(chance, card):
    """Likewise under the worst error, which the first two cards decide alone."""
    return paired(chance, card) * (10 if card < 2 else 1)


def table(cards, resources, noise=noisy, decimals=0, copies=1, pool=range(6)):
    """A deck as TSV: counts from the pool or with decimals, and each cost `copies` times."""
    chance = random.Random(cards + resources)
    values = [chance.randint(1, 9) for _ in range(resources)]
    lines = ["\t".join([f"res{i}" for i in range(resources)] + ["VP"])]
    for card in range(cards):
        if card % copies == 0:
            if decimals:
                counts = [round(3 * chance.random(), decimals) for _ in values]
            else:
                counts = chance.choices(pool, k=resources)
            cost = "\t".join(
                f"{count:.{decimals}f}" if decimals else str(count) for count in counts
            )
            worth = sum(count * value for count, value in zip(counts, values))
        lines.append(f"{cost}\t{round(worth + noise(chance, card), 6)}")
    return "\n".join(lines).encode() + b"\n"


def quantreg(deck, cards):
    """(seconds, method, total error) of the fastest method, without R's own start."""
    methods = ["fn", "pfn"] + (["br"] if cards <= MOST_FOR_SIMPLEX else [])
    with tempfile.NamedTemporaryFile(suffix=".tsv") as file:
        file.write(deck)
        file.flush()
        command = ["Rscript", ROOT / "bench/spice.R", file.name, *methods]
        lines = subprocess.check_output(command, text=True).splitlines()
    return min((float(taken), name, float(error)) for name, taken, error in map(str.split, lines))


def same_error(answer, rival, error, within=1e-6):
    exact = json.loads(answer)["total_error"]["value"]
    if not math.isclose(exact, error, rel_tol=within):
        raise SystemExit(f"{rival} found a total error of {error}, and puzzled {exact}")


def against_quantreg(service):
    for cards, resources in (1_000, 8), (10_000, 8), (10_000, 32), (100_000, 8):
        deck = table(cards, resources)
        rival, method, error = quantreg(deck, cards)
        same_error(service.post(BRIEF, deck), "quantreg", error)
        (own,) = median_seconds(lambda: service.post(BRIEF, deck), runs=15)
        report(
            f"{cards:,} x {resources}: times faster than quantreg",
            rival / own,
            at_least=1 if cards == 100_000 else None,
            note=f"{milliseconds(own)} against {milliseconds(rival)} by {method}",
        )


def solve_with_pulp(cards):
    problem = pulp.LpProblem("spice", pulp.LpMinimize)
    values = {spice: pulp.LpVariable(spice, 0) for spice in "YRGB"}
    errors = [pulp.LpVariable(f"error{card}", 0) for card in range(len(cards))]
    problem += pulp.lpSum(errors)
    for (cost, points), error in zip(cards, errors):
        surplus = int(points) - pulp.lpSum(values[spice] for spice in cost)
        problem += error >= surplus
        problem += error >= -surplus
    problem.solve(pulp.COIN_CMD(msg=False))
    return pulp.value(problem.objective)


def against_pulp(service):
    deck = (ROOT / "examples/century-point-cards.tsv").read_bytes()
    cards = [line.split("\t") for line in deck.decode().splitlines()[1:]]
    same_error(service.post("/spice", deck), "PuLP", solve_with_pulp(cards))
    (rival,) = median_seconds(lambda: solve_with_pulp(cards), runs=21)
    (own,) = median_seconds(lambda: service.post("/spice", deck), runs=21)
    report(
        "Century: times faster than PuLP with CBC",
        rival / own,
        at_least=10,
        note=f"{milliseconds(own)} against {milliseconds(rival)}",
    )


def solve_with_scipy(rows, step):
    """The textbook program: a whole number of steps for each value, and each surplus in two parts."""
    cells = numpy.array(rows, dtype=float)
    cards, terms = len(rows), len(rows[0]) - 1
    matrix = sparse.hstack([cells[:, :-1] * step, sparse.eye(cards), -sparse.eye(cards)])
    is_value = numpy.arange(terms + 2 * cards) < terms
    constraints = optimize.LinearConstraint(matrix, cells[:, -1], cells[:, -1])
    return optimize.milp(~is_value, integrality=is_value, constraints=constraints).fun


def against_scipy(service):
    """SciPy stops within 0.01% of the optimum, by its own floating point."""
    for seed, step in enumerate((1, 0.5, 0.1)):
        rows = decks.priced(random.Random(seed), 500, 12)
        path, deck = f"{BRIEF}&step={step}", decks.tsv(rows).encode()
        start = time.perf_counter()
        error = solve_with_scipy(rows, step)
        rival = time.perf_counter() - start
        same_error(service.post(path, deck), "SciPy", error, within=1e-4)
        (own,) = median_seconds(lambda: service.post(path, deck), runs=3)
        report(
            f"500 x 12 in steps of {step}: times faster than SciPy's milp",
            rival / own,
            at_least=3,
            note=f"{milliseconds(own)} against {milliseconds(rival)}",
        )


def against_clean(service, label, rows, clean_rows):
    deck, clean_deck = decks.tsv(rows).encode(), decks.tsv(clean_rows).encode()
    for objective in "sum", "max":
        path = f"/spice?objective={objective}"
        slow, clean = median_seconds(
            lambda: service.post(path, deck), lambda: service.post(path, clean_deck), runs=3
        )
        report(
            f"{label}, {objective}: times the clean deck",
            slow / clean,
            at_most=15,
            note=f"{milliseconds(slow)} against {milliseconds(clean)}",
        )


def awkward_cells(service):
    whole = decks.exact(random.Random(1), 400, 60)
    tenths = decks.each_cell(whole, lambda cell: cell / 10)
    against_clean(service, "400 x 60 with noisy tenths", decks.noisy_tenths(whole), tenths)
    against_clean(
        service,
        "400 x 60 with thirds to 15 digits",
        decks.noisy_thirds(whole),
        decks.each_cell(whole, lambda cell: str(Fraction(cell, 3))),
    )
    for cards, resources in (200, 40), (3_000, 20):
        against_clean(
            service,
            f"{cards:,} x {resources}, badly scaled and open",
            decks.badly_scaled_pairs(random.Random(1), cards, resources),
            decks.sparse_pairs(random.Random(1), cards, resources),
        )


def growth(service):
    small, large = table(20_000, 8), table(200_000, 8)
    few, many = median_seconds(
        lambda: service.post(BRIEF, small), lambda: service.post(BRIEF, large)
    )
    report(
        "200,000 cards over 20,000, in time",
        many / few,
        at_most=15,
        note=f"{milliseconds(many)} against {milliseconds(few)}",
    )


def at_limit(label, deck, objective, query=""):
    """One request to a new service, with every card listed."""
    with Service() as service:
        path = f"/spice?objective={objective}{query}"
        seconds = seconds_for(lambda: service.post(path, deck))
        report(
            f"{label}, {objective}: peak memory",
            service.peak_mib(),
            at_most=512,
            unit="MiB",
            note=milliseconds(seconds),
        )


def seconds_for(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def limits():
    for cards, resources in (200_000, 8), (10_000, 64):
        size = f"{cards:,} x {resources}"
        at_limit(f"{size}, a third fit exactly", table(cards, resources, tied), "sum")
        at_limit(f"{size}, badly scaled", table(cards, resources, tied, pool=BADLY_SCALED), "sum")
        deck = table(cards, resources, decimals=6)
        for objective, noise in ("sum", paired), ("max", one_wide_pair):
            at_limit(f"{size}, six decimals", deck, objective)
            open_deck = table(cards, resources, noise, decimals=6, copies=2)
            at_limit(f"{size}, six decimals, every value open", open_deck, objective)


def workbench_limits():
    """An answer at all shows that it came within the deadline."""
    for query, cards, resources in ("step=1/10", 500, 12), ("tolerance=auto", 10_000, 32):
        deck = decks.tsv(decks.priced(random.Random(1), cards, resources, decimals=6)).encode()
        for objective in "sum", "max":
            at_limit(
                f"{cards:,} x {resources}, six decimals, {query}", deck, objective, "&" + query
            )
    for label, draw, cards, resources, objective, query in (
        ("badly scaled and open", decks.badly_scaled_pairs, 10_000, 32, "sum", "tolerance=auto"),
        ("counts near 10^12", decks.huge, 500, 12, "max", "step=1/1000"),
    ):
        deck = decks.tsv(draw(random.Random(1), cards, resources)).encode()
        at_limit(f"{cards:,} x {resources}, {label}, {query}", deck, objective, "&" + query)


def advice_on_quotes():
    """As many as the refusal advises must be answered."""
    chance = random.Random(1)
    quotes = [{f"res{i}x": chance.randint(1, 5) for i in range(64)} for _ in range(10_000)]
    for label, rows, options in (
        ("200 x 64, open", decks.dense_pairs(chance, 200, 64), {}),
        ("10,000 x 64, open", decks.dense_pairs(chance, 10_000, 64), {}),
        ("100 x 64, badly scaled", decks.badly_scaled_pairs(chance, 100, 64), {}),
        ("2,000 x 64, negative", decks.sparse_pairs(chance, 2_000, 64), {"negative": True}),
    ):
        question = {"table": decks.tsv(rows), **options}
        with Service() as service:
            _, refusal = service.send(BRIEF, {**question, "quotes": quotes})
            advised = quotes[-json.loads(refusal)["limit"] :]
            seconds = seconds_for(lambda: service.post(BRIEF, {**question, "quotes": advised}))
        report(f"{label}: the {len(advised):,} quotes advised", seconds, at_most=10, unit="s")


def run():
    with Service() as service:
        against_quantreg(service)
        against_pulp(service)
        against_scipy(service)
        awkward_cells(service)
        growth(service)
    limits()
    workbench_limits()
    advice_on_quotes()
