"""Simulated players take the starter pack through the real rules.

Run: python -m tests.benchmarks.balance [--games N] [--seed N]
"""

import argparse
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from statistics import mean

from ledger import games
from ledger.games.street import titles
from ledger.games.street.content import STATS
from ledger.games.street.features.aftermath import prize_options
from ledger.language.scope import Rolls, Scope

BUDGET, TURNS, SEATS = 1200, 20, 4
INSTALL, SWAP = 100, 150
# Strategy: how often it races when it has nothing to do at the shop, and the car it saves for.
STRATEGIES = {
    "racer": (0.9, None),
    "steady": (0.6, None),
    "saver": (0.3, None),
    "supercar": (0.9, "Supercar"),
    "tank": (0.9, "Main Battle Tank"),
}
STREET = games.load("street")


# The mean score of one check, by stat.
PACE = [mean(max(stat - die, 0) for die in range(1, 9)) for stat in range(30)]


class Simulation:
    """One game. Lines are read and decided as at a table; only the hash chain is left out."""

    def __init__(self, random):
        self.random, self.state, self.entry = random, STREET.state_type(), 0
        self.play("game street Balance")
        self.play("pack starter")
        self.catalog = self.state.catalog
        self.models = {it.name: it for it in self.catalog.models.values()}
        self.seats = {}

    def play(self, line):
        self.entry += 1
        scope = Scope(self.state, self.entry, Rolls(self.random), Path())
        self.state = STREET.decide(self.state, STREET.grammar.read(scope, line), self.entry).state

    def join(self, name):
        car = self.random.choice([it for it in self.models.values() if it.price <= BUDGET])
        job = self.random.choice(list(self.catalog.jobs.values()))
        self.play(f"driver {name}: cash {BUDGET - car.price}, job {job.name}, car {car.name}")
        strategy = self.random.choice(list(STRATEGIES))
        self.seats[str(self.entry)] = {"car": car.name, "job": job.name, "strategy": strategy}

    def run(self):
        for name in ["Ann", "Bo", "Cy", "Di"][:SEATS]:
            self.join(name)
        for _ in range(TURNS):
            self.play("turn")
            if racers := [player for player in self.seats if self.act(player)]:
                self.race(racers)
        self.play("end")
        return [(seat, self.state.players[player]) for player, seat in self.seats.items()]

    def act(self, player):
        """Take this turn's action, or return True to race."""
        driver = self.state.players[player]
        eagerness, dream = STRATEGIES[self.seats[player]["strategy"]]
        car = driver.current_car
        model = self.catalog.models[car.model]
        saving = dream and model.name != dream and self.state.turn < TURNS - 2
        if saving and driver.cash >= self.models[dream].price:
            line = f"tune buy {dream}"
        elif car.wrecked or (car.durability == 1 and self.state.turn < TURNS):
            line = "repair" if driver.cash >= model.repair else None
        elif saving:
            line = None
        elif self.state.turn < TURNS - 1 and (steps := self.tuning(driver, car)):
            line = f"tune {', '.join(steps)}"
        elif self.random.random() < eagerness:
            return True
        else:
            line = None
        job = self.catalog.jobs[driver.jobs[0]]
        self.play(f"{driver.name}: {line or 'work' + ' ?' * job.dice}")
        return False

    def gain(self, car, fitted, mod, old=None):
        """What fitting a mod adds to the car's pace, with a little for Durability."""
        model, mods = self.catalog.models[car.model], self.catalog.mods

        def worth(ids):
            def total(stat):
                return max(getattr(model, stat) + sum(getattr(mods[it], stat) for it in ids), 0)

            return sum(PACE[total(stat)] for stat in STATS) + 0.2 * total("durability")

        after = [*fitted, mod]
        if old:
            after.remove(old)
        return worth(after) - worth(fitted)

    def tuning(self, driver, car):
        """Fit the best spares that cash allows, then sell those that are no use."""
        fitted, spares, cash, steps = list(car.mods), list(driver.spares), driver.cash, []
        mods, slots = self.catalog.mods, self.state.slots(car)
        durability = car.durability

        def dent(mod, old):
            return max(-mods[mod].durability, 0) + (max(mods[old].durability, 0) if old else 0)

        while True:
            options = [
                (self.gain(car, fitted, mod, old), mod, old)
                for mod in spares
                for old in ([None] if len(fitted) < slots else fitted)
                if cash >= (SWAP if old else INSTALL) and durability - dent(mod, old) > 1
            ]
            gain, mod, old = max(options, key=lambda it: it[0], default=(0, None, None))
            if gain < 0.4:
                break
            name = mods[mod].name
            steps.append(f"swap {mods[old].name} for {name}" if old else f"install {name}")
            cash -= SWAP if old else INSTALL
            durability -= dent(mod, old)
            spares.remove(mod)
            fitted.append(mod)
            if old:
                fitted.remove(old)
        if not steps and spares:
            self.play(f"{driver.name}: sell mod {mods[spares[0]].name}")
        return steps

    def race(self, racers):
        self.play("race " + ", ".join(map(self.state.name, racers)))
        self.play("course" + " ?" * (3 if len(racers) == 3 else 4))
        while race := self.state.open_race:
            self.play(f"{race.next_round} ?")
        for debt in list(self.state.debts):
            driver = self.state.players[debt.player]
            if debt.kind == "prize":
                car = driver.current_car
                mod = max(prize_options(self.state), key=lambda it: self.gain(car, car.mods, it))
                self.play(f"prize {self.catalog.mods[mod].name}")
            elif not debt.optional:
                self.play(f"{driver.name}: learn ?")


def simulate(seed):
    return Simulation(Random(seed)).run()


def report(results):
    seats = [seat for game in results for seat in game]
    print(f"{len(results)} games of {TURNS} turns, {SEATS} simulated players each")
    for choice in ("car", "job", "strategy"):
        groups = defaultdict(list)
        for seat, driver in seats:
            groups[seat[choice]].append(driver)
        print(
            f"\n| {choice.title()} | Seats | Legend | Moneybags | Mean [R] |\n|---|---|---|---|---|"
        )
        for name, drivers in sorted(groups.items()):
            legend, rich = (
                mean(title in it.titles for it in drivers)
                for title in (titles.LEGEND, titles.MONEYBAGS)
            )
            respect = mean(it.respect for it in drivers)
            print(f"| {name} | {len(drivers)} | {legend:.0%} | {rich:.0%} | {respect:.1f} |")
    earned = Counter(it for game in results for it in {t for _, d in game for t in d.titles})
    print("\n| Title | Games in which it was earned |\n|---|---|")
    for title in (*titles.FEATS, titles.MONEYBAGS, titles.LEGEND):
        print(f"| {title} | {earned[title] / len(results):.0%} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        seeds = [f"{options.seed}/{game}" for game in range(options.games)]
        report(list(pool.map(simulate, seeds, chunksize=20)))
