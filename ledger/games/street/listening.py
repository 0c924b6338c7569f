"""What Street's table talk needs to know of the game."""

from collections.abc import Iterable, Iterator

from ledger.games.street.state import Driver, StreetState
from ledger.games.table.listening import Listener, shared_out
from ledger.notation.dice import is_total, tokens
from ledger.notation.numbers import is_money
from ledger.notation.phrases import Function, Parts
from ledger.notation.pieces import PLAYER


class StreetListener(Listener[StreetState]):
    game = "street"

    def names(self) -> dict[str, list[str]]:
        state, catalog = self.state, self.state.catalog
        cars = (state.car_name(car) for it in state.players.values() for car in it.cars.values())
        return super().names() | {
            "mod": [it.name for it in catalog.mods.values()],
            "card": [it.name for it in catalog.cards.values()],
            "model": [it.name for it in catalog.models.values()],
            "job": [it.name for it in catalog.jobs.values()],
            "car": list(dict.fromkeys(cars)),
        }

    def conditions(self) -> set[str]:
        holds, race = super().conditions(), self.state.open_race
        holds |= {it.kind for it in self.state.debts}
        if self.state.rule("hands") == "on":
            holds.add("hands")
        if race:
            holds = holds - {"seats"} | {"racing", race.phase, *["rolling"] * bool(race.course)}
        return holds

    def functions(self) -> dict[str, Function]:
        return super().functions() | {
            "bought": self.bought,
            "dice-each": self.dice_each,
            "headed": self.headed,
            "labelled": self.labelled,
            "learner": self.learner,
            "matched": self.matched,
            "own-stake": self.own_stake,
            "pink-slips": self.pink_slips,
            "race": self.race,
            "reroller": self.reroller,
            "round": self.round,
            "scene": self.scene,
            "staked": self.staked,
            "swapped": self.swapped,
            "whose-stake": self.whose_stake,
            "taken": self.taken,
            "traded": self.traded,
            "tuned": self.tuned,
            "won": self.won,
        }

    def condensed(self, statements: list[str]) -> list[str]:
        names, _, acts = zip(*(it.partition(": ") for it in statements), strict=True)
        if names[1:] and set(acts) <= {"race", "races"}:
            return [f"race {', '.join(names)}"]
        race, dice = (
            self.state.open_race,
            {it: act[5:] for it, act in zip(names, acts, strict=True)},
        )
        if race and all(it.startswith("roll ") for it in acts) and names[1:]:
            rolling = [self.state.name(it) for it in race.rolling]
            if sorted(names) == sorted(rolling) and all(map(self._is_one_cars, dice.values())):
                return [f"{race.next_round} {', '.join(dice[it] for it in rolling)}"]
        return statements

    def _driver(self, name: str) -> Driver:
        return next(it for it in self.state.players.values() if it.name == name)

    def _racers(self) -> list[str]:
        race = self.state.open_race
        return [self.state.name(it) for it in race.drivers] if race else []

    def _assets(self, name: str, assets: Iterable[str]) -> str:
        """With `their car` and `their job` named."""
        state, driver = self.state, self._driver(name)
        car = state.raced_car(driver.id) if name in self._racers() else driver.current_car
        jobs = [state.catalog.jobs[it].name for it in set(driver.jobs)]
        own = {
            "car *": f"car {state.car_name(car)}" if car else "car",
            "job *": f"job {jobs[0]}" if len(jobs) == 1 else "job",
        }
        return ", ".join(own.get(it, it) for it in assets if it)

    def bought(self, parts: Parts) -> Iterator[str]:
        paid = "".join(filter(str.isdigit, parts["amount"][0].partition(".")[0]))
        for it in self.state.catalog.models.values():
            if [it.name] == parts["model"] and str(it.price) == paid:
                yield f"buy {it.name}"

    def tuned(self, parts: Parts) -> Iterator[str]:
        car, joints = parts["which-car"][0], {"install": "on", "swap": "on", "remove": "from"}
        if all(it.split()[0] in joints for it in parts["step"]):
            yield "tune " + ", ".join(f"{it} {joints[it.split()[0]]} {car}" for it in parts["step"])

    def dice_each(self, parts: Parts) -> Iterator[str]:
        shares = shared_out(parts["who"], [*parts["face"], *parts["more"]])
        yield "\n".join(f"{name}: work {dice}" for name, dice in shares.items())

    def traded(self, parts: Parts) -> Iterator[str]:
        (name,), (other, *given) = parts[PLAYER], parts["deal"]
        gives, gets = (
            self._assets(name, [*given, *parts["gives"]]),
            self._assets(other, parts["gets"]),
        )
        yield (
            f"{name}: trade {gives} to {other} for {gets}"
            if gets
            else f"{name}: give {gives} to {other}"
        )

    def swapped(self, parts: Parts) -> Iterator[str]:
        cars = {"gives": ["car *"], "gets": ["car *"]}
        return self.traded({PLAYER: parts[PLAYER], "deal": parts["deal"], **cars})

    def whose_stake(self, parts: Parts) -> list[str]:
        (stake,) = parts["stake"]
        return [f"wager {stake} each", *(f"{it}: wager {stake}" for it in self._racers())]

    def race(self, parts: Parts) -> Iterator[str]:
        own = [f"{name} in {parts['which-car'][0]}" for name in parts[PLAYER]]
        yield " ".join(
            ["race", ", ".join([*own, *parts["field"], *parts["rival"]]), *parts["place"]]
        )

    def staked(self, parts: Parts) -> Iterator[str]:
        stakes = [it for it in (*parts["stake"], *parts["common"]) if it]
        names = parts["who"] or self._racers()
        if sorted(names) == sorted(self._racers()) and all(map(is_money, stakes)):
            yield f"wager {', '.join(stakes)} each"
        elif len(set(names)) == len(names):
            yield "\n".join(f"{it}: wager {self._assets(it, stakes)}" for it in names)

    def own_stake(self, parts: Parts) -> Iterator[str]:
        (name,) = parts[PLAYER]
        yield "\n".join(
            [f"{name}: wager {self._assets(name, parts['stake'])}", *parts["own-stake"]]
        )

    def pink_slips(self, parts: Parts) -> Iterator[str]:
        return self.staked({"who": parts["who"], "stake": ["car *"], "common": []})

    def matched(self, parts: Parts) -> Iterator[str]:
        assert self.state.race
        for it in self.state.race.entrants.values():
            cash = it.stakes and all(stake.kind == "cash" for stake in it.stakes)
            if cash and [self.state.name(it.player)] != parts[PLAYER]:
                yield f"{parts[PLAYER][0]}: wager {sum(stake.amount for stake in it.stakes)}"

    def scene(self, parts: Parts) -> Iterator[str]:
        """With those whom it names or, if it names nobody, the drivers in the race."""
        (text,) = parts["text"]
        line = self.line(text)
        named = {
            it.value
            for it in line.of_kind(PLAYER)
            if it.value.casefold().split()[0] == line.words[it.start]
        }
        cast = [it for it in dict.fromkeys([*self._racers(), *self.names()[PLAYER]]) if it in named]
        if ":" not in text and (cast := cast or self._racers()):
            yield f"scene {', '.join(cast)}: {text}"

    def _is_this_round(self, parts: Parts) -> bool:
        state, race = self.state, self.state.open_race
        assert race
        if race.next_round == "leg":
            names = ["leg", f"leg {race.legs_run + 1}", state.leg_name(race.course[race.legs_run])]
            names += ["leg last"] * (race.legs_run + 1 == len(race.course))
        else:
            names = [race.next_round, "Skill"]
        return all(it in names for it in parts["heading"])

    def _is_one_cars(self, dice: str) -> bool:
        found = tokens(dice) or []
        return len(found) == (1 if any(map(is_total, found)) else len(self.state.next_checks()))

    def headed(self, parts: Parts) -> Iterator[str]:
        own = (f"{name}: roll {parts['dice'][0]}" for name in parts["roller"])
        if self._is_this_round(parts):
            yield "\n".join([*own, *parts["rolled"]])

    def round(self, parts: Parts) -> Iterator[str]:
        """Bare dice are the whole round's, the rest of it, or those of any one car."""
        assert self.state.race
        kind, (dice,) = self.state.race.next_round, parts["dice"]
        left, rolling = self.owing(kind), self.state.race.rolling
        if not self._is_this_round(parts):
            return
        shares = shared_out(left, tokens(dice) or []) if len(left) < len(rolling) else {}
        if shares and all(map(self._is_one_cars, shares.values())):
            yield "\n".join(f"{name}: roll {it}" for name, it in shares.items())
        elif rolling[1:] and self._is_one_cars(dice) and not (left[1:] and parts["heading"]):
            yield from (f"{name}: roll {dice}" for name in left)
        else:
            yield f"{kind} {dice}"

    def labelled(self, parts: Parts) -> Iterator[str]:
        given, checks = [it.split(" ", 1) for it in parts["labelled"]], self.state.next_checks()
        if sorted(stat for stat, _ in given) == sorted(checks):
            order = (given.pop([stat for stat, _ in given].index(check))[1] for check in checks)
            yield f"{parts['roller'][0]}: roll {' '.join(order)}"

    def reroller(self, parts: Parts) -> Iterable[str]:
        drivers = self.state.race.drivers if self.state.race else []
        return (f"{self.state.name(it)}: {parts['rerolling'][0]}" for it in drivers)

    def won(self, parts: Parts) -> Iterator[str]:
        cards = [it for it in self.state.catalog.cards.values() if it.name in parts["off-card"]]
        if all(not it.mods or parts["mod"][0] in self.state.mod_names(it.mods) for it in cards):
            yield parts["mod"][0]

    def taken(self, parts: Parts) -> Iterator[str]:
        if set(parts["winner"]) <= set(self.owing("take")):
            yield f"take {parts['part'][0]} from {parts[PLAYER][0]}"

    def learner(self, parts: Parts) -> Iterable[str]:
        return (f"{name}: learn {parts['face'][0]}" for name in self.owing("learn"))
