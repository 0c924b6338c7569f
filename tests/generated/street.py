"""Legal Street by Street campaigns, as lines of notation. The same seed gives the same lines."""

from datetime import date, timedelta
from typing import NamedTuple

from ledger.games.street.state import STRANGER
from tests.generated.playing import Playing


class Vehicle(NamedTuple):
    stats: str
    price: int
    repair: int
    mods: tuple = ()


class Job(NamedTuple):
    base: int
    dice: int = 0
    sides: int = 0
    per_pip: int = 0

    def __str__(self):
        rolled = f"{self.dice}d{self.sides} x ${self.per_pip}" if self.dice else ""
        return " + ".join(filter(None, [f"${self.base}" if self.base else "", rolled]))


# Every figure is made up for testing: none comes from the printed cards.
MODS = {
    "Turbo Kit": ("speed +2, handling -1", 200),
    "Sticky Tires": ("handling +1", 120),
    "Sway Bar": ("handling +2", 180),
    "Nitrous": ("power +2, durability -1", 250),
    "Roll Cage": ("durability +1", 150),
    "Built for Speed": ("speed +1, power +1", 300),
    "Rust": ("power -1", 10),
    "Bald Tires": ("handling -1", 5),
}
CARDS = {
    "Straightaway": "speed speed, mod Turbo Kit, mod Built for Speed",
    "Chicane": "power handling, mod Sway Bar",
    "Hairpin": "handling handling, mod Sticky Tires",
    "Uphill": "power power, mod Nitrous",
    "Tunnel": "speed, mod Roll Cage",
    "Harbor Loop": "speed power handling",
}
VEHICLES = {
    "Coupe": Vehicle("speed 4, power 6, handling 6, durability 3, slots 2", 700, 80),
    "Roadster": Vehicle("speed 6, power 4, handling 6, durability 2, slots 3", 800, 90),
    "Junker": Vehicle(
        "speed 5, power 5, handling 5, durability 3, slots 5", 200, 30, ("Rust", "Bald Tires")
    ),
    "Supercar": Vehicle("speed 8, power 7, handling 5, durability 1, slots 0", 1500, 200),
    "Main Battle Tank": Vehicle("speed 2, power 8, handling 3, durability 6, slots 5", 1200, 150),
}
JOBS = {"Clerk": Job(250), "Courier": Job(100, 2, 6, 20), "Busker": Job(0, 1, 8, 50)}

NAMES = (
    *("Ahmed", "Juniper", "Mei", "O'Leary", "Race Queen", "Ōtomo"),
    *("Unit 7", "Dolores", "Kwame", "Priya", "Zoë", "Big Sal"),
)
PRONOUNS = ("he/him", "she/her", "they/them")
LOOKS = ("Nice Jacket", "Nice Hat", "Cool Necklace", "Rings", "Weird Hair", "Techwear")
PLACES = ("Lookout Point", "Danny's Diner", "Rud's Auto Shop", "the old airfield")
SCENES = ("Nobody touches the coffee.", "A dare is made; a door slams.", "Old scores come up.")
NOTES = ("Rain sweeps in off the river.", "A patrol car idles nearby.", "The radio cuts out.")
SAYINGS = ("See you in my mirrors.", "That was the warm-up.", "Same time next week?")
SWITCHES = {
    "turn-is": ("week", "night"),
    "skill-damage": ("on", "off"),
    "skill-refresh": ("never", "race"),
    "dead-heat": ("once", "each"),
    "race-reward": ("opponents", "participants"),
    "repair": ("flat", "per-point"),
    "sell-installed": ("no", "yes"),
    "hands": ("off", "on"),
}

# Every line copies the state, so holdings must stay bounded for long campaigns to be linear.
MOST_SPARES, MOST_CARS = 4, 3


def campaign(seed, turns=20, drivers=4, switches=False):
    """A whole game for up to twelve drivers. With `switches`, house rules change as it goes."""
    game = _Game(seed)
    game.set_up(turns, drivers)
    for turn in range(turns):
        if turn % 5 == 0:
            game.write(f"session {date(2026, 1, 9) + timedelta(weeks=turn // 5)}")
        if switches and game.chance(0.6):
            name = game.pick(SWITCHES)
            game.write(f"rule {name} {game.pick(SWITCHES[name])}")
        game.play_turn()
    game.write("end")
    return game.lines


class _Game(Playing):
    def mod(self, mods):
        return self.pick(self.state.mod_names(mods))

    def running_cars(self, player):
        return [car for car in self.state.players[player].cars.values() if not car.wrecked]

    def set_up(self, turns, drivers):
        self.write("game street Generated Nights")
        self.write(f"rule turns {turns}")
        for name, (effects, value) in MODS.items():
            self.write(f"define mod {name}: {effects}, value ${value}")
        for name, details in CARDS.items():
            self.write(f"define card {name}: {details}")
        for name, it in VEHICLES.items():
            fitted = "".join(f", with {mod}" for mod in it.mods)
            costs = f"price ${it.price}, repair ${it.repair}"
            self.write(f"define vehicle {name}: {it.stats}, {costs}{fitted}")
        for name, job in JOBS.items():
            self.write(f"define job {name}: {job}")
        for seat, name in enumerate(NAMES[:drivers]):
            self.write(
                f"driver {name}: pronouns {PRONOUNS[seat % 3]}, look {self.pick(LOOKS)}, "
                f"skill {self.pick([2, 3, 3, 4])}, cash ${self.die() * 100 + 200}, "
                f"job {self.pick(JOBS)}, car {self.pick(['Coupe', 'Roadster', 'Junker'])}"
            )

    def play_turn(self):
        self.write("turn")
        for player, driver in self.state.players.items():
            if self.chance(0.6 if driver.away else 0.02):
                self.does(player, "return" if driver.away else "leave")
        present = self.state.present()
        for player in present:
            self.refill_hand(player)
            self.deal(player, [other for other in present if other != player])
        if self.chance(0.2):
            self.write(f"{self.pick(['note', 'note', 'aside'])} {self.pick(NOTES)}")
        if len(present) > 1 and self.chance(0.1):
            self.scene(self.random.sample(present, 2))
        fit = [player for player in present if self.running_cars(player)]
        if fit and self.chance(0.9):
            size = self.pick([1, 2, 2, 2, 3, 3, len(fit)])
            self.race(self.random.sample(fit, min(size, len(fit))))
        for player in present:
            if not self.state.players[player].actions and self.chance(0.95):
                self.act(player)

    def refill_hand(self, player):
        if self.state.rule("hands") == "off":
            return
        if (hand := self.state.players[player].hand) and self.chance(0.3):
            self.does(player, f"discard {self.state.catalog.cards[self.pick(hand)].name}")
        if room := 6 - len(self.state.players[player].hand):
            self.does(player, f"draw {', '.join(self.pick(CARDS) for _ in range(room))}")

    def mods_locked(self, player):
        return any(debt.loser == player for debt in self.state.debts)

    def deal(self, player, others):
        if self.mods_locked(player):
            return
        while len(spares := self.state.players[player].spares) > MOST_SPARES:
            self.does(player, f"sell mod {self.mod(spares)}")
        driver = self.state.players[player]
        loose = driver.all_mods() if self.state.rule("sell-installed") == "yes" else driver.spares
        if len(driver.cars) > (1 if self.chance(0.1) else MOST_CARS):
            self.part_with_car(player, others)
        elif loose and self.chance(0.08):
            self.does(player, f"sell mod {self.mod(loose)}")
        elif others and self.chance(0.12):
            self.trade(player, self.pick(others))

    def part_with_car(self, player, others):
        car = self.pick(self.state.players[player].cars.values())
        name = self.state.car_name(car)
        if not car.wrecked:
            self.does(player, f"sell car {name} for ${self.die() * 50}")
        elif others:
            self.does(player, f"give car {name} to {self.state.name(self.pick(others))}")

    def belongings(self, player):
        """One thing of each kind that the driver could hand over."""
        driver, found = self.state.players[player], []
        if driver.cash >= 10:
            found.append(f"${self.die(min(driver.cash // 10, 20)) * 10}")
        if driver.spares and not self.mods_locked(player):
            found.append(f"mod {self.mod(driver.spares)}")
        if len(driver.jobs) > 1:
            found.append(f"job {self.state.catalog.jobs[self.pick(driver.jobs)].name}")
        if len(cars := self.running_cars(player)) > 1 and not self.mods_locked(player):
            found.append(f"car {self.state.car_name(self.pick(cars))}")
        return found

    def trade(self, player, other):
        mine, theirs = self.belongings(player), self.belongings(other)
        if mine and theirs and self.chance(0.6):
            gives = ", ".join(self.random.sample(mine, self.die(min(len(mine), 2))))
            self.does(player, f"trade {gives} to {self.state.name(other)} for {self.pick(theirs)}")
        elif mine:
            self.does(player, f"give {self.pick(mine)} to {self.state.name(other)}")

    def act(self, player):
        choices = [self.repair(player), self.tune(player), self.work(player)]
        if action := next(filter(None, choices), None):
            self.does(player, action)

    def work(self, player):
        held = [self.state.catalog.jobs[job].name for job in self.state.players[player].jobs]
        if not held:
            return None
        name = self.pick(held)
        job = JOBS[name]
        dice = [self.die(job.sides) for _ in range(job.dice)]
        pay = [f"${job.base + sum(dice) * job.per_pip}"] if self.chance(0.1) else map(str, dice)
        return " ".join(["work", *(["as", name] if len(set(held)) > 1 else []), *pay])

    def repair(self, player):
        state = self.state
        driver = state.players[player]
        for car in driver.cars.values():
            damage = state.stat(car, "durability") - car.durability
            if not damage or not (car.wrecked or self.chance(0.7)):
                continue
            cost = VEHICLES[state.catalog.models[car.model].name].repair
            per_point = state.rule("repair") == "per-point"
            points = self.pick([damage, self.die(damage)]) if per_point else damage
            if driver.cash >= cost * (points if per_point else 1):
                return f"repair {state.car_name(car)}" + (f" by {points}" * (points < damage))
        return None

    def tune(self, player):
        state = self.state
        driver = state.players[player]
        cash, steps = driver.cash, []
        if driver.cars and not self.mods_locked(player) and self.chance(0.7):
            car = self.pick(driver.cars.values())
            name, fitted = state.car_name(car), state.mod_names(car.mods)
            # Two steps cost two points of Durability at worst, and a running car must keep one.
            sturdy = car.wrecked or car.durability > 2
            spares = [it for it in state.mod_names(driver.spares) if sturdy or it != "Nitrous"]
            removable = [it for it in fitted if sturdy or it != "Roll Cage"]
            if spares and removable and cash >= 150 and self.chance(0.4):
                steps.append(f"swap {self.pick(removable)} for {self.pick(spares)} on {name}")
                cash -= 150
            elif spares and len(fitted) < state.slots(car) and cash >= 100:
                steps += [f"install {mod} on {name}" for mod in spares]
                steps = steps[: min(state.slots(car) - len(fitted), cash // 100, 2)]
                cash -= 100 * len(steps)
            elif removable and cash >= 50 and self.chance(0.3):
                steps.append(f"remove {self.pick(removable)} from {name}")
                cash -= 50
        affordable = [name for name, it in VEHICLES.items() if it.price <= cash]
        wants_one = not self.running_cars(player) or self.chance(0.2)
        if affordable and wants_one and len(driver.cars) < MOST_CARS:
            steps.append(f"buy {self.pick(affordable)}")
        return f"tune {', '.join(steps)}" if steps else None

    def place(self):
        return f" at {self.pick(PLACES)}" if self.chance(0.5) else ""

    def scene(self, cast):
        words = f": {self.pick(SCENES)}" if self.chance(0.7) else ""
        self.write(f"scene {', '.join(map(self.state.name, cast))}{self.place()}{words}")

    def race(self, field):
        self.write(f"race {', '.join(map(self.seat, field))}{self.place()}")
        self.course(field)
        if len(field) > 1:
            if self.chance(0.3):
                self.scene(self.random.sample(field, self.random.randint(2, len(field))))
            self.wagers(field)
        if self.chance(0.05):
            self.write("cancel")
            return
        while race := self.state.open_race:
            quitters = [player for player in race.running if player != STRANGER]
            if race.phase != "setup" and quitters and self.chance(0.02):
                self.does(self.pick(quitters), "forfeit")
            else:
                self.roll(race)
        self.aftermath()
        if self.chance(0.25):
            self.does(self.pick(field), f"say {self.pick(SAYINGS)}")

    def seat(self, player):
        state, car = self.state, self.pick(self.running_cars(player))
        named = car is not state.players[player].current_car
        return state.name(player) + f" in {state.car_name(car)}" * named

    def course(self, field):
        count = {1: 4, 2: self.pick([2, 4, 4, 6]), 3: self.pick([3, 6])}.get(len(field), len(field))
        legs = [self.pick(CARDS) for _ in range(count)]
        if self.state.rule("hands") == "on":
            stride = max(len(field), 2)
            for seat, player in enumerate(field):
                cards = self.random.sample(self.state.players[player].hand, count // stride)
                legs[seat::stride] = [self.state.catalog.cards[card].name for card in cards]
        elif self.chance(0.1):
            legs[-1] = "speed/handling"
        self.write(f"course {', '.join(legs)}")

    def wagers(self, field):
        if self.chance(0.15) and all(self.state.players[it].cash >= 50 for it in field):
            self.write("wager $50 each")
        elif self.chance(0.4):
            for player in field:
                if stakes := self.stakes(player):
                    self.does(player, f"wager {self.pick(stakes)}")

    def stakes(self, player):
        state = self.state
        driver, stakes = state.players[player], self.belongings(player)
        if len(stakes) > 1:
            stakes.append(", ".join(stakes[:2]))
        if driver.all_mods():
            stakes += ["any mod", f"mod {self.mod(driver.all_mods())}"]
        if self.chance(0.25):
            stakes.append(f"car {state.car_name(state.raced_car(player))}")
        if driver.jobs and self.chance(0.2):
            stakes.append(f"job {state.catalog.jobs[driver.jobs[0]].name}")
        return stakes

    def roll(self, race):
        kind, state = race.next_round, self.state
        as_totals = kind == "leg" and self.chance(0.03)
        shares, second_thoughts = {}, []
        for player in race.rolling:
            dice, total, skill = self.dice(player, kind, may_reroll=not as_totals)
            shares[state.name(player)] = total if as_totals else " ".join(dice)
            if skill and not as_totals and any(die.endswith("8") for die in dice):
                then = " ".join(str(self.die()) for _ in range(dice.count("-")))
                reroll = f"reroll 8 to {self.die()}" + (f" then {then}" if then else "")
                second_thoughts.append((player, reroll))
        if self.chance(0.1):
            order = self.random.sample(list(shares), len(shares))
            self.write(f"{kind} {', '.join(f'{name} {shares[name]}' for name in order)}")
        else:
            self.write(f"{kind} {' '.join(it.replace(' ', '') for it in shares.values())}")
        if second_thoughts and self.chance(0.12):
            self.does(*self.pick(second_thoughts))

    def dice(self, player, kind, may_reroll):
        """One car's dice, the total that they make, and the Skill left to pay for more rerolls."""
        state = self.state
        skill = 0 if player == STRANGER else state.players[player].skill
        hurts = kind == "leg" or state.rule("skill-damage") == "on"
        dice, score, damage = [], 0, 0
        for stat in state.next_checks():
            if damage == state.race_durability(player):
                dice.append("-" if self.chance(0.7) else str(self.die(7)))
                continue
            faces = [self.die()]
            while may_reroll and skill and faces[-1] >= 7 and self.chance(0.1):
                faces.append(self.die())
                skill -= 1
            dice.append("r".join(map(str, faces)))
            score += max(state.race_stat(player, stat) - faces[-1], 0)
            damage += hurts and faces[-1] == 8
        return dice, f"={score}{'!' * damage}", skill

    def aftermath(self):
        for debt in self.state.debts:
            state = self.state
            if self.chance(0.7 if debt.optional else 0.06):
                continue
            if debt.kind == "learn":
                self.does(debt.player, f"learn {self.die(4)}")
            elif debt.kind == "take":
                mod = self.mod(state.players[debt.loser].all_mods())
                self.write(f"take {mod} from {state.name(debt.loser)}")
            else:
                cards = [state.catalog.cards[leg.card] for leg in state.race.course if leg.card]
                printed = [mod for card in cards for mod in card.mods]
                self.write(f"prize {self.mod(printed) if printed else self.pick(MODS)}")
