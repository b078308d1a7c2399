"""Seeded decks for the spice benchmark and its sweep, as lists of rows that end in the points."""


def tsv(rows, names=None):
    names = names or [f"res{i}x" for i in range(len(rows[0]) - 1)]
    return "".join("\t".join(map(str, row)) + "\n" for row in [names + ["VP"], *rows])


def sparse_counts(chance, resources, counts, about):
    """About so many counts from the pool, and zeros."""
    row = [0] * resources
    for resource in chance.sample(range(resources), chance.randint(about - 2, about + 2)):
        row[resource] = chance.choice(counts)
    return row


def worth(counts, values):
    return sum(count * value for count, value in zip(counts, values) if count)


def exact(chance, cards, resources):
    """Sparse and whole, and every card fits."""
    values = [chance.randint(0, 4) for _ in range(resources)]
    costs = [sparse_counts(chance, resources, range(1, 9), 3) for _ in range(cards)]
    return [cost + [worth(cost, values)] for cost in costs]


def each_cell(rows, write):
    return [[write(cell) if cell else 0 for cell in row] for row in rows]


def noisy_tenths(rows):
    """As a formula leaves them, such as 0.30000000000000004."""
    return each_cell(rows, lambda cell: cell * 0.1)


def noisy_thirds(rows):
    """As a spreadsheet saves them, to 15 digits."""
    return each_cell(rows, lambda cell: f"{cell / 3:.15g}")


def huge(chance, cards, resources):
    """Counts near 10^12, whose columns look alike."""
    values = [chance.uniform(0.3, 5) for _ in range(resources)]
    costs = [[10**12 + chance.randint(0, 5) for _ in values] for _ in range(cards)]
    return [cost + [round(worth(cost, values) + chance.gauss(0, 1))] for cost in costs]


def priced(chance, cards, resources, decimals=0):
    """Values that are no round numbers, with noise, and an outlier in twenty."""
    values = [chance.uniform(0.3, 5) for _ in range(resources)]
    rows = []
    for _ in range(cards):
        cost = [round(chance.uniform(0, 5), decimals or None) for _ in values]
        noise = chance.gauss(0, 20 if chance.random() < 0.05 else 1)
        rows.append(cost + [round(worth(cost, values) + noise, 2)])
    return rows


def open_pairs(chance, cards, resources, draw_cost):
    """Each cost is once too cheap and once too dear, which leaves every value open."""
    values = [chance.randint(1, 5) for _ in range(resources)]
    rows = []
    while len(rows) < cards:
        cost = draw_cost()
        for sign in -1, 1:
            rows.append(cost + [round(worth(cost, values) + sign * chance.uniform(1, 2), 4)])
    return rows


def dense_pairs(chance, cards, resources):
    return open_pairs(chance, cards, resources, lambda: chance.choices(range(6), k=resources))


def sparse_pairs(chance, cards, resources, counts=(1, 2, 3, 4)):
    return open_pairs(chance, cards, resources, lambda: sparse_counts(chance, resources, counts, 4))


def badly_scaled_pairs(chance, cards, resources):
    return sparse_pairs(chance, cards, resources, (0.0001, 1, 3, 10**9))
