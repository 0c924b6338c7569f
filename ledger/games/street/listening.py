"""What Street's table talk needs to know of the game."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from ledger.core import limits
from ledger.core.kinds import Event
from ledger.games.street import events as e
from ledger.games.street.features.lineup import LONE_LEGS
from ledger.games.street.features.rerolls import ORDINALS, standing_faces
from ledger.games.street.state import Driver, StreetState
from ledger.games.table.events import DieRolled
from ledger.games.table.listening import Listener
from ledger.games.table.state import TableState
from ledger.notation.dice import is_total, tokens
from ledger.notation.numbers import is_money
from ledger.notation.phrases import Parts
from ledger.notation.pieces import NEVER, PLAYER, words_of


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

    def completed(self, statements: list[str]) -> Iterator[list[str]]:
        """A `*` is the one thing that it can be: their only spare, or the die worth a reroll."""
        if sum(it.startswith("course ") for it in statements) > 1:
            return
        ways = []
        for index, it in enumerate(statements):
            name, _, act = it.partition(": ")
            meant = ["*"]
            if act.startswith("reroll"):
                meant = self._rerolls(name, act, statements[:index])
            elif act.startswith("tune") and "install *" in act:
                spares = self.state.mod_names(dict.fromkeys(self._driver(name).spares))
                meant = [act.replace("install *", f"install {mod}") for mod in spares]
            ways.append([it] if meant == ["*"] else [f"{name}: {act}" for act in meant])
        for way in product(*ways):
            yield from super().completed(list(way))

    def _rerolls(self, name: str, act: str, earlier: list[str]) -> list[str]:
        """A lone number, as in `reroll *2`, is the new face unless it is likelier the old."""
        called = [it.partition(": roll ")[2] for it in earlier if it.startswith(f"{name}: roll ")]
        faces = re.findall("[0-9]", "".join(called)) or [
            str(it) for it in standing_faces(self.past, self._driver(name).id)
        ]
        if "BOTH" in self.heard.kinds and not earlier:
            return []
        if by_stat := re.match(r"reroll \*([a-z]+)", act):
            rolled = list(zip(self._checks_behind(name, bool(called)), faces, strict=False))
            return [
                act.replace(by_stat[0], f"reroll {ORDINALS[faces[:index].count(face)]} {face}")
                for index, (stat, face) in enumerate(rolled)
                if stat == by_stat[1]
            ]
        if lone := re.fullmatch(r"reroll \*(.)", act):
            is_old = lone[1] in faces and (lone[1] == "8" or "8" not in faces)
            act = f"reroll {lone[1]}" if is_old else f"reroll * to {lone[1]}"
        if "*" not in act:
            return [act]
        worst = ["8"] if "8" in faces or not faces else sorted(set(faces) - {"1"}, reverse=True)
        return [act.replace("*", it) for it in worst]

    def _checks_behind(self, name: str, just_called: bool) -> Sequence[str]:
        race = self.state.race
        if race and self.state.open_race and (just_called or self._driver(name).id in race.held):
            return self.state.next_checks()
        is_leg = race and race.legs_run == race.rounds_run - 1 > 0
        return self.state.checks(race.course[race.legs_run - 1]) if race and is_leg else ()

    def dice_wanted(self, name: str, act: str) -> int:
        jobs = (self.state.catalog.jobs[it] for it in self._driver(name).jobs)
        return max((it.dice for it in jobs if act in ("work", f"work as {it.name}")), default=0)

    def facts(self, after: TableState, events: Sequence[Event]) -> Iterator[str]:
        paid = [abs(it.change) for it in events if isinstance(it, e.CashChanged)]
        for amount in (*paid, sum(paid)):
            yield from (f"cash {it}" for it in (amount, f"${amount}", f"${amount:,}"))
        wages = [it.face for it in events if isinstance(it, DieRolled) and it.purpose == "wages"]
        yield from [f"total {sum(wages)}"] * bool(wages)
        yield "skill up" if any(isinstance(it, e.SkillChanged) for it in events) else "lesson lost"
        for it in events:
            if isinstance(it, e.RollHeld):
                yield from ("damage" for die in it.roll.dice if die and die[-1].value == 8)
            elif isinstance(it, e.Scored):
                yield f"total {it.points}"
            elif isinstance(it, e.RaceEnded) and it.winner:
                yield f"winner {after.name(it.winner)}"
            elif isinstance(it, e.Damaged | e.Wrecked):
                yield "damage" if isinstance(it, e.Damaged) else "wreck"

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
        return self.state.players[self.player(name).id]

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

    def round_sum(self, parts: Parts) -> Iterator[str]:
        """Beside a car or a job, it can only be cash."""
        (number,) = parts["number"]
        if number.isdigit() and int(number) % 50 == 0 and {"model", "job"} & self.heard.kinds:
            yield f"cash {number}"

    def trained_as(self, parts: Parts) -> Iterable[str]:
        return (f"job {it}" for it in parts["job"] if it in self.names()["job"])

    def drives(self, parts: Parts) -> Iterable[str]:
        """Of several on a line, each has a car: a stray word is then no driver."""
        return (it for it in self.joins(parts) if it.count(" car ") == 1)

    def plied(self, parts: Parts) -> Iterator[str]:
        for trade in set(parts["trade"]):
            yield f"work as {trade}" if trade in self.names()["job"] else "work"

    def new_car(self, parts: Parts) -> Iterable[str]:
        return (f"buy {it}" for it in parts["new"] if not self.line(it).of_kind("mod"))

    def tuned_in(self, parts: Parts) -> Iterator[str]:
        where = " ".join([*parts["on-car"], *(f"on {it}" for it in parts["which-car"])])
        yield "tune " + ", ".join(f"install {it} {where}".strip() for it in parts["part"])

    def sold_first(self, parts: Parts) -> Iterator[str]:
        yield "\n".join(f"{parts[PLAYER][0]}: {it}" for it in (*parts["sale"], *parts["act"]))

    def tuned(self, parts: Parts) -> Iterator[str]:
        car, joints = parts["which-car"][0], {"install": "on", "swap": "on", "remove": "from"}
        if all(it.split()[0] in joints for it in parts["step"]):
            yield "tune " + ", ".join(f"{it} {joints[it.split()[0]]} {car}" for it in parts["step"])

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
        anyone = [] if "BOTH" in self.heard.kinds else self._racers()
        return [f"wager {stake} each", *(f"{it}: wager {stake}" for it in anyone)]

    def race(self, parts: Parts) -> Iterator[str]:
        """With the place, the stakes and the course that it was called with."""
        own = [f"{name} in {parts['which-car'][0]}" for name in parts[PLAYER]]
        seats, terms = [*own, *parts["field"], *parts["rival"]], list(filter(None, parts["term"]))
        lines = [" ".join(["race", ", ".join(seats), *(it for it in terms if it[:3] == "at ")])]
        for term in (it for it in terms if it[:3] != "at "):
            if term != "wager car *":
                lines.append(term)
            elif set(seats) <= set(self.names()[PLAYER]):
                lines += [f"{it}: wager {self._assets(it, ['car *'])}" for it in seats]
            else:
                return
        if len({it.split()[0] for it in terms}) == len(terms):
            yield "\n".join(lines)

    def rematch(self, parts: Parts) -> Iterator[str]:
        if self.state.race:
            field = [self.state.name(it) for it in self.state.race.drivers]
            yield from self.race({PLAYER: [], "field": field, "rival": [], "term": parts["term"]})

    def repeated(self, parts: Parts) -> Iterator[str]:
        if parts["times"][0] in ("1", "2", "3", "4"):
            yield "\n".join(parts["card"] * int(parts["times"][0]))

    def course(self, parts: Parts) -> Iterator[str]:
        """Cards that drivers play go after those already down. A numbered leg is in its place."""
        race = self.state.open_race
        down = [self.state.leg_name(it) for it in race.course] if race and parts["drafted"] else []
        legs = [*down, *parts["drafted"], *parts["leg"]]
        legs = [it.removeprefix(f"#{number} ") for number, it in enumerate(legs, 1)]
        if set(parts["length"]) <= {str(len(legs))} and not any(it[0] == "#" for it in legs):
            yield f"course {', '.join(legs)}"

    def dealt(self, parts: Parts) -> Iterator[str]:
        drivers = len(self._racers())
        usual = [LONE_LEGS] if drivers == 1 else [drivers, drivers * 2]
        for length in [int(it) for it in parts["number"] if it.isdigit()] or usual:
            yield f"course {', '.join('?' * min(length, limits.LEGS + 1))}"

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

    def against(self, parts: Parts) -> Iterator[str]:
        (name,), others = parts[PLAYER], [it for it in self._racers() if it not in parts[PLAYER]]
        if len(others) == 1:
            stakes = ((name, parts["stake"]), (others[0], parts["against"]))
            yield "\n".join(f"{who}: wager {self._assets(who, it)}" for who, it in stakes)

    def all_in(self, parts: Parts) -> Iterable[str]:
        return (f"{it}: wager ${self._driver(it).cash}" for it in parts[PLAYER])

    def _cast(self) -> list[str]:
        """Those whom the line names or, if it names nobody, the drivers in the race."""
        named = {
            it.value
            for it in self.heard.of_kind(PLAYER)
            if self.heard.words[it.start] in words_of(it.value) or it.start < 3
        }
        everyone = dict.fromkeys([*self._racers(), *self.names()[PLAYER]])
        return [it for it in everyone if it in named] or self._racers()

    def scene(self, parts: Parts) -> Iterator[str]:
        _, text, head = parts["cast"], "".join(parts["text"]), f"scene {', '.join(self._cast())}"
        # A place or a cast that comes alone is no story.
        is_told = not re.fullmatch(r"(?i)(?:at|between|with)(?: [^ ,]+){1,3}", text)
        if self._cast() and ":" not in text and is_told and not self.heard.text.endswith("?"):
            yield " ".join([head, *parts["place"]]) + f": {text}" * bool(text)

    def quarrel(self, parts: Parts) -> Iterator[str]:
        """A stake or an action at its end would be lost in the telling."""
        _, cast, text = (parts["cast"], parts["text"]), self._cast(), self.heard.text
        says_more = self.heard.kinds & {"money", "number", "BET", "PINKS"}
        is_doubted = any(it.start < 6 for it in self.heard.of_kind(NEVER))
        if cast[1:] and not (says_more or is_doubted or text.endswith("?")):
            yield f"scene {', '.join(cast)}: {text}"

    def _is_this_round(self, parts: Parts) -> bool:
        state, race = self.state, self.state.open_race
        assert race
        if race.next_round == "leg":
            names = ["leg", f"leg {race.legs_run + 1}", state.leg_name(race.course[race.legs_run])]
            names += ["leg last"] * (race.legs_run + 1 == len(race.course))
        else:
            names = [race.next_round, "Skill"]
        return all(it in names for it in parts["heading"] if it)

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
        shares = _shared_out(left, tokens(dice) or []) if len(left) < len(rolling) else {}
        if shares and all(map(self._is_one_cars, shares.values())):
            yield "\n".join(f"{name}: roll {it}" for name, it in shares.items())
        elif "BOTH" in self.heard.kinds and self._is_one_cars(dice):
            yield "\n".join(f"{name}: roll {dice}" for name in left)
        elif rolling[1:] and self._is_one_cars(dice) and not (left[1:] and parts["heading"]):
            yield from (f"{name}: roll {dice}" for name in left)
        else:
            yield f"{kind} {dice}"

    def rolled_by(self, parts: Parts) -> Iterator[str]:
        names, (dice,) = [*parts["roller"], *parts["more"]], parts["dice"]
        is_shared = "BOTH" in self.heard.kinds and self._is_one_cars(dice)
        shares = dict.fromkeys(names, dice) if is_shared else _shared_out(names, tokens(dice) or [])
        if self._is_this_round(parts) and all(map(self._is_one_cars, shares.values())):
            yield "\n".join(f"{name}: roll {it}" for name, it in shares.items())

    def all_rolled(self, parts: Parts) -> Iterator[str]:
        assert self.state.race
        dice = "?" * len(self.state.next_checks())
        yield "\n".join(f"{it}: roll {dice}" for it in self.owing(self.state.race.next_round))

    def rerolled(self, parts: Parts) -> Iterator[str]:
        """`the 8` is the old face."""
        is_old = any(it.end == len(self.heard.words) - 1 for it in self.heard.of_kind("THE"))
        is_old = is_old and self.heard.words[-2] != "that"
        yield f"reroll {'' if is_old else '*'}{parts['face'][0]}"

    def labelled(self, parts: Parts) -> Iterator[str]:
        given, checks = [it.split(" ", 1) for it in parts["labelled"]], self.state.next_checks()
        if sorted(stat for stat, _ in given) == sorted(checks):
            order = (given.pop([stat for stat, _ in given].index(check))[1] for check in checks)
            yield f"{parts['roller'][0]}: roll {' '.join(order)}"

    def reroller(self, parts: Parts) -> Iterable[str]:
        drivers = self.state.race.drivers if self.state.race else []
        (act,) = parts["rerolling"]
        old = act.removeprefix("reroll ")[:1].replace("*", "8")
        holding = [it for it in drivers if old in map(str, standing_faces(self.past, it))]
        return (f"{self.state.name(it)}: {act}" for it in holding or drivers)

    def won(self, parts: Parts) -> Iterator[str]:
        cards = [it for it in self.state.catalog.cards.values() if it.name in parts["off-card"]]
        if all(not it.mods or parts["mod"][0] in self.state.mod_names(it.mods) for it in cards):
            yield parts["mod"][0]

    def taken(self, parts: Parts) -> Iterator[str]:
        if set(parts["winner"]) <= set(self.owing("take")):
            yield f"take {parts['part'][0]} from {parts[PLAYER][0]}"

    def learner(self, parts: Parts) -> Iterable[str]:
        return (f"{name}: learn {parts['face'][0]}" for name in self.owing("learn"))


def _shared_out(names: Sequence[str], faces: Sequence[str]) -> dict[str, str]:
    """The same number of dice for each of several people, in order; empty if they do not divide."""
    each, over = divmod(len(faces), len(names))
    if over or len(set(names)) != len(names) or not names[1:]:
        return {}
    return {it: " ".join(faces[n * each : (n + 1) * each]) for n, it in enumerate(names)}
