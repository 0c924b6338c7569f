"""How far the all-ties-at-once odds are from the truth, over generated fields that invite ties.

Run: OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.accuracy
"""

from random import Random
from statistics import median
from time import process_time

from ledger.games.street.odds import TOLERANCE, crowd, field, tiebreaks
from ledger.games.street.odds.cars import Runner
from tests.street_odds import NAMES, awkward_field, level_field

DICE = [0, 0, 0, 2, 4, 12, 24, 48, 96, 192]


def against_one_by_one(random):
    cars, rolling = awkward_field(random, random.randint(2, 5), random.choice(DICE))
    return cars, rolling, field.winners(cars, True, TOLERANCE / 100, rolling)[0]


def against_enumeration(random):
    fragile = [(it, 1) for it in random.sample(range(2, 11), 2)]
    kinds = [*random.choices(fragile, k=random.randint(5, 11)), (11, random.randint(1, 3))]
    wins = level_field(tuple(sorted(kinds)))
    level_field.cache_clear()
    cars = {name: Runner(0, it[1], it[0], ()) for name, it in zip(NAMES, kinds, strict=False)}
    shares = {
        name: wins[it.skill] / kinds.count((it.skill, it.durability)) for name, it in cars.items()
    }
    return cars, [], shares


def against_a_finer_run(random):
    cars, rolling = awkward_field(random, random.randint(6, 12), random.choice(DICE))
    return cars, rolling, crowd.winners(cars, TOLERANCE / 50, rolling)[0]


def main():
    field.WORK = 20_000_000
    print("cars     checked against  fields  worst error  median s  worst s")
    for cars, label, reference, seeds in (
        ("2 to 5", "ties one by one", against_one_by_one, 200),
        ("6 to 12", "enumeration", against_enumeration, 30),
        ("6 to 12", "a finer run", against_a_finer_run, 100),
    ):
        errors, seconds = [], []
        for seed in range(seeds):
            try:
                runners, rolling, truth = reference(Random(seed))
            except tiebreaks.OutOfWork:
                continue
            start = process_time()
            found = crowd.winners(runners, TOLERANCE, rolling)[0]
            seconds.append(process_time() - start)
            errors.append(max(abs(found.get(it, 0) - truth.get(it, 0)) for it in runners))
        print(
            f"{cars:7}  {label:15}  {len(errors):6}  {max(errors):11.0e}  "
            f"{median(seconds):8.1f}  {max(seconds):7.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
