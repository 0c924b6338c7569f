"""How long Street's odds take from cold.

Run: OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.odds
"""

from random import Random
from time import process_time

from ledger.games.street import odds
from ledger.games.street.odds import cars, review, tiebreaks
from tests.table import Table

CARDS = ("Hairpin", "Uphill", "Chicane", "Straightaway")
CACHES = [it for it in (vars(cars) | vars(tiebreaks)).values() if hasattr(it, "cache_clear")]
USUAL, FEEBLE, NONE = (4, 7), (2, 2), (1, 1)
# Legs, each car's Durability, and the range of its stats.
FIELDS = [
    (4, [3, 3], USUAL),
    (8, [2, 3, 4, 3], USUAL),
    (8, [4, 6, 4, 5], USUAL),
    (8, [2, 3, 4, 8], USUAL),
    (8, [8] * 4, USUAL),
    (6, [2, 3, 4, 5, 3, 4], USUAL),
    (8, [2, 3, 4, 5] * 2, USUAL),
    (12, [2, 3, 4, 5] * 3, USUAL),
    (12, [2, 3, 4, 5] * 3, FEEBLE),
    (12, [2, 3, 4, 5] * 3, NONE),
    (48, [2, 3, 4, 5] * 3, USUAL),
    (48, [8] * 12, USUAL),
    (48, [15, 20, 25, 30] * 3, USUAL),
    (48, [99] * 12, USUAL),
]


def grid(legs, durabilities, span):
    random, lines = Random(1), ["game street Benchmark"]
    for car, durability in enumerate(durabilities):
        stats = ", ".join(f"{it} {random.randint(*span)}" for it in ("speed", "power", "handling"))
        lines.append(f"define vehicle V{car}x: {stats}, durability {durability}")
        lines.append(f"driver D{car}x: car V{car}x, skill {2 + car % 3}")
    lines += ["turn", "race " + ", ".join(f"D{car}x" for car in range(len(durabilities)))]
    return Table("\n".join([*lines, "course " + ", ".join(random.choices(CARDS, k=legs))]))


def run_to_the_end(table):
    while race := table.state.open_race:
        dice = "?" * len(table.state.next_checks()) * len(race.rolling)
        table.play(f"{race.next_round} {dice}")
    return table.view.races[-1]


def timed(function, argument, runs=1):
    times = []
    for _ in range(runs):
        for cached in CACHES:
            cached.cache_clear()
        start = process_time()
        found = function(argument)
        times.append((process_time() - start) * 1000)
    return found, min(times)


def main():
    print("cars  legs  Durability   stats  odds ms  ms a moment  audit ms")
    for legs, durabilities, stats in FIELDS:
        table = grid(legs, durabilities, stats)
        found, exact = timed(odds.of_race, table.state, runs=5)
        assert found.margin <= odds.TOLERANCE
        race = run_to_the_end(table)
        moments, rough = timed(review.moments, race)
        _, audit = timed(review.review, race)
        span = f"{min(durabilities)} to {max(durabilities)}"
        print(
            f"{len(durabilities):4}  {legs:4}  {span:>10}  {stats[0]} to {stats[1]}  {exact:7.0f}  "
            f"{rough / len(moments):11.1f}  {audit:8.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
