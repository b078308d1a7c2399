"""Families of pirate questions for sweep.py: the slowest known game under each limit."""

from pirates import MOST, body

# A body may hold no more values, so a longer list would show nothing new.
LONGEST_LIST = 10**6


def amounts(rng, crew):
    return [rng.randrange(10**8) for _ in range(min(crew, LONGEST_LIST))]


def votes(rng, crew):
    return [rng.randint(1, size) for size in range(1, min(crew, LONGEST_LIST) + 1)]


QUESTIONS = {
    "ranks listed": lambda n, rng: body(MOST, ranks={"from": 1, "to": n}),
    "many groups": lambda n, rng: body(n, rules={"quorum": "0.9999"}),
    "many deaths": lambda n, rng: body(n, 1000, {"bloodlust": "0.6"}),
    "greed and minimum lists": lambda n, rng: body(
        n, rules={"greed": amounts(rng, n), "minimum": amounts(rng, n)}, include=["votes"]
    ),
    "rounds": lambda n, rng: body(n, rules={"greed": 10**12}, include=["rounds"]),
    "crews": lambda n, rng: body(n, rules={"quorum": "2/3"}, include=["crews"]),
    "a vote list, expulsion": lambda n, rng: body(
        n, rules={"votes": votes(rng, n), "rejected": "expelled"}
    ),
    "random ties": lambda n, rng: body(n, rules={"favour": "random", "quorum": "2/3"}),
}


def at_pirates(question):
    return lambda size, rng: ("/pirates", question(size, rng))


FAMILIES = {name: at_pirates(question) for name, question in QUESTIONS.items()}
