"""How long Street's odds take from cold, and the margin that they leave.

Run: python -m tests.benchmarks.odds
"""

from random import Random
from time import process_time

from ledger.games.street import odds
from ledger.games.street.odds import cars, review, tiebreaks
from tests.table import Table

CARDS = ("Hairpin", "Uphill", "Chicane", "Straightaway")
FIELDS = [
    (4, [3, 3]),
    (8, [2, 3, 4, 3]),
    (8, [2, 3, 4, 8]),
    (8, [8] * 4),
    (5, [2, 3, 4, 5, 3]),
    (6, [2, 3, 4, 5, 3, 4]),
    (8, [2, 3, 4, 5] * 2),
    (12, [2, 3, 4, 5] * 3),
    (48, [2, 3, 4, 5] * 3),
    (48, [8] * 12),
    (48, [15, 20, 25, 30] * 3),
    (48, [99] * 12),
]


def grid(legs, durabilities):
    random, lines = Random(1), ["game street Benchmark"]
    for car, durability in enumerate(durabilities):
        stats = ", ".join(f"{it} {random.randint(4, 7)}" for it in ("speed", "power", "handling"))
        lines.append(f"define vehicle V{car}x: {stats}, durability {durability}")
        lines.append(f"driver D{car}x: car V{car}x, skill {2 + car % 3}")
    lines += ["turn", "race " + ", ".join(f"D{car}x" for car in range(len(durabilities)))]
    return Table("\n".join([*lines, "course " + ", ".join(random.choices(CARDS, k=legs))]))


def run_to_the_end(table):
    while race := table.state.open_race:
        dice = "?" * len(table.state.next_checks()) * len(race.rolling)
        table.play(f"{race.next_round} {dice}")
    return table.view.races[-1]


def timed(function, argument):
    for cached in (
        cars._finishes,
        cars._rolled,
        tiebreaks._round,
        tiebreaks.undamaged,
    ):
        cached.cache_clear()
    start = process_time()
    return function(argument), (process_time() - start) * 1000


def main():
    print("cars  legs  Durability  odds ms   margin  ms a moment  audit ms")
    for legs, durabilities in FIELDS:
        table = grid(legs, durabilities)
        found, exact = timed(odds.of_race, table.state)
        race = run_to_the_end(table)
        moments, rough = timed(review.moments, race)
        _, audit = timed(review.review, race)
        span = f"{min(durabilities)} to {max(durabilities)}"
        print(
            f"{len(durabilities):4}  {legs:4}  {span:>10}  {exact:7.0f}  {found.margin:7.0e}  "
            f"{rough / len(moments):11.1f}  {audit:8.0f}"
        )


if __name__ == "__main__":
    main()
